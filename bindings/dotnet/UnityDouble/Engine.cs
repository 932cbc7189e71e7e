#nullable disable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;
using Unity.Collections;
using UnityEngine;
using UnityEngine.Tilemaps;
using Object = UnityEngine.Object;

namespace UnityDouble
{
    /// <summary>
    /// Stands in for Unity's player loop, and lets tests drive it and look inside. Everything else in this folder
    /// is the small part of Unity's API that the package, the sample and the docs use, under Unity's own names.
    /// </summary>
    public static class Engine
    {
        public static bool Playing { get; set; } = true;
        public static bool OnlyNewInput { get; set; }
        public static Vector2Int Screen { get; set; } = new(1600, 1000);
        public static Vector2 Mouse { get; set; }
        public static List<(Vector3 From, Vector3 To)> Lines { get; } = new();
        public static List<(string Message, Object Context)> Errors { get; } = new();
        public static System.IO.TextWriter ErrorLog { get; set; } = Console.Error;
        public static ConcurrentDictionary<IntPtr, Allocator> NativeArrays { get; } = new();

        internal static bool Clicked { get; private set; }
        internal static List<Object> Created { get; } = new();
        internal static Queue<Object> Doomed { get; } = new();
        internal static Queue<Lazy<Task>> Unflushed { get; } = new();

        /// <summary>Every object of a kind that has been made and not yet destroyed.</summary>
        public static List<T> Living<T>() => Created.OfType<T>().ToList();

        public static IEnumerable<TileChangeData> TilesOf(Tilemap tilemap) => tilemap.Tiles.Values;

        public static void Frame(bool click = false)
        {
            Clicked = click;
            List<MonoBehaviour> scripts = Living<MonoBehaviour>();
            foreach (MonoBehaviour script in scripts.Where(script => script.Running && !script.Started))
            {
                script.Started = true;
                Send(script, "Start");
            }
            foreach (string message in new[] { "Update", "LateUpdate" })
            {
                foreach (MonoBehaviour script in scripts.Where(script => script.Running && script.Started))
                {
                    Send(script, message);
                }
            }
            Sweep();
        }

        /// <summary>Destroys the scene's objects, as leaving Play mode does. Textures and other assets stay.</summary>
        public static void UnloadScene()
        {
            Living<GameObject>().ForEach(Object.Destroy);
            Sweep();
        }

        /// <summary>Calls a Unity message, such as Update, if the script has it.</summary>
        public static void Send(object script, string message)
        {
            const BindingFlags any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
            ((Action)script.GetType().GetMethod(message, any)?.CreateDelegate(typeof(Action), script))?.Invoke();
        }

        /// <summary>Calls the static methods of an assembly that have an attribute, as Unity does at load.</summary>
        public static void Initialize<TAttribute>(Assembly assembly)
        {
            var methods = assembly.GetTypes().SelectMany(type => type.GetRuntimeMethods());
            foreach (MethodInfo method in methods.Where(method => method.IsDefined(typeof(TAttribute))))
            {
                method.Invoke(null, null);
            }
        }

        internal static T Asset<T>(T asset)
            where T : Object
        {
            Created.RemoveAll(other => other.Equals(asset));
            return asset;
        }

        /// <summary>Sends OnEnable and OnDisable to the scripts whose state has changed.</summary>
        internal static void Refresh()
        {
            foreach (MonoBehaviour script in Living<MonoBehaviour>())
            {
                if (script.Running != (Playing && script.enabled && script.gameObject.activeInHierarchy))
                {
                    script.Running = !script.Running;
                    Send(script, script.Running ? "OnEnable" : "OnDisable");
                }
            }
        }

        private static void Sweep()
        {
            while (Doomed.TryDequeue(out Object doomed))
            {
                DestroyNow(doomed);
            }
        }

        private static void DestroyNow(Object thing)
        {
            if (thing == null)
            {
                return;
            }

            if (thing is GameObject owner)
            {
                owner.SetActive(false);
                var children = Living<Transform>().Where(child => owner.transform.Equals(child.parent)).ToList();
                children.ForEach(child => DestroyNow(child.gameObject));
                owner.Components.ForEach(DestroyNow);
            }
            else if (thing is MonoBehaviour script)
            {
                script.enabled = false;
                Send(script, "OnDestroy");
            }

            thing.Destroyed = true;
            Created.RemoveAll(other => other.Equals(thing));
        }
    }
}
