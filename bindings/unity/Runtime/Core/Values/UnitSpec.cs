#nullable enable
using Tilemarch.Native;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    /// <summary>Everything that a map knows about a unit. Changing this value does not change the map.</summary>
    public struct UnitSpec
    {
        private TilemarchUnit unit;

        /// <summary>An unarmed unit of size 1, with a zone of control.</summary>
        public UnitSpec(Cell cell, int team = 0, int movePoints = 0, int profile = 0)
            : this()
        {
            Cell = cell;
            Team = team;
            MovePoints = movePoints;
            Profile = profile;
        }

        internal UnitSpec(in TilemarchUnit unit) => this.unit = unit;

        /// <summary>Where it stands: the lowest x and y that it covers.</summary>
        public Cell Cell
        {
            readonly get => new Cell(unit.cell.x, unit.cell.y);
            set => unit.cell = value.Native;
        }

        /// <summary>Its team, from 0 to 255. Different teams are enemies unless allied.</summary>
        public int Team
        {
            readonly get => (int)unit.team;
            set => unit.team = (uint)value;
        }

        /// <summary>What it can spend in a turn.</summary>
        public int MovePoints
        {
            readonly get => unit.move_points;
            set => unit.move_points = value;
        }

        /// <summary>The number of the profile by which it moves, which the map must have.</summary>
        public int Profile
        {
            readonly get => (int)unit.profile;
            set => unit.profile = (uint)value;
        }

        /// <summary>The distances and heights at which it hits.</summary>
        public WeaponRange Weapon
        {
            readonly get => new WeaponRange(unit);
            set => value.Write(ref unit);
        }

        /// <summary>It covers this many cells each way: 1, or up to 8 on square grids.</summary>
        public int Size
        {
            readonly get => unit.size == 0 ? 1 : (int)unit.size;
            set => unit.size = (uint)value;
        }

        /// <summary>Whether the cells next to it are its zone of control. The default is true.</summary>
        public bool HasZone
        {
            readonly get => !Bits.Has(unit.flags, TILEMARCH_UNIT_NO_ZONE);
            set => Bits.Set(ref unit.flags, TILEMARCH_UNIT_NO_ZONE, !value);
        }

        /// <summary>Whether its zone covers only the cells that it could step to, and so stops at walls.</summary>
        public bool ZoneByStep
        {
            readonly get => Bits.Has(unit.flags, TILEMARCH_UNIT_ZONE_BY_STEP);
            set => Bits.Set(ref unit.flags, TILEMARCH_UNIT_ZONE_BY_STEP, value);
        }

        /// <summary>Whether, on squares, it also looks and is seen round the ends of a wall beside it.</summary>
        public bool Peeks
        {
            readonly get => Bits.Has(unit.flags, TILEMARCH_UNIT_PEEKS);
            set => Bits.Set(ref unit.flags, TILEMARCH_UNIT_PEEKS, value);
        }

        /// <summary>Whether its weapon needs sight of the target.</summary>
        public bool NeedsSight
        {
            readonly get => Bits.Has(unit.flags, TILEMARCH_UNIT_NEEDS_SIGHT);
            set => Bits.Set(ref unit.flags, TILEMARCH_UNIT_NEEDS_SIGHT, value);
        }

        /// <summary>Whether its weapon cannot be used after moving.</summary>
        public bool StationaryWeapon
        {
            readonly get => Bits.Has(unit.flags, TILEMARCH_UNIT_STATIONARY_WEAPON);
            set => Bits.Set(ref unit.flags, TILEMARCH_UNIT_STATIONARY_WEAPON, value);
        }

        /// <summary>
        /// Whether it is off the board for now: dead until an undo, carried, or not yet arrived. It keeps its id,
        /// every query ignores it, and its cell may be any.
        /// </summary>
        public bool Absent
        {
            readonly get => Bits.Has(unit.flags, TILEMARCH_UNIT_ABSENT);
            set => Bits.Set(ref unit.flags, TILEMARCH_UNIT_ABSENT, value);
        }

        internal readonly unsafe TilemarchUnit ToNative()
        {
            TilemarchUnit sized = unit;
            sized.struct_size = (uint)sizeof(TilemarchUnit);
            return sized;
        }
    }
}
