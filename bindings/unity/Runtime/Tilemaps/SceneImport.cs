#nullable enable
using System.Collections.Generic;
using System.Linq;
using static Tilemarch.Areas;

namespace Tilemarch
{
    /// <summary>
    /// Writes a scene to one map. It reads all before it writes any, so a fault changes nothing. It remembers the
    /// edges and links that it wrote, so that it never takes away those of scripts.
    /// </summary>
    internal sealed class SceneImport
    {
        private readonly TilemapBoard board;
        private readonly Dictionary<(Cell From, Cell To), int> writtenEdges = new();
        private readonly Dictionary<(Cell From, Cell To), LinkEdit> writtenLinks = new();
        private TerrainTable table;
        private bool writesHeights;

        public SceneImport(TilemapBoard board)
        {
            (this.board, table, Layers) = (board, NewTable(board), new TilemapLayers(board));
            int extra = Require.Within(board.margin, 0, TacticsMap.MaxSide, $"the margin of {Label}");
            Area tiles = Layers.TightBounds();
            if (tiles.Width == 0)
            {
                throw SceneParts.Fault($"{Label} has no tile on any ground Tilemap");
            }
            Area area = Grown(tiles, extra);
            TilemapLayers.RequireFits(area, board);
            TilemarchLibrary.EnsureLoaded();
            try
            {
                Map = new TacticsMap(Layers.Grid, area, Layers.Floors, Layers.Storey);
            }
            catch (TilemarchException fault)
            {
                throw SceneParts.Fault($"{Label} cannot have a map of {area}: {fault.Message}", fault.Status);
            }
            try
            {
                SyncAll(table, Layers);
            }
            catch
            {
                Map.Dispose();
                throw;
            }
        }

        public TacticsMap Map { get; }

        /// <summary>The Tilemaps as they lay at the last sync.</summary>
        public TilemapLayers Layers { get; private set; }

        private string Label => $"the board \"{board.name}\"";

        public void SyncAll() => SyncAll(NewTable(board), new TilemapLayers(board));

        public void SyncTiles(List<Area> areas) => SyncTiles(areas, table, new TilemapLayers(board));

        public void SyncLinks() => Write(ReadLinks(Layers));

        private static TerrainTable NewTable(TilemapBoard board) => board.terrainSet != null
            ? TerrainTable.Checked(board.terrainSet)
            : throw SceneParts.Fault($"the board \"{board.name}\" has no terrain set; create one and assign it");

        private void SyncAll(TerrainTable newTable, TilemapLayers layers)
        {
            int eye = Require.Within(board.eye, 0, Map.Storey - 1, $"the eye of {Label}");
            var links = ReadLinks(layers);
            SyncTiles(new List<Area> { Union(Map.Bounds, layers.LooseBounds()) }, newTable, layers);
            Write(links);
            newTable.ApplyTo(Map);
            Map.Eye = eye > 0 ? eye : null;
        }

        private void SyncTiles(List<Area> areas, TerrainTable terrain, TilemapLayers layers)
        {
            Area bounds = Map.Bounds;
            if (layers.Floors != Map.Floors || layers.Storey != Map.Storey
                || layers.Frame.IsHex != (Map.Grid == GridKind.HexOddR))
            {
                throw SceneParts.Fault(
                    $"the floors, storey or cell layout of {Label} are not those of its map; disable and enable it "
                    + "to build a new one");
            }
            areas.ForEach(area => layers.RequireOnBoard(area, bounds));
            areas = areas.Select(area => Overlap(area, bounds)).Where(area => area.Width > 0).ToList();

            var strays = new Strays();
            var ground = new List<(Area Area, (ushort[] Terrain, short[] Heights) Cells)>();
            var edges = new EdgeReader(layers, terrain, Map);
            foreach (Area area in areas)
            {
                for (int floor = 0; floor < layers.Floors; floor++)
                {
                    ground.Add((Raised(area, floor), layers.Read(area, floor, terrain, strays)));
                }
                edges.Read(area);
            }
            strays.RequireNone(terrain, "terrain");
            edges.Strays.RequireNone(terrain, "kind of edge");

            // On a scene without heights, those of scripts stay.
            writesHeights |= layers.HasHeights || terrain.HasHeights;
            foreach (var (area, cells) in ground)
            {
                Map.SetTerrain(area, cells.Terrain);
                if (writesHeights)
                {
                    Map.SetHeight(area, cells.Heights);
                }
            }
            Write(edges.Kinds, ground.Select(part => part.Area));
            (table, Layers) = (terrain, layers);
        }

