#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Tilemaps;

namespace Tilemarch.Editing
{
    /// <summary>
    /// The Inspector fills a list's new element with a copy of the last, or with zeros. This notes the lengths before
    /// an edit, and afterwards gives each such element the defaults of its kind.
    /// </summary>
    internal sealed class NewElements
    {
        private readonly Dictionary<string, int> lengths = new Dictionary<string, int>();
        private readonly Action visitLists;
        private Action? beforeChange;

        public NewElements(TerrainSet set) => (visitLists = () => Visit(set))();

        public NewElements(TilemapBoard board) => (visitLists = () => Visit(board))();

        public void Mend(Action beforeEachChange)
        {
            beforeChange = beforeEachChange;
            visitLists();
        }

        private static string FreeName(string stem, IEnumerable<string> taken)
        {
            var names = new HashSet<string>(taken);
            return Enumerable.Range(1, names.Count + 1).Select(n => $"{stem} {n}").First(name => !names.Contains(name));
        }

        private static string? Named(string name) => string.IsNullOrEmpty(name) ? null : name;

        private void Visit(TilemapBoard board)
        {
            Visit<Tilemap>("ground", board.ground, tilemap => tilemap, () => null!);
            Visit<Tilemap>("obstacles", board.obstacles, tilemap => tilemap, () => null!);
            Visit<Tilemap>("edges", board.edges, tilemap => tilemap, () => null!);
        }

        private void Visit(TerrainSet set)
        {
            Visit("terrains", set.terrains, kind => Named(kind.name), () =>
                new TerrainKind { name = FreeName("Terrain", set.terrains.Select(kind => kind.name)) });
            Visit("edgeKinds", set.edgeKinds, kind => Named(kind.name), () =>
                new EdgeKind { name = FreeName("Edge", set.edgeKinds.Select(kind => kind.name)) });
            Visit("profiles", set.profiles, profile => Named(profile.name), () =>
                new ProfileSettings { name = FreeName("Profile", set.profiles.Select(profile => profile.name)) });
            for (int i = 0; i < set.terrains.Count; i++)
            {
                Visit<TileBase>($"terrain {i}", set.terrains[i].tiles, tile => tile, () => null!);
            }
            for (int i = 0; i < set.edgeKinds.Count; i++)
            {
                Visit($"edge {i}", set.edgeKinds[i].tiles, tile => tile, () => default);
            }
            for (int i = 0; i < set.profiles.Count; i++)
            {
                Visit(set, set.profiles[i], i);
            }
        }

        /// <summary>A new rule is about the first thing that has none, and at first changes nothing.</summary>
        private void Visit(TerrainSet set, ProfileSettings profile, int number)
        {
            Visit($"costs {number}", profile.costs, own => Named(own.terrain), () =>
                set.terrains.Find(kind => !profile.costs.Exists(own => own.terrain == kind.name)) is TerrainKind free
                    ? new TerrainCost(free.name, free.cost)
                    : new TerrainCost("", 1));
            Visit($"rules {number}", profile.terrainRules, rule => Named(rule.terrain), () => new TerrainRule
            {
                terrain = set.terrains.Find(kind => !profile.terrainRules.Exists(rule => rule.terrain == kind.name))
                    ?.name ?? "",
            });
            Visit($"edges {number}", profile.edges, rule => Named(rule.edge), () =>
                set.edgeKinds.Find(kind => !profile.edges.Exists(rule => rule.edge == kind.name))?.Rule
                ?? new EdgeRule { edge = "" });
        }

        private void Visit<T>(string path, List<T> list, Func<T, object?> keyOf, Func<T> fresh)
        {
            if (lengths.TryAdd(path, list.Count))
            {
                return;
            }
            // What was dragged in, or came with a reordered parent, has a key of its own.
            var keys = list.ConvertAll(element => keyOf(element));
            for (int i = lengths[path]; i < list.Count; i++)
            {
                if (keys[i] is null || (i > 0 && keys[i]!.Equals(keys[i - 1])))
                {
                    beforeChange?.Invoke();
                    list[i] = fresh();
                }
            }
        }
    }
}
