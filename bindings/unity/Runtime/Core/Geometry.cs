#nullable enable
using System;
using System.Collections.Generic;
using Tilemarch.Native;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    /// <summary>
    /// Neighbours, distances and shapes on an endless grid. These need no map and make no garbage. Each shape is
    /// written to a span, which must be long enough, or replaces the contents of a list, and its count is returned.
    /// A cell whose coordinates do not fit in an <c>int</c> is left out. A shape round a cell lies on its floor.
    /// </summary>
    public static unsafe class Geometry
    {
        /// <summary>The most neighbours that a cell has.</summary>
        public const int MaxNeighbours = 8;

        /// <summary>The greatest radius, and the greatest distance between a line's ends.</summary>
        public const int MaxSpan = (int)TILEMARCH_MAX_SPAN;

        /// <summary>The fewest steps between two cells of one floor.</summary>
        /// <exception cref="OverflowException">They are more than <see cref="int.MaxValue"/> steps apart.</exception>
        public static int Distance(this GridKind grid, Cell from, Cell to) =>
            checked((int)LongDistance(grid, from, to));

        /// <summary>The fewest steps between two cells, however far apart.</summary>
        public static long LongDistance(this GridKind grid, Cell from, Cell to) => Measure((uint)grid, from, to);

        /// <summary>The distance between the columns of two cells of one board, whatever their floors.</summary>
        public static int Distance(this GridKind grid, Cell from, Cell to, Metric metric) =>
            checked((int)Measure(OnFloors(grid, metric), from, to));

        /// <summary>A cell's neighbours, in the order that breaks ties between paths.</summary>
        public static int Neighbours(this GridKind grid, Cell cell, Span<Cell> cells) =>
            NativeList.Read(new Around(grid, cell), cells);

        /// <inheritdoc cref="Neighbours(GridKind, Cell, Span{Cell})"/>
        public static int Neighbours(this GridKind grid, Cell cell, List<Cell> cells) =>
            NativeList.Read(new Around(grid, cell), cells, nameof(cells));

        /// <summary>
        /// The fewest steps that keep closest to the segment between two centres, with both ends. From the other
        /// end it has the same cells.
        /// </summary>
        public static int Line(this GridKind grid, Cell from, Cell to, Span<Cell> cells) =>
            NativeList.Read(new Between((uint)grid, from, to), cells);

        /// <inheritdoc cref="Line(GridKind, Cell, Cell, Span{Cell})"/>
        public static int Line(this GridKind grid, Cell from, Cell to, List<Cell> cells) =>
            NativeList.Read(new Between((uint)grid, from, to), cells, nameof(cells));

        /// <summary>The line from a cell to the column of another of its board, on the first one's floor.</summary>
        public static int LineOnFloor(this GridKind grid, Cell from, Cell to, Span<Cell> cells) =>
            NativeList.Read(new Between(OnFloors(grid), from, to), cells);

        /// <inheritdoc cref="LineOnFloor(GridKind, Cell, Cell, Span{Cell})"/>
        public static int LineOnFloor(this GridKind grid, Cell from, Cell to, List<Cell> cells) =>
            NativeList.Read(new Between(OnFloors(grid), from, to), cells, nameof(cells));

        /// <summary>The cells at exactly this distance, by rising y, then rising x.</summary>
        public static int Ring(this GridKind grid, Cell centre, int radius, Span<Cell> cells) =>
            Within(grid, centre, radius, radius, cells);

        /// <inheritdoc cref="Ring(GridKind, Cell, int, Span{Cell})"/>
        public static int Ring(this GridKind grid, Cell centre, int radius, List<Cell> cells) =>
            Within(grid, centre, radius, radius, cells);

        /// <summary>The cells at this distance or less, by rising y, then rising x.</summary>
        public static int Disc(this GridKind grid, Cell centre, int radius, Span<Cell> cells) =>
            Within(grid, centre, 0, radius, cells);

        /// <inheritdoc cref="Disc(GridKind, Cell, int, Span{Cell})"/>
        public static int Disc(this GridKind grid, Cell centre, int radius, List<Cell> cells) =>
            Within(grid, centre, 0, radius, cells);

        /// <summary>The cells from one distance to another, by rising y, then rising x.</summary>
        public static int Within(this GridKind grid, Cell centre, int min, int max, Span<Cell> cells) =>
            NativeList.Read(new Band((uint)grid, centre, min, max), cells);

        /// <inheritdoc cref="Within(GridKind, Cell, int, int, Span{Cell})"/>
        public static int Within(this GridKind grid, Cell centre, int min, int max, List<Cell> cells) =>
            NativeList.Read(new Band((uint)grid, centre, min, max), cells, nameof(cells));

        /// <summary>A ring, by a metric.</summary>
        public static int Ring(this GridKind grid, Cell centre, int radius, Metric metric, Span<Cell> cells) =>
            Within(grid, centre, radius, radius, metric, cells);

        /// <inheritdoc cref="Ring(GridKind, Cell, int, Metric, Span{Cell})"/>
        public static int Ring(this GridKind grid, Cell centre, int radius, Metric metric, List<Cell> cells) =>
            Within(grid, centre, radius, radius, metric, cells);

        /// <summary>A disc, by a metric.</summary>
        public static int Disc(this GridKind grid, Cell centre, int radius, Metric metric, Span<Cell> cells) =>
            Within(grid, centre, 0, radius, metric, cells);

        /// <inheritdoc cref="Disc(GridKind, Cell, int, Metric, Span{Cell})"/>
        public static int Disc(this GridKind grid, Cell centre, int radius, Metric metric, List<Cell> cells) =>
            Within(grid, centre, 0, radius, metric, cells);

        /// <summary>The cells from one distance to another, by a metric.</summary>
        public static int Within(this GridKind grid, Cell centre, int min, int max, Metric metric, Span<Cell> cells) =>
            NativeList.Read(new Band(OnFloors(grid, metric), centre, min, max), cells);

        /// <inheritdoc cref="Within(GridKind, Cell, int, int, Metric, Span{Cell})"/>
        public static int Within(this GridKind grid, Cell centre, int min, int max, Metric metric, List<Cell> cells) =>
            NativeList.Read(new Band(OnFloors(grid, metric), centre, min, max), cells, nameof(cells));

        private static uint OnFloors(GridKind grid, Metric metric = default) =>
            (uint)grid | TILEMARCH_GEOMETRY_FLOORS | (Require.Metric(metric) << (int)TILEMARCH_GEOMETRY_METRIC_SHIFT);

        private static long Measure(uint grid, Cell from, Cell to)
        {
            TilemarchLibrary.EnsureLoaded();
            ulong steps;
            Require.Ok(tilemarch_grid_distance(grid, from.X, from.Y, to.X, to.Y, &steps));
            return (long)steps;
        }

        private readonly struct Around : INativeList<Cell>
        {
            private readonly GridKind grid;
            private readonly Cell cell;

            public Around(GridKind grid, Cell cell) => (this.grid, this.cell) = (grid, cell);

            public int Write(Cell* items, uint capacity, uint* count) =>
                tilemarch_grid_neighbours((uint)grid, cell.X, cell.Y, (TilemarchCell*)items, capacity, count);
        }

        private readonly struct Between : INativeList<Cell>
        {
            private readonly uint grid;
            private readonly Cell from, to;

            public Between(uint grid, Cell from, Cell to) => (this.grid, this.from, this.to) = (grid, from, to);

            public int Write(Cell* items, uint capacity, uint* count) =>
                tilemarch_grid_line(grid, from.X, from.Y, to.X, to.Y, (TilemarchCell*)items, capacity, count);
        }

        private readonly struct Band : INativeList<Cell>
        {
            private readonly uint grid;
            private readonly Cell centre;
            private readonly int min, max;

            public Band(uint grid, Cell centre, int min, int max) =>
                (this.grid, this.centre, this.min, this.max) = (grid, centre, min, max);

            public int Write(Cell* items, uint capacity, uint* count) =>
                tilemarch_grid_within(grid, centre.X, centre.Y, min, max, (TilemarchCell*)items, capacity, count);
        }
    }
}
