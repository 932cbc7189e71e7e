#nullable enable
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace Tilemarch.UnityTests
{
    [TestFixture]
    public sealed class UnitTests : SceneTest
    {
        [Test]
        public void AUnitGivesTheMapAllItsFields()
        {
            Paint(0, 0, "....", "....");
            TilemapUnit giant = NewUnit("Giant", 1, 0, team: 3, move: 7);
            (giant.profile, giant.size, giant.hasZone, giant.zoneByStep, giant.peeks) =
                ("Flying", 2, false, true, true);
            giant.weapon =
                new() { minRange = 0, maxRange = 3, metric = Metric.Round, needsSight = true, stationary = true };
            (giant.weapon.limitUp, giant.weapon.up, giant.weapon.down, giant.weapon.lob) = (true, 2, 9, 4);
            (giant.offset, giant.transform.position) = (new Vector3(0, 5, 0), new Vector3(2.1f, 5.8f, 0));

            UnitSpec spec = Board.Map.GetUnit(giant.Id);
            Assert.AreEqual(
                (new Cell(1, 0), 3, 7, 1, 2), (spec.Cell, spec.Team, spec.MovePoints, spec.Profile, spec.Size));
            Assert.That(!spec.HasZone && spec.ZoneByStep && spec.Peeks && spec.NeedsSight && spec.StationaryWeapon);
            Assert.AreEqual(WeaponRange.Between(0, 3).WithMetric(Metric.Round).WithUp(2).WithLob(4), spec.Weapon);
            AssertNear(new Vector2(2, 6), giant.transform.position);
            Assert.AreSame(giant, Board.UnitAt(At(2, 1)));

            (giant.movePoints, giant.weapon.armed) = (1, false);
            giant.Apply();
            Assert.AreEqual(
                (1, false), (Board.Map.GetUnit(giant.Id).MovePoints, Board.Map.GetUnit(giant.Id).Weapon.Hits(1)));
        }

        [Test]
        public void IdsFollowPlacesAndNotTheOrderOfLoading()
        {
            Paint(0, 0, "...");
            TilemapUnit[] units = { NewUnit("B", 1, 0), NewUnit("C", 2, 0), NewUnit("A", 0, 0) };
            var ids = units.Select(unit => unit.Id).ToList();
            Assert.AreEqual("ABC", string.Concat(Board.Units.Select(unit => unit.name)));
            Board.enabled = false;
            Board.enabled = true;
            Assert.AreEqual(ids, units.Select(unit => unit.Id).ToList());
        }

        [Test]
        public void AUnitWalksItsPathAndTheMapKnowsItsEndAtOnce([Layouts] string layout)
        {
            Use(layout);
            Paint(0, 0, ".....");
            TilemapUnit scout = NewUnit("Scout", 0, 0), friend = NewUnit("Friend", 1, 0);
            int arrivals = 0;
            scout.arrived.AddListener(() => arrivals++);
            Assert.AreEqual(Outcome.Unreachable, scout.MoveTo(At(4, 0)).Outcome);
            Assert.AreEqual(3, scout.MoveTo(At(3, 0)).Cost);
            Assert.AreEqual(At(3, 0), scout.Cell);
            Wait(5);
            Assert.That(scout.IsWalking && (scout.transform.position - friend.transform.position).magnitude < 0.01f);
            Wait();
            Assert.AreEqual((false, 1, At(3, 0)), (scout.IsWalking, arrivals, Board.CellOf(scout.transform.position)));
        }

        [Test]
        public void AnIllegalPathIsWalkedOnlyToItsLastStop()
        {
            Paint(0, 0, "....");
            TilemapUnit scout = NewUnit("Scout", 0, 0), lurker = NewUnit("Lurker", 2, 0, team: 1);
            QueryResult ambush = scout.MoveTo(At(3, 0), new QueryOptions { Ignore = new[] { lurker.Id } });
            Assert.AreEqual((IllegalReason.Unit, lurker.Id, At(1, 0)), (ambush.Reason, ambush.Unit, scout.Cell));
            Assert.AreEqual(IllegalReason.WrongStart, scout.Follow(new List<Vector2Int> { At(3, 0) }).Reason);
            Assert.AreEqual(At(1, 0), scout.Cell);
        }

        [Test]
        public void ADisabledUnitIsAbsentAndADestroyedOneIsGone()
        {
            Paint(0, 0, "....");
            TilemapUnit scout = NewUnit("Scout", 0, 0);
            UnitId id = scout.Id;
            scout.MoveTo(At(2, 0));
            scout.gameObject.SetActive(false);
            Assert.AreEqual((false, UnitId.None), (scout.IsOnBoard, Board.Map.UnitAt(At(2, 0))));
            scout.gameObject.SetActive(true);
            Assert.AreEqual((id, At(2, 0)), (scout.Id, scout.Cell));

            scout.enabled = false;
            scout.transform.position = Board.PositionOf(At(3, 0));
            scout.enabled = true;
            TilemapUnit heir = NewUnit("Heir", 2, 0);
            Assert.AreEqual((At(3, 0), At(2, 0)), (scout.Cell, heir.Cell));
            Object.Destroy(scout.gameObject);
            Engine.Frame();
            Assert.AreEqual((1, 1, true), (Board.Map.UnitCount, Board.Units.Count, Board.UnitOf(id) is null));
        }

        [Test]
        public void UnitsFollowALoadedMap()
        {
            Paint(0, 0, "....");
            TilemapUnit scout = NewUnit("Scout", 0, 0), fallen = NewUnit("Fallen", 1, 0);
            byte[] saved = Board.Map.Save();
            ulong hash = Board.Map.Hash;
            fallen.gameObject.SetActive(false);
            scout.MoveTo(At(1, 0));
            (scout.team, scout.profile) = (4, "Flying");
            scout.Apply();
            TilemapUnit late = NewUnit("Late", 0, 0);
            Board.Map.Load(saved);
            Board.RestoreUnits();
            Wait();
            Assert.AreEqual((hash, At(0, 0)), (Board.Map.Hash, Board.CellOf(scout.transform.position)));
            Assert.That(fallen.IsOnBoard && !late.gameObject.activeInHierarchy && late.Id == UnitId.None);
            Assert.AreEqual((0, "Foot"), (scout.team, scout.profile));
        }

        [Test]
        public void AUnitStartsOnItsFloorAndKeepsTheOneThatItComesTo()
        {
            Paint(0, 0, "..");
            Raise(Add(Board.ground, "Roof", Grass, (0, 0)), 1);
            TilemapUnit below = NewUnit("Below", 0, 0), above = NewUnit("Above", 0, 0);
            above.floor = 1;
            Assert.AreEqual((At(0, 0), At(0, 0, 1)), (below.Cell, above.Cell));
            above.Place(At(1, 0));
            below.Place(At(0, 0, 1));
            (below.enabled, above.enabled) = (false, false);
            (below.enabled, above.enabled) = (true, true);
            Assert.AreEqual((At(0, 0, 1), At(1, 0)), (below.Cell, above.Cell));
        }

        [Test]
        public void AFaultyUnitIsNamedOnceAndTheOthersJoin()
        {
            Paint(0, 0, ".. .");
            NewUnit("Good", 0, 0);
            ulong before = Board.Map.Hash;
            void Refuses(int x, string words, System.Action<TilemapUnit> spoil)
            {
                TilemapUnit unit = NewUnit("Bad", x, 0);
                spoil(unit);
                Wait(3);
                Assert.AreEqual((UnitId.None, before), (unit.Id, Board.Map.Hash));
                AssertLogged(words, unit);
                AssertRefused(
                    "the unit \"Bad\" is not on its board", () => unit.MoveTo(At(1, 0)), TilemarchStatus.UnknownUnit);
            }
            Refuses(0, "the unit \"Bad\" cannot be at (0, 0): the unit \"Good\" is there; move one", _ => { });
            Refuses(2, "the unit \"Bad\" is at (2, 0), which has no ground; move it onto a tile", _ => { });
            Refuses(
                3,
                "the unit \"Bad\" cannot be at (3, 0): ",
                unit => (unit.size, unit.offset) = (2, new(-0.5f, -0.5f, 0)));
            Refuses(
                1, "has the profile \"Horse\", which the terrain set \"Lands\" lacks", unit => unit.profile = "Horse");
            Refuses(1, "the team of the unit \"Bad\" is 256", unit => unit.team = 256);
            Refuses(1, "the Max Range of the unit \"Bad\" is 1, but must be from 2", unit => unit.weapon.minRange = 2);
        }

        [Test]
        public void AmongSeveralBoardsAUnitNeedsToBeToldItsOwn()
        {
            Paint(0, 0, "...");
            var other = new GameObject("Other").AddComponent<TilemapBoard>();
            (other.terrainSet, other.ground) = (Lands, Board.ground);
            TilemapUnit lost = NewUnit("Lost", 0, 0), named = NewUnit("Named", 1, 0), child = NewUnit("Child", 2, 0);
            named.Board = other;
            child.transform.SetParent(Grid.transform, true);
            Wait(2);
            AssertLogged(
                "the TilemapUnit \"Lost\" has no board, since its scene has none or several; set its Board", lost);
            Assert.AreEqual((named, child), (other.Units.Single(), Board.Units.Single()));
        }
    }
}
