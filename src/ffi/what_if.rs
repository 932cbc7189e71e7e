//! What a request changes about its unit.

use super::constants::*;
use super::convert::{check_flags, flagged, not_negative, profile_id};
use super::status::Failure;
use super::types::TilemarchRequest;
use crate::{Error, Map, Metric, Mover, UnitId, Weapon};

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
    let reach = request.reach()?;
    // The metric of a view is that of its radius.
    let metric = if request.query == TILEMARCH_QUERY_VISIBLE { Metric::Grid } else { reach.metric };
    if !has(TILEMARCH_REQUEST_AS_WEAPON) && (Weapon { metric, ..reach }) != Weapon::default() {
        let field = "weapon_low, weapon_high, metric, up, down or lob";
        return Err(Failure::MissingFlag { field, flag: "TILEMARCH_REQUEST_AS_WEAPON" });
    }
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
    if has(TILEMARCH_REQUEST_AS_WEAPON) {
        weapon = Weapon { needs_sight: weapon.needs_sight, stationary: weapon.stationary, ..reach };
    }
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
