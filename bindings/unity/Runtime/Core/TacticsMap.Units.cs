#nullable enable
using System;
using System.Collections.Generic;
using Tilemarch.Native;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    // Units and alliances.
    public sealed unsafe partial class TacticsMap
    {
        /// <summary>How many units the map has, absent ones included.</summary>
        public int UnitCount => NativeList.Count<Listing, UnitId>(new Listing(this));

        /// <summary>Puts a unit on the board, on any terrain but on no other unit.</summary>
        public UnitId AddUnit(in UnitSpec spec)
        {
            TilemarchUnit native = ToNative(spec);
            uint unit;
            Check(tilemarch_unit_add(Handle, &native, &unit));
            return new UnitId((int)unit);
        }

        /// <summary>Changes everything about a unit but its id.</summary>
        public void SetUnit(UnitId unit, in UnitSpec spec)
        {
            TilemarchUnit native = ToNative(spec);
            Check(tilemarch_unit_set(Handle, (uint)unit.Value, &native));
        }

        /// <summary>Puts a unit on another cell. It does not check that the unit could walk there.</summary>
        public void MoveUnit(UnitId unit, Cell cell) => Check(View.MoveUnit(unit, cell));

        /// <summary>
        /// Makes a unit <see cref="UnitSpec.Absent"/>, or puts it back on its cell, which must then be free.
        /// </summary>
        public void SetAbsent(UnitId unit, bool absent = true) => Check(View.SetAbsent(unit, absent));

        /// <summary>Takes a unit away for good. Its id is then unknown.</summary>
        public void RemoveUnit(UnitId unit) => Check(View.RemoveUnit(unit));

        /// <summary>A copy of what the map knows about a unit.</summary>
        public UnitSpec GetUnit(UnitId unit)
        {
            Check(View.GetUnit(unit, out UnitSpec spec));
            return spec;
        }

        /// <summary>The unit that covers a cell, or <see cref="UnitId.None"/>, as it is off the board.</summary>
        public UnitId UnitAt(Cell cell)
        {
            Check(View.UnitAt(cell, out UnitId unit));
            return unit;
        }

        /// <summary>
        /// Writes every unit's id and returns how many there are. They are in the order added, except that a new
        /// unit takes the place of the one last removed.
        /// </summary>
        public int GetUnits(Span<UnitId> units) => NativeList.Read(new Listing(this), units);

        /// <summary>Replaces the contents of a list with every unit's id.</summary>
        public void GetUnits(List<UnitId> units) => NativeList.Read(new Listing(this), units, nameof(units));

        /// <summary>Makes two teams friends, or enemies again. A friend's friend is not thereby a friend.</summary>
        public void SetAllied(int team, int otherTeam, bool allied = true) =>
            Check(tilemarch_alliance_set(Handle, Require.Team(team), Require.Team(otherTeam), allied ? 1u : 0u));

        /// <summary>Whether two teams are allies, or are the same team.</summary>
        public bool AreFriends(int team, int otherTeam)
        {
            Require.Team(team);
            Require.Team(otherTeam);
            Check(View.AreFriends(team, otherTeam, out bool friends));
            return friends;
        }

        private static TilemarchUnit ToNative(in UnitSpec spec)
        {
            Require.Team(spec.Team);
            Require.Profile(spec.Profile);
            return spec.Size < 0
                ? throw Require.OutOfRange(spec.Size, 1, (int)TILEMARCH_MAX_UNIT_SIZE, "size")
                : spec.ToNative();
        }
    }
}
