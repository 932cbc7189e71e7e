#nullable enable
using System;
using UnityEngine;

namespace Tilemarch
{
    /// <summary>The lists of a <see cref="TerrainSet"/>.</summary>
    internal enum SetList
    {
        Terrains,
        EdgeKinds,
        Profiles,
    }

    /// <summary>Marks a name from a terrain set, which the Inspector offers in a dropdown.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    internal sealed class NameOfAttribute : PropertyAttribute
    {
        public NameOfAttribute(SetList list, string? blank = null) => (List, Blank) = (list, blank);

        public SetList List { get; }

        /// <summary>What no name means, or null if one is needed.</summary>
        public string? Blank { get; }
    }
}
