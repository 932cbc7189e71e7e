//! A map's profiles, each with its tables and its preparation.

use super::Map;
use super::edit::Effect;
use crate::board::record::{Value, choices, record};
use crate::board::{Board, Fact, Hash, Layer, Revision};
use crate::error::{Error, Result};
use crate::grid::Block;
use crate::memory::{Allocated, Fallible, Mirror, mirror_fields};
use crate::rules::{Corners, Crossing, Patched, Profile, Roster, Rules, Tables};
use crate::search::{Aids, Allowance, Prepared, buckets, jump};

choices!(Corners, "corner rule" { 0: Corners::Strict, 1: Corners::OneSide, 2: Corners::Free });
record!(Profile, "profile field", Profile::default();
    1: costs, 2: straight, 3: diagonal, 4: corners, 5: cross_friends, 6: cross_enemies, 7: climb, 8: drop,
    9: climb_cost, 10: zone_stops, 11: zone_leave_cost, 12: edges, 13: exhausting, 14: pass_only, 15: last_step,
    16: zone_exhausts, 17: zone_bars, 18: risks, 19: zone_leave_risk, 20: headroom);
record!(Crossing, "crossing field", Crossing::default(); 1: extra, 2: entry, 3: exhausts);

/// Whether a profile has been prepared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preparation {
    /// It has not.
    #[default]
    None = 0,
    /// Queries use its preparation.
    Ready,
    /// An edit has outdated it beyond a quick repair. Queries are still right, but may be slower.
    Stale,
}

#[derive(Default)]
pub struct Compiled {
    is_set: bool,
    pub tables: Tables,
    pub aids: Aids,
    preparation: Preparation,
    /// What is left to the edit in hand.
    allowance: Allowance,
    /// When it was last set or prepared.
    revision: Revision,
    hash: Hash,
}
mirror_fields!(Compiled { owned: tables, aids; plain: is_set, preparation, allowance, revision, hash });

impl Compiled {
    /// Follows one part of an edit, which may be its first.
    #[inline(always)]
    pub(super) fn patch(&mut self, board: &Board, layer: Layer, block: Block, is_first: bool) {
        let patched = self.tables.patch(board, layer, block);
        self.aids.patch(board, &self.tables, layer, block, patched);
        if layer != Layer::Units && self.preparation == Preparation::Ready {
            if is_first {
                self.allowance = Allowance::default();
            }
            // Taking a floor away makes headroom, even if nobody could walk on it.
            if layer != Layer::Terrain || patched.eased || board.layout.has_floors() {
                self.repair(board, layer, block);
            }
        }
    }

    #[inline(never)]
    fn repair(&mut self, board: &Board, layer: Layer, block: Block) {
        if self.aids.prepared.repair((board, &self.tables), (layer, block), &mut self.allowance).is_err() {
            self.outdate();
        }
    }

    fn set_ready(&mut self) {
        (self.preparation, self.revision) = (Preparation::Ready, Revision::fresh());
    }

    fn outdate(&mut self) {
        if self.preparation == Preparation::Ready {
            (self.preparation, self.aids.prepared) = (Preparation::Stale, Prepared::default());
        }
    }
}

/// A profile that a copy unsets keeps its memory, so that the next copy allocates nothing.
#[derive(Default)]
pub struct Profiles(Vec<Compiled>);

impl Roster for Profiles {
    fn tables(&self, profile: u8) -> &Tables {
        &self.0[usize::from(profile)].tables
    }
}

impl Profiles {
    #[inline]
    pub fn get(&self, profile: u8) -> Result<&Compiled> {
        self.0
            .get(usize::from(profile))
            .filter(|compiled| compiled.is_set)
            .ok_or(Error::UnknownProfile(profile))
    }

    #[inline]
    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Compiled> {
        self.0.iter_mut().filter(|compiled| compiled.is_set)
    }

    fn grow_to(&mut self, len: usize) -> Allocated {
        self.0.room_for(len)?;
        self.0.resize_with(len.max(self.0.len()), Compiled::default);
        Ok(())
    }

    pub(super) fn hash(&self) -> Hash {
        self.0.iter().filter(|compiled| compiled.is_set).map(|compiled| compiled.hash).sum()
    }

    pub(super) fn make_room(&mut self, source: &Self) -> Allocated {
        self.grow_to(source.0.len())?;
        self.0
            .iter_mut()
            .zip(&source.0)
            .filter(|(_, from)| from.is_set)
            .try_for_each(|(to, from)| to.make_room(from))
    }

