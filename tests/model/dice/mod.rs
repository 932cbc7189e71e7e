//! Seeded random boards, questions and edits.

mod country;
mod edits;
mod floors;
mod ground;
mod questions;
mod scenes;
mod tactics;

use crate::support::scene::{Area, Cell};
use std::ops::RangeInclusive;

pub use ground::Ground;
pub use scenes::Rules;
pub use tactics::Tactic;

pub struct Dice {
    rng: fastrand::Rng,
    pub seed: u64,
    /// The ground rules that `Rules::All` may use.
    pub ground: Vec<Ground>,
    /// Floors, and the rules of reach and sight, that a board may use.
    pub tactics: Vec<Tactic>,
}

fn setting<T: std::str::FromStr>(name: &str) -> Option<T> {
    let text = std::env::var(name).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{name} must be a number, not {text:?}")))
}

/// Whether the run is long enough for a test to insist that it met every situation it is there for.
pub fn is_full_run() -> bool {
    setting::<u64>("TILEMARCH_SEED").is_none() && setting("TILEMARCH_CASES").unwrap_or(1.0) >= 1.0
}

/// One `Dice` for each board of a test.
pub fn seeds(count: u32) -> impl Iterator<Item = Dice> {
    let count = (f64::from(count) * setting("TILEMARCH_CASES").unwrap_or(1.0)).ceil() as u64;
    let seeds = setting("TILEMARCH_SEED").map_or(0..count, |seed| seed..seed + 1);
    seeds.map(|seed| {
        let rules = &mut fastrand::Rng::with_seed(!seed);
        let (ground, tactics) = (Ground::some(rules), Tactic::some(rules));
        Dice { rng: fastrand::Rng::with_seed(seed), seed, ground, tactics }
    })
}

impl Drop for Dice {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("To run this board alone, set TILEMARCH_SEED={}", self.seed);
        }
    }
}

impl Dice {
    pub fn roll(&mut self, range: RangeInclusive<i32>) -> i32 {
        self.rng.i32(range)
    }

    pub fn percent(&mut self, chance: i32) -> bool {
        self.roll(0..=99) < chance
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.roll(0..=choices.len() as i32 - 1) as usize].clone()
    }

    pub fn several<T>(&mut self, count: RangeInclusive<i32>, mut make: impl FnMut(&mut Dice) -> T) -> Vec<T> {
        (0..self.roll(count)).map(|_| make(self)).collect()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.rng.shuffle(items);
    }

    /// A cell of the area, often on its edge.
    pub fn cell(&mut self, area: Area) -> Cell {
        let mut along = |length: i32| match self.roll(0..=11) {
            0 => 0,
            1 => length - 1,
            _ => self.roll(0..=length - 1),
        };
        area.origin.offset(along(area.width), along(area.height))
    }

    /// A cell of the area within `radius` of `centre`, which is in it.
    pub fn near(&mut self, area: Area, centre: Cell, radius: i32) -> Cell {
        let mut cells = std::iter::repeat_with(|| {
            centre.offset(self.roll(-radius..=radius), self.roll(-radius..=radius))
        });
        cells.find(|&cell| area.contains(cell)).expect("it never ends")
    }

    /// A part of the area.
    pub fn patch(&mut self, area: Area, longest: i32) -> Area {
        let (width, height) =
            (self.roll(1..=longest.min(area.width)), self.roll(1..=longest.min(area.height)));
        let origin =
            self.cell(Area { width: area.width - width + 1, height: area.height - height + 1, ..area });
        Area { origin, width, height }
    }
}
