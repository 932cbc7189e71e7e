#nullable enable
using UnityEditor;
using UnityEngine;

namespace Tilemarch.Editing
{
    /// <summary>
    /// Offers a terrain set's names in a dropdown. Where no set is known, as in a prefab, it takes text.
    /// </summary>
    [CustomPropertyDrawer(typeof(NameOfAttribute))]
    internal sealed class NameDrawer : PropertyDrawer
    {
        public override void OnGUI(Rect position, SerializedProperty property, GUIContent label)
        {
            Object owner = property.serializedObject.targetObject;
            TerrainSet? set = owner is Component part
                ? Surveys.BoardOf(part.gameObject)?.terrainSet
                : owner as TerrainSet;
            if (set == null)
            {
                EditorGUI.PropertyField(position, property, label);
                return;
            }
            var (values, labels) = SetEditing.Choices(set, (NameOfAttribute)attribute, property.stringValue);
            label = EditorGUI.BeginProperty(position, label, property);
            EditorGUI.BeginChangeCheck();
            int chosen = EditorGUI.Popup(position, label.text, values.IndexOf(property.stringValue), labels);
            if (EditorGUI.EndChangeCheck())
            {
                property.stringValue = values[chosen];
            }
            EditorGUI.EndProperty();
        }
    }
}
