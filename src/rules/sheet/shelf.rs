//! What a searcher has drawn, and what each was drawn from.

use super::{Chart, Crowd, Extent, Mask, Sheet, Stairway, chart, masks, reduced};
use crate::board::{Layer, Revision};
use crate::cpu::Cpu;
use crate::memory::{Allocated, Fallible};
use crate::rules::Rules;

const PLACES: usize = 8;

/// All that a drawing depends on.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Source {
    /// Of the profile, of the layers that are drawn, of the overlay and of the ignored units.
    revisions: [Revision; 4],
    /// The extent, the mover's size, team and profile, and whether it is for a turn.
    shape: u64,
}

impl Source {
    const ZONE_LAYERS: [Layer; 6] =
        [Layer::Units, Layer::Terrain, Layer::Heights, Layer::Edges, Layer::Links, Layer::Profiles];
    const FOR_TURN: u64 = 1 << 21;
    const WITH_ZONES: u64 = 1 << 22;

    #[inline(always)]
    fn of_ground(rules: &Rules, extent: Extent) -> Self {
        let ground = rules.board.revisions.of([Layer::Terrain, Layer::Heights, Layer::Edges, Layer::Links]);
        let mover = (rules.size as u32) << 16 | u32::from(rules.tables.number);
        let shape = u64::from(extent.corner.key()) << 32
            | u64::from(extent.rows << 24 | u32::from(extent.is_wide) << 20 | mover);
        Self {
            revisions: [
                rules.tables.revision,
                ground,
                rules.exceptions.overlay_revision(),
                Revision::default(),
            ],
            shape,
        }
    }

    #[inline(always)]
    fn of_units(rules: &Rules, extent: Extent) -> Self {
        // A zone may follow the ground, under its holder's profile.
        let layers = match rules.heeds_zones {
            true => rules.board.revisions.of(Self::ZONE_LAYERS),
            false => rules.board.revisions.of([Layer::Units]),
        };
        let revisions =
            [rules.tables.revision, layers, Revision::default(), rules.exceptions.ignore_revision()];
        Self { revisions, shape: Self::of_ground(rules, extent).shape | u64::from(rules.team) << 8 }
    }
}

#[derive(Default)]
pub struct Shelf<T> {
    drawings: Vec<T>,
    sources: [Source; PLACES],
    /// Where to look first, so that profiles, teams and windows that take turns need no search.
    hints: [u8; 32],
    oldest: usize,
    fetched: usize,
    /// It is not drawn over.
    pinned: usize,
}

impl<T: Default> Shelf<T> {
    fn reserve(&mut self) -> Allocated {
        self.drawings.room_for(PLACES)?;
        self.drawings.resize_with(PLACES, T::default);
        Ok(())
    }

    #[inline(always)]
    fn fetch(&mut self, source: Source, draw: impl FnOnce(&mut T)) -> &T {
        let hint = (source.shape.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 59) as usize;
        self.fetched = usize::from(self.hints[hint]) % PLACES;
        if self.sources[self.fetched] != source && !self.find(source, hint) {
            draw(&mut self.drawings[self.fetched]);
        }
        self.last()
    }

    /// For a drawing that is usually the last one, which can then be read before the source is known.
    #[inline(always)]
    fn fetch_again(&mut self, source: Source, draw: impl FnOnce(&mut T)) -> &T {
        if self.sources[self.fetched % PLACES] != source && !self.find(source, 0) {
            draw(&mut self.drawings[self.fetched]);
        }
        self.last()
    }

    /// Returns false if it had to give the source a place.
    #[inline(never)]
    fn find(&mut self, source: Source, hint: usize) -> bool {
        let found = self.sources.iter().position(|&own| own == source);
        if found.is_none() {
            self.oldest = (self.oldest + 1 + usize::from((self.oldest + 1) % PLACES == self.pinned)) % PLACES;
            self.sources[self.oldest] = source;
        }
        self.fetched = found.unwrap_or(self.oldest);
        self.hints[hint] = self.fetched as u8;
        found.is_some()
    }

    /// What was fetched last.
    #[inline(always)]
    pub fn last(&self) -> &T {
        &self.drawings[self.fetched]
    }

    /// Keeps what was fetched last, until something else is pinned.
    #[inline(always)]
    pub fn pin(&mut self) {
        self.pinned = self.fetched;
    }

    pub fn pinned(&self) -> &T {
        &self.drawings[self.pinned]
    }
}

impl Shelf<Sheet> {
    /// For rules that are plain.
    #[inline(always)]
    pub fn sheet(&mut self, cpu: Cpu, rules: &Rules, extent: Extent) -> &Sheet {
        self.fetch_again(Source::of_ground(rules, extent), |sheet| {
            cpu.run(masks::Drawing(sheet, rules, extent))
        })
    }
}

