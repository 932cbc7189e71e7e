#nullable enable
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.Tilemaps;

namespace Tilemarch.UnityTests
{
    /// <summary>Scenes of nothing but tiles and the package's components, played with the mouse.</summary>
    [TestFixture]
    public sealed class TurnTests : SceneTest
    {
        private Camera camera = null!;
        private TilemapTurns turns = null!;

        private TilemapHighlighter Marks => turns.Highlighter;

        [SetUp]
        public void AddController()
        {
            camera = new GameObject("Main Camera").AddComponent<Camera>();
            turns = Grid.gameObject.AddComponent<TilemapTurns>();
            Engine.Mouse = default;
        }

        [TestCase("squares", 12)]
        [TestCase("point top", 16)]
        [TestCase("flat top", 16)]
        [TestCase("isometric", 12)]
        [TestCase("z as y", 12)]
        public void WithNoCodeAClickSelectsAUnitShowsItsRangeAndArrowAndMovesIt(string layout, int inRange)
        {
            Use(layout);
            Paint(-1, -2, ".....", ".....", ".....", ".....", ".....");
            TilemapUnit knight = NewUnit("Knight", 0, 0, move: 2);
            Wait(1);
            Point(0, 0, click: true);
            Assert.AreSame(knight, turns.Selected);
            Assert.AreEqual(inRange, Painted(Marks.range).Count);
            Assert.That(Painted(Marks.range).Contains(At(2, 0)) && Painted(Marks.attack).Contains(At(3, 0)));
            Assert.IsEmpty(Painted(Marks.range).Intersect(Painted(Marks.attack)));

            Point(0, 1);
            Point(1, 1);
            CollectionAssert.AreEquivalent(new[] { At(0, 0), At(0, 1), At(1, 1) }, Painted(Marks.arrow));
            AssertNear(Board.PositionOf(At(0, 0)), Drawn(Marks.arrow, At(0, 0), -1));
            AssertNear(Board.PositionOf(At(0, 1)), Drawn(Marks.arrow, At(0, 0), 1));
            AssertNear(Board.PositionOf(At(1, 1)), Drawn(Marks.arrow, At(1, 1), 0));

            Point(1, 1, click: true);
            Wait();
            AssertNear(Board.PositionOf(At(1, 1)), knight.transform.position);
            Assert.AreEqual((At(1, 1), 2), (knight.Cell, turns.Round));
            Assert.IsEmpty(Painted(Marks.range).Concat(Painted(Marks.attack)).Concat(Painted(Marks.arrow)));
        }

        [Test]
        public void TheComputerClosesInAndAttacksAndUndoTakesItAllBack()
        {
            Paint(-3, 0, ".......");
            TilemapUnit knight = NewUnit("Knight", -3, 0);
            TilemapUnit squire = NewUnit("Squire", -2, 0), orc = NewUnit("Orc", 3, 0, team: 2);
            var log = new List<string>();
            turns.turnBegan.AddListener(team => log.Add($"team {team}"));
            turns.attacked.AddListener((attacker, target) =>
            {
                log.Add($"{attacker.name} fells {target.name}");
                target.gameObject.SetActive(false);
            });
            Wait(1);
            ulong start = Board.Map.Hash;
            Move((-3, 0), (-1, 0));
            Point(-1, 0, click: true);
            Assert.That(turns.IsSpent(knight) && turns.Selected == null);
            Move((-2, 0), (-2, 0));
            Assert.AreEqual("team 0, team 2, Orc fells Knight, team 0", string.Join(", ", log));
            Assert.AreEqual(At(0, 0), orc.Cell);

            turns.Undo();
            Assert.That(knight.IsOnBoard && turns.IsSpent(knight) && !turns.IsSpent(squire) && turns.Round == 1);
            turns.Undo();
            Wait();
            Assert.AreEqual((start, false), (Board.Map.Hash, turns.CanUndo));
            AssertNear(Board.PositionOf(At(3, 0)), orc.transform.position);
        }

