//! Many questions in one call.

use super::constants::TILEMARCH_OK;
use super::growing::{SizedOut, borrow_sized, struct_size};
use super::guard::{guard, set_message};
use super::handles::{MAPS, SEARCHERS};
use super::reply::{Columns, reply};
use super::request;
use super::status::Failure;
use super::types::{TilemarchBuffers, TilemarchMap, TilemarchRequest, TilemarchResult, TilemarchSearcher};
use crate::error::check_limit;
use crate::limits::MAX_CELLS;
use std::mem::MaybeUninit;

pub unsafe fn run(
    searcher: TilemarchSearcher,
    map: TilemarchMap,
    requests: *const TilemarchRequest,
    count: u32,
    buffers: *const TilemarchBuffers,
    results: *mut TilemarchResult,
) -> i32 {
    let mut first_failure = None;
    let status = guard(|| {
        check_limit("the number of requests", count.into(), MAX_CELLS)?;
        let pinned = SEARCHERS.write(searcher.id).and_then(|searcher| Ok((searcher, MAPS.read(map.id)?)));
        if count == 0 {
            return pinned.map(drop);
        }
        let results = unsafe { SizedOut::new("results", results) }?;
        let checked = || {
            Ok::<_, Failure>((unsafe { struct_size("requests", requests) }?, unsafe {
                Columns::new(buffers)
            }?))
        };
        let ((mut searcher, map), (stride, columns)) =
            match pinned.and_then(|pinned| Ok((pinned, checked()?))) {
                Ok(ready) => ready,
                Err(failure) => {
                    // No result is left as an earlier batch wrote it.
                    (0..count as usize)
                        .for_each(|index| _ = reply(unsafe { results.nth(index) }, |_| Err(failure)));
                    return Err(failure);
                }
            };
        let mut offset = 0;
        for index in 0..count as usize {
            let ending = reply(unsafe { results.nth(index) }, |result| {
                searcher.forget();
                let request = unsafe { requests.byte_add(index * stride) };
                match unsafe { struct_size("the request", request) }? {
                    size if size == stride => {}
                    size => {
                        return Err(Failure::StructSize {
                            name: "the request",
                            size: size as u32,
                            known: stride,
                        });
                    }
                }
                let resized = &mut MaybeUninit::uninit();
                let answer = unsafe {
                    request::run(&mut searcher, &map, borrow_sized("the request", request, resized)?)
                }?;
                columns.deliver(&answer, offset, result)?;
                offset += if columns.are_wanted() { result.count } else { 0 };
                Ok(())
            });
            if let Err(failure) = ending {
                first_failure.get_or_insert((index, failure));
            }
        }
        Ok(())
    });
    first_failure.filter(|_| status == TILEMARCH_OK).map_or(status, |(index, failure)| {
        set_message(format_args!("request {index} of the batch: {failure}"));
        failure.status()
    })
}
