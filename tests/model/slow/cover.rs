//! Cover against shooters.

use super::listed;
use super::mover::Mover;
use super::sight::sees;
use crate::support::question::{Entry, Reply};
use crate::support::scene::{Area, Cell, Scene, Unit};
use std::collections::BTreeMap;
use tilemarch::ffi::TILEMARCH_MARK_STOP;

impl Scene {
    /// The level of the side between a cell and its neighbour.
    fn level(&self, cell: Cell, across: Cell) -> u8 {
        let edges =
            [self.edge(cell, across), self.edge(across, cell)].map(|kind| self.cover.edges.get(&kind));
        let terrain = self.is_surface(across).then(|| self.cover.terrain.get(&self.terrain_at(across)));
        edges.into_iter().chain(terrain).flatten().copied().max().unwrap_or(0)
    }

    fn cover_against(&self, body: Area, shooter: Cell) -> u8 {
        let grid = self.grid;
        let sides = body.cells().flat_map(|cell| grid.neighbours(cell).map(move |across| (cell, across)));
        let outer = sides.filter(|&(cell, across)| {
            grid.share_a_side(cell, across) && !body.contains(across) && self.contains(across)
        });
        // A centre is beyond a side's line if it is closer to the cell across it.
        let square = |cell| {
            let arrow = grid.arrow(self.column(shooter), self.column(cell));
            grid.dot(arrow, arrow)
        };
        let facing = outer.filter(|&(cell, across)| square(across) < square(cell));
        facing.map(|(cell, across)| self.level(cell, across)).max().unwrap_or(0)
    }
}

impl Mover<'_> {
    /// The cover at a stop against one shooter, if that sees the mover there.
    fn cover_from(&self, stop: Cell, shooter: &Unit) -> Option<u8> {
        let (scene, exposed) = (self.scene, self.scene.places(&self.unit, stop));
        let eyes = scene.places(shooter, shooter.at).into_iter();
        let seeing = eyes.filter(|&eye| exposed.iter().any(|&place| sees(scene, eye, place)));
        seeing
            .map(|eye| scene.cover_against(self.body(stop), if shooter.size > 1 { shooter.at } else { eye }))
            .min()
    }

    pub fn cover(&self, budget: i64) -> Reply {
        let mut shooters = BTreeMap::from_iter(self.targets());
        shooters.retain(|&key, _| Some(key) != self.question.unit);
        listed(self.stops(&self.reach(budget)).into_iter().map(|(stop, _)| {
            let levels: Vec<_> =
                shooters.values().filter_map(|shooter| self.cover_from(stop, shooter)).collect();
            let least = levels.iter().copied().min().unwrap_or(0);
            Entry { risk: levels.len() as i64, marks: TILEMARCH_MARK_STOP, ..Entry::new(stop, least.into()) }
        }))
    }
}