impl Shelf<Chart> {
    /// `zones` are those of the extent's crowd.
    #[inline(always)]
    pub fn chart(
        &mut self,
        cpu: Cpu,
        rules: &Rules,
        extent: Extent,
        has_turn: bool,
        zones: &Mask,
    ) -> Allocated<&Chart> {
        self.fit(Chart::lines_for(rules.layout().grid, extent) << usize::from(has_turn))?;
        let mut source = Source::of_ground(rules, extent);
        source.shape |= Source::FOR_TURN * u64::from(has_turn);
        if rules.zones_judge_steps() && (has_turn || rules.profile().zone_bars) {
            return Ok(self.zoned_chart(cpu, rules, (source, extent), zones));
        }
        Ok(self.fetch_again(source, |chart| cpu.run(chart::Drawing(chart, rules, extent, has_turn))))
    }

    /// Units move more often than the ground changes, so it is made from the chart of the ground alone.
    #[inline(never)]
    fn zoned_chart(
        &mut self,
        cpu: Cpu,
        rules: &Rules,
        (ground, extent): (Source, Extent),
        zones: &Mask,
    ) -> &Chart {
        let mut source = Source::of_units(rules, extent);
        (source.revisions[2], source.shape) =
            (ground.revisions[2], source.shape | ground.shape | Source::WITH_ZONES);
        if !self.sources.contains(&source) {
            let has_turn = ground.shape & Source::FOR_TURN != 0;
            self.fetch(ground, |chart| cpu.run(chart::Drawing(chart, rules, extent, has_turn)));
            let plain = self.fetched;
            self.fetch(source, |_| ());
            // It may have taken the place of the ground's, and then holds that already.
            if let Ok([chart, plain]) = self.drawings.get_disjoint_mut([self.fetched, plain]) {
                chart.copy(plain);
            }
            self.drawings[self.fetched].heed_zones(rules, zones);
        }
        self.fetch(source, |_| ())
    }

    #[inline(always)]
    pub fn fit(&mut self, lines: usize) -> Allocated {
        if self.drawings[PLACES - 1].lines.capacity() < lines { self.make_room(lines) } else { Ok(()) }
    }

    /// Every chart gets the room, since any may be the next to need it.
    #[cold]
    fn make_room(&mut self, lines: usize) -> Allocated {
        self.drawings.iter_mut().try_for_each(|chart| {
            chart.leaps.room_for(Chart::MOST_LEAPS)?;
            chart.lines.room_for(lines.next_power_of_two().max(256))
        })
    }
}

impl Shelf<Crowd> {
    #[inline(always)]
    pub fn crowd(&mut self, rules: &Rules, extent: Extent) -> &Crowd {
        self.fetch(Source::of_units(rules, extent), |crowd| crowd.draw(rules, extent))
    }
}

impl Shelf<Stairway> {
    pub fn reserve_flights(&mut self) -> Allocated {
        self.reserve()?;
        self.drawings.iter_mut().try_for_each(Stairway::reserve)
    }

    /// `unit` is that of the extent's sheet or chart, whichever the rules choose.
    #[inline(always)]
    pub fn stairway(&mut self, rules: &Rules, extent: Extent, unit: u32) -> &Stairway {
        self.fetch_again(Source::of_ground(rules, extent), |stairway| stairway.draw(rules, extent, unit))
    }
}

#[derive(Default)]
pub struct Shelves {
    pub sheets: Shelf<Sheet>,
    pub charts: Shelf<Chart>,
    pub crowds: Shelf<Crowd>,
}

impl Shelves {
    pub fn reserve(&mut self) -> Allocated {
        self.sheets.reserve()?;
        self.charts.reserve()?;
        self.crowds.reserve()
    }

    /// Fetches the sheet of a narrow extent, and returns whether it holds the mover's steps. A link may lead out of
    /// any window but the whole board.
    #[inline(always)]
    pub fn fetch_sheet(
        &mut self,
        cpu: Cpu,
        rules: &Rules,
        extent: Extent,
        is_whole_board: bool,
    ) -> Allocated<bool> {
        if !rules.tables.is_simple || (rules.uses_links() && !is_whole_board) {
            return Ok(false);
        }
        let source = Source::of_ground(rules, extent);
        if self.sheets.sources[self.sheets.fetched % PLACES] != source {
            self.find_sheet(cpu, rules, extent)?;
        }
        Ok(self.sheets.last().is_whole)
    }

    #[inline(never)]
    fn find_sheet(&mut self, cpu: Cpu, rules: &Rules, extent: Extent) -> Allocated {
        let (Self { sheets, charts, .. }, source) = (self, Source::of_ground(rules, extent));
        if Sheet::is_plain(rules) || sheets.sources.contains(&source) {
            sheets.sheet(cpu, rules, extent);
            return Ok(());
        }
        sheets.drawings.iter_mut().try_for_each(Sheet::reserve_extras)?;
        let chart = charts.chart(cpu, rules, extent, false, &Mask::EMPTY)?;
        sheets.fetch_again(source, |sheet| cpu.run(reduced::Reduction(sheet, chart)));
        Ok(())
    }
}
