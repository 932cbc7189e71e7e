// A small game, written against release 1.1. It is never edited: if it stops compiling or its story changes, the
// library has broken a game that shipped.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Tilemarch;

internal sealed class Siege : IDisposable
{
    private const int Marsh = 2, Fire = 3, Pit = 4, Tree = 5;
    private const int Wall = 1, Parapet = 2, River = 3, Road = 4, Ladder = 5, Curtain = 6;

    private const string Story = @"
built fe56706e33d4ef9e
loaded fe56706e33d4ef9e
2 floors of 5, headroom 3, eye 3
opaque 6, cover 1 and 2
6 edges above, lob 3
a turret at 6, 11 away
37 cells near, True
to the roof: Found, cost 38, count 10, risk 0, values 180, units 0, last (9, 0, 1)
by the stairs: Found, cost 60, count 14, risk 0, values 424, units 0, last (9, 0, 1)
safely: Found, cost 26, count 6, risk 7, values 84, units 0, last (5, 1, 0)
field: Found, cost 0, count 79, risk 0, values 1140, units 0, last (10, 1, 1)
danger: Found, cost 0, count 69, risk 0, values 109, units 0, last (10, 1, 1)
cover: Found, cost 0, count 20, risk 0, values 4, units 0, last (2, 3, 0)
3 stops are hidden
view: Found, cost 0, count 54, risk 0, values 0, units 0, last (8, 1, 1)
their view: Found, cost 0, count 77, risk 0, values 0, units 5, last (10, 1, 1)
a pike from the gate: Found, cost 0, count 1, risk 0, values 0, units 1, last (7, 0, 0)
burst: Found, cost 0, count 45, risk 0, values 0, units 1, last (10, 1, 1)
cone: Found, cost 0, count 24, risk 0, values 0, units 0, last (5, 3, 0)
a batch of 16, 6, 6, 16
ranger hits the sentry at (8, 1, 1) in cover 1
sentry hits the ranger at (4, -2, 0) in cover 0
ranger hits the warden at (6, -1, 0) in cover 0
sentry hits the ranger at (4, -2, 0) in cover 0
grenadier hits the warden at (6, -1, 0) in cover 0
sentry hits the scout at (5, -1, 0) in cover 0
grenadier hits the sentry at (8, 1, 1) in cover 1
scout hits the sentry at (8, 1, 1) in cover 0
team 0 wins
saved 97d82951ba3df0f5
";

    private static readonly string[][] Plan =
    {
        new[] { "000000000000", "005000001110", "000200001110", "000203001110", "004000000000", "000000500000" },
        new[] { "000000000000", "000000001110", "000000001110", "000000001110", "000000000000", "000000000000" },
    };

    private readonly TacticsMap map = new TacticsMap(GridKind.Square8, new Area(0, -2, 12, 6), floors: 2, storey: 5);
    private readonly Searcher searcher = new Searcher();
    private readonly Dictionary<UnitId, string> names = new Dictionary<UnitId, string>();
    private readonly List<CellEntry> found = new List<CellEntry>();
    private readonly StringBuilder story = new StringBuilder("\n");

    public void Dispose()
    {
        map.Dispose();
        searcher.Dispose();
    }

    private static int Main()
    {
        using var game = new Siege();
        game.LayOut();
        game.Enlist();
        game.Say($"built {game.map.Hash:x16}");
        game.map.Load(File.ReadAllBytes("tests/frozen/1.1/siege.tilemarch"));
        game.Say($"loaded {game.map.Hash:x16}");
        game.ReadBack();
        game.ScoutAhead();
        game.Fight();
        using TacticsMap saved = TacticsMap.FromSaved(game.map.Save());
        game.Say($"saved {saved.Hash:x16}");
        if (game.story.ToString() == Story)
        {
            return 0;
        }
        Console.Error.Write($"The story has changed to:{game.story}");
        return 1;
    }

    private static string Text(Cell cell)
    {
        var (x, y, floor) = cell;
        return FormattableString.Invariant($"({x}, {y}, {floor})");
    }

    private void Say(FormattableString line) => story.Append(FormattableString.Invariant(line)).Append('\n');

