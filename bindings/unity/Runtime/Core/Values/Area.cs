#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Tilemarch
{
    /// <summary>
    /// A rectangle of cells on one floor. Its values are listed row by row: <c>(x - X) + (y - Y) * Width</c>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Area
    {
        /// <summary>The lowest column.</summary>
        public readonly int X;

        /// <summary>The lowest row.</summary>
        public readonly int Y;

        /// <summary>The number of columns.</summary>
        public readonly int Width;

        /// <summary>The number of rows.</summary>
        public readonly int Height;

        /// <summary>The rectangle whose lowest cell is (<paramref name="x"/>, <paramref name="y"/>).</summary>
        public Area(int x, int y, int width, int height)
        {
            X = x;
            Y = y;
            Width = width;
            Height = height;
        }

        /// <summary>The floor that it is on.</summary>
        public int Floor => new Cell(X, Y).Floor;

        /// <summary>The same rectangle on that floor.</summary>
        public Area OnFloor(int floor) => new Area(X, new Cell(X, Y).OnFloor(floor).Y, Width, Height);

        /// <summary>Whether the cell is inside.</summary>
        public bool Contains(Cell cell) =>
            cell.X >= X && cell.Y >= Y && (long)cell.X - X < Width && (long)cell.Y - Y < Height;

        /// <summary>The area as <c>width x height at (x, y)</c>.</summary>
        public override string ToString() => FormattableString.Invariant($"{Width} x {Height} at ({X}, {Y})");
    }
}
