//! A sheet made from a chart, for rules whose steps the tables do not hold.

use super::chart::Leap;
use super::masks::{Column, gate};
use super::{Chart, Extent, NO_LEVEL, Sheet};
use crate::cpu::{Job, Lanes};
use crate::grid::{Layout, ones};
use crate::memory::{Allocated, Fallible};

/// The steps of a sheet that cost more than their cell's entry, and its leaps.
pub struct Extras {
    /// As the sheet's gates and bearings, for the steps that are slow.
    pub gates: [Column; 8],
    pub bearings: [[u8; 32]; Extent::SIDE as usize],
    /// On a board that fits one frame, by their starts: lowest y, then x.
    pub leaps: Vec<Leap>,
    /// The cells at which they start, and those at which they end.
    pub leap_ends: [Column; 2],
}

impl Sheet {
    pub(super) fn reserve_extras(&mut self) -> Allocated {
        if self.extras.is_empty() {
            let (mut leaps, none) = (Vec::new(), Column([0; _]));
            leaps.room_for(Chart::MOST_LEAPS)?;
            self.extras.room_for(1)?;
            self.extras.push(Extras {
                gates: [none; 8],
                bearings: [[0; 32]; _],
                leaps,
                leap_ends: [none; 2],
            });
        }
        Ok(())
    }

    /// Its extras, if it has slow steps.
    #[inline(always)]
    pub fn slow(&self) -> Option<&Extras> {
        self.extras.first().filter(|_| self.delay > 0)
    }

    /// Its extras, if it has leaps.
    #[inline(always)]
    pub fn leaping(&self) -> Option<&Extras> {
        self.extras.first().filter(|_| self.has_leaps)
    }
}

/// The sheet has its extras, and the chart is narrow and for no turn.
pub(super) struct Reduction<'a>(pub &'a mut Sheet, pub &'a Chart);

impl Job for Reduction<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self(sheet, chart) = self;
        // Where even the cheapest step takes several levels, a wave would stand still through most of them.
        sheet.is_whole = chart.least_omitted == u64::MAX
            && chart.least_levels <= 2
            && chart.unit <= u16::MAX.into()
            && chart.dearest_part <= Sheet::DEAREST as u64 * u64::from(chart.unit)
            && draw_steps::<L>(sheet, chart)
            && draw_leaps(sheet, chart);
    }
}

/// A cell's entry cost is its cheapest step. Returns whether all dearer steps are dearer by the same few levels.
#[inline(always)]
fn draw_steps<L: Lanes>(sheet: &mut Sheet, chart: &Chart) -> bool {
    let (rows, none, zero) = (chart.extent.rows as usize % 65, L::splat_byte(NO_LEVEL), L::splat(0));
    let (lines, slow) = (chart.lines().0.chunks_exact(chart.bearings), &mut sheet.extras[0]);
    let (mut delay, mut dearest) = (0, zero);
    (sheet.unit, sheet.is_gated, sheet.is_slanted) = (chart.unit, false, chart.bearings > 4);
    for (y, lines) in lines.take(rows).enumerate() {
        let mut entry = none;
        for line in lines {
            entry = entry.min_bytes(L::read_bytes(&line.0));
        }
        let (mut prompt_bearings, mut slow_bearings) = (zero, zero);
        for (bearing, line) in lines.iter().enumerate().take(8) {
            let (levels, bit) = (L::read_bytes(&line.0), L::splat_byte(1 << bearing));
            let open = none.without(levels.equal_bytes(none));
            let is_prompt = open.and(levels.equal_bytes(entry));
            let is_slow = open.without(is_prompt);
            (sheet.gates[bearing].0[y], slow.gates[bearing].0[y]) =
                (gate(is_prompt.byte_bits(), bearing), gate(is_slow.byte_bits(), bearing));
            if delay == 0 && !is_slow.is_zero() {
                let x = is_slow.byte_bits().trailing_zeros() as usize % 32;
                delay = line.0[x] - entry.to_bytes()[x];
            }
            if !is_slow.without(entry.plus_bytes(L::splat_byte(delay)).equal_bytes(levels)).is_zero() {
                return false;
            }
            // Nothing comes from beyond the frame, so that needs no gate.
            let x = Layout::SQUARE_OFFSETS[bearing].x;
            let inner = !(u32::from(x < 0) | u32::from(x > 0) << 31);
            sheet.is_gated |= bearing < 4 && !is_prompt.or(entry.equal_bytes(none)).byte_bits() & inner != 0;
            (prompt_bearings, slow_bearings) =
                (prompt_bearings.or(is_prompt.and(bit)), slow_bearings.or(is_slow.and(bit)));
        }
        let entry = entry.without(entry.equal_bytes(none));
        dearest = dearest.max_bytes(entry);
        (sheet.cells[y], slow.bearings[y]) =
            ([entry.to_bytes(), prompt_bearings.to_bytes()], slow_bearings.to_bytes());
    }
    let dearest = usize::from(dearest.to_bytes().into_iter().fold(1, u8::max));
    (sheet.delay, sheet.dearer) = (delay, 0);
    if dearest + usize::from(delay) > Sheet::DEAREST {
        return false;
    }
    for class in ones(!(u64::MAX << dearest)) {
        let (column, mut any) = (&mut sheet.entries[class].0, 0);
        for (row, [entries, _]) in column[..rows].iter_mut().zip(&sheet.cells) {
            *row = L::read_bytes(entries).equal_bytes(L::splat_byte(class as u8 + 1)).byte_bits();
            any |= *row;
        }
        column[rows..rows + 32].fill(0);
        sheet.dearer |= u8::from(any != 0) << class & !1;
    }
    true
}

/// Returns whether none spans more levels than a step may.
#[inline(never)]
fn draw_leaps(sheet: &mut Sheet, chart: &Chart) -> bool {
    let Extras { leaps, leap_ends, .. } = &mut sheet.extras[0];
    sheet.has_leaps = !chart.leaps.is_empty();
    if sheet.has_leaps {
        leaps.clone_from(&chart.leaps);
        for (end, column) in leap_ends.iter_mut().enumerate() {
            column.0[..32].fill(0);
            for pos in leaps.iter().map(|leap| [leap.from, leap.to][end]) {
                column.0[pos.y as usize % 32] |= 1 << (pos.x % 32);
            }
        }
    }
    chart.leaps.iter().all(|leap| usize::from(leap.levels) <= Sheet::DEAREST)
}
