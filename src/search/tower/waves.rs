//! The waves of all floors, in step with each other. A flight is followed by itself, once, when its start is reached.

use super::{Ascent, Climb, Ending, Landing, Storey, Tower};
use crate::cpu::{Cpu, Lanes};
use crate::grid::{Pos, ones};
use crate::memory::{Allocated, Fallible};
use crate::rules::Rules;
use crate::rules::sheet::{Mask, Stairway};
use crate::search::frame::{Frame, Framed, Rows};
use crate::search::wave::LEVELS;
use crate::search::windowed::{Course, Window};

impl Tower {
    #[inline(always)]
    pub(super) fn spread(&mut self, window: &Window, climb: Climb) -> Allocated<Ending> {
        window.run(self.cpu, Spread { tower: self, window, climb })
    }
}

impl Storey {
    #[inline(never)]
    fn fetch_for_wave(&mut self, cpu: Cpu, rules: &Rules, window: &Window, place: usize) {
        let unit = self.shelves.sheets.sheet(cpu, rules, window.extent).unit;
        self.stairways.stairway(rules, window.extent, unit);
        self.shelves.crowds.crowd(rules, window.extent);
        self.landed[place % 2] = Mask::EMPTY;
    }
}

struct Spread<'a> {
    tower: &'a mut Tower,
    window: &'a Window,
    climb: Climb<'a>,
}

impl Framed for Spread<'_> {
    type Output = Allocated<Ending>;

    #[inline(always)]
    fn run<L: Lanes, const N: usize>(self) -> Allocated<Ending> {
        let Self { tower, window, climb: Climb { rules, budget, goal, place } } = self;
        let Tower { cpu, storeys, ascents, under_way, visited } = tower;
        let (layout, ascent, unit) =
            (rules.layout(), &mut ascents[place % 2], u32::from(rules.profile().straight));
        let last = (if unit == 1 { budget } else { budget / unit }) as usize;
        let to_frame = window.corner();
        ascent.unit = unit;
        under_way.clear();
        // The floors that are about to be entered, and those whose waves have not died down.
        let (mut opening, mut live) = (1u32 << layout.floor(rules.start), 0);
        // The level at which the next flight ends.
        let (mut due, mut level) = (usize::MAX, 0);
        let ending = loop {
            if level == due {
                let landing = under_way.iter().filter(|landing| usize::from(landing.after) == level);
                opening = landing.fold(0, |floors, landing| floors | 1 << landing.flight.floors[1])
                    & !ascent.floors;
            }
            for floor in ones(std::mem::take(&mut opening).into()) {
                let window = &window.on_floor(layout, floor);
                storeys[floor].fetch_for_wave(*cpu, rules, window, place);
                let Storey { shelves, stairways, waves, front, .. } = &mut storeys[floor];
                let (stairway, course) =
                    (stairways.last(), Course { rules, window, crowd: shelves.crowds.last() });
                waves[place % 2].open::<L, N>(front, &course, &stairway.starts, level);
                (ascent.floors, live) = (ascent.floors | 1 << floor, live | 1 << floor);
                ascent.least_omitted = ascent.least_omitted.min(stairway.least_omitted);
            }
            if level == due {
                due = land(storeys, ascent, under_way, (place, level), &mut live)?;
            }
            if let Some((floor, goal)) = goal
                && live >> floor & 1 == 1
                && storeys[floor].waves[place % 2].holds(level, goal - to_frame)
            {
                break Ending::AtGoal(level as u32);
            }
            if level == last || (live == 0 && under_way.is_empty()) {
                break Ending::Complete;
            }
            if level == LEVELS - 1 {
                return Ok(Ending::Untold);
            }
            for floor in ones(live.into()) {
                let Storey { shelves, stairways, waves, front, .. } = &mut storeys[floor];
                let (wave, sheet) = (&mut waves[place % 2], shelves.sheets.last());
                if wave.advance::<L, N>(front, sheet, level) {
                    let starts = (Frame::<L, N>::load(&front.taken.0).filled_rows(), &front.taken);
                    due = due.min(take(stairways.last(), starts, window, under_way, level..last)?);
                }
                live &= !(u32::from(wave.has_died_down(front, sheet)) << floor);
            }
            level += 1;
        };
        for floor in ones(ascent.floors.into()) {
            let (Storey { shelves, waves, .. }, window) =
                (&mut storeys[floor], &window.on_floor(layout, floor));
            let course = Course { rules, window, crowd: shelves.crowds.last() };
            *visited = visited.saturating_add(waves[place % 2].close::<L, N>(&course));
        }
        Ok(ending)
    }
}

/// Enters the flights from some starts, in some rows of the frame, at the first of some levels, unless they end after
/// the last. Returns the level at which the first of them ends.
#[inline(never)]
fn take(
    stairway: &Stairway,
    (rows, starts): (u32, &Rows),
    window: &Window,
    under_way: &mut Vec<Landing>,
    levels: std::ops::Range<usize>,
) -> Allocated<usize> {
    let (first_row, mut due) = (window.first_row as usize, usize::MAX);
    for y in ones(rows.into()) {
        for x in ones(starts.0[y].into()) {
            for &flight in stairway.leaving(first_row + y, x) {
                let after = levels.start + usize::from(flight.levels);
                let is_in_window = usize::from(flight.to[1]).wrapping_sub(first_row) < window.rows as usize;
                if after <= levels.end && is_in_window {
                    // A wave gives up before it comes to so high a level.
                    let after = after.min(LEVELS);
                    under_way.try_push(Landing { flight, before: levels.start as u8, after: after as u8 })?;
                    due = due.min(after);
                }
            }
        }
    }
    Ok(due)
}

/// Leaves the flights that end at a level, and makes their floors live. Returns the level at which the next one ends.
#[inline(never)]
fn land(
    storeys: &mut [Storey],
    ascent: &mut Ascent,
    under_way: &mut Vec<Landing>,
    (place, level): (usize, usize),
    live: &mut u32,
) -> Allocated<usize> {
    let (to_frame, mut due, mut kept) = (Pos::new(0, ascent.window.first_row as i32), usize::MAX, 0);
    for entry in 0..under_way.len() {
        let landing @ Landing { flight, after, .. } = under_way[entry];
        if usize::from(after) > level {
            (under_way[kept], kept, due) = (landing, kept + 1, due.min(after.into()));
            continue;
        }
        let Storey { waves, front, landed, .. } = &mut storeys[usize::from(flight.floors[1])];
        if waves[place % 2].land(front, level, flight.ends()[1] - to_frame) {
            ascent.keep(landing, &mut landed[place % 2])?;
            *live |= 1 << flight.floors[1];
        }
    }
    under_way.truncate(kept);
    Ok(due)
}
