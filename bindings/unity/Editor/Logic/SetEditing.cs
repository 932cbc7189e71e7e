#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Tilemaps;

namespace Tilemarch.Editing
{
    /// <summary>What the Terrain Set's inspector shows and does.</summary>
    internal static class SetEditing
    {
        public static List<string> Names(TerrainSet set, SetList list) => list switch
        {
            SetList.Terrains => set.terrains.ConvertAll(kind => kind.name),
            SetList.EdgeKinds => set.edgeKinds.ConvertAll(kind => kind.name),
            _ => set.profiles.ConvertAll(profile => profile.name),
        };

        /// <summary>A menu would take a slash in a name for the start of a submenu.</summary>
        public static string[] ForMenu(IEnumerable<string> names) =>
            names.Select(name => name.Replace('/', '\u2215')).ToArray();

        /// <summary>
        /// A dropdown's values and labels. A name that the set lacks stays among them, so it is not lost.
        /// </summary>
        public static (List<string> Values, string[] Labels) Choices(TerrainSet set, NameOfAttribute of, string current)
        {
            List<string> values = Names(set, of.List), labels = new List<string>(values);
            if (of.Blank != null)
            {
                values.Insert(0, "");
                labels.Insert(0, $"({of.Blank})");
            }
            if (!values.Contains(current))
            {
                values.Add(current);
                labels.Add(current.Length == 0 ? "(Choose)" : $"{current} (missing)");
            }
            return (values, ForMenu(labels));
        }

        /// <summary>Sets one cell of the matrix of costs. A profile keeps only the costs that differ for it.</summary>
        public static void SetCost(TerrainKind terrain, ProfileSettings profile, int cost)
        {
            profile.costs.RemoveAll(own => own.terrain == terrain.name);
            if (cost != terrain.cost)
            {
                profile.costs.Add(new TerrainCost(terrain.name, cost));
            }
        }

        /// <summary>
        /// The tiles that the open scenes' boards need from a set, and the list that each belongs in.
        /// </summary>
        public static List<(TileBase Tile, SetList List)> Unassigned(TerrainSet set)
        {
            var (table, found) = (new TerrainTable(set), new List<(TileBase, SetList)>());
            foreach (TilemapBoard board in SceneParts.Enabled<TilemapBoard>().Where(board => board.terrainSet == set))
            {
                try
                {
                    var (layers, strays) = (new TilemapLayers(board), new Strays());
                    Area area = layers.TightBounds();
                    TilemapLayers.RequireFits(area, board);
                    for (int floor = 0; floor < layers.Floors; floor++)
                    {
                        layers.Read(area, floor, table, strays);
                    }
                    found.AddRange(strays.Tiles.Select(tile => (tile, SetList.Terrains)));
                    found.AddRange(layers.Edges.SelectMany(layer => layer.TilesIn(layer.LooseBounds))
                        .Where(at => table.EdgesOf(at.Tile) == null).Select(at => (at.Tile, SetList.EdgeKinds)));
                }
                catch (TilemarchException)
                {
                    // The fault is the board's, and its own inspector shows it.
                }
            }
            // A tile that the set lists with a fault is shown as that fault.
            return found.Distinct().Where(stray => !Lists(set, stray.Item1, stray.Item2)).ToList();
        }

        /// <summary>
        /// Adds a tile to an element of a list, or past its end, to a new one that is named after it.
        /// </summary>
        public static void Assign(TerrainSet set, TileBase tile, SetList list, int index)
        {
            List<string> names = Names(set, list);
            string name = Enumerable.Range(1, names.Count + 1)
                .Select(n => n == 1 ? tile.name : $"{tile.name} {n}").First(free => !names.Contains(free));
            if (list == SetList.Terrains)
            {
                if (index == names.Count)
                {
                    set.terrains.Add(new TerrainKind { name = name });
                }
                set.terrains[index].tiles.Add(tile);
                return;
            }
            if (index == names.Count)
            {
                set.edgeKinds.Add(new EdgeKind { name = name });
            }
            set.edgeKinds[index].tiles.Add(new EdgeTile { tile = tile });
        }

        private static bool Lists(TerrainSet set, TileBase tile, SetList list) => list == SetList.Terrains
            ? set.terrains.Exists(kind => kind.tiles.Contains(tile))
            : set.edgeKinds.Exists(kind => kind.tiles.Exists(where => where.tile == tile));
    }
}
