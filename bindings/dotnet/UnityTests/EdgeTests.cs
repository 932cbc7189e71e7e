#nullable enable
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch.UnityTests
{
    /// <summary>Edges, cover and links from the scene.</summary>
    [TestFixture]
    public sealed class EdgeTests : SceneTest
    {
        [TestCase("squares", CellSides.Right, 1, 0)]
        [TestCase("squares", CellSides.Down, 0, -1)]
        [TestCase("lying", CellSides.Up, 0, 1)]
        [TestCase("isometric", CellSides.UpRight, 1, 0)]
        [TestCase("z as y", CellSides.UpLeft, 0, 1)]
        [TestCase("point top", CellSides.Left, -1, 0)]
        [TestCase("point top", CellSides.UpLeft, -1, 1)]
        [TestCase("point top", CellSides.DownRight, 0, -1)]
        [TestCase("flat top", CellSides.Up, 1, 0)]
        [TestCase("flat top", CellSides.UpLeft, 0, -1)]
        public void ATilesSideIsTheOneThatItIsDrawnOn(string layout, CellSides side, int x, int y)
        {
            Use(layout);
            Paint(-1, -1, "...", "...", "...");
            Add(Board.edges, "Fences", NewEdgeTile("Wall", new() { sides = side }), (0, 0));
            Assert.AreEqual(2, Edges().Count);
            Assert.That(Board.Map.HasWall(At(0, 0), At(x, y)) && Board.Map.HasWall(At(x, y), At(0, 0)));
        }

        [TestCase("squares", CellSides.Right, 90, 1, 0, 1)]
        [TestCase("squares", CellSides.Right, 0, -1, -1, 0)]
        [TestCase("isometric", CellSides.UpRight, 0, -1, 0, 1)]
        [TestCase("point top", CellSides.Right, 120, 1, -1, 1)]
        public void ASideTurnsAndFlipsWithItsTile(string layout, CellSides side, int degrees, int flip, int x, int y)
        {
            Use(layout);
            Paint(-1, -1, "...", "...", "...");
            Turn(Add(Board.edges, "Fences", NewEdgeTile("Wall", new() { sides = side }), (0, 0)), degrees, flip);
            Assert.AreEqual(2, Edges().Count);
            Assert.That(Board.Map.HasWall(At(0, 0), At(x, y)));
        }

        [Test]
        public void ALedgeBarsOneWayAndADoorCostsEachProfileItsOwn()
        {
            Paint(0, 0, "....");
            Add(
                Board.edges,
                "Ledges",
                NewEdgeTile("Wall", new() { sides = CellSides.Right, way = EdgeWay.Entering }),
                (0, 0));
            Add(Board.edges, "Doors", NewEdgeTile("Door", new() { sides = CellSides.Left | CellSides.Up }), (3, 0));
            Lands.edgeKinds[1].extra = 4;
            Lands.profiles[1].edges.Add(new() { edge = "Door", barred = true });
            Assert.AreEqual((1, -1), (Cost(0, 0, 1, 0), Cost(1, 0, 0, 0)));
            Assert.AreEqual((5, -1), (Cost(2, 0, 3, 0), Cost(2, 0, 3, 0, 1)));
        }

        [Test]
        public void ARoadJoinsItsTilesAndALaterOneBridgesARiver()
        {
            Paint(0, 0, "ffff", "ffff");
            Add(Board.edges, "River", NewEdgeTile("River", new() { sides = CellSides.Right }), (1, 0), (1, 1));
            Add(Board.edges, "Road", NewEdgeTile("Road", new() { shape = EdgeShape.Joins }), (0, 0), (1, 0), (2, 0));
            (Lands.edgeKinds[1].barred, Lands.edgeKinds[2].entry) = (true, 1);
            Assert.AreEqual((2, 5, 7), (Cost(0, 0, 2, 0), Cost(0, 0, 3, 0), Cost(1, 1, 2, 1)));
        }

        [TestCase("squares", 6)]
        [TestCase("isometric", 6)]
        [TestCase("point top", 10)]
        public void AnOutlineWallsARoomIn(string layout, int sides)
        {
            Use(layout);
            Board.diagonals = true;
            Paint(-1, -1, "....", "....", "....");
            Add(Board.edges, "Rooms", NewEdgeTile("Wall", new() { shape = EdgeShape.Outline }), (0, 0), (1, 0));
            Assert.AreEqual((2 * sides, 1, -1), (Edges().Count, Cost(0, 0, 1, 0), Cost(0, 0, 2, 1)));
        }

        [Test]
        public void AnEdgeTilemapHasItsOwnFloorAndPlace()
        {
            Paint(0, 0, "...");
            Raise(Add(Board.ground, "Roof", Grass, (0, 0), (1, 0), (2, 0)), 1);
            Raise(Add(Board.edges, "Parapet", NewEdgeTile("Wall", new() { sides = CellSides.Right }), (0, 0)), 1)
                .transform.localPosition = new Vector3(1, 0, 0);
            Assert.That(Board.Map.HasWall(At(1, 0, 1), At(2, 0, 1)));
            Assert.IsEmpty(Edges());
        }

        [Test]
        public void WindowsCurtainsAndCoverReachTheMap()
        {
            Paint(0, 0, ".....~.", "......#");
            Add(Board.edges, "Windows", NewEdgeTile("Window", new() { sides = CellSides.Right }), (1, 0));
            Add(Board.edges, "Curtains", NewEdgeTile("Curtain", new() { sides = CellSides.Right }), (1, 1));
            (Lands.edgeKinds[1].barred, Lands.edgeKinds[1].cover, Lands.edgeKinds[2].blocksSight) = (true, 2, true);
            (Lands.terrains[2].cover, Lands.obstacleCover) = (1, 3);
            Assert.IsTrue(Board.Searcher.Sees(Board.Map, At(1, 0), At(2, 0)));
            Assert.IsFalse(Board.Searcher.Sees(Board.Map, At(1, 1), At(2, 1)));
            UnitId shooter = Board.Map.AddUnit(new UnitSpec(new Cell(4, 0), team: 1));
            int CoverAt(int x)
            {
                var stops = new List<CellEntry>();
                Board.Searcher.Cover(Board.Map, At(x, 0), shooter, stops, new QueryOptions { Budget = 0 });
                return stops.Single().Value;
            }
            Assert.AreEqual((2, 0, 1), (CoverAt(1), CoverAt(2), CoverAt(6)));
            Assert.AreEqual(3, Board.Map.GetTerrainCover()[TerrainSet.Obstacle]);
        }

        [Test]
        public void ASyncTakesAwayOnlyTheScenesOwnEdgesLinksAndHeights()
        {
            Paint(0, 0, ".....");
            Tilemap fences = Add(Board.edges, "Fences", NewEdgeTile("Wall", new() { sides = CellSides.Right }), (0, 0));
            Board.Map.AddWall(At(1, 0), At(2, 0));
            Board.Map.AddLink(At(2, 0), At(4, 0), 1);
            Board.Map.SetHeight(At(3, 0), 9);
            fences.SetTile(default, null);
            Board.Sync(At(1, 0));
            Assert.AreEqual(1, Cost(0, 0, 1, 0));
            Board.Sync();
            Assert.AreEqual((-1, 1, 9), (Cost(1, 0, 2, 0), Cost(2, 0, 4, 0), Board.Map.GetHeight(At(3, 0))));
        }

        [Test]
        public void FaultyEdgeTilesAreNamedAndTheMapStays()
        {
            Use("isometric");
            Paint(0, 0, "..", "..");
            Tile wall = NewEdgeTile("Wall", new() { sides = CellSides.UpRight });
            Tile door = NewEdgeTile("Door", new() { sides = CellSides.DownLeft });
            Tile corner = NewEdgeTile("Door", new() { sides = CellSides.Up });
            Tilemap fences = Add(Board.edges, "Fences", wall, (0, 0));
            ulong before = Board.Map.Hash;
            Paint(0, 1, "ff");
            void Refuses(Tile tile, string words)
            {
                fences.SetTile(new Vector3Int(1, 0), tile);
                AssertRefused(words, Board.Sync);
            }
            Refuses(Grass, "\"Lands\" has no kind of edge for \"grass\" at (1, 0); add each tile to a kind of edge");
            Refuses(door, "and \"Door DownLeft\" at (1, 0) of the Tilemap \"Fences\" give one edge two kinds");
            Refuses(corner, "is on the side Up, where this board has no neighbour; in the terrain set \"Lands\"");
            Refuses(corner, "choose among UpLeft, UpRight, DownLeft, DownRight");
            Turn(fences, 90, 1);
            Refuses(wall, "at (0, 0) of the Tilemap \"Fences\" is turned so that its side faces no neighbour");
            Assert.AreEqual(before, Board.Map.Hash);
        }

        [Test]
        public void ALinkServesWhileItIsEnabled([Layouts] string layout)
        {
            Use(layout);
            Paint(0, 0, ". .");
            TilemapLink link = NewLink("Ferry", At(0, 0), At(2, 0));
            link.cost = 4;
            Assert.AreEqual((4, 4), (Cost(0, 0, 2, 0), Cost(2, 0, 0, 0)));
            link.gameObject.SetActive(false);
            Assert.AreEqual(-1, Cost(0, 0, 2, 0));
            link.gameObject.SetActive(true);
            link.oneWay = true;
            Assert.AreEqual((4, -1), (Cost(0, 0, 2, 0), Cost(2, 0, 0, 0)));
            Object.Destroy(link);
            Engine.Frame();
            Assert.AreEqual(-1, Cost(0, 0, 2, 0));
        }

        [Test]
        public void ALadderOfAKindLeadsUpAFloorForThoseWhoMayUseIt()
        {
            Paint(0, 0, ".");
            Raise(Add(Board.ground, "Roof", Grass, (0, 0)), 1);
            Lands.edgeKinds.Add(new() { name = "Ladder", extra = 2 });
            Lands.profiles[1].edges.Add(new() { edge = "Ladder", barred = true });
            TilemapLink link = NewLink("Ladder", At(0, 0), At(0, 0));
            (link.kind, link.toFloor) = ("Ladder", 1);
            Assert.AreEqual(3, Board.Path(At(0, 0), At(0, 0, 1)).Cost);
            Assert.IsFalse(Board.Path(new Mover(default, profile: 1), At(0, 0, 1)).Found);
        }

        [Test]
        public void FaultyLinksAreNamedAndTheMapStays()
        {
            Paint(0, 0, ". ..");
            ulong before = Board.Map.Hash;
            TilemapLink link = NewLink("Ferry", At(0, 0), At(2, 0));
            NewLink("Raft", At(2, 0), At(0, 0));
            AssertRefused("both lead from", Board.Sync);
            link.kind = "Boat";
            AssertRefused(
                "the link \"Ferry\" is of the kind \"Boat\", which the terrain set \"Lands\" lacks", Board.Sync);
            link.cost = 0;
            AssertRefused("the cost of the link \"Ferry\" is 0", Board.Sync);
            link.to!.position = link.transform.position;
            AssertRefused("the link \"Ferry\" has both ends at (0, 0)", Board.Sync);
            link.to.position = Board.PositionOf(At(1, 0));
            AssertRefused(
                "the far end of the link \"Ferry\" is at (1, 0), which has no ground",
                Board.Sync,
                TilemarchStatus.OffBoard);
            link.floor = 1;
            AssertRefused("the floor of the link \"Ferry\" is 1", Board.Sync);
            link.to = null;
            Assert.AreEqual(before, Board.Map.Hash);
            AssertLogged("the link \"Ferry\" has no far end; set its To", Board);
        }

        private static void Turn(Tilemap layer, int degrees, int flip) => layer.SetTransformMatrix(
            default, Matrix4x4.TRS(default, Quaternion.Euler(new Vector3(0, 0, degrees)), new Vector3(flip, 1, 1)));

        private TilemapLink NewLink(string name, Vector2Int from, Vector2Int to)
        {
            var link = Put<TilemapLink>(name, from);
            link.to = new GameObject("End").transform;
            link.to.position = Board.PositionOf(to);
            return link;
        }

        private List<EdgeEdit> Edges()
        {
            var edges = new List<EdgeEdit>();
            Board.Map.GetEdges(Board.Map.Bounds, edges);
            return edges;
        }
    }
}
