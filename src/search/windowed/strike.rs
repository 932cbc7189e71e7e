//! Weapons on narrow windows: the cells that a set of positions can hit, and a whole army's threat.

use super::{Flood, Window, Windowed, stops};
use crate::cpu::Lanes;
use crate::grid::{Layout, Marks, Pos};
use crate::memory::{Allocated, Fallible};
use crate::rules::sheet::Mask;
use crate::rules::{Footprint, Rules, Span};
use crate::search::List;
use crate::search::frame::{Frame, Framed, list_cells};

/// A narrow window has room for 1024 attackers.
pub const COUNT_BITS: usize = 11;

/// The cells at the footprint's offsets from any of `cells`, in a frame from `corner`. Some may be off the board.
#[inline(always)]
fn struck<L: Lanes, const N: usize>(
    layout: &Layout,
    corner: Pos,
    footprint: &Footprint,
    cells: Frame<L, N>,
) -> Frame<L, N> {
    let (is_hex, mut on_shifted) = (layout.grid.is_hex(), Frame::empty());
    if is_hex {
        let shift = |x, y| layout.shift(corner + Pos::new(x, y)) as u32;
        on_shifted = cells & Frame::striped([0, 1].map(|y| (shift(0, y) + 2 * shift(1, y)) * (u32::MAX / 3)));
    }
    let (mut sources, mut all) = (cells - on_shifted, Frame::empty());
    for shift in 0..1 + i32::from(is_hex) {
        (all, sources) = (all | stamp(footprint.spans(shift), sources), on_shifted);
    }
    all
}

#[inline(always)]
fn stamp<L: Lanes, const N: usize>(spans: &[Span], cells: Frame<L, N>) -> Frame<L, N> {
    // Spans come by rising dy. The rows below the centre are gathered from the farthest in, as are those above,
    // and each sum is moved one row at a time.
    let (below, above) = spans.split_at(spans.partition_point(|span| span.dy < 0));
    let (mut low, mut dy) = (Frame::empty(), below.first().map_or(0, |span| span.dy));
    for span in below {
        while dy < span.dy {
            (low, dy) = (low.south(), dy + 1);
        }
        low = low | smear(span, cells);
    }
    for _ in dy..0 {
        low = low.south();
    }
    let (mut high, mut dy) = (Frame::empty(), above.last().map_or(0, |span| span.dy));
    for span in above.iter().rev() {
        while dy > span.dy {
            (high, dy) = (high.north(), dy - 1);
        }
        high = high | smear(span, cells);
    }
    low | high
}

#[inline(always)]
fn smear<L: Lanes, const N: usize>(span: &Span, cells: Frame<L, N>) -> Frame<L, N> {
    let mut row = Frame::empty();
    for dx in span.first_dx.max(-31)..span.last_dx.min(31) + 1 {
        row = row | if dx < 0 { cells.west(-dx as u32) } else { cells.east(dx as u32) };
    }
    row
}

/// Finds the positions from which some targets of one cell are hit, on a board that fits the frame.
pub(super) struct Aim<'a> {
    pub layout: &'a Layout,
    pub targets: &'a [Pos],
    pub footprint: &'a Footprint,
    pub firing: &'a mut Mask,
}

impl Framed for Aim<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes, const N: usize>(self) {
        let mut targets = Frame::<L, N>::empty();
        for &target in self.targets {
            targets = targets | Frame::cell(target);
        }
        struck(self.layout, Pos::default(), self.footprint, targets).store(&mut self.firing.0);
    }
}

/// Adds the cells that some stops hit to some counts, which are in binary with a mask for each bit.
struct Strike<'a> {
    layout: &'a Layout,
    corner: Pos,
    stops: &'a [u32],
    footprint: &'a Footprint,
    counts: &'a mut [Mask],
}

impl Framed for Strike<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes, const N: usize>(self) {
        let mut carry = struck::<L, N>(self.layout, self.corner, self.footprint, Frame::load(self.stops));
        for counts in self.counts {
            let plane = Frame::load(&counts.0);
            (plane ^ carry).store(&mut counts.0);
            carry = plane & carry;
        }
    }
}

struct Counts<'a>(&'a Window, &'a [Mask], &'a mut List);

impl Framed for Counts<'_> {
    type Output = Allocated;

    #[inline(always)]
    fn run<L: Lanes, const N: usize>(self) -> Allocated {
        let Self(window, counts, list) = self;
        let (mut planes, mut any) = ([Frame::<L, N>::empty(); COUNT_BITS], Frame::empty());
        for (plane, counts) in planes.iter_mut().zip(counts) {
            *plane = Frame::load(&counts.0);
            any = any | *plane;
        }
        let columns = Frame::striped([u32::MAX >> (32 - window.columns); 2]);
        list_cells(window, any & columns, &planes[..counts.len()], Frame::empty(), list)
    }
}

impl Windowed {
    /// Adds what a mover can hit to the counts. The window is narrow.
    #[inline(always)]
    fn strike(
        &mut self,
        rules: &Rules,
        window: &Window,
        flood: &Flood,
        footprint: &Footprint,
    ) -> Allocated<bool> {
        if self.flood(rules, window, flood, 0)?.is_none() {
            return Ok(false);
        }
        let stops = stops(&self.sweeps, &self.waves, window, 0);
        let (layout, corner) = (rules.layout(), window.corner());
        window.run(self.cpu, Strike { layout, corner, stops, footprint, counts: &mut self.sets });
        Ok(true)
    }

    /// Adds the cells that a mover can hit to `marks`. The window has a margin of the weapon's reach.
    pub fn mark_attack(
        &mut self,
        rules: &Rules,
        window: &Window,
        flood: &Flood,
        footprint: &Footprint,
        marks: &mut Marks,
    ) -> Allocated<bool> {
        self.begin_threat();
        if !self.count_attack(rules, window, flood, footprint, 1)? {
            return Ok(false);
        }
        for (row, cells) in
            rules.layout().rows(rules.layout().clip(window.block(), window.corner())).zip(self.sets[0].0)
        {
            marks.insert_bits(row.start, u64::from(cells) & !(u64::MAX << row.len()));
        }
        Ok(true)
    }

    /// Forgets the attackers that have been counted.
    pub fn begin_threat(&mut self) {
        self.sets.clear();
    }

    /// Counts one more attacker, which is the `number`th.
    #[inline(never)]
    pub fn count_attack(
        &mut self,
        rules: &Rules,
        window: &Window,
        flood: &Flood,
        footprint: &Footprint,
        number: u32,
    ) -> Allocated<bool> {
        self.sets.grow_to(number.ilog2() as usize + 1, Mask::EMPTY)?;
        self.strike(rules, window, flood, footprint)
    }

    pub fn list_threat(&self, whole_board: &Window, list: &mut List) -> Allocated {
        whole_board.run(self.cpu, Counts(whole_board, &self.sets, list))
    }
}
