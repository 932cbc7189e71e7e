//! A set of cells on every floor over one block of columns.

use super::bits::BitRows;
use super::upright::Upright;
use crate::grid::{Block, Pos, ones};
use crate::memory::{Allocated, Fallible};
use std::ops::{Deref, DerefMut};

/// It reads as a list of floors, in upright coordinates.
#[derive(Default)]
pub struct Stack {
    floors: Vec<BitRows>,
    count: usize,
}

impl Deref for Stack {
    type Target = [BitRows];

    #[inline(always)]
    fn deref(&self) -> &[BitRows] {
        &self.floors[..self.count]
    }
}

impl DerefMut for Stack {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [BitRows] {
        &mut self.floors[..self.count]
    }
}

impl Stack {
    pub fn reserve(&mut self, words: usize) -> Allocated {
        self.reset(Block::square(Pos::default(), 1), 1)?;
        self[0].reserve(words)
    }

    /// What each then holds is to be replaced.
    #[inline]
    pub fn set_floors(&mut self, floors: usize) -> Allocated {
        while self.floors.len() < floors {
            self.floors.try_push(BitRows::default())?;
        }
        self.count = floors;
        Ok(())
    }

    /// Empties the set and moves it to `block`.
    #[inline(never)]
    pub fn reset(&mut self, block: Block, floors: usize) -> Allocated {
        self.set_floors(floors)?;
        self.iter_mut().try_for_each(|floor| floor.reset(block))
    }

    #[inline(never)]
    pub fn copy_from(&mut self, source: &Self) -> Allocated {
        self.set_floors(source.count)?;
        self.iter_mut().zip(source.iter()).try_for_each(|(floor, source)| floor.copy_from(source))
    }

    #[inline]
    pub fn block(&self) -> Block {
        self[0].block()
    }

    /// The number of its cells.
    #[inline(never)]
    pub fn count(&self) -> usize {
        self.iter().map(BitRows::len).sum()
    }

    #[inline(never)]
    pub fn is_void(&self) -> bool {
        self.iter().all(BitRows::is_empty)
    }

    /// Replaces each word by what `change` makes of its floor, its first cell and its bits.
    #[inline(always)]
    pub fn update(&mut self, mut change: impl FnMut(usize, Pos, u64) -> u64) {
        self.update_apart(&mut change);
    }

    #[inline(never)]
    fn update_apart(&mut self, change: &mut dyn FnMut(usize, Pos, u64) -> u64) {
        for (floor, bits) in self.iter_mut().enumerate() {
            bits.update(bits.block(), |first, cells| change(floor, first, cells));
        }
    }

    /// Keeps the cells that pass a test, which is given them in the board's coordinates.
    #[inline(never)]
    pub fn retain(&mut self, upright: &Upright, keeps: &mut dyn FnMut(Pos) -> bool) {
        self.update(|floor, first, cells| {
            let is_dropped = |&dx: &usize| !keeps(upright.cell(floor, first + Pos::new(dx as i32, 0)));
            ones(cells).filter(is_dropped).fold(cells, |cells, dx| cells ^ 1 << dx)
        });
    }

    /// Takes out the cells of another.
    #[inline(never)]
    pub fn subtract(&mut self, other: &Self) {
        for (bits, other) in self.iter_mut().zip(other.iter()) {
            match bits.block() == other.block() {
                true => bits.subtract(other),
                false => other.words().for_each(|(first, cells)| bits.remove(first, cells)),
            }
        }
    }
}
