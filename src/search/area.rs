//! Lists an area from its labels, eight cells at a time wherever the compiled steps say all.

use super::labelled::Labelled;
use super::trail::Ties;
use super::{List, OVER, Tag};
use crate::cpu::{Cpu, Job, Lanes};
use crate::grid::{Grid, Layout, Marks, Pos, Rows, ones};
use crate::memory::Allocated;
use crate::rules::View;

impl Labelled<'_> {
    /// Lists those of `cells` that are within the budget, each pointing to the next on its way to a source.
    /// A range, which is not `INWARD`, marks its stops. Returns false if a cost is too high to return.
    pub fn list<const INWARD: bool>(
        self,
        cpu: Cpu,
        cells: &mut Marks,
        budget: u32,
        list: &mut List,
    ) -> Allocated<bool> {
        let tags = &tags(Ties::of(self.rules.layout().grid), Tag::STOP * u8::from(!INWARD));
        cpu.run(Listing::<INWARD> { search: self, cells, budget: budget.min(OVER), tags, list })
    }

    #[inline(never)]
    fn list_singly<const INWARD: bool>(
        self,
        first: usize,
        cells: u8,
        budget: u32,
        list: &mut List,
    ) -> Allocated<bool> {
        let rules = self.rules;
        for index in ones(cells.into()).map(|bit| first + bit) {
            let (pos, label) = (rules.layout().pos_at(index), self.labels.get(index));
            if label > budget || (INWARD && !rules.fits(pos)) {
                continue;
            }
            if label == OVER {
                return Ok(false);
            }
            list.push(pos, label, Tag::STOP * u8::from(!INWARD && rules.is_stop(pos)))?;
            if let Some((next, _, via)) = self.next::<INWARD>(pos, label) {
                list.point_last(next, via)?;
            }
        }
        Ok(true)
    }
}

/// For each set of bearings, the tag that points along the first.
#[inline(never)]
fn tags(ties: Ties, marks: u8) -> [u8; 256] {
    std::array::from_fn(|bearings| Tag::toward(ties.among(bearings as u8)) | marks)
}

struct Listing<'a, const INWARD: bool> {
    search: Labelled<'a>,
    cells: &'a mut Marks,
    budget: u32,
    tags: &'a [u8; 256],
    list: &'a mut List,
}

impl<const INWARD: bool> Job for Listing<'_, INWARD> {
    type Output = Allocated<bool>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Allocated<bool> {
        let view = self.search.view.copied().filter(|view| view.has_lanes() && self.search.turn.is_none());
        match &view {
            // A range is seldom large enough to repay a second copy.
            Some(view) if INWARD && !L::IS_FALLBACK && view.has_regular_lanes() => {
                self.list::<L, true>(Some(view))
            }
            view => self.list::<L, false>(view.as_ref()),
        }
    }
}

