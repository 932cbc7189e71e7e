//! The columns that a weapon hits from any of many stops, in two dimensions.

use super::bits::BitRows;
use super::shadows::Targets;
use super::upright::Upright;
use super::{Sight, volley};
use crate::board::{Board, Weapon};
use crate::grid::{Block, Grid, Metric, Pos};
use crate::memory::Allocated;

/// The attacker's side of a strike.
#[derive(Default)]
pub struct Attacker {
    pub stops: BitRows,
    /// The cells that it covers at any stop. Each is looked from once.
    eyes: BitRows,
    /// The offsets at the weapon's distances from a square or an unshifted hex, and from a shifted hex.
    pub rings: [BitRows; 2],
    rings_for: Option<(Grid, Metric, u64, i32)>,
}

impl Attacker {
    pub fn reserve(&mut self, words: usize) -> Allocated {
        self.rings
            .iter_mut()
            .chain([&mut self.stops, &mut self.eyes])
            .try_for_each(|bits| bits.reserve(words))
    }

    pub fn arm(&mut self, upright: &Upright, weapon: &Weapon, size: i32) -> Allocated {
        let wanted = Some((upright.layout.grid, weapon.metric, weapon.distances, size));
        if self.rings_for != wanted {
            self.rings_for = None;
            let (mut upright, body) = (*upright, Block::square(Pos::new(0, 0), size));
            for parity in 0..1 + i32::from(upright.layout.grid.is_hex()) {
                upright.layout.origin.y = parity;
                let rings = &mut self.rings[upright.layout.shift(body.low) as usize];
                rings.reset(body.grown(weapon.reach()))?;
                upright.flip_rings(rings, body, weapon);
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
    /// Leaves in the area the columns that are hit from the attacker's stops, with no regard to heights or peeking.
    /// What blocks is a slice, if one is named, or else the board in two dimensions.
    pub(super) fn strike_columns(
        &mut self,
        board: &Board,
        weapon: &Weapon,
        size: i32,
        slice: Option<usize>,
    ) -> Allocated {
        let Self { cpu, blockers, slices, shadows, volley, area, hidden, attacker, .. } = self;
        let (upright, bounds) = (Upright::new(&board.layout), attacker.stops.block());
        let bodies = Block { high: Block::square(bounds.high, size).high, ..bounds };
        area.reset(bodies.grown(weapon.reach()).within(upright.layout.whole()))?;
        let is_blocked = weapon.needs_sight
            && weapon.reach() > 0
            && (slice.is_some() || blockers.cover(board, area.block())?);
        let blockers = slice.map_or(&*blockers, |place| &slices.0[place].blockers);
        // A volley costs the same for few stops as for many.
        let pays = weapon.reach() <= volley::REACH.min(16 * attacker.stops.len() as i32);
        if is_blocked && pays && size == 1 && !upright.layout.grid.is_hex() {
            return volley.fire(*cpu, blockers, weapon, &attacker.stops, area);
        }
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
        Ok(())
    }
}
