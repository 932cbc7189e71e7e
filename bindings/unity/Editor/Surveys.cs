#nullable enable
using UnityEditor;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch.Editing
{
    /// <summary>Keeps the survey of the board that was last asked about, until something changes.</summary>
    internal static class Surveys
    {
        private static BoardSurvey? kept;
        private static (int Revision, ulong? Hash) keptAt;

        /// <summary>Rises with each edit to a scene or an asset.</summary>
        public static int Revision { get; private set; }

        public static void Outdate() => Revision++;

        public static BoardSurvey Of(TilemapBoard board)
        {
            // A running game's highlights change tiles all the time, and its map says when it has changed itself.
            (int, ulong?) now = board.HasMap ? (0, board.Map.Hash) : (Revision, null);
            if (kept is null || kept.Board != board || keptAt != now)
            {
                Drop();
                (kept, keptAt) = (new BoardSurvey(board), now);
            }
            return kept;
        }

        /// <summary>The board that an object is a unit or link of, or is or is under.</summary>
        public static TilemapBoard? BoardOf(GameObject? thing) =>
            thing == null || !thing.scene.IsValid() ? null
            : thing.TryGetComponent(out TilemapUnit unit) ? unit.FindBoard()
            : thing.TryGetComponent(out TilemapLink link) ? link.FindBoard()
            : thing.GetComponentInParent<TilemapBoard>();

        [InitializeOnLoadMethod]
        private static void Watch()
        {
            ObjectChangeEvents.changesPublished += (ref ObjectChangeEventStream _) => Outdate();
            Tilemap.tilemapTileChanged += (_, _) => Outdate();
            EditorApplication.hierarchyChanged += Outdate;
            AssemblyReloadEvents.beforeAssemblyReload += Drop;
        }

        private static void Drop()
        {
            kept?.Dispose();
            kept = null;
        }
    }
}
