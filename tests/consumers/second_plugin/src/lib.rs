//! Another Rust plugin, which panics. No input makes Tilemarch do so, so this shows that its way of building
//! can still unwind. Built in the usual way, it shows that a game can link both.

use std::cell::Cell;
use std::panic::catch_unwind;

thread_local! {
    static DROPS: Cell<u32> = const { Cell::new(0) };
}

struct Counted;

impl Drop for Counted {
    fn drop(&mut self) {
        DROPS.set(DROPS.get() + 1);
    }
}

#[inline(never)]
fn descend(depth: u32) {
    let _frame = Counted;
    assert!(depth > 1, "this panic is meant");
    descend(depth - 1);
}

/// Panics `depth` calls down, and returns how many of them were cleaned up before the panic was caught.
#[unsafe(no_mangle)]
pub extern "C" fn second_plugin_unwind(depth: u32) -> u32 {
    let before = DROPS.get();
    catch_unwind(|| descend(depth)).map_or_else(|_| DROPS.get() - before, |()| 0)
}
