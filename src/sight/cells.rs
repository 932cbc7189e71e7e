//! An answer of `Sight`, in the board's coordinates.

use super::bits::BitRows;
use super::upright::Upright;
use crate::cpu::PLACES;
use crate::cpu::{Cpu, Job, Lanes};
use crate::grid::Marks;
use crate::grid::{Layout, Pos};
use crate::memory::Allocated;
use crate::search::List;

pub struct Cells<'a> {
    pub(super) bits: &'a BitRows,
    pub(super) upright: Upright,
}

impl Cells<'_> {
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.bits.contains(self.upright.pos(pos))
    }

    /// By y and then x.
    #[inline]
    pub fn try_for_each<E>(&self, each: impl FnMut(Pos) -> Result<(), E>) -> Result<(), E> {
        if self.upright.is_turned {
            self.upright.block(self.bits.block()).cells().filter(|&pos| self.contains(pos)).try_for_each(each)
        } else {
            self.bits.cells().try_for_each(each)
        }
    }

    /// Fills an empty list, with no values.
    #[inline]
    pub fn list(&self, cpu: Cpu, list: &mut List) -> Allocated {
        if list.tags.len() < self.bits.block().len() + GROUP {
            list.reserve(self.bits.len() + GROUP)?;
        }
        if self.upright.is_turned {
            return self.try_for_each(|pos| list.push(pos, 0, 0));
        }
        list.len = cpu.run(ListKeys(self.bits, &mut list.keys));
        list.values[..list.len].fill(0);
        list.tags[..list.len].fill(0);
        Ok(())
    }

    pub fn mark(&self, layout: &Layout, marks: &mut Marks) {
        if self.upright.is_turned {
            self.bits.cells().for_each(|pos| _ = marks.insert(layout.index(pos.transposed())));
        } else {
            self.bits.words().for_each(|(first, cells)| marks.insert_bits(layout.index(first), cells));
        }
    }
}

/// Keys are written this many at a time, whether or not there are so many.
const GROUP: usize = 8;

struct ListKeys<'a>(&'a BitRows, &'a mut [u32]);

impl Job for ListKeys<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self) -> usize {
        let (Self(bits, keys), mut len) = (self, 0);
        let is_narrow = bits.block().width() <= 3 * GROUP;
        for (first, cells) in bits.words() {
            let mut key = L::splat(first.key());
            for (place, byte) in cells.to_le_bytes().into_iter().enumerate() {
                if place == 3 && (is_narrow || cells == 0) {
                    break;
                }
                keys[len..][..GROUP].copy_from_slice(&L::widen(&PLACES[usize::from(byte)]).plus(key).words());
                (len, key) = (len + byte.count_ones() as usize, key.plus(L::splat(GROUP as u32)));
            }
        }
        len
    }
}
