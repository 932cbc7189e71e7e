#nullable enable
using System;
using Tilemarch.Native;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    // The eye, opaque edges and cover.
    public sealed unsafe partial class TacticsMap
    {
        /// <summary>
        /// The height of an eye, from 1 to below <see cref="Storey"/>, which makes sight three-dimensional. If it is
        /// null, as at first, one floor has flat sight, and more have an eye of 1.
        /// </summary>
        public int? Eye
        {
            get => ReadSight(sight => sight.eye == 0 ? null : (int?)sight.eye);
            set => SetSight(new TilemarchSight
            {
                flags = TILEMARCH_SIGHT_HAS_EYE,
                eye = (uint)(value is int eye ? Require.Within(eye, 1, Storey - 1, "the eye") : 0),
            });
        }

        /// <summary>Names the kinds of edge that block sight, in place of those before. At first that is 1.</summary>
        public void SetOpaqueEdges(params int[] kinds)
        {
            _ = kinds ?? throw new ArgumentNullException(nameof(kinds));
            fixed (byte* opaque = Require.Bytes(kinds, "the kind at index"))
            {
                SetSight(new TilemarchSight
                {
                    flags = TILEMARCH_SIGHT_HAS_OPAQUE_EDGES,
                    opaque_edges = opaque,
                    opaque_edge_count = (uint)kinds.Length,
                });
            }
        }

        /// <summary>The kinds of edge that block sight, from the lowest.</summary>
        public int[] GetOpaqueEdges() => ReadSight(sight => Widen(sight.opaque_edges, sight.opaque_edge_count));

        /// <summary>Replaces all the levels of cover, each from 0 to 255. Past the end of a list they are 0.</summary>
        /// <param name="terrainLevels">For each terrain id in turn.</param>
        /// <param name="edgeLevels">For each kind of edge in turn. Kind 0, no edge, must have 0.</param>
        public void SetCover(int[] terrainLevels, int[] edgeLevels)
        {
            _ = terrainLevels ?? throw new ArgumentNullException(nameof(terrainLevels));
            _ = edgeLevels ?? throw new ArgumentNullException(nameof(edgeLevels));
            fixed (byte* terrains = Require.Bytes(terrainLevels, "the cover of terrain"))
            fixed (byte* edges = Require.Bytes(edgeLevels, "the cover of the kind of edge"))
            {
                SetSight(new TilemarchSight
                {
                    flags = TILEMARCH_SIGHT_HAS_COVER,
                    terrain_cover = terrains,
                    terrain_cover_count = (uint)terrainLevels.Length,
                    edge_cover = edges,
                    edge_cover_count = (uint)edgeLevels.Length,
                });
            }
        }

        /// <summary>The level of cover of each terrain id, up to the last that gives any.</summary>
        public int[] GetTerrainCover() => ReadSight(sight => Widen(sight.terrain_cover, sight.terrain_cover_count));

        /// <summary>The level of cover of each kind of edge, up to the last that gives any.</summary>
        public int[] GetEdgeCover() => ReadSight(sight => Widen(sight.edge_cover, sight.edge_cover_count));

        private static int[] Widen(byte* items, uint count) =>
            Array.ConvertAll(new ReadOnlySpan<byte>(items, (int)count).ToArray(), item => (int)item);

        private void SetSight(TilemarchSight settings)
        {
            settings.struct_size = (uint)sizeof(TilemarchSight);
            Check(tilemarch_sight_set(Handle, &settings));
        }

        /// <summary>Gives the settings to <paramref name="read"/> while their lists are pinned.</summary>
        private T ReadSight<T>(Func<TilemarchSight, T> read)
        {
            Span<uint> lists = stackalloc uint[256];
            while (true)
            {
                var settings = new TilemarchSight { struct_size = (uint)sizeof(TilemarchSight) };
                uint needed;
                fixed (uint* words = lists)
                {
                    int status = tilemarch_sight_get(Handle, &settings, words, (uint)lists.Length, &needed);
                    if (status != TILEMARCH_ERROR_BUFFER_TOO_SMALL)
                    {
                        Check(status);
                        return read(settings);
                    }
                }
                lists = new uint[needed];
            }
        }
    }
}
