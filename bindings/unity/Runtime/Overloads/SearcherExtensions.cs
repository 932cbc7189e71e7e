#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Tilemarch
{
    /// <summary>The queries of a <see cref="Searcher"/>, for Vector2Int, Vector3Int and NativeArray.</summary>
    public static class SearcherExtensions
    {
        /// <inheritdoc cref="Searcher.Path"/>
        public static QueryResult Path(
            this Searcher searcher,
            TacticsMap map,
            AnyMover mover,
            AnyCell goal,
            AnyList path = default,
            in QueryOptions options = default) =>
            searcher.Path(map, mover.Mover, goal.Cell, path.Output, options);

        /// <inheritdoc cref="Searcher.Range"/>
        public static QueryResult Range(
            this Searcher searcher,
            TacticsMap map,
            AnyMover mover,
            AnyList range = default,
            in QueryOptions options = default) =>
            searcher.Range(map, mover.Mover, range.Output, options);

        /// <inheritdoc cref="Searcher.RangePath"/>
        public static QueryResult RangePath(
            this Searcher searcher, TacticsMap map, AnyCell goal, AnyList path = default) =>
            searcher.RangePath(map, goal.Cell, path.Output);

        /// <inheritdoc cref="Searcher.CurrentRangePath"/>
        public static QueryResult CurrentRangePath(
            this Searcher searcher, TacticsMap map, AnyCell goal, AnyList path = default) =>
            searcher.CurrentRangePath(map, goal.Cell, path.Output);

        /// <inheritdoc cref="Searcher.Route"/>
        public static QueryResult Route(
            this Searcher searcher,
            TacticsMap map,
            AnyMover mover,
            AnyCell goal,
            AnyList route = default,
            in QueryOptions options = default) =>
            searcher.Route(map, mover.Mover, goal.Cell, route.Output, options);

        /// <inheritdoc cref="Searcher.Field(TacticsMap, Mover, List{Cell}, in OutputList, in QueryOptions)"/>
        public static QueryResult Field(
            this Searcher searcher,
            TacticsMap map,
            AnyMover mover,
            AnyList goals,
            AnyList field,
            in QueryOptions options = default) =>
            searcher.Field(map, mover.Mover, goals.Read(), field.Output, options);

        /// <inheritdoc cref="Searcher.Steer(TacticsMap, Mover, Cell, List{Cell}, in QueryOptions)"/>
        public static QueryResult Steer(
            this Searcher searcher,
            TacticsMap map,
            AnyMover mover,
            AnyCell cursor,
            List<Vector2Int> arrow,
            in QueryOptions options = default) =>
            searcher.Steer(map, mover.Mover, cursor.Cell, ((AnyList)arrow).Read(), ((AnyList)arrow).Output, options);

        /// <inheritdoc cref="Searcher.Steer(TacticsMap, Mover, Cell, List{Cell}, in QueryOptions)"/>
        public static QueryResult Steer(
            this Searcher searcher,
            TacticsMap map,
            AnyMover mover,
            AnyCell cursor,
            List<Vector3Int> arrow,
            in QueryOptions options = default) =>
            searcher.Steer(map, mover.Mover, cursor.Cell, ((AnyList)arrow).Read(), ((AnyList)arrow).Output, options);

        /// <inheritdoc cref="Searcher.Steer(TacticsMap, Mover, Cell, List{Cell}, in QueryOptions)"/>
        public static QueryResult Steer(
            this Searcher searcher,
            TacticsMap map,
            AnyMover mover,
            AnyCell cursor,
            FloorList arrow,
            in QueryOptions options = default) =>
            searcher.Steer(map, mover.Mover, cursor.Cell, ((AnyList)arrow).Read(), ((AnyList)arrow).Output, options);

        /// <inheritdoc cref="Searcher.Validate(TacticsMap, Mover, List{Cell}, in OutputList, in QueryOptions)"/>
        public static QueryResult Validate(
            this Searcher searcher,
            TacticsMap map,
            AnyMover mover,
            AnyList move,
            AnyList legalPart = default,
            in QueryOptions options = default) =>
            searcher.Validate(map, mover.Mover, move.Read(), legalPart.Output, options);

        /// <inheritdoc cref="Searcher.Approach(TacticsMap, UnitId, List{UnitId}, in OutputList, in QueryOptions)"/>
        public static QueryResult Approach(
            this Searcher searcher,
            TacticsMap map,
            UnitId unit,
            List<UnitId> targets,
            AnyList path,
            in QueryOptions options = default) =>
            searcher.Approach(map, unit, targets, path.Output, options);

        /// <inheritdoc cref="Searcher.Approach(TacticsMap, UnitId, List{UnitId}, in OutputList, in QueryOptions)"/>
        public static QueryResult Approach(
            this Searcher searcher,
            TacticsMap map,
            UnitId unit,
            ReadOnlySpan<UnitId> targets,
            AnyList path,
            in QueryOptions options = default) =>
            searcher.Approach(map, unit, targets, path.Output, options);

        /// <inheritdoc cref="Searcher.Approach(TacticsMap, UnitId, List{UnitId}, in OutputList, in QueryOptions)"/>
        public static QueryResult Approach(
            this Searcher searcher,
            TacticsMap map,
            UnitId unit,
            TargetSet targets,
            AnyList path,
            in QueryOptions options = default) =>
            searcher.Approach(map, unit, targets, path.Output, options);

        /// <inheritdoc cref="Searcher.Attack"/>
        public static QueryResult Attack(
            this Searcher searcher, TacticsMap map, UnitId unit, AnyList cells, in QueryOptions options = default) =>
            searcher.Attack(map, unit, cells.Output, options);

        /// <inheritdoc cref="Searcher.AttackFrom(TacticsMap, UnitId, UnitId, in OutputList, in QueryOptions)"/>
        public static QueryResult AttackFrom(
            this Searcher searcher,
            TacticsMap map,
            UnitId unit,
            UnitId target,
            AnyList stops,
            in QueryOptions options = default) =>
            searcher.AttackFrom(map, unit, target, stops.Output, options);

        /// <inheritdoc cref="Searcher.AttackFrom(TacticsMap, UnitId, Cell, in OutputList, in QueryOptions)"/>
        public static QueryResult AttackFrom(
            this Searcher searcher,
            TacticsMap map,
            UnitId unit,
            AnyCell target,
            AnyList stops = default,
            in QueryOptions options = default) =>
            searcher.AttackFrom(map, unit, target.Cell, stops.Output, options);

        /// <inheritdoc cref="Searcher.AttackFrom(TacticsMap, UnitId, List{UnitId}, in OutputList, in QueryOptions)"/>
        public static QueryResult AttackFrom(
            this Searcher searcher,
            TacticsMap map,
            UnitId unit,
            List<UnitId> targets,
            AnyList stops,
            in QueryOptions options = default) =>
            searcher.AttackFrom(map, unit, targets, stops.Output, options);

        /// <inheritdoc cref="Searcher.AttackFrom(TacticsMap, UnitId, List{UnitId}, in OutputList, in QueryOptions)"/>
        public static QueryResult AttackFrom(
            this Searcher searcher,
            TacticsMap map,
            UnitId unit,
            ReadOnlySpan<UnitId> targets,
            AnyList stops,
            in QueryOptions options = default) =>
            searcher.AttackFrom(map, unit, targets, stops.Output, options);

        /// <inheritdoc cref="Searcher.AttackFrom(TacticsMap, UnitId, List{UnitId}, in OutputList, in QueryOptions)"/>
        public static QueryResult AttackFrom(
            this Searcher searcher,
            TacticsMap map,
            UnitId unit,
            TargetSet targets,
            AnyList stops,
            in QueryOptions options = default) =>
            searcher.AttackFrom(map, unit, targets, stops.Output, options);

        /// <inheritdoc cref="Searcher.Threat(TacticsMap, int, in OutputList, in QueryOptions)"/>
        public static QueryResult Threat(
            this Searcher searcher, TacticsMap map, int team, AnyList cells, in QueryOptions options = default) =>
            searcher.Threat(map, team, cells.Output, options);

        /// <inheritdoc cref="Searcher.Threat(TacticsMap, UnitId, in OutputList, in QueryOptions)"/>
        public static QueryResult Threat(
            this Searcher searcher, TacticsMap map, UnitId unit, AnyList cells, in QueryOptions options = default) =>
            searcher.Threat(map, unit, cells.Output, options);

        /// <inheritdoc cref="Searcher.ThreatAt(TacticsMap, int, Cell, in OutputList, in QueryOptions)"/>
        public static QueryResult ThreatAt(
            this Searcher searcher,
            TacticsMap map,
            int team,
            AnyCell cell,
            AnyList enemies = default,
            in QueryOptions options = default) =>
            searcher.ThreatAt(map, team, cell.Cell, enemies.Output, options);

        /// <inheritdoc cref="Searcher.ThreatAt(TacticsMap, UnitId, Cell, in OutputList, in QueryOptions)"/>
        public static QueryResult ThreatAt(
            this Searcher searcher,
            TacticsMap map,
            UnitId unit,
            AnyCell cell,
            AnyList enemies = default,
            in QueryOptions options = default) =>
            searcher.ThreatAt(map, unit, cell.Cell, enemies.Output, options);

        /// <inheritdoc cref="Searcher.Sees(TacticsMap, Mover, Cell)"/>
        public static bool Sees(this Searcher searcher, TacticsMap map, AnyMover viewer, AnyCell target) =>
            searcher.Sees(map, viewer.Mover, target.Cell);

        /// <inheritdoc cref="Searcher.Sees(TacticsMap, Mover, UnitId)"/>
        public static bool Sees(this Searcher searcher, TacticsMap map, AnyMover viewer, UnitId target) =>
            searcher.Sees(map, viewer.Mover, target);

        /// <inheritdoc cref="Searcher.Sees(TacticsMap, Mover, Cell)"/>
        public static bool Sees(
            this Searcher searcher, TacticsMap map, AnyMover viewer, AnyCell target, in QueryOptions options) =>
            searcher.Sees(map, viewer.Mover, target.Cell, options);

        /// <inheritdoc cref="Searcher.Sees(TacticsMap, Mover, UnitId)"/>
        public static bool Sees(
            this Searcher searcher, TacticsMap map, AnyMover viewer, UnitId target, in QueryOptions options) =>
            searcher.Sees(map, viewer.Mover, target, options);

        /// <inheritdoc cref="Searcher.VisibleToTeam(TacticsMap, int, int, in OutputList, List{UnitId}, in QueryOptions)"/>
        public static QueryResult VisibleToTeam(
            this Searcher searcher,
            TacticsMap map,
            int team,
            int radius,
            AnyList cells,
            List<UnitId>? units = null,
            in QueryOptions options = default) =>
            searcher.VisibleToTeam(map, team, radius, cells.Output, units, options);

        /// <inheritdoc cref="Searcher.VisibleToTeam(TacticsMap, UnitId, int, in OutputList, List{UnitId}, in QueryOptions)"/>
        public static QueryResult VisibleToTeam(
            this Searcher searcher,
            TacticsMap map,
            UnitId unit,
            int radius,
            AnyList cells,
            List<UnitId>? units = null,
            in QueryOptions options = default) =>
            searcher.VisibleToTeam(map, unit, radius, cells.Output, units, options);

        /// <inheritdoc cref="Searcher.Visible(TacticsMap, Mover, int, in OutputList)"/>
        public static QueryResult Visible(
            this Searcher searcher,
            TacticsMap map,
            AnyMover viewer,
            int radius,
            AnyList cells,
            in QueryOptions options) =>
            searcher.Visible(map, viewer.Mover, radius, cells.Output, options);

        /// <inheritdoc cref="Searcher.Visible(TacticsMap, Mover, int, in OutputList)"/>
        public static QueryResult Visible(
            this Searcher searcher, TacticsMap map, AnyMover viewer, int radius, AnyList cells = default) =>
            searcher.Visible(map, viewer.Mover, radius, cells.Output);

        /// <inheritdoc cref="Searcher.Area(TacticsMap, in AreaEffect, in OutputList, in QueryOptions)"/>
        public static QueryResult Area(
            this Searcher searcher,
            TacticsMap map,
            in AreaEffect effect,
            AnyList cells,
            in QueryOptions options = default) =>
            searcher.Area(map, effect, cells.Output, options);

        /// <inheritdoc cref="Searcher.Area(TacticsMap, UnitId, in AreaEffect, in OutputList, in QueryOptions)"/>
        public static QueryResult Area(
            this Searcher searcher,
            TacticsMap map,
            UnitId unit,
            in AreaEffect effect,
            AnyList cells,
            in QueryOptions options = default) =>
            searcher.Area(map, unit, effect, cells.Output, options);

        /// <inheritdoc cref="Searcher.Cover(TacticsMap, Mover, List{UnitId}, in OutputList, in QueryOptions)"/>
        public static QueryResult Cover(
            this Searcher searcher,
            TacticsMap map,
            AnyMover mover,
            List<UnitId> enemies,
            AnyList stops = default,
            in QueryOptions options = default) =>
            searcher.Cover(map, mover.Mover, enemies, stops.Output, options);

        /// <inheritdoc cref="Searcher.Cover(TacticsMap, Mover, List{UnitId}, in OutputList, in QueryOptions)"/>
        public static QueryResult Cover(
            this Searcher searcher,
            TacticsMap map,
            AnyMover mover,
            ReadOnlySpan<UnitId> enemies,
            AnyList stops = default,
            in QueryOptions options = default) =>
            searcher.Cover(map, mover.Mover, enemies, stops.Output, options);

        /// <inheritdoc cref="Searcher.Cover(TacticsMap, Mover, List{UnitId}, in OutputList, in QueryOptions)"/>
        public static QueryResult Cover(
            this Searcher searcher,
            TacticsMap map,
            AnyMover mover,
            UnitId enemy,
            AnyList stops = default,
            in QueryOptions options = default) =>
            searcher.Cover(map, mover.Mover, enemy, stops.Output, options);

        /// <inheritdoc cref="Searcher.Cover(TacticsMap, Mover, List{UnitId}, in OutputList, in QueryOptions)"/>
        public static QueryResult Cover(
            this Searcher searcher,
            TacticsMap map,
            AnyMover mover,
            TargetSet enemies,
            AnyList stops = default,
            in QueryOptions options = default) =>
            searcher.Cover(map, mover.Mover, enemies, stops.Output, options);
    }
}
