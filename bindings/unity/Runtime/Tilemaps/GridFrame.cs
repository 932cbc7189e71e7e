#nullable enable
using System;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch
{
    /// <summary>
    /// The cells of one Tilemap in its own space, whatever its Tile Anchor. It asks the Grid and the transform, and
    /// not the Tilemap, so that a hidden Tilemap has cells too.
    /// </summary>
    internal sealed class GridFrame
    {
        private readonly Vector3 alongX, alongY, toCentre;
        private readonly Matrix4x4 toDrawn;

        public GridFrame(Tilemap tilemap)
        {
            Tilemap = tilemap;
            Grid = tilemap.GetComponentInParent<Grid>(true);
            if (Grid == null)
            {
                throw SceneParts.Fault(
                    $"the Tilemap \"{tilemap.name}\" has no Grid; move it under one in the Hierarchy");
            }
            Vector3 size = Grid.cellSize, stride = size + Grid.cellGap;
            if (!(Math.Min(stride.x, stride.y) > 0))
            {
                throw SceneParts.Fault($"the Grid \"{Grid.name}\" has cells of no size; set its Cell Size above 0");
            }
            (Layout, Swizzle) = (Grid.cellLayout, Grid.cellSwizzle);
            // Two rows, since every other row of hexes is set in.
            (alongX, alongY) =
                (Grid.CellToLocal(new Vector3Int(1, 0, 0)), Grid.CellToLocal(new Vector3Int(0, 2, 0)) / 2);
            toCentre = IsHex ? default : LocalOf(new Vector2(size.x / stride.x, size.y / stride.y) / 2);
            toDrawn = tilemap.orientationMatrix.inverse;
            Vector3 depth = Grid.Swizzle(Swizzle, new Vector3(0, 0, 1));
            TowardViewer = new Vector3(depth.x, depth.y, -depth.z);
        }

        public Tilemap Tilemap { get; }
        public Grid Grid { get; }
        public GridLayout.CellLayout Layout { get; }
        public GridLayout.CellSwizzle Swizzle { get; }
        public Vector3 TowardViewer { get; }

        public bool IsHex => Layout == GridLayout.CellLayout.Hexagon;
        public bool ZIsHeight => Layout == GridLayout.CellLayout.IsometricZAsY;
        public bool IsIsometric => ZIsHeight || Layout == GridLayout.CellLayout.Isometric;

        /// <summary>Whether x runs up the screen, as it does for flat-top hexes.</summary>
        public bool IsTransposed => !IsIsometric && Math.Abs(Drawn(alongX).y) > Math.Abs(Drawn(alongX).x);

        /// <summary>Straight up the screen, in cells.</summary>
        public Vector2 Up => IsIsometric ? new Vector2(1, 1) : IsTransposed ? new Vector2(1, 0) : new Vector2(0, 1);

        /// <summary>The width and height of a cell as it is drawn.</summary>
        public Vector2 DrawnSize => Drawn(Grid.Swizzle(Swizzle, (Vector2)Grid.cellSize));

        public Vector3 ToWorld(Vector3 local) => Tilemap.transform.TransformPoint(local);

        public Vector3 ToLocal(Vector3 world) => Tilemap.transform.InverseTransformPoint(world);

        /// <summary>A local offset as a tile's sprite has it: x is right, and y is up.</summary>
        public Vector3 Drawn(Vector3 local) => toDrawn.MultiplyVector(local);

        public Vector3 CentreOf(Cell column, int z = 0) => Grid.CellToLocal(column.ToVector3Int(z)) + toCentre;

        /// <summary>The cell at z = 0 that a line meets.</summary>
        public Cell ColumnAt(Vector3 local, Vector3 direction)
        {
            float slope = Vector3.Dot(direction, TowardViewer);
            Vector3 met = local - (direction * (slope == 0 ? 0 : Vector3.Dot(local, TowardViewer) / slope));
            return Grid.LocalToCell(met).ToCell();
        }

        public Vector3 LocalOf(Vector2 cells) => (alongX * cells.x) + (alongY * cells.y);

        /// <summary>A local offset in cells, less its depth.</summary>
        public Vector2 CellsOf(Vector3 local)
        {
            Vector3 v = Flat(local), x = Flat(alongX), y = Flat(alongY);
            return new Vector2((v.x * y.y) - (v.y * y.x), (x.x * v.y) - (x.y * v.x)) / ((x.x * y.y) - (x.y * y.x));
        }

        /// <summary>How far a cell is from (0, 0), in cells.</summary>
        public Vector2 CellsTo(Cell cell) => new Vector2(cell.X + Inset(cell.Y), cell.Y);

        public Cell Nearest(Vector2 cells)
        {
            int y = (int)MathF.Round(cells.y);
            return new Cell((int)MathF.Round(cells.x - Inset(y)), y);
        }

        private float Inset(int row) => IsHex ? (row & 1) / 2f : 0;

        private Vector3 Flat(Vector3 local) => Grid.InverseSwizzle(Swizzle, local);
    }
}
