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
        [Tooltip("The name of a terrain in this set.")]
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

    /// <summary>A kind of edge or link that a profile may cross, and how.</summary>
    [Serializable]
    public struct EdgeRule
    {
        /// <summary>From 1, the wall, to 255, as given to <see cref="TacticsMap.SetEdge"/>.</summary>
        [Tooltip("From 1, the wall, to 255, as your scripts pass it to SetEdge or AddLink."), Min(1)]
        public int kind;

        /// <inheritdoc cref="Crossing.Extra"/>
        [Tooltip("Added to the step or link: a fence, a door or a ford."), Min(0)]
        public int extra;

        /// <summary>Unless it is 0, it stands in for the entry cost of the cell entered.</summary>
        [Tooltip("Unless it is 0, it stands in for the cost of the cell entered: a road."), Min(0)]
        public int entry;

        /// <inheritdoc cref="Crossing.Exhausts"/>
        [Tooltip("Crossing takes all the points left: a river.")]
        public bool exhausts;
    }
}
