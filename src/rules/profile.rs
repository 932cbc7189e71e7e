//! How one class of unit moves.

use crate::error::{Error, Result, check_limit, check_range};
use crate::grid::Grid;
use crate::limits::MAX_COST;
use crate::memory::{Allocated, Mirror, mirror_fields};

/// What a diagonal step needs of the two ways round it, each made of two straight steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Corners {
    /// Both are legal.
    #[default]
    Strict,
    /// One is legal.
    OneSide,
    /// One has no edge that is barred, has an extra or exhausts.
    Free,
}

/// How a profile crosses one kind of edge or link. By default it is as if nothing were there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crossing {
    /// Added to the step or link, unweighted: a fence, a door or a ford.
    pub extra: u32,
    /// Stands in for the entry cost of the cell entered, which must still be passable: a road. It is 1 or more,
    /// and does nothing to a link.
    pub entry: Option<u16>,
    /// Whether the step or link takes all the points that are left: a river.
    pub exhausts: bool,
}

impl Crossing {
    /// Whether it keeps a diagonal step from passing it at a corner.
    #[inline]
    pub(crate) fn fences(self) -> bool {
        self.extra > 0 || self.exhausts
    }

    /// The same, with this `extra`.
    pub fn with_extra(self, extra: u32) -> Self {
        Self { extra, ..self }
    }

    /// The same, with this `entry`.
    pub fn with_entry(self, entry: u16) -> Self {
        Self { entry: Some(entry), ..self }
    }

    /// The same, but it exhausts.
    pub fn exhausting(self) -> Self {
        Self { exhausts: true, ..self }
    }
}

/// How one class of unit moves. A step costs `entry cost x weight + climb_cost x levels risen`.
///
/// Start from [`Profile::new`] or [`Profile::default`], and set the fields that differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// The entry cost of each terrain id. 0 is impassable, and so is a terrain past the end.
    /// If it is empty, each terrain id is its own entry cost.
    pub costs: Vec<u16>,
    /// The weight of a straight or hex step, 1 or more.
    pub straight: u16,
    /// The weight of a diagonal step, 1 or more.
    pub diagonal: u16,
    /// When a diagonal step may cut a corner.
    pub corners: Corners,
    /// Whether friends can be crossed. By default they can.
    pub cross_friends: bool,
    /// Whether enemies can be crossed.
    pub cross_enemies: bool,
    /// The most that one step may rise.
    pub climb: Option<u16>,
    /// The most that one step may fall.
    pub drop: Option<u16>,
    /// Added for each level risen.
    pub climb_cost: u32,
    /// Whether entering an enemy's zone of control ends the move.
    pub zone_stops: bool,
    /// Added to every step that begins in an enemy's zone of control.
    pub zone_leave_cost: u32,
    /// The kinds of edge and link that it may cross, each once and from 1 to 255. Any other but 0 is barred.
    pub edges: Vec<(u8, Crossing)>,
    /// The terrain ids that take all the points left to enter.
    pub exhausting: Vec<u16>,
    /// The terrain ids that can be crossed but not stood on.
    pub pass_only: Vec<u16>,
    /// Whether any step is affordable while a point is left.
    pub last_step: bool,
    /// Whether a step within the zone of one enemy takes all the points left.
    pub zone_exhausts: bool,
    /// Whether a step from a zone into a zone, of one enemy or two, is forbidden.
    pub zone_bars: bool,
    /// The risk of entering each terrain id. It is 0 for a terrain past the end.
    pub risks: Vec<u8>,
    /// The risk of stepping out of one enemy's zone.
    pub zone_leave_risk: u8,
    /// On a board with floors, the levels that a step needs clear above the higher of its ends: 1 or more.
    pub headroom: u16,
}
mirror_fields!(Profile {
    owned: costs, edges, exhausting, pass_only, risks;
    plain: straight, diagonal, corners, cross_friends, cross_enemies, climb, drop, climb_cost, zone_stops,
        zone_leave_cost, last_step, zone_exhausts, zone_bars, zone_leave_risk, headroom
});

impl Default for Profile {
    fn default() -> Self {
        Self {
            costs: Vec::new(),
            straight: 1,
            diagonal: 1,
            corners: Corners::Strict,
            cross_friends: true,
            cross_enemies: false,
            climb: None,
            drop: None,
            climb_cost: 0,
            zone_stops: false,
            zone_leave_cost: 0,
            edges: Vec::new(),
            exhausting: Vec::new(),
            pass_only: Vec::new(),
            last_step: false,
            zone_exhausts: false,
            zone_bars: false,
            risks: Vec::new(),
            zone_leave_risk: 0,
            headroom: 1,
        }
    }
}

impl Profile {
    /// The default profile with these entry costs, one for each terrain id.
    pub fn new(costs: &[u16]) -> Self {
        Self { costs: costs.to_vec(), ..Self::default() }
    }

