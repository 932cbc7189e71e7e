//! What is seen and hit over a whole area at once. It gives the answers of the segment walk in `grid`.

mod bits;
mod blockers;
mod glance;
mod quadrant;
mod shadows;
mod strike;
mod upright;
mod volley;

use crate::board::{Board, Weapon};
use crate::grid::{Block, Layout, Pos};
use crate::memory::Allocated;
use crate::search::{List, Marks, ones};
use bits::BitRows;
use upright::Upright;

/// A searcher's memory for sight. No movement search touches it.
#[derive(Default)]
pub struct Sight {
    blockers: blockers::Blockers,
    shadows: shadows::Shadows,
    volley: volley::Volley,
    /// The cells in question, and in the end the answer.
    area: BitRows,
    /// Those of them that nobody has seen yet.
    hidden: BitRows,
    attacker: strike::Attacker,
}

/// An answer, in the board's coordinates.
pub struct Cells<'a> {
    bits: &'a BitRows,
    upright: Upright,
}

impl Cells<'_> {
    /// Fills an empty list, with no values.
    #[inline]
    pub fn list(&self, list: &mut List) -> Allocated {
        if list.tags.len() < self.bits.block().len() {
            list.reserve(self.bits.len())?;
        }
        if self.upright.is_turned {
            return self.try_for_each(|pos| list.push(pos, 0, 0));
        }
        let (keys, mut len) = (&mut list.keys[..], 0);
        for (first, cells) in self.bits.words() {
            for dx in ones(cells) {
                keys[len] = first.key() + dx as u32;
                len += 1;
            }
        }
        list.values[..len].fill(0);
        list.tags[..len].fill(0);
        list.len = len;
        Ok(())
    }

    pub fn mark(&self, layout: &Layout, marks: &mut Marks) {
        if self.upright.is_turned {
            self.bits.cells().for_each(|pos| _ = marks.insert(layout.index(pos.transposed())));
        } else {
            self.bits.words().for_each(|(first, cells)| marks.insert_word(layout.index(first), cells));
        }
    }

    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.bits.contains(self.upright.pos(pos))
    }

    /// By y and then x.
    #[inline]
    pub fn try_for_each<E>(&self, each: impl FnMut(Pos) -> Result<(), E>) -> Result<(), E> {
        if self.upright.is_turned {
            self.upright.block(self.bits.block()).cells().filter(|&pos| self.contains(pos)).try_for_each(each)
        } else {
            self.bits.cells().try_for_each(each)
        }
    }
}

impl Sight {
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
        self.area.reset(layout.clip(eyes.grown(radius)))?;
        upright.flip_disc(&mut self.area, eyes, radius);
        self.keep_seen(board, eyes)?;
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
        let (before, after) = (eyes.high - block.low, block.high - eyes.low);
        if !board.layout.grid.is_hex() && before.x.max(before.y).max(after.x).max(after.y) <= glance::REACH {
            let mut seen = Default::default();
            eyes.cells().for_each(|eye| glance::glance(&self.blockers, eye, block, &mut seen));
            self.area.update(self.area.block(), |first, cells| {
                cells & u64::from(seen[(first.y - block.low.y) as usize] >> (first.x - block.low.x))
            });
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
