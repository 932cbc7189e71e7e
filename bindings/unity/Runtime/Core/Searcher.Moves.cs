#nullable enable
using System;
using System.Collections.Generic;
using Tilemarch.Native;

namespace Tilemarch
{
    // The queries about where a unit can go.
    public sealed unsafe partial class Searcher
    {
        private Cell[] givenCells = Array.Empty<Cell>();

        /// <summary>
        /// A cheapest move from the start to the goal, both listed, with running costs. The outcome is
        /// <c>Found</c>, <c>Partial</c>, <c>Unreachable</c>, or what is wrong with the goal.
        /// </summary>
        public QueryResult Path(
            TacticsMap map, Mover mover, Cell goal, in OutputList path = default, in QueryOptions options = default) =>
            Ask(map, QueryKind.Path, mover, goal, path, options);

        /// <summary>
        /// Every position within the unit's move points, or within the budget in the options, with its cost and
        /// whether it is a stop.
        /// </summary>
        public QueryResult Range(
            TacticsMap map, Mover mover, in OutputList range = default, in QueryOptions options = default) =>
            Ask(map, QueryKind.Range, mover, default, range, options);

        /// <summary>
        /// The path to a cell of this searcher's last range, stop or not, without a search: <c>Found</c> or
        /// <c>Unreachable</c>. A range is kept until the next one.
        /// </summary>
        public QueryResult RangePath(TacticsMap map, Cell goal, in OutputList path = default) =>
            Ask(map, QueryKind.RangePath, default, goal, path, default);

        /// <summary>
        /// As <see cref="RangePath"/>, but the outcome is <c>Stale</c> if the map has been edited or loaded since
        /// the range, or is another. A copy of the map as it was, such as an undo makes, will do.
        /// </summary>
        public QueryResult CurrentRangePath(TacticsMap map, Cell goal, in OutputList path = default) =>
            AskFlagged(map, QueryKind.RangePath, NativeMethods.TILEMARCH_REQUEST_CURRENT, default, goal, path, default);

        /// <summary>
        /// A path over the fewest turns, with the end of each turn marked. The options' budget is what is left of
        /// this turn. The outcomes are those of <see cref="Path"/>.
        /// </summary>
        public QueryResult Route(
            TacticsMap map, Mover mover, Cell goal, in OutputList route = default, in QueryOptions options = default) =>
            Ask(map, QueryKind.Route, mover, goal, route, options);

        /// <summary>
        /// Every position from which a goal can be reached, with the cost to the nearest and the next step.
        /// Zones of control are left out, and so is where the mover stands.
        /// </summary>
        public QueryResult Field(
            TacticsMap map,
            Mover mover,
            ReadOnlySpan<Cell> goals,
            in OutputList field,
            in QueryOptions options = default) =>
            AskAbout(map, QueryKind.Field, mover, default, goals, null, field, options);

        /// <inheritdoc cref="Field(TacticsMap, Mover, ReadOnlySpan{Cell}, in OutputList, in QueryOptions)"/>
        public QueryResult Field(
            TacticsMap map, Mover mover, List<Cell> goals, in OutputList field, in QueryOptions options = default) =>
            AskAbout(map, QueryKind.Field, mover, default, default, Given(goals, nameof(goals)), field, options);

        /// <summary>
        /// Changes the arrow, which may be empty, to follow the player's cursor. If the cursor is out of range,
        /// the outcome is <c>Unreachable</c> and the arrow is as it was.
        /// </summary>
        public QueryResult Steer(
            TacticsMap map, Mover mover, Cell cursor, List<Cell> arrow, in QueryOptions options = default) =>
            AskAbout(
                map, QueryKind.Steer, mover, cursor, default, Given(arrow, nameof(arrow)), arrow, options);

        /// <summary>Writes the arrow as it is after the cursor moves. The two may share their memory.</summary>
        public QueryResult Steer(
            TacticsMap map,
            Mover mover,
            Cell cursor,
            ReadOnlySpan<Cell> arrow,
            in OutputList newArrow,
            in QueryOptions options = default) =>
            AskAbout(map, QueryKind.Steer, mover, cursor, arrow, null, newArrow, options);

        /// <summary>
        /// Checks a move that begins with the start: <c>Legal</c> with its cost, or <c>Illegal</c> with the reason
        /// and the step. It lists the move up to its last legal stop.
        /// </summary>
        public QueryResult Validate(
            TacticsMap map,
            Mover mover,
            ReadOnlySpan<Cell> move,
            in OutputList legalPart = default,
            in QueryOptions options = default) =>
            AskAbout(map, QueryKind.Validate, mover, default, move, null, legalPart, options);

        /// <inheritdoc cref="Validate(TacticsMap, Mover, ReadOnlySpan{Cell}, in OutputList, in QueryOptions)"/>
        public QueryResult Validate(
            TacticsMap map,
            Mover mover,
            List<Cell> move,
            in OutputList legalPart = default,
            in QueryOptions options = default) =>
            AskAbout(
                map, QueryKind.Validate, mover, default, default, Given(move, nameof(move)), legalPart, options);

        private static List<T> Given<T>(List<T> list, string name) => list ?? throw new ArgumentNullException(name);

        /// <summary>Asks about the cells in the list, or if that is null, in the span.</summary>
        private QueryResult AskAbout(
            TacticsMap map,
            QueryKind kind,
            in Mover mover,
            Cell goal,
            ReadOnlySpan<Cell> span,
            List<Cell>? list,
            in OutputList output,
            in QueryOptions options)
        {
            using (Claim())
            {
                int count = list is null ? span.Length : Scratch.Copy(list, ref givenCells);
                fixed (Cell* cells = list is null ? span : givenCells)
                {
                    Begin(kind, mover, goal);
                    request.cells = (TilemarchCell*)cells;
                    request.cell_count = (uint)count;
                    Run(map, output, options);
                    return result;
                }
            }
        }
    }
}
