//! Prepared and repaired answers are those of the general loop, which reads no landmark.

use crate::land::{CHASM, Change, Land, ROCK, Rule};
use tilemarch::{Answer, Cell, Kernel, Kernels, Map, Mover, PathOptions, Preparation, Searcher, Summary};

const SIDE: i32 = 66;

fn told(answer: Answer) -> impl PartialEq + std::fmt::Debug + use<> {
    let Summary { outcome, cost, remaining, turns, unit, .. } = answer.summary();
    let entries: Vec<_> = answer.entries().map(|entry| (entry.cell, entry.value, entry.ends_turn)).collect();
    (outcome, cost, remaining, turns, unit, entries)
}

struct Judge {
    fast: Searcher,
    general: Searcher,
    unprepared: Map,
    /// The paths and routes that the bucket kernel found.
    found: usize,
}

impl Judge {
    fn new(land: &Land) -> Self {
        let unprepared = land.map.try_clone().unwrap();
        Self {
            fast: Searcher::new(),
            general: Searcher::with_kernels(Kernels::General),
            unprepared,
            found: 0,
        }
    }

    /// Edits the land, and alike the map that has never been prepared.
    fn change(&mut self, land: &mut Land, change: Change, cell: Cell) {
        let rng = land.rng.clone();
        for _ in 0..2 {
            land.rng = rng.clone();
            land.change(change, cell);
            std::mem::swap(&mut land.map, &mut self.unprepared);
        }
    }

    /// Compares a path, a route and an approach of some unit, and returns the path.
    fn compare(&mut self, land: &mut Land, context: &str) -> Vec<Cell> {
        let (place, goal) = (land.rng.usize(..land.units.len()), land.anywhere());
        let mover = Mover::unit(land.units[place]).overlay(&land.overlay);
        let targets = [1, 3].map(|after| land.units[(place + after) % land.units.len()]);
        let per_turn = land.rng.u32(2 * land.pace..=8 * land.pace);
        let points = land.rng.u32(0..=per_turn + land.pace);
        let mut cells = vec![];
        for query in ["route", "approach", "path"] {
            let mut ask = |searcher: &mut Searcher, map: &Map| {
                let answer = match query {
                    "route" => searcher.route(map, &mover, goal, points, per_turn),
                    "approach" => searcher.approach(map, &mover, &targets),
                    _ => searcher.path(map, &mover, goal, &PathOptions::default()),
                };
                let answer = answer.unwrap();
                self.found += usize::from(answer.summary().kernel == Kernel::Buckets && !answer.is_empty());
                cells = answer.cells().collect();
                told(answer)
            };
            let expected = ask(&mut self.general, &self.unprepared);
            assert_eq!(ask(&mut self.fast, &self.unprepared), expected, "unprepared {query}, {context}");
            assert_eq!(ask(&mut self.fast, &land.map), expected, "prepared {query}, {context}");
        }
        cells
    }
}

/// Makes each kind of edit on a cheapest path, where it matters most. Returns how many were repaired, and how many
/// answers the bucket kernel found.
fn journey(seed: u64, rules: &[Rule]) -> [usize; 2] {
    let mut land = Land::new(seed, SIDE, rules);
    let (mut judge, mut repaired) = (Judge::new(&land), 0);
    land.map.prepare(0).unwrap();
    for change in Change::ALL {
        let context = format!("seed {seed}, {rules:?}, before {change:?}");
        let path = judge.compare(&mut land, &context);
        let cell = path.get(path.len() / 2).copied().unwrap_or_else(|| land.anywhere());
        judge.change(&mut land, change, cell);
        match land.map.preparation(0).unwrap() {
            Preparation::Ready => repaired += 1,
            _ => land.map.prepare(0).unwrap(),
        }
    }
    (0..3).for_each(|_| _ = judge.compare(&mut land, &format!("seed {seed}, {rules:?}, at the end")));
    [repaired, judge.found]
}

fn sum(counts: impl Iterator<Item = [usize; 2]>) -> [usize; 2] {
    counts.fold([0; 2], |[a, b], [c, d]| [a + c, b + d])
}

