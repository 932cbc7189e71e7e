//! The one way in which a map changes.

use super::Map;
use super::profiles::Profiles;
use crate::board::{Board, Layer};
use crate::error::Result;
use crate::grid::Block;

/// What an edit may do to the steps between cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// Nothing that the compiled steps have no room for.
    Fits,
    /// It may set the first edge, raise the first cell, or bring a cost that has no class of its own.
    Roughens,
}

/// Keeps each profile's tables in step with an edit.
pub struct Patch<'a> {
    layer: Layer,
    /// Whether no part of the edit has been followed yet.
    is_first: bool,
    pub profiles: &'a mut Profiles,
}

impl<'a> Patch<'a> {
    #[inline(always)]
    pub fn new(layer: Layer, profiles: &'a mut Profiles) -> Self {
        Self { layer, is_first: true, profiles }
    }

    /// Call it once the board holds the edit, for each part of the board that the edit touched.
    #[inline(always)]
    pub fn changed(&mut self, board: &Board, block: Block) {
        let is_first = std::mem::take(&mut self.is_first);
        self.profiles.iter_mut().for_each(|compiled| compiled.patch(board, self.layer, block, is_first));
    }
}

impl Map {
    /// Reserves what the tables may need, and then runs `commit`, which changes nothing if it fails.
    #[inline(always)]
    pub(super) fn edit<T>(
        &mut self,
        layer: Layer,
        effect: Effect,
        commit: impl FnOnce(&mut Board, &mut Patch) -> Result<T>,
    ) -> Result<T> {
        if effect == Effect::Roughens {
            self.profiles.iter_mut().try_for_each(|compiled| compiled.tables.reserve(&self.board, layer))?;
        }
        let outcome = commit(&mut self.board, &mut Patch::new(layer, &mut self.profiles))?;
        self.board.revisions.touch(layer);
        Ok(outcome)
    }
}
