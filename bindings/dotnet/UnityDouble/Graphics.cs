#nullable disable
using System;
using System.Linq;
using UnityDouble;

namespace UnityEngine
{
    public enum TextureFormat { RGBA32 = 4 }

    public enum TextureWrapMode { Repeat, Clamp }

    public enum SpriteMeshType { FullRect, Tight }

    public sealed class Texture2D : Object
    {
        private Color[] pending;

        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain) =>
            (this.width, this.height) = (width, height);

        public int width { get; }
        public int height { get; }
        public TextureWrapMode wrapMode { get; set; }

        internal Color[] Applied { get; private set; }

        public void SetPixels(Color[] colors) => pending = (Color[])colors.Clone();
        public void Apply() => Applied = pending;
    }

    public sealed class Sprite : Object
    {
        private Sprite() { }

        public Texture2D texture { get; private set; }
        public Vector2 pivot { get; private set; }
        public float pixelsPerUnit { get; private set; }

        public static Sprite Create(
            Texture2D texture, Rect rect, Vector2 pivot, float pixelsPerUnit, uint extrude, SpriteMeshType meshType)
        {
            var inPixels = new Vector2(rect.x + (pivot.x * rect.width), rect.y + (pivot.y * rect.height));
            return new Sprite { texture = texture, pivot = inPixels, pixelsPerUnit = pixelsPerUnit };
        }
    }

    public sealed class Shader : Object
    {
        private static readonly Shader Sprites = Engine.Asset(new Shader());

        public static Shader Find(string name) => name == "Sprites/Default" ? Sprites : null;
    }

    public class Material : Object
    {
        public Material(Shader shader) => this.shader = shader ?? throw new ArgumentNullException(nameof(shader));

        public Shader shader { get; set; }
    }

    public class Renderer : Component
    {
        public Material sharedMaterial { get; set; }
        public int sortingLayerID { get; set; }
        public int sortingOrder { get; set; }
        public bool forceRenderingOff { get; set; }
    }

    public sealed class SpriteRenderer : Renderer
    {
        public Sprite sprite { get; set; }
        public Color color { get; set; } = Color.white;
    }

    public struct SortingLayer
    {
        public static int GetLayerValueFromID(int id) => id;
    }

    /// <summary>Always orthographic, and looking along +z.</summary>
    public sealed class Camera : Behaviour
    {
        public static Camera main => Engine.Living<Camera>().FirstOrDefault();

        public float orthographicSize { get; set; } = 5;
        public Color backgroundColor { get; set; }
        public float aspect => Engine.Screen.x / (float)Engine.Screen.y;

        private Vector2 Middle => new Vector2(Engine.Screen.x, Engine.Screen.y) / 2;

        public Vector3 ScreenToWorldPoint(Vector3 position)
        {
            if (!float.IsFinite(position.magnitude))
            {
                throw new ArgumentException("Unity logs an error for a point that is not finite.", nameof(position));
            }

            Vector2 offset = ((Vector2)position - Middle) * (orthographicSize / Middle.y);
            return transform.position + new Vector3(offset.x, offset.y, position.z);
        }

        public Ray ScreenPointToRay(Vector3 pos) => new(ScreenToWorldPoint(pos), new Vector3(0, 0, 1));

        public Vector3 WorldToScreenPoint(Vector3 position) =>
            Middle + ((Vector2)(position - transform.position) * (Middle.y / orthographicSize));
    }

    public sealed class Gizmos
    {
        public static Color color { get; set; }

        public static void DrawLine(Vector3 from, Vector3 to) => Engine.Lines.Add((from, to));
    }
}
