#if UNITY_EDITOR
#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityDouble;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityDouble
{
    /// <summary>Stands in for the editor's windows: it lists the controls that are drawn, and works them.</summary>
    public static class Gui
    {
        /// <summary>
        /// The label of each control and the text of each message, in order. A bare field is its number.
        /// </summary>
        public static List<string> Shown { get; } = new();

        public static Dictionary<string, string[]> Menus { get; } = new();
        public static List<Object> Recorded { get; } = new();
        public static List<(Vector3[] Points, Color Color)> Shapes { get; } = new();
        public static List<(BuildTarget Platform, string Path, string Cpu)> Plugins { get; } = new();

        internal static bool Changed { get; set; }
        internal static int Fields { get; set; }

        private static (string Label, object Value) answer;

        /// <summary>Lays an inspector out, and draws it as the user gives a control a value, or edits a list.</summary>
        public static void Inspect(Object target, string label = null, object value = null)
        {
            Type type = AppDomain.CurrentDomain.GetAssemblies().Where(
                assembly => assembly.GetName().Name.EndsWith(".Editor", StringComparison.Ordinal))
                .SelectMany(assembly => assembly.GetTypes())
                .Single(editor => editor.GetCustomAttribute<CustomEditor>()?.Inspected == target.GetType());
            var inspector = (Editor)Engine.Asset((Object)Activator.CreateInstance(type));
            inspector.target = target;
            Run(EventType.Layout, inspector.OnInspectorGUI);
            Run(EventType.Repaint, inspector.OnInspectorGUI, label, value);
        }

        public static void DrawField(PropertyDrawer drawer, Object owner, string field, object value = null)
        {
            drawer.attribute = owner.GetType().GetField(field).GetCustomAttributes<PropertyAttribute>().Single();
            SerializedProperty property = new SerializedObject(owner).FindProperty(field);
            Run(EventType.Repaint, () => drawer.OnGUI(default, property, new GUIContent(field)), field, value);
        }

        public static void DrawScene() => Run(EventType.Repaint, SceneView.Draw);
        public static void PublishChanges() => ObjectChangeEvents.Publish(default);
        public static void ReloadScripts() => AssemblyReloadEvents.Reload();

        public static UnityEditor.Build.Reporting.BuildReport BuildFor(BuildTarget platform) =>
            new() { summary = new() { platform = platform } };

        public static void Run(EventType type, Action draw, string label = null, object value = null)
        {
            (Event.current.type, answer, Fields) = (type, (label, value), 0);
            Shown.Clear();
            Shapes.Clear();
            try
            {
                draw();
            }
            catch (ExitGUIException)
            {
                // As in Unity, the pass ends there.
            }
        }

        internal static T Control<T>(string label, T value)
        {
            Shown.Add(label);
            if (answer.Label != label || answer.Value is not T given)
            {
                return value;
            }
            Changed = true;
            return given;
        }

        internal static int Menu(string label, int index, string[] options)
        {
            Menus[label] = options;
            string chosen = Control<string>(label, null);
            return chosen == null ? index : Array.IndexOf(options, chosen);
        }
    }
}

namespace UnityEngine
{
    public enum EventType { Repaint = 7, Layout = 8 }

    public sealed class Event
    {
        public static Event current { get; } = new();

        public EventType type { get; set; }
    }

    public class GUIContent
    {
        public GUIContent(string text) => this.text = text;

        public string text { get; set; }
    }

    public sealed class GUIStyle { }

    public sealed class GUILayoutOption { }

    public sealed class ExitGUIException : Exception { }

    public class GUIUtility
    {
        public static void ExitGUI() => throw new ExitGUIException();
    }

    public class GUILayout
    {
        public static GUILayoutOption Width(float width) => new();
        public static GUILayoutOption MinWidth(float minWidth) => new();
        public static bool Button(string text, params GUILayoutOption[] options) => Gui.Control(text, false);
    }
}

namespace UnityEditor
{
    public enum MessageType { None, Info, Warning, Error }

    [AttributeUsage(AttributeTargets.Class)]
    public class CustomEditor : Attribute
    {
        public CustomEditor(Type inspectedType) => Inspected = inspectedType;

        internal Type Inspected { get; }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class CanEditMultipleObjects : Attribute { }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class CustomPropertyDrawer : Attribute
    {
        public CustomPropertyDrawer(Type type) { }
    }

    public class Editor : ScriptableObject
    {
        public Object target { get; set; }
        public Object[] targets => new[] { target };
        public SerializedObject serializedObject => new(target);

