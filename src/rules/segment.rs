//! The walk along a segment, to which all faster sight is held.
//!
//! In three dimensions, all that blocks begins and ends at a whole elevation, and a point level with a surface is
//! above it. So the segment's height counts only rounded down, and only where it passes from one column to the next.

use super::Scene;
use crate::board::Slot;
use crate::grid::{Direction, Gate, Line, Obstacles, Pos};

/// It runs from its higher end. A board without depth is taken to be level.
#[derive(Clone, Copy)]
pub struct Segment<'a> {
    scene: &'a Scene<'a>,
    /// The units that do not block it.
    spared: [Slot; 2],
    pub line: Line<'a>,
    ends: [Pos; 2],
    pub columns: [Pos; 2],
    /// The level of the higher eye, and how far the other is below it.
    pub start: i32,
    pub fall: i32,
}

/// A column that a walk has come to, and its level there.
type Place = (Pos, i32);

impl Obstacles for Segment<'_> {
    fn blocks_cell(&self, pos: Pos) -> bool {
        self.scene.board.layout.contains(pos) && self.is_opaque(pos)
    }

    fn blocks_side(&self, pos: Pos, direction: Direction) -> bool {
        self.scene.board.layout.contains(pos) && self.scene.board.has_opaque_side(pos, direction)
    }
}

impl<'a> Segment<'a> {
    #[inline(never)]
    pub(super) fn new(scene: &'a Scene, spared: [Slot; 2], from: Pos, to: Pos) -> Self {
        let (board, layout) = (scene.board, &scene.board.layout);
        let [here, there] =
            if board.has_depth() { [from, to].map(|end| board.elevation(end)) } else { [0; 2] };
        let ends = if here >= there { [from, to] } else { [to, from] };
        let columns = ends.map(|end| layout.column(end));
        let line = Line::new(layout, columns[0], columns[1]);
        Self {
            scene,
            spared,
            line,
            ends,
            columns,
            start: here.max(there) + board.eye(),
            fall: (here - there).abs(),
        }
    }

    #[inline]
    pub fn is_clear(&self) -> bool {
        let [first, last] = self.columns;
        if first == last { self.ends[0] == self.ends[1] } else { self.is_clear_between(first, last) }
    }

    /// Whether it is clear from where it leaves one column that it enters, or from its start, to where it leaves
    /// a later one, or to its end.
    #[inline(never)]
    pub fn is_clear_between(&self, from: Pos, to: Pos) -> bool {
        let (board, [first, last]) = (self.scene.board, self.columns);
        if !board.has_depth() {
            return self.line.is_clear_between(from, to, last, self);
        }
        let (mut column, mut entered) = (from, (from == first).then_some(self.start));
        while column != last {
            let gate = self.line.leave(column, 0);
            // The higher end leans over its rim, and after that nothing holds the segment up.
            let level =
                self.level(&gate).max(if column == first { self.start - board.eye() } else { i32::MIN });
            if self.column_blocks(column, level, entered.unwrap_or(level), true) {
                return false;
            }
            if column == to {
                return true;
            }
            let is_direct =
                self.line.enters(gate.beyond) && !self.side_blocks(column, gate.direction, level, true);
            let next = if is_direct { Some((gate.beyond, level)) } else { self.go_round((column, level)) };
            let Some((next, level)) = next else { return false };
            (column, entered) = (next, Some(level));
        }
        !self.column_blocks(last, self.start - self.fall, entered.unwrap_or(self.start - self.fall), true)
    }

    /// A hex that it enters: one whose coordinates are those of a point on it, rounded, or a neighbour of that.
    pub fn entered_near(&self, hex: Pos) -> Pos {
        let around = self.scene.board.layout.offsets(hex).iter().map(|&offset| hex + offset);
        [hex].into_iter().chain(around).find(|&hex| self.line.enters(hex)).unwrap_or(hex)
    }

    /// Whether a surface is opaque.
    #[inline]
    fn is_opaque(&self, pos: Pos) -> bool {
        let Self { scene: scene @ Scene { board, .. }, spared, .. } = self;
        board.terrain.is_opaque(board.layout.index(pos))
            || (scene.units_block && scene.unit_at(pos).is_some_and(|unit| !spared.contains(&unit.slot())))
    }

    #[inline]
    fn level(&self, gate: &Gate) -> i32 {
        match self.fall {
            0 => self.start,
            fall => self.start - (fall as u64 * gate.part as u64).div_ceil(gate.whole as u64) as i32,
        }
    }

    /// Takes either way round a corner or a side, from where the segment leaves a column.
    #[inline(never)]
    pub fn go_round(&self, from: Place) -> Option<Place> {
        let layout = &self.scene.board.layout;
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
        let board = self.scene.board;
        board.layout.each_floor().any(|floor| {
            let cell = board.layout.on_floor(column, floor);
            if !board.is_surface(cell) || self.ends.contains(&cell) {
                return false;
            }
            let surface = board.elevation(cell);
            (floor == 0 || high >= surface)
                && (low < surface || (with_opaque && self.is_opaque(cell) && low < board.top(cell)))
        })
    }

    fn side_blocks(&self, column: Pos, direction: Direction, level: i32, with_opaque: bool) -> bool {
        let board = self.scene.board;
        let shut = |floor| board.shut_levels(board.layout.on_floor(column, floor), direction, with_opaque);
        board.layout.each_floor().any(|floor| shut(floor).contains(&level))
    }
}
