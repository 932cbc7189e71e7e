#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Tilemarch
{
    /// <summary>
    /// Names a unit on a map and on its copies. A map gives no id twice, unless a copy or a load takes it back to
    /// before it gave that one.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct UnitId : IEquatable<UnitId>
    {
        /// <summary>The id as a number from 1 up, to save or send. It is 0 for no unit.</summary>
        public readonly int Value;

        /// <summary>The id that has this <see cref="Value"/>.</summary>
        public UnitId(int value) => Value = value;

        /// <summary>No unit, which is also the default.</summary>
        public static UnitId None => default;

        /// <summary>Whether two ids are the same.</summary>
        public static bool operator ==(UnitId left, UnitId right) => left.Value == right.Value;

        /// <summary>Whether two ids differ.</summary>
        public static bool operator !=(UnitId left, UnitId right) => left.Value != right.Value;

        /// <inheritdoc/>
        public bool Equals(UnitId other) => Value == other.Value;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is UnitId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Value;

        /// <summary>The id as <c>unit 3</c>, or <c>no unit</c>.</summary>
        public override string ToString() => Value == 0 ? "no unit" : FormattableString.Invariant($"unit {Value}");
    }
}
