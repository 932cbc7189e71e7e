#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch
{
    /// <summary>One of the things that a <see cref="TilemapHighlighter"/> paints, and how it looks.</summary>
    [Serializable]
    public sealed class HighlightLayer
    {
        /// <summary>Where it is painted. With none, the highlighter makes a Tilemap for it.</summary>
        [Tooltip("With none, the highlighter makes a Tilemap for it.")]
        public Tilemap? tilemap;

        /// <summary>What it is painted with. With none, the highlighter makes a plain white tile.</summary>
        [Tooltip("With none, the highlighter makes a plain white tile.")]
        public TileBase? tile;

        /// <summary>Tints the tile.</summary>
        [Tooltip("Tints the tile.")]
        public Color color;

        internal List<Cell> Shown { get; } = new List<Cell>();

        /// <summary>Kept so that it erases only its own tiles, and can paint them again over another's.</summary>
        internal List<TileChangeData> Painted { get; } = new List<TileChangeData>();

        internal GridFrame? Canvas { get; set; }
    }
}
