//! Jump point search gives the path of the general loop, cell for cell.

use fastrand::Rng;
use tilemarch::{
    Area, Cell, Corners, Grid, Kernel, Kernels, Map, Mover, Outcome, PathOptions, Preparation, Profile,
    Searcher, Summary, Unit, UnitId,
};

const CLOSED: u16 = 0;
const OPEN: u16 = 1;
const DEAR: u16 = 2;

/// Weights for which the default path on square8 is a chain of jumps, and some for which it is not.
const PROVED: [(u16, u16); 6] = [(1, 1), (2, 3), (10, 14), (985, 1393), (100, 199), (100, 101)];
const UNPROVED: [(u16, u16); 3] = [(1, 2), (2, 5), (3, 2)];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Plan {
    Open,
    Blocks,
    Rooms,
    Maze,
    /// So many cells in a thousand are closed.
    Clutter(u32),
}

const PLANS: [Plan; 7] = [
    Plan::Open,
    Plan::Blocks,
    Plan::Rooms,
    Plan::Maze,
    Plan::Clutter(5),
    Plan::Clutter(40),
    Plan::Clutter(200),
];

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

/// The seeds of a test, scaled as in the other property tests.
fn seeds(count: u32) -> std::ops::Range<u64> {
    let scale: f64 = std::env::var("TILEMARCH_CASES").map_or(1.0, |scale| scale.parse().unwrap());
    0..(f64::from(count) * scale.max(1.0)) as u64
}

/// Sets the part of a rectangle that is on the board.
fn fill(map: &mut Map, corner: Cell, (width, height): (i32, i32), terrain: u16) {
    let (width, height) =
        (width.min(map.area().width as i32 - corner.x), height.min(map.area().height as i32 - corner.y));
    if width > 0 && height > 0 {
        let area = Area::new(corner.x, corner.y, width as u32, height as u32);
        map.set_terrain_area(area, &vec![terrain; (width * height) as usize]).unwrap();
    }
}

fn any_cell(map: &Map, rng: &mut Rng) -> Cell {
    Cell::new(rng.i32(0..map.area().width as i32), rng.i32(0..map.area().height as i32))
}

fn board(grid: Grid, (width, height): (i32, i32), plan: Plan, profile: &Profile, rng: &mut Rng) -> Map {
    let mut map = Map::new(grid, Area::new(0, 0, width as u32, height as u32)).unwrap();
    let closed = if let Plan::Clutter(closed) = plan { closed } else { 0 };
    let terrain: Vec<u16> = (0..width * height).map(|_| (rng.u32(..1000) >= closed).into()).collect();
    map.set_terrain_area(map.area(), &terrain).unwrap();
    map.set_profile(0, profile).unwrap();
    let pitch = rng.i32(4..20);
    let corners =
        (0..=height / pitch).flat_map(|y| (0..=width / pitch).map(move |x| Cell::new(x * pitch, y * pitch)));
    for corner in corners {
        match plan {
            Plan::Blocks if rng.bool() => {
                let corner = any_cell(&map, rng);
                fill(&mut map, corner, (rng.i32(1..pitch), rng.i32(1..pitch)), CLOSED);
            }
            Plan::Rooms => {
                fill(&mut map, corner, (pitch, 1), CLOSED);
                fill(&mut map, corner, (1, pitch), CLOSED);
                fill(&mut map, Cell::new(corner.x + rng.i32(1..pitch), corner.y), (rng.i32(1..3), 1), OPEN);
                fill(&mut map, Cell::new(corner.x, corner.y + rng.i32(1..pitch)), (1, rng.i32(1..3)), OPEN);
            }
            Plan::Maze => fill(&mut map, corner, pick(rng, &[(pitch + 1, 1), (1, pitch + 1)]), CLOSED),
            _ => {}
        }
    }
    map
}

fn profile((straight, diagonal): (u16, u16), cost: u16) -> Profile {
    let mut profile = Profile::new(&[0, cost, cost + 1]);
    (profile.straight, profile.diagonal) = (straight, diagonal);
    profile
}

