//! The bit-parallel wavefront, for a narrow window whose steps a sheet can hold.
//!
//! With one mask for each entry cost c, the cells within cost d are
//! `reached[d] = sources | union over c of (step(reached[d - c]) & mask[c])`.

mod back;
mod exposure;
mod leaps;
mod stacked;
mod steps;
mod trail;

pub use exposure::Exposure;
pub use stacked::Front;

use super::List;
use super::Tag;
use super::frame::{Frame, Framed, Rows, list_cells};
use super::windowed::{Course, Flood, Window};
use crate::cpu::{Cpu, Lanes};
use crate::grid::{Pos, ones};
use crate::memory::{Allocated, Fallible};
use crate::rules::sheet::Sheet;
use leaps::{Heading, Leaps};
use std::mem::MaybeUninit;
use steps::{Gates, open_step};

/// A wave of more would take longer than a search by single cells.
pub const LEVELS: usize = 128;
/// No step spans more levels, so a wave that stands still so long has ended.
const MEMORY: usize = Sheet::DEAREST;

/// A frame, and a vector of empty rows, so that the rows beside any can be read.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Level {
    rows: Rows,
    margin: [u32; 8],
}

/// A finished wave, with all but the sheet that is needed to read paths from it.
#[derive(Default)]
pub struct Wave {
    window: Window,
    /// Where a zone ends the move, and then the cells within each level up to `last`. Each follows an empty level,
    /// or the margin of another.
    levels: Vec<Level>,
    has_ends: bool,
    pub last: usize,
    /// Unless it reached its goal.
    pub stops: Rows,
}

const ENDS: usize = 1;
const FIRST: usize = 2;

/// What a wave needs only while it spreads.
#[derive(Default)]
pub struct Spray {
    /// The cells touched at each of the last few levels, each at its level modulo `MEMORY`. The places that no
    /// entry cost reads any more hold what slow steps will touch.
    recent: [Rows; MEMORY],
    leaps: Leaps,
}

impl Wave {
    pub fn reserve(&mut self) -> Allocated {
        self.levels.grow_to(FIRST + LEVELS, Level::default())
    }

    #[inline(always)]
    fn reached<L: Lanes, const N: usize>(&self, level: usize) -> Frame<L, N> {
        Frame::load(&self.levels[FIRST + level].rows.0)
    }

    /// The cells of a row of the frame that are within a level.
    #[inline(always)]
    fn row(&self, level: usize, y: usize) -> u32 {
        self.levels[FIRST + level].rows.0[y]
    }

    /// Spreads until it holds the goal, or the budget is spent. Returns whether it does, and how many cells it
    /// holds, unless that takes too many levels.
    #[inline(always)]
    pub fn flood(
        &mut self,
        cpu: Cpu,
        course: &Course,
        sheet: &Sheet,
        spray: &mut Spray,
        flood: &Flood,
    ) -> Option<(bool, u32)> {
        let ending = course.window.run(cpu, Spread { wave: self, course, sheet, spray, flood });
        // Copying it first would wait for the writes that have just made it.
        self.window = *course.window;
        ending
    }

    /// Appends the positions that it has reached with their levels, or only the stops among them.
    #[inline(always)]
    pub fn list(&self, cpu: Cpu, only_stops: bool, list: &mut List) -> Allocated {
        self.window.run(cpu, Listing { wave: self, only_stops, list })
    }
}

struct Spread<'a> {
    wave: &'a mut Wave,
    course: &'a Course<'a>,
    sheet: &'a Sheet,
    spray: &'a mut Spray,
    flood: &'a Flood<'a>,
}

impl Framed for Spread<'_> {
    type Output = Option<(bool, u32)>;

    #[inline(always)]
    fn run<L: Lanes, const N: usize>(self) -> Self::Output {
        let Sheet { is_gated, is_slanted, dearer, delay, .. } = *self.sheet;
        let is_short = dearer < 8 && delay == 0 && self.sheet.leaping().is_none() && !L::IS_FALLBACK;
        match (is_short, is_gated | is_slanted | self.course.rules.zones_end_moves()) {
            (true, false) => self.spread::<L, N, true, true>(),
            (true, true) => self.spread::<L, N, true, false>(),
            (false, _) => self.spread::<L, N, false, false>(),
        }
    }
}

