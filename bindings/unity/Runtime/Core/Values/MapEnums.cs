#nullable enable
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    /// <summary>Which cells are neighbours.</summary>
    public enum GridKind
    {
        /// <summary>Squares with four neighbours. Distance is Manhattan.</summary>
        Square4 = (int)TILEMARCH_GRID_SQUARE4,

        /// <summary>Squares with eight neighbours. Distance is Chebyshev.</summary>
        Square8 = (int)TILEMARCH_GRID_SQUARE8,

        /// <summary>Hexes, odd rows shifted half a cell toward +x. Both of Unity's hex Tilemaps use this.</summary>
        HexOddR = (int)TILEMARCH_GRID_HEX_ODD_R,

        /// <summary>Hexes, even rows shifted half a cell toward +x.</summary>
        HexEvenR = (int)TILEMARCH_GRID_HEX_EVEN_R,

        /// <summary>Hexes, odd columns shifted half a cell toward +y.</summary>
        HexOddQ = (int)TILEMARCH_GRID_HEX_ODD_Q,

        /// <summary>Hexes, even columns shifted half a cell toward +y.</summary>
        HexEvenQ = (int)TILEMARCH_GRID_HEX_EVEN_Q,
    }

    /// <summary>A way to measure a weapon's distances, or a radius. It is between columns.</summary>
    public enum Metric
    {
        /// <summary>The fewest steps on the grid. Hexes have no other.</summary>
        Grid = (int)TILEMARCH_METRIC_GRID,

        /// <summary>The sum of dx and dy.</summary>
        Manhattan = (int)TILEMARCH_METRIC_MANHATTAN,

        /// <summary>The greater of dx and dy.</summary>
        Chebyshev = (int)TILEMARCH_METRIC_CHEBYSHEV,

        /// <summary>The greater of dx and dy, plus half the lesser, rounded down.</summary>
        Alternating = (int)TILEMARCH_METRIC_ALTERNATING,

        /// <summary>The straight line, rounded to the nearest whole.</summary>
        Round = (int)TILEMARCH_METRIC_ROUND,
    }

    /// <summary>When a diagonal step may pass an obstacle.</summary>
    public enum CornerRule
    {
        /// <summary>A diagonal step needs both ways round it to be legal.</summary>
        Strict = (int)TILEMARCH_CORNERS_STRICT,

        /// <summary>A diagonal step needs one way round it to be legal.</summary>
        OneSide = (int)TILEMARCH_CORNERS_ONE_SIDE,

        /// <summary>A diagonal step needs only one way round it without a wall.</summary>
        Free = (int)TILEMARCH_CORNERS_FREE,
    }

    /// <summary>Whether the work of <see cref="TacticsMap.Prepare"/> is in use.</summary>
    public enum Preparation
    {
        /// <summary>The profile has not been prepared.</summary>
        None = (int)TILEMARCH_PREPARATION_NONE,

        /// <summary>Queries use it.</summary>
        Ready = (int)TILEMARCH_PREPARATION_READY,

        /// <summary>An edit has outdated it beyond a quick repair. Queries are still right, but slower.</summary>
        Stale = (int)TILEMARCH_PREPARATION_STALE,
    }
}