/// Puts a friend or an enemy of team 0 on a cell, if it is free.
fn deploy(map: &mut Map, cell: Cell, rng: &mut Rng) -> Option<UnitId> {
    let mut unit = Unit::new(cell);
    (unit.team, unit.size) = (rng.u8(..2), pick(rng, &[1, 1, 1, 2, 3]));
    map.add_unit(unit).ok()
}

struct Judge {
    general: Searcher,
    fast: [Searcher; 2],
}

impl Judge {
    fn new() -> Self {
        let fast = [Kernels::Fastest, Kernels::Portable].map(Searcher::with_kernels);
        Self { general: Searcher::with_kernels(Kernels::General), fast }
    }

    /// The default path, and the summary that the fastest kernels gave with it.
    #[track_caller]
    fn check(
        &mut self,
        map: &Map,
        mover: &Mover,
        goal: Cell,
        options: PathOptions,
        case: &str,
    ) -> (Vec<Cell>, Summary) {
        let ask = |searcher: &mut Searcher, options: PathOptions| {
            let answer = searcher.path(map, mover, goal, &options).unwrap();
            (answer.entries().map(|entry| (entry.cell, entry.value)).collect::<Vec<_>>(), answer.summary())
        };
        let (path, expected) = ask(&mut self.general, options);
        let cells: Vec<_> = path.iter().map(|&(cell, _)| cell).collect();
        let [summary, _] = self.fast.each_mut().map(|searcher| {
            let case = format!("{case}: {mover:?} to {goal:?}, {options:?}");
            let (found, summary) = ask(searcher, options);
            assert_eq!((summary.outcome, &found), (expected.outcome, &path), "{case}");
            let (any, other) = ask(searcher, options.any_optimal(true));
            assert_eq!(
                (other.outcome, other.cost, any.last()),
                (expected.outcome, expected.cost, path.last()),
                "{case}"
            );
            if other.outcome == Outcome::Found {
                let any: Vec<_> = any.iter().map(|&(cell, _)| cell).collect();
                let judged = self.general.validate(map, mover, other.cost, &any).unwrap().summary();
                assert_eq!((judged.reason, judged.cost), (None, other.cost), "{case}");
            }
            summary
        });
        (cells, summary)
    }
}

