#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Tilemarch
{
    // The last path, as a gizmo. The Editor assembly draws the rest of the Scene view's overlay.
    public sealed partial class TilemapBoard
    {
        /// <summary>The number of the profile for which the Scene view draws its overlay.</summary>
        [HideInInspector]
        public int gizmoProfile;

        private readonly List<Cell> shownPath = new List<Cell>();

        /// <summary>Shows any path, such as a steered arrow, as the gizmo. Players leave the call out.</summary>
        [System.Diagnostics.Conditional("UNITY_EDITOR")]
        public void ShowPath(AnyList path)
        {
            shownPath.Clear();
            foreach (Cell cell in path.Read())
            {
                shownPath.Add(cell);
            }
        }

#if UNITY_EDITOR
        private void OnDrawGizmos()
        {
            Gizmos.color = Color.cyan;
            for (int i = 1; i < shownPath.Count; i++)
            {
                Gizmos.DrawLine(PositionOf(shownPath[i - 1]), PositionOf(shownPath[i]));
            }
        }
#endif
    }
}
