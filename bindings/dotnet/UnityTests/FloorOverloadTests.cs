#nullable enable
using System;
using System.Collections.Generic;
using docs_recipes_md;
using NUnit.Framework;
using UnityEngine;

namespace Tilemarch.UnityTests
{
    /// <summary>The overloads for floors, areas and cover, and the recipes that use them.</summary>
    [TestFixture]
    public sealed class FloorOverloadTests : SceneTest
    {
        private static readonly Vector3Int Street = new(0, -1, 0), Roof = new(1, -1, 1);

        private Searcher Searcher => Board.Searcher;

        [Test]
        public void ZIsTheFloorOnlyWhereThatIsAskedFor()
        {
            using TacticsMap map = House(out UnitId unit, out _);
            Cell roof = Roof.ToCellOnFloor();
            Assert.AreEqual((new Cell(1, -1, 1), Roof), (roof, roof.ToVector3IntWithFloor()));
            Assert.AreEqual((roof.Column, roof), (Roof.ToCell(), new Vector2Int(1, -1).ToCell(1)));
            Assert.AreEqual((0, 4, 1), (map.GetElevation(Roof), map.GetElevation(roof), map.Distance(Street, roof)));
            Assert.IsTrue(map.Contains(Street));

            var (path, arrow) = (new List<Vector3Int>(), new List<Vector3Int>());
            Searcher.Path(map, unit, roof, path.WithFloors());
            Searcher.Steer(map, unit, roof, arrow.WithFloors());
            Assert.AreEqual(new[] { Street, Roof }, path);
            Assert.AreEqual(path, arrow);
            var walked = new List<Cell>();
            Searcher.Validate(map, unit, path.WithFloors(), walked);
            Assert.AreEqual(roof, walked[1]);
            Searcher.Validate(map, unit, path, walked);
            Assert.AreEqual(roof.Column, walked[1]);
        }

        [Test]
        public void AreaAndCoverWriteToUnitysLists()
        {
            using TacticsMap map = House(out UnitId unit, out UnitId enemy);
            var (cells, levels) = (new List<Vector3Int>(), new int[1]);
            AreaEffect column = AreaEffect.Burst(Roof.ToCell(), WeaponRange.At(0));
            Searcher.Area(map, column, cells.WithFloors());
            Assert.AreEqual(new[] { new Vector3Int(1, -1, 0), Roof }, cells);
            Assert.AreEqual(2, Searcher.Area(map, unit, column, new Vector2Int[2]).Count);

            var here = new QueryOptions { Budget = 0 };
            Searcher.Cover(map, Roof.ToCellOnFloor().ToVector2Int(), enemy, new OutputList(default, levels), here);
            Assert.AreEqual(1, levels[0]);
            Assert.AreEqual(3, Searcher.Cover(map, unit, new List<UnitId> { enemy }, cells).Count);
            Assert.AreEqual(3, Searcher.Cover(map, unit, new[] { enemy }, cells).Count);
            Assert.AreEqual(1, Searcher.Cover(map, Street, TargetSet.Enemies, cells, here).Count);
        }

        [Test]
        public void ASquaddieClimbsBehindTheParapetAndOutOfTheBlast()
        {
            using TacticsMap map = House(out UnitId unit, out UnitId enemy);
            var squaddie = new Squaddie();
            squaddie.AimGrenade(map, Searcher, new Vector3Int(2, -1, 0));
            Assert.AreEqual(new[] { unit, enemy }, squaddie.Caught);
            squaddie.TakeCover(map, Searcher, unit);
            Assert.AreEqual(new[] { Street, Roof }, squaddie.Path);
            squaddie.AimGrenade(map, Searcher, new Vector3Int(2, -1, 0));
            Assert.AreEqual(new[] { enemy }, squaddie.Caught);
        }

        [Test]
        public void FogLightsEveryWallOfARoom()
        {
            Paint(0, 0, "fffffffffffff", "f...........f", "f...........f", "f...........f", "fffffffffffff");
            Board.Map.AddUnit(new UnitSpec(new Cell(1, 1)));
            var fog = new Fog();
            fog.Look(Board.Map, Searcher, team: 0, radius: 20);
            Assert.AreEqual(13 * 5, fog.Lit.Count);
        }

        /// <summary>A street with a roof over its second cell, and a parapet between that and an enemy.</summary>
        private static TacticsMap House(out UnitId unit, out UnitId enemy)
        {
            var map = new TacticsMap(GridKind.Square4, new Area(0, -1, 5, 1), floors: 2);
            int[] edgeCover = { 0, 2, 1 };
            map.SetProfile(0, new MoveProfile(1, 1));
            map.SetTerrain(Roof.ToCellOnFloor(), 1);
            map.SetEdge(Roof.ToCellOnFloor(), new Cell(2, -1, 1), 2);
            map.SetCover(Array.Empty<int>(), edgeCover);
            unit = map.AddUnit(new UnitSpec(Street.ToCell(), movePoints: 1));
            enemy = map.AddUnit(new UnitSpec(new Cell(4, -1), team: 1));
            return map;
        }
    }
}
