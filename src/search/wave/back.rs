//! A wave back from some firing positions, until it meets the stops of a wave out.

use super::{MEMORY, Wave, gated};
use crate::cpu::{Cpu, Lanes};
use crate::grid::{Pos, ones};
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
        firing: &Mask,
        (move_points, is_alone): (u32, bool),
    ) -> Option<(u32, Pos, usize)> {
        course.window.run(cpu, Meeting { wave: self, course, sheet, firing, move_points, is_alone })
    }
}

struct Meeting<'a> {
    wave: &'a Wave,
    course: &'a Course<'a>,
    sheet: &'a Sheet,
    firing: &'a Mask,
    move_points: u32,
    is_alone: bool,
}

impl Framed for Meeting<'_> {
    type Output = Option<(u32, Pos, usize)>;

    #[inline(always)]
    fn run<L: Lanes, const N: usize>(self) -> Self::Output {
        let Self { wave, course, sheet, firing, move_points, is_alone } = self;
        let (window, stops) = (course.window, Frame::<L, N>::load(&wave.stops.0));
        let (mut reached, mut barred) = (Frame::load(&firing.0), Frame::empty());
        if !is_alone {
            (reached, barred) = (reached - course.others(false).frame(), course.others(true).frame());
        }
        if !reached.meets(stops) && move_points < sheet.unit {
            return None;
        }
        let payable = !(u32::MAX << (move_points / sheet.unit).min(MEMORY as u32)) as u8;
        let (mut recent, mut level) = ([Frame::<L, N>::empty(); MEMORY], 0usize);
        let cheapest = window.frame(&sheet.entries[0].0);
        while !reached.meets(stops) {
            let entered = reached - barred;
            if level % MEMORY == 0 && (entered - recent[0]).is_empty() {
                return None;
            }
            recent[level % MEMORY] = entered;
            let mut paid = Frame::empty();
            for class in ones((sheet.dearer & payable).into()) {
                paid = paid
                    | (recent[level.wrapping_sub(class) % MEMORY]
                        & window.frame(&sheet.entries[class % MEMORY].0));
            }
            paid = paid | (entered & cheapest);
            let [a, b, mut south, mut north] =
                if sheet.is_gated { gated(window, sheet, 0, [paid; 4]) } else { [paid; 4] };
            if sheet.is_slanted {
                let [a, b, c, d] = gated(window, sheet, 4, [paid; 4]);
                (south, north) = (south | (a.west(1) | b.east(1)), north | (c.west(1) | d.east(1)));
            }
            (reached, level) =
                ((reached | (a.west(1) | b.east(1))) | (north.north() | south.south()), level + 1);
        }
        let (best, mut spent) = (reached & stops, 0);
        for earlier in 0..wave.last {
            spent += usize::from(!best.meets(wave.reached(earlier)));
        }
        Some((level as u32 * sheet.unit, (best & wave.reached(spent)).first(), spent))
    }
}
