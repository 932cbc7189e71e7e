//! Between the C ABI's structs and constants and the Rust API's types.

use super::constants::*;
use super::status::Failure;
use super::types::*;
use crate::error::{check_limit, check_range};
use crate::grid::Layout;
use crate::limits::{MAX_COST, MAX_UNIT_SIZE};
use crate::{
    Area, Cell, EdgeEdit, Error, Grid, Heuristic, Kernels, LinkEdit, Map, Metric, Unit, Visit, WallEdit,
};

/// In the order of the `TILEMARCH_GRID_*` constants, as the like lists below are of theirs.
const GRIDS: [Grid; 6] =
    [Grid::Square4, Grid::Square8, Grid::HexOddR, Grid::HexEvenR, Grid::HexOddQ, Grid::HexEvenQ];

#[inline]
pub fn pick<T: Copy>(name: &'static str, value: u32, choices: &[T]) -> Result<T, Failure> {
    choices.get(value as usize).copied().ok_or(Failure::UnknownValue { name, value })
}

#[inline]
pub fn check_flags(name: &'static str, flags: u32, known: u32) -> Result<(), Failure> {
    if flags & !known == 0 { Ok(()) } else { Err(Failure::UnknownValue { name, value: flags & !known }) }
}

pub fn grid(value: u32) -> Result<Grid, Failure> {
    pick("the grid", value, &GRIDS)
}

pub fn kernels(value: u32) -> Result<Kernels, Failure> {
    pick("kernels", value, &[Kernels::Fastest, Kernels::Portable, Kernels::General])
}

#[inline]
pub fn heuristic(value: u32) -> Result<Heuristic, Failure> {
    use Heuristic::*;
    pick("the heuristic", value, &[Auto, Manhattan, Euclidean, Chebyshev, Octile, None])
}

pub fn metric(value: u32) -> Result<Metric, Failure> {
    use Metric::*;
    pick("the metric", value, &[Grid, Manhattan, Chebyshev, Alternating, Round])
}

#[inline]
pub fn profile_id(profile: u32) -> Result<u8, Error> {
    check_limit("the profile's number", profile.into(), TILEMARCH_MAX_PROFILES - 1).map(|()| profile as u8)
}

#[inline]
pub fn team_id(team: u32) -> Result<u8, Error> {
    check_limit("the team", team.into(), TILEMARCH_MAX_TEAMS - 1).map(|()| team as u8)
}

#[inline]
pub fn not_negative(name: &'static str, value: i32) -> Result<u32, Error> {
    check_range(name, value, 0, MAX_COST.into()).map(|()| value as u32)
}

/// A field that counts only with its flag. A value without the flag is refused, so it is never ignored.
#[inline]
pub fn flagged<T: Default + PartialEq>(
    field: &'static str,
    value: T,
    flag: &'static str,
    is_set: bool,
) -> Result<Option<T>, Failure> {
    if is_set || value == T::default() {
        Ok(is_set.then_some(value))
    } else {
        Err(Failure::MissingFlag { field, flag })
    }
}

pub fn byte(name: &'static str, value: u32) -> Result<u8, Error> {
    check_range(name, value, 0, u8::MAX.into()).map(|()| value as u8)
}

pub fn short(name: &'static str, value: u32) -> Result<u16, Error> {
    check_range(name, value, 0, u16::MAX.into()).map(|()| value as u16)
}

/// A limit in levels, which counts only with its flag.
pub fn levels(
    name: &'static str,
    value: u32,
    flag: &'static str,
    is_set: bool,
) -> Result<Option<u16>, Failure> {
    flagged(name, short(name, value)?, flag, is_set)
}

impl From<TilemarchCell> for Cell {
    #[inline]
    fn from(TilemarchCell { x, y }: TilemarchCell) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for TilemarchCell {
    #[inline]
    fn from(Cell { x, y }: Cell) -> Self {
        Self { x, y }
    }
}

impl From<TilemarchArea> for Area {
    fn from(TilemarchArea { x, y, width, height }: TilemarchArea) -> Self {
        Self { x, y, width, height }
    }
}

impl TilemarchBoard {
    pub(super) fn map(&self) -> Result<Map, Failure> {
        let storey = if self.storey == 0 { Layout::DEFAULT_STOREY.into() } else { self.storey };
        Ok(Map::with_floors(grid(self.grid)?, self.area.into(), self.floors.max(1), storey)?)
    }

    pub(super) fn of(map: &Map) -> Self {
        let Area { x, y, width, height } = map.area();
        let (grid, area) = (map.grid() as u32, TilemarchArea { x, y, width, height });
        Self { struct_size: 0, grid, area, floors: map.floors(), storey: map.storey() }
    }
}

impl TilemarchUnit {
    pub(super) fn unit(&self) -> Result<Unit, Failure> {
        check_flags("a flag of the unit", self.flags, 2 * TILEMARCH_UNIT_HAS_DOWN - 1)?;
        check_limit("a unit's size", self.size.into(), MAX_UNIT_SIZE)?;
        let has = |flag| self.flags & flag != 0;
        Ok(Unit {
            cell: self.cell.into(),
            team: team_id(self.team)?,
            profile: profile_id(self.profile)?,
            move_points: not_negative("move_points", self.move_points)?,
            weapon: self.weapon()?,
            size: self.size.max(1) as u8,
            has_zone: !has(TILEMARCH_UNIT_NO_ZONE),
            absent: has(TILEMARCH_UNIT_ABSENT),
            zone_by_step: has(TILEMARCH_UNIT_ZONE_BY_STEP),
            peeks: has(TILEMARCH_UNIT_PEEKS),
        })
    }

