//! Which kernel answers. Each gives way to the next where it cannot tell: wavefront or sweep, jump, buckets, general loop.

use super::{Kernel, Work};
use crate::cpu::Cpu;
use crate::error::Result;
use crate::grid::{Grid, Marks, Pos, Rows};
use crate::memory::{Allocated, Fallible};
use crate::rules::sheet::Sheet;
use crate::rules::{Estimate, Perils, Rules, View};
use crate::search::labelled::Labelled;
use crate::search::tower::Tower;
use crate::search::windowed::Window;
use crate::search::{
    Aids, Frontier, OVER, Progress, Quest, Scratch, Tag, Watch, Watcher, buckets, general, jump,
};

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

/// What a searcher may use, and what the present query has used.
#[derive(Default)]
pub(super) struct Choice {
    pub kernels: Kernels,
    pub cpu: Cpu,
    pub ran: Kernel,
}

/// A goal, and how it is to be reached.
#[derive(Clone, Copy)]
pub(super) struct Trip<'a> {
    pub goal: Pos,
    pub budget: u32,
    pub any_optimal: bool,
    pub aids: &'a Aids,
}

impl Trip<'_> {
    fn jumps(&self, rules: &Rules) -> bool {
        rules.is_uniform() && jump::suits(rules, self.aids)
    }
}

impl Choice {
    #[inline(always)]
    pub fn is_free(&self) -> bool {
        self.kernels != Kernels::General
    }

    /// The window for a move within `budget` on a board with floors, if there is one.
    #[inline(always)]
    fn tower_window(&mut self, rules: &Rules, budget: u32) -> Option<Window> {
        if !self.is_free() || !rules.layout().has_floors() || !Tower::suits(rules, budget) {
            return None;
        }
        let mut window = Window::round_column(rules, budget)?;
        let is_swept = window.extent.is_wide || !Sheet::is_plain(rules);
        self.name(&mut window, is_swept);
        Some(window)
    }

    #[inline(always)]
    fn name(&mut self, window: &mut Window, is_swept: bool) {
        (window.is_swept, self.ran) = (is_swept, if is_swept { Kernel::Sweep } else { Kernel::Wavefront });
    }

    /// Labels cells from the sources for as long as `watch` says. Returns a level below which every f is exact,
    /// and how many cells were visited.
    pub fn search(
        &mut self,
        rules: &Rules,
        quest: &Quest,
        sources: &[Pos],
        frontier: &mut Frontier,
        watch: &mut Watcher,
    ) -> Allocated<(u64, u32)> {
        if self.is_free()
            && let Some(ending) = buckets::search(self.cpu, rules, quest, sources, frontier, watch)?
        {
            self.ran = Kernel::Buckets;
            return Ok((ending.level, ending.visited));
        }
        self.ran = Kernel::General;
        general::search(rules, quest, sources, frontier, watch)
    }

    /// Leaves in `reached` every cell that the quest labels within its budget, and maybe others.
    pub fn flood(
        &mut self,
        rules: &Rules,
        quest: &Quest,
        sources: &[Pos],
        scratch: &mut Scratch,
    ) -> Allocated {
        let (Scratch { frontier, marks: reached, visited, .. }, layout) = (scratch, rules.layout());
        // Once a search is large, the whole board is quicker to look through than its cells are to note.
        let many = (layout.cell_count() / 8) as u32;
        reached.clear();
        let note = &mut |progress: &Progress| {
            if progress.visited < many {
                progress.cells.iter().for_each(|&index| _ = reached.insert(index as usize));
            }
            Ok(true)
        };
        let (_, count) =
            self.search(rules, &Quest { watch: Watch::Cells, ..*quest }, sources, frontier, note)?;
        *visited = visited.saturating_add(count);
        if count >= many {
            layout
                .floor_blocks()
                .flat_map(|floor| layout.rows(floor))
                .for_each(|row| reached.insert_run(row));
        }
        Ok(())
    }

