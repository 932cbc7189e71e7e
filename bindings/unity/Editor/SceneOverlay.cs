#nullable enable
using UnityEditor;
using UnityEngine;

namespace Tilemarch.Editing
{
    /// <summary>Draws the overlay and the preview of the board that the selection belongs to.</summary>
    internal static class SceneOverlay
    {
        private static Sketch? sketch;
        private static object? sketched;

        public static OverlayMode Mode { get; set; }
        public static bool ShowPreview { get; set; }
        public static int MovePoints { get; set; } = 5;
        public static Vector3 Start { get; set; }
        public static Vector3 Goal { get; set; }

        [InitializeOnLoadMethod]
        private static void Watch() => SceneView.duringSceneGui += OnSceneGui;

        private static void OnSceneGui(SceneView view)
        {
            GameObject selected = Selection.activeGameObject;
            TilemapBoard? board = view.drawGizmos ? Surveys.BoardOf(selected) : null;
            if (board == null || (Mode == OverlayMode.Off && !ShowPreview))
            {
                return;
            }
            BoardSurvey survey = Surveys.Of(board);
            survey.Faults.ForEach(fault => Handles.Label(fault.Part.transform.position, fault.Message));
            if (!survey.HasMap)
            {
                return;
            }
            UnitId unit = selected.TryGetComponent(out TilemapUnit own) && survey.Units.TryGetValue(own, out UnitId id)
                ? id
                : default;
            if (ShowPreview)
            {
                Start = unit == UnitId.None ? Handles.PositionHandle(Start, Quaternion.identity) : Start;
                Goal = Handles.PositionHandle(Goal, Quaternion.identity);
            }
            if (Event.current.type == EventType.Repaint)
            {
                Draw(Sketched(survey, unit, view.pivot));
            }
        }

        private static Sketch Sketched(BoardSurvey survey, UnitId unit, Vector3 pivot)
        {
            Cell At(Vector3 point) => survey.Layers.CellAt(point, TilemapLayers.AnyFloor);
            var (middle, start, goal) = (survey.Layers.ColumnOf(At(pivot)), At(Start), At(Goal));
            object wanted = (survey, survey.Profile, Mode, middle, ShowPreview, (unit, start, goal, MovePoints));
            if (sketch is null || !wanted.Equals(sketched))
            {
                (sketch, sketched) = (new Sketch(survey).Overlay(Mode, middle), wanted);
                if (unit != UnitId.None)
                {
                    sketch.Preview(unit, null, ShowPreview ? goal : null);
                }
                else if (ShowPreview && survey.Map.Contains(start))
                {
                    sketch.Preview(new Mover(start, survey.Profile), MovePoints, goal);
                }
            }
            return sketch;
        }

        private static void Draw(Sketch shapes)
        {
            using var restoresColor = new Handles.DrawingScope(Color.cyan);
            foreach (var (corners, color) in shapes.Patches)
            {
                Handles.color = color;
                Handles.DrawAAConvexPolygon(corners);
            }
            foreach (var (from, to, color) in shapes.Lines)
            {
                Handles.color = color;
                Handles.DrawLine(from, to, 3);
            }
            shapes.Labels.ForEach(label => Handles.Label(label.At, label.Text));
        }
    }
}
