//! The tie rule, over the labels of any kernel.

use super::{List, TYPICAL_CELLS};
use crate::grid::{Bearing, Grid, Layout, Marks, Pos};
use crate::memory::{Allocated, Fallible};
use crate::rules::Via;

/// The ways by which a search came to a cell.
pub trait Trail {
    fn layout(&self) -> &Layout;
    /// The bearings of the neighbours whose label and step add up to `label`, and the label on each.
    fn steps(&self, pos: Pos, label: u32) -> (u8, impl Fn(Bearing) -> u32);
    /// Offers the same for the other ends of links, by rising floor, y and x.
    fn links(&self, pos: Pos, label: u32, offer: &mut dyn FnMut(Pos, u32));

    /// False if [`Self::stairs`] would offer nothing.
    #[inline(always)]
    fn meets_stairs(&self, _: Pos) -> bool {
        false
    }

    /// Offers the same for the other ends of stairs, in any order, with the bearings of their columns.
    fn stairs(&self, _: Pos, _: u32, _: &mut dyn FnMut(Pos, u32, Bearing)) {}
}

/// A cell by which a search came to another, with its label and how the two are joined.
pub type Way = (Pos, u32, Via);

type Stairs<'a> = dyn Fn(&mut dyn FnMut(Pos, u32, Bearing)) + 'a;

/// For each set of bearings, the first in an order, and the x and y of its offset.
type Firsts = [[i8; 4]; 256];

const fn firsts(order: [Bearing; 8]) -> Firsts {
    let (mut table, mut entry) = ([[-1; 4]; 256], 256 * 8);
    while entry > 0 {
        entry -= 1;
        let (bearings, bearing) = (entry / 8, order[entry % 8]);
        let Pos { x, y } = Layout::SQUARE_OFFSETS[bearing];
        if bearings >> bearing & 1 == 1 {
            table[bearings] = [bearing as i8, x as i8, y as i8, 0];
        }
    }
    table
}

// On hex, each order holds the neighbours of both a shifted and an unshifted cell.
static SQUARES: Firsts = firsts([0, 1, 2, 3, 4, 5, 6, 7]);
static HEX_ROWS: Firsts = firsts([0, 1, 4, 2, 5, 6, 3, 7]);
static HEX_COLUMNS: Firsts = firsts([2, 3, 4, 0, 6, 5, 1, 7]);

