//! One query's steps, a cell at a time. They are read from the compiled steps, except near whatever the tables do
//! not hold, where the step function is asked.

use super::Rules;
use super::exits::{ASK, GRADE_BITS, Leaving};
use super::tables::{CLASSES, Class, IMPASSABLE, NO_STEP};
use crate::board::Links;
use crate::cpu::Lanes;
use crate::grid::{Bearing, Block, Grid, Layout, Marks, Pos, Rows};
use crate::memory::Allocated;
use std::hint::select_unpredictable as select;

/// The cells near what a map keeps no layer for.
#[derive(Default)]
pub struct Notes {
    /// Those on or beside the overlay, or a start where the mover does not fit.
    exceptional: Marks,
}

impl Notes {
    pub fn fit(&mut self, layout: &Layout) -> Allocated {
        self.exceptional.fit(layout)
    }

    #[inline(never)]
    fn take(&mut self, rules: &Rules) {
        let layout = rules.layout();
        self.exceptional.clear();
        let overlay = rules.exceptions.overlay_within(layout.stack());
        let stranded =
            layout.over_and_under(Block::square(rules.start, 1), 1).filter(|_| !rules.fits(rules.start));
        for block in overlay.map(|(pos, _)| Block::square(pos, 1).grown(1)).chain(stranded) {
            layout.rows(block).for_each(|row| self.exceptional.insert_run(row));
        }
    }
}

/// A neighbour, and the cost of the step between the two or [`NO_STEP`].
#[derive(Clone, Copy, Default)]
pub struct Neighbour {
    pub index: usize,
    pub bearing: Bearing,
    pub cost: u32,
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub rules: &'a Rules<'a>,
    pub rows: Rows,
    classes: &'a [Class],
    prices: &'a [[u32; 2]; CLASSES],
    /// The straight and the diagonal prices of the first classes, and whether no others are in use.
    few_prices: &'a [[u32; 8]; 2],
    are_classes_few: bool,
    /// Each of these is empty or `None` if it would say nothing.
    barred: &'a [u8],
    grades: Option<[&'a [u8]; GRADE_BITS]>,
    surcharges: &'a [u32; ASK + 1],
    near_units: &'a [u8],
    stairs: &'a [u8],
    links: Option<&'a Links>,
    notes: Option<&'a Notes>,
}

impl<'a> View<'a> {
    #[inline]
    pub fn new(rules: &'a Rules<'a>, notes: &'a mut Notes) -> Self {
        let (tables, exits) = (rules.tables, &rules.tables.exits);
        let has_notes = rules.exceptions.has_overlay() || !rules.fits(rules.start);
        if has_notes {
            notes.take(rules);
        }
        let len = rules.layout().layer_len();
        Self {
            rules,
            rows: Rows::new(rules.layout()),
            classes: &tables.classes[..len],
            prices: tables.prices(),
            few_prices: &tables.few_prices,
            are_classes_few: matches!(tables.in_use, [..256, 0, 0, 0]),
            barred: if exits.is_empty() { &[] } else { &exits.barred[..len] },
            grades: exits.grades(),
            surcharges: &exits.surcharges,
            near_units: if rules.heeds_units { &rules.board.units.nearby()[..len] } else { &[] },
            stairs: &exits.stairs,
            links: rules.uses_links().then_some(&rules.board.links),
            notes: has_notes.then_some(&*notes),
        }
    }

    /// No step that [`Self::steps`] gives costs more.
    pub fn dearest_step(&self) -> u64 {
        let (tables, grid) = (self.rules.tables, self.rules.layout().grid);
        let weight = tables.weights(grid).into_iter().fold(0, u32::max);
        u64::from(tables.dearest_class_cost() * weight)
            + u64::from(self.surcharges.iter().fold(0, |a, &b| b.max(a)))
    }

    /// Whether every step is regular, so that [`Self::steps`] may be told so.
    #[inline(always)]
    pub fn is_regular(&self) -> bool {
        self.barred.is_empty()
            && self.links.is_none()
            && self.notes.is_none()
            && self.rules.size == 1
            && self.rules.step_limit >= self.dearest_step()
    }

    #[inline(always)]
    fn is_near_unit(&self, index: usize) -> bool {
        self.near_units.get(index).is_some_and(|&units| units != 0)
    }

