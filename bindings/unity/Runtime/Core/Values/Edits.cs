#nullable enable
using Tilemarch.Native;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    /// <summary>One change for <see cref="TacticsMap.EditWalls"/>.</summary>
    public readonly struct WallEdit
    {
        internal readonly TilemarchWall Native;

        private WallEdit(Cell from, Cell to, bool oneWay, uint flags) => Native = new TilemarchWall
        {
            from = from.Native,
            to = to.Native,
            flags = flags | (oneWay ? TILEMARCH_EDGE_ONE_WAY : 0),
        };

        /// <summary>The cell that the step leaves.</summary>
        public Cell From => new Cell(Native.from.x, Native.from.y);

        /// <summary>The cell that it enters.</summary>
        public Cell To => new Cell(Native.to.x, Native.to.y);

        /// <inheritdoc cref="TacticsMap.AddWall"/>
        public static WallEdit Add(Cell from, Cell to, bool oneWay = false) => new WallEdit(from, to, oneWay, 0);

        /// <inheritdoc cref="TacticsMap.RemoveWall"/>
        public static WallEdit Remove(Cell from, Cell to, bool oneWay = false) =>
            new WallEdit(from, to, oneWay, TILEMARCH_EDGE_REMOVE);
    }

    /// <summary>One change for <see cref="TacticsMap.EditEdges"/>.</summary>
    public readonly struct EdgeEdit
    {
        internal readonly TilemarchEdge Native;

        private EdgeEdit(Cell from, Cell to, uint kind, uint flags) =>
            Native = new TilemarchEdge { from = from.Native, to = to.Native, kind = kind, flags = flags };

        /// <summary>The cell that the step leaves.</summary>
        public Cell From => new Cell(Native.from.x, Native.from.y);

        /// <summary>The cell that it enters.</summary>
        public Cell To => new Cell(Native.to.x, Native.to.y);

        /// <summary>The kind that it sets.</summary>
        public int Kind => (int)Native.kind;

        /// <inheritdoc cref="TacticsMap.SetEdge"/>
        public static EdgeEdit Set(Cell from, Cell to, int kind, bool oneWay = false) =>
            new EdgeEdit(from, to, Require.Kind(kind), oneWay ? TILEMARCH_EDGE_ONE_WAY : 0);
    }

    /// <summary>One change for <see cref="TacticsMap.EditLinks"/>.</summary>
    public readonly struct LinkEdit
    {
        internal readonly TilemarchLink Native;

        private LinkEdit(Cell from, Cell to, int cost, uint flags) =>
            Native = new TilemarchLink { from = from.Native, to = to.Native, cost = cost, flags = flags };

        /// <summary>Where the link is entered.</summary>
        public Cell From => new Cell(Native.from.x, Native.from.y);

        /// <summary>Where it leads.</summary>
        public Cell To => new Cell(Native.to.x, Native.to.y);

        /// <summary>What it costs, or 0 if this edit takes it away.</summary>
        public int Cost => Native.cost;

        /// <summary>The link's kind, which is 0 by default.</summary>
        public int Kind => (int)(Native.flags >> (int)TILEMARCH_LINK_KIND_SHIFT);

        /// <inheritdoc cref="TacticsMap.AddLink(Cell, Cell, int)"/>
        public static LinkEdit Add(Cell from, Cell to, int cost) => new LinkEdit(from, to, cost, 0);

        /// <inheritdoc cref="TacticsMap.AddLink(Cell, Cell, int, int)"/>
        public static LinkEdit Add(Cell from, Cell to, int cost, int kind) =>
            new LinkEdit(from, to, cost, Require.Kind(kind) << (int)TILEMARCH_LINK_KIND_SHIFT);

        /// <inheritdoc cref="TacticsMap.RemoveLink"/>
        public static LinkEdit Remove(Cell from, Cell to) => new LinkEdit(from, to, 0, TILEMARCH_EDGE_REMOVE);
    }
}
