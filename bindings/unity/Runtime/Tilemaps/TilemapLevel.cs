#nullable enable
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch
{
    /// <summary>Says on which floor, and how high, a board's Tilemap lies.</summary>
    [AddComponentMenu("Tilemarch/Tilemap Level"), DisallowMultipleComponent, RequireComponent(typeof(Tilemap))]
    public sealed class TilemapLevel : MonoBehaviour
    {
        /// <summary>From 0 to 15. Units can walk both on an upper floor and under it.</summary>
        [Tooltip("From 0 to 15. Units can walk both on an upper floor and under it: a bridge or a roof."), Min(0)]
        public int floor;

        /// <summary>How many levels its ground lies above its floor.</summary>
        [Tooltip("How many levels its ground lies above its floor: a plateau.")]
        public int height;
    }
}
