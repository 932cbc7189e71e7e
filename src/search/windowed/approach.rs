//! An approach on a board that fits the window: a flood out from the unit, and one back from the firing positions.

use super::strike::Aim;
use super::{Course, Flood, Window, Windowed};
use crate::grid::Pos;
use crate::memory::Allocated;
use crate::rules::sheet::{Mask, Shelves};
use crate::rules::{Footprint, Rules};
use crate::search::List;

/// The positions from which a target is hit, whoever is on them.
#[derive(Clone, Copy)]
pub struct Firing<'a> {
    pub cells: &'a [Pos],
    /// With one, they are the positions at its offsets from those cells. It needs a narrow window.
    pub footprint: Option<&'a Footprint>,
}

/// The stop chosen, and the cost from it to a firing position.
pub struct Approached {
    pub stop: Pos,
    pub remaining: u32,
    pub blocked: bool,
}

impl Windowed {
    /// Appends the path to the best stop. The inner `None` says that no stop leads anywhere.
    #[inline(always)]
    pub fn approach(
        &mut self,
        rules: &Rules,
        window: &Window,
        move_points: u32,
        Firing { cells, footprint }: Firing,
        path: &mut List,
    ) -> Allocated<Option<Option<Approached>>> {
        if self.flood(rules, window, &Flood::within(move_points), 0)?.is_none() {
            return Ok(None);
        }
        let mut firing = Mask::EMPTY;
        match footprint {
            Some(footprint) => window.run(
                self.cpu,
                Aim { layout: rules.layout(), targets: cells, footprint, firing: &mut firing },
            ),
            None => cells.iter().filter_map(|&pos| window.extent.bit(pos)).for_each(|bit| firing.add(bit)),
        }
        let (cpu, Shelves { sheets, charts, crowds }) = (self.cpu, &mut self.shelves);
        let course = &Course { rules, window, crowd: crowds.last() };
        for blocked in [false, true] {
            let met = if window.is_swept {
                let sweep = &self.sweeps[0];
                sweep.meet(cpu, course, charts, &mut self.workings, &firing, (move_points, blocked))?
            } else {
                Some(self.waves[0].meet(
                    cpu,
                    course,
                    sheets.last(),
                    &mut self.spray,
                    &firing,
                    (move_points, blocked),
                ))
            };
            let Some(met) = met else { return Ok(None) };
            if let Some((remaining, stop, level)) = met {
                self.trace(window, 0, (stop, level), path)?;
                return Ok(Some(Some(Approached { stop, remaining, blocked })));
            }
        }
        Ok(Some(None))
    }
}
