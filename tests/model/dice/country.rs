//! Boards too large for a window, questions that cross them, and edits aimed at the answers.

use super::{Dice, Ground, Rules};
use crate::slow::mover::Mover;
use crate::support::question::{OverlayCell, Query, Question};
use crate::support::scene::{Area, Cell, Corners, Crossing, Edit, Grid, Profile, Scene, Unit};

/// The kind of edge that the profiles of a country take for a road.
const ROAD: u8 = 2;

impl Dice {
    /// Over 64 cells a side, with long barriers, so that the straight line is a poor estimate.
    pub fn country(&mut self, is_uniform: bool) -> Scene {
        let (width, height) = (self.roll(65..=76), self.roll(65..=68));
        let (width, height) = self.pick(&[(width, height), (height, width)]);
        let mut scene =
            if is_uniform { self.open_country(width, height) } else { self.rough_country(width, height) };
        for _ in 0..self.roll(0..=7) {
            let Area { origin, width, height } = self.patch(scene.area, 64);
            let barrier = self.pick(&[Area { origin, width, height: 1 }, Area { origin, width: 1, height }]);
            scene.apply(&Edit::Terrain(barrier, vec![0; barrier.cells().count()]));
        }
        scene
    }

    /// One terrain and some units: what jump point search takes.
    fn open_country(&mut self, width: i32, height: i32) -> Scene {
        let grid = self.pick(&Grid::ALL[..2]);
        let (mut scene, blocked) = (self.empty(grid, width, height), self.pick(&[0, 0, 1, 3, 10, 25]));
        scene.terrain.fill_with(|| u16::from(!self.percent(blocked)));
        let (straight, diagonal) = self.pick(&[(1, 1), (2, 3), (10, 14), (985, 1393), (100, 199), (1, 2)]);
        let any = self.profile(Rules::Plain);
        let (corners, zone_stops) =
            if self.percent(80) { (Corners::Strict, false) } else { (any.corners, any.zone_stops) };
        let costs = vec![0, self.pick(&[1, 1, 1, 3])];
        scene.profiles.insert(0, Profile { costs, straight, diagonal, corners, zone_stops, ..any });
        let crowd = self.pick(&[3, 6, 40]);
        self.add_units(&mut scene, crowd, &[0, 1, 9], Rules::Plain);
        scene
    }

    /// Any rules, but on ground that can mostly be crossed.
    fn rough_country(&mut self, width: i32, height: i32) -> Scene {
        let mut scene = self.scene(width, height, Rules::All);
        for profile in scene.profiles.values_mut() {
            profile.costs.iter_mut().skip(1).for_each(|cost| *cost = (*cost).max(1));
            profile.climb = profile.climb.map(|climb| climb + 1);
            profile.drop = profile.drop.map(|drop| drop + 1);
            if self.uses(Ground::EdgeKinds, 70) {
                profile.edges.insert(ROAD, Crossing { entry: Some(1), ..Crossing::default() });
            }
        }
        scene
    }

    /// A `Path`, `Approach` or `Route` whose ends are far apart, where the board allows.
    pub fn journey(&mut self, scene: &Scene, query: Query, rules: Rules) -> Option<Question> {
        let mut question = self.questions(scene, &[query], 1, rules).pop()?;
        let base = question.clone();
        let mover = Mover::new(scene, &base);
        let is_far = |cell| scene.distance(mover.unit.at, cell) > 30;
        let goals = self.several(8..=8, |dice| dice.spot(scene));
        question.goal = goals.into_iter().find(|&goal| is_far(goal) && mover.fits(goal)).unwrap_or(base.goal);
        if self.percent(80) {
            question.targets.retain(|key| is_far(scene.units[key].at));
        }
        match query {
            Query::Path if self.percent(70) => question.budget = None,
            Query::Path => question.budget = Some(self.budget(mover.profile()).saturating_mul(20)),
            Query::Approach if question.targets.is_empty() && !question.all_enemies => {
                let distant = scene.present().filter(|(_, unit)| is_far(unit.at));
                question.targets.extend(distant.map(|(key, _)| key).take(2));
            }
            _ => {}
        }
        // Labels within a long budget are too many for the model.
        question.safest &= question.budget.is_none();
        Some(question)
    }

