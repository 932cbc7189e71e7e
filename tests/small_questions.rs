//! A small question costs little on a large board. The cost is counted in cells visited, and not in time.

use std::collections::BTreeMap;
use tilemarch::*;

const SIDE: u32 = 600;
const START: Cell = Cell::new(300, 300);
/// The board has 360,000 cells.
const FEW: u32 = 8000;

fn open_country(grid: Grid, profile: &Profile) -> Map {
    let mut map = Map::new(grid, Area::new(0, 0, SIDE, SIDE)).unwrap();
    map.set_profile(0, profile).unwrap();
    map
}

/// Terrain 0 is open and terrain 1 impassable.
fn walker() -> Profile {
    Profile::new(&[1, 0])
}

fn fill(map: &mut Map, area: Area, terrain: u16) {
    map.set_terrain_area(area, &vec![terrain; (area.width * area.height) as usize]).unwrap();
}

fn soldier(map: &mut Map, cell: Cell, team: u8) -> UnitId {
    let mut unit = Unit::new(cell);
    (unit.team, unit.move_points, unit.weapon) = (team, 5, Weapon::new(&[1]).unwrap());
    map.add_unit(unit).unwrap()
}

fn assert_brief(
    mut ask: impl FnMut(&mut Searcher) -> (Summary, Option<Cell>),
    outcome: Outcome,
    end: Option<Cell>,
) {
    for kernels in [Kernels::Fastest, Kernels::General] {
        let (summary, last) = ask(&mut Searcher::with_kernels(kernels));
        assert_eq!((summary.outcome, last), (outcome, end), "{kernels:?}");
        assert!(summary.visited <= FEW, "{} cells with {kernels:?}", summary.visited);
    }
}

fn ending(answer: Result<Answer, Error>) -> (Summary, Option<Cell>) {
    let answer = answer.unwrap();
    (answer.summary(), answer.cells().next_back())
}

#[test]
fn a_mover_that_is_shut_in_approaches_without_a_flood() {
    for grid in [Grid::Square4, Grid::Square8, Grid::HexOddR] {
        for (by_enemies, outcome, end) in
            [(false, Outcome::Unreachable, None), (true, Outcome::Blocked, Some(START))]
        {
            let mut map = open_country(grid, &walker());
            let (mover, target) = (soldier(&mut map, START, 0), soldier(&mut map, Cell::new(308, 300), 1));
            for cell in Grid::Square8.neighbours(START) {
                if by_enemies { _ = soldier(&mut map, cell, 1) } else { map.set_terrain(cell, 1).unwrap() }
            }
            assert_brief(
                |searcher| ending(searcher.approach(&map, &Mover::unit(mover), &[target])),
                outcome,
                end,
            );
        }
    }
}

#[test]
fn a_link_far_away_does_not_blind_an_approach() {
    let mut map = open_country(Grid::Square4, &walker());
    map.edit_links([LinkEdit::add(Cell::new(0, 0), Cell::new(0, 9), 1)]).unwrap();
    let (mover, target) = (soldier(&mut map, START, 0), soldier(&mut map, Cell::new(500, 300), 1));
    let ask = |searcher: &mut Searcher| ending(searcher.approach(&map, &Mover::unit(mover), &[target]));
    assert_brief(ask, Outcome::Closer, Some(Cell::new(305, 300)));
}

#[test]
fn many_ladders_do_not_blind_a_long_path() {
    let mut map = open_country(Grid::Square4, &walker());
    map.edit_links((0..500).map(|x| LinkEdit::add(Cell::new(x, 0), Cell::new(x, 1), 2))).unwrap();
    let (mover, goal) = (Mover::at(START, 0, 0), Cell::new(550, 300));
    assert_brief(
        |searcher| ending(searcher.path(&map, &mover, goal, &PathOptions::default())),
        Outcome::Found,
        Some(goal),
    );
}

#[test]
fn the_stop_nearest_to_a_sealed_room_is_found_without_a_flood() {
    for (grid, y) in [(Grid::Square4, 300), (Grid::Square8, 298), (Grid::HexOddR, 300)] {
        let mut map = open_country(grid, &walker());
        fill(&mut map, Area::new(304, 298, 5, 5), 1);
        fill(&mut map, Area::new(305, 300, 2, 1), 0);
        let (bare, options) = (Mover::at(START, 0, 0), PathOptions::default().nearest(true));
        for mover in [bare, bare.safest(&Risks::NONE)] {
            let ask =
                |searcher: &mut Searcher| ending(searcher.path(&map, &mover, Cell::new(305, 300), &options));
            assert_brief(ask, Outcome::Partial, Some(Cell::new(303, y)));
        }
    }
}

#[test]
fn a_goal_behind_zones_that_end_the_move_is_refused_without_a_flood() {
    let mut profile = walker();
    profile.zone_stops = true;
    let (mut map, goal) = (open_country(Grid::Square4, &profile), Cell::new(310, 300));
    for (x, y) in [(-2, 0), (2, 0), (0, -2), (0, 2)] {
        soldier(&mut map, Cell::new(goal.x + x, goal.y + y), 1);
    }
    let ask = |searcher: &mut Searcher| {
        ending(searcher.path(&map, &Mover::at(START, 0, 0), goal, &PathOptions::default()))
    };
    assert_brief(ask, Outcome::Unreachable, None);
}

