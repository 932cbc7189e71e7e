//! A short view on squares. What a blocker hides depends only on its offset from the viewer, so its shadow
//! is a mask from a table, and a view is what their union leaves.

use super::bits::BitRows;
use super::blockers::Blockers;
use crate::grid::{Block, Pos};
use crate::search::ones;
use wide::u16x16;

/// The farthest that a glance goes along either axis.
pub const REACH: i32 = 15;
const SIDE: usize = REACH as usize + 1;

/// The cells of a quadrant, mirrored so that the viewer is bit 0 of row 0.
type Mask = [u16; SIDE];

#[derive(Clone, Copy)]
enum Blocker {
    Cell,
    /// The side that faces the viewer's column.
    InnerSide,
    /// The side that faces the viewer's row.
    NearSide,
    /// The corner between those two, when both ways round it are blocked.
    Corner,
}

/// For the blocker at each place of a mask, the cells that it hides.
#[repr(align(32))]
struct Table([Mask; SIDE * SIDE]);

static CELL: Table = table(Blocker::Cell);
static INNER_SIDE: Table = table(Blocker::InnerSide);
static NEAR_SIDE: Table = table(Blocker::NearSide);
static CORNER: Table = table(Blocker::Corner);

const fn table(blocker: Blocker) -> Table {
    let (mut masks, mut place) = ([[0; SIDE]; SIDE * SIDE], 1);
    while place < SIDE * SIDE {
        let (column, row) = ((place % SIDE) as i32, (place / SIDE) as i32);
        let mut y = row;
        while y <= REACH {
            let mut x = column;
            while x <= REACH {
                // How far each of three corners of the blocker's cell is to the left of the segment to (x, y).
                let corner = x * (2 * row - 1) - y * (2 * column - 1);
                let (above, beside) = (corner + 2 * x, corner - 2 * y);
                let hides = match blocker {
                    Blocker::Cell => above > 0 && beside < 0 && (x != column || y != row),
                    Blocker::InnerSide => column > 0 && above > 0 && corner < 0,
                    Blocker::NearSide => row > 0 && corner > 0 && beside < 0,
                    Blocker::Corner => corner == 0,
                };
                masks[place][y as usize] |= (hides as u16) << x;
                x += 1;
            }
            y += 1;
        }
        place += 1;
    }
    Table(masks)
}

/// Adds what `viewer` sees of `block`, which lies within reach, to `seen`: a word for each of its rows.
pub fn glance(blockers: &Blockers, viewer: Pos, block: Block, seen: &mut [u32; 2 * SIDE]) {
    let (before, after) = (viewer - block.low, block.high - viewer);
    let columns = [u16::MAX >> (REACH - after.x), u16::MAX >> (REACH - before.x)];
    for (heading, last_row) in [(1, after.y), (-1, before.y)] {
        // The quadrants toward +x and toward -x.
        let read = |bits: &BitRows| {
            let mut rows = [[0; SIDE]; 2];
            for row in 0..(last_row as usize + 1).min(SIDE) {
                let cells = bits.read(viewer + Pos::new(-REACH, heading * row as i32));
                (rows[0][row], rows[1][row]) = ((cells >> REACH) as u16, cells as u16);
            }
            [u16x16::from_array(rows[0]) & columns[0], mirrored(u16x16::from_array(rows[1])) & columns[1]]
        };
        let cells = if blockers.any_cell { read(&blockers.cells) } else { [u16x16::ZERO; 2] };
        let sides = blockers.any_side.then(|| {
            let [toward_low, toward_high, ..] = &blockers.sides;
            ([read(toward_low)[0], read(toward_high)[1]], read(&blockers.sides[2 + usize::from(heading < 0)]))
        });
        let (inner, near) = sides.unwrap_or_default();
        let hidden = |side: usize| {
            let (cells, inner, near) = (cells[side], inner[side], near[side]);
            let corners = (next_row(cells | inner) | near) & ((cells | near) << 1u32 | inner);
            let hidden = shadows(&CELL, cells) | shadows(&CORNER, corners);
            match blockers.any_side {
                true => hidden | shadows(&INNER_SIDE, inner) | shadows(&NEAR_SIDE, near),
                false => hidden,
            }
        };
        let (high, low) = ((!hidden(0)).to_array(), mirrored(!hidden(1)).to_array());
        for row in 0..(last_row as usize + 1).min(SIDE) {
            let cells = u32::from(high[row]) << REACH | u32::from(low[row]);
            seen[(before.y + heading * row as i32) as usize % (2 * SIDE)] |= cells >> (REACH - before.x);
        }
    }
}

#[inline(always)]
fn shadows(table: &Table, blockers: u16x16) -> u16x16 {
    let (rows, mut hidden) = (blockers.to_array(), u16x16::ZERO);
    for (number, rows) in rows.as_chunks::<4>().0.iter().enumerate() {
        for bit in ones(rows.iter().rev().fold(0, |word, &row| word << SIDE | u64::from(row))) {
            hidden |= u16x16::from_array(table.0[64 * number + bit]);
        }
    }
    hidden
}

/// Moves each row one farther from the viewer.
#[inline(always)]
fn next_row(mask: u16x16) -> u16x16 {
    let mut rows = [0; SIDE];
    rows[1..].copy_from_slice(&mask.to_array()[..SIDE - 1]);
    u16x16::from_array(rows)
}

#[inline(always)]
fn mirrored(mask: u16x16) -> u16x16 {
    u16x16::from_array(mask.to_array().map(u16::reverse_bits))
}
