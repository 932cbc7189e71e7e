//! Moving about a layer by index alone, without a division.

use super::layout::HEX_BEARINGS;
use super::{Bearing, Grid, Layout, Pos};

#[derive(Clone, Copy)]
pub struct Rows {
    pub layout: Layout,
    /// 2^`shift` over the stride, rounded up.
    per_row: u32,
    shift: u32,
}

impl Rows {
    #[inline(always)]
    pub fn new(layout: &Layout) -> Self {
        let shift = 31 + layout.stride().ilog2();
        Self { layout: *layout, per_row: ((1 << shift) / layout.stride() as u64 + 1) as u32, shift }
    }

    #[inline(always)]
    pub fn pos_at(&self, index: usize) -> Pos {
        let row = ((u64::from(index as u32) * u64::from(self.per_row)) >> self.shift) as u32;
        Pos::new((index as u32).wrapping_sub(row * self.layout.stride() as u32) as i32 - 1, row as i32 - 1)
    }

    /// Whether all the cells round this one are within a layer.
    #[inline(always)]
    pub fn has_neighbours(&self, index: usize) -> bool {
        let margin = self.layout.stride() + 1;
        index.wrapping_sub(margin) < self.layout.layer_len() - 2 * margin
    }

    /// The index and bearing of each neighbour, in the order of the tie rule. The grid's cells have `N`.
    #[inline(always)]
    pub fn neighbours<const N: usize>(&self, index: usize) -> [(usize, Bearing); N] {
        let (stride, mut neighbours) = (self.layout.stride() as isize, [(0, 0); N]);
        if N == 6 {
            neighbours.copy_from_slice(&self.hex_neighbours(index));
        }
        for (bearing, neighbour) in neighbours.iter_mut().enumerate().filter(|_| N != 6) {
            let Pos { x, y } = Layout::SQUARE_OFFSETS[bearing];
            *neighbour = (index.wrapping_add_signed(y as isize * stride + x as isize), bearing);
        }
        neighbours
    }

    /// By arithmetic, since reading each offset from a table takes a third of a search's time.
    #[inline(always)]
    fn hex_neighbours(&self, index: usize) -> [(usize, Bearing); 6] {
        let (layout, cell) = (&self.layout, self.layout.ground_cell(self.pos_at(index)));
        let (by_columns, shifts_even) =
            (layout.grid.shifts_columns(), matches!(layout.grid, Grid::HexEvenR | Grid::HexEvenQ));
        let (along, across, line) =
            if by_columns { (layout.stride(), 1, cell.x) } else { (1, layout.stride(), cell.y) };
        let shift = (line & 1) as usize ^ usize::from(shifts_even);
        // The later of the two neighbours in each line beside the cell's own.
        let (before, after) = (index + shift * along - across, index + shift * along + across);
        let bearings = &HEX_BEARINGS[usize::from(by_columns)][shift];
        let bearing = |direction: usize| usize::from(bearings[direction] % 8);
        [
            (index - along, bearing(0)),
            (index + along, bearing(1)),
            (before - along, bearing(2)),
            (before, bearing(3)),
            (after - along, bearing(4)),
            (after, bearing(5)),
        ]
    }
}

/// Evaluates `$body` with the constant `$n` set to the number of neighbours that a cell of the grid has.
macro_rules! by_neighbours {
    ($grid:expr, |$n:ident| $body:expr) => {
        match $grid {
            $crate::grid::Grid::Square4 => {
                const $n: usize = 4;
                $body
            }
            $crate::grid::Grid::Square8 => {
                const $n: usize = 8;
                $body
            }
            _ => {
                const $n: usize = 6;
                $body
            }
        }
    };
}
pub(crate) use by_neighbours;
