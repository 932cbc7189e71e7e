#nullable enable
using System.Collections.Generic;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    /// <summary>The optional parts of a query. One that the query cannot use is refused, not ignored.</summary>
    public struct QueryOptions
    {
        // The request's flags, with the metric above them.
        private const int MetricShift = 24;
        internal const uint RequestFlags = (1u << MetricShift) - 1;

        internal uint Flags;
        internal int BudgetPoints;
        internal int PerTurnPoints;
        internal WhatIf Supposed;

        /// <summary>
        /// The most that the move may cost. If it is null, a path or a field has no limit, and other queries
        /// use the unit's move points. A field counts it from the lowest of its <see cref="GoalValues"/>.
        /// </summary>
        public int? Budget
        {
            readonly get => Bits.Has(Flags, TILEMARCH_REQUEST_HAS_BUDGET) ? BudgetPoints : null;
            set
            {
                Bits.Set(ref Flags, TILEMARCH_REQUEST_HAS_BUDGET, value.HasValue);
                BudgetPoints = value ?? 0;
            }
        }

        /// <summary>For a route: the points of each later turn, or null for the unit's move points.</summary>
        public int? PerTurn
        {
            readonly get => Bits.Has(Flags, TILEMARCH_REQUEST_HAS_PER_TURN) ? PerTurnPoints : null;
            set
            {
                Bits.Set(ref Flags, TILEMARCH_REQUEST_HAS_PER_TURN, value.HasValue);
                PerTurnPoints = value ?? 0;
            }
        }

        /// <summary>For a path or an approach: if its end cannot be had, go to the nearest stop.</summary>
        public bool Nearest
        {
            readonly get => Bits.Has(Flags, TILEMARCH_REQUEST_NEAREST);
            set => Bits.Set(ref Flags, TILEMARCH_REQUEST_NEAREST, value);
        }

        /// <summary>For a path: any cheapest one will do, which is faster on large uniform maps.</summary>
        public bool AnyOptimal
        {
            readonly get => Bits.Has(Flags, TILEMARCH_REQUEST_ANY_OPTIMAL);
            set => Bits.Set(ref Flags, TILEMARCH_REQUEST_ANY_OPTIMAL, value);
        }

        /// <summary>For a path: run plain A* and record it for <c>Searcher.GetTrace</c>.</summary>
        public bool Trace
        {
            readonly get => Bits.Has(Flags, TILEMARCH_REQUEST_TRACE);
            set => Bits.Set(ref Flags, TILEMARCH_REQUEST_TRACE, value);
        }

        /// <summary>For a path: the estimate to use. See <see cref="QueryResult.Proven"/>.</summary>
        public Heuristic Heuristic { readonly get; set; }

        /// <summary>Units that are absent for this query, as under fog of war. Any array, list or set.</summary>
        public ICollection<UnitId>? Ignore { readonly get; set; }

        /// <summary>Cells that are closed or dearer for this query.</summary>
        public ICollection<OverlayCell>? Overlay { readonly get; set; }

        /// <summary>What this query changes about its unit.</summary>
        public WhatIf As
        {
            readonly get => Supposed;
            set => Supposed = value;
        }

        /// <summary>For a threat: the units to count, if they are enemies. The rest are still in the way.</summary>
        public ICollection<UnitId>? Only { readonly get; set; }

        /// <summary>For a threat: each attacker's friends count as absent, since they may move first.</summary>
        public bool FriendsMove
        {
            readonly get => Bits.Has(Flags, TILEMARCH_REQUEST_FRIENDS_MOVE);
            set => Bits.Set(ref Flags, TILEMARCH_REQUEST_FRIENDS_MOVE, value);
        }

        /// <summary>
        /// For a path, a range or an approach: choose the moves with the least risk, and of those the cheapest.
        /// </summary>
        public bool Safest
        {
            readonly get => Bits.Has(Flags, TILEMARCH_REQUEST_SAFEST);
            set => Bits.Set(ref Flags, TILEMARCH_REQUEST_SAFEST, value);
        }

        /// <summary>
        /// With <see cref="Safest"/>: cells whose <see cref="CellEntry.Value"/>, from 0 to 255, is the risk of
        /// entering. The list that <c>Threat</c> wrote will do.
        /// </summary>
        public ICollection<CellEntry>? Risks { readonly get; set; }

        /// <summary>For a field: what each goal costs to begin with, which may be negative.</summary>
        public ICollection<int>? GoalValues { readonly get; set; }

        /// <summary>For a view: what measures its radius.</summary>
        public Metric Metric
        {
            readonly get => (Metric)(Flags >> MetricShift);
            set => Flags = (Flags & RequestFlags) | (Require.Metric(value) << MetricShift);
        }

        /// <summary>For a view: also list the opaque cells that border on what is seen, as a room's walls do.</summary>
        public bool LitWalls
        {
            readonly get => Bits.Has(Flags, TILEMARCH_REQUEST_LIT_WALLS);
            set => Bits.Set(ref Flags, TILEMARCH_REQUEST_LIT_WALLS, value);
        }

        /// <summary>For a view or a line of sight: other units' cells are opaque.</summary>
        public bool UnitsBlock
        {
            readonly get => Bits.Has(Flags, TILEMARCH_REQUEST_UNITS_BLOCK);
            set => Bits.Set(ref Flags, TILEMARCH_REQUEST_UNITS_BLOCK, value);
        }
    }
}
