//! The points of a jump graph, by number and by cell. A point is a cell where some tail lands, or once did.

use super::gait::Place;
use crate::grid::{Direction, Layout, Planes, Pos};
use crate::memory::{Allocated, filled, mirror_fields};
use std::ops::Range;

/// Where a jump ends: four times the point's number, plus the direction of the last step.
pub type Arrival = u32;

/// Where a point's jumps are among the graph's.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Listing {
    pub first: u32,
    /// How far on those end that follow each direction.
    pub ends: [u16; 4],
    /// How many fit there.
    pub room: u16,
    /// The last repair that listed them.
    pub repair: u16,
}

impl Listing {
    #[inline(always)]
    pub fn after(&self, came: Direction) -> Range<usize> {
        let begin = std::hint::select_unpredictable(came == 0, 0, self.ends[(came + 3) % 4]);
        self.first as usize + usize::from(begin)..self.first as usize + usize::from(self.ends[came % 4])
    }
}

/// Planes of the rows. The points that the survey found are numbered in order, so counting bits finds theirs.
const SURVEYED: usize = 1;
/// For each word, the number of its first surveyed point, and that of the last point added to it since.
const FIRST: usize = 2;
const LATEST: usize = 3;

#[derive(Default)]
pub struct Points {
    /// These two are longer than `len`, so that a repair allocates nothing.
    cells: Vec<Place>,
    pub listings: Vec<Listing>,
    len: usize,
    /// For each point that a repair has added, the one added before it to the same word.
    earlier: Vec<u32>,
    /// The first plane has a bit for each point.
    pub rows: Planes,
    pub columns: Planes,
}
mirror_fields!(Points { owned: cells, listings, earlier, rows, columns; plain: len });

impl Points {
    /// The most that [`Self::new`] allocates.
    pub fn bytes(layout: &Layout, surveyed: usize, spare: usize) -> usize {
        let size = Pos::new(layout.width, layout.height);
        (surveyed + spare) * (size_of::<Place>() + size_of::<Listing>())
            + spare * size_of::<u32>()
            + Planes::bytes(size, 4)
            + Planes::bytes(size.transposed(), 1)
    }

    /// With room for so many points from the survey, and so many more.
    pub fn new(layout: &Layout, surveyed: usize, spare: usize) -> Allocated<Self> {
        let size = Pos::new(layout.width, layout.height);
        Ok(Self {
            cells: filled(surveyed + spare, Place::ORIGIN)?,
            listings: filled(surveyed + spare, Listing::default())?,
            len: 0,
            earlier: filled(spare, 0)?,
            rows: Planes::new(size, 4)?,
            columns: Planes::new(size.transposed(), 1)?,
        })
    }

    #[inline(always)]
    pub fn cells(&self) -> &[Place] {
        &self.cells[..self.len]
    }

    #[inline(always)]
    fn surveyed(&self) -> usize {
        self.cells.len() - self.earlier.len()
    }

    /// Those of the survey come first, by y and then x. `None` if there is no room.
    #[inline(never)]
    pub fn add(&mut self, pos: Pos) -> Option<()> {
        let (number, strip) = (self.len as u32, pos.x / 32);
        *self.cells.get_mut(self.len)? = Place::cell(pos);
        if let Some(later) = self.len.checked_sub(self.surveyed()) {
            self.earlier[later] = std::mem::replace(self.rows.word_mut(LATEST, strip, pos.y), number);
        } else {
            *self.rows.word_mut(FIRST, strip, pos.y) =
                number - self.rows.word_mut(SURVEYED, strip, pos.y).count_ones();
            self.rows.flip(SURVEYED, pos);
        }
        self.rows.flip(0, pos);
        self.columns.flip(0, pos.transposed());
        self.len += 1;
        Some(())
    }

    /// `pos` is a point.
    #[inline]
    pub fn number(&self, pos: Pos) -> usize {
        let word = |plane| self.rows.word(plane, pos.x >> 5, pos.y).unwrap_or(0);
        let (surveyed, bit) = (word(SURVEYED), 1 << (pos.x & 31));
        if surveyed & bit != 0 {
            return (word(FIRST) + (surveyed & (bit - 1)).count_ones()) as usize;
        }
        let mut number = word(LATEST) as usize;
        while self.cells[number] != Place::cell(pos) {
            number = self.earlier[number - self.surveyed()] as usize;
        }
        number
    }

    #[inline]
    pub fn arrival(&self, place: Place) -> Arrival {
        (4 * self.number(place.pos()) + place.direction()) as Arrival
    }
}
