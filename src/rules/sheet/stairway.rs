//! The stairs and links that leave one floor of an extent.

use super::{Extent, Mask, NO_LEVEL};
use crate::grid::{Bearing, Block, Layout, Pos, ones};
use crate::memory::{Allocated, Fallible};
use crate::rules::{IMPASSABLE, Rules, Step, Via};
use std::ops::Range;

/// A stair or a link. Its ends are counted from the extent's corner on their own floors.
#[derive(Clone, Copy, Default)]
pub struct Flight {
    pub from: [u8; 2],
    pub to: [u8; 2],
    /// Those of its two ends.
    pub floors: [u8; 2],
    pub levels: u8,
    /// That of a stair's start from its end, or [`Self::LINK`] or [`Self::SHORTCUT`].
    pub bearing: u8,
}

impl Flight {
    pub const LINK: u8 = 8;
    /// A link that may lead farther than steps of its cost could, and so out of the window of a budget.
    pub const SHORTCUT: u8 = 9;

    #[inline(always)]
    pub fn ends(&self) -> [Pos; 2] {
        [self.from, self.to].map(|[x, y]| Pos::new(x.into(), y.into()))
    }

    #[inline(always)]
    pub fn stair_bearing(&self) -> Option<Bearing> {
        (self.bearing < Self::LINK).then_some(self.bearing.into())
    }
}

/// Costs are counted in levels. Units are left out.
pub struct Stairway {
    pub starts: Mask,
    /// By their starts: lowest y, then x.
    flights: Vec<Flight>,
    /// Where those of each start begin, and for each word of `starts` how many starts come before it.
    firsts: Vec<u16>,
    ranks: [u16; 2 * Extent::SIDE as usize],
    /// No other row of the extent has a passable cell.
    pub built_rows: Range<usize>,
    /// A flight that is no whole number of levels, or past a limit, is left out. None costs less.
    pub least_omitted: u64,
}

impl Default for Stairway {
    fn default() -> Self {
        let (flights, firsts) = (Vec::new(), Vec::new());
        Self { starts: Mask::EMPTY, flights, firsts, ranks: [0; _], built_rows: 0..0, least_omitted: 0 }
    }
}

impl Stairway {
    /// With more, a window would gain nothing on a search by single cells.
    pub const MOST_FLIGHTS: usize = 512;

    pub(super) fn reserve(&mut self) -> Allocated {
        self.flights.room_for(Self::MOST_FLIGHTS)?;
        self.firsts.room_for(Self::MOST_FLIGHTS + 1)
    }

    /// The flights from one of the starts, given by its word and its bit.
    #[inline(always)]
    pub fn leaving(&self, word: usize, bit: usize) -> &[Flight] {
        let rank =
            usize::from(self.ranks[word]) + (self.starts.0[word] & !(u32::MAX << bit)).count_ones() as usize;
        &self.flights[self.firsts[rank].into()..self.firsts[rank + 1].into()]
    }

    #[inline(never)]
    pub(super) fn draw(&mut self, rules: &Rules, extent: Extent, unit: u32) {
        let (rules, layout, tables) = (&rules.without_zones(), rules.layout(), rules.tables);
        let block = layout.clip(extent.block(), extent.corner);
        (self.starts, self.built_rows, self.least_omitted) = (Mask::EMPTY, 0..0, u64::MAX);
        self.flights.clear();
        self.firsts.clear();
        for (y, row) in layout.rows(block).enumerate() {
            let first = block.low + Pos::new(0, y as i32);
            if tables.classes[row.clone()].iter().fold(IMPASSABLE, |any, class| any | class) != IMPASSABLE {
                self.built_rows = if self.built_rows.is_empty() { y } else { self.built_rows.start }..y + 1;
            }
            let mut starts = 0u64;
            if rules.uses_stairs()
                && tables.exits.stairs[row.clone()].iter().fold(0, |any, bearings| any | bearings) != 0
            {
                starts = tables.exits.stairs[row]
                    .iter()
                    .rev()
                    .fold(0, |all, &bearings| all << 1 | u64::from(bearings != 0));
            }
            if rules.uses_links() {
                let links = rules
                    .board
                    .links
                    .leaving_block(Block { low: first, high: Pos::new(block.high.x, first.y) });
                starts = links.fold(starts, |all, link| all | 1 << (link.near().x - first.x));
            }
            for from in ones(starts).map(|x| first + Pos::new(x as i32, 0)) {
                let before = self.flights.len();
                let add =
                    &mut |to, step: Step, via| self.add(rules, (extent, unit), [from, to], step.cost, via);
                rules.each_joined(from, false, add);
                if self.flights.len() > before {
                    self.firsts.push(before as u16);
                    extent.bit(from).into_iter().for_each(|bit| self.starts.add(bit));
                }
            }
        }
        self.firsts.push(self.flights.len() as u16);
        let mut count = 0;
        for (rank, starts) in self.ranks.iter_mut().zip(&self.starts.0[..extent.words()]) {
            (*rank, count) = (count, count + starts.count_ones() as u16);
        }
    }

    #[inline(never)]
    fn add(&mut self, rules: &Rules, (extent, unit): (Extent, u32), ends: [Pos; 2], cost: u64, via: Via) {
        if let Via::Step(_) = via {
            return;
        }
        let (layout, levels) = (rules.layout(), cost / u64::from(unit));
        if levels * u64::from(unit) != cost
            || levels >= NO_LEVEL.into()
            || self.flights.len() == Self::MOST_FLIGHTS
        {
            self.least_omitted = self.least_omitted.min(cost);
            return;
        }
        let [from, to] = ends.map(|pos| layout.column(pos) - layout.column(extent.corner));
        let span = u64::from(from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)));
        let bearing = match via {
            Via::Step(bearing) | Via::Stair(bearing) => Layout::opposite_bearing(bearing) as u8,
            Via::Link if span * u64::from(rules.tables.cheapest_step(layout.grid)) > cost => Flight::SHORTCUT,
            Via::Link => Flight::LINK,
        };
        // Any other flight that leaves the extent is beyond the budget that the window is for.
        if bearing == Flight::SHORTCUT || extent.bit(extent.corner + to).is_some() {
            let [from, to] = [from, to].map(|pos| [pos.x as u8, pos.y as u8]);
            let floors = ends.map(|pos| layout.floor(pos) as u8);
            self.flights.push(Flight { from, to, floors, levels: levels as u8, bearing });
        }
    }
}
