//! Between the C ABI's profile, with its lists, and the Rust API's.

use super::constants::*;
use super::convert::{byte, check_flags, levels, not_negative, pick, short};
use super::pointers::{Arena, list};
use super::status::Failure;
use super::types::*;
use crate::error::{check_limit, check_range};
use crate::memory::Fallible;
use crate::{Corners, Crossing, Error, Profile};

impl TilemarchProfile {
    pub(super) unsafe fn profile(&self) -> Result<Profile, Failure> {
        check_flags("a flag of the profile", self.flags, 2 * TILEMARCH_PROFILE_ZONE_BARS - 1)?;
        let has = |flag| self.flags & flag != 0;
        let limit = |name, value, flag_name, flag| levels(name, value, flag_name, has(flag));
        let mut profile = Profile {
            costs: unsafe {
                by_terrain(["costs", "the number of entry costs"], self.costs, self.cost_count)
            }?,
            straight: short("straight", self.straight)?.max(1),
            diagonal: short("diagonal", self.diagonal)?.max(1),
            corners: pick("corners", self.corners, &[Corners::Strict, Corners::OneSide, Corners::Free])?,
            cross_friends: !has(TILEMARCH_PROFILE_FRIENDS_BLOCK),
            cross_enemies: has(TILEMARCH_PROFILE_CROSS_ENEMIES),
            climb: limit("climb", self.climb, "TILEMARCH_PROFILE_HAS_CLIMB", TILEMARCH_PROFILE_HAS_CLIMB)?,
            drop: limit("drop", self.drop, "TILEMARCH_PROFILE_HAS_DROP", TILEMARCH_PROFILE_HAS_DROP)?,
            climb_cost: not_negative("climb_cost", self.climb_cost)?,
            zone_stops: has(TILEMARCH_PROFILE_ZONE_STOPS),
            zone_leave_cost: not_negative("zone_leave_cost", self.zone_leave_cost)?,
            edges: Vec::new(),
            exhausting: unsafe {
                by_terrain(["exhausting", "exhausting_count"], self.exhausting, self.exhausting_count)
            }?,
            pass_only: unsafe {
                by_terrain(["pass_only", "pass_only_count"], self.pass_only, self.pass_only_count)
            }?,
            last_step: has(TILEMARCH_PROFILE_LAST_STEP),
            zone_exhausts: has(TILEMARCH_PROFILE_ZONE_EXHAUSTS),
            zone_bars: has(TILEMARCH_PROFILE_ZONE_BARS),
            risks: unsafe { by_terrain(["risks", "risk_count"], self.risks, self.risk_count) }?,
            zone_leave_risk: byte("zone_leave_risk", self.zone_leave_risk)?,
            headroom: short("headroom", self.headroom)?.max(1),
        };
        check_limit("edge_count", self.edge_count.into(), u8::MAX.into())?;
        for listed in unsafe { list("edges", self.edges, self.edge_count) }? {
            profile.edges.try_push(listed.crossing()?).map_err(Error::from)?;
        }
        Ok(profile)
    }

    /// Its lists are copied to `arena`.
    pub(super) fn of(profile: &Profile, arena: &mut Arena) -> Self {
        let flags = u32::from(!profile.cross_friends) * TILEMARCH_PROFILE_FRIENDS_BLOCK
            + u32::from(profile.cross_enemies) * TILEMARCH_PROFILE_CROSS_ENEMIES
            + u32::from(profile.zone_stops) * TILEMARCH_PROFILE_ZONE_STOPS
            + u32::from(profile.climb.is_some()) * TILEMARCH_PROFILE_HAS_CLIMB
            + u32::from(profile.drop.is_some()) * TILEMARCH_PROFILE_HAS_DROP
            + u32::from(profile.last_step) * TILEMARCH_PROFILE_LAST_STEP
            + u32::from(profile.zone_exhausts) * TILEMARCH_PROFILE_ZONE_EXHAUSTS
            + u32::from(profile.zone_bars) * TILEMARCH_PROFILE_ZONE_BARS;
        Self {
            struct_size: 0,
            flags,
            straight: profile.straight.into(),
            diagonal: profile.diagonal.into(),
            corners: profile.corners as u32,
            climb: profile.climb.unwrap_or(0).into(),
            drop: profile.drop.unwrap_or(0).into(),
            climb_cost: profile.climb_cost as i32,
            zone_leave_cost: profile.zone_leave_cost as i32,
            cost_count: profile.costs.len() as u32,
            costs: arena.copy(&profile.costs, Clone::clone),
            zone_leave_risk: profile.zone_leave_risk.into(),
            edge_count: profile.edges.len() as u32,
            exhausting_count: profile.exhausting.len() as u32,
            pass_only_count: profile.pass_only.len() as u32,
            risk_count: profile.risks.len() as u32,
            headroom: profile.headroom.into(),
            edges: arena.copy(&profile.edges, TilemarchCrossing::of),
            exhausting: arena.copy(&profile.exhausting, Clone::clone),
            pass_only: arena.copy(&profile.pass_only, Clone::clone),
            risks: arena.copy(&profile.risks, Clone::clone),
        }
    }
}

impl TilemarchCrossing {
    fn crossing(&self) -> Result<(u8, Crossing), Failure> {
        check_flags("a flag of a crossing", self.flags, TILEMARCH_CROSSING_EXHAUSTS)?;
        check_range("a kind of edge that a profile lists", self.kind, 1, u8::MAX.into())?;
        let crossing = Crossing {
            extra: not_negative("an edge's extra", self.extra)?,
            entry: Some(short("an edge's entry", self.entry)?).filter(|&entry| entry != 0),
            exhausts: self.flags != 0,
        };
        Ok((self.kind as u8, crossing))
    }

    fn of(&(kind, Crossing { extra, entry, exhausts }): &(u8, Crossing)) -> Self {
        let flags = u32::from(exhausts) * TILEMARCH_CROSSING_EXHAUSTS;
        Self { kind: kind.into(), extra: extra as i32, entry: entry.unwrap_or(0).into(), flags }
    }
}

/// A copy of a list that has at most an item for each terrain id.
unsafe fn by_terrain<T: Copy>(
    [name, length]: [&'static str; 2],
    items: *const T,
    count: u32,
) -> Result<Vec<T>, Failure> {
    check_limit(length, count.into(), 1 << 16)?;
    let (items, mut copy) = (unsafe { list(name, items, count) }?, Vec::new());
    copy.room_for(items.len()).map_err(Error::from)?;
    copy.extend_from_slice(items);
    Ok(copy)
}
