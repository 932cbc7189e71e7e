//! A set of cells that is cleared and listed in the time that it took to fill, whatever the board's size.

use super::Layout;
use crate::memory::{Allocated, Fallible};
use std::ops::Range;

#[derive(Default)]
pub struct Marks {
    words: Vec<u64>,
    /// The first `filled` are the words that are not zero. It has a place for every word, and one more.
    touched: Vec<u32>,
    filled: usize,
}

impl Marks {
    pub fn fit(&mut self, layout: &Layout) -> Allocated {
        self.fit_to(layout.layer_len())
    }

    pub fn fit_to(&mut self, len: usize) -> Allocated {
        let words = len.div_ceil(64);
        self.touched.grow_to(words + 1, 0)?;
        self.words.grow_to(words, 0)
    }

    #[inline]
    pub fn clear(&mut self) {
        for &word in &self.touched[..std::mem::take(&mut self.filled)] {
            self.words[word as usize] = 0;
        }
    }

    /// Clears it, and visits each cell that it held, in any order.
    pub fn drain(&mut self, mut visit: impl FnMut(usize)) {
        for word in self.touched[..std::mem::take(&mut self.filled)].iter().map(|&word| word as usize) {
            ones(std::mem::take(&mut self.words[word])).for_each(|bit| visit(64 * word + bit));
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.filled == 0
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    /// A bit for each of the eight cells from `first`, which is a multiple of 8.
    #[inline]
    pub fn eight(&self, first: usize) -> u8 {
        (self.words[first / 64] >> (first % 64)) as u8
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

    /// Adds the cell `first` + i for each bit i.
    #[inline]
    pub fn insert_bits(&mut self, first: usize, bits: u64) {
        let wide = u128::from(bits) << (first % 64);
        for (word, bits) in [(first / 64, wide as u64), (first / 64 + 1, (wide >> 64) as u64)] {
            if bits != 0 {
                self.add(word, bits);
            }
        }
    }

    /// Whether a word is still empty is hard to predict, so nothing branches on it.
    #[inline]
    fn add(&mut self, word: usize, bits: u64) {
        let old = self.words[word];
        (self.words[word], self.touched[self.filled]) = (old | bits, word as u32);
        self.filled += usize::from(old == 0);
    }

    pub fn len(&self) -> usize {
        self.touched[..self.filled].iter().map(|&word| self.words[word as usize].count_ones() as usize).sum()
    }

    /// The cells by rising index, which is by y and then x.
    pub fn sorted(&mut self) -> impl Iterator<Item = usize> {
        self.runs().flat_map(|(first, bits)| ones(bits).map(move |bit| first + bit))
    }

    /// The same 64 at a time: the index of the first, and a bit for each.
    pub fn runs(&mut self) -> impl Iterator<Item = (usize, u64)> {
        self.touched[..self.filled].sort_unstable();
        self.touched[..self.filled].iter().map(|&word| (word as usize * 64, self.words[word as usize]))
    }
}

/// The places of a word's set bits, lowest first.
#[inline]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let place = bits.trailing_zeros() as usize;
        (bits != 0).then(|| {
            bits &= bits - 1;
            place
        })
    })
}