/// The order in which a grid breaks ties.
#[derive(Clone, Copy)]
pub struct Ties(&'static Firsts);

impl Ties {
    #[inline(always)]
    pub fn of(grid: Grid) -> Self {
        Self(match grid {
            Grid::Square4 | Grid::Square8 => &SQUARES,
            Grid::HexOddR | Grid::HexEvenR => &HEX_ROWS,
            Grid::HexOddQ | Grid::HexEvenQ => &HEX_COLUMNS,
        })
    }

    /// The first of some bearings, or 255 if there are none.
    #[inline(always)]
    pub fn among(self, bearings: u8) -> u8 {
        self.0[usize::from(bearings)][0] as u8
    }

    /// The cell that comes first of those by which the search came to `pos`, with its label.
    #[inline(always)]
    pub fn first(self, trail: &impl Trail, pos: Pos, label: u32) -> Option<Way> {
        let (bearings, label_on) = trail.steps(pos, label);
        let step = (bearings != 0).then(|| {
            let [bearing, x, y, _] = &self.0[usize::from(bearings)];
            let bearing = *bearing as Bearing % 8;
            (pos + Pos::new((*x).into(), (*y).into()), label_on(bearing), Via::Step(bearing))
        });
        let step = if trail.meets_stairs(pos) {
            self.with_stairs(step, &|offer| trail.stairs(pos, label, offer))
        } else {
            step
        };
        if step.is_some() {
            return step;
        }
        let mut first = None;
        trail.links(pos, label, &mut |far, label| _ = first.get_or_insert((far, label, Via::Link)));
        first
    }

    /// The first of a step and some stairs: by bearing, and then by rising floor.
    #[inline(never)]
    fn with_stairs(self, mut first: Option<Way>, stairs: &Stairs) -> Option<Way> {
        stairs(&mut |far, label, bearing| {
            let is_sooner = match first {
                Some((other, _, Via::Step(own) | Via::Stair(own))) if own == bearing => far.y < other.y,
                Some((_, _, Via::Step(own) | Via::Stair(own))) => {
                    usize::from(self.among(1 << own | 1 << bearing)) == bearing
                }
                _ => true,
            };
            if is_sooner {
                first = Some((far, label, Via::Stair(bearing)));
            }
        });
        first
    }
}

/// Visits the default path from `end` back to its source, where every cell that could come before has its label.
#[inline(always)]
pub fn follow(trail: &impl Trail, end: (Pos, u32), visit: impl FnMut(Pos, u32) -> Allocated) -> Allocated {
    let ties = Ties::of(trail.layout().grid);
    follow_by(
        #[inline(always)]
        |pos, label| ties.first(trail, pos, label),
        end,
        visit,
    )
}

/// The same, for a caller that finds the first way to each cell itself.
#[inline(always)]
pub(super) fn follow_by(
    step_back: impl Fn(Pos, u32) -> Option<Way>,
    mut end: (Pos, u32),
    mut visit: impl FnMut(Pos, u32) -> Allocated,
) -> Allocated {
    loop {
        visit(end.0, end.1)?;
        if end.1 == 0 {
            return Ok(());
        }
        let (pos, label, _) = step_back(end.0, end.1).expect("some step accounts for each label");
        end = (pos, label);
    }
}

/// Appends that path, where a label is a few levels that each cost `unit`.
#[inline(always)]
pub fn write_path(trail: &impl Trail, end: (Pos, u32), unit: u32, path: &mut List) -> Allocated {
    // No path has more steps than levels. It is written backward from there, and then moved down.
    let (first, limit) = (path.len, path.len + end.1 as usize + 1);
    path.reserve(limit)?;
    let (keys, values, mut place) = (&mut path.keys[..limit], &mut path.values[..limit], limit);
    follow(
        trail,
        end,
        #[inline(always)]
        |pos, level| {
            place -= 1;
            (keys[place], values[place]) = (pos.key(), level * unit);
            Ok(())
        },
    )?;
    keys.copy_within(place.., first);
    values.copy_within(place.., first);
    path.len = first + limit - place;
    path.tags[first..path.len].fill(0);
    Ok(())
}

/// A cell by which a search came to another.
#[derive(Clone, Copy)]
struct Ancestor {
    pos: Pos,
    label: u32,
    /// The place of that other among those met.
    next: u32,
}

/// The memory of a walk over the ways to a cell.
#[derive(Default)]
pub struct Ancestry {
    pub(super) seen: Marks,
    waiting: Vec<Ancestor>,
    /// In the order of the walk, and the place of the source that it chose.
    met: Vec<Ancestor>,
    source: usize,
}

impl Ancestry {
    pub fn fit(&mut self, layout: &Layout) -> Allocated {
        self.waiting.room_for(TYPICAL_CELLS / 4)?;
        self.met.room_for(TYPICAL_CELLS / 4)?;
        self.seen.fit(layout)
    }

    /// Of the sources from which `end` is cheapest, the one with the lowest floor, y and x.
    ///
    /// It walks depth first in the order of the tie rule, so it first meets each cell by that cell's default path.
    pub fn first_source(&mut self, trail: &impl Trail, (pos, label): (Pos, u32)) -> Allocated<Pos> {
        let (Self { seen, waiting, met, source }, mut first) = (self, u32::MAX);
        let ties = Ties::of(trail.layout().grid);
        seen.clear();
        met.clear();
        waiting.clear();
        waiting.try_push(Ancestor { pos, label, next: u32::MAX })?;
        while let Some(ancestor @ Ancestor { pos, label, .. }) = waiting.pop() {
            if !seen.insert(trail.layout().index(pos)) {
                continue;
            }
            let (next, earlier, mut pushed) = (met.len() as u32, waiting.len(), Ok(()));
            met.try_push(ancestor)?;
            if label == 0 {
                (first, *source) = (first, *source).min((pos.key(), next as usize));
                continue;
            }
            let mut meet = |pos, label| pushed = pushed.and(waiting.try_push(Ancestor { pos, label, next }));
            let (mut bearings, label_on) = trail.steps(pos, label);
            while bearings != 0 {
                let bearing = usize::from(ties.among(bearings)) % 8;
                meet(pos + Layout::SQUARE_OFFSETS[bearing], label_on(bearing));
                bearings &= !(1 << bearing);
            }
            trail.links(pos, label, &mut meet);
            if trail.meets_stairs(pos) {
                trail.stairs(pos, label, &mut |far, label, _| meet(far, label));
            }
            pushed?;
            waiting[earlier..].reverse();
        }
        Ok(Pos::from_key(first))
    }

    /// On a board of one floor, the default path from that source, with its labels.
    pub fn way(&self) -> impl Iterator<Item = (Pos, u32)> {
        let way =
            std::iter::successors(self.met.get(self.source), |ancestor| self.met.get(ancestor.next as usize));
        way.map(|ancestor| (ancestor.pos, ancestor.label))
    }
}

/// Extends `path`, which ends at the goal, back through the cells that A* left unsettled because their f equals the
/// path's cost. `step_back` tries those too, except the dead ends that it is given. It stops at a settled cell,
/// since going back f never rises.
pub(super) fn through_unsettled(
    layout: &Layout,
    path: &mut List,
    dead_ends: &mut Marks,
    is_unsettled: &dyn Fn(Pos, u32) -> bool,
    step_back: impl Fn(Pos, u32, &Marks) -> Option<Way>,
) -> Allocated {
    dead_ends.clear();
    loop {
        let (pos, label) = (path.pos(path.len - 1), path.last_value());
        if !is_unsettled(pos, label) {
            return Ok(());
        }
        if let Some((before, label, _)) = step_back(pos, label, dead_ends) {
            path.push(before, label, 0)?;
        } else {
            dead_ends.insert(layout.index(pos));
            path.len -= 1;
        }
    }
}
