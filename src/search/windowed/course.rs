//! A mover among the units of a window, and what is asked of it.

use super::Window;
use crate::cpu::Lanes;
use crate::grid::{Block, Pos};
use crate::rules::Rules;
use crate::rules::sheet::{Crowd, Mask};
use crate::search::frame::Frame;

#[derive(Clone, Copy)]
pub struct Flood<'a> {
    /// The start, if there are none. They are in the extent's coordinates.
    pub sources: Option<&'a Mask>,
    pub budget: u32,
    /// The flood may stop once this cell's cost is known.
    pub goal: Option<Pos>,
    /// Whether nothing else is wanted, even if the goal is not reached.
    pub wants_only_goal: bool,
    /// The cells that the window must hold round those reached.
    pub margin: i32,
    /// Whether it keeps off some cells as it does off the units that bar it.
    pub is_wary: bool,
}

impl Flood<'_> {
    #[inline(always)]
    pub fn within(budget: u32) -> Self {
        Self { sources: None, budget, goal: None, wants_only_goal: false, margin: 0, is_wary: false }
    }
}

#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub rules: &'a Rules<'a>,
    pub window: &'a Window,
    pub crowd: &'a Crowd,
}

/// The positions where the mover would overlap one of some units other than itself.
#[derive(Clone, Copy)]
pub struct Others<'a> {
    once: &'a Mask,
    twice: Option<&'a Mask>,
    own: Option<Block>,
    window: &'a Window,
}

impl<'a> Course<'a> {
    /// Adds to another crowd the units that bar the mover, and gives it the same zones.
    pub fn add_bars(&self, other: &mut Crowd) {
        let mut bars = Mask::EMPTY;
        self.others(true).write(&mut bars);
        other.barred.once.0.iter_mut().zip(bars.0).for_each(|(own, bars)| *own |= bars);
        other.zones = self.crowd.zones;
    }

    #[inline(always)]
    pub fn others(&self, only_barring: bool) -> Others<'a> {
        let bodies = if only_barring { &self.crowd.barred } else { &self.crowd.occupied };
        let twice = (self.rules.size > 1).then_some(&bodies.twice);
        Others {
            once: &bodies.once,
            twice,
            own: Crowd::own_body(self.rules, only_barring),
            window: self.window,
        }
    }
}

impl Others<'_> {
    /// In a narrow window.
    #[inline(always)]
    pub fn frame<L: Lanes, const N: usize>(&self) -> Frame<L, N> {
        let all = self.window.frame(&self.once.0);
        match (self.own, self.twice) {
            (None, _) => all,
            (Some(own), None) => all - Frame::cell(own.low - self.window.corner()),
            (Some(own), Some(twice)) => {
                all - (Frame::block(own, self.window.corner()) - self.window.frame(&twice.0))
            }
        }
    }

    /// Writes them for the whole extent.
    #[inline(always)]
    pub fn write(&self, mask: &mut Mask) {
        let extent = &self.window.extent;
        *mask = *self.once;
        if let Some(own) = self.own {
            extent.each_row(own, |y, cells| {
                extent.take_from_row(mask, y, cells & !self.twice.map_or(0, |twice| extent.row(twice, y)));
            });
        }
    }
}
