#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Tilemarch
{
    /// <summary>How the package's components find each other, and say what is wrong with a scene.</summary>
    internal static class SceneParts
    {
        /// <summary>The enabled components of a kind in the open scenes, in no order.</summary>
        public static IEnumerable<T> Enabled<T>()
            where T : Behaviour =>
            Resources.FindObjectsOfTypeAll<T>().Where(part => part.gameObject.scene.IsValid() && IsOn(part));

        /// <summary>Unlike isActiveAndEnabled, this does not wait for OnEnable.</summary>
        public static bool IsOn(Behaviour? part) => part != null && part.enabled && part.gameObject.activeInHierarchy;

        /// <summary>The board that a component names, or else is under, or else the only one in its scene.</summary>
        public static TilemapBoard? FindBoard(Component part, TilemapBoard? named)
        {
            TilemapBoard? board = named != null ? named : part.GetComponentInParent<TilemapBoard>(true);
            if (board != null)
            {
                return board;
            }
            var boards =
                Enabled<TilemapBoard>().Where(other => other.gameObject.scene == part.gameObject.scene).ToList();
            return boards.Count == 1 ? boards[0] : null;
        }

        public static TilemapBoard RequireBoard(Component part, TilemapBoard? named) => FindBoard(part, named)
            ?? throw Fault(
                $"the {part.GetType().Name} \"{part.name}\" has no board, since its scene has none or several; "
                + "set its Board, or move it under one in the Hierarchy");

        public static TilemarchException Fault(
            string message, TilemarchStatus status = TilemarchStatus.InvalidArgument) =>
            new TilemarchException(status, message);

        /// <summary>Logs a refusal so that a click on it selects the object at fault.</summary>
        public static bool Attempt(UnityEngine.Object context, Action action)
        {
            try
            {
                action();
                return true;
            }
            catch (TilemarchException fault) when (fault.Status != TilemarchStatus.Busy)
            {
                Debug.LogError(fault.Message, context);
                return false;
            }
        }
    }
}
