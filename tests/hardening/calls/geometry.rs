//! A step that asks about a grid, with no map.

use super::Session;
use super::memory::read;
use crate::support::abi::call;
use tilemarch::ffi::*;

pub fn ask(session: &mut Session) {
    let (from, to, Session { tape, memory, .. }) = (session.cell(), session.cell(), &mut *session);
    let (grid, capacity, [min, max]) = (tape.number(6), tape.below(200), [tape.cost(3), tape.cost(7)]);
    let (out, count, distance) =
        (memory.output(tape, capacity), memory.output(tape, 1), memory.output(tape, 1));
    let grid = grid
        | (tape.metric() << TILEMARCH_GEOMETRY_METRIC_SHIFT)
        | tape.pick(&[0, TILEMARCH_GEOMETRY_FLOORS]);
    let (shape, TilemarchCell { x, y }) = (tape.below(4), from);
    let status = session.attempt(("grid", shape, grid, from, to, min, max), || match shape {
        0 => call!(tilemarch_grid_distance(grid, x, y, to.x, to.y, distance)),
        1 => call!(tilemarch_grid_neighbours(grid, x, y, out, capacity, count)),
        2 => call!(tilemarch_grid_line(grid, x, y, to.x, to.y, out, capacity, count)),
        _ => call!(tilemarch_grid_within(grid, x, y, min, max, out, capacity, count)),
    });
    if status.is_err() || shape == 0 {
        return;
    }
    let count = unsafe { read(count, 1) }.unwrap()[0];
    for (place, cell) in (0..).zip(unsafe { read(out, count as usize) }.unwrap_or_default()) {
        let mut steps = 0;
        call!(tilemarch_grid_distance(grid, x, y, cell.x, cell.y, &mut steps)).unwrap();
        let wanted = [1..=1, place..=place, min..=max];
        assert!(wanted[shape as usize - 1].contains(&(steps as i32)), "{cell:?} is {steps} from {from:?}");
    }
}
