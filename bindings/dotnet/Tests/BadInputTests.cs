#nullable enable
using System;
using System.Collections.Generic;
using NUnit.Framework;
using static Tilemarch.TilemarchStatus;

namespace Tilemarch.Tests
{
    public class BadInputTests : Fixture
    {
        [Test]
        public void NullIsNamed()
        {
            TacticsMap map = Board("11");
            UnitId unit = Add(map, 0, 0);
            static void Named(string name, TestDelegate call) =>
                Assert.AreEqual(name, Assert.Throws<ArgumentNullException>(call).ParamName);
            Named("map", () => Searcher.Path(null!, unit, At(1, 0)));
            Named("list", () => Searcher.Path(map, unit, At(1, 0), (List<Cell>)null!));
            Named("cells", () => Searcher.Path(map, unit, At(1, 0), (Cell[])null!));
            Named("targets", () => Searcher.Approach(map, unit, (List<UnitId>)null!));
            Named("arrow", () => Searcher.Steer(map, unit, At(1, 0), null!));
            Named("source", () => map.CopyFrom(null!));
            Named("preparedClone", () => map.PrepareFrom(0, null!));
            Named("settings", () => map.SetProfile(0, null!));
            Named("kinds", () => map.SetOpaqueEdges(null!));
            Named("edgeLevels", () => map.SetCover(Ints(), null!));
            Named("enemies", () => Searcher.Cover(map, unit, (List<UnitId>)null!));
            Named("costs", () => TacticsMap.FromCosts(null!));
        }

        [Test]
        public void NumbersAreNotWrappedToFit()
        {
            TacticsMap map = Board("11");
            Refused(InvalidArgument, "65537", () => map.SetTerrain(At(0, 0), 65537));
            Refused(InvalidArgument, "32768", () => map.SetHeight(At(0, 0), 32768));
            Refused(InvalidArgument, "[1, 0] is -1", () => map.SetTerrain(new[,] { { 2 }, { -1 } }));
            Refused(InvalidArgument, "1 x 2", () => map.SetTerrain(new[,] { { 2, 2 } }));
            Refused(InvalidArgument, "terrain 1 is 65536", () => map.SetProfile(0, new MoveProfile(1, 65536)));
            Refused(InvalidArgument, "Straight is 0", () => map.SetProfile(0, new MoveProfile { Straight = 0 }));
            Refused(InvalidArgument, "Climb is -1", () => map.SetProfile(0, new MoveProfile { Climb = -1 }));
            Refused(InvalidArgument, "profile is -1", () => map.SetProfile(-1, new MoveProfile()));
            Refused(InvalidArgument, "team is -2", () => map.AddUnit(new UnitSpec(At(0, 0), -2)));
            Refused(InvalidArgument, "size is -2", () => map.AddUnit(new UnitSpec { Size = -2 }));
            Refused(InvalidArgument, "team is -3", () => Searcher.Path(map, new Mover(At(0, 0), 0, -3), At(1, 0)));
            Refused(InvalidArgument, "profile is -4", () => Searcher.Path(map, new Mover(At(0, 0), -4), At(1, 0)));
            Refused(InvalidArgument, "team is 256", () => Searcher.Threat(map, 256));
            Refused(InvalidArgument, "64", () => WeaponRange.Between(1, 64));
            Refused(InvalidArgument, "is -1", () => WeaponRange.At(-1));
            Refused(InvalidArgument, "up is 65536", () => WeaponRange.At(1).WithUp(65536));
            Refused(InvalidArgument, "down is -1", () => WeaponRange.At(1).WithDown(-1));
            Refused(InvalidArgument, "lob is 0", () => WeaponRange.At(1).WithLob(0));
            Refused(InvalidArgument, "257 is not a Metric", () => WeaponRange.At(1).WithMetric((Metric)257));
            Refused(InvalidArgument, "Headroom is 0", () => map.SetProfile(0, new MoveProfile { Headroom = 0 }));
            Refused(InvalidArgument, "floors is 0", () => Own(new TacticsMap(GridKind.Square4, 1, 1, 0)));
            Refused(InvalidArgument, "storey is 0", () => Own(new TacticsMap(GridKind.Square4, 1, 1, 2, 0)));
            Refused(InvalidArgument, "eye is 0", () => map.Eye = 0);
            Refused(InvalidArgument, "eye is 4", () => map.Eye = 4);
            Refused(InvalidArgument, "index 1 is 257", () => map.SetOpaqueEdges(1, 257));
            Refused(InvalidArgument, "terrain 0 is 256", () => map.SetCover(Ints(256), Ints()));
            Refused(InvalidArgument, "-5 x 1", () => Own(new TacticsMap(GridKind.Square4, -5, 1)));
            Assert.AreEqual((1, 0), (map.GetTerrain(At(0, 0)), map.UnitCount));
        }

        [Test]
        public void ExceptionsCarryTheLibrarysMessage()
        {
            TacticsMap map = Board("111");
            UnitId unit = Add(map, 0, 0);
            Refused(Limit, "8193", () => Own(new TacticsMap(GridKind.Square4, TacticsMap.MaxSide + 1, 1)));
            Refused(OffBoard, "77", () => Searcher.Path(map, At(77, 0), At(1, 0)));
            Refused(UnknownProfile, "9", () => Searcher.Path(map, new Mover(At(1, 0), 9), At(2, 0)));
            Refused(UnknownUnit, "41", () => Searcher.Attack(map, new UnitId(41)));
            Refused(Occupied, "unit", () => Add(map, 0, 0));
            Refused(InvalidArgument, "(2, 0)", () => map.AddWall(At(0, 0), At(2, 0)));
            Refused(InvalidArgument, "cost", () => map.AddLink(At(0, 0), At(2, 0), 0));
            Refused(NoResult, "range", () => Searcher.RangePath(map, At(1, 0)));
            Refused(NoResult, "trace", () => Searcher.GetTrace(new List<TraceVisit>()));
            Assert.IsTrue(Searcher.Path(map, unit, At(2, 0)).Found);
        }

        [Test]
        public void NoUnitIsNotTakenForTheCellAtTheOrigin()
        {
            TacticsMap map = Board("11");
            UnitId nobody = map.UnitAt(At(0, 0));
            Refused(UnknownUnit, "UnitId.None", () => Searcher.Path(map, nobody, At(1, 0)));
            Assert.AreEqual(UnknownUnit, Searcher.View.Run(map.View, Query.Path(nobody, At(1, 0)), default, out _));
        }

        [Test]
        public void AFailedQueryLeavesItsListAlone()
        {
            Cells.Add(At(4, 2));
            Refused(OffBoard, "-1", () => Searcher.Path(Board("1"), At(-1, 0), At(0, 0), Cells));
            Assert.AreEqual("4,2", Text(Cells));
        }
    }
}
