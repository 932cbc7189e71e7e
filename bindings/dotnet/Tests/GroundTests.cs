#nullable enable
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Tilemarch.Tests
{
    /// <summary>Risk, fields with values, and terrain that is only crossed.</summary>
    public class GroundTests : Fixture
    {
        private string Risks => string.Join(" ", Entries.Select(entry => entry.Risk));

        [Test]
        public void AThreatIsPassedAsRisksAndMakesNoGarbage()
        {
            TacticsMap map = Board("11111/11111/11111");
            UnitId scout = Add(map, 0, 0, movePoints: 8);
            Add(map, 2, 0, team: 1, movePoints: 0);
            var danger = new List<CellEntry>();
            Searcher.Threat(map, scout, danger);
            var careful = new QueryOptions { Safest = true, Risks = danger };
            QueryResult wide = Searcher.Path(map, scout, At(4, 0), Entries, careful);
            careful.Budget = 7;
            QueryResult near = Searcher.Path(map, scout, At(4, 0), Entries, careful);
            Assert.AreEqual((8, 0, 6, 1), (wide.Cost, wide.Risk, near.Cost, near.Risk));
            Assert.AreEqual("0 0 0 1 1 1 1", Risks);
            Assert.AreEqual(0, Garbage(() => Searcher.Path(map, scout, At(4, 0), Entries, careful)));

            Assert.AreEqual(0, Searcher.Path(map, scout, At(4, 0), Entries).Risk);
            Assert.AreEqual("0 0 0 0 0 0 0", Risks);
        }

        [Test]
        public void ARangeItsPathsAndABatchGiveRisks()
        {
            TacticsMap map = Board("1121");
            map.SetProfile(0, new MoveProfile { Risks = { [2] = 5 } });
            CellEntry[] trap = { new(At(1, 0), 2) };
            Searcher.Range(map, At(0, 0), Entries, new() { Safest = true, Risks = trap });
            Assert.AreEqual(("0 2 7 7", 7), (Risks, Searcher.RangePath(map, At(3, 0)).Risk));

            Query path = Query.Path(At(0, 0), At(2, 0));
            var (results, risks) = (new QueryResult[2], new int[6]);
            var spans = new OutputList(default, default, default, default, default, risks);
            Searcher.RunBatchInto(map, new[] { path, path.WithSafest() }, results, spans, risks: trap);
            Assert.AreEqual(("0 0 0 0 2 7", 0, 7), (string.Join(" ", risks), results[0].Risk, results[1].Risk));
        }

        [Test]
        public void AFieldTakesValuesAndABudget()
        {
            TacticsMap map = Board("11111");
            var (goals, values) = (new[] { At(0, 0), At(4, 0) }, new[] { -2, 0 });
            Searcher.Field(map, default, goals, Entries, new() { GoalValues = values });
            Assert.AreEqual("0,0=-2 1,0=-1 2,0=0 3,0=1 4,0=0", Text(Entries));
            Searcher.Field(map, default, goals, Entries, new() { GoalValues = values, Budget = 2 });
            Assert.AreEqual("0,0=-2 1,0=-1 2,0=0 4,0=0", Text(Entries));
        }

        [Test]
        public void AMoveDoesNotEndOnTerrainThatIsOnlyCrossed()
        {
            TacticsMap map = Board("121");
            map.SetProfile(0, new MoveProfile { PassOnly = { 2 } });
            Assert.AreEqual(Outcome.GoalOccupied, Searcher.Path(map, At(0, 0), At(1, 0)).Outcome);
            Cell[] move = { At(0, 0), At(1, 0) };
            Assert.AreEqual(IllegalReason.NotAStop, Searcher.Validate(map, At(0, 0), move).Reason);
            Assert.AreEqual(3, Searcher.Path(map, At(0, 0), At(2, 0)).Cost);
        }

        [Test]
        public void BadRisksAndValuesAreNamedAndLastOneQuery()
        {
            TacticsMap map = Board("11");
            Cell[] goals = { At(0, 0), At(1, 0) };
            void Bad(string cause, TestDelegate ask) => Refused(TilemarchStatus.InvalidArgument, cause, ask);
            QueryOptions Risky(int risk, bool safest) =>
                new() { Safest = safest, Risks = new CellEntry[] { new(At(1, 0), risk) } };
            Bad("risk is 256", () => Searcher.Range(map, At(0, 0), Cells, Risky(256, true)));
            Bad("risk is -1", () => Searcher.Range(map, At(0, 0), Cells, Risky(-1, true)));
            Bad("SAFEST", () => Searcher.Range(map, At(0, 0), Cells, Risky(1, false)));
            Bad("ROUTE cannot use it", () => Searcher.Route(map, At(0, 0), At(1, 0), Cells, Risky(1, true)));
            Bad("3 values", () => Searcher.Field(map, default, goals, Cells, new() { GoalValues = new int[3] }));
            Assert.IsTrue(Searcher.Path(map, At(0, 0), At(1, 0)).Found);
        }
    }
}
