//! The geometry of each grid, held to the steps that a search takes.

use tilemarch::*;

const GRIDS: [Grid; 6] =
    [Grid::Square4, Grid::Square8, Grid::HexOddR, Grid::HexEvenR, Grid::HexOddQ, Grid::HexEvenQ];

/// Every parity, and both signs.
const CENTRES: [Cell; 4] = [Cell::new(0, 0), Cell::new(-1, 0), Cell::new(2, -1), Cell::new(1, 1)];

fn each_case() -> impl Iterator<Item = (Grid, Cell)> {
    GRIDS.into_iter().flat_map(|grid| CENTRES.map(|centre| (grid, centre)))
}

#[test]
fn distances_neighbours_rings_and_discs_are_those_of_a_range_on_open_ground() -> Result<(), Error> {
    for (grid, centre) in each_case() {
        let mut map = Map::new(grid, Area::new(-10, -10, 21, 21))?;
        map.set_profile(0, &Profile::new(&[1]))?;
        let range = Vec::from_iter(Searcher::new().range(&map, &Mover::at(centre, 0, 0), 7)?.entries());
        assert!(range.iter().all(|entry| grid.distance(centre, entry.cell) == u64::from(entry.value)));
        let at = |min, max| range.iter().filter(move |at| (min..=max).contains(&at.value)).map(|at| at.cell);
        for max in 0..=7 {
            assert!(grid.ring(centre, max).eq(at(max, max)), "{grid:?} {centre} {max}");
            assert!(grid.disc(centre, max).eq(at(0, max)), "{grid:?} {centre} {max}");
            assert!((0..=9).all(|min| grid.within(centre, min..=max).eq(at(min, max))), "{grid:?} {centre}");
        }
        let mut neighbours = Vec::from_iter(grid.neighbours(centre));
        neighbours.sort_by_key(|cell| (cell.y, cell.x));
        assert!(at(1, 1).eq(neighbours));
    }
    Ok(())
}

const METRICS: [Metric; 5] =
    [Metric::Grid, Metric::Manhattan, Metric::Chebyshev, Metric::Alternating, Metric::Round];

#[test]
fn a_metric_measures_as_a_burst_does_on_every_floor() -> Result<(), Error> {
    for ((grid, column), metric) in each_case().flat_map(|case| METRICS.map(|metric| (case, metric))) {
        let (area, centre) = (Area::new(-12, -12, 25, 25), Cell::on_floor(column.x, column.y, 1));
        let mut map = Map::with_floors(grid, area, 2, 4)?;
        map.set_terrain_area(area.on_floor(1), &[1; 625])?;
        for distance in 0..=9 {
            let (mut reach, mut searcher) = (Weapon::new(&[distance])?, Searcher::new());
            reach.metric = metric;
            let burst = searcher.area(&map, &Mover::team(0), centre, AreaShape::Burst, None, &reach);
            let Some(ring) = grid.within_by(metric, centre, distance..=distance) else {
                assert_eq!(burst.err(), Some(Error::MetricOnHex(metric)));
                assert_eq!(grid.distance_by(metric, centre, column), None);
                continue;
            };
            let cells = Vec::from_iter(burst?.entries().map(|entry| entry.cell));
            assert!(
                ring.clone().map(Cell::column).chain(ring).eq(cells.iter().copied()),
                "{grid:?} {metric:?}"
            );
            for cell in cells {
                assert_eq!(grid.distance_by(metric, cell, centre), Some(distance.into()));
                assert!(
                    grid.line_on_floor(centre, cell).map(Cell::column).eq(grid.line(column, cell.column()))
                );
            }
        }
    }
    Ok(())
}

#[test]
fn a_metric_serves_a_board_of_one_floor_wherever_it_lies() {
    for y in [32766, -32770, i32::MIN, i32::MAX - 4] {
        let measure = |metric| Grid::Square4.distance_by(metric, Cell::new(0, y), Cell::new(3, y + 4));
        assert_eq!(METRICS.map(measure), [7, 7, 4, 5, 5].map(Some));
    }
    let (low, high) = (Cell::new(i32::MIN, 0), Cell::new(i32::MAX, 9));
    assert_eq!(Grid::Square8.distance_by(Metric::Round, low, high), Some(u32::MAX.into()));
    assert_eq!(
        Grid::Square8.within_by(Metric::Round, low, 0..=u32::MAX).unwrap().next().unwrap().y,
        i32::MIN
    );
}

