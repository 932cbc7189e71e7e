//! What a request changes about its unit.

use super::constants::*;
use super::convert::{check_flags, flagged, not_negative, profile_id};
use super::status::Failure;
use super::types::TilemarchRequest;
use crate::{Error, Map, Mover, UnitId};

/// For a request that sets some flag or field of a what-if.
#[inline(never)]
pub fn suppose(mover: &mut Mover, map: &Map, request: &TilemarchRequest) -> Result<(), Failure> {
    let has = |flag| request.flags & flag != 0;
    let move_points = flagged(
        "move_points",
        not_negative("move_points", request.move_points)?,
        "TILEMARCH_REQUEST_AS_MOVE_POINTS",
        has(TILEMARCH_REQUEST_AS_MOVE_POINTS),
    )?;
    let distances = flagged(
        "weapon_low or weapon_high",
        u64::from(request.weapon_high) << 32 | u64::from(request.weapon_low),
        "TILEMARCH_REQUEST_AS_WEAPON",
        has(TILEMARCH_REQUEST_AS_WEAPON),
    )?;
    let (on, off) = (request.weapon_flags_on, request.weapon_flags_off);
    check_flags(
        "a flag of the weapon",
        on | off,
        TILEMARCH_UNIT_NEEDS_SIGHT | TILEMARCH_UNIT_STATIONARY_WEAPON,
    )?;
    if request.unit == 0 {
        return Err(Error::NeedsUnit("a what-if").into());
    }

    let mut weapon = map.unit(UnitId(request.unit))?.weapon;
    weapon.distances = distances.unwrap_or(weapon.distances);
    for (setting, flag, name) in [
        (&mut weapon.needs_sight, TILEMARCH_UNIT_NEEDS_SIGHT, "TILEMARCH_UNIT_NEEDS_SIGHT"),
        (&mut weapon.stationary, TILEMARCH_UNIT_STATIONARY_WEAPON, "TILEMARCH_UNIT_STATIONARY_WEAPON"),
    ] {
        if on & off & flag != 0 {
            return Err(Failure::OnAndOff(name));
        }
        *setting = (*setting || on & flag != 0) && off & flag == 0;
    }
    *mover = mover.with_weapon(weapon);
    if has(TILEMARCH_REQUEST_AS_START) {
        *mover = mover.standing_at(request.start.into());
    }
    if has(TILEMARCH_REQUEST_AS_PROFILE) {
        *mover = mover.with_profile(profile_id(request.profile)?);
    }
    if let Some(points) = move_points {
        *mover = mover.with_move_points(points);
    }
    Ok(())
}
