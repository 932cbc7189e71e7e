//! What blocks sight in a part of a board, as masks with a bit for each level.
//!
//! Where more than 64 levels are in use a bit stands for several, and the masks say only what may block.

use super::blockers::BATTLEFIELD;
use crate::board::{Board, Layer, Revision, Slot};
use crate::grid::{Block, Direction, Layout, Pos, ones};
use crate::memory::{Allocated, Fallible};
use crate::rules::Scene;
use std::ops::Range;

/// The words of a column's record: the levels that are ground or opaque, those that have an upper surface, and those
/// at which each side is shut that leads to a later column.
pub const SOLID: usize = 0;
pub const PLATES: usize = 1;
pub const SIDES: usize = 2;

/// A larger block gets tiles but no records, which would take more memory than they save time.
const MOST_RECORDS: usize = 1 << 19;
/// The same for its longest side, past which a ray's arithmetic is too narrow.
const LONGEST_RECORDED: i32 = 4096;
/// The smallest tiles are 4 columns a side, and each tier's are twice the last's.
const FINEST: u32 = 2;
const TIERS: usize = 9;

/// In the board's columns. A board without depth is taken to be level.
#[derive(Default)]
pub struct Relief {
    /// The columns' records, if any, and then the tiers of tiles. A tile has two words: the upper
    /// surfaces of all its columns at `PLATES`, and all else at `SOLID`.
    words: Vec<u64>,
    /// Each tier's first word and the words of its rows.
    tiers: [(usize, usize); TIERS],
    /// The words that units have changed, as they were.
    crowded: Vec<(usize, u64)>,
    gathered: Option<(Revision, Block)>,
    /// Stands for all that was gathered.
    pub edition: Revision,
    /// The block's lowest column, its width, and the words of a record.
    low: Pos,
    pub width: usize,
    pub record_len: usize,
    /// From the lowest surface up to the highest eye.
    pub levels: Range<i32>,
    /// Each bit stands for 2^`shift` levels.
    shift: u32,
    /// Whether the records alone tell what blocks. They do not where a floor lies no higher than one below it.
    pub is_exact: bool,
    /// If they do, a bit for each level that a good share of the surfaces have.
    pub plains: u64,
}

/// The word of a column's record for a side, unless the column across it has that.
#[inline]
pub fn side_word(layout: &Layout, direction: Direction) -> Option<usize> {
    match direction {
        1 => Some(SIDES),
        3 if !layout.grid.is_hex() => Some(SIDES + 1),
        4 | 5 if layout.grid.is_hex() => Some(SIDES + direction - 3),
        _ => None,
    }
}

fn revision(board: &Board) -> Revision {
    board.revisions.of([Layer::Terrain, Layer::Opaque, Layer::Edges, Layer::Heights])
}

impl Relief {
    /// The columns that have been gathered.
    #[inline]
    pub fn block(&self) -> Block {
        self.gathered.map_or(Block::square(self.low, 1), |(_, block)| block)
    }

    /// The columns of a battlefield on this board, with a margin. With room for them, a relief grows without allocating.
    pub fn room(layout: &Layout, margin: i32) -> usize {
        layout.whole().grown(margin).len().min(BATTLEFIELD + 2 * margin as usize * BATTLEFIELD / 16)
    }

    /// Covers whatever a segment between two of some columns can touch, unless that would take longer than walks
    /// of so many steps. Returns whether it has.
    pub fn cover(&mut self, board: &Board, columns: Block, steps: u64) -> Allocated<bool> {
        while let Some((place, word)) = self.crowded.pop() {
            self.words[place] = word;
        }
        let (whole, revision) = (board.layout.whole(), revision(board));
        let needed = columns.grown(1).within(whole);
        let covered = self.gathered.filter(|&(made, _)| made == revision).map(|(_, covered)| covered);
        let both = covered.map_or(needed, |covered| covered.including(needed.low).including(needed.high));
        if covered == Some(both) {
            return Ok(true);
        }
        if needed.len() as u64 * u64::from(board.layout.floors) > 8 * steps {
            return Ok(false);
        }
        // A second miss shows that it is used again, so it takes in more than is asked.
        let block = match both.grown(8).within(whole) {
            _ if whole.len() <= BATTLEFIELD / 8 || (covered.is_some() && whole.len() <= BATTLEFIELD) => whole,
            wider if covered.is_some() && wider.len() <= BATTLEFIELD => wider,
            _ => needed,
        };
        self.gathered = None;
        self.lay_out(board, block)?;
        self.gather(board, block);
        (self.gathered, self.edition) = (Some((revision, block)), Revision::fresh());
        Ok(true)
    }

