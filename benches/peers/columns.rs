//! Sight in three dimensions, by a walk along the segment to each surface, on squares without walls.
//!
//! Whatever blocks begins and ends at a whole level, so the walk needs only the level at which it passes from
//! one column to the next.

use crate::sight::{RADIUS, View};
use crate::support::abi::{Searcher, above, cell};
use crate::support::board::{Board, STOREY, column, floor};
use crate::support::duel::{Question, Rival};
use tilemarch::ffi::*;

const EYE: i32 = 1;
const FLOORS: usize = 3;
/// In `Column::elevations`.
const AIR: i8 = -1;

/// A set of heights. Bit 2n is the plane at elevation n, and bit 2n + 1 the level that lies on it.
type Heights = u32;

/// The levels from `low` up to, but not including, `high`, and the planes between them.
#[inline(always)]
fn levels(low: i32, high: i32) -> Heights {
    if low < high { (1 << (2 * high)) - (2 << (2 * low)) } else { 0 }
}

/// What a segment meets on its way from one level to another.
#[inline(always)]
fn swept(from: i32, to: i32) -> Heights {
    (4 << (2 * from.max(to))) - (2 << (2 * from.min(to)))
}

#[derive(Clone, Copy, Default)]
struct Column {
    elevations: [i8; FLOORS],
    /// What blocks here: all of it, and all but each floor's own cell.
    solid: Heights,
    solid_without: [Heights; FLOORS],
    /// What blocks on the side toward -x, and on that toward -y.
    faces: [Heights; 2],
}

#[derive(Clone)]
pub struct Columns {
    width: i32,
    height: i32,
    columns: Vec<Column>,
}

/// What one surface blocks. It is opaque if it is impassable.
fn solid(board: &Board, at: TilemarchCell) -> Heights {
    let elevation = board.elevation(at);
    let higher = board.surfaces(at).map(|other| board.elevation(other)).filter(|&other| other > elevation);
    let top = if board.is_passable(at) { elevation } else { higher.fold(elevation + STOREY, i32::min) };
    levels(elevation, top) | if floor(at) == 0 { levels(0, elevation) } else { 1 << (2 * elevation) }
}

/// The faces between the upper surfaces of two columns.
fn faces(board: &Board, at: TilemarchCell, beside: TilemarchCell) -> Heights {
    let pairs = (1..board.floors).map(|floor| [at, beside].map(|end| above(end, floor)));
    let both = pairs.filter(|pair| pair.iter().all(|&end| board.is_surface(end)));
    both.map(|pair| pair.map(|end| board.elevation(end)))
        .fold(0, |all, [a, b]| all | levels(a.min(b), a.max(b)))
}

impl Rival for Columns {
    fn new(board: &Board) -> Self {
        assert!(
            board.floors == FLOORS as i32 && board.walls.is_empty(),
            "the walk is cut down to these boards"
        );
        let column = |at: TilemarchCell| {
            let without = |left_out| {
                let others = board.surfaces(at).filter(|&surface| Some(floor(surface)) != left_out);
                others.fold(0, |all, surface| all | solid(board, surface))
            };
            let elevation =
                |surface| if board.is_surface(surface) { board.elevation(surface) as i8 } else { AIR };
            Column {
                elevations: std::array::from_fn(|floor| elevation(above(at, floor as i32))),
                solid: without(None),
                solid_without: std::array::from_fn(|floor| without(Some(floor as i32))),
                faces: [cell(at.x - 1, at.y), cell(at.x, at.y - 1)].map(|beside| faces(board, at, beside)),
            }
        };
        let columns = board.cells().filter(|&at| floor(at) == 0).map(column).collect();
        Self { width: board.width, height: board.height, columns }
    }
}

/// A surface, as a column's index, a floor and an elevation.
type End = (usize, usize, i32);

impl Columns {
    /// Whether two surfaces of different columns, which are `dx` and `dy` apart, see each other.
    #[inline(always)]
    fn sees(
        &self,
        (start, start_floor, left): End,
        (end, end_floor, entered): End,
        (dx, dy): (i32, i32),
    ) -> bool {
        // The segment takes `whole` units of time, and crosses a side along each axis at every other `half`.
        let half = [dy.abs().max(1), dx.abs().max(1)];
        let whole = 2 * half[0] * half[1];
        let mut due = [if dx == 0 { whole } else { half[0] }, if dy == 0 { whole } else { half[1] }];
        let strides = [dx.signum() as isize, (dy.signum() * self.width) as isize];
        let beside = |index: usize, axis: usize| index.wrapping_add_signed(strides[axis]);
        let face = |index: usize, axis: usize| self.columns[index.max(beside(index, axis))].faces[axis];
        let (mut index, mut level) = (start, left + EYE);
        let mut solid = self.columns[start].solid_without[start_floor];
        while index != end {
            let now = due[0].min(due[1]);
            let (next, barrier) = if due[0] == due[1] {
                due = [now + 2 * half[0], now + 2 * half[1]];
                let round = |axis| {
                    let corner = beside(index, axis);
                    face(index, axis) | self.columns[corner].solid | face(corner, 1 - axis)
                };
                (beside(beside(index, 0), 1), round(0) & round(1))
            } else {
                let axis = usize::from(due[1] < due[0]);
                due[axis] += 2 * half[axis];
                (beside(index, axis), face(index, axis))
            };
            // Each end leans over the rim of its cell.
            let rim = (if index == start { left } else { 0 }).max(if next == end { entered } else { 0 });
            let crossing = (((left + EYE) * whole + (entered - left) * now) / whole).max(rim);
            if solid & swept(level, crossing) | barrier & swept(crossing, crossing) != 0 {
                return false;
            }
            (index, level, solid) = (next, crossing, self.columns[next].solid);
        }
        self.columns[end].solid_without[end_floor] & swept(level, entered + EYE) == 0
    }
}

impl Question<Columns> for View {
    type Answer = Vec<TilemarchCell>;

    fn request(&self) -> TilemarchRequest {
        self.visible()
    }

    fn ask_peer(&self, board: &Columns, seen: &mut Self::Answer) {
        let (centre, own_floor) = (column(self.0), floor(self.0) as usize);
        let start = (centre.y * board.width + centre.x) as usize;
        let viewer = (start, own_floor, board.columns[start].elevations[own_floor].into());
        seen.clear();
        for floor in 0..FLOORS {
            for y in (centre.y - RADIUS).max(0)..(centre.y + RADIUS + 1).min(board.height) {
                let spread = RADIUS - (y - centre.y).abs();
                for x in (centre.x - spread).max(0)..(centre.x + spread + 1).min(board.width) {
                    let index = (y * board.width + x) as usize;
                    let elevation = board.columns[index].elevations[floor];
                    let is_seen = if index == start {
                        floor == own_floor
                    } else {
                        elevation != AIR
                            && board.sees(
                                viewer,
                                (index, floor, elevation.into()),
                                (x - centre.x, y - centre.y),
                            )
                    };
                    seen.extend(is_seen.then_some(above(cell(x, y), floor as i32)));
                }
            }
        }
    }

    fn agree(_: &Columns, seen: &Self::Answer, ours: &Searcher) -> bool {
        ours.listed().map(|(at, _)| at).eq(seen.iter().copied())
    }
}
