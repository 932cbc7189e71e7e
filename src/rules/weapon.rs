//! What a weapon reaches and hits.

use super::{Scene, within};
use crate::board::{Board, Unit, Weapon};
use crate::grid::{Block, Grid, Layout, Metric, Pos};
use crate::limits::MAX_SIDE;
use crate::memory::{Allocated, Fallible};

impl Weapon {
    /// Whether the board has elevations that it takes notice of.
    #[inline]
    pub(crate) fn minds_heights(&self, board: &Board) -> bool {
        !board.is_level() && (self.up.is_some() || self.down.is_some() || self.lob.is_some())
    }

    #[inline]
    pub(crate) fn casts_shadows(&self, board: &Board) -> bool {
        self.needs_sight && !board.is_transparent()
    }

    /// Whether it hits just the cells of its [`Footprint`].
    #[inline]
    pub(crate) fn is_stamped(&self, board: &Board) -> bool {
        !board.layout.has_floors() && !self.minds_heights(board) && !self.casts_shadows(board)
    }

    /// Its greatest distance at a target that is up to `fall` below the attacker.
    #[inline]
    pub(crate) fn reach_down(&self, fall: i32) -> i32 {
        let Some(lob) = self.lob.filter(|_| self.distances != 0) else { return self.reach() };
        let fall = fall.clamp(0, self.down.map_or(i32::MAX, i32::from));
        (self.reach() + fall / i32::from(lob)).min(2 * MAX_SIDE as i32)
    }

    /// Whether it hits at a distance, a target that is `fall` below the attacker.
    #[inline]
    pub(crate) fn reaches_down(&self, distance: u32, fall: i32) -> bool {
        let is_lobbed = || distance as i32 > self.reach() && distance as i32 <= self.reach_down(fall);
        within(self.up, -fall) && within(self.down, fall) && (self.hits_at(distance) || is_lobbed())
    }

    /// Whether it hits, sight apart.
    #[inline]
    pub(crate) fn reaches(&self, board: &Board, attacker: Block, target: Block) -> bool {
        let distance = board.layout.gap_by(self.metric, attacker, target);
        match self.minds_heights(board) {
            true => self.reaches_down(distance, board.elevation(attacker.low) - board.elevation(target.low)),
            false => self.hits_at(distance),
        }
    }
}

impl Scene<'_> {
    /// Whether the mover, which is `unit`, hits a target from `pos`.
    pub fn hits(&self, unit: &Unit, pos: Pos, target: Block) -> bool {
        unit.weapon.reaches(self.board, Block::square(pos, unit.size.into()), target)
            && (!unit.weapon.casts_shadows(self.board)
                || self.sees(&self.body(unit, pos, self.own), &self.target(target)))
    }
}

/// A run of cells in one row, as offsets from a position.
#[derive(Clone, Copy)]
pub struct Span {
    pub dy: i32,
    pub first_dx: i32,
    pub last_dx: i32,
}

/// The cells at a weapon's distances from a position, kept from one query to the next.
#[derive(Default)]
pub struct Footprint {
    made_for: Option<(Grid, Metric, u64, i32)>,
    /// From a square or an unshifted hex, and from a shifted hex.
    spans: [Vec<Span>; 2],
}

impl Footprint {
    pub fn reserve(&mut self, spans: usize) -> Allocated {
        self.spans.iter_mut().try_for_each(|list| list.room_for(spans))
    }

    #[inline]
    pub fn load(&mut self, layout: &Layout, weapon: &Weapon, size: i32) -> Allocated {
        let wanted = Some((layout.grid, weapon.metric, weapon.distances, size));
        if self.made_for != wanted {
            self.made_for = None;
            self.trace(layout, weapon, size)?;
            self.made_for = wanted;
        }
        Ok(())
    }

    fn trace(&mut self, layout: &Layout, weapon: &Weapon, size: i32) -> Allocated {
        // These two differ in shift on every hex grid.
        for &centre in &[Pos::new(0, 0), Pos::new(1, 1)][..1 + usize::from(layout.grid.is_hex())] {
            let (spans, attacker) =
                (&mut self.spans[layout.shift(centre) as usize], Block::square(centre, size));
            spans.clear();
            for cell in attacker.grown(weapon.reach()).cells() {
                if weapon.hits_at(layout.level_gap_by(weapon.metric, attacker, Block::square(cell, 1))) {
                    let Pos { x: dx, y: dy } = cell - centre;
                    match spans.last_mut() {
                        Some(span) if span.dy == dy && span.last_dx + 1 == dx => span.last_dx = dx,
                        _ => spans.try_push(Span { dy, first_dx: dx, last_dx: dx })?,
                    }
                }
            }
        }
        Ok(())
    }

    /// The spans round a position whose [`Layout::shift`] is `shift`.
    #[inline]
    pub fn spans(&self, shift: i32) -> &[Span] {
        &self.spans[shift as usize]
    }
}
