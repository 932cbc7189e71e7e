#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Tilemarch.Sample
{
    /// <summary>What the game adds to the package's Tilemap Turns: wounds, cover, doors and a winner.</summary>
    internal sealed class Battle
    {
        private const int Damage = 2;

        private readonly Doors doors;
        private readonly Stack<(int[] Health, int Opened, string LastBlow)> history = new();
        private readonly List<CellEntry> stops = new();

        public Battle(Battlefield field, Scenario scenario)
        {
            (Board, doors) = (field.Board, new Doors(field));
            foreach (Vector2Int cell in scenario.Cells)
            {
                if (scenario.SoldierAt(cell) is var (role, side))
                {
                    Soldiers.Add(new Soldier(Board, role, side, cell));
                }
            }
            Turns = Board.gameObject.AddComponent<TilemapTurns>();
            (Turns.sightRadius, Turns.pause) = (scenario.SightRadius, 0.2f);
            Turns.moved.AddListener(_ => doors.OpenAlong(Turns.LastMove));
            Turns.attacked.AddListener((attacker, target) => Strike(Of(attacker)!, Of(target)!));
            Turns.remembered.AddListener(Remember);
            Turns.undone.AddListener(TakeBack);
        }

        public TilemapBoard Board { get; }
        public TilemapTurns Turns { get; }
        public List<Soldier> Soldiers { get; } = new();
        public Side? Winner { get; private set; }
        public string LastBlow { get; private set; } = "";

        /// <summary>Whether the computer plays Blue too.</summary>
        public bool Auto
        {
            get => Turns.playerTeams.Count == 0;
            set => Turns.playerTeams = value ? new() : new() { (int)Side.Blue };
        }

        public Soldier? Of(TilemapUnit? unit) => Soldiers.Find(soldier => soldier.Unit == unit);

        private void Strike(Soldier attacker, Soldier enemy)
        {
            Board.Searcher.Cover(Board.Map, enemy.Unit.Id, attacker.Unit.Id, stops, new QueryOptions { Budget = 0 });
            bool covered = stops[0].Value > 0;
            enemy.Health -= covered ? Damage / 2 : Damage;
            LastBlow = $"{attacker} {(enemy.Health <= 0 ? "fells" : covered ? "grazes" : "hits")} {enemy}.";
            if (enemy.Health <= 0)
            {
                // It is absent and not removed, so an undo can bring it back.
                enemy.Unit.gameObject.SetActive(false);
                Winner = Soldiers.Any(other => other.Side == enemy.Side && other.Health > 0) ? null : attacker.Side;
                Turns.enabled = Winner == null;
            }
        }

        private void Remember() =>
            history.Push((Soldiers.Select(soldier => soldier.Health).ToArray(), doors.Opened, LastBlow));

        private void TakeBack()
        {
            (int[] health, int opened, string lastBlow) = history.Pop();
            for (int i = 0; i < health.Length; i++)
            {
                Soldiers[i].Health = health[i];
            }
            doors.ShutAfter(opened);
            (LastBlow, Winner, Turns.enabled) = (lastBlow, null, true);
        }
    }
}
