#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Unity.Collections;
using UnityEngine;

namespace Tilemarch
{
    /// <summary>A list whose z is the floor. <see cref="CellExtensions.WithFloors"/> makes one.</summary>
    public readonly struct FloorList
    {
        internal readonly List<Vector3Int> Cells;

        internal FloorList(List<Vector3Int> cells) => Cells = cells;
    }

    /// <summary>
    /// A parameter that takes any of Unity's or Tilemarch's lists of cells. When a query writes to it, a
    /// <c>List</c> is cleared and grows as needed, and the others must be long enough.
    /// </summary>
    public readonly ref struct AnyList
    {
        private static readonly ListWriter Flat = new Writer<Vector2Int>(cell => cell.ToVector2Int());
        private static readonly ListWriter Deep = new Writer<Vector3Int>(cell => cell.ToVector3Int());
        private static readonly ListWriter Stacked = new Writer<Vector3Int>(cell => cell.ToVector3IntWithFloor());

        [ThreadStatic]
        private static Cell[]? copy;

        internal readonly OutputList Output;

        private AnyList(OutputList output) => Output = output;

        /// <summary>A list of cells.</summary>
        public static implicit operator AnyList(List<Vector2Int> cells) => new AnyList(new OutputList(cells, Flat));

        /// <summary>A list of Tilemap cells, which are written with a z of 0.</summary>
        public static implicit operator AnyList(List<Vector3Int> cells) => new AnyList(new OutputList(cells, Deep));

        /// <summary>A list of cells whose z is the floor.</summary>
        public static implicit operator AnyList(FloorList list) => new AnyList(new OutputList(list.Cells, Stacked));

        /// <summary>A list of cells.</summary>
        public static implicit operator AnyList(List<Cell> cells) => new AnyList(cells);

        /// <summary>A list of cells with their costs, marks and next steps.</summary>
        public static implicit operator AnyList(List<CellEntry> entries) => new AnyList(entries);

        /// <summary>A span, which the library fills directly.</summary>
        public static implicit operator AnyList(Span<Vector2Int> cells) =>
            new AnyList(MemoryMarshal.Cast<Vector2Int, Cell>(cells));

        /// <summary>An array, which the library fills directly.</summary>
        public static implicit operator AnyList(Vector2Int[] cells) =>
            (cells ?? throw new ArgumentNullException(nameof(cells))).AsSpan();

        /// <summary>A native array, which the library fills directly.</summary>
        public static implicit operator AnyList(NativeArray<Vector2Int> cells) => cells.AsSpan();

        /// <summary>Parallel spans, for costs and marks as well.</summary>
        public static implicit operator AnyList(OutputList spans) => new AnyList(spans);

        /// <summary>The cells that it holds now. They last until this thread reads another list.</summary>
        internal Span<Cell> Read() => Output.List switch
        {
            List<Vector2Int> list => Copy(list, cell => cell.ToCell()),
            List<Vector3Int> list when Output.Writer == Stacked => Copy(list, cell => cell.ToCellOnFloor()),
            List<Vector3Int> list => Copy(list, cell => cell.ToCell()),
            List<CellEntry> list => Copy(list, entry => entry.Cell),
            List<Cell> list => Copy(list, cell => cell),
            _ => Output.Cells,
        };

        private static Span<Cell> Copy<T>(List<T> list, Func<T, Cell> convert)
        {
            copy ??= Array.Empty<Cell>();
            Scratch.Reserve(ref copy, list.Count);
            for (int i = 0; i < list.Count; i++)
            {
                copy[i] = convert(list[i]);
            }
            return copy.AsSpan(0, list.Count);
        }

        private sealed class Writer<T> : ListWriter
        {
            private readonly Func<Cell, T> convert;

            public Writer(Func<Cell, T> convert) => this.convert = convert;

            public override void Write(object list, Columns columns, int count)
            {
                var cells = (List<T>)list;
                cells.Clear();
                for (int i = 0; i < count; i++)
                {
                    cells.Add(convert(columns.Cells[i]));
                }
            }
        }
    }
}
