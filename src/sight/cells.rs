//! An answer of `Sight`, in the board's coordinates.

use super::bits::BitRows;
use super::upright::Upright;
use crate::cpu::PLACES;
use crate::cpu::{Cpu, Job, Lanes};
use crate::grid::Marks;
use crate::grid::{Layout, Pos};
use crate::memory::Allocated;
use crate::search::List;

#[derive(Clone, Copy)]
pub struct Cells<'a> {
    pub(super) floors: &'a [BitRows],
    pub(super) upright: Upright,
}

impl<'a> Cells<'a> {
    #[inline]
    pub(super) fn level(bits: &'a BitRows, upright: Upright) -> Self {
        Self { floors: std::slice::from_ref(bits), upright }
    }

    /// Whether it has a cell of the board.
    #[inline]
    pub fn contains(&self, layout: &Layout, pos: Pos) -> bool {
        self.floors[layout.floor(pos) as usize].contains(self.upright.pos(layout.column(pos)))
    }

    /// By floor, y and x.
    #[inline(never)]
    pub fn try_for_each(&self, each: &mut dyn FnMut(Pos) -> Allocated) -> Allocated {
        let upright = &self.upright;
        for (floor, bits) in self.floors.iter().enumerate() {
            let mut each = |column| each(upright.cell(floor, column));
            if upright.is_turned {
                let columns = upright.block(bits.block()).cells().map(Pos::transposed);
                columns.filter(|&column| bits.contains(column)).try_for_each(&mut each)?;
            } else {
                bits.cells().try_for_each(&mut each)?;
            }
        }
        Ok(())
    }

    /// In any order.
    #[inline(never)]
    pub fn scatter(&self, each: &mut dyn FnMut(Pos) -> Allocated) -> Allocated {
        let mut floors = self.floors.iter().enumerate();
        floors.try_for_each(|(floor, bits)| {
            bits.cells().try_for_each(|pos| each(self.upright.cell(floor, pos)))
        })
    }

    /// Fills an empty list, with no values.
    #[inline]
    pub fn list(&self, cpu: Cpu, list: &mut List) -> Allocated {
        if self.upright.is_turned {
            return self.try_for_each(&mut |pos| list.push(pos, 0, 0));
        }
        for (floor, bits) in self.floors.iter().enumerate() {
            if list.tags.len() < list.len + bits.block().len() + GROUP {
                list.reserve(list.len + bits.len() + GROUP)?;
            }
            let lift = self.upright.cell(floor, Pos::default()).key();
            list.len += cpu.run(ListKeys(bits, lift, &mut list.keys[list.len..]));
        }
        list.values[..list.len].fill(0);
        list.tags[..list.len].fill(0);
        Ok(())
    }

    pub fn mark(&self, layout: &Layout, marks: &mut Marks) {
        for (floor, bits) in self.floors.iter().enumerate() {
            let index = |column| layout.index(self.upright.cell(floor, column));
            if self.upright.is_turned {
                bits.cells().for_each(|pos| _ = marks.insert(index(pos)));
            } else {
                bits.words().for_each(|(first, cells)| marks.insert_bits(index(first), cells));
            }
        }
    }
}

/// Keys are written this many at a time, whether or not there are so many.
const GROUP: usize = 8;

/// The number is what the floor adds to a key.
struct ListKeys<'a>(&'a BitRows, u32, &'a mut [u32]);

impl Job for ListKeys<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self) -> usize {
        let (Self(bits, lift, keys), mut len) = (self, 0);
        let is_narrow = bits.block().width() <= 3 * GROUP;
        for (first, cells) in bits.words().filter(|&(_, cells)| cells != 0) {
            let mut key = L::splat(first.key() + lift);
            for (place, byte) in cells.to_le_bytes().into_iter().enumerate() {
                if place == 3 && is_narrow {
                    break;
                }
                keys[len..][..GROUP].copy_from_slice(&L::widen(&PLACES[usize::from(byte)]).plus(key).words());
                (len, key) = (len + byte.count_ones() as usize, key.plus(L::splat(GROUP as u32)));
            }
        }
        len
    }
}
