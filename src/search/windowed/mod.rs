//! Queries that fit a window of 64 x 64 cells, on the wavefront or the sweep, whichever the window names.
//!
//! Where a method gives `None` or false, the kernel could not tell, and a search by single cells must.

mod approach;
mod course;
mod route;
mod strike;
mod window;

pub use approach::{Approached, Firing};
pub use course::{Course, Flood};
pub use window::Window;

use super::List;
use super::sweep::{self, Sweep};
use super::wave::{self, Wave};
use crate::board::NOBODY;
use crate::cpu::Cpu;
use crate::grid::Pos;
use crate::memory::{Allocated, Fallible};
use crate::rules::sheet::{Crowd, Mask, Shelves};
use crate::rules::{Perils, Rules};

/// The place of the last range's labels, which other queries leave alone.
pub(super) const KEPT: usize = 1;

#[derive(Default)]
pub struct Windowed {
    pub cpu: Cpu,
    shelves: Shelves,
    /// By their places. Those after the kept one hold the turns of a route.
    waves: Vec<Wave>,
    sweeps: Vec<Sweep>,
    spray: wave::Spray,
    workings: sweep::Workings,
    is_kept_swept: bool,
    exposure: wave::Exposure,
    /// For a wary flood: a crowd in which cells to avoid are barred too.
    wary: Crowd,
    /// The stops from which each turn of a route begins, or the planes of a threat's counts.
    sets: Vec<Mask>,
    /// The cells that have been reached during this query.
    pub visited: u32,
}

impl Windowed {
    pub fn reserve(&mut self) -> Allocated {
        self.reserve_places(KEPT + 1, false)?;
        self.reserve_places(KEPT + 1, true)?;
        self.workings.reserve()?;
        self.sets.room_for(strike::COUNT_BITS)?;
        self.shelves.reserve()
    }

    #[inline(always)]
    fn reserve_places(&mut self, len: usize, is_swept: bool) -> Allocated {
        match is_swept {
            true => lengthen(&mut self.sweeps, len, Sweep::reserve),
            false => lengthen(&mut self.waves, len, Wave::reserve),
        }
    }

    /// Readies the wavefront for a narrow window, if it can run there.
    #[inline(always)]
    pub fn fetch_sheet(&mut self, rules: &Rules, window: &Window) -> Allocated<bool> {
        self.shelves.fetch_sheet(self.cpu, rules, window.extent, window.is_whole_board)
    }

    /// Labels the window. Returns whether the goal was reached.
    #[inline(always)]
    fn flood(
        &mut self,
        rules: &Rules,
        window: &Window,
        flood: &Flood,
        place: usize,
    ) -> Allocated<Option<bool>> {
        let (cpu, shelves) = (self.cpu, &mut self.shelves);
        let mut course = Course { rules, window, crowd: shelves.crowds.crowd(rules, window.extent) };
        let bare = flood.is_wary.then_some(Rules { own: NOBODY, ..*rules });
        if let Some(rules) = &bare {
            course.add_bars(&mut self.wary);
            course = Course { rules, window, crowd: &self.wary };
        }
        let course = &course;
        let ending = if window.is_swept {
            self.sweeps[place].flood(cpu, course, &mut shelves.charts, &mut self.workings, flood)?
        } else {
            self.waves[place].flood(cpu, course, shelves.sheets.last(), &mut self.spray, flood)
        };
        self.visited = self.visited.saturating_add(ending.map_or(0, |(_, visited)| visited));
        Ok(ending.map(|(has_goal, _)| has_goal))
    }

    /// The same, for callers that gain little from a copy of their own.
    #[inline(never)]
    fn flood_apart(
        &mut self,
        rules: &Rules,
        window: &Window,
        flood: &Flood,
        place: usize,
    ) -> Allocated<Option<bool>> {
        self.flood(rules, window, flood, place)
    }

    /// As [`Self::flood`]. If a link leads out of the window, it makes that the whole board and tries again.
    #[inline(always)]
    fn flood_anywhere(
        &mut self,
        rules: &Rules,
        window: &mut Window,
        flood: &Flood,
        place: usize,
    ) -> Allocated<Option<bool>> {
        loop {
            let ending = self.flood(rules, window, flood, place)?;
            match (ending.is_none() && rules.uses_links() && !window.is_whole_board)
                .then(|| Window::whole_board(rules.layout()))
            {
                Some(Some(whole)) => *window = Window { is_swept: true, ..whole },
                _ => return Ok(ending),
            }
        }
    }

    /// Appends the default path to a cell that the flood in a place reached. On the wavefront it is at `level`.
    #[inline(always)]
    fn trace(&self, window: &Window, place: usize, (end, level): (Pos, usize), path: &mut List) -> Allocated {
        let layout = &{ path.layout };
        match window.is_swept {
            true => self.sweeps[place].trace(self.cpu, self.shelves.charts.last(), layout, end, path),
            false => {
                self.waves[place].trace(self.cpu, self.shelves.sheets.last(), layout, (end, level), path)
            }
        }
    }

