//! Exports that make searchers and put questions to them.

use super::constants::{TILEMARCH_QUERY_RANGE_PATH, TILEMARCH_REQUEST_CURRENT};
use super::convert::kernels;
use super::growing::{SizedOut, borrow_sized};
use super::guard::guard;
use super::handles::{MAPS, SEARCHERS};
use super::pointers::{CountedOut, Out};
use super::reply::{Columns, reply};
use super::types::{
    TilemarchBuffers, TilemarchMap, TilemarchRequest, TilemarchResult, TilemarchSearcher, TilemarchVisit,
};
use super::{batch, request};
use crate::Searcher;
use std::mem::MaybeUninit;

/// Makes a searcher and writes its handle to `out_searcher`. `kernels` is a `TILEMARCH_KERNELS_*`, usually 0.
/// Its scratch memory grows to suit the maps and questions that it meets; after that a query allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_searcher_create(
    kernels: u32,
    out_searcher: *mut TilemarchSearcher,
) -> i32 {
    guard(|| {
        let out = unsafe { Out::new("out_searcher", out_searcher) }?;
        let searcher = Searcher::with_kernels(self::kernels(kernels)?);
        out.set(TilemarchSearcher { id: SEARCHERS.insert(searcher)? });
        Ok(())
    })
}

/// Frees a searcher. If another thread is using it, the status is BUSY and the searcher lives on.
#[unsafe(no_mangle)]
pub extern "C" fn tilemarch_searcher_destroy(searcher: TilemarchSearcher) -> i32 {
    guard(|| SEARCHERS.remove(searcher.id))
}

/// Answers one question, and writes its summary to `result` and its list to `buffers`.
/// `buffers` may be null if only the summary is wanted. If they are too small, `result` is still complete:
/// grow them to `result->count` and call `tilemarch_result_fetch`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_query_run(
    searcher: TilemarchSearcher,
    map: TilemarchMap,
    request: *const TilemarchRequest,
    buffers: *const TilemarchBuffers,
    result: *mut TilemarchResult,
) -> i32 {
    guard(|| {
        reply(unsafe { SizedOut::new("result", result) }?, |result| {
            let mut searcher = SEARCHERS.write(searcher.id)?;
            searcher.forget();
            let resized = &mut MaybeUninit::uninit();
            let request = unsafe { borrow_sized("request", request, resized) }?;
            let columns = unsafe { Columns::new(buffers) }?;
            let answer = if request.query == TILEMARCH_QUERY_RANGE_PATH
                && request.flags & TILEMARCH_REQUEST_CURRENT == 0
            {
                request::range_path(&mut searcher, request)?
            } else {
                unsafe { request::run(&mut searcher, &*MAPS.read(map.id)?, request) }?
            };
            columns.deliver(&answer, 0, result)
        })
    })
}

/// Answers `count` questions of any kinds in one call, and packs their lists into `buffers` one after another.
/// `results[i]` gets the status, `offset` and `count` of `requests[i]`. Set `struct_size` in every request, and in
/// `results[0]`. A question that fails, or whose list does not fit, does not stop the others; the call then
/// returns the first such status. The sum of the counts is the capacity that the whole batch needs.
/// Each array is stepped through by its first `struct_size`. If a handle is refused, every result says so.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_batch_run(
    searcher: TilemarchSearcher,
    map: TilemarchMap,
    requests: *const TilemarchRequest,
    count: u32,
    buffers: *const TilemarchBuffers,
    results: *mut TilemarchResult,
) -> i32 {
    unsafe { batch::run(searcher, map, requests, count, buffers, results) }
}

/// Writes the answer to the searcher's last question again, without a search. The map need not still exist.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_result_fetch(
    searcher: TilemarchSearcher,
    buffers: *const TilemarchBuffers,
    result: *mut TilemarchResult,
) -> i32 {
    guard(|| {
        reply(unsafe { SizedOut::new("result", result) }?, |result| {
            let columns = unsafe { Columns::new(buffers) }?;
            columns.deliver(&SEARCHERS.write(searcher.id)?.last_answer()?, 0, result)
        })
    })
}

/// After a PATH with `TILEMARCH_REQUEST_TRACE`, writes the number of cells visited to `out_count` and, if
/// `capacity` allows, those cells to `out_visits` in the order of their visits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_trace_fetch(
    searcher: TilemarchSearcher,
    out_visits: *mut TilemarchVisit,
    capacity: u32,
    out_count: *mut u32,
) -> i32 {
    guard(|| {
        let out = unsafe { CountedOut::new("out_visits", out_visits, capacity, out_count) }?;
        out.set(SEARCHERS.write(searcher.id)?.trace()?.iter().map(TilemarchVisit::of))
    })
}