#[test]
fn the_default_path_is_that_of_the_general_loop() {
    let mut judge = Judge::new();
    // By grid, plan and whether the profile was prepared.
    let (mut jumped, mut flooded) = ([[[0; 2]; PLANS.len()]; 2], 0);
    for seed in seeds(84) {
        let rng = &mut Rng::with_seed(seed);
        let (grid, plan) = (seed as usize % 2, seed as usize / 2 % PLANS.len());
        let mut rules = profile(pick(rng, &PROVED), pick(rng, &[1, 1, 7]));
        (rules.cross_friends, rules.cross_enemies) = (rng.u8(..4) > 0, rng.u8(..8) == 0);
        let size = (pick(rng, &[65, 96, 97, 130, 260]), pick(rng, &[65, 66, 96, 129]));
        let size = pick(rng, &[size, (size.1, size.0)]);
        let mut map = board([Grid::Square4, Grid::Square8][grid], size, PLANS[plan], &rules, rng);
        let cells: Vec<_> = (0..pick(rng, &[0, 4, 12, 60])).map(|_| any_cell(&map, rng)).collect();
        let mut units: Vec<_> = cells.into_iter().filter_map(|cell| deploy(&mut map, cell, rng)).collect();
        let (mut start, mut goal) = (any_cell(&map, rng), any_cell(&map, rng));
        for round in 0..24 {
            if round >= 10 && map.preparation(0) != Ok(Preparation::Ready) && (round == 10 || rng.bool()) {
                map.prepare(0).unwrap();
            }
            let ignored = &units[..units.len().min(pick(rng, &[0, 0, 3]))];
            let (mover, case) =
                (Mover::at(start, 0, 0).ignoring(ignored), format!("seed {seed}, round {round}"));
            let (path, summary) = judge.check(&map, &mover, goal, PathOptions::default(), &case);
            let is_prepared = map.preparation(0) == Ok(Preparation::Ready);
            jumped[grid][plan][usize::from(is_prepared)] += u32::from(summary.kernel == Kernel::Jump);
            flooded += u32::from(summary.kernel == Kernel::Wavefront);
            assert!(![Kernel::Buckets, Kernel::General].contains(&summary.kernel), "{case}");
            if round % 3 == 0 {
                let budget = pick(rng, &[summary.cost, summary.cost.saturating_sub(1), summary.cost / 2]);
                judge.check(&map, &mover, goal, PathOptions::default().budget(budget), &case);
            }
            // An edit matters most on the last path or beside it.
            let at = if path.is_empty() { goal } else { pick(rng, &path) };
            let near = Cell::new((at.x + rng.i32(-1..2)).max(0), (at.y + rng.i32(-1..2)).max(0));
            match rng.u8(..8) {
                0 | 1 => units.extend(deploy(&mut map, near, rng)),
                2 if !units.is_empty() => _ = map.move_unit(pick(rng, &units), at),
                3 | 4 => fill(&mut map, near, pick(rng, &[(1, 1), (1, 5), (6, 1)]), CLOSED),
                5 => fill(&mut map, near, (rng.i32(1..4), rng.i32(1..4)), OPEN),
                _ => {}
            }
            if path.is_empty() || rng.u8(..3) == 0 {
                (start, goal) = (any_cell(&map, rng), any_cell(&map, rng));
                if rng.u8(..4) == 0 {
                    goal = Cell::new(start.x + rng.i32(-4..5), start.y + rng.i32(-4..5));
                }
            }
        }
    }
    for (number, plan) in PLANS.into_iter().enumerate() {
        // On square4, clutter is flooded instead.
        let grids = &jumped[usize::from(matches!(plan, Plan::Clutter(_)))..];
        assert!(
            grids.iter().flat_map(|plans| plans[number]).all(|count| count >= 10),
            "{plan:?}: {jumped:?}"
        );
    }
    assert!(flooded >= 100, "{flooded}");
}

#[test]
fn a_preparation_is_repaired_as_doors_close_and_open() {
    let (mut judge, rng) = (Judge::new(), &mut Rng::with_seed(1));
    for grid in [Grid::Square4, Grid::Square8] {
        let mut map = board(grid, (120, 120), Plan::Rooms, &profile((985, 1393), 1), rng);
        let (mover, goal) = (Mover::at(Cell::new(1, 1), 0, 0), Cell::new(118, 118));
        map.set_terrain(goal, OPEN).unwrap();
        map.prepare(0).unwrap();
        let (path, before) = judge.check(&map, &mover, goal, PathOptions::default(), "prepared");
        for &door in path[1..].iter().step_by(7) {
            for terrain in [CLOSED, OPEN] {
                map.set_terrain(door, terrain).unwrap();
                assert_eq!(map.preparation(0), Ok(Preparation::Ready));
                let (_, summary) = judge.check(&map, &mover, goal, PathOptions::default(), "a door");
                assert!(
                    terrain == CLOSED
                        || (summary.kernel == Kernel::Jump && summary.visited <= before.visited + 4)
                );
            }
        }
    }
}

#[test]
fn an_edit_too_large_to_repair_leaves_the_preparation_stale() {
    let (mut judge, rng) = (Judge::new(), &mut Rng::with_seed(0));
    let mut map = board(Grid::Square8, (100, 100), Plan::Clutter(5), &profile((10, 14), 1), rng);
    map.prepare(0).unwrap();
    let terrain = map.terrain_area(map.area()).unwrap().enumerate();
    let pillars: Vec<_> =
        terrain.map(|(cell, id)| if cell % 4 == 1 && cell / 100 % 4 == 1 { CLOSED } else { id }).collect();
    map.set_terrain_area(map.area(), &pillars).unwrap();
    for state in [Preparation::Stale, Preparation::Ready] {
        assert_eq!(map.preparation(0), Ok(state));
        let (_, summary) = judge.check(
            &map,
            &Mover::at(Cell::new(0, 0), 0, 0),
            Cell::new(99, 70),
            PathOptions::default(),
            "pillars",
        );
        assert_eq!(summary.kernel, Kernel::Jump);
        map.prepare(0).unwrap();
    }
}

