#nullable enable
using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch.UnityTests
{
    [TestFixture]
    public sealed class FollowTests : SceneTest
    {
        [Test]
        public void OnlyABoardThatIsAddedInTheEditorFollowsByDefault()
        {
            Paint(0, 0, "...");
            Assert.AreEqual(2, Cost(0, 0, 2, 0));
            Paint(1, 0, "f");
            Assert.AreEqual(2, Cost(0, 0, 2, 0));
            Engine.Send(Board, "Reset");
            Engine.Frame();
            Paint(2, 0, "f");
            Assert.AreEqual(4, Cost(0, 0, 2, 0));
        }

        [Test]
        public void AfterAnyPaintingAFollowingMapEqualsANewOne([Layouts] string layout)
        {
            Use(layout);
            var random = new System.Random(5);
            (Board.followTiles, Board.diagonals, Lands.terrains[1].height) = (true, true, 1);
            Paint(-3, -3, ".", "", "", "", "", "", "      .");
            Raise(Add(Board.ground, "Deck", null), 1).transform.localPosition = Grid.CellToLocal(new Vector3Int(-1, 1));
            Add(Board.edges, "Roads", null);
            Add(Board.edges, "Rooms", null).transform.localPosition = Grid.CellToLocal(new Vector3Int(1, -1));
            Raise(Add(Board.edges, "Rails", null), 1);
            Tile rail = NewEdgeTile("Wall", new() { sides = (CellSides)(-1), way = EdgeWay.Leaving });
            Tile road = NewEdgeTile("Road", new() { shape = EdgeShape.Joins });
            Tile room = NewEdgeTile("Room", new() { shape = EdgeShape.Outline });
            var brushes = Board.ground.Concat(Board.obstacles).Select(layer => (layer, new[] { Grass, Tree, Water }))
                .Concat(
                    Board.edges.Zip(new[] { road, room, rail }, (layer, tile) => (layer, new[] { tile, tile, tile })))
                .ToList();
            TacticsMap kept = Board.Map;
            for (int stroke = 0; stroke < 300; stroke++)
            {
                (Tilemap layer, Tile[] tiles) = brushes[random.Next(brushes.Count)];
                var cell = new Vector3Int(random.Next(-1, 3), random.Next(-2, 2), random.Next(2));
                layer.SetTile(cell, tiles.ElementAtOrDefault(random.Next(7)));
                if (random.Next(3) == 0)
                {
                    Engine.Frame();
                    using TacticsMap fresh = Board.BuildMap();
                    Assert.AreEqual(fresh.Hash, kept.Hash, $"at stroke {stroke}");
                }
            }
        }

        [Test]
        public void ARefusedTileIsLoggedOnceAndWhatCameWithItWaits()
        {
            Board.followTiles = true;
            Paint(0, 0, "...");
            ulong before = Board.Map.Hash;
            Paint(1, 0, "f");
            Board.ground[1].SetTile(new Vector3Int(2, 0), NewTile("lava"));
            Wait(3);
            AssertLogged("has no terrain for \"lava\" at (2, 0)", Board);
            Assert.AreEqual(before, Board.Map.Hash);
            Board.ground[1].SetTile(new Vector3Int(2, 0), null);
            Assert.AreEqual(4, Cost(0, 0, 2, 0));
        }

        [Test]
        public void ChangesWaitWhileAnotherThreadReadsTheMap()
        {
            Board.followTiles = true;
            Paint(0, 0, Enumerable.Repeat(new string('.', 64), 64).ToArray());
            TacticsMap map = Board.Map;
            using var stop = new System.Threading.CancellationTokenSource();
            var reader = System.Threading.Tasks.Task.Run(() =>
            {
                using var searcher = new Searcher();
                while (!stop.IsCancellationRequested)
                {
                    searcher.View.Run(map.View, Query.Range(new Cell(0, 0)));
                }
            });
            for (int x = 0; x < 64; x++)
            {
                Paint(x, 1, "f");
                NewUnit("Guard", x, 2);
                Engine.Frame();
            }
            stop.Cancel();
            reader.Wait();
            Assert.AreEqual(64, Board.Map.UnitCount);
            Assert.That(Enumerable.Range(0, 64).All(x => map.GetTerrain(At(x, 1)) == Lands.TerrainId("Forest")));
        }

        [Test]
        public void OtherTilemapsAndCellsAreLeftAloneAndSoIsADisabledBoard()
        {
            Board.followTiles = true;
            Paint(0, 0, "...");
            Board.Map.SetTerrain(At(1, 0), Lands.TerrainId("Forest"));
            NewLayer(Grid, "Decoration").SetTile(new Vector3Int(1, 0), Water);
            Paint(0, 0, "f");
            Paint(2, 0, "f");
            Assert.AreEqual(6, Cost(0, 0, 2, 0));
            Add(Board.obstacles, "Rubble", Grass, (2, 0));
            Assert.AreEqual(-1, Cost(0, 0, 2, 0));
            Board.enabled = false;
            Paint(0, 0, "~");
            Wait(1);
            Assert.IsFalse(Board.HasMap);
        }
    }
}
