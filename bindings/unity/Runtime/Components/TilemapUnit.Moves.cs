#nullable enable
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Tilemarch
{
    // Moving. The map hears of a move once, as it begins: on the way, the unit may share a friend's cell.
    public sealed partial class TilemapUnit
    {
        /// <summary>Steps in a second. With 0, a walk takes one frame.</summary>
        [Header("Walking"), Tooltip("Steps in a second. With 0, a walk takes one frame."), Min(0)]
        public float speed = 6;

        /// <summary>From the centre of its cells to its transform.</summary>
        [Tooltip("From the centre of its cells to its transform, for a sprite whose pivot is not at its feet.")]
        public Vector3 offset;

        /// <summary>A walk has reached its end.</summary>
        public UnityEvent arrived = new UnityEvent();

        private readonly List<Cell> walk = new List<Cell>(), planned = new List<Cell>(), legal = new List<Cell>();
        private float stepsTaken;

        /// <summary>Whether it is on its way along a path.</summary>
        public bool IsWalking => walk.Count > 0;

        /// <summary>Puts it on a cell at once. It does not check that the unit could walk there.</summary>
        public void Place(AnyCell cell)
        {
            UnitId id = RequireId();
            UnitSpec spec = Board.Map.GetUnit(id);
            spec.Cell = cell.Cell;
            Put(Board.Map, id, spec, Board.UnitOf);
            Stand(cell.Cell);
        }

        /// <summary>
        /// Finds a path, within its move points unless given a budget, and follows it if there is one.
        /// </summary>
        /// <returns>What <see cref="Searcher.Path"/> found, unless a unit that it ignored cut the move short.</returns>
        public QueryResult MoveTo(AnyCell goal, QueryOptions options = default)
        {
            options.Budget ??= Board.Map.GetUnit(RequireId()).MovePoints;
            QueryResult found = Board.Path(RequireId(), goal, planned, options);
            if (found.Outcome is not (Outcome.Found or Outcome.Partial))
            {
                return found;
            }
            QueryResult move = Follow(planned, new QueryOptions { Budget = options.Budget, Overlay = options.Overlay });
            return move.Outcome == Outcome.Legal ? found : move;
        }

        /// <summary>Walks a path that begins on its cell, as far as the last stop up to which that is legal.</summary>
        /// <returns>What Validate says of the whole path.</returns>
        public QueryResult Follow(AnyList path, in QueryOptions options = default)
        {
            UnitId id = RequireId();
            QueryResult move = Board.Searcher.Validate(Board.Map, id, path, legal, options);
            if (legal.Count > 0)
            {
                Board.Map.MoveUnit(id, legal[^1]);
                Board.ShowPath(legal);
                Stand(legal[0]);
                walk.AddRange(legal);
            }
            return move;
        }

        /// <summary>Its place on the cell that is drawn in front where it is now, whatever its depth.</summary>
        internal Vector3 Snapped(TilemapLayers layers) => FromCell(layers) + layers.PositionOf(
            layers.CellAt(transform.position - FromCell(layers), floor > 0 ? floor : TilemapLayers.AnyFloor));

        private Vector3 FromCell(TilemapLayers layers)
        {
            GridFrame frame = layers.Frame;
            return offset
                + frame.ToWorld(frame.LocalOf(new Vector2(1, 1) * ((size - 1) / 2f))) - frame.ToWorld(default);
        }

        private Vector3 PositionOn(Cell cell) => Board.PositionOf(cell) + FromCell(Board.Layers);

        private void Stand(Cell cell)
        {
            walk.Clear();
            stepsTaken = 0;
            // From now on its position tells its floor.
            (transform.position, floor) = (PositionOn(cell), 0);
        }

        private void EndWalk()
        {
            if (IsWalking && joined != null && joined.HasMap)
            {
                Stand(walk[^1]);
            }
            walk.Clear();
        }

        private void Update()
        {
            if (!IsWalking)
            {
                return;
            }
            stepsTaken = speed > 0 ? stepsTaken + (speed * Time.deltaTime) : walk.Count;
            if (stepsTaken < walk.Count - 1)
            {
                int step = (int)stepsTaken;
                transform.position =
                    Vector3.Lerp(PositionOn(walk[step]), PositionOn(walk[step + 1]), stepsTaken - step);
                return;
            }
            Stand(walk[^1]);
            arrived.Invoke();
        }
    }
}
