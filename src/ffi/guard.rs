//! The one way out of every export: a status, and a message for the calling thread.

use super::constants::{TILEMARCH_ERROR_INTERNAL, TILEMARCH_OK};
use super::status::Failure;
use libc::c_char;
use std::any::Any;
use std::cell::Cell;
use std::fmt::Display;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

const MESSAGE_LEN: usize = 320;

thread_local! {
    // Fixed in size, so that reporting a lack of memory needs none, but for a thread's first message on Android.
    static MESSAGE: Cell<[u8; MESSAGE_LEN]> = const { Cell::new([0; MESSAGE_LEN]) };
}

#[inline(always)]
pub fn guard(call: impl FnOnce() -> Result<(), Failure>) -> i32 {
    let status =
        catch_unwind(AssertUnwindSafe(|| call().map_or_else(|failure| fail(&failure), |()| TILEMARCH_OK)));
    status.unwrap_or_else(report_panic)
}

#[cold]
#[inline(never)]
fn report_panic(panic: Box<dyn Any + Send>) -> i32 {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    set_message(format_args!("a bug in Tilemarch: {}", text.unwrap_or("a panic")));
    TILEMARCH_ERROR_INTERNAL
}

#[cold]
#[inline(never)]
fn fail(failure: &Failure) -> i32 {
    set_message(failure);
    failure.status()
}

#[cold]
pub fn set_message(text: impl Display) {
    let mut message = [0; MESSAGE_LEN];
    // A message that is too long is cut short, and keeps its final zero.
    _ = write!(&mut message[..MESSAGE_LEN - 1], "{text}");
    MESSAGE.set(message);
}

pub fn message() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast_const().cast())
}
