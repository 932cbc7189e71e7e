#nullable enable
using System;
using UnityEngine;

namespace Tilemarch.Sample
{
    /// <summary>The scene's one script. It builds all else when it is enabled, and destroys it when disabled.</summary>
    public sealed class BattleScene : MonoBehaviour
    {
        private Session? session;

        private void OnEnable() => Begin(Scenario.Crossing);

        private void OnDisable()
        {
            session?.Dispose();
            session = null;
        }

        private void Update()
        {
            // The board and the panel stay in view, whatever the window's shape.
            Camera view = Camera.main;
            view.transform.position = new Vector3(6.45f, -0.15f, -10);
            view.orthographicSize = Math.Max(10.7f, 17.1f / view.aspect);
            view.backgroundColor = Palette.Night;

            if (TilemapPointer.Read() is (Vector2 onScreen, true))
            {
                session?.Click(view.ScreenToWorldPoint(onScreen));
            }
        }

        private void LateUpdate() => session?.Draw();

        private void Begin(Scenario scenario)
        {
            OnDisable();
            var stage = new Stage();
            try
            {
                session = new Session(stage, scenario, Begin);
            }
            catch
            {
                stage.Dispose();
                throw;
            }
        }
    }
}
