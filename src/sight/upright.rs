//! A board as sight sees it. Columns of hexes are turned into rows, which leaves two shapes of cell.

use super::bits::BitRows;
use crate::board::Weapon;
use crate::grid::{Block, Cell, Grid, Layout, Metric, Pos};
use std::ops::RangeInclusive;

/// Directions keep their numbers.
#[derive(Clone, Copy, Default)]
pub struct Upright {
    pub layout: Layout,
    pub is_turned: bool,
    /// The board's own.
    pitch: i32,
}

impl Upright {
    #[inline]
    pub fn new(layout: &Layout) -> Self {
        let grid = match layout.grid {
            Grid::HexOddQ => Grid::HexOddR,
            Grid::HexEvenQ => Grid::HexEvenR,
            _ => return Self { layout: *layout, is_turned: false, pitch: layout.pitch },
        };
        let origin = Cell::new(layout.origin.y, layout.origin.x);
        Self {
            layout: Layout::new(grid, origin, layout.height, layout.width),
            is_turned: true,
            pitch: layout.pitch,
        }
    }

    /// From the board's coordinates to these, or back.
    #[inline]
    pub fn pos(&self, pos: Pos) -> Pos {
        if self.is_turned { pos.transposed() } else { pos }
    }

    /// The cell of the board on a floor of a column.
    #[inline]
    pub fn cell(&self, floor: usize, column: Pos) -> Pos {
        self.pos(column) + Pos::new(0, floor as i32 * self.pitch)
    }

    #[inline]
    pub fn block(&self, block: Block) -> Block {
        Block { low: self.pos(block.low), high: self.pos(block.high) }
    }

    /// Flips the cells whose distance from `centre` is at most `radius`.
    pub fn flip_disc(&self, cells: &mut BitRows, centre: Block, radius: i32, metric: Metric) {
        let (rows, metric) = (centre.grown(radius).within(cells.block()), metric.on(self.layout.grid));
        for y in rows.low.y..rows.high.y + 1 {
            cells.flip(y, self.row_of_disc(centre, radius, metric, y));
        }
    }

    /// Flips the cells that are at one of a weapon's distances from `centre`.
    pub fn flip_rings(&self, cells: &mut BitRows, centre: Block, weapon: &Weapon) {
        for radius in crate::grid::ones(weapon.distances ^ weapon.distances >> 1) {
            self.flip_disc(cells, centre, radius as i32, weapon.metric);
        }
    }

    #[inline]
    fn row_of_disc(&self, centre: Block, radius: i32, metric: Metric, y: i32) -> RangeInclusive<i32> {
        let rows = (centre.low.y - y).max(y - centre.high.y).max(0);
        let (before, after) = match self.layout.grid.is_hex() {
            false => (metric.spread(radius, rows), metric.spread(radius, rows)),
            true => {
                let halves = 2 * radius - rows;
                let lead = self.layout.shift(centre.low) - self.layout.shift(Pos::new(0, y));
                ((halves - lead) >> 1, (halves + lead) >> 1)
            }
        };
        centre.low.x - before..=centre.high.x + after
    }
}
