#nullable enable
using System;
using Tilemarch.Sample;
using UnityDouble;
using UnityEngine;

namespace Tilemarch.UnityTests
{
    /// <summary>Plays each battle of the sample to its end. Given a file, it first draws the screen there.</summary>
    internal static class Screenshot
    {
        private static int Main(string[] arguments)
        {
#if !ENABLE_LEGACY_INPUT_MANAGER
            Engine.OnlyNewInput = true;
#endif
            foreach (Scenario scenario in Scenario.All)
            {
                using var player = new Player(scenario.Name);
                if (scenario == Scenario.Crossing)
                {
                    Open(player);
                    Array.ForEach(arguments, Draw);
                    player.Press("Undo");
                }
                player.Press("Auto");
                Player.WaitFor("wins");
                Console.WriteLine($"{scenario.Name}: {Player.Panel.Split(" wins")[0]} wins");
            }
            return Engine.Errors.Count;
        }

        private static void Open(Player player)
        {
            player.Move((-5, -4), (-3, -4));
            player.Move((-6, 3), (-3, 4));
            player.Move((-8, -5), (-4, -5));
            player.Press("Danger zone");
            player.Click(-7, 2);
            foreach ((int x, int y) in new[] { (-6, 2), (-5, 2), (-5, 1), (-4, 1), (-3, 1) })
            {
                player.Hover(x, y);
            }
        }

        private static void Draw(string file)
        {
            using var stage = new Stage();
            var caption = new TextLayer(stage, "Caption", new Vector2(-10, -10.5f), 0.2f);
            caption.Write(0, 0, "The Unity sample, rendered outside the editor from its Tilemaps", Palette.Faint);
            Picture.Save(file);
        }
    }
}
