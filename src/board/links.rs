//! Ladders and teleporters, sorted by each of their ends.

use super::hash::{Fact, Hash};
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
    /// 0 only while an edit removes it.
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

    fn ends(&self) -> (u32, u32) {
        (self.near, self.far)
    }

    fn term(&self) -> Hash {
        let term = Fact::Link.of(|term| ((self.near().place(), self.far().place()), self.cost).write(term));
        if self.kind == 0 { term } else { term.with(self.kind.into()) }
    }
}

#[derive(Default, PartialEq, Eq)]
pub struct Links {
    outgoing: Vec<Link>,
    incoming: Vec<Link>,
    pub hash: Hash,
}
mirror_fields!(Links { owned: outgoing, incoming; plain: hash });

impl Links {
    /// Every link, seen from where it is entered.
    #[inline]
    pub fn all(&self) -> &[Link] {
        &self.outgoing
    }

    #[inline]
    pub fn leaving(&self, pos: Pos) -> &[Link] {
        at(&self.outgoing, pos)
    }

    #[inline]
    pub fn arriving(&self, pos: Pos) -> &[Link] {
        at(&self.incoming, pos)
    }

    /// Every link that is entered in `block`.
    pub fn leaving_block(&self, block: Block) -> impl Iterator<Item = &Link> + Clone {
        let rest = &self.outgoing[self.outgoing.partition_point(|link| link.near < block.low.key())..];
        let in_rows = rest.iter().take_while(move |link| link.near <= block.high.key());
        in_rows.filter(move |link| (block.low.x..=block.high.x).contains(&link.near().x))
    }

    /// The links as they would be after the edits.
    pub fn edited(&self, layout: &Layout, edits: &mut dyn Iterator<Item = LinkEdit>) -> Result<Self> {
        let mut changes = Vec::new();
        for (order, edit) in edits.enumerate() {
            let near = layout.locate("a link's start", edit.from)?.key();
            let far = layout.locate("a link's end", edit.to)?.key();
            edit.cost.map_or(Ok(()), |cost| check_range("a link's cost", cost, 1, MAX_COST.into()))?;
            if near != far {
                changes
                    .try_push((Link { near, far, cost: edit.cost.unwrap_or(0), kind: edit.kind }, order))?;
            }
        }
        let mut hash = self.hash;
        let outgoing = merged(&self.outgoing, &mut changes, |link, holds| hash.toggle(link.term(), holds))?;
        for (link, _) in &mut changes {
            std::mem::swap(&mut link.near, &mut link.far);
        }
        Ok(Self { outgoing, incoming: merged(&self.incoming, &mut changes, |_, _| ())?, hash })
    }
}

#[inline(never)]
fn at(links: &[Link], pos: Pos) -> &[Link] {
    let rest = &links[links.partition_point(|link| link.near < pos.key())..];
    &rest[..rest.iter().take_while(|link| link.near == pos.key()).count()]
}

/// `toggled` hears of each link that is added or taken away.
fn merged(
    mut old: &[Link],
    changes: &mut [(Link, usize)],
    mut toggled: impl FnMut(&Link, bool),
) -> Allocated<Vec<Link>> {
    changes.sort_unstable_by_key(|&(link, order)| (link.ends(), order));
    let mut links = Vec::new();
    links.room_for(old.len() + changes.len())?;
    for same_ends in changes.chunk_by(|a, b| a.0.ends() == b.0.ends()) {
        let (latest, _) = same_ends[same_ends.len() - 1];
        let (before, rest) = old.split_at(old.partition_point(|link| link.ends() < latest.ends()));
        links.extend_from_slice(before);
        old = rest;
        if let Some((replaced, after)) = rest.split_first().filter(|(link, _)| link.ends() == latest.ends()) {
            toggled(replaced, false);
            old = after;
        }
        if latest.cost != 0 {
            toggled(&latest, true);
            links.push(latest);
        }
    }
    links.extend_from_slice(old);
    Ok(links)
}
