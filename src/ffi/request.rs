//! Turns a request into a call of the Rust API.

use super::constants::*;
use super::convert::{check_flags, flagged, heuristic, metric, not_negative, pick, profile_id, team_id};
use super::pointers::{list, twin_list};
use super::status::Failure;
use super::types::TilemarchRequest;
use super::what_if::suppose;
use crate::error::check_range;
use crate::{
    Answer, ApproachOptions, AreaShape, FieldOptions, Map, Mover, PathOptions, Risks, Searcher, SightOptions,
    Target, Targets, ThreatOptions, UnitId, Weapon,
};

const KNOWN_FLAGS: u32 = 2 * TILEMARCH_REQUEST_UNITS_BLOCK - 1;

// The parts of a request that only some queries use: its flags, and then these.
const HEURISTIC: u32 = KNOWN_FLAGS + 1;
const TARGETS: u32 = HEURISTIC << 1;
const CELLS: u32 = HEURISTIC << 2;
const IGNORE: u32 = HEURISTIC << 3;
const OVERLAY: u32 = HEURISTIC << 4;
const ONLY: u32 = HEURISTIC << 5;
const WHAT_IF_FIELD: u32 = HEURISTIC << 6;
const RISKS: u32 = HEURISTIC << 7;
const VALUES: u32 = HEURISTIC << 8;
const SHAPE: u32 = HEURISTIC << 9;
const METRIC: u32 = HEURISTIC << 10;
const PART_NAMES: [&str; 31] = [
    "TILEMARCH_REQUEST_HAS_BUDGET",
    "TILEMARCH_REQUEST_HAS_PER_TURN",
    "TILEMARCH_REQUEST_NEAREST",
    "TILEMARCH_REQUEST_ANY_OPTIMAL",
    "TILEMARCH_REQUEST_TRACE",
    "TILEMARCH_REQUEST_AS_START",
    "TILEMARCH_REQUEST_AS_PROFILE",
    "TILEMARCH_REQUEST_AS_MOVE_POINTS",
    "TILEMARCH_REQUEST_AS_WEAPON",
    "TILEMARCH_REQUEST_HAS_ONLY",
    "TILEMARCH_REQUEST_FRIENDS_MOVE",
    "TILEMARCH_REQUEST_ALL_ENEMIES",
    "TILEMARCH_REQUEST_WHOLE_TEAM",
    "TILEMARCH_REQUEST_CURRENT",
    "TILEMARCH_REQUEST_HAS_TARGETS",
    "TILEMARCH_REQUEST_SAFEST",
    "TILEMARCH_REQUEST_HAS_UP",
    "TILEMARCH_REQUEST_HAS_DOWN",
    "TILEMARCH_REQUEST_LIT_WALLS",
    "TILEMARCH_REQUEST_UNITS_BLOCK",
    "heuristic",
    "targets",
    "cells",
    "ignore",
    "overlay",
    "only",
    "move_points or a field of the weapon",
    "risks",
    "values",
    "shape",
    "metric",
];

const REACH: u32 = WHAT_IF_FIELD | METRIC | TILEMARCH_REQUEST_HAS_UP | TILEMARCH_REQUEST_HAS_DOWN;
const WHAT_IF: u32 = TILEMARCH_REQUEST_AS_START
    | TILEMARCH_REQUEST_AS_PROFILE
    | TILEMARCH_REQUEST_AS_MOVE_POINTS
    | TILEMARCH_REQUEST_AS_WEAPON
    | REACH;
const LOOK: u32 = IGNORE | WHAT_IF;
const MOVE: u32 = LOOK | OVERLAY;
const AIMED: u32 = MOVE | TARGETS | TILEMARCH_REQUEST_ALL_ENEMIES;
const THREAT: u32 = MOVE | ONLY | TILEMARCH_REQUEST_HAS_ONLY | TILEMARCH_REQUEST_FRIENDS_MOVE;
const BUDGETED: u32 = MOVE | TILEMARCH_REQUEST_HAS_BUDGET;
const SAFEST: u32 = TILEMARCH_REQUEST_SAFEST | RISKS;
const VIEW: u32 = LOOK | TILEMARCH_REQUEST_UNITS_BLOCK;
const PATH_OPTIONS: u32 =
    TILEMARCH_REQUEST_NEAREST | TILEMARCH_REQUEST_ANY_OPTIMAL | TILEMARCH_REQUEST_TRACE | HEURISTIC;

