#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Events;

namespace Tilemarch
{
    // Taking orders back. Only units are kept, so the map's ground stays in step with the Tilemaps.
    public sealed partial class TilemapTurns
    {
        /// <summary>A player is about to give an order. Push what else <see cref="Undo"/> should bring back.</summary>
        [Header("Undo")]
        public UnityEvent remembered = new UnityEvent();

        /// <summary>An order has been taken back. Pop what was pushed for it.</summary>
        public UnityEvent undone = new UnityEvent();

        private readonly Stack<(int Round, int Team, Dictionary<TilemapUnit, (UnitSpec Spec, bool Spent)> Units)>
            history = new();

        /// <summary>Whether a player has given an order that <see cref="Undo"/> can take back.</summary>
        public bool CanUndo => history.Count > 0;

        /// <summary>
        /// Goes back to before a player's last order, and all that followed it. Call it from a button.
        /// </summary>
        public void Undo()
        {
            if (!history.TryPeek(out var past))
            {
                return;
            }
            // All leave before any comes back, since one may now stand where another stood.
            TacticsMap map = Board.Map;
            foreach (TilemapUnit unit in Board.Units)
            {
                map.SetAbsent(unit.KnownId);
            }
            spent.Clear();
            foreach (TilemapUnit unit in Board.Units.Where(past.Units.ContainsKey))
            {
                // A unit of a script's own may have taken the cell.
                SceneParts.Attempt(unit, () => map.SetUnit(unit.KnownId, past.Units[unit].Spec));
                if (past.Units[unit].Spent)
                {
                    spent.Add(unit);
                }
            }
            Board.RestoreUnits();
            history.Pop();
            (Round, Team, walker, victim) = (past.Round, past.Team, null, null);
            Select(null);
            undone.Invoke();
        }

        private void Remember()
        {
            var units =
                Board.Units.ToDictionary(unit => unit, unit => (Board.Map.GetUnit(unit.KnownId), IsSpent(unit)));
            history.Push((Round, Team, units));
            remembered.Invoke();
        }
    }
}
