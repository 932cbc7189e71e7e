//! The waves of all floors, in step with each other. A flight is followed by itself, once, when its start is reached.

use super::{Ascent, Climb, Ending, Landing, Storey, Tower};
use crate::cpu::Lanes;
use crate::grid::{Pos, ones};
use crate::memory::{Allocated, Fallible};
use crate::search::frame::Framed;
use crate::search::wave::{LEVELS, MEMORY};
use crate::search::windowed::{Course, Window};

impl Tower {
    #[inline(always)]
    pub(super) fn spread(&mut self, window: &Window, climb: Climb) -> Allocated<Ending> {
        window.run(self.cpu, Spread { tower: self, window, climb })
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
        let to_frame = Pos::new(0, window.first_row as i32);
        ascent.unit = unit;
        under_way.clear();
        // The floors that are about to be entered, and the level at which the next flight ends.
        let (mut opening, mut due, mut level) = (1u32 << layout.floor(rules.start), usize::MAX, 0);
        let ending = loop {
            if level == due {
                let landing = under_way.iter().filter(|landing| usize::from(landing.after) == level);
                opening = landing.fold(0, |floors, landing| floors | 1 << landing.flight.floors[1])
                    & !ascent.floors;
            }
            for floor in ones(std::mem::take(&mut opening).into()) {
                let Storey { shelves, stairways, waves, front, .. } = &mut storeys[floor];
                let window = &window.on_floor(layout, floor);
                shelves.sheets.sheet(*cpu, rules, window.extent);
                let stairway = stairways.stairway(rules, window.extent, unit);
                let course = Course { rules, window, crowd: shelves.crowds.crowd(rules, window.extent) };
                waves[place % 2].open::<L, N>(front, &course, &stairway.starts, level);
                ascent.floors |= 1 << floor;
                ascent.least_omitted = ascent.least_omitted.min(stairway.least_omitted);
            }
            if level == due {
                due = land(storeys, ascent, under_way, (place, level))?;
            }
            if let Some((floor, goal)) = goal
                && ascent.floors >> floor & 1 == 1
                && storeys[floor].waves[place % 2].holds(level, goal - to_frame)
            {
                break Ending::AtGoal(level as u32);
            }
            if level == last {
                break Ending::Complete;
            }
            if level % (2 * MEMORY) == 2 * MEMORY - 1 {
                let mut is_still = under_way.is_empty();
                for floor in ones(ascent.floors.into()) {
                    is_still &= storeys[floor].waves[place % 2].is_still::<L, N>(level);
                }
                if is_still {
                    break Ending::Complete;
                }
                if level == LEVELS - 1 {
                    return Ok(Ending::Untold);
                }
            }
            for floor in ones(ascent.floors.into()) {
                let Storey { shelves, waves, front, .. } = &mut storeys[floor];
                if waves[place % 2].advance::<L, N>(front, shelves.sheets.last(), level) {
                    due = due.min(take(&storeys[floor], window, under_way, level..last)?);
                }
            }
            level += 1;
        };
        for floor in ones(ascent.floors.into()) {
            let (Storey { shelves, waves, .. }, window) =
                (&mut storeys[floor], &window.on_floor(layout, floor));
            let course = Course { rules, window, crowd: shelves.crowds.last() };
            *visited = visited.saturating_add(waves[place % 2].close::<L, N>(&course, level));
        }
        Ok(ending)
    }
}

/// Enters the flights whose starts a floor has just reached, at the first of some levels, unless they end after the
/// last. Returns the level at which the first of them ends.
#[inline(never)]
fn take(
    storey: &Storey,
    window: &Window,
    under_way: &mut Vec<Landing>,
    levels: std::ops::Range<usize>,
) -> Allocated<usize> {
    let (first_row, mut due) = (window.first_row as usize, usize::MAX);
    let rows = storey.front.taken.0[..window.rows as usize].iter().enumerate();
    for (y, &taken) in rows.filter(|&(_, &taken)| taken != 0) {
        for &flight in storey.stairways.last().row(first_row + y) {
            let after = levels.start + usize::from(flight.levels);
            let is_in_window = usize::from(flight.to[1]).wrapping_sub(first_row) < window.rows as usize;
            if taken >> (flight.from[0] % 32) & 1 == 1 && after <= levels.end && is_in_window {
                // A wave gives up before it comes to so high a level.
                let after = after.min(LEVELS);
                under_way.try_push(Landing { flight, before: levels.start as u8, after: after as u8 })?;
                due = due.min(after);
            }
        }
    }
    Ok(due)
}

/// Leaves the flights that end at a level. Returns the level at which the next one does.
#[inline(never)]
fn land(
    storeys: &mut [Storey],
    ascent: &mut Ascent,
    under_way: &mut Vec<Landing>,
    (place, level): (usize, usize),
) -> Allocated<usize> {
    let (to_frame, mut due, mut kept) = (Pos::new(0, ascent.window.first_row as i32), usize::MAX, 0);
    for entry in 0..under_way.len() {
        let landing @ Landing { flight, after, .. } = under_way[entry];
        if usize::from(after) > level {
            (under_way[kept], kept, due) = (landing, kept + 1, due.min(after.into()));
            continue;
        }
        let Storey { waves, front, .. } = &mut storeys[usize::from(flight.floors[1])];
        if waves[place % 2].land(front, level, flight.ends()[1] - to_frame) {
            ascent.landings.try_push(landing)?;
        }
    }
    under_way.truncate(kept);
    Ok(due)
}
