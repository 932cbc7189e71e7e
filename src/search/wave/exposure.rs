//! The safest moves within a short budget. For each cost in turn, a byte for each cell holds the least risk of a
//! move there that costs just so much.

use super::{ENDS, Wave};
use crate::cpu::{Cpu, Job, Lanes};
use crate::grid::{Bearing, Layout, Pos, ones};
use crate::memory::{Allocated, Fallible};
use crate::rules::sheet::{Line, NO_LEVEL, Sheet};
use crate::rules::{Perils, Rules};
use crate::search::List;
use crate::search::trail::{Trail, follow};

/// Row y of the frame is at y + 1, so that the rows beside any can be read.
type Plane = [Line; 34];

/// The risk of a cell that no move reaches, or none with a risk that a byte can tell.
const UNTOLD: u8 = NO_LEVEL;
const MOST_LEVELS: usize = 24;

/// The planes that come before those of the levels.
const RISKS: usize = 0;
const LEAST_RISKS: usize = 1;
const THEIR_LEVELS: usize = 2;
/// All ones where a zone ends the move.
const HALTS: usize = 3;
/// The least risk beside each cell at each of the last few levels, each at its level modulo `Sheet::DEAREST`.
const OFFERS: usize = HALTS + 1;
/// For each level, the least risk with which a move of that cost can go on from each cell.
const LEVELS: usize = OFFERS + Sheet::DEAREST;

/// With the wave and the sheet that it was made from, it has all that is needed to read paths.
#[derive(Default)]
pub struct Exposure {
    planes: Vec<Plane>,
}

impl Exposure {
    /// Whether it can take a budget of so many levels.
    #[inline(always)]
    pub fn suits(sheet: &Sheet, levels: u32) -> bool {
        levels as usize <= MOST_LEVELS && sheet.leaping().is_none()
    }

    /// Gives each entry of the wave's list its least risk, and the level that goes with that. The mover covers one
    /// cell, and `levels` is its budget. Returns false if a risk is too high to tell.
    #[inline(never)]
    pub fn weigh(
        &mut self,
        cpu: Cpu,
        (rules, perils): (&Rules, &Perils),
        (wave, sheet, levels): (&Wave, &Sheet, u32),
        list: &mut List,
    ) -> Allocated<bool> {
        self.planes.grow_to(LEVELS + MOST_LEVELS + 1, [Line::NONE; _])?;
        list.risks.room_for(list.tags.len())?;
        cpu.run(Weighing { planes: &mut self.planes, rules, perils, wave, sheet, last: levels as usize });
        let (corner, mut highest) = (wave.window.corner().key(), 0);
        let [risks, levels] = [LEAST_RISKS, THEIR_LEVELS].map(|plane| &self.planes[plane]);
        list.risks.extend(list.keys[..list.len].iter().zip(&mut list.values).map(|(key, value)| {
            let pos = Pos::from_key(key - corner);
            (*value, highest) = (at(levels, pos).into(), highest.max(at(risks, pos)));
            u32::from(at(risks, pos))
        }));
        Ok(highest < UNTOLD)
    }

    /// Writes a path that was empty, to a cell of that list.
    #[inline(never)]
    pub fn trace(&self, wave: &Wave, sheet: &Sheet, end: Pos, path: &mut List) -> Allocated {
        let (layout, corner) = (&{ path.layout }, wave.window.corner());
        let [risk, level] = [LEAST_RISKS, THEIR_LEVELS].map(|plane| at(&self.planes[plane], end - corner));
        let ways =
            Ways { planes: &self.planes, sheet, layout, corner, first_row: wave.window.first_row as usize };
        follow(&ways, (end, pack(risk, level)), |pos, label| {
            path.push_risky(pos, (label & 0xff) * sheet.unit, label >> 8, 0)
        })?;
        path.reverse_from(0);
        path.risks.reverse();
        Ok(())
    }
}

/// The cell is in the frame or next to it. Its column wraps round.
#[inline(always)]
fn at(plane: &Plane, Pos { x, y }: Pos) -> u8 {
    plane[((y + 1) as usize).min(33)].0[x as usize % 32]
}

fn pack(risk: u8, level: u8) -> u32 {
    u32::from(risk) << 8 | u32::from(level)
}

struct Weighing<'a> {
    planes: &'a mut [Plane],
    rules: &'a Rules<'a>,
    perils: &'a Perils,
    wave: &'a Wave,
    sheet: &'a Sheet,
    last: usize,
}

