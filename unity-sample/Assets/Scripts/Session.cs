#nullable enable
using System;
using System.Linq;
using UnityEngine;

namespace Tilemarch.Sample
{
    /// <summary>One battle on the screen: works its buttons, and redraws.</summary>
    internal sealed class Session : IDisposable
    {
        private readonly Stage stage;
        private readonly Scenario scenario;
        private readonly Action<Scenario> begin;
        private readonly Battle battle;
        private readonly TilemapTurns turns;
        private readonly BoardView view;
        private readonly Panel panel;
        private Race? race;
        private bool stale = true;

        /// <summary>Sets up a battle. Its buttons call <paramref name="begin"/> to replace it with another.</summary>
        public Session(Stage stage, Scenario scenario, Action<Scenario> begin)
        {
            (this.stage, this.scenario, this.begin) = (stage, scenario, begin);
            battle = new Battle(new Battlefield(stage, scenario), scenario);
            turns = battle.Turns;
            view = new BoardView(stage, battle, scenario.Hex);
            panel = new Panel(stage);
            turns.changed.AddListener(() => stale = true);
            // The last blow disables the controller, which then reports no change.
            turns.attacked.AddListener((_, _) => stale = true);
        }

        /// <summary>The controller reads the pointer for itself, and leaves clicks off the board alone.</summary>
        public void Click(Vector2 pointer) => stale |= panel.Press(pointer);

        public void Draw()
        {
            if (!stale)
            {
                return;
            }
            stale = false;
            view.Draw();
            panel.Clear();
            Report.Status(panel, battle);
            TilemapHighlighter marks = turns.Highlighter;
            panel.Legend(("Move", marks.range.color), ("Attack", marks.attack.color), ("Danger", marks.danger.color));
            panel.Gap();
            AddButtons();
            panel.Gap();
            if (race != null)
            {
                Report.Race(panel, race);
            }
            else if (view.ShowSearch)
            {
                Report.Search(panel, view.Search);
            }
            else
            {
                Report.Rules(panel, scenario, battle.Board.terrainSet!);
            }
        }

        public void Dispose() => stage.Dispose();

        private void AddButtons()
        {
            panel.Button("End turn", turns.EndTurn);
            panel.Button("Undo", Undo);
            panel.Button("Danger zone", () => turns.showDanger ^= true, turns.showDanger);
            panel.Button("Auto", () => battle.Auto ^= true, battle.Auto);
            panel.Button("Show g, h, f", () => view.ShowSearch ^= true, view.ShowSearch);
            panel.Button($"h: {view.Heuristic}", NextHeuristic);
            panel.Button("Race", () => race = race == null ? new Race() : null, race != null);
            panel.Button("Restart", () => begin(scenario));
            foreach (Scenario other in Scenario.All.Where(other => other != scenario))
            {
                panel.Button(other.Name, () => begin(other));
            }
        }

        private void Undo()
        {
            battle.Auto = false;
            turns.Undo();
        }

        private void NextHeuristic()
        {
            view.Heuristic = view.Heuristic == Heuristic.None ? Heuristic.Auto : view.Heuristic + 1;
            view.ShowSearch = true;
        }
    }
}