#[derive(Clone, Copy)]
enum Query {
    Path,
    Range,
    RangePath,
    Approach,
    Attack,
    AttackFrom,
    Threat,
    ThreatAt,
    Field,
    Route,
    Steer,
    Validate,
    Sight,
    Visible,
    Area,
    Cover,
}

/// Each query with its name and the parts that it can use, in the order of the constants.
const QUERIES: [(Query, &str, u32); 16] = [
    (Query::Path, "TILEMARCH_QUERY_PATH", BUDGETED | SAFEST | PATH_OPTIONS),
    (Query::Range, "TILEMARCH_QUERY_RANGE", BUDGETED | SAFEST),
    (Query::RangePath, "TILEMARCH_QUERY_RANGE_PATH", TILEMARCH_REQUEST_CURRENT),
    (Query::Approach, "TILEMARCH_QUERY_APPROACH", AIMED | SAFEST | TILEMARCH_REQUEST_NEAREST),
    (Query::Attack, "TILEMARCH_QUERY_ATTACK", MOVE),
    (Query::AttackFrom, "TILEMARCH_QUERY_ATTACK_FROM", AIMED | TILEMARCH_REQUEST_HAS_TARGETS),
    (Query::Threat, "TILEMARCH_QUERY_THREAT", THREAT),
    (Query::ThreatAt, "TILEMARCH_QUERY_THREAT_AT", THREAT),
    (Query::Field, "TILEMARCH_QUERY_FIELD", BUDGETED | CELLS | VALUES),
    (Query::Route, "TILEMARCH_QUERY_ROUTE", BUDGETED | TILEMARCH_REQUEST_HAS_PER_TURN),
    (Query::Steer, "TILEMARCH_QUERY_STEER", BUDGETED | CELLS),
    (Query::Validate, "TILEMARCH_QUERY_VALIDATE", BUDGETED | CELLS),
    (Query::Sight, "TILEMARCH_QUERY_SIGHT", VIEW | TARGETS),
    (
        Query::Visible,
        "TILEMARCH_QUERY_VISIBLE",
        VIEW | TILEMARCH_REQUEST_WHOLE_TEAM | TILEMARCH_REQUEST_LIT_WALLS,
    ),
    (Query::Area, "TILEMARCH_QUERY_AREA", IGNORE | REACH | SHAPE | TILEMARCH_REQUEST_AS_START),
    (Query::Cover, "TILEMARCH_QUERY_COVER", AIMED | TILEMARCH_REQUEST_HAS_BUDGET),
];

/// The query, the parts that are used, and the points that the request gives: its budget and its points per turn.
#[inline(always)]
fn check(request: &TilemarchRequest) -> Result<(Query, u32, [Option<u32>; 2]), Failure> {
    let unknown = Failure::UnknownValue { name: "the query", value: request.query };
    let &(query, context, usable) = QUERIES.get(request.query as usize).ok_or(unknown)?;
    check_flags("a flag of the request", request.flags, KNOWN_FLAGS)?;
    let weapon = request.weapon_low
        | request.weapon_high
        | request.weapon_flags_on
        | request.weapon_flags_off
        | request.up
        | request.down
        | request.lob;
    let fields = [
        (request.heuristic, HEURISTIC),
        (request.target_count, TARGETS),
        (request.cell_count, CELLS),
        (request.ignore_count, IGNORE),
        (request.overlay_count, OVERLAY),
        (request.only_count, ONLY),
        (request.risk_count, RISKS),
        (request.value_count, VALUES),
        (request.move_points as u32 | weapon, WHAT_IF_FIELD),
        (request.shape, SHAPE),
        (request.metric, METRIC),
    ];
    let mut used = request.flags;
    // A plain request sets none of them, which one test shows.
    if fields.iter().fold(request.reserved, |any, (field, _)| any | field) != 0 {
        if request.reserved != 0 {
            return Err(Failure::UnknownField("the request"));
        }
        used = fields.iter().fold(used, |used, &(field, part)| if field == 0 { used } else { used | part });
    }
    if used & !usable != 0 {
        return Err(Failure::Unusable {
            field: PART_NAMES[(used & !usable).trailing_zeros() as usize],
            context,
        });
    }
    let points = |name, value, flag: u32| {
        flagged(
            name,
            not_negative(name, value)?,
            PART_NAMES[flag.trailing_zeros() as usize],
            used & flag != 0,
        )
    };
    Ok((
        query,
        used,
        [
            points("budget", request.budget, TILEMARCH_REQUEST_HAS_BUDGET)?,
            points("per_turn", request.per_turn, TILEMARCH_REQUEST_HAS_PER_TURN)?,
        ],
    ))
}

