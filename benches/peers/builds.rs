//! One workload on this build of the library, against the same on another.

use crate::support::build::Build;
use crate::support::timing::Contest;
use anyhow::Result;
use std::time::Duration;

const SIDES: [Build; 2] = [Build::Ours, Build::Other];

/// The contest as each of `SIDES` made it. Only their own rounds are run.
pub struct Builds(Vec<Box<dyn Contest>>);

impl Builds {
    pub fn new(make: impl Fn() -> Result<Box<dyn Contest>>) -> Result<Self> {
        let mut builds = Self(vec![]);
        for build in SIDES {
            builds.0.push(build.run(&make)?);
        }
        Ok(builds)
    }

    /// An untimed round comes first, so that neither side starts on the caches that the other left.
    fn round(&mut self, side: usize) -> Duration {
        SIDES[side].run(|| {
            self.0[side].our_round();
            self.0[side].our_round()
        })
    }
}

impl Contest for Builds {
    fn queries(&self) -> usize {
        self.0[0].queries()
    }

    fn check(&mut self) {
        SIDES.into_iter().zip(&mut self.0).for_each(|(build, contest)| build.run(|| contest.check()));
    }

    fn our_round(&mut self) -> Duration {
        self.round(0)
    }

    fn other_round(&mut self) -> Duration {
        self.round(1)
    }
}

impl Drop for Builds {
    fn drop(&mut self) {
        SIDES.into_iter().zip(self.0.drain(..)).for_each(|(build, contest)| build.run(|| drop(contest)));
    }
}
