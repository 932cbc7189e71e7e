//! The steps of a mover of one cell that are not regular. A regular step costs its class's entry cost x its weight.

use super::tables::{DEAR, IMPASSABLE, NO_STEP, OVERHANG};
use super::{Neighbour, Rules, Step, Tables};
use crate::grid::{Bearing, Block, Grid, Layout, Pos};
use crate::memory::{Allocated, Fallible, mirror_fields};
use std::ops::ControlFlow;

/// Says what a step adds to its regular cost: nothing if it is 0, or else one of the surcharges.
pub type Grade = usize;

pub const GRADE_BITS: usize = 3;
/// The grade of a step that only the step function knows: it exhausts, is cheaper, or has a rare surcharge.
pub const ASK: Grade = (1 << GRADE_BITS) - 1;

/// A higher one, in straight steps, is left to the step function, so that a kernel can bound the rest.
const HIGHEST_SURCHARGE: u32 = 256;

/// Each layer has a byte for each cell, with a bit for each bearing in which it is left. A profile that can have
/// no such step has no layer.
#[derive(Default)]
pub struct Exits {
    pub barred: Vec<u8>,
    /// One layer for each bit of a grade.
    grades: Vec<u8>,
    /// By grade. 0 if it is not yet taken.
    pub surcharges: [u32; ASK + 1],
    /// The bearings on which a stair leaves a passable cell, or comes to it from one. Empty with one floor.
    pub stairs: Vec<u8>,
}
mirror_fields!(Exits { owned: barred, grades, stairs; plain: surcharges });

impl Exits {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.barred.is_empty()
    }

    #[inline(always)]
    pub fn has_grades(&self) -> bool {
        !self.grades.is_empty()
    }

    /// The layers of the grades' bits, lowest first.
    #[inline(always)]
    pub fn grades(&self) -> Option<[&[u8]; GRADE_BITS]> {
        let len = self.barred.len();
        (!self.grades.is_empty()).then(|| std::array::from_fn(|bit| &self.grades[bit * len..][..len]))
    }

    /// It is not empty.
    #[inline(always)]
    fn leaving(&self, index: usize) -> Leaving {
        let grades = self.grades().map_or([0; GRADE_BITS], |layers| layers.map(|layer| layer[index]));
        Leaving { barred: self.barred[index], grades }
    }

    pub(super) fn reserve(&mut self, layout: &Layout, bars: bool, surcharges: bool) -> Allocated {
        let len = layout.layer_len() + OVERHANG;
        self.stairs.grow_to(if layout.has_floors() { len } else { 0 }, 0)?;
        self.barred.grow_to(if bars || surcharges { len } else { 0 }, 0)?;
        self.grades.grow_to(if surcharges { GRADE_BITS * len } else { 0 }, 0)
    }

    /// Asks the step function about every step from the cells of `block`.
    pub(super) fn patch(&mut self, rules: &Rules, block: Block) {
        let (layout, len) = (rules.layout(), self.barred.len());
        let is_smooth = rules.is_smooth() && rules.profile().exhausting.is_empty();
        for pos in block.cells().take_while(|_| len > 0) {
            let index = layout.index(pos);
            let is_open = || {
                let mut around = layout.rows(Block::square(pos, 1).grown(1));
                around.all(|row| rules.tables.classes[row].iter().all(|class| (1..DEAR).contains(class)))
            };
            let (barred, grades) =
                if is_smooth && is_open() { Default::default() } else { self.ask(rules, pos) };
            self.barred[index] = barred;
            debug_assert!(!self.grades.is_empty() || grades == [0; GRADE_BITS]);
            self.grades.chunks_exact_mut(len).zip(grades).for_each(|(layer, bits)| layer[index] = bits);
            if let Some(stairs) = self.stairs.get_mut(index) {
                *stairs = if rules.fits(pos) { stair_bearings(rules, pos) } else { 0 };
            }
        }
    }

    #[inline]
    fn ask(&mut self, rules: &Rules, from: Pos) -> (u8, [u8; GRADE_BITS]) {
        let (layout, tables) = (rules.layout(), rules.tables);
        let (mut barred, mut grades) = (0, [0; GRADE_BITS]);
        for (direction, (&offset, &bearing)) in
            layout.offsets(from).iter().zip(layout.bearings(from)).enumerate()
        {
            let class = tables.classes[layout.index(from + offset)];
            if class == IMPASSABLE {
                continue;
            }
            let regular = tables.prices()[usize::from(class)][usize::from(layout.is_diagonal(direction))];
            match rules.step(from, from + offset, direction) {
                Err(_) => barred |= 1 << bearing,
                Ok(Step { cost, exhausts: false }) if cost == regular.into() => {}
                Ok(Step { cost, exhausts }) => {
                    let grade = match cost.checked_sub(regular.into()).filter(|_| !exhausts) {
                        Some(surcharge) => self.grade(surcharge, rules.profile().straight.into()),
                        None => ASK,
                    };
                    (0..GRADE_BITS).for_each(|bit| grades[bit] |= (grade as u8 >> bit & 1) << bearing);
                }
            }
        }
        (barred, grades)
    }

    fn grade(&mut self, surcharge: u64, weight: u32) -> Grade {
        let fits = |&grade: &Grade| [0, surcharge].contains(&self.surcharges[grade].into());
        let grade = (1..ASK).find(fits).filter(|_| surcharge <= (HIGHEST_SURCHARGE * weight).into());
        grade.inspect(|&grade| self.surcharges[grade] = surcharge as u32).unwrap_or(ASK)
    }
}

