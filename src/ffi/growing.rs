//! Structs that begin with `struct_size`. The caller's header may be older than ours, or newer.

use super::pointers::checked;
use super::status::Failure;
use super::types::*;
use std::mem::{MaybeUninit, offset_of};
use std::{ptr, slice};

/// No version of any struct is larger, so a greater `struct_size` is an unset one.
const MAX_STRUCT_SIZE: u32 = 1024;

/// A struct that begins with `struct_size`.
///
/// # Safety
/// It is plain data without padding, all zeros is its default, and it is no smaller than `FIRST_SIZE`.
pub unsafe trait Growing: Copy + Default {
    /// Its size in the release that brought it in.
    const FIRST_SIZE: usize;
}

/// Names the field that each struct first ended with, and its type. These lines never change.
macro_rules! first_ended_with {
    ($($name:ident.$field:ident: $type:ty, aligned as $aligned:ty;)*) => {$(
        // SAFETY: the layout test checks each of these.
        unsafe impl Growing for $name {
            const FIRST_SIZE: usize = offset_of!($name, $field) + size_of::<$type>();
        }
        const _: () = assert!(
            align_of::<$name>() == align_of::<$aligned>(),
            "a field that raises a struct's alignment would refuse the pointers of older callers"
        );
    )*};
}

first_ended_with! {
    TilemarchBoard.area: TilemarchArea, aligned as u32;
    TilemarchSight.edge_cover: usize, aligned as usize;
    TilemarchProfile.costs: usize, aligned as usize;
    TilemarchUnit.size: u32, aligned as u64;
    TilemarchRequest.cells: usize, aligned as usize;
    TilemarchBuffers.next: usize, aligned as usize;
    TilemarchResult.visited: u32, aligned as u32;
}

/// The `struct_size` of the caller's struct.
#[inline]
pub unsafe fn struct_size<T: Growing>(name: &'static str, pointer: *const T) -> Result<usize, Failure> {
    let size = unsafe { checked(name, pointer)?.cast::<u32>().read() };
    let plausible = size as usize == size_of::<T>()
        || (size as usize >= T::FIRST_SIZE && size <= MAX_STRUCT_SIZE && size.is_multiple_of(4));
    if plausible { Ok(size as usize) } else { Err(Failure::StructSize { name, size, known: size_of::<T>() }) }
}

/// The bytes that our struct and one of `size` have in common. They never end within a field.
fn shared_len<T>(size: usize) -> usize {
    (size - size % align_of::<T>()).min(size_of::<T>())
}

/// Reads the caller's struct. Fields that it lacks are zero, and fields that we lack must be.
#[inline(always)]
pub unsafe fn read_sized<T: Growing>(name: &'static str, pointer: *const T) -> Result<T, Failure> {
    unsafe { borrow_sized(name, pointer, &mut MaybeUninit::uninit()).copied() }
}

/// As [`read_sized`], but a struct of our own size is read where it is, and only another is copied to `resized`.
#[inline(always)]
pub unsafe fn borrow_sized<'a, T: Growing>(
    name: &'static str,
    pointer: *const T,
    resized: &'a mut MaybeUninit<T>,
) -> Result<&'a T, Failure> {
    let size = unsafe { struct_size(name, pointer) }?;
    let whole = if size == size_of::<T>() {
        pointer
    } else if size == T::FIRST_SIZE {
        // A length known here is copied inline, so the games that shipped first lose no speed.
        unsafe { copy_start(pointer, resized.write(T::default()), T::FIRST_SIZE) };
        resized.as_ptr()
    } else {
        unsafe { read_other_size(name, pointer, size, resized.write(T::default())) }?;
        resized.as_ptr()
    };
    Ok(unsafe { &*whole })
}

#[cold]
#[inline(never)]
unsafe fn read_other_size<T>(
    name: &'static str,
    from: *const T,
    size: usize,
    to: &mut T,
) -> Result<(), Failure> {
    let shared = shared_len::<T>(size);
    let tail = unsafe { slice::from_raw_parts(from.cast::<u8>().add(shared), size - shared) };
    if tail.iter().any(|&byte| byte != 0) {
        return Err(Failure::UnknownField(name));
    }
    unsafe { copy_start(from, to, shared) };
    Ok(())
}

#[inline(always)]
unsafe fn copy_start<T>(from: *const T, to: *mut T, len: usize) {
    unsafe { ptr::copy_nonoverlapping(from.cast::<u8>(), to.cast(), len) }
}

