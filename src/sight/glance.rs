//! A short view on squares. What a blocker hides depends only on its offset from the viewer, so its shadow
//! is a mask from a table, and a view is what their union leaves.

use super::bits::BitRows;
use super::blockers::Blockers;
use crate::cpu::{Job, Lanes};
use crate::grid::{Block, Grid, Layout, Pos};
use crate::memory::Allocated;
use std::array::from_fn;
use wide::bytemuck::cast;

/// The farthest that a glance goes along either axis.
const REACH: i32 = 15;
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

/// For the blocker at each bit of each word of a mask, the cells that it hides. A 65th bit hides nothing.
#[repr(align(32))]
struct Table([[Mask; 65]; 4]);

static CELL: Table = table(Blocker::Cell);
static INNER_SIDE: Table = table(Blocker::InnerSide);
static NEAR_SIDE: Table = table(Blocker::NearSide);
static CORNER: Table = table(Blocker::Corner);

const fn table(blocker: Blocker) -> Table {
    let (mut masks, mut place) = ([[[0; SIDE]; 65]; 4], 1);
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
                masks[place / 64][place % 64][y as usize] |= (hides as u16) << x;
                x += 1;
            }
            y += 1;
        }
        place += 1;
    }
    Table(masks)
}

/// Sixteen rows from any place make a quadrant's share of a diamond, or of a run of whole rows.
static DIAMOND: [u16; 4 * SIDE] = rows(true);
static WHOLE_ROWS: [u16; 4 * SIDE] = rows(false);
/// The place in those of the last row that is not empty.
const TIP: i32 = 2 * REACH;

const fn rows(tapers: bool) -> [u16; 4 * SIDE] {
    let (mut rows, mut place) = ([0; 4 * SIDE], 0);
    while place <= TIP {
        rows[place as usize] = if tapers && place > REACH { u16::MAX >> (place - REACH) } else { u16::MAX };
        place += 1;
    }
    rows
}

/// Puts in `seen` the cells of `block` that any of `eyes` sees. The block holds the eyes, and lies within reach
/// of each.
pub struct Glance<'a> {
    pub blockers: &'a Blockers,
    pub eyes: Block,
    pub block: Block,
    /// On square4, no eye looks farther than this.
    pub radius: i32,
    pub seen: &'a mut BitRows,
}

impl Glance<'_> {
    #[inline]
    pub fn spans(layout: &Layout, eyes: Block, block: Block) -> bool {
        let (before, after) = (eyes.high - block.low, block.high - eyes.low);
        // Masks are read as rows, lanes and words alike, which agree only in this byte order.
        cfg!(target_endian = "little")
            && !layout.grid.is_hex()
            && before.x.max(before.y).max(after.x).max(after.y) <= REACH
    }
}

