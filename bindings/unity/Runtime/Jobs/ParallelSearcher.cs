#nullable enable
using System;
using Tilemarch.Native;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using Unity.Jobs;
using Unity.Jobs.LowLevel.Unsafe;
using UnityEngine;

namespace Tilemarch
{
    /// <summary>
    /// Answers a batch of questions on Unity's worker threads, with a searcher for each. Make it in OnEnable and
    /// dispose it in OnDisable.
    /// </summary>
    public sealed class ParallelSearcher : IDisposable
    {
        private readonly Searcher[] searchers;
        private NativeArray<SearcherView> views;

        // Unity schedules no job with an array that was never made, so these stand for the unwanted ones.
        private NativeArray<Vector2Int> noCells;
        private NativeArray<int> noValues;
        private NativeArray<CellMarks> noMarks;
        private NativeArray<UnitId> noUnits;
        private NativeArray<int> noRisks;
        private JobHandle last;

        /// <summary>Makes one searcher for each worker thread, and one for the main thread.</summary>
        public ParallelSearcher()
        {
            TilemarchLibrary.EnsureLoaded();
            searchers = new Searcher[JobsUtility.JobWorkerCount + 1];
            views = new NativeArray<SearcherView>(searchers.Length, Allocator.Persistent);
            for (int i = 0; i < searchers.Length; i++)
            {
                searchers[i] = new Searcher();
                views[i] = searchers[i].View;
            }
            noCells = new NativeArray<Vector2Int>(0, Allocator.Persistent);
            noValues = new NativeArray<int>(0, Allocator.Persistent);
            noMarks = new NativeArray<CellMarks>(0, Allocator.Persistent);
            noUnits = new NativeArray<UnitId>(0, Allocator.Persistent);
            noRisks = new NativeArray<int>(0, Allocator.Persistent);
        }

        /// <summary>
        /// Schedules the questions, after any that it was given before. Do not edit the map until they complete.
        /// </summary>
        /// <param name="map">The map that they are about.</param>
        /// <param name="queries">The questions.</param>
        /// <param name="results">For each question, its status, and the offset and count of its list.</param>
        /// <param name="cells">
        /// For the lists, if they are wanted. Each thread gets a part in proportion to its questions, so the number
        /// of questions times the longest list is always enough. A list that does not fit is <c>BufferTooSmall</c>.
        /// </param>
        /// <param name="values">For their costs, if they are wanted.</param>
        /// <param name="marks">For their marks, if they are wanted.</param>
        /// <param name="dependsOn">A job to wait for.</param>
        public JobHandle Schedule(
            TacticsMap map,
            NativeArray<Query> queries,
            NativeArray<QueryResult> results,
            NativeArray<Vector2Int> cells = default,
            NativeArray<int> values = default,
            NativeArray<CellMarks> marks = default,
            JobHandle dependsOn = default) =>
            Schedule(map, queries, results, cells, values, marks, default, default, dependsOn);

        /// <summary>
        /// The same, with each entry's <see cref="CellEntry.Unit"/>, and its <see cref="CellEntry.Risk"/> or
        /// <see cref="CellEntry.SeenBy"/>.
        /// </summary>
        public JobHandle Schedule(
            TacticsMap map,
            NativeArray<Query> queries,
            NativeArray<QueryResult> results,
            NativeArray<Vector2Int> cells,
            NativeArray<int> values,
            NativeArray<CellMarks> marks,
            NativeArray<UnitId> units,
            NativeArray<int> risks,
            JobHandle dependsOn = default)
        {
            if (!views.IsCreated)
            {
                throw new ObjectDisposedException(nameof(ParallelSearcher));
            }
            if (results.Length < queries.Length)
            {
                throw Require.Invalid($"there are {queries.Length} queries, but room for {results.Length} results");
            }
            var job = new BatchJob
            {
                Map = TacticsMap.ViewOf(map, nameof(map)),
                Searchers = views,
                Queries = queries,
                Results = results,
                Cells = cells.Length > 0 ? cells : noCells,
                Values = values.Length > 0 ? values : noValues,
                Marks = marks.Length > 0 ? marks : noMarks,
                Units = units.Length > 0 ? units : noUnits,
                Risks = risks.Length > 0 ? risks : noRisks,
            };
            last = job.Schedule(searchers.Length, 1, JobHandle.CombineDependencies(last, dependsOn));
            JobHandle.ScheduleBatchedJobs();
            return last;
        }

        /// <summary>Waits for what is scheduled, and frees the searchers. A second call does nothing.</summary>
        public void Dispose()
        {
            if (views.IsCreated)
            {
                last.Complete();
                Array.ForEach(searchers, searcher => searcher.Dispose());
                views.Dispose();
                noCells.Dispose();
                noValues.Dispose();
                noMarks.Dispose();
                noUnits.Dispose();
                noRisks.Dispose();
            }
        }

        /// <summary>Each index is one searcher's share of the questions, which it answers in one native call.</summary>
        private unsafe struct BatchJob : IJobParallelFor
        {
            public MapView Map;

            [ReadOnly]
            public NativeArray<SearcherView> Searchers;

            [ReadOnly]
            public NativeArray<Query> Queries;

            [NativeDisableParallelForRestriction]
            public NativeArray<QueryResult> Results;

            [NativeDisableParallelForRestriction]
            public NativeArray<Vector2Int> Cells;

            [NativeDisableParallelForRestriction]
            public NativeArray<int> Values;

            [NativeDisableParallelForRestriction]
            public NativeArray<CellMarks> Marks;

            [NativeDisableParallelForRestriction]
            public NativeArray<UnitId> Units;

            [NativeDisableParallelForRestriction]
            public NativeArray<int> Risks;

            public void Execute(int index)
            {
                int first = Share(Queries.Length, index, Searchers.Length);
                int end = Share(Queries.Length, index + 1, Searchers.Length);
                if (first == end)
                {
                    return;
                }
                int capacity = SearcherViewExtensions.Capacity(
                    Cells.Length, Values.Length, Marks.Length, Units.Length, Risks.Length);
                int start = Share(capacity, first, Queries.Length);
                int length = Share(capacity, end, Queries.Length) - start;

                var results = (QueryResult*)Results.GetUnsafePtr();
                RawBuffers buffers = SearcherViewExtensions.Buffers(Cells, Values, Marks, Units, Risks, start, length);
                Searchers[index].RunBatch(
                    Map, (Query*)Queries.GetUnsafeReadOnlyPtr() + first, end - first, buffers, results + first);
                for (int i = first; i < end; i++)
                {
                    ((TilemarchResult*)(results + i))->offset += (uint)start;
                }
            }

            private static int Share(int whole, int parts, int of) => (int)((long)whole * parts / of);
        }
    }
}
