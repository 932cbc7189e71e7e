#nullable enable
using System.Linq;
using UnityEngine;

namespace Tilemarch.Sample
{
    /// <summary>What a click at the cursor would do, or why it would not.</summary>
    internal static class Advice
    {
        public static string For(Battle battle)
        {
            TilemapTurns turns = battle.Turns;
            Soldier? chosen = battle.Of(turns.Selected), there = battle.Of(turns.UnitSeenAt(turns.Cursor));
            return chosen == null ? there == null ? "Click a blue unit." : $"{there}: health {there.Health}."
                : there == chosen ? "Point at a cell or an enemy, or click to wait here."
                : there?.Side == chosen.Side ? "A friend stands there."
                : there != null ? turns.CanGo ? $"Attack {there}." : $"{there} is out of reach this turn."
                : turns.CanGo ? $"Move there for {turns.ArrowCost} of {chosen.Role.Move} points."
                : WhyNot(battle, chosen, turns.Cursor);
        }

        private static string WhyNot(Battle battle, Soldier soldier, Vector2Int cell)
        {
            var alone = new QueryOptions
            {
                Ignore = battle.Soldiers.Where(other => other != soldier).Select(other => other.Unit.Id).ToList(),
            };
            QueryResult way = battle.Board.Path(soldier.Unit.Id, cell, options: alone);
            int points = soldier.Role.Move;
            alone.Budget = points;
            return way.Outcome switch
            {
                Outcome.GoalOffBoard => "That is off the board.",
                Outcome.GoalImpassable => $"{soldier.Role.Profile} cannot enter {TerrainName(battle.Board, cell)}.",
                Outcome.Unreachable => "No way leads there.",
                _ when way.Cost > points => $"Too far: it costs {way.Cost} of {points} points.",
                _ when !battle.Board.Path(soldier.Unit.Id, cell, options: alone).Found => "Wading in ends the move.",
                _ => "Enemies bar the way.",
            };
        }

        private static string TerrainName(TilemapBoard board, Vector2Int cell) => board.Map.GetTerrain(cell) switch
        {
            TerrainSet.Hole => "the void",
            TerrainSet.Obstacle => "a wall",
            int id => board.terrainSet!.KindOf(id)!.name,
        };
    }
}
