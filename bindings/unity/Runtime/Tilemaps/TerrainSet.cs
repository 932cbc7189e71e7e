#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Tilemarch
{
    /// <summary>
    /// An asset that says which tiles are which terrain or edge, and what each costs each class of unit.
    /// </summary>
    [CreateAssetMenu(menuName = "Tilemarch/Terrain Set")]
    public sealed class TerrainSet : ScriptableObject
    {
        /// <summary>The terrain id of a cell with no ground. Nothing enters it, and it does not block sight.</summary>
        public const int Hole = 0;

        /// <summary>The terrain id of ground under an obstacle. Nothing enters it.</summary>
        public const int Obstacle = 1;

        internal const int FirstKind = 2;

        /// <summary>The kinds of terrain. Their ids follow <see cref="Obstacle"/>, in this order.</summary>
        public List<TerrainKind> terrains = new List<TerrainKind> { new TerrainKind { name = "Plain" } };

        /// <summary>The kinds of edge and link. Their ids count from 1, so the first is what AddWall puts up.</summary>
        public List<EdgeKind> edgeKinds =
            new List<EdgeKind> { new EdgeKind { name = "Wall", barred = true, blocksSight = true } };

        /// <summary>The classes of unit. Their numbers count from 0, in this order.</summary>
        public List<ProfileSettings> profiles = new List<ProfileSettings> { new ProfileSettings { name = "Foot" } };

        /// <summary>Whether the tiles of obstacle Tilemaps are opaque.</summary>
        public bool obstaclesBlockSight = true;

        /// <summary>The cover that an obstacle gives to the cells beside it, up to 255.</summary>
        [Tooltip("The cover that an obstacle gives to the cells beside it, up to 255."), Min(0)]
        public int obstacleCover;

        /// <summary>The id that a map has for the terrain of this name.</summary>
        public int TerrainId(string terrain) =>
            FirstKind + IndexOf(terrain, nameof(terrain), terrains, kind => kind.name);

        /// <summary>The id that a map has for the kind of edge or link of this name.</summary>
        public int EdgeId(string edge) => 1 + IndexOf(edge, "kind of edge", edgeKinds, kind => kind.name);

        /// <summary>The number that a map has for the profile of this name.</summary>
        public int ProfileId(string profile) => IndexOf(profile, nameof(profile), profiles, settings => settings.name);

        /// <summary>The terrain that has an id, or null for a hole, an obstacle or an id past the last.</summary>
        public TerrainKind? KindOf(int terrain) =>
            terrain >= FirstKind && terrain - FirstKind < terrains.Count ? terrains[terrain - FirstKind] : null;

        /// <summary>The kind of edge that has an id, or null for 0 or an id past the last.</summary>
        public EdgeKind? EdgeKindOf(int edge) => edge >= 1 && edge <= edgeKinds.Count ? edgeKinds[edge - 1] : null;

        /// <summary>What it costs a profile to enter a terrain, or 0 if it cannot.</summary>
        public int CostOf(int profile, int terrain)
        {
            ProfileSettings settings = profiles[Require.Within(profile, 0, profiles.Count - 1, nameof(profile))];
            TerrainKind? kind = KindOf(terrain);
            foreach (TerrainCost own in settings.costs)
            {
                if (own.terrain == kind?.name)
                {
                    return own.cost;
                }
            }
            return kind?.cost ?? 0;
        }

        private int IndexOf<T>(string wanted, string noun, List<T> items, System.Func<T, string> nameOf)
        {
            for (int i = 0; i < items.Count; i++)
            {
                if (nameOf(items[i]) == wanted)
                {
                    return i;
                }
            }
            string known = string.Join("\", \"", items.Select(nameOf));
            throw Require.Invalid($"the terrain set \"{name}\" has no {noun} \"{wanted}\"; it has \"{known}\"");
        }
    }
}
