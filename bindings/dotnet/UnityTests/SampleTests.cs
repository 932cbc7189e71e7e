#nullable enable
using System;
using System.IO;
using System.Linq;
using NUnit.Framework;
using Tilemarch.Sample;
using UnityDouble;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Tilemarch.UnityTests
{
    [TestFixture]
    public sealed class SampleTests
    {
        [SetUp]
        public void EnterPlayMode() => Engine.Playing = true;

        [TearDown]
        public void NothingWasLogged() => Assert.IsEmpty(Engine.Errors.ConvertAll(error => error.Message));

        [Test]
        public void ThePlayerSelectsSteersAndWalks()
        {
            using var player = new Player("Field battle");
            player.Click(-8, -6);
            Says("Rider: move 7");
            Assert.That(Player.Layer("Range").ContainsKey(new(-2, -5)));
            Assert.That(Player.Layer("Attack").ContainsKey(new(-1, -5)));

            // The arrow keeps the detour that the cursor made.
            player.Hover(-8, -5);
            player.Hover(-7, -5);
            player.Hover(-7, -6);
            Says("Move there for 3 of 7");
            Assert.AreEqual(4, Player.Layer("Arrow").Count);
            Assert.AreEqual("cost 3", Player.Layer("Cost")[new(-7, -6)]);

            player.Click(-7, -6);
            Player.WaitFor("Blue Rider: health 5");
            Assert.AreEqual("Blue Rider spent 5", Player.Soldiers[new(-7, -6)]);
            Assert.AreEqual(UnitId.None, Player.Board.Map.UnitAt(new Cell(-8, -6)));
            Assert.IsEmpty(Player.Layer("Range"));
        }

        [Test]
        public void AMouseAtInfinityIsOffTheBoard()
        {
            using var player = new Player("Field battle");
            player.Click(-8, -6);
            Engine.Mouse = new Vector2(float.PositiveInfinity, float.NegativeInfinity);
            Engine.Frame();
            Says("That is off the board.");
        }

        [Test]
        public void ACellThatCannotBeReachedSaysWhy()
        {
            using var player = new Player("Field battle");
            player.Click(-6, -2);
            foreach (var (x, y, why) in new[]
            {
                (-3, -3, "Horse cannot enter mountain."),
                (0, -2, "Horse cannot enter water."),
                (-6, -7, "Horse cannot enter a wall."),
                (-1, -5, "Too far: it costs 8 of 7 points."),
                (0, 10, "That is off the board."),
                (4, 0, "Red Swordsman is out of reach this turn."),
            })
            {
                player.Hover(x, y);
                Says(why);
                Says("Rider: move 7");
            }
            player.Hover(-8, -4);
            Says("A friend stands there.");
        }

        [Test]
        public void TheEnemyApproachesOnItsTurnAndThePlayerCanAttack()
        {
            using var player = new Player("Field battle");
            player.Press("End turn");
            Says("Red to move");
            Player.WaitFor("Turn 2: Blue to move");
            Assert.AreEqual("Red Swordsman ready 6", Player.Soldiers[new(-1, 0)]);
            player.Click(-6, -2);
            player.Click(-1, 0);
            Player.WaitFor("Blue Rider hits Red Swordsman.");
            Assert.AreEqual("Red Swordsman ready 4", Player.Soldiers[new(-1, 0)]);
        }

        [Test]
        public void TheDangerZoneIsWhereRedCanStrike()
        {
            using var player = new Player("Field battle");
            player.Press("Danger zone");
            Assert.That(Player.Layer("Danger").ContainsKey(new(-2, 0)));
            Assert.That(!Player.Layer("Danger").ContainsKey(new(-3, 0)));
        }

        [Test]
        public void TheOverlayShowsTheSearchUnderEachHeuristic()
        {
            using var player = new Player("Field battle");
            player.Click(-8, -6);
            player.Press("Show g, h, f");
            var visited = Enum.GetNames(typeof(Heuristic)).Select(heuristic =>
            {
                player.Hover(-4, -5);
                Says("Cost 5, proven cheapest.");
                var scores = "ghf".Select(score => Player.Layer($"{score}")[new(-4, -5)]);
                Assert.AreEqual("g 5, h 0, f 5", string.Join(", ", scores));
                int count = Player.Layer("f").Count;
                player.Press($"h: {heuristic}");
                return count;
            }).ToList();
            Assert.Less(visited[(int)Heuristic.Manhattan], visited[(int)Heuristic.None]);
        }

        [Test]
        public void TheRacesRunnersAgreeAndOnlyTheKeptMapMakesNoGarbage()
        {
            using var player = new Player("Field battle");
            player.Press("Race");
            StringAssert.IsMatch(@"Tutorial A\* [\d.]+ [1-9]\d* Drop-in [\d.]+ \d+ Kept map [\d.]+ 0 ", Player.Panel);
            Says("The costs agree.");
        }

        [Test]
        public void TheHexBattleHasZonesOfControl()
        {
            using var player = new Player("Field battle");
            player.Press("Hex battle");
            TilemapBoard board = Player.Board;
            Assert.AreEqual(GridKind.HexOddR, board.Map.Grid);
            Assert.AreEqual("Red Rider ready 5", Player.Soldiers[new(2, 1)]);
            Vector2Int[] pastTheRider = { new(1, 0), new(2, 0), new(3, 0) };
            var move = board.Searcher.Validate(board.Map, pastTheRider[0], pastTheRider, options: new() { Budget = 9 });
            Assert.AreEqual(IllegalReason.Zone, move.Reason);
        }

        [Test]
        public void AFootSoldierGoesOverTheBridgeOrUnderItAsTheCursorLeads()
        {
            using var player = new Player();
            player.Move((-7, 2), (-4, 2), (-4, 1), (-3, 1));
            Assert.That(Player.Soldiers.ContainsKey(new Cell(-3, 1, 1).ToVector2Int()));
            player.Press("Undo");
            Player.Board.UnitAt(new Cell(-7, 2))!.Place(new Cell(-3, 2));
            player.Move((-3, 2), (-2, 2), (-2, 1), (-2, 0));
            Assert.AreEqual("Blue Swordsman spent 6", Player.Soldiers[new(-2, 0)]);
        }

        [Test]
        public void WadingTheStreamEndsAMove()
        {
            using var player = new Player();
            player.Click(-5, -7);
            player.Hover(1, -7);
            Says("Move there for 7 of 7");
            player.Hover(2, -7);
            Says("Wading in ends the move.");
        }

        [Test]
        public void ADoorOpensForGoodAndUndoShutsIt()
        {
            using var player = new Player();
            TilemapBoard board = Player.Board;
            board.UnitAt(new Cell(-7, 2))!.Place(new Cell(3, 5));
            Engine.Frame();
            ulong before = board.Map.Hash;
            Assert.IsFalse(board.Searcher.Sees(board.Map, new Cell(3, 5), new Cell(6, 5)));
            player.Move((3, 5), (4, 5));
            Assert.AreEqual("open door Right", Player.Layer("door")[new(3, 5)]);
            Assert.IsTrue(board.Searcher.Sees(board.Map, new Cell(3, 5), new Cell(6, 5)));
            player.Press("Undo");
            Assert.AreEqual(before, board.Map.Hash);
        }

        [Test]
        public void FogHidesRedAndCoverHalvesABlow()
        {
            using var player = new Player();
            Assert.That(Player.Layer("Fog").ContainsKey(new(7, 2)) && !Player.Soldiers.ContainsKey(new(7, 2)));
            Assert.IsNotNull(Player.Board.UnitAt(new Cell(7, 2)));
            Player.Board.UnitAt(new Cell(-8, -5))!.Place(new Cell(0, -3));
            Player.Board.UnitAt(new Cell(3, -2))!.Place(new Cell(2, -3));
            player.Click(0, -3);
            Assert.AreEqual("Red Archer ready 4", Player.Soldiers[new(2, -3)]);
            Assert.AreEqual("shield", Player.Layer("Cover")[new(1, -3)]);
            player.Click(2, -3);
            Player.WaitFor("Blue Archer grazes Red Archer.");
            Assert.AreEqual("Red Archer ready 3", Player.Soldiers[new(2, -3)]);
        }

        [Test]
        public void UndoTakesBackAWholeBattle()
        {
            using var player = new Player();
            var before = (Player.Board.Map.Hash, Player.Soldiers);
            player.Press("End turn");
            player.Press("Auto");
            Player.WaitFor("wins");
            player.Press("Undo");
            Says("Turn 1: Blue to move");
            Assert.AreEqual(before.Hash, Player.Board.Map.Hash);
            CollectionAssert.AreEquivalent(before.Soldiers, Player.Soldiers);
        }

        [TestCase("Bridge battle")]
        [TestCase("Field battle")]
        [TestCase("Hex battle")]
        public static void AutoPlaysAWholeBattle(string board)
        {
            using var player = new Player(board);
            player.Press("Auto");
            Player.WaitFor("wins");
            var survivors = Player.Soldiers;
            Assert.AreEqual(Player.Board.Units.Count(unit => unit.IsOnBoard), survivors.Count);
            Says(survivors.Values.Select(name => name.Split(' ')[0]).Distinct().Single() + " wins");
        }

        [Test]
        public void NothingOutlivesPlayMode()
        {
            int before = Engine.Living<UnityEngine.Object>().Count;
            for (int play = 0; play < 2; play++)
            {
                MapView first, second;
                using (var player = new Player())
                {
                    first = Player.Board.Map.View;
                    player.Press("Restart");
                    second = Player.Board.Map.View;
                }
                Assert.AreEqual(TilemarchStatus.BadHandle, first.UnitAt(default, out _));
                Assert.AreEqual(TilemarchStatus.BadHandle, second.UnitAt(default, out _));
                Assert.AreEqual(before, Engine.Living<UnityEngine.Object>().Count);
            }
        }

        [Test]
        public void ANewCloneOpensOnTheBattle()
        {
            Engine.Playing = false;
            string was = Environment.CurrentDirectory, root = Environment.GetEnvironmentVariable("TILEMARCH_ROOT");
            Environment.CurrentDirectory = Path.Combine(root, "unity-sample");
            Engine.Initialize<InitializeOnLoadMethodAttribute>(typeof(BattleScene).Assembly);
            EditorApplication.delayCall();
            Environment.CurrentDirectory = was;
            Assert.AreEqual("Assets/TilemarchBattle.unity", SceneManager.GetActiveScene().path);
        }

        private static void Says(string words) => StringAssert.Contains(words, Player.Panel);
    }
}