impl Tables {
    /// The steps on its own floor from a passable cell, or if `is_back` to it from another. `None` if the step
    /// function must be asked.
    #[inline(always)]
    pub fn steps(&self, layout: &Layout, pos: Pos, is_back: bool) -> Option<impl Iterator<Item = Neighbour>> {
        let (exits, here, stride) = (&self.exits, layout.index(pos), layout.stride() as isize);
        let (bearings, slants) = (layout.bearings(pos), usize::from(layout.grid == Grid::Square8));
        let neighbours = bearings.iter().map(move |&bearing| {
            let Pos { x, y } = Layout::SQUARE_OFFSETS[usize::from(bearing % 8)];
            (here.wrapping_add_signed(y as isize * stride + x as isize), usize::from(bearing % 8))
        });
        let asks = |index| exits.leaving(index).asks();
        if exits.has_grades()
            && if is_back { neighbours.clone().any(|(index, _)| asks(index)) } else { asks(here) }
        {
            return None;
        }
        Some(neighbours.filter_map(
            #[inline(always)]
            move |(index, bearing)| {
                let (from, to, way) = if is_back {
                    (index, here, Layout::opposite_bearing(bearing))
                } else {
                    (here, index, bearing)
                };
                let mut cost = self.prices()[usize::from(self.classes[to])][(bearing / 4) & slants];
                if !exits.is_empty() {
                    let leaving = exits.leaving(from);
                    cost = cost.saturating_add(leaving.surcharge(way, &exits.surcharges)).min(NO_STEP - 1)
                        | leaving.bar(way);
                }
                (cost != NO_STEP && self.classes[index] != IMPASSABLE).then_some(Neighbour {
                    index,
                    bearing,
                    cost,
                })
            },
        ))
    }
}

#[inline(never)]
fn stair_bearings(rules: &Rules, pos: Pos) -> u8 {
    let (layout, mut bearings) = (rules.layout(), 0);
    _ = rules.beside_on_other_floors(pos, |other, direction| {
        let is_joined = rules.stair(pos, other, direction).is_ok()
            || (rules.fits(other) && rules.stair(other, pos, layout.opposite(direction)).is_ok());
        bearings |= u8::from(is_joined) << layout.bearings(pos)[direction];
        ControlFlow::<()>::Continue(())
    });
    bearings
}

/// The steps that leave one cell.
#[derive(Clone, Copy, Default)]
pub struct Leaving {
    pub barred: u8,
    pub grades: [u8; GRADE_BITS],
}

impl Leaving {
    /// Whether only the step function knows the cost of some step.
    #[inline(always)]
    pub fn asks(&self) -> bool {
        self.grades.iter().fold(!0, |all, bits| all & bits) != 0
    }

    #[inline(always)]
    pub fn surcharge(&self, bearing: Bearing, surcharges: &[u32; ASK + 1]) -> u32 {
        let [low, middle, high] = self.grades.map(|bits| usize::from(bits >> bearing & 1));
        surcharges[low + 2 * middle + 4 * high]
    }

    /// [`NO_STEP`] if the step is barred, or else 0.
    #[inline(always)]
    pub fn bar(&self, bearing: Bearing) -> u32 {
        NO_STEP * u32::from(self.barred >> bearing & 1)
    }
}
