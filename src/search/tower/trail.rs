//! The ways by which a flood over several floors came to a cell.

use super::{Ascent, KEPT, Landing, Tower};
use crate::grid::{Bearing, Layout, Pos};
use crate::memory::Allocated;
use crate::rules::Via;
use crate::rules::sheet::Mask;
use crate::search::List;
use crate::search::trail::{Ties, Trail};

/// The steps of one floor, and the flights that end on it.
struct Joined<'a, T> {
    steps: T,
    ascent: &'a Ascent,
    floor: u8,
    corner: Pos,
    landed: &'a Mask,
}

impl<'a, T: Trail> Joined<'a, T> {
    #[inline(always)]
    fn new(steps: T, (ascent, landed): (&'a Ascent, &'a Mask), floor: i32) -> Self {
        let corner = steps.layout().on_floor(ascent.window.extent.corner, floor);
        Self { steps, ascent, floor: floor as u8, corner, landed }
    }

    /// The start of each flight that gives a cell its label, with that start's label and a stair's bearing.
    #[inline(always)]
    fn flights(&self, pos: Pos, label: u32) -> impl Iterator<Item = (Pos, u32, Option<Bearing>)> {
        let landings = self.ascent.landings.iter().filter(move |Landing { flight, after, .. }| {
            u32::from(*after) == label
                && flight.floors[1] == self.floor
                && flight.ends()[1] == pos - self.corner
        });
        landings.map(|Landing { flight, before, .. }| {
            let column = self.ascent.window.extent.corner + flight.ends()[0];
            (
                self.layout().on_floor(column, flight.floors[0].into()),
                u32::from(*before),
                flight.stair_bearing(),
            )
        })
    }

    /// Appends the default path back from a cell, for as long as it keeps to steps. Returns where it goes on.
    #[inline(never)]
    fn follow(&self, (mut pos, mut label): (Pos, u32), path: &mut List) -> Allocated<Option<(Pos, u32)>> {
        let ties = Ties::of(self.layout().grid);
        loop {
            path.push(pos, label * self.ascent.unit, 0)?;
            if label == 0 {
                return Ok(None);
            }
            let via;
            (pos, label, via) = ties.first(self, pos, label).expect("some step accounts for each label");
            if !matches!(via, Via::Step(_)) {
                return Ok(Some((pos, label)));
            }
        }
    }
}

impl<T: Trail> Trail for Joined<'_, T> {
    #[inline(always)]
    fn layout(&self) -> &Layout {
        self.steps.layout()
    }

    #[inline(always)]
    fn steps(&self, pos: Pos, label: u32) -> (u8, impl Fn(Bearing) -> u32) {
        self.steps.steps(pos, label)
    }

    /// Only the first is ever wanted.
    #[inline(never)]
    fn links(&self, pos: Pos, label: u32, offer: &mut dyn FnMut(Pos, u32)) {
        let links = self.flights(pos, label).filter(|(.., bearing)| bearing.is_none());
        links.min_by_key(|(from, ..)| from.key()).into_iter().for_each(|(from, label, _)| offer(from, label));
    }

    #[inline(always)]
    fn meets_stairs(&self, pos: Pos) -> bool {
        self.landed.has((64 * (pos.y - self.corner.y) + (pos.x - self.corner.x)) as usize)
    }

    fn stairs(&self, pos: Pos, label: u32, offer: &mut dyn FnMut(Pos, u32, Bearing)) {
        for (from, label, bearing) in self.flights(pos, label) {
            bearing.into_iter().for_each(|bearing| offer(from, label, bearing));
        }
    }
}

impl Tower {
    /// Appends the default path to a cell that a flood has reached at a level.
    pub(super) fn trace(&self, place: usize, end: (Pos, u32), path: &mut List) -> Allocated {
        let (layout, ascent, first) = (&{ path.layout }, &self.ascents[place], path.len);
        let mut next = Some(end);
        while let Some(end) = next {
            let floor = layout.floor(end.0);
            let storey = &self.storeys[floor as usize];
            let flights = (ascent, &storey.landed[place]);
            let (sheets, charts) = (&storey.shelves.sheets, &storey.shelves.charts);
            next = if ascent.window.is_swept {
                let (sweep, chart) =
                    (&storey.sweeps[place], if place == KEPT { charts.pinned() } else { charts.last() });
                match chart.bearings {
                    4 => Joined::new(sweep.tracks::<4>(chart, layout), flights, floor).follow(end, path)?,
                    _ => Joined::new(sweep.tracks::<8>(chart, layout), flights, floor).follow(end, path)?,
                }
            } else {
                let sheet = if place == KEPT { sheets.pinned() } else { sheets.last() };
                Joined::new(storey.waves[place].wake(sheet, layout), flights, floor).follow(end, path)?
            };
        }
        path.reverse_from(first);
        Ok(())
    }
}
