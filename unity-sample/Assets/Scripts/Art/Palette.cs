#nullable enable
using UnityEngine;

namespace Tilemarch.Sample
{
    internal static class Palette
    {
        public static readonly Color Night = Rgb(0x1a2130);
        public static readonly Color Button = Rgb(0x303c55);
        public static readonly Color Text = Rgb(0xeef2f8);
        public static readonly Color Faint = Rgb(0x9aa8c0);
        public static readonly Color Gold = Rgb(0xffd447);
        public static readonly Color Blue = Rgb(0x2563d9);
        public static readonly Color Red = Rgb(0xd63a3a);
        public static readonly Color Lake = Rgb(0x3a9dbf);
        public static readonly Color Visited = Rgb(0x1a2130, 0.75f);
        public static readonly Color OnPath = Rgb(0x7a5200, 0.9f);
        public static readonly Color Shadow = Rgb(0x10202a, 0.25f);

        public static Color WithAlpha(this Color color, float alpha) => new(color.r, color.g, color.b, alpha);

        public static Color Rgb(int rgb, float alpha = 1) =>
            new((rgb >> 16) / 255f, ((rgb >> 8) & 255) / 255f, (rgb & 255) / 255f, alpha);
    }
}
