#nullable enable
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    /// <summary>The question that a <see cref="Query"/> asks.</summary>
    public enum QueryKind
    {
        /// <summary>As <c>Searcher.Path</c>.</summary>
        Path = (int)TILEMARCH_QUERY_PATH,

        /// <summary>As <c>Searcher.Range</c>.</summary>
        Range = (int)TILEMARCH_QUERY_RANGE,

        /// <summary>As <c>Searcher.RangePath</c>.</summary>
        RangePath = (int)TILEMARCH_QUERY_RANGE_PATH,

        /// <summary>As <c>Searcher.Approach</c>.</summary>
        Approach = (int)TILEMARCH_QUERY_APPROACH,

        /// <summary>As <c>Searcher.Attack</c>.</summary>
        Attack = (int)TILEMARCH_QUERY_ATTACK,

        /// <summary>As <c>Searcher.AttackFrom</c>.</summary>
        AttackFrom = (int)TILEMARCH_QUERY_ATTACK_FROM,

        /// <summary>As <c>Searcher.Threat</c>.</summary>
        Threat = (int)TILEMARCH_QUERY_THREAT,

        /// <summary>As <c>Searcher.ThreatAt</c>.</summary>
        ThreatAt = (int)TILEMARCH_QUERY_THREAT_AT,

        /// <summary>As <c>Searcher.Field</c>.</summary>
        Field = (int)TILEMARCH_QUERY_FIELD,

        /// <summary>As <c>Searcher.Route</c>.</summary>
        Route = (int)TILEMARCH_QUERY_ROUTE,

        /// <summary>As <c>Searcher.Steer</c>.</summary>
        Steer = (int)TILEMARCH_QUERY_STEER,

        /// <summary>As <c>Searcher.Validate</c>.</summary>
        Validate = (int)TILEMARCH_QUERY_VALIDATE,

        /// <summary>As <c>Searcher.Sees</c>.</summary>
        Sight = (int)TILEMARCH_QUERY_SIGHT,

        /// <summary>As <c>Searcher.Visible</c>.</summary>
        Visible = (int)TILEMARCH_QUERY_VISIBLE,

        /// <summary>As <c>Searcher.Area</c>.</summary>
        Area = (int)TILEMARCH_QUERY_AREA,

        /// <summary>As <c>Searcher.Cover</c>.</summary>
        Cover = (int)TILEMARCH_QUERY_COVER,
    }

    /// <summary>Targets that need no list.</summary>
    public enum TargetSet
    {
        /// <summary>All the unit's enemies, by rising floor, y and x.</summary>
        Enemies,
    }

    /// <summary>The estimate that guides a path search.</summary>
    public enum Heuristic
    {
        /// <summary>Picked for the map, and always admissible.</summary>
        Auto = (int)TILEMARCH_HEURISTIC_AUTO,

        /// <summary>The sum of dx and dy.</summary>
        Manhattan = (int)TILEMARCH_HEURISTIC_MANHATTAN,

        /// <summary>The straight line.</summary>
        Euclidean = (int)TILEMARCH_HEURISTIC_EUCLIDEAN,

        /// <summary>The greater of dx and dy.</summary>
        Chebyshev = (int)TILEMARCH_HEURISTIC_CHEBYSHEV,

        /// <summary>Diagonal steps, then straight ones, at the profile's weights.</summary>
        Octile = (int)TILEMARCH_HEURISTIC_OCTILE,

        /// <summary>None, which is Dijkstra's search.</summary>
        None = (int)TILEMARCH_HEURISTIC_NONE,
    }

    /// <summary>The search code that a <see cref="Searcher"/> may use.</summary>
    public enum KernelSet
    {
        /// <summary>The fastest that the processor allows. All three choices give the same answers.</summary>
        Fastest = (int)TILEMARCH_KERNELS_FASTEST,

        /// <summary>None that needs a processor extension.</summary>
        Portable = (int)TILEMARCH_KERNELS_PORTABLE,

        /// <summary>The general loop alone, to rule the others out in a bug report.</summary>
        General = (int)TILEMARCH_KERNELS_GENERAL,
    }
}
