//! The cells that a weapon which needs sight hits from any of many stops.

use super::bits::BitRows;
use super::shadows::Targets;
use super::upright::Upright;
use super::{Cells, Sight, volley};
use crate::board::{Board, Weapon};
use crate::grid::{Block, Grid, Pos};
use crate::memory::Allocated;

/// The attacker's side of a strike.
#[derive(Default)]
pub struct Attacker {
    pub stops: BitRows,
    /// The cells that it covers at any stop. Each is looked from once.
    eyes: BitRows,
    /// The offsets at the weapon's distances from a square or an unshifted hex, and from a shifted hex.
    rings: [BitRows; 2],
    rings_for: Option<(Grid, u64, i32)>,
}

impl Attacker {
    pub fn reserve(&mut self, words: usize) -> Allocated {
        self.rings
            .iter_mut()
            .chain([&mut self.stops, &mut self.eyes])
            .try_for_each(|bits| bits.reserve(words))
    }

    fn arm(&mut self, upright: &Upright, weapon: &Weapon, size: i32) -> Allocated {
        let wanted = Some((upright.layout.grid, weapon.distances, size));
        if self.rings_for != wanted {
            self.rings_for = None;
            let (mut upright, body) = (*upright, Block::square(Pos::new(0, 0), size));
            for parity in 0..1 + i32::from(upright.layout.grid.is_hex()) {
                upright.layout.origin.y = parity;
                let rings = &mut self.rings[upright.layout.shift(body.low) as usize];
                rings.reset(body.grown(weapon.reach()))?;
                upright.flip_rings(rings, body, weapon.distances);
            }
            self.rings_for = wanted;
        }
        Ok(())
    }
}

/// The cells that are not yet hit, as one of the attacker's cells looks for them.
struct Aim<'a> {
    missed: &'a mut BitRows,
    stops: &'a BitRows,
    rings: &'a BitRows,
    eye: Pos,
    size: i32,
}

impl Targets for Aim<'_> {
    #[inline(always)]
    fn wanted(&self, first: Pos) -> u64 {
        match self.missed.read(first) {
            cells if cells != 0 && self.size == 1 => cells & self.rings.read(first - self.eye),
            cells => cells,
        }
    }

    /// Distance is measured from the whole unit, so each stop that covers the eye has its own say.
    #[inline(always)]
    fn seen(&mut self, first: Pos, cells: u64) {
        let mut left = cells & self.missed.read(first);
        let before = left;
        for stop in Block::square(self.eye - Pos::new(self.size - 1, self.size - 1), self.size).cells() {
            if left == 0 {
                break;
            }
            if self.stops.contains(stop) {
                left &= !self.rings.read(first - stop);
            }
        }
        self.missed.remove(first, before ^ left);
    }
}

impl Sight {
    /// The cells that an attacker of `size` hits from any of `stops`, which lie within `bounds`.
    pub fn strike(
        &mut self,
        board: &Board,
        weapon: &Weapon,
        size: i32,
        bounds: Block,
        stops: impl ExactSizeIterator<Item = Pos>,
    ) -> Allocated<Cells<'_>> {
        let upright = Upright::new(&board.layout);
        let bounds = upright.block(bounds);
        self.attacker.stops.reset(bounds)?;
        let count = stops.len();
        stops.for_each(|stop| self.attacker.stops.insert(upright.pos(stop)));
        let bodies = Block { high: Block::square(bounds.high, size).high, ..bounds };
        self.area.reset(upright.layout.clip(bodies.grown(weapon.reach()), bodies.low))?;
        let is_blocked = self.blockers.cover(board, self.area.block())?;
        // A volley costs the same for few stops as for many.
        let pays = weapon.reach() <= volley::REACH.min(16 * count as i32);
        if is_blocked && pays && size == 1 && !upright.layout.grid.is_hex() {
            self.volley.fire(self.cpu, &self.blockers, weapon, &self.attacker.stops, &mut self.area)?;
            return Ok(Cells { bits: &self.area, upright });
        }
        let Self { blockers, shadows, area, hidden, attacker, .. } = self;
        attacker.arm(&upright, weapon, size)?;
        let Attacker { stops, eyes, rings, .. } = attacker;
        eyes.reset(bodies)?;
        let rings_at = |pos| &rings[upright.layout.shift(pos) as usize];
        for stop in stops.cells() {
            let (body, rings) = (Block::square(stop, size), rings_at(stop));
            body.cells().for_each(|eye| eyes.insert(eye));
            area.update(body.grown(weapon.reach()), |first, cells| cells | rings.read(first - stop));
        }
        if is_blocked {
            hidden.copy_from(area)?;
            // The outermost eyes see most of what there is, which leaves the rest little to look for.
            let is_inner = |eye: Pos| Block::square(eye, 1).grown(1).cells().all(|pos| eyes.contains(pos));
            for inner in [false, true] {
                for eye in eyes.cells().filter(|&eye| is_inner(eye) == inner) {
                    let block = Block::square(eye, 1).grown(weapon.reach() + size - 1).within(area.block());
                    let mut aim = Aim { missed: hidden, stops, rings: rings_at(eye), eye, size };
                    shadows.cast(blockers, eye, block, &mut aim)?;
                }
            }
            area.subtract(hidden);
        }
        Ok(Cells { bits: area, upright })
    }
}
