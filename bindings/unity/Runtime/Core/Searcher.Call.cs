#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using Tilemarch.Native;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    // The one way from every query to the library. Mono clears and copies a struct by calling a routine, which
    // here would cost as much as the search; so the request and result are kept, and written field by field.
    public sealed unsafe partial class Searcher
    {
        private readonly Columns columns = new Columns();
        private UnitId[] ignored = Array.Empty<UnitId>();
        private UnitId[] counted = Array.Empty<UnitId>();
        private OverlayCell[] overlaid = Array.Empty<OverlayCell>();
        private CellEntry[] riskEntries = Array.Empty<CellEntry>();
        private Cell[] riskCells = Array.Empty<Cell>();
        private int[] riskValues = Array.Empty<int>();
        private int[] goalValues = Array.Empty<int>();
        private TilemarchRequest request;
        private TilemarchBuffers buffers = new TilemarchBuffers { struct_size = (uint)sizeof(TilemarchBuffers) };
        private QueryResult result;
        private int inUse;

        /// <summary>Asks a question that takes no list of its own.</summary>
        private QueryResult Ask(
            TacticsMap map, QueryKind kind, in Mover mover, Cell goal, in OutputList output, in QueryOptions options)
        {
            using (Claim())
            {
                Begin(kind, mover, goal);
                Run(map, output, options);
                return result;
            }
        }

        /// <summary>As <see cref="Ask"/>, with a flag that the method sets and the options do not.</summary>
        private QueryResult AskFlagged(
            TacticsMap map,
            QueryKind kind,
            uint flag,
            in Mover mover,
            Cell goal,
            in OutputList output,
            in QueryOptions options)
        {
            using (Claim())
            {
                Begin(kind, mover, goal);
                request.flags = flag;
                Run(map, output, options);
                return result;
            }
        }

        private void Begin(QueryKind kind, in Mover mover, Cell goal)
        {
            mover.Check();
            request.query = (uint)kind;
            request.unit = mover.Unit;
            request.start.x = mover.Start.X;
            request.start.y = mover.Start.Y;
            request.profile = (uint)mover.Profile;
            request.team = (uint)mover.Team;
            request.goal.x = goal.X;
            request.goal.y = goal.Y;
            request.flags = 0;
            request.radius = 0;
            request.ignore_count = request.overlay_count = request.target_count = request.cell_count = 0;
        }

        private void Run(TacticsMap map, in OutputList output, in QueryOptions options)
        {
            TilemarchMap board = TacticsMap.HandleOf(map, nameof(map));
            request.flags |= options.Flags;
            request.budget = options.BudgetPoints;
            request.per_turn = options.PerTurnPoints;
            request.heuristic = (uint)options.Heuristic;
            fixed (TilemarchRequest* question = &request)
            {
                if (options.Ignore is null && options.Overlay is null && options.Only is null
                    && options.Risks is null && options.GoalValues is null && !options.Supposed.IsSet
                    && options.Flags <= QueryOptions.RequestFlags)
                {
                    Deliver(board, question, output);
                }
                else
                {
                    DeliverWithExceptions(board, question, output, options);
                }
            }
            GC.KeepAlive(map);
        }

        private void DeliverWithExceptions(
            TilemarchMap map, TilemarchRequest* question, in OutputList output, in QueryOptions options)
        {
            bool isView = question->query == TILEMARCH_QUERY_VISIBLE;
            if (options.Metric != Metric.Grid && !isView)
            {
                throw Require.Invalid($"Metric is for a view; a weapon or an effect has its own in its WeaponRange");
            }
            question->flags &= QueryOptions.RequestFlags;
            question->ignore_count = (uint)Scratch.Copy(options.Ignore, ref ignored);
            question->overlay_count = (uint)Scratch.Copy(options.Overlay, ref overlaid);
            uint onlyCount = (uint)Scratch.Copy(options.Only, ref counted);
            uint riskCount = (uint)CopyRisks(options.Risks);
            uint valueCount = (uint)Scratch.Copy(options.GoalValues, ref goalValues);
            fixed (Cell* risky = riskCells)
            fixed (int* risks = riskValues, values = goalValues)
            fixed (UnitId* units = ignored, only = counted)
            fixed (OverlayCell* cells = overlaid)
            {
                question->ignore = (uint*)units;
                question->overlay = (TilemarchOverlayCell*)cells;
                question->only = (uint*)only;
                question->only_count = onlyCount;
                question->risk_cells = (TilemarchCell*)risky;
                question->risks = risks;
                question->risk_count = riskCount;
                question->values = values;
                question->value_count = valueCount;
                Bits.Set(ref question->flags, TILEMARCH_REQUEST_HAS_ONLY, options.Only is not null);
                options.Supposed.Write(question);
                question->metric = isView ? (uint)options.Metric : question->metric;
                try
                {
                    Deliver(map, question, output);
                }
                finally
                {
                    // Reset here and not in Begin, so that a query without these does not pay for them.
                    default(WhatIf).Write(question);
                    question->only_count = question->risk_count = question->value_count = question->metric = 0;
                }
            }
        }

        /// <summary>Parts the entries into the two arrays that the library takes, and returns their number.</summary>
        private int CopyRisks(ICollection<CellEntry>? risks)
        {
            int count = Scratch.Copy(risks, ref riskEntries);
            Scratch.Reserve(ref riskCells, count);
            Scratch.Reserve(ref riskValues, count);
            for (int i = 0; i < count; i++)
            {
                riskCells[i] = riskEntries[i].Cell;
                riskValues[i] = riskEntries[i].Value;
            }
            return count;
        }

        /// <summary>Asks the question, or fetches the last answer if it is null, and writes the list.</summary>
        private void Deliver(TilemarchMap map, TilemarchRequest* question, in OutputList output)
        {
            if (output.Writer is null)
            {
                Require.Ok(IntoSpans(map, question, output));
                return;
            }
            bool details = output.Writer.NeedsDetails;
            int status = IntoColumns(map, question, details);
            if (status == TILEMARCH_ERROR_BUFFER_TOO_SMALL)
            {
                columns.Reserve(result.Count, details);
                status = IntoColumns(map, null, details);
            }
            Require.Ok(status);
            output.Writer.Write(output.List!, columns, result.Count);
        }

        private int IntoSpans(TilemarchMap map, TilemarchRequest* question, in OutputList output)
        {
            fixed (Cell* cells = output.Cells, next = output.Next)
            fixed (int* values = output.Values, risks = output.Risks)
            fixed (CellMarks* marks = output.Marks)
            fixed (UnitId* units = output.Units)
            {
                return Into(map, question, output.Capacity, cells, values, marks, next, units, risks);
            }
        }

        private int IntoColumns(TilemarchMap map, TilemarchRequest* question, bool details)
        {
            fixed (Cell* cells = &columns.Cells[0], next = &columns.Next[0])
            fixed (int* values = &columns.Values[0], risks = &columns.Risks[0])
            fixed (CellMarks* marks = &columns.Marks[0])
            fixed (UnitId* units = &columns.Units[0])
            {
                return details
                    ? Into(map, question, columns.Next.Length, cells, values, marks, next, units, risks)
                    : Into(map, question, columns.Cells.Length, cells, null, null, null, null, null);
            }
        }

        private int Into(
            TilemarchMap map,
            TilemarchRequest* question,
            int capacity,
            Cell* cells,
            int* values,
            CellMarks* marks,
            Cell* next,
            UnitId* units,
            int* risks)
        {
            fixed (TilemarchBuffers* kept = &buffers)
            fixed (QueryResult* summary = &result)
            {
                kept->capacity = (uint)capacity;
                kept->cells = (TilemarchCell*)cells;
                kept->values = values;
                kept->marks = (byte*)marks;
                kept->next = (TilemarchCell*)next;
                kept->units = (uint*)units;
                kept->risks = risks;
                TilemarchBuffers* lists = capacity == 0 ? null : kept;
                return question == null
                    ? tilemarch_result_fetch(Handle, lists, (TilemarchResult*)summary)
                    : tilemarch_query_run(Handle, map, question, lists, (TilemarchResult*)summary);
            }
        }

        /// <summary>The library guards its own memory, but a second thread could still spoil these fields.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private Use Claim() => Interlocked.Exchange(ref inUse, 1) == 0 ? new Use(this) : throw Busy();

        private static TilemarchException Busy() => new TilemarchException(
            TilemarchStatus.Busy, "the searcher is in use; give each thread a searcher of its own");

        /// <summary>Holds the searcher for one call, which also keeps its finalizer from running.</summary>
        private readonly ref struct Use
        {
            private readonly Searcher searcher;

            public Use(Searcher searcher) => this.searcher = searcher;

            public void Dispose() => Volatile.Write(ref searcher.inUse, 0);
        }
    }
}
