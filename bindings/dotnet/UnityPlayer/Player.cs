#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Tilemarch.Sample;
using UnityDouble;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch.UnityTests
{
    /// <summary>Plays the sample as a person would: it moves and clicks the mouse, and reads the Tilemaps.</summary>
    internal sealed class Player : IDisposable
    {
        private readonly Camera camera = new GameObject("Main Camera").AddComponent<Camera>();

        public Player(string battle = "Bridge battle")
        {
            Engine.Initialize<RuntimeInitializeOnLoadMethodAttribute>(typeof(TilemapBoard).Assembly);
            Scene = new GameObject("Battle").AddComponent<BattleScene>();
            Engine.Frame();
            if (Panel.Contains(battle, StringComparison.Ordinal))
            {
                Press(battle);
            }
        }

        public BattleScene Scene { get; }
        public static TilemapBoard Board => Engine.Living<TilemapBoard>().Single();

        /// <summary>All that the panel says, with single spaces between the words.</summary>
        public static string Panel =>
            string.Join(" ", Lines().SelectMany(line => line.Text.Split(' ', StringSplitOptions.RemoveEmptyEntries)));

        /// <summary>The name of the tile in each cell of a layer.</summary>
        public static Dictionary<Vector2Int, string> Layer(string name) =>
            Engine.TilesOf(Tilemap(name)).GroupBy(at => (Vector2Int)at.position)
                .ToDictionary(column => column.Key, column => column.Last().tile.name);

        /// <summary>The name of the sprite of each soldier that can be seen.</summary>
        public static Dictionary<Vector2Int, string> Soldiers => Engine.Living<SpriteRenderer>()
            .Where(piece => piece.gameObject.activeInHierarchy && !piece.forceRenderingOff)
            .ToDictionary(piece => Board.CellOf(piece.transform.position), piece => piece.sprite.name);

        public void Hover(int x, int y) => Point(Board.PositionOf(new Vector2Int(x, y)), click: false);

        public void Click(int x, int y) => Point(Board.PositionOf(new Vector2Int(x, y)), click: true);

        public void Press(string button)
        {
            var (row, text) = Lines().Single(line => line.Text.Contains($"  {button}", StringComparison.Ordinal));
            int column = text.IndexOf($"  {button}", StringComparison.Ordinal) + 2;
            Point(Tilemap("Panel letters").GetCellCenterWorld(new Vector3Int(column, row)), click: true);
            Engine.Frame();
        }

        /// <summary>
        /// Clicks a unit, leads the cursor through some cells, clicks the last, and waits for the walk.
        /// </summary>
        public void Move(params (int X, int Y)[] cells)
        {
            Click(cells[0].X, cells[0].Y);
            Array.ForEach(cells, cell => Hover(cell.X, cell.Y));
            Click(cells[^1].X, cells[^1].Y);
            WaitUntil(() => !Board.Units.Any(unit => unit.IsWalking));
            Engine.Frame();
        }

        /// <summary>Runs frames until something is so, and gives up after a long game's worth.</summary>
        public static void WaitUntil(Func<bool> done)
        {
            for (int second = 0; !done(); second++)
            {
                if (second == 1000)
                {
                    throw new InvalidOperationException($"After {second} s the sample is stuck at: {Panel}");
                }
                for (int frame = 0; frame < 30; frame++)
                {
                    Engine.Frame();
                }
            }
        }

        public static void WaitFor(string words) => WaitUntil(() => Panel.Contains(words, StringComparison.Ordinal));

        public void Dispose() => Engine.UnloadScene();

        private static Tilemap Tilemap(string name) => Engine.Living<Tilemap>().Single(layer => layer.name == name);

        private static IEnumerable<(int Row, string Text)> Lines()
        {
            foreach (var row in Layer("Panel letters").GroupBy(pair => pair.Key.y).OrderByDescending(row => row.Key))
            {
                char[] text = new string(' ', row.Max(pair => pair.Key.x) + 1).ToCharArray();
                row.ToList().ForEach(pair => text[pair.Key.x] = pair.Value[0]);
                yield return (row.Key, new string(text));
            }
        }

        private void Point(Vector3 world, bool click)
        {
            Engine.Mouse = camera.WorldToScreenPoint(world);
            Engine.Frame(click);
        }
    }
}