impl Job for Glance<'_> {
    type Output = Allocated;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Allocated {
        let Self { blockers, eyes, block, radius, seen } = self;
        let radius = if blockers.upright.layout.grid == Grid::Square4 { radius.min(TIP) } else { TIP };
        // The block's first row is in the middle, so that any eye's rows fit.
        let mut rows = [0; 3 * SIDE];
        for eye in eyes.cells() {
            let (before, after) = (eye - block.low, block.high - eye);
            let in_view = |last: Pos| {
                let from = |rows: &[u16], last: i32| {
                    load::<L>(*rows[(TIP - last) as usize..].first_chunk().unwrap_or(&[0; SIDE]))
                };
                let columns = L::splat(0x1_0001 * (0xffff >> (REACH - last.x)));
                from(&DIAMOND, radius).and(from(&WHOLE_ROWS, last.y)).and(columns)
            };
            let cells = Around::read(&blockers.cells, blockers.any_cell, eye, block);
            let mut sides = None;
            if blockers.any_side {
                sides = Some([0, 1, 2, 3].map(|side| Around::read(&blockers.sides[side], true, eye, block)));
            }
            let mut views = [[0; SIDE]; 4];
            for (number, view) in views.iter_mut().enumerate() {
                let (leftward, upward) = (number & 1 == 1, number & 2 == 2);
                let in_view = in_view(Pos::new(
                    if leftward { before.x } else { after.x },
                    if upward { before.y } else { after.y },
                ));
                let cells = cells.quadrant::<L>(leftward, upward).and(in_view);
                let (mut hidden, mut inner, mut near) =
                    (shadows::<L, 4>(&CELL, cells), L::splat(0), L::splat(0));
                if let Some(sides) = &sides {
                    inner = sides[usize::from(leftward)].quadrant::<L>(leftward, upward).and(in_view);
                    near = sides[2 + usize::from(upward)].quadrant::<L>(leftward, upward).and(in_view);
                    hidden =
                        hidden.or(shadows::<L, 2>(&INNER_SIDE, inner)).or(shadows::<L, 2>(&NEAR_SIDE, near));
                }
                let one_way = next_row(cells.or(inner)).or(near);
                let other_way = cells.or(near).shift_up(1).without(L::splat(1 << SIDE)).or(inner);
                let view_lanes = in_view.without(hidden.or(shadows::<L, 1>(&CORNER, one_way.and(other_way))));
                *view = cast(if leftward { mirrored(view_lanes) } else { view_lanes }.words());
            }
            let join = |[right, left]: [&Mask; 2], row: usize| {
                (u32::from(right[row]) << REACH | u32::from(left[row])) >> (REACH - before.x)
            };
            let first = before.y as usize % SIDE + 1;
            let upper: [u32; SIDE] = from_fn(|row| join([&views[2], &views[3]], SIDE - 1 - row));
            let lower: [u32; SIDE] = from_fn(|row| join([&views[0], &views[1]], row));
            for (first, half) in [(first, upper), (first + SIDE - 1, lower)] {
                rows[first..first + SIDE].iter_mut().zip(half).for_each(|(row, half)| *row |= half);
            }
        }
        seen.assign(
            block,
            rows[SIDE..=SIDE + (block.high.y - block.low.y) as usize].iter().map(|&row| row.into()),
        )
    }
}

/// The rows within reach of an eye, toward +x and toward -x. The eye's row is the sixteenth.
struct Around([[u16; 2 * SIDE]; 2]);

impl Around {
    #[inline(always)]
    fn read(bits: &BitRows, any: bool, eye: Pos, block: Block) -> Self {
        let mut rows = [[0; 2 * SIDE]; 2];
        if any {
            let read = bits.reader(eye.x - REACH);
            for y in block.low.y..block.high.y + 1 {
                let (row, cells) = ((y - eye.y + REACH) as usize % (2 * SIDE), read(y));
                (rows[0][row], rows[1][row]) = ((cells >> REACH) as u16, cells as u16);
            }
        }
        Self(rows)
    }

    #[inline(always)]
    fn quadrant<L: Lanes>(&self, leftward: bool, upward: bool) -> L {
        let rows = &self.0[usize::from(leftward)];
        let mask = if upward {
            load(from_fn(|row| rows[SIDE - 1 - row]))
        } else {
            load(from_fn(|row| rows[SIDE - 1 + row]))
        };
        if leftward { mirrored(mask) } else { mask }
    }
}

#[inline(always)]
fn load<L: Lanes>(mask: Mask) -> L {
    L::load(&cast(mask))
}

/// Takes `BATCH` blockers at a time, whether or not there are so many, since a branch for each costs more.
#[inline(always)]
fn shadows<L: Lanes, const BATCH: usize>(table: &Table, blockers: L) -> L {
    let mut hidden = L::splat(0);
    for (masks, mut bits) in table.0.iter().zip(cast::<_, [u64; 4]>(blockers.words())) {
        loop {
            for _ in 0..BATCH {
                hidden = hidden.or(load(masks[bits.trailing_zeros() as usize]));
                bits &= bits.wrapping_sub(1);
            }
            if bits == 0 {
                break;
            }
        }
    }
    hidden
}

/// Moves each row one farther from the viewer.
#[inline(always)]
fn next_row<L: Lanes>(mask: L) -> L {
    let [a, b, c, d, e, f, g, _] = mask.words();
    mask.shift_up(16).or(L::load(&[0, a, b, c, d, e, f, g]).shift_down(16))
}

#[inline(always)]
fn mirrored<L: Lanes>(mut mask: L) -> L {
    for (bits, low) in [(1, 0x5555_5555), (2, 0x3333_3333), (4, 0x0f0f_0f0f), (8, 0x00ff_00ff)] {
        mask = mask.and(L::splat(low)).shift_up(bits).or(mask.shift_down(bits).and(L::splat(low)));
    }
    mask
}
