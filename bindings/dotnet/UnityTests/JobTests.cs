#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using Unity.Collections;
using Unity.Jobs;
using UnityEngine;

namespace Tilemarch.UnityTests
{
    [TestFixture]
    public sealed class JobTests : SceneTest
    {
        private const int Side = 40;

        [SetUp]
        public void PaintBoard()
        {
            var random = new System.Random(5);
            string Row(int y) => string.Concat(Enumerable.Range(0, Side).Select(_ => "......ff~"[random.Next(9)]));
            Paint(0, 0, Enumerable.Range(0, Side).Select(Row).ToArray());
            Paint(0, 0, "...");
        }

        [TestCase(0)]
        [TestCase(1)]
        [TestCase(3)]
        [TestCase(501)]
        public void AParallelBatchGivesTheAnswersOfSingleQueries(int count)
        {
            static Cell Somewhere(int seed) => new(seed * 7 % Side, seed * 13 / 3 % Side);
            using var parallel = new ParallelSearcher();
            using var queries = new NativeArray<Query>(count, Allocator.TempJob);
            using var results = new NativeArray<QueryResult>(count, Allocator.TempJob);
            using var cells = new NativeArray<Vector2Int>(count * 120, Allocator.TempJob);
            using var values = new NativeArray<int>(cells.Length, Allocator.TempJob);
            using var marks = new NativeArray<CellMarks>(cells.Length, Allocator.TempJob);
            for (int i = 0; i < count; i++)
            {
                queries.AsSpan()[i] =
                    i % 2 == 0 ? Query.Path(Somewhere(i), Somewhere(i * i)) : Query.Range(Somewhere(i)).WithBudget(5);
            }
            parallel.Schedule(Board.Map, queries, results, cells, values, marks).Complete();

            var single = new List<CellEntry>();
            for (int i = 0; i < count; i++)
            {
                QueryResult expected = i % 2 == 0
                    ? Board.Path(Somewhere(i), Somewhere(i * i), single)
                    : Board.Searcher.Range(Board.Map, Somewhere(i), single, new QueryOptions { Budget = 5 });
                Assert.AreEqual(expected.ToString(), results[i].ToString());
                Assert.AreEqual(
                    single.Select(entry => (entry.Cell, entry.Value, entry.IsStop)),
                    Enumerable.Range(results[i].Offset, results[i].Count)
                        .Select(at => (cells[at].ToCell(), values[at], marks[at].HasFlag(CellMarks.Stop))));
            }
        }

        [Test]
        public void JobsGetTheUnitsOfAnAreaAndHowManySeeAStop()
        {
            UnitId guard = Board.Map.AddUnit(new UnitSpec(new Cell(0, 0)));
            UnitId raider = Board.Map.AddUnit(new UnitSpec(new Cell(2, 0), team: 1));
            using var parallel = new ParallelSearcher();
            using var queries = new NativeArray<Query>(2, Allocator.TempJob);
            using var results = new NativeArray<QueryResult>(2, Allocator.TempJob);
            using var units = new NativeArray<UnitId>(2, Allocator.TempJob);
            using var seenBy = new NativeArray<int>(2, Allocator.TempJob);
            queries.AsSpan()[0] = Query.Cover(guard).WithAllEnemies();
            queries.AsSpan()[1] = Query.Area(AreaEffect.Burst(new Cell(2, 0), WeaponRange.At(0)));
            parallel.Schedule(Board.Map, queries, results, default, default, default, units, seenBy).Complete();
            Assert.AreEqual((1, raider), (seenBy[results[0].Offset], units[results[1].Offset]));
            Board.Searcher.View.Run(Board.Map.View, queries[1], default, default, default, units, default);
            Assert.AreEqual(raider, units[0]);
        }

        [Test]
        public void AQuestionThatFailsOrDoesNotFitStopsNoOther()
        {
            using var parallel = new ParallelSearcher();
            using var queries = new NativeArray<Query>(3, Allocator.TempJob);
            using var results = new NativeArray<QueryResult>(3, Allocator.TempJob);
            using var cells = new NativeArray<Vector2Int>(6, Allocator.TempJob);
            queries.AsSpan()[0] = Query.Path(new Cell(-1, 0), new Cell(0, 0));
            queries.AsSpan()[1] = Query.Path(new Cell(0, 0), new Cell(2, 0));
            queries.AsSpan()[2] = Query.Path(new Cell(0, 0), new Cell(1, 0));
            parallel.Schedule(Board.Map, queries, results, cells).Complete();
            Assert.AreEqual(TilemarchStatus.OffBoard, results[0].Status);
            Assert.AreEqual((TilemarchStatus.BufferTooSmall, 3), (results[1].Status, results[1].Count));
            Assert.AreEqual(new Vector2Int(1, 0), cells[results[2].Offset + 1]);

            parallel.Schedule(Board.Map, queries, results);
            parallel.Dispose();
            Assert.AreEqual((TilemarchStatus.Ok, 2), (results[1].Status, results[1].Cost));
            Assert.Throws<ObjectDisposedException>(() => parallel.Schedule(Board.Map, queries, results));
        }

        [Test]
        public void TooFewResultsAreRefused()
        {
            using var parallel = new ParallelSearcher();
            using var queries = new NativeArray<Query>(3, Allocator.TempJob);
            AssertRefused("room for 0 results", () => parallel.Schedule(Board.Map, queries, default));
        }

        [TestCase(false, TilemarchStatus.Ok)]
        [TestCase(true, TilemarchStatus.BadHandle)]
        public void AJobOfOnesOwnGetsAStatusEvenIfPlayModeEndsFirst(bool ended, TilemarchStatus status)
        {
            using var cells = new NativeArray<Vector2Int>(8, Allocator.TempJob);
            using var one = new NativeArray<QueryResult>(1, Allocator.TempJob);
            var job = new OwnJob { Map = Board.Map.View, Searcher = Board.Searcher.View, Path = cells, Answer = one };
            JobHandle waiting = job.Schedule();
            Board.enabled = !ended;
            waiting.Complete();
            Assert.AreEqual((status, ended ? 0 : 2), (one[0].Status, cells[2].x));
        }

        [Test]
        public void APreparationSurvivesUnitsButNotNewTerrain()
        {
            using var kept = new BackgroundPreparation(Board.Map, 0);
            using var outdated = new BackgroundPreparation(Board.Map, 1);
            Board.Map.AddUnit(new UnitSpec(new Cell(0, 0)));
            Assert.IsTrue(kept.Apply());
            Assert.IsTrue(kept.IsCompleted);
            Assert.AreEqual(Preparation.Ready, Board.Map.GetPreparation(0));

            Board.Map.SetTerrain(new Cell(1, 0), TerrainSet.Obstacle);
            Assert.IsFalse(outdated.Apply());
            Assert.AreEqual(Preparation.None, Board.Map.GetPreparation(1));
            AssertRefused("7", () => new BackgroundPreparation(Board.Map, 7).Dispose(), TilemarchStatus.UnknownProfile);
        }

        private struct OwnJob : IJob
        {
            public MapView Map;
            public SearcherView Searcher;
            public NativeArray<Vector2Int> Path;
            public NativeArray<QueryResult> Answer;

            public void Execute() => Answer[0] = Searcher.Run(Map, Query.Path(new Cell(0, 0), new Cell(2, 0)), Path);
        }
    }
}
