#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Tilemarch.Tests
{
    /// <summary>Gives each test a searcher and lists, and disposes its maps.</summary>
    public abstract class Fixture : IDisposable
    {
        private readonly List<IDisposable> owned = new List<IDisposable>();

        protected Searcher Searcher { get; private set; } = null!;

        protected List<Cell> Cells { get; } = new List<Cell>();

        protected List<CellEntry> Entries { get; } = new List<CellEntry>();

        [SetUp]
        public void SetUp() => Searcher = Own(new Searcher());

        [TearDown]
        public void Dispose()
        {
            owned.ForEach(item => item.Dispose());
            owned.Clear();
            GC.SuppressFinalize(this);
        }

        protected static Cell At(int x, int y) => new Cell(x, y);

        protected static int[] Ints(params int[] values) => values;

        /// <summary>Cells as <c>0,0 1,0</c>.</summary>
        protected static string Text(IEnumerable<Cell> cells) => string.Join(" ", cells.Select(c => $"{c.X},{c.Y}"));

        /// <summary>Entries as <c>0,0=0 1,0=2</c>.</summary>
        protected static string Text(IEnumerable<CellEntry> entries) =>
            string.Join(" ", entries.Select(entry => $"{entry.Cell.X},{entry.Cell.Y}={entry.Value}"));

        protected static UnitId Add(TacticsMap map, int x, int y, int team = 0, int movePoints = 3) =>
            map.AddUnit(new UnitSpec(At(x, y), team, movePoints) { Weapon = WeaponRange.At(1) });

        protected static void Refused(TilemarchStatus status, string cause, TestDelegate call)
        {
            TilemarchException refusal = Assert.Throws<TilemarchException>(call);
            Assert.AreEqual(status, refusal.Status, refusal.Message);
            StringAssert.Contains(cause, refusal.Message);
        }

        /// <summary>The managed bytes that a call allocates once it is warm.</summary>
        protected static double Garbage(Action call)
        {
            call();
            call();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 100; i++)
            {
                call();
            }
            return (GC.GetAllocatedBytesForCurrentThread() - before) / 100.0;
        }

        protected T Own<T>(T item)
            where T : IDisposable
        {
            owned.Add(item);
            return item;
        }

        /// <summary>A map from rows of one-digit costs, separated by <c>/</c>, from y = 0.</summary>
        protected TacticsMap Board(string picture, GridKind grid = GridKind.Square4)
        {
            string[] rows = picture.Split('/');
            var costs = new int[rows[0].Length, rows.Length];
            for (int i = 0; i < costs.Length; i++)
            {
                costs[i / rows.Length, i % rows.Length] = rows[i % rows.Length][i / rows.Length] - '0';
            }
            return Own(TacticsMap.FromCosts(costs, grid));
        }

        protected TacticsMap OpenBoard(int side) =>
            Board(string.Join("/", Enumerable.Repeat(new string('1', side), side)));
    }
}
