#nullable disable
using System;

namespace UnityEngine
{
    /// <summary>Kept as the matrix that it stands for.</summary>
    public struct Quaternion
    {
        public static Quaternion identity => new() { Turn = Matrix4x4.identity };

        internal Matrix4x4 Turn { get; private set; }

        /// <summary>About z, then x, then y, in degrees.</summary>
        public static Quaternion Euler(Vector3 euler)
        {
            if (euler.x == 0 && euler.y == 0 && euler.z == 0)
            {
                return identity;
            }
            static (float, float) Of(float degrees) =>
                (MathF.Cos(degrees * MathF.PI / 180), MathF.Sin(degrees * MathF.PI / 180));
            var ((cx, sx), (cy, sy), (cz, sz)) = (Of(euler.x), Of(euler.y), Of(euler.z));
            return new Quaternion
            {
                Turn = new Matrix4x4(new(cy, 0, -sy), new(0, 1, 0), new(sy, 0, cy), default)
                    * new Matrix4x4(new(1, 0, 0), new(0, cx, sx), new(0, -sx, cx), default)
                    * new Matrix4x4(new(cz, sz, 0), new(-sz, cz, 0), new(0, 0, 1), default),
            };
        }
    }

    /// <summary>Always affine, so it has no last row.</summary>
    public struct Matrix4x4
    {
        public float m00, m10, m20, m01, m11, m21, m02, m12, m22, m03, m13, m23;

        internal Matrix4x4(Vector3 x, Vector3 y, Vector3 z, Vector3 move)
        {
            (m00, m10, m20, m01, m11, m21) = (x.x, x.y, x.z, y.x, y.y, y.z);
            (m02, m12, m22, m03, m13, m23) = (z.x, z.y, z.z, move.x, move.y, move.z);
        }

        public static Matrix4x4 identity => new(new(1, 0, 0), new(0, 1, 0), new(0, 0, 1), default);

        public readonly Matrix4x4 inverse
        {
            get
            {
                float volume = Vector3.Dot(X, Vector3.Cross(Y, Z));
                Vector3 a = Vector3.Cross(Y, Z) / volume;
                Vector3 b = Vector3.Cross(Z, X) / volume, c = Vector3.Cross(X, Y) / volume;
                var back = new Vector3(-Vector3.Dot(a, Move), -Vector3.Dot(b, Move), -Vector3.Dot(c, Move));
                return new(new(a.x, b.x, c.x), new(a.y, b.y, c.y), new(a.z, b.z, c.z), back);
            }
        }

        private readonly Vector3 X => new(m00, m10, m20);
        private readonly Vector3 Y => new(m01, m11, m21);
        private readonly Vector3 Z => new(m02, m12, m22);
        private readonly Vector3 Move => new(m03, m13, m23);

        public static Matrix4x4 operator *(Matrix4x4 lhs, Matrix4x4 rhs) => new(
            lhs.MultiplyVector(rhs.X),
            lhs.MultiplyVector(rhs.Y),
            lhs.MultiplyVector(rhs.Z),
            lhs.MultiplyPoint3x4(rhs.Move));

        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) =>
            new(q.Turn.X * s.x, q.Turn.Y * s.y, q.Turn.Z * s.z, pos);

        public readonly Vector3 MultiplyVector(Vector3 vector) => (X * vector.x) + (Y * vector.y) + (Z * vector.z);
        public readonly Vector3 MultiplyPoint3x4(Vector3 point) => MultiplyVector(point) + Move;
    }
}
