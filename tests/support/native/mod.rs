//! The exported C functions behind safe calls. Nothing here goes round the C ABI.

#![allow(clippy::needless_update, reason = "the structs of the ABI grow")]

mod map;
mod searcher;

pub use map::Map;
pub use searcher::Searcher;

use super::scene::{Cell, cell};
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
