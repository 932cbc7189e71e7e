#nullable enable
using System.Collections.Generic;

namespace Tilemarch.Tests.Battles
{
    /// <summary>A fight for a bridge over a sunken road, by the settings of docs/games.md.</summary>
    internal sealed class FinalFantasyTactics : Battle
    {
        private static readonly WeaponRange Sword = WeaponRange.At(1).WithUp(2).WithDown(3);
        private static readonly WeaponRange Bow = WeaponRange.Between(3, 4).WithLob(2);
        private static readonly WeaponRange Spell = WeaponRange.Between(0, 4);
        private static readonly WeaponRange Fire = WeaponRange.Between(0, 1).WithUp(1).WithDown(1);
        private static readonly WeaponRange EarthSlash = WeaponRange.Between(1, 8).WithUp(2).WithDown(2);

        private readonly Dictionary<UnitId, Job> jobs = new Dictionary<UnitId, Job>();
        private readonly List<Cell> cells = new List<Cell>();

        public FinalFantasyTactics(KernelSet kernels)
            : base(new TacticsMap(GridKind.Square4, 13, 7, floors: 2, storey: 6), kernels)
        {
            Start.SetProfile(0, new MoveProfile(1, 1) { Climb = 3, Drop = 3, Headroom = 3 });
            Draw(
                0,
                (cell, digit) => Start.SetHeight(cell, digit - '0'),
                "9976420002468",
                "9866520002568",
                "7666600006667",
                "6666600006666",
                "4456600006654",
                "2234420024432",
                "0012210012210");
            Start.SetTerrain(new Area(5, 3, 4, 1).OnFloor(1), stackalloc ushort[] { 1, 1, 1, 1 });
            WeaponRange[] weapons = { Bow, Spell, Sword, Sword };
            for (int i = 0; i < 8; i++)
            {
                var spec = new UnitSpec(new Cell(i % 2 * 12, i / 2 * 2), i % 2, movePoints: 3);
                spec.Weapon = weapons[i / 2];
                jobs[Start.AddUnit(spec)] = (Job)(i / 2);
            }
        }

        private enum Job
        {
            Archer,
            Wizard,
            Knight,
            Monk,
        }

        protected override void TakeTurn(UnitId unit)
        {
            if ((jobs[unit] == Job.Wizard && CastFire(unit)) || (jobs[unit] == Job.Monk && Slash(unit)))
            {
                return;
            }
            UnitId target = CloseIn(unit);
            if (target != UnitId.None && Roll(4) > 0)
            {
                Note("sword", jobs[unit] == Job.Knight);
                Note("long shot", Map.Distance(Map.GetUnit(unit).Cell, Map.GetUnit(target).Cell) > 4);
                Hurt(target, 1 + Roll(2));
            }
        }

        private bool CastFire(UnitId wizard)
        {
            (Cell Centre, int Worth) best = default;
            Searcher.Attack(Map, wizard, cells);
            foreach (Cell centre in cells)
            {
                int worth = Worth(wizard, AreaEffect.Burst(centre, Fire));
                best = worth > best.Worth ? (centre, worth) : best;
            }
            if (best.Worth == 0)
            {
                return false;
            }
            Searcher.AttackFrom(Map, wizard, best.Centre, cells);
            Walk(wizard, cells[Roll(cells.Count)]);
            Unleash(AreaEffect.Burst(best.Centre, Fire), 1 + Roll(2));
            Note("fire on several", best.Worth > 1);
            return true;
        }

        private bool Slash(UnitId monk)
        {
            Cell own = Map.GetUnit(monk).Cell;
            Map.Grid.Neighbours(own, cells);
            foreach (Cell aim in cells)
            {
                AreaEffect slash = AreaEffect.Line(own, aim, EarthSlash);
                if (Worth(monk, slash) > 0)
                {
                    Unleash(slash, 1);
                    Note("earth slash");
                    return true;
                }
            }
            return false;
        }
    }
}
