#nullable enable
using System.Collections.Generic;
using System.IO;
using System.Linq;
using docs_recipes_md;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace Tilemarch.UnityTests
{
    /// <summary>Runs the classes of docs/recipes.md.</summary>
    [TestFixture]
    public sealed class RecipeTests : SceneTest
    {
        private TacticsMap Map => Board.Map;

        [Test]
        public void AKnightReadsItsRangeAfterItsAttackAndRenewsItAfterAnEdit()
        {
            Lands.profiles.Add(new() { name = "Horse" });
            Paint(0, 0, ".....");
            var piece = new GameObject("Knight");
            piece.transform.position = Board.PositionOf(new Vector2Int(0, 0));
            Knight knight = piece.AddComponent<Knight>();
            knight.board = Board;
            Engine.Send(knight, "Start");
            void GoTo(int x)
            {
                knight.Tap(Board.PositionOf(new Vector2Int(x, 0)));
                knight.Confirm();
                Assert.AreNotEqual(UnitId.None, Map.UnitAt(new Cell(x, 0)));
            }
            knight.Select();
            GoTo(3);
            GoTo(1);
        }

        [Test]
        public void AnArcherThatStepsBackMakesRoomForASwordsman()
        {
            Paint(0, 0, "........");
            UnitId lord = Add(0, team: 0, move: 3), archer = Add(1, team: 1, move: 3, reach: 2);
            Add(4, team: 1, move: 3);
            var army = new EnemyArmy();
            Assert.AreEqual(1, Board.Searcher.ThreatAt(Map, lord, new Cell(0, 0)).Count);
            Assert.AreEqual(2, army.CountAttackers(Map, Board.Searcher, lord, new Vector2Int(0, 0)));
            Map.SetUnit(archer, new UnitSpec(new Cell(1, 0), team: 1, movePoints: 3));
            Assert.IsFalse(army.IsSafe(Map, Board.Searcher, lord, new Vector2Int(0, 0)));
        }

        [Test]
        public void ALargeUnitIsNotSafeIfItsFarSideCanBeHit()
        {
            Paint(0, 0, ".....", ".....");
            UnitId giant = Map.AddUnit(new UnitSpec(new Cell(0, 0)) { Size = 2 });
            Add(4, team: 1, move: 0);
            Assert.IsTrue(new EnemyArmy().IsSafe(Map, Board.Searcher, giant, new Vector2Int(1, 0)));
            Assert.IsFalse(new EnemyArmy().IsSafe(Map, Board.Searcher, giant, new Vector2Int(2, 0)));
        }

        [Test]
        public void AnEnemyWalksTowardWhatItCannotAttack()
        {
            Paint(0, 0, ".....##");
            UnitId unit = Add(0, team: 0, move: 2), fallen = Add(1, team: 0, move: 2);
            Add(6, team: 1, move: 0);
            Map.SetAbsent(fallen);
            new EnemyArmy().Play(Map, Board.Searcher, new List<UnitId> { fallen, unit });
            Assert.AreEqual(new Cell(2, 0), Map.GetUnit(unit).Cell);
        }

        [Test]
        public void FogShowsALargeUnitByAnyOfItsCells()
        {
            Paint(0, 0, ".......", ".......");
            Map.AddUnit(new UnitSpec(new Cell(0, 0), team: 1) { Size = 2 });
            Add(3, team: 0, move: 0);
            UnitId lurker = Add(6, team: 1, move: 0);
            var fog = new Fog();
            fog.Look(Map, Board.Searcher, team: 0, radius: 2);
            CollectionAssert.DoesNotContain(fog.Lit, new Vector2Int(0, 0));
            CollectionAssert.AreEqual(new[] { lurker }, fog.Hidden);
        }

        [Test]
        public void FogNamesTheHiddenEnemyWhoseZoneEndsAMove()
        {
            Paint(0, 0, ".....", ".....");
            MoveProfile wary = Map.GetProfile(0);
            wary.ZoneStops = true;
            Map.SetProfile(0, wary);
            UnitId scout = Add(0, team: 0, move: 4), lurker = Map.AddUnit(new UnitSpec(new Cell(2, 1), team: 1));
            var fog = new Fog();
            fog.Look(Map, Board.Searcher, team: 0, radius: 1);
            Assert.AreEqual(lurker, fog.Move(Map, Board.Searcher, scout, new Vector2Int(4, 0)));
            Assert.AreEqual(new Cell(2, 0), Map.GetUnit(scout).Cell);
        }

        [Test]
        public void LookingAheadPicksTheAttackThatCannotBeAnswered()
        {
            Paint(0, 0, ".........");
            UnitId unit = Add(4, team: 0, move: 2);
            UnitId bait = Add(2, team: 1, move: 0), guard = Add(0, team: 1, move: 2), stray = Add(7, team: 1, move: 0);
            ulong before = Map.Hash;
            using var player = new LookAhead();
            CellEntry choice = player.Choose(Map, Board.Searcher, unit, new List<UnitId> { bait, guard, stray });
            Assert.AreEqual((new Cell(6, 0), stray, before), (choice.Cell, choice.Unit, Map.Hash));
        }

        [Test]
        public void HistoryUndoesEachStepInTurn()
        {
            using var map = TacticsMap.FromCosts(new[,] { { 1, 1, 1 } });
            using var history = new History();
            UnitId knight = map.AddUnit(new UnitSpec(new Cell(0, 0)));
            ulong start = map.Hash;
            for (int round = 0; round < 2; round++)
            {
                history.Remember(map);
                map.MoveUnit(knight, new Cell(0, 2));
                history.Remember(map);
                map.RemoveUnit(knight);

                Assert.IsTrue(history.Undo(map));
                Assert.AreEqual(knight, map.UnitAt(new Cell(0, 2)));
                Assert.IsTrue(history.Undo(map) && !history.Undo(map));
                Assert.AreEqual(start, map.Hash);
            }
        }

        [Test]
        public void ASaveSlotBringsTheMapBackOrSaysWhyNot()
        {
            using var map = TacticsMap.FromCosts(new[,] { { 1, 1, 1 } });
            string path = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());
            UnitId knight = map.AddUnit(new UnitSpec(new Cell(0, 0)));
            for (int y = 1; y <= 2; y++)
            {
                map.MoveUnit(knight, new Cell(0, y));
                SaveSlot.Write(map, path);
            }
            map.RemoveUnit(knight);
            Assert.IsNull(SaveSlot.Read(map, path));
            Assert.AreEqual(knight, map.UnitAt(new Cell(0, 2)));

            File.WriteAllBytes(path, map.Save().Take(40).ToArray());
            StringAssert.Contains("cut short", SaveSlot.Read(map, path));
            File.Delete(path);
        }

        private UnitId Add(int x, int team, int move, int reach = 1) =>
            Map.AddUnit(new UnitSpec(new Cell(x, 0), team, move) { Weapon = WeaponRange.At(reach) });
    }
}
