#nullable enable
using System.Linq;
using NUnit.Framework;

namespace Tilemarch.Tests
{
    public class FloorTests : Fixture
    {
        [Test]
        public void ACellIsMadeAndTakenApartWithoutArithmetic()
        {
            foreach (int row in new[] { -32768, -1, 0, 32767 })
            {
                foreach (int level in new[] { -1, 0, 1, 15 })
                {
                    var cell = new Cell(-7, row, level);
                    var (x, y, floor) = cell;
                    Assert.AreEqual((-7, row, level, row + (65536 * level)), (x, y, floor, cell.Y));
                    Assert.AreEqual((At(-7, row), new Cell(-7, row, 3)), (cell.Column, cell.OnFloor(3)));
                    Assert.AreEqual(level, new Area(0, row, 1, 1).OnFloor(9).OnFloor(level).Floor);
                }
            }
            Assert.Less(new Cell(0, 0, 65537).Floor, 0);
            Assert.Less(new Cell(0, 65536, 1).Floor, 0);
            Assert.AreEqual(At(0, 90000), new Cell(0, 90000, 0));
            Assert.AreEqual(0, Garbage(() => new Cell(1, 2, 3).OnFloor(1).Column.Deconstruct(out _, out _, out _)));
        }

        [Test]
        public void ATallUnitGoesOverTheBridgeThatOthersGoUnder()
        {
            TacticsMap map = Own(new TacticsMap(GridKind.Square4, new Area(0, -1, 3, 1), floors: 2, storey: 3));
            map.SetTerrain(new[,] { { 0 }, { 1 }, { 0 } }, floor: 1);
            map.SetProfile(0, new MoveProfile(1, 1));
            map.SetProfile(1, new MoveProfile(1, 1) { Headroom = 4 });
            Cell west = At(0, -1), east = At(2, -1), bridge = new Cell(1, -1, 1);
            Searcher.Path(map, west, east, Cells);
            CollectionAssert.AreEqual(new[] { west, bridge.Column, east }, Cells);
            Searcher.Path(map, new Mover(west, 1), east, Cells);
            CollectionAssert.AreEqual(new[] { west, bridge, east }, Cells);

            TacticsMap loaded = Own(TacticsMap.FromSaved(map.Save()));
            Assert.AreEqual((2, 3, 4), (loaded.Floors, loaded.Storey, loaded.GetProfile(1).Headroom));
            Assert.AreEqual((3, 1), (loaded.GetElevation(bridge), loaded.Distance(bridge, east)));
            CollectionAssert.AreEqual(Ints(0, 1), Enumerable.Range(-1, 4).Where(at => map.Contains(east.OnFloor(at))));
            Refused(TilemarchStatus.OffBoard, "a floor that the board lacks", () => map.SetTerrain(bridge.OnFloor(2), 1));
            Assert.AreEqual(TilemarchStatus.OffBoard, map.View.GetElevation(bridge.OnFloor(2), out _));
        }

        [Test]
        public void ABoardOfOneFloorStillLiesAnywhere()
        {
            TacticsMap map = Own(new TacticsMap(GridKind.Square4, new Area(0, 32767, 1, 2)));
            map.SetTerrain(new[,] { { 1, 2 } });
            Assert.AreEqual((1, 4, 2), (map.Floors, map.Storey, map.GetTerrain(At(0, 32768))));
            Assert.IsTrue(map.Contains(At(0, 32768)) && map.Distance(At(0, 32767), At(0, 32768)) == 1);
        }
    }
}
