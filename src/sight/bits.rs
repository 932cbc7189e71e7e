//! A set of cells within a block, as rows of bits.

use crate::grid::ones;
use crate::grid::{Block, Pos};
use crate::memory::{Allocated, Fallible};
use std::ops::RangeInclusive;

/// Cells outside the block read as absent, so a caller need not clip.
#[derive(Default)]
pub struct BitRows {
    low: Pos,
    width: usize,
    height: usize,
    stride: usize,
    words: Vec<u64>,
}

/// The bits of word `word` of a row that stand for places `first` to `last`.
#[inline(always)]
pub fn run_in_word(word: usize, first: i32, last: i32) -> u64 {
    let start = 64 * word as i32;
    let (first, last) = ((first - start).max(0), (last - start).min(63));
    if first > last { 0 } else { u64::MAX << first & u64::MAX >> (63 - last) }
}

/// The set bits from place `first` to place `last`.
#[inline(always)]
pub fn members<const WORDS: usize>(bits: [u64; WORDS], first: i32, last: i32) -> impl Iterator<Item = i32> {
    let mut word = if WORDS == 1 { 0 } else { (first.max(0) as usize / 64).min(WORDS - 1) };
    let mut left = ones(bits[word] & run_in_word(word, first, last));
    std::iter::from_fn(move || {
        loop {
            if let Some(bit) = left.next() {
                return Some((64 * word + bit) as i32);
            }
            word += 1;
            if word >= WORDS || 64 * word as i32 > last {
                return None;
            }
            left = ones(bits[word] & run_in_word(word, first, last));
        }
    })
}

impl BitRows {
    pub fn reserve(&mut self, words: usize) -> Allocated {
        self.words.room_for(words)
    }

    /// Empties the set and moves it to `block`.
    #[inline]
    pub fn reset(&mut self, block: Block) -> Allocated {
        let (width, height) = (block.width(), (block.high.y - block.low.y + 1) as usize);
        self.height = 0;
        self.words.clear();
        self.words.grow_to(width.div_ceil(64) * height, 0)?;
        (self.low, self.width, self.height, self.stride) = (block.low, width, height, width.div_ceil(64));
        Ok(())
    }

    /// Moves the set to a block of at most 64 columns, with a word for each of its rows.
    #[inline(always)]
    pub fn assign(&mut self, block: Block, rows: impl ExactSizeIterator<Item = u64>) -> Allocated {
        self.words.room_for(rows.len())?;
        self.words.clear();
        (self.low, self.width, self.height, self.stride) = (block.low, block.width(), rows.len(), 1);
        self.words.extend(rows);
        Ok(())
    }

    #[inline]
    pub fn copy_from(&mut self, source: &Self) -> Allocated {
        self.reset(source.block())?;
        self.words.copy_from_slice(&source.words);
        Ok(())
    }

