#nullable enable
using System;
using System.Collections.Generic;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch.UnityTests
{
    /// <summary>Runs a test on each kind of grid. One that is lying has its cells in x and z.</summary>
    [AttributeUsage(AttributeTargets.Parameter)]
    public sealed class LayoutsAttribute : ValuesAttribute
    {
        public LayoutsAttribute()
            : base("squares", "lying", "point top", "flat top", "isometric", "z as y")
        {
        }
    }

    /// <summary>A scene with a board of two ground Tilemaps and one of obstacles, and nothing painted yet.</summary>
    public abstract class SceneTest
    {
        protected Grid Grid { get; private set; } = null!;
        protected TilemapBoard Board { get; private set; } = null!;
        protected TerrainSet Lands => Board.terrainSet!;
        protected Tile Grass { get; private set; } = null!;
        protected Tile Tree { get; private set; } = null!;
        protected Tile Water { get; private set; } = null!;

        [SetUp]
        public void MakeScene()
        {
            (Engine.Playing, Engine.ErrorLog) = (true, System.IO.TextWriter.Null);
            Engine.Errors.Clear();
            (Grass, Tree, Water) = (NewTile("grass"), NewTile("tree"), NewTile("pond"));
            Grid = new GameObject("Level").AddComponent<Grid>();
            Board = Grid.gameObject.AddComponent<TilemapBoard>();
            Board.ground.AddRange(new[] { NewLayer(Grid, "Ground"), NewLayer(Grid, "Features") });
            Board.obstacles.Add(NewLayer(Grid, "Walls"));
            Board.terrainSet = ScriptableObject.CreateInstance<TerrainSet>();
            Lands.name = "Lands";
            Lands.terrains[0].tiles.Add(Grass);
            Lands.terrains.Add(new() { name = "Forest", cost = 3, blocksSight = true, tiles = { Tree } });
            Lands.terrains.Add(new() { name = "Water", cost = 0, tiles = { Water } });
            Lands.profiles.Add(new() { name = "Flying", costs = { new("Forest", 1), new("Water", 1) } });
        }

        [TearDown]
        public void LeaveScene()
        {
            Engine.UnloadScene();
            Assert.IsEmpty(Engine.Errors.ConvertAll(error => error.Message));
            Assert.IsEmpty(Engine.NativeArrays, "a native array has leaked");
        }

        protected static Tile NewTile(string name)
        {
            var tile = ScriptableObject.CreateInstance<Tile>();
            tile.name = name;
            return tile;
        }

        protected static Tilemap NewLayer(Grid grid, string name)
        {
            var layer = new GameObject(name);
            layer.transform.SetParent(grid.transform, false);
            return layer.AddComponent<Tilemap>();
        }

        protected static void AssertRefused(
            string words, Action action, TilemarchStatus status = TilemarchStatus.InvalidArgument)
        {
            var refusal = Assert.Throws<TilemarchException>(() => action());
            StringAssert.Contains(words, refusal.Message);
            Assert.AreEqual(status, refusal.Status);
        }

        /// <summary>
        /// One error has been logged since the last was checked, and a click on it selects this object.
        /// </summary>
        protected static void AssertLogged(string words, UnityEngine.Object context)
        {
            Assert.AreEqual(1, Engine.Errors.Count);
            StringAssert.Contains(words, Engine.Errors[0].Message);
            Assert.AreSame(context, Engine.Errors[0].Context);
            Engine.Errors.Clear();
        }

        protected static void AssertNear(Vector2 expected, Vector2 actual) =>
            Assert.Less((expected - actual).magnitude, 1e-3f, $"{(Vector3)actual} is not {(Vector3)expected}");

        protected static Vector2Int At(int x, int y, int floor = 0) => new Cell(x, y, floor).ToVector2Int();

        /// <summary>Sets the grid up as Unity's menu does for one of <see cref="LayoutsAttribute"/>.</summary>
        protected void Use(string layout)
        {
            bool hex = layout.EndsWith("top", StringComparison.Ordinal), isometric = layout is "isometric" or "z as y";
            Grid.cellLayout = hex ? GridLayout.CellLayout.Hexagon
                : layout == "z as y" ? GridLayout.CellLayout.IsometricZAsY
                : isometric ? GridLayout.CellLayout.Isometric
                : GridLayout.CellLayout.Rectangle;
            Grid.cellSwizzle = layout == "flat top" ? GridLayout.CellSwizzle.YXZ
                : layout == "lying" ? GridLayout.CellSwizzle.XZY
                : GridLayout.CellSwizzle.XYZ;
            Grid.cellSize = new Vector3(hex ? 0.8659766f : 1, isometric ? 0.5f : 1, 1);
            foreach (Tilemap layer in Engine.Living<Tilemap>())
            {
                layer.tileAnchor = hex ? default : new Vector3(0.5f, 0.5f, 0);
                layer.orientation = layout == "lying" ? Tilemap.Orientation.XZ : Tilemap.Orientation.XY;
            }
        }

        /// <summary>Adds a Tilemap like the first to one of the board's lists, with a tile on some cells.</summary>
        protected Tilemap Add(List<Tilemap> list, string name, TileBase? tile, params (int X, int Y)[] cells)
        {
            Tilemap layer = NewLayer(Grid, name);
            (layer.tileAnchor, layer.orientation) = (Board.ground[0].tileAnchor, Board.ground[0].orientation);
            list.Add(layer);
            Array.ForEach(cells, cell => layer.SetTile(new Vector3Int(cell.X, cell.Y), tile));
            return layer;
        }

        protected static Tilemap Raise(Tilemap layer, int floor, int height = 0)
        {
            var level = layer.gameObject.AddComponent<TilemapLevel>();
            (level.floor, level.height) = (floor, height);
            return layer;
        }

        /// <summary>A new tile for a kind of edge, which is added if the set lacks it.</summary>
        protected Tile NewEdgeTile(string kind, EdgeTile where)
        {
            if (!Lands.edgeKinds.Exists(known => known.name == kind))
            {
                Lands.edgeKinds.Add(new EdgeKind { name = kind });
            }
            where.tile = NewTile($"{kind} {where.sides}");
            Lands.EdgeKindOf(Lands.EdgeId(kind))!.tiles.Add(where);
            return (Tile)where.tile;
        }

        protected T Put<T>(string name, Vector2Int cell)
            where T : Component
        {
            var piece = new GameObject(name);
            piece.transform.position = Board.PositionOf(cell);
            return piece.AddComponent<T>();
        }

        protected TilemapUnit NewUnit(string name, int x, int y, int team = 0, int move = 3)
        {
            var unit = Put<TilemapUnit>(name, At(x, y));
            (unit.team, unit.movePoints) = (team, move);
            return unit;
        }

        protected static void Wait(int frames = 60)
        {
            for (int frame = 0; frame < frames; frame++)
            {
                Engine.Frame();
            }
        }

        /// <summary>Paints rows upward from a cell: . grass, f forest, ~ water, # an obstacle on grass.</summary>
        protected void Paint(int x, int y, params string[] rows)
        {
            for (int row = 0; row < rows.Length; row++)
            {
                for (int column = 0; column < rows[row].Length; column++)
                {
                    char letter = rows[row][column];
                    var cell = new Vector3Int(x + column, y + row);
                    Board.ground[0].SetTile(cell, letter == ' ' ? null : Grass);
                    Board.ground[1].SetTile(cell, letter switch { 'f' => Tree, '~' => Water, _ => null });
                    Board.obstacles[0].SetTile(cell, letter == '#' ? Grass : null);
                }
            }
        }

        /// <summary>The cost of a path, or -1 if there is none.</summary>
        protected int Cost(int fromX, int fromY, int toX, int toY, int profile = 0)
        {
            QueryResult result = Board.Path(new Mover(new Cell(fromX, fromY), profile), new Vector2Int(toX, toY));
            return result.Found ? result.Cost : -1;
        }
    }
}
