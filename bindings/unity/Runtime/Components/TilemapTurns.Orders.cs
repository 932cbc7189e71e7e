#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Tilemarch
{
    // The player's side of a turn: the selected unit, the cursor and the arrow.
    public sealed partial class TilemapTurns
    {
        /// <summary>
        /// Turn it off to call <see cref="Hover"/> and <see cref="Click"/> yourself, as for a gamepad.
        /// </summary>
        [Header("Pointer"), Tooltip("Turn it off to call Hover and Click yourself, as for a gamepad.")]
        public bool readPointer = true;

        /// <summary>The camera that the pointer looks through. By default, the main one.</summary>
        [Tooltip("By default, the main camera.")]
        public Camera? view;

        private readonly List<Cell> arrow = new List<Cell>();
        private readonly List<CellEntry> firingStops = new List<CellEntry>();

        /// <summary>The unit whose range is shown, if any.</summary>
        public TilemapUnit? Selected { get; private set; }

        /// <summary>The cell under the pointer.</summary>
        public Vector2Int Cursor { get; private set; }

        /// <summary>The selected unit's arrow.</summary>
        public IReadOnlyList<Cell> Arrow => arrow;

        /// <summary>What the arrow costs.</summary>
        public int ArrowCost { get; private set; }

        /// <summary>Whether a click would send the selected unit along the arrow.</summary>
        public bool CanGo { get; private set; }

        /// <summary>The unit on a cell, unless fog hides it.</summary>
        public TilemapUnit? UnitSeenAt(AnyCell cell) =>
            Board.UnitAt(cell) is TilemapUnit unit && !hidden.Contains(unit.KnownId) ? unit : null;

        /// <summary>Selects a unit that has yet to move in a player's turn. Any other, or null, selects none.</summary>
        public void Select(TilemapUnit? unit)
        {
            Selected = unit != null && AwaitsPlayer && IsReady(unit) ? unit : null;
            arrow.Clear();
            stale = true;
            Hover(Cursor);
        }

        /// <summary>
        /// Moves the cursor. The arrow follows it to a cell, or to where an enemy there can be hit from.
        /// </summary>
        public void Hover(AnyCell cell)
        {
            (Cursor, CanGo, arrowStale) = (cell.Cell.ToVector2Int(), false, true);
            if (Selected == null || !Selected.IsOnBoard)
            {
                return;
            }
            if (EnemyAtCursor() is TilemapUnit enemy)
            {
                Aim(Selected.Id, enemy.Id);
                return;
            }
            QueryResult steered = Board.Searcher.Steer(Board.Map, Selected.Id, cell.Cell, arrow, AsKnown);
            ArrowCost = steered.Cost;
            CanGo = steered.Found
                && Board.Searcher.Validate(Board.Map, Selected.Id, arrow, options: AsKnown).Outcome == Outcome.Legal;
        }

        /// <summary>
        /// Sends the selected unit along the arrow, which on its own cell makes it wait. Elsewhere on the board, it
        /// selects the unit at the cursor, or none.
        /// </summary>
        public void Click()
        {
            if (!AwaitsPlayer || !Board.Map.Contains(Cursor.ToCell()))
            {
                return;
            }
            Hover(Cursor);
            if (CanGo)
            {
                Remember();
                March(Selected!, arrow, EnemyAtCursor());
            }
            else
            {
                Select(UnitSeenAt(Cursor));
            }
        }

        private TilemapUnit? EnemyAtCursor() =>
            UnitSeenAt(Cursor) is TilemapUnit unit && !Board.Map.AreFriends(unit.team, Team) ? unit : null;

        /// <summary>Keeps the player's arrow if its tip can hit the enemy, and else finds the cheapest.</summary>
        private void Aim(UnitId unit, UnitId enemy)
        {
            QueryOptions options = AsKnown;
            CanGo = Board.Searcher.AttackFrom(Board.Map, unit, enemy, firingStops, options).Count > 0;
            bool kept = arrow.Count > 0 && firingStops.Exists(stop => stop.Cell == arrow[^1])
                && Board.Searcher.Validate(Board.Map, unit, arrow, options: options).Outcome == Outcome.Legal;
            if (CanGo && !kept)
            {
                options.Budget = Board.Map.GetUnit(unit).MovePoints;
                ArrowCost = Board.Path(unit, firingStops.OrderBy(stop => stop.Value).First().Cell, arrow, options).Cost;
            }
        }

        private void ReadPointer()
        {
            if (!readPointer || TilemapPointer.IsOverUI)
            {
                return;
            }
            Camera eye = view != null ? view : Camera.main;
            if (eye == null)
            {
                throw SceneParts.Fault(
                    $"the Tilemap Turns of \"{name}\" has no camera; set its View, or tag one MainCamera");
            }
            (Vector2 onScreen, bool clicked) = TilemapPointer.Read();
            Cell cell = Pick(eye.ScreenPointToRay(onScreen));
            if (cell != Cursor.ToCell())
            {
                Hover(cell);
            }
            if (clicked)
            {
                Click();
            }
        }

        /// <summary>
        /// Of the floors under the pointer, the highest with a unit to choose; or else that which the arrow has come
        /// along; or else the highest in range. So a cursor that comes along the road goes on under the bridge.
        /// </summary>
        private Cell Pick(Ray ray)
        {
            TilemapLayers layers = Board.Layers;
            (Cell Cell, int Rank) best = (layers.CellAt(ray, TilemapLayers.AnyFloor), 0);
            for (int floor = layers.Floors - 1; floor >= 0 && layers.Floors > 1; floor--)
            {
                Cell cell = layers.CellAt(ray, floor);
                TilemapUnit? unit = UnitSeenAt(cell);
                int rank = unit != null && unit != Selected ? 3
                    : Selected == null || !Highlighter.range.Shown.Contains(cell) ? 0
                    : Extends(cell) ? 2
                    : 1;
                best = rank > best.Rank ? (cell, rank) : best;
            }
            return best.Cell;
        }

        private bool Extends(Cell cell)
        {
            if (arrow.Count == 0 || arrow.Contains(cell))
            {
                return arrow.Count > 0;
            }
            arrow.Add(cell);
            QueryResult longer = Board.Searcher.Validate(Board.Map, Selected!.Id, arrow, options: AsKnown);
            arrow.RemoveAt(arrow.Count - 1);
            return longer.Reason is IllegalReason.None or IllegalReason.NotAStop;
        }
    }
}
