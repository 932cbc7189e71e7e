#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch
{
    /// <summary>One kind of terrain in a <see cref="TerrainSet"/>, such as forest.</summary>
    [Serializable]
    public sealed class TerrainKind
    {
        /// <summary>The name by which profiles and scripts refer to it.</summary>
        public string name = "";

        /// <summary>The cost of entering, unless a profile has its own. 0 is impassable.</summary>
        [Tooltip("The cost of entering, unless a profile has its own. 0 is impassable."), Min(0)]
        public int cost = 1;

        /// <summary>Whether it is opaque.</summary>
        public bool blocksSight;

        /// <summary>The cover that it gives to the cells beside it, up to 255.</summary>
        [Tooltip("The cover that it gives to the cells beside it, up to 255."), Min(0)]
        public int cover;

        /// <summary>Added to the height at which its tiles are painted.</summary>
        [Tooltip("Added to the height at which its tiles are painted: a hill, a stair or a ditch.")]
        public int height;

        /// <summary>The tiles that stand for it.</summary>
        public List<TileBase> tiles = new List<TileBase>();
    }
}
