//! Views, areas and firing positions, as surveys.

use super::upright::Upright;
use super::{Cells, Sight, octants, panorama};
use crate::board::{Board, Weapon};
use crate::grid::{Block, Metric, Pos};
use crate::memory::Allocated;
use crate::rules::{Body, Scene, Wedge};

impl Sight {
    /// As [`Self::view`], under every rule.
    #[inline(never)]
    pub fn survey_view(
        &mut self,
        scene: &Scene,
        viewer: &Body,
        (radius, metric): (u32, Metric),
        lit_walls: bool,
    ) -> Allocated<Cells<'_>> {
        let (layout, survey) = (&scene.board.layout, &mut self.survey);
        let (eyes, radius) =
            (layout.columns(viewer.block), radius.min((layout.width + layout.height) as u32) as i32);
        let (board, block, eye) = (scene.board, eyes.grown(radius).within(layout.whole()), viewer.block.low);
        let is_plain = !(lit_walls || scene.units_block || scene.units_peek) && eyes.len() == 1;
        if is_plain
            && board.has_depth()
            && radius <= octants::REACH
            && self.relief.cover(board, block, block.len() as u64 * radius as u64)?
            && self.panorama.suits(board, &self.relief, eye)?
        {
            let outline = &panorama::disc(radius, metric.on(layout.grid));
            self.panorama.gaze(self.cpu, board, &self.relief, eye, outline, block)?;
            survey.steps = block.len() as u32;
            return Ok(Cells { floors: &self.panorama.seen, upright: Upright::new(layout) });
        }
        survey.begin(layout, block)?;
        survey.upright.flip_disc(&mut survey.wanted[0], survey.upright.block(eyes), radius, metric);
        survey.want_surfaces(scene.board, false);
        survey.find_leans(scene)?;
        survey.asked.copy_from(&survey.wanted)?;
        self.sift(scene, viewer, 1)?;
        if lit_walls && scene.board.terrain.any_opaque() {
            self.light_walls(scene, viewer.block);
        }
        Ok(self.survey.answer())
    }

    /// Adds the lit walls, which are among the wanted cells next to those that were seen.
    fn light_walls(&mut self, scene: &Scene, eyes: Block) {
        let (survey, around) = (&mut self.survey, Block::square(Pos::default(), 1).grown(1));
        let seen = Cells { floors: &survey.asked, upright: survey.upright };
        survey.wanted.update(|floor, first, cells| {
            let seen = &seen.floors[floor];
            cells & !seen.read(first) & around.cells().fold(0, |any, at| any | seen.read(first + at))
        });
        let is_seen = &|pos| seen.contains(&scene.board.layout, pos);
        survey.wanted.retain(&survey.upright, &mut |wall| scene.is_lit_wall(eyes, wall, is_seen));
        survey.asked.update(|floor, first, cells| cells | survey.wanted[floor].read(first));
    }

    /// The surfaces that an effect covers. `reach` has no lob.
    #[inline(never)]
    pub fn effect(
        &mut self,
        scene: &Scene,
        origin: Pos,
        reach: &Weapon,
        wedge: Option<&Wedge>,
    ) -> Allocated<Cells<'_>> {
        let (board, layout, survey) = (scene.board, &scene.board.layout, &mut self.survey);
        let (source, columns) = (Block::square(origin, 1), Block::square(layout.column(origin), 1));
        survey.begin(layout, columns.grown(reach.reach()).within(layout.whole()))?;
        let (upright, ground) = (&survey.upright, &mut survey.wanted[0]);
        upright.flip_rings(ground, upright.block(columns), reach);
        if let Some(wedge) = wedge {
            let (centre, halves) = (upright.pos(columns.low), i32::from(layout.grid.is_hex()));
            ground.update(ground.block(), |first, cells| {
                let offset = upright.layout.apart(centre, first);
                let row = wedge.row(offset.y, 2 * reach.reach());
                let (start, end) =
                    ((row.start() - offset.x + halves) >> halves, (row.end() - offset.x) >> halves);
                cells & super::bits::run_in_word(0, start, end)
            });
        }
        survey.want_surfaces(board, false);
        if reach.minds_heights(board) {
            survey
                .wanted
                .retain(&survey.upright, &mut |pos| reach.reaches(board, source, Block::square(pos, 1)));
        }
        survey.asked.copy_from(&survey.wanted)?;
        if reach.needs_sight {
            survey.find_leans(scene)?;
            self.sift(scene, &scene.bare(origin), 1)?;
        }
        Ok(self.survey.answer())
    }

    /// Puts in question some positions over a block of columns, or else `start` and all that are on surfaces. The
    /// scene is one for positions.
    #[inline(never)]
    pub fn want_positions(
        &mut self,
        scene: &Scene,
        columns: Block,
        positions: &mut dyn Iterator<Item = Pos>,
        with_surfaces: bool,
    ) -> Allocated {
        let (board, survey) = (scene.board, &mut self.survey);
        survey.begin(&board.layout, columns)?;
        if with_surfaces {
            survey.want_surfaces(board, true);
        }
        positions.for_each(|pos| survey.want(board, pos));
        survey.find_leans(scene)
    }

    /// Those of the positions in question from which an attacker of `size` hits `target`. Sight is symmetric, so
    /// they follow from what the target sees.
    #[inline(never)]
    pub fn firing_positions(
        &mut self,
        scene: &Scene,
        weapon: &Weapon,
        size: i32,
        target: &Body,
    ) -> Allocated<Option<Cells<'_>>> {
        let (board, survey) = (scene.board, &mut self.survey);
        let (upright, minds_heights) = (survey.upright, weapon.minds_heights(board));
        let around = upright.block(firing_columns(board, weapon, size, target.block));
        if !around.meets(survey.wanted.block()) {
            return Ok(None);
        }
        let block = around.within(survey.wanted.block());
        if !survey.wanted.iter().any(|floor| floor.meets(block)) {
            return Ok(None);
        }
        if minds_heights && weapon.lob.is_some() {
            survey.ask(block, &|_, _| u64::MAX)?;
        } else {
            self.area.reset(block)?;
            upright.flip_rings(&mut self.area, upright.block(touching(board, size, target.block)), weapon);
            survey.ask(block, &|_, first| self.area.read(first))?;
        }
        if minds_heights {
            survey
                .asked
                .retain(&upright, &mut |pos| weapon.reaches(board, Block::square(pos, size), target.block));
        }
        if weapon.needs_sight {
            self.sift(scene, target, size)?;
        }
        Ok(Some(self.survey.answer()))
    }

    /// Keeps in question only the positions that have one of so many targets in their reach, and gives them.
    pub fn keep_in_reach(
        &mut self,
        board: &Board,
        (weapon, size): (&Weapon, i32),
        count: usize,
        target: &dyn Fn(usize) -> Block,
    ) -> Allocated<Cells<'_>> {
        self.vantages
            .plant(board, -1, count, &|entry| (touching(board, size, target(entry)), target(entry).low))?;
        self.vantages.narrow(board, weapon, &mut self.survey);
        Ok(Cells { floors: &self.survey.wanted, upright: self.survey.upright })
    }

    /// The positions of the last answer are no longer in question.
    pub fn settle(&mut self) {
        self.survey.wanted.subtract(&self.survey.asked);
    }

    /// Those of the positions in question at which a viewer sees something of `size`.
    pub fn seen_positions(&mut self, scene: &Scene, viewer: &Body, size: i32) -> Allocated<Cells<'_>> {
        self.survey.asked.copy_from(&self.survey.wanted)?;
        self.sift(scene, viewer, size)?;
        Ok(self.survey.answer())
    }
}

/// An attacker of `size` is as far from the target as its position is from these columns.
#[inline]
fn touching(board: &Board, size: i32, target: Block) -> Block {
    let columns = board.layout.columns(target);
    Block { low: columns.low - Pos::new(size - 1, size - 1), ..columns }
}

/// The columns that hold each position at which an attacker of `size` is wholly on the board and may hit `target`.
#[inline]
pub fn firing_columns(board: &Board, weapon: &Weapon, size: i32, target: Block) -> Block {
    let (reach, whole) =
        (weapon.reach_down(board.highest() - board.elevation(target.low)), board.layout.whole());
    touching(board, size, target)
        .grown(reach)
        .within(Block { high: whole.high - Pos::new(size - 1, size - 1), ..whole })
}