    /// Whether the cell may have a link, a stair or a step that holds for this query alone.
    #[inline(always)]
    pub fn is_noted(&self, index: usize) -> bool {
        self.notes.is_some_and(|notes| notes.exceptional.contains(index))
            || self.links.is_some_and(|links| links.has_end(index))
            || self.stairs.get(index).is_some_and(|&bearings| bearings != 0)
    }

    /// # Safety
    /// `index` is within a layer, and the profile has some irregular steps.
    #[inline(always)]
    unsafe fn leaving(&self, index: usize) -> Leaving {
        let read = |layer: &[u8]| unsafe { *layer.get_unchecked(index) };
        Leaving {
            barred: read(self.barred),
            grades: self.grades.map_or([0; GRADE_BITS], |layers| layers.map(read)),
        }
    }

    /// The steps from a cell of the board to its `N` neighbours, or if `BACK` from those to it, in the order of
    /// the tie rule. `None` if the step function must be asked. A step may come from an impassable cell, even of
    /// the border. `REGULAR` may be true if [`Self::is_regular`] is.
    #[inline(always)]
    pub fn steps<const N: usize, const BACK: bool, const REGULAR: bool>(
        &self,
        index: usize,
    ) -> Option<[Neighbour; N]> {
        assert!(self.rows.has_neighbours(index));
        if self.is_near_unit(index) || (!REGULAR && self.is_noted(index)) {
            return None;
        }
        let mut steps = [Neighbour::default(); N];
        for (step, (index, bearing)) in steps.iter_mut().zip(self.rows.neighbours::<N>(index)) {
            *step = Neighbour { index, bearing, cost: 0 };
        }
        if !REGULAR && self.rules.size > 1 {
            self.price_large(index, BACK, &mut steps)?;
        } else {
            // SAFETY: the cell and its neighbours are within a layer. Bounds tests slow a search measurably.
            let class = |index| unsafe { *self.classes.get_unchecked(index) };
            for (direction, step) in steps.iter_mut().enumerate() {
                let entered = class(if BACK { index } else { step.index });
                let price = self.prices[usize::from(entered)][usize::from(N == 8 && direction >= 4)];
                step.cost = price;
            }
            if !REGULAR && !self.barred.is_empty() {
                // SAFETY: as above.
                let here = unsafe { self.leaving(index) };
                let mut asks = false;
                for step in &mut steps {
                    let leaving = if BACK { unsafe { self.leaving(step.index) } } else { here };
                    let bearing = if BACK { Layout::opposite_bearing(step.bearing) } else { step.bearing };
                    if self.grades.is_some() {
                        step.cost = step.cost.saturating_add(leaving.surcharge(bearing, self.surcharges));
                    }
                    (step.cost, asks) = (step.cost | leaving.bar(bearing), asks | leaving.asks());
                }
                if asks {
                    return None;
                }
            }
        }
        if !REGULAR && self.rules.step_limit < NO_STEP.into() {
            let limit = self.rules.step_limit as u32;
            steps.iter_mut().for_each(|step| step.cost = select(step.cost > limit, NO_STEP, step.cost));
        }
        Some(steps)
    }

    /// As [`Self::steps`] with `BACK`, for a move that heeds zones, which the cell that a step leaves may be in.
    #[inline(always)]
    pub fn entrances<const N: usize>(&self, index: usize) -> Option<[Neighbour; N]> {
        let steps = self.steps::<N, true, false>(index)?;
        (!self.rules.heeds_zones || !steps.iter().any(|step| self.is_near_unit(step.index))).then_some(steps)
    }

    /// Whether [`Self::step_lanes`] serves this mover.
    pub fn has_lanes(&self) -> bool {
        self.rules.size == 1 && self.rules.step_limit == u64::MAX && self.rules.profile().pass_only.is_empty()
    }

    /// Whether the lanes may be told that they are `REGULAR`: on square4, with only units and a few classes to read.
    pub fn has_regular_lanes(&self) -> bool {
        self.rows.layout.grid == Grid::Square4
            && self.are_classes_few
            && self.stairs.is_empty()
            && self.is_regular()
    }

