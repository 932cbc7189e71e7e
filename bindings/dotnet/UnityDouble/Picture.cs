#nullable disable
using System;
using System.IO;
using System.Linq;
using System.Text;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace UnityDouble
{
    /// <summary>Draws what the main camera sees of every Tilemap and sprite.</summary>
    public static class Picture
    {
        /// <summary>Writes the screen as a binary PPM file.</summary>
        public static void Save(string path)
        {
            var (width, height) = (Engine.Screen.x, Engine.Screen.y);
            Camera camera = Camera.main;
            Color[] screen = Enumerable.Repeat(camera.backgroundColor, width * height).ToArray();
            foreach (Renderer renderer in Engine.Living<Renderer>().OrderBy(renderer => renderer.sortingOrder))
            {
                Matrix4x4 toWorld = renderer.transform.localToWorldMatrix;
                if (renderer.forceRenderingOff || !renderer.gameObject.activeInHierarchy)
                {
                    continue;
                }
                if (renderer is SpriteRenderer one)
                {
                    Draw(screen, one.sprite, one.color, toWorld);
                    continue;
                }
                var tilemap = renderer.GetComponent<Tilemap>();
                foreach (TileChangeData at in tilemap.Tiles.Values)
                {
                    var toCell =
                        Matrix4x4.TRS(tilemap.GetCellCenterLocal(at.position), Quaternion.identity, new(1, 1, 1));
                    Draw(screen, ((Tile)at.tile).sprite, at.color, toWorld * toCell * at.transform);
                }
            }

            using var file = new BufferedStream(File.Create(path));
            file.Write(Encoding.ASCII.GetBytes($"P6 {width} {height} 255\n"));
            for (int i = 0; i < screen.Length; i++)
            {
                Color pixel = screen[((height - 1 - (i / width)) * width) + (i % width)];
                file.WriteByte((byte)MathF.Round(pixel.r * 255));
                file.WriteByte((byte)MathF.Round(pixel.g * 255));
                file.WriteByte((byte)MathF.Round(pixel.b * 255));
            }
        }

        // As on a GPU, a sprite covers the pixels whose centres are inside it, so neighbours leave no seam.
        private static void Draw(Color[] screen, Sprite sprite, Color tint, Matrix4x4 toWorld)
        {
            Texture2D texture = sprite.texture;
            Camera camera = Camera.main;
            Vector3 OnScreen(float x, float y) => (Vector2)camera.WorldToScreenPoint(
                toWorld.MultiplyPoint3x4((new Vector2(x, y) - sprite.pivot) / sprite.pixelsPerUnit));
            Vector3 origin = OnScreen(0, 0), right = OnScreen(texture.width, 0), up = OnScreen(0, texture.height);
            Vector3[] corners = { origin, right, up, right + up - origin };
            Matrix4x4 toTexture = new Matrix4x4(
                (right - origin) / texture.width, (up - origin) / texture.height, new(0, 0, 1), origin).inverse;
            float texels = Math.Max(toTexture.MultiplyVector(new(1, 0, 0)).magnitude, 1);
            static int Pixel(float edge, int limit) => Math.Clamp((int)edge, 0, limit - 1);
            var (left, last) =
                (Pixel(corners.Min(at => at.x), Engine.Screen.x), Pixel(corners.Max(at => at.x), Engine.Screen.x));
            var (bottom, top) =
                (Pixel(corners.Min(at => at.y), Engine.Screen.y), Pixel(corners.Max(at => at.y), Engine.Screen.y));
            for (int y = bottom; y <= top; y++)
            {
                for (int x = left; x <= last; x++)
                {
                    Vector3 at = toTexture.MultiplyPoint3x4(new Vector3(x + 0.499f, y + 0.499f, 0));
                    if (at.x >= 0 && at.y >= 0 && at.x < texture.width && at.y < texture.height)
                    {
                        Color texel = Average(texture, at.x - (texels / 2), at.y - (texels / 2), texels) * tint;
                        ref Color pixel = ref screen[(y * Engine.Screen.x) + x];
                        pixel = Color.Lerp(pixel, texel, texel.a);
                    }
                }
            }
        }

        /// <summary>The mean of a square of the texture, whose edge texels go on for ever.</summary>
        private static Color Average(Texture2D texture, float left, float bottom, float side)
        {
            Color mean = default;
            float covered = 0;
            for (int y = (int)MathF.Floor(bottom); y < bottom + side; y++)
            {
                for (int x = (int)MathF.Floor(left); x < left + side; x++)
                {
                    float share = (Math.Min(x + 1, left + side) - Math.Max(x, left))
                        * (Math.Min(y + 1, bottom + side) - Math.Max(y, bottom));
                    int row = Math.Clamp(y, 0, texture.height - 1), column = Math.Clamp(x, 0, texture.width - 1);
                    covered += share;
                    mean = Color.Lerp(mean, texture.Applied[(row * texture.width) + column], share / covered);
                }
            }

            return mean;
        }
    }
}
