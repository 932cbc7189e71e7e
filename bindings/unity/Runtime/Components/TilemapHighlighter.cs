#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch
{
    /// <summary>Paints a range, an attack, a danger zone, fog and an arrow on Tilemaps that lie over a board.</summary>
    [AddComponentMenu("Tilemarch/Tilemap Highlighter")]
    public sealed class TilemapHighlighter : MonoBehaviour
    {
        [Tooltip("Needed only if the scene has several boards and this is under none."), SerializeField]
        private TilemapBoard? board;

        /// <summary>Where a unit can go.</summary>
        public HighlightLayer range = new HighlightLayer { color = new Color(0.4f, 0.56f, 1, 0.6f) };

        /// <summary>What else it can hit.</summary>
        public HighlightLayer attack = new HighlightLayer { color = new Color(1, 0.31f, 0.39f, 0.58f) };

        /// <summary>What its enemies can hit.</summary>
        public HighlightLayer danger = new HighlightLayer { color = new Color(0.6f, 0.2f, 0.82f, 0.42f) };

        /// <summary>What is out of sight.</summary>
        public HighlightLayer fog = new HighlightLayer { color = new Color(0.08f, 0.1f, 0.17f, 0.55f) };

        /// <summary>
        /// The arrow. Its tile is a shaft from left to right, which is turned and stretched to each step.
        /// </summary>
        [Tooltip("Its tile is a shaft from left to right, one cell wide. It is turned and stretched to each step.")]
        public HighlightLayer arrow = new HighlightLayer { color = new Color(1, 0.83f, 0.28f, 1) };

        /// <summary>The arrow's head, pointing right. With none, the highlighter makes one.</summary>
        [Tooltip("Pointing right. With none, the highlighter makes one.")]
        public TileBase? arrowHead;

        private readonly List<Cell> found = new List<Cell>();
        private readonly HashSet<Cell> left = new HashSet<Cell>();
        private HighlightArt? art;

        /// <summary>By default, the board that it is under, or else the only one in its scene.</summary>
        public TilemapBoard Board
        {
            get => board != null ? board : board = SceneParts.RequireBoard(this, null);
            set => board = value;
        }

        private HighlightArt Art => art ??= new HighlightArt(Board.Layers);

        private HighlightLayer[] All => new[] { range, attack, danger, fog, arrow };

        /// <summary>Paints where a unit can go, and what else it can hit.</summary>
        public void ShowRange(UnitId unit, in QueryOptions options = default)
        {
            Board.Searcher.Range(Board.Map, unit, found, options);
            Show(range, found);
            Board.Searcher.Attack(Board.Map, unit, found, new QueryOptions
            {
                Ignore = options.Ignore,
                Overlay = options.Overlay,
                As = WithBudget(options),
            });
            LeaveOut(range.Shown);
            Show(attack, found);
        }

        /// <summary>Paints what a team's enemies can hit next turn.</summary>
        public void ShowDanger(int team, in QueryOptions options = default)
        {
            Board.Searcher.Threat(Board.Map, team, found, options);
            Show(danger, found);
        }

        /// <summary>The same for a unit that is about to move, and so shields no cell behind it.</summary>
        public void ShowDanger(UnitId unit, in QueryOptions options = default)
        {
            Board.Searcher.Threat(Board.Map, unit, found, options);
            Show(danger, found);
        }

        /// <summary>Paints fog on all the ground but these cells.</summary>
        public void ShowFog(AnyList seen)
        {
            Area bounds = Board.Map.Bounds;
            found.Clear();
            for (int i = 0, cells = bounds.Width * bounds.Height; i < cells * Board.Map.Floors; i++)
            {
                var column = new Cell(bounds.X + (i % bounds.Width), bounds.Y + (i % cells / bounds.Width));
                found.Add(TilemapLayers.On(column, i / cells));
            }
            LeaveOut(seen);
            Show(fog, found);
        }

        /// <summary>Paints an arrow along a path.</summary>
        public void ShowArrow(AnyList path) => Show(arrow, path);

        /// <summary>Paints one of this highlighter's highlights on any cells, in place of those that it had.</summary>
        public void Show(HighlightLayer highlight, AnyList cells)
        {
            TacticsMap map = Board.Map;
            var wanted = cells.Read().ToArray().Where(cell =>
                highlight == arrow || (map.Contains(cell) && map.GetTerrain(cell) != TerrainSet.Hole));
            GridFrame canvas = CanvasOf(highlight);
            Hide(highlight);
            highlight.Canvas = canvas;
            highlight.Shown.AddRange(wanted);
            if (highlight == arrow)
            {
                PlanArrow(canvas);
            }
            else
            {
                PlanCells(highlight, canvas);
            }
            Paint(highlight, canvas.Tilemap);
        }

        /// <summary>The cells that a highlight is on now.</summary>
        public IReadOnlyList<Cell> CellsOf(HighlightLayer highlight) => Require(highlight).Shown;

        /// <summary>Erases one highlight.</summary>
        public void Hide(HighlightLayer highlight)
        {
            Tilemap? tilemap = Require(highlight).Canvas?.Tilemap;
            List<TileChangeData> painted = highlight.Painted;
            bool erases = painted.Count > 0 && tilemap != null;
            if (erases)
            {
                painted.ForEach(change => tilemap!.SetTile(change.position, null));
            }
            painted.Clear();
            highlight.Shown.Clear();
            if (erases)
            {
                Paint(All[0], tilemap!);
            }
        }

        /// <summary>Erases every highlight.</summary>
        public void Clear() => Array.ForEach(All, Hide);

        private static WhatIf WithBudget(in QueryOptions options)
        {
            WhatIf supposed = options.As;
            supposed.MovePoints = options.Budget ?? supposed.MovePoints;
            return supposed;
        }

        /// <summary>Turns a tile's x toward a direction, stretches it along that, and moves it.</summary>
        private static Matrix4x4 Pose(Vector3 move, Vector2 along, float across)
        {
            Vector2 side = new Vector2(-along.y, along.x) * (across / along.magnitude);
            Matrix4x4 pose = Matrix4x4.identity;
            (pose.m00, pose.m10, pose.m01, pose.m11) = (along.x, along.y, side.x, side.y);
            (pose.m03, pose.m13, pose.m23) = (move.x, move.y, move.z);
            return pose;
        }

        private HighlightLayer Require(HighlightLayer highlight) => Array.IndexOf(All, highlight) >= 0
            ? highlight
            : throw SceneParts.Fault($"the highlight is not one of those of the highlighter \"{name}\"");

        private void LeaveOut(AnyList cells)
        {
            left.Clear();
            foreach (Cell cell in cells.Read())
            {
                left.Add(cell);
            }
            found.RemoveAll(left.Contains);
        }

        private GridFrame CanvasOf(HighlightLayer highlight)
        {
            int place = Array.IndexOf(All, Require(highlight));
            if (highlight.tilemap == null)
            {
                string[] names = { "Range", "Attack", "Danger", "Fog", "Arrow" };
                return new GridFrame(highlight.tilemap = Art.NewTilemap(names[place], place + 1));
            }
            if (Board.Layers.Find(highlight.tilemap) != null)
            {
                throw SceneParts.Fault(
                    $"the highlighter \"{name}\" would paint on the Tilemap \"{highlight.tilemap.name}\", which its "
                    + "board reads; give it another, or none");
            }
            return highlight.Canvas?.Tilemap == highlight.tilemap
                ? highlight.Canvas!
                : new GridFrame(highlight.tilemap);
        }

        /// <summary>The Tilemap's cell for a cell of the board, and how far from there the board draws it.</summary>
        private (Vector3Int Slot, Vector3 Move) SlotOf(GridFrame canvas, Cell cell)
        {
            TilemapLayers layers = Board.Layers;
            (Cell column, int floor) = (layers.ColumnOf(cell), layers.FloorOf(cell));
            int z = floor + (layers.Floors * (canvas.ZIsHeight ? layers.TopOf(column, floor).Z : 0));
            Vector3 move = canvas.ToLocal(layers.PositionOf(cell)) - canvas.CentreOf(column, z);
            return (column.ToVector3Int(z), canvas.Drawn(move));
        }

        private void PlanCells(HighlightLayer highlight, GridFrame canvas)
        {
            TileBase tile = highlight.tile != null ? highlight.tile
                : highlight == danger ? Art.Hatch
                : highlight == fog ? Art.Cover
                : Art.Tint;
            TilemapLayers layers = Board.Layers;
            foreach (Cell cell in highlight.Shown)
            {
                // What is painted on a cell that another hides would seem to be on the other.
                Cell front = layers.Floors > 1 ? Board.CellAt(layers.PositionOf(cell)).ToCell() : cell;
                bool hidden = layers.FloorOf(front) > layers.FloorOf(cell);
                if (!hidden || (highlight != fog && Board.Map.GetTerrain(cell) != TerrainSet.Obstacle))
                {
                    (Vector3Int slot, Vector3 move) = SlotOf(canvas, cell);
                    float scale = hidden ? 0.4f : 1;
                    highlight.Painted.Add(
                        new TileChangeData(slot, tile, highlight.color, Pose(move, new Vector2(scale, 0), scale)));
                }
            }
        }

        private void PlanArrow(GridFrame canvas)
        {
            List<Cell> path = arrow.Shown;
            Vector3 At(int i) => canvas.Drawn(canvas.ToLocal(Board.PositionOf(path[i])));
            var heading = new Vector2(1, 0);
            for (int i = 0; i < path.Count && path.Count > 1; i++)
            {
                (Vector3Int slot, Vector3 move) = SlotOf(canvas, path[i]);
                Vector3 step = i + 1 < path.Count ? At(i + 1) - At(i) : default;
                float length = ((Vector2)step).magnitude;
                if (i + 1 == path.Count)
                {
                    TileBase head = arrowHead != null ? arrowHead : Art.Head;
                    arrow.Painted.Add(new TileChangeData(slot, head, arrow.color, Pose(move, heading, 1)));
                }
                else if (length > 1e-4f)
                {
                    heading = (Vector2)step / length;
                    TileBase shaft = arrow.tile != null ? arrow.tile : Art.Shaft;
                    Matrix4x4 pose = Pose(move + (step / 2), heading * (length / canvas.DrawnSize.x), 1);
                    arrow.Painted.Add(new TileChangeData(slot, shaft, arrow.color, pose));
                }
            }
        }

        /// <summary>Paints a highlight, and then those that lie over it on the same Tilemap.</summary>
        private void Paint(HighlightLayer lowest, Tilemap tilemap)
        {
            foreach (HighlightLayer highlight in All.SkipWhile(other => other != lowest))
            {
                if (highlight.Canvas?.Tilemap == tilemap)
                {
                    highlight.Painted.ForEach(change => tilemap.SetTile(change, true));
                }
            }
        }

        private void OnDisable() => Clear();

        private void OnDestroy() => art?.Dispose();
    }
}
