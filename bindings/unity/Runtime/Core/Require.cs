#nullable enable
using System;
using System.Runtime.CompilerServices;

namespace Tilemarch
{
    /// <summary>Turns statuses, and numbers that would not survive a cast to the C types, into exceptions.</summary>
    internal static class Require
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static ulong Alive(long id, string type) => id != 0 ? (ulong)id : throw Disposed(type);

        public static void Ok(int status) => Ok((TilemarchStatus)status);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void Ok(TilemarchStatus status)
        {
            if (status != TilemarchStatus.Ok)
            {
                throw Failure(status);
            }
        }

        public static int Within(int value, int min, int max, string name) =>
            value >= min && value <= max ? value : throw OutOfRange(value, min, max, name);

        public static uint Profile(int profile) =>
            (uint)Within(profile, 0, TacticsMap.MaxProfiles - 1, nameof(profile));

        public static uint Team(int team) => (uint)Within(team, 0, TacticsMap.MaxTeams - 1, nameof(team));

        public static uint Kind(int kind) => (uint)Within(kind, 0, byte.MaxValue, nameof(kind));

        public static uint Metric(Metric metric) => (uint)metric <= (uint)Tilemarch.Metric.Round
            ? (uint)metric
            : throw Invalid($"{(int)metric} is not a Metric");

        public static byte[] Bytes(int[] values, string name)
        {
            var bytes = new byte[values.Length];
            for (int i = 0; i < values.Length; i++)
            {
                bytes[i] = (uint)values[i] <= byte.MaxValue
                    ? (byte)values[i]
                    : throw OutOfRange(values[i], 0, byte.MaxValue, $"{name} {i}");
            }
            return bytes;
        }

        public static ushort[] Narrow(int[] values, string name)
        {
            var narrow = new ushort[values.Length];
            for (int i = 0; i < values.Length; i++)
            {
                narrow[i] = (uint)values[i] <= ushort.MaxValue
                    ? (ushort)values[i]
                    : throw OutOfRange(values[i], 0, ushort.MaxValue, $"{name} {i}");
            }
            return narrow;
        }

        public static TilemarchException OutOfRange(int value, int min, int max, string name) =>
            Invalid($"{name} is {value}, but must be from {min} to {max}");

        public static TilemarchException Invalid(FormattableString message) =>
            new TilemarchException(TilemarchStatus.InvalidArgument, FormattableString.Invariant(message));

        private static ObjectDisposedException Disposed(string type) => new ObjectDisposedException(type);

        private static TilemarchException Failure(TilemarchStatus status) =>
            new TilemarchException(status, TilemarchLibrary.LastError);
    }
}