    /// Reads the labels of the last search, by the compiled steps unless the general loop is to judge them.
    pub fn read<T>(&self, rules: &Rules, frontier: &mut Frontier, read: impl FnOnce(Labelled) -> T) -> T {
        let view = self.is_free().then(|| View::new(rules, &mut frontier.notes));
        read(Labelled {
            rules,
            view: view.as_ref(),
            labels: &frontier.labels,
            turn: frontier.budget.turn,
            goals: &[],
        })
    }
}

impl Work {
    /// The window for a move within `budget`, with `margin` more cells round it, if there is one.
    #[inline(always)]
    pub(super) fn window(&mut self, rules: &Rules, budget: u32, margin: i32) -> Allocated<Option<Window>> {
        let layout = rules.layout();
        // A link would often lead out of a smaller window, and a narrow board costs little more.
        let is_whole = rules.uses_links() && layout.width.max(layout.height) <= 32;
        self.assigned(rules, Window::round_start(rules, if is_whole { OVER } else { budget }, margin))
    }

    /// The window with its kernel named, if one may run. The wavefront is the faster wherever it can. The window
    /// serves until the next is assigned.
    #[inline(always)]
    pub(super) fn assigned(&mut self, rules: &Rules, window: Option<Window>) -> Allocated<Option<Window>> {
        let Some(mut window) = window.filter(|_| self.choice.is_free()) else { return Ok(None) };
        let is_swept = window.extent.is_wide || !self.windowed.fetch_sheet(rules, &window)?;
        self.choice.name(&mut window, is_swept);
        Ok(Some(window))
    }

    /// Appends the default path to the goal, stop or not, if there is one within the budget.
    #[inline(never)]
    pub(super) fn cheapest_path(
        &mut self,
        rules: &Rules,
        aids: &Aids,
        goal: Pos,
        budget: u32,
    ) -> Result<bool> {
        let can_enter = goal == rules.start || (rules.fits(goal) && rules.blocker(goal).is_none());
        Ok(can_enter && self.find_path(rules, Trip { goal, budget, any_optimal: false, aids })?)
    }

    /// The mover can enter the goal.
    #[inline(always)]
    pub(super) fn find_path(&mut self, rules: &Rules, trip: Trip) -> Result<bool> {
        if let Some(perils) = rules.exceptions.perils() {
            return self.find_safest_path(rules, perils, trip);
        }
        // A wide sweep takes longer than seeing that the goal is too far, and than a jump search that has few ties
        // to settle or floods square4.
        let is_wasted = || {
            ((trip.any_optimal || rules.layout().grid == Grid::Square4) && trip.jumps(rules))
                || Estimate::lower_bound(rules, trip.goal).at(rules.start) > trip.budget.into()
        };
        if let Some(window) = &mut self.window(rules, trip.budget, 0)?
            && !(window.extent.is_wide && is_wasted())
            && let Some(found) = self.windowed.path(rules, window, trip.budget, trip.goal, &mut self.path)?
        {
            return Ok(found);
        }
        if rules.layout().has_floors()
            && let Some(found) = self.tower_path(rules, trip.goal, trip.budget)?
        {
            return Ok(found);
        }
        self.find_far_path(rules, trip)
    }

    #[inline(never)]
    fn tower_path(&mut self, rules: &Rules, goal: Pos, budget: u32) -> Allocated<Option<bool>> {
        let Some(window) = &self.choice.tower_window(rules, budget) else { return Ok(None) };
        let found = self.tower.path(rules, window, budget, goal, &mut self.path)?;
        self.scratch.visited = self.scratch.visited.saturating_add(std::mem::take(&mut self.tower.visited));
        Ok(found)
    }

    /// Lists the range on a board with floors, or only its stops. Returns false if it could not.
    #[inline(never)]
    pub(super) fn tower_range(&mut self, rules: &Rules, budget: u32, only_stops: bool) -> Allocated<bool> {
        let Some(window) = &self.choice.tower_window(rules, budget) else { return Ok(false) };
        let list = if only_stops { &mut self.stops } else { &mut self.range };
        let is_listed = self.tower.range(rules, window, budget, only_stops, list)?;
        self.scratch.visited = self.scratch.visited.saturating_add(std::mem::take(&mut self.tower.visited));
        Ok(is_listed)
    }

