#nullable enable
using System;
using System.Linq;
using UnityEngine;

namespace Tilemarch
{
    /// <summary>
    /// A unit that puts itself on its board's map, on the cell where it stands. While it is disabled it is absent and
    /// keeps its id, and when it is destroyed it is removed.
    /// </summary>
    [AddComponentMenu("Tilemarch/Tilemap Unit"), DisallowMultipleComponent]
    public sealed partial class TilemapUnit : MonoBehaviour
    {
        [Header("Unit"), Tooltip("Needed only if the scene has several boards and this is under none."), SerializeField]
        private TilemapBoard? board;

        /// <summary>The floor that it starts on. With 0, its position decides.</summary>
        [Tooltip("The floor that it starts on. With 0, its position decides."), Min(0)]
        public int floor;

        /// <inheritdoc cref="UnitSpec.Team"/>
        [Min(0)]
        public int team;

        /// <summary>The name of a profile in the terrain set, or none for the first.</summary>
        [NameOf(SetList.Profiles, "The first")]
        public string profile = "";

        /// <inheritdoc cref="UnitSpec.MovePoints"/>
        [Min(0)]
        public int movePoints = 5;

        /// <inheritdoc cref="UnitSpec.Size"/>
        [Tooltip("It covers this many cells each way: 1, or up to 8 on square grids."), Min(1)]
        public int size = 1;

        /// <inheritdoc cref="UnitSpec.HasZone"/>
        [Tooltip("The cells next to it are its zone of control.")]
        public bool hasZone = true;

        /// <inheritdoc cref="UnitSpec.ZoneByStep"/>
        [Tooltip("Its zone covers only the cells that it could step to.")]
        public bool zoneByStep;

        /// <inheritdoc cref="UnitSpec.Peeks"/>
        [Tooltip("It looks, and is seen, round the walls that it stands beside.")]
        public bool peeks;

        /// <summary>What it can hit.</summary>
        public TilemapWeapon weapon = new TilemapWeapon();

        private TilemapBoard? joined;
        private bool refused;

        /// <summary>
        /// By default, the board that it is under, or else the only one in its scene. Set it before the unit joins one.
        /// </summary>
        public TilemapBoard Board
        {
            get => FindBoard() ?? SceneParts.RequireBoard(this, board);
            set => board = value;
        }

        /// <summary>Its id, or <see cref="UnitId.None"/> if it has never been enabled or was refused.</summary>
        public UnitId Id
        {
            get
            {
                if (KnownId == UnitId.None && SceneParts.IsOn(this) && !refused)
                {
                    Board.Notice(this);
                }
                _ = Board.Map;
                return KnownId;
            }
        }

        /// <summary>Where the map has it, which during a walk is already the walk's end.</summary>
        public Vector2Int Cell => Board.Map.GetUnit(RequireId()).Cell.ToVector2Int();

        /// <summary>Whether it is on the map and not absent.</summary>
        public bool IsOnBoard => Id != UnitId.None && !Board.Map.GetUnit(KnownId).Absent;

        internal UnitId KnownId { get; set; }

        /// <summary>It has been disabled since the map last heard of it, so its position says where it is.</summary>
        internal bool Returning { get; private set; }

        private string Label => $"the unit \"{name}\"";

        /// <summary>Gives the map the fields that a script has changed. A call that throws changes nothing.</summary>
        public void Apply() => WriteTo(Board.Map);

        internal TilemapBoard? FindBoard() =>
            joined = KnownId != UnitId.None && joined != null ? joined : SceneParts.FindBoard(this, board);

        /// <summary>The unit as its fields have it: on a cell, or with none, where it stands.</summary>
        internal UnitSpec Describe(TilemapLayers layers, TerrainSet set, Cell? cell = null)
        {
            Require.Within(size, 1, layers.Frame.IsHex ? 1 : 8, $"the size of {Label}");
            int number = profile.Length == 0 ? 0 : set.profiles.FindIndex(known => known.name == profile);
            if (number < 0)
            {
                throw SceneParts.Fault(
                    $"{Label} has the profile \"{profile}\", which the terrain set \"{set.name}\" lacks; "
                    + "choose another");
            }
            return new UnitSpec(cell ?? layers.Locate(transform.position - FromCell(layers), floor, Label))
            {
                Team = Require.Within(team, 0, TacticsMap.MaxTeams - 1, $"the team of {Label}"),
                MovePoints = Require.Within(movePoints, 0, int.MaxValue, $"the number of move points of {Label}"),
                Profile = number,
                Size = size,
                HasZone = hasZone,
                ZoneByStep = zoneByStep,
                Peeks = peeks,
                Weapon = weapon.ToRange(Label),
                NeedsSight = weapon.needsSight,
                StationaryWeapon = weapon.stationary,
            };
        }

        internal void WriteTo(TacticsMap map)
        {
            refused = true;
            bool placed = KnownId != UnitId.None && !Returning;
            UnitSpec spec = Describe(Board.Layers, Board.terrainSet!, placed ? map.GetUnit(KnownId).Cell : null);
            spec.Absent = !SceneParts.IsOn(this);
            UnitId id = Put(map, KnownId, spec, Board.UnitOf);
            if (KnownId == UnitId.None)
            {
                joined = Board;
                joined.Join(this, id);
            }
            if (!placed)
            {
                Stand(spec.Cell);
            }
            (refused, Returning) = (false, spec.Absent);
        }

        /// <summary>
        /// Sets a unit of a map, or with no id adds one. A refusal names this unit, and the one in its way.
        /// </summary>
        internal UnitId Put(TacticsMap map, UnitId id, UnitSpec spec, Func<UnitId, TilemapUnit?> unitOf)
        {
            try
            {
                if (id == UnitId.None)
                {
                    return map.AddUnit(spec);
                }
                map.SetUnit(id, spec);
                return id;
            }
            catch (TilemarchException fault) when (fault.Status != TilemarchStatus.Busy)
            {
                TilemapUnit? other = unitOf(map.UnitAt(spec.Cell));
                string why = other != null && other != this ? $"{other.Label} is there; move one" : fault.Message;
                throw SceneParts.Fault($"{Label} cannot be at {Board.Layers.Describe(spec.Cell)}: {why}", fault.Status);
            }
        }

        /// <summary>Takes the map's word for whether and where it is, and for its team, profile and points.</summary>
        internal void Restore(UnitSpec? spec)
        {
            bool present = spec is { Absent: false };
            if (spec != null)
            {
                Stand(spec.Value.Cell);
                (team, movePoints) = (spec.Value.Team, spec.Value.MovePoints);
                profile = Board.terrainSet!.profiles.ElementAtOrDefault(spec.Value.Profile)?.name ?? profile;
            }
            enabled |= present;
            gameObject.SetActive(present);
            Returning = !present;
        }

        private UnitId RequireId() => Id != UnitId.None ? KnownId : throw SceneParts.Fault(
            $"{Label} is not on its board; enable it, or mend the fault that it logged", TilemarchStatus.UnknownUnit);

        private void OnEnable()
        {
            refused = false;
            FindBoard()?.Notice(this);
        }

        // A script that adds the component may name its board after OnEnable.
        private void Start()
        {
            if (KnownId == UnitId.None && !refused)
            {
                SceneParts.Attempt(this, () => Board.Notice(this));
            }
        }

        private void OnValidate() => TellBoard();

        private void OnDisable()
        {
            EndWalk();
            Returning = true;
            TellBoard();
        }

        private void OnDestroy() => TellBoard();

        private void TellBoard()
        {
            if (joined != null)
            {
                joined.Notice(this);
            }
        }
    }
}
