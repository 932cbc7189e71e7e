#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Tilemarch.Sample
{
    /// <summary>The turns of a battle, and the computer's moves.</summary>
    internal sealed class Battle
    {
        private const float StepSeconds = 0.07f;
        private const float BlowSeconds = 0.35f;
        private const int Damage = 2;

        private readonly Queue<Vector2Int> steps = new();
        private readonly List<Vector2Int> path = new();
        private Soldier? target;
        private float pause;

        public Battle(TilemapBoard board, Scenario scenario)
        {
            Board = board;
            foreach (Vector2Int cell in scenario.Cells)
            {
                if (scenario.SoldierAt(cell) is var (role, side))
                {
                    Soldiers.Add(new Soldier(board, role, side, cell));
                }
            }
        }

        public TilemapBoard Board { get; }
        public List<Soldier> Soldiers { get; } = new();
        public int Turn { get; private set; } = 1;
        public Side ToMove { get; private set; }
        public Side? Winner { get; private set; }
        public Soldier? Walker { get; private set; }
        public string LastBlow { get; private set; } = "";

        /// <summary>Whether the computer plays Blue too.</summary>
        public bool Auto { get; set; }

        public bool AwaitsPlayer => ToMove == Side.Blue && !Auto && Walker == null && Winner == null;

        public Soldier? SoldierAt(Vector2Int cell) => WithId(Board.Map.UnitAt(cell));

        /// <summary>Starts a soldier along a path, to strike the enemy at its end if there is one.</summary>
        public void March(Soldier soldier, List<Vector2Int> route, Soldier? enemy)
        {
            (Walker, target) = (soldier, enemy);
            route.ForEach(steps.Enqueue);
            Board.ShowPath(route);
        }

        public void EndTurn()
        {
            Soldiers.ForEach(soldier => soldier.Spent = false);
            ToMove = ToMove == Side.Blue ? Side.Red : Side.Blue;
            Turn += ToMove == Side.Blue ? 1 : 0;
        }

        /// <summary>Lets time pass, and returns whether anything happened.</summary>
        public bool Advance(float seconds)
        {
            pause -= seconds;
            if (pause > 0 || Winner != null || AwaitsPlayer)
            {
                return false;
            }
            pause = StepSeconds;
            if (Walker == null)
            {
                Command(Soldiers.First(IsReady));
            }
            else if (steps.Count > 0)
            {
                Walker.Cell = steps.Dequeue();
            }
            else
            {
                Arrive(Walker);
            }
            return true;
        }

        private bool IsReady(Soldier soldier) => soldier.Side == ToMove && !soldier.Spent;

        private Soldier? WithId(UnitId id) => Soldiers.Find(soldier => soldier.Id == id);

        /// <summary>The whole of the enemy's AI is one query.</summary>
        private void Command(Soldier soldier)
        {
            var closeIn = new QueryOptions { Nearest = true };
            QueryResult move = Board.Searcher.Approach(Board.Map, soldier.Id, TargetSet.Enemies, path, closeIn);
            March(soldier, path, move.Outcome == Outcome.InRange ? WithId(move.Unit) : null);
        }

        private void Arrive(Soldier soldier)
        {
            // Only now does the map hear of the move: on the way, the soldier may have shared a friend's cell.
            Board.Map.MoveUnit(soldier.Id, soldier.Cell);
            soldier.Spent = true;
            Walker = null;
            if (target != null)
            {
                Strike(soldier, target);
            }
            if (Winner == null && !Soldiers.Any(IsReady))
            {
                EndTurn();
            }
        }

        private void Strike(Soldier attacker, Soldier enemy)
        {
            pause = BlowSeconds;
            enemy.Health -= Damage;
            LastBlow = $"{attacker} {(enemy.Health > 0 ? "hits" : "fells")} {enemy}.";
            if (enemy.Health <= 0)
            {
                Board.Map.RemoveUnit(enemy.Id);
                Soldiers.Remove(enemy);
                Winner = Soldiers.Any(soldier => soldier.Side == enemy.Side) ? null : attacker.Side;
            }
        }
    }
}
