#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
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
            LastStep = Bits.Has(native.flags, TILEMARCH_PROFILE_LAST_STEP);
            ZoneExhausts = Bits.Has(native.flags, TILEMARCH_PROFILE_ZONE_EXHAUSTS);
            ZoneBars = Bits.Has(native.flags, TILEMARCH_PROFILE_ZONE_BARS);
            ZoneLeaveRisk = (int)native.zone_leave_risk;
            Headroom = (int)native.headroom;
            for (int i = 0; i < native.edge_count; i++)
            {
                Edges[(int)native.edges[i].kind] = new Crossing(native.edges[i]);
            }
            for (int i = 0; i < native.exhausting_count; i++)
            {
                Exhausting.Add(native.exhausting[i]);
            }
            for (int i = 0; i < native.pass_only_count; i++)
            {
                PassOnly.Add(native.pass_only[i]);
            }
            for (int terrain = 0; terrain < native.risk_count; terrain++)
            {
                if (native.risks[terrain] != 0)
                {
                    Risks[terrain] = native.risks[terrain];
                }
            }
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

        /// <summary>The levels that a step needs clear overhead, from 1 (the default) to 65535.</summary>
        public int Headroom { get; set; } = 1;

        /// <summary>Whether entering an enemy's zone of control ends the move.</summary>
        public bool ZoneStops { get; set; }

        /// <summary>Added to every step that begins in an enemy's zone of control.</summary>
        public int ZoneLeaveCost { get; set; }

        /// <summary>The kinds of edge and link that it may cross, from 1 to 255. Any other but 0 is barred.</summary>
        public IDictionary<int, Crossing> Edges { get; } = new Dictionary<int, Crossing>();

        /// <summary>The terrain ids that take all the points left to enter.</summary>
        public ISet<int> Exhausting { get; } = new HashSet<int>();

        /// <summary>The terrain ids that can be crossed but not stood on, as a flier crosses a chasm.</summary>
        public ISet<int> PassOnly { get; } = new HashSet<int>();

        /// <summary>Whether any step is affordable while a point is left.</summary>
        public bool LastStep { get; set; }

        /// <summary>Whether a step within the zone of one enemy takes all the points left.</summary>
        public bool ZoneExhausts { get; set; }

        /// <summary>Whether a step from a zone into a zone, of one enemy or two, is forbidden.</summary>
        public bool ZoneBars { get; set; }

        /// <summary>The risk of entering a terrain, by its id, from 0 (the default) to 255.</summary>
        public IDictionary<int, int> Risks { get; } = new Dictionary<int, int>();

        /// <summary>The risk of stepping out of one enemy's zone, from 0 to 255.</summary>
        public int ZoneLeaveRisk { get; set; }

        private ushort[] Costs { get; }

        /// <summary>A copy of the entry costs that it was made with.</summary>
        public int[] GetCosts() => Array.ConvertAll(Costs, cost => (int)cost);

        /// <summary>Returns the status.</summary>
        internal unsafe int SetOn(TilemarchMap map, uint number)
        {
            TilemarchProfile native = WithoutLists();
            byte[] byTerrain = RisksByTerrain();
            fixed (ushort* costs = Costs, exhausting = Ids(Exhausting), passOnly = Ids(PassOnly))
            fixed (TilemarchCrossing* edges = Crossings())
            fixed (byte* risks = byTerrain)
            {
                native.costs = costs;
                native.edges = edges;
                native.exhausting = exhausting;
                native.pass_only = passOnly;
                native.risks = risks;
                native.risk_count = (uint)byTerrain.Length;
                return tilemarch_profile_set(map, number, &native);
            }
        }

        private static int Id(int terrain) => Require.Within(terrain, 0, ushort.MaxValue, "a terrain id");

        private static ushort[] Ids(ISet<int> terrains) =>
            terrains.Count == 0 ? Array.Empty<ushort>() : terrains.Select(terrain => (ushort)Id(terrain)).ToArray();

        private TilemarchCrossing[] Crossings() => Edges.Count == 0
            ? Array.Empty<TilemarchCrossing>()
            : Edges.Select(listed => listed.Value.ToNative(listed.Key)).ToArray();

        private byte[] RisksByTerrain()
        {
            if (Risks.Count == 0)
            {
                return Array.Empty<byte>();
            }
            var risks = new byte[Risks.Keys.Max(Id) + 1];
            foreach (KeyValuePair<int, int> risk in Risks)
            {
                risks[risk.Key] = (byte)Require.Within(risk.Value, 0, byte.MaxValue, $"the risk of terrain {risk.Key}");
            }
            return risks;
        }

        private unsafe TilemarchProfile WithoutLists() => new TilemarchProfile
        {
            struct_size = (uint)sizeof(TilemarchProfile),
            flags = (CrossFriends ? 0 : TILEMARCH_PROFILE_FRIENDS_BLOCK)
                | (CrossEnemies ? TILEMARCH_PROFILE_CROSS_ENEMIES : 0)
                | (ZoneStops ? TILEMARCH_PROFILE_ZONE_STOPS : 0)
                | (Climb.HasValue ? TILEMARCH_PROFILE_HAS_CLIMB : 0)
                | (Drop.HasValue ? TILEMARCH_PROFILE_HAS_DROP : 0)
                | (LastStep ? TILEMARCH_PROFILE_LAST_STEP : 0)
                | (ZoneExhausts ? TILEMARCH_PROFILE_ZONE_EXHAUSTS : 0)
                | (ZoneBars ? TILEMARCH_PROFILE_ZONE_BARS : 0),
            straight = (uint)Require.Within(Straight, 1, ushort.MaxValue, nameof(Straight)),
            diagonal = (uint)Require.Within(Diagonal, 1, ushort.MaxValue, nameof(Diagonal)),
            corners = (uint)Corners,
            climb = (uint)Require.Within(Climb ?? 0, 0, ushort.MaxValue, nameof(Climb)),
            drop = (uint)Require.Within(Drop ?? 0, 0, ushort.MaxValue, nameof(Drop)),
            climb_cost = ClimbCost,
            zone_leave_cost = ZoneLeaveCost,
            cost_count = (uint)Costs.Length,
            zone_leave_risk = (uint)Require.Within(ZoneLeaveRisk, 0, byte.MaxValue, nameof(ZoneLeaveRisk)),
            edge_count = (uint)Edges.Count,
            exhausting_count = (uint)Exhausting.Count,
            pass_only_count = (uint)PassOnly.Count,
            headroom = (uint)Require.Within(Headroom, 1, ushort.MaxValue, nameof(Headroom)),
        };
    }
}
