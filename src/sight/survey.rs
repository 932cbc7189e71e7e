//! Sight under every rule: which of some cells, or positions, a body sees.

use super::bits::BitRows;
use super::stack::Stack;
use super::upright::Upright;
use super::{Cells, Sight};
use crate::board::Board;
use crate::grid::{Block, Layout, Pos, ones};
use crate::memory::Allocated;
use crate::rules::{Body, Scene};

#[derive(Default)]
pub struct Survey {
    pub upright: Upright,
    /// What a query still looks for.
    pub wanted: Stack,
    /// The part of that which is put to one body, and in the end its answer.
    pub asked: Stack,
    /// The cells by which that could be seen, and which no eye has seen yet.
    pub hidden: Stack,
    /// For each direction, the wanted cells that are also seen from the next cell that way. Stale unless `any_lean`.
    pub leans: [Stack; 4],
    pub any_lean: bool,
    /// Whether a hidden cell may be open air.
    pub any_air: bool,
    /// The columns passed by segments, and the words of the sets that were asked.
    pub steps: u32,
}

impl Survey {
    pub fn reserve(&mut self, words: usize) -> Allocated {
        [&mut self.wanted, &mut self.asked, &mut self.hidden]
            .into_iter()
            .try_for_each(|set| set.reserve(words))
    }

    /// Wants nothing yet, over a block of the board's columns.
    pub fn begin(&mut self, layout: &Layout, columns: Block) -> Allocated {
        (self.upright, self.any_lean, self.any_air) = (Upright::new(layout), false, false);
        self.wanted.reset(self.upright.block(columns), layout.floors.into())
    }

    /// Wants a cell of the board, if it is over the block.
    #[inline]
    pub fn want(&mut self, board: &Board, pos: Pos) {
        let layout = &board.layout;
        self.any_air |= !board.is_surface(pos);
        self.wanted[layout.floor(pos) as usize].insert(self.upright.pos(layout.column(pos)));
    }

    /// Makes the ground's wanted cells, or all its cells, the columns whose surfaces are wanted.
    pub fn want_surfaces(&mut self, board: &Board, is_everywhere: bool) {
        let (upright, block) = (&self.upright, self.wanted.block());
        let Some((ground, upper)) = self.wanted.split_first_mut() else { return };
        if is_everywhere {
            ground.update(block, |_, _| u64::MAX);
        }
        let step = if upright.is_turned { board.layout.stride() } else { 1 };
        for (floor, bits) in (1..).zip(upper) {
            bits.update(block, |first, _| {
                let (start, columns) = (board.layout.index(upright.cell(floor, first)), ground.read(first));
                let ids = &board.terrain.ids()[start..];
                match step {
                    1 => columns & nonzero(ids, 64 - columns.leading_zeros() as usize),
                    _ => ones(columns).fold(0, |cells, dx| cells | u64::from(ids[dx * step] != 0) << dx),
                }
            });
        }
    }

    /// Notes how the wanted cells peek. Where units block, those of units are left to walks.
    pub fn find_leans(&mut self, scene: &Scene) -> Allocated {
        let by_units = scene.units_peek && !scene.units_block;
        if !by_units && scene.peeker.is_none() {
            return Ok(());
        }
        let Self { upright, wanted, leans, any_lean, .. } = self;
        let layout = &scene.board.layout;
        leans.iter_mut().try_for_each(|set| set.reset(wanted.block(), wanted.len()))?;
        let mut note = |pos: Pos, profile| {
            for direction in ones(scene.leans(profile, pos).into()) {
                leans[direction][layout.floor(pos) as usize].insert(layout.column(pos));
                *any_lean = true;
            }
        };
        if by_units {
            scene.units_over(upright.block(wanted.block()), &mut |other| {
                other
                    .unit
                    .peeking_profile(scene.board)
                    .into_iter()
                    .for_each(|profile| note(other.pos, profile));
            });
        }
        if let Some(profile) = scene.peeker {
            wanted.retain(upright, &mut |pos| {
                note(pos, profile);
                true
            });
        }
        Ok(())
    }

    /// Asks about the wanted cells of a block, in upright coordinates, for which `among` gives a bit.
    #[inline(never)]
    pub fn ask(&mut self, block: Block, among: &dyn Fn(usize, Pos) -> u64) -> Allocated {
        let Self { wanted, asked, steps, .. } = self;
        *steps = steps.saturating_add((block.len() / 64) as u32);
        asked.reset(block, wanted.len())?;
        asked.update(|floor, first, _| match wanted[floor].read(first) {
            0 => 0,
            cells => cells & among(floor, first),
        });
        Ok(())
    }

