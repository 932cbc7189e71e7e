//! Reads and writes of the caller's values and lists, with the checks that can be made first.

use super::status::Failure;
use super::types::{TilemarchCell, TilemarchOverlayCell};
use crate::limits::MAX_CELLS;
use crate::{Cell, OverlayCell, UnitId};
use std::ptr::NonNull;
use std::slice;

/// A C type whose lists the Rust API can read in place.
///
/// # Safety
/// The two are laid out alike, and any bits are a valid `Rust`.
pub unsafe trait Twin {
    type Rust;
}

// SAFETY: each pair is `repr(C)` or transparent over the same integers.
unsafe impl Twin for TilemarchCell {
    type Rust = Cell;
}
unsafe impl Twin for TilemarchOverlayCell {
    type Rust = OverlayCell;
}
unsafe impl Twin for u32 {
    type Rust = UnitId;
}

#[inline]
pub fn checked<T>(name: &'static str, pointer: *const T) -> Result<NonNull<T>, Failure> {
    let pointer = NonNull::new(pointer.cast_mut()).ok_or(Failure::Null(name))?;
    if pointer.is_aligned() { Ok(pointer) } else { Err(Failure::Misaligned(name)) }
}

pub unsafe fn read_optional<T: Copy>(name: &'static str, pointer: *const T) -> Result<Option<T>, Failure> {
    if pointer.is_null() { Ok(None) } else { Ok(Some(unsafe { checked(name, pointer)?.read() })) }
}

#[inline]
pub unsafe fn list<'a, T>(name: &'static str, items: *const T, count: u32) -> Result<&'a [T], Failure> {
    if count == 0 {
        return Ok(&[]);
    }
    if count > MAX_CELLS {
        return Err(Failure::TooLong { name, count });
    }
    Ok(unsafe { slice::from_raw_parts(checked(name, items)?.as_ptr(), count as usize) })
}

#[inline]
pub unsafe fn twin_list<'a, T: Twin>(
    name: &'static str,
    items: *const T,
    count: u32,
) -> Result<&'a [T::Rust], Failure> {
    const { assert!(size_of::<T>() == size_of::<T::Rust>() && align_of::<T>() == align_of::<T::Rust>()) };
    unsafe { list(name, items.cast(), count) }
}

pub unsafe fn list_out<T>(
    name: &'static str,
    to: *mut T,
    capacity: u32,
    needed: usize,
    items: impl Iterator<Item = T>,
) -> Result<(), Failure> {
    let to = if capacity == 0 { NonNull::dangling() } else { checked(name, to)? };
    if needed > capacity as usize {
        return Err(Failure::TooSmall { name, capacity: capacity as usize, needed });
    }
    items.take(needed).enumerate().for_each(|(place, item)| unsafe { to.add(place).write(item) });
    Ok(())
}

/// Where a result will go. It is checked before the work, so that a bad pointer changes nothing.
pub struct Out<T>(NonNull<T>);

impl<T> Out<T> {
    pub unsafe fn new(name: &'static str, pointer: *mut T) -> Result<Self, Failure> {
        checked(name, pointer).map(Self)
    }

    pub fn set(self, value: T) {
        // SAFETY: `new` was promised a valid pointer.
        unsafe { self.0.write(value) }
    }
}
