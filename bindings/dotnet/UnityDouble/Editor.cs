// A player has no UnityEditor, so code that forgets its #if does not compile against this either.
#if UNITY_EDITOR
#nullable disable
using System;
using System.Collections.Generic;
using UnityDouble;
using UnityEngine;

namespace UnityEditor
{
    [AttributeUsage(AttributeTargets.Method)]
    public class InitializeOnLoadMethodAttribute : Attribute { }

    public sealed class EditorApplication
    {
        public static CallbackFunction delayCall;

        public delegate void CallbackFunction();

        public static event Action hierarchyChanged
        {
            add { }
            remove { }
        }

        public static bool isPlayingOrWillChangePlaymode => Engine.Playing;
    }

    public class SessionState
    {
        private static readonly Dictionary<string, bool> Values = new();

        public static bool GetBool(string key, bool defaultValue) => Values.GetValueOrDefault(key, defaultValue);
        public static void SetBool(string key, bool value) => Values[key] = value;
    }

    public struct ObjectChangeEventStream { }

    public static class ObjectChangeEvents
    {
        public delegate void ObjectChangeEventsHandler(ref ObjectChangeEventStream stream);

        public static event ObjectChangeEventsHandler changesPublished;

        internal static void Publish(ObjectChangeEventStream stream) => changesPublished?.Invoke(ref stream);
    }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;

        internal static void Reload() => beforeAssemblyReload?.Invoke();
    }

    public class Selection
    {
        public static GameObject activeGameObject { get; set; }
    }

    public class Undo
    {
        public static void RecordObject(UnityEngine.Object objectToUndo, string name) => Gui.Recorded.Add(objectToUndo);
    }

    public class EditorUtility
    {
        public static void SetDirty(UnityEngine.Object target) { }
        public static bool DisplayDialog(string title, string message, string ok) => Gui.Control(message, true);

        public static string SaveFilePanel(string title, string directory, string defaultName, string extension) =>
            Gui.Control(title, "");
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MenuItem : Attribute
    {
        public MenuItem(string itemName) { }
    }

    public enum BuildTarget { iOS = 9, Android = 13 }

    [Flags]
    public enum AndroidArchitecture : uint
    {
        None = 0,
        ARMv7 = 1,
        ARM64 = 2,
        [Obsolete("Stands for an architecture that Unity has dropped.")]
        X86 = 4,
        X86_64 = 8,
        All = uint.MaxValue,
    }

    public class PlayerSettings
    {
        public class Android
        {
            public static AndroidArchitecture targetArchitectures { get; set; }
        }
    }

    public sealed class PluginImporter
    {
        private string cpu;

        public string assetPath { get; private set; }

        public static PluginImporter[] GetImporters(BuildTarget platform) => Gui.Plugins
            .FindAll(plugin => plugin.Platform == platform)
            .ConvertAll(plugin => new PluginImporter { assetPath = plugin.Path, cpu = plugin.Cpu })
            .ToArray();

        public string GetPlatformData(BuildTarget platform, string key) => key == "CPU" ? cpu : "";
    }
}

namespace UnityEditor.Build
{
    public interface IOrderedCallback
    {
        int callbackOrder { get; }
    }

    public interface IPreprocessBuildWithReport : IOrderedCallback
    {
        void OnPreprocessBuild(Reporting.BuildReport report);
    }

    public class BuildFailedException : Exception
    {
        public BuildFailedException(string message)
            : base(message)
        {
        }
    }
}

namespace UnityEditor.Build.Reporting
{
    public struct BuildSummary
    {
        public BuildTarget platform { get; internal set; }
    }

    public sealed class BuildReport
    {
        public BuildSummary summary { get; internal set; }
    }
}

namespace UnityEditor.PackageManager
{
    public sealed class PackageInfo
    {
        public string version => "of the double";

        public static PackageInfo FindForAssembly(System.Reflection.Assembly assembly) => new();
    }
}

namespace UnityEditor.SceneManagement
{
    public sealed class EditorSceneManager : UnityEngine.SceneManagement.SceneManager
    {
        public static UnityEngine.SceneManagement.Scene OpenScene(string scenePath) =>
            Active = new() { path = scenePath };
    }
}
#endif
