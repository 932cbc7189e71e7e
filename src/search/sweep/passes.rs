//! The passes over the rows.

use super::{Scratch, Sweep};
use crate::cpu::{Cpu, Job, Lanes};
use crate::grid::{Layout, Pos};
use crate::rules::Turn;
use crate::rules::sheet::{Chart, Line, Mask, NO_LEVEL};
use std::array::from_fn;

/// What a sweep is for. It is over when no label that changes could lower one that this names.
#[derive(Clone, Copy)]
pub enum Limit<'a> {
    /// Every label within the levels.
    Levels,
    Cell(Pos),
    /// The least of these cells' labels.
    Least(&'a Mask),
}

/// How much of a sweep to do. On a board with floors, each floor's is done a part at a time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    All,
    Begin,
    /// So many passes at most.
    Continue(u32),
    Finish,
}

/// In place of a count of cells, from a stage that has left work to do.
pub const UNSETTLED: u32 = u32::MAX;

/// Cells and masks are in the extent's coordinates. The scratch says which cells are barred.
pub struct Passes<'a> {
    pub sweep: &'a mut Sweep,
    pub scratch: &'a mut Scratch,
    pub chart: &'a Chart,
    /// The chart's own, or those for steps against it.
    pub lines: &'a [Line],
    /// A set of them, or else one.
    pub sources: Result<&'a Mask, Pos>,
    /// The zones, and whether they end a move.
    pub zones: Option<(&'a Mask, bool)>,
    /// Those of a lower bound, and its goal.
    pub slopes: Option<([u8; 3], Pos)>,
    /// A sweep out goes from this row, and a sweep back toward it.
    pub pivot: usize,
    pub limit: Limit<'a>,
    pub levels: u8,
    /// For a sweep back: no longer leap is taken.
    pub longest_back: Option<u8>,
    /// One whose points are the levels.
    pub turn: Option<Turn>,
    pub stage: Stage,
}

struct Shaped<'a, const WORDS: usize, const BEARINGS: usize>(Passes<'a>);

impl Passes<'_> {
    /// Returns the level up to which the labels that matter are exact, and how many cells are within it.
    #[inline(always)]
    pub fn run(self, cpu: Cpu) -> (u8, u32) {
        match (self.chart.extent.is_wide, self.chart.bearings) {
            (false, 4) => cpu.run(Shaped::<1, 4>(self)),
            (false, _) => cpu.run(Shaped::<1, 8>(self)),
            (true, 4) => cpu.run(Shaped::<2, 4>(self)),
            (true, _) => cpu.run(Shaped::<2, 8>(self)),
        }
    }

    /// Takes the leaps. Returns the least f of the labels that they lower.
    #[inline(never)]
    fn leap(&mut self) -> u8 {
        let (Self { sweep, scratch, chart, longest_back, .. }, mut least) = (&mut *self, NO_LEVEL);
        let (columns, rows) = (32 * chart.extent.row_words() as u32, sweep.rows.clone());
        let is_swept = |pos: Pos| (pos.x as u32) < columns && rows.contains(&(pos.y as usize));
        for leap in &chart.leaps {
            let ends = [leap.from, leap.to].map(|pos| pos - chart.extent.corner);
            let [near, far] = if longest_back.is_some() { [ends[1], ends[0]] } else { ends };
            if !leap.exhausts
                && is_swept(near)
                && is_swept(far)
                && longest_back.is_none_or(|longest| leap.levels <= longest)
            {
                let label = sweep.leaving.at(near).saturating_add(leap.levels);
                if label < sweep.labels.at(far) {
                    let leaving = label.saturating_add(scratch.tolls.at(far));
                    (*sweep.labels.at_mut(far), *sweep.leaving.at_mut(far)) = (label, leaving);
                    least = least.min(leaving.saturating_add(scratch.estimates.at(far)));
                }
            }
        }
        least
    }

    /// Takes the leaps that end a turn. Every one is in the window.
    #[inline(never)]
    fn leap_last(&mut self, last_step: bool) {
        let Self { sweep, chart, levels: spent, .. } = self;
        for leap in &chart.leaps {
            let [near, far] = [leap.from, leap.to].map(|pos| pos - chart.extent.corner);
            let label = sweep.leaving.at(near).saturating_add(leap.levels);
            if last_step || label <= *spent {
                let label = if leap.exhausts { label.max(*spent) } else { label };
                *sweep.labels.at_mut(far) = sweep.labels.at(far).min(label);
            }
        }
    }
}

