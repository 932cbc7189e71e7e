#nullable enable
using System;
using UnityEngine;

namespace Tilemarch
{
    /// <summary>Arithmetic on rectangles of cells. An empty one has a width of 0.</summary>
    internal static class Areas
    {
        public static Area Overlap(Area a, Area b)
        {
            int x = Math.Max(a.X, b.X), y = Math.Max(a.Y, b.Y);
            long width = Math.Min((long)a.X + a.Width, (long)b.X + b.Width) - x;
            long height = Math.Min((long)a.Y + a.Height, (long)b.Y + b.Height) - y;
            return width > 0 && height > 0 ? new Area(x, y, (int)width, (int)height) : default;
        }

        public static Area AreaOf(BoundsInt bounds) =>
            new Area(bounds.xMin, bounds.yMin, bounds.xMax - bounds.xMin, bounds.yMax - bounds.yMin);

        public static Area AreaOf(Cell cell) => new Area(cell.X, cell.Y, 1, 1);

        public static Area Grown(Area area, int margin) =>
            new Area(area.X - margin, area.Y - margin, area.Width + (2 * margin), area.Height + (2 * margin));

        // With one floor, y may be anything, so floor 0 leaves it alone.
        public static Area Raised(Area columns, int floor) => floor > 0 ? columns.OnFloor(floor) : columns;

        public static Area Union(Area a, Area b)
        {
            if (a.Width == 0 || b.Width == 0)
            {
                return a.Width == 0 ? b : a;
            }
            int x = Math.Min(a.X, b.X), y = Math.Min(a.Y, b.Y);
            int right = Math.Max(a.X + a.Width, b.X + b.Width), top = Math.Max(a.Y + a.Height, b.Y + b.Height);
            return new Area(x, y, right - x, top - y);
        }
    }
}
