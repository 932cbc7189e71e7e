#nullable enable
using System;
using System.Collections.Generic;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    /// <summary>A call that writes a list's length and, if there is room, the list. It returns a status.</summary>
    internal unsafe interface INativeList<T>
        where T : unmanaged
    {
        int Write(T* items, uint capacity, uint* count);
    }

    /// <summary>Takes such a list into a span, an array or a list. Each call is a struct, so none makes garbage.</summary>
    internal static unsafe class NativeList
    {
        public static int Count<TCall, T>(TCall call)
            where TCall : struct, INativeList<T>
            where T : unmanaged
        {
            Fits(call, Span<T>.Empty, out int count);
            return count;
        }

        public static int Read<TCall, T>(TCall call, Span<T> items)
            where TCall : struct, INativeList<T>
            where T : unmanaged
        {
            Require.Ok(Write(call, items, out int count));
            return count;
        }

        public static int Read<TCall, T>(TCall call, List<T> items, string name)
            where TCall : struct, INativeList<T>
            where T : unmanaged
        {
            _ = items ?? throw new ArgumentNullException(name);
            T[] room = Spare<T>.Items ?? Array.Empty<T>();
            int count;
            while (!Fits(call, room.AsSpan(), out count))
            {
                Scratch.Reserve(ref room, count);
                Spare<T>.Items = room;
            }
            Scratch.Fill(items, room, count);
            return count;
        }

        public static T[] ToArray<TCall, T>(TCall call)
            where TCall : struct, INativeList<T>
            where T : unmanaged
        {
            T[] items = Array.Empty<T>();
            int count;
            // Another thread may edit the map between two calls.
            while (!Fits(call, items.AsSpan(), out count) || count < items.Length)
            {
                items = new T[count];
            }
            return items;
        }

        private static bool Fits<TCall, T>(TCall call, Span<T> items, out int count)
            where TCall : struct, INativeList<T>
            where T : unmanaged
        {
            int status = Write(call, items, out count);
            Require.Ok(status == TILEMARCH_ERROR_BUFFER_TOO_SMALL ? TILEMARCH_OK : status);
            return status == TILEMARCH_OK;
        }

        private static int Write<TCall, T>(TCall call, Span<T> items, out int count)
            where TCall : struct, INativeList<T>
            where T : unmanaged
        {
            TilemarchLibrary.EnsureLoaded();
            fixed (T* first = items)
            {
                uint length = 0;
                int status = call.Write(first, (uint)items.Length, &length);
                count = (int)length;
                return status;
            }
        }

        /// <summary>Where this thread's lists are written on their way, since a list cannot be pinned.</summary>
        private static class Spare<T>
        {
            [ThreadStatic]
            public static T[]? Items;
        }
    }
}
