#nullable disable
using System;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);

        public readonly float magnitude => MathF.Sqrt((x * x) + (y * y));

        public static implicit operator Vector2(Vector3 v) => new(v.x, v.y);
        public static implicit operator Vector2(Vector2Int v) => new(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new(v.x, v.y, 0);
        public static Vector2 operator +(Vector2 a, Vector2 b) => new(a.x + b.x, a.y + b.y);
        public static Vector2 operator -(Vector2 a, Vector2 b) => new(a.x - b.x, a.y - b.y);
        public static Vector2 operator *(Vector2 a, float d) => new(a.x * d, a.y * d);
        public static Vector2 operator /(Vector2 a, float d) => new(a.x / d, a.y / d);

        public static float Dot(Vector2 lhs, Vector2 rhs) => (lhs.x * rhs.x) + (lhs.y * rhs.y);
        public static Vector2 Lerp(Vector2 a, Vector2 b, float t) => a + ((b - a) * Math.Clamp(t, 0, 1));
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public readonly float magnitude => MathF.Sqrt((x * x) + (y * y) + (z * z));
        public readonly Vector3 normalized => magnitude > 0 ? this / magnitude : default;

        public static implicit operator Vector3(Vector3Int v) => new(v.x, v.y, v.z);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3 operator *(Vector3 a, float d) => new(a.x * d, a.y * d, a.z * d);
        public static Vector3 operator /(Vector3 a, float d) => new(a.x / d, a.y / d, a.z / d);

        public static float Dot(Vector3 lhs, Vector3 rhs) => (lhs.x * rhs.x) + (lhs.y * rhs.y) + (lhs.z * rhs.z);
        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => a + ((b - a) * Math.Clamp(t, 0, 1));

        public static Vector3 Cross(Vector3 lhs, Vector3 rhs) =>
            new(
                (lhs.y * rhs.z) - (lhs.z * rhs.y),
                (lhs.z * rhs.x) - (lhs.x * rhs.z),
                (lhs.x * rhs.y) - (lhs.y * rhs.x));

        public override readonly string ToString() => FormattableString.Invariant($"({x:0.00}, {y:0.00}, {z:0.00})");
    }

    public struct Ray
    {
        public Ray(Vector3 origin, Vector3 direction) => (this.origin, this.direction) = (origin, direction.normalized);

        public Vector3 origin { get; set; }
        public Vector3 direction { get; set; }
    }

    public struct Color
    {
        public float r, g, b, a;

        public Color(float r, float g, float b, float a) => (this.r, this.g, this.b, this.a) = (r, g, b, a);

        public static Color cyan => new(0, 1, 1, 1);
        public static Color white => new(1, 1, 1, 1);

        public static Color operator *(Color a, Color b) => new(a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a);

        public static Color HSVToRGB(float H, float S, float V)
        {
            float Part(float turn) => V * (1 - (S * Math.Clamp(2 - Math.Abs((((H * 6) + turn) % 6) - 2), 0, 1)));
            return new(Part(5), Part(3), Part(1), 1);
        }

        public static Color Lerp(Color a, Color b, float t)
        {
            t = Math.Clamp(t, 0, 1);
            float Mix(float from, float to) => from + ((to - from) * t);
            return new(Mix(a.r, b.r), Mix(a.g, b.g), Mix(a.b, b.b), Mix(a.a, b.a));
        }

        public override readonly string ToString() => FormattableString.Invariant($"{r} {g} {b} {a}");
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height) =>
            (this.x, this.y, this.width, this.height) = (x, y, width, height);

        public float x { get; set; }
        public float y { get; set; }
        public float width { get; set; }
        public float height { get; set; }
    }

    public struct BoundsInt
    {
        public BoundsInt(int xMin, int yMin, int zMin, int sizeX, int sizeY, int sizeZ)
        {
            position = new Vector3Int(xMin, yMin, zMin);
            size = new Vector3Int(sizeX, sizeY, sizeZ);
        }

        public Vector3Int position { readonly get; set; }
        public Vector3Int size { readonly get; set; }

        public readonly int xMin => Math.Min(position.x, position.x + size.x);
        public readonly int yMin => Math.Min(position.y, position.y + size.y);
        public readonly int zMin => Math.Min(position.z, position.z + size.z);
        public readonly int xMax => xMin + Math.Abs(size.x);
        public readonly int yMax => yMin + Math.Abs(size.y);
        public readonly int zMax => zMin + Math.Abs(size.z);
    }
}
