#nullable disable
using System;
using UnityDouble;

namespace UnityEngine
{
    public class Application
    {
        public static bool isPlaying => Engine.Playing;
        public static string unityVersion => "double";
    }

    public class Time
    {
        public static float deltaTime => 1 / 30f;
    }

    public class Debug
    {
        public static void Log(object message) => Console.WriteLine(message);
        public static void LogError(object message) => LogError(message, null);

        public static void LogError(object message, Object context)
        {
            Engine.Errors.Add(($"{message}", context));
            Engine.ErrorLog.WriteLine($"LogError: {message}");
        }
    }

    public sealed class Resources
    {
        public static T[] FindObjectsOfTypeAll<T>()
            where T : Object
        {
            // Unity promises no order.
            var found = Engine.Living<T>();
            found.Reverse();
            return found.ToArray();
        }
    }

    public class Input
    {
        public static Vector3 mousePosition => Allowed(Engine.Mouse);

        public static bool GetMouseButtonDown(int button) => Allowed(button == 0 && Engine.Clicked);

        private static T Allowed<T>(T value) =>
            Engine.OnlyNewInput ? throw new InvalidOperationException("The old input system is off.") : value;
    }
}

namespace UnityEngine.Profiling
{
    public sealed class Profiler
    {
        public static long GetMonoUsedSizeLong() => GC.GetAllocatedBytesForCurrentThread();
    }
}

namespace UnityEngine.InputSystem
{
    public class Pointer
    {
        public static Pointer current => Engine.OnlyNewInput ? new() : null;

        public Controls.Vector2Control position { get; } = new();
        public Controls.ButtonControl press { get; } = new();
    }
}

namespace UnityEngine.InputSystem.Controls
{
    public class Vector2Control
    {
        public Vector2 ReadValue() => Engine.Mouse;
    }

    public class ButtonControl
    {
        public bool wasPressedThisFrame => Engine.Clicked;
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        public string path { get; internal set; }
        public readonly bool isDirty => false;

        public static bool operator ==(Scene lhs, Scene rhs) => lhs.path == rhs.path;
        public static bool operator !=(Scene lhs, Scene rhs) => lhs.path != rhs.path;

        public readonly bool IsValid() => path != null;
        public override readonly bool Equals(object obj) => obj is Scene other && this == other;
        public override readonly int GetHashCode() => HashCode.Combine(path);
    }

    public class SceneManager
    {
        internal static Scene Active { get; set; } = new() { path = "" };

        public static Scene GetActiveScene() => Active;
    }
}

namespace UnityEngine.EventSystems
{
    public class EventSystem : MonoBehaviour
    {
        public static EventSystem current { get; set; }

        public bool IsPointerOverGameObject() => enabled;
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();

    public delegate void UnityAction<T0>(T0 arg0);

    public delegate void UnityAction<T0, T1>(T0 arg0, T1 arg1);

    public class UnityEvent
    {
        private UnityAction calls;

        public void AddListener(UnityAction call) => calls += call;
        public void Invoke() => calls?.Invoke();
    }

    public class UnityEvent<T0>
    {
        private UnityAction<T0> calls;

        public void AddListener(UnityAction<T0> call) => calls += call;
        public void Invoke(T0 arg0) => calls?.Invoke(arg0);
    }

    public class UnityEvent<T0, T1>
    {
        private UnityAction<T0, T1> calls;

        public void AddListener(UnityAction<T0, T1> call) => calls += call;
        public void Invoke(T0 arg0, T1 arg1) => calls?.Invoke(arg0, arg1);
    }
}
