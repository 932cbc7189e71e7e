//! Layers of one bit a cell, stored so that one vector holds 32 cells of each of eight rows.

use super::{Layout, Pos};
use crate::memory::{Allocated, filled, mirror_fields};

/// Each plane is cut into strips 32 cells wide, and a strip holds one word for each row.
#[derive(Default)]
pub struct Planes {
    words: Vec<u32>,
    strip_len: usize,
    plane_len: usize,
}
mirror_fields!(Planes { owned: words; plain: strip_len, plane_len });

impl Planes {
    /// Spare words before the first plane and after the last, so that a vector may overhang any plane.
    pub const MARGIN: usize = 8;

    pub fn new(layout: &Layout, count: usize) -> Allocated<Self> {
        let strip_len = (layout.height as usize).max(32);
        let plane_len = strip_len * (layout.width as usize).div_ceil(32);
        Ok(Self { words: filled(plane_len * count + 2 * Self::MARGIN, 0)?, strip_len, plane_len })
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    #[inline]
    pub fn strip_len(&self) -> usize {
        self.strip_len
    }

    /// All the words of a plane, and a margin of others each side.
    #[inline]
    pub fn with_margins(&self, plane: usize) -> &[u32] {
        &self.words[plane * self.plane_len..][..self.plane_len + 2 * Self::MARGIN]
    }

    /// Sets every bit of a plane, even those beyond the board.
    pub fn fill(&mut self, plane: usize) {
        self.words[Self::MARGIN + plane * self.plane_len..][..self.plane_len].fill(!0);
    }

    #[inline]
    fn word(&self, plane: usize, pos: Pos) -> usize {
        Self::MARGIN + plane * self.plane_len + (pos.x as usize >> 5) * self.strip_len + pos.y as usize
    }

    /// The words of the strip that holds `pos`, from its row on.
    #[inline(always)]
    pub fn strip(&self, plane: usize, pos: Pos) -> &[u32] {
        &self.words[self.word(plane, pos)..]
    }

    #[inline(always)]
    pub fn set(&mut self, plane: usize, pos: Pos, value: bool) {
        let (word, bit) = (self.word(plane, pos), pos.x & 31);
        self.words[word] = self.words[word] & !(1 << bit) | u32::from(value) << bit;
    }
}
