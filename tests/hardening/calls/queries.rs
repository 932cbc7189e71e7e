//! Steps that ask questions, and hold the answers to the twin's.

use super::Session;
use super::memory::{is_unwritten, read};
use super::requests::{Question, question};
use crate::support::abi::{Failure, Status, call, cell_count, sized, status};
use crate::support::snapshot::{Answer, answer};
use std::ptr::null;
use tilemarch::ffi::*;

const TOO_SMALL: Status = Err(Failure(TILEMARCH_ERROR_BUFFER_TOO_SMALL));

/// The columns, and what is passed for them. Any of these may be null.
fn any_buffers(session: &mut Session) -> (TilemarchBuffers, *const TilemarchBuffers) {
    let (board, Session { tape, memory, .. }) = (session.board(), session);
    if tape.one_in(8) {
        return (TilemarchBuffers::default(), null());
    }
    let capacity = if tape.one_in(3) { tape.below(40) } else { cell_count(board) };
    let (mut buffers, absent) = (sized!(TilemarchBuffers { capacity }), tape.byte());
    let wanted = |column: u32| absent >> (2 * column) & 3 != 3;
    if wanted(0) {
        buffers.cells = memory.output(tape, capacity);
    }
    if wanted(1) {
        buffers.values = memory.output(tape, capacity);
    }
    if wanted(2) {
        buffers.marks = memory.output(tape, capacity);
    }
    if wanted(3) || absent & 0x3f == 0x3f {
        buffers.next = memory.output(tape, capacity);
    }
    if tape.one_in(2) {
        buffers.units = memory.output(tape, capacity);
    }
    if tape.one_in(2) {
        buffers.risks = memory.output(tape, capacity);
    }
    (buffers, memory.sized_input(tape, &[buffers]))
}

/// The searcher and map for a call, and whether either must be refused. The searcher becomes the first.
fn handles(session: &mut Session) -> (TilemarchSearcher, TilemarchMap, bool) {
    if session.tape.one_in(6) {
        session.searchers.rotate_left(1);
    }
    let (searcher, map) = (session.bad_searcher(), session.bad_map());
    let is_bad = searcher.is_some() || map.is_some();
    (searcher.unwrap_or(session.searchers[0].tested.handle), map.unwrap_or(session.map()), is_bad)
}

fn assert_column<T: Copy + PartialEq + std::fmt::Debug>(column: *mut T, from: u32, expected: &[T]) {
    if let Some(found) = unsafe { read(column, from as usize + expected.len()) } {
        assert_eq!(&found[from as usize..], expected, "a list differs from the general loop's");
    }
}

fn assert_untouched<T: Copy>(column: *mut T, from: u32, capacity: u32) {
    let found = unsafe { read(column, capacity as usize) }.unwrap_or_default();
    assert!(
        is_unwritten(found.get(from as usize..).unwrap_or_default()),
        "a buffer was written past the list"
    );
}

/// Asks the twin too, and compares.
fn judge(session: &mut Session, question: &Question, result: TilemarchResult, buffers: TilemarchBuffers) {
    let (request, got) = (&question.request, status(result.status));
    assert_ne!(result.status, TILEMARCH_ERROR_INTERNAL, "{question:?}: {got:?}");
    let expected = answer(&mut session.searchers[0].twin, &session.tables[0].maps.twin, request);
    let searcher = Some(session.searchers[0].tested.handle);
    let is_comparable = request.query != TILEMARCH_QUERY_RANGE_PATH || session.in_step == searcher;
    if result.status == TILEMARCH_ERROR_OUT_OF_MEMORY || !is_comparable {
        session.in_step = None;
        return;
    }
    // The twin has been through other copies and loads, and so may be stale when this map is not.
    let outcomes = [Some(result.outcome), expected.as_ref().ok().map(|twin| twin.result.outcome)];
    if outcomes.contains(&Some(TILEMARCH_OUTCOME_STALE)) {
        assert_ne!(request.flags & TILEMARCH_REQUEST_CURRENT, 0, "{question:?}");
        session.reached.outcomes |= 1 << TILEMARCH_OUTCOME_STALE;
        return;
    }
    let answered = if got == TOO_SMALL { Ok(()) } else { got };
    assert_eq!(answered, expected.as_ref().map(|_| ()).map_err(|&failure| failure), "{question:?}");
    let Ok(Answer { result: summary, cells, values, marks, next, units, risks }) = expected else { return };
    if request.query == TILEMARCH_QUERY_RANGE {
        session.in_step = searcher;
    }
    session.reached.queries |= 1 << request.query;
    session.reached.outcomes |= 1 << result.outcome;
    session.reached.kernels |= 1 << result.kernel;

    let plain = TilemarchResult { status: 0, offset: 0, kernel: 0, visited: 0, ..result };
    if request.flags & TILEMARCH_REQUEST_ANY_OPTIMAL != 0 {
        return assert_eq!(TilemarchResult { count: summary.count, ..plain }, summary, "{question:?}");
    }
    assert_eq!(plain, summary, "{question:?} by kernel {}", result.kernel);
    if got.is_ok() {
        assert_column(buffers.cells, result.offset, &cells);
        assert_column(buffers.values, result.offset, &values);
        assert_column(buffers.marks, result.offset, &marks);
        assert_column(buffers.next, result.offset, &next);
        assert_column(buffers.units, result.offset, &units);
        assert_column(buffers.risks, result.offset, &risks);
    }
}

