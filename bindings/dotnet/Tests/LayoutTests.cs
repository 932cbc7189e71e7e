#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using NUnit.Framework;
using Tilemarch.Native;

namespace Tilemarch.Tests
{
    /// <summary>tests/bindings.rs holds the declarations to C and Rust; this holds the runtime to them.</summary>
    public class LayoutTests : Fixture
    {
        private const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;

        [Test]
        public void GeneratedStructsHaveNoPadding()
        {
            Type[] structs = typeof(Cell).Assembly.GetTypes()
                .Where(type => type.IsValueType && type.Namespace == typeof(NativeMethods).Namespace)
                .ToArray();
            CollectionAssert.Contains(structs, typeof(TilemarchRequest));
            foreach (Type type in structs)
            {
                Assert.AreEqual(Leaves(type).Sum(SizeOf), Marshal.SizeOf(type), type.Name);
            }
        }

        [Test]
        public void TypesThatArePassedAsTheyAreMatchTheGeneratedOnes()
        {
            var twins = new Dictionary<Type, Type>
            {
                [typeof(Cell)] = typeof(TilemarchCell),
                [typeof(UnityEngine.Vector2Int)] = typeof(TilemarchCell),
                [typeof(UnitId)] = typeof(uint),
                [typeof(CellMarks)] = typeof(byte),
                [typeof(WallEdit)] = typeof(TilemarchWall),
                [typeof(EdgeEdit)] = typeof(TilemarchEdge),
                [typeof(LinkEdit)] = typeof(TilemarchLink),
                [typeof(OverlayCell)] = typeof(TilemarchOverlayCell),
                [typeof(RawBuffers)] = typeof(TilemarchBuffers),
                [typeof(TraceVisit)] = typeof(TilemarchVisit),
            };
            foreach (var (ours, generated) in twins)
            {
                CollectionAssert.AreEqual(Leaves(generated).Select(SizeOf), Leaves(ours).Select(SizeOf), ours.Name);
            }
        }

        [Test]
        public void AQueryIsBareRoomForARequestWhateverTheSizeOfAPointer()
        {
            CollectionAssert.AreEqual(new[] { typeof(ulong) }, Leaves(typeof(Query)).Distinct());
            int widest = Leaves(typeof(TilemarchRequest)).Sum(leaf => leaf.IsPointer ? sizeof(ulong) : SizeOf(leaf));
            Assert.AreEqual(widest, Marshal.SizeOf<Query>());
        }

        [Test]
        public void AResultIsTheGeneratedOneAndItsAlignmentTakesNoRoom()
        {
            FieldInfo[] fields = typeof(QueryResult).GetFields(Declared);
            CollectionAssert.AreEqual(
                new[] { typeof(TilemarchResult), typeof(ulong) }, fields.Select(field => field.FieldType));
            Assert.IsTrue(fields.All(field => Marshal.OffsetOf<QueryResult>(field.Name) == IntPtr.Zero));
            Assert.AreEqual(Marshal.SizeOf<TilemarchResult>(), Marshal.SizeOf<QueryResult>());
        }

        [Test]
        public void WhatAJobHoldsHasNoPointerReferenceOrBool()
        {
            Type[] held =
                { typeof(MapView), typeof(SearcherView), typeof(Query), typeof(QueryResult), typeof(UnitSpec) };
            Type[] integers = { typeof(int), typeof(uint), typeof(ulong) };
            CollectionAssert.IsEmpty(held.SelectMany(Leaves).Except(integers));
        }

        [Test]
        public void EveryConstantOfAKindIsInItsEnum()
        {
            var kinds = new Dictionary<string, Type>
            {
                ["ERROR"] = typeof(TilemarchStatus),
                ["GRID"] = typeof(GridKind),
                ["METRIC"] = typeof(Metric),
                ["SHAPE"] = typeof(AreaShape),
                ["CORNERS"] = typeof(CornerRule),
                ["PREPARATION"] = typeof(Preparation),
                ["QUERY"] = typeof(QueryKind),
                ["HEURISTIC"] = typeof(Heuristic),
                ["OUTCOME"] = typeof(Outcome),
                ["REASON"] = typeof(IllegalReason),
                ["MARK"] = typeof(CellMarks),
                ["KERNELS"] = typeof(KernelSet),
                ["KERNEL"] = typeof(SearchKernel),
            };
            FieldInfo[] constants = typeof(NativeMethods).GetFields(BindingFlags.NonPublic | BindingFlags.Static);
            foreach (var (kind, type) in kinds)
            {
                FieldInfo[] ofKind = constants.Where(field => field.Name.Split('_')[1] == kind).ToArray();
                Assert.IsNotEmpty(ofKind, kind);
                foreach (FieldInfo constant in ofKind)
                {
                    StringAssert.AreEqualIgnoringCase(
                        string.Concat(constant.Name.Split('_').Skip(2)),
                        Enum.ToObject(type, constant.GetValue(null)!).ToString());
                }
            }
        }

        private static IEnumerable<Type> Leaves(Type type) =>
            type.IsEnum ? new[] { Enum.GetUnderlyingType(type) }
            : type.IsPrimitive || !type.IsValueType ? new[] { type }
            : type.GetFields(Declared).SelectMany(field => Leaves(field.FieldType));

        private static int SizeOf(Type leaf) => leaf.IsPointer ? IntPtr.Size : Marshal.SizeOf(leaf);
    }
}
