#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilemarch.Editing
{
    /// <summary>
    /// A set's lists, each with its faults under it; the tiles that it lacks; and its costs as a matrix.
    /// </summary>
    [CustomEditor(typeof(TerrainSet))]
    internal sealed class TerrainSetInspector : Editor
    {
        private List<(TileBase Tile, SetList List)> unassigned = new();
        private int unassignedAt = -1;

        private TerrainSet Set => (TerrainSet)target;

        public override void OnInspectorGUI()
        {
            // Controls may come and go only as a new layout begins.
            if (unassignedAt != Surveys.Revision && Event.current.type == EventType.Layout)
            {
                (unassigned, unassignedAt) = (SetEditing.Unassigned(Set), Surveys.Revision);
            }
            var (table, added) = (new TerrainTable(Set), new NewElements(Set));
            DrawUnassigned();
            DrawCosts();
            serializedObject.Update();
            DrawList(
                table,
                SetList.Terrains,
                nameof(Set.terrains),
                nameof(Set.obstaclesBlockSight),
                nameof(Set.obstacleCover));
            DrawList(table, SetList.EdgeKinds, nameof(Set.edgeKinds));
            DrawList(table, SetList.Profiles, nameof(Set.profiles));
            serializedObject.ApplyModifiedProperties();
            added.Mend(() => Record("Add element"));
        }

        private void Record(string edit)
        {
            Undo.RecordObject(Set, edit);
            EditorUtility.SetDirty(Set);
            Surveys.Outdate();
        }

        private void DrawList(TerrainTable table, SetList list, params string[] fields)
        {
            EditorGUILayout.Space();
            Array.ForEach(fields, field => EditorGUILayout.PropertyField(serializedObject.FindProperty(field), true));
            foreach (var (_, fault) in table.Faults.Where(fault => fault.List == list))
            {
                EditorGUILayout.HelpBox(fault.Message, MessageType.Error);
            }
        }

        private void DrawUnassigned()
        {
            if (unassigned.Count > 0)
            {
                EditorGUILayout.HelpBox(
                    "These tiles are painted in the scene, and are not in this set.", MessageType.Warning);
            }
            foreach ((TileBase tile, SetList list) in unassigned.Where(stray => stray.Tile != null))
            {
                string noun = list == SetList.Terrains ? "terrain" : "kind of edge";
                var names = SetEditing.Names(Set, list).Prepend($"(Choose a {noun})").Append($"(A new {noun})");
                int chosen = EditorGUILayout.Popup(tile.name, 0, SetEditing.ForMenu(names));
                if (chosen > 0)
                {
                    Record("Assign tile");
                    SetEditing.Assign(Set, tile, list, chosen - 1);
                    // The lists below are no longer those that were laid out.
                    GUIUtility.ExitGUI();
                }
            }
        }

        private void DrawCosts()
        {
            GUILayoutOption name = GUILayout.Width(110), cell = GUILayout.MinWidth(30);
            EditorGUILayout.BeginHorizontal();
            EditorGUILayout.LabelField("Costs (0 bars)", EditorStyles.boldLabel, name);
            EditorGUILayout.LabelField("Default", cell);
            Set.profiles.ForEach(profile => EditorGUILayout.LabelField(profile.name, cell));
            EditorGUILayout.EndHorizontal();
            for (int row = 0; row < Set.terrains.Count; row++)
            {
                TerrainKind terrain = Set.terrains[row];
                EditorGUILayout.BeginHorizontal();
                EditorGUILayout.LabelField(terrain.name, name);
                DrawCost(terrain.cost, cell, cost => terrain.cost = cost);
                for (int column = 0; column < Set.profiles.Count; column++)
                {
                    ProfileSettings profile = Set.profiles[column];
                    int now = Set.CostOf(column, TerrainSet.FirstKind + row);
                    DrawCost(now, cell, cost => SetEditing.SetCost(terrain, profile, cost));
                }
                EditorGUILayout.EndHorizontal();
            }
        }

        private void DrawCost(int cost, GUILayoutOption width, Action<int> set)
        {
            int typed = EditorGUILayout.DelayedIntField(cost, width);
            if (typed != cost)
            {
                Record("Set cost");
                set(Math.Clamp(typed, 0, ushort.MaxValue));
                GUIUtility.ExitGUI();
            }
        }
    }
}
