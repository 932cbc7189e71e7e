//! What on a board can block sight.

use crate::board::{Board, WALL};
use crate::grid::{Direction, Pos, ones};
use std::ops::Range;

impl Board {
    /// Whether all its cells have one elevation.
    #[inline]
    pub fn is_level(&self) -> bool {
        !self.layout.has_floors() && self.heights.is_flat()
    }

    /// Whether sight must be judged in three dimensions. On a level board, two give the same answers.
    #[inline]
    pub fn has_depth(&self) -> bool {
        self.layout.has_floors() || (self.optics.eye().is_some() && !self.heights.is_flat())
    }

    /// The eye's height where it has depth.
    #[inline]
    pub fn eye(&self) -> i32 {
        self.optics.eye().unwrap_or(1).into()
    }

    /// No cell's elevation is lower.
    #[inline]
    pub fn lowest(&self) -> i32 {
        self.heights.lowest.into()
    }

    /// No cell's elevation is higher.
    #[inline]
    pub fn highest(&self) -> i32 {
        i32::from(self.heights.highest) + (i32::from(self.layout.floors) - 1) * i32::from(self.layout.storey)
    }

    /// Whether nothing anywhere but a unit can block sight.
    #[inline]
    pub fn is_transparent(&self) -> bool {
        !self.terrain.any_opaque() && !self.any_opaque_edge() && !self.has_depth()
    }

    /// It may say so when there is none.
    #[inline]
    pub fn any_opaque_edge(&self) -> bool {
        !self.edges.is_empty() && (!self.edges.walls.is_empty() || !self.optics.has_default_edges())
    }

    /// Whether the opaque edges are just the walls.
    #[inline]
    pub fn only_walls_are_opaque(&self) -> bool {
        self.optics.has_default_edges() || (self.edges.are_all_walls() && self.optics.is_opaque_edge(WALL))
    }

    /// Whether a cell of the board is a surface of opaque terrain.
    #[inline]
    pub fn is_opaque(&self, pos: Pos) -> bool {
        self.terrain.is_opaque(self.layout.index(pos)) && self.is_surface(pos)
    }

    /// A bit for each direction in which an edge of an opaque kind leaves a cell.
    #[inline]
    pub fn opaque_exits(&self, index: usize) -> u8 {
        match self.edges.all().at(index) {
            0 => 0,
            all => ones(all.into()).fold(0, |exits, direction| {
                exits | u8::from(self.optics.is_opaque_edge(self.edges.kind(index, direction))) << direction
            }),
        }
    }

    /// Whether a side of a cell of the board has an opaque edge, either way.
    #[inline]
    pub fn has_opaque_side(&self, pos: Pos, direction: Direction) -> bool {
        let (layout, edges) = (&self.layout, &self.edges);
        let is_opaque = |pos, direction| self.optics.is_opaque_edge(edges.kind(layout.index(pos), direction));
        edges.all().divides(layout, pos, direction)
            && (is_opaque(pos, direction)
                || is_opaque(pos + layout.offsets(pos)[direction], layout.opposite(direction)))
    }

    /// Where what is opaque on a cell ends: a storey up, or at the next surface.
    pub fn top(&self, pos: Pos) -> i32 {
        let (layout, own) = (&self.layout, self.elevation(pos));
        let column = layout.each_floor().map(|floor| layout.on_floor(layout.column(pos), floor));
        let levels = column.filter(|&cell| self.is_surface(cell)).map(|cell| self.elevation(cell));
        levels.filter(|&level| level > own).fold(own + i32::from(layout.storey), i32::min)
    }

    /// The levels at which one floor blocks a side between two cells of the board: by an opaque edge, or else
    /// by the face between two upper surfaces.
    #[inline]
    pub fn shut_levels(&self, pos: Pos, direction: Direction, with_edges: bool) -> Range<i32> {
        let beyond = pos + self.layout.offsets(pos)[direction];
        let has_edge = with_edges && self.has_opaque_side(pos, direction);
        if !(has_edge || pos.y >= self.layout.height && self.is_surface(pos) && self.is_surface(beyond)) {
            return 0..0;
        }
        let (near, far) = (self.elevation(pos), self.elevation(beyond));
        near.min(far)..if has_edge { self.top(pos).max(self.top(beyond)) } else { near.max(far) }
    }
}
