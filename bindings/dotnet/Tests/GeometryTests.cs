#nullable enable
using System;
using System.Linq;
using NUnit.Framework;

namespace Tilemarch.Tests
{
    public class GeometryTests : Fixture
    {
        [Test]
        public void EachShapeGoesToAListOrASpan()
        {
            var span = new Cell[19];
            void Check(string wanted, int listed, int written)
            {
                Assert.AreEqual(wanted, Text(Cells));
                Assert.AreEqual(wanted, Text(span.Take(written)));
                Assert.AreEqual(written, listed);
            }
            const GridKind Hex = GridKind.HexOddR, Square = GridKind.Square4;
            Cell odd = At(0, -1), origin = At(0, 0);
            Check("-1,-1 1,-1 0,-2 1,-2 0,0 1,0", Hex.Neighbours(odd, Cells), Hex.Neighbours(odd, span));
            Check("0,-1 1,0 1,1", Hex.Line(odd, At(1, 1), Cells), Hex.Line(odd, At(1, 1), span));
            Check("0,-1 -1,0 1,0 0,1", Square.Ring(origin, 1, Cells), Square.Ring(origin, 1, span));
            Check("0,-1 -1,0 0,0 1,0 0,1", Square.Disc(origin, 1, Cells), Square.Disc(origin, 1, span));
            Assert.AreEqual(18, Hex.Within(odd, 1, 2, span));
            Assert.AreEqual(2, Hex.Distance(odd, At(1, 1)));
        }

        [Test]
        public void NothingWrapsAndBadValuesAreRefused()
        {
            const GridKind Grid = GridKind.Square4;
            Cell low = At(int.MinValue, int.MinValue), high = At(int.MaxValue, int.MaxValue);
            Assert.AreEqual(2L * uint.MaxValue, Grid.LongDistance(low, high));
            Assert.Throws<OverflowException>(() => Grid.Distance(low, high));
            Assert.AreEqual(2, Grid.Neighbours(high, Cells));
            Assert.AreEqual(4 * Geometry.MaxSpan, Grid.Ring(default, Geometry.MaxSpan, Cells));
            Assert.AreEqual(Geometry.MaxSpan + 1, Grid.Line(default, At(Geometry.MaxSpan, 0), Cells));
            Refused(TilemarchStatus.Limit, "16385", () => Grid.Ring(default, Geometry.MaxSpan + 1, Cells));
            Refused(TilemarchStatus.Limit, "16385", () => Grid.Line(default, At(Geometry.MaxSpan, 1), Cells));
            Refused(TilemarchStatus.InvalidArgument, "radius is -1", () => Grid.Disc(low, -1, Cells));
            Refused(TilemarchStatus.BufferTooSmall, "5 are needed", () => Grid.Disc(default, 1, new Cell[4]));
            Refused(TilemarchStatus.Unsupported, "grid", () => ((GridKind)99).Distance(low, low));
        }

        [Test]
        public void AMetricMeasuresBetweenColumnsAndAShapeKeepsToItsFloor()
        {
            const GridKind Grid = GridKind.Square4;
            Cell roof = new Cell(0, -1, 2), street = At(3, 3);
            Assert.AreEqual(7, Grid.Distance(roof, street, Metric.Grid));
            Assert.AreEqual(5, Grid.Distance(street, roof, Metric.Round));
            Assert.AreEqual(8, Grid.LineOnFloor(roof, street, Cells));
            Assert.AreEqual((roof, street.OnFloor(2)), (Cells[0], Cells[^1]));
            Assert.AreEqual(21, Grid.Disc(roof, 2, Metric.Round, Cells));
            Assert.IsTrue(Cells.All(cell => cell.Floor == 2));
            Assert.AreEqual(16, Grid.Ring(roof, 2, Metric.Chebyshev, new Cell[16]));
            Assert.AreEqual(20, Grid.Within(roof, 1, 2, Metric.Alternating, Cells));
            Refused(TilemarchStatus.InvalidArgument, "hex", () => GridKind.HexOddR.Disc(roof, 1, Metric.Round, Cells));
        }

        [Test]
        public void NoShapeMakesGarbage() => Assert.AreEqual(0, Garbage(() =>
        {
            const GridKind Grid = GridKind.HexEvenQ;
            Grid.Neighbours(At(1, 2), stackalloc Cell[Geometry.MaxNeighbours]);
            Grid.Line(At(1, 2), At(9, -9), Cells);
            Grid.Ring(At(1, 2), Grid.Distance(At(1, 2), new Cell(9, -9, 1), Metric.Grid), Metric.Grid, Cells);
            Grid.Disc(At(1, 2), Grid.Distance(At(1, 2), At(9, -9)), Cells);
        }));
    }
}
