#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Tilemaps;

namespace Tilemarch
{
    /// <summary>A <see cref="TerrainSet"/> that has been checked, so that applying it cannot fail halfway.</summary>
    internal sealed class TerrainTable
    {
        private readonly Dictionary<TileBase, ushort> ids = new Dictionary<TileBase, ushort>();
        private readonly List<MoveProfile> profiles = new List<MoveProfile>();
        private readonly List<int> opaque = new List<int>();

        public TerrainTable(TerrainSet set)
        {
            Label = $"the terrain set \"{set.name}\"";
            Require.Within(set.profiles.Count, 1, TacticsMap.MaxProfiles, $"the number of profiles in {Label}");
            Require.Within(set.terrains.Count, 1, ushort.MaxValue - 1, $"the number of terrains in {Label}");
            RequireDistinct(set.terrains.Select(kind => kind.name), $"{Label} has two terrains named");
            RequireDistinct(set.profiles.Select(profile => profile.name), $"{Label} has two profiles named");

            var costs = new int[TerrainSet.FirstKind + set.terrains.Count];
            for (int id = TerrainSet.FirstKind; id < costs.Length; id++)
            {
                TerrainKind kind = set.KindOf(id)!;
                costs[id] = Require.Within(kind.cost, 0, ushort.MaxValue, $"the cost of \"{kind.name}\" in {Label}");
                AddTiles(set, kind, (ushort)id);
                if (kind.blocksSight)
                {
                    opaque.Add(id);
                }
            }
            if (set.obstaclesBlockSight)
            {
                opaque.Add(TerrainSet.Obstacle);
            }
            foreach (ProfileSettings profile in set.profiles)
            {
                AddProfile(set, profile, (int[])costs.Clone());
            }
        }

        /// <summary>How messages name the set.</summary>
        public string Label { get; }

        public bool TryGetId(TileBase tile, out ushort id) => ids.TryGetValue(tile, out id);

        public void ApplyTo(TacticsMap map)
        {
            for (int number = 0; number < profiles.Count; number++)
            {
                map.SetProfile(number, profiles[number]);
            }
            map.SetOpaque(opaque.ToArray());
        }

        private static void RequireDistinct(IEnumerable<string> names, string complaint)
        {
            var seen = new HashSet<string>();
            foreach (string name in names.Where(name => !seen.Add(name)))
            {
                throw Require.Invalid($"{complaint} \"{name}\"");
            }
        }

        private void AddTiles(TerrainSet set, TerrainKind kind, ushort id)
        {
            // The Inspector leaves empty slots, and a deleted tile leaves one too.
            foreach (TileBase tile in kind.tiles.Where(tile => tile != null))
            {
                if (!ids.TryAdd(tile, id) && ids[tile] != id)
                {
                    string first = set.KindOf(ids[tile])!.name;
                    throw Require.Invalid(
                        $"{Label} has the tile \"{tile.name}\" in both \"{first}\" and \"{kind.name}\"");
                }
            }
        }

        private void AddProfile(TerrainSet set, ProfileSettings profile, int[] costs)
        {
            string label = $"the profile \"{profile.name}\" in {Label}";
            RequireDistinct(profile.costs.Select(own => own.terrain), $"{label} has two costs for");
            foreach (TerrainCost own in profile.costs)
            {
                costs[set.TerrainId(own.terrain)] =
                    Require.Within(own.cost, 0, ushort.MaxValue, $"the cost of \"{own.terrain}\" for {label}");
            }
            profiles.Add(profile.ToProfile(set, costs, label));
        }
    }
}
