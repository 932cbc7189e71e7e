#nullable enable
using Tilemarch.Native;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    /// <summary>
    /// A searcher as a blittable value, for jobs and Burst. It returns statuses and never throws. It serves one
    /// thread at a time, and does not keep its <see cref="Searcher"/> alive.
    /// </summary>
    public readonly unsafe struct SearcherView
    {
        internal readonly TilemarchSearcher Handle;

        internal SearcherView(TilemarchSearcher handle) => Handle = handle;

        /// <summary>
        /// Answers one question. If the buffers are too small, the result is still complete: grow them to its
        /// count and call <see cref="Fetch"/>.
        /// </summary>
        public TilemarchStatus Run(MapView map, in Query query, in RawBuffers buffers, out QueryResult result)
        {
            fixed (Query* request = &query)
            fixed (RawBuffers* lists = &buffers)
            fixed (QueryResult* summary = &result)
            {
                return (TilemarchStatus)tilemarch_query_run(
                    Handle, map.Handle, (TilemarchRequest*)request, RawBuffers.OrNull(lists), Blank(summary));
            }
        }

        /// <summary>
        /// Answers <paramref name="count"/> questions in one call, and packs their lists into the buffers.
        /// One that fails or does not fit stops no other, and the first such status is returned.
        /// </summary>
        public TilemarchStatus RunBatch(
            MapView map, Query* queries, int count, in RawBuffers buffers, QueryResult* results)
        {
            fixed (RawBuffers* lists = &buffers)
            {
                return (TilemarchStatus)tilemarch_batch_run(
                    Handle,
                    map.Handle,
                    (TilemarchRequest*)queries,
                    (uint)count,
                    RawBuffers.OrNull(lists),
                    count > 0 && results != null ? Blank(results) : (TilemarchResult*)results);
            }
        }

        /// <inheritdoc cref="Searcher.Fetch"/>
        public TilemarchStatus Fetch(in RawBuffers buffers, out QueryResult result)
        {
            fixed (RawBuffers* lists = &buffers)
            fixed (QueryResult* summary = &result)
            {
                return (TilemarchStatus)tilemarch_result_fetch(Handle, RawBuffers.OrNull(lists), Blank(summary));
            }
        }

        private static TilemarchResult* Blank(QueryResult* result)
        {
            *result = QueryResult.Blank;
            return (TilemarchResult*)result;
        }
    }
}
