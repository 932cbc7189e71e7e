//! The tables behind map and searcher handles.

use super::slot::{Reading, Refusal, Slot, Writing};
use super::status::Failure;
use crate::error::{Error, check_limit};
use crate::memory::{Allocated, Fallible};
use crate::{Map, Searcher};
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub static MAPS: Table<Map, b'M'> = Table::new();
pub static SEARCHERS: Table<Searcher, b'S'> = Table::new();

// An id is a tag of 8 bits, a generation of 32 and a place of 24.

const CHUNK_LEN: usize = 1024;
const CHUNKS: usize = 1024;

/// Slots come in chunks that are never freed, so a stale handle always has a state to be checked against.
pub struct Table<T, const TAG: u8> {
    chunks: [AtomicPtr<Slot<T>>; CHUNKS],
}

/// For maps and for searchers. Without these the tables start as all zeros, and take no room in the library's file.
static PLACES: [Mutex<Places>; 2] = [const { Mutex::new(Places { made: 0, vacant: Vec::new() }) }; 2];

struct Places {
    made: usize,
    /// It has room for every place made, so that destroying a handle never allocates.
    vacant: Vec<u32>,
}

impl<T: Send + Sync, const TAG: u8> Table<T, TAG> {
    const KIND: &str = if TAG == b'M' { "map" } else { "searcher" };

    const fn new() -> Self {
        Self { chunks: [const { AtomicPtr::new(ptr::null_mut()) }; CHUNKS] }
    }

    fn places() -> MutexGuard<'static, Places> {
        PLACES[usize::from(TAG != b'M')].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn insert(&self, value: T) -> Result<u64, Failure> {
        let value = boxed(value).map_err(Error::from)?;
        let mut places = Self::places();
        let place = match places.vacant.pop() {
            Some(place) => place,
            None => self.add_chunk(&mut places)?,
        };
        let id = u64::from(TAG) << 56 | u64::from(place);
        // SAFETY: a vacant place is empty, and the lock gave it to this thread alone.
        Ok(id | u64::from(unsafe { self.slot(id)?.fill(value) }) << 24)
    }

    /// Returns the first of the new places, and lists the others as vacant.
    fn add_chunk(&self, places: &mut Places) -> Result<u32, Error> {
        let first = places.made;
        check_limit("the number of live handles of one kind", first as u64 + 1, (CHUNKS * CHUNK_LEN) as u32)?;
        let mut slots = Vec::new();
        slots.room_for(CHUNK_LEN)?;
        places.vacant.room_for((first + CHUNK_LEN).next_power_of_two())?;
        slots.resize_with(CHUNK_LEN, || Slot::new(1));
        self.chunks[first / CHUNK_LEN].store(slots.leak().as_mut_ptr(), Ordering::Release);
        places.made += CHUNK_LEN;
        places.vacant.extend((first as u32 + 1..places.made as u32).rev());
        Ok(first as u32)
    }

    pub fn remove(&self, id: u64) -> Result<(), Failure> {
        let (_value, reusable) =
            self.slot(id)?.empty(generation(id)).map_err(|refusal| Self::refused(id, refusal))?;
        if reusable {
            Self::places().vacant.push(place(id) as u32);
        }
        Ok(())
    }

    #[inline]
    pub fn read(&self, id: u64) -> Result<Reading<'_, T>, Failure> {
        self.slot(id)?.read(generation(id)).map_err(|refusal| Self::refused(id, refusal))
    }

    #[inline]
    pub fn write(&self, id: u64) -> Result<Writing<'_, T>, Failure> {
        self.slot(id)?.write(generation(id)).map_err(|refusal| Self::refused(id, refusal))
    }

    #[inline]
    fn slot(&self, id: u64) -> Result<&Slot<T>, Failure> {
        let chunk = self
            .chunks
            .get(place(id) / CHUNK_LEN)
            .map_or(ptr::null_mut(), |chunk| chunk.load(Ordering::Acquire));
        if id >> 56 != TAG.into() || chunk.is_null() {
            return Err(Self::unknown(id));
        }
        // SAFETY: a chunk holds CHUNK_LEN slots for good.
        Ok(unsafe { &*chunk.add(place(id) % CHUNK_LEN) })
    }

    #[cold]
    #[inline(never)]
    fn unknown(id: u64) -> Failure {
        let cause = match (id >> 56) as u8 {
            _ if id == 0 => "is zero",
            b'M' if TAG != b'M' => "belongs to a map",
            b'S' if TAG != b'S' => "belongs to a searcher",
            _ => "was never given out",
        };
        Failure::BadHandle { kind: Self::KIND, id, cause }
    }

    #[cold]
    #[inline(never)]
    fn refused(id: u64, refusal: Refusal) -> Failure {
        match refusal {
            Refusal::Stale => {
                Failure::BadHandle { kind: Self::KIND, id, cause: "was destroyed, or never given out" }
            }
            Refusal::Busy => Failure::Busy { kind: Self::KIND, id },
        }
    }
}

#[inline]
fn place(id: u64) -> usize {
    (id & 0xff_ffff) as usize
}

#[inline]
fn generation(id: u64) -> u32 {
    (id >> 24) as u32
}

/// `Box::new` aborts when memory runs out.
fn boxed<T>(value: T) -> Allocated<Box<T>> {
    let mut one = Vec::new();
    one.room_for(1)?;
    one.push(value);
    // SAFETY: a boxed slice of one item is allocated just as a box of that item is.
    Ok(unsafe { Box::from_raw(Box::into_raw(one.into_boxed_slice()).cast()) })
}