    /// For the eight cells from `first` on, which are at least a row and a cell from either end of a layer: the
    /// cost of the step to the neighbour on a bearing, or if `BACK` from it. Also a bit for each cell of which that
    /// may be wrong, since the step function must be asked.
    ///
    /// # Safety
    /// Bounds are not tested, since that doubles the time of a listing.
    #[inline(always)]
    pub unsafe fn step_lanes<L: Lanes, const BACK: bool, const REGULAR: bool>(
        &self,
        first: usize,
        bearing: Bearing,
    ) -> (L, u8) {
        let Pos { x, y } = Layout::SQUARE_OFFSETS[bearing];
        let other = first.wrapping_add_signed(y as isize * self.rows.layout.stride() as isize + x as isize);
        let (from, to, leaving) =
            if BACK { (other, first, Layout::opposite_bearing(bearing)) } else { (first, other, bearing) };
        // SAFETY: the caller has checked the cells, and each layer that is not empty is whole.
        let eight = |layer: &'a [u8], first: usize| unsafe { &*layer.as_ptr().add(first).cast::<[u8; 8]>() };
        let (classes, slant) = (eight(self.classes, to), usize::from(bearing >= 4));
        let mut cost = match REGULAR || self.are_classes_few {
            true => L::widen(classes).look_up(L::load(&self.few_prices[slant])),
            false => L::load(&classes.map(|class| self.prices[usize::from(class)][slant])),
        };
        let mut doubts = 0;
        if !REGULAR && !self.barred.is_empty() {
            let bit = L::splat(1 << leaving);
            cost = cost.or(L::widen(eight(self.barred, from)).and(bit).equals(bit));
            for layer in self.grades.iter().flatten() {
                doubts |= u64::from_le_bytes(*eight(layer, from)) & ((u64::MAX / 255) << leaving);
            }
        }
        if !self.near_units.is_empty() {
            doubts |= u64::from_le_bytes(*eight(self.near_units, from));
        }
        (cost, if doubts == 0 { 0 } else { !L::widen(&doubts.to_le_bytes()).zeros() })
    }

    /// For the same cells, a bit for each of which the step function must be asked, and for each that is passable.
    #[inline(always)]
    pub fn cell_lanes<L: Lanes, const REGULAR: bool>(&self, first: usize) -> [u8; 2] {
        let near_units =
            if self.near_units.is_empty() { 0 } else { !L::widen(eight(self.near_units, first)).zeros() };
        let passable = !L::widen(eight(self.classes, first)).zeros();
        if REGULAR {
            return [near_units, passable];
        }
        let stairs = if self.stairs.is_empty() { 0 } else { !L::widen(eight(self.stairs, first)).zeros() };
        let noted = self.notes.map_or(0, |notes| notes.exceptional.eight(first));
        let links = self.links.map_or(0, |links| links.eight_ends(first));
        [near_units | stairs | links | noted, passable]
    }

    /// Where all the steps of its cells are regular, a large mover pays for the dearest class that it lands on.
    #[inline(never)]
    fn price_large(&self, index: usize, back: bool, steps: &mut [Neighbour]) -> Option<()> {
        let (rules, layout, pos) = (self.rules, self.rules.layout(), self.rows.pos_at(index));
        let around = rules.block(pos).grown(1);
        let is_plain = |index| {
            // SAFETY: the block is on the board.
            let leaving =
                if self.barred.is_empty() { Leaving::default() } else { unsafe { self.leaving(index) } };
            leaving.barred == 0
                && leaving.grades == [0; GRADE_BITS]
                && !self.is_near_unit(index)
                && !self.is_noted(index)
        };
        if !layout.holds(around) || !layout.rows(around).flatten().all(is_plain) {
            return None;
        }
        let dearest = |pos: Pos| {
            let classes = layout.rows(rules.block(pos)).flat_map(|row| &self.classes[row]);
            // Wrapping ranks impassable above every cost.
            classes.fold(0, |dearest, class| class.wrapping_sub(1).max(dearest)).wrapping_add(1)
        };
        let here = dearest(pos);
        for step in steps {
            let there = dearest(pos + Layout::SQUARE_OFFSETS[step.bearing]);
            let entered = if back && there != IMPASSABLE { here } else { there };
            step.cost = self.prices[usize::from(entered)][usize::from(step.bearing >= 4)];
        }
        Some(())
    }
}

#[inline(always)]
fn eight(layer: &[u8], first: usize) -> &[u8; 8] {
    layer[first..].first_chunk().expect("eight cells are within the layer")
}