    #[inline]
    pub fn block(&self) -> Block {
        Block { low: self.low, high: self.low + Pos::new(self.width as i32 - 1, self.height as i32 - 1) }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// Whether it has a cell in a part of its block.
    #[inline]
    pub fn meets(&self, Block { low, high }: Block) -> bool {
        (low.x..=high.x).step_by(64).any(|x| {
            let (read, columns) = (self.reader(x), run_in_word(0, 0, high.x - x));
            (low.y..high.y + 1).any(|y| read(y) & columns != 0)
        })
    }

    /// Where word `word` of row `y` is stored, if it is.
    #[inline(always)]
    fn place(&self, y: i32, word: i32) -> Option<usize> {
        let row = (y - self.low.y) as usize;
        (row < self.height && (word as usize) < self.stride).then(|| row * self.stride + word as usize)
    }

    /// The 64 cells from `first` toward +x.
    #[inline(always)]
    pub fn read(&self, first: Pos) -> u64 {
        let x = first.x - self.low.x;
        let word = |word| self.place(first.y, word).map_or(0, |place| self.words[place]);
        ((u128::from(word((x >> 6) + 1)) << 64 | u128::from(word(x >> 6))) >> (x & 63)) as u64
    }

    /// As [`Self::read`], for many rows from one column.
    #[inline(always)]
    pub fn reader(&self, x: i32) -> impl Fn(i32) -> u64 {
        let (word, shift) = ((x - self.low.x) >> 6, (x - self.low.x) & 63);
        let part = |word: i32| if (word as usize) < self.stride { (word as usize, u64::MAX) } else { (0, 0) };
        let ((low, low_mask), (high, high_mask)) = (part(word), part(word + 1));
        #[inline(always)]
        move |y| {
            let row = (y - self.low.y) as usize;
            if row >= self.height {
                return 0;
            }
            let (low, high) = (self.words[row * self.stride + low], self.words[row * self.stride + high]);
            (low & low_mask) >> shift | (high & high_mask) << 1 << (63 - shift)
        }
    }

    #[inline(always)]
    pub fn contains(&self, pos: Pos) -> bool {
        let x = pos.x - self.low.x;
        self.place(pos.y, x >> 6).is_some_and(|place| self.words[place] >> (x & 63) & 1 == 1)
    }

    #[inline]
    pub fn insert(&mut self, pos: Pos) {
        let x = pos.x - self.low.x;
        if let Some(place) = self.place(pos.y, x >> 6).filter(|_| (x as usize) < self.width) {
            self.words[place] |= 1 << (x & 63);
        }
    }

    /// Adds some of the 64 cells from `first` toward +x, if they are in the block.
    #[inline(always)]
    pub fn add(&mut self, first: Pos, cells: u64) {
        let inside = run_in_word(0, 0, self.block().high.x - first.x);
        self.change(first, cells & inside, |word, cells| word | cells);
    }

    /// Takes out some of the 64 cells from `first` toward +x.
    #[inline(always)]
    pub fn remove(&mut self, first: Pos, cells: u64) {
        self.change(first, cells, |word, cells| word & !cells);
    }

    #[inline(always)]
    fn change(&mut self, first: Pos, cells: u64, change: impl Fn(u64, u64) -> u64) {
        let x = first.x - self.low.x;
        let cells = u128::from(cells) << (x & 63);
        for (word, cells) in [(x >> 6, cells as u64), ((x >> 6) + 1, (cells >> 64) as u64)] {
            if let Some(place) = self.place(first.y, word) {
                self.words[place] = change(self.words[place], cells);
            }
        }
    }

    /// Takes out the cells of a set with the same block.
    #[inline]
    pub fn subtract(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word &= !other);
    }

    /// Flips the cells of row `y`, which is in the block, at these columns.
    #[inline]
    pub fn flip(&mut self, y: i32, columns: RangeInclusive<i32>) {
        let (first, last) = (columns.start() - self.low.x, columns.end() - self.low.x);
        let row = &mut self.words[(y - self.low.y) as usize * self.stride..][..self.stride];
        for (word, cells) in row.iter_mut().enumerate() {
            *cells ^= run_in_word(word, first, last.min(self.width as i32 - 1));
        }
    }

    /// Replaces each word that `part` overlaps by what `change` makes of its first cell and its bits.
    #[inline]
    pub fn update(&mut self, part: Block, mut change: impl FnMut(Pos, u64) -> u64) {
        let Block { low, high } = part.within(self.block());
        for word in (low.x - self.low.x) >> 6..=(high.x - self.low.x) >> 6 {
            let inside = run_in_word(word as usize, 0, self.width as i32 - 1);
            for y in low.y..high.y + 1 {
                let cells = &mut self.words[(y - self.low.y) as usize * self.stride + word as usize];
                *cells = change(Pos::new(self.low.x + 64 * word, y), *cells) & inside;
            }
        }
    }

    /// Each word with its first cell, by y and then x.
    #[inline(always)]
    pub fn words(&self) -> impl Iterator<Item = (Pos, u64)> {
        let mut next = self.low;
        self.words.iter().map(move |&cells| {
            let first = next;
            next.x += 64;
            if (next.x - self.low.x) as usize >= self.width {
                next = Pos::new(self.low.x, first.y + 1);
            }
            (first, cells)
        })
    }

    /// By y and then x.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        self.words().flat_map(|(first, cells)| ones(cells).map(move |dx| first + Pos::new(dx as i32, 0)))
    }
}
