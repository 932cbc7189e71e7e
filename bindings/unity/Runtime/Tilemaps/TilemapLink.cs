#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Tilemarch
{
    /// <summary>A ladder or teleporter from the cell that it stands on, for as long as it is enabled.</summary>
    [AddComponentMenu("Tilemarch/Tilemap Link")]
    public sealed class TilemapLink : MonoBehaviour
    {
        /// <summary>By default, the board that it is under, or else the only one in its scene.</summary>
        [Tooltip("Needed only if the scene has several boards and this is under none.")]
        public TilemapBoard? board;

        /// <summary>Any object that stands on the far cell.</summary>
        [Tooltip("Any object that stands on the far cell.")]
        public Transform? to;

        /// <inheritdoc cref="TilemapUnit.floor"/>
        [Tooltip("The floor of this end. With 0, its position decides."), Min(0)]
        public int floor;

        /// <summary>The same, for the far end.</summary>
        [Tooltip("The floor of the far end. With 0, its position decides."), Min(0)]
        public int toFloor;

        /// <summary>What it costs, from 1 up.</summary>
        [Min(1)]
        public int cost = 1;

        /// <summary>A kind of edge in the terrain set. With none, it serves every unit of size 1.</summary>
        [NameOf(SetList.EdgeKinds, "Any unit of size 1")]
        public string kind = "";

        /// <summary>There is no way back.</summary>
        public bool oneWay;

        internal string Label => $"the link \"{name}\"";

        internal TilemapBoard? FindBoard() => SceneParts.FindBoard(this, board);

        internal IEnumerable<LinkEdit> Read(TilemapLayers layers, TerrainSet set)
        {
            Transform far = to != null ? to : throw SceneParts.Fault($"{Label} has no far end; set its To");
            Cell start = layers.Locate(transform.position, floor, Label);
            Cell end = layers.Locate(far.position, toFloor, $"the far end of {Label}");
            if (start == end)
            {
                throw SceneParts.Fault($"{Label} has both ends at {layers.Describe(end)}; move one, or set its floor");
            }
            Require.Within(cost, 1, int.MaxValue, $"the cost of {Label}");
            if (kind.Length > 0 && !set.edgeKinds.Exists(known => known.name == kind))
            {
                throw SceneParts.Fault(
                    $"{Label} is of the kind \"{kind}\", which the terrain set \"{set.name}\" lacks; choose another");
            }
            int id = kind.Length > 0 ? set.EdgeId(kind) : 0;
            yield return LinkEdit.Add(start, end, cost, id);
            if (!oneWay)
            {
                yield return LinkEdit.Add(end, start, cost, id);
            }
        }

        private void OnEnable() => FindBoard()?.NoticeLinks();

        // A script that adds the component sets its fields after OnEnable.
        private void Start() => SceneParts.Attempt(this, () => SceneParts.RequireBoard(this, board).NoticeLinks());

        private void OnDisable() => OnEnable();
    }
}