impl<const WORDS: usize, const BEARINGS: usize> Job for Shaped<'_, WORDS, BEARINGS> {
    type Output = (u8, u32);

    #[inline(always)]
    fn run<L: Lanes>(mut self) -> (u8, u32) {
        let mut stage = self.0.stage;
        if matches!(stage, Stage::All | Stage::Begin) {
            self.begin::<L>();
        }
        let passes = &mut self.0;
        let (first, end) = (passes.sweep.rows.start % 65, passes.sweep.rows.end % 65);
        let pivot = passes.pivot.clamp(first, end);
        // Down the rows of the first range, and up those of the second.
        let (down, up) = if passes.longest_back.is_some() {
            (first..(pivot + 1).min(end), pivot..end)
        } else {
            (pivot..end, first..pivot)
        };
        let mut limit = loop {
            match &mut stage {
                Stage::All => {}
                Stage::Begin | Stage::Continue(0) => return (passes.levels, UNSETTLED),
                Stage::Continue(left) => *left -= 1,
                Stage::Finish => break passes.levels,
            }
            let (Passes { sweep, scratch, lines, .. }, mut least) = (&mut *passes, L::splat(!0));
            let (lines, _) = lines.as_chunks::<WORDS>().0.as_chunks::<BEARINGS>();
            let mut pass = Pass {
                lines: &lines[..end],
                labels: sweep.labels.rows_mut(),
                leaving: sweep.leaving.rows_mut(),
                tolls: scratch.tolls.rows(),
                estimates: scratch.estimates.rows(),
            };
            let mut behind = read::<L, WORDS>(&pass.leaving[down.start]);
            for y in down.start..down.end.min(end) {
                behind = pass.relax::<L, true>(y, behind, &mut least);
            }
            behind = read(&pass.leaving[up.end.min(end) + 1]);
            for y in (up.start..up.end.min(end)).rev() {
                behind = pass.relax::<L, false>(y, behind, &mut least);
            }
            let leapt = if passes.chart.leaps.is_empty() { NO_LEVEL } else { passes.leap() };
            let limit = match passes.limit {
                Limit::Levels => passes.levels,
                Limit::Cell(goal) => passes.levels.min(passes.sweep.labels.at(goal)),
                Limit::Least(cells) => passes.levels.min(least_among::<L, WORDS>(passes.sweep, cells)),
            };
            let highest = L::splat_byte(limit);
            if leapt > limit && least.min_bytes(highest).equal_bytes(least).is_zero() {
                break limit;
            }
        };
        if let Stage::Continue(_) = stage {
            return (limit, 0);
        }
        if let Some(turn) = passes.turn
            && limit == passes.levels
        {
            self.end_turn::<L>(turn.last_step);
            self.0.leap_last(turn.last_step);
            limit = if turn.last_step { NO_LEVEL - 1 } else { limit };
        }
        (limit, self.finish::<L>(limit))
    }
}

