//! Floors: the room that a step needs, and stairs. A stair is any step from one floor to another, a drop included.

use super::{IMPASSABLE, Reason, Rules, Step, Via};
use crate::grid::{Direction, Pos};
use std::ops::ControlFlow;

impl Rules<'_> {
    #[inline(always)]
    pub fn uses_stairs(&self) -> bool {
        self.layout().has_floors() && self.size == 1
    }

    /// Whether no other surface hangs too low over either end of a step.
    #[inline(never)]
    pub(super) fn has_room(&self, from: Pos, to: Pos) -> bool {
        let (board, layout) = (self.board, self.layout());
        let top = board.elevation(from).max(board.elevation(to)) + i32::from(self.profile().headroom);
        // What is in the way is nearly always the next floor over the lower end.
        (if from.y < to.y { [from, to] } else { [to, from] }).into_iter().all(|end| {
            let (needed, own) = (board.elevation(end)..top, layout.floor(end));
            let mut others =
                (own + 1..layout.floors.into()).chain(0..own).map(|floor| layout.on_floor(end, floor - own));
            !others.any(|other| board.is_surface(other) && needed.contains(&board.elevation(other)))
        })
    }

    /// The step between cells of two floors, whose columns are neighbours in a direction that is not diagonal.
    #[inline(never)]
    pub(super) fn stair(&self, from: Pos, to: Pos, direction: Direction) -> Result<Step, Reason> {
        let layout = self.layout();
        let on_higher_floor = layout.on_floor(from, (layout.floor(to) - layout.floor(from)).max(0));
        self.land(to, self.cell_step(from, to, on_higher_floor, direction)?)
    }

    /// The step between any two cells of the board that are on different floors.
    pub(super) fn stair_between(&self, from: Pos, to: Pos) -> Result<Step, Reason> {
        let layout = self.layout();
        let direction = layout.direction(layout.column(from), layout.column(to));
        let direction = direction.filter(|&direction| self.uses_stairs() && !layout.is_diagonal(direction));
        self.stair(from, to, direction.ok_or(Reason::NotAdjacent)?)
    }

    /// Offers each passable cell on another floor of the columns beside `pos`, and the start if it is one of
    /// their cells, with the direction of its column.
    #[inline(always)]
    pub(super) fn beside_on_other_floors<B>(
        &self,
        pos: Pos,
        mut offer: impl FnMut(Pos, Direction) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (layout, own) = (self.layout(), self.layout().floor(pos));
        for (direction, &offset) in layout.offsets(pos).iter().enumerate() {
            for floor in layout.each_floor().filter(|&floor| floor != own && !layout.is_diagonal(direction)) {
                let other = layout.on_floor(pos + offset, floor - own);
                if self.tables.classes[layout.index(other)] != IMPASSABLE || other == self.start {
                    offer(other, direction)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Offers each position one stair after `pos`, or if `is_back` before it, by direction and then by rising floor.
    #[inline(never)]
    pub fn stairs<B>(
        &self,
        pos: Pos,
        is_back: bool,
        offer: &mut dyn FnMut(Pos, Step, Via) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let layout = self.layout();
        self.beside_on_other_floors(pos, |other, direction| {
            let (from, to, way) =
                if is_back { (other, pos, layout.opposite(direction)) } else { (pos, other, direction) };
            match self.stair(from, to, way).and_then(|step| self.amid_zones(from, to, step)) {
                Ok(step) => offer(other, step, Via::Stair(layout.bearings(pos)[direction].into())),
                Err(_) => ControlFlow::Continue(()),
            }
        })
    }
}
