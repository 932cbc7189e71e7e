#nullable enable
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Tilemarch.Tests
{
    public class WhatIfTests : Fixture
    {
        [Test]
        public void AWhatIfLastsOneQueryEvenIfItIsRefused()
        {
            TacticsMap map = Board("11211");
            map.SetProfile(1, new MoveProfile(0, 1, 1));
            UnitId unit = Add(map, 0, 0, movePoints: 1);
            Add(map, 4, 0);
            var whatIf = new WhatIf { Cell = At(1, 0), Profile = 1, MovePoints = 2 };
            Searcher.Range(map, unit, Entries, new QueryOptions { As = whatIf });
            Assert.AreEqual("0,0=1 1,0=0 2,0=1 3,0=2", Text(Entries));
            whatIf.Cell = At(4, 0);
            Refused(
                TilemarchStatus.Occupied, "occupied", () => Searcher.Range(map, unit, Cells, new() { As = whatIf }));
            Refused(
                TilemarchStatus.InvalidArgument,
                "needs a unit",
                () => Searcher.Range(map, At(1, 0), Cells, new() { As = whatIf }));
            Searcher.Range(map, unit, Entries);
            Assert.AreEqual("0,0=0 1,0=1", Text(Entries));
        }

        [Test]
        public void AWhatIfChangesTheWeaponAndTheView()
        {
            TacticsMap map = Board("12" + new string('1', 40));
            map.SetOpaque(2);
            UnitId unit = Add(map, 0, 0);
            var bow = new WhatIf { Weapon = WeaponRange.At(1) | WeaponRange.At(40), StationaryWeapon = true };
            Searcher.Attack(map, unit, Cells, new QueryOptions { As = bow });
            Assert.AreEqual("1,0 40,0", Text(Cells));
            bow.NeedsSight = true;
            Searcher.Attack(map, unit, Cells, new QueryOptions { As = bow });
            Assert.AreEqual("1,0", Text(Cells));
            Assert.IsTrue(bow is { NeedsSight: true, Cell: null, Profile: null, MovePoints: null, Weapon: not null });

            var beyond = new QueryOptions { As = new WhatIf { Cell = At(2, 0) } };
            Assert.IsTrue(Searcher.Sees(map, unit, At(9, 0), beyond) && !Searcher.Sees(map, unit, At(9, 0)));
            Searcher.Visible(map, unit, 1, Cells, beyond);
            Assert.AreEqual("1,0 2,0 3,0", Text(Cells));
        }

        [Test]
        public void AThreatCountsOnlyTheListedUnits()
        {
            TacticsMap map = Board("11111");
            UnitId west = Add(map, 0, 0, team: 1);
            Add(map, 4, 0, team: 1);
            Searcher.ThreatAt(map, 0, At(2, 0), Entries, new QueryOptions { Only = new[] { west } });
            Assert.AreEqual(west, Entries.Single().Unit);
            Assert.AreEqual(0, Searcher.Threat(map, 0, options: new() { Only = new List<UnitId>() }).Count);
            Assert.AreEqual(2, Searcher.ThreatAt(map, 0, At(2, 0)).Count);
        }

        [Test]
        public void AStopIsListedForEachTargetThatItHits()
        {
            TacticsMap map = Board("111/111");
            UnitId unit = Add(map, 1, 1, movePoints: 1), east = Add(map, 2, 0, team: 1), west = Add(map, 0, 0, team: 1);
            Searcher.AttackFrom(map, unit, new List<UnitId> { east, west }, Entries);
            Assert.AreEqual("1,0=1 1,0=1 0,1=1 2,1=1", Text(Entries));
            CollectionAssert.AreEqual(new[] { east, west, west, east }, Entries.Select(entry => entry.Unit));

            var hit = new UnitId[4];
            var spans = new OutputList(default, default, default, default, hit);
            Searcher.AttackFrom(map, unit, TargetSet.Enemies, spans);
            CollectionAssert.AreEqual(new[] { west, east, west, east }, hit);
            Assert.AreEqual(0, Searcher.AttackFrom(map, unit, new List<UnitId>()).Count);

            Query shots = new Query(QueryKind.AttackFrom, unit).WithAllEnemies();
            Query[] queries = { shots.As(new WhatIf { Cell = At(2, 1), MovePoints = 0 }) };
            var results = new QueryResult[1];
            Searcher.RunBatchInto(map, queries, results, spans);
            Assert.AreEqual((1, east), (results[0].Count, hit[0]));
        }

        [Test]
        public void AnEditMakesARangeStale()
        {
            TacticsMap map = Board("111");
            UnitId unit = Add(map, 0, 0);
            Searcher.Range(map, unit);
            Assert.AreEqual(2, Searcher.CurrentRangePath(map, At(2, 0)).Cost);
            map.MoveUnit(unit, At(1, 0));
            Assert.AreEqual(Outcome.Stale, Searcher.CurrentRangePath(map, At(2, 0)).Outcome);
            Assert.AreEqual(2, Searcher.RangePath(map, At(2, 0)).Cost);
        }

        [Test]
        public void NoneOfTheseMakesGarbage()
        {
            TacticsMap map = OpenBoard(20);
            UnitId unit = Add(map, 0, 0), enemy = Add(map, 9, 9, team: 1);
            var seen = new List<UnitId>();
            var few = new QueryOptions { Only = new[] { enemy }, FriendsMove = true };
            Assert.AreEqual(0, Garbage(() =>
            {
                var there = new QueryOptions { As = new WhatIf { Cell = At(7, 7) } };
                Searcher.AttackFrom(map, unit, TargetSet.Enemies, Entries, there);
                Searcher.Threat(map, unit, Entries, few);
                Searcher.VisibleToTeam(map, unit, 8, Cells, seen, there);
            }));
            CollectionAssert.AreEqual(new[] { unit, enemy }, seen);
        }
    }
}
