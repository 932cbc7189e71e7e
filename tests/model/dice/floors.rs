//! Upper floors: buildings with few stairs or many, and heaps of surfaces at any height.

use super::{Dice, Rules};
use crate::support::scene::{Area, Cell, Edit, Scene, cell};

impl Dice {
    /// Puts floors of open air over a board of one.
    pub fn add_air(&mut self, scene: &mut Scene, floors: i32) {
        let Area { origin, height, .. } = scene.area;
        // Either end of the range of y is next to another floor's.
        let y = if origin.y.abs() < 10 { origin.y } else { self.pick(&[-32768, 32768 - height]) };
        let size = scene.terrain.len() * floors as usize;
        scene.area.origin = cell(origin.x, y);
        (scene.upper_floors, scene.storey) =
            (floors - 1, self.pick(&[None, Some(2), Some(2), Some(3), Some(5)]));
        scene.terrain.resize(size, 0);
        scene.heights.resize(size, 0);
    }

    /// Floors of the terrains that the ground has.
    pub fn add_floors(&mut self, scene: &mut Scene) {
        let ground = scene.terrain.clone();
        let floors = if ground.len() <= 16 && self.percent(20) { 16 } else { self.pick(&[2, 2, 2, 3, 3, 4]) };
        let most = if ground.len() > 1000 { self.pick(&[2, 2, 3]) } else { floors };
        self.add_air(scene, floors.min(most));
        if self.percent(25) {
            let share = self.pick(&[10, 40, 90]);
            scene.terrain[ground.len()..]
                .fill_with(|| if self.percent(share) { self.pick(&ground) } else { 0 });
            return;
        }
        for _ in 0..self.roll(1..=2 + ground.len() as i32 / 100).min(12) {
            let longest = self.pick(&[3, 6, 12, 50]);
            let mut plan = self.patch(scene.area, longest);
            // A building may begin in the air, as a bridge does.
            for floor in self.pick(&[1, 1, 1, scene.upper_floors])..=self.roll(1..=scene.upper_floors) {
                let area = Area { origin: scene.on_floor(plan.origin, floor), ..plan };
                scene.apply(&Edit::Terrain(area, area.cells().map(|_| self.pick(&ground)).collect()));
                plan = if self.percent(60) { plan } else { self.patch(plan, longest) };
            }
        }
    }

    pub fn add_stairs(&mut self, scene: &mut Scene) {
        let many = (scene.terrain.len() as i32 / 25).max(3);
        for _ in 0..self.pick(&[0, 1, 2, 3, many, many]) {
            self.stair(scene).iter().for_each(|edit| scene.apply(edit));
        }
    }

    /// Steps of one level that lead down from an upper surface, on the floor below and open above.
    pub fn stair(&mut self, scene: &Scene) -> Vec<Edit> {
        let spots = self.several(6..=6, |dice| dice.spot(scene));
        let Some(head) = spots.into_iter().find(|&spot| scene.floor(spot) > 0) else { return Vec::new() };
        let (mut edits, mut above, way) = (Vec::new(), head, self.roll(0..=11) as usize);
        for fall in 1..scene.storey().min(6) {
            let onward: Vec<_> =
                scene.grid.neighbours(above).filter(|&next| scene.grid.share_a_side(above, next)).collect();
            above = onward[way % onward.len()];
            if !scene.contains(above) {
                break;
            }
            let tread = Area::square(scene.on_floor(above, scene.floor(head) - 1), 1);
            let height =
                scene.heights[scene.index(head)].saturating_add((scene.storey() - fall).min(99) as i16);
            edits.extend([Edit::Terrain(tread, vec![1]), Edit::Heights(tread, vec![height])]);
            edits.extend(self.percent(90).then(|| Edit::Terrain(Area::square(above, 1), vec![0])));
        }
        edits
    }

    /// Without limits to a step, any rim of a floor is a stair.
    pub fn fit_profiles_to_floors(&mut self, scene: &mut Scene, rules: Rules) {
        for profile in scene.profiles.values_mut() {
            if self.percent(if rules == Rules::Plain { 80 } else { 50 }) {
                (profile.climb, profile.drop) = (Some(1), self.pick(&[Some(1), Some(1), Some(5), None]));
            }
            profile.headroom = self.pick(&[1, 1, 1, 1, 2, 2, 3, 4, 65535]);
            if !profile.costs.is_empty() && self.percent(10) {
                // It opens the ground's terrain 0, and not the air.
                profile.costs[0] = 1;
            }
            if self.percent(if rules == Rules::Plain { 60 } else { 30 }) {
                profile.costs.iter_mut().for_each(|cost| *cost = (*cost).min(3));
                (profile.straight, profile.diagonal, profile.climb_cost) = (1, 1, 0);
            }
        }
    }

    /// A cell of a column, and nearly always a surface.
    fn level(&mut self, scene: &Scene, column: Cell) -> Cell {
        if scene.upper_floors == 0 {
            return column;
        }
        let any = self.percent(6);
        self.pick(&Vec::from_iter(scene.stack(column).filter(|&cell| any || scene.is_surface(cell))))
    }

    /// A cell on any floor.
    pub fn spot(&mut self, scene: &Scene) -> Cell {
        let column = self.cell(scene.area);
        self.level(scene, column)
    }

    /// A cell on any floor within `radius` columns of `centre`.
    pub fn spot_near(&mut self, scene: &Scene, centre: Cell, radius: i32) -> Cell {
        let column = self.near(scene.area, scene.column(centre), radius);
        self.level(scene, column)
    }

    /// A cell within `radius` of `centre`, on its floor.
    pub fn beside(&mut self, scene: &Scene, centre: Cell, radius: i32) -> Cell {
        self.near(scene.floor_area(scene.floor(centre)), centre, radius)
    }
}