    private void Tell(string what, QueryResult result)
    {
        int values = found.Sum(entry => entry.Value), units = found.Count(entry => entry.Unit != UnitId.None);
        Say($"{what}: {result}, risk {result.Risk}, values {values}, units {units}, last {Text(found[^1].Cell)}");
    }

    private UnitId Named(string name) => names.First(unit => unit.Value == name).Key;

    private void LayOut()
    {
        for (int floor = 0; floor < map.Floors; floor++)
        {
            var terrain = new int[12, 6];
            for (int i = 0; i < terrain.Length; i++)
            {
                terrain[i % 12, i / 12] = Plan[floor][i / 12][i % 12] - '0';
            }
            map.SetTerrain(terrain, floor);
        }
        map.SetHeight(new Area(10, 2, 1, 2), new short[] { 4, 2 });
        map.SetHeight(new Area(10, -1, 1, 1).OnFloor(1), new short[] { 1 });
        for (int y = -2; y < 4; y++)
        {
            map.SetEdge(new Cell(3, y), new Cell(4, y), y == -2 ? Road : River);
        }
        for (int y = -1; y < 2; y++)
        {
            map.SetEdge(new Cell(7, y), new Cell(8, y), y == 0 ? Curtain : Wall);
            map.SetEdge(new Cell(7, y, 1), new Cell(8, y).OnFloor(1), Parapet);
        }
        map.AddLink(new Cell(7, -1), new Cell(8, -1, 1), 3, Ladder);
        map.Eye = 3;
        map.SetOpaque(Tree);
        map.SetOpaqueEdges(Wall, Curtain);
        map.SetCover(new[] { 0, 0, 0, 0, 0, 2 }, new[] { 0, 2, 1 });
    }

    private void Enlist()
    {
        var profile = new MoveProfile(2, 2, 3, 2, 2, 0)
        {
            Straight = 2,
            Diagonal = 3,
            Climb = 2,
            Headroom = 2,
            LastStep = true,
            ZoneExhausts = true,
            ZoneLeaveRisk = 1,
            Exhausting = { Marsh },
            PassOnly = { Pit },
            Risks = { [Fire] = 7 },
            Edges =
            {
                [Parapet] = new Crossing { Extra = 2 },
                [River] = new Crossing { Exhausts = true },
                [Road] = new Crossing { Entry = 1 },
                [Curtain] = default,
                [Ladder] = new Crossing { Extra = 1 },
            },
        };
        map.SetProfile(0, profile);
        (profile.LastStep, profile.ZoneExhausts, profile.ZoneBars, profile.Headroom) = (false, false, true, 3);
        profile.Edges.Remove(Ladder);
        map.SetProfile(1, profile);

        UnitId Add(string name, Cell cell, WeaponRange weapon, UnitSpec spec)
        {
            (spec.Cell, spec.Weapon, spec.Team, spec.MovePoints) = (cell, weapon, names.Count % 2, 14);
            UnitId id = map.AddUnit(spec);
            names[id] = name;
            return id;
        }
        UnitSpec aims = new UnitSpec { NeedsSight = true, Peeks = true }, fences = new UnitSpec { ZoneByStep = true };
        WeaponRange sword = WeaponRange.At(1).WithUp(2).WithDown(3);
        Add("ranger", new Cell(1, -1), WeaponRange.Between(1, 5).WithMetric(Metric.Round), aims);
        Add("sentry", new Cell(8, 1, 1), WeaponRange.Between(2, 3).WithLob(3), aims);
        Add("grenadier", new Cell(0, 1), WeaponRange.Between(0, 3).WithMetric(Metric.Alternating), default);
        Add("warden", new Cell(9, 0), sword, new UnitSpec { ZoneByStep = true, Profile = 1 });
        Add("scout", new Cell(0, 3), sword.WithUp(1).WithDown(1).WithMetric(Metric.Manhattan), fences);
        map.SetAbsent(Add("sniper", new Cell(10, -1, 1), WeaponRange.Between(3, 6).WithMetric(Metric.Chebyshev), aims));
    }

