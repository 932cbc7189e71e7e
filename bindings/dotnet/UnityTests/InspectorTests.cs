#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using Tilemarch.Editing;
using UnityDouble;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch.UnityTests
{
    [TestFixture]
    public sealed class InspectorTests : SceneTest
    {
        [SetUp]
        public void EnterEditMode()
        {
            Engine.Playing = false;
            Surveys.Outdate();
            Gui.Recorded.Clear();
        }

        [Test]
        public void UnassignedTilesAreCollectedAndAssignedFromADropdown()
        {
            Paint(0, 0, "..#");
            Tile lava = NewTile("lava"), ice = NewTile("Water"), gate = NewTile("gate");
            Add(Board.ground, "Spills", lava, (0, 0), (1, 0)).SetTile(new Vector3Int(1, 0), ice);
            Board.ground[0].SetTile(new Vector3Int(2, 0), NewTile("under an obstacle"));
            Add(Board.edges, "Gates", gate, (0, 0));
            Lands.terrains[1].name = "Wood/Marsh";
            Lands.profiles.RemoveAt(1);
            Assert.AreEqual(
                new[] { lava, ice, gate }, SetEditing.Unassigned(Lands).Select(stray => stray.Tile).ToArray());

            Gui.Inspect(Lands, "lava", "Wood\u2215Marsh");
            Gui.Inspect(Lands, "Water", "(A new terrain)");
            Gui.Inspect(Lands, "gate", "Wall");
            Assert.AreEqual(((TileBase)lava, "Water 2"), (Lands.terrains[1].tiles[1], Lands.terrains[3].name));
            Assert.AreEqual(new[] { Lands, Lands, Lands }, Gui.Recorded);
            Gui.Inspect(Lands);
            Assert.IsEmpty(SetEditing.Unassigned(Lands));
            StringAssert.Contains("has no sides", Gui.Shown[Gui.Shown.IndexOf("edgeKinds") + 1]);
        }

        [Test]
        public void TheMatrixShowsEveryCostAndKeepsOnlyThoseThatDiffer()
        {
            Gui.Inspect(Lands);
            string row = string.Join(" ", Gui.Shown.SkipWhile(shown => shown != "Forest").Take(4));
            Assert.AreEqual("Forest #3=3 #4=3 #5=1", row);
            Gui.Inspect(Lands, "#4=3", 99999);
            Gui.Inspect(Lands, "#5=1", 3);
            Gui.Inspect(Lands, "#0=1", 2);
            Assert.AreEqual((65535, 2), (Lands.CostOf(0, 3), Lands.CostOf(1, 2)));
            Assert.AreEqual("Water", Lands.profiles[1].costs.Single().terrain);
        }

        [Test]
        public void EachFaultIsShownUnderItsList()
        {
            (Lands.terrains[0].cover, Lands.terrains[1].cost, Lands.edgeKinds[0].cover) = (300, -1, 300);
            Lands.profiles[0].costs.Add(new("Forrest", 1));
            Gui.Inspect(Lands);
            var shown =
                Gui.Shown.SkipWhile(label => label != "obstacleCover").Select(label => label.Split(" in the")[0]);
            StringAssert.StartsWith(
                "obstacleCover|Error: the cover of \"Plain\"|Error: the cost of \"Forest\"|edgeKinds|"
                + "Error: the cover of \"Wall\"|profiles|Error: the terrain set \"Lands\" has no terrain \"Forrest\"",
                string.Join("|", shown));
        }

        [Test]
        public void ANewElementOfAnyListHasItsDefaultsAndNotTheLastOnes([Values(true, false)] bool copied)
        {
            void Grow<T>(List<T> list, T zeros, int count = 1) => Gui.Inspect(
                Lands, "terrains", (Action)(() =>
                    list.AddRange(Enumerable.Repeat(copied && list.Count > 0 ? list[^1] : zeros, count))));
            ProfileSettings flying = Lands.profiles[1];
            NewEdgeTile("Wall", new() { sides = CellSides.Up });
            Grow(Lands.terrains, new() { cost = 0 }, 2);
            Grow(Lands.edgeKinds, new());
            Grow(Lands.profiles, new());
            Grow(Lands.terrains[0].tiles, null!);
            Grow(Lands.edgeKinds[0].tiles, default);
            Grow(flying.costs, new("", 0), 2);
            Grow(flying.terrainRules, new() { terrain = "" });
            Grow(flying.terrainRules, new() { terrain = "" });
            Grow(flying.edges, new() { edge = "" });

            Assert.AreEqual(
                "Terrain 1 1 0, Terrain 2 1 0",
                string.Join(", ", Lands.terrains.Skip(3).Select(it => $"{it.name} {it.cost} {it.tiles.Count}")));
            Assert.AreEqual(("Edge 1", false), (Lands.edgeKinds[1].name, Lands.edgeKinds[1].barred));
            Assert.AreEqual(("Profile 1", 0), (Lands.profiles[2].name, Lands.profiles[2].costs.Count));
            Assert.That(Lands.terrains[0].tiles[1] == null && Lands.edgeKinds[0].tiles[1].Equals(default(EdgeTile)));
            Assert.AreEqual(
                (new TerrainCost("Plain", 1), new TerrainCost("Terrain 1", 1)), (flying.costs[2], flying.costs[3]));
            Assert.That(
                flying.edges[0] is { edge: "Wall", barred: true } && flying.terrainRules[1].terrain == "Forest");
            Assert.IsEmpty(new TerrainTable(Lands).Faults);

            Gui.Inspect(Board, "ground", (Action)(() => Board.ground.Add(Board.ground[^1])));
            Assert.IsNull(Board.ground[2]);
        }

        [Test]
        public void WhatIsDraggedInOrReorderedStaysAsItIs()
        {
            Tile moss = NewTile("moss");
            Gui.Inspect(Lands, "terrains", (Action)(() => Lands.terrains[0].tiles.Add(moss)));
            Gui.Inspect(Lands, "profiles", (Action)Lands.profiles.Reverse);
            Assert.AreEqual(
                ((TileBase)moss, new TerrainCost("Water", 1)),
                (Lands.terrains[0].tiles[1], Lands.profiles[0].costs[1]));
            Assert.IsEmpty(Gui.Recorded);
        }

        [Test]
        public void ANameIsChosenFromTheSetAndAMissingOneIsKept()
        {
            Paint(0, 0, ".");
            TilemapUnit unit = NewUnit("Knight", 0, 0);
            unit.profile = "Horse";
            Gui.DrawField(new NameDrawer(), unit, "profile");
            Assert.AreEqual("(The first)|Foot|Flying|Horse (missing)", string.Join("|", Gui.Menus["profile"]));
            Assert.AreEqual("Horse", unit.profile);
            Gui.DrawField(new NameDrawer(), unit, "profile", "Flying");
            Assert.AreEqual("Flying", unit.profile);
        }

        [Test]
        public void ABoardAndAUnitShowTheirFaultsBeforePlay()
        {
            Paint(0, 0, ". ");
            TilemapUnit unit = NewUnit("Knight", 1, 0);
            foreach (Component part in new Component[] { Board, unit })
            {
                Gui.Inspect(part);
                Assert.Contains(
                    "Error: the unit \"Knight\" is at (1, 0), which has no ground; move it onto a tile", Gui.Shown);
            }
            Board.terrainSet = null;
            Surveys.Outdate();
            Gui.Inspect(Board);
            StringAssert.StartsWith("Error: the board \"Level\" has no terrain set", Gui.Shown[^1]);
        }

        [Test]
        public void FloorsThatAnyoneCanStepUpToAreWarnedOf()
        {
            Paint(0, 0, "..");
            Raise(Add(Board.ground, "Roof", Grass, (0, 0)), 1);
            Gui.Inspect(Board);
            StringAssert.Contains("Warning: No profile of \"Lands\" has Limit Climb on", string.Concat(Gui.Shown));
            Lands.profiles[0].limitClimb = true;
            Assert.IsNull(Surveys.Of(Board).Warning);
        }

        [Test]
        public void AUnitSnapsToTheCellThatItIsDrawnOn()
        {
            Use("z as y");
            Paint(0, 0, "..", "..");
            Board.ground[0].SetTile(new Vector3Int(0, 0, 2), Grass);
            TilemapUnit unit = NewUnit("Knight", 1, 1);
            Gui.Inspect(unit, "Snap to the cell that it is drawn on", true);
            Assert.Contains("It stands at (1, 1).", Gui.Shown);
            Assert.AreEqual(At(0, 0), Board.CellOf(unit.transform.position));
        }
    }
}
