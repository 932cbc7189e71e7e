//! The sweeps of all floors, in turns. After each turn, that floor's flights carry its labels to the others.

use super::{Climb, Ending, Landing, Storey, Tower};
use crate::cpu::Cpu;
use crate::grid::{Pos, ones};
use crate::limits::MAX_COST;
use crate::memory::{Allocated, Fallible};
use crate::rules::Estimate;
use crate::rules::sheet::{Chart, Flight, Mask};
use crate::search::sweep::{MOST_LEVELS, Share};
use crate::search::windowed::Course;

type Slopes = Option<([u8; 3], Pos)>;

impl Storey {
    #[inline(always)]
    fn share(&mut self, cpu: Cpu, place: usize, limit: u8) -> Share<'_> {
        let Self { sweeps, scratch, ledger, shelves, .. } = self;
        Share { cpu, sweep: &mut sweeps[place % 2], scratch, ledger, chart: shelves.charts.last(), limit }
    }
}

impl Tower {
    #[inline(never)]
    pub(super) fn sweep(&mut self, climb: Climb) -> Allocated<Ending> {
        let (Climb { rules, budget, goal, place }, cpu) = (climb, self.cpu);
        let (layout, window) = (rules.layout(), self.ascents[place].window);
        let (first, lines) =
            (layout.floor(rules.start) as usize, Chart::lines_for(layout.grid, window.extent));
        self.storeys.iter_mut().try_for_each(|storey| storey.shelves.charts.fit(lines))?;
        let unit = self.chart(climb, first)?;
        let wanted = if unit == 1 { budget } else { budget / unit };
        let levels = wanted.min(MOST_LEVELS).min(if unit < 1 << 23 { u32::MAX } else { MAX_COST / unit });
        let is_whole = levels == wanted && budget <= MAX_COST;
        let estimate = goal.map(|(_, goal)| Estimate::lower_bound(rules, goal));
        if !is_whole && estimate.is_none_or(|estimate| estimate.at(rules.start) > (levels * unit).into()) {
            return Ok(Ending::Untold);
        }
        let slopes = estimate
            .zip(goal)
            .map(|(estimate, (_, goal))| (estimate.in_levels(unit), goal - window.extent.corner));
        self.ascents[place].unit = unit;
        self.open(climb, first, slopes);
        self.storeys[first].pivot = (layout.column(rules.start) - window.extent.corner).y as usize;
        let (mut limit, mut unsettled) = (levels as u8, 1u32 << first);
        while unsettled != 0 {
            for floor in ones(std::mem::take(&mut unsettled).into()) {
                let storey = &mut self.storeys[floor];
                let pivot = storey.pivot;
                let goes_on = storey.share(cpu, place, limit).resume(pivot);
                unsettled = unsettled & !(1 << floor) | u32::from(goes_on) << floor;
                limit = self.goal_label(climb).map_or(limit, |label| label.min(limit));
                match self.carry(climb, floor, limit, slopes)? {
                    Some(floors) => unsettled |= floors,
                    None => return Ok(Ending::Outside),
                }
            }
        }
        let ending = match self.goal_label(climb) {
            Some(label) if label <= limit => Ending::AtGoal(label.into()),
            _ if is_whole => Ending::Complete,
            _ => return Ok(Ending::Untold),
        };
        self.close(climb, limit);
        Ok(ending)
    }

    /// Fetches a floor's chart, and returns its unit.
    #[inline(never)]
    fn chart(&mut self, Climb { rules, place, .. }: Climb, floor: usize) -> Allocated<u32> {
        let extent = self.ascents[place].window.on_floor(rules.layout(), floor).extent;
        Ok(self.storeys[floor].shelves.charts.chart(self.cpu, rules, extent, false, &Mask::EMPTY)?.unit)
    }

