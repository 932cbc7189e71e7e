//! Mends a jump graph after cells have been closed or opened, by listing again the jumps that scan them.

use super::leaps::{Landings, NO_LANDINGS};
use super::{JumpGraph, JumpStops};
use crate::grid::{Block, Grid, Layout, Planes, Pos, ones};
use crate::rules::Class;

/// The most work that one edit may cause, on any board. A unit is a word of a plane, or a jump.
const MOST_WORK: usize = 1 << 19;
const WORK_A_POINT: usize = 32;

impl JumpGraph {
    /// Follows a change to the passable cells of `block`, or drops the graph if that is too much work.
    #[inline(never)]
    pub fn repair(&mut self, layout: &Layout, classes: &[Class], block: Block) {
        let Some(changed) = self.stops.patch_ground(layout, classes, block) else { return };
        if (Repair { graph: self, layout, landings: NO_LANDINGS, left: MOST_WORK }).run(changed).is_none() {
            *self = Self::default();
            self.is_lost = true;
        }
    }

    /// The landmarks' distances may be about to change.
    #[inline]
    pub fn forget_distances(&mut self) {
        self.distances.clear();
    }
}

/// Each method gives `None` once the work or the graph's room has run out.
struct Repair<'a> {
    graph: &'a mut JumpGraph,
    layout: &'a Layout,
    landings: Landings,
    left: usize,
}

impl Repair<'_> {
    fn spend(&mut self, work: usize) -> Option<()> {
        self.left = self.left.checked_sub(work)?;
        Some(())
    }

    /// A point's jumps are the same as before unless they scan a cell of `changed`.
    fn run(&mut self, changed: Block) -> Option<()> {
        if self.graph.repairs == u16::MAX {
            self.graph.points.listings.iter_mut().for_each(|listing| listing.repair = 0);
        }
        self.graph.repairs = self.graph.repairs % u16::MAX + 1;
        self.spend(changed.len())?;
        for pos in changed.cells() {
            if self.graph.corners(pos) & 1 == 1 && !self.graph.points.rows.has(0, pos) {
                self.graph.points.add(pos)?;
            }
        }
        let Block { low, high } = changed;
        let (along_rows, along_columns) = ((false, low, high), (true, low.transposed(), high.transposed()));
        let sides = if self.layout.grid == Grid::Square8 { 2 } else { 1 };
        for (is_transposed, low, high) in [along_rows, along_columns].into_iter().take(sides) {
            for y in low.y..high.y + 1 {
                for (plane, edge, back) in [(0, high.x, 1), (1, low.x, -1)] {
                    // The tails that come in at `edge` begin no farther off than a wall or a landing.
                    let (planes, mut far) = (self.planes(is_transposed)[0], Pos::new(edge, y));
                    while planes.bits(JumpStops::CLOSED, far + Pos::new(back, 0), !0) & 1 == 0 {
                        far.x += back;
                        if planes.has(plane, far) {
                            break;
                        }
                    }
                    self.spend(far.x.abs_diff(edge) as usize)?;
                    let (first, last) = (low.x.min(far.x), high.x.max(far.x));
                    for x in (first..last + 1).step_by(32) {
                        let cells = u32::MAX >> (31 - (last - x).min(31));
                        for rise in [-1, 1] {
                            let step = Pos::new(if sides == 2 { back } else { 0 }, rise);
                            self.follow_leads(is_transposed, Pos::new(x, y), cells, step)?;
                        }
                    }
                }
            }
        }
        Some(())
    }

    /// The stops and the points.
    fn planes(&self, is_transposed: bool) -> [&Planes; 2] {
        let JumpGraph { stops, points, .. } = &*self.graph;
        if is_transposed { [&stops.columns, &points.columns] } else { [&stops.rows, &points.rows] }
    }

    /// Walks back by `step` along the leads that come to some of the 32 `cells` from `at`, and lists the points met.
    #[inline(never)]
    fn follow_leads(&mut self, is_transposed: bool, mut at: Pos, mut cells: u32, step: Pos) -> Option<()> {
        while cells != 0 {
            self.spend(1)?;
            for bit in ones((cells & self.planes(is_transposed)[1].bits(0, at, 0)).into()) {
                let pos = at + Pos::new(bit as i32, 0);
                self.list(if is_transposed { pos.transposed() } else { pos })?;
            }
            at = at + step;
            cells &= !self.planes(is_transposed)[0].bits(JumpStops::CLOSED, at, !0);
        }
        Some(())
    }

    fn list(&mut self, pos: Pos) -> Option<()> {
        let (number, repair) = (self.graph.points.number(pos), self.graph.repairs);
        if std::mem::replace(&mut self.graph.points.listings[number].repair, repair) == repair {
            return self.spend(1);
        }
        let [jumps, pauses] = self.graph.list(self.layout, number, &mut self.landings)?;
        // Between two pauses, a lead may scan sixteen bands of whole rows and columns.
        self.spend(WORK_A_POINT + jumps + pauses * (self.layout.width + self.layout.height) as usize / 8)
    }
}

#[cfg(test)]
mod tests {
    use super::super::graph::build;
    use super::*;
    use crate::grid::Cell;
    use crate::rules::Profile;
    use crate::search::Prepared;
    use std::collections::BTreeSet;

    /// Each jump, by the keys and directions of its two ends.
    fn jumps(graph: &JumpGraph) -> BTreeSet<[(u32, usize); 2]> {
        let (cells, mut jumps) = (graph.points.cells(), BTreeSet::new());
        let named = |arrival: usize| (cells[arrival / 4].pos().key(), arrival % 4);
        for from in 0..4 * cells.len() {
            for &to in &graph.jumps[graph.points.listings[from / 4].after(from % 4)] {
                jumps.insert([named(from), named(to as usize)]);
            }
        }
        jumps
    }

    #[test]
    fn a_repaired_graph_has_the_jumps_of_a_new_one() {
        let (mut rng, mut repairs) = (fastrand::Rng::with_seed(0), 0);
        for round in 0..24 {
            let grid = [Grid::Square4, Grid::Square8][round % 2];
            let layout = &Layout::new(grid, Cell::new(0, 0), rng.i32(33..100), rng.i32(20..100));
            let mut classes = vec![0; layout.layer_len()];
            let closed =
                if grid == Grid::Square4 { [3, 3, 500, 550] } else { [5, 15, 100, 300] }[round / 2 % 4];
            layout
                .whole()
                .cells()
                .for_each(|pos| classes[layout.index(pos)] = (rng.u32(..1000) >= closed).into());
            let fresh = |classes: &[Class]| {
                build(layout, &Profile::default(), classes, &Prepared::default()).unwrap()
            };
            let mut graph = fresh(&classes);
            for _ in 0..12 {
                let low = Pos::new(rng.i32(0..layout.width), rng.i32(0..layout.height));
                let size = [(0, 0), (0, 0), (2, 1), (40, 0), (0, 40)][rng.usize(..5)];
                let block = Block { low, high: low + Pos::new(size.0, size.1) }.within(layout.whole());
                let class = 1 - classes[layout.index(low)];
                block.cells().for_each(|pos| classes[layout.index(pos)] = class);
                graph.repair(layout, &classes, block);
                if graph.is_empty() || fresh(&classes).is_empty() {
                    graph = fresh(&classes);
                } else {
                    assert!(jumps(&graph) == jumps(&fresh(&classes)), "round {round}, {block:?}");
                    repairs += 1;
                }
            }
        }
        assert!(repairs > 200, "{repairs} of 288 edits were repaired");
    }
}
