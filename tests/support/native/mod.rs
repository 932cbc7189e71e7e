//! The exported C functions behind safe calls. Nothing here goes round the C ABI.

mod map;
mod searcher;

pub use map::Map;
pub use searcher::Searcher;

use super::scene::{Cell, cell};
use std::collections::BTreeMap;
use std::ffi::CStr;
use tilemarch::ffi::{TILEMARCH_OK, TilemarchCell, tilemarch_error_message};

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub status: i32,
    pub message: String,
}

fn checked(status: i32) -> Result<(), Refusal> {
    if status == TILEMARCH_OK {
        return Ok(());
    }
    let message = unsafe { CStr::from_ptr(tilemarch_error_message()) };
    Err(Refusal { status, message: message.to_string_lossy().into_owned() })
}

fn size<T>() -> u32 {
    size_of::<T>() as u32
}

/// A set of distances as the ABI has it.
fn distance_bits(distances: &[i32]) -> u64 {
    distances.iter().fold(0, |bits, distance| bits | 1 << distance)
}

/// A list by id, as far as the last that has a value.
fn table<K: Copy + Into<usize>>(values: &BTreeMap<K, u8>) -> Vec<u8> {
    let mut table = vec![0; values.keys().last().map_or(0, |&last| last.into() + 1)];
    values.iter().for_each(|(&id, &value)| table[id.into()] = value);
    table
}

fn flags<const N: usize>(choices: [(bool, u32); N]) -> u32 {
    choices.iter().filter(|(on, _)| *on).map(|(_, flag)| flag).sum()
}

impl From<Cell> for TilemarchCell {
    fn from(Cell { x, y }: Cell) -> TilemarchCell {
        TilemarchCell { x, y }
    }
}

impl From<TilemarchCell> for Cell {
    fn from(TilemarchCell { x, y }: TilemarchCell) -> Cell {
        cell(x, y)
    }
}