impl Spread<'_> {
    /// If `SHORT`, each step costs its cell's entry, which is at most 3, so what is due can stay in registers.
    /// If `OPEN` too, there is no gate or zone to read.
    #[inline(always)]
    fn spread<L: Lanes, const N: usize, const SHORT: bool, const OPEN: bool>(self) -> Option<(bool, u32)> {
        let Self { wave, course, sheet, spray, flood } = self;
        let (rules, window) = (course.rules, course.window);
        let last = (if sheet.unit == 1 { flood.budget } else { flood.budget / sheet.unit }) as usize;
        let (goal_row, goal_bit) = flood
            .goal
            .and_then(|goal| window.bit(goal))
            .map_or((0, 0), |bit| (bit / 32 % 32, 1 << (bit % 32)));
        let sources = match flood.sources {
            Some(sources) => window.frame(&sources.0),
            None => Frame::<L, N>::cell(rules.start - window.corner()),
        };
        let levels: &mut [Level; FIRST + LEVELS] = wave.levels.first_chunk_mut()?;
        let (Spray { recent, leaps }, slow, leaping) = (spray, sheet.slow(), sheet.leaping());
        if let Some(extras) = leaping.filter(|_| !SHORT) {
            leaps.begin(extras, false);
        }
        let mut ends = Frame::empty();
        wave.has_ends = !OPEN && rules.zones_end_moves();
        if !OPEN && wave.has_ends {
            ends = window.frame(&course.crowd.zones.0) - sources;
            levels[ENDS].store(ends);
        }
        for rows in recent.iter_mut().filter(|_| !SHORT) {
            Frame::<L, N>::empty().store(&mut rows.0);
        }
        let barred = course.others(true).frame();
        let cheapest = window.frame(&sheet.entries[0].0) - barred;
        let (mut entries, mut due) = ([Frame::empty(); 2], [Frame::empty(); 2]);
        if SHORT && sheet.dearer & 2 != 0 {
            entries[0] = window.frame(&sheet.entries[1].0) - barred;
        }
        if SHORT && sheet.dearer & 4 != 0 {
            entries[1] = window.frame(&sheet.entries[2].0) - barred;
        }
        let gates = Gates { window, columns: &sheet.gates, is_slanted: sheet.is_slanted };
        let (mut reached, mut level) = (sources, 0);
        let has_goal = loop {
            levels[FIRST + level].store(reached);
            if levels[FIRST + level].rows.0[goal_row] & goal_bit != 0 {
                break true;
            }
            if level == last {
                break false;
            }
            if level % (2 * MEMORY) == 2 * MEMORY - 1 {
                if (reached - Frame::load(&levels[FIRST + level - MEMORY].rows.0)).is_empty() {
                    break false;
                }
                if level == LEVELS - 1 {
                    return None;
                }
            }
            let (leaving, mut paid) = (reached - ends, due[0]);
            let mut touched = if OPEN { open_step(leaving) } else { gates.step(leaving) };
            if SHORT {
                due = [due[1] | (touched & entries[0]), touched & entries[1]];
            } else {
                if let Some(slow) = slow {
                    touched = touched | Frame::load(&recent[level % MEMORY].0);
                    let later = &mut recent[(level + usize::from(sheet.delay)) % MEMORY];
                    Gates { columns: &slow.gates, ..gates }.step(leaving).store(&mut later.0);
                }
                touched.store(&mut recent[level % MEMORY].0);
                if let Some(extras) = leaping {
                    paid =
                        leaps.advance(extras, Heading { is_back: false, longest: u8::MAX }, leaving, level);
                }
                paid = (paid | paid_for(window, sheet, recent, (level, sheet.dearer))) - barred;
            }
            (reached, level) = ((reached | paid) | (touched & cheapest), (level + 1) % LEVELS);
        };
        if !has_goal {
            ((reached - course.others(false).frame()) | sources).store(&mut wave.stops.0);
        }
        wave.last = level;
        Some((has_goal, reached.len()))
    }
}

impl Level {
    /// The cell is in the frame's coordinates.
    #[inline(always)]
    fn has(&self, Pos { x, y }: Pos) -> bool {
        self.rows.0[y as usize % 32] >> (x as u32 % 32) & 1 == 1
    }

    #[inline(always)]
    fn store<L: Lanes, const N: usize>(&mut self, cells: Frame<L, N>) {
        cells.store(&mut self.rows.0);
        if N < 4 {
            self.rows.0[8 * N % 32] = 0;
        }
    }
}

/// The cells whose entry costs, of some classes, have been paid for by the end of a level.
#[inline(always)]
fn paid_for<L: Lanes, const N: usize>(
    window: &Window,
    sheet: &Sheet,
    recent: &[Rows; MEMORY],
    (level, classes): (usize, u8),
) -> Frame<L, N> {
    let mut paid = Frame::empty();
    for class in ones(classes.into()) {
        let earlier = Frame::load(&recent[level.wrapping_sub(class) % MEMORY].0);
        paid = paid | (earlier & window.frame(&sheet.entries[class % MEMORY].0));
    }
    paid
}

struct Listing<'a> {
    wave: &'a Wave,
    only_stops: bool,
    list: &'a mut List,
}

impl Framed for Listing<'_> {
    type Output = Allocated;

    #[inline(always)]
    fn run<L: Lanes, const N: usize>(self) -> Allocated {
        let Self { wave, only_stops, list } = self;
        let (reached, stops) = (wave.reached::<L, N>(wave.last), Frame::load(&wave.stops.0));
        let mut planes = [const { MaybeUninit::uninit() }; 7];
        let planes = &mut planes[..(usize::BITS - wave.last.leading_zeros()) as usize];
        // A bit of a cell's level flips at every level that is a multiple of that bit.
        for (bit, plane) in planes.iter_mut().enumerate() {
            let (mut flips, mut level) = (Frame::empty(), (1 << bit) - 1);
            while level < wave.last {
                (flips, level) = (flips ^ reached ^ wave.reached(level), level + (1 << bit));
            }
            plane.write(flips);
        }
        const { assert!(Tag::STOP == 1) };
        // SAFETY: each has just been written. Filling those that are not needed slows a range measurably.
        let planes = unsafe { planes.assume_init_ref() };
        list_cells(&wave.window, if only_stops { stops } else { reached }, planes, stops, list)
    }
}
