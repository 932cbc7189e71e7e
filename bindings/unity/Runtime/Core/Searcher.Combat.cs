#nullable enable
using System;
using System.Collections.Generic;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    // The queries about who can hit or see what.
    public sealed unsafe partial class Searcher
    {
        private UnitId[] givenTargets = Array.Empty<UnitId>();

        /// <summary>
        /// This turn's best move toward attacking one of the targets: <c>InRange</c>, with the target in
        /// <see cref="QueryResult.Unit"/>, or <c>Closer</c>, <c>Blocked</c> or <c>Unreachable</c>.
        /// With <see cref="QueryOptions.Nearest"/>, it is <c>Partial</c> where no attack could ever be made.
        /// </summary>
        public QueryResult Approach(
            TacticsMap map,
            UnitId unit,
            ReadOnlySpan<UnitId> targets,
            in OutputList path = default,
            in QueryOptions options = default) =>
            AskAgainst(map, QueryKind.Approach, unit, targets, null, path, options);

        /// <inheritdoc cref="Approach(TacticsMap, UnitId, ReadOnlySpan{UnitId}, in OutputList, in QueryOptions)"/>
        public QueryResult Approach(
            TacticsMap map,
            UnitId unit,
            List<UnitId> targets,
            in OutputList path = default,
            in QueryOptions options = default) =>
            AskAgainst(
                map, QueryKind.Approach, unit, default, Given(targets, nameof(targets)), path, options);

        /// <inheritdoc cref="Approach(TacticsMap, UnitId, List{UnitId}, in OutputList, in QueryOptions)"/>
        public QueryResult Approach(
            TacticsMap map,
            UnitId unit,
            TargetSet targets,
            in OutputList path = default,
            in QueryOptions options = default) =>
            AskFlagged(map, QueryKind.Approach, FlagOf(targets), unit, default, path, options);

        /// <summary>Every cell that the unit can hit this turn.</summary>
        public QueryResult Attack(
            TacticsMap map, UnitId unit, in OutputList cells = default, in QueryOptions options = default) =>
            Ask(map, QueryKind.Attack, unit, default, cells, options);

        /// <summary>The stops, with their costs, from which the unit can hit a target this turn.</summary>
        public QueryResult AttackFrom(
            TacticsMap map,
            UnitId unit,
            UnitId target,
            in OutputList stops = default,
            in QueryOptions options = default) =>
            AskAgainst(
                map, QueryKind.AttackFrom, unit, new ReadOnlySpan<UnitId>(&target, 1), null, stops, options);

        /// <summary>The stops, with their costs, from which the unit can hit a cell this turn.</summary>
        public QueryResult AttackFrom(
            TacticsMap map,
            UnitId unit,
            Cell target,
            in OutputList stops = default,
            in QueryOptions options = default) =>
            Ask(map, QueryKind.AttackFrom, unit, target, stops, options);

        /// <summary>
        /// The stops, with their costs, from which the unit can hit a target this turn. A stop is listed once for
        /// each target that it hits, in their order, and <see cref="CellEntry.Unit"/> says which.
        /// </summary>
        public QueryResult AttackFrom(
            TacticsMap map,
            UnitId unit,
            List<UnitId> targets,
            in OutputList stops = default,
            in QueryOptions options = default) =>
            AskAgainst(map, QueryKind.AttackFrom, unit, default, Given(targets, nameof(targets)), stops, options);

        /// <inheritdoc cref="AttackFrom(TacticsMap, UnitId, List{UnitId}, in OutputList, in QueryOptions)"/>
        public QueryResult AttackFrom(
            TacticsMap map,
            UnitId unit,
            ReadOnlySpan<UnitId> targets,
            in OutputList stops = default,
            in QueryOptions options = default) =>
            AskAgainst(map, QueryKind.AttackFrom, unit, targets, null, stops, options);

        /// <inheritdoc cref="AttackFrom(TacticsMap, UnitId, List{UnitId}, in OutputList, in QueryOptions)"/>
        public QueryResult AttackFrom(
            TacticsMap map,
            UnitId unit,
            TargetSet targets,
            in OutputList stops = default,
            in QueryOptions options = default) =>
            AskFlagged(map, QueryKind.AttackFrom, FlagOf(targets), unit, default, stops, options);

        /// <summary>The cells that a team's enemies can hit. Each value is how many of them can.</summary>
        public QueryResult Threat(
            TacticsMap map, int team, in OutputList cells = default, in QueryOptions options = default) =>
            Ask(map, QueryKind.Threat, OfTeam(team), default, cells, options);

        /// <summary>The threat to a unit that is about to move, and so shields no cell behind it.</summary>
        public QueryResult Threat(
            TacticsMap map, UnitId unit, in OutputList cells = default, in QueryOptions options = default) =>
            Ask(map, QueryKind.Threat, unit, default, cells, options);

        /// <summary>Where the enemies stand that can hit one cell. Each value is a unit's id.</summary>
        public QueryResult ThreatAt(
            TacticsMap map, int team, Cell cell, in OutputList enemies = default, in QueryOptions options = default) =>
            Ask(map, QueryKind.ThreatAt, OfTeam(team), cell, enemies, options);

        /// <summary>Where the enemies stand that could hit a unit if it moved to the cell.</summary>
        public QueryResult ThreatAt(
            TacticsMap map,
            UnitId unit,
            Cell cell,
            in OutputList enemies = default,
            in QueryOptions options = default) =>
            Ask(map, QueryKind.ThreatAt, unit, cell, enemies, options);

        /// <summary>Whether a unit or cell has a line of sight to a cell.</summary>
        public bool Sees(TacticsMap map, Mover viewer, Cell target) =>
            Sees(map, viewer, target, default);

        /// <inheritdoc cref="Sees(TacticsMap, Mover, Cell)"/>
        public bool Sees(TacticsMap map, Mover viewer, Cell target, in QueryOptions options) =>
            Ask(map, QueryKind.Sight, viewer, target, default, options).Outcome == Outcome.Seen;

        /// <summary>Whether a unit or cell has a line of sight to any cell of a unit.</summary>
        public bool Sees(TacticsMap map, Mover viewer, UnitId target) =>
            Sees(map, viewer, target, default);

        /// <inheritdoc cref="Sees(TacticsMap, Mover, UnitId)"/>
        public bool Sees(TacticsMap map, Mover viewer, UnitId target, in QueryOptions options)
        {
            var targets = new ReadOnlySpan<UnitId>(&target, 1);
            return AskAgainst(map, QueryKind.Sight, viewer, targets, null, default, options).Outcome == Outcome.Seen;
        }

        /// <summary>The cells within a radius that a unit or cell sees, its own included.</summary>
        public QueryResult Visible(TacticsMap map, Mover viewer, int radius, in OutputList cells = default) =>
            Look(map, 0, viewer, radius, cells, null, default);

        /// <inheritdoc cref="Visible(TacticsMap, Mover, int, in OutputList)"/>
        public QueryResult Visible(
            TacticsMap map, Mover viewer, int radius, in OutputList cells, in QueryOptions options) =>
            Look(map, 0, viewer, radius, cells, null, options);

        /// <summary>
        /// The cells within a radius that any unit of a team, or of its allies, sees. <paramref name="units"/> is
        /// cleared, and gets each unit that has a cell among them, friend or enemy.
        /// </summary>
        public QueryResult VisibleToTeam(
            TacticsMap map,
            int team,
            int radius,
            in OutputList cells = default,
            List<UnitId>? units = null,
            in QueryOptions options = default) =>
            Look(map, TILEMARCH_REQUEST_WHOLE_TEAM, OfTeam(team), radius, cells, units, options);

        /// <summary>The same for a unit's team, so that a what-if can move that unit.</summary>
        public QueryResult VisibleToTeam(
            TacticsMap map,
            UnitId unit,
            int radius,
            in OutputList cells = default,
            List<UnitId>? units = null,
            in QueryOptions options = default) =>
            Look(map, TILEMARCH_REQUEST_WHOLE_TEAM, unit, radius, cells, units, options);

        private static uint FlagOf(TargetSet targets) => targets == TargetSet.Enemies
            ? TILEMARCH_REQUEST_ALL_ENEMIES
            : throw Require.Invalid($"{(int)targets} is not a TargetSet");

        private static Mover OfTeam(int team) => new Mover(default, 0, (int)Require.Team(team));

        private QueryResult Look(
            TacticsMap map,
            uint flags,
            in Mover viewer,
            int radius,
            in OutputList cells,
            List<UnitId>? units,
            in QueryOptions options)
        {
            using (Claim())
            {
                Begin(QueryKind.Visible, viewer, default);
                (request.flags, request.radius) = (flags, radius);
                Run(map, cells, options);
                if (units is not null)
                {
                    Deliver(default, null, new OutputList(units, ListWriter.OfUnits));
                }
                return result;
            }
        }

        /// <summary>Asks about the targets in the list, or if that is null, in the span.</summary>
        private QueryResult AskAgainst(
            TacticsMap map,
            QueryKind kind,
            in Mover mover,
            ReadOnlySpan<UnitId> span,
            List<UnitId>? list,
            in OutputList output,
            in QueryOptions options)
        {
            using (Claim())
            {
                int count = list is null ? span.Length : Scratch.Copy(list, ref givenTargets);
                fixed (UnitId* targets = list is null ? span : givenTargets)
                {
                    Begin(kind, mover, default);
                    request.flags = kind == QueryKind.AttackFrom ? TILEMARCH_REQUEST_HAS_TARGETS : 0;
                    request.targets = (uint*)targets;
                    request.target_count = (uint)count;
                    Run(map, output, options);
                    return result;
                }
            }
        }
    }
}
