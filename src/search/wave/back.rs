//! A wave back from some firing positions, until it meets the stops of a wave out.

use super::leaps::Heading;
use super::{MEMORY, Spray, Wave, gated};
use crate::cpu::{Cpu, Lanes};
use crate::grid::{Pos, ones};
use crate::rules::sheet::{Column, Mask, Sheet};
use crate::search::frame::{Frame, Framed, Rows};
use crate::search::windowed::{Course, Window};

impl Wave {
    /// The least cost from one of its stops to a firing position, with the cheapest such stop and its level.
    /// No step dearer than `move_points` is taken, and units are left out if `is_alone`.
    #[inline(always)]
    pub fn meet(
        &self,
        cpu: Cpu,
        course: &Course,
        sheet: &Sheet,
        spray: &mut Spray,
        firing: &Mask,
        (move_points, is_alone): (u32, bool),
    ) -> Option<(u32, Pos, usize)> {
        course.window.run(cpu, Meeting { wave: self, course, sheet, spray, firing, move_points, is_alone })
    }
}

struct Meeting<'a> {
    wave: &'a Wave,
    course: &'a Course<'a>,
    sheet: &'a Sheet,
    spray: &'a mut Spray,
    firing: &'a Mask,
    move_points: u32,
    is_alone: bool,
}

impl Framed for Meeting<'_> {
    type Output = Option<(u32, Pos, usize)>;

    #[inline(always)]
    fn run<L: Lanes, const N: usize>(self) -> Self::Output {
        let Self { wave, course, sheet, spray, firing, move_points, is_alone } = self;
        let (window, stops) = (course.window, Frame::<L, N>::load(&wave.stops.0));
        let (mut reached, mut barred) = (Frame::load(&firing.0), Frame::empty());
        if !is_alone {
            (reached, barred) = (reached - course.others(false).frame(), course.others(true).frame());
        }
        if !reached.meets(stops) && move_points < sheet.unit {
            return None;
        }
        let longest =
            (if sheet.unit == 1 { move_points } else { move_points / sheet.unit }).min(MEMORY as u32);
        let (payable, delay) = (!(u32::MAX << longest) as u8, usize::from(sheet.delay));
        let (Spray { recent, leaps }, mut level) = (spray, 0usize);
        let (cheapest, leaping) = (window.frame(&sheet.entries[0].0), sheet.leaping());
        recent.iter_mut().for_each(|rows| Frame::<L, N>::empty().store(&mut rows.0));
        if let Some(extras) = leaping {
            leaps.begin(extras, true);
        }
        while !reached.meets(stops) {
            let entered = reached - barred;
            if level % MEMORY == 0 && (entered - Frame::load(&recent[0].0)).is_empty() {
                return None;
            }
            entered.store(&mut recent[level % MEMORY].0);
            let paid =
                paid_for(window, sheet, recent, (level, sheet.dearer & payable)) | (entered & cheapest);
            reached = reached | step_back(window, &sheet.gates, [sheet.is_gated, sheet.is_slanted], paid);
            if let Some(slow) = sheet.slow() {
                let classes = (sheet.dearer | 1) & payable >> delay;
                let paid = paid_for(window, sheet, recent, (level.wrapping_sub(delay), classes));
                reached = reached | step_back(window, &slow.gates, [true, sheet.is_slanted], paid);
            }
            if let Some(extras) = leaping {
                let heading = Heading { is_back: true, longest: longest as u8 };
                reached = reached | leaps.advance(extras, heading, entered, level);
            }
            level += 1;
        }
        let (best, mut spent) = (reached & stops, 0);
        for earlier in 0..wave.last {
            spent += usize::from(!best.meets(wave.reached(earlier)));
        }
        Some((level as u32 * sheet.unit, (best & wave.reached(spent)).first(), spent))
    }
}

/// The cells whose entry costs, of some classes, have been paid for by the end of a level.
#[inline(always)]
fn paid_for<L: Lanes, const N: usize>(
    window: &Window,
    sheet: &Sheet,
    recent: &[Rows; MEMORY],
    (level, classes): (usize, u8),
) -> Frame<L, N> {
    let mut paid = Frame::empty();
    for class in ones(classes.into()) {
        let entered = Frame::load(&recent[level.wrapping_sub(class) % MEMORY].0);
        paid = paid | (entered & window.frame(&sheet.entries[class % MEMORY].0));
    }
    paid
}

/// The cells from which a step through the gates leads to `cells`.
#[inline(always)]
fn step_back<L: Lanes, const N: usize>(
    window: &Window,
    gates: &[Column; 8],
    [is_gated, is_slanted]: [bool; 2],
    cells: Frame<L, N>,
) -> Frame<L, N> {
    let [a, b, mut south, mut north] =
        if is_gated { gated(window, &gates[..4], [cells; 4]) } else { [cells; 4] };
    if is_slanted {
        let [a, b, c, d] = gated(window, &gates[4..], [cells; 4]);
        (south, north) = (south | (a.west(1) | b.east(1)), north | (c.west(1) | d.east(1)));
    }
    (a.west(1) | b.east(1)) | (north.north() | south.south())
}
