//! The ways in which a reach is measured.

use super::{Block, Grid, Layout, Pos};

/// How the distance of a weapon, a view or an area is measured. Hexes have only `Grid`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// The grid's own distance.
    #[default]
    Grid,
    /// dx + dy.
    Manhattan,
    /// The greater of dx and dy.
    Chebyshev,
    /// The greater of dx and dy, plus half the lesser rounded down: every second diagonal counts double.
    Alternating,
    /// The straight line, rounded to the nearest whole number.
    Round,
}

impl Metric {
    /// The same by its own name. Only on hexes is that `Grid`.
    #[inline]
    pub(crate) fn on(self, grid: Grid) -> Self {
        match (self, grid) {
            (Self::Grid, Grid::Square4) => Self::Manhattan,
            (Self::Grid, Grid::Square8) => Self::Chebyshev,
            _ => self,
        }
    }

    /// The length of an offset on squares, by a metric that [`Self::on`] has named.
    #[inline]
    pub(crate) fn length(self, dx: u32, dy: u32) -> u32 {
        match self {
            Self::Grid | Self::Manhattan => dx + dy,
            Self::Chebyshev => dx.max(dy),
            Self::Alternating => dx.max(dy) + dx.min(dy) / 2,
            Self::Round => (4 * (dx * dx + dy * dy)).isqrt().div_ceil(2),
        }
    }

    /// The greatest dx whose length with `dy` is at most `radius`, which `dy` is too.
    #[inline]
    pub(crate) fn spread(self, radius: i32, dy: i32) -> i32 {
        match self {
            Self::Grid | Self::Manhattan => radius - dy,
            Self::Chebyshev => radius,
            Self::Alternating => (radius - dy / 2).min(2 * (radius - dy) + 1),
            Self::Round => (radius * (radius + 1) - dy * dy).unsigned_abs().isqrt() as i32,
        }
    }
}

impl Layout {
    /// The least distance between two blocks of one floor, on the board or off it.
    #[inline]
    pub fn level_gap_by(&self, metric: Metric, a: Block, b: Block) -> u32 {
        if self.grid.is_hex() {
            return self.level_distance(a.low, b.low);
        }
        let (before, after) = (a.low - b.high, b.low - a.high);
        metric.on(self.grid).length(before.x.max(after.x).max(0) as u32, before.y.max(after.y).max(0) as u32)
    }

    /// The least distance between the columns of two blocks of the board.
    #[inline]
    pub fn gap_by(&self, metric: Metric, a: Block, b: Block) -> u32 {
        self.level_gap_by(metric, self.columns(a), self.columns(b))
    }

    /// From one centre to another on its floor: in cells, or on hexes in half cells along the rows (or columns)
    /// and whole ones across.
    #[inline]
    pub fn apart(&self, from: Pos, to: Pos) -> Pos {
        if self.grid.is_hex() { self.hex_centre(to) - self.hex_centre(from) } else { to - from }
    }
}
