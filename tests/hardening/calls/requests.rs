//! Requests of every kind. Each has the fields that its query reads, and a hostile one has others too.

use super::Session;
use crate::support::abi::{call, cell, sized};
use tilemarch::ffi::*;

/// A request with copies of its lists, to be printed.
#[derive(Debug)]
#[expect(dead_code, reason = "the lists are only printed")]
pub struct Question {
    pub request: TilemarchRequest,
    ignore: Vec<u32>,
    overlay: Vec<TilemarchOverlayCell>,
    targets: Vec<u32>,
    cells: Vec<TilemarchCell>,
    only: Vec<u32>,
    risks: (Vec<TilemarchCell>, Vec<i32>),
    values: Vec<i32>,
}

const NEED_A_UNIT: [u32; 3] = [TILEMARCH_QUERY_APPROACH, TILEMARCH_QUERY_ATTACK, TILEMARCH_QUERY_ATTACK_FROM];
const TAKE_A_BUDGET: [u32; 7] = [
    TILEMARCH_QUERY_COVER,
    TILEMARCH_QUERY_FIELD,
    TILEMARCH_QUERY_PATH,
    TILEMARCH_QUERY_RANGE,
    TILEMARCH_QUERY_ROUTE,
    TILEMARCH_QUERY_STEER,
    TILEMARCH_QUERY_VALIDATE,
];

fn flags(session: &mut Session, query: u32, unit: u32) -> u32 {
    let is_path = query == TILEMARCH_QUERY_PATH;
    // A bare mover has no move points to fall back on.
    let points_odds = if unit == 0 && !is_path && query != TILEMARCH_QUERY_FIELD { 1 } else { 4 };
    let is_threat = matches!(query, TILEMARCH_QUERY_THREAT | TILEMARCH_QUERY_THREAT_AT);
    let is_aimed =
        matches!(query, TILEMARCH_QUERY_APPROACH | TILEMARCH_QUERY_ATTACK_FROM | TILEMARCH_QUERY_COVER);
    let weighs_risk = is_path || matches!(query, TILEMARCH_QUERY_RANGE | TILEMARCH_QUERY_APPROACH);
    let supposes = unit != 0 && session.tape.one_in(4);
    let (is_area, is_view) = (query == TILEMARCH_QUERY_AREA, query == TILEMARCH_QUERY_VISIBLE);
    let rearms = supposes && !is_area && session.tape.one_in(3);
    let choices = [
        (TILEMARCH_REQUEST_HAS_BUDGET, TAKE_A_BUDGET.contains(&query), points_odds),
        (TILEMARCH_REQUEST_HAS_PER_TURN, query == TILEMARCH_QUERY_ROUTE, points_odds),
        (TILEMARCH_REQUEST_NEAREST, is_path || query == TILEMARCH_QUERY_APPROACH, 4),
        (TILEMARCH_REQUEST_ANY_OPTIMAL, is_path, 2),
        (TILEMARCH_REQUEST_TRACE, is_path, 8),
        (TILEMARCH_REQUEST_AS_START, supposes, 2),
        (TILEMARCH_REQUEST_AS_PROFILE, supposes && !is_area, 3),
        (TILEMARCH_REQUEST_AS_MOVE_POINTS, supposes && !is_area, 3),
        (TILEMARCH_REQUEST_AS_WEAPON, rearms, 1),
        (TILEMARCH_REQUEST_HAS_UP, rearms || is_area, 3),
        (TILEMARCH_REQUEST_HAS_DOWN, rearms || is_area, 3),
        (TILEMARCH_REQUEST_LIT_WALLS, is_view, 2),
        (TILEMARCH_REQUEST_UNITS_BLOCK, is_view || query == TILEMARCH_QUERY_SIGHT, 3),
        (TILEMARCH_REQUEST_HAS_ONLY, is_threat, 3),
        (TILEMARCH_REQUEST_FRIENDS_MOVE, is_threat, 3),
        (TILEMARCH_REQUEST_ALL_ENEMIES, is_aimed, 4),
        (TILEMARCH_REQUEST_HAS_TARGETS, query == TILEMARCH_QUERY_ATTACK_FROM, 4),
        (TILEMARCH_REQUEST_WHOLE_TEAM, is_view, 3),
        (TILEMARCH_REQUEST_CURRENT, query == TILEMARCH_QUERY_RANGE_PATH, 3),
        (TILEMARCH_REQUEST_SAFEST, weighs_risk, 5),
    ];
    let chosen = choices.into_iter().filter(|&(_, applies, odds)| applies && session.tape.one_in(odds));
    let sensible = chosen.map(|(flag, ..)| flag).sum();
    session.tape.or_extreme(sensible)
}