/// A cell's centre, where neighbours across a side are 1 apart.
fn point(grid: Grid, Cell { x, y }: Cell) -> [f64; 2] {
    let hex = |along: i32, across: i32, shifted| {
        [f64::from(along) + if across & 1 == shifted { 0.5 } else { 0.0 }, f64::from(across) * 0.75f64.sqrt()]
    };
    match grid {
        Grid::HexOddR | Grid::HexEvenR => hex(x, y, (grid == Grid::HexOddR).into()),
        Grid::HexOddQ | Grid::HexEvenQ => hex(y, x, (grid == Grid::HexOddQ).into()),
        _ => [x.into(), y.into()],
    }
}

fn checked_line(grid: Grid, from: Cell, to: Cell) -> Vec<Cell> {
    let line = Vec::from_iter(grid.line(from, to));
    assert_eq!((line[0], line.len() as u64), (from, grid.distance(from, to) + 1));
    assert!(line.windows(2).all(|step| grid.distance(step[0], step[1]) == 1), "{grid:?} {line:?}");
    assert!(grid.line(to, from).eq(line.iter().rev().copied()), "{grid:?} {line:?}");
    line
}

#[test]
fn a_line_is_a_shortest_walk_that_keeps_to_the_segment_from_either_end() {
    for (grid, from) in each_case() {
        for to in grid.disc(from, 12) {
            let ([x0, y0], [x1, y1]) = (point(grid, from), point(grid, to));
            let most = if grid == Grid::Square4 { 0.7072 } else { 0.5001 } * (x1 - x0).hypot(y1 - y0);
            for [x, y] in checked_line(grid, from, to).into_iter().map(|cell| point(grid, cell)) {
                assert!(((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)).abs() <= most, "{grid:?} {from} {to}");
            }
        }
    }
}

#[test]
fn nothing_overflows_at_the_last_coordinates() {
    let (low, high) = (Cell::new(i32::MIN, i32::MIN), Cell::new(i32::MAX, i32::MAX));
    let span = u64::from(u32::MAX);
    let hex = [span + span / 2, span + span / 2 + 1];
    assert_eq!(GRIDS.map(|grid| grid.distance(low, high)), [2 * span, span, hex[1], hex[0], hex[1], hex[0]]);
    for grid in GRIDS {
        assert!(
            grid.line(high, low).take(9).zip(0..).all(|(cell, steps)| grid.distance(high, cell) == steps)
        );
        assert_eq!(grid.disc(low, u32::MAX).next(), Some(low));
        for corner in [low, high, Cell::new(low.x, high.y), Cell::new(high.x, low.y)] {
            let near = |at: i32| (-4..=4).filter_map(move |offset| at.checked_add(offset));
            let square = near(corner.y).flat_map(|y| near(corner.x).map(move |x| Cell::new(x, y)));
            assert!(grid.disc(corner, 4).eq(square.clone().filter(|&cell| grid.distance(corner, cell) <= 4)));
            assert_eq!(grid.neighbours(corner).count(), grid.ring(corner, 1).count());
            for from in square.clone() {
                square.clone().for_each(|to| drop(checked_line(grid, from, to)));
            }
        }
    }
}

/// The example in docs/rules.md.
#[test]
fn on_hexes_sight_slips_along_the_rim_unless_the_border_is_opaque() -> Result<(), Error> {
    let ends_see = |area, terrain: &[u16]| -> Result<bool, Error> {
        let mut map = Map::new(Grid::HexOddQ, area)?;
        map.set_terrain_area(area, terrain)?;
        map.set_opaque(&[1])?;
        let (viewer, target) = (&Mover::at(Cell::new(0, 0), 0, 0), Target::Cell(Cell::new(2, 0)));
        Ok(Searcher::new().sight(&map, viewer, target)?.summary().outcome == Outcome::Seen)
    };
    assert!(ends_see(Area::new(0, 0, 3, 1), &[0, 1, 0])?);
    assert!(!ends_see(Area::new(0, -1, 3, 2), &[1, 1, 1, 0, 1, 0])?);
    Ok(())
}