    #[inline]
    pub(crate) fn entry_cost(&self, terrain: u16) -> u16 {
        let unlisted = if self.costs.is_empty() { terrain } else { 0 };
        self.costs.get(usize::from(terrain)).copied().unwrap_or(unlisted)
    }

    /// `None` if the kind is barred. Like the next two, it needs the order of a map's own profile.
    #[inline]
    pub(crate) fn crossing(&self, kind: u8) -> Option<Crossing> {
        let listed = || self.edges.binary_search_by_key(&kind, |listed| listed.0).ok();
        if kind == 0 { Some(Crossing::default()) } else { listed().map(|place| self.edges[place].1) }
    }

    #[inline]
    pub(crate) fn exhausts(&self, terrain: u16) -> bool {
        self.exhausting.binary_search(&terrain).is_ok()
    }

    #[inline]
    pub(crate) fn is_pass_only(&self, terrain: u16) -> bool {
        self.pass_only.binary_search(&terrain).is_ok()
    }

    #[inline]
    pub(crate) fn risk(&self, terrain: u16) -> u8 {
        self.risks.get(usize::from(terrain)).copied().unwrap_or(0)
    }

    #[inline]
    pub(crate) fn minds_heights(&self) -> bool {
        self.climb.is_some() || self.drop.is_some() || self.climb_cost > 0
    }

    pub(crate) fn minds_corners(&self, grid: Grid) -> bool {
        grid == Grid::Square8 && self.corners != Corners::Free
    }

    #[inline]
    pub(crate) fn minds_zones(&self) -> bool {
        self.zone_stops
            | self.zone_exhausts
            | self.zone_bars
            | (self.zone_leave_cost > 0)
            | (self.zone_leave_risk > 0)
    }

    /// Whether a step can do more to a budget than spend its cost.
    #[inline]
    pub(crate) fn minds_budget(&self) -> bool {
        self.last_step
            || self.zone_exhausts
            || !self.exhausting.is_empty()
            || self.edges.iter().any(|(_, crossing)| crossing.exhausts)
    }

    /// The entry costs that its kinds of edge put in place of a cell's.
    #[inline]
    pub(crate) fn edge_entries(&self) -> impl Iterator<Item = u16> {
        self.edges.iter().filter_map(|(_, crossing)| crossing.entry)
    }

    pub(crate) fn check(&self) -> Result {
        for (name, len) in [
            ("the number of entry costs", self.costs.len()),
            ("the number of exhausting terrains", self.exhausting.len()),
            ("the number of pass_only terrains", self.pass_only.len()),
            ("the number of terrain risks", self.risks.len()),
        ] {
            check_limit(name, len as u64, 1 << 16)?;
        }
        let mut is_listed = [false; 256];
        for &(kind, crossing) in &self.edges {
            check_range("a kind of edge that a profile lists", kind, 1, u8::MAX.into())?;
            check_range("an edge's extra", crossing.extra, 0, MAX_COST.into())?;
            check_range("an edge's entry", crossing.entry.unwrap_or(1), 1, u16::MAX.into())?;
            if std::mem::replace(&mut is_listed[usize::from(kind)], true) {
                return Err(Error::RepeatedKind(kind));
            }
        }
        check_range("straight", self.straight, 1, u16::MAX.into())?;
        check_range("diagonal", self.diagonal, 1, u16::MAX.into())?;
        check_range("headroom", self.headroom, 1, u16::MAX.into())?;
        check_range("climb_cost", self.climb_cost, 0, MAX_COST.into())?;
        check_range("zone_leave_cost", self.zone_leave_cost, 0, MAX_COST.into())
    }

    /// The one form in which a map keeps these settings, so that they have one hash; `None` if this is it.
    pub(crate) fn tidied(&self) -> Allocated<Option<Self>> {
        let rises = |ids: &[u16]| ids.is_sorted_by(|a, b| a < b);
        let is_sorted = self.edges.is_sorted_by_key(|listed| listed.0);
        if is_sorted && rises(&self.exhausting) && rises(&self.pass_only) && self.risks.last() != Some(&0) {
            return Ok(None);
        }
        let mut tidy = Self::default();
        tidy.make_room(self)?;
        tidy.mirror(self);
        // No kind is listed twice, so the number of lower ones is each one's place.
        for &listed in &self.edges {
            tidy.edges[self.edges.iter().filter(|other| other.0 < listed.0).count()] = listed;
        }
        for ids in [&mut tidy.exhausting, &mut tidy.pass_only] {
            ids.sort_unstable();
            ids.dedup();
        }
        tidy.risks.truncate(self.risks.iter().rposition(|&risk| risk != 0).map_or(0, |last| last + 1));
        Ok(Some(tidy))
    }
}