pub fn run(session: &mut Session) {
    let (searcher, map, is_bad) = handles(session);
    let (question, (columns, buffers)) = (question(session), any_buffers(session));
    let request = session.memory.sized_input(&mut session.tape, &[question.request]);
    let out = session.memory.sized_output(&mut session.tape, &[sized!(TilemarchResult {})]);
    let about = (searcher, map, &question, columns);
    let status = session.attempt(about, || call!(tilemarch_query_run(searcher, map, request, buffers, out)));
    if is_bad || session.memory.odd {
        let reads_the_map = question.request.query != TILEMARCH_QUERY_RANGE_PATH;
        assert!(status.is_err() || !(is_bad && reads_the_map), "a query took a bad handle");
        session.in_step = None;
        return;
    }
    let result = unsafe { *out };
    assert_eq!(self::status(result.status), status, "{question:?}");
    let written = if status.is_ok() { result.count } else { 0 };
    assert_untouched(columns.cells, written, columns.capacity);
    assert_untouched(columns.values, written, columns.capacity);
    assert_untouched(columns.marks, written, columns.capacity);
    assert_untouched(columns.next, written, columns.capacity);
    assert_untouched(columns.units, written, columns.capacity);
    assert_untouched(columns.risks, written, columns.capacity);
    judge(session, &question, result, columns);
    if session.tape.one_in(6) {
        fetch_result(session, (status.is_ok() || status == TOO_SMALL).then_some(result));
    }
}

fn fetch_result(session: &mut Session, held: Option<TilemarchResult>) {
    let (searcher, (columns, buffers)) = (session.searchers[0].tested.handle, any_buffers(session));
    let out = session.memory.sized_output(&mut session.tape, &[sized!(TilemarchResult {})]);
    let about = ("result_fetch", columns);
    let status = session.attempt(about, || call!(tilemarch_result_fetch(searcher, buffers, out)));
    if let (Some(held), false) = (held, session.memory.odd) {
        assert!(status.is_ok() || (status == TOO_SMALL && columns.capacity < held.count), "{status:?}");
        assert_eq!(TilemarchResult { status: held.status, ..unsafe { *out } }, held);
    }
}

pub fn batch(session: &mut Session) {
    let (searcher, map, is_bad) = handles(session);
    let questions: Vec<_> = (0..session.tape.below(5)).map(|_| question(session)).collect();
    let (columns, buffers) = any_buffers(session);
    let Session { tape, memory, .. } = session;
    let requests: Vec<_> = questions.iter().map(|question| question.request).collect();
    let requests = memory.sized_input(tape, &requests);
    let out = memory.sized_output(tape, &vec![sized!(TilemarchResult {}); questions.len()]);
    let (_, count) = memory.list(tape, &vec![0u8; questions.len()]);
    let status = session.attempt(("batch_run", searcher, map, &questions, columns), || {
        call!(tilemarch_batch_run(searcher, map, requests, count, buffers, out))
    });
    if is_bad || session.memory.odd {
        session.in_step = None;
        return;
    }
    let results = unsafe { read(out, questions.len()) }.unwrap_or_default();
    assert_eq!(results.iter().try_for_each(|result| self::status(result.status)), status);
    questions.iter().zip(results).for_each(|(question, result)| judge(session, question, result, columns));
}

pub fn fetch_trace(session: &mut Session) {
    let (searcher, ..) = handles(session);
    let Session { tape, memory, .. } = session;
    let capacity = tape.pick(&[5000, 0, 1, 30]);
    let (visits, count) = (memory.output(tape, capacity), memory.output(tape, 1));
    let about = ("trace_fetch", searcher, capacity);
    _ = session.attempt(about, || call!(tilemarch_trace_fetch(searcher, visits, capacity, count)));
    fetch_result(session, None);
}
