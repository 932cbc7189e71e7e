//! Prepares a profile: its regions, and then landmarks in the largest.

use super::relax::Graph;
use super::survey::{Measure, Survey};
use crate::board::Board;
use crate::grid::{Pos, by_neighbours};
use crate::memory::{Allocated, OutOfMemory, filled};
use crate::rules::{IMPASSABLE, NO_STEP, Tables};
use crate::search::Prepared;
use std::collections::VecDeque;

pub fn prepare(board: &Board, tables: &Tables) -> Allocated<Prepared> {
    if board.layout.has_floors() {
        return Ok(Prepared::default());
    }
    let measure = Measure::new(board, tables);
    let (regions, largest) = by_neighbours!(board.layout.grid, |N| find_regions::<N>(board, &measure))?;
    let mut prepared = Prepared { regions, ..Prepared::default() };
    if let Some(seed) = largest.filter(|_| board.links.is_empty()) {
        Survey::new(measure)?.place_landmarks(seed, &mut prepared)?;
    }
    Ok(prepared)
}

/// Each cell's region, and a cell of the largest. Links join regions whichever way they lead.
#[inline(never)]
fn find_regions<const N: usize>(board: &Board, measure: &Measure) -> Allocated<(Vec<u32>, Option<Pos>)> {
    let layout = &board.layout;
    let (mut regions, mut waiting) = (filled(layout.layer_len(), 0)?, VecDeque::new());
    let (mut region, mut largest) = (0, None);
    for seed in layout.whole().cells() {
        let mut enter = |pos: Pos, region: u32, waiting: &mut VecDeque<Pos>| -> Allocated<bool> {
            let index = layout.index(pos);
            let is_new = measure.tables.classes[index] != IMPASSABLE && regions[index] == 0;
            if is_new {
                regions[index] = region;
                waiting.try_reserve(1).map_err(|_| OutOfMemory(2 * waiting.len() * size_of::<Pos>()))?;
                waiting.push_back(pos);
            }
            Ok(is_new)
        };
        if !enter(seed, region + 1, &mut waiting)? {
            continue;
        }
        region += 1;
        let mut size = 0;
        while let Some(pos) = waiting.pop_front() {
            size += 1;
            let steps = measure.steps::<N>(layout.index(pos)).into_iter().flatten();
            let steps = steps.filter(|step| step.cost != NO_STEP).map(|step| measure.rows.pos_at(step.index));
            let links = board.links.leaving(pos).chain(board.links.arriving(pos)).map(|link| link.far());
            steps.chain(links).try_for_each(|there| enter(there, region, &mut waiting).map(drop))?;
        }
        largest = largest.max(Some((size, seed.key())));
    }
    Ok((regions, largest.map(|(_, key)| Pos::from_key(key))))
}
