//! Random boards.

use super::{Dice, Ground, Tactic};
use crate::support::scene::{Area, Cell, Corners, Grid, Profile, Scene, Unit, cell};

/// Which rules a random board may use.
#[derive(Clone, Copy, PartialEq)]
pub enum Rules {
    /// Terrain, floors, units of size 1 and `zone_stops`: what the fastest kernels take.
    Plain,
    All,
}

const CORNERS: [Corners; 3] = [Corners::Strict, Corners::OneSide, Corners::Free];
const TEAMS: [u32; 10] = [0, 0, 1, 1, 2, 3, 4, 8, 64, 255];

impl Dice {
    /// A board of terrain 1 with a random origin.
    pub fn empty(&mut self, grid: Grid, width: i32, height: i32) -> Scene {
        let far = self.pick(&[0, 9, 9, 9, 2_000_000_000]);
        let origin = cell(self.roll(-far..=far), self.roll(-far..=far));
        Scene::plain(grid, Area { origin, width, height })
    }

    pub fn grid(&mut self) -> Grid {
        if self.percent(30) { self.pick(&Grid::ALL[2..]) } else { self.pick(&Grid::ALL[..2]) }
    }

    pub fn small_scene(&mut self, rules: Rules) -> Scene {
        let (width, height) = (self.roll(1..=11), self.roll(1..=11));
        self.scene(width, height, rules)
    }

    /// Terrain ids run from 0, which no profile can enter, to 4.
    pub fn scene(&mut self, width: i32, height: i32, rules: Rules) -> Scene {
        let grid = self.grid();
        let mut scene = self.empty(grid, width, height);
        let (blocked, kinds) = (self.pick(&[0, 5, 10, 20, 35]), self.roll(1..=4));
        scene.terrain.fill_with(|| if self.percent(blocked) { 0 } else { self.roll(1..=kinds) as u16 });
        scene.opaque = self.opaque();
        scene.profiles = self
            .several(1..=3, |dice| (dice.pick(&[0, 1, 9, 255]), dice.profile(rules)))
            .into_iter()
            .collect();
        if self.plays(Tactic::Floors, 100) {
            self.add_floors(&mut scene);
            self.fit_profiles_to_floors(&mut scene, rules);
        }
        let teams = self.several(2..=4, |dice| dice.pick(&TEAMS));
        let pairs = self.several(0..=2, |dice| (dice.pick(&teams), dice.pick(&teams)));
        scene.alliances =
            pairs.into_iter().filter(|(a, b)| a != b).map(|(a, b)| (a.min(b), a.max(b))).collect();
        if rules == Rules::All {
            self.add_features(&mut scene);
            self.add_tactics(&mut scene);
        }
        if scene.upper_floors > 0 {
            self.add_stairs(&mut scene);
        }
        let most = (width * height / self.pick(&[4, 8, 16])).clamp(2, 30);
        self.add_units(&mut scene, most, &teams, rules);
        if rules == Rules::All {
            self.add_ground(&mut scene);
        }
        scene
    }

    fn add_features(&mut self, scene: &mut Scene) {
        if self.percent(35) {
            let (base, rough) = (self.pick(&[0, -2, i16::MIN, i16::MAX - 3]), self.pick(&[20, 100]));
            scene.heights.fill_with(|| base + if self.percent(rough) { self.roll(0..=3) as i16 } else { 0 });
        }
        if self.percent(40) {
            for _ in 0..self.roll(1..=1 + scene.terrain.len() as i32 / 3).min(80) {
                let edit = self.wall(scene, false);
                edit.iter().for_each(|edit| scene.apply(edit));
            }
        }
        if self.percent(30) {
            let links = self.several(1..=6, |dice| (dice.link_ends(scene), dice.link_cost()));
            scene.links.extend(links);
        }
    }

    /// Often between neighbours, or sharing an end with another link, since those make the ties.
    pub fn link_ends(&mut self, scene: &Scene) -> (Cell, Cell) {
        let hub = scene.area.origin.offset(scene.area.width / 2, scene.area.height / 2);
        let one = if self.percent(30) { hub } else { self.spot(scene) };
        let other = if self.percent(40) { self.spot_near(scene, one, 1) } else { self.spot(scene) };
        self.pick(&[(one, other), (other, one)])
    }

    pub fn link_cost(&mut self) -> i32 {
        self.pick(&[1, 1, 2, 2, 3, 4, 10, 1000])
    }