        private void Write(Dictionary<(Cell From, Cell To), int> kinds, IEnumerable<Area> areas)
        {
            var (edits, present) = (new List<EdgeEdit>(), new List<EdgeEdit>());
            foreach (Area area in writtenEdges.Count > 0 ? areas : Enumerable.Empty<Area>())
            {
                Map.GetEdges(Around(area), present);
                edits.AddRange(present
                    .Where(edge => area.Contains(edge.From) || area.Contains(edge.To))
                    .Where(edge => writtenEdges.GetValueOrDefault((edge.From, edge.To)) == edge.Kind)
                    .Select(edge => EdgeEdit.Set(edge.From, edge.To, 0, oneWay: true)));
            }
            edits.RemoveAll(edge => kinds.ContainsKey((edge.From, edge.To)));
            foreach (var (step, kind) in kinds)
            {
                edits.Add(EdgeEdit.Set(step.From, step.To, kind, oneWay: true));
                writtenEdges[step] = kind;
            }
            if (edits.Count > 0)
            {
                Map.EditEdges(edits.ToArray());
            }
        }

        private Area Around(Area area) =>
            Overlap(Grown(area, 1), Map.Floors > 1 ? Map.Bounds.OnFloor(area.Floor) : Map.Bounds);

        private Dictionary<(Cell, Cell), LinkEdit> ReadLinks(TilemapLayers layers)
        {
            var (links, owners) = (new Dictionary<(Cell, Cell), LinkEdit>(), new Dictionary<(Cell, Cell), string>());
            foreach (TilemapLink link in SceneParts.Enabled<TilemapLink>().Where(link => link.FindBoard() == board))
            {
                foreach (LinkEdit edit in link.Read(layers, board.terrainSet!))
                {
                    if (!Map.Contains(edit.From) || !Map.Contains(edit.To))
                    {
                        throw SceneParts.Fault(
                            $"{link.Label} has an end outside {Label}; give the board a margin",
                            TilemarchStatus.OffBoard);
                    }
                    if (!owners.TryAdd((edit.From, edit.To), link.Label))
                    {
                        throw SceneParts.Fault(
                            $"{owners[(edit.From, edit.To)]} and {link.Label} both lead from "
                            + $"{layers.Describe(edit.From)} to {layers.Describe(edit.To)}; remove one, or make "
                            + "both One Way");
                    }
                    links.Add((edit.From, edit.To), edit);
                }
            }
            return links;
        }

        private void Write(Dictionary<(Cell, Cell), LinkEdit> links)
        {
            var (edits, present) = (new List<LinkEdit>(links.Values), new List<LinkEdit>());
            foreach (var (ends, old) in writtenLinks.Where(link => !links.ContainsKey(link.Key)))
            {
                Map.GetLinks(AreaOf(ends.From), present);
                if (present.Exists(link => (link.To, link.Cost, link.Kind) == (old.To, old.Cost, old.Kind)))
                {
                    edits.Add(LinkEdit.Remove(ends.From, ends.To));
                }
            }
            if (edits.Count > 0)
            {
                Map.EditLinks(edits.ToArray());
            }
            foreach (var (ends, link) in links)
            {
                writtenLinks[ends] = link;
            }
        }
    }
}
