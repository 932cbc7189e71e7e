//! What can be seen.

use super::{Answer, Kernels, Mover, Outcome, Searcher, Shape, Summary, Target, Work};
use crate::board::Placed;
use crate::error::{Result, check_limit};
use crate::grid::{Block, Layout, Metric, Pos, Rows};
use crate::limits::MAX_RADIUS;
use crate::map::Map;
use crate::memory::{Allocated, Fallible};
use crate::rules::{Body, Scene};
use crate::sight::{Cells, Sight};

/// What `sight_with`, `visible_with` and `visible_to_team_with` may be asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SightOptions {
    metric: Metric,
    lit_walls: bool,
    units_block: bool,
}

impl SightOptions {
    /// How the radius is measured.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Also list the opaque cells that bound what is seen, so that a room shows all its walls.
    pub fn lit_walls(self, lit_walls: bool) -> Self {
        Self { lit_walls, ..self }
    }

    /// Units block sight, all but those at its two ends.
    pub fn units_block(self, units_block: bool) -> Self {
        Self { units_block, ..self }
    }

    #[inline]
    fn check(&self, layout: &Layout, radius: u32) -> Result {
        self.metric.check(layout.grid)?;
        let longest_side = layout.width.max(layout.height) as u32 - 1;
        if longest_side > MAX_RADIUS { check_limit("the radius", radius.into(), MAX_RADIUS) } else { Ok(()) }
    }

    #[inline(always)]
    fn view<'a>(
        &self,
        sight: &'a mut Sight,
        scene: &Scene,
        viewer: &Body,
        radius: u32,
    ) -> Allocated<Cells<'a>> {
        if *self == Self::default() && !scene.units_peek && !scene.board.has_depth() {
            sight.view(scene.board, viewer.block, radius)
        } else {
            sight.survey_view(scene, viewer, (radius, self.metric), self.lit_walls)
        }
    }

    /// The same in order, by a walk to each cell.
    #[inline(never)]
    fn walk_view(
        &self,
        scene: &Scene,
        viewer: &Body,
        radius: u32,
        each: &mut dyn FnMut(Pos) -> Allocated,
    ) -> Allocated {
        let (board, layout) = (scene.board, &scene.board.layout);
        let is_near = |pos| {
            board.is_surface(pos) && layout.gap_by(self.metric, viewer.block, Block::square(pos, 1)) <= radius
        };
        let is_seen = |pos| is_near(pos) && scene.sees(viewer, &scene.target(Block::square(pos, 1)));
        let is_lit = |pos| self.lit_walls && is_near(pos) && scene.is_lit_wall(viewer.block, pos, &is_seen);
        let cells = layout.over_and_under(viewer.block, radius.min(MAX_RADIUS) as i32).flat_map(Block::cells);
        cells.filter(|&pos| is_seen(pos) || is_lit(pos)).try_for_each(each)
    }
}

impl Searcher {
    /// Whether the mover sees `target`: the outcome is `Seen` or `Hidden`. It needs no profile.
    pub fn sight(&mut self, map: &Map, mover: &Mover, target: Target) -> Result<Answer<'_>> {
        self.sight_with(map, mover, target, &SightOptions::default())
    }

    /// As [`Self::sight`], with options. Only `units_block` changes the answer.
    pub fn sight_with(
        &mut self,
        map: &Map,
        mover: &Mover,
        target: Target,
        options: &SightOptions,
    ) -> Result<Answer<'_>> {
        self.answer(&map.board.layout, Shape::Path, |exceptions, _| {
            let supposed = &mut None;
            let scene = Scene { units_block: options.units_block, ..mover.scene(map, exceptions, supposed)? };
            let viewer = mover.viewer(&scene)?;
            options.metric.check(map.grid())?;
            let target = target.locate(&map.board, scene.exceptions, (viewer.block, scene.own))?;
            let seen = target.is_some_and(|target| scene.sees(&viewer, &scene.target(target.block)));
            Ok(Summary::of(if seen { Outcome::Seen } else { Outcome::Hidden }))
        })
    }

    /// The surfaces within `radius` that the mover sees, its own among them. It needs no profile.
    pub fn visible(&mut self, map: &Map, mover: &Mover, radius: u32) -> Result<Answer<'_>> {
        self.visible_with(map, mover, radius, &SightOptions::default())
    }

    /// As [`Self::visible`], with options.
    pub fn visible_with(
        &mut self,
        map: &Map,
        mover: &Mover,
        radius: u32,
        options: &SightOptions,
    ) -> Result<Answer<'_>> {
        let layout = &map.board.layout;
        self.answer(layout, Shape::Area, |exceptions, work| {
            let supposed = &mut None;
            let scene = Scene { units_block: options.units_block, ..mover.scene(map, exceptions, supposed)? };
            let viewer = mover.viewer(&scene)?;
            options.check(layout, radius)?;
            work.area.begin(layout);
            if work.choice.kernels == Kernels::General {
                options.walk_view(&scene, &viewer, radius, &mut |pos| work.area.push(pos, 0, 0))?;
            } else {
                let cpu = work.sight.cpu;
                options.view(&mut work.sight, &scene, &viewer, radius)?.list(cpu, &mut work.area)?;
                work.count_sight();
            }
            Ok(Summary::default())
        })
    }

    /// The surfaces that any unit of the mover's team, or of an ally, sees within `radius`. Give [`Mover::team`] or
    /// a unit. Each unit that is seen, friend or enemy, is named once: by the first of its cells in the list.
    pub fn visible_to_team(&mut self, map: &Map, mover: &Mover, radius: u32) -> Result<Answer<'_>> {
        self.visible_to_team_with(map, mover, radius, &SightOptions::default())
    }

    /// As [`Self::visible_to_team`], with options.
    pub fn visible_to_team_with(
        &mut self,
        map: &Map,
        mover: &Mover,
        radius: u32,
        options: &SightOptions,
    ) -> Result<Answer<'_>> {
        let (board, layout) = (&map.board, &map.board.layout);
        self.answer(layout, Shape::AreaWithUnits, |exceptions, work| {
            let supposed = &mut None;
            let scene = Scene { units_block: options.units_block, ..mover.scene(map, exceptions, supposed)? };
            options.check(layout, radius)?;
            let (own, team) = (scene.standing, mover.team_of(scene.standing));
            let units = || {
                let heeded = board.units.iter().filter(|unit| !scene.exceptions.ignores(unit.slot()));
                heeded.map(|unit| own.filter(|own| own.id == unit.id).unwrap_or(unit))
            };
            work.tally.clear();
            for viewer in units().filter(|viewer| board.units.are_friends(team, viewer.unit.team)) {
                work.tally_view(
                    &scene,
                    &scene.body(&viewer.unit, viewer.pos, viewer.slot()),
                    radius,
                    options,
                )?;
            }
            work.list_seen(layout, units())?;
            Ok(Summary::default())
        })
    }
}

impl Work {
    fn tally_view(&mut self, scene: &Scene, viewer: &Body, radius: u32, options: &SightOptions) -> Result {
        let layout = &scene.board.layout;
        if self.choice.kernels == Kernels::General {
            options.walk_view(scene, viewer, radius, &mut |pos| {
                self.tally.insert(layout.index(pos));
                Ok(())
            })?;
        } else {
            options.view(&mut self.sight, scene, viewer, radius)?.mark(layout, &mut self.tally);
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