    pub fn opaque(&mut self) -> Vec<u16> {
        self.pick(&[&[][..], &[0], &[0], &[0, 2], &[3]]).to_vec()
    }

    pub fn profile(&mut self, rules: Rules) -> Profile {
        let dearest = self.pick(&[1, 2, 3, 3, 3, 4, 7, 8, 9, 35, 300]);
        let mut costs =
            self.several(3..=5, |dice| if dice.percent(5) { 0 } else { dice.roll(1..=dearest) as u16 });
        costs.splice(..1, [0, if self.percent(70) { 1 } else { dearest as u16 }]);
        let (straight, diagonal) = match self.percent(65) {
            true => (1, 1),
            false => {
                self.pick(&[(2, 2), (3, 3), (2, 3), (10, 14), (985, 1393), (1, 2), (1, 3), (3, 2), (5, 1)])
            }
        };
        let mut profile = Profile {
            costs: if self.percent(15) { Vec::new() } else { costs },
            straight,
            diagonal,
            corners: self.pick(&CORNERS),
            cross_friends: self.percent(70),
            cross_enemies: self.percent(25),
            zone_stops: self.percent(30),
            ..Profile::default()
        };
        if rules == Rules::All {
            profile.climb = self.pick(&[None, None, Some(0), Some(1), Some(2)]);
            profile.drop = self.pick(&[None, None, Some(0), Some(1), Some(2)]);
            profile.climb_cost = self.pick(&[0, 0, 1, 3]);
            profile.zone_leave_cost = self.pick(&[0, 0, 0, 1, 2]);
            profile.headroom = self.pick(&[1, 1, 1, 2, 3]);
            return self.ground_profile(profile);
        }
        profile
    }

    pub fn add_units(&mut self, scene: &mut Scene, most: i32, teams: &[u32], rules: Rules) {
        for key in 0..self.roll(most / 3..=most) as usize {
            let team = self.pick(teams);
            let unit = self.unit(scene, team, rules);
            if unit.absent || scene.has_room(key, unit.body()) {
                scene.units.insert(key, unit);
            }
        }
    }

    /// It may have no room where it stands.
    pub fn unit(&mut self, scene: &Scene, team: u32, rules: Rules) -> Unit {
        let profile = self.profile_number(scene);
        let may_be_large = rules == Rules::All && !scene.grid.is_hex();
        let unit = Unit {
            size: if may_be_large && self.percent(25) { self.pick(&[2, 2, 2, 3, 3, 4, 8]) } else { 1 },
            profile,
            points: self.budget(&scene.profiles[&profile]),
            zone: self.percent(80),
            zone_by_step: rules == Rules::All && self.uses(Ground::ZoneByStep, 70),
            weapon: self.weapon(),
            needs_sight: self.percent(20),
            stationary: self.percent(12),
            absent: self.percent(6),
            ..Unit::new(self.spot(scene), team)
        };
        self.tactical_unit(scene, unit)
    }

    pub fn weapon(&mut self) -> Vec<i32> {
        let weapons: [&[i32]; 10] =
            [&[1], &[1], &[1, 2], &[1, 2], &[2], &[2, 3], &[1, 4], &[], &[5, 7, 8], &[3, 17, 63]];
        let own_cell = self.plays(Tactic::DistanceZero, 50).then_some(0);
        own_cell.into_iter().chain(self.pick(&weapons).iter().copied()).collect()
    }

    pub fn profile_number(&mut self, scene: &Scene) -> u32 {
        self.pick(&scene.profiles.keys().copied().collect::<Vec<_>>())
    }

    /// Usually a team that has a unit.
    pub fn team(&mut self, scene: &Scene) -> u32 {
        let stranger = self.pick(&TEAMS);
        self.pick(&scene.units.values().map(|unit| unit.team).chain([stranger]).collect::<Vec<_>>())
    }

    /// Enough for a few steps, and often at the edge of a wavefront's window.
    pub fn budget(&mut self, profile: &Profile) -> i32 {
        let steps = self.pick(&[0, 1, 2, 3, 3, 4, 4, 5, 6, 6, 7, 8, 9, 14, 15, 16, 17, 40]);
        let entry = if self.percent(60) { profile.costs.get(1).map_or(1, |&cost| cost.into()) } else { 1 };
        let step = (profile.straight as i32).saturating_mul(entry).max(1);
        let change = self.roll(0..=step - 1);
        step.saturating_mul(steps).saturating_add(self.pick(&[0, change]))
    }
}
