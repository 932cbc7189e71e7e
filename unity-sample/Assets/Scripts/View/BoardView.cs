#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch.Sample
{
    /// <summary>
    /// Draws what the package's highlighter does not: the soldiers, the cursor, cover, and A*'s numbers.
    /// </summary>
    internal sealed class BoardView
    {
        private readonly Battle battle;
        private readonly TilemapTurns turns;
        private readonly TilemapBoard board;
        private readonly PieceArt art;
        private readonly List<Tilemap> layers = new();
        private readonly Tilemap cover, cursor, cost, g, h, f;
        private readonly List<CellEntry> stops = new();
        private readonly List<TraceVisit> visits = new();

        public BoardView(Stage stage, Battle battle, bool hex)
        {
            (this.battle, turns, board) = (battle, battle.Turns, battle.Board);
            art = new PieceArt(stage, hex);
            Tilemap Layer(string name)
            {
                layers.Add(stage.AddLayer(board.GetComponent<Grid>(), name));
                return layers[^1];
            }

            stage.LeaveRoomForHighlights();
            cover = Layer("Cover");
            battle.Soldiers.ForEach(soldier => stage.AddSprite(soldier.Unit.gameObject));
            (cursor, cost, g, h, f) = (Layer("Cursor"), Layer("Cost"), Layer("g"), Layer("h"), Layer("f"));
        }

        public bool ShowSearch { get; set; }
        public Heuristic Heuristic { get; set; }

        /// <summary>The search whose g, h and f are shown, if one is.</summary>
        public QueryResult? Search { get; private set; }

        public void Draw()
        {
            layers.ForEach(layer => layer.ClearAllTiles());
            battle.Soldiers.FindAll(soldier => soldier.Health > 0).ForEach(DrawSoldier);
            Search = null;
            if (turns.Selected is TilemapUnit chosen)
            {
                DrawCover(chosen);
                if (ShowSearch)
                {
                    DrawSearch(chosen);
                }
                else if (turns.Arrow.Count > 1)
                {
                    Put(cost, turns.Arrow[^1], art.Cost(turns.ArrowCost));
                }
            }
            if (turns.AwaitsPlayer && board.ground[0].GetTile(turns.Cursor.ToCell().Column.ToVector3Int()) != null)
            {
                Put(cursor, turns.Cursor.ToCell(), art.Cursor);
            }
        }

        private static void Put(Tilemap layer, Cell cell, Tile tile) => layer.SetTile(cell.Column.ToVector3Int(), tile);

        private void DrawSoldier(Soldier soldier)
        {
            TilemapUnit unit = soldier.Unit;
            Cell cell = unit.Cell.ToCell();
            bool underBridge = !unit.IsWalking && board.CellAt(board.PositionOf(cell)).ToCell() != cell;
            var renderer = unit.GetComponent<SpriteRenderer>();
            renderer.sprite = art.Soldier(soldier, unit == turns.Selected, turns.IsSpent(unit)).sprite;
            renderer.color = Color.white.WithAlpha(underBridge ? 0.55f : 1);
        }

        /// <summary>A shield marks each stop that has cover from all the known enemies that see it.</summary>
        private void DrawCover(TilemapUnit unit)
        {
            board.Searcher.Cover(
                board.Map, unit.Id, TargetSet.Enemies, stops, new QueryOptions { Ignore = turns.Hidden });
            foreach (CellEntry stop in stops.Where(stop => stop.Value > 0))
            {
                Put(cover, stop.Cell, art.Shield);
            }
        }

        private void DrawSearch(TilemapUnit unit)
        {
            var path = new List<Cell>();
            var options = new QueryOptions { Trace = true, Heuristic = Heuristic, Ignore = turns.Hidden };
            Search = board.Searcher.Path(board.Map, unit.Id, turns.Cursor, path, options);
            board.Searcher.GetTrace(visits);
            foreach (TraceVisit visit in visits)
            {
                bool onPath = path.Contains(visit.Cell);
                Put(cost, visit.Cell, onPath ? art.Tint("path", Palette.OnPath) : art.Tint("visited", Palette.Visited));
                Put(g, visit.Cell, art.Score('g', visit.G));
                Put(h, visit.Cell, art.Score('h', visit.H));
                Put(f, visit.Cell, art.Score('f', visit.F));
            }
        }
    }
}