impl<const WORDS: usize, const BEARINGS: usize> Shaped<'_, WORDS, BEARINGS> {
    #[inline(always)]
    fn begin<L: Lanes>(&mut self) {
        let Passes { sweep, scratch, chart, sources, zones, slopes, .. } = &mut self.0;
        let (first, end) = (sweep.rows.start % 65, sweep.rows.end % 65);
        let (labels, leaving, tolls) =
            (sweep.labels.rows_mut(), sweep.leaving.rows_mut(), scratch.tolls.rows_mut());
        for y in [first, end + 1] {
            leaving[y][..WORDS].fill(Line::NONE);
        }
        for (y, word) in (first..end).flat_map(|y| (0..WORDS).map(move |word| (y, word))) {
            let place = (y * WORDS + word) % 128;
            let sources = match *sources {
                Ok(sources) => sources.0[place],
                Err(source) => {
                    u32::from(source.y as usize * WORDS + source.x as usize / 32 == place) << (source.x % 32)
                }
            };
            let (mut ends, mut toll) = (scratch.barred.0[place] & !sources, L::splat(0));
            scratch.barred.0[place] = ends;
            if let Some((zones, end_moves)) = zones {
                ends |= if *end_moves { zones.0[place] & !sources } else { 0 };
                if chart.zone_levels > 0 {
                    toll = L::from_bits(zones.0[place]).and(L::splat_byte(chart.zone_levels));
                }
            }
            let (label, toll) = (L::from_bits(!sources), toll.or(L::from_bits(ends)));
            (labels[y + 1][word].0, tolls[y + 1][word].0) = (label.to_bytes(), toll.to_bytes());
            leaving[y + 1][word].0 = label.or(toll).to_bytes();
        }
        let estimates = scratch.estimates.rows_mut();
        let Some(([long, short, ceiling], goal)) = *slopes else {
            // With no estimate, a label that changes matters if one more step can follow it.
            let ahead = chart.least_levels;
            return estimates[first + 1..end + 1]
                .iter_mut()
                .for_each(|row| row[..WORDS].fill(Line([ahead; 32])));
        };
        let times = |slope: u8, distance: u16| (u16::from(slope) * distance).min(NO_LEVEL.into()) as u8;
        for word in 0..WORDS {
            let from_goal = (32 * word as i32 - goal.x.clamp(-128, 128)) as i16;
            let across: [u16; 32] = from_fn(|x| (x as i16 + from_goal).unsigned_abs());
            let (long_across, short_across) = (
                L::read_bytes(&across.map(|x| times(long, x))),
                L::read_bytes(&across.map(|x| times(short, x))),
            );
            for (y, row) in (first..end).zip(&mut estimates[first + 1..]) {
                let along = (y as i32).abs_diff(goal.y).min(255) as u16;
                let flat = long_across.plus_bytes(L::splat_byte(times(short, along)));
                let steep = short_across.plus_bytes(L::splat_byte(times(long, along)));
                row[word].0 = flat.max_bytes(steep).min_bytes(L::splat_byte(ceiling)).to_bytes();
            }
        }
    }

    /// Takes one more step from each cell that has points left: one that exhausts, or under `last_step` any.
    #[inline(always)]
    fn end_turn<L: Lanes>(&mut self, last_step: bool) {
        let Passes { sweep, chart, levels, .. } = &mut self.0;
        let (rows, spent) = (sweep.rows.start % 65..sweep.rows.end % 65, L::splat_byte(*levels));
        let (labels, leaving) = (sweep.labels.rows_mut(), sweep.leaving.rows_mut());
        for (y, word) in rows.clone().flat_map(|y| (0..WORDS).map(move |word| (y + 1, word))) {
            let label = L::read_bytes(&labels[y][word].0);
            let is_spent = label.max_bytes(spent).equal_bytes(label);
            leaving[y][word].0 = L::read_bytes(&leaving[y][word].0).or(is_spent).to_bytes();
        }
        let (ordinary, exhausting) = chart.lines();
        let [ordinary, exhausting] =
            [ordinary, exhausting].map(|lines| lines.as_chunks::<WORDS>().0.as_chunks::<BEARINGS>().0);
        let is_within = |labels: L| labels.min_bytes(spent).equal_bytes(labels);
        for y in rows {
            let around = [read::<L, WORDS>(&leaving[y]), read(&leaving[y + 1]), read(&leaving[y + 2])];
            for (word, place) in labels[y + 1].iter_mut().enumerate().take(WORDS) {
                let mut label = L::read_bytes(&place.0);
                let mut last = least_offer(&around, &exhausting[y], word).max_bytes(spent);
                if last_step {
                    label = label.or(L::splat(!0).without(is_within(label)));
                    last = last.min_bytes(least_offer(&around, &ordinary[y], word));
                }
                place.0 = label.min_bytes(last).to_bytes();
            }
        }
    }

    /// Notes the cells within `limit`, and counts them.
    #[inline(always)]
    fn finish<L: Lanes>(&mut self, limit: u8) -> u32 {
        let (Passes { sweep, scratch, .. }, mut count) = (&mut self.0, 0);
        sweep.reached = Mask::EMPTY;
        for (y, word) in sweep.rows.clone().flat_map(|y| (0..WORDS).map(move |word| (y, word))) {
            let (place, labels) =
                ((y * WORDS + word) % 128, L::read_bytes(&sweep.labels.rows()[y % 64 + 1][word].0));
            sweep.reached.0[place] = labels.min_bytes(L::splat_byte(limit)).equal_bytes(labels).byte_bits()
                & !scratch.barred.0[place];
            count += sweep.reached.0[place].count_ones();
        }
        count
    }
}