    /// The window for the safest moves, if a step risks no more than the one cell that it enters.
    #[inline(never)]
    pub(super) fn safest_window(&mut self, rules: &Rules, budget: u32) -> Allocated<Option<Window>> {
        if rules.size == 1 && !rules.risks_leaving() { self.window(rules, budget, 0) } else { Ok(None) }
    }

    #[inline(never)]
    fn find_safest_path(
        &mut self,
        rules: &Rules,
        perils: &Perils,
        Trip { goal, budget, aids, .. }: Trip,
    ) -> Result<bool> {
        if let Some(window) = self.safest_window(rules, budget)?
            && self.windowed.riskless_path(rules, perils, window, (goal, budget), &mut self.path)?
        {
            let path = &mut self.path;
            path.risks.room_for(path.tags.len())?;
            path.risks.resize(path.len, 0);
            if goal != rules.start {
                path.risks[path.len - 1] = rules.landing_risk(perils, rules.layout().index(goal)).into();
            }
            return Ok(true);
        }
        if aids.prepared.separates(rules, goal) {
            return Ok(false);
        }
        self.search_safest(rules, perils, budget, Some(goal))?;
        self.scratch.safest.trace(rules.layout(), goal, &mut self.path)
    }

    pub(super) fn search_safest(
        &mut self,
        rules: &Rules,
        perils: &Perils,
        budget: u32,
        goal: Option<Pos>,
    ) -> Result {
        let Self { choice, scratch: Scratch { frontier, safest, tolls, visited, .. }, .. } = self;
        let viewed =
            Rules { heeds_units: rules.heeds_units && (rules.heeds_zones || rules.size > 1), ..*rules };
        let view = choice.is_free().then(|| View::new(&viewed, &mut frontier.notes));
        choice.ran = if view.is_some() { Kernel::Buckets } else { Kernel::General };
        *visited = visited.saturating_add(safest.search(
            rules,
            view.as_ref(),
            perils,
            rules.budget(budget),
            goal,
            tolls,
        )?);
        Ok(())
    }

    fn find_far_path(&mut self, rules: &Rules, trip: Trip) -> Result<bool> {
        let Trip { goal, budget, any_optimal, aids } = trip;
        let Self { choice, scratch, path, .. } = self;
        if aids.prepared.separates(rules, goal) {
            return Ok(false);
        }
        if choice.is_free()
            && trip.jumps(rules)
            && let Some((found, method)) =
                jump::find_path(choice.cpu, rules, aids, (goal, budget, any_optimal), scratch, path)?
        {
            choice.ran = if method == jump::Method::Jumps { Kernel::Jump } else { Kernel::Wavefront };
            return Ok(found);
        }
        self.guided_path(rules, &aids.prepared, goal, budget)
    }

    /// Lists the stops within the budget in `self.stops`, with their costs.
    pub(super) fn list_stops(&mut self, rules: &Rules, budget: u32) -> Result {
        self.stops.begin(rules.layout());
        if let Some(perils) = rules.exceptions.perils() {
            self.search_safest(rules, perils, budget, None)?;
            return self.scratch.safest.list(rules, true, &mut self.stops);
        }
        if let Some(window) = &mut self.window(rules, budget, 0)?
            && self.windowed.range(rules, window, budget, true, &mut self.stops)?
        {
            return Ok(());
        }
        if self.tower_range(rules, budget, true)? {
            return Ok(());
        }
        self.choice.flood(rules, &Quest::flood(rules, budget), &[rules.start], &mut self.scratch)?;
        let Self { scratch, stops, .. } = self;
        stops_among(rules, &mut scratch.marks, &scratch.frontier)
            .try_for_each(|(pos, cost)| stops.push(pos, cost, Tag::STOP))?;
        Ok(())
    }
}

/// The stops that a flood has reached, with their costs, by rising y and then x.
pub(super) fn stops_among(
    rules: &Rules,
    reached: &mut Marks,
    frontier: &Frontier,
) -> impl Iterator<Item = (Pos, u32)> {
    let rows = Rows::new(rules.layout());
    let labelled = reached.sorted().map(move |index| (rows.pos_at(index), frontier.labels.get(index)));
    labelled.filter(move |&(pos, cost)| cost <= frontier.budget.highest && rules.is_stop(pos))
}
