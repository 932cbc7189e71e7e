//! A wave back from some firing positions, until it meets the stops of a wave out.

use super::leaps::Heading;
use super::steps::{Gates, open_step};
use super::{MEMORY, Spray, Wave, paid_for};
use crate::cpu::{Cpu, Lanes};
use crate::grid::Pos;
use crate::rules::sheet::{Mask, Sheet};
use crate::search::frame::{Frame, Framed};
use crate::search::windowed::Course;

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
        let gates = Gates { window, columns: &sheet.gates, is_slanted: sheet.is_slanted };
        while !reached.meets(stops) {
            let entered = reached - barred;
            if level % MEMORY == 0 && (entered - Frame::load(&recent[0].0)).is_empty() {
                return None;
            }
            entered.store(&mut recent[level % MEMORY].0);
            let paid =
                paid_for(window, sheet, recent, (level, sheet.dearer & payable)) | (entered & cheapest);
            reached = reached
                | if sheet.is_gated | sheet.is_slanted { gates.step_back(paid) } else { open_step(paid) };
            if let Some(slow) = sheet.slow() {
                let classes = (sheet.dearer | 1) & payable >> delay;
                let paid = paid_for(window, sheet, recent, (level.wrapping_sub(delay), classes));
                reached = reached | Gates { columns: &slow.gates, ..gates }.step_back(paid);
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
