//! Lowers the labels round some cells, and lists the neighbours that improved.
//!
//! Whether one improves is a coin toss, so nothing branches on it. The list is written in a second pass, because
//! reading a label waits for the place of every write before it.

use super::ring::TRAY;
use crate::grid::Rows;
use crate::rules::Neighbour;
use crate::search::Labels;
use std::hint::select_unpredictable as select;

/// The most cells that are relaxed together.
pub const ROUND: usize = TRAY - 1;

pub trait Graph {
    /// Whether each step from a cell offers the round's level, and the first offer to a cell is always its best.
    const IS_FIRST_BEST: bool = false;

    /// `None` if the step function must be asked. It panics unless the cell's neighbours are all within a layer.
    fn steps<const N: usize>(&self, index: usize) -> Option<[Neighbour; N]>;

    /// What a step of each cost adds to this label.
    #[inline(always)]
    fn costs_from(&self, _: u32) -> impl Fn(u32) -> u64 {
        u64::from
    }
}

/// What came of a round.
pub struct Round {
    /// The least f of the bucket that its cells came from.
    pub level: u32,
    pub improved: [[u32; 8]; ROUND],
    pub improved_len: usize,
    /// The cells whose steps the graph does not know.
    pub unknown: [u32; ROUND],
    pub unknown_len: usize,
    /// For each cell, a bit for each neighbour that improved. The first has the highest.
    masks: [u8; ROUND],
    /// For each set of a square's sides, what to add to its index for theirs, and how many they are.
    sides: [([u32; 4], u32); 16],
}

impl Round {
    pub fn new(rows: &Rows) -> Self {
        let (stride, mut sides) = (rows.layout.stride() as u32, [([0; 4], 0); 16]);
        for (mask, (offsets, count)) in sides.iter_mut().enumerate() {
            for (direction, offset) in [u32::MAX, 1, stride.wrapping_neg(), stride].into_iter().enumerate() {
                (offsets[*count as usize], *count) = (offset, *count + (mask as u32 >> (3 - direction) & 1));
            }
        }
        Self {
            level: 0,
            improved: [[0; 8]; ROUND],
            improved_len: 0,
            unknown: [0; ROUND],
            unknown_len: 0,
            masks: [0; ROUND],
            sides,
        }
    }
}

pub type Relax<'a> = dyn Fn(&[u32], &mut Labels, &mut Round) + 'a;

#[inline(always)]
pub fn relax<const N: usize, G: Graph>(
    graph: &G,
    rows: &Rows,
    cells: &[u32],
    labels: &mut Labels,
    round: &mut Round,
) {
    let ((stored, base), rows, mut unknown) = (labels.raw(), *rows, 0);
    assert!(stored.len() >= rows.layout.layer_len() && cells.len() <= ROUND);
    let offer = base.wrapping_add(round.level);
    for (&cell, mask) in cells.iter().zip(&mut round.masks) {
        let Some(steps) = graph.steps::<N>(cell as usize) else {
            (round.unknown[unknown], unknown, *mask) = (cell, unknown + 1, 0);
            continue;
        };
        // SAFETY: the graph has checked the cell. Bounds tests for each neighbour slow the search measurably.
        let (g, mut bits) =
            (u64::from(unsafe { stored.get_unchecked(cell as usize) }.wrapping_sub(base)), 0u32);
        let added = graph.costs_from(g as u32);
        for step in steps {
            let label = unsafe { stored.get_unchecked_mut(step.index) };
            if G::IS_FIRST_BEST {
                let is_new = *label < base;
                (*label, bits) = (select(is_new, offer, *label), 2 * bits + u32::from(is_new));
                continue;
            }
            let (old, new) = (u64::from(label.wrapping_sub(base)), g + added(step.cost));
            (*label, bits) = ((old.min(new) as u32).wrapping_add(base), 2 * bits + u32::from(new < old));
        }
        *mask = bits as u8;
    }
    let (improved, mut count) = (round.improved.as_flattened_mut(), 0);
    for (&cell, &mask) in cells.iter().zip(&round.masks) {
        // SAFETY: each cell adds at most `N` to the count.
        let room = unsafe { improved.get_unchecked_mut(count..count + N) };
        if N == 4 {
            let (offsets, len) = &round.sides[usize::from(mask) % 16];
            room.copy_from_slice(&offsets.map(|offset| cell.wrapping_add(offset)));
            count += *len as usize;
        } else {
            let mut len = 0;
            for (direction, (index, _)) in rows.neighbours::<N>(cell as usize).into_iter().enumerate() {
                (room[len], len) = (index as u32, len + usize::from(mask >> (N - 1 - direction) & 1));
            }
            count += len;
        }
    }
    (round.improved_len, round.unknown_len) = (count, unknown);
}
