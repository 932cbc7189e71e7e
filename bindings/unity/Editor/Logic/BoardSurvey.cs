#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Tilemarch.Editing
{
    /// <summary>
    /// A map of the editor's own: in Play mode a copy of the board's, and else the scene with its units.
    /// </summary>
    internal sealed class BoardSurvey : IDisposable
    {
        private readonly Dictionary<int, Regions> regions = new Dictionary<int, Regions>();

        public BoardSurvey(TilemapBoard board)
        {
            (Board, Set) = (board, board.terrainSet!);
            try
            {
                Layers = board.Layers;
                Map = board.HasMap && board.terrainSet != null ? board.Map.Clone() : board.BuildMap();
                Searcher = new Searcher();
            }
            catch (TilemarchException fault)
            {
                Faults.Add((board, fault.Message));
                return;
            }
            var units = SceneParts.Enabled<TilemapUnit>().Where(unit => unit.FindBoard() == board);
            foreach (TilemapUnit unit in TilemapBoard.InOrder(units))
            {
                try
                {
                    Units[unit] = board.HasMap && unit.KnownId != UnitId.None
                        ? unit.KnownId
                        : unit.Put(Map, UnitId.None, unit.Describe(Layers, Set), UnitOf);
                }
                catch (TilemarchException fault)
                {
                    Faults.Add((unit, fault.Message));
                }
            }
        }

        public TilemapBoard Board { get; }
        public TerrainSet Set { get; }

        /// <summary>Whether there is a map. If not, there is a fault.</summary>
        public bool HasMap => Searcher != null;

        public TacticsMap Map { get; } = null!;
        public Searcher Searcher { get; } = null!;
        public TilemapLayers Layers { get; } = null!;
        public Dictionary<TilemapUnit, UnitId> Units { get; } = new Dictionary<TilemapUnit, UnitId>();
        public List<(UnityEngine.Component Part, string Message)> Faults { get; } = new();

        /// <summary>The profile that the board names for its overlay, or the first if that has gone.</summary>
        public int Profile =>
            Board.gizmoProfile is >= 0 and < TacticsMap.MaxProfiles && Map.HasProfile(Board.gizmoProfile)
                ? Board.gizmoProfile
                : 0;

        /// <summary>What is allowed, but is seldom meant.</summary>
        public string? Warning => HasMap && Map.Floors > 1 && !Set.profiles.Exists(profile => profile.limitClimb)
            ? $"No profile of \"{Set.name}\" has Limit Climb on, so any unit can step straight up to an upper floor."
            : null;

        /// <summary>Each cell of these columns that is no hole, and what it costs the profile.</summary>
        public IEnumerable<(Cell Cell, int Cost)> Costs(Area columns)
        {
            Area area = Areas.Overlap(columns, Map.Bounds);
            int[] costs = Map.GetProfile(Profile).GetCosts();
            var terrain = new ushort[area.Width * area.Height];
            for (int floor = 0; floor < Map.Floors && terrain.Length > 0; floor++)
            {
                Area on = Areas.Raised(area, floor);
                Map.GetTerrain(on, terrain);
                foreach (int i in Enumerable.Range(0, terrain.Length).Where(i => terrain[i] != TerrainSet.Hole))
                {
                    var cell = new Cell(on.X + (i % on.Width), on.Y + (i / on.Width));
                    yield return (cell, costs.ElementAtOrDefault(terrain[i]));
                }
            }
        }

        /// <summary>The profile's regions, or null on a board that is too large for them.</summary>
        public Regions? FindRegions()
        {
            if ((long)Map.Bounds.Width * Map.Bounds.Height * Map.Floors <= Regions.MaxCells
                && !regions.ContainsKey(Profile))
            {
                var passable = Costs(Map.Bounds).Where(at => at.Cost > 0).Select(at => at.Cell).ToList();
                regions[Profile] = new Regions(Map, Searcher, Profile, passable);
            }
            return regions.GetValueOrDefault(Profile);
        }

        public TilemapUnit? UnitOf(UnitId id) => Units.FirstOrDefault(pair => pair.Value == id).Key;

        public void Dispose()
        {
            Map?.Dispose();
            Searcher?.Dispose();
        }
    }
}
