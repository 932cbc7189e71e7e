//! The search loop. It works in rounds, so that the processor can overlap the work of several cells: take a few
//! from the lowest bucket, relax all their neighbours, and only then estimate and queue those that improved.

use super::guide::{Guide, Intake};
use super::irregular::{Irregular, Offers};
use super::relax::{ROUND, Relax, Round};
use super::ring::{EMPTY, HIGHEST_LEVEL, Ring, Spacing, TRAY};
use crate::cpu::Cpu;
use crate::grid::{Marks, Pos, Rows};
use crate::memory::Allocated;
use crate::rules::{Budget, Class};
use crate::search::general::Queue;
use crate::search::{Labels, Progress, Watcher};

/// A round of so few cells takes hardly longer with twice as many again.
const FEW: usize = 12;
/// The size of a round in a bucket that keeps refilling. That is open ground, where a wider one is wasted.
const NARROW: usize = 2;

/// How a search ended. Every cell whose f is below `level` has its exact label.
pub struct Ending {
    pub level: u64,
    pub visited: u32,
    has_given_up: bool,
}

impl Ending {
    /// Whether its costs grew too high.
    pub(super) fn gave_up(&self) -> bool {
        self.has_given_up
    }
}

/// What a search is asked, besides its sources.
#[derive(Clone, Copy, Default)]
pub struct Terms<'a> {
    pub budget: Budget,
    /// What each source costs, unless they all cost 0.
    pub values: &'a [u32],
    /// Empty unless `relax` may offer impassable cells.
    pub classes: &'a [Class],
    /// Whether the watcher must see every cell, and not only where each level begins.
    pub wants_cells: bool,
}

pub struct Rounds<'a> {
    pub cpu: Cpu,
    pub rows: Rows,
    pub spacing: Spacing,
    pub relax: &'a Relax<'a>,
    pub guide: &'a dyn Guide,
    /// Rounds are narrow once a bucket has held this many cells, and half as many as all before it.
    pub patience: Option<u32>,
    pub terms: Terms<'a>,
    /// For the cells that `relax` does not know.
    pub irregular: &'a mut dyn Irregular,
    pub labels: &'a mut Labels,
    pub ring: &'a mut Ring,
    /// Holds the offers that are beyond the ring. They are not labelled until it reaches them.
    pub queue: &'a mut Queue,
    /// The cells that have been visited with their last labels, if the guide would often bring them again.
    pub settled: &'a mut Marks,
}

