//! The moves with the least risk, and of those the cheapest.
//!
//! Labels settle by risk and then by cost, so a cell's first is its answer. Within a budget, a later one counts too
//! if it is cheaper, since it may reach farther. Offers at the present risk wait in a ring of buckets, and the rest
//! in a heap.

use super::general::expand_apart;
use super::relief::{Relief, Tolls};
use super::trail::Ties;
use super::{Labels, List, OVER, Probe, TYPICAL_CELLS, Tag};
use crate::board::NOBODY;
use crate::error::{Error, Result, check_limit};
use crate::grid::{Layout, Marks, Pos, Rows, by_neighbours, ones};
use crate::limits::{MAX_LABELS_A_CELL, MAX_SPARE_LABELS};
use crate::memory::{Allocated, Fallible, OutOfMemory};
use crate::rules::{Budget, NO_STEP, Neighbour, Perils, Rules, Via, View};
use std::cmp::Ordering;
use std::collections::BinaryHeap;

const RING: u32 = u64::BITS;
const NOWHERE: u32 = u32::MAX;
const BY_LINK: u8 = 8;

/// A label before another, and the bearing on which its cell lies from there.
#[derive(Clone, Copy)]
struct Way {
    from: u32,
    bearing: u8,
}

impl Way {
    const NONE: Self = Self { from: NOWHERE, bearing: 0 };
}

#[derive(Clone, Copy)]
struct Label {
    index: u32,
    risk: u32,
    cost: u32,
    /// The first label of its cell, and how many came before this one.
    first: u32,
    rank: u32,
    /// The first way to it by an ordinary step, and by an exhausting one of the least `unraised`.
    ways: [Way; 2],
    unraised: u32,
}

#[derive(Clone, Copy)]
struct Offer {
    /// The risk above the cost.
    key: u64,
    index: u32,
    way: Way,
    /// If the step exhausts, the running cost before that raises it. Otherwise 0.
    unraised: u32,
}

/// The least key is the greatest, so that a heap gives it first.
impl Ord for Offer {
    fn cmp(&self, other: &Self) -> Ordering {
        other.key.cmp(&self.key)
    }
}

impl PartialOrd for Offer {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Offer {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Offer {}

#[derive(Default)]
pub struct Safest {
    labels: Vec<Label>,
    /// For each cell, its least cost at any risk so far, and the label that has it.
    cheapest: Labels,
    newest: Vec<u32>,
    reached: Marks,
    /// Each is a label, and the entry under it in its bucket.
    entries: Vec<(u32, u32)>,
    waiting: BinaryHeap<Offer>,
    /// The labels of the last range, and which of them each entry of its list has.
    kept: Vec<Label>,
    kept_entries: Vec<u32>,
}

/// One search.
struct Run<'a> {
    memory: &'a mut Safest,
    rules: &'a Rules<'a>,
    budget: Budget,
    ties: Ties,
    /// Those of the labels that are being settled.
    risk: u32,
    cost: u32,
    tops: [u32; RING as usize],
    filled: u64,
    spare_labels: u64,
}

#[inline(always)]
fn key(risk: u32, cost: u32) -> u64 {
    u64::from(risk) << 32 | u64::from(cost)
}

/// The way that the tie rule puts first.
#[inline(always)]
fn first_way(ties: Ties, labels: &[Label], a: Way, b: Way) -> Way {
    let index = |way: Way| labels[way.from as usize].index;
    let is_a = match (a.bearing, b.bearing) {
        _ if a.from == NOWHERE || b.from == NOWHERE => b.from == NOWHERE,
        (one, other) if one == other => index(a) < index(b),
        (BY_LINK, _) | (_, BY_LINK) => b.bearing == BY_LINK,
        (one, other) => ties.among(1 << one | 1 << other) == one,
    };
    if is_a { a } else { b }
}

impl Safest {
    /// Labels every position within the budget, or stops at the goal. With no view, the step function is asked about
    /// every step. A view may leave out the units if they only bar their own cells. Returns how many labels it made.
    pub fn search(
        &mut self,
        rules: &Rules,
        view: Option<&View>,
        perils: &Perils,
        budget: Budget,
        goal: Option<Pos>,
        tolls: &mut Tolls,
    ) -> Result<u32> {
        let (layout, mut made) = (rules.layout(), 0u32);
        let (start, index) = (layout.index(rules.start), goal.map_or(usize::MAX, |goal| layout.index(goal)));
        let (mut whole, mut is_surveyed) =
            (goal.map_or(0, |_| rules.landing_risk(perils, index).into()), false);
        let mut patience = if goal.is_some() { Probe::FIRST } else { u32::MAX };
        'anew: loop {
            self.begin(layout)?;
            let (ties, tops) = (Ties::of(layout.grid), [NOWHERE; RING as usize]);
            let mut run =
                Run { memory: self, rules, budget, ties, risk: 0, cost: 0, tops, filled: 0, spare_labels: 0 };
            run.admit(Offer { key: 0, index: start as u32, way: Way::NONE, unraised: 0 })?;
            loop {
                let relief = Relief { goal: index, whole, tolls: is_surveyed.then_some(&*tolls) };
                let has_ended = run.settle(view, perils, relief, patience)?;
                let Some(goal) = goal.filter(|_| !has_ended) else {
                    self.restore_risks(&relief, start);
                    break 'anew;
                };
                let allowance = 2 * Probe::allowance(patience);
                patience = Probe::next(patience);
                match tolls.survey(rules, (goal, allowance), &|from, to, _| {
                    rules.step_risk(perils, from, to).into()
                })? {
                    Some(risk) if risk > whole => break (whole, is_surveyed) = (risk, true),
                    Some(_) => {}
                    None => break 'anew,
                }
            }
            made = made.saturating_add(self.labels.len() as u32);
        }
        Ok(made.saturating_add(self.labels.len() as u32))
    }

