#nullable enable
using System;
using System.Collections.Generic;
using Tilemarch.Native;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    // Terrain, heights, edges and links.
    public sealed unsafe partial class TacticsMap
    {
        /// <summary>Sets a cell's terrain id, from 0 to 65535.</summary>
        public void SetTerrain(Cell cell, int terrain)
        {
            ushort value = (ushort)Require.Within(terrain, 0, ushort.MaxValue, nameof(terrain));
            SetTerrain(AreaOf(cell), new ReadOnlySpan<ushort>(&value, 1));
        }

        /// <summary>Sets the terrain ids of an area, row by row.</summary>
        public void SetTerrain(Area area, ReadOnlySpan<ushort> terrain)
        {
            TilemarchArea native = ToNative(area);
            fixed (ushort* values = terrain)
            {
                Check(tilemarch_terrain_set(Handle, &native, values, (uint)terrain.Length));
            }
        }

        /// <summary>Sets the terrain ids of floor 0 from <c>terrain[x, y]</c>, counted from its lowest cell.</summary>
        public void SetTerrain(int[,] terrain) => SetTerrain(terrain, 0);

        /// <summary>Sets the terrain ids of a floor from <c>terrain[x, y]</c>, counted from its lowest cell.</summary>
        public void SetTerrain(int[,] terrain, int floor)
        {
            _ = terrain ?? throw new ArgumentNullException(nameof(terrain));
            Area bounds = Bounds;
            if (terrain.GetLength(0) != bounds.Width || terrain.GetLength(1) != bounds.Height)
            {
                throw Require.Invalid(
                    $"terrain[x, y] is {terrain.GetLength(0)} x {terrain.GetLength(1)}, but the board is {bounds}");
            }
            var rows = new ushort[terrain.Length];
            for (int x = 0; x < bounds.Width; x++)
            {
                for (int y = 0; y < bounds.Height; y++)
                {
                    int value = terrain[x, y];
                    rows[x + (y * bounds.Width)] = (uint)value <= ushort.MaxValue
                        ? (ushort)value
                        : throw Require.OutOfRange(value, 0, ushort.MaxValue, $"the value at [{x}, {y}]");
                }
            }
            SetTerrain(new Area(bounds.X, new Cell(0, bounds.Y, floor).Y, bounds.Width, bounds.Height), rows);
        }

        /// <summary>A cell's terrain id.</summary>
        public int GetTerrain(Cell cell)
        {
            ushort value;
            GetTerrain(AreaOf(cell), new Span<ushort>(&value, 1));
            return value;
        }

        /// <summary>Reads the terrain ids of an area, row by row.</summary>
        public void GetTerrain(Area area, Span<ushort> terrain)
        {
            TilemarchArea native = ToNative(area);
            fixed (ushort* values = terrain)
            {
                Check(tilemarch_terrain_get(Handle, &native, values, (uint)terrain.Length));
            }
        }

        /// <summary>Sets a cell's height above its floor, from -32768 to 32767. At first every height is 0.</summary>
        public void SetHeight(Cell cell, int height)
        {
            short value = (short)Require.Within(height, short.MinValue, short.MaxValue, nameof(height));
            SetHeight(AreaOf(cell), new ReadOnlySpan<short>(&value, 1));
        }

        /// <summary>Sets the heights of an area, row by row.</summary>
        public void SetHeight(Area area, ReadOnlySpan<short> heights)
        {
            TilemarchArea native = ToNative(area);
            fixed (short* values = heights)
            {
                Check(tilemarch_heights_set(Handle, &native, values, (uint)heights.Length));
            }
        }

        /// <summary>A cell's height.</summary>
        public int GetHeight(Cell cell)
        {
            short value;
            GetHeight(AreaOf(cell), new Span<short>(&value, 1));
            return value;
        }

        /// <summary>Reads the heights of an area, row by row.</summary>
        public void GetHeight(Area area, Span<short> heights)
        {
            TilemarchArea native = ToNative(area);
            fixed (short* values = heights)
            {
                Check(tilemarch_heights_get(Handle, &native, values, (uint)heights.Length));
            }
        }

        /// <summary>A cell's height, and a storey for each floor below it.</summary>
        public int GetElevation(Cell cell)
        {
            Check(View.GetElevation(cell, out int elevation));
            return elevation;
        }

        /// <summary>Names the terrain ids that block sight, in place of any named before.</summary>
        public void SetOpaque(params int[] terrain)
        {
            _ = terrain ?? throw new ArgumentNullException(nameof(terrain));
            fixed (ushort* values = Require.Narrow(terrain, "the terrain id at index"))
            {
                Check(tilemarch_opaque_set(Handle, values, (uint)terrain.Length));
            }
        }

        /// <summary>The terrain ids that block sight, from the lowest.</summary>
        public int[] GetOpaque() =>
            Array.ConvertAll(NativeList.ToArray<Listing, ushort>(new Listing(this)), terrain => (int)terrain);

        /// <summary>Puts up a wall between two cells that share a side.</summary>
        /// <param name="from">The cell on one side.</param>
        /// <param name="to">The cell on the other.</param>
        /// <param name="oneWay">Forbids only the step from the first to the second, as a ledge does.</param>
        public void AddWall(Cell from, Cell to, bool oneWay = false) =>
            EditWalls(stackalloc[] { WallEdit.Add(from, to, oneWay) });

        /// <summary>Takes away a wall, or one direction of it, if it is there.</summary>
        public void RemoveWall(Cell from, Cell to, bool oneWay = false) =>
            EditWalls(stackalloc[] { WallEdit.Remove(from, to, oneWay) });

        /// <summary>Makes many changes to walls, in order. One bad change refuses them all.</summary>
        public void EditWalls(ReadOnlySpan<WallEdit> edits)
        {
            fixed (WallEdit* walls = edits)
            {
                Check(tilemarch_walls_set(Handle, (TilemarchWall*)walls, (uint)edits.Length));
            }
        }

        /// <summary>Whether the edge from one cell of the board to another cell is a wall.</summary>
        public bool HasWall(Cell from, Cell to) => GetEdge(from, to) == 1;

        /// <summary>
        /// Lists each step from a cell of the area that a wall forbids, as the one-way edit that would put it up,
        /// and returns how many there are. So a wall of both ways comes twice.
        /// </summary>
        public int GetWalls(Area area, Span<WallEdit> walls) => NativeList.Read(new Listing(this, area), walls);

        /// <inheritdoc cref="GetWalls(Area, Span{WallEdit})"/>
        public int GetWalls(Area area, List<WallEdit> walls) =>
            NativeList.Read(new Listing(this, area), walls, nameof(walls));

        /// <summary>Replaces the kind of the edge between two neighbours, which may be diagonal.</summary>
        /// <param name="from">The cell that the step leaves.</param>
        /// <param name="to">The cell that it enters.</param>
        /// <param name="kind">
        /// 0 is nothing and 1 is a wall. <see cref="MoveProfile.Edges"/> says what the kinds up to 255 mean.
        /// </param>
        /// <param name="oneWay">Leaves the step back as it is.</param>
        public void SetEdge(Cell from, Cell to, int kind, bool oneWay = false) =>
            EditEdges(stackalloc[] { EdgeEdit.Set(from, to, kind, oneWay) });

        /// <summary>Makes many changes to edges, in order. One bad change refuses them all.</summary>
        public void EditEdges(ReadOnlySpan<EdgeEdit> edits)
        {
            fixed (EdgeEdit* edges = edits)
            {
                Check(tilemarch_edges_set(Handle, (TilemarchEdge*)edges, (uint)edits.Length));
            }
        }

        /// <summary>The kind of the edge from one cell of the board to another cell, or 0 if there is none.</summary>
        public int GetEdge(Cell from, Cell to)
        {
            Span<EdgeEdit> edges = stackalloc EdgeEdit[Geometry.MaxNeighbours];
            foreach (EdgeEdit edge in edges[..GetEdges(AreaOf(from), edges)])
            {
                if (edge.To == to)
                {
                    return edge.Kind;
                }
            }
            return 0;
        }

        /// <summary>
        /// Lists each edge from a cell of the area whose kind is not 0, walls among them, as the one-way edit that
        /// would set it, and returns how many there are.
        /// </summary>
        public int GetEdges(Area area, Span<EdgeEdit> edges) => NativeList.Read(new Listing(this, area), edges);

        /// <inheritdoc cref="GetEdges(Area, Span{EdgeEdit})"/>
        public int GetEdges(Area area, List<EdgeEdit> edges) =>
            NativeList.Read(new Listing(this, area), edges, nameof(edges));

        /// <summary>Adds a one-way ladder or teleporter of cost 1 or more, in place of any with its ends.</summary>
        public void AddLink(Cell from, Cell to, int cost) => EditLinks(stackalloc[] { LinkEdit.Add(from, to, cost) });

        /// <summary>
        /// Adds a link of a kind from 0 to 255. Any but 0 serves only the profiles that list it in
        /// <see cref="MoveProfile.Edges"/>, and serves large units too.
        /// </summary>
        public void AddLink(Cell from, Cell to, int cost, int kind) =>
            EditLinks(stackalloc[] { LinkEdit.Add(from, to, cost, kind) });

        /// <summary>Takes away a link, if it is there.</summary>
        public void RemoveLink(Cell from, Cell to) => EditLinks(stackalloc[] { LinkEdit.Remove(from, to) });

        /// <summary>Makes many changes to links, in order. One bad change refuses them all.</summary>
        public void EditLinks(ReadOnlySpan<LinkEdit> edits)
        {
            fixed (LinkEdit* links = edits)
            {
                Check(tilemarch_links_set(Handle, (TilemarchLink*)links, (uint)edits.Length));
            }
        }

        /// <summary>
        /// Lists each link that is entered in the area, as the edit that would add it, and returns how many there are.
        /// </summary>
        public int GetLinks(Area area, Span<LinkEdit> links) => NativeList.Read(new Listing(this, area), links);

        /// <inheritdoc cref="GetLinks(Area, Span{LinkEdit})"/>
        public int GetLinks(Area area, List<LinkEdit> links) =>
            NativeList.Read(new Listing(this, area), links, nameof(links));

        private static Area AreaOf(Cell cell) => new Area(cell.X, cell.Y, 1, 1);
    }
}
