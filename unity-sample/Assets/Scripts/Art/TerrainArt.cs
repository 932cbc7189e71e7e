#nullable enable
using System;
using UnityEngine;
using UnityEngine.Tilemaps;
using static Tilemarch.Sample.Palette;

namespace Tilemarch.Sample
{
    /// <summary>The tiles that a real game would have as assets.</summary>
    internal sealed class TerrainArt
    {
        private const string Hexagon = "0,50 43.3,25 43.3,-25 0,-50 -43.3,-25 -43.3,25";

        private readonly Stage stage;
        private readonly bool hex;

        public TerrainArt(Stage stage, bool hex) => (this.stage, this.hex) = (stage, hex);

        public Tile Forest => stage.Tile("forest", painter =>
        {
            Tree(painter.At(17, 10, 0.78f));
            Tree(painter.At(-13, -5, 0.92f));
        });

        public Tile Mountain => stage.Tile("mountain", painter => painter
            .At(0, hex ? 5 : 0, hex ? 0.88f : 1)
            .Fill("-42,-37 44,-37 40,-30 -38,-30", Shadow, 3)
            .Fill("4,-31 22,12 42,-31", Rgb(0x7d7a80), 2)
            .Fill("-41,-32 -7,36 29,-32", Rgb(0xaaa39c), 2)
            .Fill("-7,38 32,-34 0,-34 4,-10 -7,4", Rgb(0x8a8587))
            .Fill("-7,37 5,14 -2,18 -8,9 -12,18 -19,13", Rgb(0xfafafa), 1.5f));

        public Tile Wall => stage.Tile("wall", painter => painter
            .At(0, 0, hex ? 0.8f : 1)
            .Box(-42, -44, 44, -20, 8, Shadow)
            .Fill("-37,-35 -37,33 -22,33 -22,19 -8,19 -8,33 8,33 8,19 22,19 22,33 37,33 37,-35", Rgb(0x6f7686), 3)
            .Stroke("-38,2 38,2 | -38,-18 38,-18 | -14,2 -14,-18 | 18,2 18,-18 | 2,-18 2,-36", 2.5f, Rgb(0x565c6b)));

        public Tile Bridge => stage.Tile("bridge", painter => Cell(painter, Lake, hex, 0)
            .At(0, 0, hex ? 0.72f : 1)
            .Box(-60, -34, 60, 34, 0, Rgb(0xd2a670))
            .Stroke("-37,-32 -37,32 | -12,-32 -12,32 | 12,-32 12,32 | 37,-32 37,32", 2, Rgb(0xb08350))
            .Stroke("-56,34 56,34 | -56,-34 56,-34", 8, Rgb(0x8a6238)));

        public Tile Crates => stage.Tile("crates", painter =>
        {
            painter.Box(-42, -42, 44, -24, 8, Shadow);
            foreach ((int x, int y) in new[] { (-19, -17), (19, -17), (-2, 20) })
            {
                painter.At(x, y).Box(-19, -19, 19, 19, 3, Rgb(0x7a5230)).Box(-15, -15, 15, 15, 1, Rgb(0xcf9c5c));
                painter.Stroke("-14,-14 14,14 | -14,14 14,-14", 4, Rgb(0x7a5230));
            }
        });

        public Tile Flagstones => stage.Tile("flagstones", painter => Cell(painter, Rgb(0xd9cdb4), hex, 0)
            .Stroke("-60,25 60,25 | -60,-25 60,-25 | 0,25 0,-25 | -30,25 -30,60 | 30,-25 30,-60", 2.5f, Rgb(0xc0b294)));

        /// <summary>The upper or lower half of a high bridge, which has a shadow below it.</summary>
        public Tile Deck(bool lower) => stage.Tile($"deck {lower}", painter =>
        {
            painter.At(0, 0, 1 / 1.8f).Box(-50.5f, lower ? -86 : -50, 50.5f, 0, 0, Shadow.WithAlpha(0.45f));
            painter.Box(-51, -51, 51, 51, 0, Rgb(0xd2a670)).Stroke(
                "-25,-46 -25,46 | 25,-46 25,46", 2.5f, Rgb(0xb08350));
            painter.Box(-51, lower ? -54 : 40, 51, lower ? -40 : 54, 0, Rgb(0x6b441f));
        }, 1.8f);

        public Tile Ramp(bool lower, bool risesRight) => stage.Tile($"ramp {lower} {risesRight}", painter =>
        {
            for (int step = 0; step < 4; step++)
            {
                float left = risesRight ? -50 + (25 * step) : -60, right = risesRight ? 60 : 50 - (25 * step);
                painter.Box(
                    left,
                    lower ? -46 : -60,
                    right,
                    lower ? 60 : 46,
                    0,
                    Color.Lerp(Rgb(0x8a6238), Rgb(0xd2a670), step / 4f));
            }
        });

        /// <summary>Fills the cell's square or hexagon, less a margin.</summary>
        public static Painter Cell(Painter painter, Color color, bool hex, float margin)
        {
            float half = margin == 0 ? 60 : 50 - margin;
            return hex
                ? painter.Fill(Hexagon, color, -margin - 0.5f)
                : painter.Box(-half, -half, half, half, 10, color);
        }

        public Tile Grass(bool light, bool tufted) => stage.Tile($"grass {light} {tufted}", painter =>
        {
            Cell(painter, Rgb(light ? 0xb5d687 : 0xaccf7e), hex, 0);
            if (tufted)
            {
                painter.Stroke("-22,-8 -18,-18 -14,-6 | -11,-18 -7,-10 | 12,20 16,11 20,21", 3, Rgb(0x8fb865));
            }
        });

        /// <summary>Water, with a bank on each side of a square where <paramref name="wet"/> is false.</summary>
        public Tile Water(Func<Vector2Int, bool> wet)
        {
            float Reach(Vector2Int side) => hex || wet(side) ? 99 : 41;
            float left = Reach(Vector2Int.left), right = Reach(Vector2Int.right);
            float bottom = Reach(Vector2Int.down), top = Reach(Vector2Int.up);
            return stage.Tile($"water {left} {bottom} {right} {top}", painter =>
            {
                if (hex)
                {
                    Cell(painter, Lake, hex, 0);
                }
                else
                {
                    painter.Box(-left - 8, -bottom - 8, right + 8, top + 8, 35, Rgb(0xe6dcae));
                    painter.Box(-left, -bottom, right, top, 27, Lake);
                }

                const string waves = "-27,13 ~-20,20 -13,13 ~-6,6 1,13 | -1,-14 ~6,-7 13,-14 ~20,-21 27,-14";
                painter.Stroke(waves, 3.5f, Rgb(0x86cbe0));
            });
        }

        private static void Tree(Painter painter) => painter
            .Fill("-22,-38 ~0,-28 22,-38 ~0,-48 -22,-38", Shadow)
            .Stroke("0,-20 0,-35", 8, Rgb(0x7a5636))
            .Fill("0,40 17,12 10,12 26,-20 -26,-20 -10,12 -17,12", Rgb(0x3f9156), 2.5f)
            .Fill("0,43 20,10 13,10 29,-22.5 0,-22.5", Rgb(0x2c7547));
    }
}
