//! The weapon of a unit, and the one that a request describes for a what-if or an area.

use super::constants::*;
use super::convert::{levels, metric, short};
use super::status::Failure;
use super::types::{TilemarchRequest, TilemarchUnit};
use crate::{Error, Weapon};

fn lob(value: u32) -> Result<Option<u16>, Error> {
    Ok(Some(short("lob", value)?).filter(|&lob| lob != 0))
}

impl TilemarchUnit {
    pub(super) fn weapon(&self) -> Result<Weapon, Failure> {
        let has = |flag| self.flags & flag != 0;
        Ok(Weapon {
            distances: self.weapon,
            needs_sight: has(TILEMARCH_UNIT_NEEDS_SIGHT),
            stationary: has(TILEMARCH_UNIT_STATIONARY_WEAPON),
            metric: metric(self.metric)?,
            up: levels("up", self.up, "TILEMARCH_UNIT_HAS_UP", has(TILEMARCH_UNIT_HAS_UP))?,
            down: levels("down", self.down, "TILEMARCH_UNIT_HAS_DOWN", has(TILEMARCH_UNIT_HAS_DOWN))?,
            lob: lob(self.lob)?,
        })
    }
}

impl TilemarchRequest {
    /// A weapon that neither needs sight nor is stationary.
    pub(super) fn reach(&self) -> Result<Weapon, Failure> {
        let has = |flag| self.flags & flag != 0;
        Ok(Weapon {
            distances: u64::from(self.weapon_high) << 32 | u64::from(self.weapon_low),
            metric: metric(self.metric)?,
            up: levels("up", self.up, "TILEMARCH_REQUEST_HAS_UP", has(TILEMARCH_REQUEST_HAS_UP))?,
            down: levels("down", self.down, "TILEMARCH_REQUEST_HAS_DOWN", has(TILEMARCH_REQUEST_HAS_DOWN))?,
            lob: lob(self.lob)?,
            ..Weapon::default()
        })
    }
}
