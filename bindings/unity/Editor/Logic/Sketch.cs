#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Tilemarch.Editing
{
    internal enum OverlayMode
    {
        Costs,
        Regions,
        EdgesOnly,
        Off,
    }

    /// <summary>What the Scene view draws over a board, as shapes in the world.</summary>
    internal sealed class Sketch
    {
        /// <summary>
        /// Shapes are slow to draw, so a large board has them only so far from the middle of the view.
        /// </summary>
        public const int Reach = 20;

        public static readonly Color Barred = new Color(0.9f, 0.15f, 0.15f, 1);
        public static readonly Color Dear = new Color(1, 0.6f, 0.1f, 1);
        public static readonly Color Exhausting = new Color(0.75f, 0.35f, 1, 1);
        public static readonly Color Free = new Color(0.3f, 0.9f, 0.4f, 1);
        public static readonly Color Move = new Color(0.3f, 0.6f, 1, 1);

        // A cell's corners from its centre, in cells.
        private static readonly Vector2[] Square =
        {
            new(0.5f, 0.5f), new(-0.5f, 0.5f), new(-0.5f, -0.5f), new(0.5f, -0.5f),
        };

        private static readonly Vector2[] Hexagon =
        {
            new(0.5f, 1 / 3f), new(0, 2 / 3f), new(-0.5f, 1 / 3f),
            new(-0.5f, -1 / 3f), new(0, -2 / 3f), new(0.5f, -1 / 3f),
        };

        private readonly BoardSurvey survey;
        private readonly TilemapLayers layers;

        public Sketch(BoardSurvey survey) => (this.survey, layers) = (survey, survey.Layers);

        public List<(Vector3[] Corners, Color Color)> Patches { get; } = new();
        public List<(Vector3 From, Vector3 To, Color Color)> Lines { get; } = new();
        public List<(Vector3 At, string Text)> Labels { get; } = new();

        public Sketch Overlay(OverlayMode mode, Cell middle)
        {
            Area view = Areas.Grown(Areas.AreaOf(middle), Reach);
            var cells = survey.Costs(view).ToList();
            if (mode == OverlayMode.Costs)
            {
                AddCosts(cells);
            }
            else if (mode == OverlayMode.Regions)
            {
                AddRegions(cells, middle);
            }
            if (mode != OverlayMode.Off)
            {
                AddEdges(Areas.Overlap(view, survey.Map.Bounds));
            }
            return this;
        }

        /// <summary>
        /// A mover's range, and its path to a goal however far, with the cost or the reason for none.
        /// </summary>
        public Sketch Preview(Mover mover, int? points, Cell? to)
        {
            var (range, path) = (new List<CellEntry>(), new List<Cell>());
            survey.Searcher.Range(survey.Map, mover, range, new QueryOptions { Budget = points });
            // Many points could cover a whole large board.
            foreach (CellEntry entry in range.OrderBy(entry => entry.Value).Take(4 * Reach * Reach))
            {
                Patch(entry.Cell, Move, entry.IsStop ? 0.45f : 0.2f);
            }
            if (to is not Cell goal)
            {
                return this;
            }
            QueryResult way = survey.Searcher.Path(survey.Map, mover, goal, path);
            for (int i = 1; i < path.Count; i++)
            {
                Lines.Add((layers.PositionOf(path[i - 1]), layers.PositionOf(path[i]), Color.cyan));
            }
            bool inRange = range.Exists(entry => entry.Cell == goal);
            Labels.Add((layers.PositionOf(goal), way.Outcome switch
            {
                Outcome.Found => $"Cost {way.Cost}{(inRange ? "" : ", out of range")}",
                Outcome.GoalOffBoard => "Off the board",
                Outcome.GoalImpassable => "Impassable",
                Outcome.GoalOccupied => "Cannot stop here",
                _ => "No way here",
            }));
            return this;
        }

        private static Color ColorOf(MoveProfile profile, int kind) =>
            kind == 0 ? Free
            : !profile.Edges.TryGetValue(kind, out Crossing crossing) ? Barred
            : crossing.Exhausts ? Exhausting
            : crossing.Extra > 0 ? Dear
            : Free;

        private void AddCosts(List<(Cell Cell, int Cost)> cells)
        {
            var costs =
                survey.Map.GetProfile(survey.Profile).GetCosts().Where(cost => cost > 0).DefaultIfEmpty(1).ToList();
            float least = costs.Min(), spread = Math.Max(costs.Max() - least, 1);
            foreach ((Cell cell, int cost) in cells)
            {
                Patch(
                    cell,
                    cost == 0 ? Barred : Color.Lerp(Free, Dear, (cost - least) / spread),
                    cost == least ? 0.1f : 0.35f);
                int elevation = survey.Map.GetElevation(cell);
                Label(cell, (cost == 0 ? "X" : $"{cost}") + (elevation == 0 ? "" : $" ^{elevation}"));
            }
        }

        private void AddRegions(List<(Cell Cell, int Cost)> cells, Cell middle)
        {
            if (survey.FindRegions() is not Regions regions)
            {
                Labels.Add(
                    (layers.PositionOf(middle), $"Regions are shown on boards of up to {Regions.MaxCells} cells"));
                return;
            }
            foreach ((Cell cell, _) in cells)
            {
                if (regions.Of(cell) is int number)
                {
                    // The golden ratio keeps hues apart, however many there are.
                    Patch(cell, Color.HSVToRGB((0.35f + (number * 0.618f)) % 1, 0.8f, 1), number == 0 ? 0.1f : 0.45f);
                    Label(cell, number == 0 ? "" : $"{number + 1}");
                }
            }
        }

        private void AddEdges(Area view)
        {
            MoveProfile profile = survey.Map.GetProfile(survey.Profile);
            var (edges, links) = (new List<EdgeEdit>(), new List<LinkEdit>());
            for (int floor = 0; floor < survey.Map.Floors && view.Width > 0; floor++)
            {
                Area area = Areas.Raised(view, floor);
                survey.Map.GetEdges(area, edges);
                survey.Map.GetLinks(area, links);
                edges.ForEach(edge => AddEdge(edge, ColorOf(profile, edge.Kind)));
                links.ForEach(link =>
                    Lines.Add((layers.PositionOf(link.From), layers.PositionOf(link.To), ColorOf(profile, link.Kind))));
            }
        }

        /// <summary>Drawn just inside the cell that the step leaves, so that a one-way edge is a single line.</summary>
        private void AddEdge(EdgeEdit edge, Color color)
        {
            GridFrame frame = layers.Frame;
            Vector2 toward = frame.CellsTo(layers.ColumnOf(edge.To)) - frame.CellsTo(layers.ColumnOf(edge.From));
            var nearest = Outline.OrderByDescending(corner => Vector2.Dot(corner, toward)).ToList();
            bool diagonal = !frame.IsHex && toward.x != 0 && toward.y != 0;
            Vector2 other = diagonal ? nearest[0] * 0.6f : nearest[1];
            Lines.Add((Near(edge.From, nearest[0] * 0.9f), Near(edge.From, other * 0.9f), color));
        }

        private Vector2[] Outline => layers.Frame.IsHex ? Hexagon : Square;

        private Vector3 Near(Cell cell, Vector2 cells) =>
            layers.Frame.ToWorld(layers.LocalPositionOf(cell) + layers.Frame.LocalOf(cells));

        /// <summary>Each floor's is smaller, so that those of one column can all be seen.</summary>
        private void Patch(Cell cell, Color color, float alpha)
        {
            color.a = alpha;
            float size = 0.94f * MathF.Pow(0.65f, layers.FloorOf(cell));
            Patches.Add((Array.ConvertAll(Outline, corner => Near(cell, corner * size)), color));
        }

        private void Label(Cell cell, string text)
        {
            if (text.Length > 0)
            {
                Labels.Add((Near(cell, layers.Frame.Up * (0.25f * layers.FloorOf(cell))), text));
            }
        }
    }
}
