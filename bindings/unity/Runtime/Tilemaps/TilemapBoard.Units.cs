#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Tilemarch
{
    // The Tilemap Units on the board.
    public sealed partial class TilemapBoard
    {
        private readonly List<TilemapUnit> units = new List<TilemapUnit>();
        private readonly Dictionary<UnitId, TilemapUnit> unitsById = new Dictionary<UnitId, TilemapUnit>();
        private readonly HashSet<TilemapUnit> changedUnits = new HashSet<TilemapUnit>();

        /// <summary>Every Tilemap Unit that has joined the map, those that are now disabled included.</summary>
        public IReadOnlyList<TilemapUnit> Units
        {
            get
            {
                _ = Map;
                return units;
            }
        }

        /// <summary>The Tilemap Unit with an id, or null.</summary>
        public TilemapUnit? UnitOf(UnitId id) => unitsById.GetValueOrDefault(id);

        /// <summary>The Tilemap Unit that covers a cell, or null.</summary>
        public TilemapUnit? UnitAt(AnyCell cell) => UnitOf(Map.UnitAt(cell.Cell));

        /// <summary>
        /// Puts each Tilemap Unit where the map has it, as after a load or a copy. One that is absent there, or that
        /// the map does not know, is deactivated, and any other is activated.
        /// </summary>
        public void RestoreUnits()
        {
            var ids = new List<UnitId>();
            Import.Map.GetUnits(ids);
            var known = new HashSet<UnitId>(ids);
            foreach (TilemapUnit unit in units.FindAll(unit => unit != null))
            {
                if (!known.Contains(unit.KnownId))
                {
                    Forget(unit);
                }
                unit.Restore(unit.KnownId == UnitId.None ? null : Import.Map.GetUnit(unit.KnownId));
                changedUnits.Remove(unit);
            }
        }

        /// <summary>
        /// Unity finds and enables objects in no fixed order, but a saved game needs the same ids in each run.
        /// </summary>
        internal static List<TilemapUnit> InOrder(IEnumerable<TilemapUnit> units) => units
            .OrderBy(
                unit => (unit.transform.position.y, unit.transform.position.x, unit.transform.position.z, unit.floor))
            .ToList();

        internal void Notice(TilemapUnit unit)
        {
            if (HasMap)
            {
                behind |= changedUnits.Add(unit);
            }
        }

        internal void Join(TilemapUnit unit, UnitId id)
        {
            unit.KnownId = id;
            unitsById[id] = unit;
            units.Add(unit);
        }

        private void NoticeAllUnits()
        {
            foreach (TilemapUnit unit in SceneParts.Enabled<TilemapUnit>().Where(unit => unit.FindBoard() == this))
            {
                Notice(unit);
            }
        }

        private void SyncUnits()
        {
            // Those that leave make room for those that come.
            foreach (TilemapUnit unit in changedUnits.Where(unit => !SceneParts.IsOn(unit) || unit.Returning).ToList())
            {
                if (unit.KnownId != UnitId.None)
                {
                    SceneParts.Attempt(this, () => Leave(unit));
                }
            }
            foreach (TilemapUnit unit in InOrder(changedUnits.Where(SceneParts.IsOn)))
            {
                SceneParts.Attempt(unit, () => unit.WriteTo(Import.Map));
                changedUnits.Remove(unit);
            }
            changedUnits.Clear();
        }

        private void Leave(TilemapUnit unit)
        {
            if (unit != null)
            {
                Import.Map.SetAbsent(unit.KnownId);
                return;
            }
            Import.Map.RemoveUnit(unit!.KnownId);
            Forget(unit);
        }

        private void Forget(TilemapUnit unit)
        {
            unitsById.Remove(unit.KnownId);
            units.RemoveAll(other => ReferenceEquals(other, unit));
            unit.KnownId = UnitId.None;
        }

        private void ForgetUnits()
        {
            units.ForEach(unit => unit.KnownId = UnitId.None);
            units.Clear();
            unitsById.Clear();
            changedUnits.Clear();
        }
    }
}
