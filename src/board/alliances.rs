//! Who is allied with whom.

use super::hash::{Fact, Hash};
use crate::error::{Error, Result};
use crate::memory::{Fallible, mirror_fields};

#[derive(Default)]
pub struct Alliances {
    /// For each team up to the highest that has ever had an ally, one bit for each team.
    allies: Vec<[u64; 4]>,
    pub hash: Hash,
}
mirror_fields!(Alliances { owned: allies; plain: hash });

impl Alliances {
    #[inline]
    pub fn are_friends(&self, team: u8, other: u8) -> bool {
        let allies = self.allies.get(usize::from(team));
        team == other || allies.is_some_and(|allies| allies[usize::from(other / 64)] >> (other % 64) & 1 == 1)
    }

    /// Each alliance, with its lower team first.
    pub fn pairs(&self) -> impl Iterator<Item = (u8, u8)> {
        let teams = (0..=u8::MAX).take(self.allies.len());
        let pairs = teams.clone().flat_map(move |team| teams.clone().map(move |other| (team, other)));
        pairs.filter(|&(team, other)| team < other && self.are_friends(team, other))
    }

    pub fn set(&mut self, team: u8, other: u8, allied: bool) -> Result {
        if team == other {
            return Err(Error::SameTeam(team));
        }
        if self.are_friends(team, other) != allied {
            self.allies.grow_to(usize::from(team.max(other)) + 1, [0; 4])?;
            for (a, b) in [(team, other), (other, team)] {
                self.allies[usize::from(a)][usize::from(b / 64)] ^= 1 << (b % 64);
            }
            self.hash.toggle(Fact::Alliance.at(team.min(other).into(), team.max(other).into()), allied);
        }
        Ok(())
    }
}
