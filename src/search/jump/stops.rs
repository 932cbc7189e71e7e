//! Where a straight jump must stop, as planes of bits for the rows and for the columns.

use crate::grid::{Block, Direction, Grid, Layout, Planes, Pos, ones};
use crate::memory::{Allocated, mirror_fields};
use crate::rules::{Class, Corners, Profile};

/// A jump lands on a passable cell past the end of a wall beside it, and on or next to a unit. Units make no
/// corners, so the usual pruning does not hold near them.
#[derive(Default)]
pub struct JumpStops {
    /// The landings of jumps toward -x and toward +x, and then [`Self::CLOSED`] and [`Self::CROWDED`].
    pub rows: Planes,
    /// The same, transposed. On square4 the end of a wall is no landing here.
    pub columns: Planes,
    /// How many landings the rows have.
    landings: i32,
    /// How many separate clumps of impassable cells there are, less the holes in them.
    islands: i32,
    /// How many cells are on or next to a unit.
    crowded: i32,
}
mirror_fields!(JumpStops { owned: rows, columns; plain: landings, islands, crowded });

impl JumpStops {
    /// The plane that holds the impassable cells, and all beyond the board.
    pub const CLOSED: usize = 2;
    /// The plane that holds the cells on or next to a unit.
    pub const CROWDED: usize = 3;
    const PLANES: usize = 4;

