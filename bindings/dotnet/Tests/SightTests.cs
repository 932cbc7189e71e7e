#nullable enable
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using static Tilemarch.TilemarchStatus;

namespace Tilemarch.Tests
{
    public class SightTests : Fixture
    {
        [Test]
        public void WhatIsSetIsReadBack()
        {
            TacticsMap map = Board("11");
            Assert.IsNull(map.Eye);
            CollectionAssert.AreEqual(Ints(1), map.GetOpaqueEdges());
            int[] terrains = Enumerable.Range(0, 65536).Select(terrain => terrain % 256).ToArray();
            map.Eye = 3;
            map.SetOpaqueEdges(255, 2);
            map.SetCover(terrains, Ints(0, 2, 0));
            Assert.AreEqual(3, map.Eye);
            CollectionAssert.AreEqual(Ints(2, 255), map.GetOpaqueEdges());
            Assert.IsTrue(map.GetTerrainCover().SequenceEqual(terrains));
            CollectionAssert.AreEqual(Ints(0, 2), map.GetEdgeCover());
            map.Eye = null;
            Assert.IsNull(map.Eye);

            WeaponRange bow = WeaponRange.At(0) | WeaponRange.At(3).WithMetric(Metric.Round).WithUp(0).WithLob(2);
            UnitSpec archer = map.GetUnit(map.AddUnit(new UnitSpec { Weapon = bow, Peeks = true }));
            Assert.IsTrue(archer is { Peeks: true, Weapon: { Metric: Metric.Round, Up: 0, Down: null, Lob: 2 } });
            Assert.IsTrue(archer.Weapon.Hits(0) && archer.Weapon.Hits(3) && !archer.Weapon.Hits(1));
            archer.Weapon = WeaponRange.At(1).WithDown(65535);
            Assert.IsTrue(archer is { Peeks: true, Weapon: { Metric: Metric.Grid, Up: null, Down: 65535, Lob: null } });
            Refused(InvalidArgument, "differ", () => _ = bow | archer.Weapon);
        }

        [Test]
        public void AWhatIfReplacesTheWholeReachForOneQuery()
        {
            TacticsMap map = Board("111111");
            map.SetHeight(At(1, 0), 4);
            map.SetHeight(At(0, 0), 9);
            UnitId unit = map.AddUnit(new UnitSpec(At(1, 0)) { Weapon = WeaponRange.At(1).WithDown(3) });
            string Hits(WeaponRange? weapon)
            {
                Searcher.Attack(map, unit, Cells, new QueryOptions { As = new WhatIf { Weapon = weapon } });
                return Text(Cells);
            }
            Assert.AreEqual("1,0 2,0 3,0 4,0", Hits(WeaponRange.Between(0, 1).WithUp(4).WithLob(2)));
            Assert.AreEqual("0,0", Hits(null));
        }

        [Test]
        public void AViewHasAMetricLitWallsAndUnitsInTheWay()
        {
            TacticsMap room = Board("2222222222222/2111111111112/2111111111112/2111111111112/2222222222222");
            room.SetOpaque(2);
            UnitId viewer = Add(room, 1, 2), crowd = Add(room, 2, 2, team: 1);
            var whole = new QueryOptions { Metric = Metric.Chebyshev, LitWalls = true };
            Assert.AreEqual(65, Searcher.Visible(room, viewer, 11, default, whole).Count);
            Assert.AreEqual(65, Searcher.VisibleToTeam(room, 0, 11, options: whole).Count);
            Assert.AreEqual(5, Searcher.Visible(room, viewer, 1).Count);
            Assert.IsTrue(Searcher.Sees(room, viewer, At(5, 2)));
            Assert.IsFalse(Searcher.Sees(room, viewer, At(5, 2), new QueryOptions { UnitsBlock = true }));
            Refused(InvalidArgument, "Metric", () => Searcher.Attack(room, viewer, Cells, whole));

            Query[] queries =
            {
                new Query(QueryKind.Visible, viewer).WithRadius(11).WithMetric(Metric.Chebyshev).WithLitWalls(),
                new Query(QueryKind.Sight, viewer, At(5, 2)).WithUnitsBlock(),
            };
            var results = new QueryResult[2];
            Searcher.RunBatch(room, queries, results);
            Assert.AreEqual((65, Outcome.Hidden), (results[0].Count, results[1].Outcome));
            Searcher.RunBatch(room, queries, results, ignore: new[] { crowd });
            Assert.AreEqual(Outcome.Seen, results[1].Outcome);
        }

