#nullable enable
using System;
using System.Collections.Generic;

namespace Tilemarch
{
    /// <summary>Fills one type of list. The Unity layer adds writers for its own types of cell.</summary>
    internal abstract class ListWriter
    {
        public static readonly ListWriter OfCells = new CellWriter();
        public static readonly ListWriter OfEntries = new EntryWriter { NeedsDetails = true };
        public static readonly ListWriter OfUnits = new UnitWriter { NeedsDetails = true };

        /// <summary>Whether it reads more of the columns than the cells.</summary>
        public bool NeedsDetails { get; private set; }

        /// <summary>Replaces the contents of the list with the first entries of the columns.</summary>
        public abstract void Write(object list, Columns columns, int count);

        private sealed class CellWriter : ListWriter
        {
            public override void Write(object list, Columns columns, int count) =>
                Scratch.Fill((List<Cell>)list, columns.Cells, count);
        }

        private sealed class EntryWriter : ListWriter
        {
            public override void Write(object list, Columns columns, int count)
            {
                var entries = (List<CellEntry>)list;
                entries.Clear();
                for (int i = 0; i < count; i++)
                {
                    entries.Add(new CellEntry(
                        columns.Cells[i],
                        columns.Values[i],
                        columns.Marks[i],
                        columns.Next[i],
                        columns.Units[i],
                        columns.Risks[i]));
                }
            }
        }

        private sealed class UnitWriter : ListWriter
        {
            public override void Write(object list, Columns columns, int count)
            {
                var units = (List<UnitId>)list;
                units.Clear();
                foreach (UnitId unit in columns.Units.AsSpan(0, count))
                {
                    if (unit != UnitId.None)
                    {
                        units.Add(unit);
                    }
                }
            }
        }
    }

    /// <summary>A searcher's arrays for a list on its way to a <see cref="ListWriter"/>.</summary>
    internal sealed class Columns
    {
        public Cell[] Cells = new Cell[64];

        // These are filled only for a writer that needs details, and are never longer than Cells.
        public int[] Values = new int[64];
        public CellMarks[] Marks = new CellMarks[64];
        public Cell[] Next = new Cell[64];
        public UnitId[] Units = new UnitId[64];
        public int[] Risks = new int[64];

        public void Reserve(int count, bool details)
        {
            Scratch.Reserve(ref Cells, count);
            if (details)
            {
                int length = Cells.Length;
                (Values, Marks, Next) = (new int[length], new CellMarks[length], new Cell[length]);
                (Units, Risks) = (new UnitId[length], new int[length]);
            }
        }
    }
}
