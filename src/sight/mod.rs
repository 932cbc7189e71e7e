//! What is seen and hit over a whole area at once. It gives the answers of the segment walk in `rules`.
//!
//! In two dimensions `shadows` answers any question. On squares, `glance` is faster for a short view, and `volley`
//! for the stops of a unit of one cell. All three read the board only through `blockers`. In three dimensions they
//! run on a `slice` of the `relief`, `octants` take a short view, and `rays` the rest. A `survey` adds peeking, size
//! and floors.

mod barrage;
mod beam;
mod bits;
mod blockers;
mod cells;
mod descent;
mod eyes;
mod glance;
mod looks;
mod octants;
mod panorama;
mod quadrant;
mod rays;
mod relief;
mod shadows;
mod slice;
mod stack;
mod strike;
mod survey;
mod upright;
mod vantage;
mod volley;

pub use barrage::Stops;
pub use cells::Cells;
pub use looks::firing_columns;

use crate::board::Board;
use crate::cpu::Cpu;
use crate::grid::{Block, Metric};
use crate::memory::Allocated;
use bits::BitRows;
use glance::Glance;
use upright::Upright;

/// A searcher's memory for sight. No movement search touches it.
#[derive(Default)]
pub struct Sight {
    pub cpu: Cpu,
    blockers: blockers::Blockers,
    shadows: shadows::Shadows,
    volley: volley::Volley,
    /// The cells in question, and in the end the answer.
    area: BitRows,
    /// Those of them that nobody has seen yet.
    hidden: BitRows,
    attacker: strike::Attacker,
    survey: survey::Survey,
    relief: relief::Relief,
    slices: slice::Slices,
    vantages: vantage::Vantages,
    panorama: panorama::Panorama,
}

impl Sight {
    /// Makes room for a typical query.
    pub fn reserve(&mut self) -> Allocated {
        self.blockers.reserve(32)?;
        self.attacker.reserve(32)?;
        self.shadows.reserve(32)?;
        self.survey.reserve(32)?;
        self.area.reserve(32)?;
        self.hidden.reserve(32)
    }

    /// The steps taken since the last call.
    #[inline]
    pub fn take_steps(&mut self) -> u32 {
        let counts = [&mut self.shadows.steps, &mut self.volley.steps, &mut self.survey.steps];
        counts.into_iter().fold(0, |sum, steps| sum.saturating_add(std::mem::take(steps)))
    }

    /// The cells within `radius` of `eyes` that any of them sees, on a board without depth where nobody peeks. On
    /// the board they are at most the greatest radius away along either axis.
    pub fn view(&mut self, board: &Board, eyes: Block, radius: u32) -> Allocated<Cells<'_>> {
        let upright = Upright::new(&board.layout);
        let (eyes, layout) = (upright.block(eyes), &upright.layout);
        let radius = radius.min((layout.width + layout.height) as u32) as i32;
        let block = layout.clip(eyes.grown(radius), eyes.low);
        if eyes.len() == 1 && Glance::spans(layout, eyes, block) && self.blockers.cover(board, block)? {
            self.cpu.run(Glance { blockers: &self.blockers, eyes, block, radius, seen: &mut self.area })?;
        } else {
            self.area.reset(block)?;
            upright.flip_disc(&mut self.area, eyes, radius, Metric::Grid);
            self.keep_seen(board, eyes)?;
        }
        Ok(Cells::level(&self.area, upright))
    }

    /// Takes out of the area what none of `eyes` sees.
    #[inline]
    fn keep_seen(&mut self, board: &Board, eyes: Block) -> Allocated {
        let block = self.area.block().including(eyes.low).including(eyes.high);
        if !self.blockers.cover(board, block)? {
            return Ok(());
        }
        if Glance::spans(&board.layout, eyes, block) {
            let Self { blockers, area, hidden: seen, .. } = self;
            self.cpu.run(Glance { blockers, eyes, block, radius: i32::MAX, seen })?;
            area.update(area.block(), |first, cells| cells & seen.read(first));
        } else {
            self.hidden.copy_from(&self.area)?;
            for eye in eyes.cells() {
                self.shadows.cast(&self.blockers, eye, block, &mut self.hidden)?;
            }
            self.area.subtract(&self.hidden);
        }
        Ok(())
    }
}
