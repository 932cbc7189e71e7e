#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityDouble;

namespace UnityEngine
{
    /// <summary>As in Unity, a destroyed object equals null.</summary>
    public class Object
    {
        private string ownName = "";

        public Object() => Engine.Created.Add(this);

        public string name
        {
            get => Named.ownName;
            set => Named.ownName = value;
        }

        internal bool Destroyed { get; set; }

        private Object Named => (this as Component)?.gameObject ?? this;

        public static implicit operator bool(Object exists) => exists != null;
        public static bool operator ==(Object x, Object y) => ReferenceEquals(Living(x), Living(y));
        public static bool operator !=(Object x, Object y) => !(x == y);

        public static void Destroy(Object obj) => Engine.Doomed.Enqueue(obj);

        public override bool Equals(object obj) => ReferenceEquals(this, obj);
        public override int GetHashCode() => base.GetHashCode();

        private static Object Living(Object thing) => thing is { Destroyed: false } ? thing : null;
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>()
            where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public sealed class GameObject : Object
    {
        public GameObject(string name)
        {
            this.name = name;
            transform = AddComponent<Transform>();
        }

        public Transform transform { get; }
        public SceneManagement.Scene scene { get; } = SceneManagement.SceneManager.Active;
        public bool activeInHierarchy => Active && (transform.parent?.gameObject.activeInHierarchy ?? true);

        internal bool Active { get; private set; } = true;
        internal List<Component> Components { get; } = new();

        public T AddComponent<T>()
            where T : Component => (T)AddComponent(typeof(T));

        public Component AddComponent(Type componentType)
        {
            Type needed = componentType.GetCustomAttribute<RequireComponent>()?.m_Type0;
            if (needed != null && !Components.Exists(needed.IsInstanceOfType))
            {
                AddComponent(needed);
            }
            var component = (Component)Activator.CreateInstance(componentType, nonPublic: true);
            component.gameObject = this;
            Components.Add(component);
            Engine.Refresh();
            return component;
        }

        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) is not null;

        public T GetComponentInParent<T>(bool includeInactive = false) =>
            (includeInactive || activeInHierarchy) && TryGetComponent(out T own) ? own
            : transform.parent != null ? transform.parent.gameObject.GetComponentInParent<T>(includeInactive)
            : default;

        // This makes no garbage, so that a test can count that of its caller.
        public T GetComponent<T>()
        {
            foreach (Component component in Components)
            {
                if (component is T wanted && !component.Destroyed)
                {
                    return wanted;
                }
            }
            return default;
        }

        public void SetActive(bool value)
        {
            Active = value;
            Engine.Refresh();
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);
        public T GetComponentInParent<T>(bool includeInactive) => gameObject.GetComponentInParent<T>(includeInactive);

        public T[] GetComponentsInChildren<T>() => Engine.Living<Component>()
            .Where(part => part is T && part.gameObject.activeInHierarchy && part.transform.IsChildOf(transform))
            .Cast<T>()
            .ToArray();
    }

    public class Transform : Component
    {
        protected Transform() { }

        public Transform parent { get; private set; }
        public Vector3 localPosition { get; set; }
        public Vector3 localEulerAngles { get; set; }
        public Vector3 localScale { get; set; } = new(1, 1, 1);

        public Matrix4x4 localToWorldMatrix => (parent?.localToWorldMatrix ?? Matrix4x4.identity)
            * Matrix4x4.TRS(localPosition, Quaternion.Euler(localEulerAngles), localScale);

        public Vector3 position
        {
            get => parent?.TransformPoint(localPosition) ?? localPosition;
            set => localPosition = parent?.InverseTransformPoint(value) ?? value;
        }

        public Vector3 TransformPoint(Vector3 position) => localToWorldMatrix.MultiplyPoint3x4(position);
        public Vector3 InverseTransformPoint(Vector3 position) => localToWorldMatrix.inverse.MultiplyPoint3x4(position);
        public bool IsChildOf(Transform parent) => this == parent || (this.parent?.IsChildOf(parent) ?? false);

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            Vector3 before = position;
            this.parent = parent;
            position = worldPositionStays ? before : position;
        }
    }

    public class Behaviour : Component
    {
        private bool on = true;

        public bool enabled
        {
            get => on;
            set
            {
                on = value;
                Engine.Refresh();
            }
        }
    }

    public class MonoBehaviour : Behaviour
    {
        internal bool Running { get; set; }
        internal bool Started { get; set; }
    }
}
