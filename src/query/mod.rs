//! The questions that a game asks. Only this module picks a kernel.

mod answer;
mod approach;
mod attack;
mod field;
mod mover;
mod nearest;
mod path;
mod range;
mod route;
mod steer;
mod threat;
mod validate;
mod vision;

pub use answer::{Answer, Entry, Kernel, Outcome, Summary};
pub use mover::{Mover, Target};
pub use path::{PathOptions, Visit};

use crate::error::{Error, Result};
use crate::grid::Layout;
use crate::memory::{Allocated, Fallible};
use crate::rules::{Exceptions, Footprint, Rules};
use crate::search::cpu::Cpu;
use crate::search::wave::{Wave, Window};
use crate::search::{List, Marks, OVER, Scratch, TYPICAL_CELLS};
use crate::sight::Sight;
use std::fmt;

/// Which kernels a searcher may use. All three choices give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernels {
    /// The fastest that the processor allows.
    #[default]
    Fastest,
    /// None that needs a processor extension.
    Portable,
    /// The general loop alone, to rule the others out in a bug report.
    General,
}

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
    Field,
}

/// All that a query may write while it reads the rules.
#[derive(Default)]
struct Work {
    kernels: Kernels,
    cpu: Cpu,
    kernel: Kernel,
    wave: Wave,
    /// The wave of the last range, which other queries leave alone.
    range_wave: Wave,
    scratch: Scratch,
    footprint: Footprint,
    sight: Sight,
    path: List,
    area: List,
    /// Holds stops while a query searches again.
    stops: List,
    /// A set of cells that outlasts the searches of one query.
    tally: Marks,
    kept_range: range::Kept,
    trace: Vec<Visit>,
    traced: bool,
    turns: route::Turns,
}

impl Searcher {
    /// A searcher that uses the fastest kernels.
    pub fn new() -> Self {
        Self::with_kernels(Kernels::Fastest)
    }

    /// A searcher that keeps to some of the kernels.
    pub fn with_kernels(kernels: Kernels) -> Self {
        let cpu = if kernels == Kernels::Fastest { Cpu::detect() } else { Cpu::default() };
        let work = Work { kernels, cpu, sight: Sight::new(cpu), ..Work::default() };
        Self { exceptions: Exceptions::default(), work, summary: Summary::default(), last: None, fitted: 0 }
    }

    /// The answer to the last query, unless that failed.
    #[inline]
    pub fn last_answer(&self) -> Result<Answer<'_>> {
        let shape = self.last.ok_or(Error::NoResult("result: no query has run, or the last one failed"))?;
        let list = if matches!(shape, Shape::Path) { &self.work.path } else { &self.work.area };
        Ok(Answer::new(&self.summary, list, matches!(shape, Shape::Field)))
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
        (self.work.kernel, self.work.scratch.visited) = (Kernel::None, 0);
        self.work.path.begin(layout);
        let summary = query(&mut self.exceptions, &mut self.work)?;
        self.summary = Summary { kernel: self.work.kernel, visited: self.work.scratch.visited, ..summary };
        self.last = Some(shape);
        self.last_answer()
    }

    #[cold]
    fn fit(&mut self, layout: &Layout) -> Allocated {
        let work = &mut self.work;
        work.scratch.fit(layout)?;
        for list in [&mut work.path, &mut work.area, &mut work.stops] {
            list.reserve(Window::LIST_ROOM)?;
        }
        work.wave.reserve(128)?;
        work.range_wave.reserve(64)?;
        work.tally.fit(layout)?;
        work.trace.room_for(TYPICAL_CELLS)?;
        work.turns.reserve(TYPICAL_CELLS)?;
        work.footprint.reserve(64)?;
        work.sight.reserve()?;
        self.exceptions.reserve(64)?;
        self.fitted = layout.layer_len();
        Ok(())
    }
}

impl Work {
    /// The window and the levels for a move within `budget`, if the wavefront can find it.
    #[inline(always)]
    fn window(&self, rules: &Rules, budget: u32) -> Option<(Window, u32)> {
        let levels = Window::levels(rules, budget);
        Window::round_start(self.cpu, rules, levels)
            .filter(|_| self.kernels != Kernels::General)
            .map(|window| (window, levels))
    }

    /// The window for the whole board, if there is one.
    #[inline(always)]
    fn whole_window(&self, layout: &Layout) -> Option<Window> {
        Window::whole_board(self.cpu, layout).filter(|_| self.kernels != Kernels::General)
    }

    /// Empties the area list, and with it the last range.
    #[inline]
    fn begin_area(&mut self, layout: &Layout) {
        self.kept_range = range::Kept::Nothing;
        self.area.begin(layout);
    }
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Searcher").field("kernels", &self.work.kernels).finish_non_exhaustive()
    }
}

/// A cost that is about to be returned.
#[inline]
fn returnable(cost: u32) -> Result<u32> {
    if cost < OVER { Ok(cost) } else { Err(Error::CostOverflow) }
}
