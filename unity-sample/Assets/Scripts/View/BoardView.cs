#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch.Sample
{
    /// <summary>Paints the soldiers, ranges and arrow on Tilemaps that lie over the terrain.</summary>
    internal sealed class BoardView
    {
        private readonly Battle battle;
        private readonly Orders orders;
        private readonly TilemapBoard board;
        private readonly PieceArt art;
        private readonly List<Tilemap> layers = new();
        private readonly Tilemap danger, ranges, arrow, soldiers, cursor, cost, g, h, f;
        private readonly List<Vector2Int> threatened = new();
        private readonly List<TraceVisit> visits = new();

        public BoardView(Stage stage, Battle battle, Orders orders, bool hex)
        {
            (this.battle, this.orders, board) = (battle, orders, battle.Board);
            art = new PieceArt(stage, hex);
            Tilemap Layer(string name)
            {
                layers.Add(stage.AddLayer(board.GetComponent<Grid>(), name));
                return layers[^1];
            }

            (ranges, danger) = (Layer("Ranges"), Layer("Danger"));
            (arrow, soldiers, cursor, cost) = (Layer("Arrow"), Layer("Soldiers"), Layer("Cursor"), Layer("Cost"));
            (g, h, f) = (Layer("g"), Layer("h"), Layer("f"));
        }

        public bool ShowDanger { get; set; }
        public bool ShowSearch { get; set; }
        public Heuristic Heuristic { get; set; }

        /// <summary>The search whose g, h and f are shown, if one is.</summary>
        public QueryResult? Search { get; private set; }

        public void Draw()
        {
            layers.ForEach(layer => layer.ClearAllTiles());
            Search = null;
            if (ShowDanger)
            {
                DrawDanger();
            }
            if (orders.Selected != null)
            {
                DrawRanges();
                if (ShowSearch)
                {
                    DrawSearch(orders.Selected);
                }
                else
                {
                    DrawArrow();
                }
            }

            // The walker is drawn last, as it may be passing through a friend.
            foreach (Soldier soldier in battle.Soldiers.OrderBy(soldier => soldier == battle.Walker))
            {
                Put(soldiers, soldier.Cell, art.Soldier(soldier, soldier == orders.Selected));
            }
            if (battle.AwaitsPlayer && board.ground[0].GetTile((Vector3Int)orders.Cursor) != null)
            {
                Put(cursor, orders.Cursor, art.Cursor);
            }
        }

        private static void Put(Tilemap layer, Vector2Int cell, Tile tile) => layer.SetTile((Vector3Int)cell, tile);

        private IEnumerable<Vector2Int> OnGround(List<Vector2Int> cells) =>
            cells.Where(cell => board.Map.GetTerrain(cell) != TerrainSet.Hole);

        private void DrawDanger()
        {
            // A soldier that is about to move no longer shields the cells behind it, and an enemy may make way for
            // another.
            var inAnyOrder = new QueryOptions { FriendsMove = true };
            _ = orders.Selected == null
                ? board.Searcher.Threat(board.Map, (int)Side.Blue, threatened, inAnyOrder)
                : board.Searcher.Threat(board.Map, orders.Selected.Id, threatened, inAnyOrder);
            foreach (Vector2Int cell in OnGround(threatened))
            {
                Put(danger, cell, art.Danger);
            }
        }

        private void DrawRanges()
        {
            foreach (Vector2Int cell in OnGround(orders.AttackRange))
            {
                Put(ranges, cell, art.Tint("attack", Palette.Attack));
            }
            foreach (CellEntry entry in orders.Range)
            {
                Put(ranges, entry.Cell.ToVector2Int(), art.Tint("move", Palette.Move));
            }
        }

        private void DrawArrow()
        {
            List<Vector2Int> cells = orders.Arrow;
            Vector2 Between(int from, int to) => board.PositionOf(cells[to]) - board.PositionOf(cells[from]);
            for (int i = 1; i < cells.Count; i++)
            {
                Put(arrow, cells[i], art.Arrow(Between(i, i - 1), i + 1 < cells.Count ? Between(i, i + 1) : default));
            }
            if (cells.Count > 1)
            {
                Put(cost, cells[^1], art.Cost(orders.ArrowCost));
            }
        }

        private void DrawSearch(Soldier soldier)
        {
            var path = new List<Vector2Int>();
            var options = new QueryOptions { Trace = true, Heuristic = Heuristic };
            Search = board.Searcher.Path(board.Map, soldier.Id, orders.Cursor, path, options);
            board.Searcher.GetTrace(visits);
            foreach (TraceVisit visit in visits)
            {
                Vector2Int cell = visit.Cell.ToVector2Int();
                bool onPath = path.Contains(cell);
                Put(cost, cell, onPath ? art.Tint("path", Palette.OnPath) : art.Tint("visited", Palette.Visited));
                Put(g, cell, art.Score('g', visit.G));
                Put(h, cell, art.Score('h', visit.H));
                Put(f, cell, art.Score('f', visit.F));
            }
        }
    }
}
