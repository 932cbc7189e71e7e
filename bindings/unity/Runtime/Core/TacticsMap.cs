#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Threading;
using Tilemarch.Native;
using static Tilemarch.Native.NativeMethods;

namespace Tilemarch
{
    /// <summary>
    /// A board with its terrain, profiles and units. It takes many queries or one edit at a time; the call that
    /// loses throws with <see cref="TilemarchStatus.Busy"/>. A call that throws changes nothing.
    /// </summary>
    public sealed unsafe partial class TacticsMap : IDisposable
    {
        /// <summary>The most cells along one side of a board.</summary>
        public const int MaxSide = (int)TILEMARCH_MAX_SIDE;

        /// <summary>The most cells on all the floors of a board.</summary>
        public const int MaxCells = (int)TILEMARCH_MAX_CELLS;

        /// <summary>The most floors of a board.</summary>
        public const int MaxFloors = (int)TILEMARCH_MAX_FLOORS;

        /// <summary>Profiles are numbered from 0 to one less than this.</summary>
        public const int MaxProfiles = (int)TILEMARCH_MAX_PROFILES;

        /// <summary>Teams are numbered from 0 to one less than this.</summary>
        public const int MaxTeams = (int)TILEMARCH_MAX_TEAMS;

        /// <summary>The most units on a map.</summary>
        public const int MaxUnits = (int)TILEMARCH_MAX_UNITS;

        private long id;

        /// <summary>A board of terrain 0 whose lowest cell is (0, 0). Give it a profile next.</summary>
        public TacticsMap(GridKind grid, int width, int height)
            : this(grid, new Area(0, 0, width, height))
        {
        }

        /// <summary>A board of terrain 0, which may begin below zero. Give it a profile next.</summary>
        public TacticsMap(GridKind grid, Area bounds)
            : this(grid, bounds, 1)
        {
        }

        /// <summary>A board with floors, whose lowest cell is (0, 0). Above floor 0, terrain 0 is open air.</summary>
        public TacticsMap(GridKind grid, int width, int height, int floors, int storey = 4)
            : this(grid, new Area(0, 0, width, height), floors, storey)
        {
        }

        /// <summary>A board with floors, all of terrain 0, which above floor 0 is open air.</summary>
        /// <param name="grid">Which cells are neighbours.</param>
        /// <param name="bounds">The cells of floor 0. With more floors, its rows must lie from -32768 to 32767.</param>
        /// <param name="floors">From 1 to <see cref="MaxFloors"/>.</param>
        /// <param name="storey">The levels from one floor to the next, from 2 to 65535.</param>
        public TacticsMap(GridKind grid, Area bounds, int floors, int storey = 4)
        {
            TilemarchLibrary.EnsureLoaded();
            var board = new TilemarchBoard
            {
                struct_size = (uint)sizeof(TilemarchBoard),
                grid = (uint)grid,
                area = ToNative(bounds),
                floors = (uint)(floors > 0 ? floors : throw Require.OutOfRange(floors, 1, MaxFloors, nameof(floors))),
                storey = (uint)Require.Within(storey, 2, ushort.MaxValue, nameof(storey)),
            };
            TilemarchMap map;
            Require.Ok(tilemarch_map_create(&board, &map));
            id = (long)map.id;
        }

        private TacticsMap(TilemarchMap map) => id = (long)map.id;

        /// <summary>Frees a map that was never disposed.</summary>
        ~TacticsMap() => Free();

        /// <summary>Which cells are neighbours.</summary>
        public GridKind Grid => (GridKind)Describe().grid;

        /// <summary>The cells of floor 0. <see cref="Area.OnFloor"/> gives those of another.</summary>
        public Area Bounds
        {
            get
            {
                TilemarchArea area = Describe().area;
                return new Area(area.x, area.y, (int)area.width, (int)area.height);
            }
        }

        /// <summary>The number of floors.</summary>
        public int Floors => (int)Describe().floors;

        /// <summary>The levels from one floor to the next.</summary>
        public int Storey => (int)Describe().storey;

        /// <summary>This map for jobs and Burst. Keep the map itself until they finish.</summary>
        public MapView View => new MapView(Handle);

        private TilemarchMap Handle
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => new TilemarchMap { id = Require.Alive(id, nameof(TacticsMap)) };
        }

        /// <summary>A map on which <c>costs[x, y]</c> is each cell's terrain id and its cost in profile 0.</summary>
        /// <param name="costs">From 1 to 65535, or 0 for a wall.</param>
        /// <param name="grid">Which cells are neighbours.</param>
        public static TacticsMap FromCosts(int[,] costs, GridKind grid = GridKind.Square4)
        {
            _ = costs ?? throw new ArgumentNullException(nameof(costs));
            var map = new TacticsMap(grid, costs.GetLength(0), costs.GetLength(1));
            try
            {
                map.SetTerrain(costs);
                map.SetProfile(0, new MoveProfile());
                return map;
            }
            catch
            {
                map.Dispose();
                throw;
            }
        }

