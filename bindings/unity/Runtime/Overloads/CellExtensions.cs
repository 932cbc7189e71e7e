#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Unity.Collections;
using UnityEngine;

namespace Tilemarch
{
    /// <summary>Conversions between Unity's cells and Tilemarch's.</summary>
    public static class CellExtensions
    {
        /// <summary>The same cell.</summary>
        public static Cell ToCell(this Vector2Int cell) => new Cell(cell.x, cell.y);

        /// <summary>The cell at this x and y.</summary>
        public static Cell ToCell(this Vector3Int cell) => new Cell(cell.x, cell.y);

        /// <summary>The cell at this x and y on a floor.</summary>
        public static Cell ToCell(this Vector2Int cell, int floor) => new Cell(cell.x, cell.y, floor);

        /// <summary>The cell at this x and y, on the floor z.</summary>
        public static Cell ToCellOnFloor(this Vector3Int cell) => new Cell(cell.x, cell.y, cell.z);

        /// <summary>The same cell.</summary>
        public static Vector2Int ToVector2Int(this Cell cell) => new Vector2Int(cell.X, cell.Y);

        /// <summary>The same cell, for a Tilemap.</summary>
        public static Vector3Int ToVector3Int(this Cell cell, int z = 0) => new Vector3Int(cell.X, cell.Y, z);

        /// <summary>The cell's x and y, with its floor as z.</summary>
        public static Vector3Int ToVector3IntWithFloor(this Cell cell) => cell.Column.ToVector3Int(cell.Floor);

        /// <summary>This list for a query to read or write, with each cell's floor as its z.</summary>
        public static FloorList WithFloors(this List<Vector3Int> cells) => new FloorList(cells);

        /// <summary>The array's own memory as cells, for an <see cref="OutputList"/> or a batch.</summary>
        public static Span<Cell> AsCells(this NativeArray<Vector2Int> cells) =>
            MemoryMarshal.Cast<Vector2Int, Cell>(cells.AsSpan());
    }
}
