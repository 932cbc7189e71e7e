//! Where a scene's cells are, on a board of one floor or several.

use super::scene::{Area, Cell, Scene};

/// What each floor adds to a cell's y.
pub const FLOOR: i32 = 65536;

impl Scene {
    pub fn floors(&self) -> i32 {
        self.upper_floors + 1
    }

    pub fn storey(&self) -> i32 {
        self.storey.unwrap_or(4).into()
    }

    /// It may be one that the board lacks.
    pub fn floor(&self, cell: Cell) -> i32 {
        if self.upper_floors == 0 { 0 } else { ((i64::from(cell.y) + 32768) >> 16) as i32 }
    }

    /// The cell of the same column on another floor.
    pub fn on_floor(&self, cell: Cell, floor: i32) -> Cell {
        cell.offset(0, (floor - self.floor(cell)) * FLOOR)
    }

    pub fn column(&self, cell: Cell) -> Cell {
        self.on_floor(cell, 0)
    }

    /// The cells of one column, from the ground up.
    pub fn stack(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone + use<> {
        let column = self.column(cell);
        (0..self.floors()).map(move |floor| column.offset(0, floor * FLOOR))
    }

    pub fn floor_area(&self, floor: i32) -> Area {
        Area { origin: self.area.origin.offset(0, floor * FLOOR), ..self.area }
    }

    /// By floor, y and x, as in `terrain` and `heights`.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let area = self.area;
        (0..self.floors()).flat_map(move |floor| area.cells().map(move |cell| cell.offset(0, floor * FLOOR)))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.floors()).contains(&self.floor(cell)) && self.area.contains(self.column(cell))
    }

    pub fn index(&self, cell: Cell) -> usize {
        let floor = self.floor(cell);
        (floor * self.area.width * self.area.height) as usize + self.floor_area(floor).index(cell)
    }

    pub fn is_surface(&self, cell: Cell) -> bool {
        self.floor(cell) == 0 || self.terrain_at(cell) != 0
    }

    pub fn elevation(&self, cell: Cell) -> i32 {
        i32::from(self.heights[self.index(cell)]) + self.floor(cell) * self.storey()
    }
}
