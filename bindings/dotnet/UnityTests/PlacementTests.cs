#nullable enable
using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch.UnityTests
{
    /// <summary>Heights, floors, and Tilemaps that lie apart from the first.</summary>
    [TestFixture]
    public sealed class PlacementTests : SceneTest
    {
        private static readonly (int X, int Y)[] Square =
            Enumerable.Range(0, 16).Select(i => ((i % 4) - 1, (i / 4) - 1)).ToArray();

        [TestCase(0.5f, false)]
        [TestCase(1f, false)]
        [TestCase(0.25f, false)]
        [TestCase(0.5f, true)]
        [TestCase(1f, true)]
        public void EachRaisedIsometricTilemapIsALevel(float step, bool byTransform)
        {
            Use("isometric");
            Paint(0, 0, ".....");
            Tilemap Lifted(Tilemap layer, int levels)
            {
                layer.tileAnchor += byTransform ? default : new Vector3(step, step, 0) * levels;
                layer.transform.localPosition = new Vector3(0, byTransform ? step * levels / 2 : 0, 0);
                return layer;
            }
            Tilemap top = Lifted(Add(Board.ground, "Third", Tree, (2, 0)), 3);
            Lifted(Add(Board.ground, "First", Grass, (1, 0), (2, 0), (3, 0)), 1);
            Lifted(Add(Board.obstacles, "Rocks", Grass, (3, 0)), 1);

            Assert.AreEqual("0 1 3 1 0", Heights(5));
            Assert.AreEqual((3, TerrainSet.Obstacle), (Board.Map.GetTerrain(At(2, 0)), Board.Map.GetTerrain(At(3, 0))));
            AssertNear(top.GetCellCenterWorld(new Vector3Int(2, 0)), Board.PositionOf(At(2, 0)));
            Assert.AreEqual(At(2, 0), Board.CellAt(top.GetCellCenterWorld(new Vector3Int(2, 0))));
        }

        [Test]
        public void LevelsCountFromTheLowestWhereverItIsListed()
        {
            Use("isometric");
            Board.ground.RemoveAt(1);
            Board.ground[0].SetTile(new Vector3Int(1, 0), Grass);
            Tilemap low = Add(Board.ground, "Low", Grass, (0, 0), (1, 0));
            Board.ground[0].tileAnchor = new Vector3(1, 1, 0);
            Assert.AreEqual("0 1", Heights(2));
            AssertNear(low.GetCellCenterWorld(default), Board.PositionOf(At(0, 0)));
            AssertNear(Board.ground[0].GetCellCenterWorld(new Vector3Int(1, 0)), Board.PositionOf(At(1, 0)));
        }

        [TestCase("isometric")]
        [TestCase("z as y")]
        [TestCase("squares")]
        public void AnAnchorThatOnlySuitsASpritesPivotChangesNothing(string layout)
        {
            Use(layout);
            Paint(0, 0, ".f#.");
            ulong plain = Hash();
            Board.ground[0].gameObject.AddComponent<TilemapRenderer>();
            Board.ground[1].gameObject.AddComponent<TilemapRenderer>().sortingOrder = 1;
            (Board.ground[1].tileAnchor, Board.obstacles[0].tileAnchor) = (default, new Vector3(0.5f, 0, 0));
            Board.obstacles[0].transform.localPosition = new Vector3(0.05f, 0.02f, -3);
            Assert.AreEqual(plain, Hash());
        }

        [Test]
        public void ARaisedZAsYTilemapAddsToItsTilesZ()
        {
            Use("z as y");
            Paint(0, 0, "..");
            Tilemap upper = Add(Board.ground, "Upper", null);
            upper.SetTile(new Vector3Int(1, 0, 1), Grass);
            upper.tileAnchor = new Vector3(1.5f, 1.5f, 0);
            Assert.AreEqual("0 3", Heights(2));
            AssertNear(upper.GetCellCenterWorld(new Vector3Int(1, 0, 1)), Board.PositionOf(At(1, 0)));
        }

        [Test]
        public void AMovedTilemapCountsWhereItIsDrawn([Layouts] string layout)
        {
            Use(layout);
            Paint(-4, -4, Enumerable.Repeat(".........", 9).ToArray());
            Grid.transform.localPosition = new Vector3(3.3f, -7, 1);
            (Grid.transform.localScale, Grid.transform.localEulerAngles) =
                (new Vector3(2, 2, 2), new Vector3(0, 0, 30));
            foreach (Vector3Int by in new Vector3Int[] { new(2, 0), new(-1, 1), new(1, -3), new(0, 2) })
            {
                foreach (Vector3Int own in new Vector3Int[] { new(0, 0), new(1, 1), new(-2, -1) })
                {
                    foreach ((Tilemap layer, int terrain) in new[] { (Board.obstacles[0], 1), (Board.ground[1], 3) })
                    {
                        layer.transform.localPosition = Grid.CellToLocal(by);
                        layer.SetTile(own, Tree);
                        Vector2Int drawnOn = (Vector2Int)Grid.WorldToCell(layer.GetCellCenterWorld(own));
                        using (TacticsMap map = Board.BuildMap())
                        {
                            Assert.AreEqual(terrain, map.GetTerrain(drawnOn));
                            Assert.AreEqual(2, map.GetTerrain(own));
                        }
                        Assert.AreEqual(drawnOn, Board.CellOf(layer, own));
                        layer.SetTile(own, null);
                    }
                }
            }
        }

        [Test]
        public void AnAnchorOfWholeCellsMovesATilemapToo()
        {
            Paint(0, 0, "#..");
            Board.obstacles[0].tileAnchor = new Vector3(2.5f, 0.5f, 0);
            Assert.AreEqual((1, -1), (Cost(0, 0, 1, 0), Cost(0, 0, 2, 0)));
        }

        [Test]
        public void ATilemapThatDoesNotLineUpIsNamedAndTheMapStays()
        {
            Paint(0, 0, "..#");
            ulong before = Board.Map.Hash;
            Transform walls = Board.obstacles[0].transform;
            walls.localPosition = new Vector3(0.5f, 0, 0);
            AssertRefused("the Tilemap \"Walls\" lies between the cells of \"Ground\"; move it by whole", Board.Sync);
            (walls.localPosition, walls.localScale) = (default, new Vector3(1.3f, 1.3f, 1));
            AssertRefused("the cells of the Tilemap \"Walls\" do not line up", Board.Sync);
            (walls.localScale, walls.localEulerAngles) = (new Vector3(1, 1, 1), new Vector3(0, 0, 20));
            AssertRefused("the same rotation, scale and cell size", () => Board.Sync(At(0, 0)));
            walls.localEulerAngles = default;
            walls.SetParent(null, false);
            AssertRefused("the Tilemap \"Walls\" has no Grid", Board.Sync);
            walls.SetParent(Grid.transform, false);
            Raise(Board.obstacles[0], 16);
            AssertRefused("the floor of the Tilemap \"Walls\" is 16", Board.Sync);
            Board.obstacles[0].GetComponent<TilemapLevel>().floor = 1;
            AssertRefused(
                "the floors, storey or cell layout of the board \"Level\" are not those of its map", Board.Sync);
            Board.obstacles[0].GetComponent<TilemapLevel>().floor = 0;
            Board.eye = 4;
            AssertRefused("the eye of the board \"Level\" is 4", Board.Sync);
            Assert.AreEqual(before, Board.Map.Hash);
        }

        [Test]
        public void UnevenLevelsAreRefusedUntilTheirHeightsAreGiven()
        {
            Use("isometric");
            Paint(0, 0, "...");
            Add(Board.ground, "Low", Grass, (1, 0)).tileAnchor = new Vector3(1, 1, 0);
            Tilemap high = Add(Board.ground, "High", Grass, (2, 0));
            high.tileAnchor = new Vector3(1.75f, 1.75f, 0);
            AssertRefused("the Tilemap \"High\" is raised by no whole number of levels", () => Hash());
            Raise(high, 0, 5);
            Assert.AreEqual("0 1 5", Heights(3));
        }

        [Test]
        public void PositionOfIsACellsCentreWhateverTheAnchor(
            [Layouts] string layout, [Values(0f, 1.5f, -2f)] float anchor)
        {
            Use(layout);
            Paint(0, 0, "...", "...");
            Vector3 centre = Board.ground[0].GetCellCenterWorld(new Vector3Int(1, 1));
            Board.ground.Concat(Board.obstacles).ToList().ForEach(layer => layer.tileAnchor = new(anchor, anchor, 0));
            Assert.Less((centre - Board.PositionOf(At(1, 1))).magnitude, 1e-4f);
            Assert.AreEqual((At(1, 1), At(1, 1)), (Board.CellAt(centre), Board.CellOf(centre)));
        }

        [Test]
        public void CellOfUndoesPositionOfEvenWhereCellsAreDrawnAtOneSpot([Layouts] string layout)
        {
            Use(layout);
            Paint(-1, -1, "....", "....", "....", "....");
            (Grid.transform.localPosition, Grid.transform.localScale) = (new Vector3(40, -9, 5), new Vector3(3, 3, 3));
            Tilemap hill = Raise(Add(Board.ground, "Hill", Grass, (0, 0)), 0, 2);
            hill.tileAnchor += layout == "isometric" ? new Vector3(1, 1, 0) : default;
            Board.ground[0].SetTile(new Vector3Int(1, 0, 2), Grass);
            Raise(Add(Board.ground, "Roof", Grass, Square), 1);
            Raise(Add(Board.ground, "Tower", Grass, (1, 1)), 2);
            foreach (Vector2Int cell in Square.SelectMany(at => new[] { At(at.X, at.Y), At(at.X, at.Y, 1) }))
            {
                Assert.AreEqual(cell, Board.CellOf(Board.PositionOf(cell)));
            }
            Assert.AreEqual(At(1, 1, 2), Board.CellOf(Board.PositionOf(At(1, 1, 2))));
            Assert.AreEqual(At(1, 1, 2), Board.CellAt(Board.PositionOf(At(1, 1, 1))));
            Assert.AreEqual(At(1, 1, 1), Board.CellAt(Board.PositionOf(At(1, 1, 1)), 1));
        }

        [Test]
        public void InZAsYAUnitBehindARaisedCellIsOnItsOwn()
        {
            Use("z as y");
            Paint(0, 0, "..", "..");
            Board.ground[0].SetTile(new Vector3Int(0, 0, 2), Grass);
            Vector3 behind = Board.PositionOf(At(1, 1));
            Assert.AreEqual((At(0, 0), At(1, 1)), (Board.CellAt(behind), Board.CellOf(behind)));
            Assert.AreEqual(At(1, 1), NewUnit("Scout", 1, 1).Cell);
        }

        [Test]
        public void ARayMeetsEachFloorOfALyingBoardWhereItIs()
        {
            Use("lying");
            Paint(0, 0, "......");
            Raise(Add(Board.ground, "Deck", Grass, (1, 0)), 1).transform.localPosition = new Vector3(0, 2, 0);
            var slant = new Vector3(1, -1, 0);
            Assert.AreEqual(At(1, 0, 1), Board.CellAt(new Ray(new Vector3(-0.5f, 4, 0.5f), slant)));
            Assert.AreEqual(At(5, 0), Board.CellAt(new Ray(new Vector3(1.5f, 4, 0.5f), slant)));
        }

        [Test]
        public void APlateauKeepsItsHeightUnderFeaturesAndATerrainAddsItsOwn(
            [Values("squares", "point top")] string layout)
        {
            Use(layout);
            Paint(0, 0, "..f~");
            Raise(Add(Board.ground, "Plateau", Grass, (1, 0), (2, 0)), 0, 3);
            Board.ground.Add(Board.ground[1]);
            Lands.terrains[2].height = -1;
            Assert.AreEqual("0 3 3 -1", Heights(4));
            Assert.AreEqual(Lands.TerrainId("Forest"), Board.Map.GetTerrain(At(2, 0)));
        }

        [Test]
        public void ABridgeIsWalkedOverAndUnder([Layouts] string layout)
        {
            Use(layout);
            Paint(0, 0, "  .  ", ".f.f.", "  .  ");
            (Board.storey, Lands.terrains[1].height, Lands.terrains[1].cost) = (2, 1, 1);
            Lands.profiles.ForEach(profile => (profile.limitClimb, profile.climb) = (true, 1));
            Lands.profiles[1].headroom = 3;
            Tilemap deck = Raise(Add(Board.ground, "Deck", null), 1);
            deck.SetTile(new Vector3Int(2, 1, layout == "z as y" ? 2 : 0), Grass);
            Assert.AreEqual((2, 2), (Board.Map.Floors, Board.Map.GetElevation(At(2, 1, 1))));
            Assert.AreEqual(2, Board.Path(At(0, 1), At(2, 1, 1)).Cost);
            Vector2Int[] under = { At(2, 0), At(2, 1), At(2, 2) };
            IllegalReason Ducking(int profile) =>
                Board.Searcher.Validate(Board.Map, new Mover(new Cell(2, 0), profile), under).Reason;
            Assert.AreEqual((IllegalReason.None, IllegalReason.TooSteep), (Ducking(0), Ducking(1)));

            Raise(Add(Board.obstacles, "Barrier", Grass, (2, 1)), 1);
            Board.Sync(At(2, 1, 1));
            Assert.AreEqual((Outcome.GoalImpassable, 2), (Board.Path(At(0, 1), At(2, 1, 1)).Outcome, Cost(2, 0, 2, 2)));
        }

        [Test]
        public void WithAnEyeAHillBlocksSight()
        {
            Paint(0, 0, ".~.");
            Lands.terrains[2].height = 3;
            Assert.IsTrue(Board.Searcher.Sees(Board.Map, At(0, 0), At(2, 0)));
            Board.eye = 2;
            Board.Sync();
            Assert.IsFalse(Board.Searcher.Sees(Board.Map, At(0, 0), At(2, 0)));
        }

        [Test]
        public void FindingCellsAndPositionsMakesNoGarbage()
        {
            Use("z as y");
            Paint(0, 0, "..");
            Raise(Add(Board.ground, "Deck", Grass, (1, 0)), 1);
            _ = Board.Map;
            Board.CellAt(Board.PositionOf(Board.CellOf(default)));
            long before = GC.GetAllocatedBytesForCurrentThread();
            Board.CellAt(Board.PositionOf(Board.CellOf(default)));
            Assert.AreEqual(0, GC.GetAllocatedBytesForCurrentThread() - before);
        }

        private string Heights(int count) =>
            string.Join(" ", Enumerable.Range(0, count).Select(x => Board.Map.GetHeight(new Cell(x, 0))));

        private ulong Hash()
        {
            using TacticsMap map = Board.BuildMap();
            return map.Hash;
        }
    }
}
