//! The estimates of the bucket kernel, and the queueing of cells by them.

use super::relax::{ROUND, Round};
use super::ring::Ring;
use crate::cpu::{Cpu, Job, Lanes, Portable, one_at_a_time, prefetch};
use crate::grid::Rows;
use crate::rules::{Class, IMPASSABLE, Slopes, Tables};
use crate::search::{Labels, Landmarks};

/// The cells that a round has improved, and where they go.
pub struct Intake<'a> {
    pub round: &'a Round,
    pub labels: &'a Labels,
    pub ring: &'a mut Ring,
    pub shift: u32,
    pub budget: u32,
    /// Empty unless impassable cells may be among them.
    pub classes: &'a [Class],
    pub estimates: &'a mut [[u32; 8]; ROUND],
}

/// An estimate that never falls by more than a step costs.
pub trait Guide {
    fn estimate(&self, index: usize) -> u32;
    fn queue(&self, cpu: Cpu, intake: &mut Intake);
    /// Whether a short round is filled from the next bucket. That wastes little where buckets are many.
    fn runs_ahead(&self) -> bool {
        false
    }
    /// Whether a cell is often queued again with a lower label. The sharper the estimate, the less the order in
    /// which its neighbours are visited follows their labels.
    fn repeats(&self) -> bool {
        false
    }
}

impl Intake<'_> {
    #[inline(always)]
    fn push(&mut self, estimate: impl Fn(&u32) -> u32) {
        let Self { labels, shift, budget, classes, .. } = *self;
        let (stored, base) = labels.stored();
        let cells = self.round.improved.as_flattened()[..self.round.improved_len].iter();
        self.ring.push_all(cells.zip(self.estimates.as_flattened()).map(|(&cell, known)| {
            // SAFETY: this label has just been written.
            let label = unsafe { stored.get_unchecked(cell as usize) }.wrapping_sub(base);
            (
                cell,
                (label + estimate(known)) >> shift,
                (label <= budget) & classes.get(cell as usize).is_none_or(|&class| class != IMPASSABLE),
            )
        }));
    }
}

pub struct Blind;

impl Guide for Blind {
    fn estimate(&self, _: usize) -> u32 {
        0
    }

    fn queue(&self, _: Cpu, intake: &mut Intake) {
        intake.push(|_| 0);
    }
}

/// For a flood against regular steps. A cell waits until the step into it has been paid for, so that the first
/// offer to each cell is its best.
pub struct Delayed<'a>(pub &'a Tables);

impl Guide for Delayed<'_> {
    #[inline(always)]
    fn estimate(&self, index: usize) -> u32 {
        self.0.prices()[usize::from(self.0.classes[index])][0]
    }

    fn queue(&self, _: Cpu, intake: &mut Intake) {
        let ((stored, base), classes, prices) =
            (intake.labels.stored(), &self.0.classes[..], self.0.prices());
        let cells = intake.round.improved.as_flattened()[..intake.round.improved_len].iter();
        let shift = intake.shift;
        intake.ring.push_all(cells.map(|&cell| {
            // SAFETY: this label has just been written, and the layers are as long as each other.
            let (label, class) =
                unsafe { (*stored.get_unchecked(cell as usize), *classes.get_unchecked(cell as usize)) };
            let f = label.wrapping_sub(base).wrapping_add(prices[usize::from(class)][0]);
            (cell, f >> shift, class != IMPASSABLE)
        }));
    }
}

#[derive(Clone, Copy)]
pub struct Direct<const N: usize> {
    pub slopes: Slopes,
    pub rows: Rows,
}

impl<const N: usize> Guide for Direct<N> {
    #[inline(always)]
    fn estimate(&self, index: usize) -> u32 {
        self.slopes.at::<N>(self.rows.layout.column(self.rows.pos_at(index)))
    }

    fn queue(&self, cpu: Cpu, intake: &mut Intake) {
        cpu.run(Queueing { direct: self, uses_direct: true, landmarks: None, intake });
    }

    fn runs_ahead(&self) -> bool {
        true
    }
}

/// The greater of the direct estimate and that of the landmarks.
pub struct Surveyed<'a, const N: usize> {
    pub direct: Direct<N>,
    pub landmarks: Landmarks<'a>,
    /// False where the landmarks say so much more that the direct estimate is not worth working out.
    pub uses_direct: bool,
}

impl<const N: usize> Guide for Surveyed<'_, N> {
    fn estimate(&self, index: usize) -> u32 {
        self.landmarks
            .raise::<Portable>(if self.uses_direct { self.direct.estimate(index) } else { 0 }, index)
    }

    fn queue(&self, cpu: Cpu, intake: &mut Intake) {
        cpu.run(Queueing {
            direct: &self.direct,
            uses_direct: self.uses_direct,
            landmarks: Some(&self.landmarks),
            intake,
        });
    }

    fn repeats(&self) -> bool {
        true
    }
}

struct Queueing<'a, 'i, const N: usize> {
    direct: &'a Direct<N>,
    uses_direct: bool,
    landmarks: Option<&'a Landmarks<'a>>,
    intake: &'a mut Intake<'i>,
}

impl<const N: usize> Job for Queueing<'_, '_, N> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let (direct, intake) = (*self.direct, self.intake);
        let (cells, count) = (&intake.round.improved, intake.round.improved_len);
        let eights = if self.uses_direct { count.div_ceil(8) } else { 0 };
        for (cells, estimates) in cells.iter().zip(&mut *intake.estimates).take(eights) {
            let mut columns = cells.map(
                #[inline(always)]
                |cell| direct.rows.pos_at(cell as usize),
            );
            if direct.rows.layout.has_floors() {
                columns.iter_mut().for_each(|pos| *pos = direct.rows.layout.column(*pos));
            }
            *estimates = columns.map(
                #[inline(always)]
                |pos| direct.slopes.at::<N>(pos),
            );
            one_at_a_time();
        }
        if let Some(&landmarks) = self.landmarks {
            // Raising them all before queueing any lets the reads of their landmarks overlap.
            for (&cell, estimate) in
                cells.as_flattened()[..count].iter().zip(intake.estimates.as_flattened_mut())
            {
                let here = landmarks.distances.as_ptr().wrapping_add(cell as usize);
                for offset in [direct.rows.layout.stride(), 1] {
                    prefetch(here.wrapping_sub(offset));
                    prefetch(here.wrapping_add(offset));
                }
                *estimate = landmarks.raise::<L>(*estimate * u32::from(self.uses_direct), cell as usize);
            }
        }
        intake.push(|&estimate| estimate);
    }
}
