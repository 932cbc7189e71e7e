//! The positions from which an approach can hit one of its targets.

use super::{Kernels, Work};
use crate::board::Unit;
use crate::error::Result;
use crate::grid::{Block, Pos};
use crate::memory::Fallible;
use crate::rules::Rules;
use crate::search::windowed::Window;
use crate::sight::firing_columns;

impl Work {
    /// Fills the sources for a window on the whole board. Returns whether they are the targets, round which the
    /// footprint lies, and not the firing positions themselves.
    #[inline(always)]
    pub(super) fn aim_in_window(&mut self, rules: &Rules, unit: &Unit, window: &Window) -> Result<bool> {
        self.sources.clear();
        let mut are_single = rules.size == 1 && !window.extent.is_wide && unit.weapon.is_stamped(rules.board);
        for target in &self.targets {
            are_single &= target.block.low == target.block.high;
            self.sources.try_push(target.block.low)?;
        }
        if are_single {
            self.footprint.load(rules.layout(), &unit.weapon, 1)?;
        } else {
            self.list_firing_positions(rules, unit, rules.layout().whole())?;
        }
        Ok(are_single)
    }

    /// If the unit hits a target where it stands, no move is better, and that is made its path.
    pub(super) fn hits_from_start(&mut self, rules: &Rules, unit: &Unit) -> Result<bool> {
        let scene = rules.scene();
        let hits = self.targets.iter().any(|target| scene.hits(unit, rules.start, target.block));
        match (hits, rules.exceptions.is_safest) {
            (false, _) => {}
            (true, false) => self.path.push(rules.start, 0, 0)?,
            (true, true) => self.path.push_risky(rules.start, 0, 0, 0)?,
        }
        Ok(hits)
    }

    /// Lists among the sources the firing positions that matter to the listed stops. If some stops are firing
    /// positions, no others do.
    pub(super) fn list_nearest_firing_positions(&mut self, rules: &Rules, unit: &Unit) -> Result {
        self.list_firing_positions(rules, unit, self.columns_of_stops(rules))?;
        if self.sources.iter().any(|&pos| self.stops.find(pos).is_some()) {
            return Ok(());
        }
        self.list_firing_positions(rules, unit, rules.layout().whole())
    }

    /// Lists among the sources, once each, the positions over `bounds` from which a target is hit, whoever is on them.
    #[inline(never)]
    fn list_firing_positions(&mut self, rules: &Rules, unit: &Unit, bounds: Block) -> Result {
        let Self { choice, sight, targets, sources, tally, shots: order, .. } = self;
        let (board, layout, scene) = (rules.board, rules.layout(), rules.scene());
        let columns_for = |target: Block| {
            let around = firing_columns(board, &unit.weapon, rules.size, target);
            around.meets(bounds).then(|| around.within(bounds))
        };
        let near = || targets.iter().filter_map(|target| Some((target.block, columns_for(target.block)?)));
        sources.clear();
        tally.clear();
        let found = &mut |pos: Pos| {
            let is_new = tally.insert(layout.index(pos));
            let may_stand = || pos == rules.start || (rules.fits(pos) && rules.can_stand(pos));
            if is_new && may_stand() { sources.try_push(pos) } else { Ok(()) }
        };
        if choice.kernels == Kernels::General {
            for (target, columns) in near() {
                let positions = layout.over_and_under(columns, 0).flat_map(Block::cells);
                positions.filter(|&pos| scene.hits(unit, pos, target)).try_for_each(&mut *found)?;
            }
            return Ok(());
        }
        // Targets that lie close together share one survey, so that no position is looked at once it is found.
        let joined = near().map(|(_, columns)| (columns, columns.len() as u64));
        let joined = joined
            .reduce(|(all, sum), (more, len)| (all.including(more.low).including(more.high), sum + len));
        let shared = joined.filter(|&(all, sum)| all.len() as u64 <= 4 * sum).map(|(all, _)| all);
        let reverse = scene.for_positions_of(Some(unit).filter(|unit| unit.weapon.casts_shadows(board)));
        if let Some(all) = shared {
            sight.want_positions(&reverse, all, &mut [rules.start].into_iter(), true)?;
        }
        if shared.is_some() && unit.weapon.minds_heights(board) {
            order.clear();
            for (entry, target) in (0..).zip(targets.iter()) {
                order.try_push(u64::from(target.block.low.key()) << 32 | entry)?;
            }
            order.sort_unstable();
            let target = &|entry: usize| targets[order[entry] as u32 as usize].block;
            let in_reach = sight.keep_in_reach(board, (&unit.weapon, rules.size), order.len(), target)?;
            if !unit.weapon.casts_shadows(board) {
                in_reach.scatter(found)?;
                self.count_sight();
                return Ok(());
            }
        }
        for (target, columns) in near() {
            if shared.is_none() {
                sight.want_positions(&reverse, columns, &mut [rules.start].into_iter(), true)?;
            }
            if let Some(positions) =
                sight.firing_positions(&reverse, &unit.weapon, rules.size, &scene.target(target))?
            {
                positions.scatter(found)?;
                sight.settle();
            }
        }
        self.count_sight();
        Ok(())
    }
}
