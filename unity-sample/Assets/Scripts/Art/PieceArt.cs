#nullable enable
using UnityEngine;
using UnityEngine.Tilemaps;
using static Tilemarch.Sample.Palette;

namespace Tilemarch.Sample
{
    /// <summary>The tiles for units, and for the marks that are laid over the terrain.</summary>
    internal sealed class PieceArt
    {
        private readonly Stage stage;
        private readonly bool hex;

        public PieceArt(Stage stage, bool hex) => (this.stage, this.hex) = (stage, hex);

        public Tile Shield => stage.Tile("shield", painter => painter
            .At(-22, 20, 0.8f)
            .Fill("-16,18 16,18 16,0 ~14,-14 0,-22 ~-14,-14 -16,0", Night, 7)
            .Fill("-16,18 16,18 16,0 ~14,-14 0,-22 ~-14,-14 -16,0", Text));

        public Tile Cursor => stage.Tile("cursor", painter => painter.At(0, 0, hex ? 0.75f : 1).Stroke(
            "-46,24 -46,46 -24,46 | 24,46 46,46 46,24 | 46,-24 46,-46 24,-46 | -24,-46 -46,-46 -46,-24", 7, Text));

        public Tile Tint(string name, Color color) =>
            stage.Tile(name, painter => TerrainArt.Cell(painter, color, hex, 3));

        public Tile Soldier(Soldier soldier, bool selected, bool spent)
        {
            string state = selected ? "selected" : spent ? "spent" : "ready";
            return stage.Tile($"{soldier.Side} {soldier.Role.Name} {state} {soldier.Health}", painter =>
            {
                float zoom = hex ? 0.92f : 1;
                Color coat = Color.Lerp(soldier.Side == Side.Blue ? Blue : Red, Faint, spent ? 0.7f : 0);
                painter.At(0, -4, zoom).Disc(45, Shadow);
                painter.At(0, 2, zoom).Disc(46, selected ? Gold : Text).Disc(40, coat);
                Emblem(painter.At(0, 5, zoom * 0.95f), soldier.Role, coat);

                float filled = -29 + (58f * soldier.Health / soldier.Role.Health);
                painter.At(0, 0, zoom).Box(-32, -47, 32, -33, 6, Night).Box(-29, -44, filled, -36, 4, Rgb(0x6fe07a));
            });
        }

        public Tile Cost(int cost) => stage.Tile($"cost {cost}", painter => painter
            .At(24, 24).Disc(25, Night)
            .Write($"{cost}", 24, 24, 2.9f, Text));

        /// <summary>One of a visited cell's three numbers, each of which has its own place and colour.</summary>
        public Tile Score(char letter, int value) => stage.Tile($"{letter} {value}", painter => _ = letter switch
        {
            'g' => painter.Write($"{value}", -21, 20, 1.9f, Rgb(0x8fe39a)),
            'h' => painter.Write($"{value}", 21, 20, 1.9f, Rgb(0x8fc8ff)),
            _ => painter.Write($"{value}", 0, -14, 3, Text),
        });

        private static void Emblem(Painter painter, Role role, Color coat)
        {
            if (role == Role.Rider)
            {
                painter.Fill("-14,-24 20,-24 ~26,18 2,22 -2,30 -7,21 -26,2 -21,-6 -4,3 ~-3,-8 -14,-24", Text, 1.5f);
                painter.Stroke("-8,12", 5, coat);
            }
            else if (role == Role.Flier)
            {
                const string wing = "-22,-22 ~-28,14 0,19 28,26 ~25,11 8,6 23,6 ~17,-6 1,-6 13,-10 ~6,-19 -10,-16";
                painter.Fill(wing, Text, 1);
            }
            else if (role == Role.Archer)
            {
                painter.Stroke("-22,20 ~24,24 20,-22", 6, Text).Stroke("-22,20 20,-22", 2, Text);
                painter.Stroke("-18,-18 18,18", 4.5f, Text).Fill("25,25 10,22 22,10", Text, 1);
            }
            else
            {
                painter.Fill("23,23 11,21 -12,-4 -4,-12 21,11", Text, 1);
                painter.Stroke("-18,1 1,-18 | -8,-8 -20,-20", 6.5f, Text);
            }
        }
    }
}
