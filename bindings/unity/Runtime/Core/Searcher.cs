#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using Tilemarch.Native;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    /// <summary>
    /// Answers questions about any map. Keep one for each thread: its memory grows to suit what it meets, and
    /// after that a query allocates nothing.
    /// </summary>
    public sealed unsafe partial class Searcher : IDisposable
    {
        private TraceVisit[] trace = Array.Empty<TraceVisit>();
        private long id;

        /// <summary>A searcher. Every choice of <paramref name="kernels"/> gives the same answers.</summary>
        public Searcher(KernelSet kernels = KernelSet.Fastest)
        {
            TilemarchLibrary.EnsureLoaded();
            TilemarchSearcher searcher;
            Require.Ok(tilemarch_searcher_create((uint)kernels, &searcher));
            id = (long)searcher.id;
            request.struct_size = (uint)sizeof(TilemarchRequest);
            result = QueryResult.Blank;
        }

        /// <summary>Frees a searcher that was never disposed.</summary>
        ~Searcher() => Free();

        /// <summary>This searcher for jobs and Burst. Keep the searcher itself until they finish.</summary>
        public SearcherView View => new SearcherView(Handle);

        private TilemarchSearcher Handle
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => new TilemarchSearcher { id = Require.Alive(id, nameof(Searcher)) };
        }

        /// <summary>Writes the last answer again without a search, as after a span proved too short.</summary>
        public QueryResult Fetch(in OutputList output = default)
        {
            using (Claim())
            {
                Deliver(default, null, output);
                return result;
            }
        }

        /// <summary>
        /// Writes the cells that the last path visited, in order, and returns how many there are.
        /// That path must have set <see cref="QueryOptions.Trace"/>.
        /// </summary>
        public int GetTrace(Span<TraceVisit> visits)
        {
            Require.Ok(FetchTrace(visits, out int count));
            return count;
        }

        /// <summary>Replaces the contents of a list with the cells that the last, traced, path visited.</summary>
        public void GetTrace(List<TraceVisit> visits)
        {
            _ = visits ?? throw new ArgumentNullException(nameof(visits));
            using (Claim())
            {
                FetchTrace(default, out int count);
                Scratch.Reserve(ref trace, count);
                Scratch.Fill(visits, trace, GetTrace(trace));
            }
        }

        /// <summary>Frees the searcher, after any call that is under way. A second call does nothing.</summary>
        public void Dispose()
        {
            Free();
            GC.SuppressFinalize(this);
        }

        private int FetchTrace(Span<TraceVisit> visits, out int count)
        {
            uint needed = 0;
            fixed (TraceVisit* first = visits)
            {
                int status = tilemarch_trace_fetch(Handle, (TilemarchVisit*)first, (uint)visits.Length, &needed);
                GC.KeepAlive(this);
                count = (int)needed;
                return status;
            }
        }

        private void Free()
        {
            var searcher = new TilemarchSearcher { id = (ulong)Interlocked.Exchange(ref id, 0) };
            SpinWait wait = default;
            while (searcher.id != 0 && tilemarch_searcher_destroy(searcher) == TILEMARCH_ERROR_BUSY)
            {
                wait.SpinOnce();
            }
        }
    }
}
