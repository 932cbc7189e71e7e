//! Between surfaces of one elevation a segment is level, so a slice of the relief is a board in two dimensions.

use super::blockers::Blockers;
use super::relief::{Relief, SOLID, side_word};
use super::stack::Stack;
use super::upright::Upright;
use crate::board::{Board, Revision};
use crate::grid::Pos;
use crate::memory::{Allocated, Fallible};

#[derive(Default)]
pub struct Slice {
    /// That of the relief.
    edition: Revision,
    /// What blocks at the height of the eyes.
    pub blockers: Blockers,
    /// The surfaces between which that is all.
    pub members: Stack,
}

/// By level.
#[derive(Default)]
pub struct Slices(pub Vec<Slice>);

impl Slices {
    /// The place of the slice that has a cell as a member, if that is worth cutting. No unit is in the relief.
    #[inline]
    pub fn through(&mut self, board: &Board, relief: &Relief, pos: Pos) -> Allocated<Option<usize>> {
        let level = (board.elevation(pos) - relief.levels.start) as usize;
        if level >= 64 || relief.plains >> level & 1 == 0 {
            return Ok(None);
        }
        while self.0.len() <= level {
            self.0.try_push(Slice::default())?;
        }
        let (slice, layout) = (&mut self.0[level], &board.layout);
        if slice.edition != relief.edition {
            slice.cut(board, relief, level as u32)?;
        }
        let column = slice.blockers.upright.pos(layout.column(pos));
        Ok(slice.members[layout.floor(pos) as usize].contains(column).then_some(level))
    }
}

impl Slice {
    #[inline(never)]
    fn cut(&mut self, board: &Board, relief: &Relief, level: u32) -> Allocated {
        let (Self { edition, blockers, members }, layout) = (self, &board.layout);
        let (upright, words, eyes) =
            (Upright::new(layout), relief.words(), 1 << (level as i32 + board.eye()));
        let (block, elevation) = (upright.block(relief.block()), relief.levels.start + level as i32);
        (*edition, blockers.upright, blockers.any_cell, blockers.any_side) =
            (Revision::default(), upright, false, false);
        blockers.sides.iter_mut().chain([&mut blockers.cells]).try_for_each(|bits| bits.reset(block))?;
        members.reset(block, layout.floors.into())?;
        let sides = [1, 3, 4, 5].map(|direction| side_word(layout, direction).map(|word| (direction, word)));
        for column in relief.block().cells() {
            let (record, place) = (relief.record(column), upright.pos(column));
            if words[record + SOLID] & eyes != 0 {
                blockers.cells.insert(place);
                blockers.any_cell = true;
            }
            for &(direction, _) in sides.iter().flatten().filter(|(_, word)| words[record + word] & eyes != 0)
            {
                blockers.sides[direction].insert(place);
                blockers.sides[layout.opposite(direction)]
                    .insert(place + upright.layout.offsets(place)[direction]);
                blockers.any_side = true;
            }
            // In two dimensions sight slips along the rim of hexes, and in three it does not pass the ground there.
            let is_on_rim = layout.grid.is_hex() && (place.x == 0 || place.x == upright.layout.width - 1);
            let is_level = |&floor: &i32| {
                let pos = layout.on_floor(column, floor);
                board.is_surface(pos) && board.elevation(pos) == elevation
            };
            if !is_on_rim
                && relief.solid_above(record, level) & eyes == 0
                && let Some(floor) = layout.each_floor().find(is_level)
            {
                members[floor as usize].insert(place);
            }
        }
        *edition = relief.edition;
        Ok(())
    }
}
