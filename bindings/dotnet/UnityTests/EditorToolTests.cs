#nullable enable
using System.IO;
using System.IO.Compression;
using System.Linq;
using NUnit.Framework;
using Tilemarch.Editing;
using UnityDouble;
using UnityEditor;
using UnityEditor.Build;
using UnityEngine;

namespace Tilemarch.UnityTests
{
    /// <summary>The Scene view's overlay, the bug report and the check before an Android build.</summary>
    [TestFixture]
    public sealed class EditorToolTests : SceneTest
    {
        private const string Menu = "Save Board for a Bug Report";

        static EditorToolTests() => Engine.Initialize<InitializeOnLoadMethodAttribute>(typeof(Surveys).Assembly);

        [SetUp]
        public void SelectTheBoard()
        {
            (Engine.Playing, Selection.activeGameObject) = (false, Board.ground[0].gameObject);
            (SceneOverlay.Mode, SceneOverlay.ShowPreview) = (OverlayMode.Costs, false);
        }

        [TearDown]
        public void FreeTheSurvey() => Gui.ReloadScripts();

        [TestCase(true)]
        [TestCase(false)]
        public void TheOverlayShowsTheChosenProfilesCostsAndKeepsUp(bool playing)
        {
            Paint(-1, 0, ".f ~#");
            (Engine.Playing, Board.followTiles) = (playing, true);
            _ = playing ? Board.Map : null;
            Assert.AreEqual("1 3 X X", Labels());
            Assert.AreEqual(
                new[] { Sketch.Free.r, Sketch.Dear.r, Sketch.Barred.r, Sketch.Barred.r },
                Gui.Shapes.Select(shape => shape.Color.r).ToArray());
            AssertNear(new Vector2(-0.03f, 0.97f), Gui.Shapes[0].Points[0]);
            Gui.Inspect(Board, "Overlay Profile", "Flying");
            Assert.AreEqual("1 1 1 X", Labels());
            Paint(-1, 0, "#");
            Assert.AreEqual("X 1 1 X", Labels());
            Lands.terrains[1].height = 2;
            Gui.PublishChanges();
            Assert.AreEqual(playing ? "X 1 1 X" : "X 1 ^2 1 X", Labels());
            Assert.AreEqual(playing, Board.HasMap);
        }

        [Test]
        public void AnEdgeIsDrawnOnTheSideThatItsCellsShare([Layouts] string layout)
        {
            Use(layout);
            Paint(0, 0, ".", ".");
            Add(
                Board.edges,
                "Rooms",
                NewEdgeTile("Wall", new() { shape = EdgeShape.Outline, way = EdgeWay.Leaving }),
                (0, 0));
            Gui.Inspect(Board, "Overlay", OverlayMode.EdgesOnly);
            Labels();
            var (ends, color) = Gui.Shapes.Single();
            Vector3 expected = Vector3.Lerp(Board.PositionOf(At(0, 0)), Board.PositionOf(At(0, 1)), 0.45f);
            Assert.Less((Vector3.Lerp(ends[0], ends[1], 0.5f) - expected).magnitude, 1e-3f);
            Assert.AreEqual(Sketch.Barred, color);
        }

        [Test]
        public void WaterLedgesAndFloorsPartRegionsAndLinksJoinThemButUnitsDoNot()
        {
            Paint(0, 0, "....~...");
            Add(
                Board.edges,
                "Ledges",
                NewEdgeTile("Wall", new() { sides = CellSides.Left, way = EdgeWay.Leaving }),
                (7, 0));
            Raise(Add(Board.ground, "Roof", Grass, (2, 0)), 1);
            Lands.profiles[0].limitClimb = true;
            NewUnit("Orc", 1, 0, team: 1);
            SceneOverlay.Mode = OverlayMode.Regions;
            string Numbers()
            {
                Gui.PublishChanges();
                Regions regions = Surveys.Of(Board).FindRegions()!;
                return string.Concat(Enumerable.Range(0, 7).Select(x => $"{regions.Of(new Cell(x, 0))}"))
                    + $" of {regions.Count}";
            }
            Assert.AreEqual("000011 of 4", Numbers());
            StringAssert.StartsWith("2 2 ", Labels());
            Put<TilemapLink>("Ferry", At(0, 0)).to = Put<Camera>("Pier", At(5, 0)).transform;
            Assert.AreEqual("000000 of 3", Numbers());
            Board.gizmoProfile = 1;
            Assert.AreEqual("0000000 of 2", Numbers());
        }