pub fn range_path<'a>(searcher: &'a mut Searcher, request: &TilemarchRequest) -> Result<Answer<'a>, Failure> {
    check(request)?;
    Ok(searcher.range_path(request.goal.into())?)
}

#[inline]
pub unsafe fn run<'a>(
    searcher: &'a mut Searcher,
    map: &Map,
    request: &TilemarchRequest,
) -> Result<Answer<'a>, Failure> {
    let (query, used, [budget, per_turn]) = check(request)?;
    let unit = (request.unit != 0).then_some(UnitId(request.unit));
    let has = |flag| request.flags & flag != 0;
    let risks;
    let mover = match unit {
        Some(unit) => Mover::unit(unit),
        None => Mover::at(request.start.into(), profile_id(request.profile)?, team_id(request.team)?),
    };
    let mover = &mut mover
        .ignoring(unsafe { twin_list("ignore", request.ignore, request.ignore_count) }?)
        .overlay(unsafe { twin_list("overlay", request.overlay, request.overlay_count) }?);
    if used & WHAT_IF != 0 {
        match query {
            Query::Area if has(TILEMARCH_REQUEST_AS_START) => {
                *mover = mover.standing_at(request.start.into())
            }
            Query::Area => {}
            Query::Visible if used & WHAT_IF == METRIC => {}
            _ => suppose(mover, map, request)?,
        }
    }
    if used & SAFEST != 0 {
        risks = unsafe { given_risks(request) }?;
        *mover = mover.safest(&risks);
    }
    let targets = || unsafe { twin_list("targets", request.targets, request.target_count) };
    let cells = || unsafe { twin_list("cells", request.cells, request.cell_count) };
    let goal = request.goal.into();
    let target = || -> Result<Target, Failure> {
        check_range("target_count", request.target_count, 0, 1)?;
        Ok(targets()?.first().map_or(Target::Cell(goal), |&id| Target::Unit(id)))
    };
    let many_targets = || match (has(TILEMARCH_REQUEST_ALL_ENEMIES), request.target_count) {
        (false, _) => targets().map(Targets::Units),
        (true, 0) => Ok(Targets::Enemies),
        (true, _) => Err(Failure::Unusable { field: "targets", context: "a request for all enemies" }),
    };
    let or_move_points = |points: Option<u32>| match (points, unit) {
        (None, _) if has(TILEMARCH_REQUEST_AS_MOVE_POINTS) => Ok(Some(request.move_points as u32)),
        (None, Some(unit)) => map.unit(unit).map(|unit| Some(unit.move_points)),
        _ => Ok(points),
    };
    let limit = || or_move_points(budget).map(|budget| budget.unwrap_or(u32::MAX));
    let radius = || not_negative("radius", request.radius);
    let route_points = |points| or_move_points(points)?.ok_or(Failure::RouteNeedsPoints);
    Ok(match query {
        Query::Path => searcher.path(map, mover, goal, &path_options(request, budget)?),
        Query::Range => searcher.range(map, mover, limit()?),
        Query::RangePath if has(TILEMARCH_REQUEST_CURRENT) => searcher.current_range_path(map, goal),
        Query::RangePath => searcher.range_path(goal),
        Query::Approach => {
            let options = ApproachOptions::default().nearest(has(TILEMARCH_REQUEST_NEAREST));
            searcher.approach_with(map, mover, many_targets()?, &options)
        }
        Query::Attack => searcher.attack(map, mover),
        Query::AttackFrom => match many_targets()? {
            Targets::Units([]) if !has(TILEMARCH_REQUEST_HAS_TARGETS) => {
                searcher.attack_from(map, mover, Target::Cell(goal))
            }
            targets => searcher.attack_from_many(map, mover, targets),
        },
        Query::Threat => searcher.threat_with(map, mover, &unsafe { threat_options(request) }?),
        Query::ThreatAt => searcher.threat_at_with(map, mover, goal, &unsafe { threat_options(request) }?),
        Query::Field => {
            let values = unsafe { list("values", request.values, request.value_count) }?;
            let options = FieldOptions::default().values(values);
            searcher.field_with(
                map,
                mover,
                cells()?,
                &budget.map_or(options, |budget| options.budget(budget)),
            )
        }
        Query::Route => searcher.route(map, mover, goal, route_points(budget)?, route_points(per_turn)?),
        Query::Steer => searcher.steer(map, mover, limit()?, cells()?, goal),
        Query::Validate => searcher.validate(map, mover, limit()?, cells()?),
        Query::Sight => searcher.sight_with(map, mover, target()?, &sight_options(request)?),
        Query::Visible if has(TILEMARCH_REQUEST_WHOLE_TEAM) => {
            searcher.visible_to_team_with(map, mover, radius()?, &sight_options(request)?)
        }
        Query::Visible => searcher.visible_with(map, mover, radius()?, &sight_options(request)?),
        Query::Area => {
            let (shape, reach) = effect(request)?;
            let aim = (shape != AreaShape::Burst).then_some(request.aim.into());
            searcher.area(map, mover, goal, shape, aim, &reach)
        }
        Query::Cover => searcher.cover(map, mover, many_targets()?, limit()?),
    }?)
}

