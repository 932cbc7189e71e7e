#nullable enable
using Tilemarch.Native;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    /// <summary>
    /// The distances, from 0 to 63, at which a weapon or an effect hits, and how they are measured. The default hits
    /// nothing.
    /// </summary>
    public readonly struct WeaponRange
    {
        private const int MaxDistance = 63;

        private readonly ulong distances;
        private readonly ushort up, down, lob;
        private readonly byte metric;

        // The unit's flags that say which of up and down are set.
        private readonly byte limits;

        internal WeaponRange(in TilemarchUnit unit)
        {
            distances = unit.weapon;
            (up, down, lob, metric) = ((ushort)unit.up, (ushort)unit.down, (ushort)unit.lob, (byte)unit.metric);
            limits = (byte)(unit.flags & (TILEMARCH_UNIT_HAS_UP | TILEMARCH_UNIT_HAS_DOWN));
        }

        private WeaponRange(ulong distances, Metric metric = default, int? up = null, int? down = null, int? lob = null)
        {
            this.distances = distances;
            this.metric = (byte)Require.Metric(metric);
            this.up = (ushort)Require.Within(up ?? 0, 0, ushort.MaxValue, nameof(up));
            this.down = (ushort)Require.Within(down ?? 0, 0, ushort.MaxValue, nameof(down));
            this.lob = (ushort)(lob is int levels ? Require.Within(levels, 1, ushort.MaxValue, nameof(lob)) : 0);
            limits = (byte)((up is null ? 0 : TILEMARCH_UNIT_HAS_UP) | (down is null ? 0 : TILEMARCH_UNIT_HAS_DOWN));
        }

        /// <summary>What measures the distances.</summary>
        public Metric Metric => (Metric)metric;

        /// <summary>The most that a target may be above the attacker, or null for no limit.</summary>
        public int? Up => Bits.Has(limits, TILEMARCH_UNIT_HAS_UP) ? up : null;

        /// <summary>The most that a target may be below the attacker, or null for no limit.</summary>
        public int? Down => Bits.Has(limits, TILEMARCH_UNIT_HAS_DOWN) ? down : null;

        /// <summary>If it is set, the weapon reaches 1 further for each so many levels down to its target.</summary>
        public int? Lob => lob == 0 ? null : lob;

        private (byte, ushort, ushort, ushort, byte) Settings => (metric, up, down, lob, limits);

        /// <summary>A weapon that hits at one distance: 1 for a sword, 2 for a bow.</summary>
        public static WeaponRange At(int distance) => Between(distance, distance);

        /// <summary>A weapon that hits from <paramref name="min"/> to <paramref name="max"/>, both included.</summary>
        public static WeaponRange Between(int min, int max)
        {
            Require.Within(min, 0, MaxDistance, "a weapon's distance");
            Require.Within(max, min, MaxDistance, "a weapon's greatest distance");
            return new WeaponRange((ulong.MaxValue << min) & (ulong.MaxValue >> (MaxDistance - max)));
        }

        /// <summary>
        /// The distances of both weapons, which may leave a hole between them. If both have a metric, a limit or a
        /// lob, these must all be the same.
        /// </summary>
        public static WeaponRange operator |(WeaponRange left, WeaponRange right)
        {
            WeaponRange kept = left.Settings == default ? right : left;
            return right.Settings == default || right.Settings == kept.Settings
                ? new WeaponRange(left.distances | right.distances, kept.Metric, kept.Up, kept.Down, kept.Lob)
                : throw Require.Invalid($"the two weapons differ in their metric, up, down or lob");
        }

        /// <summary>This weapon with another <see cref="Metric"/>.</summary>
        public WeaponRange WithMetric(Metric value) => new WeaponRange(distances, value, Up, Down, Lob);

        /// <summary>This weapon with another <see cref="Up"/>, from 0 to 65535.</summary>
        public WeaponRange WithUp(int? levels) => new WeaponRange(distances, Metric, levels, Down, Lob);

        /// <summary>This weapon with another <see cref="Down"/>, from 0 to 65535.</summary>
        public WeaponRange WithDown(int? levels) => new WeaponRange(distances, Metric, Up, levels, Lob);

        /// <summary>This weapon with another <see cref="Lob"/>, from 1 to 65535.</summary>
        public WeaponRange WithLob(int? levels) => new WeaponRange(distances, Metric, Up, Down, levels);

        /// <summary>Whether the weapon hits at this distance, on level ground.</summary>
        public bool Hits(int distance) => (uint)distance <= MaxDistance && ((distances >> distance) & 1) != 0;

        internal void Write(ref TilemarchUnit unit)
        {
            (unit.weapon, unit.metric, unit.up, unit.down, unit.lob) = (distances, metric, up, down, lob);
            unit.flags = (unit.flags & ~(TILEMARCH_UNIT_HAS_UP | TILEMARCH_UNIT_HAS_DOWN)) | limits;
        }

        internal unsafe void Write(TilemarchRequest* request)
        {
            (request->weapon_low, request->weapon_high) = ((uint)distances, (uint)(distances >> 32));
            (request->up, request->down, request->lob) = (up, down, lob);
            Bits.Set(ref request->flags, TILEMARCH_REQUEST_HAS_UP, Bits.Has(limits, TILEMARCH_UNIT_HAS_UP));
            Bits.Set(ref request->flags, TILEMARCH_REQUEST_HAS_DOWN, Bits.Has(limits, TILEMARCH_UNIT_HAS_DOWN));
            // The metric of a view is that of its radius.
            if (request->query != TILEMARCH_QUERY_VISIBLE)
            {
                request->metric = metric;
            }
        }
    }
}