    fn restore_risks(&mut self, relief: &Relief, start: usize) {
        for label in self.labels.iter_mut().take_while(|_| relief.whole > 0) {
            label.risk = label
                .risk
                .saturating_add(relief.at(label.index as usize))
                .saturating_sub(relief.at(start))
                .min(OVER);
        }
    }

    fn begin(&mut self, layout: &Layout) -> Allocated {
        self.cheapest.fit(layout)?;
        self.newest.grow_to(layout.layer_len(), 0)?;
        self.reached.fit(layout)?;
        self.labels.room_for(2 * TYPICAL_CELLS)?;
        self.entries.room_for(2 * TYPICAL_CELLS)?;
        self.cheapest.begin(layout);
        self.reached.clear();
        self.labels.clear();
        self.entries.clear();
        self.waiting.clear();
        Ok(())
    }

    fn answer(&self, index: usize) -> Option<usize> {
        let newest = self.newest.get(index).filter(|_| self.cheapest.get(index) <= OVER)?;
        Some(self.labels[*newest as usize].first as usize)
    }

    /// Those of the move to a position, if the last search has reached it.
    pub fn risk_and_cost(&self, index: usize) -> Option<(u32, u32)> {
        self.answer(index).map(|label| (self.labels[label].risk, self.labels[label].cost))
    }

    /// Appends the move to a position, if the last search has reached it.
    pub fn trace(&self, layout: &Layout, end: Pos, path: &mut List) -> Result<bool> {
        let Some(label) = self.answer(layout.index(end)) else { return Ok(false) };
        follow(&self.labels, label as u32, path).map(|()| true)
    }

    /// Lists the stops that the last search has reached, or else keeps its labels and lists every position.
    pub fn list(&mut self, rules: &Rules, only_stops: bool, list: &mut List) -> Result {
        let Self { labels, newest, reached, kept, kept_entries, .. } = self;
        let rows = Rows::new(rules.layout());
        if !only_stops {
            kept_entries.clear();
            kept_entries.room_for(reached.len().max(TYPICAL_CELLS))?;
            kept.clear();
            kept.room_for(labels.capacity())?;
            kept.extend_from_slice(labels);
        }
        for index in reached.sorted() {
            let (pos, first) = (rows.pos_at(index), labels[newest[index] as usize].first);
            let (Label { risk, cost, .. }, is_stop) = (labels[first as usize], rules.is_stop(pos));
            if !only_stops {
                if risk.max(cost) >= OVER {
                    return Err(Error::CostOverflow);
                }
                kept_entries.push(first);
            }
            if is_stop || !only_stops {
                list.push_risky(pos, cost, risk, Tag::STOP * u8::from(is_stop))?;
            }
        }
        Ok(())
    }

    /// Appends the move to an entry of the last range. It needs no map.
    pub fn kept_path(&self, entry: usize, path: &mut List) -> Result {
        follow(&self.kept, self.kept_entries[entry], path)
    }
}