unsafe fn given_risks<'a>(request: &TilemarchRequest) -> Result<Risks<'a>, Failure> {
    if request.flags & TILEMARCH_REQUEST_SAFEST == 0 {
        return Err(Failure::MissingFlag { field: "risks", flag: "TILEMARCH_REQUEST_SAFEST" });
    }
    let cells = unsafe { twin_list("risk_cells", request.risk_cells, request.risk_count) }?;
    Ok(Risks::new(cells, unsafe { list("risks", request.risks.cast(), request.risk_count) }?))
}

#[inline]
fn path_options(request: &TilemarchRequest, budget: Option<u32>) -> Result<PathOptions, Failure> {
    let has = |flag| request.flags & flag != 0;
    Ok(PathOptions::default()
        .budget(budget.unwrap_or(u32::MAX))
        .nearest(has(TILEMARCH_REQUEST_NEAREST))
        .any_optimal(has(TILEMARCH_REQUEST_ANY_OPTIMAL))
        .trace(has(TILEMARCH_REQUEST_TRACE))
        .heuristic(heuristic(request.heuristic)?))
}

#[inline]
fn sight_options(request: &TilemarchRequest) -> Result<SightOptions, Failure> {
    let has = |flag| request.flags & flag != 0;
    let options = SightOptions::default()
        .lit_walls(has(TILEMARCH_REQUEST_LIT_WALLS))
        .units_block(has(TILEMARCH_REQUEST_UNITS_BLOCK));
    Ok(if request.query == TILEMARCH_QUERY_VISIBLE {
        options.metric(metric(request.metric)?)
    } else {
        options
    })
}

#[inline(never)]
fn effect(request: &TilemarchRequest) -> Result<(AreaShape, Weapon), Failure> {
    use AreaShape::*;
    let other_flags = request.weapon_flags_on & !TILEMARCH_UNIT_NEEDS_SIGHT | request.weapon_flags_off;
    if request.move_points as u32 | request.lob | other_flags != 0 {
        let field = "move_points, lob or a flag of the weapon other than TILEMARCH_UNIT_NEEDS_SIGHT";
        return Err(Failure::Unusable { field, context: "TILEMARCH_QUERY_AREA" });
    }
    let shape = pick("the shape", request.shape, &[Burst, Cone, NarrowCone, Line])?;
    Ok((shape, Weapon { needs_sight: request.weapon_flags_on != 0, ..request.reach()? }))
}

#[inline]
unsafe fn threat_options<'a>(request: &TilemarchRequest) -> Result<ThreatOptions<'a>, Failure> {
    let has = |flag| request.flags & flag != 0;
    let options = ThreatOptions::default().friends_move(has(TILEMARCH_REQUEST_FRIENDS_MOVE));
    Ok(
        match flagged(
            "only",
            request.only_count,
            "TILEMARCH_REQUEST_HAS_ONLY",
            has(TILEMARCH_REQUEST_HAS_ONLY),
        )? {
            Some(count) => options.only(unsafe { twin_list("only", request.only, count) }?),
            None => options,
        },
    )
}
