//! What a mover would rather avoid.

use super::Rules;
use super::tables::OVERHANG;
use crate::error::{Error, Result, check_range};
use crate::grid::{Block, Cell, Layout, Pos, ones};
use crate::memory::Fallible;

/// The risks that one query adds to those of its profile: overwatch, or a danger map.
#[derive(Clone, Copy, Debug, Default)]
pub struct Risks<'a> {
    cells: &'a [Cell],
    values: &'a [u32],
}

impl<'a> Risks<'a> {
    /// None but the profile's own.
    pub const NONE: Self = Self { cells: &[], values: &[] };

    /// The risk, from 0 to 255, of entering each cell. Those of one cell add up. The cells and values of a `threat`
    /// will do.
    pub fn new(cells: &'a [Cell], values: &'a [u32]) -> Self {
        Self { cells, values }
    }
}

/// The risks of the last query that asked for the safest moves, by cell.
#[derive(Default)]
pub struct Perils {
    by_cell: Vec<u8>,
    cells: Vec<(Pos, usize)>,
    /// A game often gives the same again: as they were given, and on which board.
    given_cells: Vec<Cell>,
    given_values: Vec<u32>,
    given_on: Option<Layout>,
}

impl Perils {
    pub fn load(&mut self, layout: &Layout, Risks { cells, values }: &Risks) -> Result {
        if cells.len() != values.len() {
            return Err(Error::ValueCount { name: "risks", values: values.len(), cells: cells.len() });
        }
        let changes = cells
            .iter()
            .zip(&self.given_cells)
            .fold(0, |any, (new, old)| any | new.x ^ old.x | new.y ^ old.y);
        if changes == 0 && self.given_values == *values && self.given_on == Some(*layout) {
            return Ok(());
        }
        self.given_on = None;
        self.cells.drain(..).for_each(|(_, index)| self.by_cell[index] = 0);
        self.by_cell.grow_to(layout.layer_len() + OVERHANG, 0)?;
        self.cells.room_for(cells.len().min(layout.layer_len()))?;
        for (&cell, &value) in cells.iter().zip(*values) {
            let pos = layout.locate("a risk's cell", cell)?;
            check_range("a risk", value.cast_signed(), 0, u8::MAX.into())?;
            let risk = &mut self.by_cell[layout.index(pos)];
            if *risk == 0 && value > 0 {
                self.cells.push((pos, layout.index(pos)));
            }
            *risk = risk.saturating_add(value as u8);
        }
        self.given_cells.room_for(cells.len())?;
        self.given_values.room_for(cells.len())?;
        (*cells).clone_into(&mut self.given_cells);
        (*values).clone_into(&mut self.given_values);
        self.given_on = Some(*layout);
        Ok(())
    }
}

impl Rules<'_> {
    #[inline(always)]
    fn cell_risk(&self, perils: &Perils, index: usize) -> u8 {
        let (profile, given) = (self.profile(), perils.by_cell[index]);
        match profile.risks.is_empty() {
            true => given,
            false => given.saturating_add(profile.risk(self.board.terrain.ids()[index])),
        }
    }

    /// The risk of landing on a position, given by its index, from anywhere.
    #[inline(always)]
    pub fn landing_risk(&self, perils: &Perils, index: usize) -> u8 {
        if self.size == 1 { self.cell_risk(perils, index) } else { self.large_landing_risk(perils, index) }
    }

    /// The risks of 32 cells of a row from `first` on. Only those that are `wanted` are sure to be right.
    #[inline(always)]
    pub fn row_risks(&self, perils: &Perils, first: Pos, wanted: u32) -> [u8; 32] {
        let first = self.layout().index(first);
        let mut risks = *perils.by_cell[first..].first_chunk().expect("a row of 32 can be read");
        for x in ones(if self.profile().risks.is_empty() { 0 } else { wanted.into() }) {
            risks[x % 32] = self.cell_risk(perils, first + x);
        }
        risks
    }

    #[inline(never)]
    fn large_landing_risk(&self, perils: &Perils, index: usize) -> u8 {
        let cells = self.layout().rows(self.block(self.layout().pos_at(index))).flatten();
        cells.map(|index| self.cell_risk(perils, index)).fold(0, u8::max)
    }

    /// Whether a step can risk more than its landing does.
    #[inline(always)]
    pub fn risks_leaving(&self) -> bool {
        self.heeds_zones && self.profile().zone_leave_risk > 0
    }

    pub fn step_risk(&self, perils: &Perils, from: Pos, to: Pos) -> u8 {
        let left = if self.risks_leaving() { self.zones_left(from, to) } else { 0 };
        let leaving = (left * u32::from(self.profile().zone_leave_risk)).min(u8::MAX.into()) as u8;
        self.landing_risk(perils, self.layout().index(to)).saturating_add(leaving)
    }

    /// Visits each cell of a block on the board that has a risk, and maybe others that do.
    pub fn risky_cells(&self, perils: &Perils, block: Block, mut visit: impl FnMut(Pos)) {
        if self.profile().risks.is_empty() && perils.cells.len() < block.len() {
            return perils.cells.iter().for_each(|&(pos, _)| visit(pos));
        }
        block.cells().filter(|&pos| self.cell_risk(perils, self.layout().index(pos)) > 0).for_each(visit);
    }
}
