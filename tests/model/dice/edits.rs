//! Random edits that the library must accept.

use super::{Dice, Rules};
use crate::support::scene::{Area, Edit, Scene, Unit};

impl Dice {
    pub fn edit(&mut self, scene: &Scene, rules: Rules) -> Edit {
        std::iter::repeat_with(|| self.try_edit(scene, rules)).flatten().next().expect("it never ends")
    }

    fn try_edit(&mut self, scene: &Scene, rules: Rules) -> Option<Edit> {
        if rules == Rules::All && self.percent(30) {
            return self.ground_edit(scene);
        }
        if self.percent(10) {
            return self.tactical_edit(scene);
        }
        let longest = self.pick(&[1, 1, 1, 3, 40]);
        let floor = self.roll(0..=scene.upper_floors);
        let patch = self.patch(scene.floor_area(floor), longest);
        Some(match self.roll(0..=if rules == Rules::All { 17 } else { 12 }) {
            0..=3 => {
                Edit::Terrain(patch, patch.cells().map(|_| self.pick(&[0, 0, 1, 1, 1, 2, 3, 4, 9])).collect())
            }
            4..=6 => {
                let (key, to) = (self.key(scene)?, self.spot(scene));
                let body = Area::square(to, scene.units[&key].size);
                scene.has_room(key, body).then_some(Edit::MoveUnit(key, to))?
            }
            7 | 8 if self.percent(30) => {
                let key = self.key(scene)?;
                let unit = Unit { absent: !scene.units[&key].absent, ..scene.units[&key].clone() };
                (unit.absent || scene.has_room(key, unit.body())).then_some(Edit::Unit(key, unit))?
            }
            7 | 8 => {
                let (key, team) = (self.roll(0..=15) as usize, self.team(scene));
                let unit = self.unit(scene, team, rules);
                scene.has_room(key, unit.body()).then_some(Edit::Unit(key, unit))?
            }
            9 => Edit::RemoveUnit(self.key(scene)?),
            10 => Edit::Profile(self.pick(&[0, 1, 9, 255]), self.profile(rules)),
            11 => {
                let (a, b) = (self.team(scene), self.team(scene));
                (a != b).then(|| Edit::Alliance(a, b, !scene.alliances.contains(&(a.min(b), a.max(b)))))?
            }
            12 => Edit::Opaque(self.opaque()),
            13 => {
                let roughness = self.pick(&[0, 2, scene.storey()]);
                Edit::Heights(
                    patch,
                    patch.cells().map(|_| self.roll(-roughness..=roughness) as i16).collect(),
                )
            }
            14 | 15 => {
                let remove = self.percent(50);
                self.wall(scene, remove)?
            }
            _ => {
                let fresh = self.link_ends(scene);
                let (from, to) = self.pick(&scene.links.keys().copied().chain([fresh]).collect::<Vec<_>>());
                Edit::Link(from, to, self.percent(55).then(|| self.link_cost()))
            }
        })
    }

    pub fn wall(&mut self, scene: &Scene, remove: bool) -> Option<Edit> {
        let from = self.spot(scene);
        let mut sides = vec![(from, self.beside(scene, from, 1))];
        sides.extend(scene.walls.iter().filter(|_| remove));
        let (from, to) = self.pick(&sides);
        scene.grid.share_a_side(from, to).then(|| Edit::Wall { from, to, one_way: self.percent(30), remove })
    }
}
