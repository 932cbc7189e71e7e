//! Random numbers that no update of a crate can change.

/// One step of SplitMix64.
pub fn scramble(value: u64) -> u64 {
    let mix = |value: u64, shift: u32, factor: u64| (value ^ value >> shift).wrapping_mul(factor);
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    mix(mix(mix(value, 30, 0xbf58_476d_1ce4_e5b9), 27, 0x94d0_49bb_1331_11eb), 31, 1)
}

pub struct Dice(pub u64);

impl Dice {
    /// From `low` to `high`, both included.
    pub fn roll(&mut self, low: i32, high: i32) -> i32 {
        self.0 = scramble(self.0);
        low + ((self.0 >> 16) % (high - low + 1) as u64) as i32
    }

    pub fn one_in(&mut self, count: i32) -> bool {
        self.roll(1, count) == 1
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.roll(1, choices.len() as i32) as usize - 1].clone()
    }

    /// From `low` to `high` things.
    pub fn several<T>(&mut self, low: i32, high: i32, mut draw: impl FnMut(&mut Dice) -> T) -> Vec<T> {
        (0..self.roll(low, high)).map(|_| draw(self)).collect()
    }
}
