#nullable enable
using System;
using UnityEditor;

namespace Tilemarch.Editing
{
    /// <summary>A board's fields, what is wrong with its scene, and what the Scene view shows of it.</summary>
    [CustomEditor(typeof(TilemapBoard))]
    internal sealed class BoardInspector : Editor
    {
        public override void OnInspectorGUI()
        {
            var board = (TilemapBoard)target;
            BoardSurvey? survey = board.gameObject.scene.IsValid() ? Surveys.Of(board) : null;
            string? warning = survey?.Warning;
            var added = new NewElements(board);
            DrawDefaultInspector();
            added.Mend(() => Undo.RecordObject(board, "Add element"));
            survey?.Faults.ForEach(fault => EditorGUILayout.HelpBox(fault.Message, MessageType.Error));
            if (warning != null)
            {
                EditorGUILayout.HelpBox(warning, MessageType.Warning);
            }
            if (survey is { HasMap: true })
            {
                DrawOverlaySettings(survey);
            }
        }

        internal static void DrawOverlaySettings(BoardSurvey survey)
        {
            EditorGUILayout.Space();
            EditorGUILayout.LabelField("Scene view", EditorStyles.boldLabel);
            EditorGUI.BeginChangeCheck();
            SceneOverlay.Mode = (OverlayMode)EditorGUILayout.EnumPopup("Overlay", SceneOverlay.Mode);
            string[] profiles = SetEditing.ForMenu(SetEditing.Names(survey.Set, SetList.Profiles));
            int profile = EditorGUILayout.Popup("Overlay Profile", survey.Profile, profiles);
            if (profile != survey.Profile)
            {
                Undo.RecordObject(survey.Board, "Choose profile");
                survey.Board.gizmoProfile = profile;
            }
            bool preview = EditorGUILayout.Toggle("Preview A Move", SceneOverlay.ShowPreview);
            if (preview && !SceneOverlay.ShowPreview)
            {
                Area bounds = survey.Map.Bounds;
                var middle = new Cell(bounds.X + (bounds.Width / 2), bounds.Y + (bounds.Height / 2));
                SceneOverlay.Start = survey.Layers.PositionOf(middle);
                SceneOverlay.Goal = survey.Layers.PositionOf(new Cell(middle.X + 2, middle.Y));
            }
            SceneOverlay.ShowPreview = preview;
            SceneOverlay.MovePoints = Math.Max(EditorGUILayout.IntField("Preview Points", SceneOverlay.MovePoints), 0);
            if (EditorGUI.EndChangeCheck())
            {
                SceneView.RepaintAll();
            }
        }
    }
}