    private void ReadBack()
    {
        var edges = new List<EdgeEdit>();
        Cell turret = new Cell(10, -1, 1), corner = new Cell(0, 3);
        Say($"{map.Floors} floors of {map.Storey}, headroom {map.GetProfile(1).Headroom}, eye {map.Eye}");
        Say($"opaque {map.GetOpaqueEdges()[1]}, cover {map.GetEdgeCover()[Parapet]} and {map.GetTerrainCover()[Tree]}");
        Say($"{map.GetEdges(map.Bounds.OnFloor(1), edges)} edges above, lob {map.GetUnit(Named("sentry")).Weapon.Lob}");
        Say($"a turret at {map.GetElevation(turret)}, {map.Distance(corner, turret, Metric.Round)} away");
        Say($"{map.Grid.Disc(turret, 3, Metric.Alternating, new List<Cell>())} cells near, {map.Contains(turret)}");
    }

    private void ScoutAhead()
    {
        UnitId ranger = Named("ranger"), scout = Named("scout");
        Cell[] goals = { new Cell(9, 0, 1), new Cell(11, 3) };
        var watched = new QueryOptions { Safest = true, Risks = new[] { new CellEntry(new Cell(4, 2), 5) } };
        var fog = new QueryOptions { Metric = Metric.Round, LitWalls = true, UnitsBlock = true };
        var pike = new WhatIf { Cell = new Cell(7, 0), MovePoints = 0, Weapon = WeaponRange.Between(1, 2).WithUp(4) };
        Tell("to the roof", searcher.Path(map, ranger, goals[0], found));
        Tell("by the stairs", searcher.Path(map, ranger, goals[0], found, new() { As = new WhatIf { Profile = 1 } }));
        Tell("safely", searcher.Path(map, scout, new Cell(5, 1), found, watched));
        Tell("field", searcher.Field(map, scout, goals, found, new() { GoalValues = new[] { -9, 0 } }));
        Tell("danger", searcher.Threat(map, ranger, found, new() { FriendsMove = true }));
        Tell("cover", searcher.Cover(map, ranger, TargetSet.Enemies, found));
        Say($"{found.Count(stop => stop.SeenBy == 0)} stops are hidden");
        Tell("view", searcher.Visible(map, ranger, 8, found, fog));
        Tell("their view", searcher.VisibleToTeam(map, 1, 9, found));
        Tell("a pike from the gate", searcher.AttackFrom(map, scout, TargetSet.Enemies, found, new() { As = pike }));

        Cell roof = new Cell(8, 1, 1), aim = new Cell(0, 0);
        WeaponRange reach = WeaponRange.Between(0, 5).WithDown(5);
        Tell("burst", searcher.Area(map, AreaEffect.Burst(roof, reach).WithSight(), found));
        Tell("cone", searcher.Area(map, AreaEffect.Cone(roof, aim, reach), found));
        Query[] queries =
        {
            Query.Area(AreaEffect.NarrowCone(roof, aim, reach)),
            Query.Area(scout, AreaEffect.Line(roof, aim, reach)).As(new WhatIf { Cell = new Cell(6, 1) }),
            Query.Cover(ranger).WithAllEnemies().WithBudget(4),
            new Query(QueryKind.Visible, ranger).WithRadius(3).WithMetric(Metric.Manhattan).WithLitWalls(),
        };
        var results = new QueryResult[queries.Length];
        searcher.RunBatch(map, queries, results);
        Say($"a batch of {string.Join(", ", results.Select(result => result.Count))}");
    }

    private void Fight()
    {
        Dictionary<UnitId, int> health = names.Keys.ToDictionary(unit => unit, _ => 5);
        foreach (UnitId unit in Enumerable.Repeat(names.Keys, 20).SelectMany(units => units))
        {
            if (map.GetUnit(unit).Absent)
            {
                continue;
            }
            QueryResult move = searcher.Approach(map, unit, TargetSet.Enemies, found, new() { Nearest = true });
            if (move.Outcome == Outcome.Unreachable)
            {
                Say($"team {map.GetUnit(unit).Team} wins");
                return;
            }
            map.MoveUnit(unit, found[^1].Cell);
            if (move.Outcome == Outcome.InRange)
            {
                searcher.Cover(map, move.Unit, unit, found, new() { Budget = 0 });
                Say($"{names[unit]} hits the {names[move.Unit]} at {Text(found[0].Cell)} in cover {found[0].Value}");
                map.SetAbsent(move.Unit, (health[move.Unit] -= 3 - found[0].Value) <= 0);
            }
        }
    }
}
