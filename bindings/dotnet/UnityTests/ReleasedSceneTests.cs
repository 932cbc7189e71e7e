#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.Serialization;
using NUnit.Framework;
using UnityEngine;

namespace Tilemarch.UnityTests
{
    /// <summary>Reads a terrain set and a board with the fields of release 1.0, in the form that Unity saves.</summary>
    [TestFixture]
    public sealed class ReleasedSceneTests : SceneTest
    {
        private static readonly string Root = Environment.GetEnvironmentVariable("TILEMARCH_ROOT");

        /// <summary>The hashes are of the maps that the scripts of 1.0 build.</summary>
        [TestCase("squares", 13593132716742947017UL)]
        [TestCase("point top", 8477490420146405928UL)]
        [TestCase("isometric", 13593132716742947017UL)]
        [TestCase("z as y", 8459069540037425181UL)]
        public void TheyGiveTheSameMap(string layout, ulong hash)
        {
            Use(layout);
            Paint(-2, -1, ".f~#", " ...");
            Board.ground[0].SetTile(new Vector3Int(0, 0, 2), Tree);
            var set = ScriptableObject.CreateInstance<TerrainSet>();
            UnityEngine.Object[] objects =
                { null!, set, Grass, Tree, Water, Board.ground[0], Board.ground[1], Board.obstacles[0] };
            Load("TerrainSet", set, objects);
            Load("TilemapBoard", Board, objects);
            Assert.AreEqual(hash, Board.Map.Hash);
            Board.ground[0].SetTile(new Vector3Int(-2, -1), Water);
            Assert.AreEqual(hash, Board.Map.Hash, "it follows its tiles");
        }

        private static void Load(string script, object target, UnityEngine.Object[] objects)
        {
            var lines = File.ReadAllLines($"{Root}/tests/frozen/unity/{script}.yaml")
                .SkipWhile(line => !line.Contains("m_Script")).ToList();
            string meta = File.ReadAllLines($"{Root}/bindings/unity/Runtime/Tilemaps/{script}.cs.meta")[1];
            StringAssert.Contains(meta, lines[0]);
            ReadFields(
                new Queue<string>(lines.Where(line => !line.StartsWith("  m_", StringComparison.Ordinal))),
                2,
                target,
                objects);
        }

        private static void ReadFields(
            Queue<string> lines, int indent, object target, UnityEngine.Object[] objects, string? first = null)
        {
            bool AtIndent(string line) => line.Length - line.TrimStart().Length == indent;
            for (string? line = first; line != null || (lines.Count > 0 && AtIndent(lines.Peek())); line = null)
            {
                string[] parts = (line ?? lines.Dequeue()).Trim().Split(':', 2);
                var field = target.GetType().GetField(parts[0]);
                Assert.IsNotNull(field, $"{target.GetType()} has lost {parts[0]}");
                field.SetValue(target, Read(lines, indent, field.FieldType, parts[1].Trim(), objects));
            }
        }

        private static object Read(
            Queue<string> lines, int indent, Type type, string text, UnityEngine.Object[] objects)
        {
            if (typeof(UnityEngine.Object).IsAssignableFrom(type))
            {
                return objects[text["{fileID: ".Length] - '0'];
            }
            if (type.IsPrimitive || type.IsEnum || type == typeof(string))
            {
                return type == typeof(bool)
                    ? text == "1"
                    : type.IsEnum ? Enum.Parse(type, text) : Convert.ChangeType(text, type, null);
            }
            if (type.IsGenericType)
            {
                var list = (IList)Activator.CreateInstance(type);
                while (lines.Count > 0
                    && lines.Peek().StartsWith(new string(' ', indent) + "- ", StringComparison.Ordinal))
                {
                    string first = lines.Dequeue()[(indent + 2)..];
                    list.Add(Read(lines, indent + 2, type.GetGenericArguments()[0], first, objects));
                }
                return list;
            }
            // The worst that Unity may do with a field that an element lacks: zero, or an empty list.
            object element = FormatterServices.GetUninitializedObject(type);
            foreach (var field in type.GetFields().Where(field => field.FieldType.IsGenericType))
            {
                field.SetValue(element, Activator.CreateInstance(field.FieldType));
            }
            ReadFields(lines, indent, element, objects, text);
            return element;
        }
    }
}
