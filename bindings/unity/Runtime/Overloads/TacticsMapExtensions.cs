#nullable enable
namespace Tilemarch
{
    /// <summary>The edits and look-ups of a <see cref="TacticsMap"/>, for Vector2Int and Vector3Int.</summary>
    public static class TacticsMapExtensions
    {
        /// <inheritdoc cref="TacticsMap.SetTerrain(Cell, int)"/>
        public static void SetTerrain(this TacticsMap map, AnyCell cell, int terrain) =>
            map.SetTerrain(cell.Cell, terrain);

        /// <inheritdoc cref="TacticsMap.GetTerrain(Cell)"/>
        public static int GetTerrain(this TacticsMap map, AnyCell cell) => map.GetTerrain(cell.Cell);

        /// <inheritdoc cref="TacticsMap.SetHeight(Cell, int)"/>
        public static void SetHeight(this TacticsMap map, AnyCell cell, int height) => map.SetHeight(cell.Cell, height);

        /// <inheritdoc cref="TacticsMap.GetHeight(Cell)"/>
        public static int GetHeight(this TacticsMap map, AnyCell cell) => map.GetHeight(cell.Cell);

        /// <inheritdoc cref="TacticsMap.GetElevation"/>
        public static int GetElevation(this TacticsMap map, AnyCell cell) => map.GetElevation(cell.Cell);

        /// <inheritdoc cref="TacticsMap.Contains"/>
        public static bool Contains(this TacticsMap map, AnyCell cell) => map.Contains(cell.Cell);

        /// <inheritdoc cref="TacticsMap.Distance"/>
        public static int Distance(this TacticsMap map, AnyCell from, AnyCell to, Metric metric = Metric.Grid) =>
            map.Distance(from.Cell, to.Cell, metric);

        /// <inheritdoc cref="TacticsMap.AddWall"/>
        public static void AddWall(this TacticsMap map, AnyCell from, AnyCell to, bool oneWay = false) =>
            map.AddWall(from.Cell, to.Cell, oneWay);

        /// <inheritdoc cref="TacticsMap.RemoveWall"/>
        public static void RemoveWall(this TacticsMap map, AnyCell from, AnyCell to, bool oneWay = false) =>
            map.RemoveWall(from.Cell, to.Cell, oneWay);

        /// <inheritdoc cref="TacticsMap.HasWall"/>
        public static bool HasWall(this TacticsMap map, AnyCell from, AnyCell to) => map.HasWall(from.Cell, to.Cell);

        /// <inheritdoc cref="TacticsMap.SetEdge"/>
        public static void SetEdge(this TacticsMap map, AnyCell from, AnyCell to, int kind, bool oneWay = false) =>
            map.SetEdge(from.Cell, to.Cell, kind, oneWay);

        /// <inheritdoc cref="TacticsMap.GetEdge"/>
        public static int GetEdge(this TacticsMap map, AnyCell from, AnyCell to) => map.GetEdge(from.Cell, to.Cell);

        /// <inheritdoc cref="TacticsMap.AddLink(Cell, Cell, int)"/>
        public static void AddLink(this TacticsMap map, AnyCell from, AnyCell to, int cost) =>
            map.AddLink(from.Cell, to.Cell, cost);

        /// <inheritdoc cref="TacticsMap.AddLink(Cell, Cell, int, int)"/>
        public static void AddLink(this TacticsMap map, AnyCell from, AnyCell to, int cost, int kind) =>
            map.AddLink(from.Cell, to.Cell, cost, kind);

        /// <inheritdoc cref="TacticsMap.RemoveLink"/>
        public static void RemoveLink(this TacticsMap map, AnyCell from, AnyCell to) =>
            map.RemoveLink(from.Cell, to.Cell);

        /// <inheritdoc cref="TacticsMap.MoveUnit"/>
        public static void MoveUnit(this TacticsMap map, UnitId unit, AnyCell cell) => map.MoveUnit(unit, cell.Cell);

        /// <inheritdoc cref="TacticsMap.UnitAt"/>
        public static UnitId UnitAt(this TacticsMap map, AnyCell cell) => map.UnitAt(cell.Cell);
    }
}
