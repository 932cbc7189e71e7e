#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Tilemaps;
using static Tilemarch.Areas;

namespace Tilemarch
{
    /// <summary>A board's Tilemaps as they lie now. It reads them, and changes nothing in them.</summary>
    internal sealed partial class TilemapLayers
    {
        public TilemapLayers(TilemapBoard board)
        {
            Tilemap first = board.ground.Find(layer => layer != null)
                ?? throw SceneParts.Fault($"the board \"{board.name}\" has no ground Tilemap; add one to its Ground");
            Frame = new GridFrame(first);
            Storey = Require.Within(board.storey, 2, ushort.MaxValue, $"the storey of the board \"{board.name}\"");
            Ground = Placement.OfGround(Frame, board.ground, Storey, out List<Placement> levels);
            Obstacles = Placement.OnGround(Frame, board.obstacles, levels);
            Edges = Placement.OnGround(Frame, board.edges, levels);
            Floors = 1 + All.Max(layer => layer.Floor);
            // Flat-top hexes differ only in how they are drawn.
            Grid = Frame.IsHex ? GridKind.HexOddR : board.diagonals ? GridKind.Square8 : GridKind.Square4;
        }

        /// <summary>That of the first ground Tilemap, whose cells are the board's.</summary>
        public GridFrame Frame { get; }

        public Layer[] Ground { get; }
        public Layer[] Obstacles { get; }
        public Layer[] Edges { get; }
        public GridKind Grid { get; }
        public int Floors { get; }
        public int Storey { get; }

        public IEnumerable<Layer> All => Ground.Concat(Obstacles).Concat(Edges);

        public bool HasHeights => Frame.ZIsHeight || Ground.Any(layer => layer.Height != 0);

        // With one floor, y may be anything, and so holds no floor.
        public int FloorOf(Cell cell) => Floors > 1 ? cell.Floor : 0;

        public Cell ColumnOf(Cell cell) => Floors > 1 ? cell.Column : cell;

        public static Cell On(Cell column, int floor) =>
            floor > 0 && column.Y == (short)column.Y ? column.OnFloor(floor) : column;

        public Layer? Find(Tilemap tilemap) => All.FirstOrDefault(layer => layer.Tilemap == tilemap);

        public Area LooseBounds() => Ground.Select(layer => layer.LooseBounds).Aggregate(Union);

        /// <summary>The least area that holds all the ground. A Tilemap's own bounds outlive erased tiles.</summary>
        public Area TightBounds() => Ground
            .SelectMany(layer => layer.TilesIn(layer.LooseBounds))
            .Aggregate(default(Area), (tight, at) => Union(tight, AreaOf(at.Column)));

        public static void RequireFits(Area area, TilemapBoard board)
        {
            if (area.Width > TacticsMap.MaxSide || area.Height > TacticsMap.MaxSide
                || area.Width * area.Height > TacticsMap.MaxCells)
            {
                throw SceneParts.Fault(
                    $"the board \"{board.name}\" would be {area}, which is more than {TacticsMap.MaxSide} cells a side "
                    + $"or {TacticsMap.MaxCells} in all; erase any stray tile, or lessen its margin",
                    TilemarchStatus.Limit);
            }
        }

        /// <summary>Refuses ground in <paramref name="area"/> that the board has no cell for.</summary>
        public void RequireOnBoard(Area area, Area board)
        {
            foreach (Layer layer in Ground)
            {
                Area wanted = Overlap(area, layer.LooseBounds);
                if (Union(wanted, board).Equals(board))
                {
                    continue;
                }
                foreach (var (column, _, tile) in layer.TilesIn(wanted).Where(at => !board.Contains(at.Column)))
                {
                    throw SceneParts.Fault(
                        $"the tile {layer.Describe(tile, column)} is outside the board, which is {board}; "
                        + "give the board a margin, or disable and enable it to build a new map",
                        TilemarchStatus.OffBoard);
                }
            }
        }

        /// <summary>
        /// Each column's top tile on a floor and its height, row by row, and the obstacles as terrain.
        /// </summary>
        public (TileBase?[] Tiles, ushort[] Terrain, int[] Heights) ReadTops(Area area, int floor)
        {
            int IndexOf(Cell column) => column.X - area.X + ((column.Y - area.Y) * area.Width);
            var top = new TileBase?[area.Width * area.Height];
            var (terrain, heights) = (new ushort[top.Length], new int[top.Length]);
            foreach (Layer layer in Ground.Where(layer => layer.Floor == floor))
            {
                foreach ((Cell column, int z, TileBase tile) in layer.TilesIn(area))
                {
                    int i = IndexOf(column), height = layer.HeightAt(z);
                    if (height != (short)height)
                    {
                        throw Require.OutOfRange(
                            height, short.MinValue, short.MaxValue, $"the z of {layer.Describe(tile, column)}");
                    }
                    if (top[i] is not null && layer.Drapes)
                    {
                        top[i] = tile;
                    }
                    else if (top[i] is null || height >= heights[i])
                    {
                        (top[i], heights[i]) = (tile, height);
                    }
                }
            }
            foreach (Layer layer in Obstacles.Where(layer => layer.Floor == floor))
            {
                foreach ((Cell column, _, _) in layer.TilesIn(area))
                {
                    terrain[IndexOf(column)] = TerrainSet.Obstacle;
                }
            }
            return (top, terrain, heights);
        }

        /// <summary>The terrain and heights of an area of one floor, row by row.</summary>
        public (ushort[] Terrain, short[] Heights) Read(Area area, int floor, TerrainTable table, Strays strays)
        {
            (TileBase?[] tiles, ushort[] terrain, int[] painted) = ReadTops(area, floor);
            var heights = new short[tiles.Length];
            for (int i = 0; i < tiles.Length; i++)
            {
                if (tiles[i] is not TileBase tile)
                {
                    continue;
                }
                var column = new Cell(area.X + (i % area.Width), area.Y + (i / area.Width));
                bool known = table.TryGetId(tile, out ushort id);
                if (terrain[i] != TerrainSet.Obstacle)
                {
                    terrain[i] = id;
                    if (!known)
                    {
                        strays.Note(tile, column, floor);
                    }
                }
                int height = painted[i] + table.HeightOf(id);
                heights[i] = height == (short)height ? (short)height : throw Require.OutOfRange(
                    height, short.MinValue, short.MaxValue, $"the height of \"{tile.name}\" at {column}");
            }
            return (terrain, heights);
        }
    }
}
