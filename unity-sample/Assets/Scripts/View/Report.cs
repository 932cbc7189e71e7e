#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using static System.FormattableString;
using static Tilemarch.Sample.Palette;

namespace Tilemarch.Sample
{
    /// <summary>What the panel says.</summary>
    internal static class Report
    {
        public static void Status(Panel panel, Battle battle)
        {
            string state = battle.Winner != null
                ? $"{battle.Winner} wins"
                : $"{(Side)Math.Max(battle.Turns.Team, 0)} to move";
            panel.Write($"Turn {Math.Max(battle.Turns.Round, 1)}: {state}", Text);
            string news = battle.Of(battle.Turns.Selected) is { Role: Role role } chosen
                ? $"{role.Name}: move {role.Move}, reach {role.Reach}, hp {chosen.Health}"
                : battle.LastBlow;
            panel.Write(news, Faint, lines: 2);
            panel.Write(battle.Turns.AwaitsPlayer ? Advice.For(battle) : "", Gold, lines: 2);
        }

        public static void Rules(Panel panel, Scenario scenario, TerrainSet set)
        {
            if (scenario == Scenario.Crossing)
            {
                panel.Write("Walk over the bridge, or under it.", Text);
                panel.Write("Wading the stream ends a move.", Text);
                panel.Write("A door costs 1 more, then is open.", Text);
                panel.Write("Horses pass no door or arch.", Text);
                panel.Write("A shield marks cover: half damage.", Text);
                panel.Write("Red lurks in the fog.", Text);
                return;
            }
            panel.Write(Row("Entry cost", set.profiles.Select(profile => profile.name)), Faint);
            foreach (TerrainKind kind in set.terrains.Take(4))
            {
                var costs = set.profiles.Select((_, profile) => set.CostOf(profile, set.TerrainId(kind.name)));
                panel.Write(Row(kind.name, costs.Select(cost => cost == 0 ? "-" : $"{cost}")), Text);
            }
            if (set.profiles[0].zoneStops)
            {
                panel.Write("Zones of control: a move ends on the first hex beside an enemy.", Faint, lines: 2);
            }
        }

        public static void Search(Panel panel, QueryResult? search)
        {
            panel.Write("g, top left: cost from the start", Faint);
            panel.Write("h, top right: estimate to the goal", Faint);
            panel.Write("f, below: their sum", Faint);
            panel.Gap();
            if (search is not { Found: true } found)
            {
                panel.Write("Select a unit, and point at a cell that it could walk to.", Text, lines: 2);
                return;
            }
            panel.Write($"A* visited {found.Visited} cells.", Text);
            panel.Write($"Cost {found.Cost}, {(found.Proven ? "proven" : "not proven")} cheapest.", Text);
        }

        public static void Race(Panel panel, Race race)
        {
            panel.Write($"{"Per path",-11}{"microsec",11}{"garbage, B",12}", Faint);
            foreach (var (name, microseconds, bytes, _) in race.Results)
            {
                panel.Write(Invariant($"{name,-11}{microseconds,11:0.00}{bytes,12:0}"), Text);
            }
            panel.Gap();
            bool agree = race.Results.All(runner => runner.Cost == race.Results[0].Cost);
            string costs = agree ? "agree" : "DIFFER";
            panel.Write($"{Sample.Race.Paths} paths on the field. The costs {costs}.", Faint, lines: 2);
        }

        private static string Row(string heading, IEnumerable<string> cells) =>
            heading.PadRight(10) + string.Concat(cells.Select(cell => cell.PadLeft(8)));
    }
}
