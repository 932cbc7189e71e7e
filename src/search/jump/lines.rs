//! Straight jumps in one direction: along one line, or along eight lines at once for a diagonal.

use super::JumpStops;
use crate::cpu::Lanes;
use crate::grid::ones;
use crate::grid::{Direction, Layout, Planes, Pos};
use std::hint::select_unpredictable as select;

/// A diagonal is looked at so many steps at a time.
pub const BAND: u32 = 8;
const _: () = assert!(BAND as usize <= Planes::MARGIN);

/// Lanes look at places from a strip before their word to a strip after it.
const LOWEST_PLACE: i32 = -48;
const PLACES: usize = 96;

/// The bits of a word that lie beyond each place, for jumps backward and forward. Each is listed both ways
/// round, because a diagonal may meet the lines in either order.
static BEYOND: [[[u32; PLACES]; 2]; 2] = {
    let (mut table, mut entry) = ([[[0; PLACES]; 2]; 2], 0);
    while entry < PLACES {
        let place = entry as i32 + LOWEST_PLACE;
        let forward: u32 = match place {
            ..0 => !0,
            0..31 => !1 << place,
            _ => 0,
        };
        let backward = forward.reverse_bits();
        (table[0][0][PLACES - 1 - entry], table[0][1][entry]) = (backward, backward);
        (table[1][0][PLACES - 1 - entry], table[1][1][entry]) = (forward, forward);
        entry += 1;
    }
    table
};

/// Turns a bit for each lane into a bit for each step, where the lines fall and where they rise.
static IN_STEP_ORDER: [[u8; 256]; 2] = {
    let (mut table, mut lanes) = ([[0; 256]; 2], 0);
    while lanes < 256 {
        (table[0][lanes], table[1][lanes]) = ((lanes as u8).reverse_bits(), lanes as u8);
        lanes += 1;
    }
    table
};

/// A cell as the jumps of one direction see it.
#[derive(Clone, Copy)]
pub struct Spot {
    /// How far along its line it is, from the start of the first strip that a jump would cross.
    pub progress: u32,
    pub line: i32,
}

/// The rows or the columns, seen in one direction.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    closed: &'a [u32],
    crowded: &'a [u32],
    landings: &'a [u32],
    is_forward: bool,
    is_row: bool,
    /// The word of line 0 in the first strip, and how far on the next strip's is.
    first_word: usize,
    next_strip: usize,
    /// How many cells the strips hold side by side.
    span: u32,
    /// The progress at which the strips in sight end, and that of the last cell in sight.
    end: u32,
    last: u32,
}

impl<'a> Lines<'a> {
    /// The stops are those of this profile on this board.
    #[inline(always)]
    pub fn new(layout: &Layout, stops: &'a JumpStops, direction: Direction) -> Self {
        let (JumpStops { rows, columns, .. }, is_row, is_forward) =
            (stops, direction < 2, direction % 2 == 1);
        let (landings, len) =
            if is_row { (rows, layout.width as u32) } else { (columns, layout.height as u32) };
        let (closed, crowded) =
            (landings.with_margins(JumpStops::CLOSED), landings.with_margins(JumpStops::CROWDED));
        let (end, strip_len) = (len.next_multiple_of(32), landings.strip_len());
        let (first_strip, next_strip, last) = if is_forward {
            (0, strip_len, len - 1)
        } else {
            (end as usize / 32 - 1, strip_len.wrapping_neg(), end - 1)
        };
        let (first_word, landings) =
            (Planes::MARGIN + first_strip * strip_len, landings.with_margins(direction % 2));
        Self { closed, crowded, landings, is_forward, is_row, first_word, next_strip, span: end, end, last }
    }

    /// Puts out of sight what is more than `radius` cells beyond `centre`.
    #[inline(always)]
    pub fn limit(&mut self, centre: Pos, radius: u32) {
        self.last = self.last.min(self.spot(centre).progress.saturating_add(radius));
        self.end = (self.last | 31) + 1;
    }

