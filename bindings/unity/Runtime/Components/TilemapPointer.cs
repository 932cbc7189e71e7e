#nullable enable
using UnityEngine;

namespace Tilemarch
{
    /// <summary>The mouse or finger, under whichever input system the project uses.</summary>
    public static class TilemapPointer
    {
        /// <summary>Whether it is over a Canvas's button or panel, where a click is not meant for the board.</summary>
        public static bool IsOverUI =>
#if UGUI_INSTALLED
            UnityEngine.EventSystems.EventSystem.current is var events && events != null
            && events.IsPointerOverGameObject();
#else
            false;
#endif

        /// <summary>Where it is on the screen, and whether it was pressed in this frame.</summary>
        public static (Vector2 OnScreen, bool Clicked) Read()
        {
            // The old input system can put a mouse that has left the window at infinity, which a camera refuses.
            (Vector2 onScreen, bool clicked) = ReadDevice();
            return (float.IsFinite(onScreen.magnitude) ? onScreen : new Vector2(-1, -1), clicked);
        }

        private static (Vector2 OnScreen, bool Clicked) ReadDevice()
        {
#if ENABLE_INPUT_SYSTEM && INPUT_SYSTEM_INSTALLED
            var pointer = UnityEngine.InputSystem.Pointer.current;
            return pointer == null ? default : (pointer.position.ReadValue(), pointer.press.wasPressedThisFrame);
#elif ENABLE_LEGACY_INPUT_MANAGER
            return (Input.mousePosition, Input.GetMouseButtonDown(0));
#else
            throw SceneParts.Fault(
                "no input system is on; install the Input System package, or set Active Input Handling to Both");
#endif
        }
    }
}