        public virtual void OnInspectorGUI() => DrawDefaultInspector();

        public bool DrawDefaultInspector()
        {
            foreach (FieldInfo field in target.GetType().GetFields())
            {
                EditorGUILayout.PropertyField(serializedObject.FindProperty(field.Name), true);
            }
            return Gui.Changed;
        }
    }

    public abstract class PropertyDrawer
    {
        public PropertyAttribute attribute { get; internal set; }

        public virtual void OnGUI(Rect position, SerializedProperty property, GUIContent label) { }
    }

    /// <summary>Edits its object at once.</summary>
    public class SerializedObject
    {
        public SerializedObject(Object obj) => targetObject = obj;

        public Object targetObject { get; }

        public void Update() { }
        public bool ApplyModifiedProperties() => Gui.Changed;

        public SerializedProperty FindProperty(string propertyPath) =>
            new() { serializedObject = this, Field = targetObject.GetType().GetField(propertyPath) };
    }

    public class SerializedProperty
    {
        public SerializedObject serializedObject { get; internal set; }

        public string stringValue
        {
            get => (string)Field.GetValue(serializedObject.targetObject);
            set => Field.SetValue(serializedObject.targetObject, value);
        }

        internal FieldInfo Field { get; set; }
    }

    public sealed class EditorStyles
    {
        public static GUIStyle boldLabel { get; } = new();
    }

    public sealed class EditorGUI
    {
        public static void BeginChangeCheck() => Gui.Changed = false;
        public static bool EndChangeCheck() => Gui.Changed;
        public static GUIContent BeginProperty(Rect totalPosition, GUIContent label, SerializedProperty property) =>
            label;
        public static void EndProperty() { }

        public static int Popup(Rect position, string label, int selectedIndex, string[] displayedOptions) =>
            Gui.Menu(label, selectedIndex, displayedOptions);

        public static bool PropertyField(Rect position, SerializedProperty property, GUIContent label) =>
            EditorGUILayout.PropertyField(property, false);
    }

    public sealed class EditorGUILayout
    {
        public static void Space() { }
        public static Rect BeginHorizontal(params GUILayoutOption[] options) => default;
        public static void EndHorizontal() { }
        public static void HelpBox(string message, MessageType type) => Gui.Shown.Add($"{type}: {message}");
        public static void LabelField(string label, params GUILayoutOption[] options) => Gui.Shown.Add(label);
        public static void LabelField(string label, GUIStyle style, params GUILayoutOption[] options) =>
            LabelField(label);
        public static bool Toggle(string label, bool value, params GUILayoutOption[] options) =>
            Gui.Control(label, value);
        public static int IntField(string label, int value, params GUILayoutOption[] options) =>
            Gui.Control(label, value);

        public static int DelayedIntField(int value, params GUILayoutOption[] options) =>
            Gui.Control($"#{Gui.Fields++}={value}", value);

        public static Enum EnumPopup(string label, Enum selected, params GUILayoutOption[] options) =>
            Gui.Control(label, selected);

        public static int Popup(
            string label, int selectedIndex, string[] displayedOptions, params GUILayoutOption[] options) =>
            Gui.Menu(label, selectedIndex, displayedOptions);

        public static bool PropertyField(
            SerializedProperty property, bool includeChildren, params GUILayoutOption[] options)
        {
            Gui.Control<Action>(property.Field.Name, null)?.Invoke();
            return true;
        }
    }

    public class SceneView
    {
        public static event Action<SceneView> duringSceneGui;

        public bool drawGizmos { get; set; } = true;
        public Vector3 pivot { get; set; }

        public static void RepaintAll() { }

        internal static void Draw() => duringSceneGui?.Invoke(new SceneView());
    }

    public sealed class Handles
    {
        public static Color color { get; set; }

        public static void Label(Vector3 position, string text) => Gui.Shown.Add(text);
        public static Vector3 PositionHandle(Vector3 position, Quaternion rotation) => position;
        public static void DrawAAConvexPolygon(params Vector3[] points) => Gui.Shapes.Add((points, color));
        public static void DrawLine(Vector3 p1, Vector3 p2, float thickness) =>
            Gui.Shapes.Add((new[] { p1, p2 }, color));

        public readonly struct DrawingScope : IDisposable
        {
            private readonly Color before;

            public DrawingScope(Color color) => (before, Handles.color) = (Handles.color, color);

            public void Dispose() => color = before;
        }
    }
}
#endif
