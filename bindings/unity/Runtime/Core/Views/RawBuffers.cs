#nullable enable
using Tilemarch.Native;

namespace Tilemarch
{
    /// <summary>Where a <see cref="SearcherView"/> writes a list: parallel arrays. The default wants no list.</summary>
    public readonly unsafe struct RawBuffers
    {
        internal readonly TilemarchBuffers Native;

        /// <summary>Arrays of <paramref name="capacity"/> elements each, any of which may be null.</summary>
        public RawBuffers(int capacity, Cell* cells, int* values = null, CellMarks* marks = null, Cell* next = null)
            : this(capacity, cells, values, marks, next, null)
        {
        }

        /// <summary>The same, with arrays for <see cref="CellEntry.Unit"/> and <see cref="CellEntry.Risk"/>.</summary>
        public RawBuffers(
            int capacity, Cell* cells, int* values, CellMarks* marks, Cell* next, UnitId* units, int* risks = null)
        {
            bool wanted =
                cells != null || values != null || marks != null || next != null || units != null || risks != null;
            Native.struct_size = wanted ? (uint)sizeof(TilemarchBuffers) : 0;
            Native.capacity = capacity > 0 ? (uint)capacity : 0;
            Native.cells = (TilemarchCell*)cells;
            Native.values = values;
            Native.marks = (byte*)marks;
            Native.next = (TilemarchCell*)next;
            Native.units = (uint*)units;
            Native.risks = risks;
        }

        /// <summary>The library takes null for "no list".</summary>
        internal static TilemarchBuffers* OrNull(RawBuffers* buffers) =>
            buffers->Native.struct_size == 0 ? null : (TilemarchBuffers*)buffers;
    }
}
