#nullable enable
using System.Collections.Generic;

namespace Tilemarch.Tests.Battles
{
    /// <summary>A firefight round a shop with a flat roof, by the settings of docs/games.md.</summary>
    internal sealed class Xcom : Battle
    {
        private const int Street = 0, Crate = 2, Tree = 3;
        private const int Wall = 1, Window = 2, Door = 3;

        private static readonly WeaponRange Throw = WeaponRange.Between(2, 6).WithMetric(Metric.Round);
        private static readonly WeaponRange Blast = WeaponRange.Between(0, 1).WithUp(1).WithDown(1);

        private readonly List<CellEntry> found = new List<CellEntry>();
        private readonly List<UnitId> seen = new List<UnitId>();
        private readonly Dictionary<Cell, int> shelter = new Dictionary<Cell, int>();

        public Xcom(KernelSet kernels)
            : base(new TacticsMap(GridKind.Square8, 22, 9, floors: 2), kernels)
        {
            Start.SetProfile(0, new MoveProfile(1, 1, 0, 0)
            {
                Straight = 2,
                Diagonal = 3,
                Climb = 0,
                Drop = 4,
                Edges = { [Window] = new Crossing { Extra = 2 }, [Door] = default },
            });
            Start.Eye = 3;
            Start.SetOpaque(Tree);
            Start.SetOpaqueEdges(Wall, Door);
            int[] terrainCover = { 0, 0, 1, 2 }, edgeCover = { 0, 2, 1, 2 };
            Start.SetCover(terrainCover, edgeCover);
            Draw(
                0,
                (cell, letter) => Start.SetTerrain(cell, letter == 'c' ? Crate : letter == 'T' ? Tree : Street),
                "....c......T.....c....",
                "......Tc......cc......",
                "...c..................",
                "..................T...",
                ".....cc........cc.....",
                "..T...................",
                ".......c......cT......",
                "....T..c..........c...",
                "...........c..........");
            BuildShop();
            for (int i = 0; i < 8; i++)
            {
                Start.AddUnit(new UnitSpec(new Cell(i % 2 * 21, 2 + (i / 2)), team: i % 2, movePoints: 10)
                {
                    Weapon = WeaponRange.Between(1, 9).WithMetric(Metric.Round),
                    NeedsSight = true,
                    Peeks = true,
                });
            }
        }

        protected override void TakeTurn(UnitId unit)
        {
            if (Roll(3) == 0 && ThrowGrenade(unit))
            {
                return;
            }
            Searcher.Cover(Map, unit, TargetSet.Enemies, found);
            foreach (CellEntry stop in found)
            {
                shelter[stop.Cell] = (4 * stop.Value) - stop.SeenBy + Map.GetElevation(stop.Cell);
            }
            Searcher.AttackFrom(Map, unit, TargetSet.Enemies, found);
            if (found.Count == 0)
            {
                CloseIn(unit);
                return;
            }
            CellEntry best = found[Roll(found.Count)];
            foreach (CellEntry shot in found)
            {
                best = shelter[shot.Cell] > shelter[best.Cell] ? shot : best;
            }
            Walk(unit, best.Cell);
            Shoot(unit, best.Unit);
        }

        private void Shoot(UnitId unit, UnitId target)
        {
            Cell from = Map.GetUnit(unit).Cell, at = Map.GetUnit(target).Cell;
            Searcher.Cover(Map, target, unit, found, new QueryOptions { Budget = 0 });
            int cover = found[0].Value;
            Note(cover == 0 ? "flanked" : cover == 1 ? "half cover" : "full cover");
            Note("peeked", !Searcher.Sees(Map, from, at));
            Note("shot unseen", found[0].SeenBy != 1);
            int aim = 75 - (20 * cover) + (Map.GetElevation(from) > Map.GetElevation(at) ? 20 : 0);
            if (Roll(100) < aim)
            {
                Hurt(target, cover == 0 ? 3 : 2);
            }
        }

        /// <summary>At any unit that the squad sees, if the blast is worth it. It flattens crates.</summary>
        private bool ThrowGrenade(UnitId unit)
        {
            Searcher.VisibleToTeam(Map, unit, 12, default, seen, new() { Metric = Metric.Round, LitWalls = true });
            var grenade = new QueryOptions { As = new WhatIf { Weapon = Throw, NeedsSight = false, MovePoints = 0 } };
            foreach (UnitId other in seen)
            {
                AreaEffect blast = AreaEffect.Burst(Map.GetUnit(other).Cell, Blast).WithSight();
                if (Worth(unit, blast) > 0 && Searcher.AttackFrom(Map, unit, other, default, grenade).Count > 0)
                {
                    foreach (CellEntry entry in Unleash(blast, 2))
                    {
                        if (Map.GetTerrain(entry.Cell) == Crate)
                        {
                            Map.SetTerrain(entry.Cell, Street);
                            Note("cover destroyed");
                        }
                    }
                    return true;
                }
            }
            return false;
        }

        private void BuildShop()
        {
            ushort[] roof = { 1, 1, 1, 1 };
            for (int i = 0; i < 4; i++)
            {
                int kind = i == 1 ? Door : i == 2 ? Window : Wall;
                Start.SetEdge(new Cell(8, 2 + i), new Cell(9, 2 + i), kind);
                Start.SetEdge(new Cell(12, 2 + i), new Cell(13, 2 + i), kind);
                Start.SetEdge(new Cell(9 + i, 1), new Cell(9 + i, 2), Wall);
                Start.SetEdge(new Cell(9 + i, 5), new Cell(9 + i, 6), kind);
                Start.SetEdge(new Cell(8, 2 + i, 1), new Cell(9, 2 + i, 1), Window);
                Start.SetEdge(new Cell(12, 2 + i, 1), new Cell(13, 2 + i, 1), Window);
                Start.SetTerrain(new Area(9, 2 + i, 4, 1).OnFloor(1), roof);
            }
            Start.AddLink(new Cell(8, 2), new Cell(9, 2, 1), cost: 2);
            Start.AddLink(new Cell(13, 5), new Cell(12, 5, 1), cost: 2);
        }
    }
}
