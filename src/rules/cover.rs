//! The cover that a position's sides give.

use crate::board::Board;
use crate::grid::{Block, Direction, Pos};

impl Board {
    /// For each direction, the greatest level of the block's outer sides that look that way.
    pub fn cover_by_side(&self, block: Block) -> [u8; 6] {
        let (layout, mut levels) = (&self.layout, [0; 6]);
        for cell in block.cells() {
            for (direction, &offset) in layout.offsets(cell).iter().enumerate() {
                if !layout.is_diagonal(direction)
                    && !block.contains(cell + offset)
                    && layout.contains(cell + offset)
                {
                    levels[direction] =
                        levels[direction].max(self.side_cover(cell, direction, cell + offset));
                }
            }
        }
        levels
    }

    #[inline]
    fn side_cover(&self, cell: Pos, direction: Direction, beyond: Pos) -> u8 {
        let (layout, optics) = (&self.layout, &self.optics);
        let level = |levels: &[u8], place: u16| levels.get(usize::from(place)).copied().unwrap_or(0);
        let edge = |from, way| level(optics.edge_cover(), self.edges.kind(layout.index(from), way).into());
        let terrain = level(optics.terrain_cover(), self.terrain.ids()[layout.index(beyond)]);
        let terrain = if self.is_surface(beyond) { terrain } else { 0 };
        terrain.max(edge(cell, direction)).max(edge(beyond, layout.opposite(direction)))
    }

    /// The greatest of a block's levels whose sides face a shooter's cell.
    #[inline]
    pub fn cover_against(&self, block: Block, levels: &[u8; 6], shooter: Pos) -> u8 {
        let layout = &self.layout;
        let (Block { low, high }, shooter) = (layout.columns(block), layout.column(shooter));
        let faces = |direction: Direction| match layout.grid.is_hex() {
            // A side's line lies halfway to the next centre. A row is the root of 3 half cells high.
            true => {
                let across = layout.apart(low, low + layout.offsets(low)[direction]);
                let ahead = layout.apart(low, shooter);
                ahead.x * across.x + 3 * ahead.y * across.y > 2
            }
            false => {
                [shooter.x < low.x, shooter.x > high.x, shooter.y < low.y, shooter.y > high.y][direction % 4]
            }
        };
        (0..6)
            .filter(|&direction| levels[direction] > 0 && faces(direction))
            .fold(0, |best, way| levels[way].max(best))
    }
}
