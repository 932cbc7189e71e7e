//! What the kernels keep in a map, and how it follows edits.

use super::Prepared;
use super::jump::{JumpGraph, JumpStops};
use crate::board::{Board, Layer};
use crate::grid::Block;
use crate::memory::{Allocated, mirror_fields};
use crate::rules::{Patched, Tables};

/// What the kernels keep in a map for one profile.
#[derive(Default)]
pub struct Aids {
    pub jump_stops: JumpStops,
    pub prepared: Prepared,
}
mirror_fields!(Aids { owned: jump_stops, prepared; plain: });

impl Aids {
    pub fn new(board: &Board, tables: &Tables) -> Allocated<Self> {
        let mut aids =
            Self { jump_stops: JumpStops::new(&board.layout, &tables.profile)?, ..Self::default() };
        aids.patch(board, tables, Layer::Units, board.layout.whole(), Patched::default());
        Ok(aids)
    }

    /// Follows a patch of the tables.
    #[inline(always)]
    pub fn patch(&mut self, board: &Board, tables: &Tables, layer: Layer, block: Block, patched: Patched) {
        if self.jump_stops.is_empty() {
            return;
        }
        if patched.reshaped {
            self.prepared.graph = JumpGraph::default();
        }
        if patched.reshaped || layer == Layer::Units {
            self.jump_stops.patch(&board.layout, &tables.classes, board.units.nearby(), block);
        }
    }
}
