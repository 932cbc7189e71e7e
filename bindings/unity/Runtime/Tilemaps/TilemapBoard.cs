#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch
{
    /// <summary>
    /// Keeps a map of a scene's Tilemaps while it is enabled, and frees the map, with its units, when it is disabled.
    /// The map is built at its first use, so the order of scripts does not matter.
    /// </summary>
    [AddComponentMenu("Tilemarch/Tilemap Board")]
    public sealed partial class TilemapBoard : MonoBehaviour
    {
        /// <summary>Which tiles are which terrain or edge, and what they cost.</summary>
        public TerrainSet? terrainSet;

        /// <summary>The Tilemaps whose tiles are terrain. A later one covers an earlier one.</summary>
        [Tooltip("Tilemaps whose tiles are terrain. A later one covers an earlier one.")]
        public List<Tilemap> ground = new List<Tilemap>();

        /// <summary>The Tilemaps on which any tile bars its cell to everyone.</summary>
        [Tooltip("Tilemaps on which any tile bars its cell to everyone.")]
        public List<Tilemap> obstacles = new List<Tilemap>();

        /// <summary>The Tilemaps whose tiles are walls, doors, rivers or roads. A later one wins an edge.</summary>
        [Tooltip("Tilemaps whose tiles are walls, doors, rivers or roads. A later one wins an edge.")]
        public List<Tilemap> edges = new List<Tilemap>();

        /// <summary>Whether squares have eight neighbours and not four.</summary>
        [Tooltip("Squares have eight neighbours and not four.")]
        public bool diagonals;

        /// <summary>How many empty cells to keep round the ground, for tiles that are painted later.</summary>
        [Tooltip("Empty cells to keep round the ground, for tiles that are painted later."), Min(0)]
        public int margin;

        /// <summary>The levels of height from one floor to the next.</summary>
        [Tooltip("The levels of height from one floor to the next."), Min(2)]
        public int storey = 4;

        /// <summary>The height of a viewer's eye, below <see cref="storey"/>, or 0 for the map's default.</summary>
        [Tooltip("Above 0, hills block sight. It must be below Storey. With upper floors, 0 means 1."), Min(0)]
        public int eye;

        private SceneImport? import;
        private Searcher? searcher;

        /// <summary>The map. The board owns it, so do not dispose it.</summary>
        /// <exception cref="TilemarchException">The Tilemaps or the terrain set have a fault.</exception>
        /// <exception cref="InvalidOperationException">The board is disabled, or the game is not playing.</exception>
        public TacticsMap Map
        {
            get
            {
                TacticsMap map = Import.Map;
                if (IsBehind)
                {
                    CatchUp();
                }
                return map;
            }
        }

        /// <summary>A searcher for the main thread, which the board also owns.</summary>
        public Searcher Searcher
        {
            get
            {
                if (searcher is null)
                {
                    RequireRunning();
                    searcher = new Searcher();
                }
                return searcher;
            }
        }

        /// <summary>Whether the map exists now. In OnDisable or OnDestroy, the board may have gone first.</summary>
        public bool HasMap => import is not null;

        internal TilemapLayers Layers =>
            import is not null && import.Layers.Frame.Tilemap != null ? import.Layers : new TilemapLayers(this);

        private SceneImport Import
        {
            get
            {
                if (import is null)
                {
                    RequireRunning();
                    import = new SceneImport(this);
                    BeginFollowing();
                }
                return import;
            }
        }

        /// <summary>
        /// Builds a separate map with no units, which the caller disposes. It works in Edit mode too.
        /// </summary>
        public TacticsMap BuildMap() => new SceneImport(this).Map;

        /// <summary><see cref="Tilemarch.Searcher.Path"/> on this board, shown as a gizmo in the editor.</summary>
        public QueryResult Path(AnyMover mover, AnyCell goal, AnyList path = default, in QueryOptions options = default)
        {
            QueryResult result = Searcher.Path(Map, mover.Mover, goal.Cell, path.Output, options);
#if UNITY_EDITOR
            Searcher.Fetch(shownPath);
#endif
            return result;
        }

        /// <summary>The cell that is drawn in front at a point, such as the mouse's. It may be off the board.</summary>
        public Vector2Int CellAt(Vector3 world) => Layers.CellAt(world, TilemapLayers.AnyFloor).ToVector2Int();

        /// <summary>The same among the cells of one floor, such as those under a bridge.</summary>
        public Vector2Int CellAt(Vector3 world, int floor) =>
            Layers.CellAt(world, Require.Within(floor, 0, Layers.Floors - 1, nameof(floor))).ToVector2Int();

        /// <summary>The cell that a camera's ray meets, for a perspective view or a board that lies flat.</summary>
        public Vector2Int CellAt(Ray ray) => Layers.CellAt(ray, TilemapLayers.AnyFloor).ToVector2Int();

        /// <summary>
        /// The cell that an object stands on: the inverse of <see cref="PositionOf"/>. Where several cells are drawn
        /// at one spot, the position's depth chooses among them.
        /// </summary>
        public Vector2Int CellOf(Vector3 position) => Layers.CellOf(position, TilemapLayers.AnyFloor).ToVector2Int();

        /// <summary>The board's cell for a cell of one of its Tilemaps, which may be moved or on a floor.</summary>
        public Vector2Int CellOf(Tilemap tilemap, Vector3Int cell)
        {
            Layer layer = Layers.Find(tilemap) ?? throw SceneParts.Fault(
                $"the Tilemap \"{(tilemap != null ? tilemap.name : null)}\" is in no list of the board \"{name}\"");
            return TilemapLayers.On(layer.ToBoard(cell), layer.Floor).ToVector2Int();
        }

        /// <summary>The centre of a cell in the world, on top of its highest ground.</summary>
        public Vector3 PositionOf(AnyCell cell) => Layers.PositionOf(cell.Cell);

        // A fault then shows as the game starts, and the first query is as quick as the rest.
        private void Start() => _ = Map;

        private void OnDisable()
        {
            EndFollowing();
            import?.Map.Dispose();
            searcher?.Dispose();
            (import, searcher) = (null, null);
            shownPath.Clear();
        }

        /// <summary>What is made at any other time would get no OnDisable, and would leak.</summary>
        private void RequireRunning()
        {
            if (!Application.isPlaying || !SceneParts.IsOn(this))
            {
                throw new InvalidOperationException(
                    "A TilemapBoard has a map only while it is enabled in Play mode. Check HasMap in OnDisable and "
                    + "OnDestroy, and call BuildMap in Edit mode.");
            }
        }
    }
}
