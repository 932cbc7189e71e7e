//! Exact shadow casting. Beams of light move out from a viewer row by row, and each blocker cuts them.
//!
//! A beam has some width, and every ray strictly inside it has met nothing. So a ray on its edge is clear too,
//! by the way round that lies inside. Only a ray that is grazed from both sides is left over: it is blocked if
//! that happens at one corner, and otherwise the segment walk decides.

use super::beam::{Beam, Ray, Row};
use super::bits::{BitRows, members, run_in_word};
use super::blockers::Blockers;
use super::quadrant::{Quadrant, first_x, last_x, slope};
use crate::grid::{Block, Obstacles, Pos, line_is_clear};
use crate::limits::{MAX_RADIUS, MAX_UNIT_SIZE};
use crate::memory::{Allocated, Fallible};

/// The most rows, or columns, of a quadrant.
const MOST_ROWS: usize = (MAX_RADIUS + MAX_UNIT_SIZE) as usize;
const MOST_WORDS: usize = MOST_ROWS.div_ceil(64);

/// Those who wait to be seen. Each call is about the 64 cells from `first` toward +x.
pub trait Targets {
    /// The cells that are still worth looking for.
    fn wanted(&self, first: Pos) -> u64;
    /// These are seen. They need not be wanted, or on the board.
    fn seen(&mut self, first: Pos, cells: u64);
}

impl Targets for BitRows {
    #[inline(always)]
    fn wanted(&self, first: Pos) -> u64 {
        self.read(first)
    }

    #[inline(always)]
    fn seen(&mut self, first: Pos, cells: u64) {
        self.remove(first, cells);
    }
}

/// One kind of side, as the offsets of its ends from its cell's centre.
type Side = [Pos; 2];

const SQUARE_NEAR: Side = [Pos::new(-1, -1), Pos::new(1, -1)];
const HEX_NEAR: [Side; 2] = [[Pos::new(-1, -1), Pos::new(0, -2)], [Pos::new(0, -2), Pos::new(1, -1)]];
/// The tip of an opaque hex can shade rays that pass left of the shadow of the cell before it. It is cut apart
/// from the rest of the hex, so that the shadows of one pass always begin in order.
const HEX_TIP: Side = [Pos::new(-1, 1), Pos::new(0, 2)];

#[derive(Default)]
pub struct Shadows {
    beams: Vec<Beam>,
    next: Vec<Beam>,
    /// Rays that the walk must decide, each with a row up to which it is known to be clear.
    grazed: Vec<(Ray, i32)>,
    /// For each row, the greatest x of a wanted centre in it or beyond.
    reaches: Vec<i32>,
    /// The steps taken: one for each beam in each row, each blocker met and each cell walked.
    pub steps: u32,
}

impl Shadows {
    pub fn reserve(&mut self, beams: usize) -> Allocated {
        self.beams.room_for(beams)?;
        self.next.room_for(beams)?;
        self.grazed.room_for(beams)?;
        self.reaches.room_for(MOST_ROWS)
    }

    /// Tells `targets` of each wanted cell of `block` that `viewer` sees. The blockers cover both.
    pub fn cast(
        &mut self,
        blockers: &Blockers,
        viewer: Pos,
        block: Block,
        targets: &mut impl Targets,
    ) -> Allocated {
        self.reaches.grow_to(MOST_ROWS, 0)?;
        for quadrant in Quadrant::all(&blockers.upright.layout, viewer) {
            let extent = quadrant.extent(block.low, block.high);
            let Some((rows, beam)) = self.aim(&quadrant, extent, targets) else { continue };
            let mut light =
                |row, word, cells| targets.seen(quadrant.first_of(row, word), quadrant.mirrored(cells));
            self.grazed.clear();
            if self.reaches[0] < 2 * 63 {
                self.sweep::<1>(blockers, &quadrant, rows, beam, &mut light)?;
            } else {
                self.sweep::<MOST_WORDS>(blockers, &quadrant, rows, beam, &mut light)?;
            }
            for entry in 0..self.grazed.len() {
                self.walk(blockers, &quadrant, rows, self.grazed[entry], &mut light);
            }
        }
        Ok(())
    }