    /// Makes the units over some columns opaque, all but the viewer, until the next [`Self::cover`].
    #[inline(never)]
    pub fn add_units(&mut self, scene: &Scene, viewer: Slot, columns: Block) -> Allocated {
        let (board, columns, mut ending) = (scene.board, columns.grown(1).within(self.block()), Ok(()));
        scene.units_over(columns, &mut |other| {
            for pos in other.block().cells().filter(|&pos| other.slot() != viewer && board.is_surface(pos)) {
                let (column, bits) = (board.layout.column(pos), self.opaque_bits(board, pos));
                for tier in (0..TIERS + usize::from(self.record_len > 0)).filter(|_| columns.contains(column))
                {
                    let place =
                        if tier < TIERS { self.tile(tier, column) } else { self.record(column) } + SOLID;
                    ending = ending.and_then(|()| self.crowded.try_push((place, self.words[place])));
                    self.words[place] |= if ending.is_ok() { bits } else { 0 };
                }
            }
        });
        ending
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The first word of a column's record.
    #[inline(always)]
    pub fn record(&self, column: Pos) -> usize {
        ((column.y - self.low.y) as usize * self.width + (column.x - self.low.x) as usize) * self.record_len
    }

    /// What is solid in a column for a segment that ends at one of its surfaces, at this level of an exact relief.
    /// That is all from the next surface up.
    #[inline(always)]
    pub fn solid_above(&self, record: usize, level: u32) -> u64 {
        let above = self.words[record + PLATES] & (u64::MAX << 1) << (level % 64);
        self.words[record + SOLID] & (above | above.wrapping_neg())
    }

    /// Whether nothing over a block of its columns blocks a segment that keeps to these levels.
    #[inline]
    pub fn is_void(&self, columns: Block, levels: Range<i32>) -> bool {
        let Block { low, high } = columns.within(self.block());
        // No tile is shorter than the block less one, so its corners lie in all the tiles that it meets.
        let longest = (high.x - low.x).max(high.y - low.y).max(1) as u32;
        let tier = longest.next_power_of_two().ilog2().saturating_sub(FINEST) as usize;
        let corners = [low, Pos::new(high.x, low.y), Pos::new(low.x, high.y), high];
        let any =
            |word: usize| corners.iter().fold(0, |any, &at| any | self.words[self.tile(tier, at) + word]);
        tier < TIERS
            && any(PLATES) & self.bits(levels.start + 1..levels.end) | any(SOLID) & self.bits(levels) == 0
    }

    #[inline(always)]
    fn tile(&self, tier: usize, column: Pos) -> usize {
        let ((first, width), at, shift) = (self.tiers[tier], column - self.low, tier as u32 + FINEST);
        first + (at.y >> shift) as usize * width + 2 * (at.x >> shift) as usize
    }

    #[inline(always)]
    fn bits(&self, Range { start, end }: Range<i32>) -> u64 {
        let (start, end) = (start.max(self.levels.start), end.min(self.levels.end));
        let bit = |level: i32| 1u64 << ((level - self.levels.start) >> self.shift);
        if start < end { (bit(end - 1) << 1).wrapping_sub(bit(start)) } else { 0 }
    }

    fn opaque_bits(&self, board: &Board, pos: Pos) -> u64 {
        if board.has_depth() { self.bits(board.elevation(pos)..board.top(pos)) } else { u64::MAX }
    }

    /// Empties it, and chooses its levels.
    fn lay_out(&mut self, board: &Board, block: Block) -> Allocated {
        let (layout, size) = (&board.layout, block.high - block.low);
        let has_records = block.len() <= MOST_RECORDS && size.x.max(size.y) < LONGEST_RECORDED;
        self.record_len = usize::from(has_records) * (SIDES + 2 + usize::from(layout.grid.is_hex()));
        (self.low, self.width) = (block.low, block.width());
        let mut len = block.len() * self.record_len;
        for (shift, tier) in (FINEST..).zip(&mut self.tiers) {
            *tier = (len, 2 * ((size.x >> shift) as usize + 1));
            len += tier.1 * ((size.y >> shift) as usize + 1);
        }
        self.words.clear();
        self.words.room_for(Self::room(layout, 1) * (SIDES + 4))?;
        self.words.grow_to(len, 0)?;
        let (mut lowest, mut highest) = (0, if board.has_depth() { board.highest() } else { 0 });
        if board.has_depth() && !board.heights.is_flat() {
            (lowest, highest) = (i32::MAX, i32::MIN);
            for floor in layout.each_floor() {
                let lift = floor * i32::from(layout.storey);
                for index in layout.rows(layout.raised(block, floor)).flatten() {
                    if floor == 0 || board.terrain.ids()[index] != 0 {
                        let level = i32::from(board.heights.at(index)) + lift;
                        (lowest, highest) = (lowest.min(level), highest.max(level));
                    }
                }
            }
        }
        self.levels = lowest..highest + board.eye() + 1;
        self.shift = (highest + board.eye() - lowest).ilog2().saturating_sub(5);
        self.is_exact = has_records && self.shift == 0;
        Ok(())
    }

    fn gather(&mut self, board: &Board, block: Block) {
        let (layout, has_depth, mut counts) = (&board.layout, board.has_depth(), [0; 64]);
        let (has_edges, has_slopes) = (board.any_opaque_edge(), !board.heights.is_flat());
        for floor in layout.each_floor() {
            for column in block.cells() {
                let pos = layout.on_floor(column, floor);
                let index = layout.index(pos);
                let mut sides = if has_edges { board.opaque_exits(index) } else { 0 };
                if floor == 0 || board.terrain.ids()[index] != 0 {
                    let level = if has_depth { board.elevation(pos) } else { 0 };
                    counts[(level - self.levels.start) as usize % 64] += 1;
                    if floor == 0 {
                        self.add(column, SOLID, self.bits(i32::MIN..level));
                    } else {
                        let bit = self.bits(level..level + 1);
                        self.is_exact = self.is_exact
                            && level > board.elevation(column)
                            && self.words[self.record(column) + PLATES] < bit;
                        self.add(column, PLATES, bit);
                        sides |= if has_slopes { faces(board, pos) } else { 0 };
                    }
                    if board.terrain.is_opaque(index) {
                        self.add(column, SOLID, self.opaque_bits(board, pos));
                    }
                }
                if sides != 0 {
                    self.add_sides(board, block, pos, sides);
                }
            }
        }
        let is_plain = |level: usize| self.is_exact && has_depth && counts[level] * 32 >= block.len();
        self.plains = (0..64).fold(0, |plains, level| plains | u64::from(is_plain(level)) << level);
        for tier in 1..TIERS {
            let ((first, width), (next, next_width)) = (self.tiers[tier - 1], self.tiers[tier]);
            for (y, row) in (first..next).step_by(width).enumerate() {
                (0..width).for_each(|x| {
                    self.words[next + y / 2 * next_width + x / 4 * 2 + x % 2] |= self.words[row + x]
                });
            }
        }
    }

    #[inline(never)]
    fn add_sides(&mut self, board: &Board, block: Block, pos: Pos, directions: u8) {
        let (layout, column) = (&board.layout, board.layout.column(pos));
        for direction in ones(directions.into()).filter(|&direction| !layout.is_diagonal(direction)) {
            let beyond = column + layout.offsets(pos)[direction];
            let bits =
                if board.has_depth() { self.bits(board.shut_levels(pos, direction, true)) } else { u64::MAX };
            match (side_word(layout, direction), side_word(layout, layout.opposite(direction))) {
                _ if !block.contains(beyond) => {}
                (Some(word), _) => self.add(column, word, bits),
                (_, word) => self.add(beyond, word.unwrap_or(SIDES), bits),
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, column: Pos, word: usize, bits: u64) {
        let (tile, record) = (self.tile(0, column), self.record(column));
        self.words[tile + if word == PLATES { PLATES } else { SOLID }] |= bits;
        if self.record_len > 0 {
            self.words[record + word] |= bits;
        }
    }
}

/// The directions in which a later cell of an upper floor has another height.
#[inline]
fn faces(board: &Board, pos: Pos) -> u8 {
    let (layout, height) = (&board.layout, |pos| board.heights.at(board.layout.index(pos)));
    layout.offsets(pos).iter().enumerate().fold(0, |faces, (direction, &offset)| {
        let is_face = side_word(layout, direction).is_some()
            && height(pos + offset) != height(pos)
            && layout.contains(pos + offset);
        faces | u8::from(is_face) << direction
    })
}
