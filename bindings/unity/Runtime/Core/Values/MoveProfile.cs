#nullable enable
using System;
using Tilemarch.Native;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    /// <summary>
    /// How one class of unit moves. A step costs <c>entry cost x weight + ClimbCost x levels risen</c>.
    /// A map copies the profile, so set it again after a change.
    /// </summary>
    public sealed class MoveProfile
    {
        /// <summary>A profile with an entry cost for each terrain id in turn.</summary>
        /// <param name="costs">
        /// From 1 to 65535, or 0 for impassable, which a terrain past the end is too.
        /// If there are none, each terrain id is its own entry cost.
        /// </param>
        public MoveProfile(params int[] costs) =>
            Costs = Require.Narrow(costs ?? throw new ArgumentNullException(nameof(costs)), "the cost of terrain");

        internal unsafe MoveProfile(in TilemarchProfile native)
        {
            Costs = new ReadOnlySpan<ushort>(native.costs, (int)native.cost_count).ToArray();
            Straight = (int)native.straight;
            Diagonal = (int)native.diagonal;
            Corners = (CornerRule)native.corners;
            CrossFriends = !Bits.Has(native.flags, TILEMARCH_PROFILE_FRIENDS_BLOCK);
            CrossEnemies = Bits.Has(native.flags, TILEMARCH_PROFILE_CROSS_ENEMIES);
            Climb = Bits.Has(native.flags, TILEMARCH_PROFILE_HAS_CLIMB) ? (int)native.climb : null;
            Drop = Bits.Has(native.flags, TILEMARCH_PROFILE_HAS_DROP) ? (int)native.drop : null;
            ClimbCost = native.climb_cost;
            ZoneStops = Bits.Has(native.flags, TILEMARCH_PROFILE_ZONE_STOPS);
            ZoneLeaveCost = native.zone_leave_cost;
        }

        /// <summary>The weight of a straight or hex step, from 1 (the default) to 65535.</summary>
        public int Straight { get; set; } = 1;

        /// <summary>The weight of a diagonal step, from 1 (the default) to 65535. 10 and 14 look round.</summary>
        public int Diagonal { get; set; } = 1;

        /// <summary>When a diagonal step may pass an obstacle. The default is never.</summary>
        public CornerRule Corners { get; set; }

        /// <summary>Whether it can pass through friends. The default is true.</summary>
        public bool CrossFriends { get; set; } = true;

        /// <summary>Whether it can pass through enemies.</summary>
        public bool CrossEnemies { get; set; }

        /// <summary>The most that one step may rise, or null for no limit.</summary>
        public int? Climb { get; set; }

        /// <summary>The most that one step may fall, or null for no limit.</summary>
        public int? Drop { get; set; }

        /// <summary>Added for each level risen.</summary>
        public int ClimbCost { get; set; }

        /// <summary>Whether entering an enemy's zone of control ends the move.</summary>
        public bool ZoneStops { get; set; }

        /// <summary>Added to every step that begins in an enemy's zone of control.</summary>
        public int ZoneLeaveCost { get; set; }

        internal ushort[] Costs { get; }

        /// <summary>A copy of the entry costs that it was made with.</summary>
        public int[] GetCosts() => Array.ConvertAll(Costs, cost => (int)cost);

        internal unsafe TilemarchProfile ToNative(ushort* pinnedCosts) => new TilemarchProfile
        {
            struct_size = (uint)sizeof(TilemarchProfile),
            flags = (CrossFriends ? 0 : TILEMARCH_PROFILE_FRIENDS_BLOCK)
                | (CrossEnemies ? TILEMARCH_PROFILE_CROSS_ENEMIES : 0)
                | (ZoneStops ? TILEMARCH_PROFILE_ZONE_STOPS : 0)
                | (Climb.HasValue ? TILEMARCH_PROFILE_HAS_CLIMB : 0)
                | (Drop.HasValue ? TILEMARCH_PROFILE_HAS_DROP : 0),
            straight = (uint)Require.Within(Straight, 1, ushort.MaxValue, nameof(Straight)),
            diagonal = (uint)Require.Within(Diagonal, 1, ushort.MaxValue, nameof(Diagonal)),
            corners = (uint)Corners,
            climb = (uint)Require.Within(Climb ?? 0, 0, ushort.MaxValue, nameof(Climb)),
            drop = (uint)Require.Within(Drop ?? 0, 0, ushort.MaxValue, nameof(Drop)),
            climb_cost = ClimbCost,
            zone_leave_cost = ZoneLeaveCost,
            cost_count = (uint)Costs.Length,
            costs = pinnedCosts,
        };
    }
}
