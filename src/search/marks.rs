//! A set of cells that is cleared and listed in the time that it took to fill, whatever the board's size.

use crate::grid::Layout;
use crate::memory::{Allocated, Fallible};
use std::ops::Range;

#[derive(Default)]
pub struct Marks {
    words: Vec<u64>,
    /// The words that are not zero. It has room for all of them.
    touched: Vec<u32>,
}

impl Marks {
    pub fn fit(&mut self, layout: &Layout) -> Allocated {
        let words = layout.layer_len().div_ceil(64);
        self.touched.room_for(words)?;
        self.words.grow_to(words, 0)
    }

    #[inline]
    pub fn clear(&mut self) {
        for word in self.touched.drain(..) {
            self.words[word as usize] = 0;
        }
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    /// Returns whether the cell is new to the set.
    #[inline]
    pub fn insert(&mut self, index: usize) -> bool {
        let new = !self.contains(index);
        self.add(index / 64, 1 << (index % 64));
        new
    }

    #[inline]
    pub fn insert_run(&mut self, Range { mut start, end }: Range<usize>) {
        while start < end {
            let len = (end - start).min(64 - start % 64);
            self.add(start / 64, u64::MAX >> (64 - len) << (start % 64));
            start += len;
        }
    }

    /// Adds some of the 64 cells from `first` on.
    #[inline]
    pub fn insert_word(&mut self, first: usize, cells: u64) {
        let cells = u128::from(cells) << (first % 64);
        for (word, bits) in [(first / 64, cells as u64), (first / 64 + 1, (cells >> 64) as u64)] {
            if bits != 0 {
                self.add(word, bits);
            }
        }
    }

    #[inline]
    fn add(&mut self, word: usize, bits: u64) {
        if self.words[word] == 0 {
            self.touched.push(word as u32);
        }
        self.words[word] |= bits;
    }

    pub fn len(&self) -> usize {
        self.touched.iter().map(|&word| self.words[word as usize].count_ones() as usize).sum()
    }

    /// The cells by rising index, which is by y and then x.
    pub fn sorted(&mut self) -> impl Iterator<Item = usize> {
        self.touched.sort_unstable();
        let words = &self.words;
        self.touched
            .iter()
            .flat_map(|&word| ones(words[word as usize]).map(move |bit| word as usize * 64 + bit))
    }
}

/// The places of a word's set bits, lowest first.
#[inline]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = bits.trailing_zeros() as usize;
        (bits != 0).then(|| {
            bits &= bits - 1;
            place
        })
    })
}
