//! Seeing and hitting.

use crate::board::{Board, Weapon};
use crate::grid::{Block, Direction, Grid, Layout, Obstacles, Pos, line_is_clear};
use crate::memory::{Allocated, Fallible};

impl Obstacles for Board {
    fn blocks_cell(&self, pos: Pos) -> bool {
        self.layout.contains(pos) && self.terrain.is_opaque(self.layout.index(pos))
    }

    fn blocks_side(&self, pos: Pos, direction: Direction) -> bool {
        self.layout.contains(pos) && self.edges.walls.divides(&self.layout, pos, direction)
    }
}

impl Board {
    /// Whether nothing anywhere can block sight.
    #[inline]
    pub fn is_transparent(&self) -> bool {
        !self.terrain.any_opaque() && self.edges.walls.is_empty()
    }
}

/// Whether any cell of one block sees any cell of the other.
pub fn sees(board: &Board, viewer: Block, target: Block) -> bool {
    board.is_transparent()
        || viewer.cells().any(|from| target.cells().any(|to| line_is_clear(&board.layout, from, to, board)))
}

#[inline]
pub fn hits(board: &Board, weapon: &Weapon, attacker: Block, target: Block) -> bool {
    weapon.hits_at(board.layout.gap(attacker, target))
        && (!weapon.needs_sight || sees(board, attacker, target))
}

/// A run of cells in one row, as offsets from a position.
#[derive(Clone, Copy)]
pub struct Span {
    pub dy: i32,
    pub first_dx: i32,
    pub last_dx: i32,
}

/// The cells at a weapon's distances from a position, kept from one query to the next.
#[derive(Default)]
pub struct Footprint {
    made_for: Option<(Grid, u64, i32)>,
    /// From a square or an unshifted hex, and from a shifted hex.
    spans: [Vec<Span>; 2],
}

impl Footprint {
    pub fn reserve(&mut self, spans: usize) -> Allocated {
        self.spans.iter_mut().try_for_each(|list| list.room_for(spans))
    }

    #[inline]
    pub fn load(&mut self, layout: &Layout, weapon: &Weapon, size: i32) -> Allocated {
        let wanted = Some((layout.grid, weapon.distances, size));
        if self.made_for != wanted {
            self.made_for = None;
            self.trace(layout, weapon, size)?;
            self.made_for = wanted;
        }
        Ok(())
    }

    fn trace(&mut self, layout: &Layout, weapon: &Weapon, size: i32) -> Allocated {
        // These two differ in shift on every hex grid.
        for &centre in &[Pos::new(0, 0), Pos::new(1, 1)][..1 + usize::from(layout.grid.is_hex())] {
            let (spans, attacker) =
                (&mut self.spans[layout.shift(centre) as usize], Block::square(centre, size));
            spans.clear();
            for cell in attacker.grown(weapon.reach()).cells() {
                if weapon.hits_at(layout.gap(attacker, Block::square(cell, 1))) {
                    let Pos { x: dx, y: dy } = cell - centre;
                    match spans.last_mut() {
                        Some(span) if span.dy == dy && span.last_dx + 1 == dx => span.last_dx = dx,
                        _ => spans.try_push(Span { dy, first_dx: dx, last_dx: dx })?,
                    }
                }
            }
        }
        Ok(())
    }

    /// The spans round a position whose [`Layout::shift`] is `shift`.
    #[inline]
    pub fn spans(&self, shift: i32) -> &[Span] {
        &self.spans[shift as usize]
    }
}