        [Test]
        public void AClickOnAnEnemyInReachMovesAndAttacksAndOneOutOfRangeDeselects()
        {
            Paint(-3, 0, "........");
            TilemapUnit archer = NewUnit("Archer", -3, 0), orc = NewUnit("Orc", 1, 0, team: 1, move: 0);
            archer.weapon = new() { minRange = 2, maxRange = 2 };
            TilemapUnit? hit = null;
            turns.attacked.AddListener((_, target) => hit ??= target);
            Wait(1);
            Move((-3, 0), (4, 0));
            Assert.That(turns.Selected == null && archer.Cell == At(-3, 0));
            Move((-3, 0), (1, 0));
            Assert.AreEqual((orc, At(-1, 0)), (hit, archer.Cell));
        }

        [Test]
        public void FogHidesAnEnemyFromEveryHighlightUntilItAmbushes()
        {
            Paint(-3, 0, ".......");
            TilemapUnit scout = NewUnit("Scout", -3, 0, move: 5), lurker = NewUnit("Lurker", 0, 0, team: 1);
            NewUnit("Cook", 3, 0);
            var sprite = lurker.gameObject.AddComponent<SpriteRenderer>();
            (turns.sightRadius, turns.showDanger) = (1, true);
            Wait(1);
            Point(-3, 0, click: true);
            CollectionAssert.AreEquivalent(new[] { At(-1, 0), At(0, 0), At(1, 0) }, Painted(Marks.fog));
            Assert.That(sprite.forceRenderingOff && Painted(Marks.range).Contains(At(2, 0)));
            Assert.IsEmpty(Painted(Marks.danger));
            Point(2, 0, click: true);
            Assert.IsTrue(sprite.forceRenderingOff);
            Wait();
            Assert.AreEqual((At(-1, 0), new Cell(-1, 0)), (scout.Cell, turns.LastMove[^1]));
            Assert.That(!sprite.forceRenderingOff && Painted(Marks.danger).Contains(At(-1, 0)));
        }

        [Test]
        public void HighlightsFollowTheMapAndLieOnRaisedGround([Values("isometric", "z as y")] string layout)
        {
            Use(layout);
            Board.followTiles = true;
            Paint(0, 0, "...");
            Add(Board.ground, "Hill", Grass, (1, 0)).tileAnchor = new Vector3(1, 1, 0);
            Board.ground[0].SetTile(new Vector3Int(2, 0, 1), Grass);
            NewUnit("Knight", 0, 0);
            Wait(1);
            Point(0, 0, click: true);
            Painted(Marks.range).ForEach(cell => AssertNear(Board.PositionOf(cell), Drawn(Marks.range, cell, 0)));
            Assert.AreEqual(3, Painted(Marks.range).Count);
            Board.obstacles[0].SetTile(new Vector3Int(2, 0), Grass);
            Wait(1);
            Assert.AreEqual(2, Painted(Marks.range).Count);
        }

        [Test]
        public void HighlightsLieOnABoardWithACustomOrientation()
        {
            Use("lying");
            Paint(0, 0, "...");
            Tilemap ground = Board.ground[0];
            Matrix4x4 lying = ground.orientationMatrix;
            ground.orientation = Tilemap.Orientation.Custom;
            ground.orientationMatrix = lying;
            Marks.Show(Marks.range, new[] { At(1, 0) });
            Assert.AreEqual(lying, Marks.range.tilemap!.orientationMatrix);
        }

