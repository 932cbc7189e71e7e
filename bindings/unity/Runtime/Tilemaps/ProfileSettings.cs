#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Tilemarch
{
    /// <summary>What one terrain costs a profile.</summary>
    [Serializable]
    public struct TerrainCost
    {
        /// <summary>The name of a terrain in the same set.</summary>
        [NameOf(SetList.Terrains)]
        public string terrain;

        /// <summary>The cost of entering. 0 is impassable.</summary>
        [Tooltip("The cost of entering. 0 is impassable."), Min(0)]
        public int cost;

        /// <summary>A cost for the terrain of this name.</summary>
        public TerrainCost(string terrain, int cost) => (this.terrain, this.cost) = (terrain, cost);
    }

    /// <summary>
    /// How one class of unit moves, as the Inspector edits it. Zero is the default of every field, so that a set
    /// which was saved without a field keeps its meaning.
    /// </summary>
    [Serializable]
    public sealed class ProfileSettings
    {
        /// <summary>The name by which scripts refer to it.</summary>
        public string name = "";

        /// <summary>The terrains whose cost differs for this profile.</summary>
        [Tooltip("The terrains whose cost differs for this profile.")]
        public List<TerrainCost> costs = new List<TerrainCost>();

        /// <summary>The weight of a straight or hex step. 0 means 1.</summary>
        [Tooltip("The weight of a straight or hex step. 0 means 1."), Min(0)]
        public int straight;

        /// <summary>The weight of a diagonal step. 0 means 1.</summary>
        [Tooltip("The weight of a diagonal step. 0 means 1. For true distances, use 14 with 10 straight."), Min(0)]
        public int diagonal;

        /// <inheritdoc cref="MoveProfile.Corners"/>
        [Tooltip("How many of the two ways round a diagonal step must be open: both, one or none.")]
        public CornerRule corners;

        /// <summary>Friends are obstacles.</summary>
        public bool friendsBlock;

        /// <inheritdoc cref="MoveProfile.CrossEnemies"/>
        public bool crossEnemies;

        /// <summary>Whether <see cref="climb"/> applies.</summary>
        public bool limitClimb;

        /// <summary>The most that one step may rise.</summary>
        [Tooltip("The most that one step may rise, if Limit Climb is on."), Min(0)]
        public int climb;

        /// <summary>Whether <see cref="drop"/> applies.</summary>
        public bool limitDrop;

        /// <summary>The most that one step may fall.</summary>
        [Tooltip("The most that one step may fall, if Limit Drop is on."), Min(0)]
        public int drop;

        /// <inheritdoc cref="MoveProfile.ClimbCost"/>
        [Tooltip("Added for each level risen."), Min(0)]
        public int climbCost;

        /// <summary>The levels of room that a step needs below a surface above. 0 means 1.</summary>
        [Tooltip("The levels of room that a step needs below an upper floor. 0 means 1."), Min(0)]
        public int headroom;

        /// <inheritdoc cref="MoveProfile.ZoneStops"/>
        [Tooltip("Entering a cell beside an enemy ends the move.")]
        public bool zoneStops;

        /// <inheritdoc cref="MoveProfile.ZoneLeaveCost"/>
        [Tooltip("Added to every step that begins beside an enemy."), Min(0)]
        public int zoneLeaveCost;

        /// <inheritdoc cref="MoveProfile.ZoneExhausts"/>
        [Tooltip("A step between two cells beside the same enemy takes all the points left.")]
        public bool zoneExhausts;

        /// <inheritdoc cref="MoveProfile.ZoneBars"/>
        [Tooltip("A step between two cells that are each beside an enemy is forbidden.")]
        public bool zoneBars;

        /// <inheritdoc cref="MoveProfile.ZoneLeaveRisk"/>
        [Tooltip("The risk of stepping away from one enemy, up to 255."), Min(0)]
        public int zoneLeaveRisk;

        /// <inheritdoc cref="MoveProfile.LastStep"/>
        [Tooltip("Any step is affordable while a point is left.")]
        public bool lastStep;

        /// <summary>The terrains that exhaust, cannot be stood on or are risky.</summary>
        [Tooltip("The terrains that exhaust, cannot be stood on or are risky.")]
        public List<TerrainRule> terrainRules = new List<TerrainRule>();

        /// <summary>The kinds of edge and link that differ for this profile.</summary>
        [Tooltip("The kinds of edge and link that differ for this profile.")]
        public List<EdgeRule> edges = new List<EdgeRule>();

        internal MoveProfile ToProfile(TerrainSet set, int[] costsById, string label)
        {
            int Checked(int value, string field, int max = ushort.MaxValue) =>
                Require.Within(value, 0, max, $"{field} of {label}");

            var profile = new MoveProfile(costsById)
            {
                Straight = Math.Max(Checked(straight, nameof(straight)), 1),
                Diagonal = Math.Max(Checked(diagonal, nameof(diagonal)), 1),
                Corners = (CornerRule)Checked((int)corners, nameof(corners), (int)CornerRule.Free),
                CrossFriends = !friendsBlock,
                CrossEnemies = crossEnemies,
                Climb = limitClimb ? Checked(climb, nameof(climb)) : null,
                Drop = limitDrop ? Checked(drop, nameof(drop)) : null,
                ClimbCost = Checked(climbCost, nameof(climbCost), int.MaxValue),
                Headroom = Math.Max(Checked(headroom, nameof(headroom)), 1),
                ZoneStops = zoneStops,
                ZoneLeaveCost = Checked(zoneLeaveCost, nameof(zoneLeaveCost), int.MaxValue),
                ZoneExhausts = zoneExhausts,
                ZoneBars = zoneBars,
                ZoneLeaveRisk = Checked(zoneLeaveRisk, nameof(zoneLeaveRisk), byte.MaxValue),
                LastStep = lastStep,
            };
            foreach (TerrainRule rule in terrainRules)
            {
                int id = set.TerrainId(rule.terrain);
                if (!profile.Risks.TryAdd(id, Checked(rule.risk, $"the risk of \"{rule.terrain}\"", byte.MaxValue)))
                {
                    throw Require.Invalid($"{label} has two rules for \"{rule.terrain}\"");
                }
                if (rule.exhausting)
                {
                    profile.Exhausting.Add(id);
                }
                if (rule.passOnly)
                {
                    profile.PassOnly.Add(id);
                }
            }
            var own = new Dictionary<int, EdgeRule>();
            foreach (EdgeRule rule in edges)
            {
                if (!own.TryAdd(set.EdgeId(rule.edge), rule))
                {
                    throw Require.Invalid($"{label} has two rules for \"{rule.edge}\"");
                }
            }
            for (int kind = 1; kind <= set.edgeKinds.Count; kind++)
            {
                EdgeRule rule = own.GetValueOrDefault(kind, set.EdgeKindOf(kind)!.Rule);
                if (rule.ToCrossing($"\"{rule.edge}\" for {label}") is Crossing crossing)
                {
                    profile.Edges.Add(kind, crossing);
                }
            }
            return profile;
        }
    }
}
