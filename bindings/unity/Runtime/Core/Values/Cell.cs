#nullable enable
using System;
using System.Runtime.InteropServices;
using Tilemarch.Native;

namespace Tilemarch
{
    /// <summary>A place on the board. It is laid out as Unity's <c>Vector2Int</c> and <c>int2</c> are.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Cell : IEquatable<Cell>
    {
        /// <summary>The column.</summary>
        public readonly int X;

        /// <summary>The row. Above floor 0 it holds the floor too, and the row is <c>Column.Y</c>.</summary>
        public readonly int Y;

        /// <summary>The cell in column <paramref name="x"/> and row <paramref name="y"/>.</summary>
        public Cell(int x, int y)
        {
            X = x;
            Y = y;
        }

        /// <summary>
        /// The cell in a column and row on a floor. If no board could have that row or floor, it is on a floor that
        /// none has.
        /// </summary>
        public Cell(int x, int y, int floor)
        {
            X = x;
            bool fits = y == (short)y && floor is >= -short.MaxValue and <= short.MaxValue;
            Y = floor == 0 || fits ? y + (floor << 16) : int.MinValue;
        }

        /// <summary>The floor that it is on.</summary>
        public int Floor => (int)(((long)Y - short.MinValue) >> 16);

        /// <summary>The cell on floor 0 with the same x and y.</summary>
        public Cell Column => new Cell(X, (short)Y);

        internal TilemarchCell Native => new TilemarchCell { x = X, y = Y };

        /// <summary>Whether two cells are the same.</summary>
        public static bool operator ==(Cell left, Cell right) => left.Equals(right);

        /// <summary>Whether two cells differ.</summary>
        public static bool operator !=(Cell left, Cell right) => !left.Equals(right);

        /// <summary>Allows <c>var (x, y) = cell</c>.</summary>
        public void Deconstruct(out int x, out int y) => (x, y) = (X, Y);

        /// <summary>Allows <c>var (x, y, floor) = cell</c>.</summary>
        public void Deconstruct(out int x, out int y, out int floor) => (x, y, floor) = (X, Column.Y, Floor);

        /// <summary>The cell above or below it on that floor.</summary>
        public Cell OnFloor(int floor) => new Cell(X, Column.Y, floor);

        /// <inheritdoc/>
        public bool Equals(Cell other) => X == other.X && Y == other.Y;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Cell other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => unchecked(X + (Y * 65599));

        /// <summary>The cell as <c>(x, y)</c>.</summary>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }
}
