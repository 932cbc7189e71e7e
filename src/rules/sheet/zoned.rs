//! Draws into a chart the steps that zones bar or make exhausting.

use super::{Chart, Mask, NO_LEVEL};
use crate::grid::Block;
use crate::rules::{Rules, Step};

impl Chart {
    /// Has room for the other's lines and leaps.
    pub(super) fn copy(&mut self, other: &Self) {
        let (mut lines, mut leaps) = (std::mem::take(&mut self.lines), std::mem::take(&mut self.leaps));
        lines.clone_from(&other.lines);
        leaps.clone_from(&other.leaps);
        *self = Self { lines, leaps, ..*other };
    }

    /// `zones` are the positions in any.
    #[inline(never)]
    pub(super) fn heed_zones(&mut self, rules: &Rules, zones: &Mask) {
        let extent = self.extent;
        if rules.profile().zone_bars {
            self.each_step_within(rules, zones, extent.block(), |_, _| (NO_LEVEL, NO_LEVEL));
        } else {
            rules.units_around(extent.block(), |other| {
                if rules.is_enemy(other) && !rules.ignores(other) {
                    let mut zone = Mask::EMPTY;
                    rules.zone_of(other, |cell| {
                        extent.paint(&mut zone, rules.positions_covering(Block::square(cell, 1)));
                    });
                    let around = rules.positions_covering(other.block().grown(1));
                    self.each_step_within(rules, &zone, around, |step, last| (NO_LEVEL, step.min(last)));
                }
            });
        }
        self.leaps.retain_mut(|leap| {
            let step = rules.amid_zones(leap.from, leap.to, Step::default());
            step.inspect(|step| leap.exhausts |= step.exhausts && self.has_turn).is_ok()
        });
    }

    /// Changes the ordinary and the exhausting levels of each step between two positions of `zone`.
    fn each_step_within(&mut self, rules: &Rules, zone: &Mask, block: Block, change: fn(u8, u8) -> (u8, u8)) {
        let (layout, extent) = (rules.layout(), self.extent);
        let block = layout.clip(block.within(extent.block()), extent.corner);
        let has = |pos| extent.bit(pos).is_some_and(|bit| zone.has(bit));
        for to in block.cells().filter(|&pos| has(pos)) {
            for (&offset, &bearing) in layout.offsets(to).iter().zip(layout.bearings(to)) {
                if has(to + offset) {
                    let (step, last) =
                        (*self.step_mut(to, bearing.into()), *self.last_mut(to, bearing.into()));
                    let (step, last) = change(step, last);
                    *self.last_mut(to, bearing.into()) = last;
                    *self.step_mut(to, bearing.into()) = step;
                }
            }
        }
    }
}
