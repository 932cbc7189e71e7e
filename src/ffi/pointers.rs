//! Reads and writes of the caller's values and lists, with the checks that can be made first.

use super::status::Failure;
use super::types::{TilemarchCell, TilemarchOverlayCell};
use crate::error::check_limit;
use crate::limits::{MAX_CELLS, MAX_SAVED_BYTES};
use crate::{Cell, OverlayCell, UnitId};
use std::ptr::{self, NonNull};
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

/// A saved map, which may be longer than any list.
pub unsafe fn saved_bytes<'a>(bytes: *const u8, count: u32) -> Result<&'a [u8], Failure> {
    check_limit("the size of a saved map", count.into(), MAX_SAVED_BYTES)?;
    Ok(unsafe { slice::from_raw_parts(room("bytes", bytes.cast_mut(), count, 0)?.as_ptr(), count as usize) })
}

/// The caller's array, if it can take `needed` items.
pub fn room<T>(name: &'static str, to: *mut T, capacity: u32, needed: usize) -> Result<NonNull<T>, Failure> {
    let (to, capacity) =
        (if capacity == 0 { NonNull::dangling() } else { checked(name, to)? }, capacity as usize);
    if needed <= capacity { Ok(to) } else { Err(Failure::TooSmall { name, capacity, needed }) }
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
    let to = room(name, to, capacity, needed)?;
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

/// Where a list and its length will go. The length is written even if the list does not fit.
pub struct CountedOut<T> {
    name: &'static str,
    to: *mut T,
    capacity: u32,
    count: Out<u32>,
}

impl<T> CountedOut<T> {
    pub unsafe fn new(
        name: &'static str,
        to: *mut T,
        capacity: u32,
        count: *mut u32,
    ) -> Result<Self, Failure> {
        Ok(Self { name, to, capacity, count: unsafe { Out::new("out_count", count) }? })
    }

    pub fn set(self, items: impl Iterator<Item = T> + Clone) -> Result<(), Failure> {
        self.set_counted(items.clone().count(), items)
    }

    pub fn set_counted(self, count: usize, items: impl Iterator<Item = T>) -> Result<(), Failure> {
        self.count.set(count as u32);
        // SAFETY: `new` was promised room for `capacity` items.
        unsafe { list_out(self.name, self.to, self.capacity, count, items) }
    }

    /// Has `fill` write over `count` default items.
    pub fn fill<R>(self, count: usize, fill: impl FnOnce(&mut [T]) -> R) -> Result<R, Failure>
    where
        T: Default,
    {
        let (name, to, capacity) = (self.name, self.to, self.capacity);
        self.set_counted(count, std::iter::repeat_with(T::default))?;
        // SAFETY: those items have just been written.
        Ok(fill(unsafe { slice::from_raw_parts_mut(room(name, to, capacity, count)?.as_ptr(), count) }))
    }
}

/// The caller's room for the lists that a struct points to. It counts every word, and stores those that fit.
#[derive(Default)]
pub struct Arena<'a> {
    room: &'a mut [u32],
    pub words: usize,
}

impl<'a> Arena<'a> {
    pub fn new(room: &'a mut [u32]) -> Self {
        Self { room, words: 0 }
    }

    /// Where the copy is, or null if it is empty or does not fit.
    pub fn copy<Item, T: Copy>(&mut self, items: &[Item], convert: impl Fn(&Item) -> T) -> *const T {
        const { assert!(align_of::<T>() <= align_of::<u32>()) };
        let words = (items.len() * size_of::<T>()).div_ceil(size_of::<u32>());
        self.words += words;
        let Some(place) = self.room.split_off_mut(..words).filter(|_| words > 0) else { return ptr::null() };
        let copy = place.as_mut_ptr().cast::<T>();
        // SAFETY: `place` is large enough, and aligned for `T`.
        items.iter().enumerate().for_each(|(place, item)| unsafe { copy.add(place).write(convert(item)) });
        copy
    }
}
