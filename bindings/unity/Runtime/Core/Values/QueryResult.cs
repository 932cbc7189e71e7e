#nullable enable
using System;
using System.Runtime.InteropServices;
using Tilemarch.Native;

namespace Tilemarch
{
    /// <summary>The summary of an answer. What does not apply to the query is 0.</summary>
    [StructLayout(LayoutKind.Explicit)]
    public readonly struct QueryResult
    {
        [FieldOffset(0)]
        private readonly TilemarchResult result;

        // Aligned for this, a result is copied inline by Mono, and not by a call.
        [FieldOffset(0)]
        private readonly ulong alignment;

        private QueryResult(uint size)
            : this() => result = new TilemarchResult { struct_size = size };

        // A batch steps through its results by this size, so it counts any padding that the alignment adds.
        internal static unsafe QueryResult Blank => new QueryResult((uint)sizeof(QueryResult));

        /// <summary>In a batch or a job, whether this query failed.</summary>
        public TilemarchStatus Status => (TilemarchStatus)result.status;

        /// <summary>What was found.</summary>
        public Outcome Outcome => (Outcome)result.outcome;

        /// <summary>Whether the outcome is <see cref="Outcome.Found"/>.</summary>
        public bool Found => Outcome == Outcome.Found;

        /// <summary>The length of the list, even if it was not wanted or did not fit.</summary>
        public int Count => (int)result.count;

        /// <summary>In a batch, where the list begins in the buffers.</summary>
        public int Offset => (int)result.offset;

        /// <summary>The cost of the listed path. For a route, that of its last turn.</summary>
        public int Cost => result.cost;

        /// <summary>With <see cref="QueryOptions.Safest"/>, the risk of the listed path.</summary>
        public int Risk => result.risk;

        /// <summary>For an approach, the cost from the end of the path to a firing position.</summary>
        public int Remaining => result.remaining;

        /// <summary>For a route, the number of turns, counting the present one.</summary>
        public int Turns => (int)result.turns;

        /// <summary>For a validated move, why it is not legal.</summary>
        public IllegalReason Reason => (IllegalReason)result.reason;

        /// <summary>For an illegal move, the index of the cell that cannot be entered or stopped on.</summary>
        public int Step => (int)result.step;

        /// <summary>
        /// The unit that is on the goal, is in the way or holds the zone; or the first target that an approach can hit.
        /// </summary>
        public UnitId Unit => new UnitId((int)result.unit);

        /// <summary>False only if a named heuristic may have missed a cheaper path.</summary>
        public bool Proven => result.proven != 0;

        /// <summary>The code that searched. For profiling only: it may differ between releases.</summary>
        public SearchKernel Kernel => (SearchKernel)result.kernel;

        /// <summary>How many cells the search visited. For profiling only, as <see cref="Kernel"/> is.</summary>
        public int Visited => (int)result.visited;

        /// <summary>The outcome, cost and count, for a log.</summary>
        public override string ToString() => Status == TilemarchStatus.Ok
            ? FormattableString.Invariant($"{Outcome}, cost {Cost}, count {Count}")
            : Status.ToString();
    }
}
