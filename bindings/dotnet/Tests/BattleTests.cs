#nullable enable
using System;
using NUnit.Framework;
using Tilemarch.Tests.Battles;

namespace Tilemarch.Tests
{
    public class BattleTests : Fixture
    {
        [Test]
        public void XcomIsPlayedToItsEnd() => Play(
            kernels => new Xcom(kernels),
            "changed floor", "flanked", "half cover", "full cover", "peeked", "cover destroyed");

        [Test]
        public void FinalFantasyTacticsIsPlayedToItsEnd() => Play(
            kernels => new FinalFantasyTactics(kernels),
            "changed floor", "sword", "long shot", "fire on several", "earth slash");

        /// <summary>Plays each battle to warm up, by the general loop, and again to count its garbage.</summary>
        private void Play(Func<KernelSet, Battle> make, params string[] events)
        {
            Battle battle = Own(make(KernelSet.Fastest)), judge = Own(make(KernelSet.General));
            var wins = new int[2];
            for (int seed = 0; seed < 8; seed++)
            {
                battle.Play(seed);
                var (winner, rounds, hash, _) = judge.Play(seed);
                Assert.AreEqual((winner, rounds, hash, 0L), battle.Play(seed), $"seed {seed}");
                wins[winner]++;
            }
            CollectionAssert.DoesNotContain(wins, 0);
            CollectionAssert.AreEquivalent(events, battle.Events.Keys);
        }
    }
}
