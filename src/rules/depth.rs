//! Sight in three dimensions.
//!
//! All that blocks begins and ends at a whole elevation, and a point level with a surface is above it. So the
//! segment's height counts only rounded down, and only where it passes from one column to the next.

use super::scene::Between;
use crate::board::Board;
use crate::grid::{Direction, Gate, Line, Pos};
use std::ops::Range;

impl Board {
    /// Where what is opaque on a cell ends: a storey up, or at the next surface.
    pub fn top(&self, pos: Pos) -> i32 {
        let (layout, own) = (&self.layout, self.elevation(pos));
        let column = layout.each_floor().map(|floor| layout.on_floor(layout.column(pos), floor));
        let levels = column.filter(|&cell| self.is_surface(cell)).map(|cell| self.elevation(cell));
        levels.filter(|&level| level > own).fold(own + i32::from(layout.storey), i32::min)
    }

    /// The levels at which one floor blocks a side between two cells of the board: by an opaque edge, or else
    /// by the face between two upper surfaces.
    #[inline]
    pub fn shut_levels(&self, pos: Pos, direction: Direction, with_edges: bool) -> Range<i32> {
        let beyond = pos + self.layout.offsets(pos)[direction];
        let has_edge = with_edges && self.has_opaque_side(pos, direction);
        if !(has_edge || pos.y >= self.layout.height && self.is_surface(pos) && self.is_surface(beyond)) {
            return 0..0;
        }
        let (near, far) = (self.elevation(pos), self.elevation(beyond));
        near.min(far)..if has_edge { self.top(pos).max(self.top(beyond)) } else { near.max(far) }
    }
}

/// A segment from its higher end.
struct Descent<'a> {
    view: &'a Between<'a>,
    line: Line<'a>,
    ends: [Pos; 2],
    /// The level of the higher eye, and how far the other is below it.
    start: i32,
    fall: i32,
}

/// A column that a descent has come to, and its level there.
type Place = (Pos, i32);

impl Between<'_> {
    pub(super) fn is_clear_in_depth(&self, from: Pos, to: Pos) -> bool {
        let (board, layout) = (self.scene.board, &self.scene.board.layout);
        let ends = if board.elevation(from) >= board.elevation(to) { [from, to] } else { [to, from] };
        let ([first, last], [rim, foot]) =
            (ends.map(|end| layout.column(end)), ends.map(|end| board.elevation(end)));
        if first == last {
            return from == to;
        }
        let line = Line::new(layout, first, last);
        let descent = Descent { view: self, line, ends, start: rim + board.eye(), fall: rim - foot };
        // The higher end leans over its rim, and after that nothing holds the segment up.
        let (mut place, mut least) = ((first, descent.start), rim);
        while place.0 != last {
            let Some(next) = descent.advance(place, least) else { return false };
            (place, least) = (next, i32::MIN);
        }
        !descent.column_blocks(last, descent.start - descent.fall, place.1, true)
    }
}

impl Descent<'_> {
    #[inline]
    fn level(&self, gate: &Gate) -> i32 {
        match self.fall {
            0 => self.start,
            fall => self.start - (fall as u64 * gate.part as u64).div_ceil(gate.whole as u64) as i32,
        }
    }

    /// Goes on to the next column that the segment enters, unless it is blocked. It leaves this one no lower
    /// than `least`.
    fn advance(&self, (column, entered): Place, least: i32) -> Option<Place> {
        let gate = self.line.leave(column, 0);
        let level = self.level(&gate).max(least);
        if self.column_blocks(column, level, entered, true) {
            return None;
        }
        if self.line.enters(gate.beyond) {
            return (!self.side_blocks(column, gate.direction, level, true))
                .then_some((gate.beyond, level))
                .or_else(|| self.go_round((column, level)));
        }
        self.go_round((column, level))
    }

    /// Takes either way round a corner or a side, from where the segment leaves a column.
    fn go_round(&self, from: Place) -> Option<Place> {
        let layout = &self.view.scene.board.layout;
        let is_on_board = [0, 1].map(|way| layout.whole().contains(self.line.leave(from.0, way).beyond));
        // A way that leaves the board is the other, with nothing opaque.
        let with_opaque = is_on_board == [true; 2];
        (0..2).filter(|&way| is_on_board[way]).find_map(|way| self.follow(from, way as i32, with_opaque))
    }

    fn follow(&self, (column, level): Place, way: i32, with_opaque: bool) -> Option<Place> {
        let first = self.line.leave(column, way);
        if self.side_blocks(column, first.direction, level, with_opaque) {
            return None;
        }
        if self.line.enters(first.beyond) {
            return Some((first.beyond, level));
        }
        let second = self.line.leave(first.beyond, way);
        let is_corner = i64::from(first.part) * i64::from(second.whole)
            == i64::from(second.part) * i64::from(first.whole);
        let after = if is_corner { level } else { self.level(&second) };
        let is_blocked = self.column_blocks(first.beyond, after, level, with_opaque)
            || self.side_blocks(first.beyond, second.direction, after, with_opaque);
        (!is_blocked).then_some((second.beyond, after))
    }

    /// Whether a column blocks a part of the segment that goes from one level to another.
    fn column_blocks(&self, column: Pos, low: i32, high: i32, with_opaque: bool) -> bool {
        let board = self.view.scene.board;
        board.layout.each_floor().any(|floor| {
            let cell = board.layout.on_floor(column, floor);
            if !board.is_surface(cell) || self.ends.contains(&cell) {
                return false;
            }
            let surface = board.elevation(cell);
            (floor == 0 || high >= surface)
                && (low < surface || (with_opaque && self.view.is_opaque(cell) && low < board.top(cell)))
        })
    }

    fn side_blocks(&self, column: Pos, direction: Direction, level: i32, with_opaque: bool) -> bool {
        let board = self.view.scene.board;
        let shut = |floor| board.shut_levels(board.layout.on_floor(column, floor), direction, with_opaque);
        board.layout.each_floor().any(|floor| shut(floor).contains(&level))
    }
}
