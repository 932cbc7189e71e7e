#nullable enable
using UnityEngine;

namespace Tilemarch.Sample
{
    /// <summary>The two teams, by their numbers on the map.</summary>
    internal enum Side
    {
        Blue,
        Red,
    }

    internal sealed class Role
    {
        public static readonly Role Swordsman = new("Swordsman", "Foot", move: 5, reach: 1, health: 6);
        public static readonly Role Archer = new("Archer", "Foot", move: 4, reach: 2, health: 4);
        public static readonly Role Rider = new("Rider", "Horse", move: 7, reach: 1, health: 5);
        public static readonly Role Flier = new("Flier", "Flying", move: 6, reach: 1, health: 4);

        private Role(string name, string profile, int move, int reach, int health) =>
            (Name, Profile, Move, Reach, Health) = (name, profile, move, reach, health);

        public string Name { get; }
        public string Profile { get; }
        public int Move { get; }
        public int Reach { get; }
        public int Health { get; }
    }

    /// <summary>
    /// What the game knows about a unit. Its <see cref="TilemapUnit"/> knows what bears on moving it.
    /// </summary>
    internal sealed class Soldier
    {
        public Soldier(TilemapBoard board, Role role, Side side, Vector2Int cell)
        {
            (Role, Side, Health) = (role, side, role.Health);
            var piece = new GameObject(ToString());
            piece.transform.SetParent(board.transform, false);
            piece.transform.position = board.PositionOf(cell);
            Unit = piece.AddComponent<TilemapUnit>();
            (Unit.team, Unit.profile, Unit.movePoints, Unit.speed) = ((int)side, role.Profile, role.Move, 12);
            Unit.weapon = new TilemapWeapon { minRange = role.Reach, maxRange = role.Reach, needsSight = true };
            // No sword reaches from the bridge to the bank below it.
            (Unit.weapon.limitUp, Unit.weapon.up) = (Unit.weapon.limitDown, Unit.weapon.down) = (role.Reach == 1, 1);
        }

        public TilemapUnit Unit { get; }
        public Role Role { get; }
        public Side Side { get; }
        public int Health { get; set; }

        public override string ToString() => $"{Side} {Role.Name}";
    }
}
