//! The leaps of a wave. Each is taken once, when its near end is first reached.

use super::MEMORY;
use crate::cpu::Lanes;
use crate::rules::sheet::Extras;
use crate::search::frame::{Frame, Rows};

#[derive(Default)]
pub struct Leaps {
    /// The near ends of those not yet taken, and of those just taken.
    untaken: Rows,
    taken: Rows,
    /// The far ends that each of the next few levels is to add, each at its level modulo `MEMORY`. One that comes
    /// round again adds nothing new.
    landings: [Rows; MEMORY],
}

/// Which way a wave takes leaps, and the most levels of one that it takes.
#[derive(Clone, Copy)]
pub struct Heading {
    pub is_back: bool,
    pub longest: u8,
}

impl Leaps {
    #[inline(never)]
    pub fn begin(&mut self, extras: &Extras, is_back: bool) {
        self.untaken.0.copy_from_slice(&extras.leap_ends[usize::from(is_back)].0[..32]);
        self.landings = Default::default();
    }

    /// Takes those from the cells that a level can leave, and returns what they add to the next.
    #[inline(always)]
    pub fn advance<L: Lanes, const N: usize>(
        &mut self,
        extras: &Extras,
        heading: Heading,
        leaving: Frame<L, N>,
        level: usize,
    ) -> Frame<L, N> {
        let untaken = Frame::load(&self.untaken.0);
        if leaving.meets(untaken) {
            (leaving & untaken).store(&mut self.taken.0);
            (untaken - leaving).store(&mut self.untaken.0);
            self.take(extras, heading, level);
        }
        Frame::load(&self.landings[(level + 1) % MEMORY].0)
    }

    /// It calls nothing, so that the wave's vectors stay in their registers.
    #[inline(always)]
    fn take(&mut self, extras: &Extras, Heading { is_back, longest }: Heading, level: usize) {
        for leap in extras.leaps.iter().filter(|leap| leap.levels <= longest) {
            let [near, far] = if is_back { [leap.to, leap.from] } else { [leap.from, leap.to] };
            let is_taken = self.taken.0[near.y as usize % 32] >> (near.x as u32 % 32) & 1;
            self.landings[(level + usize::from(leap.levels)) % MEMORY].0[far.y as usize % 32] |=
                is_taken << (far.x as u32 % 32);
        }
    }
}
