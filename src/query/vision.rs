//! What can be seen.

use super::{Answer, Kernels, Mover, Outcome, Searcher, Shape, Summary, Target, Work};
use crate::board::{Board, Placed};
use crate::error::{Result, check_limit};
use crate::grid::{Block, Layout, Pos, Rows};
use crate::limits::MAX_RADIUS;
use crate::map::Map;
use crate::memory::Fallible;
use crate::rules::sees;

impl Searcher {
    /// Whether the mover sees `target`: the outcome is `Seen` or `Hidden`. It needs no profile.
    pub fn sight(&mut self, map: &Map, mover: &Mover, target: Target) -> Result<Answer<'_>> {
        self.answer(&map.board.layout, Shape::Path, |exceptions, _| {
            let viewer @ (eyes, _) = mover.eyes(map, exceptions)?;
            let target = target.locate(&map.board, exceptions, viewer)?;
            let seen = target.is_some_and(|target| sees(&map.board, eyes, target.block));
            Ok(Summary::of(if seen { Outcome::Seen } else { Outcome::Hidden }))
        })
    }

    /// The cells within `radius` that the mover sees, its own among them. It needs no profile.
    pub fn visible(&mut self, map: &Map, mover: &Mover, radius: u32) -> Result<Answer<'_>> {
        let (board, layout) = (&map.board, &map.board.layout);
        self.answer(layout, Shape::Area, |exceptions, work| {
            let (eyes, _) = mover.eyes(map, exceptions)?;
            check_radius(layout, radius)?;
            work.area.begin(layout);
            if work.choice.kernels != Kernels::General {
                let cpu = work.sight.cpu;
                work.sight.view(board, eyes, radius)?.list(cpu, &mut work.area)?;
                work.count_sight();
                return Ok(Summary::default());
            }
            walk_view(board, eyes, radius).try_for_each(|pos| work.area.push(pos, 0, 0))?;
            Ok(Summary::default())
        })
    }

    /// The cells that any unit of the mover's team, or of an ally, sees within `radius`. Give [`Mover::team`] or a
    /// unit. Each unit that is seen, friend or enemy, is named once: by the first of its cells in the list.
    pub fn visible_to_team(&mut self, map: &Map, mover: &Mover, radius: u32) -> Result<Answer<'_>> {
        let (board, layout) = (&map.board, &map.board.layout);
        self.answer(layout, Shape::AreaWithUnits, |exceptions, work| {
            let supposed = &mut None;
            let own = mover.load(map, exceptions, supposed)?;
            check_radius(layout, radius)?;
            let units = || {
                let heeded = board.units.iter().filter(|unit| !exceptions.ignores(unit.slot()));
                heeded.map(|unit| own.filter(|own| own.id == unit.id).unwrap_or(unit))
            };
            work.tally.clear();
            for viewer in
                units().filter(|viewer| board.units.are_friends(mover.team_of(own), viewer.unit.team))
            {
                work.tally_view(board, viewer.block(), radius)?;
            }
            work.list_seen(layout, units())?;
            Ok(Summary::default())
        })
    }
}

#[inline]
fn check_radius(layout: &Layout, radius: u32) -> Result {
    let longest_side = layout.width.max(layout.height) as u32 - 1;
    if longest_side > MAX_RADIUS { check_limit("the radius", radius.into(), MAX_RADIUS) } else { Ok(()) }
}

/// What the eyes see, by a walk to each cell.
fn walk_view(board: &Board, eyes: Block, radius: u32) -> impl Iterator<Item = Pos> {
    board.layout.clip(eyes.grown(radius.min(MAX_RADIUS) as i32), eyes.low).cells().filter(move |&pos| {
        let cell = Block::square(pos, 1);
        board.layout.gap(eyes, cell) <= radius && sees(board, eyes, cell)
    })
}

impl Work {
    fn tally_view(&mut self, board: &Board, eyes: Block, radius: u32) -> Result {
        if self.choice.kernels == Kernels::General {
            walk_view(board, eyes, radius).for_each(|pos| _ = self.tally.insert(board.layout.index(pos)));
        } else {
            self.sight.view(board, eyes, radius)?.mark(&board.layout, &mut self.tally);
            self.count_sight();
        }
        Ok(())
    }

    /// Lists the tally, and names those of the units that have a cell in it.
    fn list_seen<'a>(&mut self, layout: &Layout, units: impl Iterator<Item = &'a Placed>) -> Result {
        let rows = Rows::new(layout);
        self.area.begin(layout);
        self.area.reserve(self.tally.len())?;
        self.tally.sorted().try_for_each(|index| self.area.push(rows.pos_at(index), 0, 0))?;
        self.units.clear();
        self.units.grow_to(self.area.len, None)?;
        for unit in units {
            let seen = unit.block().cells().find(|&pos| self.tally.contains(layout.index(pos)));
            if let Some(entry) = seen.and_then(|pos| self.area.find(pos)) {
                self.units[entry] = Some(unit.id);
            }
        }
        Ok(())
    }

    /// Adds the work of casting shadows to `visited`.
    #[inline]
    pub(super) fn count_sight(&mut self) {
        self.scratch.visited = self.scratch.visited.saturating_add(self.sight.take_steps());
    }
}
