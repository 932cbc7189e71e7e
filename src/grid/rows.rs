//! Moving about a layer by index alone, without a division.

use super::{Bearing, Layout, Pos};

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
        let bearings =
            if N == 6 { self.layout.bearings(self.pos_at(index)) } else { &[0, 1, 2, 3, 4, 5, 6, 7] };
        for (neighbour, &bearing) in neighbours.iter_mut().zip(&bearings[..N]) {
            let Pos { x, y } = Layout::SQUARE_OFFSETS[usize::from(bearing % 8)];
            *neighbour =
                (index.wrapping_add_signed(y as isize * stride + x as isize), usize::from(bearing % 8));
        }
        neighbours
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