    /// On one floor, asks about the wanted cells that are among some others, or peek from one.
    pub fn ask_seen_in(&mut self, seen: &BitRows) -> Allocated {
        self.asked.copy_from(&self.wanted)?;
        let leans = &self.leans[..if self.any_lean { 4 } else { 0 }];
        self.asked.update(|_, first, cells| {
            let places = leans.iter().zip(Layout::SQUARE_OFFSETS);
            cells
                & places.fold(seen.read(first), |any, (leaning, at)| {
                    any | leaning[0].read(first) & seen.read(first + at)
                })
        });
        Ok(())
    }

    /// Of the asked cells, or of those of them that are `among` some others, keeps only the ones that peek.
    #[inline(never)]
    pub fn ask_only_leaners(&mut self, among: Option<&Stack>) {
        let leans = &self.leans[..if self.any_lean { 4 } else { 0 }];
        self.asked.update(|floor, first, cells| {
            let others = || among.map_or(0, |among| !among[floor].read(first));
            if cells == 0 {
                0
            } else {
                cells & leans.iter().fold(others(), |any, leaning| any | leaning[floor].read(first))
            }
        });
    }

    #[inline]
    pub fn answer(&self) -> Cells<'_> {
        Cells { floors: &self.asked, upright: self.upright }
    }

    /// Hides every cell by which an asked position of `size` is seen.
    #[inline(never)]
    fn spread(&mut self, size: i32) -> Allocated {
        let Self { upright, asked, hidden, leans, any_lean, .. } = self;
        if size == 1 && !*any_lean {
            return hidden.copy_from(asked);
        }
        let (block, body) = (asked.block(), Block::square(Pos::default(), size));
        let bodies = Block { high: block.high + body.high, ..block }.grown(i32::from(*any_lean));
        hidden.reset(bodies.within(upright.layout.whole()), asked.len())?;
        let leans = &leans[..if *any_lean { 4 } else { 0 }];
        hidden.update(|floor, first, _| {
            let cells = body.cells().fold(0, |any, at| any | asked[floor].read(first - at));
            leans.iter().zip(Layout::SQUARE_OFFSETS).fold(cells, |any, (leaning, at)| {
                any | asked[floor].read(first - at) & leaning[floor].read(first - at)
            })
        });
        Ok(())
    }

    /// Keeps the asked positions that are seen by a cell which is no longer hidden.
    fn gather(&mut self, size: i32) {
        let Self { asked, hidden, leans, any_lean, .. } = self;
        if size == 1 && !*any_lean {
            return asked.subtract(hidden);
        }
        let (body, leans) = (Block::square(Pos::default(), size), &leans[..if *any_lean { 4 } else { 0 }]);
        asked.update(|floor, first, cells| {
            let seen = body.cells().fold(0, |any, at| any | !hidden[floor].read(first + at));
            cells
                & leans.iter().zip(Layout::SQUARE_OFFSETS).fold(seen, |any, (leaning, at)| {
                    any | leaning[floor].read(first) & !hidden[floor].read(first + at)
                })
        });
    }

    /// Where units block, a large unit or one that peeks does not hide itself.
    #[inline(never)]
    fn uncover_units(&mut self, scene: &Scene, viewer: &Body) {
        let (Self { upright, hidden, .. }, layout) = (self, &scene.board.layout);
        scene.units_over(upright.block(hidden.block()), &mut |other| {
            for pos in other.block().cells().filter(|_| other.unit.size > 1 || other.unit.peeks) {
                let (floor, place) =
                    (&mut hidden[layout.floor(pos) as usize], upright.pos(layout.column(pos)));
                if floor.contains(place) && scene.sees(viewer, &scene.target(Block::square(pos, 1))) {
                    floor.remove(place, 1);
                }
            }
        });
    }
}

/// A bit for each of the first `count` ids that is not 0, and perhaps for some more.
#[inline(always)]
fn nonzero(ids: &[u16], count: usize) -> u64 {
    let eight = |ids: &[u16; 8]| {
        !wide::bytemuck::cast::<_, wide::i16x8>(*ids).simd_eq(wide::i16x8::ZERO).to_bitmask() & 0xff
    };
    match ids.get(..count.next_multiple_of(8)) {
        Some(ids) => ids.as_chunks().0.iter().rev().fold(0, |bits, ids| bits << 8 | u64::from(eight(ids))),
        None => ids[..count].iter().rev().fold(0, |bits, &id| bits << 1 | u64::from(id != 0)),
    }
}

impl Sight {
    /// Keeps those of the asked positions, of things of `size`, that the viewer sees.
    #[inline(never)]
    pub(super) fn sift(&mut self, scene: &Scene, viewer: &Body, size: i32) -> Allocated {
        if scene.is_transparent() || self.survey.asked.is_void() {
            return Ok(());
        }
        self.survey.any_air |= size > 1 && scene.board.layout.has_floors();
        self.survey.spread(size)?;
        for eye in viewer.places() {
            self.look(scene, viewer.slot, eye)?;
        }
        if scene.units_block {
            self.survey.uncover_units(scene, viewer);
        }
        self.survey.gather(size);
        Ok(())
    }
}
