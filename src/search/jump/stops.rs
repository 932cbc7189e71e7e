//! Where a straight jump must stop, as planes of bits for the rows and for the columns.

use crate::grid::{Block, Direction, Grid, Layout, Planes, Pos};
use crate::memory::{Allocated, mirror_fields};
use crate::rules::{Class, Corners, IMPASSABLE, Profile};

/// A jump lands on a passable cell past the end of a wall beside it, and on or next to a unit. Units make no
/// corners, so the usual pruning does not hold near them.
#[derive(Default)]
pub struct JumpStops {
    /// The landings of jumps toward -x and toward +x, and the impassable cells.
    pub rows: Planes,
    /// The same, transposed.
    pub columns: Planes,
}
mirror_fields!(JumpStops { owned: rows, columns; plain: });

impl JumpStops {
    /// The plane that holds the impassable cells, and all beyond the board.
    pub const CLOSED: usize = 2;

    /// Empty unless jump point search can ever serve this profile.
    pub fn new(layout: &Layout, profile: &Profile) -> Allocated<Self> {
        let (straight, diagonal) = (u32::from(profile.straight), u32::from(profile.diagonal));
        let holds = layout.grid == Grid::Square8
            && profile.corners == Corners::Strict
            && (straight..2 * straight).contains(&diagonal);
        if !holds || layout.has_floors() || layout.width.max(layout.height) <= 32 {
            return Ok(Self::default());
        }
        let transposed = Layout::new(layout.grid, layout.origin, layout.height, layout.width);
        let mut stops = Self { rows: Planes::new(layout, 3)?, columns: Planes::new(&transposed, 3)? };
        stops.rows.fill(Self::CLOSED);
        stops.columns.fill(Self::CLOSED);
        Ok(stops)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.rows.bytes() + self.columns.bytes()
    }

    /// Whether a straight jump in this direction lands on `pos`.
    pub fn lands(&self, pos: Pos, direction: Direction) -> bool {
        let (planes, pos) = if direction < 2 { (&self.rows, pos) } else { (&self.columns, pos.transposed()) };
        planes.strip(direction % 2, pos)[0] >> (pos.x % 32) & 1 == 1
    }

    /// Brings the stops up to date after the passable cells of `block` have changed, or its units.
    /// `near_units` is empty if they are left out.
    #[inline(never)]
    pub fn patch(&mut self, layout: &Layout, classes: &[Class], near_units: &[u8], block: Block) {
        layout.clip(block.grown(1), block.low).cells().for_each(|pos| {
            let open = |offset: Pos| classes[layout.index(pos + offset)] != IMPASSABLE;
            let passable = open(Pos::new(0, 0));
            let crowded = near_units.get(layout.index(pos)).is_some_and(|&units| units != 0);
            for (direction, &ahead) in Layout::SQUARE_OFFSETS[..4].iter().enumerate() {
                let (side, other_side) = (ahead.transposed(), Pos::new(0, 0) - ahead.transposed());
                let forced =
                    (open(side) & !open(side - ahead)) | (open(other_side) & !open(other_side - ahead));
                let (planes, pos) =
                    if direction < 2 { (&mut self.rows, pos) } else { (&mut self.columns, pos.transposed()) };
                planes.set(direction % 2, pos, passable & (crowded | forced));
            }
            self.rows.set(Self::CLOSED, pos, !passable);
            self.columns.set(Self::CLOSED, pos.transposed(), !passable);
        });
    }
}