#[test]
fn other_weights_and_corner_rules_go_to_the_buckets() {
    let (mut judge, rng) = (Judge::new(), &mut Rng::with_seed(0));
    for corners in [Corners::Strict, Corners::OneSide, Corners::Free] {
        for weights in PROVED.into_iter().chain(UNPROVED) {
            let mut rules = profile(weights, 1);
            rules.corners = corners;
            let mut map = board(Grid::Square8, (70, 90), pick(rng, &PLANS[..5]), &rules, rng);
            let ends = [Cell::new(1, 2), Cell::new(66, 85)];
            fill(&mut map, ends[0], (66, 1), OPEN);
            fill(&mut map, Cell::new(66, 2), (1, 84), OPEN);
            let is_proved = corners == Corners::Strict && PROVED.contains(&weights);
            for _ in 0..2 {
                let case = format!("{corners:?}, {weights:?}");
                let (path, summary) =
                    judge.check(&map, &Mover::at(ends[0], 0, 0), ends[1], PathOptions::default(), &case);
                assert_eq!(summary.kernel, if is_proved { Kernel::Jump } else { Kernel::Buckets }, "{case}");
                deploy(&mut map, path[path.len() / 2], rng);
                map.prepare(0).unwrap();
            }
        }
    }
}

#[test]
fn edits_made_while_costs_differ_are_seen_once_they_are_the_same_again() {
    let mut judge = Judge::new();
    for seed in seeds(12) {
        let rng = &mut Rng::with_seed(seed);
        let grid = pick(rng, &[Grid::Square4, Grid::Square8]);
        let mut map = board(grid, (100, 70), Plan::Open, &profile((10, 14), 1), rng);
        let (mover, goal, swamp) = (Mover::at(Cell::new(0, 0), 0, 0), Cell::new(99, 69), Cell::new(0, 69));
        map.set_terrain(swamp, DEAR).unwrap();
        for _ in 0..6 {
            let (path, summary) = judge.check(&map, &mover, goal, PathOptions::default(), "with a swamp");
            assert_eq!(summary.kernel, Kernel::Buckets);
            deploy(&mut map, pick(rng, &path[9..90]), rng);
            fill(&mut map, pick(rng, &path[9..90]), (rng.i32(1..4), 1), CLOSED);
        }
        map.set_terrain(swamp, OPEN).unwrap();
        let (_, summary) = judge.check(&map, &mover, goal, PathOptions::default(), "without");
        assert_eq!(summary.kernel, Kernel::Jump);
    }
}

#[test]
fn a_near_goal_behind_a_wall_is_found_on_a_wide_board() {
    let (mut judge, rng) = (Judge::new(), &mut Rng::with_seed(0));
    for grid in [Grid::Square4, Grid::Square8] {
        let mut map = board(grid, (2100, 300), Plan::Open, &profile((2, 3), 1), rng);
        for reach in [0, 5, 11, 12, 13, 14, 15, 16, 50, 56, 140] {
            fill(&mut map, Cell::new(1000, 150 - reach), (1, 2 * reach + 1), CLOSED);
            let (mover, goal) = (Mover::at(Cell::new(999, 150), 0, 0), Cell::new(1001, 150));
            let (_, summary) = judge.check(&map, &mover, goal, PathOptions::default(), "a wall");
            assert_eq!((summary.outcome, summary.kernel), (Outcome::Found, Kernel::Jump));
            assert!(summary.visited < 100, "{summary:?}");
            judge.check(&map, &mover, goal, PathOptions::default().budget(summary.cost - 1), "a budget");
        }
    }
}
