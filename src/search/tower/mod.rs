//! A window on a board with floors. Each floor has a wave or a sweep of its own, which begins when a stair or a link
//! first leads there.
//!
//! Where a method gives `None` or false, the kernel could not tell, and a search by single cells must.

mod sweeps;
mod trail;
mod waves;

use super::sweep::{self, Sweep};
use super::wave::{Front, Wave};
use super::windowed::{KEPT, Window};
use super::{List, OVER};
use crate::cpu::Cpu;
use crate::grid::{Pos, ones};
use crate::limits::MAX_COST;
use crate::memory::{Allocated, Fallible};
use crate::rules::Rules;
use crate::rules::sheet::{Flight, Mask, Shelf, Shelves, Stairway};

#[derive(Default)]
struct Storey {
    shelves: Shelves,
    stairways: Shelf<Stairway>,
    waves: [Wave; 2],
    front: Front,
    sweeps: [Sweep; 2],
    scratch: sweep::Scratch,
    ledger: sweep::Ledger,
    /// The cells at which a flood's landings end, in rows of 64.
    landed: [Mask; 2],
    /// The row that a flight last led to.
    pivot: usize,
}

/// A flight as it was taken, with the labels of its two ends.
#[derive(Clone, Copy)]
struct Landing {
    flight: Flight,
    before: u8,
    after: u8,
}

/// A finished flood, besides its floors' own labels.
#[derive(Default)]
struct Ascent {
    /// On floor 0.
    window: Window,
    /// A bit for each floor that it has reached.
    floors: u32,
    /// The cost of a level.
    unit: u32,
    /// The flights that were as cheap as any way to their ends, when they were taken.
    landings: Vec<Landing>,
    /// No step or flight that it has left out costs less.
    least_omitted: u64,
}

impl Ascent {
    #[inline(always)]
    fn keep(&mut self, landing: Landing, landed: &mut Mask) -> Allocated {
        let [x, y] = landing.flight.to.map(usize::from);
        landed.add(64 * y + x);
        self.landings.try_push(landing)
    }
}

/// What is asked of a flood.
#[derive(Clone, Copy)]
struct Climb<'a> {
    rules: &'a Rules<'a>,
    budget: u32,
    /// Its floor and its column.
    goal: Option<(usize, Pos)>,
    /// Which of each floor's labels it writes.
    place: usize,
}

/// How a flood ended.
#[derive(Clone, Copy)]
enum Ending {
    AtGoal(u32),
    /// It holds all that the budget allows.
    Complete,
    /// A link has led out of the window.
    Outside,
    Untold,
}

#[derive(Default)]
pub struct Tower {
    pub cpu: Cpu,
    storeys: Vec<Storey>,
    ascents: [Ascent; 2],
    /// The flights that have been entered and not yet left.
    under_way: Vec<Landing>,
    /// The cells that the last flood reached.
    pub visited: u32,
}

impl Tower {
    /// Whether its floods can hold a mover's rules.
    #[inline(always)]
    pub fn suits(rules: &Rules, budget: u32) -> bool {
        rules.budget(budget).turn.is_none() && !rules.profile().zone_bars && rules.fits(rules.start)
    }

    #[cold]
    fn fit(&mut self, floors: usize) -> Allocated {
        let lists = self.ascents.iter_mut().map(|ascent| &mut ascent.landings);
        lists.chain([&mut self.under_way]).try_for_each(|list| list.room_for(Stairway::MOST_FLIGHTS))?;
        self.storeys.room_for(floors)?;
        while self.storeys.len() < floors {
            let mut storey = Storey::default();
            storey.shelves.reserve()?;
            storey.stairways.reserve_flights()?;
            storey.waves.iter_mut().try_for_each(Wave::reserve)?;
            storey.sweeps.iter_mut().try_for_each(Sweep::reserve)?;
            storey.scratch.reserve()?;
            storey.ledger.reserve()?;
            self.storeys.push(storey);
        }
        Ok(())
    }

    #[inline(always)]
    fn flood(&mut self, window: &Window, climb: Climb) -> Allocated<Ending> {
        let floors = usize::from(climb.rules.layout().floors);
        if self.storeys.len() < floors {
            self.fit(floors)?;
        }
        let ascent = &mut self.ascents[climb.place];
        (ascent.window, ascent.floors, ascent.least_omitted) = (*window, 0, u64::MAX);
        ascent.landings.clear();
        self.visited = 0;
        let ending = if window.is_swept { self.sweep(climb) } else { self.spread(window, climb) }?;
        let Ascent { unit, least_omitted, .. } = self.ascents[climb.place];
        let highest = match ending {
            Ending::Outside => 0,
            Ending::AtGoal(level) => u64::from(level) * u64::from(unit),
            _ if climb.budget <= MAX_COST => climb.budget.into(),
            _ => u64::MAX - 1,
        };
        Ok(if highest < least_omitted { ending } else { Ending::Untold })
    }

    /// If a link leads out of the window, it makes that the whole board and tries again.
    #[inline(always)]
    fn flood_anywhere(&mut self, window: &Window, climb: Climb) -> Allocated<Ending> {
        let mut window = *window;
        loop {
            match self.flood(&window, climb)? {
                Ending::Outside => {}
                ending => return Ok(ending),
            }
            let Some(whole) = Window::round_column(climb.rules, OVER) else { return Ok(Ending::Untold) };
            window = Window { is_swept: true, ..whole };
        }
    }

    /// Appends the default path to `goal`. Returns whether there is one.
    #[inline(never)]
    pub fn path(
        &mut self,
        rules: &Rules,
        window: &Window,
        budget: u32,
        goal: Pos,
        path: &mut List,
    ) -> Allocated<Option<bool>> {
        let (floor, column) = (rules.layout().floor(goal) as usize, rules.layout().column(goal));
        if !window.block().contains(column) && !rules.uses_links() && budget <= MAX_COST {
            return Ok(Some(false));
        }
        Ok(
            match self
                .flood_anywhere(window, Climb { rules, budget, goal: Some((floor, column)), place: 0 })?
            {
                Ending::AtGoal(level) => self.trace(0, (goal, level), path).map(|()| Some(true))?,
                Ending::Complete => Some(false),
                Ending::Outside | Ending::Untold => None,
            },
        )
    }

    /// Lists the range and keeps its labels, or lists only the stops.
    #[inline(never)]
    pub fn range(
        &mut self,
        rules: &Rules,
        window: &Window,
        budget: u32,
        only_stops: bool,
        list: &mut List,
    ) -> Allocated<bool> {
        let place = if only_stops { 0 } else { KEPT };
        if let Ending::Untold = self.flood_anywhere(window, Climb { rules, budget, goal: None, place })? {
            return Ok(false);
        }
        list.reserve(usize::from(rules.layout().floors) * Window::LIST_ROOM)?;
        for floor in ones(self.ascents[place].floors.into()) {
            let Storey { shelves, waves, sweeps, .. } = &mut self.storeys[floor];
            if !only_stops {
                if window.is_swept { shelves.charts.pin() } else { shelves.sheets.pin() }
            }
            match window.is_swept {
                true => sweeps[place].list(self.cpu, only_stops, list)?,
                false => waves[place].list(self.cpu, only_stops, list)?,
            }
        }
        list.scale(self.ascents[place].unit);
        Ok(true)
    }

    /// Appends the path to a position of the last range, which costs `cost`. It needs no map.
    pub fn kept_path(&self, goal: Pos, cost: u32, path: &mut List) -> Allocated {
        self.trace(KEPT, (goal, cost / self.ascents[KEPT].unit), path)
    }
}