    pub(super) fn of(unit: Unit) -> Self {
        let flags = u32::from(!unit.has_zone) * TILEMARCH_UNIT_NO_ZONE
            + u32::from(unit.weapon.needs_sight) * TILEMARCH_UNIT_NEEDS_SIGHT
            + u32::from(unit.weapon.stationary) * TILEMARCH_UNIT_STATIONARY_WEAPON
            + u32::from(unit.absent) * TILEMARCH_UNIT_ABSENT
            + u32::from(unit.zone_by_step) * TILEMARCH_UNIT_ZONE_BY_STEP
            + u32::from(unit.peeks) * TILEMARCH_UNIT_PEEKS
            + u32::from(unit.weapon.up.is_some()) * TILEMARCH_UNIT_HAS_UP
            + u32::from(unit.weapon.down.is_some()) * TILEMARCH_UNIT_HAS_DOWN;
        Self {
            struct_size: 0,
            flags,
            cell: unit.cell.into(),
            weapon: unit.weapon.distances,
            team: unit.team.into(),
            profile: unit.profile.into(),
            move_points: unit.move_points as i32,
            size: unit.size.into(),
            metric: unit.weapon.metric as u32,
            up: unit.weapon.up.unwrap_or(0).into(),
            down: unit.weapon.down.unwrap_or(0).into(),
            lob: unit.weapon.lob.unwrap_or(0).into(),
        }
    }
}

impl TilemarchWall {
    pub(super) fn check(&self) -> Result<(), Failure> {
        check_flags("a flag of a wall", self.flags, TILEMARCH_EDGE_REMOVE | TILEMARCH_EDGE_ONE_WAY)
    }

    pub(super) fn edit(&self) -> WallEdit {
        let make = if self.flags & TILEMARCH_EDGE_REMOVE == 0 { WallEdit::add } else { WallEdit::remove };
        let edit = make(self.from.into(), self.to.into());
        if self.flags & TILEMARCH_EDGE_ONE_WAY == 0 { edit } else { edit.one_way() }
    }

    /// One of [`Map::walls`].
    pub(super) fn of(wall: WallEdit) -> Self {
        let (from, to) = wall.cells();
        Self { from: from.into(), to: to.into(), flags: TILEMARCH_EDGE_ONE_WAY }
    }
}

impl TilemarchEdge {
    pub(super) fn check(&self) -> Result<(), Failure> {
        check_flags("a flag of an edge", self.flags, TILEMARCH_EDGE_ONE_WAY)?;
        Ok(byte("an edge's kind", self.kind).map(drop)?)
    }

    pub(super) fn edit(&self) -> EdgeEdit {
        let edit = EdgeEdit::set(self.from.into(), self.to.into(), self.kind as u8);
        if self.flags & TILEMARCH_EDGE_ONE_WAY == 0 { edit } else { edit.one_way() }
    }

    /// One of [`Map::edges`].
    pub(super) fn of(edge: EdgeEdit) -> Self {
        let (from, to) = edge.cells();
        Self { from: from.into(), to: to.into(), kind: edge.kind().into(), flags: TILEMARCH_EDGE_ONE_WAY }
    }
}

impl TilemarchLink {
    pub(super) fn check(&self) -> Result<(), Failure> {
        // The kind has more bits than it needs, so that one past 255 is named as such.
        let known = TILEMARCH_EDGE_REMOVE | TILEMARCH_EDGE_ONE_WAY | 0xffff << TILEMARCH_LINK_KIND_SHIFT;
        check_flags("a flag of a link", self.flags, known)?;
        byte("a link's kind", self.flags >> TILEMARCH_LINK_KIND_SHIFT)?;
        if self.flags & TILEMARCH_EDGE_REMOVE == 0 {
            check_range("a link's cost", self.cost, 1, MAX_COST.into())?;
        }
        Ok(())
    }

    pub(super) fn edit(&self) -> LinkEdit {
        let kind = (self.flags >> TILEMARCH_LINK_KIND_SHIFT) as u8;
        match self.flags & TILEMARCH_EDGE_REMOVE {
            0 => LinkEdit::add(self.from.into(), self.to.into(), self.cost as u32).of_kind(kind),
            _ => LinkEdit::remove(self.from.into(), self.to.into()),
        }
    }

    /// One of [`Map::links`].
    pub(super) fn of(link: LinkEdit) -> Self {
        let ((from, to), flags) = (link.cells(), u32::from(link.kind()) << TILEMARCH_LINK_KIND_SHIFT);
        Self { from: from.into(), to: to.into(), cost: link.cost().unwrap_or(0) as i32, flags }
    }
}

impl TilemarchVisit {
    pub(super) fn of(visit: &Visit) -> Self {
        Self { cell: visit.cell.into(), g: visit.g as i32, h: visit.h as i32, f: visit.f as i32 }
    }
}
