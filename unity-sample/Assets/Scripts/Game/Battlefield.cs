#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch.Sample
{
    /// <summary>
    /// Does in code what you would do in the editor: paints Tilemaps, fills in a terrain set, and gives both to a
    /// <see cref="TilemapBoard"/>.
    /// </summary>
    internal sealed class Battlefield
    {
        private readonly TerrainSet set;
        private readonly TerrainArt art;
        private readonly EdgeArt edgeArt;
        private readonly Tilemap ground, features, walls, bridge;
        private readonly Dictionary<string, Tilemap> edges = new();

        public Battlefield(Stage stage, Scenario scenario)
        {
            (art, edgeArt) = (new TerrainArt(stage, scenario.Hex), new EdgeArt(stage));
            var cellSize = new Vector2(scenario.Hex ? 0.8659766f : 1, 1);
            Grid grid = stage.AddGrid("Board", new Vector2(scenario.Hex ? 0.4f : 0, 0), cellSize, scenario.Hex);
            (ground, features) = (stage.AddLayer(grid, "Ground"), stage.AddLayer(grid, "Features"));
            foreach (string kind in new[] { "river", "fence", "wall", "window", "door" })
            {
                edges[kind] = stage.AddLayer(grid, kind);
            }
            (walls, bridge) = (stage.AddLayer(grid, "Walls"), stage.AddLayer(grid, "Bridge"));

            Board = grid.gameObject.AddComponent<TilemapBoard>();
            Board.terrainSet = set = stage.Keep(Terrains(zonesOfControl: scenario.Hex));
            Board.ground.AddRange(new[] { ground, features });
            Board.obstacles.Add(walls);
            Board.edges.AddRange(edges.Values);
            (Board.storey, Board.followTiles) = (2, true);
            if (scenario.Cells.Any(scenario.IsBridged))
            {
                bridge.gameObject.AddComponent<TilemapLevel>().floor = 1;
                Board.ground.Add(bridge);
            }

            foreach (Vector2Int cell in scenario.Cells.Where(cell => scenario[cell] != ' '))
            {
                Paint(scenario, cell);
            }
            foreach (var pieces in scenario.EdgePieces.GroupBy(piece => (piece.Kind, piece.Cell)))
            {
                PaintEdge(
                    pieces.Key.Kind, pieces.Key.Cell, pieces.Aggregate(CellSides.None, (all, one) => all | one.Side));
            }
            // The board has read its terrain set by the time that a door opens, so these are listed now.
            EdgeTile("open door", CellSides.Right);
            EdgeTile("open door", CellSides.Up);
        }

        public TilemapBoard Board { get; }

        public void PaintEdge(string kind, Vector2Int cell, CellSides sides) =>
            edges[kind == "open door" ? "door" : kind].SetTile((Vector3Int)cell, EdgeTile(kind, sides));

        private static TerrainSet Terrains(bool zonesOfControl)
        {
            var set = ScriptableObject.CreateInstance<TerrainSet>();
            set.terrains = new()
            {
                new() { name = "plain", cost = 1 },
                new() { name = "forest", cost = 2 },
                new() { name = "mountain", cost = 3, blocksSight = true },
                new() { name = "water", cost = 0 },
                new() { name = "crates", cost = 0, cover = 1 },
                new() { name = "ramp", cost = 1, height = 1 },
            };
            set.edgeKinds = new()
            {
                new() { name = "wall", barred = true, blocksSight = true, cover = 1 },
                new() { name = "window", barred = true, cover = 1 },
                new() { name = "door", extra = 1, blocksSight = true },
                new() { name = "open door" },
                new() { name = "fence", extra = 1, cover = 1 },
                new() { name = "river", exhausts = true },
            };
            set.profiles = new()
            {
                new() { name = "Foot", limitClimb = true, climb = 1, limitDrop = true, drop = 1 },
                new()
                {
                    name = "Horse",
                    costs = { new("forest", 3), new("mountain", 0) },
                    edges = { new() { edge = "door", barred = true }, new() { edge = "open door", barred = true } },
                    limitClimb = true,
                    climb = 1,
                    limitDrop = true,
                    drop = 1,
                    headroom = 3,
                },
                new()
                {
                    name = "Flying",
                    costs = { new("forest", 1), new("mountain", 1), new("water", 1) },
                    edges = { new() { edge = "river" }, new() { edge = "fence" } },
                },
            };
            set.profiles.ForEach(profile => profile.zoneStops = zonesOfControl);
            return set;
        }

        private Tile EdgeTile(string kind, CellSides sides)
        {
            Tile tile = edgeArt.Edge(kind, sides);
            var tiles = set.EdgeKindOf(set.EdgeId(kind))!.tiles;
            if (!tiles.Exists(known => known.tile == tile))
            {
                tiles.Add(new EdgeTile { tile = tile, sides = sides });
            }
            return tile;
        }

        private void Paint(Scenario scenario, Vector2Int cell)
        {
            void Put(Tilemap layer, Tile tile, string terrain)
            {
                layer.SetTile((Vector3Int)cell, tile);
                var tiles = set.KindOf(set.TerrainId(terrain))!.tiles;
                if (!tiles.Contains(tile))
                {
                    tiles.Add(tile);
                }
            }

            bool light = ((cell.x + cell.y) & 1) == 0, tufted = ((cell.x * cell.x * 3) + (cell.y * 5)) % 7 == 0;
            bool indoors = scenario[cell] == '_'
                || (scenario[cell + Vector2Int.up], scenario[cell + Vector2Int.down]) == ('_', '_');
            Put(ground, indoors ? art.Flagstones : art.Grass(light, tufted), "plain");
            bool lower = scenario[cell + Vector2Int.up] == scenario[cell];
            if (scenario.IsBridged(cell))
            {
                Put(bridge, art.Deck(lower), "plain");
            }
            switch (scenario[cell])
            {
                case 'f':
                    Put(features, art.Forest, "forest");
                    break;
                case 'm':
                    Put(features, art.Mountain, "mountain");
                    break;
                case '~' or '&':
                    Put(features, art.Water(side => scenario[cell + side] is '~' or '=' or '&' or null), "water");
                    break;
                case '=':
                    Put(features, art.Bridge, "plain");
                    break;
                case 'c':
                    Put(features, art.Crates, "crates");
                    break;
                case '^':
                    Put(features, art.Ramp(lower, risesRight: scenario.IsBridged(cell + Vector2Int.right)), "ramp");
                    break;
                case '#' or '%':
                    walls.SetTile((Vector3Int)cell, art.Wall);
                    break;
            }
        }
    }
}
