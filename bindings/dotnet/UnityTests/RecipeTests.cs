#nullable enable
using System.IO;
using System.Linq;
using docs_recipes_md;
using NUnit.Framework;

namespace Tilemarch.UnityTests
{
    /// <summary>Runs the classes of docs/recipes.md.</summary>
    [TestFixture]
    public sealed class RecipeTests
    {
        [Test]
        public void HistoryUndoesEachStepInTurn()
        {
            using var map = TacticsMap.FromCosts(new[,] { { 1, 1, 1 } });
            using var history = new History();
            UnitId knight = map.AddUnit(new UnitSpec(new Cell(0, 0)));
            ulong start = map.Hash;
            for (int round = 0; round < 2; round++)
            {
                history.Remember(map);
                map.MoveUnit(knight, new Cell(0, 2));
                history.Remember(map);
                map.RemoveUnit(knight);

                Assert.IsTrue(history.Undo(map));
                Assert.AreEqual(knight, map.UnitAt(new Cell(0, 2)));
                Assert.IsTrue(history.Undo(map) && !history.Undo(map));
                Assert.AreEqual(start, map.Hash);
            }
        }

        [Test]
        public void ASaveSlotBringsTheMapBackOrSaysWhyNot()
        {
            using var map = TacticsMap.FromCosts(new[,] { { 1, 1, 1 } });
            string path = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());
            UnitId knight = map.AddUnit(new UnitSpec(new Cell(0, 0)));
            for (int y = 1; y <= 2; y++)
            {
                map.MoveUnit(knight, new Cell(0, y));
                SaveSlot.Write(map, path);
            }
            map.RemoveUnit(knight);
            Assert.IsNull(SaveSlot.Read(map, path));
            Assert.AreEqual(knight, map.UnitAt(new Cell(0, 2)));

            File.WriteAllBytes(path, map.Save().Take(40).ToArray());
            StringAssert.Contains("cut short", SaveSlot.Read(map, path));
            File.Delete(path);
        }
    }
}
