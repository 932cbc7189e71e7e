#nullable enable
using System;
using UnityEngine;

namespace Tilemarch
{
    /// <summary>A <see cref="TilemapUnit"/>'s weapon, as the Inspector edits it.</summary>
    [Serializable]
    public sealed class TilemapWeapon
    {
        private const int MaxDistance = 63;

        /// <summary>Whether it has one at all.</summary>
        public bool armed = true;

        /// <summary>The least distance at which it hits.</summary>
        [Min(0)]
        public int minRange = 1;

        /// <summary>The greatest distance at which it hits, up to 63.</summary>
        [Min(0)]
        public int maxRange = 1;

        /// <summary>How distance is measured. Hexes have only Grid.</summary>
        [Tooltip("How distance is measured. Hexes have only Grid.")]
        public Metric metric;

        /// <inheritdoc cref="UnitSpec.NeedsSight"/>
        public bool needsSight;

        /// <inheritdoc cref="UnitSpec.StationaryWeapon"/>
        [Tooltip("It cannot be used after moving.")]
        public bool stationary;

        /// <summary>Whether <see cref="up"/> applies.</summary>
        public bool limitUp;

        /// <summary>The most that a target may be above the unit.</summary>
        [Tooltip("The most that a target may be above the unit, if Limit Up is on."), Min(0)]
        public int up;

        /// <summary>Whether <see cref="down"/> applies.</summary>
        public bool limitDown;

        /// <summary>The most that a target may be below the unit.</summary>
        [Tooltip("The most that a target may be below the unit, if Limit Down is on."), Min(0)]
        public int down;

        /// <summary>
        /// Unless it is 0, the weapon reaches a cell further for each so many levels above its target.
        /// </summary>
        [Tooltip("Unless it is 0, the weapon reaches a cell further for each so many levels above its target."), Min(0)]
        public int lob;

        internal WeaponRange ToRange(string label)
        {
            int? Levels(bool applies, int value, string field) =>
                applies ? Require.Within(value, 0, ushort.MaxValue, $"the weapon's {field} of {label}") : null;

            return !armed ? default : WeaponRange
                .Between(
                    Require.Within(minRange, 0, MaxDistance, $"the Min Range of {label}"),
                    Require.Within(maxRange, minRange, MaxDistance, $"the Max Range of {label}"))
                .WithMetric(metric)
                .WithUp(Levels(limitUp, up, nameof(up)))
                .WithDown(Levels(limitDown, down, nameof(down)))
                .WithLob(Levels(lob != 0, lob, nameof(lob)));
        }
    }
}
