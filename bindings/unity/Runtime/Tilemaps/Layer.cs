#nullable enable
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;
using static Tilemarch.Areas;

namespace Tilemarch
{
    /// <summary>One of a board's Tilemaps, and where its tiles lie on the board.</summary>
    internal sealed class Layer
    {
        private const long MaxVolume = 16L * TacticsMap.MaxCells;

        public Layer(GridFrame frame) => Frame = frame;

        public GridFrame Frame { get; }
        public Tilemap Tilemap => Frame.Tilemap;
        public int Floor { get; set; }
        public int Height { get; set; }

        /// <summary>Its tiles cover those of earlier layers and keep their height, as trees on a plateau do.</summary>
        public bool Drapes { get; set; }

        /// <summary>The column of the board that its own (0, 0) lies on.</summary>
        public Cell Shift { get; set; }

        /// <summary>From where a flat board would draw a cell to where this layer does, in the board's space.</summary>
        public Vector3 Rise { get; set; }

        /// <summary>Every column that could hold a tile, which is known without reading one.</summary>
        public Area LooseBounds
        {
            get
            {
                Area own = AreaOf(Tilemap.cellBounds);
                return own.Width == 0 || own.Height == 0
                    ? default
                    : new Area(own.X + Shift.X, own.Y + Shift.Y, own.Width + Stagger(1), own.Height);
            }
        }

        public Cell ToBoard(Vector3Int own) => new Cell(own.x + Shift.X + Stagger(own.y), own.y + Shift.Y);

        public Vector3Int ToOwn(Cell column, int z) =>
            new Vector3Int(column.X - Shift.X - Stagger(column.Y - Shift.Y), column.Y - Shift.Y, z);

        public int HeightAt(int z) => Frame.ZIsHeight ? Height + z : Height;

        /// <summary>The z of a column's highest tile, or null if it has none.</summary>
        public int? TopZ(Cell column)
        {
            BoundsInt bounds = Tilemap == null ? default : Tilemap.cellBounds;
            for (int z = bounds.zMax - 1; z >= bounds.zMin; z--)
            {
                if (Tilemap!.GetTile(ToOwn(column, z)) != null)
                {
                    return z;
                }
            }
            return null;
        }

        /// <summary>
        /// The tiles of some columns, lowest z first. It reads a row at a time, to need little memory.
        /// </summary>
        public IEnumerable<(Cell Column, int Z, TileBase Tile)> TilesIn(Area wanted)
        {
            BoundsInt bounds = Tilemap.cellBounds;
            Area area = Overlap(wanted, LooseBounds);
            long cells = (long)area.Width * area.Height;
            if (cells > TacticsMap.MaxCells || cells * (bounds.zMax - bounds.zMin) > MaxVolume)
            {
                throw SceneParts.Fault(
                    $"the bounds of the Tilemap \"{Tilemap.name}\", {area} and {bounds.size.z} deep, are too large to "
                    + "read; erase any stray tile, then choose Compress Tilemap Bounds from the component's menu",
                    TilemarchStatus.Limit);
            }
            for (int z = bounds.zMin; z < bounds.zMax && cells > 0; z++)
            {
                for (int y = area.Y; y < area.Y + area.Height; y++)
                {
                    Vector3Int start = ToOwn(new Cell(area.X, y), z);
                    TileBase[] row = Tilemap.GetTilesBlock(new BoundsInt(start.x, start.y, z, area.Width, 1, 1));
                    for (int i = 0; i < row.Length; i++)
                    {
                        if (row[i] != null)
                        {
                            yield return (new Cell(area.X + i, y), z, row[i]);
                        }
                    }
                }
            }
        }

        /// <summary>Names a tile by the cell that the Tile Palette shows for it.</summary>
        public string Describe(TileBase tile, Cell column) =>
            $"\"{tile.name}\" at {ToOwn(column, 0).ToCell()} of the Tilemap \"{Tilemap.name}\"";

        /// <summary>An odd row of hexes that is moved by an odd number of rows is set in twice.</summary>
        private int Stagger(int ownRow) => Frame.IsHex ? ownRow & Shift.Y & 1 : 0;
    }
}