/// A stroll from `start`, which may or may not be legal.
fn walk(session: &mut Session, start: TilemarchCell) -> Vec<TilemarchCell> {
    let mut at = start;
    session.tape.list(8, |tape| {
        let next = tape.beside(at);
        std::mem::replace(&mut at, next)
    })
}

fn some_units(session: &mut Session, most: u32) -> Vec<u32> {
    (0..session.tape.below(most + 1)).map(|_| session.unit()).collect()
}

/// A cell beside some unit, and an overlay that leaves no way out of it but through that unit.
fn dead_end(session: &mut Session) -> (TilemarchCell, Vec<TilemarchOverlayCell>) {
    let (id, mut other) = (session.unit(), sized!(TilemarchUnit {}));
    _ = call!(tilemarch_unit_get(session.map(), id, &mut other));
    let end = session.tape.beside(other.cell);
    let around =
        (0..9).map(|place| cell(end.x.wrapping_add(place % 3 - 1), end.y.wrapping_add(place / 3 - 1)));
    let closed = around.filter(|&cell| cell != end && cell != other.cell);
    (end, closed.map(|cell| TilemarchOverlayCell { cell, extra: 0, closed: 1 }).collect())
}

pub fn question(session: &mut Session) -> Question {
    let query = if session.tape.one_in(3) { session.tape.below(2) } else { session.tape.number(16) };
    let has_unit =
        NEED_A_UNIT.contains(&query) || (query != TILEMARCH_QUERY_RANGE_PATH && session.tape.one_in(2));
    let unit = if has_unit { session.unit() } else { 0 };
    let mut flags = flags(session, query, unit);
    let mut mover = sized!(TilemarchUnit { cell: session.cell() });
    _ = call!(tilemarch_unit_get(session.map(), unit, &mut mover));
    let board = session.board();
    let (start, hemming) = if NEED_A_UNIT.contains(&query) && session.tape.one_in(3) {
        flags |= TILEMARCH_REQUEST_AS_START;
        dead_end(session)
    } else {
        (if flags & TILEMARCH_REQUEST_AS_START != 0 { session.cell() } else { mover.cell }, vec![])
    };
    let goal =
        if session.tape.one_in(4) { walk(session, start).pop().unwrap_or(start) } else { session.cell() };

    let lists_as = if session.tape.spoils() { session.tape.below(16) } else { query };
    let (targets, cells) = match lists_as {
        _ if flags & TILEMARCH_REQUEST_ALL_ENEMIES != 0 && !session.tape.spoils() => (vec![], vec![]),
        TILEMARCH_QUERY_APPROACH | TILEMARCH_QUERY_ATTACK_FROM | TILEMARCH_QUERY_COVER => {
            (some_units(session, 4), vec![])
        }
        TILEMARCH_QUERY_SIGHT => (some_units(session, 1), vec![]),
        TILEMARCH_QUERY_FIELD => (vec![], session.tape.list(4, |tape| tape.cell(board))),
        TILEMARCH_QUERY_STEER | TILEMARCH_QUERY_VALIDATE => (vec![], walk(session, start)),
        _ => (vec![], vec![]),
    };
    let ignore = if session.tape.one_in(6) { some_units(session, 3) } else { vec![] };
    let has_only = flags & TILEMARCH_REQUEST_HAS_ONLY != 0 || session.tape.spoils();
    let only = if has_only { some_units(session, 4) } else { vec![] };
    let most_overlaid = if session.tape.one_in(6) { 6 } else { 0 };
    let mut overlay = session.tape.list(most_overlaid, |tape| TilemarchOverlayCell {
        cell: if tape.one_in(3) { tape.beside(goal) } else { tape.cell(board) },
        extra: tape.cost(5),
        closed: tape.number(2),
    });
    overlay.extend(hemming);

    let Session { tape, memory, .. } = session;
    let most_risks = if flags & TILEMARCH_REQUEST_SAFEST != 0 || tape.spoils() { 12 } else { 0 };
    let risks: (Vec<_>, Vec<_>) =
        tape.list(most_risks, |tape| (tape.cell(board), tape.risk() as i32)).into_iter().unzip();
    let value_count = if query == TILEMARCH_QUERY_FIELD && tape.one_in(2) { cells.len() } else { 0 };
    let value_count = value_count + usize::from(tape.spoils());
    let values = Vec::from_iter((0..value_count).map(|_| tape.cost(9).wrapping_mul(tape.pick(&[1, -1]))));
    let named = query == TILEMARCH_QUERY_PATH && tape.one_in(5);
    let mut request = sized!(TilemarchRequest {
        query,
        flags,
        unit,
        start,
        goal,
        profile: tape.profile(),
        team: tape.team(),
        budget: if flags & TILEMARCH_REQUEST_HAS_BUDGET != 0 || tape.spoils() { tape.cost(40) } else { 0 },
        per_turn: if flags & TILEMARCH_REQUEST_HAS_PER_TURN != 0 || tape.spoils() {
            tape.cost(12)
        } else {
            0
        },
        radius: if query == TILEMARCH_QUERY_VISIBLE { tape.cost(12) } else { 0 },
        heuristic: if named { tape.number(6) } else { tape.or_extreme(0) },
    });
    if flags & TILEMARCH_REQUEST_AS_MOVE_POINTS != 0 || tape.spoils() {
        request.move_points = tape.cost(12);
    }
    let rearms = flags & TILEMARCH_REQUEST_AS_WEAPON != 0 || tape.spoils();
    if rearms || query == TILEMARCH_QUERY_AREA {
        (request.weapon_low, request.weapon_high) = (tape.number(32), tape.or_extreme(0));
        request.up = tape.levels(flags & TILEMARCH_REQUEST_HAS_UP != 0);
        request.down = tape.levels(flags & TILEMARCH_REQUEST_HAS_DOWN != 0);
    }
    if rearms || matches!(query, TILEMARCH_QUERY_AREA | TILEMARCH_QUERY_VISIBLE) {
        request.metric = tape.metric();
    }
    if query == TILEMARCH_QUERY_AREA || tape.spoils() {
        (request.shape, request.aim, request.reserved) =
            (tape.number(4), tape.cell(board), tape.or_extreme(0));
        request.weapon_flags_on = tape.pick(&[0, TILEMARCH_UNIT_NEEDS_SIGHT]);
        request.weapon_high |= tape.pick(&[0, 0, 0, 1 << 31]);
    }
    if rearms {
        let lobs = tape.one_in(3);
        request.lob = tape.levels(lobs);
        let [on, off] = tape.pick(&[[0, 0], [2, 4], [4, 0], [0, 6], [6, 0], [2, 2]]);
        (request.weapon_flags_on, request.weapon_flags_off) = (tape.or_extreme(on), tape.or_extreme(off));
    }
    (request.only, request.only_count) = memory.list(tape, &only);
    (request.ignore, request.ignore_count) = memory.list(tape, &ignore);
    (request.overlay, request.overlay_count) = memory.list(tape, &overlay);
    (request.targets, request.target_count) = memory.list(tape, &targets);
    (request.cells, request.cell_count) = memory.list(tape, &cells);
    (request.risk_cells, request.risk_count) = memory.list(tape, &risks.0);
    request.risks = memory.input(tape, &risks.1);
    (request.values, request.value_count) = memory.list(tape, &values);
    Question { request, ignore, overlay, targets, cells, only, risks, values }
}
