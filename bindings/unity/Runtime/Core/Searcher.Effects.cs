#nullable enable
using System;
using System.Collections.Generic;
using Tilemarch.Native;

namespace Tilemarch
{
    // The queries about areas of effect and cover.
    public sealed unsafe partial class Searcher
    {
        /// <summary>The surfaces that an effect covers. <see cref="CellEntry.Unit"/> is the unit on each.</summary>
        public QueryResult Area(
            TacticsMap map, in AreaEffect effect, in OutputList cells = default, in QueryOptions options = default) =>
            AskOfEffect(map, default, effect, cells, options);

        /// <summary>The same about a unit, so that a what-if can move it: would it be caught there?</summary>
        public QueryResult Area(
            TacticsMap map,
            UnitId unit,
            in AreaEffect effect,
            in OutputList cells = default,
            in QueryOptions options = default) =>
            AskOfEffect(map, unit, effect, cells, options);

        /// <summary>
        /// Each stop within the unit's move points, or the budget, with its least cover against those of the enemies
        /// that see it there, and their number in <see cref="CellEntry.SeenBy"/>. A value of 0 means flanked, unless
        /// none sees it. A budget of 0 asks about where the mover stands.
        /// </summary>
        public QueryResult Cover(
            TacticsMap map,
            Mover mover,
            List<UnitId> enemies,
            in OutputList stops = default,
            in QueryOptions options = default) =>
            AskAgainst(map, QueryKind.Cover, mover, default, Given(enemies, nameof(enemies)), stops, options);

        /// <inheritdoc cref="Cover(TacticsMap, Mover, List{UnitId}, in OutputList, in QueryOptions)"/>
        public QueryResult Cover(
            TacticsMap map,
            Mover mover,
            ReadOnlySpan<UnitId> enemies,
            in OutputList stops = default,
            in QueryOptions options = default) =>
            AskAgainst(map, QueryKind.Cover, mover, enemies, null, stops, options);

        /// <inheritdoc cref="Cover(TacticsMap, Mover, List{UnitId}, in OutputList, in QueryOptions)"/>
        public QueryResult Cover(
            TacticsMap map,
            Mover mover,
            UnitId enemy,
            in OutputList stops = default,
            in QueryOptions options = default) =>
            AskAgainst(map, QueryKind.Cover, mover, new ReadOnlySpan<UnitId>(&enemy, 1), null, stops, options);

        /// <inheritdoc cref="Cover(TacticsMap, Mover, List{UnitId}, in OutputList, in QueryOptions)"/>
        public QueryResult Cover(
            TacticsMap map,
            Mover mover,
            TargetSet enemies,
            in OutputList stops = default,
            in QueryOptions options = default) =>
            AskFlagged(map, QueryKind.Cover, FlagOf(enemies), mover, default, stops, options);

        private QueryResult AskOfEffect(
            TacticsMap map, in Mover mover, in AreaEffect effect, in OutputList cells, in QueryOptions options)
        {
            using (Claim())
            {
                Begin(QueryKind.Area, mover, default);
                fixed (TilemarchRequest* question = &request)
                {
                    effect.Write(question);
                    try
                    {
                        Run(map, cells, options);
                        return result;
                    }
                    finally
                    {
                        default(AreaEffect).Write(question);
                    }
                }
            }
        }
    }
}
