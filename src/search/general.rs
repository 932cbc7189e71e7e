//! The general best-first loop. It asks the step function about every step, and the kernels are held to it.

use super::{Frontier, Progress, Quest, Watcher};
use crate::grid::Pos;
use crate::memory::{Allocated, OutOfMemory};
use crate::rules::{Rules, Step, Via};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

/// Cells waiting their turn: by f, then by the higher g, then by y and x.
#[derive(Default)]
pub struct Queue(BinaryHeap<Reverse<u128>>);

impl Queue {
    pub fn reserve(&mut self, len: usize) -> Allocated {
        self.0
            .try_reserve_exact(len.saturating_sub(self.0.len()))
            .map_err(|_| OutOfMemory(len * size_of::<u128>()))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub fn push(&mut self, pos: Pos, g: u32, f: u64) -> Allocated {
        if self.0.len() == self.0.capacity() {
            self.reserve(2 * self.0.len() + 1)?;
        }
        self.0.push(Reverse(u128::from(f) << 64 | u128::from(!g) << 32 | u128::from(pos.key())));
        Ok(())
    }

    #[inline]
    pub fn least_f(&self) -> Option<u64> {
        self.0.peek().map(|&Reverse(entry)| (entry >> 64) as u64)
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Queued> {
        let Reverse(entry) = self.0.pop()?;
        Some(Queued { pos: Pos::from_key(entry as u32), g: !((entry >> 32) as u32), f: (entry >> 64) as u64 })
    }
}

#[derive(Clone, Copy)]
pub struct Queued {
    pub pos: Pos,
    pub g: u32,
    pub f: u64,
}

/// What going on from `pos` adds to a step, or `None` if a search ends there. A source is always left.
#[inline(always)]
pub fn ways_from(rules: &Rules, pos: Pos, is_backward: bool, is_source: bool) -> Option<u64> {
    if is_backward {
        (is_source || rules.blocker(pos).is_none()).then_some(0)
    } else {
        rules.leave_cost(pos, is_source)
    }
}

/// Offers each position that comes after `pos` in a search, with the step between the two.
#[inline(always)]
pub fn expand(
    rules: &Rules,
    pos: Pos,
    is_backward: bool,
    is_source: bool,
    mut offer: impl FnMut(Pos, Step, Via) -> Allocated,
) -> Allocated {
    let Some(leaving) = ways_from(rules, pos, is_backward, is_source) else { return Ok(()) };
    let each = |other, step: Step, via| match is_backward || rules.blocker(other).is_none() {
        true => continued(offer(other, Step { cost: leaving + step.cost, ..step }, via)),
        false => ControlFlow::Continue(()),
    };
    finished(if is_backward { rules.entrances(pos, each) } else { rules.exits(pos, each) })
}

/// The same, for callers that gain little from a copy of their own.
#[inline(never)]
pub fn expand_apart(
    rules: &Rules,
    pos: Pos,
    is_backward: bool,
    is_source: bool,
    offer: &mut dyn FnMut(Pos, Step, Via) -> Allocated,
) -> Allocated {
    expand(rules, pos, is_backward, is_source, offer)
}

/// Returns the f at which it stopped, and how many cells it visited. None is visited twice, even if the estimate is too high.
pub fn search(
    rules: &Rules,
    quest: &Quest,
    sources: &[Pos],
    frontier: &mut Frontier,
    watch: &mut Watcher,
) -> Allocated<(u64, u32)> {
    frontier.budget = quest.budget;
    let (Frontier { labels, queue, settled, .. }, layout) = (frontier, rules.layout());
    let estimate = |pos| {
        let toll = quest.relief.map_or(0, |relief| relief.whole - relief.at(layout.index(pos)));
        quest.estimate.at(pos) + u64::from(toll)
    };
    labels.begin(layout);
    queue.clear();
    settled.clear();
    for (place, &source) in sources.iter().enumerate() {
        let g = quest.values.get(place).copied().unwrap_or(0);
        if g < labels.get(layout.index(source)) {
            labels.set(layout.index(source), g);
            queue.push(source, g, u64::from(g) + estimate(source))?;
        }
    }
    let mut visited = 0;
    while let Some(Queued { pos, g, f }) = queue.pop() {
        let index = layout.index(pos);
        if !settled.insert(index) {
            continue;
        }
        visited += 1;
        if !watch(&Progress { level: f, labels, cells: &[index as u32], visited, is_hurried: true })? {
            return Ok((f, visited));
        }
        expand(rules, pos, quest.is_backward, g == 0, |next, step, _| {
            let index = layout.index(next);
            if let Some(g) = quest.budget.pay(g, step)
                && g < labels.get(index)
                && !settled.contains(index)
            {
                labels.set(index, g);
                queue.push(next, g, u64::from(g) + estimate(next))?;
            }
            Ok(())
        })?;
    }
    Ok((u64::MAX, visited))
}

#[inline]
pub fn continued(step: Allocated) -> ControlFlow<OutOfMemory> {
    step.map_or_else(ControlFlow::Break, ControlFlow::Continue)
}

#[inline]
pub fn finished(steps: ControlFlow<OutOfMemory>) -> Allocated {
    steps.break_value().map_or(Ok(()), Err)
}