    /// Its chart has been fetched.
    #[inline(never)]
    fn open(&mut self, Climb { rules, place, .. }: Climb, floor: usize, slopes: Slopes) {
        let (Storey { shelves, stairways, sweeps, scratch, ledger, landed, .. }, ascent) =
            (&mut self.storeys[floor], &mut self.ascents[place]);
        let (window, chart) = (&ascent.window.on_floor(rules.layout(), floor), shelves.charts.last());
        let stairway = stairways.stairway(rules, window.extent, chart.unit);
        let course = Course { rules, window, crowd: shelves.crowds.crowd(rules, window.extent) };
        let mut share = Share { cpu: self.cpu, sweep: &mut sweeps[place], scratch, ledger, chart, limit: 0 };
        share.open(&course, &stairway.built_rows, slopes);
        landed[place] = Mask::EMPTY;
        ascent.floors |= 1 << floor;
        ascent.least_omitted = ascent.least_omitted.min(stairway.least_omitted).min(chart.least_omitted);
    }

    #[inline(always)]
    fn goal_label(&self, Climb { goal, place, .. }: Climb) -> Option<u8> {
        let (floor, goal) = goal.filter(|&(floor, _)| self.ascents[place].floors >> floor & 1 == 1)?;
        let extent = self.ascents[place].window.extent;
        extent.bit(goal).map(|_| self.storeys[floor].sweeps[place].label_at(goal - extent.corner))
    }

    /// Takes those of a floor's flights whose starts have new labels. Returns a bit for each floor that must then go
    /// on, unless one leaves the window.
    #[inline(always)]
    fn carry(&mut self, climb: Climb, floor: usize, limit: u8, slopes: Slopes) -> Allocated<Option<u32>> {
        let (place, mut unsettled, cpu) = (climb.place % 2, 0, self.cpu);
        let Storey { shelves, stairways, sweeps, scratch, ledger, .. } = &mut self.storeys[floor];
        let (stairway, sweep) = (stairways.last(), &mut sweeps[place]);
        Share { cpu, sweep, scratch, ledger, chart: shelves.charts.last(), limit }.look(&stairway.starts);
        self.under_way.clear();
        for word in ones(ledger.words as u64).chain(ones((ledger.words >> 64) as u64).map(|word| word + 64)) {
            for bit in ones(ledger.news.0[word].into()) {
                for &flight in stairway.leaving(word, bit) {
                    let [before, leaving] = sweep.labels_at(flight.ends()[0]);
                    let after = leaving.saturating_add(flight.levels);
                    if after <= limit {
                        self.under_way.try_push(Landing { flight, before, after })?;
                    }
                }
            }
        }
        for entry in 0..self.under_way.len() {
            let landing @ Landing { flight, after, .. } = self.under_way[entry];
            let (to, other) = (flight.ends()[1], usize::from(flight.floors[1]));
            if flight.bearing == Flight::SHORTCUT && !self.ascents[place].window.is_whole_board {
                return Ok(None);
            }
            if self.ascents[place].floors >> other & 1 == 0 {
                self.chart(climb, other)?;
                self.open(climb, other, slopes);
            }
            let storey = &mut self.storeys[other];
            let Some(matters) = storey.share(cpu, place, limit).land(to, after) else { continue };
            self.ascents[place].keep(landing, &mut storey.landed[place])?;
            if matters {
                (storey.pivot, unsettled) = (to.y as usize, unsettled | 1 << other);
            }
        }
        Ok(Some(unsettled))
    }

    /// Finds each floor's cells, and for a range its stops.
    fn close(&mut self, Climb { rules, goal, place, .. }: Climb, limit: u8) {
        let Self { cpu, storeys, ascents, visited, .. } = self;
        for floor in ones(ascents[place].floors.into()) {
            let Storey { shelves, sweeps, scratch, ledger, .. } = &mut storeys[floor];
            let window = &ascents[place].window.on_floor(rules.layout(), floor);
            let course = Course { rules, window, crowd: shelves.crowds.last() };
            let (sweep, chart) = (&mut sweeps[place], shelves.charts.last());
            let count =
                Share { cpu: *cpu, sweep, scratch, ledger, chart, limit }.close(&course, goal.is_none());
            *visited = visited.saturating_add(count);
        }
    }
}
