#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace Tilemarch.UnityTests
{
    [TestFixture]
    public sealed class BoardTests : SceneTest
    {
        [Test]
        public void SyncReadsOnlyTheCellsThatItIsGivenAndKeepsUnits()
        {
            Paint(0, 0, ".....");
            UnitId unit = Board.Map.AddUnit(new UnitSpec(new Cell(0, 0)));
            Paint(1, 0, "ffff");
            Assert.AreEqual(4, Cost(0, 0, 4, 0));
            Board.Sync(new Vector3Int(1, 0));
            Assert.AreEqual(6, Cost(0, 0, 4, 0));
            Board.Sync(new BoundsInt(-5, -5, 0, 9, 9, 1));
            Assert.AreEqual(10, Cost(0, 0, 4, 0));
            Lands.terrains[1].cost = 5;
            Board.Sync();
            Assert.AreEqual(20, Cost(0, 0, 4, 0));
            Assert.AreEqual(unit, Board.Map.UnitAt(new Vector2Int(0, 0)));
        }

        [Test]
        public void AfterAnyPaintingASyncedMapEqualsANewOne()
        {
            var random = new System.Random(3);
            Grid.cellLayout = GridLayout.CellLayout.IsometricZAsY;
            Paint(-2, -2, ".   ", "", "", "   .");
            Area bounds = Board.Map.Bounds;
            for (int stroke = 0; stroke < 300; stroke++)
            {
                var cell = new Vector3Int(random.Next(-2, 2), random.Next(-1, 1), random.Next(-2, 3));
                var layer = Board.ground.Concat(Board.obstacles).ElementAt(random.Next(3));
                layer.SetTile(cell, new[] { Grass, Tree, Water }.ElementAtOrDefault(random.Next(9)));
                Board.Sync(cell);
                using TacticsMap fresh = Board.BuildMap();
                Assert.AreEqual(bounds, fresh.Bounds);
                Assert.AreEqual(fresh.GetTerrain(cell), Board.Map.GetTerrain(cell));
                Assert.AreEqual(fresh.GetHeight(cell), Board.Map.GetHeight(cell));
            }
        }

        [Test]
        public void ASyncThatIsRefusedChangesNothing()
        {
            Paint(0, 0, "...");
            Board.margin = 1;
            Assert.AreEqual(2, Cost(0, 0, 2, 0));
            Paint(1, 0, "f");
            Lands.terrains[0].cost = 9;
            Board.ground[1].SetTile(new Vector3Int(2, 0), NewTile("lava"));
            AssertRefused("\"lava\" at (2, 0)", Board.Sync);
            Paint(2, 0, "...");
            AssertRefused("at (4, 0) of the Tilemap \"Ground\" is outside", Board.Sync, TilemarchStatus.OffBoard);
            Board.Sync(new Vector2Int(int.MaxValue, int.MinValue));
            Assert.AreEqual(2, Cost(0, 0, 2, 0));
            Board.Sync(new Vector2Int(3, 0));
            Assert.AreEqual(3, Cost(0, 0, 3, 0));
        }

        [Test]
        public void DisablingFreesTheMapAndTheSearcherAndEnablingStartsAfresh()
        {
            Paint(0, 0, "..");
            for (int play = 0; play < 3; play++)
            {
                Engine.Frame();
                Board.Map.AddUnit(new UnitSpec(new Cell(0, 0)));
                (MapView map, SearcherView searcher) = (Board.Map.View, Board.Searcher.View);
                Board.enabled = false;
                Assert.IsFalse(Board.HasMap);
                Assert.AreEqual(TilemarchStatus.BadHandle, map.UnitAt(default, out _));
                Assert.AreEqual(TilemarchStatus.BadHandle, searcher.Fetch(default, out _));
                Assert.Throws<InvalidOperationException>(() => _ = Board.Map);
                Board.enabled = true;
            }
        }

        [Test]
        public void NoMapIsMadeThatNothingWouldFree()
        {
            Paint(0, 0, "..");
            Engine.Playing = false;
            Assert.Throws<InvalidOperationException>(() => _ = Board.Map);
            using TacticsMap own = Board.BuildMap();
            Assert.AreEqual(2, own.Bounds.Width);
            Engine.Playing = true;
            Engine.UnloadScene();
            Assert.Throws<InvalidOperationException>(() => _ = Board.Searcher);
        }

        [Test]
        public void GizmosDrawTheLastPath()
        {
            string Columns()
            {
                Engine.Lines.Clear();
                Engine.Send(Board, "OnDrawGizmos");
                return string.Join(" ", Engine.Lines.Select(line => $"{(int)line.From.x}-{(int)line.To.x}"));
            }

            Paint(0, 0, "...");
            Cost(0, 0, 2, 0);
            Assert.AreEqual("0-1 1-2", Columns());
            Board.ShowPath(new List<Vector2Int> { new(1, 0), new(0, 0) });
            Assert.AreEqual("1-0", Columns());
        }
    }
}