#[test]
fn each_rule_alone_and_each_edit_keep_the_answers() {
    for rule in Rule::ALL {
        let [repaired, found] = sum((0..4).map(|seed| journey(seed, &[rule])));
        assert!(found > 20, "{rule:?}: the kernel found only {found} answers");
        assert!(repaired >= 3 * Change::ALL.len(), "{rule:?}: only {repaired} edits were repaired");
    }
}

#[test]
fn rules_together_and_each_edit_keep_the_answers() {
    let [repaired, found] = sum((0..32).map(|seed| {
        let mut rng = fastrand::Rng::with_seed(!seed);
        journey(seed, &Vec::from_iter(Rule::ALL.into_iter().filter(|_| rng.bool())))
    }));
    assert!(repaired > 300 && found > 300, "{repaired} edits were repaired, and {found} answers found");
}

/// The search stops among the many cells that are as good as the goal, and some of those lie behind obstacles.
#[test]
fn routes_over_nearly_open_ground_keep_the_tie_rule() {
    let (mut fast, mut general) = (Searcher::new(), Searcher::with_kernels(Kernels::General));
    for seed in 0..24 {
        let mut land =
            Land::new(seed, 120, &[Rule::PassOnly, [Rule::Zones, Rule::Overlay][seed as usize / 4 % 2]]);
        let odds = [20, 200, 2000][seed as usize % 3];
        let terrain =
            [(); 120 * 120].map(|()| [ROCK, CHASM].get(land.rng.usize(..odds)).copied().unwrap_or(1));
        land.map.set_terrain_area(land.map.area(), &terrain).unwrap();
        if seed >= 16 {
            land.map.prepare(0).unwrap();
        }
        for _ in 0..6 {
            let (start, goal) = (land.anywhere(), land.anywhere());
            let (start, goal) = (Cell::new(start.x / 8, start.y), Cell::new(119 - goal.x / 8, goal.y));
            let (start, goal) = if land.rng.bool() { (start, goal) } else { (goal, start) };
            let (mover, points) =
                (Mover::at(start, 0, 0), [land.rng.u32(..9), land.rng.u32(2..30)].map(|steps| 2 * steps));
            let ask = |searcher: &mut Searcher| {
                told(searcher.route(&land.map, &mover, goal, points[0], points[1]).unwrap())
            };
            assert_eq!(
                ask(&mut fast),
                ask(&mut general),
                "seed {seed}, {start:?} to {goal:?} with {points:?}"
            );
        }
    }
}

#[test]
fn a_copy_undoes_a_repair_and_redoes_it() {
    let mut land = Land::new(0, SIDE, &[Rule::Roads, Rule::Walls]);
    let mut judge = Judge::new(&land);
    land.map.prepare(0).unwrap();
    let both =
        |land: &Land, judge: &Judge| [&land.map, &judge.unprepared].map(|map| map.try_clone().unwrap());
    for change in Change::ALL {
        let (before, cell) = (both(&land, &judge), land.anywhere());
        judge.change(&mut land, change, cell);
        for [prepared, unprepared] in [before, both(&land, &judge)] {
            land.map.copy_from(&prepared).unwrap();
            judge.unprepared.copy_from(&unprepared).unwrap();
            assert_eq!(land.map.preparation(0), prepared.preparation(0));
            (0..4).for_each(|_| _ = judge.compare(&mut land, &format!("{change:?}")));
        }
    }
}

#[test]
fn an_adopted_preparation_catches_up_with_walls_roads_and_heights() {
    for (seed, change) in (0..).zip([Change::RemoveWalls, Change::BuildRoad, Change::Level]) {
        let mut land = Land::new(seed, SIDE, &[Rule::Roads, Rule::Walls, Rule::Heights]);
        let (mut judge, mut clone) = (Judge::new(&land), land.map.try_clone().unwrap());
        clone.prepare(0).unwrap();
        for _ in 0..3 {
            let cell = land.anywhere();
            judge.change(&mut land, change, cell);
        }
        land.map.adopt_preparation(0, &clone).unwrap();
        assert_eq!(land.map.preparation(0), Ok(Preparation::Ready), "{change:?}");
        (0..20).for_each(|_| _ = judge.compare(&mut land, &format!("{change:?}")));
    }
}
