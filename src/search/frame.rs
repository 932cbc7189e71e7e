//! A set of cells in a narrow window: one word for each row, and eight rows to a vector.

use super::List;
use super::windowed::Window;
use crate::cpu::{Cpu, Job, Lanes, PLACES};
use crate::grid::{Block, Pos};
use crate::memory::Allocated;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

/// A frame in memory.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub struct Rows(pub [u32; 32]);

/// Work on frames of `N` vectors.
pub trait Framed {
    type Output;
    fn run<L: Lanes, const N: usize>(self) -> Self::Output;
}

struct Fitted<F, const N: usize>(F);

impl<F: Framed, const N: usize> Job for Fitted<F, N> {
    type Output = F::Output;

    #[inline(always)]
    fn run<L: Lanes>(self) -> F::Output {
        self.0.run::<L, N>()
    }
}

/// For a narrow window.
impl Window {
    #[inline(always)]
    pub fn run<F: Framed>(&self, cpu: Cpu, work: F) -> F::Output {
        // The packaged x64 library has room for only one size of frame without the extensions.
        if cfg!(small_fallback) {
            return match (cpu.extensions, self.vectors) {
                (Some(extensions), 2) => extensions.run(Fitted::<F, 2>(work)),
                (Some(extensions), 3) => extensions.run(Fitted::<F, 3>(work)),
                _ => cpu.run(Fitted::<F, 4>(work)),
            };
        }
        match self.vectors {
            2 => cpu.run(Fitted::<F, 2>(work)),
            3 => cpu.run(Fitted::<F, 3>(work)),
            _ => cpu.run(Fitted::<F, 4>(work)),
        }
    }

    /// Its part of a mask of the extent.
    #[inline(always)]
    pub fn frame<L: Lanes, const N: usize, const WORDS: usize>(&self, mask: &[u32; WORDS]) -> Frame<L, N> {
        Frame::load(&mask[self.first_row as usize % 64..])
    }
}

#[derive(Clone, Copy)]
pub struct Frame<L, const N: usize>(pub [L; N]);

/// Builds a frame vector by vector. A closure might not be inlined, and an iterator is slow to compile.
macro_rules! frame {
    (|$part:ident| $vector:expr) => {{
        let mut parts = [L::splat(0); N];
        let mut $part = 0;
        while $part < N {
            parts[$part] = $vector;
            $part += 1;
        }
        Frame(parts)
    }};
}

macro_rules! operator {
    ($name:ident, $method:ident, $lanes:ident) => {
        impl<L: Lanes, const N: usize> $name for Frame<L, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                frame!(|part| self.0[part].$lanes(other.0[part]))
            }
        }
    };
}
operator!(BitAnd, bitand, and);
operator!(BitOr, bitor, or);
operator!(BitXor, bitxor, xor);
operator!(Sub, sub, without);

const ROW_NUMBERS: Rows = {
    let (mut rows, mut y) = ([0; 32], 0);
    while y < 32 {
        rows[y] = y as u32;
        y += 1;
    }
    Rows(rows)
};

