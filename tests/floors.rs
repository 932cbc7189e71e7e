//! Boards with floors: their limits, and each kernel against the general loop.

use fastrand::Rng;
use std::collections::HashSet;
use tilemarch::*;

const AREA: Area = Area::new(-3, -2, 6, 5);

fn refusal<T: std::fmt::Debug>(result: Result<T, Error>) -> String {
    result.unwrap_err().to_string()
}

#[test]
fn a_cell_gives_back_its_column_and_floor() {
    for (y, floor) in [(0, 0), (-32768, 0), (32767, 0), (-1, 1), (-32768, 15), (32767, 15)] {
        let cell = Cell::on_floor(7, y, floor);
        assert_eq!((cell.column(), cell.floor()), (Cell::new(7, y), floor as i32));
        assert_eq!(Area::new(7, y, 1, 1).on_floor(3).on_floor(floor).y, cell.y);
    }
}

#[test]
fn each_limit_of_a_board_with_floors_is_named() {
    let board = |area, floors, storey| Map::with_floors(Grid::Square4, area, floors, storey);
    assert!(board(AREA, 16, 65535).is_ok() && board(AREA, 1, 2).is_ok());
    assert_eq!(refusal(board(AREA, 17, 4)), "the number of floors is 17, past the limit of 16");
    assert_eq!(refusal(board(AREA, 0, 4)), "the number of floors is 0, but must be from 1 to 16");
    assert_eq!(refusal(board(AREA, 2, 1)), "the storey is 1, but must be from 2 to 65535");
    assert!(board(Area::new(0, 32763, 1, 5), 2, 4).is_ok() && board(Area::new(0, 32764, 1, 5), 1, 4).is_ok());
    for y in [32764, -32769] {
        let message = format!("the y of a board with floors is {y}, but must be from -32768 to 32763");
        assert_eq!(refusal(board(Area::new(0, y, 1, 5), 2, 4)), message);
    }
    let message = "the number of cells is 16793600, past the limit of 16777216";
    assert_eq!(refusal(board(Area::new(0, 0, 1024, 1025), 16, 4)), message);
}

#[test]
fn a_floor_that_the_board_lacks_is_named() {
    let mut map = Map::with_floors(Grid::Square4, AREA, 2, 4).unwrap();
    map.set_profile(0, &Profile::default()).unwrap();
    let hash = map.hash();
    for floor in [2, 65536, u32::MAX] {
        assert!(refusal(map.set_terrain(Cell::on_floor(0, 0, floor), 1)).contains("has no floor"));
        assert!(
            refusal(map.set_terrain_area(AREA.on_floor(floor), &[1; 30]))
                .contains("a floor that the board lacks")
        );
    }
    let mut straddler = Unit::new(Cell::new(0, 2));
    straddler.size = 4;
    assert!(matches!(map.add_unit(straddler), Err(Error::AreaOffBoard { .. })));
    assert_eq!(map.hash(), hash);
}

#[test]
fn the_far_corner_of_the_tallest_board_can_be_reached() {
    let mut map = Map::with_floors(Grid::Square4, Area::new(0, 24576, 2, 8192), 16, 2).unwrap();
    map.set_profile(0, &Profile::new(&[1, 1])).unwrap();
    let cells = [Cell::on_floor(0, 32767, 14), Cell::on_floor(1, 32767, 15)];
    cells.iter().for_each(|&cell| map.set_terrain(cell, 1).unwrap());
    let mut bytes = Vec::new();
    map.save(&mut bytes).unwrap();
    let (loaded, mut searcher) = (Map::load(&bytes).unwrap(), Searcher::new());
    assert_eq!((loaded.hash(), loaded.floors(), loaded.storey()), (map.hash(), 16, 2));
    let path = searcher.path(&loaded, &Mover::at(cells[0], 0, 0), cells[1], &PathOptions::default()).unwrap();
    assert_eq!(path.cells().collect::<Vec<_>>(), cells);
}

#[test]
fn a_path_too_dear_to_return_is_an_error_as_on_one_floor() {
    let (mut map, mut profile) =
        (Map::with_floors(Grid::Square8, AREA, 2, 4).unwrap(), Profile::new(&[65535]));
    (profile.straight, profile.diagonal) = (65535, 65535);
    map.set_profile(0, &profile).unwrap();
    let (mover, mut searcher) = (Mover::at(Cell::new(0, 0), 0, 0), Searcher::new());
    let path = searcher.path(&map, &mover, Cell::new(0, 2), &PathOptions::default());
    assert_eq!(path.unwrap_err(), Error::CostOverflow);
}

struct Town {
    map: Map,
    rng: Rng,
}

