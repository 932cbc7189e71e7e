#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Events;

namespace Tilemarch
{
    /// <summary>
    /// Plays turns with a board's Tilemap Units. Each team in turn moves each of its units once: the player's with the
    /// pointer, and the others toward their enemies. What an attack does is up to the game.
    /// </summary>
    [AddComponentMenu("Tilemarch/Tilemap Turns"), RequireComponent(typeof(TilemapHighlighter))]
    public sealed partial class TilemapTurns : MonoBehaviour
    {
        /// <summary>The teams that the pointer commands. The computer plays the rest.</summary>
        [Header("Turns"), Tooltip("The teams that the pointer commands. The computer plays the rest.")]
        public List<int> playerTeams = new List<int> { 0 };

        /// <summary>The seconds that the computer waits before each move.</summary>
        [Tooltip("The seconds that the computer waits before each move."), Min(0)]
        public float pause = 0.25f;

        /// <summary>A team's turn has begun. It is given the team.</summary>
        [Header("Events")]
        public UnityEvent<int> turnBegan = new UnityEvent<int>();

        /// <summary>A unit has ended its move, on the cells of <see cref="LastMove"/>.</summary>
        public UnityEvent<TilemapUnit> moved = new UnityEvent<TilemapUnit>();

        /// <summary>The first unit, having moved, attacks the second. Deactivate a unit that falls.</summary>
        public UnityEvent<TilemapUnit, TilemapUnit> attacked = new UnityEvent<TilemapUnit, TilemapUnit>();

        /// <summary>Something that the controller shows or reports has changed.</summary>
        public UnityEvent changed = new UnityEvent();

        private readonly HashSet<TilemapUnit> spent = new HashSet<TilemapUnit>();
        private readonly List<Cell> lastMove = new List<Cell>();
        private TilemapHighlighter? highlighter;
        private TilemapUnit? walker, victim;
        private float waited;

        /// <summary>The highlighter beside it, which also names the board.</summary>
        public TilemapHighlighter Highlighter =>
            highlighter != null ? highlighter : highlighter = GetComponent<TilemapHighlighter>();

        /// <summary>The number of the round, from 1. It is 0 until the first frame.</summary>
        public int Round { get; private set; }

        /// <summary>The team whose turn it is.</summary>
        public int Team { get; private set; } = -1;

        /// <summary>Whether a player may give an order now.</summary>
        public bool AwaitsPlayer => enabled && Round > 0 && playerTeams.Contains(Team) && walker is null;

        /// <summary>The cells of the latest move, as far as it went.</summary>
        public IReadOnlyList<Cell> LastMove => lastMove;

        private TilemapBoard Board => Highlighter.Board;

        /// <summary>Whether a unit has moved in this turn.</summary>
        public bool IsSpent(TilemapUnit unit) => spent.Contains(unit);

        /// <summary>Ends a player's turn, though some units have not moved. Call it from a button.</summary>
        public void EndTurn()
        {
            if (AwaitsPlayer)
            {
                Remember();
                NextTeam();
            }
        }

        private bool IsReady(TilemapUnit unit) => unit.IsOnBoard && unit.team == Team && !spent.Contains(unit);

        private void Update()
        {
            try
            {
                if (SceneParts.IsOn(Board))
                {
                    Advance();
                }
            }
            catch (TilemarchException fault) when (fault.Status != TilemarchStatus.Busy)
            {
                // A scene that is set up wrongly would else say so in every frame.
                Debug.LogError(fault.Message, this);
                enabled = false;
            }
        }

        private void Advance()
        {
            if (walker is not null && (walker == null || !walker.IsWalking))
            {
                Arrive();
            }
            if (walker is null && enabled)
            {
                Continue();
            }
            if (enabled)
            {
                ReadPointer();
                Redraw();
            }
        }

        private void Continue()
        {
            IReadOnlyList<TilemapUnit> units = Board.Units;
            TilemapUnit? ready = null;
            for (int i = 0; i < units.Count && ready is null; i++)
            {
                ready = IsReady(units[i]) ? units[i] : null;
            }
            if (ready is null)
            {
                NextTeam();
            }
            else if (!playerTeams.Contains(Team) && (waited += Time.deltaTime) >= pause)
            {
                var closeIn = new QueryOptions { Nearest = true };
                QueryResult move = Board.Searcher.Approach(Board.Map, ready.Id, TargetSet.Enemies, lastMove, closeIn);
                March(ready, lastMove, move.Outcome == Outcome.InRange ? Board.UnitOf(move.Unit) : null);
            }
        }

        private void NextTeam()
        {
            var teams = Board.Units.Where(unit => unit.IsOnBoard).Select(unit => unit.team).ToList();
            if (teams.Count == 0)
            {
                return;
            }
            bool wraps = Round == 0 || teams.Max() <= Team;
            Team = teams.Where(team => wraps || team > Team).Min();
            Round += wraps ? 1 : 0;
            spent.Clear();
            Select(null);
            turnBegan.Invoke(Team);
        }

        private void March(TilemapUnit unit, AnyList path, TilemapUnit? target)
        {
            // A hidden enemy may cut the move short, and then there is no attack.
            bool whole = unit.Follow(path).Outcome == Outcome.Legal;
            Board.Searcher.Fetch(lastMove);
            (walker, victim, waited) = (unit, whole ? target : null, 0);
            Select(null);
        }

        private void Arrive()
        {
            (TilemapUnit unit, TilemapUnit? target) = (walker!, victim);
            (walker, victim, stale) = (null, null, true);
            if (unit == null)
            {
                return;
            }
            spent.Add(unit);
            moved.Invoke(unit);
            if (SceneParts.IsOn(unit) && SceneParts.IsOn(target))
            {
                attacked.Invoke(unit, target!);
            }
        }
    }
}