        /// <summary>Whether a cell is on the board, on any of its floors.</summary>
        public bool Contains(Cell cell) =>
            Bounds.Contains(cell) || (cell.Floor > 0 && cell.Floor < Floors && Bounds.Contains(cell.Column));

        /// <summary>The distance between the columns of two cells of the board, as a weapon measures it.</summary>
        public int Distance(Cell from, Cell to, Metric metric = Metric.Grid) => Grid.Distance(from, to, metric);

        /// <summary>An independent copy, with the same unit ids.</summary>
        public TacticsMap Clone()
        {
            TilemarchMap clone;
            Check(tilemarch_map_clone(Handle, &clone));
            return new TacticsMap(clone);
        }

        /// <summary>
        /// Makes this map the same as <paramref name="source"/>, for look-ahead or undo. It allocates nothing
        /// once this map has held as much, and after a few unit edits it copies only those units. This map then
        /// gives the unit ids that the source would, so forget any id that the source does not know.
        /// </summary>
        public void CopyFrom(TacticsMap source)
        {
            Check(tilemarch_map_copy(Handle, HandleOf(source, nameof(source))));
            GC.KeepAlive(source);
        }

        /// <summary>Makes or replaces the profile with this number, from 0 to 255.</summary>
        public void SetProfile(int profile, MoveProfile settings)
        {
            _ = settings ?? throw new ArgumentNullException(nameof(settings));
            Check(settings.SetOn(Handle, Require.Profile(profile)));
        }

        /// <summary>Whether the profile with this number has been set.</summary>
        public bool HasProfile(int profile)
        {
            uint preparation;
            int status = tilemarch_profile_preparation(Handle, Require.Profile(profile), &preparation);
            Check(status == TILEMARCH_ERROR_UNKNOWN_PROFILE ? TILEMARCH_OK : status);
            return status == TILEMARCH_OK;
        }

        /// <summary>A copy of the profile with this number.</summary>
        public MoveProfile GetProfile(int profile)
        {
            var found = new MoveProfile?[1];
            NativeList.ToArray<ProfileListing, uint>(new ProfileListing(this, profile, found));
            return found[0]!;
        }

        /// <summary>
        /// Spends time, and up to 64 bytes a cell, to speed up a profile's long paths, approaches and routes. It
        /// changes no cost and no default path. Units may move freely afterwards, and other edits repair it within a
        /// bound on the work. Past that, or if the profile is replaced, it is <see cref="Preparation.Stale"/>.
        /// </summary>
        public void Prepare(int profile) => Check(tilemarch_profile_prepare(Handle, Require.Profile(profile), default));

        /// <summary>
        /// Takes the preparation from a clone that was prepared on another thread. It is refused if the profile's
        /// costs or the links have changed since the clone was made. Other edits since then are repaired as one.
        /// </summary>
        public void PrepareFrom(int profile, TacticsMap preparedClone)
        {
            TilemarchMap clone = HandleOf(preparedClone, nameof(preparedClone));
            Check(tilemarch_profile_prepare(Handle, Require.Profile(profile), clone));
            GC.KeepAlive(preparedClone);
        }

        /// <summary>Whether a profile is prepared, or an edit has outdated that.</summary>
        public Preparation GetPreparation(int profile)
        {
            uint preparation;
            Check(tilemarch_profile_preparation(Handle, Require.Profile(profile), &preparation));
            return (Preparation)preparation;
        }

        /// <summary>Frees the map, after any call that is under way. A second call does nothing.</summary>
        public void Dispose()
        {
            Free();
            GC.SuppressFinalize(this);
        }

        internal static MapView ViewOf(TacticsMap map, string name) => new MapView(HandleOf(map, name));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static TilemarchMap HandleOf(TacticsMap map, string name) =>
            (map ?? throw new ArgumentNullException(name)).Handle;

        private static TilemarchArea ToNative(Area area) => area.Width < 0 || area.Height < 0
            ? throw Require.Invalid($"the area {area} has a negative size")
            : new TilemarchArea { x = area.X, y = area.Y, width = (uint)area.Width, height = (uint)area.Height };

        private TilemarchBoard Describe()
        {
            var board = new TilemarchBoard { struct_size = (uint)sizeof(TilemarchBoard) };
            Check(tilemarch_map_describe(Handle, &board));
            return board;
        }

        private void Check(int status) => Require.Ok(Kept(status));

        private void Check(TilemarchStatus status) => Check((int)status);

        /// <summary>Otherwise the finalizer could run between reading the handle and using it.</summary>
        private int Kept(int status)
        {
            GC.KeepAlive(this);
            return status;
        }

        private void Free()
        {
            var map = new TilemarchMap { id = (ulong)Interlocked.Exchange(ref id, 0) };
            SpinWait wait = default;
            while (map.id != 0 && tilemarch_map_destroy(map) == TILEMARCH_ERROR_BUSY)
            {
                wait.SpinOnce();
            }
        }
    }
}
