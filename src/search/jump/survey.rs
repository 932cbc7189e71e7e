//! Builds a profile's jump graph.

use super::graph::Arrival;
use super::leaps::{Landings, Leaps, Reach};
use super::{JumpGraph, JumpStops};
use crate::board::Board;
use crate::cpu::Cpu;
use crate::grid::{Direction, Layout, Pos};
use crate::memory::{Allocated, Fallible};
use crate::rules::{IMPASSABLE, Tables};
use crate::search::Prepared;

/// Empty if jump point search does not suit the board, or `prepared` leaves too little memory.
#[inline(never)]
pub fn survey(board: &Board, tables: &Tables, prepared: &Prepared) -> Allocated<JumpGraph> {
    let (layout, mut graph) = (&board.layout, JumpGraph::default());
    if tables.cheapest != tables.dearest || prepared.distances.is_empty() {
        return Ok(graph);
    }
    graph.stops = JumpStops::new(layout, &tables.profile)?;
    if graph.stops.is_empty() {
        return Ok(graph);
    }
    graph.stops.patch(layout, &tables.classes, &[], layout.whole());
    let is_reached = |pos: Pos, came: Direction| {
        graph.stops.lands(pos, came)
            && tables.classes[layout.index(pos - Layout::SQUARE_OFFSETS[came])] != IMPASSABLE
    };
    let points = layout.whole().cells().filter(|&pos| (0..4).any(|came| is_reached(pos, came)));
    let (count, rows) = (points.clone().count(), layout.height as usize + 1);
    let fixed = graph.stops.bytes() + (count + 1) * JumpGraph::BYTES_A_POINT + rows * size_of::<u32>();
    let Some(spare) = prepared.spare_bytes(layout.whole().len()).checked_sub(fixed + Landings::BYTES) else {
        return Ok(JumpGraph::default());
    };
    graph.keys.room_for(count)?;
    graph.distances.room_for(count)?;
    graph.firsts.room_for(4 * count + 1)?;
    graph.rows.room_for(rows)?;
    for pos in points {
        graph.keys.push(pos.key());
        graph.distances.push(prepared.distances[layout.index(pos)]);
    }
    let first_in_row = |y: usize| graph.keys.partition_point(|&key| key < Pos::new(0, y as i32).key()) as u32;
    graph.rows.extend((0..rows).map(first_in_row));

    let (leaps, landings) = (&Leaps::aimless(layout, &graph.stops), &mut Landings::default());
    landings.reserve()?;
    let mut each_jump = |arrival: usize, visit: &mut dyn FnMut(Pos, Direction) -> Allocated| {
        let (pos, came) = (Pos::from_key(graph.keys[arrival / 4]), arrival % 4);
        if is_reached(pos, came) {
            Cpu::detect().run(Reach { leaps, pos, came, landings, visit })
        } else {
            Ok(())
        }
    };
    // Jumps are counted first, so that their list never takes more than it needs.
    let (mut jumps, mut total) = (Vec::new(), 0);
    graph.firsts.push(0);
    for arrival in 0..4 * count {
        each_jump(arrival, &mut |_, _| {
            total += 1;
            Ok(())
        })?;
        if total * size_of::<Arrival>() > spare {
            return Ok(JumpGraph::default());
        }
        graph.firsts.push(total as u32);
    }
    jumps.room_for(total)?;
    for arrival in 0..4 * count {
        each_jump(arrival, &mut |pos, last| jumps.try_push(graph.arrival(pos, last)))?;
    }
    Ok(JumpGraph { jumps, ..graph })
}
