//! Ladders and teleporters, sorted by each of their ends.

use super::hash::{Fact, Hash};
use super::pages::Pages;
use super::record::Value;
use crate::error::{Result, check_range};
use crate::grid::{Block, Cell, Layout, Pos};
use crate::limits::MAX_COST;
use crate::memory::{Allocated, Fallible, mirror_fields};

/// A one-way link to add or take away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkEdit {
    from: Cell,
    to: Cell,
    cost: Option<u32>,
    kind: u8,
}

impl LinkEdit {
    /// Adds a link that costs 1 or more, in place of any with the same two ends.
    pub fn add(from: Cell, to: Cell, cost: u32) -> Self {
        Self { from, to, cost: Some(cost), kind: 0 }
    }

    /// Takes away the link from `from` to `to`, if there is one.
    pub fn remove(from: Cell, to: Cell) -> Self {
        Self { from, to, cost: None, kind: 0 }
    }

    /// Gives the link a kind. Any but 0 serves only the profiles that list it, and serves large units too.
    pub fn of_kind(self, kind: u8) -> Self {
        Self { kind, ..self }
    }

    /// Where the link is entered, and where it leads.
    pub fn cells(&self) -> (Cell, Cell) {
        (self.from, self.to)
    }

    /// What the link costs, unless this edit takes it away.
    pub fn cost(&self) -> Option<u32> {
        self.cost
    }

    /// The link's kind, which is 0 by default.
    pub fn kind(&self) -> u8 {
        self.kind
    }
}

/// A link as seen from one of its ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Link {
    near: u32,
    far: u32,
    /// 0 only in an edit that removes it.
    pub cost: u32,
    pub kind: u8,
}

impl Link {
    pub fn near(&self) -> Pos {
        Pos::from_key(self.near)
    }

    pub fn far(&self) -> Pos {
        Pos::from_key(self.far)
    }

    /// Links sort by their near ends, and then by their far ones.
    #[inline]
    pub(super) fn rank(&self) -> u64 {
        u64::from(self.near) << 32 | u64::from(self.far)
    }

    fn reversed(self) -> Self {
        Self { near: self.far, far: self.near, ..self }
    }

    fn term(&self) -> Hash {
        let term = Fact::Link.of(|term| ((self.near().place(), self.far().place()), self.cost).write(term));
        if self.kind == 0 { term } else { term.with(self.kind.into()) }
    }
}

#[derive(Default)]
pub struct Links {
    outgoing: Pages,
    incoming: Pages,
    len: usize,
    /// A bit for each cell at which a link begins or ends, by its index. Empty until there has been a link.
    ends: Vec<u8>,
    pub hash: Hash,
}
mirror_fields!(Links { owned: outgoing, incoming, ends; plain: len, hash });

impl PartialEq for Links {
    fn eq(&self, other: &Self) -> bool {
        self.all().eq(other.all())
    }
}

impl Links {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Every link, seen from where it is entered.
    #[inline]
    pub fn all(&self) -> impl Iterator<Item = &Link> + Clone {
        self.outgoing.all()
    }

    /// A bit for each of the eight cells from `first`, which is a multiple of 8, that is the end of some link.
    #[inline(always)]
    pub fn eight_ends(&self, first: usize) -> u8 {
        self.ends.get(first / 8).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn has_end(&self, index: usize) -> bool {
        self.eight_ends(index) >> (index % 8) & 1 == 1
    }

    /// The links that leave a cell, or if `is_back` that arrive there, seen from it.
    #[inline]
    pub fn at(&self, pos: Pos, is_back: bool) -> impl Iterator<Item = &Link> + Clone {
        let pages = if is_back { &self.incoming } else { &self.outgoing };
        pages.from(u64::from(pos.key()) << 32).take_while(move |link| link.near == pos.key())
    }

    #[inline]
    pub fn leaving(&self, pos: Pos) -> impl Iterator<Item = &Link> + Clone {
        self.at(pos, false)
    }

    #[inline]
    pub fn arriving(&self, pos: Pos) -> impl Iterator<Item = &Link> + Clone {
        self.at(pos, true)
    }

    pub fn between(&self, from: Pos, to: Pos) -> Option<&Link> {
        let rank = Link { near: from.key(), far: to.key(), cost: 0, kind: 0 }.rank();
        self.outgoing.from(rank).next().filter(|link| link.rank() == rank)
    }

    /// Every link that is entered in `block`. It skips those beside it, however many they are.
    pub fn leaving_block(&self, Block { low, high }: Block) -> impl Iterator<Item = &Link> + Clone {
        let from = move |y| self.outgoing.from(u64::from(Pos::new(low.x, y).key()) << 32);
        let mut onward = from(low.y);
        std::iter::from_fn(move || {
            loop {
                let link = onward.next().filter(|link| link.near <= high.key())?;
                match link.near() {
                    Pos { x, y } if x < low.x || x > high.x => onward = from(y + i32::from(x > high.x)),
                    _ => return Some(link),
                }
            }
        })
    }

    /// Refuses a bad edit. Returns them all as links, or none if they would change nothing.
    pub fn check(&self, layout: &Layout, edits: &mut dyn Iterator<Item = LinkEdit>) -> Result<Vec<Link>> {
        let mut changes = Vec::new();
        for edit in edits {
            let (from, to) =
                (layout.locate("a link's start", edit.from)?, layout.locate("a link's end", edit.to)?);
            edit.cost.map_or(Ok(()), |cost| check_range("a link's cost", cost, 1, MAX_COST.into()))?;
            let link =
                Link { near: from.key(), far: to.key(), cost: edit.cost.unwrap_or(0), kind: edit.kind };
            let is_idle = changes.is_empty() && self.between(from, to) == edit.cost.map(|_| &link);
            if from != to && !is_idle {
                changes.try_push(link)?;
            }
        }
        Ok(changes)
    }

    /// Makes the changes that [`Self::check`] gave, or none of them.
    pub fn edit(&mut self, layout: &Layout, changes: &[Link]) -> Allocated {
        let added = changes.iter().filter(|link| link.cost != 0).count();
        self.outgoing.reserve(added)?;
        self.incoming.reserve(added)?;
        self.ends.grow_to(layout.layer_len().div_ceil(8), 0)?;
        for &link in changes {
            let new = (link.cost != 0).then_some(link);
            let change = |pages: &mut Pages, link: Link| {
                if new.is_some() { pages.put(link) } else { pages.take(link.rank()) }
            };
            let old = change(&mut self.outgoing, link);
            change(&mut self.incoming, link.reversed());
            old.iter().for_each(|old| self.hash -= old.term());
            new.iter().for_each(|new| self.hash += new.term());
            self.len = self.len + usize::from(new.is_some()) - usize::from(old.is_some());
            for end in [link.near(), link.far()] {
                let is_end = new.is_some() || self.leaving(end).chain(self.arriving(end)).next().is_some();
                let (byte, bit) = (&mut self.ends[layout.index(end) / 8], layout.index(end) % 8);
                *byte = *byte & !(1 << bit) | u8::from(is_end) << bit;
            }
        }
        Ok(())
    }
}
