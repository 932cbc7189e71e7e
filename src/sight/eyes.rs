//! Which way one eye takes to the hidden cells of a survey.

use super::bits::BitRows;
use super::blockers::Blockers;
use super::glance::Glance;
use super::panorama::{gates_in, outline_of};
use super::rays::Rays;
use super::shadows::Shadows;
use super::slice::Slice;
use super::survey::Survey;
use super::{Sight, octants};
use crate::board::Slot;
use crate::cpu::Cpu;
use crate::grid::{Block, Pos, ones};
use crate::limits::{MAX_RADIUS, MAX_UNIT_SIZE};
use crate::memory::Allocated;
use crate::rules::Scene;

/// The farthest that shadows are cast along either axis.
const FARTHEST_SHADOW: i32 = (MAX_RADIUS + MAX_UNIT_SIZE) as i32 - 1;
/// A view costs about as much as this many walks.
const FEW: usize = 4;
/// A ray costs about as much as this many gates of the octants.
const GATES_A_RAY: usize = 8;

impl Sight {
    /// Reads at once the board between the wanted cells and some eyes, if each would else read much the same.
    #[inline(never)]
    pub fn expect(&mut self, scene: &Scene, eyes: &mut dyn Iterator<Item = Block>) -> Allocated {
        let (board, Survey { upright, wanted, .. }) = (scene.board, &self.survey);
        let (near, count) = (upright.block(wanted.block()), wanted.count() as u64);
        let (mut all, mut read, mut steps) = (near, 0, 0u64);
        for Block { low, high } in eyes.map(|eyes| board.layout.columns(eyes)) {
            let (between, apart) = (near.including(low).including(high), farthest(near, low) as u64);
            (all, read) = (all.including(low).including(high), read + between.len() as u64);
            steps = steps.saturating_add(count * apart.min(64));
        }
        if board.is_transparent() || count < FEW as u64 || all.len() as u64 > read {
            return Ok(());
        }
        if board.has_depth() || near.grown(FARTHEST_SHADOW).within(all) != all {
            self.relief.cover(board, all.grown(1), steps)?;
        } else if all.len() <= (2 * FARTHEST_SHADOW).pow(2) as usize {
            self.blockers.cover(board, upright.block(all.grown(1)))?;
        }
        Ok(())
    }

    /// Uncovers the hidden cells that one eye sees, in the way that suits their number and distance.
    pub(super) fn look(&mut self, scene: &Scene, viewer: Slot, eye: Pos) -> Allocated {
        let Self { cpu, blockers, shadows, survey, relief, panorama, area: seen, .. } = self;
        let (board, Survey { upright, hidden, any_air, steps, .. }) = (scene.board, survey);
        let (column, count) = (upright.pos(board.layout.column(eye)), hidden.count());
        let (block, farthest) = (hidden.block().including(column), farthest(hidden.block(), column));
        let (is_near, walks) = (farthest <= FARTHEST_SHADOW, (count * farthest.min(64) as usize) as u64);
        if is_near && count >= FEW && !board.has_depth() {
            blockers.cover_scene(scene, viewer, block)?;
            return look_level((*cpu, shadows, seen), blockers, column, &mut hidden[0]);
        }
        if count == 0
            || (is_near && !board.has_depth())
            || !relief.cover(board, upright.block(block), walks)?
        {
            hidden.retain(upright, &mut |pos| {
                *steps = steps.saturating_add(board.layout.distance(eye, pos));
                !scene.segment(viewer, eye, pos).is_clear()
            });
            return Ok(());
        }
        if scene.units_block {
            relief.add_units(scene, viewer, upright.block(block))?;
            self.cast_rays(scene, viewer, eye, None);
            return Ok(());
        }
        let may_gaze = farthest <= octants::REACH && count * GATES_A_RAY >= farthest.pow(2) as usize;
        if may_gaze && !*any_air && panorama.suits(board, relief, eye)? {
            let outline = &outline_of(hidden, column);
            if count * GATES_A_RAY >= gates_in(outline) as usize {
                panorama.gaze(*cpu, board, relief, eye, outline, block)?;
                hidden.subtract(&panorama.seen);
                *steps = steps.saturating_add(gates_in(outline));
                return Ok(());
            }
        }
        let slice = if is_near && count >= FEW { self.look_through_slice(scene, eye)? } else { None };
        self.cast_rays(scene, viewer, eye, slice);
        Ok(())
    }

    /// Uncovers what an eye sees in its slice, and gives the place of that, if it is worth a view.
    fn look_through_slice(&mut self, scene: &Scene, eye: Pos) -> Allocated<Option<usize>> {
        let Self { cpu, shadows, survey, relief, slices, area: seen, hidden: level, .. } = self;
        let Some(place) = slices.through(scene.board, relief, eye)? else { return Ok(None) };
        let (Slice { blockers, members, .. }, Survey { upright, hidden, .. }) = (&slices.0[place], survey);
        level.reset(hidden.block())?;
        for (hidden, members) in hidden.iter().zip(members.iter()) {
            level.update(level.block(), |first, cells| cells | hidden.read(first) & members.read(first));
        }
        if level.len() < FEW {
            return Ok(None);
        }
        look_level((*cpu, shadows, seen), blockers, upright.pos(scene.board.layout.column(eye)), level)?;
        hidden.update(|floor, first, cells| cells & (level.read(first) | !members[floor].read(first)));
        Ok(Some(place))
    }

    /// Casts a ray at each hidden cell, but for the members of a slice.
    fn cast_rays(&mut self, scene: &Scene, viewer: Slot, eye: Pos, slice: Option<usize>) {
        let (Survey { upright, hidden, steps, .. }, mut rays) =
            (&mut self.survey, Rays::new(scene, &self.relief, viewer, eye));
        let members = slice.map(|place| &self.slices.0[place].members);
        hidden.update(|floor, first, cells| {
            ones(members.map_or(cells, |members| cells & !members[floor].read(first))).fold(
                cells,
                |cells, dx| {
                    cells
                        ^ u64::from(rays.sees(floor as i32, upright.pos(first + Pos::new(dx as i32, 0))))
                            << dx
                },
            )
        });
        *steps = steps.saturating_add(rays.steps);
    }
}

/// How far a block's farthest cell is from `pos`, along either axis.
#[inline]
fn farthest(block: Block, pos: Pos) -> i32 {
    let (before, after) = (pos - block.low, block.high - pos);
    before.x.max(before.y).max(after.x).max(after.y)
}

/// Takes out of `hidden` what an eye sees in two dimensions.
#[inline(never)]
fn look_level(
    (cpu, shadows, seen): (Cpu, &mut Shadows, &mut BitRows),
    blockers: &Blockers,
    eye: Pos,
    hidden: &mut BitRows,
) -> Allocated {
    let (block, eyes) = (hidden.block().including(eye), Block::square(eye, 1));
    if !Glance::spans(&blockers.upright.layout, eyes, block) {
        return shadows.cast(blockers, eye, block, hidden);
    }
    cpu.run(Glance { blockers, eyes, block, radius: i32::MAX, seen })?;
    hidden.update(block, |first, cells| cells & !seen.read(first));
    Ok(())
}
