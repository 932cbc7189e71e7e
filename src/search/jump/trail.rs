//! Writes out the cells of a chain of jumps.

use super::gait::{Gait, Run};
use super::tree::{NOWHERE, Node};
use crate::cpu::{Lanes, one_at_a_time};
use crate::grid::{Layout, Pos};
use crate::memory::Allocated;
use crate::search::List;

/// Cells are written so many at a time, and the next run writes over what is too much.
const BLOCK: usize = 16;

/// What each number of steps adds, up to a block.
type Ramp = [u32; BLOCK + 1];

const fn ramp(change: u32) -> Ramp {
    let (mut ramp, mut steps) = ([0; _], 0);
    while steps <= BLOCK {
        (ramp[steps], steps) = (change.wrapping_mul(steps as u32), steps + 1);
    }
    ramp
}

/// For the key of a cell, by direction.
static KEY_RAMPS: [Ramp; 8] = {
    let (mut ramps, mut direction) = ([[0; _]; 8], 0);
    while direction < 8 {
        ramps[direction] = ramp(Layout::SQUARE_OFFSETS[direction].key_change());
        direction += 1;
    }
    ramps
};

/// Returns what the next block begins with.
#[inline(always)]
fn write_block<L: Lanes>(to: &mut [u32], first: u32, ramp: &Ramp) -> u32 {
    for (to, ramp) in to[..BLOCK].as_chunks_mut().0.iter_mut().zip(ramp.as_chunks().0) {
        *to = L::splat(first).plus(L::load(ramp)).words();
    }
    first.wrapping_add(ramp[BLOCK])
}

/// Appends the path to the node `goal`. It turns the path's links round.
#[inline(always)]
pub fn write_path<L: Lanes>(nodes: &mut [Node], goal: u32, gait: Gait, path: &mut List) -> Allocated {
    path.reserve(path.len + (nodes[goal as usize].g / gait.straight) as usize + 1 + BLOCK)?;
    let (mut number, mut next) = (goal, NOWHERE);
    while number != NOWHERE {
        (number, next) = (std::mem::replace(&mut nodes[number as usize].parent, next), number);
    }
    let cost_ramps = [ramp(gait.straight), ramp(gait.diagonal)];
    let (first, mut node, keys, values) =
        (path.len, &nodes[next as usize], &mut path.keys[..], &mut path.values[..]);
    let (mut key, mut g, mut len) = (node.place.pos().key(), 0u32, first);
    while node.parent != NOWHERE {
        let next = &nodes[node.parent as usize];
        for Run { direction, steps } in gait.runs(node.place.pos(), next.place.pos()) {
            let (key_ramp, cost_ramp) = (&KEY_RAMPS[direction % 8], &cost_ramps[direction / 4 % 2]);
            let (mut at, mut block) = (len, (key, g));
            len += steps as usize;
            loop {
                one_at_a_time();
                block.0 = write_block::<L>(&mut keys[at..], block.0, key_ramp);
                block.1 = write_block::<L>(&mut values[at..], block.1, cost_ramp);
                at += BLOCK;
                if at >= len {
                    break;
                }
            }
            (key, g) = (key.wrapping_add(key_ramp[1].wrapping_mul(steps)), g + cost_ramp[1] * steps);
        }
        node = next;
    }
    path.tags[first..len].fill(0);
    path.len = len;
    path.push(Pos::from_key(key), g, 0)
}