    /// Copies the profiles of `source`. On the same ground, one of the same revision has the same tables already.
    pub(super) fn catch_up(&mut self, source: &Self, same_ground: bool) {
        for (number, to) in self.0.iter_mut().enumerate() {
            match source.0.get(number) {
                Some(from) if from.is_set => {
                    if !(same_ground && to.is_set && to.revision == from.revision) {
                        to.mirror(from);
                    }
                }
                _ => to.is_set = false,
            }
        }
    }
}

impl Map {
    /// What the kernels keep for the profile of a mover on this map.
    #[inline(always)]
    pub(crate) fn aids(&self, rules: &Rules) -> &Aids {
        &self.profiles.0[usize::from(rules.tables.number)].aids
    }

    /// Makes or replaces a profile.
    pub fn set_profile(&mut self, number: u8, profile: &Profile) -> Result {
        profile.check()?;
        let (old, tidied) = (self.profiles.get(number).ok(), profile.tidied()?);
        let profile = tidied.as_ref().unwrap_or(profile);
        if old.is_some_and(|old| old.tables.profile == *profile) {
            return Ok(());
        }
        let preparation = old.map_or(Preparation::None, |old| old.preparation);
        let tables = Tables::compile(&self.board, number, profile)?;
        let hash = Fact::Profile.of(|term| profile.write(term)).with(number.into());
        let mut compiled = Compiled {
            is_set: true,
            aids: Aids::new(&self.board, &tables)?,
            tables,
            preparation,
            allowance: Allowance::default(),
            revision: Revision::fresh(),
            hash,
        };
        compiled.outdate();
        self.edit(Layer::Profiles, Effect::Fits, |_, patch| {
            patch.profiles.grow_to(usize::from(number) + 1)?;
            patch.profiles.0[usize::from(number)] = compiled;
            Ok(())
        })
    }

    /// The profile with this number. Its `edges`, `exhausting` and `pass_only` rise with no repeats, and its
    /// `risks` do not end in 0.
    pub fn profile(&self, number: u8) -> Result<&Profile> {
        Ok(&self.profiles.get(number)?.tables.profile)
    }

    /// Every profile that has been set, by rising number.
    pub fn profiles(&self) -> impl Iterator<Item = (u8, &Profile)> {
        let numbers = (0..=u8::MAX).take(self.profiles.0.len());
        numbers.filter_map(|number| Some((number, self.profile(number).ok()?)))
    }

    /// Spends time, and up to 64 bytes a cell, to speed up a profile's long paths, approaches and routes, under
    /// every rule and for units of any size. It changes no answer.
    ///
    /// Units may move freely afterwards, and the board may be edited. An edit that opens a step or makes one
    /// cheaper repairs the preparation, within a bound on the work that does not grow with the board. Past that
    /// bound, or if the profile is replaced, the preparation is [stale](Preparation::Stale).
    pub fn prepare(&mut self, profile: u8) -> Result {
        let (board, tables) = (&self.board, &self.profiles.get(profile)?.tables);
        let mut prepared = buckets::prepare(board, tables)?;
        prepared.graph = jump::survey(board, tables, &prepared)?;
        let own = &mut self.profiles.0[usize::from(profile)];
        own.aids.prepared = prepared;
        own.set_ready();
        Ok(())
    }

    /// Copies a profile's preparation from a clone that another thread has prepared.
    /// It is refused if that profile's costs or the links have changed since the clone was made. Other edits
    /// since then are repaired as if they were one, made now.
    pub fn adopt_preparation(&mut self, profile: u8, clone: &Self) -> Result {
        let (own, other) = (self.profiles.get(profile)?, clone.profiles.get(profile)?);
        let fits = other.preparation == Preparation::Ready
            && self.board.layout == clone.board.layout
            && self.board.links == clone.board.links
            && own.tables.profile == other.tables.profile
            && own.tables.classes == other.tables.classes;
        if !fits {
            return Err(Error::PreparationDiffers(profile));
        }
        let own = &mut self.profiles.0[usize::from(profile)];
        own.aids.prepared.make_room(&other.aids.prepared)?;
        own.aids.prepared.mirror(&other.aids.prepared);
        own.set_ready();
        if !self.board.revisions.has_ground_of(&clone.board.revisions) {
            let whole = self.board.layout.whole();
            own.aids.patch(&self.board, &own.tables, Layer::Edges, whole, Patched::default());
            own.allowance = Allowance::default();
            own.repair(&self.board, Layer::Edges, whole);
        }
        Ok(())
    }

    /// Whether a profile has been prepared, and whether that still holds.
    pub fn preparation(&self, profile: u8) -> Result<Preparation> {
        let compiled = self.profiles.get(profile)?;
        Ok(if compiled.aids.prepared.graph.is_lost() { Preparation::Stale } else { compiled.preparation })
    }
}
