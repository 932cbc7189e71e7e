//! Layers of one bit a cell, stored so that one vector holds 32 cells of each of eight rows.

use super::Pos;
use crate::memory::{Allocated, filled, mirror_fields};

/// Each plane is cut into strips 32 cells wide, and a strip holds one word for each row.
#[derive(Default)]
pub struct Planes {
    words: Vec<u32>,
    strips: usize,
    strip_len: usize,
}
mirror_fields!(Planes { owned: words; plain: strips, strip_len });

impl Planes {
    /// Spare words before the first plane and after the last, so that a vector may overhang any plane.
    pub const MARGIN: usize = 8;

    /// `size` is the width and the height.
    pub fn new(size: Pos, count: usize) -> Allocated<Self> {
        let (strips, strip_len) = ((size.x as usize).div_ceil(32), size.y as usize);
        Ok(Self { words: filled(Self::bytes(size, count) / size_of::<u32>(), 0)?, strips, strip_len })
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// What [`Self::new`] allocates.
    pub fn bytes(size: Pos, count: usize) -> usize {
        ((size.x as usize).div_ceil(32) * size.y as usize * count + 2 * Self::MARGIN) * size_of::<u32>()
    }

    #[inline]
    pub fn strip_len(&self) -> usize {
        self.strip_len
    }

    /// All the words of a plane, and a margin of others each side.
    #[inline]
    pub fn with_margins(&self, plane: usize) -> &[u32] {
        let len = self.strips * self.strip_len;
        &self.words[plane * len..][..len + 2 * Self::MARGIN]
    }

    #[inline(always)]
    fn place(&self, plane: usize, strip: i32, row: i32) -> usize {
        Self::MARGIN + (plane * self.strips + strip as usize) * self.strip_len + row as usize
    }

    /// `None` off the board.
    #[inline(always)]
    pub fn word(&self, plane: usize, strip: i32, row: i32) -> Option<u32> {
        let is_held = (strip as usize) < self.strips && (row as usize) < self.strip_len;
        is_held.then(|| self.words[self.place(plane, strip, row)])
    }

    #[inline(always)]
    pub fn word_mut(&mut self, plane: usize, strip: i32, row: i32) -> &mut u32 {
        let place = self.place(plane, strip, row);
        &mut self.words[place]
    }

    /// The 32 cells from `pos` toward +x. The word `outside` stands for those that no strip holds.
    #[inline]
    pub fn bits(&self, plane: usize, pos: Pos, outside: u32) -> u32 {
        let word = |next| u64::from(self.word(plane, (pos.x >> 5) + next, pos.y).unwrap_or(outside));
        ((word(1) << 32 | word(0)) >> (pos.x & 31)) as u32
    }

    /// `pos` is on the board.
    #[inline(always)]
    pub fn has(&self, plane: usize, pos: Pos) -> bool {
        self.words[self.place(plane, pos.x >> 5, pos.y)] >> (pos.x & 31) & 1 == 1
    }

    #[inline(always)]
    pub fn flip(&mut self, plane: usize, pos: Pos) {
        *self.word_mut(plane, pos.x >> 5, pos.y) ^= 1 << (pos.x & 31);
    }
}
