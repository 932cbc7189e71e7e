//! What can be seen.

use super::{Answer, Kernels, Mover, Outcome, Searcher, Shape, Summary, Target, Work};
use crate::error::{Result, check_limit};
use crate::grid::Block;
use crate::limits::MAX_RADIUS;
use crate::map::Map;
use crate::rules::sees;

impl Searcher {
    /// Whether the mover sees `target`: the outcome is `Seen` or `Hidden`. It needs no profile.
    pub fn sight(&mut self, map: &Map, mover: &Mover, target: Target) -> Result<Answer<'_>> {
        self.answer(&map.board.layout, Shape::Path, |exceptions, _| {
            let eyes = mover.eyes(&map.board, exceptions)?;
            let seen =
                target.block(&map.board, exceptions)?.is_some_and(|target| sees(&map.board, eyes, target));
            Ok(Summary::of(if seen { Outcome::Seen } else { Outcome::Hidden }))
        })
    }

    /// The cells within `radius` that the mover sees, its own among them. It needs no profile.
    pub fn visible(&mut self, map: &Map, mover: &Mover, radius: u32) -> Result<Answer<'_>> {
        let (board, layout) = (&map.board, &map.board.layout);
        self.answer(layout, Shape::Area, |exceptions, work| {
            let eyes = mover.eyes(board, exceptions)?;
            let longest_side = layout.width.max(layout.height) as u32 - 1;
            let reach = radius.min(longest_side);
            if reach > MAX_RADIUS {
                check_limit("the radius", radius.into(), MAX_RADIUS)?;
            }
            work.area.begin(layout);
            if work.choice.kernels != Kernels::General {
                let cpu = work.sight.cpu;
                work.sight.view(board, eyes, radius)?.list(cpu, &mut work.area)?;
                work.count_sight();
                return Ok(Summary::default());
            }
            for pos in layout.clip(eyes.grown(reach as i32)).cells() {
                let cell = Block::square(pos, 1);
                if layout.gap(eyes, cell) <= radius && sees(board, eyes, cell) {
                    work.area.push(pos, 0, 0)?;
                }
            }
            Ok(Summary::default())
        })
    }
}

impl Work {
    /// Adds the work of casting shadows to `visited`.
    #[inline]
    pub(super) fn count_sight(&mut self) {
        self.scratch.visited = self.scratch.visited.saturating_add(self.sight.take_steps());
    }
}
