//! The questions that a game asks.

mod answer;
mod approach;
mod area;
mod attack;
mod attack_from;
mod cover;
mod field;
mod firing;
mod guided;
mod kernels;
mod mover;
mod nearest;
mod path;
mod range;
mod route;
mod steer;
mod targets;
mod threat;
mod validate;
mod vision;

pub use answer::{Answer, Entry, Kernel, Outcome, Summary};
pub use approach::ApproachOptions;
pub use field::FieldOptions;
pub use kernels::Kernels;
pub use mover::Mover;
pub use path::{PathOptions, Visit};
pub use targets::{Target, Targets};
pub use threat::ThreatOptions;
pub use vision::SightOptions;

use crate::board::{Revisions, Slot, UnitId};
use crate::cpu::Cpu;
use crate::error::{Error, Result};
use crate::grid::{Layout, Marks, Pos};
use crate::memory::{Allocated, Fallible};
use crate::rules::{Exceptions, Footprint};
use crate::search::tower::Tower;
use crate::search::windowed::{Window, Windowed};
use crate::search::{List, OVER, Scratch, TYPICAL_CELLS};
use crate::sight::Sight;
use std::fmt;

/// One thread's scratch memory and last answer. It works with any map.
///
/// Its memory grows to suit the maps and questions that it meets. After that a query allocates nothing.
pub struct Searcher {
    exceptions: Exceptions,
    work: Work,
    summary: Summary,
    last: Option<Shape>,
    /// The longest layer that the scratch memory has room for.
    fitted: usize,
}

/// Which list an answer is in.
#[derive(Clone, Copy)]
enum Shape {
    Path,
    Area,
    /// An area whose entries may name units.
    AreaWithUnits,
    /// An area whose column of risks holds how many enemies see each stop.
    Cover,
    Range,
    Field,
}

/// All that a query may write while it reads the rules.
#[derive(Default)]
struct Work {
    choice: kernels::Choice,
    windowed: Windowed,
    tower: Tower,
    scratch: Scratch,
    footprint: Footprint,
    sight: Sight,
    path: List,
    area: List,
    /// The unit of each of its entries, if its shape has them.
    units: Vec<Option<UnitId>>,
    /// The last range, which other queries leave alone.
    range: List,
    /// Where a search begins.
    sources: Vec<Pos>,
    /// For a field whose goals have values: what each source costs, and each goal's key above its cost.
    source_values: Vec<u32>,
    goals: Vec<u64>,
    /// Holds stops while a query searches again.
    stops: List,
    /// A set of cells that outlasts the searches of one query.
    tally: Marks,
    kept_range: range::Kept,
    /// Those of the map when it gave that range.
    range_revisions: Revisions,
    targets: Vec<targets::Located>,
    /// The entry of a stop in the high half, and that of a target which it hits in the low. Or the key of
    /// a target above its entry.
    shots: Vec<u64>,
    /// For each stop of `cover`.
    shelters: Vec<cover::Shelter>,
    /// The units to which a threat is limited.
    only: Vec<Slot>,
    trace: Vec<Visit>,
    traced: bool,
    /// For each turn of a route but the last, where its stops begin among the sources.
    turns: Vec<usize>,
}

impl Searcher {
    /// A searcher that uses the fastest kernels.
    pub fn new() -> Self {
        Self::with_kernels(Kernels::Fastest)
    }

    /// A searcher that keeps to some of the kernels.
    pub fn with_kernels(kernels: Kernels) -> Self {
        let cpu = if kernels == Kernels::Fastest { Cpu::detect() } else { Cpu::default() };
        let mut work = Work::default();
        (work.choice.kernels, work.choice.cpu) = (kernels, cpu);
        (work.windowed.cpu, work.tower.cpu, work.sight.cpu) = (cpu, cpu, cpu);
        Self { exceptions: Exceptions::default(), work, summary: Summary::default(), last: None, fitted: 0 }
    }

    /// The answer to the last query, unless that failed.
    #[inline]
    pub fn last_answer(&self) -> Result<Answer<'_>> {
        let shape = self.last.ok_or(Error::NoResult("result: no query has run, or the last one failed"))?;
        let list = match shape {
            Shape::Path => &self.work.path,
            Shape::Area | Shape::AreaWithUnits | Shape::Cover | Shape::Field => &self.work.area,
            Shape::Range => &self.work.range,
        };
        let units = matches!(shape, Shape::AreaWithUnits).then_some(&self.work.units);
        Ok(Answer::new(&self.summary, list, units, shape))
    }

    /// Forgets the last answer, but not the last range.
    #[inline]
    pub(crate) fn forget(&mut self) {
        (self.last, self.work.traced) = (None, false);
    }

    /// Runs one query, which fills the list for its `shape`.
    #[inline(always)]
    fn answer(
        &mut self,
        layout: &Layout,
        shape: Shape,
        query: impl FnOnce(&mut Exceptions, &mut Work) -> Result<Summary>,
    ) -> Result<Answer<'_>> {
        self.forget();
        if self.fitted < layout.layer_len() {
            self.fit(layout)?;
        }
        (self.work.choice.ran, self.work.scratch.visited, self.work.windowed.visited) = (Kernel::None, 0, 0);
        self.work.path.begin(layout);
        self.exceptions.is_safest = false;
        let summary = query(&mut self.exceptions, &mut self.work)?;
        let visited = self.work.scratch.visited.saturating_add(self.work.windowed.visited);
        self.summary = Summary { kernel: self.work.choice.ran, visited, ..summary };
        self.last = Some(shape);
        self.last_answer()
    }

    #[cold]
    fn fit(&mut self, layout: &Layout) -> Allocated {
        let work = &mut self.work;
        work.scratch.fit(layout)?;
        for list in [&mut work.path, &mut work.area, &mut work.range, &mut work.stops] {
            list.reserve(Window::LIST_ROOM)?;
        }
        work.windowed.reserve()?;
        work.sources.room_for(TYPICAL_CELLS)?;
        work.units.room_for(Window::LIST_ROOM)?;
        work.shots.room_for(TYPICAL_CELLS)?;
        work.targets.room_for(64)?;
        work.only.room_for(64)?;
        work.tally.fit(layout)?;
        work.trace.room_for(TYPICAL_CELLS)?;
        work.turns.room_for(TYPICAL_CELLS)?;
        work.footprint.reserve(64)?;
        work.sight.reserve()?;
        self.exceptions.reserve(64)?;
        self.fitted = layout.layer_len();
        Ok(())
    }
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Searcher").field("kernels", &self.work.choice.kernels).finish_non_exhaustive()
    }
}

/// A cost that is about to be returned.
#[inline]
fn returnable(cost: u32) -> Result<u32> {
    if cost < OVER { Ok(cost) } else { Err(Error::CostOverflow) }
}
