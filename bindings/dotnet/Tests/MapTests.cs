#nullable enable
using System;
using System.Collections.Generic;
using NUnit.Framework;

namespace Tilemarch.Tests
{
    public class MapTests : Fixture
    {
        [Test]
        public void LayersAreReadBackOnABoardBelowZero()
        {
            var bounds = new Area(-2, -1, 3, 2);
            TacticsMap map = Own(new TacticsMap(GridKind.HexOddR, bounds));
            Assert.AreEqual(bounds, map.Bounds);
            Assert.AreEqual(GridKind.HexOddR, map.Grid);

            map.SetTerrain(new[,] { { 1, 4 }, { 2, 5 }, { 3, 6 } });
            map.SetTerrain(At(0, 0), 65535);
            var terrain = new ushort[6];
            map.GetTerrain(bounds, terrain);
            Assert.AreEqual("1 2 3 4 5 65535", string.Join(" ", terrain));
            Assert.AreEqual(4, map.GetTerrain(At(-2, 0)));

            map.SetHeight(new Area(-1, -1, 1, 2), new short[] { -7, 9 });
            map.SetHeight(At(-2, -1), -32768);
            var heights = new short[6];
            map.GetHeight(bounds, heights);
            CollectionAssert.AreEqual(new short[] { -32768, -7, 0, 0, 9, 0 }, heights);
            Assert.AreEqual(9, map.GetHeight(At(-1, 0)));
        }

        [Test]
        public void AUnitKeepsEverySetting()
        {
            TacticsMap map = OpenBoard(6);
            map.SetProfile(7, new MoveProfile());
            var spec = new UnitSpec(At(1, 2), 3, 4, 7)
            {
                Weapon = WeaponRange.Between(2, 3) | WeaponRange.At(63),
                Size = 2,
                HasZone = false,
                NeedsSight = true,
            };
            UnitId unit = map.AddUnit(spec);
            spec = map.GetUnit(unit);
            Assert.AreEqual((At(1, 2), 3, 4, 7, 2), (spec.Cell, spec.Team, spec.MovePoints, spec.Profile, spec.Size));
            Assert.AreEqual((false, true, false), (spec.HasZone, spec.NeedsSight, spec.StationaryWeapon));
            for (int distance = -1; distance < 70; distance++)
            {
                Assert.AreEqual(distance is 2 or 3 or 63, spec.Weapon.Hits(distance));
            }
            spec.StationaryWeapon = true;
            map.SetUnit(unit, spec);
            Assert.IsTrue(map.GetUnit(unit).StationaryWeapon);
        }

        [Test]
        public void UnitsAreMovedFoundListedAndRemoved()
        {
            TacticsMap map = OpenBoard(4);
            var units = new List<UnitId> { new UnitId(99) };
            map.GetUnits(units);
            Assert.IsEmpty(units);
            UnitId first = Add(map, 0, 0), second = Add(map, 1, 0);
            map.MoveUnit(first, At(3, 3));
            Assert.AreEqual((first, UnitId.None), (map.UnitAt(At(3, 3)), map.UnitAt(At(0, 0))));
            map.GetUnits(units);
            CollectionAssert.AreEqual(new[] { first, second }, units);
            map.RemoveUnit(first);
            Span<UnitId> left = stackalloc UnitId[2];
            Assert.AreEqual((1, 1, second), (map.UnitCount, map.GetUnits(left), left[0]));
        }

        [Test]
        public void WallsLedgesAndLinksChangeThePath()
        {
            TacticsMap map = Board("111/111");
            int Cost(int from, int to) => Searcher.Path(map, At(from, 0), At(to, 0)).Cost;
            map.AddWall(At(0, 0), At(1, 0));
            Assert.AreEqual((3, 3), (Cost(0, 1), Cost(1, 0)));
            map.RemoveWall(At(0, 0), At(1, 0), oneWay: true);
            Assert.AreEqual((1, 3), (Cost(0, 1), Cost(1, 0)));
            map.EditWalls(new[] { WallEdit.Remove(At(0, 0), At(1, 0)), WallEdit.Add(At(0, 0), At(1, 0), true) });
            Assert.AreEqual((3, 1), (Cost(0, 1), Cost(1, 0)));
            map.AddLink(At(0, 0), At(2, 0), 1);
            Assert.AreEqual((1, 2), (Cost(0, 2), Cost(2, 0)));
            map.RemoveLink(At(0, 0), At(2, 0));
            Assert.AreEqual(4, Cost(0, 2));
        }

