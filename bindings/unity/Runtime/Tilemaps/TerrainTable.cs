#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Tilemaps;

namespace Tilemarch
{
    /// <summary>A <see cref="TerrainSet"/> that has been checked, so that applying it cannot fail halfway.</summary>
    internal sealed class TerrainTable
    {
        private readonly Dictionary<TileBase, ushort> ids = new Dictionary<TileBase, ushort>();
        private readonly Dictionary<TileBase, List<(int, EdgeTile)>> edges = new();
        private readonly List<MoveProfile> profiles = new List<MoveProfile>();
        private readonly List<int> opaque = new List<int>(), opaqueEdges = new List<int>();
        private readonly int[] costs, heights, cover, edgeCover;

        /// <summary>Reads all of the set that it can. Use the result only if it has no <see cref="Faults"/>.</summary>
        public TerrainTable(TerrainSet set)
        {
            Label = $"the terrain set \"{set.name}\"";
            int count = TerrainSet.FirstKind + set.terrains.Count;
            (costs, heights, cover) = (new int[count], new int[count], new int[count]);
            edgeCover = new int[1 + set.edgeKinds.Count];

            Check(SetList.Terrains, () => AddObstacles(set));
            CheckNames(
                SetList.Terrains, set.terrains.ConvertAll(kind => kind.name), "terrains", 1, ushort.MaxValue - 1);
            for (int id = TerrainSet.FirstKind; id < count; id++)
            {
                Check(SetList.Terrains, () => AddTerrain(set, (ushort)id));
            }
            CheckNames(
                SetList.EdgeKinds, set.edgeKinds.ConvertAll(kind => kind.name), "kinds of edge", 0, byte.MaxValue);
            for (int id = 1; id < edgeCover.Length; id++)
            {
                Check(SetList.EdgeKinds, () => AddEdgeKind(set.EdgeKindOf(id)!, id));
            }
            CheckNames(
                SetList.Profiles, set.profiles.ConvertAll(own => own.name), "profiles", 1, TacticsMap.MaxProfiles);
            foreach (ProfileSettings profile in set.profiles)
            {
                Check(SetList.Profiles, () => AddProfile(set, profile));
            }
        }

        /// <summary>How messages name the set.</summary>
        public string Label { get; }

        /// <summary>The first fault of each element, and the list that holds it.</summary>
        public List<(SetList List, TilemarchException Fault)> Faults { get; } = new();

        public bool HasHeights { get; private set; }

        public static TerrainTable Checked(TerrainSet set)
        {
            var table = new TerrainTable(set);
            return table.Faults.Count == 0 ? table : throw table.Faults[0].Fault;
        }

        public bool TryGetId(TileBase tile, out ushort id) => ids.TryGetValue(tile, out id);

        public int HeightOf(int terrain) => heights[terrain];

        /// <summary>The edges that a tile stands for, or null if it is in no kind of edge.</summary>
        public List<(int Kind, EdgeTile Where)>? EdgesOf(TileBase tile) => edges.GetValueOrDefault(tile);

        public void ApplyTo(TacticsMap map)
        {
            for (int number = 0; number < profiles.Count; number++)
            {
                map.SetProfile(number, profiles[number]);
            }
            map.SetOpaque(opaque.ToArray());
            map.SetOpaqueEdges(opaqueEdges.ToArray());
            map.SetCover(cover, edgeCover);
        }

        private static void RequireDistinct(IEnumerable<string> names, string complaint)
        {
            var seen = new HashSet<string>();
            foreach (string name in names.Where(name => !seen.Add(name)))
            {
                throw Require.Invalid($"{complaint} \"{name}\"");
            }
        }

        private void Check(SetList list, Action read)
        {
            try
            {
                read();
            }
            catch (TilemarchException fault)
            {
                Faults.Add((list, fault));
            }
        }

        private void CheckNames(SetList list, List<string> names, string noun, int least, int most) => Check(list, () =>
        {
            Require.Within(names.Count, least, most, $"the number of {noun} in {Label}");
            RequireDistinct(names, $"{Label} has two {noun} named");
        });

        private void AddObstacles(TerrainSet set)
        {
            cover[TerrainSet.Obstacle] =
                Require.Within(set.obstacleCover, 0, byte.MaxValue, $"the obstacle cover of {Label}");
            if (set.obstaclesBlockSight)
            {
                opaque.Add(TerrainSet.Obstacle);
            }
        }

        private void AddTerrain(TerrainSet set, ushort id)
        {
            TerrainKind kind = set.KindOf(id)!;
            string label = $"\"{kind.name}\" in {Label}";
            costs[id] = Require.Within(kind.cost, 0, ushort.MaxValue, $"the cost of {label}");
            cover[id] = Require.Within(kind.cover, 0, byte.MaxValue, $"the cover of {label}");
            heights[id] = Require.Within(kind.height, short.MinValue, short.MaxValue, $"the height of {label}");
            HasHeights |= kind.height != 0;
            if (kind.blocksSight)
            {
                opaque.Add(id);
            }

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

        private void AddEdgeKind(EdgeKind kind, int id)
        {
            string label = $"\"{kind.name}\" in {Label}";
            _ = kind.Rule.ToCrossing(label);
            edgeCover[id] = Require.Within(kind.cover, 0, byte.MaxValue, $"the cover of {label}");
            if (kind.blocksSight)
            {
                opaqueEdges.Add(id);
            }
            foreach (EdgeTile where in kind.tiles.Where(where => where.tile != null))
            {
                if (where.shape == EdgeShape.Sides && where.sides == CellSides.None)
                {
                    throw Require.Invalid(
                        $"the tile \"{where.tile!.name}\" of {label} has no sides; tick some, or change its shape");
                }
                edges.TryAdd(where.tile!, new List<(int, EdgeTile)>());
                edges[where.tile!].Add((id, where));
            }
        }

        private void AddProfile(TerrainSet set, ProfileSettings profile)
        {
            string label = $"the profile \"{profile.name}\" in {Label}";
            RequireDistinct(profile.costs.Select(own => own.terrain), $"{label} has two costs for");
            var ownCosts = (int[])costs.Clone();
            foreach (TerrainCost own in profile.costs)
            {
                ownCosts[set.TerrainId(own.terrain)] =
                    Require.Within(own.cost, 0, ushort.MaxValue, $"the cost of \"{own.terrain}\" for {label}");
            }
            profiles.Add(profile.ToProfile(set, ownCosts, label));
        }
    }
}
