#nullable enable
using System;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    /// <summary>What a query found. Finding no path is an outcome, not an error.</summary>
    public enum Outcome
    {
        /// <summary>The query failed; see the status.</summary>
        None = (int)TILEMARCH_OUTCOME_NONE,

        /// <summary>The path was found, or the area was listed.</summary>
        Found = (int)TILEMARCH_OUTCOME_FOUND,

        /// <summary>The path leads to the stop nearest to the goal, or to a target.</summary>
        Partial = (int)TILEMARCH_OUTCOME_PARTIAL,

        /// <summary>No legal move gets there.</summary>
        Unreachable = (int)TILEMARCH_OUTCOME_UNREACHABLE,

        /// <summary>The goal is outside the board.</summary>
        GoalOffBoard = (int)TILEMARCH_OUTCOME_GOAL_OFF_BOARD,

        /// <summary>The mover does not fit on the goal.</summary>
        GoalImpassable = (int)TILEMARCH_OUTCOME_GOAL_IMPASSABLE,

        /// <summary>Another unit is on the goal, or it is terrain that is only crossed.</summary>
        GoalOccupied = (int)TILEMARCH_OUTCOME_GOAL_OCCUPIED,

        /// <summary>The unit can attack from the end of the path.</summary>
        InRange = (int)TILEMARCH_OUTCOME_IN_RANGE,

        /// <summary>The path ends as close to an attack as this turn allows.</summary>
        Closer = (int)TILEMARCH_OUTCOME_CLOSER,

        /// <summary>Units bar every way, and the path queues behind them.</summary>
        Blocked = (int)TILEMARCH_OUTCOME_BLOCKED,

        /// <summary>The move is legal.</summary>
        Legal = (int)TILEMARCH_OUTCOME_LEGAL,

        /// <summary>The move is not legal.</summary>
        Illegal = (int)TILEMARCH_OUTCOME_ILLEGAL,

        /// <summary>There is a line of sight.</summary>
        Seen = (int)TILEMARCH_OUTCOME_SEEN,

        /// <summary>There is no line of sight.</summary>
        Hidden = (int)TILEMARCH_OUTCOME_HIDDEN,

        /// <summary>The map has been edited since the last range.</summary>
        Stale = (int)TILEMARCH_OUTCOME_STALE,
    }

    /// <summary>Why a move is not legal. Of several reasons, the lowest is given.</summary>
    public enum IllegalReason
    {
        /// <summary>The move is not illegal.</summary>
        None = (int)TILEMARCH_REASON_NONE,

        /// <summary>The move is empty or does not begin at the start.</summary>
        WrongStart = (int)TILEMARCH_REASON_WRONG_START,

        /// <summary>The step follows one that ended in a zone of control, or zones bar it.</summary>
        Zone = (int)TILEMARCH_REASON_ZONE,

        /// <summary>The step leaves the board.</summary>
        OffBoard = (int)TILEMARCH_REASON_OFF_BOARD,

        /// <summary>The two cells are neither neighbours nor linked.</summary>
        NotAdjacent = (int)TILEMARCH_REASON_NOT_ADJACENT,

        /// <summary>The cell entered is impassable or closed.</summary>
        Impassable = (int)TILEMARCH_REASON_IMPASSABLE,

        /// <summary>The step rises or falls too far.</summary>
        TooSteep = (int)TILEMARCH_REASON_TOO_STEEP,

        /// <summary>The step crosses a wall or other barred edge, or a large unit would straddle one.</summary>
        Wall = (int)TILEMARCH_REASON_WALL,

        /// <summary>A diagonal step breaks the corner rule.</summary>
        Corner = (int)TILEMARCH_REASON_CORNER,

        /// <summary>A unit bars the step.</summary>
        Unit = (int)TILEMARCH_REASON_UNIT,

        /// <summary>The step takes the move past its budget.</summary>
        OverBudget = (int)TILEMARCH_REASON_OVER_BUDGET,

        /// <summary>The move ends on another unit, or on terrain that is only crossed.</summary>
        NotAStop = (int)TILEMARCH_REASON_NOT_A_STOP,
    }

    /// <summary>What else is known about a listed cell.</summary>
    [Flags]
    public enum CellMarks : byte
    {
        /// <summary>Nothing.</summary>
        None = 0,

        /// <summary>In a range or among firing positions: the mover may end its move here.</summary>
        Stop = TILEMARCH_MARK_STOP,

        /// <summary>In a route: a turn ends here. On the start, the first turn is spent waiting.</summary>
        TurnEnd = TILEMARCH_MARK_TURN_END,
    }

    /// <summary>The search code that answered a query.</summary>
    public enum SearchKernel
    {
        /// <summary>No search was needed.</summary>
        None = (int)TILEMARCH_KERNEL_NONE,

        /// <summary>The general best-first loop, which knows every rule.</summary>
        General = (int)TILEMARCH_KERNEL_GENERAL,

        /// <summary>The bit-parallel wavefront.</summary>
        Wavefront = (int)TILEMARCH_KERNEL_WAVEFRONT,

        /// <summary>Bucket-queue search.</summary>
        Buckets = (int)TILEMARCH_KERNEL_BUCKETS,

        /// <summary>Jump point search.</summary>
        Jump = (int)TILEMARCH_KERNEL_JUMP,

        /// <summary>Sweeps over rows of labels.</summary>
        Sweep = (int)TILEMARCH_KERNEL_SWEEP,
    }
}