impl Rounds<'_> {
    #[inline(never)]
    pub fn search(mut self, sources: &[Pos], watch: &mut Watcher) -> Allocated<Ending> {
        let (Spacing { buckets, shift }, runs_ahead) = (self.spacing, self.guide.runs_ahead());
        let Terms { budget: Budget { highest: budget, turn }, classes, wants_cells, .. } = self.terms;
        let spent = turn.filter(|turn| turn.last_step).map(|turn| turn.points);
        let mut level = self.begin(sources)?;
        let skips_settled = shift == 0 && self.guide.repeats();
        let (mut visited, mut earlier, mut round) = (0u32, 0, Round::new(&self.rows));
        // In an exact bucket the newest cells go first, which crosses open ground in a straight run. In a wider
        // one that order could correct a cell very often, so its stack is worked through before any newer cell.
        let (mut top, mut is_cheap) = (EMPTY, true);
        let (mut both, mut fresh, mut going, mut estimates) =
            ([0; 3 * FEW], [0; TRAY], [0; ROUND], [[0; 8]; ROUND]);
        loop {
            if top == EMPTY {
                let queued = self.queue.least_f().map(|f| (f >> shift).min(u32::MAX.into()) as u32);
                let Some(next) = self.ring.next_filled(level).into_iter().chain(queued).min() else {
                    return Ok(Ending { level: u64::MAX, visited, has_given_up: false });
                };
                (level, earlier) = (next, if next == level { earlier } else { visited });
                if level > HIGHEST_LEVEL >> shift {
                    let level = u64::from(HIGHEST_LEVEL);
                    let progress =
                        Progress { level, labels: self.labels, cells: &[], visited, is_hurried: false };
                    return Ok(Ending { level, visited, has_given_up: watch(&progress)? });
                }
                is_cheap = self.labels.allows((level + buckets as u32) << shift, visited);
                if queued == Some(level) {
                    self.admit(level, &mut round)?;
                }
                top = std::mem::replace(self.ring.top(level), EMPTY);
            }
            let is_narrow = self
                .patience
                .is_some_and(|patience| patience == 0 || visited - earlier >= patience + earlier / 2);
            let mut places = self.ring.pop(&mut top, if is_narrow { NARROW } else { ROUND });
            if places.is_empty() {
                continue;
            }
            let mut cells = self.ring.cells(places.clone());
            if skips_settled {
                let mut len = 0;
                for &cell in cells {
                    fresh[len % TRAY] = cell;
                    len += usize::from(self.settled.insert(cell as usize));
                }
                cells = &fresh[..len];
            }
            if runs_ahead && shift == 0 && cells.len() <= FEW && !is_narrow {
                let len = cells.len();
                both[..FEW].copy_from_slice(if skips_settled {
                    &fresh[..FEW]
                } else {
                    self.ring.cells(places.start..places.start + FEW)
                });
                let mut next = *self.ring.top(level + 1);
                places = self.ring.pop(&mut next, 2 * FEW);
                *self.ring.top(level + 1) = next;
                both[len..len + 2 * FEW]
                    .copy_from_slice(self.ring.cells(places.start..places.start + 2 * FEW));
                cells = &both[..len + places.len()];
            }
            let (least_f, is_hurried) = (u64::from(level << shift), is_narrow && shift == 0);
            if (wants_cells || is_narrow || visited == earlier)
                && !watch(&Progress { level: least_f, labels: self.labels, cells, visited, is_hurried })?
            {
                return Ok(Ending { level: least_f, visited, has_given_up: false });
            }
            visited = visited.saturating_add(cells.len() as u32);
            if let Some(spent) = spent {
                // No cost is too high for the last step, so nothing else would end the search.
                let unspent = cells.iter().filter(|&&cell| self.labels.get(cell as usize) < spent);
                let len = going.iter_mut().zip(unspent).map(|(place, &cell)| *place = cell).count();
                cells = &going[..len];
            }
            round.level = level << shift;
            (self.relax)(cells, self.labels, &mut round);
            if !is_cheap {
                self.labels.note_written(&round.improved.as_flattened()[..round.improved_len]);
            }
            if round.unknown_len > 0 {
                self.ask(&mut round)?;
            }
            self.ring.room_for(round.improved_len)?;
            if shift == 0 {
                *self.ring.top(level) = top;
            }
            let (labels, ring, estimates) = (&*self.labels, &mut *self.ring, &mut estimates);
            self.guide.queue(
                self.cpu,
                &mut Intake { round: &round, labels, ring, shift, budget, classes, estimates },
            );
            if shift == 0 {
                top = std::mem::replace(self.ring.top(level), EMPTY);
            }
        }
    }

    /// Returns the first level.
    fn begin(&mut self, sources: &[Pos]) -> Allocated<u32> {
        let (layout, shift) = (self.rows.layout, self.spacing.shift);
        self.labels.begin(&layout);
        self.ring.begin(self.spacing.buckets);
        self.queue.clear();
        self.settled.clear();
        let level_of = |pos: Pos| self.guide.estimate(layout.index(pos)) >> shift;
        let first = sources.iter().map(|&pos| level_of(pos)).min().unwrap_or(0);
        for (place, &pos) in sources.iter().enumerate() {
            if let Some(&value @ 1..) = self.terms.values.get(place) {
                self.queue.push(
                    pos,
                    value,
                    u64::from(value) + u64::from(self.guide.estimate(layout.index(pos))),
                )?;
                continue;
            }
            match level_of(pos) {
                _ if self.labels.get(layout.index(pos)) == 0 => {}
                level if level == first => self.ring.push(layout.index(pos) as u32, level)?,
                level => self.queue.push(pos, 0, (level << shift).into())?,
            }
            self.labels.set(layout.index(pos), 0);
        }
        Ok(first)
    }

    /// Moves the queued offers of a level into the ring.
    #[inline(never)]
    fn admit(&mut self, level: u32, round: &mut Round) -> Allocated {
        while self.queue.least_f().is_some_and(|f| f >> self.spacing.shift == level.into())
            && let Some(offer) = self.queue.pop()
        {
            let index = self.rows.layout.index(offer.pos);
            let offers = &mut Offers {
                rows: &self.rows,
                labels: self.labels,
                round,
                queue: self.queue,
                guide: self.guide,
            };
            if self.irregular.admits(index, offer.g, offers)? {
                self.labels.set(index, offer.g);
                self.ring.push(index as u32, level)?;
            }
        }
        Ok(())
    }

    /// Relaxes the cells that the graph does not know.
    #[inline(never)]
    fn ask(&mut self, round: &mut Round) -> Allocated {
        let mut offers =
            Offers { rows: &self.rows, labels: self.labels, round, queue: self.queue, guide: self.guide };
        (0..offers.round.unknown_len)
            .try_for_each(|place| self.irregular.ask(offers.round.unknown[place] as usize, &mut offers))
    }
}