    /// The number of rows, and the narrowest beam, that hold all that is wanted.
    #[inline(always)]
    fn aim(&mut self, quadrant: &Quadrant, extent: Pos, targets: &impl Targets) -> Option<(i32, Beam)> {
        let (mut rows, mut reach) = (0, -1);
        // The centres of least and greatest slope so far.
        let (mut low, mut high) = (Pos::new(1, 0), Pos::new(0, 1));
        for row in (0..extent.y + 1).rev() {
            for word in 0..(extent.x >> 6) as usize + 1 {
                let cells = quadrant.mirrored(targets.wanted(quadrant.first_of(row, word)))
                    & run_in_word(word, 0, extent.x);
                if cells != 0 {
                    let x = |bit: u32| 2 * (64 * word as i32 + bit as i32) + quadrant.indent(row);
                    let (first, last) = (x(cells.trailing_zeros()), x(cells.ilog2()));
                    (rows, reach) = (rows.max(row + 1), reach.max(last));
                    low = if first * low.y < low.x * row { Pos::new(first, row) } else { low };
                    high = if row > 0 && last * high.y > high.x * row { Pos::new(last, row) } else { high };
                }
            }
            self.reaches[row as usize] = reach;
        }
        self.steps = self.steps.saturating_add(extent.y as u32 + 1);
        // One unit wider, which is the slope of no ray. Light must not spill into the next quadrant.
        let slope_of = |centre: Pos| slope(centre.x, quadrant.height(centre.y.max(1)));
        (rows > 0).then(|| {
            (rows, Beam { low: Ray::at((slope_of(low) - 1).max(0)), high: Ray::at(slope_of(high) + 1) })
        })
    }