        [Test]
        public void ThePreviewShowsARangeAndAPathAmongTheScenesUnits()
        {
            Paint(0, 0, ".f.....");
            TilemapUnit knight = NewUnit("Knight", 0, 0, move: 4);
            NewUnit("Orc", 6, 0, team: 1);
            SceneOverlay.Mode = OverlayMode.EdgesOnly;
            Gui.Inspect(Board, "Preview A Move", true);
            Gui.Inspect(Board, "Preview Points", 1);
            Assert.AreEqual("Cost 2, out of range", Labels());
            Assert.AreEqual("44422", string.Concat(Gui.Shapes.Select(shape => shape.Points.Length)));
            Selection.activeGameObject = knight.gameObject;
            SceneOverlay.Goal = Board.PositionOf(At(2, 0));
            Assert.AreEqual("Cost 4", Labels());
            SceneOverlay.Goal = Board.PositionOf(At(6, 0));
            Assert.AreEqual("Cannot stop here", Labels());
        }

        [Test]
        public void ABugReportHoldsTheMapAndTheNames()
        {
            Paint(0, 0, ".f.");
            NewUnit("Knight", 2, 0);
            string path = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());
            Gui.Run(EventType.Repaint, () => Engine.Initialize<MenuItem>(typeof(Surveys).Assembly), Menu, path);
            using var zip = new ZipArchive(new MemoryStream(File.ReadAllBytes(path)));
            File.Delete(path);
            using var saved = new MemoryStream();
            zip.GetEntry("board.tilemarch").Open().CopyTo(saved);
            using TacticsMap map = TacticsMap.FromSaved(saved.ToArray());
            Engine.Playing = true;
            Assert.AreEqual(Board.Map.Hash, map.Hash);
            using var notes = new StreamReader(zip.GetEntry("notes.txt").Open());
            StringAssert.IsMatch(
                $"(?s)terrain 3: Forest\n.*profile 1: Flying\n{map.UnitAt(At(2, 0))}: Knight\n", notes.ReadToEnd());
        }

        [TestCase(AndroidArchitecture.ARM64, "ARM64", null)]
        [TestCase(AndroidArchitecture.ARM64 | AndroidArchitecture.ARMv7, "ARMv7 ARM64", null)]
        [TestCase(AndroidArchitecture.ARMv7, "ARM64", "Target Architectures, untick ARMv7, and tick ARM64.")]
        [TestCase(AndroidArchitecture.All, "ARMv7 ARM64", "untick X86_64, and tick ARM64 or ARMv7.")]
        [TestCase(AndroidArchitecture.ARM64, "", "has no library for Android. Install a release")]
        public static void AnAndroidBuildNeedsALibraryForEachArchitecture(
            AndroidArchitecture chosen, string cpus, string? advice)
        {
            PlayerSettings.Android.targetArchitectures = chosen;
            Gui.Plugins.Clear();
            Gui.Plugins.Add((BuildTarget.Android, "Assets/libother.so", "ARMv7"));
            Gui.Plugins.AddRange(cpus.Split(' ', System.StringSplitOptions.RemoveEmptyEntries)
                .Select(cpu => (BuildTarget.Android, $"Packages/{cpu}/libtilemarch.so", cpu)));
            var check = new AndroidBuildCheck();
            check.OnPreprocessBuild(Gui.BuildFor(BuildTarget.iOS));
            void Build() => check.OnPreprocessBuild(Gui.BuildFor(BuildTarget.Android));
            if (advice == null)
            {
                Assert.DoesNotThrow(Build);
                return;
            }
            StringAssert.Contains(advice, Assert.Throws<BuildFailedException>(Build).Message);
        }

        private static string Labels()
        {
            Gui.DrawScene();
            return string.Join(" ", Gui.Shown);
        }
    }
}
