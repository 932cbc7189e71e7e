#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Tilemarch.Tests
{
    /// <summary>Getters, absent units, the hash and saving.</summary>
    public class StateTests : Fixture
    {
        [Test]
        public void WallsAndLinksAreReadBackAsEditsThatRebuildThem()
        {
            TacticsMap map = Board("111"), rebuilt = Board("111");
            map.AddWall(At(0, 0), At(1, 0));
            map.AddWall(At(2, 0), At(1, 0), oneWay: true);
            map.AddLink(At(2, 0), At(0, 0), 7);
            var (walls, links) = (new List<WallEdit>(), new List<LinkEdit>());
            Assert.AreEqual((3, 1), (map.GetWalls(map.Bounds, walls), map.GetLinks(map.Bounds, links)));
            Assert.AreEqual("0,0 1,0 1,0 0,0 2,0 1,0", Text(walls.SelectMany(wall => new[] { wall.From, wall.To })));
            Assert.AreEqual((At(2, 0), At(0, 0), 7), (links[0].From, links[0].To, links[0].Cost));
            Assert.IsTrue(map.HasWall(At(2, 0), At(1, 0)) && !map.HasWall(At(1, 0), At(2, 0)));
            Assert.AreEqual(0, map.GetLinks(new Area(0, 0, 2, 1), Span<LinkEdit>.Empty));
            Refused(TilemarchStatus.BufferTooSmall, "3 are needed", () => map.GetWalls(map.Bounds, new WallEdit[2]));

            rebuilt.EditWalls(walls.ToArray());
            rebuilt.EditLinks(links.ToArray());
            Assert.AreEqual(map.Hash, rebuilt.Hash);
            Assert.AreEqual(0, Garbage(() => map.GetWalls(map.Bounds, walls)));
        }

        [Test]
        public void ProfilesAlliancesAndOpaqueTerrainsAreReadBack()
        {
            TacticsMap map = Board("1");
            var wanted = new MoveProfile(1, 0, 65535)
            {
                Straight = 2,
                Diagonal = 3,
                Corners = CornerRule.Free,
                CrossFriends = false,
                CrossEnemies = true,
                Climb = 0,
                Drop = 4,
                ClimbCost = 5,
                ZoneStops = true,
                ZoneLeaveCost = 6,
            };
            map.SetProfile(9, wanted);
            foreach (var (number, profile) in new[] { (9, wanted), (0, new MoveProfile()) })
            {
                foreach (var property in typeof(MoveProfile).GetProperties())
                {
                    Assert.AreEqual(property.GetValue(profile), property.GetValue(map.GetProfile(number)), property.Name);
                }
            }
            Assert.AreEqual("1 0 65535", string.Join(" ", map.GetProfile(9).GetCosts()));
            Assert.IsTrue(map.HasProfile(9) && map.HasProfile(0) && !map.HasProfile(1));
            Refused(TilemarchStatus.UnknownProfile, "profile 1", () => map.GetProfile(1));

            map.SetAllied(3, 1);
            map.SetOpaque(65535, 2);
            Assert.IsTrue(map.AreFriends(1, 3) && map.AreFriends(2, 2) && !map.AreFriends(1, 2));
            Assert.AreEqual("2 65535", string.Join(" ", map.GetOpaque()));
        }

        [Test]
        public void AnAbsentUnitBlocksNothingAndComesBackWithItsId()
        {
            TacticsMap map = Board("111");
            UnitId scout = Add(map, 0, 0), guard = Add(map, 1, 0, team: 1);
            map.SetAbsent(guard);
            Assert.IsTrue(map.GetUnit(guard).Absent && Searcher.Path(map, scout, At(2, 0)).Found);
            Refused(TilemarchStatus.AbsentUnit, "absent", () => Searcher.Range(map, guard));
            map.MoveUnit(guard, At(0, 0));
            Assert.AreEqual(TilemarchStatus.Occupied, map.View.SetAbsent(guard, false));
            map.MoveUnit(guard, At(2, 0));
            map.SetAbsent(guard, false);
            Assert.AreEqual((guard, 2), (map.UnitAt(At(2, 0)), map.UnitCount));
        }

        [Test]
        public void ASavedMapLoadsAndBadBytesChangeNothing()
        {
            TacticsMap map = Board("123/401"), other = Board("1");
            UnitId scout = Add(map, 2, 1);
            byte[] saved = map.Save(), room = new byte[map.GetSavedSize() + 1];
            CollectionAssert.AreEqual(saved, room.Take(map.Save(room)).ToArray());
            Assert.AreEqual(0, Garbage(() => map.Save(room)));
            TacticsMap loaded = Own(TacticsMap.FromSaved(saved));
            Assert.AreEqual((map.Hash, scout), (loaded.Hash, loaded.UnitAt(At(2, 1))));

            ulong before = other.Hash;
            Refused(TilemarchStatus.TruncatedData, "cut short", () => other.Load(saved.AsSpan(0, 30)));
            Refused(TilemarchStatus.TruncatedData, "cut short", () => TacticsMap.FromSaved(default));
            Refused(TilemarchStatus.DamagedData, "more bytes", () => other.Load(room));
            Assert.AreEqual(before, other.Hash);
            other.Load(saved);
            Assert.AreEqual((TilemarchStatus.Ok, map.Hash), (other.View.GetHash(out ulong hash), hash));
        }
    }
}