    fn sweep<const WORDS: usize>(
        &mut self,
        blockers: &Blockers,
        quadrant: &Quadrant,
        rows: i32,
        mut beam: Beam,
        light: &mut dyn FnMut(i32, usize, u64),
    ) -> Allocated {
        self.beams.clear();
        for row in 0..rows {
            let reach = self.reaches[row as usize];
            let line = Row { number: row, indent: quadrant.indent(row), y: quadrant.height(row), reach };
            let last = line.column_to(reach + 1);
            let read = |bits: &BitRows, any: bool| -> [u64; WORDS] {
                let wanted = |word| any && 64 * word as i32 <= last;
                std::array::from_fn(|word| if wanted(word) { quadrant.read(bits, row, word) } else { 0 })
            };
            let mut cells = read(&blockers.cells, blockers.any_cell);
            let mut sides = read(&blockers.sides[quadrant.inner_side()], blockers.any_side);
            let mut lit = [0; WORDS];
            if row == 0 {
                (cells[0], sides[0]) = (cells[0] & !1, sides[0] & !1);
                light_own_row(&cells, &sides, last, &mut beam, &mut lit);
                if beam.low.slope < beam.high.slope {
                    self.beams.try_push(beam)?;
                }
            } else {
                if blockers.any_side {
                    let near: &[Side] = if quadrant.is_hex { &HEX_NEAR } else { &[SQUARE_NEAR] };
                    for (side, second) in near.iter().zip([false, true]) {
                        self.cut_by_sides(
                            &line,
                            &read(&blockers.sides[quadrant.near_side(second)], true),
                            side,
                        )?;
                    }
                }
                self.cross_row(&line, quadrant.is_hex, &cells, &sides, &mut lit)?;
            }
            for (word, &lit) in lit.iter().enumerate().filter(|(_, lit)| **lit != 0) {
                light(row, word, lit);
            }
            if quadrant.is_hex {
                self.cut_by_sides(&line, &cells, &HEX_TIP)?;
            }
            if self.beams.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Cuts every beam by one kind of side, which the cells of `owners` have.
    #[inline(always)]
    fn cut_by_sides<const WORDS: usize>(
        &mut self,
        row: &Row,
        owners: &[u64; WORDS],
        side: &Side,
    ) -> Allocated {
        if *owners == [0; WORDS] {
            return Ok(());
        }
        let [a, b] = *side;
        self.next.clear();
        for entry in 0..self.beams.len() {
            let mut beam = self.beams[entry];
            let (first, last) = row.columns_near(&beam, a.y.min(b.y), a.y.max(b.y));
            let mut lives = true;
            for column in members(*owners, first, last) {
                let end = |end: Pos| Ray::through(row.x(column) + end.x, row.y + end.y);
                let shadow = Beam::between(end(a), end(b));
                // A ray that runs along a wall does not cross it.
                if shadow.low.slope != shadow.high.slope && !self.cut(row, &mut beam, shadow)? {
                    lives = false;
                    break;
                }
            }
            if lives {
                self.next.try_push(beam)?;
            }
        }
        std::mem::swap(&mut self.beams, &mut self.next);
        Ok(())
    }

    /// Lights a row, and cuts the beams by its opaque cells and the walls between its cells.
    #[inline(always)]
    fn cross_row<const WORDS: usize>(
        &mut self,
        row: &Row,
        is_hex: bool,
        cells: &[u64; WORDS],
        sides: &[u64; WORDS],
        lit: &mut [u64; WORDS],
    ) -> Allocated {
        let blocking: [u64; WORDS] = std::array::from_fn(|word| cells[word] | sides[word]);
        let mut shine = |beam: &Beam, last: i32| {
            let first = row.column_from(first_x(beam.low.slope, row.y));
            let last = last.min(row.column_to(last_x(beam.high.slope, row.y)));
            lit.iter_mut().enumerate().for_each(|(word, lit)| *lit |= run_in_word(word, first, last));
        };
        self.steps = self.steps.saturating_add(self.beams.len() as u32);
        self.next.clear();
        'beams: for entry in 0..self.beams.len() {
            let mut beam = self.beams[entry];
            if first_x(beam.low.slope, row.y) > row.reach {
                break;
            }
            let (first, last) = row.columns_near(&beam, -1 - i32::from(is_hex), 1);
            for column in members(blocking, first, last) {
                let (x, has) =
                    (row.x(column), |bits: &[u64; WORDS]| members(*bits, column, column).count() > 0);
                let low = Ray::through(x - 1, row.y + 1);
                if has(sides) {
                    shine(&beam, column - 1);
                    if !self.cut(row, &mut beam, Beam { low, high: Ray::through(x - 1, row.y - 1) })? {
                        continue 'beams;
                    }
                }
                if has(cells) {
                    shine(&beam, column);
                    let tip_sticks_out = is_hex && x > row.y - 2;
                    let high = if tip_sticks_out {
                        Ray::through(x, row.y - 2)
                    } else {
                        Ray::through(x + 1, row.y - 1)
                    };
                    if !self.cut(row, &mut beam, Beam { low, high })? {
                        continue 'beams;
                    }
                }
            }
            shine(&beam, row.column_to(row.reach));
            self.next.try_push(beam)?;
        }
        std::mem::swap(&mut self.beams, &mut self.next);
        Ok(())
    }

    /// Keeps the light before a shadow, and leaves in `beam` that after it. Returns whether there is any.
    #[inline(always)]
    fn cut(&mut self, row: &Row, beam: &mut Beam, shadow: Beam) -> Allocated<bool> {
        self.steps = self.steps.saturating_add(1);
        if shadow.high.slope <= beam.low.slope || shadow.low.slope >= beam.high.slope {
            return Ok(true);
        }
        let before = Beam { high: shadow.low, ..*beam };
        if self.has_width(row, before)? {
            self.next.try_push(before)?;
        }
        beam.low = shadow.high;
        self.has_width(row, *beam)
    }

    #[inline(always)]
    fn has_width(&mut self, row: &Row, Beam { low, high }: Beam) -> Allocated<bool> {
        if low.slope == high.slope && low.y != high.y {
            self.grazed.try_push((if low.y > high.y { low } else { high }, (row.number - 1).max(0)))?;
        }
        Ok(low.slope < high.slope)
    }

    /// Lights the centres on one ray for as long as the segments between them are clear.
    fn walk(
        &mut self,
        blockers: &Blockers,
        quadrant: &Quadrant,
        rows: i32,
        (ray, clear_to): (Ray, i32),
        light: &mut dyn FnMut(i32, usize, u64),
    ) {
        let (x, y) = (i32::from(ray.x) * quadrant.height(1), i32::from(ray.y));
        let divisor = greatest_common_divisor(x, y);
        let (x, y) = (x / divisor, y / divisor);
        // From one centre on the ray to the next, as an x and a number of rows.
        let stride = if x & 1 == quadrant.indent(y) { Pos::new(x, y) } else { Pos::new(2 * x, 2 * y) };
        let strides = clear_to / stride.y;
        let mut at = Pos::new(strides * stride.x, strides * stride.y);
        let cell = |at: Pos| quadrant.cell(at.y, at.x >> 1);
        loop {
            let to = at + stride;
            if to.y >= rows
                || to.x > self.reaches[to.y as usize]
                || at.y > 0 && blockers.blocks_cell(cell(at))
            {
                return;
            }
            self.steps = self.steps.saturating_add((stride.x / 2 + stride.y) as u32);
            if !line_is_clear(&blockers.upright.layout, cell(at), cell(to), blockers) {
                return;
            }
            light(to.y, (to.x >> 7) as usize, 1 << (to.x >> 1 & 63));
            at = to;
        }
    }
}

/// Lights the viewer's row up to its first blocker, which also narrows the beam that leaves it.
#[inline(always)]
fn light_own_row<const WORDS: usize>(
    cells: &[u64; WORDS],
    sides: &[u64; WORDS],
    mut last: i32,
    beam: &mut Beam,
    lit: &mut [u64; WORDS],
) {
    for (blocking, hides_itself) in [(cells, 0), (sides, 1)] {
        if let Some(column) = members(*blocking, 0, last).next() {
            last = column - hides_itself;
            let corner = Ray::through(2 * column - 1, 1);
            beam.high = if corner.slope < beam.high.slope { corner } else { beam.high };
        }
    }
    *lit = std::array::from_fn(|word| run_in_word(word, 0, last));
}

fn greatest_common_divisor(a: i32, b: i32) -> i32 {
    if a == 0 { b } else { greatest_common_divisor(b % a, a) }
}
