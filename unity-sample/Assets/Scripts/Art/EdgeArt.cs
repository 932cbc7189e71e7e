#nullable enable
using UnityEngine;
using UnityEngine.Tilemaps;
using static Tilemarch.Sample.Palette;

namespace Tilemarch.Sample
{
    /// <summary>
    /// Tiles for what lies along a square's right side, its upper side or both. They reach past the cell.
    /// </summary>
    internal sealed class EdgeArt
    {
        private const float Size = 1.5f;

        private readonly Stage stage;

        public EdgeArt(Stage stage) => this.stage = stage;

        public Tile Edge(string kind, CellSides sides) => stage.Tile($"{kind} {sides}", painter =>
        {
            // A stroke along each side, between places from -50 to 50, and so far in from it.
            void Along(int from, int to, float width, Color color, int inFrom = 0, int inTo = 0)
            {
                string right = $"{50 - inFrom},{from} {50 - inTo},{to}", up = $"{from},{50 - inFrom} {to},{50 - inTo}";
                painter.Stroke(
                    sides == CellSides.Right ? right : sides == CellSides.Up ? up : $"{right} | {up}", width, color);
            }

            painter.At(0, 0, 1 / Size);
            Color stone = Rgb(0x4d5466), wood = Rgb(0x8a5a2b);
            switch (kind)
            {
                case "river":
                    Along(-50, 50, 36, Lake);
                    Along(-20, 0, 4, Rgb(0x86cbe0), 5, 5);
                    Along(8, 26, 4, Rgb(0x86cbe0), -5, -5);
                    break;
                case "fence":
                    Along(-50, 50, 8, wood);
                    System.Array.ForEach(new[] { -50, 0, 50 }, post => Along(post, post, 19, Rgb(0x6b441f)));
                    break;
                case "wall":
                    Along(-50, 50, 20, stone);
                    break;
                case "window":
                    Along(-50, 50, 20, stone);
                    Along(-26, 26, 12, Rgb(0xbfe6ff));
                    break;
                default:
                    Along(-38, kind == "door" ? 38 : 5, 16, Rgb(0xd9822b), 0, kind == "door" ? 0 : 55);
                    Along(-50, -44, 20, stone);
                    Along(44, 50, 20, stone);
                    break;
            }
        }, Size);
    }
}
