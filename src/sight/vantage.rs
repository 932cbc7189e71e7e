//! Whether any of many stops has a cell in its reach, where heights have a say.
//!
//! With the board turned upside down, the same tells whether a position has any of many targets in its reach.

use super::survey::Survey;
use crate::board::{Board, Weapon};
use crate::grid::{Block, Pos};
use crate::memory::{Allocated, Fallible};

/// The columns that an attacker covers at some stops, and the span of their elevations.
#[derive(Clone, Copy)]
pub struct Vantage {
    pub columns: Block,
    pub lowest: i32,
    pub highest: i32,
}

const NOWHERE: Vantage = Vantage {
    columns: Block { low: Pos::new(i32::MAX, i32::MAX), high: Pos::new(i32::MIN, i32::MIN) },
    lowest: i32::MAX,
    highest: i32::MIN,
};

/// A binary tree, whose leaves are the stops. The root is at 1, and the children of n are at 2n and 2n + 1.
#[derive(Default)]
pub struct Vantages {
    nodes: Vec<Vantage>,
    /// 1, or -1 if elevations are turned upside down.
    sign: i32,
    /// The leaf that reached the last cell, which is likely to reach the next.
    last: usize,
    /// The nodes that have been tried.
    steps: u32,
}

impl Vantages {
    /// Takes one or more leaves: the columns from which a distance is measured, and the cell whose elevation counts.
    /// They are best given row by row. Returns the vantage of them all.
    #[inline(never)]
    pub fn plant(
        &mut self,
        board: &Board,
        sign: i32,
        count: usize,
        leaf: &dyn Fn(usize) -> (Block, Pos),
    ) -> Allocated<Vantage> {
        let leaves = count.next_power_of_two();
        self.nodes.clear();
        self.nodes.grow_to(2 * leaves, NOWHERE)?;
        (self.sign, self.last) = (sign, leaves);
        for (node, (columns, cell)) in self.nodes[leaves..].iter_mut().zip((0..count).map(leaf)) {
            let level = sign * board.elevation(cell);
            *node = Vantage { columns, lowest: level, highest: level };
        }
        for node in (1..leaves).rev() {
            let (a, b) = (self.nodes[2 * node], self.nodes[2 * node + 1]);
            let columns = if b.lowest > b.highest {
                a.columns
            } else {
                a.columns.including(b.columns.low).including(b.columns.high)
            };
            self.nodes[node] =
                Vantage { columns, lowest: a.lowest.min(b.lowest), highest: a.highest.max(b.highest) };
        }
        Ok(self.nodes[1])
    }

    /// Keeps those of a survey's wanted cells that some leaf reaches.
    #[inline(never)]
    pub fn narrow(&mut self, board: &Board, weapon: &Weapon, survey: &mut Survey) {
        survey.wanted.retain(&survey.upright, &mut |pos| self.reach(board, weapon, pos));
        survey.steps = survey.steps.saturating_add(std::mem::take(&mut self.steps));
    }

    fn reach(&mut self, board: &Board, weapon: &Weapon, cell: Pos) -> bool {
        let (layout, leaves) = (&board.layout, self.nodes.len() / 2);
        let (column, level) = (layout.column(cell), self.sign * board.elevation(cell));
        let limit = |limit: Option<u16>| limit.map_or(i32::MAX, i32::from);
        let mut may_reach = |node: usize| {
            let Vantage { columns: Block { low, high }, lowest, highest } = self.nodes[node];
            self.steps = self.steps.saturating_add(1);
            if lowest > highest {
                return false;
            }
            let nearest = Pos::new(column.x.max(low.x).min(high.x), column.y.max(low.y).min(high.y));
            let distance =
                layout.level_gap_by(weapon.metric, Block::square(nearest, 1), Block::square(column, 1));
            match node >= leaves {
                true => weapon.reaches_down(distance, highest - level),
                false => {
                    level - highest <= limit(weapon.up)
                        && lowest - level <= limit(weapon.down)
                        && distance as i32 <= weapon.reach_down(highest - level)
                }
            }
        };
        let mut node = if may_reach(self.last) { return true } else { 1 };
        loop {
            if !may_reach(node) {
                // On to the next subtree, which is the root again after the last.
                node = (node + 1) >> (node + 1).trailing_zeros();
                if node == 1 {
                    return false;
                }
            } else if node < leaves {
                node *= 2;
            } else {
                self.last = node;
                return true;
            }
        }
    }
}