        [Test]
        public void AProfileCarriesItsCostsWeightsAndCorners()
        {
            TacticsMap map = Board("01/32", GridKind.Square8);
            int Cost(MoveProfile profile)
            {
                map.SetProfile(1, profile);
                return Searcher.Path(map, new Mover(At(0, 0), 1), At(1, 1)).Cost;
            }
            Assert.AreEqual(50, Cost(new MoveProfile(1, 2, 3, 0) { Straight = 10, Diagonal = 14 }));
            var cutting = new MoveProfile(1, 2, 3) { Straight = 10, Diagonal = 14, Corners = CornerRule.OneSide };
            Assert.AreEqual(42, Cost(cutting));
        }

        [Test]
        public void AProfileCarriesItsHeightRules()
        {
            TacticsMap map = Board("11");
            map.SetHeight(At(1, 0), 2);
            map.SetProfile(0, new MoveProfile { ClimbCost = 3, Drop = 1 });
            Assert.AreEqual(7, Searcher.Path(map, At(0, 0), At(1, 0)).Cost);
            Assert.IsFalse(Searcher.Path(map, At(1, 0), At(0, 0)).Found);
            map.SetProfile(0, new MoveProfile { Climb = 0 });
            Assert.IsFalse(Searcher.Path(map, At(0, 0), At(1, 0)).Found);
            Assert.IsTrue(Searcher.Path(map, At(1, 0), At(0, 0)).Found);
        }

        [Test]
        public void AProfileCarriesItsUnitRules()
        {
            TacticsMap map = Board("11111");
            Add(map, 2, 0, team: 1);
            int? Cost(MoveProfile profile)
            {
                map.SetProfile(0, profile);
                QueryResult result = Searcher.Path(map, At(0, 0), At(4, 0));
                return result.Found ? result.Cost : null;
            }
            Assert.IsNull(Cost(new MoveProfile()));
            Assert.AreEqual(14, Cost(new MoveProfile { CrossEnemies = true, ZoneLeaveCost = 5 }));
            Assert.IsNull(Cost(new MoveProfile { CrossEnemies = true, ZoneStops = true }));
            map.SetAllied(0, 1);
            Assert.AreEqual(4, Cost(new MoveProfile()));
            Assert.IsNull(Cost(new MoveProfile { CrossFriends = false }));
            map.SetAllied(0, 1, false);
            Assert.IsNull(Cost(new MoveProfile()));
        }

        [Test]
        public void ACloneIsIndependentAndACopyUndoes()
        {
            TacticsMap map = OpenBoard(3);
            UnitId unit = Add(map, 0, 0);
            TacticsMap saved = Own(map.Clone());
            map.MoveUnit(unit, At(2, 2));
            Assert.AreEqual(At(0, 0), saved.GetUnit(unit).Cell);
            map.CopyFrom(saved);
            Assert.AreEqual(At(0, 0), map.GetUnit(unit).Cell);
            map.CopyFrom(Board("12345"));
            Assert.AreEqual(new Area(0, 0, 5, 1), map.Bounds);
        }

        [Test]
        public void PreparationComesFromACloneAndGoesStale()
        {
            TacticsMap map = OpenBoard(64);
            map.SetTerrain(At(5, 5), 0);
            TacticsMap clone = Own(map.Clone());
            clone.Prepare(0);
            Assert.AreEqual(Preparation.None, map.GetPreparation(0));
            map.PrepareFrom(0, clone);
            Assert.AreEqual(Preparation.Ready, map.GetPreparation(0));
            map.SetTerrain(At(5, 5), 1);
            Assert.AreEqual(Preparation.Ready, map.GetPreparation(0));
            map.SetProfile(0, new MoveProfile(0, 1, 2));
            Assert.AreEqual(Preparation.Stale, map.GetPreparation(0));
            Assert.AreEqual(126, Searcher.Path(map, At(0, 0), At(63, 63)).Cost);
        }
    }
}
