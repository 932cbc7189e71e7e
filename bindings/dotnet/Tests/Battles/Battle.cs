#nullable enable
using System;
using System.Collections.Generic;

namespace Tilemarch.Tests.Battles
{
    /// <summary>Two teams that take turns until one is left. Tilemarch answers all about the board.</summary>
    internal abstract class Battle : IDisposable
    {
        private const int MostRounds = 200;

        private readonly List<UnitId> roster = new List<UnitId>();
        private readonly Dictionary<UnitId, int> health = new Dictionary<UnitId, int>();
        private readonly List<Cell> path = new List<Cell>();
        private readonly List<CellEntry> caught = new List<CellEntry>();
        private Random dice = new Random(0);

        protected Battle(TacticsMap start, KernelSet kernels) =>
            (Start, Map, Searcher) = (start, start.Clone(), new Searcher(kernels));

        /// <summary>How often each kind of thing has happened, in all the battles played.</summary>
        public Dictionary<string, int> Events { get; } = new Dictionary<string, int>();

        protected TacticsMap Start { get; }

        protected TacticsMap Map { get; }

        protected Searcher Searcher { get; }

        /// <summary>Returns the team that won, the rounds, the map's hash at the end and the garbage made.</summary>
        public (int Winner, int Rounds, ulong Hash, long Garbage) Play(int seed)
        {
            dice = new Random(seed);
            Map.CopyFrom(Start);
            Map.GetUnits(roster);
            roster.ForEach(unit => health[unit] = 5);
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int round = 1; round <= MostRounds; round++)
            {
                foreach (UnitId unit in roster)
                {
                    if (Map.GetUnit(unit).Absent)
                    {
                        continue;
                    }
                    TakeTurn(unit);
                    if (Survivors(0) == 0 || Survivors(1) == 0)
                    {
                        long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
                        return (Survivors(0) == 0 ? 1 : 0, round, Map.Hash, garbage);
                    }
                }
            }
            throw new InvalidOperationException($"the battle of seed {seed} did not end");
        }

        public void Dispose()
        {
            Start.Dispose();
            Map.Dispose();
            Searcher.Dispose();
        }

        /// <summary>Calls <paramref name="paint"/> with each cell of a floor and its letter, from y = 0.</summary>
        protected static void Draw(int floor, Action<Cell, char> paint, params string[] rows)
        {
            for (int y = 0; y < rows.Length; y++)
            {
                for (int x = 0; x < rows[y].Length; x++)
                {
                    paint(new Cell(x, y, floor), rows[y][x]);
                }
            }
        }

        protected abstract void TakeTurn(UnitId unit);

        protected int Roll(int sides) => dice.Next(sides);

        protected void Note(string what, bool happened = true)
        {
            if (happened)
            {
                Events[what] = Events.GetValueOrDefault(what) + 1;
            }
        }

        protected void Hurt(UnitId unit, int damage) => Map.SetAbsent(unit, (health[unit] -= damage) <= 0);

        /// <summary>Moves a unit to a stop that a query offered, and checks the move as a server would.</summary>
        protected void Walk(UnitId unit, Cell stop)
        {
            Searcher.Path(Map, unit, stop, path);
            if (Searcher.Validate(Map, unit, path).Outcome != Outcome.Legal)
            {
                throw new InvalidOperationException($"{unit} cannot reach {stop}");
            }
            Note("changed floor", path[0].Floor != stop.Floor);
            Map.MoveUnit(unit, stop);
        }

        /// <summary>Moves a unit toward an attack, and returns the enemy that it can then hit, if any.</summary>
        protected UnitId CloseIn(UnitId unit)
        {
            QueryResult move = Searcher.Approach(Map, unit, TargetSet.Enemies, path, new() { Nearest = true });
            Walk(unit, path[^1]);
            return move.Outcome == Outcome.InRange ? move.Unit : UnitId.None;
        }

        /// <summary>The enemies that an effect would catch, less the friends.</summary>
        protected int Worth(UnitId caster, in AreaEffect effect)
        {
            int worth = 0;
            Searcher.Area(Map, effect, caught);
            foreach (CellEntry entry in caught)
            {
                if (entry.Unit != UnitId.None)
                {
                    worth += Map.GetUnit(entry.Unit).Team == Map.GetUnit(caster).Team ? -1 : 1;
                }
            }
            return worth;
        }

        /// <summary>Hurts each unit in an effect, and returns its cells.</summary>
        protected List<CellEntry> Unleash(in AreaEffect effect, int damage)
        {
            Searcher.Area(Map, effect, caught);
            foreach (CellEntry entry in caught)
            {
                if (entry.Unit != UnitId.None)
                {
                    Hurt(entry.Unit, damage);
                }
            }
            return caught;
        }

        private int Survivors(int team)
        {
            int count = 0;
            foreach (UnitId unit in roster)
            {
                count += health[unit] > 0 && Map.GetUnit(unit).Team == team ? 1 : 0;
            }
            return count;
        }
    }
}