impl<L: Lanes, const N: usize> Frame<L, N> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self([L::splat(0); N])
    }

    /// Even rows are the first word, and odd ones the second.
    #[inline(always)]
    pub fn striped(words: [u32; 2]) -> Self {
        Self([L::load(&std::array::from_fn(|lane| words[lane % 2])); N])
    }

    /// Empty if the cell is outside the frame.
    #[inline(always)]
    pub fn cell(pos: Pos) -> Self {
        let (numbers, bit) =
            (Self::load(&ROW_NUMBERS.0), L::splat(1u32.checked_shl(pos.x as u32).unwrap_or(0)));
        frame!(|part| numbers.0[part].equals(L::splat(pos.y as u32)).and(bit))
    }

    /// The part of a block that is in the frame from `corner`. The block is at most 32 wide.
    #[inline(always)]
    pub fn block(Block { low, high }: Block, corner: Pos) -> Self {
        let columns =
            (!(u64::MAX << (high.x - low.x + 1))).unbounded_shl((low.x - corner.x + 32) as u32) >> 32;
        let (numbers, columns) = (Self::load(&ROW_NUMBERS.0), L::splat(columns as u32));
        let (shift, last) = (L::splat((corner.y - low.y) as u32), L::splat((high.y - low.y) as u32));
        frame!(|part| numbers.0[part].plus(shift).excess(last).equals(L::splat(0)).and(columns))
    }

    #[inline(always)]
    pub fn load(words: &[u32]) -> Self {
        let (parts, _) = words[..8 * N].as_chunks();
        frame!(|part| L::load(&parts[part]))
    }

    #[inline(always)]
    pub fn store(self, words: &mut [u32]) {
        let (parts, _) = words[..8 * N].as_chunks_mut();
        for (place, part) in parts.iter_mut().zip(&self.0) {
            *place = part.words();
        }
    }

    #[inline(always)]
    fn rows(self) -> Rows {
        let mut rows = Rows::default();
        self.store(&mut rows.0);
        rows
    }

    /// Moved toward +x.
    #[inline(always)]
    pub fn east(self, by: u32) -> Self {
        frame!(|part| self.0[part].shift_up(by))
    }

    #[inline(always)]
    pub fn west(self, by: u32) -> Self {
        frame!(|part| self.0[part].shift_down(by))
    }

    /// Moved one row toward +y.
    #[inline(always)]
    pub fn north(self) -> Self {
        frame!(|part| self.0[part].after(if part == 0 { L::splat(0) } else { self.0[part - 1] }))
    }

    #[inline(always)]
    pub fn south(self) -> Self {
        frame!(|part| self.0[part].before(if part + 1 == N { L::splat(0) } else { self.0[part + 1] }))
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        let mut any = L::splat(0);
        for part in &(self & other).0 {
            any = any.or(*part);
        }
        !any.is_zero()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        !self.meets(self)
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        let (rows, mut len) = (self.rows(), 0);
        for &[low, high] in rows.0[..8 * N].as_chunks().0 {
            len += (u64::from(high) << 32 | u64::from(low)).count_ones();
        }
        len
    }

    /// A bit for each row that has a cell.
    #[inline(always)]
    pub fn filled_rows(self) -> u32 {
        let mut filled = 0;
        for (number, part) in self.0.iter().enumerate() {
            filled |= u32::from(!part.zeros()) << (8 * number);
        }
        filled
    }

    /// The cell of lowest y, then x. The frame is not empty.
    #[inline(always)]
    pub fn first(self) -> Pos {
        let y = self.filled_rows().trailing_zeros() as i32;
        Pos::new(self.rows().0[y as usize % 32].trailing_zeros() as i32, y)
    }
}

/// Appends `cells` to `list`, eight at a time and without a branch for each. Plane k of `values` holds bit k of each value, and `tagged` the lowest of its tag.
#[inline(always)]
pub fn list_cells<L: Lanes, const N: usize>(
    window: &Window,
    cells: Frame<L, N>,
    values: &[Frame<L, N>],
    tagged: Frame<L, N>,
    list: &mut List,
) -> Allocated {
    let room = list.len..list.len + Window::LIST_ROOM;
    list.reserve(room.end)?;
    let keys = &mut list.keys[room.clone()];
    let rows = cells.west(window.first_column).rows();
    let (rows, first) = (&rows.0[..window.rows as usize], L::splat(window.first_column));
    let len = if window.columns <= 16 {
        list_keys::<L, 2>(rows, first, keys)
    } else {
        list_keys::<L, 4>(rows, first, keys)
    };
    // What follows the last cell is looked up too, so it must be a cell of the frame.
    keys[len..len + 8].fill(0);
    let corner = L::splat(window.corner().key());
    let groups = keys
        .as_chunks_mut::<8>()
        .0
        .iter_mut()
        .zip(list.values[room.clone()].as_chunks_mut::<8>().0)
        .zip(list.tags[room].as_chunks_mut::<8>().0);
    for ((keys, value_group), tags) in groups.take(len.div_ceil(8)) {
        let key = L::load(keys);
        let (x, y) = (key.and(L::splat(31)), key.shift_down(Pos::KEY_SHIFT));
        let mut value = L::splat(0);
        for plane in values.iter().rev() {
            value = value.plus(value).or(L::bits_at(&plane.0, y, x));
        }
        *keys = key.plus(corner).words();
        *value_group = value.words();
        *tags = L::bits_at(&tagged.0, y, x).bytes();
    }
    list.len += len;
    Ok(())
}

#[inline(always)]
fn list_keys<L: Lanes, const BYTES: usize>(rows: &[u32], mut row_key: L, keys: &mut [u32]) -> usize {
    assert!(keys.len() >= 32 * rows.len() + 8);
    let mut len = 0;
    for row in rows {
        for (byte, &bits) in row.to_le_bytes()[..BYTES].iter().enumerate() {
            let group = L::widen(&PLACES[usize::from(bits)]).plus(row_key.plus(L::splat(8 * byte as u32)));
            // SAFETY: no row adds more than 32 to the length.
            unsafe { keys.get_unchecked_mut(len..len + 8) }.copy_from_slice(&group.words());
            len += bits.count_ones() as usize;
        }
        row_key = row_key.plus(L::splat(1 << Pos::KEY_SHIFT));
    }
    len
}
