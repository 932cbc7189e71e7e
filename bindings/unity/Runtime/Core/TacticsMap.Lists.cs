#nullable enable
using Tilemarch.Native;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    // The calls that list something of a map, for NativeList.
    public sealed unsafe partial class TacticsMap
    {
        private readonly struct Listing : INativeList<UnitId>, INativeList<byte>, INativeList<ushort>,
            INativeList<WallEdit>, INativeList<EdgeEdit>, INativeList<LinkEdit>
        {
            private readonly TacticsMap map;
            private readonly Area area;

            public Listing(TacticsMap map, Area area = default) => (this.map, this.area) = (map, area);

            public int Write(UnitId* items, uint capacity, uint* count) =>
                map.Kept(tilemarch_unit_list(map.Handle, (uint*)items, capacity, count));

            /// <summary>The saved map.</summary>
            public int Write(byte* items, uint capacity, uint* count) =>
                map.Kept(tilemarch_map_save(map.Handle, items, capacity, count));

            /// <summary>The opaque terrain ids.</summary>
            public int Write(ushort* items, uint capacity, uint* count) =>
                map.Kept(tilemarch_opaque_get(map.Handle, items, capacity, count));

            public int Write(WallEdit* items, uint capacity, uint* count)
            {
                TilemarchArea native = ToNative(area);
                return map.Kept(tilemarch_walls_get(map.Handle, &native, (TilemarchWall*)items, capacity, count));
            }

            public int Write(EdgeEdit* items, uint capacity, uint* count)
            {
                TilemarchArea native = ToNative(area);
                return map.Kept(tilemarch_edges_get(map.Handle, &native, (TilemarchEdge*)items, capacity, count));
            }

            public int Write(LinkEdit* items, uint capacity, uint* count)
            {
                TilemarchArea native = ToNative(area);
                return map.Kept(tilemarch_links_get(map.Handle, &native, (TilemarchLink*)items, capacity, count));
            }
        }

        /// <summary>A profile's settings, and the words of the lists that they point to.</summary>
        private readonly struct ProfileListing : INativeList<uint>
        {
            private readonly TacticsMap map;
            private readonly int profile;
            private readonly MoveProfile?[] found;

            public ProfileListing(TacticsMap map, int profile, MoveProfile?[] found) =>
                (this.map, this.profile, this.found) = (map, profile, found);

            public int Write(uint* items, uint capacity, uint* count)
            {
                var settings = new TilemarchProfile { struct_size = (uint)sizeof(TilemarchProfile) };
                int status = map.Kept(
                    tilemarch_profile_get(map.Handle, Require.Profile(profile), &settings, items, capacity, count));
                // The words are pinned only during this call.
                found[0] = status == TILEMARCH_OK ? new MoveProfile(settings) : null;
                return status;
            }
        }
    }
}
