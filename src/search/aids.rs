//! What the kernels keep in a map, and how it follows edits.

use super::Prepared;
use super::jump::KeptStops;
use crate::board::{Board, Layer};
use crate::grid::Block;
use crate::memory::{Allocated, mirror_fields};
use crate::rules::{Patched, Tables};

/// What the kernels keep in a map for one profile.
#[derive(Default)]
pub struct Aids {
    pub jump_stops: KeptStops,
    pub prepared: Prepared,
}
mirror_fields!(Aids { owned: jump_stops, prepared; plain: });

impl Aids {
    pub fn new(board: &Board, tables: &Tables) -> Allocated<Self> {
        Ok(Self { jump_stops: KeptStops::new(board, tables)?, ..Self::default() })
    }

    /// Follows a patch of the tables.
    #[inline(always)]
    pub fn patch(&mut self, board: &Board, tables: &Tables, layer: Layer, block: Block, patched: Patched) {
        let (graph, is_ground) = (&mut self.prepared.graph, layer == Layer::Terrain);
        if is_ground || layer == Layer::Units {
            self.jump_stops.patch(board, tables, layer, block, patched.reshaped || !is_ground);
        }
        if layer != Layer::Units && !graph.is_empty() {
            if patched.eased || !is_ground {
                graph.forget_distances();
            }
            if patched.reshaped {
                graph.repair(&board.layout, &tables.classes, block);
            }
        }
    }
}
