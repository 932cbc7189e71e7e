#nullable enable
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch.UnityTests
{
    [TestFixture]
    public sealed class ImportTests : SceneTest
    {
        [Test]
        public void LayersHolesAndNegativeCellsBecomeTerrain()
        {
            Paint(-3, -2, ".f~", " #.");
            var terrain = new ushort[6];
            Board.Map.GetTerrain(Board.Map.Bounds, terrain);
            Assert.AreEqual(new Area(-3, -2, 3, 2), Board.Map.Bounds);
            Assert.AreEqual("2 3 4 0 1 2", string.Join(" ", terrain));
            Assert.AreEqual(3, Lands.TerrainId("Forest"));
            Assert.AreEqual("Forest", Lands.KindOf(3)!.name);
            Assert.IsNull(Lands.KindOf(TerrainSet.Obstacle));
        }

        [Test]
        public void EachProfileHasItsOwnCostsButNoneEntersHolesOrObstacles()
        {
            Paint(0, 0, ".f~.#. .");
            int flying = Lands.ProfileId("Flying");
            Assert.AreEqual((3, -1), (Cost(0, 0, 1, 0), Cost(0, 0, 3, 0)));
            Assert.AreEqual(3, Cost(0, 0, 3, 0, flying));
            Assert.AreEqual((-1, -1), (Cost(3, 0, 5, 0, flying), Cost(5, 0, 7, 0, flying)));
            Assert.AreEqual("00111", string.Concat(Enumerable.Range(0, 5).Select(id => Lands.CostOf(flying, id))));
        }

        [TestCase(true)]
        [TestCase(false)]
        public void OpaqueTerrainAndObstaclesBlockSightAndHolesDoNot(bool obstaclesBlock)
        {
            Paint(0, 0, ".f.#. .");
            Lands.obstaclesBlockSight = obstaclesBlock;
            bool SeesPast(int x) => Board.Searcher.Sees(Board.Map, new Vector2Int(x - 1, 0), new Vector3Int(x + 1, 0));
            Assert.AreEqual((false, !obstaclesBlock, true), (SeesPast(1), SeesPast(3), SeesPast(5)));
        }

        [Test]
        public void TheBoardFitsTheTilesAndLeavesTheTilemapsBoundsAlone()
        {
            Paint(40, 50, "..");
            Paint(-9, -9, ".");
            Paint(-9, -9, " ");
            Board.ground.Insert(0, null!);
            Board.obstacles.Add(null!);
            Board.margin = 1;
            Assert.AreEqual(new Area(39, 49, 4, 3), Board.Map.Bounds);
            Assert.AreEqual(-9, Board.ground[1].cellBounds.xMin);
        }

        [Test]
        public void DiagonalsUseTheProfilesWeightsAndCorners()
        {
            Paint(0, 0, ".#", "..");
            Board.diagonals = true;
            Lands.profiles.ForEach(profile => (profile.straight, profile.diagonal) = (10, 14));
            Lands.profiles[1].corners = CornerRule.OneSide;
            Assert.AreEqual((20, 14), (Cost(0, 0, 1, 1), Cost(0, 0, 1, 1, 1)));
        }

        [Test]
        public void AProfilesRulesAboutUnitsReachTheMap()
        {
            Paint(0, 0, ".....");
            Lands.profiles[1].friendsBlock = true;
            Lands.profiles.Add(new() { name = "Ghost", crossEnemies = true, zoneLeaveCost = 5 });
            Lands.profiles.Add(new() { name = "Timid", crossEnemies = true, zoneStops = true });
            Board.Map.AddUnit(new UnitSpec(new Cell(1, 0)));
            Assert.AreEqual((2, -1), (Cost(0, 0, 2, 0), Cost(0, 0, 2, 0, 1)));
            Board.Map.AddUnit(new UnitSpec(new Cell(3, 0), team: 1));
            Assert.AreEqual((-1, 9, -1), (Cost(0, 0, 4, 0), Cost(0, 0, 4, 0, 2), Cost(0, 0, 4, 0, 3)));
        }

        [TestCase(GridLayout.CellSwizzle.XYZ)]
        [TestCase(GridLayout.CellSwizzle.YXZ)]
        public void AHexsNeighboursAreTheSixThatTouchItOnScreen(GridLayout.CellSwizzle swizzle)
        {
            (Grid.cellLayout, Grid.cellSwizzle) = (GridLayout.CellLayout.Hexagon, swizzle);
            Grid.cellSize = new Vector3(0.8659766f, 1, 1);
            Board.ground[0].tileAnchor = default;
            Paint(-3, -3, Enumerable.Repeat("......", 6).ToArray());
            var range = new List<Vector2Int>();
            foreach (Vector2Int centre in new Vector2Int[] { new(0, 0), new(1, 1), new(-1, -1), new(-2, -2) })
            {
                Board.Searcher.Range(Board.Map, centre, range, new QueryOptions { Budget = 1 });
                Assert.AreEqual(7, range.Count);
                Assert.That(range.All(cell => (Board.PositionOf(cell) - Board.PositionOf(centre)).magnitude < 0.87f));
                Assert.AreEqual(range, range.ConvertAll(cell => Board.CellAt(Board.PositionOf(cell))));
            }
        }

        [TestCase(GridLayout.CellLayout.Rectangle)]
        [TestCase(GridLayout.CellLayout.Isometric)]
        public void WhereZIsNoHeightTheLaterLayerAndThenTheHigherTileCounts(GridLayout.CellLayout layout)
        {
            Grid.cellLayout = layout;
            Paint(0, 0, ".f.");
            Board.ground[0].SetTile(new Vector3Int(1, 0, 5), Water);
            Board.ground[0].SetTile(new Vector3Int(2, 0, 5), Tree);
            Assert.AreEqual(6, Cost(0, 0, 2, 0));
            Assert.AreEqual(0, Board.Map.GetHeight(new Vector2Int(2, 0)));
        }

        [Test]
        public void InZAsYTheTopTileGivesTheTerrainAndTheHeight()
        {
            Grid.cellLayout = GridLayout.CellLayout.IsometricZAsY;
            Paint(0, 0, ".~f");
            Board.ground[0].SetTile(new Vector3Int(1, 0, 1), NewTile("a cliff's side, which needs no terrain"));
            Board.ground[0].SetTile(new Vector3Int(1, 0, 2), Grass);
            Board.ground[1].SetTile(new Vector3Int(3, 0, -4), Grass);
            (Lands.profiles[0].climbCost, Lands.profiles[0].limitDrop, Lands.profiles[0].drop) = (10, true, 2);
            (Lands.profiles[1].limitClimb, Lands.profiles[1].climb) = (true, 1);
            var heights = Enumerable.Range(0, 4).Select(x => Board.Map.GetHeight(new Cell(x, 0)));
            Assert.AreEqual("0 2 0 -4", string.Join(" ", heights));
            Assert.AreEqual((24, -1, -1), (Cost(0, 0, 2, 0), Cost(2, 0, 3, 0), Cost(0, 0, 1, 0, 1)));
        }

        [Test]
        public void InZAsYAPointPicksTheRaisedCellThatHidesTheOneBehind()
        {
            (Grid.cellLayout, Grid.cellSize) = (GridLayout.CellLayout.IsometricZAsY, new Vector3(1, 0.5f, 1));
            Paint(0, 0, "...", "...", "...");
            Board.ground[0].SetTile(new Vector3Int(0, 0, 2), Grass);
            Vector3 top = Board.PositionOf(new Cell(0, 0));
            Assert.AreEqual(Board.PositionOf(new Cell(1, 1)).y, top.y, 1e-5);
            Assert.AreEqual(new Vector2Int(0, 0), Board.CellAt(new Vector3(top.x, top.y, -10)));
            Assert.AreEqual(new Vector2Int(2, 1), Board.CellAt(Board.PositionOf(new Cell(2, 1))));
        }

        [Test]
        public void OneMessageNamesEveryUnassignedTileAndTheBoardBuildsOnceTheyAreAdded()
        {
            Paint(-1, 0, "...");
            TileBase[] strangers = { NewTile("lava {0}"), NewTile("ice") };
            Board.ground[1].SetTile(new Vector3Int(-1, 0), strangers[0]);
            Board.ground[1].SetTile(new Vector3Int(1, 0), strangers[1]);
            AssertRefused(
                "\"Lands\" has no terrain for \"lava {0}\" at (-1, 0), \"ice\" at (1, 0);", () => _ = Board.Map);
            Lands.terrains[1].tiles.AddRange(strangers.Append(null!).Append(strangers[0]));
            Assert.AreEqual(4, Cost(-1, 0, 1, 0));
        }

        [Test]
        public void AProfilesGroundRulesReachTheMap()
        {
            Paint(0, 0, ".f~");
            ProfileSettings flying = Lands.profiles[1];
            (flying.lastStep, flying.zoneExhausts, flying.zoneBars, flying.zoneLeaveRisk) = (true, true, true, 4);
            flying.terrainRules.Add(new() { terrain = "Forest", exhausting = true, risk = 9 });
            flying.terrainRules.Add(new() { terrain = "Water", passOnly = true });
            Lands.edgeKinds.Add(new() { name = "Ford", extra = 7 });
            flying.edges.Add(new() { edge = "Ford", extra = 3, entry = 1, exhausts = true });
            flying.edges.Add(new() { edge = "Wall" });
            flying.headroom = 3;

            MoveProfile made = Board.Map.GetProfile(1);
            var (forest, water) = (Lands.TerrainId("Forest"), Lands.TerrainId("Water"));
            Assert.IsTrue(made.LastStep && made.ZoneExhausts && made.ZoneBars);
            Assert.AreEqual((forest, water), (made.Exhausting.Single(), made.PassOnly.Single()));
            Assert.AreEqual((9, 4), (made.Risks[forest], made.ZoneLeaveRisk));
            Assert.AreEqual(new Crossing { Extra = 3, Entry = 1, Exhausts = true }, made.Edges[2]);
            Assert.AreEqual(default(Crossing), made.Edges[1]);
            Assert.AreEqual((3, 1), (made.Headroom, Board.Map.GetProfile(0).Headroom));
            Assert.AreEqual(
                (2, 7), Board.Map.GetProfile(0).Edges.Select(edge => (edge.Key, edge.Value.Extra)).Single());
            Board.Map.SetEdge(new Vector2Int(0, 0), new Vector2Int(1, 0), 2);
            Assert.AreEqual(2, Board.Map.GetEdge(new Vector2Int(1, 0), new Vector2Int(0, 0)));
        }

        [Test]
        public void AFaultyTerrainSetIsNamed()
        {
            Paint(0, 0, ".");
            void Build() => Board.BuildMap().Dispose();

            // Each fault is found before those that were made above it.
            Lands.profiles[1].edges.Add(new() { edge = "Wall", entry = 70000 });
            AssertRefused("the entry of \"Wall\" for the profile \"Flying\" in the terrain set \"Lands\"", Build);
            Lands.profiles[1].edges.Add(new() { edge = "Wall" });
            AssertRefused("has two rules for \"Wall\"", Build);
            Lands.profiles[1].edges.Insert(0, new() { edge = "Moat" });
            AssertRefused("has no kind of edge \"Moat\"; it has \"Wall\"", Build);
            Lands.profiles[1].terrainRules.AddRange(Enumerable.Repeat(new TerrainRule { terrain = "Water" }, 2));
            AssertRefused("has two rules for \"Water\"", Build);
            Lands.profiles[1].terrainRules.Insert(0, new() { terrain = "Forest", risk = 256 });
            AssertRefused("the risk of \"Forest\" of the profile \"Flying\"", Build);
            Lands.profiles[1].straight = 70000;
            AssertRefused("straight of the profile \"Flying\" in the terrain set \"Lands\" is 70000", Build);
            Lands.profiles[1].costs.Add(new("Forrest", 1));
            AssertRefused("has no terrain \"Forrest\"; it has \"Plain\", \"Forest\", \"Water\"", Build);
            Lands.profiles[1].costs.Add(new("Water", 2));
            AssertRefused("has two costs for \"Water\"", Build);
            Lands.profiles.Add(new() { name = "Foot" });
            AssertRefused("two profiles named \"Foot\"", Build);
            NewEdgeTile("Wall", default);
            AssertRefused("the tile \"Wall None\" of \"Wall\" in the terrain set \"Lands\" has no sides", Build);
            Lands.edgeKinds[0].cover = 256;
            AssertRefused("the cover of \"Wall\" in the terrain set \"Lands\" is 256", Build);
            Lands.terrains[2].tiles.Add(Grass);
            AssertRefused("the tile \"grass\" in both \"Plain\" and \"Water\"", Build);
            Lands.terrains[1].cost = -2;
            AssertRefused("the cost of \"Forest\" in the terrain set \"Lands\" is -2", Build);
            Lands.terrains[1].name = "Plain";
            AssertRefused("two terrains named \"Plain\"", Build);
            Lands.terrains.Clear();
            AssertRefused("the number of terrains", Build);
            Board.terrainSet = null;
            AssertRefused("\"Level\" has no terrain set", Build);
        }

        [Test]
        public void FaultyTilemapsAreNamed()
        {
            void Build() => Board.BuildMap().Dispose();
            AssertRefused("no tile on any ground Tilemap", Build);
            Grid.cellLayout = GridLayout.CellLayout.IsometricZAsY;
            Board.ground[0].SetTile(new Vector3Int(0, 0, 32768), Grass);
            AssertRefused("the z of \"grass\" at (0, 0) of the Tilemap \"Ground\" is 32768", Build);
            Board.ground[0].SetTile(new Vector3Int(1000000, 1000000), Grass);
            AssertRefused("Compress Tilemap Bounds", Build, TilemarchStatus.Limit);
            Board.ground.Add(NewLayer(new GameObject("Other").AddComponent<Grid>(), "Stranger"));
            AssertRefused("\"Ground\" and \"Stranger\" differ", Build);
            Board.ground.Clear();
            AssertRefused("no ground Tilemap", Build);
        }
    }
}