#[inline(always)]
fn least_among<L: Lanes, const WORDS: usize>(sweep: &Sweep, cells: &Mask) -> u8 {
    let mut least = L::splat(!0);
    for (y, word) in sweep.rows.clone().flat_map(|y| (0..WORDS).map(move |word| (y, word))) {
        let others = L::from_bits(!cells.0[(y * WORDS + word) % 128]);
        least = least.min_bytes(L::read_bytes(&sweep.labels.rows()[y % 64 + 1][word].0).or(others));
    }
    least.to_bytes().into_iter().fold(NO_LEVEL, u8::min)
}

/// The least that the rows above, beside and below offer to a word of cells.
#[inline(always)]
fn least_offer<L: Lanes, const WORDS: usize, const BEARINGS: usize>(
    around: &[[L; WORDS]; 3],
    lines: &[[Line; WORDS]; BEARINGS],
    word: usize,
) -> L {
    let (beside, mut least) = ((word + 1) % WORDS, L::splat(!0));
    for (line, Pos { x, y }) in lines.iter().zip(Layout::SQUARE_OFFSETS) {
        let row = &around[(y + 1) as usize];
        let leaving = match x {
            0 => row[word],
            1 => row[word].bytes_down(row[beside]),
            _ => row[word].bytes_up(row[beside]),
        };
        least = least.min_bytes(leaving.plus_bytes(L::read_bytes(&line[word].0)));
    }
    least
}

type Rows = [[Line; 2]; super::PLANE_ROWS];

struct Pass<'a, const WORDS: usize, const BEARINGS: usize> {
    lines: &'a [[[Line; WORDS]; BEARINGS]],
    labels: &'a mut Rows,
    leaving: &'a mut Rows,
    tolls: &'a Rows,
    estimates: &'a Rows,
}

#[inline(always)]
fn read<L: Lanes, const WORDS: usize>(row: &[Line; 2]) -> [L; WORDS] {
    let mut vectors = [L::splat(0); WORDS];
    for (vector, line) in vectors.iter_mut().zip(row) {
        *vector = L::read_bytes(&line.0);
    }
    vectors
}

impl<const WORDS: usize, const BEARINGS: usize> Pass<'_, WORDS, BEARINGS> {
    /// Lowers the labels of a row, and returns what it takes to leave its cells. `behind` is that of the row
    /// before it in this pass. `least` keeps the least f of the labels that change.
    #[inline(always)]
    fn relax<L: Lanes, const DOWN: bool>(
        &mut self,
        y: usize,
        behind: [L; WORDS],
        least: &mut L,
    ) -> [L; WORDS] {
        let (here, ahead) = (
            read::<L, WORDS>(&self.leaving[y + 1]),
            read::<L, WORDS>(&self.leaving[if DOWN { y + 2 } else { y }]),
        );
        let (lines, mut leaving) = (&self.lines[y], here);
        for word in 0..WORDS {
            // Rows wrap round, since no step comes from outside the extent.
            let (before, after) = ((word + WORDS - 1) % WORDS, (word + 1) % WORDS);
            macro_rules! from {
                ($labels:expr, $bearing:expr) => {
                    $labels.plus_bytes(L::read_bytes(&lines[$bearing % BEARINGS][word].0))
                };
                ($row:ident, beside $bearing:expr) => {
                    from!($row[word].bytes_up($row[before]), $bearing)
                        .min_bytes(from!($row[word].bytes_down($row[after]), $bearing + 1))
                };
            }
            let mut label = L::read_bytes(&self.labels[y + 1][word].0)
                .min_bytes(from!(ahead[word], if DOWN { 3 } else { 2 }));
            label = label.min_bytes(from!(here, beside 0));
            if BEARINGS == 8 {
                label = label.min_bytes(from!(ahead, beside if DOWN { 6 } else { 4 }));
            }
            // The row behind comes last, since it is all that this row waits for.
            label = label.min_bytes(from!(behind[word], if DOWN { 2 } else { 3 }));
            if BEARINGS == 8 {
                label = label.min_bytes(from!(behind, beside if DOWN { 4 } else { 6 }));
            }
            leaving[word] = label.plus_bytes(L::read_bytes(&self.tolls[y + 1][word].0));
            let f = leaving[word].plus_bytes(L::read_bytes(&self.estimates[y + 1][word].0));
            *least = least.min_bytes(f.or(leaving[word].equal_bytes(here[word])));
            (self.labels[y + 1][word].0, self.leaving[y + 1][word].0) =
                (label.to_bytes(), leaving[word].to_bytes());
        }
        leaving
    }
}