#[test]
fn the_safest_path_into_danger_is_found_without_a_flood() {
    let (map, goal) = (open_country(Grid::Square4, &walker()), Cell::new(310, 300));
    let cells: Vec<Cell> = Grid::Square4.disc(goal, 3).collect();
    let values = vec![2; cells.len()];
    let risks = Risks::new(&cells, &values);
    let (mover, options) = (Mover::at(START, 0, 0).safest(&risks), PathOptions::default());
    assert_brief(|searcher| ending(searcher.path(&map, &mover, goal, &options)), Outcome::Found, Some(goal));
    let mut searcher = Searcher::new();
    let path = searcher.path(&map, &mover, goal, &options).unwrap();
    assert_eq!(path.entries().map(|entry| entry.risk).collect::<Vec<_>>(), [0, 0, 0, 0, 0, 0, 0, 2, 4, 6, 8]);
}

#[test]
fn a_goal_amid_dear_cells_is_reached_without_a_flood() {
    let (map, goal) = (open_country(Grid::Square4, &walker()), Cell::new(306, 303));
    let ring =
        |radius, extra| Grid::Square4.ring(goal, radius).map(move |cell| OverlayCell::extra(cell, extra));
    for overlay in [ring(0, i32::MAX - 9), ring(0, 5000), ring(3, 5000)].map(Vec::from_iter) {
        let (mover, options) = (Mover::at(START, 0, 0).overlay(&overlay), PathOptions::default());
        let (mut searcher, mut judge) = (Searcher::new(), Searcher::new());
        let path = searcher.path(&map, &mover, goal, &options).unwrap();
        assert!(path.summary().visited <= 3 * FEW, "{:?}", path.summary());
        let flooded = judge.path(&map, &mover, goal, &options.heuristic(Heuristic::None)).unwrap();
        assert!(path.len() == 10 && path.entries().eq(flooded.entries()));
    }
}

#[test]
fn a_preparation_guides_an_approach_round_a_wall() {
    let mut map = open_country(Grid::Square4, &walker());
    fill(&mut map, Area::new(310, 100, 1, 500), 1);
    let (mover, target) = (soldier(&mut map, START, 0), soldier(&mut map, Cell::new(320, 300), 1));
    let mut searcher = Searcher::new();
    let (plain, end) = ending(searcher.approach(&map, &Mover::unit(mover), &[target]));
    map.prepare(0).unwrap();
    let (guided, guided_end) = ending(searcher.approach(&map, &Mover::unit(mover), &[target]));
    assert_eq!((guided.remaining, guided_end), (plain.remaining, end));
    assert!(guided.visited * 3 < plain.visited, "{guided:?} against {plain:?}");
}

#[test]
fn links_keep_their_order_through_many_single_edits() {
    let (mut map, mut rng, mut kept) =
        (open_country(Grid::Square4, &walker()), fastrand::Rng::with_seed(1), BTreeMap::new());
    let empty = map.hash();
    for round in 0..30_000 {
        let [from, to] = [(); 2].map(|()| Cell::new(rng.i32(0..9), rng.i32(0..9)));
        let (ends, cost) = ((from.y, from.x, to.y, to.x), rng.u32(1..9));
        if from != to && rng.u32(..30_000) > round {
            map.edit_links([*kept.entry(ends).insert_entry(LinkEdit::add(from, to, cost)).get()]).unwrap();
        } else {
            kept.remove(&ends);
            map.edit_links([LinkEdit::remove(from, to)]).unwrap();
        }
        if round % 1000 == 0 {
            assert!(map.links(map.area()).unwrap().eq(kept.values().copied()));
            let inner = kept.iter().filter(|((y, x, ..), _)| (2..5).contains(x) && (3..7).contains(y));
            assert!(map.links(Area::new(2, 3, 3, 4)).unwrap().eq(inner.map(|(_, &link)| link)));
        }
    }
    map.edit_links(kept.values().map(|link| LinkEdit::remove(link.cells().0, link.cells().1))).unwrap();
    assert_eq!((map.hash(), map.links(map.area()).unwrap().count()), (empty, 0));
}

#[test]
fn a_refusal_names_the_ids_that_have_been_used_up() {
    let mut map = open_country(Grid::Square4, &walker());
    let mut unit = Unit::new(START);
    unit.absent = true;
    let mut last = (0..65535).map(|_| map.add_unit(unit).unwrap()).max().unwrap();
    assert_eq!(
        map.add_unit(unit).unwrap_err().to_string(),
        "the number of units is 65536, past the limit of 65535"
    );
    for _ in 1..32768 {
        map.remove_unit(last).unwrap();
        last = map.add_unit(unit).unwrap();
    }
    map.remove_unit(last).unwrap();
    assert!(map.add_unit(unit).unwrap_err().to_string().contains("that has given all its 32768 ids"));
}
