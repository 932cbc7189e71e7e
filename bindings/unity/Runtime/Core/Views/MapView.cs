#nullable enable
using Tilemarch.Native;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    /// <summary>
    /// A map as a blittable value, for jobs and Burst. It returns statuses and never throws. It does not keep
    /// its <see cref="TacticsMap"/> alive: once that is gone, every call is <see cref="TilemarchStatus.BadHandle"/>.
    /// </summary>
    public readonly unsafe struct MapView
    {
        internal readonly TilemarchMap Handle;

        internal MapView(TilemarchMap handle) => Handle = handle;

        /// <inheritdoc cref="TacticsMap.CopyFrom"/>
        public TilemarchStatus CopyFrom(MapView source) => (TilemarchStatus)tilemarch_map_copy(Handle, source.Handle);

        /// <inheritdoc cref="TacticsMap.Hash"/>
        public TilemarchStatus GetHash(out ulong hash)
        {
            ulong value = 0;
            int status = tilemarch_map_hash(Handle, &value);
            hash = value;
            return (TilemarchStatus)status;
        }

        /// <inheritdoc cref="TacticsMap.GetElevation"/>
        public TilemarchStatus GetElevation(Cell cell, out int elevation)
        {
            int value = 0;
            int status = tilemarch_elevation_get(Handle, cell.X, cell.Y, &value);
            elevation = value;
            return (TilemarchStatus)status;
        }

        /// <inheritdoc cref="TacticsMap.Prepare"/>
        public TilemarchStatus Prepare(int profile) =>
            (TilemarchStatus)tilemarch_profile_prepare(Handle, (uint)profile, default);

        /// <inheritdoc cref="TacticsMap.MoveUnit"/>
        public TilemarchStatus MoveUnit(UnitId unit, Cell cell) =>
            (TilemarchStatus)tilemarch_unit_move(Handle, (uint)unit.Value, cell.X, cell.Y);

        /// <inheritdoc cref="TacticsMap.SetAbsent"/>
        public TilemarchStatus SetAbsent(UnitId unit, bool absent = true)
        {
            TilemarchStatus status = GetUnit(unit, out UnitSpec spec);
            if (status != TilemarchStatus.Ok)
            {
                return status;
            }
            spec.Absent = absent;
            TilemarchUnit native = spec.ToNative();
            return (TilemarchStatus)tilemarch_unit_set(Handle, (uint)unit.Value, &native);
        }

        /// <inheritdoc cref="TacticsMap.AreFriends"/>
        public TilemarchStatus AreFriends(int team, int otherTeam, out bool friends)
        {
            uint value = 0;
            int status = tilemarch_alliance_get(Handle, (uint)team, (uint)otherTeam, &value);
            friends = value != 0;
            return (TilemarchStatus)status;
        }

        /// <inheritdoc cref="TacticsMap.RemoveUnit"/>
        public TilemarchStatus RemoveUnit(UnitId unit) =>
            (TilemarchStatus)tilemarch_unit_remove(Handle, (uint)unit.Value);

        /// <inheritdoc cref="TacticsMap.GetUnit"/>
        public TilemarchStatus GetUnit(UnitId unit, out UnitSpec spec)
        {
            var native = new TilemarchUnit { struct_size = (uint)sizeof(TilemarchUnit) };
            int status = tilemarch_unit_get(Handle, (uint)unit.Value, &native);
            spec = new UnitSpec(native);
            return (TilemarchStatus)status;
        }

        /// <inheritdoc cref="TacticsMap.UnitAt"/>
        public TilemarchStatus UnitAt(Cell cell, out UnitId unit)
        {
            uint id = 0;
            int status = tilemarch_unit_at(Handle, cell.X, cell.Y, &id);
            unit = new UnitId((int)id);
            return (TilemarchStatus)status;
        }
    }
}