impl Job for Weighing<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { planes, rules, perils, wave, sheet, last } = self;
        let (window, none) = (&wave.window, L::splat_byte(UNTOLD));
        let (rows, first_row) = ((window.rows as usize).min(32), window.first_row as usize % 64);
        let Some(([risks, least, least_levels, halts, offers @ ..], leaving)) =
            planes.split_first_chunk_mut::<LEVELS>()
        else {
            return;
        };
        for y in 0..rows {
            // The wave has found where the units bar the way, and the rest need no label.
            let [start, reached] = [0, wave.last].map(|level| wave.row(level, y));
            let given = rules.row_risks(perils, window.corner() + Pos::new(0, y as i32), reached);
            risks[y + 1].0 = L::read_bytes(&given).or(L::from_bits(!reached)).to_bytes();
            halts[y + 1].0 =
                L::from_bits(if wave.has_ends { wave.levels[ENDS].rows.0[y] } else { 0 }).to_bytes();
            least[y + 1].0 = L::from_bits(!start).to_bytes();
            (leaving[0][y + 1], least_levels[y + 1].0) = (least[y + 1], [0; 32]);
        }
        let (cells, delay) = (&sheet.cells[first_row..first_row + rows], usize::from(sheet.delay));
        for level in 0..last {
            leaving[level][rows + 1] = Line::NONE;
            let (before, [next, ..]) = leaving.split_at_mut(level + 1) else { return };
            let slow = sheet.slow().filter(|_| level >= delay);
            let dearer = u64::from(sheet.dearer) & !(!0 << (level + 1));
            for (y, [entries, bearings]) in cells.iter().enumerate() {
                let mut offer = least_beside::<L>(&before[level], y, bearings, sheet.is_slanted);
                if let Some(slow) = slow {
                    let bearings = &slow.bearings[(first_row + y) % 64];
                    offer =
                        offer.min_bytes(least_beside(&before[level - delay], y, bearings, sheet.is_slanted));
                }
                offers[level % Sheet::DEAREST][y].0 = offer.to_bytes();
                let entries = L::read_bytes(entries);
                let mut safety = entries.equal_bytes(L::splat_byte(1)).without(offer);
                for class in ones(dearer) {
                    let offer = L::read_bytes(&offers[(level - class) % Sheet::DEAREST][y].0);
                    safety = safety.or(entries.equal_bytes(L::splat_byte(class as u8 + 1)).without(offer));
                }
                let risk = none.without(safety).plus_bytes(L::read_bytes(&risks[y + 1].0));
                next[y + 1].0 = risk.or(L::read_bytes(&halts[y + 1].0)).to_bytes();
                let known = L::read_bytes(&least[y + 1].0);
                let lower = known.min_bytes(risk);
                let own = L::splat_byte(level as u8 + 1).without(lower.equal_bytes(known));
                least[y + 1].0 = lower.to_bytes();
                least_levels[y + 1].0 = L::read_bytes(&least_levels[y + 1].0).max_bytes(own).to_bytes();
            }
        }
    }
}

/// For each cell of a row, the least byte of the neighbours on its bearings.
#[inline(always)]
fn least_beside<L: Lanes>(plane: &Plane, y: usize, bearings: &[u8; 32], is_slanted: bool) -> L {
    let (none, bearings) = (L::splat_byte(UNTOLD), L::read_bytes(bearings));
    let (above, beside, below) =
        (L::read_bytes(&plane[y].0), L::read_bytes(&plane[y + 1].0), L::read_bytes(&plane[y + 2].0));
    let mut least = none;
    macro_rules! heed {
        ($($bearing:literal: $risks:expr),*) => {$(
            least = least.min_bytes($risks.or(bearings.and(L::splat_byte(1 << $bearing)).equal_bytes(L::splat(0))));
        )*};
    }
    heed!(0: beside.bytes_up(none), 1: beside.bytes_down(none), 2: above, 3: below);
    if is_slanted {
        heed!(4: above.bytes_up(none), 5: above.bytes_down(none), 6: below.bytes_up(none), 7: below.bytes_down(none));
    }
    least
}

/// A label is a risk above a level.
struct Ways<'a> {
    planes: &'a [Plane],
    sheet: &'a Sheet,
    layout: &'a Layout,
    corner: Pos,
    first_row: usize,
}

impl Trail for Ways<'_> {
    fn layout(&self) -> &Layout {
        self.layout
    }

    fn steps(&self, pos: Pos, label: u32) -> (u8, impl Fn(Bearing) -> u32) {
        let own = pos - self.corner;
        let (row, column) = (self.first_row + own.y as usize, own.x as usize);
        let [entry, prompt] = self.sheet.cells[row].map(|layer| layer[column]);
        let slow = self.sheet.slow().map_or(0, |slow| slow.bearings[row][column]);
        let risk = (label >> 8) as u8 - at(&self.planes[RISKS], own);
        let level_on = move |bearing: Bearing| {
            (label as u8).checked_sub(entry + self.sheet.delay * (slow >> bearing & 1))
        };
        let ways = ones((prompt | slow).into()).filter(|&bearing| {
            let from = own + Layout::SQUARE_OFFSETS[bearing];
            (0..32).contains(&from.x)
                && level_on(bearing)
                    .is_some_and(|level| at(&self.planes[LEVELS + usize::from(level)], from) == risk)
        });
        (ways.fold(0, |ways, bearing| ways | 1 << bearing), move |bearing| {
            pack(risk, level_on(bearing).unwrap_or(0))
        })
    }

    fn links(&self, _: Pos, _: u32, _: &mut dyn FnMut(Pos, u32)) {}
}
