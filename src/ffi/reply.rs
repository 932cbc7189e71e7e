//! Writes an answer into the caller's result and buffers.

use super::growing::{SizedOut, read_sized};
use super::pointers::checked;
use super::status::Failure;
use super::types::{TilemarchBuffers, TilemarchCell, TilemarchResult};
use crate::Answer;
use crate::grid::Pos;
use crate::search::{List, Tag};
use std::array::from_fn;

/// Runs a query, and writes its result whether or not it fails.
#[inline(always)]
pub fn reply(
    out: SizedOut<TilemarchResult>,
    query: impl FnOnce(&mut TilemarchResult) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut result = TilemarchResult::default();
    let ending = query(&mut result);
    if let Err(failure) = &ending {
        result.status = failure.status();
    }
    out.set(result);
    ending
}

/// The caller's buffers, checked, or `None` if only summaries are wanted.
pub struct Columns(Option<TilemarchBuffers>);

impl Columns {
    #[inline(always)]
    pub unsafe fn new(buffers: *const TilemarchBuffers) -> Result<Self, Failure> {
        fn present<T>(name: &'static str, column: *mut T) -> Result<bool, Failure> {
            if column.is_null() { Ok(false) } else { checked(name, column).map(|_| true) }
        }
        if buffers.is_null() {
            return Ok(Self(None));
        }
        let buffers = unsafe { read_sized("buffers", buffers) }?;
        let any = present("the cells buffer", buffers.cells)?
            | present("the values buffer", buffers.values)?
            | present("the marks buffer", buffers.marks)?
            | present("the next buffer", buffers.next)?
            | present("the units buffer", buffers.units)?
            | present("the risks buffer", buffers.risks)?;
        if any || buffers.capacity == 0 {
            Ok(Self(Some(buffers)))
        } else {
            Err(Failure::Null("every array in buffers"))
        }
    }

    /// Fills in `result`, and writes the list from `offset` on if there is room for all of it.
    #[inline(always)]
    pub fn deliver(&self, answer: &Answer, offset: u32, result: &mut TilemarchResult) -> Result<(), Failure> {
        let summary = answer.summary();
        *result = TilemarchResult {
            outcome: summary.outcome as u32,
            count: answer.len() as u32,
            offset,
            cost: summary.cost as i32,
            risk: summary.risk as i32,
            remaining: summary.remaining as i32,
            turns: summary.turns,
            reason: summary.reason.map_or(0, |reason| reason as u32),
            step: summary.step,
            unit: summary.unit.map_or(0, |unit| unit.0),
            proven: summary.proven.into(),
            kernel: summary.kernel as u32,
            visited: summary.visited,
            ..TilemarchResult::default()
        };
        let Some(buffers) = &self.0 else { return Ok(()) };
        let room = (buffers.capacity - offset) as usize;
        if answer.len() > room {
            return Err(Failure::TooSmall { name: "buffers", capacity: room, needed: answer.len() });
        }
        // SAFETY: `new` was promised arrays of `capacity` items, and the list fits.
        unsafe { write_list(buffers, offset as usize, answer) };
        Ok(())
    }

    pub fn are_wanted(&self) -> bool {
        self.0.is_some()
    }
}

#[inline]
unsafe fn write_list(buffers: &TilemarchBuffers, offset: usize, answer: &Answer) {
    let (list, layout) = (answer.list, answer.list.layout);
    let keys = &list.keys[..list.len];
    let cell = |key| TilemarchCell::from(layout.ground_cell(Pos::from_key(key)));
    unsafe {
        if layout.has_floors() {
            write_floors(buffers, offset, answer);
        } else {
            write_column(buffers.cells, offset, keys, cell);
        }
        write_column(buffers.values, offset, &list.values[..list.len], |value| value as i32);
        write_column(buffers.marks, offset, &list.tags[..list.len], |tag| tag & Tag::MARKS);
        if !(answer.is_field || layout.has_floors()) {
            write_column(buffers.next, offset, keys, cell);
        } else if answer.is_field && !buffers.next.is_null() {
            write_next(buffers.next.add(offset), list);
        }
        if !buffers.units.is_null() {
            write_units(buffers.units.add(offset), answer);
        }
        if !buffers.risks.is_null() {
            write_risks(buffers.risks.add(offset), list);
        }
    }
}

/// Writes the cells with their floors, and again as the next cells of any list but a field.
#[inline(never)]
unsafe fn write_floors(buffers: &TilemarchBuffers, offset: usize, answer: &Answer) {
    let (keys, layout) = (&answer.list.keys[..answer.len()], answer.list.layout);
    for column in [buffers.cells, buffers.next].into_iter().take(if answer.is_field { 1 } else { 2 }) {
        unsafe { write_column(column, offset, keys, |key| layout.cell(Pos::from_key(key)).into()) };
    }
}

#[inline(never)]
unsafe fn write_units(column: *mut u32, answer: &Answer) {
    match answer.units {
        Some(units) => unsafe { write_column(column, 0, units, |unit| unit.map_or(0, |unit| unit.0)) },
        None => unsafe { column.write_bytes(0, answer.len()) },
    }
}

#[inline(never)]
unsafe fn write_risks(column: *mut i32, list: &List) {
    match list.risks.get(..list.len) {
        Some(risks) => unsafe { column.copy_from_nonoverlapping(risks.as_ptr().cast(), risks.len()) },
        None => unsafe { column.write_bytes(0, list.len) },
    }
}

#[inline(never)]
unsafe fn write_next(next: *mut TilemarchCell, list: &List) {
    let (layout, mut done) = (list.layout, 0);
    if let Some(changes) = list.key_changes().filter(|_| !layout.has_floors()) {
        let (keys, tags) = (list.keys[..list.len].as_chunks::<8>().0, list.tags.as_chunks::<8>().0);
        for (keys, tags) in keys.iter().zip(tags) {
            let keys: [u32; 8] =
                from_fn(|place| keys[place].wrapping_add(changes[usize::from(tags[place] >> 4)]));
            unsafe { write_column(next, done, &keys, |key| layout.ground_cell(Pos::from_key(key)).into()) };
            done += keys.len();
        }
    }
    for entry in done..list.len {
        unsafe { next.add(entry).write(layout.cell(list.pointee(entry)).into()) };
    }
}

/// Works in blocks, of which the last overlaps the one before, so that a short list needs no remainder loop.
#[inline(always)]
unsafe fn write_column<S: Copy, T>(column: *mut T, offset: usize, source: &[S], convert: impl Fn(S) -> T) {
    const BLOCK: usize = 8;
    if column.is_null() {
        return;
    }
    let Some(last) = source.len().checked_sub(BLOCK) else {
        return source
            .iter()
            .enumerate()
            .for_each(|(place, &item)| unsafe { column.add(offset + place).write(convert(item)) });
    };
    for first in (0..source.len()).step_by(BLOCK).map(|first| first.min(last)) {
        let block: [T; BLOCK] = from_fn(|place| convert(source[first..first + BLOCK][place]));
        unsafe { column.add(offset + first).cast::<[T; BLOCK]>().write(block) };
    }
}
