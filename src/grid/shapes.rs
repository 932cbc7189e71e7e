//! Geometry on the endless grid, in the caller's coordinates. Sums are made in 64 bits, so none overflows.

use super::{Cell, Grid, Layout, Metric, Pos};
use std::ops::RangeInclusive;

impl Grid {
    /// The neighbours of a cell, in the order that breaks ties between paths.
    /// Here, and in a ring or a disc, a cell whose coordinates do not fit in an `i32` is left out.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        self.seen_from(cell).offsets(Pos::default()).iter().filter_map(move |offset| {
            Some(Cell::new(cell.x.checked_add(offset.x)?, cell.y.checked_add(offset.y)?))
        })
    }

    /// The fewest steps between two cells of one floor.
    pub fn distance(self, from: Cell, to: Cell) -> u64 {
        let [along, across] = self.apart(from, to).map(i64::unsigned_abs);
        match self {
            Self::Square4 => along + across,
            Self::Square8 => along.max(across),
            _ => across + along.saturating_sub(across) / 2,
        }
    }

    /// The distance between the columns of two cells of one board, as a weapon measures it.
    /// It is `None` for a metric that the grid does not have.
    pub fn distance_by(self, metric: Metric, from: Cell, to: Cell) -> Option<u64> {
        self.has(metric).then(|| self.measure(metric, from, to.level_with(from)))
    }

    /// The distance on one floor, by a metric that the grid has.
    pub(crate) fn measure(self, metric: Metric, from: Cell, to: Cell) -> u64 {
        let [dx, dy] = self.apart(from, to).map(i64::unsigned_abs);
        match metric {
            Metric::Alternating => dx.max(dy) + dx.min(dy) / 2,
            Metric::Round => (4 * (u128::from(dx * dx) + u128::from(dy * dy))).isqrt().div_ceil(2) as u64,
            _ => self.stepping(metric).distance(from, to),
        }
    }

    pub(crate) fn has(self, metric: Metric) -> bool {
        metric == Metric::Grid || !self.is_hex()
    }

    /// The grid whose steps a metric counts, if there is one.
    fn stepping(self, metric: Metric) -> Self {
        match metric {
            Metric::Manhattan => Self::Square4,
            Metric::Chebyshev => Self::Square8,
            _ => self,
        }
    }

    /// The [line](Self::line) from a cell to the column of another of the same board, on the first one's floor.
    pub fn line_on_floor(self, from: Cell, to: Cell) -> impl Iterator<Item = Cell> + Clone {
        self.line(from, to.level_with(from))
    }

    /// The fewest steps that keep closest to the segment between two centres, with both ends.
    /// From the other end it has the same cells.
    pub fn line(self, from: Cell, to: Cell) -> impl Iterator<Item = Cell> + Clone {
        let ([along, across], steps) = (self.apart(from, to), self.distance(from, to) as i64);
        let start = self.centre(from);
        (0..=steps).map(move |step| {
            let share = |whole| rounded_share(whole, step, steps);
            let offset = match self {
                Self::Square4 => [share(along), across.signum() * (step - share(along).abs())],
                Self::Square8 => [share(along), share(across)],
                _ if along.abs() <= across.abs() => {
                    let rows = across.signum() * step;
                    [2 * share((along - across) / 2) + rows, rows]
                }
                _ => [along.signum() * (2 * step - share(across).abs()), share(across)],
            };
            self.cell_at([start[0] + offset[0], start[1] + offset[1]])
        })
    }

    /// The cells at exactly this distance from `centre`, by rising y and then x.
    pub fn ring(self, centre: Cell, radius: u32) -> impl Iterator<Item = Cell> + Clone {
        self.within(centre, radius..=radius)
    }

    /// The cells at this distance from `centre` or less, by rising y and then x.
    pub fn disc(self, centre: Cell, radius: u32) -> impl Iterator<Item = Cell> + Clone {
        self.within(centre, 0..=radius)
    }

    /// The cells at these distances from `centre`, by rising y and then x.
    pub fn within(self, centre: Cell, distances: RangeInclusive<u32>) -> impl Iterator<Item = Cell> + Clone {
        self.band(Metric::Grid, centre, distances)
    }

    /// The same by a metric, or `None` if the grid does not have it. The cells are on the floor of `centre`.
    pub fn within_by(
        self,
        metric: Metric,
        centre: Cell,
        distances: RangeInclusive<u32>,
    ) -> Option<impl Iterator<Item = Cell> + Clone> {
        self.has(metric).then(|| self.band(metric, centre, distances))
    }

    pub(crate) fn band(
        self,
        metric: Metric,
        centre: Cell,
        distances: RangeInclusive<u32>,
    ) -> impl Iterator<Item = Cell> + Clone {
        self.runs(metric, centre, distances).flat_map(|(y, columns)| columns.map(move |x| Cell::new(x, y)))
    }

    /// The cells of [`Self::band`], as a row and some columns of it.
    pub(crate) fn runs(
        self,
        metric: Metric,
        centre: Cell,
        distances: RangeInclusive<u32>,
    ) -> impl Iterator<Item = (i32, RangeInclusive<i32>)> + Clone {
        let (hole, radius) = (i64::from(*distances.start()) - 1, i64::from(*distances.end()));
        let rows = clipped(centre.y, [-radius, radius]).filter(|_| hole < radius);
        rows.into_iter().flatten().flat_map(move |y| {
            let [low, high] = self.row_of_disc(metric, centre, y, radius).unwrap_or([0, -1]);
            let [first_out, last_out] = self.row_of_disc(metric, centre, y, hole).unwrap_or([high + 1, high]);
            let parts = [[low, first_out - 1], [last_out + 1, high]];
            parts.into_iter().filter_map(move |part| Some((y, clipped(centre.x, part)?)))
        })
    }

    /// The lowest and highest x of a disc in row `y`, counted from its centre.
    #[inline(never)]
    fn row_of_disc(self, metric: Metric, centre: Cell, y: i32, radius: i64) -> Option<[i64; 2]> {
        let rise = i64::from(y) - i64::from(centre.y);
        let both_ways = |reach: i64| [-reach, reach];
        (rise.abs() <= radius).then(|| match self.stepping(metric) {
            _ if metric == Metric::Alternating => {
                both_ways((radius - rise.abs() / 2).min(2 * (radius - rise.abs()) + 1))
            }
            _ if metric == Metric::Round => {
                let [radius, rise] = [radius, rise].map(i64::unsigned_abs);
                both_ways((radius * (radius + 1) - rise * rise).isqrt() as i64)
            }
            Self::Square4 => both_ways(radius - rise.abs()),
            Self::Square8 => both_ways(radius),
            Self::HexOddR | Self::HexEvenR => {
                let halves = 2 * radius - rise.abs();
                let lean = self.shift(Cell::new(centre.x, y)) - self.shift(centre);
                [(-halves - lean) / 2, (halves - lean) / 2]
            }
            Self::HexOddQ | Self::HexEvenQ => {
                let next_column_leans_in = (rise > 0) == (self.shift(centre) == 1);
                both_ways(radius.min(2 * (radius - rise.abs()) + i64::from(next_column_leans_in)))
            }
        })
    }

    fn seen_from(self, origin: Cell) -> Layout {
        Layout::new(self, origin, 0, 0)
    }

    fn shift(self, cell: Cell) -> i64 {
        self.seen_from(cell).shift(Pos::default()).into()
    }

    /// On squares, x and y. On hexes, half cells along the row (or column), and rows (or columns) across.
    fn centre(self, cell: Cell) -> [i64; 2] {
        let [x, y] = [cell.x, cell.y].map(i64::from);
        let [along, across] = if self.shifts_columns() { [y, x] } else { [x, y] };
        if self.is_hex() { [2 * along + self.shift(cell), across] } else { [x, y] }
    }

    /// Where a line runs between two hexes and one is past the last coordinate, this gives the other.
    fn cell_at(self, [along, across]: [i64; 2]) -> Cell {
        let [along, across] = [along >> u32::from(self.is_hex()), across].map(nearest_coordinate);
        if self.shifts_columns() { Cell::new(across, along) } else { Cell::new(along, across) }
    }

    fn apart(self, from: Cell, to: Cell) -> [i64; 2] {
        let (from, to) = (self.centre(from), self.centre(to));
        [to[0] - from[0], to[1] - from[1]]
    }
}

impl Cell {
    /// The cell in this one's column on the floor of another of the same board. No board is half as tall as the rows
    /// that a floor spans, so this holds too on a board of one floor, wherever it lies.
    pub(crate) fn level_with(self, other: Self) -> Self {
        Self::new(self.x, other.y.saturating_add((self.y.wrapping_sub(other.y) as i16).into()))
    }
}

/// `whole x step / steps`. A half goes up whatever its sign, which makes a line the same from both ends.
fn rounded_share(whole: i64, step: i64, steps: i64) -> i64 {
    (2 * i128::from(whole) * i128::from(step) + i128::from(steps)).div_euclid(2 * i128::from(steps.max(1)))
        as i64
}

fn nearest_coordinate(value: i64) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

/// The coordinates at these offsets from `origin`, if there are any.
fn clipped(origin: i32, offsets: [i64; 2]) -> Option<RangeInclusive<i32>> {
    let [low, high] = offsets.map(|offset| i64::from(origin) + offset);
    let (low, high) = (low.max(i32::MIN.into()), high.min(i32::MAX.into()));
    (low <= high).then_some(low as i32..=high as i32)
}
