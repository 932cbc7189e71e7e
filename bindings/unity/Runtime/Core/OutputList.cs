#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Tilemarch
{
    /// <summary>
    /// Where a query writes its list. Pass a <c>List&lt;Cell&gt;</c> or <c>List&lt;CellEntry&gt;</c>, which is
    /// cleared and grows as needed; or a span or array of cells, which must be long enough. The default wants
    /// no list. A path is listed from its start, and an area by rising floor, y and x.
    /// </summary>
    public readonly ref struct OutputList
    {
        internal readonly Span<Cell> Cells;
        internal readonly Span<int> Values;
        internal readonly Span<CellMarks> Marks;
        internal readonly Span<Cell> Next;
        internal readonly Span<UnitId> Units;
        internal readonly Span<int> Risks;
        internal readonly object? List;
        internal readonly ListWriter? Writer;

        /// <summary>Parallel spans, with the meanings in <see cref="CellEntry"/>. An empty one is not wanted.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public OutputList(
            Span<Cell> cells, Span<int> values = default, Span<CellMarks> marks = default, Span<Cell> next = default)
        {
            List = null;
            Writer = null;
            Cells = cells;
            Values = values;
            Marks = marks;
            Next = next;
            Units = default;
            Risks = default;
        }

        /// <summary>The same, with spans for <see cref="CellEntry.Unit"/> and <see cref="CellEntry.Risk"/>.</summary>
        public OutputList(
            Span<Cell> cells,
            Span<int> values,
            Span<CellMarks> marks,
            Span<Cell> next,
            Span<UnitId> units,
            Span<int> risks = default)
            : this(cells, values, marks, next)
        {
            Units = units;
            Risks = risks;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal OutputList(object list, ListWriter writer)
        {
            Cells = Next = default;
            Values = Risks = default;
            Marks = default;
            Units = default;
            List = list ?? throw new ArgumentNullException(nameof(list));
            Writer = writer;
        }

        /// <summary>The length of the shortest span that is wanted.</summary>
        internal int Capacity
        {
            get
            {
                // An empty span wraps round to the greatest number, and so drops out.
                uint last = Math.Min(
                    Math.Min((uint)(Cells.Length - 1), (uint)(Values.Length - 1)),
                    Math.Min((uint)(Marks.Length - 1), (uint)(Next.Length - 1)));
                return (int)Math.Min(last, Math.Min((uint)(Units.Length - 1), (uint)(Risks.Length - 1))) + 1;
            }
        }

        /// <summary>The cells alone, into a span.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static implicit operator OutputList(Span<Cell> cells) => new OutputList(cells);

        /// <summary>The cells alone, into an array.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static implicit operator OutputList(Cell[] cells) =>
            new OutputList(cells ?? throw new ArgumentNullException(nameof(cells)));

        /// <summary>The cells alone, into a list.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static implicit operator OutputList(List<Cell> cells) => new OutputList(cells, ListWriter.OfCells);

        /// <summary>The cells with all that is known of them, into a list.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static implicit operator OutputList(List<CellEntry> entries) =>
            new OutputList(entries, ListWriter.OfEntries);
    }
}
