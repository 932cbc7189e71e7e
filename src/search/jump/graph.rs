//! Every jump between the jump points of a uniform board, found ahead of time as if it had no units.

use super::JumpStops;
use crate::grid::{Direction, Pos};
use crate::memory::mirror_fields;
use crate::search::prepared::Distances;

/// Where a jump ends: four times the point's number, plus the direction of the last step.
pub type Arrival = u32;

/// Empty unless the profile is prepared, and no cell has become impassable since.
#[derive(Default)]
pub struct JumpGraph {
    pub stops: JumpStops,
    /// Of the points, which are the cells where some straight jump lands. They rise.
    pub keys: Vec<u32>,
    /// Each point's from the landmarks, copied here so that they lie close together.
    pub distances: Vec<Distances>,
    /// The first point of each row, and the end of the last row's.
    pub rows: Vec<u32>,
    /// For each arrival, the first of the jumps that may follow it, and then the end of the last list.
    pub firsts: Vec<u32>,
    /// Each is diagonal steps and then straight ones.
    pub jumps: Vec<Arrival>,
}
mirror_fields!(JumpGraph { owned: stops, keys, distances, rows, firsts, jumps; plain: });

impl JumpGraph {
    pub const BYTES_A_POINT: usize = 5 * size_of::<u32>() + size_of::<Distances>();

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.firsts.is_empty()
    }

    /// `pos` is a point.
    #[inline]
    pub fn arrival(&self, pos: Pos, direction: Direction) -> Arrival {
        let [first, end] = [0, 1].map(|below| self.rows[pos.y as usize + below] as usize);
        (4 * (first + self.keys[first..end].partition_point(|&key| key < pos.key())) + direction) as u32
    }

    #[inline(always)]
    pub fn pos(&self, arrival: Arrival) -> Pos {
        Pos::from_key(self.keys[arrival as usize / 4])
    }

    #[inline(always)]
    pub fn jumps_after(&self, arrival: Arrival) -> &[Arrival] {
        &self.jumps[self.firsts[arrival as usize] as usize..self.firsts[arrival as usize + 1] as usize]
    }
}