impl<const INWARD: bool> Listing<'_, INWARD> {
    #[inline(always)]
    fn list<L: Lanes, const REGULAR: bool>(self, view: Option<&View>) -> Allocated<bool> {
        let Self { search, cells, budget, tags, list } = self;
        let layout = search.rules.layout();
        let rows = Rows::new(layout);
        list.reserve(cells.len().min(1 << 16) + 8)?;
        let (stored, base) = search.labels.stored();
        assert!(stored.len() >= layout.layer_len());
        for (first, bits) in cells.runs() {
            list.reserve(list.len + bits.count_ones() as usize + 8)?;
            for (first, cells) in
                (first..).step_by(8).zip(bits.to_le_bytes()).filter(|&(_, cells)| cells != 0)
            {
                let is_listed = match view {
                    Some(view) if rows.has_neighbours(first) && rows.has_neighbours(first + 7) => {
                        Eight::<REGULAR> { view, stored, base, first }
                            .list::<L, INWARD>(cells, budget, tags, list)
                    }
                    _ => false,
                };
                if !is_listed && !search.list_singly::<INWARD>(first, cells, budget, list)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

/// Eight cells whose neighbours are all within a layer.
struct Eight<'a, const REGULAR: bool> {
    view: &'a View<'a>,
    stored: &'a [u32],
    base: u32,
    first: usize,
}

impl<const REGULAR: bool> Eight<'_, REGULAR> {
    #[inline(always)]
    fn labels<L: Lanes>(&self, offset: Pos) -> L {
        let first = self.first.wrapping_add_signed(
            offset.y as isize * self.view.rows.layout.stride() as isize + offset.x as isize,
        );
        // SAFETY: the neighbours of these cells are within a layer, and so within the labels.
        let stored = unsafe { &*self.stored.as_ptr().add(first).cast::<[u32; 8]>() };
        L::load(stored).plus(L::splat(self.base.wrapping_neg()))
    }

    /// The bit of a bearing in each lane whose neighbour's label and step add up to its own.
    #[inline(always)]
    fn tight<L: Lanes, const INWARD: bool>(&self, labels: L, bearing: usize, doubts: &mut u8) -> L {
        // SAFETY: the neighbours of these cells are within a layer.
        let (cost, doubted) = unsafe {
            match INWARD {
                true => self.view.step_lanes::<L, false, REGULAR>(self.first, bearing),
                false => self.view.step_lanes::<L, true, REGULAR>(self.first, bearing),
            }
        };
        *doubts |= doubted;
        let is_affordable = cost.excess(labels).equals(L::splat(0));
        self.labels::<L>(Layout::SQUARE_OFFSETS[bearing])
            .plus(cost)
            .equals(labels)
            .and(is_affordable)
            .and(L::splat(1 << bearing))
    }

    /// Returns false, with nothing listed, if some cell needs the step function.
    #[inline(always)]
    fn list<L: Lanes, const INWARD: bool>(
        &self,
        cells: u8,
        budget: u32,
        tags: &[u8; 256],
        list: &mut List,
    ) -> bool {
        let (labels, rows) = (self.labels::<L>(Pos::default()), &self.view.rows);
        let [mut doubts, passable] = self.view.cell_lanes::<L, REGULAR>(self.first);
        let kept = cells & labels.excess(L::splat(budget)).zeros() & (passable | doubts);
        if kept == 0 {
            return true;
        }
        let pos = rows.pos_at(self.first);
        // Written out, so that each bearing's offset is a constant.
        macro_rules! tight {
            ($($bearing:literal)*) => {
                L::splat(0)$(.or(self.tight::<L, INWARD>(labels, $bearing, &mut doubts)))*
            };
        }
        let mut bearings = tight!(0 1 2 3);
        let is_slanted = !REGULAR && rows.layout.grid != Grid::Square4;
        if is_slanted {
            let slanted = if L::IS_FALLBACK {
                (4..8).fold(L::splat(0), |all, bearing| {
                    all.or(self.tight::<L, INWARD>(labels, bearing, &mut doubts))
                })
            } else {
                tight!(4 5 6 7)
            };
            let adjoining = [0, 1].map(|x| {
                rows.layout.bearings(pos + Pos::new(x, 0)).iter().fold(0, |bits, bearing| bits | 1 << bearing)
            });
            bearings = bearings.or(slanted.and(L::load(&std::array::from_fn(|lane| adjoining[lane % 2]))));
        }
        // Keys are counted on from the first cell's, and on into the next row. On hexes its bearings would differ.
        let (stride, lanes) = (rows.layout.stride() as u32, L::load(&[0, 1, 2, 3, 4, 5, 6, 7]));
        let in_row = lanes.excess(L::splat((rows.layout.width - pos.x) as u32)).equals(L::splat(0));
        let strays = if rows.layout.grid.is_hex() || stride < 8 { in_row.zeros() } else { 0 };
        if kept & (doubts | strays | !labels.excess(L::splat(OVER - 1)).zeros()) != 0 {
            return false;
        }
        let to_next_row = L::splat((1 << Pos::KEY_SHIFT) - stride).without(in_row);
        let (room, keys) = (list.len..list.len + 8, L::splat(pos.key_change()).plus(lanes).plus(to_next_row));
        list.keys[room.clone()].copy_from_slice(&keys.packed(kept).words());
        list.values[room.clone()].copy_from_slice(&labels.packed(kept).words());
        let bearings = bearings.packed(kept);
        list.tags[room].copy_from_slice(&if !is_slanted {
            // The last bearing counts only if it is alone.
            let is_last = bearings.equals(L::splat(8));
            let first = bearings.and(L::splat(7)).look_up(L::widen(&tags.as_chunks().0[0]));
            first.or(is_last.and(L::splat(tags[8].into()))).bytes()
        } else {
            bearings.bytes().map(|bearings| tags[usize::from(bearings)])
        });
        list.len += kept.count_ones() as usize;
        true
    }
}