    /// The same lines, whose direction this is, in a form that lets the compiler see it.
    #[inline(always)]
    pub fn facing(self, direction: Direction) -> Self {
        Self { is_row: direction < 2, is_forward: direction % 2 == 1, ..self }
    }

    #[inline(always)]
    pub fn spot(&self, pos: Pos) -> Spot {
        let (along, line) = (select(self.is_row, pos.x, pos.y) as u32, select(self.is_row, pos.y, pos.x));
        Spot { progress: select(self.is_forward, along, self.span - 1 - along), line }
    }

    /// The steps from a cell in sight to the last.
    #[inline(always)]
    pub fn room(&self, from: Spot) -> u32 {
        self.last - from.progress
    }

    #[inline(always)]
    fn word(&self, Spot { progress, line }: Spot) -> usize {
        (self.first_word.wrapping_add((progress as usize / 32).wrapping_mul(self.next_strip)))
            .wrapping_add_signed(line as isize)
    }

    #[inline(always)]
    fn bit(&self, progress: u32) -> u32 {
        select(self.is_forward, progress, !progress) % 32
    }

    #[inline(always)]
    pub fn is_crowded(&self, at: Spot) -> bool {
        self.crowded[self.word(at)] >> self.bit(at.progress) & 1 == 1
    }

    #[inline(always)]
    fn beyond(&self, progress: u32) -> u32 {
        BEYOND[usize::from(self.is_forward)][1][(progress as i32 % 32 - LOWEST_PLACE) as usize]
    }

    /// Whether a wall ends just before this cell, in the line below and in the line above. The answer for a
    /// line off the board means nothing.
    #[inline(always)]
    pub fn wall_ends(&self, at: Spot) -> [bool; 2] {
        let closed = |spot: Spot| {
            let (words, bit) = (&self.closed[self.word(spot) - 1..][..3], self.bit(spot.progress));
            [words[0] >> bit, words[2] >> bit]
        };
        let (beside, behind) = (closed(at), closed(Spot { progress: at.progress - 1, ..at }));
        [behind[0] & !beside[0] & 1 == 1, behind[1] & !beside[1] & 1 == 1]
    }

    /// The steps to the next stop, and whether the jump lands there or has met a wall.
    ///
    /// # Safety
    /// `from` is in sight. Bounds tests are a third of a jump's work.
    #[inline(always)]
    pub unsafe fn jump(&self, from: Spot) -> (u32, bool) {
        let (mut word, mut strip) = (self.word(from), from.progress & !31);
        let mut beyond = self.beyond(from.progress);
        while strip < self.end {
            debug_assert!(word < self.closed.len().min(self.landings.len()));
            // SAFETY: the line is on the board, and the strip is before the end.
            let (landings, closed) =
                unsafe { (*self.landings.get_unchecked(word), *self.closed.get_unchecked(word)) };
            let stops = (landings | closed) & beyond;
            if stops != 0 {
                let place = select(self.is_forward, stops.trailing_zeros(), stops.leading_zeros());
                return (strip + place - from.progress, landings >> self.bit(place) & 1 == 1);
            }
            (word, strip, beyond) = (word.wrapping_add(self.next_strip), strip + 32, !0);
        }
        (strip - from.progress, false)
    }

    /// The lines of a diagonal's next steps, from a cell on the board.
    #[inline(always)]
    pub fn band(&self, from: Spot, rises: bool) -> Band<'_> {
        let word = self.word(Spot { line: from.line + select(rises, 1, -(BAND as i32)), ..from });
        let entry = (from.progress as i32 % 32 + 1 - LOWEST_PLACE) as usize;
        Band {
            lines: self,
            word,
            progress: from.progress,
            beyond: &BEYOND[usize::from(self.is_forward)][usize::from(rises)],
            entry: select(rises, entry, PLACES - BAND as usize - entry),
            back: select(rises, usize::MAX, 1),
            order: &IN_STEP_ORDER[usize::from(rises)],
            rises,
        }
    }
}

