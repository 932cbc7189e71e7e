//! Questions that have no answer, and how long a searcher keeps a range or a trace.

use crate::judge::{build, searcher};
use crate::support::floors::FLOOR;
use crate::support::question::{Effect, OverlayCell, Query, Question, Shape};
use crate::support::scene::{Area, Edit, Grid, Measure, Metric, Unit, cell};
use crate::worked::scene;
use tilemarch::ffi::*;

fn asking(query: Query) -> Question {
    Question { query, ..Question::default() }
}

#[test]
fn a_bad_question_gets_its_status_and_spoils_no_later_one() {
    let mut board = scene(Grid::Square4, "...");
    board.units.insert(0, Unit::new(cell(2, 0), 1));
    let (map, mut searcher, outside) = (build(&board), searcher(), cell(3, 0));
    let closed = |cell| OverlayCell { cell, extra: 0, closed: true };
    let overlay = vec![closed(cell(1, 0)), closed(outside)];
    let refusals = [
        (Question { start: outside, ..asking(Query::Path) }, TILEMARCH_ERROR_OFF_BOARD),
        (Question { overlay, ignore: vec![0], ..asking(Query::Path) }, TILEMARCH_ERROR_OFF_BOARD),
        (Question { goal: outside, ..asking(Query::Sight) }, TILEMARCH_ERROR_OFF_BOARD),
        (Question { goal: outside, ..asking(Query::ThreatAt) }, TILEMARCH_ERROR_OFF_BOARD),
        (Question { profile: 1, ..asking(Query::Range) }, TILEMARCH_ERROR_UNKNOWN_PROFILE),
        (asking(Query::Attack), TILEMARCH_ERROR_INVALID_ARGUMENT),
        (asking(Query::Approach), TILEMARCH_ERROR_INVALID_ARGUMENT),
        (asking(Query::Route), TILEMARCH_ERROR_INVALID_ARGUMENT),
    ];
    for (question, status) in refusals {
        assert_eq!(
            searcher.ask(&map, &question).map_err(|refusal| refusal.status),
            Err(status),
            "{question:?}"
        );
        assert_eq!(searcher.ask(&map, &asking(Query::Range)).unwrap().cells(), [cell(0, 0), cell(1, 0)]);
    }
}

#[test]
fn a_bad_floor_aim_or_metric_is_refused() {
    let mut board = scene(Grid::HexOddR, "...");
    (board.upper_floors, board.terrain, board.heights) = (1, vec![1; 6], vec![0; 6]);
    let (map, mut searcher, attic) = (build(&board), searcher(), cell(1, 2 * FLOOR));
    let aimed =
        |shape, aim| Question { effect: Effect { shape, aim, ..Effect::default() }, ..asking(Query::Area) };
    let measure = Measure { metric: Metric::Round, ..Measure::default() };
    let refusals = [
        (Question { start: attic, ..asking(Query::Range) }, TILEMARCH_ERROR_OFF_BOARD),
        (Question { goal: attic, ..asking(Query::Sight) }, TILEMARCH_ERROR_OFF_BOARD),
        (Question { goal: attic, ..asking(Query::Area) }, TILEMARCH_ERROR_OFF_BOARD),
        (aimed(Shape::Cone, attic), TILEMARCH_ERROR_OFF_BOARD),
        (aimed(Shape::Line, cell(0, 0)), TILEMARCH_ERROR_INVALID_ARGUMENT),
        (aimed(Shape::NarrowCone, cell(0, FLOOR)), TILEMARCH_ERROR_INVALID_ARGUMENT),
        (Question { measure, ..asking(Query::Area) }, TILEMARCH_ERROR_INVALID_ARGUMENT),
        (Question { measure, ..asking(Query::Visible) }, TILEMARCH_ERROR_INVALID_ARGUMENT),
    ];
    for (question, status) in refusals {
        let given = searcher.ask(&map, &question).map_err(|refusal| refusal.status);
        assert_eq!(given, Err(status), "{question:?}");
    }
}

#[test]
fn the_radius_is_limited_only_where_the_board_is_wide_enough_for_it_to_matter() {
    for (width, radius, seen) in [(256, i32::MAX, Some(256)), (257, 255, Some(256)), (257, 256, None)] {
        let map = build(&scene(Grid::Square4, &".".repeat(width)));
        let reply = searcher().ask(&map, &Question { radius, ..asking(Query::Visible) });
        let listed = reply.map(|reply| reply.entries.len()).map_err(|refusal| refusal.status);
        assert_eq!(listed, seen.ok_or(TILEMARCH_ERROR_LIMIT));
    }
}

#[test]
fn a_range_is_kept_until_the_next_range() {
    use Query::{Range, RangePath};
    for query in Query::ALL.into_iter().filter(|&query| query != Range) {
        let mut board = scene(Grid::Square4, ".../...");
        board.units.insert(0, Unit { points: 3, weapon: vec![1], ..Unit::new(cell(0, 0), 0) });
        let (mut map, mut searcher) = (build(&board), searcher());
        let unit = Question { unit: Some(0), goal: cell(2, 1), ..Question::default() };
        let read = Question { goal: unit.goal, ..asking(RangePath) };
        assert_eq!(searcher.ask(&map, &read).unwrap_err().status, TILEMARCH_ERROR_NO_RESULT);
        let path = searcher.ask(&map, &unit).unwrap();
        searcher.ask(&map, &Question { query: Range, ..unit.clone() }).unwrap();
        map.apply(&Edit::Terrain(Area::square(cell(1, 1), 1), vec![0])).unwrap();
        searcher.ask(&map, &Question { query, ..unit }).unwrap();
        assert_eq!(searcher.ask(&map, &read).unwrap(), path, "{query:?}");
    }
}

#[test]
fn a_trace_belongs_to_the_last_query_alone() {
    let (map, mut searcher) = (build(&scene(Grid::Square4, "..#")), searcher());
    let traced = Question { goal: cell(2, 0), nearest: true, trace: true, ..Question::default() };
    for next in [asking(Query::Path), asking(Query::Range), Question { profile: 1, ..traced.clone() }] {
        searcher.ask(&map, &traced).unwrap();
        assert_eq!(searcher.trace().unwrap().iter().map(|visit| visit.g).collect::<Vec<_>>(), [0, 1]);
        assert_eq!(searcher.ask(&map, &next).is_ok(), next.profile == 0);
        assert_eq!(searcher.trace().unwrap_err().status, TILEMARCH_ERROR_NO_RESULT, "{next:?}");
    }
}

#[test]
fn a_clone_lends_its_preparation_only_while_the_costs_and_links_match() {
    let edits = [
        (Edit::Unit(0, Unit::new(cell(0, 0), 0)), true),
        (Edit::Terrain(Area::square(cell(1, 0), 1), vec![1]), false),
        (Edit::Link(cell(0, 0), cell(2, 0), Some(1)), false),
    ];
    for (edit, lends) in edits {
        let mut map = build(&scene(Grid::Square4, ".#."));
        let mut clone = map.try_clone().unwrap();
        assert!(map.adopt_preparation(0, &clone).is_err(), "the clone is not prepared yet");
        clone.apply(&Edit::Prepare(0)).unwrap();
        map.apply(&edit).unwrap();
        assert_eq!(map.adopt_preparation(0, &clone).is_ok(), lends, "{edit:?}");
    }
}
