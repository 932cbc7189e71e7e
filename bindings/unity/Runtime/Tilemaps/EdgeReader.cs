#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;
using static Tilemarch.TilemapLayers;

namespace Tilemarch
{
    /// <summary>Turns the tiles of a board's edge Tilemaps into edges.</summary>
    internal sealed class EdgeReader
    {
        // The cosine of 10 degrees.
        private const float SameDirection = 0.985f;

        private readonly TilemapLayers layers;
        private readonly TerrainTable table;
        private readonly Area board;
        private readonly GridKind grid;
        private readonly List<Cell> neighbours = new List<Cell>();

        public EdgeReader(TilemapLayers layers, TerrainTable table, TacticsMap map) =>
            (this.layers, this.table, board, grid) = (layers, table, map.Bounds, map.Grid);

        /// <summary>The kind of each step that has been read, in one direction.</summary>
        public Dictionary<(Cell From, Cell To), int> Kinds { get; } = new();

        public Strays Strays { get; } = new Strays();

        /// <summary>Reads the edges with an end in an area. Those that lead off the board are left out.</summary>
        public void Read(Area area)
        {
            Area near = Areas.Grown(area, 1);
            foreach (Layer layer in layers.Edges)
            {
                var tiles = layer.TilesIn(near).Where(at => IsKnown(at.Tile, at.Column, layer)).ToList();
                var shapes = tiles
                    .SelectMany(at => table.EdgesOf(at.Tile)!.Select(edge => (at.Column, edge.Kind, edge.Where.shape)))
                    .ToHashSet();
                var claims = new Dictionary<(Cell From, Cell To), (int Kind, TileBase Tile, Cell Column)>();
                foreach ((Cell column, int z, TileBase tile) in tiles)
                {
                    foreach ((int kind, EdgeTile where) in table.EdgesOf(tile)!)
                    {
                        IEnumerable<Cell> across = where.shape == EdgeShape.Sides
                            ? Named(layer, column, z, where)
                            : Shaped(column, where.shape, other => shapes.Contains((other, kind, where.shape)));
                        foreach (var step in across.SelectMany(other => Steps(column, other, where.way, area)))
                        {
                            if (!claims.TryAdd(step, (kind, tile, column)) && claims[step].Kind != kind)
                            {
                                throw SceneParts.Fault(
                                    $"the tiles {layer.Describe(claims[step].Tile, claims[step].Column)} and "
                                    + $"{layer.Describe(tile, column)} give one edge two kinds; erase one, or paint "
                                    + "the one that should win on a later edge Tilemap");
                            }
                            Kinds[(On(step.From, layer.Floor), On(step.To, layer.Floor))] = kind;
                        }
                    }
                }
            }
        }

        private static CellSides SideToward(Vector3 drawn)
        {
            float least = (Math.Abs(drawn.x) + Math.Abs(drawn.y)) / 100;
            int Sign(float part) => Math.Abs(part) < least ? 0 : Math.Sign(part);
            return (Sign(drawn.x), Sign(drawn.y)) switch
            {
                (-1, -1) => CellSides.DownLeft,
                (-1, 0) => CellSides.Left,
                (-1, 1) => CellSides.UpLeft,
                (0, 1) => CellSides.Up,
                (1, 1) => CellSides.UpRight,
                (1, 0) => CellSides.Right,
                (1, -1) => CellSides.DownRight,
                _ => CellSides.Down,
            };
        }

        private bool IsKnown(TileBase tile, Cell column, Layer layer)
        {
            if (table.EdgesOf(tile) == null)
            {
                Strays.Note(tile, column, layer.Floor);
            }
            return table.EdgesOf(tile) != null;
        }

        private IEnumerable<(Cell From, Cell To)> Steps(Cell column, Cell other, EdgeWay way, Area area)
        {
            bool wanted = board.Contains(column) && board.Contains(other)
                && (area.Contains(column) || area.Contains(other));
            if (wanted && way != EdgeWay.Entering)
            {
                yield return (column, other);
            }
            if (wanted && way != EdgeWay.Leaving)
            {
                yield return (other, column);
            }
        }

        private List<Cell> Shaped(Cell column, EdgeShape shape, Predicate<Cell> isAlike)
        {
            bool sidesOnly = shape == EdgeShape.Outline && grid == GridKind.Square8;
            (sidesOnly ? GridKind.Square4 : grid).Neighbours(column, neighbours);
            return neighbours.FindAll(other => isAlike(other) == (shape == EdgeShape.Joins));
        }

        private IEnumerable<Cell> Named(Layer layer, Cell column, int z, EdgeTile where)
        {
            GridFrame frame = layer.Frame;
            Vector3 Toward(Cell other) =>
                (Vector2)frame.Drawn(frame.LocalOf(frame.CellsTo(other) - frame.CellsTo(column)));
            grid.Neighbours(column, neighbours);
            CellSides present = neighbours.Aggregate(CellSides.None, (all, other) => all | SideToward(Toward(other)));
            // The Inspector's Everything sets every bit.
            if ((where.sides & ~present) != 0 && (byte)where.sides != byte.MaxValue)
            {
                throw SceneParts.Fault(
                    $"the tile {layer.Describe(where.tile!, column)} is on the side {where.sides & ~present}, where "
                    + $"this board has no neighbour; in {table.Label}, choose among {present}");
            }
            Matrix4x4 turn = layer.Tilemap.GetTransformMatrix(layer.ToOwn(column, z));
            foreach (Cell named in neighbours.Where(other => (where.sides & SideToward(Toward(other))) != 0))
            {
                Vector3 turned = turn.MultiplyVector(Toward(named)).normalized;
                int faced =
                    neighbours.FindIndex(other => Vector3.Dot(Toward(other).normalized, turned) > SameDirection);
                yield return faced >= 0 ? neighbours[faced] : throw SceneParts.Fault(
                    $"the tile {layer.Describe(where.tile!, column)} is turned so that its side faces no neighbour; "
                    + "paint it again unturned, or flipped");
            }
        }
    }
}
