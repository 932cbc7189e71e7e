//! The cells that a weapon hits from any of many stops, where sight, heights or floors have a say.

use super::bits::BitRows;
use super::shadows::Targets;
use super::upright::Upright;
use super::{Cells, Sight, volley};
use crate::board::{Board, Unit, Weapon};
use crate::grid::{Block, Grid, Marks, Metric, Pos};
use crate::memory::Allocated;
use crate::rules::Scene;

/// The attacker's side of a strike.
#[derive(Default)]
pub struct Attacker {
    pub stops: BitRows,
    /// The cells that it covers at any stop. Each is looked from once.
    eyes: BitRows,
    /// The offsets at the weapon's distances from a square or an unshifted hex, and from a shifted hex.
    rings: [BitRows; 2],
    rings_for: Option<(Grid, Metric, u64, i32)>,
}

impl Attacker {
    pub fn reserve(&mut self, words: usize) -> Allocated {
        self.rings
            .iter_mut()
            .chain([&mut self.stops, &mut self.eyes])
            .try_for_each(|bits| bits.reserve(words))
    }

    fn arm(&mut self, upright: &Upright, weapon: &Weapon, size: i32) -> Allocated {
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
    /// Marks the cells that the mover, which is `unit`, hits from any of `stops`. They are keys, of cells over `bounds`.
    pub fn strike(
        &mut self,
        scene: &Scene,
        unit: &Unit,
        bounds: Block,
        stops: &[u32],
        marks: &mut Marks,
    ) -> Allocated {
        let (board, layout, weapon) = (scene.board, &scene.board.layout, &unit.weapon);
        let (size, casts_shadows) = (i32::from(unit.size), weapon.casts_shadows(board));
        let bodies = Block { high: Block::square(bounds.high, size).high, ..bounds };
        let is_by_column = !(weapon.minds_heights(board) || (casts_shadows && board.has_depth()));
        if is_by_column {
            self.strike_columns(board, weapon, size, bounds, stops)?;
            if layout.has_floors() {
                self.survey.begin(layout, bodies.grown(weapon.reach()).within(layout.whole()))?;
                self.survey.wanted[0].copy_from(&self.area)?;
                self.survey.want_surfaces(board, false);
                Cells { floors: &self.survey.wanted, upright: self.survey.upright }.mark(layout, marks);
                return Ok(());
            }
            Cells::level(&self.area, Upright::new(layout)).mark(layout, marks);
            if !casts_shadows || !(board.units.any_peeks() || scene.peeker.is_some()) {
                return Ok(());
            }
        }
        self.strike_by_stop(scene, unit, bodies, stops, is_by_column, marks)
    }

    /// Has each stop in turn look for what is left. If `only_peeks`, the area holds what is hit without peeking.
    #[inline(never)]
    fn strike_by_stop(
        &mut self,
        scene: &Scene,
        unit: &Unit,
        bodies: Block,
        stops: &[u32],
        only_peeks: bool,
        marks: &mut Marks,
    ) -> Allocated {
        let (board, layout, weapon, size) =
            (scene.board, &scene.board.layout, &unit.weapon, unit.size.into());
        let (stops, minds_heights) =
            (stops.iter().map(|&key| Pos::from_key(key)), weapon.minds_heights(board));
        let levels = stops.clone().map(|stop| board.elevation(stop));
        let (lowest, highest) =
            levels.fold((i32::MAX, i32::MIN), |(low, high), level| (low.min(level), high.max(level)));
        let survey = &mut self.survey;
        survey.begin(
            layout,
            bodies.grown(weapon.reach_down(highest - board.lowest())).within(layout.whole()),
        )?;
        survey.want_surfaces(board, true);
        let upright = survey.upright;
        if only_peeks {
            survey.wanted[0].subtract(&self.area);
        }
        if minds_heights {
            // What no stop could hit would else be tried by each.
            let limit = |limit: Option<u16>| limit.map_or(i32::MAX, i32::from);
            survey.wanted.retain(&upright, &mut |pos| {
                let level = board.elevation(pos);
                let reached = bodies.grown(weapon.reach_down(highest - level));
                level - highest <= limit(weapon.up)
                    && lowest - level <= limit(weapon.down)
                    && reached.contains(layout.column(pos))
            });
        }
        if weapon.casts_shadows(board) {
            survey.find_leans(scene)?;
        }
        self.attacker.arm(&upright, weapon, size)?;
        for stop in stops {
            let (Self { survey, attacker, .. }, body) = (&mut *self, scene.body(unit, stop, scene.own));
            let (columns, reach) = (
                upright.block(layout.columns(body.block)),
                weapon.reach_down(board.elevation(stop) - board.lowest()),
            );
            let (block, rings) = (
                columns.grown(reach).within(survey.wanted.block()),
                &attacker.rings[upright.layout.shift(columns.low) as usize],
            );
            let is_lobbed = if reach > weapon.reach() { u64::MAX } else { 0 };
            let only_leaners = only_peeks && body.leans == 0;
            if only_leaners && !survey.any_lean {
                continue;
            }
            survey.ask(block, |_, first| rings.read(first - columns.low) | is_lobbed)?;
            if only_leaners {
                let leaners =
                    |first| survey.leans.iter().fold(0, |any, leaning| any | leaning[0].read(first));
                survey.asked.update(|_, first, cells| if cells == 0 { 0 } else { cells & leaners(first) });
            }
            if minds_heights {
                survey
                    .asked
                    .retain(&upright, &mut |pos| weapon.reaches(board, body.block, Block::square(pos, 1)));
            }
            if weapon.needs_sight {
                self.sift(scene, &body, 1)?;
            }
            self.survey.answer().mark(layout, marks);
            self.settle();
        }
        Ok(())
    }

    /// Leaves in the area the columns that are hit, with no regard to heights or peeking.
    fn strike_columns(
        &mut self,
        board: &Board,
        weapon: &Weapon,
        size: i32,
        bounds: Block,
        stops: &[u32],
    ) -> Allocated {
        let upright = Upright::new(&board.layout);
        let (bounds, count) = (upright.block(bounds), stops.len());
        self.attacker.stops.reset(bounds)?;
        for &key in stops {
            self.attacker.stops.insert(upright.pos(board.layout.column(Pos::from_key(key))));
        }
        let bodies = Block { high: Block::square(bounds.high, size).high, ..bounds };
        self.area.reset(bodies.grown(weapon.reach()).within(upright.layout.whole()))?;
        let is_blocked =
            weapon.needs_sight && weapon.reach() > 0 && self.blockers.cover(board, self.area.block())?;
        // A volley costs the same for few stops as for many.
        let pays = weapon.reach() <= volley::REACH.min(16 * count as i32);
        if is_blocked && pays && size == 1 && !upright.layout.grid.is_hex() {
            return self.volley.fire(self.cpu, &self.blockers, weapon, &self.attacker.stops, &mut self.area);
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
        Ok(())
    }
}
