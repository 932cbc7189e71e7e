//! The bit-parallel wavefront, for boards and budgets that fit a window of 32 x 32 cells.
//!
//! With one mask for each entry cost c, the cells within cost d are
//! `reached[d] = start | union over c of (spread(reached[d - c]) & mask[c])`.

mod approach;
mod flood;
mod frame;
mod ground;
mod listing;
mod strike;
mod trail;
mod window;

pub use approach::{Approach, Approached};
pub use flood::{Path, Range, Wave};
pub use listing::PLACES;
pub use strike::Threat;
pub use window::Window;

use super::cpu::{Cpu, Job, Lanes, portably};
use crate::grid::Grid;

/// Where it only stands in for extensions that nearly every processor has, fewer copies of it are built.
const PORTABLE_IS_USUAL: bool = !cfg!(target_arch = "x86_64");

/// Work on frames of `N` vectors. `SLANTED` may be false only on square4.
pub trait Framed {
    /// Whether it works round a start. If not, it takes the whole board, and any frame that holds that.
    const IS_LOCAL: bool;
    type Output;
    fn run<L: Lanes, const N: usize, const SLANTED: bool>(self) -> Self::Output;
}

struct Fitted<F, const N: usize, const SLANTED: bool>(F);

impl<F: Framed, const N: usize, const SLANTED: bool> Job for Fitted<F, N, SLANTED> {
    type Output = F::Output;

    #[inline(always)]
    fn run<L: Lanes>(self) -> F::Output {
        self.0.run::<L, N, SLANTED>()
    }
}

impl Window {
    /// To keep the library small, the portable code is built for the tallest frame alone.
    #[inline(always)]
    pub fn run<F: Framed>(self, cpu: Cpu, grid: Grid, work: F) -> F::Output {
        match (cpu.extensions, self.vectors, grid != Grid::Square4) {
            (Some(wide), 2, false) if F::IS_LOCAL => wide.run(Fitted::<F, 2, false>(work)),
            (Some(wide), 2, true) if F::IS_LOCAL => wide.run(Fitted::<F, 2, true>(work)),
            (Some(wide), ..4, false) => wide.run(Fitted::<F, 3, false>(work)),
            (Some(wide), 3, true) if F::IS_LOCAL => wide.run(Fitted::<F, 3, true>(work)),
            (Some(wide), _, false) => wide.run(Fitted::<F, 4, false>(work)),
            (Some(wide), _, true) => wide.run(Fitted::<F, 4, true>(work)),
            (None, _, false) if PORTABLE_IS_USUAL => portably(Fitted::<F, 4, false>(work)),
            (None, ..) if PORTABLE_IS_USUAL || F::IS_LOCAL => portably(Fitted::<F, 4, true>(work)),
            (None, ..) => unreachable!("`Window::whole_board` gives no window here"),
        }
    }
}
