#nullable enable
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Tilemarch.Editing
{
    /// <summary>A unit's fields, and the cell that it will start on or why it has none.</summary>
    [CustomEditor(typeof(TilemapUnit)), CanEditMultipleObjects]
    internal sealed class UnitInspector : Editor
    {
        public override void OnInspectorGUI()
        {
            var unit = (TilemapUnit)target;
            TilemapBoard? board = Surveys.BoardOf(unit.gameObject);
            BoardSurvey? survey = board != null ? Surveys.Of(board) : null;
            DrawDefaultInspector();
            if (survey is null)
            {
                EditorGUILayout.HelpBox("It needs a board: set its Board, or put it under one.", MessageType.Info);
                return;
            }
            foreach (var fault in survey.Faults.Where(fault => fault.Part == unit || fault.Part == board))
            {
                EditorGUILayout.HelpBox(fault.Message, MessageType.Error);
            }
            if (!survey.HasMap)
            {
                return;
            }
            if (survey.Units.TryGetValue(unit, out UnitId id))
            {
                EditorGUILayout.LabelField($"It stands at {survey.Layers.Describe(survey.Map.GetUnit(id).Cell)}.");
            }
            if (!Application.isPlaying && GUILayout.Button("Snap to the cell that it is drawn on"))
            {
                foreach (TilemapUnit each in targets.Cast<TilemapUnit>().Where(each => each.FindBoard() == board))
                {
                    Undo.RecordObject(each.transform, "Snap unit");
                    each.transform.position = each.Snapped(survey.Layers);
                }
            }
            BoardInspector.DrawOverlaySettings(survey);
        }
    }
}
