//! The surfaces that an effect covers.

use super::{Answer, Kernels, Mover, Searcher, Shape, Summary};
use crate::board::Weapon;
use crate::error::Result;
use crate::grid::{Block, Cell};
use crate::map::Map;
use crate::memory::Fallible;
use crate::rules::{AreaShape, Wedge};

impl Searcher {
    /// The surfaces that an effect covers, each with the unit on it.
    ///
    /// `reach` gives the distances from `origin`, their metric, `up`, `down` and `needs_sight`. All shapes but a
    /// burst need an `aim` in another column. Of `mover`, only the units that it ignores and a what-if position
    /// count, so [`Mover::team`] will do.
    pub fn area(
        &mut self,
        map: &Map,
        mover: &Mover,
        origin: Cell,
        shape: AreaShape,
        aim: Option<Cell>,
        reach: &Weapon,
    ) -> Result<Answer<'_>> {
        let (board, layout, reach) = (&map.board, &map.board.layout, &Weapon { lob: None, ..*reach });
        self.answer(layout, Shape::AreaWithUnits, |exceptions, work| {
            let supposed = &mut None;
            let scene = mover.scene(map, exceptions, supposed)?;
            let origin = layout.locate("the origin", origin)?;
            reach.check(layout.grid)?;
            let wedge = Wedge::new(layout, origin, shape, aim)?;
            work.area.begin(layout);
            if work.choice.kernels == Kernels::General {
                let source = scene.bare(origin);
                for pos in layout.over_and_under(source.block, reach.reach()).flat_map(Block::cells) {
                    let (cell, offset) =
                        (Block::square(pos, 1), layout.apart(layout.column(origin), layout.column(pos)));
                    if board.is_surface(pos)
                        && wedge.as_ref().is_none_or(|wedge| wedge.holds(offset))
                        && reach.reaches(board, source.block, cell)
                        && (!reach.needs_sight || scene.sees(&source, &scene.target(cell)))
                    {
                        work.area.push(pos, 0, 0)?;
                    }
                }
            } else {
                let cpu = work.sight.cpu;
                work.sight.effect(&scene, origin, reach, wedge.as_ref())?.list(cpu, &mut work.area)?;
                work.count_sight();
            }
            work.units.clear();
            work.units.room_for(work.area.len)?;
            work.units.extend(
                (0..work.area.len).map(|entry| scene.unit_at(work.area.pos(entry)).map(|unit| unit.id)),
            );
            Ok(Summary::default())
        })
    }
}
