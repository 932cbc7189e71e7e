//! What is seen and hit over a whole area at once. It gives the answers of the segment walk in `grid`.
//!
//! `shadows` answers any question. On squares, `glance` is faster for a short view, and `volley` for the stops of
//! a unit of one cell. All three read the board only through `blockers`.

mod beam;
mod bits;
mod blockers;
mod cells;
mod glance;
mod quadrant;
mod shadows;
mod strike;
mod upright;
mod volley;

use crate::board::{Board, Weapon};
use crate::cpu::Cpu;
use crate::grid::{Block, Pos};
use crate::memory::Allocated;
use bits::BitRows;
use cells::Cells;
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
}

impl Sight {
    pub fn new(cpu: Cpu) -> Self {
        Self { cpu, ..Self::default() }
    }

    /// Makes room for a typical query.
    pub fn reserve(&mut self) -> Allocated {
        self.blockers.reserve(32)?;
        self.attacker.reserve(32)?;
        self.shadows.reserve(32)?;
        self.area.reserve(32)?;
        self.hidden.reserve(32)
    }

    /// The steps taken since the last call.
    #[inline]
    pub fn take_steps(&mut self) -> u32 {
        std::mem::take(&mut self.shadows.steps).saturating_add(std::mem::take(&mut self.volley.steps))
    }

    /// The cells within `radius` of `eyes` that any of them sees. On the board they are at most the greatest
    /// radius away along either axis.
    pub fn view(&mut self, board: &Board, eyes: Block, radius: u32) -> Allocated<Cells<'_>> {
        let upright = Upright::new(&board.layout);
        let (eyes, layout) = (upright.block(eyes), &upright.layout);
        let radius = radius.min((layout.width + layout.height) as u32) as i32;
        let block = layout.clip(eyes.grown(radius), eyes.low);
        if eyes.len() == 1 && Glance::spans(layout, eyes, block) && self.blockers.cover(board, block)? {
            self.cpu.run(Glance { blockers: &self.blockers, eyes, block, radius, seen: &mut self.area })?;
        } else {
            self.area.reset(block)?;
            upright.flip_disc(&mut self.area, eyes, radius);
            self.keep_seen(board, eyes)?;
        }
        Ok(Cells { bits: &self.area, upright })
    }

    /// The positions within `bounds` at which an attacker of `size` is wholly on the board and hits `target`.
    /// Sight is symmetric, so they follow from what the target sees.
    pub fn firing_positions(
        &mut self,
        board: &Board,
        weapon: &Weapon,
        size: i32,
        target: Block,
        bounds: Block,
    ) -> Allocated<Option<Cells<'_>>> {
        let upright = Upright::new(&board.layout);
        let (target, whole, bulk) =
            (upright.block(target), upright.layout.whole(), Pos::new(size - 1, size - 1));
        // An attacker is as far from the target as its position is from this block.
        let touching = Block { low: target.low - bulk, ..target };
        let block = (touching.grown(weapon.reach()).within(upright.block(bounds)))
            .within(Block { high: whole.high - bulk, ..whole });
        if block.low.x > block.high.x || block.low.y > block.high.y {
            return Ok(None);
        }
        let positions = &mut self.attacker.stops;
        positions.reset(block)?;
        upright.flip_rings(positions, touching, weapon.distances);
        if weapon.needs_sight {
            let body = Block::square(Pos::new(0, 0), size);
            let any_of =
                |bits: &BitRows, first: Pos| body.cells().fold(0, |any, at| any | bits.read(first + at));
            self.area.reset(Block { high: block.high + bulk, ..block })?;
            self.area.update(self.area.block(), |first, _| any_of(positions, first - bulk));
            self.keep_seen(board, target)?;
            self.attacker.stops.update(block, |first, cells| cells & any_of(&self.area, first));
        }
        Ok(Some(Cells { bits: &self.attacker.stops, upright }))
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
