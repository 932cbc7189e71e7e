#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Tilemarch.Sample
{
    /// <summary>
    /// A battle as text: . plain, f forest, m mountain, ~ water, = bridge, # wall, and a space for no ground.
    /// c is crates, _ is indoors and ^ a ramp. A high bridge is + over grass, &amp; over water and % over its pier.
    /// S, A, R and W are Blue's swordsmen, archers, riders and fliers, and the small letters are Red's.
    /// </summary>
    internal sealed class Scenario
    {
        public static readonly Scenario Crossing = new(
            "Bridge battle",
            hex: false,
            "mmf......~~....f..fm",
            "mf...f...~~.........",
            "f....f...~~..._____.",
            ".........~~..._a___.",
            "..W......~~..._____.",
            "......c..~~.........",
            ".f..A....~~.c.......",
            "...S.....~~......s..",
            "......^%+&&+%^......",
            "..R...^%+&&+%^..r...",
            ".........~~.........",
            "...f..c..~~..a..f...",
            "..ff.....~~....ff...",
            ".....S...~~.........",
            "..A..........c.s....",
            "....................",
            ".f...R........f.....",
            "ff...........ff..w..",
            "mff..f...........m.f",
            "mmff....~~..f...mmff")
        {
            SightRadius = 10,
            lines = new (string, int[])[]
            {
                ("river", new[] { 0, -4, 0, -6, 1, -6, 1, -8, -1, -8, -1, -9 }),
                ("fence", new[] { -2, 7, -2, 4 }),
                ("fence", new[] { -2, -2, -2, -6 }),
                ("fence", new[] { 2, -1, 2, -3, 4, -3 }),
                ("wall", new[] { 4, 7, 4, 8, 9, 8, 9, 5, 8, 5 }),
                ("wall", new[] { 4, 5, 5, 5 }),
                ("wall", new[] { 6, 5, 7, 5 }),
                ("window", new[] { 4, 6, 4, 7 }),
                ("window", new[] { 5, 5, 6, 5 }),
                ("door", new[] { 4, 5, 4, 6 }),
                ("door", new[] { 7, 5, 8, 5 }),
            },
        };

        public static readonly Scenario Squares = new(
            "Field battle",
            hex: false,
            "mmmf.....f~~..ff.mmm",
            "mmf......~~~...f..mm",
            "mf..ff...~~.......fm",
            "f...f....~~..#...a.f",
            "...W.....==.....s...",
            ".........~~..#......",
            ".....m...~~~....f...",
            "..S.mmf...~~...ff...",
            ".A...ff...~~......r.",
            "..........==..s.....",
            "......f...~~..m.....",
            "....R.ff..~~.mmf....",
            ".S.....m.~~~..f..a..",
            "..A..f...~~.........",
            ".........==......r..",
            "..R.....~~~..ff.....",
            "f...#...~~....f...w.",
            "ff..#..~~~.......m.f",
            "mff....~~..f....mmff",
            "mmff..~~~.ff...mmmmf");

        public static readonly Scenario Hexes = new(
            "Hex battle",
            hex: true,
            "      mmff..~~~~      ",
            "     mmf.....~~~      ",
            "     mf...f...~~.     ",
            "    mf...ff......     ",
            "    f.....m.....f.    ",
            "   ......mm....ff.    ",
            "   ..W...mf.......f   ",
            "  ..f.........#....   ",
            "  .ff..S.......s.a..  ",
            " ......A..f.........  ",
            " ........ff..r....f.. ",
            "....R....~~.......ff. ",
            "......S..~~~..s.......",
            "..f......~~.......w.. ",
            " ff...R...f...m...... ",
            " ...A........mm..a..  ",
            "  ......#.....f.....  ",
            "  .........f...r...   ",
            "   f......mm......f   ",
            "   ff.....mf.....f    ",
            "    ~~...f......fm    ",
            "    ~~~........fm     ",
            "     ~~~~..ff.mmm     ");

        public static readonly Scenario[] All = { Crossing, Squares, Hexes };

        private readonly string[] rows;

        // What runs along the sides of cells, from corner to corner. (x, y) is the lower left corner of that cell.
        private (string Kind, int[] Corners)[] lines = Array.Empty<(string, int[])>();

        private Scenario(string name, bool hex, params string[] rows) => (Name, Hex, this.rows) = (name, hex, rows);

        public string Name { get; }
        public bool Hex { get; }

        /// <summary>How far Blue sees, or 0 for no fog.</summary>
        public int SightRadius { get; private set; }

        /// <summary>Each line, as the right and upper sides of cells.</summary>
        public IEnumerable<(string Kind, Vector2Int Cell, CellSides Side)> EdgePieces
        {
            get
            {
                foreach ((string kind, int[] at) in lines)
                {
                    for (int i = 2; i < at.Length; i += 2)
                    {
                        int x = Math.Min(at[i - 2], at[i]), y = Math.Min(at[i - 1], at[i + 1]);
                        for (int n = 0; n < Math.Abs(at[i] - at[i - 2] + at[i + 1] - at[i - 1]); n++)
                        {
                            yield return at[i] == at[i - 2]
                                ? (kind, new Vector2Int(x - 1, y + n), CellSides.Right)
                                : (kind, new Vector2Int(x + n, y - 1), CellSides.Up);
                        }
                    }
                }
            }
        }

        /// <summary>The board is centred on (0, 0), so half of its cells are negative.</summary>
        public Area Bounds => new(-rows[0].Length / 2, -rows.Length / 2, rows[0].Length, rows.Length);

        public IEnumerable<Vector2Int> Cells
        {
            get
            {
                for (int i = 0; i < Bounds.Width * Bounds.Height; i++)
                {
                    yield return new Vector2Int(Bounds.X + (i % Bounds.Width), Bounds.Y + (i / Bounds.Width));
                }
            }
        }

        /// <summary>The letter at a cell, or null off the board.</summary>
        public char? this[Vector2Int cell] =>
            Bounds.Contains(cell.ToCell()) ? rows[^(1 + cell.y - Bounds.Y)][cell.x - Bounds.X] : null;

        public bool IsBridged(Vector2Int cell) => this[cell] is '+' or '&' or '%';

        public (Role Role, Side Side)? SoldierAt(Vector2Int cell)
        {
            char letter = this[cell] ?? ' ';
            Role? role = char.ToUpperInvariant(letter) switch
            {
                'S' => Role.Swordsman,
                'A' => Role.Archer,
                'R' => Role.Rider,
                'W' => Role.Flier,
                _ => null,
            };
            return role == null ? null : (role, char.IsUpper(letter) ? Side.Blue : Side.Red);
        }
    }
}
