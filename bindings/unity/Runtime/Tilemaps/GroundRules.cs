#nullable enable
using System;
using UnityEngine;

namespace Tilemarch
{
    /// <summary>What one terrain means to a profile, besides its cost.</summary>
    [Serializable]
    public struct TerrainRule
    {
        /// <summary>The name of a terrain in the same set.</summary>
        [NameOf(SetList.Terrains)]
        public string terrain;

        /// <summary>Entering it takes all the points left.</summary>
        [Tooltip("Entering it takes all the points left.")]
        public bool exhausting;

        /// <summary>It can be crossed but not stood on.</summary>
        [Tooltip("It can be crossed but not stood on.")]
        public bool passOnly;

        /// <summary>The risk of entering, up to 255.</summary>
        [Tooltip("The risk of entering, up to 255. The safest moves keep it low."), Min(0)]
        public int risk;
    }

    /// <summary>How one profile crosses a kind of edge or link, in place of the kind's own settings.</summary>
    [Serializable]
    public struct EdgeRule
    {
        /// <summary>The name of a kind of edge in the same set.</summary>
        [NameOf(SetList.EdgeKinds)]
        public string edge;

        /// <summary>The profile cannot cross it.</summary>
        [Tooltip("The profile cannot cross it.")]
        public bool barred;

        /// <inheritdoc cref="Crossing.Extra"/>
        [Tooltip("Added to the step or link: a fence, a door or a ford."), Min(0)]
        public int extra;

        /// <summary>Unless it is 0, it stands in for the entry cost of the cell entered.</summary>
        [Tooltip("Unless it is 0, it stands in for the cost of the cell entered: a road."), Min(0)]
        public int entry;

        /// <inheritdoc cref="Crossing.Exhausts"/>
        [Tooltip("Crossing takes all the points left: a river.")]
        public bool exhausts;

        /// <summary>Null if it is barred.</summary>
        internal readonly Crossing? ToCrossing(string label) => barred ? null : new Crossing
        {
            Extra = Require.Within(extra, 0, int.MaxValue, $"the extra of {label}"),
            Entry = entry == 0 ? null : Require.Within(entry, 0, ushort.MaxValue, $"the entry of {label}"),
            Exhausts = exhausts,
        };
    }
}
