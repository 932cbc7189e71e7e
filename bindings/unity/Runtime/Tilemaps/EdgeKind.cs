#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch
{
    /// <summary>The sides and corners of a cell, as it is drawn.</summary>
    [Flags]
    public enum CellSides
    {
        /// <summary>No side.</summary>
        None = 0,

        /// <summary>A side of a square or a point-top hex, or a corner of an isometric cell.</summary>
        Left = 1,

        /// <inheritdoc cref="Left"/>
        Right = 2,

        /// <summary>A side of a square or a flat-top hex, or a corner of an isometric cell.</summary>
        Up = 4,

        /// <inheritdoc cref="Up"/>
        Down = 8,

        /// <summary>A side of a hex or an isometric cell, or a corner of a square.</summary>
        UpLeft = 16,

        /// <inheritdoc cref="UpLeft"/>
        UpRight = 32,

        /// <inheritdoc cref="UpLeft"/>
        DownLeft = 64,

        /// <inheritdoc cref="UpLeft"/>
        DownRight = 128,
    }

    /// <summary>Which of its cell's edges a tile stands for.</summary>
    public enum EdgeShape
    {
        /// <summary>Those that it names, turned and flipped as the tile is: a wall or a door.</summary>
        Sides,

        /// <summary>Those to each neighbour with such a tile of the same kind: a road.</summary>
        Joins,

        /// <summary>The sides that have no such tile of the same kind across them: the walls round a room.</summary>
        Outline,
    }

    /// <summary>Which steps over an edge meet it.</summary>
    public enum EdgeWay
    {
        /// <summary>Those in either direction.</summary>
        Both,

        /// <summary>Those out of the tile's cell.</summary>
        Leaving,

        /// <summary>Those into the tile's cell, as for a ledge that cannot be climbed.</summary>
        Entering,
    }

    /// <summary>A tile that stands for some edges of its cell.</summary>
    [Serializable]
    public struct EdgeTile
    {
        /// <summary>The tile, as it is painted on one of a board's edge Tilemaps.</summary>
        public TileBase? tile;

        /// <inheritdoc cref="EdgeShape"/>
        [Tooltip("Sides: those named below. Joins: between such tiles, as a road. Outline: round such tiles.")]
        public EdgeShape shape;

        /// <summary>The sides, for <see cref="EdgeShape.Sides"/>.</summary>
        [Tooltip("As the tile is drawn before it is turned or flipped.")]
        public CellSides sides;

        /// <inheritdoc cref="EdgeWay"/>
        [Tooltip("Which steps meet it: all, those out of the tile's cell, or those into it.")]
        public EdgeWay way;
    }

    /// <summary>One kind of edge or link in a <see cref="TerrainSet"/>, such as a wall, a door or a river.</summary>
    [Serializable]
    public sealed class EdgeKind
    {
        /// <summary>The name by which profiles, links and scripts refer to it.</summary>
        public string name = "";

        /// <summary>Nobody crosses it, unless a profile has its own rule.</summary>
        [Tooltip("Nobody crosses it, unless a profile has its own rule.")]
        public bool barred;

        /// <inheritdoc cref="EdgeRule.extra"/>
        [Tooltip("Added to the step or link: a fence, a door or a ford."), Min(0)]
        public int extra;

        /// <inheritdoc cref="EdgeRule.entry"/>
        [Tooltip("Unless it is 0, it stands in for the cost of the cell entered: a road."), Min(0)]
        public int entry;

        /// <inheritdoc cref="EdgeRule.exhausts"/>
        [Tooltip("Crossing takes all the points left: a river.")]
        public bool exhausts;

        /// <summary>Whether it is opaque.</summary>
        public bool blocksSight;

        /// <summary>The cover that it gives to the cells on both sides, up to 255.</summary>
        [Tooltip("The cover that it gives to the cells on both sides, up to 255."), Min(0)]
        public int cover;

        /// <summary>The tiles that stand for it.</summary>
        public List<EdgeTile> tiles = new List<EdgeTile>();

        internal EdgeRule Rule =>
            new EdgeRule { edge = name, barred = barred, extra = extra, entry = entry, exhausts = exhausts };
    }
}