impl Town {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let grids = [Grid::Square4, Grid::Square4, Grid::Square8, Grid::HexOddR, Grid::HexEvenQ];
        let side = [7, 20, 20, 33, 70][rng.usize(..5)];
        let area = Area::new(rng.i32(-3..3), rng.i32(-3..3), side + rng.u32(..3), side - rng.u32(..3));
        let map = Map::with_floors(grids[rng.usize(..5)], area, rng.u32(2..5), 3).unwrap();
        let mut town = Self { map, rng };
        town.build();
        town
    }

    fn cell(&mut self) -> Cell {
        let (Area { x, y, width, height }, rng) = (self.map.area(), &mut self.rng);
        let column = Cell::new(x + rng.i32(0..width as i32), y + rng.i32(0..height as i32));
        let cell = Cell::on_floor(column.x, column.y, rng.u32(..self.map.floors()));
        if self.map.terrain(cell) == Ok(0) && rng.u8(..20) > 0 { column } else { cell }
    }

    fn build(&mut self) {
        let (area, is_simple) = (self.map.area(), self.rng.bool());
        let (cells, rng) = ((area.width * area.height) as usize, &mut self.rng);
        for floor in 0..self.map.floors() {
            let roofs: Vec<bool> = (0..64).map(|_| floor == 0 || rng.u8(..3) == 0).collect();
            let is_built = |cell: usize| {
                roofs[(cell % area.width as usize / 4 + 9 * (cell / area.width as usize / 4)) % 64]
            };
            let terrain: Vec<u16> = (0..cells)
                .map(|cell| u16::from(is_built(cell)) * [1, 1, 1, 1, 2, 2, 3, 0][rng.usize(..8)])
                .collect();
            let heights: Vec<i16> = (0..cells).map(|_| [0, 0, 0, 0, 1, 1, 2][rng.usize(..7)]).collect();
            self.map.set_terrain_area(area.on_floor(floor), &terrain).unwrap();
            self.map.set_height_area(area.on_floor(floor), &heights).unwrap();
        }
        let mut profile = Profile::default();
        (profile.climb, profile.drop) = (Some(rng.u16(1..3)), rng.bool().then_some(2));
        (profile.zone_stops, profile.cross_friends, profile.headroom) =
            (rng.bool(), rng.bool(), rng.u16(1..3));
        if !is_simple {
            (profile.straight, profile.diagonal) = [(1, 1), (2, 3), (10, 14)][rng.usize(..3)];
            (profile.climb_cost, profile.zone_leave_cost) = (rng.u32(..3), rng.u32(..2));
            profile.edges = vec![(2, Crossing::default().with_extra(1))];
        }
        self.map.set_profile(0, &profile).unwrap();
        for _ in 0..if is_simple { 0 } else { self.rng.u32(..6) } {
            let (from, far) = (self.cell(), self.cell());
            let to = if self.rng.bool() {
                far
            } else {
                Cell::on_floor(from.x, from.column().y, far.floor() as u32)
            };
            self.map
                .edit_links([LinkEdit::add(from, to, self.rng.u32(1..9)).of_kind(2 * self.rng.u8(..2))])
                .unwrap();
        }
        for team in 0..12 {
            let mut unit = Unit::new(self.cell());
            (unit.team, unit.zone_by_step) = (team % 2, self.rng.bool());
            unit.size = 1 + u8::from(!is_simple && team == 0);
            // A unit with no room is left out.
            _ = self.map.add_unit(unit);
        }
    }
}

fn whole(answer: Result<Answer, Error>) -> (Outcome, Vec<Entry>) {
    let answer = answer.unwrap();
    (answer.summary().outcome, answer.entries().collect())
}

#[test]
fn every_kernel_gives_the_paths_and_ranges_of_the_general_loop() {
    let (mut judge, mut changed_floors) = (Searcher::with_kernels(Kernels::General), HashSet::new());
    let mut searchers = [Searcher::new(), Searcher::with_kernels(Kernels::Portable)];
    for seed in 0..90 {
        let mut town = Town::new(seed);
        let units: Vec<UnitId> = town.map.units().map(|(id, _)| id).collect();
        for round in 0..12 {
            let searcher = &mut searchers[round % 2];
            let (cell, goal, terrain) = (town.cell(), town.cell(), town.rng.u16(..3));
            town.map.set_terrain(cell, terrain).unwrap();
            let overlay = [OverlayCell::extra(town.cell(), 2), OverlayCell::closed(town.cell())];
            let mover = units.get(round).map_or(Mover::at(cell, 0, 0), |&id| Mover::unit(id));
            let (mover, map) = (mover.overlay(&overlay[..2 * usize::from(round % 5 == 4)]), &town.map);
            let budget = town.rng.u32(2..20) * u32::from(map.profile(0).unwrap().straight);
            let range = whole(judge.range(map, &mover, budget));
            assert_eq!(whole(searcher.range(map, &mover, budget)), range, "{seed} {round}");
            let near = range.1[town.rng.usize(..range.1.len())].cell;
            for (goal, options) in
                [(goal, PathOptions::default()), (near, PathOptions::default().budget(budget))]
            {
                let answer = searcher.path(map, &mover, goal, &options).unwrap();
                if answer.cells().any(|cell| cell.floor() != goal.floor()) {
                    changed_floors.insert(format!("{:?}", answer.summary().kernel));
                }
                assert_eq!(
                    whole(Ok(answer)),
                    whole(judge.path(map, &mover, goal, &options)),
                    "{seed} {round}"
                );
            }
            for entry in range.1.iter().step_by(7) {
                assert_eq!(
                    whole(searcher.range_path(entry.cell)),
                    whole(judge.range_path(entry.cell)),
                    "{seed} {round}"
                );
            }
            assert_eq!(
                whole(searcher.field(map, &mover, &[near])),
                whole(judge.field(map, &mover, &[near])),
                "{seed} {round}"
            );
        }
    }
    assert_eq!(changed_floors, ["Wavefront", "Sweep", "Buckets"].map(String::from).into());
}
