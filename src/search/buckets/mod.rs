//! A* or Dijkstra's search over a ring of buckets, for boards and costs that the wavefront cannot take.

mod calendar;
mod guide;
mod irregular;
mod itinerary;
mod prepare;
mod relax;
mod ring;
mod rounds;
mod survey;
mod turns;

pub use itinerary::Itinerary;
pub use prepare::prepare;
pub use ring::Ring;
pub use rounds::Ending;
pub use turns::Turns;

use super::{Frontier, Landmarks, OVER, Quest, Watch, Watcher};
use crate::cpu::{Cpu, Portable};
use crate::grid::{Grid, Pos, Rows, by_neighbours};
use crate::memory::Allocated;
use crate::rules::{Estimate, Neighbour, Rules, Slopes, View};
use guide::{Blind, Delayed, Direct, Guide, Surveyed};
use irregular::ByRules;
use relax::{Graph, Relax, relax};
use ring::{HIGHEST_LEVEL, Spacing};
use rounds::{Rounds, Terms};

/// A bucket may hold this many cells, and some more for each step of the way, before the search hurries through it.
pub const PATIENCE: u32 = 1024;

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

/// How a search is steered, and how its ring is divided.
struct Course<'a> {
    rows: Rows,
    spacing: Spacing,
    slopes: Slopes,
    is_blind: bool,
    uses_direct: bool,
    landmarks: Option<Landmarks<'a>>,
}

struct Guides<'a, const N: usize> {
    direct: Direct<N>,
    surveyed: Option<Surveyed<'a, N>>,
    is_blind: bool,
}

impl<'a> Course<'a> {
    /// For a search in which no step of the view adds more than `longest` to a label.
    #[inline(never)]
    fn new(view: &View, estimate: &Estimate, landmarks: Option<Landmarks<'a>>, longest: u64) -> Option<Self> {
        let surveyed_rise = landmarks.map_or(0, |landmarks| view.dearest_step() + landmarks.highest_lean);
        let rise = longest + estimate.dearest_step().max(surveyed_rise);
        let spacing = Spacing::new(view.rules.tables.cheapest_step(view.rows.layout.grid), rise)?;
        let slopes = estimate.narrowed(HIGHEST_LEVEL)?;
        let start = view.rules.start;
        let surveyed =
            landmarks.map_or(0, |landmarks| landmarks.raise::<Portable>(0, view.rows.layout.index(start)));
        // Near the goal the landmarks may say nothing, which a short search would feel.
        let uses_direct = u64::from(surveyed) <= estimate.at(start) * 7 / 4 + 64 * estimate.dearest_step();
        Some(Self { rows: view.rows, spacing, slopes, is_blind: estimate.is_zero(), uses_direct, landmarks })
    }

    #[inline(always)]
    fn guides<const N: usize>(&self) -> Guides<'a, N> {
        let direct = Direct { slopes: self.slopes, rows: self.rows };
        let surveyed =
            self.landmarks.map(|landmarks| Surveyed { direct, landmarks, uses_direct: self.uses_direct });
        Guides { direct, surveyed, is_blind: self.is_blind }
    }
}

impl<const N: usize> Guides<'_, N> {
    #[inline(always)]
    fn best(&self) -> &dyn Guide {
        match &self.surveyed {
            Some(surveyed) => surveyed,
            None if self.is_blind => &Blind,
            None => &self.direct,
        }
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
    let Frontier { labels, queue, ring, notes, settled, .. } = frontier;
    let (view, grid) = (View::new(rules, notes), rules.layout().grid);
    let (rows, dearest, landmarks) = (view.rows, view.dearest_step(), quest.landmarks);
    let is_delayed = quest.watch == Watch::Cells
        && quest.is_backward
        && quest.budget.highest == OVER
        && quest.values.is_empty()
        && view.is_regular()
        && grid != Grid::Square8;
    let Some(course) = Course::new(&view, &quest.estimate, landmarks, dearest) else { return Ok(None) };
    let (spacing, irregular) = (course.spacing, &mut ByRules { rules, quest, dearest });
    let terms = Terms {
        budget: quest.budget,
        values: quest.values,
        classes: if quest.is_backward { &rules.tables.classes } else { &[] },
        wants_cells: quest.watch != Watch::Levels,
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
        let guides = course.guides::<N>();
        // The trace back is quickest if the goal's bucket is finished, but on open ground that is most of the board.
        let patience = |a_step: u32| {
            let steps =
                sources.first().map_or(0, |&source| guides.direct.estimate(rows.layout.index(source)))
                    / rules.tables.cheapest_step(grid);
            Some(u32::from(rules.tables.cheapest != rules.tables.dearest) * (PATIENCE + a_step * steps))
        };
        let (guide, patience): (&dyn Guide, _) = match landmarks {
            Some(_) => (guides.best(), patience(24)),
            None if is_delayed => (&Delayed(rules.tables), None),
            None => (guides.best(), patience(2).filter(|_| !course.is_blind)),
        };
        let rounds = Rounds {
            cpu,
            rows,
            spacing,
            relax,
            guide,
            patience,
            terms,
            irregular,
            labels,
            ring,
            queue,
            settled,
        };
        Ok(Some(rounds.search(sources, watch)?).filter(|ending| !ending.gave_up()))
    })
}
