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
        public void KindsAreReadBackAsEditsThatRebuildThem()
        {
            TacticsMap map = Board("11/11", GridKind.Square8), rebuilt = Own(map.Clone());
            map.SetEdge(At(0, 0), At(1, 1), 255);
            map.SetEdge(At(1, 0), At(0, 0), 1, oneWay: true);
            map.AddLink(At(1, 0), At(0, 1), 7, kind: 255);
            var (edges, links) = (new List<EdgeEdit>(), new List<LinkEdit>());
            Assert.AreEqual((3, 1), (map.GetEdges(map.Bounds, edges), map.GetLinks(map.Bounds, links)));
            Assert.AreEqual((At(0, 0), At(1, 1), 255), (edges[0].From, edges[0].To, edges[0].Kind));
            Assert.AreEqual((255, 0), (map.GetEdge(At(1, 1), At(0, 0)), map.GetEdge(At(0, 0), At(1, 0))));
            Assert.AreEqual((true, 7, 255), (map.HasWall(At(1, 0), At(0, 0)), links[0].Cost, links[0].Kind));

            rebuilt.EditEdges(edges.ToArray());
            rebuilt.EditLinks(links.ToArray());
            Assert.AreEqual(map.Hash, rebuilt.Hash);
            Assert.AreEqual(0, Garbage(() => map.SetEdge(At(0, 0), At(1, 1), map.GetEdge(At(1, 1), At(0, 0)))));
            Assert.IsTrue(map.GetUnit(map.AddUnit(new UnitSpec(At(0, 0)) { ZoneByStep = true })).ZoneByStep);
        }

        [Test]
        public void ABadKindOrRiskIsNamedAndChangesNothing()
        {
            TacticsMap map = Board("111");
            ulong before = map.Hash;
            void Bad(string cause, TestDelegate edit) => Refused(TilemarchStatus.InvalidArgument, cause, edit);
            Bad("neighbours", () => map.SetEdge(At(0, 0), At(2, 0), 2));
            Bad("kind is 256", () => map.SetEdge(At(0, 0), At(1, 0), 256));
            Bad("kind is -1", () => map.AddLink(At(0, 0), At(1, 0), 1, -1));
            Bad("lists is 0", () => map.SetProfile(0, new MoveProfile { Edges = { [0] = default } }));
            Bad("Entry is 0", () => map.SetProfile(0, new MoveProfile { Edges = { [2] = new() { Entry = 0 } } }));
            Bad("terrain 3 is 256", () => map.SetProfile(0, new MoveProfile { Risks = { [3] = 256 } }));
            Bad("id is -1", () => map.SetProfile(0, new MoveProfile { Risks = { [-1] = 1 } }));
            Bad("id is 65536", () => map.SetProfile(0, new MoveProfile { PassOnly = { 65536 } }));
            Bad("ZoneLeaveRisk is 256", () => map.SetProfile(0, new MoveProfile { ZoneLeaveRisk = 256 }));
            Assert.AreEqual(before, map.Hash);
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
                Edges = { [255] = new Crossing { Extra = 7, Entry = 8, Exhausts = true }, [1] = default },
                Exhausting = { 2, 65535 },
                PassOnly = { 1 },
                LastStep = true,
                ZoneExhausts = true,
                ZoneBars = true,
                Risks = { [2] = 255, [65535] = 1 },
                ZoneLeaveRisk = 9,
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
