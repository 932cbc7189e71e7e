//! Distance and neighbours, from where the centres of cells lie.

use crate::support::scene::{Area, Cell, Grid, Metric, Scene};

impl Grid {
    pub const ALL: [Grid; 6] =
        [Grid::Square4, Grid::Square8, Grid::HexOddR, Grid::HexEvenR, Grid::HexOddQ, Grid::HexEvenQ];

    pub fn is_hex(self) -> bool {
        !matches!(self, Grid::Square4 | Grid::Square8)
    }

    /// The centre of a cell: half cells along its row, and the row. Hex columns count as rows.
    pub fn centre(self, cell: Cell) -> (i64, i64) {
        let (x, y) = (i64::from(cell.x), i64::from(cell.y));
        match self {
            Grid::Square4 | Grid::Square8 => (2 * x, y),
            Grid::HexOddR => (2 * x + y.rem_euclid(2), y),
            Grid::HexEvenR => (2 * x + (y + 1).rem_euclid(2), y),
            Grid::HexOddQ => (2 * y + x.rem_euclid(2), x),
            Grid::HexEvenQ => (2 * y + (x + 1).rem_euclid(2), x),
        }
    }

    /// From one centre to another. Stretching each axis puts every corner on integers and keeps lines straight.
    pub fn arrow(self, from: Cell, to: Cell) -> (i64, i64) {
        let (from, to) = (self.centre(from), self.centre(to));
        (to.0 - from.0, (to.1 - from.1) * if self.is_hex() { 3 } else { 2 })
    }

    /// The dot product of two arrows with that stretch undone, up to a constant.
    pub fn dot(self, a: (i64, i64), b: (i64, i64)) -> i64 {
        a.0 * b.0 * if self.is_hex() { 3 } else { 1 } + a.1 * b.1
    }

    /// For each corner of a cell, a number whose sign is the side of the line from `a` through `b` that it is on.
    pub fn corner_sides(self, a: Cell, b: Cell, cell: Cell) -> impl Iterator<Item = i64> + Clone {
        let corners: &[(i64, i64)] = if self.is_hex() {
            &[(0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1)]
        } else {
            &[(1, 1), (1, -1), (-1, -1), (-1, 1)]
        };
        let ((dx, dy), (x, y)) = (self.arrow(a, b), self.arrow(a, cell));
        corners.iter().map(move |corner| dx * (y + corner.1) - dy * (x + corner.0))
    }

    pub fn distance(self, a: Cell, b: Cell) -> i32 {
        let (a, b) = (self.centre(a), self.centre(b));
        let (halves, rows) = ((a.0 - b.0).abs(), (a.1 - b.1).abs());
        (match self {
            Grid::Square4 => halves / 2 + rows,
            Grid::Square8 => (halves / 2).max(rows),
            // Each change of row also moves half a cell along it.
            _ => rows + (halves - rows).max(0) / 2,
        }) as i32
    }

    /// The least distance between two things that cover several cells.
    pub fn gap(self, a: Area, b: Area) -> i32 {
        a.cells().flat_map(|a| b.cells().map(move |b| self.distance(a, b))).min().expect("no area is empty")
    }

    /// In the order that settles ties.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let order = match self {
            Grid::Square4 | Grid::Square8 => {
                [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)]
            }
            Grid::HexOddR | Grid::HexEvenR => {
                [(-1, 0), (1, 0), (-1, -1), (0, -1), (1, -1), (-1, 1), (0, 1), (1, 1)]
            }
            Grid::HexOddQ | Grid::HexEvenQ => {
                [(0, -1), (0, 1), (-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)]
            }
        };
        order
            .into_iter()
            .map(move |(dx, dy)| cell.offset(dx, dy))
            .filter(move |&other| self.distance(cell, other) == 1)
    }

    pub fn share_a_side(self, a: Cell, b: Cell) -> bool {
        self.distance(a, b) == 1 && (self.is_hex() || a.x == b.x || a.y == b.y)
    }
}

impl Scene {
    /// Between columns.
    pub fn distance(&self, a: Cell, b: Cell) -> i32 {
        self.grid.distance(self.column(a), self.column(b))
    }

    /// The least distance under a metric between the columns of two things.
    pub fn gap(&self, metric: Metric, a: Area, b: Area) -> i32 {
        let distance = |a: Cell, b: Cell| {
            let (dx, dy) = ((a.x - b.x).abs(), (self.column(a).y - self.column(b).y).abs());
            match metric {
                Metric::Grid => self.distance(a, b),
                Metric::Manhattan => dx + dy,
                Metric::Chebyshev => dx.max(dy),
                Metric::Alternating => dx.max(dy) + dx.min(dy) / 2,
                Metric::Round => ((4 * (dx * dx + dy * dy)).isqrt() + 1) / 2,
            }
        };
        a.cells().flat_map(|a| b.cells().map(move |b| distance(a, b))).min().expect("no area is empty")
    }

    /// How far `nearest` takes a stop to be from a goal.
    pub fn remoteness(&self, stop: Area, goal: Area) -> i32 {
        let rise = self.elevation(goal.origin) - self.elevation(stop.origin);
        let is_same_floor = self.floor(stop.origin) == self.floor(goal.origin);
        self.gap(Metric::Grid, stop, goal) + if is_same_floor { 0 } else { rise.abs() }
    }
}