/// Where a struct will go. The caller's `struct_size` is kept, and just that many bytes are written.
pub struct SizedOut<T> {
    to: *mut T,
    size: usize,
}

impl<T: Growing> SizedOut<T> {
    #[inline]
    pub unsafe fn new(name: &'static str, to: *mut T) -> Result<Self, Failure> {
        Ok(Self { to, size: unsafe { struct_size(name, to) }? })
    }

    /// The struct `place` further on in an array.
    #[inline]
    pub unsafe fn nth(&self, place: usize) -> Self {
        Self { to: unsafe { self.to.byte_add(place * self.size) }, size: self.size }
    }

    #[inline(always)]
    pub fn set(self, value: T) {
        // SAFETY: `new` was promised a pointer to `size` bytes, which is a multiple of 4.
        unsafe {
            if self.size == size_of::<T>() {
                self.to.write(value);
            } else if self.size == T::FIRST_SIZE {
                copy_start(&value, self.to, T::FIRST_SIZE);
            } else {
                write_other_size(value, self.to, self.size);
            }
            self.to.cast::<u32>().write(self.size as u32);
        }
    }
}

#[cold]
#[inline(never)]
unsafe fn write_other_size<T>(value: T, to: *mut T, size: usize) {
    let shared = shared_len::<T>(size);
    unsafe {
        copy_start(&value, to, shared);
        to.cast::<u8>().add(shared).write_bytes(0, size - shared);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A struct of 8 bytes that has grown twice.
    #[repr(C, align(8))]
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    struct Grown([u32; 6]);

    unsafe impl Growing for Grown {
        const FIRST_SIZE: usize = 8;
    }

    #[repr(C, align(8))]
    struct Memory([u32; 9]);

    fn read(words: [u32; 9]) -> Result<[u32; 6], Failure> {
        unsafe { read_sized::<Grown>("it", Memory(words).0.as_ptr().cast()) }.map(|grown| grown.0)
    }

    fn written(size: u32, place: usize) -> [u32; 9] {
        let mut memory = Memory([size, 9, 9, 9, 9, 9, 9, 9, 9]);
        let out = unsafe { SizedOut::new("it", memory.0.as_mut_ptr().cast()).unwrap().nth(place) };
        out.set(Grown([0, 1, 2, 3, 4, 5]));
        memory.0
    }

    #[test]
    fn only_the_callers_bytes_are_read() {
        assert_eq!(read([8, 1, 2, 3, 4, 5, 6, 7, 8]).unwrap(), [8, 1, 0, 0, 0, 0]);
        assert_eq!(read([16, 1, 2, 3, 4, 5, 6, 7, 8]).unwrap(), [16, 1, 2, 3, 0, 0]);
        assert_eq!(read([24, 1, 2, 3, 4, 5, 6, 7, 8]).unwrap(), [24, 1, 2, 3, 4, 5]);
        assert_eq!(read([32, 1, 2, 3, 4, 5, 0, 0, 8]).unwrap(), [32, 1, 2, 3, 4, 5]);
        assert_eq!(read([12, 1, 0, 3, 4, 5, 6, 7, 8]).unwrap(), [12, 1, 0, 0, 0, 0]);
    }

    #[test]
    fn a_later_field_half_a_field_and_too_small_a_size_are_refused() {
        assert!(matches!(read([32, 1, 2, 3, 4, 5, 0, 7, 0]), Err(Failure::UnknownField(_))));
        assert!(matches!(read([12, 1, 2, 0, 0, 0, 0, 0, 0]), Err(Failure::UnknownField(_))));
        assert!(matches!(read([4, 0, 0, 0, 0, 0, 0, 0, 0]), Err(Failure::StructSize { .. })));
    }

    #[test]
    fn only_the_callers_bytes_are_written() {
        assert_eq!(written(8, 0), [8, 1, 9, 9, 9, 9, 9, 9, 9]);
        assert_eq!(written(8, 2), [8, 9, 9, 9, 8, 1, 9, 9, 9]);
        assert_eq!(written(16, 1), [16, 9, 9, 9, 16, 1, 2, 3, 9]);
        assert_eq!(written(24, 0), [24, 1, 2, 3, 4, 5, 9, 9, 9]);
        assert_eq!(written(32, 0), [32, 1, 2, 3, 4, 5, 0, 0, 9]);
    }
}