        [Test]
        public void HighlightsShareAGivenTilemapAndEraseOnlyTheirOwnTiles()
        {
            Paint(0, 0, "....");
            turns.enabled = false;
            Tilemap canvas = Marks.range.tilemap = Marks.danger.tilemap = NewLayer(Grid, "Marks");
            (Marks.range.tile, Marks.danger.tile) = (Water, Tree);
            canvas.SetTile(new Vector3Int(3, 0), Grass);
            string Row() =>
                string.Join(" ", Enumerable.Range(0, 4).Select(x => canvas.GetTile(new(x, 0))?.name ?? "-"));
            NewUnit("Orc", 2, 0, team: 1, move: 0);
            Marks.Show(Marks.danger, new[] { At(1, 0), At(2, 0), At(9, 9) });
            Marks.ShowRange(NewUnit("Knight", 0, 0).Id, new QueryOptions { Budget = 1 });
            Assert.AreEqual("pond tree tree grass", Row());
            Marks.Hide(Marks.danger);
            Assert.AreEqual("pond pond - grass", Row());
            Marks.enabled = false;
            Assert.AreEqual("- - - grass", Row());
            Marks.range.tilemap = Board.ground[1];
            AssertRefused(
                "would paint on the Tilemap \"Features\", which its board reads",
                () => Marks.ShowRange(Board.Units[0].Id));
        }

        [Test]
        public void AComputerWithNoEnemyWaitsAndADestroyedWalkerHoldsNobodyUp()
        {
            Paint(0, 0, ".....");
            TilemapUnit orc = NewUnit("Orc", 4, 0, team: 1);
            Wait();
            Assert.That(turns.Round > 1 && orc.Cell == At(4, 0));
            NewUnit("Knight", 0, 0);
            Wait();
            orc.Place(At(4, 0));
            turns.EndTurn();
            Wait(10);
            Assert.IsTrue(orc.IsWalking);
            Object.Destroy(orc.gameObject);
            Wait(2);
            Assert.IsTrue(turns.AwaitsPlayer);
            turns.Undo();
            Assert.AreEqual(1, Board.Map.UnitCount);
        }

        [Test]
        public void AClickOnTheUIIsNotForTheBoard()
        {
            Paint(0, 0, "..");
            NewUnit("Knight", 0, 0);
            EventSystem.current = new GameObject("UI").AddComponent<EventSystem>();
            Point(0, 0, click: true);
            Assert.IsNull(turns.Selected);
            EventSystem.current = null;
        }

        [Test]
        public void AStillFrameMakesNoGarbage()
        {
            Paint(0, 0, "...");
            NewUnit("Knight", 0, 0);
            Wait(1);
            Point(0, 0, click: true);
            Point(2, 0);
            turns.view = camera;
            var update = (System.Action)System.Delegate.CreateDelegate(typeof(System.Action), turns, "Update");
            update();
            long before = System.GC.GetAllocatedBytesForCurrentThread();
            update();
            Assert.AreEqual(0, System.GC.GetAllocatedBytesForCurrentThread() - before);
        }

        [Test]
        public void WithoutACameraItSaysSoOnce()
        {
            Paint(0, 0, ".");
            Object.Destroy(camera.gameObject);
            Wait(4);
            AssertLogged("the Tilemap Turns of \"Level\" has no camera; set its View", turns);
        }

        private static List<Vector2Int> Painted(HighlightLayer highlight) => highlight.tilemap == null
            ? new()
            : Engine.TilesOf(highlight.tilemap).Select(at => (Vector2Int)at.position).ToList();

        /// <summary>Where a tile's left end, middle or right end is drawn, for -1, 0 or 1.</summary>
        private Vector3 Drawn(HighlightLayer highlight, Vector2Int cell, int end)
        {
            TileChangeData at = Engine.TilesOf(highlight.tilemap).Single(at => (Vector2Int)at.position == cell);
            return highlight.tilemap!.GetCellCenterWorld(at.position)
                + at.transform.MultiplyPoint3x4(new Vector3(end * Board.Layers.Frame.DrawnSize.x / 2, 0, 0));
        }

        private void Point(int x, int y, bool click = false)
        {
            Engine.Mouse = camera.WorldToScreenPoint(Board.PositionOf(At(x, y)));
            Engine.Frame(click);
        }

        private void Move((int X, int Y) from, (int X, int Y) to)
        {
            Point(from.X, from.Y, click: true);
            Point(to.X, to.Y, click: true);
            Wait();
        }
    }
}
