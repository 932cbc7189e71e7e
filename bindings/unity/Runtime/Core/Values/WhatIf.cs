#nullable enable
using Tilemarch.Native;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    /// <summary>
    /// What one query changes about its unit. What is null stays as the map has it. The answer is the one that the
    /// same edit to the map would give, and what the map would refuse is refused.
    /// </summary>
    public struct WhatIf
    {
        // Packed, since Mono clears small options inline and larger ones by a call.
        private WeaponRange weapon;
        private Cell cell;
        private int movePoints;
        private Given given;
        private byte profile;
        private byte flagsOn;
        private byte flagsOff;

        [System.Flags]
        private enum Given : byte
        {
            Cell = 1,
            Profile = 2,
            MovePoints = 4,
            Weapon = 8,
        }

        /// <summary>Where it stands.</summary>
        public Cell? Cell
        {
            readonly get => Get(Given.Cell, cell);
            set => cell = Set(Given.Cell, value);
        }

        /// <summary>How it moves.</summary>
        public int? Profile
        {
            readonly get => Get<int>(Given.Profile, profile);
            set
            {
                profile = (byte)Require.Profile(value ?? 0);
                Set(Given.Profile, value);
            }
        }

        /// <summary>What it can spend in a turn.</summary>
        public int? MovePoints
        {
            readonly get => Get(Given.MovePoints, movePoints);
            set => movePoints = Set(Given.MovePoints, value);
        }

        /// <summary>The distances and heights at which it hits.</summary>
        public WeaponRange? Weapon
        {
            readonly get => Get(Given.Weapon, weapon);
            set => weapon = Set(Given.Weapon, value);
        }

        /// <summary>Whether its weapon needs sight of the target.</summary>
        public bool? NeedsSight
        {
            readonly get => GetFlag(TILEMARCH_UNIT_NEEDS_SIGHT);
            set => SetFlag(TILEMARCH_UNIT_NEEDS_SIGHT, value);
        }

        /// <summary>Whether its weapon cannot be used after moving.</summary>
        public bool? StationaryWeapon
        {
            readonly get => GetFlag(TILEMARCH_UNIT_STATIONARY_WEAPON);
            set => SetFlag(TILEMARCH_UNIT_STATIONARY_WEAPON, value);
        }

        internal readonly bool IsSet => ((byte)given | flagsOn | flagsOff) != 0;

        /// <summary>Replaces any what-if that the request has.</summary>
        internal readonly unsafe void Write(TilemarchRequest* request)
        {
            Bits.Set(ref request->flags, TILEMARCH_REQUEST_AS_START, Has(Given.Cell));
            Bits.Set(ref request->flags, TILEMARCH_REQUEST_AS_PROFILE, Has(Given.Profile));
            Bits.Set(ref request->flags, TILEMARCH_REQUEST_AS_MOVE_POINTS, Has(Given.MovePoints));
            Bits.Set(ref request->flags, TILEMARCH_REQUEST_AS_WEAPON, Has(Given.Weapon));
            if (request->unit != 0)
            {
                (request->start.x, request->start.y, request->profile) = (cell.X, cell.Y, profile);
            }
            request->move_points = movePoints;
            if (request->query == TILEMARCH_QUERY_AREA)
            {
                // The effect has the weapon's fields. With the flag, a what-if about them is refused.
                request->flags |= (flagsOn | flagsOff) == 0 ? 0 : TILEMARCH_REQUEST_AS_WEAPON;
                return;
            }
            weapon.Write(request);
            (request->weapon_flags_on, request->weapon_flags_off) = (flagsOn, flagsOff);
        }

        private readonly bool Has(Given part) => (given & part) != 0;

        private readonly T? Get<T>(Given part, T value)
            where T : struct => Has(part) ? value : null;

        private T Set<T>(Given part, T? value)
            where T : struct
        {
            given = value.HasValue ? given | part : given & ~part;
            return value.GetValueOrDefault();
        }

        private readonly bool? GetFlag(uint flag) =>
            Bits.Has((uint)(flagsOn | flagsOff), flag) ? Bits.Has(flagsOn, flag) : null;

        private void SetFlag(uint flag, bool? value)
        {
            flagsOn = (byte)(value == true ? flagsOn | flag : flagsOn & ~flag);
            flagsOff = (byte)(value == false ? flagsOff | flag : flagsOff & ~flag);
        }
    }
}