/// Writes a path that was empty.
fn follow(labels: &[Label], end: u32, path: &mut List) -> Result {
    let (layout, mut next) = (path.layout, end);
    while let Some(&Label { index, risk, cost, ways: [ordinary, exhausting], .. }) = labels.get(next as usize)
    {
        if risk.max(cost) >= OVER {
            return Err(Error::CostOverflow);
        }
        path.push_risky(layout.pos_at(index as usize), cost, risk, 0)?;
        next = first_way(Ties::of(layout.grid), labels, ordinary, exhausting).from;
    }
    path.reverse_from(0);
    path.risks[..path.len].reverse();
    Ok(())
}

impl Run<'_> {
    /// Returns false if it has made more labels than it has patience for. It can then go on.
    #[inline(always)]
    fn settle(
        &mut self,
        view: Option<&View>,
        perils: &Perils,
        relief: Relief,
        patience: u32,
    ) -> Result<bool> {
        let (highest, occupants) = (self.budget.highest, self.rules.board.units.occupants());
        let spent =
            self.budget.turn.map_or(if highest == OVER { u32::MAX } else { highest }, |turn| turn.points);
        let mut steps = [Neighbour::default(); 8];
        while self.advance()? {
            if self
                .memory
                .answer(relief.goal)
                .is_some_and(|label| self.memory.labels[label].cost <= self.cost)
            {
                break;
            }
            if self.memory.labels.len() > patience as usize {
                return Ok(false);
            }
            let bucket = self.cost % RING;
            let mut entry = std::mem::replace(&mut self.tops[bucket as usize], NOWHERE);
            self.filled &= !(1 << bucket);
            while self.cost < spent
                && let Some(&(from, under)) = self.memory.entries.get(entry as usize)
            {
                let label = &self.memory.labels[from as usize];
                let (index, is_current) = (label.index as usize, label.cost == self.cost);
                entry = under;
                if !is_current {
                    continue;
                }
                let gains = view.and_then(|view| {
                    by_neighbours!(view.rows.layout.grid, |N| self.gains::<N>(view, index, &mut steps))
                });
                let Some(gains) = gains else {
                    self.ask(from, perils, &relief)?;
                    continue;
                };
                let own_relief = relief.at(index);
                for step in ones(gains).map(|place| steps[place % 8]) {
                    if occupants[step.index] == NOBODY || !self.is_barred(step.index) {
                        let risk = (u32::from(self.rules.landing_risk(perils, step.index)) + own_relief)
                            .saturating_sub(relief.at(step.index));
                        let way = Way { from, bearing: Layout::opposite_bearing(step.bearing) as u8 };
                        self.offer(
                            step.index,
                            (risk, self.cost.saturating_add(step.cost).min(OVER)),
                            way,
                            0,
                        )?;
                    }
                }
            }
        }
        Ok(true)
    }

    /// Writes the steps from a cell, and returns a bit for each that gains, unless the step function must be asked.
    /// Whether one does is a coin toss, so they are all judged before any is taken.
    #[inline(always)]
    fn gains<const N: usize>(&self, view: &View, index: usize, steps: &mut [Neighbour; 8]) -> Option<u64> {
        let mut gains = 0;
        for (place, step) in view.steps::<N, false, false>(index)?.into_iter().enumerate() {
            let cost = (u64::from(self.cost) + u64::from(step.cost)).min(OVER.into()) as u32;
            let most = self.budget.highest.min(self.memory.cheapest.get(step.index));
            gains |= u64::from((step.cost != NO_STEP) & (cost <= most)) << place;
            steps[place] = step;
        }
        Some(gains)
    }

    /// Goes on to the next risk and cost that have labels, if there are any.
    #[inline(always)]
    fn advance(&mut self) -> Result<bool> {
        let ahead = self.filled.rotate_right(self.cost % RING).trailing_zeros();
        let in_ring = if self.filled == 0 { u64::MAX } else { key(self.risk, self.cost + ahead) };
        let next = self.memory.waiting.peek().map_or(in_ring, |offer| offer.key.min(in_ring));
        (self.risk, self.cost) = ((next >> 32) as u32, next as u32);
        while self.memory.waiting.peek().is_some_and(|offer| offer.key == next) {
            self.admit_waiting()?;
        }
        Ok(next != u64::MAX)
    }

    #[inline(never)]
    fn admit_waiting(&mut self) -> Result {
        self.memory.waiting.pop().map_or(Ok(()), |offer| self.admit(offer))
    }

    #[inline(never)]
    fn is_barred(&self, index: usize) -> bool {
        self.rules.blocker(self.rules.layout().pos_at(index)).is_some()
    }

    /// Goes on from a label by the step function.
    #[inline(never)]
    fn ask(&mut self, from: u32, perils: &Perils, relief: &Relief) -> Result {
        let (rules, spent, mut outcome) = (self.rules, self.cost, Ok(()));
        let pos = rules.layout().pos_at(self.memory.labels[from as usize].index as usize);
        expand_apart(rules, pos, false, spent == 0, &mut |next, step, via| {
            if let (Some(cost), Ok(())) = (self.budget.pay(spent, step), &outcome) {
                let bearing = match via {
                    Via::Step(bearing) | Via::Stair(bearing) => Layout::opposite_bearing(bearing) as u8,
                    Via::Link => BY_LINK,
                };
                let exhausts = step.exhausts && self.budget.turn.is_some();
                let unraised =
                    if exhausts { (u64::from(spent) + step.cost).min(OVER.into()) as u32 } else { 0 };
                let index = rules.layout().index(next);
                let risk = (u32::from(rules.step_risk(perils, pos, next))
                    + relief.at(rules.layout().index(pos)))
                .saturating_sub(relief.at(index));
                outcome = self.offer(index, (risk, cost), Way { from, bearing }, unraised);
            }
            Ok(())
        })?;
        outcome
    }

    #[inline(always)]
    fn offer(&mut self, index: usize, (risk, cost): (u32, u32), way: Way, unraised: u32) -> Result {
        let key = key(self.risk.saturating_add(risk).min(OVER), cost);
        let offer = Offer { key, index: index as u32, way, unraised };
        if risk == 0 && cost - self.cost < RING { self.admit(offer) } else { Ok(self.defer(offer)?) }
    }

    #[inline(never)]
    fn defer(&mut self, offer: Offer) -> Allocated {
        let waiting = &mut self.memory.waiting;
        let room = waiting.len().max(TYPICAL_CELLS);
        if waiting.len() == waiting.capacity() {
            waiting.try_reserve(room).map_err(|_| OutOfMemory(2 * room * size_of::<Offer>()))?;
        }
        waiting.push(offer);
        Ok(())
    }

    /// Takes an offer at the present risk.
    #[inline(always)]
    fn admit(&mut self, Offer { key, index, way, unraised }: Offer) -> Result {
        let Safest { labels, cheapest, newest, reached, entries, .. } = &mut *self.memory;
        let (cell, cost, mut place) = (index as usize, key as u32, labels.len());
        let (least, mut ways) = (cheapest.get(cell), [Way::NONE; 2]);
        if cost > least {
            return Ok(());
        }
        ways[usize::from(unraised > 0)] = way;
        let mut label = Label { index, risk: self.risk, cost, first: place as u32, rank: 0, ways, unraised };
        if least <= OVER {
            let known = newest[cell] as usize;
            let old = labels[known];
            (label.first, label.rank) = (old.first, old.rank);
            if old.risk == self.risk && cost == least {
                labels[known] = old.with_way(self.ties, labels, way, unraised);
                return Ok(());
            } else if old.risk == self.risk {
                place = known;
            } else if cost == least || (self.budget.highest == OVER && self.budget.turn.is_none()) {
                return Ok(());
            } else {
                (label.rank, self.spare_labels) = (old.rank + 1, self.spare_labels + 1);
                check_labels(label.rank, self.spare_labels)?;
            }
        }
        match labels.get_mut(place) {
            Some(old) => *old = label,
            None => labels.try_push(label)?,
        }
        cheapest.set(cell, cost);
        newest[cell] = place as u32;
        reached.insert(cell);
        let top = std::mem::replace(&mut self.tops[(cost % RING) as usize], entries.len() as u32);
        self.filled |= 1 << (cost % RING);
        Ok(entries.try_push((place as u32, top))?)
    }
}

#[inline(never)]
fn check_labels(rank: u32, spare: u64) -> Result {
    let each = "the number of ways to one cell that trade risk for cost";
    check_limit(each, u64::from(rank) + 1, MAX_LABELS_A_CELL)?;
    check_limit("the number of ways that trade risk for cost", spare, MAX_SPARE_LABELS)
}

impl Label {
    /// The same, with one more way to its risk and cost.
    #[inline(always)]
    fn with_way(mut self, ties: Ties, labels: &[Label], way: Way, unraised: u32) -> Self {
        if unraised == 0 {
            self.ways[0] = first_way(ties, labels, self.ways[0], way);
        } else if self.unraised == 0 || unraised < self.unraised {
            (self.ways[1], self.unraised) = (way, unraised);
        } else if unraised == self.unraised {
            self.ways[1] = first_way(ties, labels, self.ways[1], way);
        }
        self
    }
}
