#nullable enable
using System;
using System.Collections.Generic;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    // Many questions in one call.
    public sealed unsafe partial class Searcher
    {
        private Query[] batch = Array.Empty<Query>();

        /// <summary>
        /// Answers many questions of any kinds in one call, and packs their lists into the spans one after
        /// another. Each result has its list's <see cref="QueryResult.Offset"/> and count.
        /// </summary>
        /// <param name="map">The map that they are about.</param>
        /// <param name="queries">The questions.</param>
        /// <param name="results">One for each question.</param>
        /// <param name="cells">For the lists' cells. Like the next three, it is not wanted if it is empty.</param>
        /// <param name="values">For their costs.</param>
        /// <param name="marks">For their marks.</param>
        /// <param name="next">For a field's next steps.</param>
        /// <param name="ignore">Units that are absent for every question that a unit can affect.</param>
        /// <param name="overlay">Cells that are closed or dearer for the same questions.</param>
        /// <param name="targets">The targets of every approach or cover that is not against all enemies.</param>
        /// <exception cref="TilemarchException">
        /// A question failed or its list did not fit. The others are answered all the same, each result has its
        /// own status, and the sum of the counts is the length that the spans need.
        /// </exception>
        public void RunBatch(
            TacticsMap map,
            ReadOnlySpan<Query> queries,
            Span<QueryResult> results,
            Span<Cell> cells = default,
            Span<int> values = default,
            Span<CellMarks> marks = default,
            Span<Cell> next = default,
            ICollection<UnitId>? ignore = null,
            ICollection<OverlayCell>? overlay = null,
            ICollection<UnitId>? targets = null) =>
            RunBatchInto(map, queries, results, new OutputList(cells, values, marks, next), ignore, overlay, targets);

        /// <summary>
        /// As <see cref="RunBatch"/>, into any spans of an <see cref="OutputList"/>, and with the
        /// <see cref="QueryOptions.Risks"/> of every question that asks for the safest moves.
        /// </summary>
        public void RunBatchInto(
            TacticsMap map,
            ReadOnlySpan<Query> queries,
            Span<QueryResult> results,
            in OutputList spans,
            ICollection<UnitId>? ignore = null,
            ICollection<OverlayCell>? overlay = null,
            ICollection<UnitId>? targets = null,
            ICollection<CellEntry>? risks = null)
        {
            if (spans.List is not null)
            {
                throw Require.Invalid($"a batch writes to spans or arrays, and not to a list");
            }
            MapView board = TacticsMap.ViewOf(map, nameof(map));
            if (results.Length < queries.Length)
            {
                throw Require.Invalid($"there are {queries.Length} queries, but room for {results.Length} results");
            }
            using (Claim())
            {
                int ignoredCount = Scratch.Copy(ignore, ref ignored);
                int overlayCount = Scratch.Copy(overlay, ref overlaid);
                int targetCount = Scratch.Copy(targets, ref givenTargets);
                int riskCount = CopyRisks(risks);
                // The shared lists are set on copies of the queries. With none, the caller's are read in place.
                int copied = (ignoredCount | overlayCount | targetCount | riskCount) == 0 ? 0 : queries.Length;
                Scratch.Reserve(ref batch, copied);
                queries[..copied].CopyTo(batch);
                fixed (Query* requests = copied == 0 ? queries : batch)
                fixed (UnitId* ignoredUnits = ignored, targetUnits = givenTargets, unitColumn = spans.Units)
                fixed (OverlayCell* overlayCells = overlaid)
                fixed (QueryResult* summaries = results)
                fixed (Cell* cellColumn = spans.Cells, nextColumn = spans.Next, risky = riskCells)
                fixed (int* valueColumn = spans.Values, riskColumn = spans.Risks, givenRisks = riskValues)
                fixed (CellMarks* markColumn = spans.Marks)
                {
                    for (Query* query = requests; query < requests + copied; query++)
                    {
                        var kind = (QueryKind)Query.Request(query)->query;
                        bool moves =
                            kind is not (QueryKind.RangePath or QueryKind.Sight or QueryKind.Visible or QueryKind.Area);
                        uint flags = Query.Request(query)->flags;
                        const uint AboutUnits = TILEMARCH_REQUEST_WHOLE_TEAM | TILEMARCH_REQUEST_UNITS_BLOCK;
                        if (ignoredCount > 0 && (moves || kind == QueryKind.Area || Bits.Has(flags, AboutUnits)))
                        {
                            query->SetIgnore(ignoredUnits, ignoredCount);
                        }
                        if (moves && overlayCount > 0)
                        {
                            query->SetOverlay(overlayCells, overlayCount);
                        }
                        if (Bits.Has(flags, TILEMARCH_REQUEST_SAFEST) && riskCount > 0)
                        {
                            query->SetRisks(risky, givenRisks, riskCount);
                        }
                        if (targetCount > 0 && kind is QueryKind.Approach or QueryKind.Cover
                            && !Bits.Has(flags, TILEMARCH_REQUEST_ALL_ENEMIES))
                        {
                            query->SetTargets(targetUnits, targetCount);
                        }
                    }
                    var buffers = new RawBuffers(
                        spans.Capacity, cellColumn, valueColumn, markColumn, nextColumn, unitColumn, riskColumn);
                    Require.Ok(View.RunBatch(board, requests, queries.Length, buffers, summaries));
                    GC.KeepAlive(map);
                }
            }
        }
    }
}