        [Test]
        public void AnAreaListsItsCellsAndTheUnitsInThem()
        {
            TacticsMap map = Board("1111/1211/1111", GridKind.Square8);
            map.SetOpaque(2);
            UnitId mage = Add(map, 0, 1), orc = Add(map, 2, 1, team: 1);
            WeaponRange two = WeaponRange.Between(0, 2);
            string Covered(AreaEffect effect)
            {
                Searcher.Area(map, effect, Cells);
                return Text(Cells);
            }
            AreaEffect ray = AreaEffect.Line(At(0, 1), At(3, 1), two);
            Assert.AreEqual(("1,1 2,1", "1,1"), (Covered(ray), Covered(ray.WithSight())));
            Assert.AreEqual("1,0 2,0 1,1 2,1 1,2 2,2", Covered(AreaEffect.Cone(At(0, 1), At(3, 1), two)));
            Assert.AreEqual("2,0 1,1 2,1 2,2", Covered(AreaEffect.NarrowCone(At(0, 1), At(3, 1), two)));
            Refused(InvalidArgument, "origin", () => Covered(AreaEffect.Cone(At(0, 1), At(0, 1), two)));
            Refused(InvalidArgument, "lob", () => Covered(AreaEffect.Burst(At(0, 1), two.WithLob(1))));
            Assert.IsTrue(Searcher.Path(map, mage, At(3, 2)).Found);

            AreaEffect blast = AreaEffect.Burst(At(3, 1), WeaponRange.Between(0, 1).WithMetric(Metric.Manhattan));
            var there = new WhatIf { Cell = At(3, 0) };
            Searcher.Area(map, mage, blast, Entries, new QueryOptions { As = there });
            CollectionAssert.AreEqual(new[] { mage, orc, default, default }, Entries.Select(entry => entry.Unit));
            var sighted = new QueryOptions { As = new WhatIf { NeedsSight = true } };
            Refused(InvalidArgument, "AS_WEAPON", () => Searcher.Area(map, mage, blast, Entries, sighted));

            var (results, units) = (new QueryResult[1], new UnitId[4]);
            Searcher.RunBatchInto(
                map,
                new[] { Query.Area(mage, blast).As(there) },
                results,
                new OutputList(default, default, default, default, units),
                new[] { orc },
                new[] { OverlayCell.Closed(At(0, 0)) });
            CollectionAssert.AreEqual(new[] { mage, default, default, default }, units);
        }

        [Test]
        public void CoverIsTheLeastAgainstThoseThatSee()
        {
            TacticsMap map = Board("11111");
            map.SetEdge(At(2, 0), At(3, 0), 2);
            map.SetCover(Ints(), Ints(0, 2, 1));
            UnitId soldier = Add(map, 2, 0, movePoints: 1), east = Add(map, 4, 0, team: 1);
            Add(map, 0, 0, team: 1);
            Searcher.Cover(map, soldier, east, Entries);
            Assert.AreEqual(("1,0=0 2,0=1", 1), (Text(Entries), Entries[1].SeenBy));
            Searcher.Cover(map, soldier, TargetSet.Enemies, Entries, new QueryOptions { Budget = 0 });
            Assert.AreEqual(("2,0=0", 2), (Text(Entries), Entries[0].SeenBy));
            Searcher.Cover(map, soldier, new List<UnitId>(), Entries);
            Assert.AreEqual(("1,0=0 2,0=0", 0), (Text(Entries), Entries[1].SeenBy));

            var (results, levels) = (new QueryResult[2], new int[4]);
            Query[] queries = { Query.Cover(soldier), Query.Cover(soldier).WithAllEnemies() };
            Searcher.RunBatch(map, queries, results, values: levels, targets: new[] { east });
            CollectionAssert.AreEqual(Ints(0, 1, 0, 0), levels);
        }
    }
}
