//! A* or Dijkstra's search over a ring of buckets, for boards and costs that the wavefront cannot take.

mod guide;
mod prepare;
mod relax;
mod ring;
mod rounds;
mod survey;

pub use prepare::prepare;
pub use ring::Ring;
pub use rounds::Ending;

use super::{Frontier, OVER, Quest, Watch, Watcher};
use crate::cpu::Cpu;
use crate::grid::{Grid, Pos, by_neighbours};
use crate::memory::Allocated;
use crate::rules::{Neighbour, Rules, View};
use guide::{Blind, Delayed, Direct, Guide, Surveyed};
use relax::{Graph, Relax, relax};
use ring::{HIGHEST_LEVEL, Spacing};
use rounds::Rounds;

/// A bucket may hold this many cells, and some more for each step of the way, before the search hurries through it.
const PATIENCE: u32 = 1024;

struct Walk<'a, const BACK: bool, const REGULAR: bool>(View<'a>);

impl<const BACK: bool, const REGULAR: bool> Graph for Walk<'_, BACK, REGULAR> {
    #[inline(always)]
    fn steps<const N: usize>(&self, index: usize) -> Option<[Neighbour; N]> {
        self.0.steps::<N, BACK, REGULAR>(index)
    }
}

/// For the [`Delayed`] guide, in buckets of one level. A cell that waits can be entered, and every step into it
/// costs the same.
struct Ebb<'a>(View<'a>);

impl Graph for Ebb<'_> {
    const IS_FIRST_BEST: bool = true;

    #[inline(always)]
    fn steps<const N: usize>(&self, index: usize) -> Option<[Neighbour; N]> {
        self.0.steps::<N, true, true>(index)
    }
}

/// `None` if the costs are too high or too far apart for the ring.
pub fn search(
    cpu: Cpu,
    rules: &Rules,
    quest: &Quest,
    sources: &[Pos],
    frontier: &mut Frontier,
    watch: &mut Watcher,
) -> Allocated<Option<Ending>> {
    frontier.budget = quest.budget;
    let Frontier { labels, queue, ring, notes, .. } = frontier;
    let (view, grid) = (View::new(rules, notes), rules.layout().grid);
    let (rows, dearest, landmarks) = (view.rows, view.dearest_step(), quest.landmarks);
    let is_delayed = quest.watch == Watch::Cells
        && quest.is_backward
        && quest.budget.highest == OVER
        && quest.values.is_empty()
        && view.is_regular()
        && grid != Grid::Square8;
    let estimate_rise = if landmarks.is_some() { 2 * dearest } else { quest.estimate.dearest_step() };
    let (Some(spacing), Some(slopes), ..=HIGHEST_LEVEL) = (
        Spacing::new(rules.tables.cheapest_step(grid), dearest + estimate_rise),
        quest.estimate.narrowed(HIGHEST_LEVEL),
        landmarks.map_or(0, |landmarks| landmarks.highest().min(u32::MAX.into()) as u32),
    ) else {
        return Ok(None);
    };
    by_neighbours!(grid, |N| {
        let relax: &Relax = match (quest.is_backward, view.is_regular()) {
            (false, true) => {
                &|cells, labels, round| relax::<N, _>(&Walk::<false, true>(view), &rows, cells, labels, round)
            }
            (false, false) => &|cells, labels, round| {
                relax::<N, _>(&Walk::<false, false>(view), &rows, cells, labels, round)
            },
            (true, _) if N < 8 && is_delayed && spacing.shift == 0 => {
                &|cells, labels, round| relax::<N, _>(&Ebb(view), &rows, cells, labels, round)
            }
            (true, true) if N == 8 => {
                &|cells, labels, round| relax::<N, _>(&Walk::<true, true>(view), &rows, cells, labels, round)
            }
            (true, _) => {
                &|cells, labels, round| relax::<N, _>(&Walk::<true, false>(view), &rows, cells, labels, round)
            }
        };
        let direct = Direct::<N> { slopes, rows };
        // The trace back is quickest if the goal's bucket is finished, but on open ground that is most of the board.
        let patience = |a_step: u32| {
            let steps = sources.first().map_or(0, |&source| direct.estimate(rows.layout.index(source)))
                / rules.tables.cheapest_step(grid);
            Some(u32::from(rules.tables.cheapest != rules.tables.dearest) * (PATIENCE + a_step * steps))
        };
        let (guide, patience): (&dyn Guide, _) = match landmarks {
            Some(landmarks) => (&Surveyed { direct, landmarks }, patience(24)),
            None if is_delayed => (&Delayed(rules.tables), None),
            None if quest.estimate.is_zero() => (&Blind, None),
            None => (&direct, patience(2)),
        };
        let asked = Some((rules, quest, dearest));
        let rounds = Rounds { cpu, rows, spacing, relax, guide, patience, asked, labels, ring, queue };
        Ok(Some(rounds.search(sources, watch)?).filter(|ending| !ending.gave_up()))
    })
}