    /// Appends the default path to `goal`. Returns whether there is one.
    #[inline(always)]
    pub fn path(
        &mut self,
        rules: &Rules,
        window: &mut Window,
        budget: u32,
        goal: Pos,
        path: &mut List,
    ) -> Allocated<Option<bool>> {
        let found = self.flood_anywhere(
            rules,
            window,
            &Flood { goal: Some(goal), wants_only_goal: true, ..Flood::within(budget) },
            0,
        )?;
        if found == Some(true) {
            self.trace(window, 0, (goal, self.waves[0].last), path)?;
        }
        Ok(found)
    }

    /// As [`Self::path`], over the cells that have no risk, and the goal. The mover covers one cell.
    #[inline(never)]
    pub fn riskless_path(
        &mut self,
        rules: &Rules,
        perils: &Perils,
        window: Window,
        (goal, budget): (Pos, u32),
        path: &mut List,
    ) -> Allocated<bool> {
        let (avoided, extent) = (&mut self.wary.barred.once, window.extent);
        *avoided = Mask::EMPTY;
        rules.risky_cells(perils, rules.layout().clip(window.block(), window.corner()), |pos| {
            extent.bit(pos).filter(|_| pos != goal).into_iter().for_each(|bit| avoided.add(bit));
        });
        let flood = Flood { goal: Some(goal), wants_only_goal: true, is_wary: true, ..Flood::within(budget) };
        let found = self.flood_apart(rules, &window, &flood, 0)? == Some(true);
        if found {
            self.trace(&window, 0, (goal, self.waves[0].last), path)?;
        }
        Ok(found)
    }

    /// Lists the range and keeps its labels, or lists only the stops.
    #[inline(always)]
    pub fn range(
        &mut self,
        rules: &Rules,
        window: &mut Window,
        budget: u32,
        only_stops: bool,
        list: &mut List,
    ) -> Allocated<bool> {
        let place = if only_stops { 0 } else { KEPT };
        if self.flood_anywhere(rules, window, &Flood::within(budget), place)?.is_none() {
            return Ok(false);
        }
        let Shelves { sheets, charts, .. } = &mut self.shelves;
        if !only_stops {
            self.is_kept_swept = window.is_swept;
            if window.is_swept { charts.pin() } else { sheets.pin() }
        }
        match window.is_swept {
            true => self.sweeps[place].list(self.cpu, only_stops, list)?,
            false => self.waves[place].list(self.cpu, only_stops, list)?,
        }
        list.scale(if window.is_swept { charts.last().unit } else { sheets.last().unit });
        Ok(true)
    }

    /// As [`Self::range`] for the safest moves of a mover of one cell, where a step risks no more than its landing.
    #[inline(never)]
    pub fn safest_range(
        &mut self,
        rules: &Rules,
        perils: &Perils,
        window: &Window,
        budget: u32,
        list: &mut List,
    ) -> Allocated<bool> {
        let sheet = self.shelves.sheets.last();
        let levels = budget / sheet.unit;
        if window.is_swept
            || !wave::Exposure::suits(sheet, levels)
            || self.flood_apart(rules, window, &Flood::within(budget), KEPT)?.is_none()
        {
            return Ok(false);
        }
        self.shelves.sheets.pin();
        let (wave, sheet) = (&self.waves[KEPT], self.shelves.sheets.last());
        wave.list(self.cpu, false, list)?;
        let is_told = self.exposure.weigh(self.cpu, (rules, perils), (wave, sheet, levels), list)?;
        if is_told {
            list.scale(sheet.unit)
        } else {
            list.begin(rules.layout())
        }
        Ok(is_told)
    }

    /// Writes the path to a position of the last range, if that was the safest. It needs no map.
    pub fn safest_kept_path(&self, goal: Pos, path: &mut List) -> Allocated {
        self.exposure.trace(&self.waves[KEPT], self.shelves.sheets.pinned(), goal, path)
    }

    /// Appends the path to a position of the last range, which costs `cost`. It needs no map.
    pub fn kept_path(&self, goal: Pos, cost: u32, path: &mut List) -> Allocated {
        let (layout, sheet) = (path.layout, self.shelves.sheets.pinned());
        match self.is_kept_swept {
            true => self.sweeps[KEPT].trace(self.cpu, self.shelves.charts.pinned(), &layout, goal, path),
            false => {
                self.waves[KEPT].trace(self.cpu, sheet, &layout, (goal, (cost / sheet.unit) as usize), path)
            }
        }
    }
}

/// The stops of the flood in a place, which found no goal, from the window's first row on.
#[inline(always)]
fn stops<'a>(sweeps: &'a [Sweep], waves: &'a [Wave], window: &Window, place: usize) -> &'a [u32] {
    if window.is_swept { &sweeps[place].stops.0[window.first_row as usize..] } else { &waves[place].stops.0 }
}

#[inline(never)]
fn lengthen<T: Default>(places: &mut Vec<T>, len: usize, reserve: fn(&mut T) -> Allocated) -> Allocated {
    places.room_for(len)?;
    while places.len() < len {
        let mut place = T::default();
        reserve(&mut place)?;
        places.try_push(place)?;
    }
    Ok(())
}