    /// Those of a board with nothing on it. Empty unless jump point search can ever serve this profile.
    #[inline(never)]
    pub fn new(layout: &Layout, profile: &Profile) -> Allocated<Self> {
        let (straight, diagonal) = (u32::from(profile.straight), u32::from(profile.diagonal));
        let holds = match layout.grid {
            Grid::Square4 => true,
            Grid::Square8 => {
                profile.corners == Corners::Strict && (straight..2 * straight).contains(&diagonal)
            }
            _ => false,
        };
        if !holds || layout.has_floors() || profile.minds_budget() || layout.width.max(layout.height) <= 32 {
            return Ok(Self::default());
        }
        let open = |size: Pos| {
            let mut planes = Planes::new(size, Self::PLANES)?;
            for line in 0..size.y {
                *planes.word_mut(Self::CLOSED, (size.x - 1) / 32, line) = !1 << ((size.x - 1) % 32);
            }
            Ok(planes)
        };
        let size = Pos::new(layout.width, layout.height);
        Ok(Self { rows: open(size)?, columns: open(size.transposed())?, ..Self::default() })
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn bytes(layout: &Layout) -> usize {
        let size = Pos::new(layout.width, layout.height);
        Planes::bytes(size, Self::PLANES) + Planes::bytes(size.transposed(), Self::PLANES)
    }

    /// Whether a straight jump in this direction lands on `pos`.
    pub fn lands(&self, pos: Pos, direction: Direction) -> bool {
        let (planes, pos) = if direction < 2 { (&self.rows, pos) } else { (&self.columns, pos.transposed()) };
        planes.has(direction % 2, pos)
    }

    /// Whether what is in the way is mostly small things that stand apart, rather than walls.
    pub fn is_scattered(&self) -> bool {
        // An island brings four landings if it is a block, and a unit nine crowded cells with two each.
        self.islands + self.crowded / 9 >= 32 && 8 * self.islands + 4 * self.crowded >= self.landings
    }

    /// The share of `islands` that depends on `block`: the runs of impassable cells, less their joins to those above.
    #[inline(never)]
    fn count_islands(&self, Block { low, high }: Block) -> i32 {
        let mut count = 0;
        for strip in low.x / 32..(high.x + 1) / 32 + 1 {
            let word = |strip, y| u64::from(self.rows.word(Self::CLOSED, strip, y).unwrap_or(!0));
            let row = |y| word(strip, y) << 1 | word(strip - 1, y) >> 31;
            let (runs, mut above) =
                (|cells: u64| ((cells >> 1 & !cells) as u32).count_ones() as i32, row(low.y - 1));
            for y in low.y..high.y + 2 {
                let here = row(y);
                (count, above) = (count + runs(here) - runs(here & above), here);
            }
        }
        count
    }

    /// Follows the passable cells of `block`. Returns a block outside which no stop changed, if any did.
    #[inline]
    pub fn patch_ground(&mut self, layout: &Layout, classes: &[Class], block: Block) -> Option<Block> {
        let before = self.count_islands(block);
        let changed = self.copy(layout, Self::CLOSED, classes, block)?.grown(1).within(layout.whole());
        self.islands += self.count_islands(block) - before;
        self.find_landings(layout, changed);
        Some(changed)
    }

    /// Follows the units of `block`.
    #[inline]
    pub fn patch_crowd(&mut self, layout: &Layout, near_units: &[u8], block: Block) {
        let block = block.grown(1).within(layout.whole());
        if let Some(changed) = self.copy(layout, Self::CROWDED, near_units, block) {
            self.find_landings(layout, changed);
        }
    }

    /// Brings part of a plane up to date with its layer. Returns the block that holds what changed.
    #[inline(never)]
    fn copy(&mut self, layout: &Layout, plane: usize, layer: &[u8], block: Block) -> Option<Block> {
        let (Block { low, high }, mut changed) = (block, None);
        for y in low.y..high.y + 1 {
            for strip in low.x / 32..high.x / 32 + 1 {
                let (first, last) = (low.x.max(32 * strip), high.x.min(32 * strip + 31));
                let bytes = &layer[layout.index(Pos::new(first, y))..][..(last - first + 1) as usize];
                let held = bytes.iter().rfold(0, |bits, &byte| bits << 1 | u32::from(byte != 0));
                let wanted = if plane == Self::CLOSED { !held } else { held };
                let word = self.rows.word_mut(plane, strip, y);
                let flips = (*word >> (first % 32) ^ wanted) & u32::MAX >> (32 - bytes.len());
                *word ^= flips << (first % 32);
                for bit in ones(flips.into()) {
                    let pos = Pos::new(first + bit as i32, y);
                    self.columns.flip(plane, pos.transposed());
                    changed = Some(changed.unwrap_or(Block::square(pos, 1)).including(pos));
                    if plane == Self::CROWDED {
                        self.crowded += 2 * (held >> bit & 1) as i32 - 1;
                    }
                }
            }
        }
        changed
    }

    #[inline(never)]
    fn find_landings(&mut self, layout: &Layout, Block { low, high }: Block) {
        self.landings += find_landings(&mut self.rows, true, low, high);
        find_landings(&mut self.columns, layout.grid == Grid::Square8, low.transposed(), high.transposed());
    }
}

/// Returns how many more there are than before.
#[inline(never)]
fn find_landings(planes: &mut Planes, at_wall_ends: bool, low: Pos, high: Pos) -> i32 {
    let mut gained = 0;
    for strip in low.x / 32..high.x / 32 + 1 {
        let closed = |planes: &Planes, strip, line| planes.word(JumpStops::CLOSED, strip, line).unwrap_or(!0);
        // The passable cells of a line that come just after an impassable one, going backward and forward.
        let wall_ends = |planes: &Planes, line| {
            let (before, after) = (closed(planes, strip - 1, line), closed(planes, strip + 1, line));
            let here = closed(planes, strip, line);
            let passable = if at_wall_ends { !here } else { 0 };
            [passable & (here >> 1 | after << 31), passable & (here << 1 | before >> 31)]
        };
        let mut ends = [[0; 2]; 3];
        for line in low.y - 2..high.y + 1 {
            ends = [ends[1], ends[2], wall_ends(planes, line + 1)];
            if line >= low.y {
                let crowded = *planes.word_mut(JumpStops::CROWDED, strip, line);
                let passable = !closed(planes, strip, line);
                for (plane, ends) in
                    [ends[0][0] | ends[2][0], ends[0][1] | ends[2][1]].into_iter().enumerate()
                {
                    let new = passable & (crowded | ends);
                    let old = std::mem::replace(planes.word_mut(plane, strip, line), new);
                    if new != old {
                        gained += new.count_ones() as i32 - old.count_ones() as i32;
                    }
                }
            }
        }
    }
    gained
}
