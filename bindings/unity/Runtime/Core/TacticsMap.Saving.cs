#nullable enable
using System;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    // The hash, saving and loading.
    public sealed unsafe partial class TacticsMap
    {
        /// <summary>
        /// A hash of all that can be set, which each edit keeps up to date. It is the same on every platform and in
        /// later releases, whatever order the map was built in. Unit ids and preparation are no part of it.
        /// </summary>
        public ulong Hash
        {
            get
            {
                Check(View.GetHash(out ulong hash));
                return hash;
            }
        }

        /// <summary>The map that was saved as these bytes.</summary>
        /// <inheritdoc cref="Load" path="/exception"/>
        public static TacticsMap FromSaved(ReadOnlySpan<byte> saved)
        {
            var map = new TacticsMap(GridKind.Square4, 1, 1);
            try
            {
                map.Load(saved);
                return map;
            }
            catch
            {
                map.Dispose();
                throw;
            }
        }

        /// <summary>The number of bytes that <see cref="Save(Span{byte})"/> would write now.</summary>
        public int GetSavedSize() => NativeList.Count<Listing, byte>(new Listing(this));

        /// <summary>
        /// This map as bytes, which are the same on every platform. Unit ids are saved, and preparation is not.
        /// </summary>
        public byte[] Save() => NativeList.ToArray<Listing, byte>(new Listing(this));

        /// <summary>Writes what <see cref="Save()"/> gives, and returns the number of bytes.</summary>
        public int Save(Span<byte> saved) => NativeList.Read(new Listing(this), saved);

        /// <summary>Makes this map the one that was saved, whatever its shape was.</summary>
        /// <exception cref="TilemarchException">
        /// The status is <see cref="TilemarchStatus.TruncatedData"/>, <see cref="TilemarchStatus.DamagedData"/> or
        /// <see cref="TilemarchStatus.NewerData"/>, if the bytes are bad.
        /// </exception>
        public void Load(ReadOnlySpan<byte> saved)
        {
            fixed (byte* bytes = saved)
            {
                Check(tilemarch_map_load(Handle, bytes, (uint)saved.Length));
            }
        }
    }
}
