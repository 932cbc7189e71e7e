#nullable enable
using Tilemarch.Native;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    /// <summary>How a profile crosses one kind of edge or link. By default it is as if nothing were there.</summary>
    public struct Crossing
    {
        internal Crossing(in TilemarchCrossing native)
        {
            Extra = native.extra;
            Entry = native.entry == 0 ? null : (int)native.entry;
            Exhausts = Bits.Has(native.flags, TILEMARCH_CROSSING_EXHAUSTS);
        }

        /// <summary>Added to the step or link, unweighted: a fence, a door or a ford.</summary>
        public int Extra { get; set; }

        /// <summary>
        /// Stands in for the entry cost of the cell entered, which must still be passable: a road. It is from 1 to
        /// 65535, and does nothing to a link.
        /// </summary>
        public int? Entry { get; set; }

        /// <summary>Whether the step or link takes all the points that are left: a river.</summary>
        public bool Exhausts { get; set; }

        internal readonly TilemarchCrossing ToNative(int kind) => new TilemarchCrossing
        {
            kind = (uint)Require.Within(kind, 1, byte.MaxValue, "a kind of edge that a profile lists"),
            extra = Extra,
            entry = Entry is int entry ? (uint)Require.Within(entry, 1, ushort.MaxValue, nameof(Entry)) : 0,
            flags = Exhausts ? TILEMARCH_CROSSING_EXHAUSTS : 0,
        };
    }
}