    /// Makes some cells of `way` dearer or closed, for one question.
    pub fn overlay_on(&mut self, way: &[Cell]) -> Vec<OverlayCell> {
        self.several(1..=3, |dice| OverlayCell {
            cell: dice.pick(way),
            extra: dice.pick(&[1, 2, 1000]),
            closed: dice.percent(40),
        })
    }

    /// Edits that spoil `way`, which is not empty, or offer a better one.
    pub fn roadworks(&mut self, scene: &Scene, way: &[Cell], rules: Rules) -> Vec<Edit> {
        let index = self.roll(0..=way.len() as i32 - 1) as usize;
        let (on, next) = (way[index], way[(index + 1).min(way.len() - 1)]);
        let (beside, later) = (self.beside(scene, on, 6), self.pick(&way[index..]));
        let is_step = |from, to| scene.grid.distance(from, to) == 1;
        let paint = |cell, terrain| Edit::Terrain(Area::square(cell, 1), vec![terrain]);
        let round = |radius: i32| Area::square(on.offset(-radius, -radius), 2 * radius + 1).cells();
        let round = |radius| round(radius).filter(|&cell| scene.contains(cell));
        match self.roll(0..=if rules == Rules::All { 14 } else { 5 }) {
            0 => vec![paint(on, 0)],
            1 => round(self.roll(1..=2)).map(|cell| paint(cell, 0)).collect(),
            2 => round(self.roll(1..=5)).map(|cell| paint(cell, 1)).collect(),
            3 => {
                let closed: Vec<_> = round(8).filter(|&cell| scene.terrain_at(cell) == 0).collect();
                vec![paint(self.pick(&[&closed[..], &[beside]].concat()), 1)]
            }
            4 => {
                let key = self.key(scene);
                let moved = key.filter(|&key| scene.has_room(key, Area::square(on, scene.units[&key].size)));
                moved.map(|key| Edit::MoveUnit(key, on)).into_iter().collect()
            }
            5 => {
                let (key, team) = (self.roll(40..=45) as usize, self.team(scene));
                let unit = Unit { at: self.spot_near(scene, on, 1), ..self.unit(scene, team, rules) };
                scene.has_room(key, unit.body()).then_some(Edit::Unit(key, unit)).into_iter().collect()
            }
            6 => round(self.roll(0..=2)).map(|cell| paint(cell, self.roll(1..=4) as u16)).collect(),
            7 => {
                let height = scene.heights[scene.index(on)].saturating_add(self.pick(&[-3, -1, 1, 3]));
                vec![Edit::Heights(Area::square(on, 1), vec![height])]
            }
            8 => {
                let level = scene.heights[scene.index(on)];
                round(3).map(|cell| Edit::Heights(Area::square(cell, 1), vec![level])).collect()
            }
            9 if is_step(on, next) => vec![Edit::Edge(on, next, self.pick(&[0, 1, 1, 3]))],
            10 => {
                let road = (0..12).map(|along| (beside.offset(along, 0), beside.offset(along + 1, 0)));
                let road = road.filter(|&(_, to)| scene.contains(to));
                road.flat_map(|(a, b)| [Edit::Edge(a, b, ROAD), Edit::Edge(b, a, ROAD)]).collect()
            }
            11 => vec![Edit::Link(beside, later, Some(self.link_cost()))],
            12 => scene.links.keys().take(2).map(|&(from, to)| Edit::Link(from, to, None)).collect(),
            13 => self.stair(scene),
            _ => {
                let standing = scene.walls.iter().chain(scene.edges.keys());
                let near = standing.filter(|&&(from, _)| scene.distance(from, on) < 9);
                near.map(|&(from, to)| Edit::Edge(from, to, 0)).collect()
            }
        }
    }
}
