#nullable enable
using System;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;

namespace Tilemarch
{
    /// <summary>Queries inside a job or Burst, into native arrays, with no unsafe code in the caller.</summary>
    public static unsafe class SearcherViewExtensions
    {
        /// <summary>
        /// Answers one question, and never throws: check the result's <see cref="QueryResult.Status"/>.
        /// An array that is left out or empty is not wanted.
        /// </summary>
        public static QueryResult Run(
            this SearcherView searcher,
            MapView map,
            in Query query,
            NativeArray<Vector2Int> cells = default,
            NativeArray<int> values = default,
            NativeArray<CellMarks> marks = default) => searcher.Run(map, query, cells, values, marks, default, default);

        /// <summary>
        /// The same, with each entry's <see cref="CellEntry.Unit"/>, and its <see cref="CellEntry.Risk"/> or
        /// <see cref="CellEntry.SeenBy"/>.
        /// </summary>
        public static QueryResult Run(
            this SearcherView searcher,
            MapView map,
            in Query query,
            NativeArray<Vector2Int> cells,
            NativeArray<int> values,
            NativeArray<CellMarks> marks,
            NativeArray<UnitId> units,
            NativeArray<int> risks)
        {
            int capacity = Capacity(cells.Length, values.Length, marks.Length, units.Length, risks.Length);
            RawBuffers buffers = Buffers(cells, values, marks, units, risks, 0, capacity);
            searcher.Run(map, query, buffers, out QueryResult result);
            return result;
        }

        /// <summary>The least of the lengths of the arrays that are wanted.</summary>
        internal static int Capacity(int cells, int values, int marks, int units, int risks) =>
            Least(Least(Least(cells, values), Least(marks, units)), risks);

        internal static RawBuffers Buffers(
            NativeArray<Vector2Int> cells,
            NativeArray<int> values,
            NativeArray<CellMarks> marks,
            NativeArray<UnitId> units,
            NativeArray<int> risks,
            int at,
            int count) =>
            new RawBuffers(
                count, (Cell*)At(cells, at), At(values, at), At(marks, at), null, At(units, at), At(risks, at));

        // An empty array wraps round to the greatest number, and so drops out.
        private static int Least(int a, int b) => 1 + (int)Math.Min((uint)(a - 1), (uint)(b - 1));

        private static T* At<T>(NativeArray<T> array, int index)
            where T : unmanaged => array.Length == 0 ? null : (T*)array.GetUnsafePtr() + index;
    }
}
