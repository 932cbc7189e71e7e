//! The ways by which a wave came to a cell.

use super::{ENDS, FIRST, Level, Wave};
use crate::cpu::{Cpu, Job, Lanes};
use crate::grid::{Bearing, Layout, Pos};
use crate::memory::Allocated;
use crate::rules::sheet::Sheet;
use crate::search::List;
use crate::search::trail::{Ancestry, Trail, write_path};

/// Its labels are levels. It needs no map.
#[derive(Clone, Copy)]
pub struct Wake<'a> {
    levels: &'a [Level],
    has_ends: bool,
    sheet: &'a Sheet,
    layout: &'a Layout,
    corner: Pos,
    first_row: usize,
}

impl Wake<'_> {
    /// The bearings of the cells of a level round one in the frame.
    #[inline(always)]
    fn around(&self, place: usize, x: u32, y: usize) -> u32 {
        assert!((1..self.levels.len()).contains(&place));
        // SAFETY: a level has a margin after its rows, and so has the one before it.
        let [above, beside, below] = unsafe {
            self.levels.as_ptr().add(place).cast::<u32>().add(y % 32).sub(1).cast::<[u32; 3]>().read()
        }
        .map(|row| ((u64::from(row) << 1) >> (x % 32)) as u32);
        let sides = (beside & 5) | (above & 5) << 4 | (below & 5) << 8;
        let sides = sides | sides >> 1;
        (sides & 0x33 | (sides >> 2) & 0xc0) | ((above & 2) << 1 | (below & 2) << 2)
    }
}

impl Trail for Wake<'_> {
    #[inline(always)]
    fn layout(&self) -> &Layout {
        self.layout
    }

    #[inline(always)]
    fn steps(&self, pos: Pos, level: u32) -> (u8, impl Fn(Bearing) -> u32) {
        let (x, y) = ((pos.x - self.corner.x) as u32, (pos.y - self.corner.y) as usize);
        let (row, column) = ((y + self.first_row) % 64, x as usize % 32);
        let [entry, prompt] = [0, 1].map(|layer| u32::from(self.sheet.cells[row][layer][column]));
        let open = if self.has_ends { !self.around(ENDS, x, y) } else { !0 };
        // A leap may have come here for less than any step costs.
        let before = |levels: u32| {
            level.checked_sub(levels).map_or(0, |level| self.around(FIRST + level as usize, x, y))
        };
        let (delay, mut slow) = (u32::from(self.sheet.delay), 0);
        if let Some(extras) = self.sheet.slow() {
            slow = before(entry + delay) & u32::from(extras.bearings[row][column]);
        }
        let bearings = (before(entry) & prompt | slow) & open;
        (bearings as u8, move |bearing| level - entry - delay * (slow >> bearing & 1))
    }

    #[inline(always)]
    fn links(&self, pos: Pos, level: u32, offer: &mut dyn FnMut(Pos, u32)) {
        let leaps = self.sheet.leaping().map_or(&[][..], |extras| &extras.leaps);
        for leap in leaps.iter().filter(|leap| leap.to == pos && u32::from(leap.levels) <= level) {
            let has_start = |place: usize| self.levels[place].has(leap.from);
            let before = level - u32::from(leap.levels);
            if has_start(FIRST + before as usize) && !(self.has_ends && has_start(ENDS)) {
                offer(leap.from, before);
            }
        }
    }
}

struct Tracing<'a>(Wake<'a>, (Pos, usize), &'a mut List);

impl Job for Tracing<'_> {
    type Output = Allocated;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Allocated {
        let Self(wake, (end, level), path) = self;
        write_path(&wake, (end, level as u32), wake.sheet.unit, path)
    }
}

impl Wave {
    #[inline(always)]
    pub fn wake<'a>(&'a self, sheet: &'a Sheet, layout: &'a Layout) -> Wake<'a> {
        let (corner, first_row) = (self.window.corner(), self.window.first_row as usize);
        Wake { levels: &self.levels, has_ends: self.has_ends, sheet, layout, corner, first_row }
    }

    /// The level at which it first held a cell.
    #[inline(always)]
    pub fn level_of(&self, pos: Pos) -> usize {
        let levels = self.levels[FIRST..FIRST + self.last].iter();
        levels.filter(|level| !level.has(pos - self.window.corner())).count()
    }

    /// Appends the default path to a cell, which the wave first held at a level.
    #[inline(always)]
    pub fn trace(
        &self,
        cpu: Cpu,
        sheet: &Sheet,
        layout: &Layout,
        end: (Pos, usize),
        path: &mut List,
    ) -> Allocated {
        cpu.run(Tracing(self.wake(sheet, layout), end, path))
    }

    /// The first of the sources from which a cell that it holds is cheapest.
    #[inline(never)]
    pub fn first_source(
        &self,
        sheet: &Sheet,
        layout: &Layout,
        end: Pos,
        ancestry: &mut Ancestry,
    ) -> Allocated<Pos> {
        ancestry.first_source(&self.wake(sheet, layout), (end, self.level_of(end) as u32))
    }
}