/// Eight lines side by side, each entered one cell farther on. Bit i of an answer is for step i + 1, and means
/// nothing if that step leaves the board.
pub struct Band<'a> {
    lines: &'a Lines<'a>,
    word: usize,
    progress: u32,
    beyond: &'static [u32; PLACES],
    entry: usize,
    /// How `entry` changes for one cell less of progress.
    back: usize,
    order: &'static [u8; 256],
    rises: bool,
}

impl Band<'_> {
    /// In each lane, the bits beyond the cell that is `back` cells before the lane's own.
    #[inline(always)]
    fn beyond<L: Lanes>(&self, back: usize) -> L {
        // SAFETY: `entry` is at least `-LOWEST_PLACE` from the end that `back` leads to, and 8 from the other.
        unsafe { load(self.beyond, self.entry.wrapping_add(self.back.wrapping_mul(back))) }
    }

    /// The words of the second strip. Where there is none, those of the first stand in.
    #[inline(always)]
    fn second_word(&self) -> usize {
        self.word.wrapping_add(select((self.progress | 31) + 1 < self.lines.end, self.lines.next_strip, 0))
    }

    /// The steps for which a plane holds one of the last so many `cells` of their line.
    #[inline(always)]
    fn meeting<L: Lanes>(&self, plane: &[u32], cells: usize) -> u8 {
        // SAFETY: the margins of a plane hold the lanes that are off the board.
        let words: [L; 2] = unsafe { [load(plane, self.word), load(plane, self.second_word())] };
        let first = words[0].and(self.beyond::<L>(cells).without(self.beyond(0)));
        let second = words[1].and(self.beyond::<L>(32 + cells).without(self.beyond(32)));
        !self.order[usize::from(first.or(second).zeros())]
    }

    /// The steps that end on an impassable cell, or pass one in their own line.
    #[inline(always)]
    pub fn hindered<L: Lanes>(&self) -> u8 {
        self.meeting::<L>(self.lines.closed, 2)
    }

    /// The steps that end on or next to a unit.
    #[inline(always)]
    pub fn crowded<L: Lanes>(&self) -> u8 {
        self.meeting::<L>(self.lines.crowded, 1)
    }

    /// Jumps straight from the `wanted` steps. For each jump that lands, calls `land` with the step's bit and the
    /// progress at the landing. Unless the band `slants`, all its lines are entered at the same progress.
    #[inline(always)]
    pub fn jump_from<L: Lanes>(&self, wanted: u8, slants: bool, mut land: impl FnMut(u32, u32)) {
        let (lines, backward) = (self.lines, L::splat(u32::from(self.lines.is_forward).wrapping_sub(1)));
        let (mut word, mut strip) = (self.word, self.progress & !31);
        let (mut beyond, mut next_beyond) = if slants {
            (self.beyond::<L>(0), self.beyond::<L>(32))
        } else {
            (L::splat(lines.beyond(self.progress)), L::splat(!0))
        };
        let mut flying = self.order[usize::from(wanted)];
        loop {
            // SAFETY: as for `meeting`, and the strip is before the end.
            let (landings, closed) = unsafe {
                (load::<L>(lines.landings, word).and(beyond), load::<L>(lines.closed, word).and(beyond))
            };
            // No cell is in both. Forward, a landing comes first if it is below the lowest closed bit, and
            // backward if it makes the greater number.
            let nearer = landings.and(closed.plus(L::splat(!0)).or(backward));
            let words = landings.words();
            for lane in ones((flying & !nearer.excess(closed.and(backward)).zeros()).into()) {
                let word = words[lane % 8];
                let place = select(lines.is_forward, word.trailing_zeros(), word.leading_zeros());
                land(select(self.rises, lane as u32, BAND - 1 - lane as u32), strip + place);
            }
            flying &= landings.or(closed).zeros();
            (word, strip) = (word.wrapping_add(lines.next_strip), strip + 32);
            (beyond, next_beyond) = (next_beyond, L::splat(!0));
            if flying == 0 || strip >= lines.end {
                return;
            }
        }
    }
}

#[inline(always)]
unsafe fn load<L: Lanes>(words: &[u32], first: usize) -> L {
    debug_assert!(first + 8 <= words.len());
    L::load(unsafe { &*words.as_ptr().add(first).cast() })
}
