//! The part of the board that a kernel takes all at once.

use crate::grid::{Block, Layout, Pos};
use crate::rules::Rules;
use crate::rules::sheet::Extent;

const NARROW: i32 = 32;

#[derive(Clone, Copy, Default)]
pub struct Window {
    pub extent: Extent,
    /// The row of the extent at which the frame begins.
    pub first_row: u32,
    /// The vectors that hold a bit for each cell of the frame.
    pub vectors: usize,
    /// The columns and rows of the frame that the search can touch.
    pub columns: u32,
    pub rows: u32,
    pub first_column: u32,
    pub is_whole_board: bool,
    /// Whether the sweep runs on it, and not the wavefront.
    pub is_swept: bool,
}

impl Window {
    /// The entries that listing a narrow window needs: its cells, and room for the last eight to run over.
    pub const LIST_ROOM: usize = 32 * 32 + 8;

    /// The lowest cell of the frame.
    #[inline(always)]
    pub fn corner(&self) -> Pos {
        self.extent.corner + Pos::new(0, self.first_row as i32)
    }

    /// The cells that the frame and the extent both have.
    pub fn block(&self) -> Block {
        let size = Pos::new(
            32 * self.extent.row_words() as i32,
            (8 * self.vectors / self.extent.row_words()) as i32,
        );
        Block { low: self.corner(), high: self.corner() + size - Pos::new(1, 1) }.within(self.extent.block())
    }

    /// The place of a cell's bit, if it has one.
    #[inline(always)]
    pub fn bit(&self, pos: Pos) -> Option<usize> {
        let bit = self.extent.bit(pos)?.wrapping_sub(32 * self.first_row as usize);
        (bit < 256 * self.vectors).then_some(bit)
    }

    /// The most steps that a budget pays for, or more than any window holds.
    #[inline(always)]
    pub fn steps(rules: &Rules, budget: u32) -> i32 {
        let cheapest = rules.tables.cheapest_step(rules.layout().grid);
        let steps = match cheapest {
            1 => budget,
            _ if rules.profile().last_step => budget.div_ceil(cheapest),
            _ => budget / cheapest,
        };
        steps.min(Extent::SIDE as u32) as i32
    }

    /// A window that holds every move by steps within the budget, and `margin` more cells round them.
    #[inline(always)]
    pub fn round_start(rules: &Rules, budget: u32, margin: i32) -> Option<Self> {
        if rules.layout().has_floors() { None } else { Self::round(rules, rules.start, budget, margin) }
    }

    /// The same on a board with floors: its part on floor 0.
    #[inline(always)]
    pub fn round_column(rules: &Rules, budget: u32) -> Option<Self> {
        Self::round(rules, rules.layout().column(rules.start), budget, 0)
    }

    #[inline(always)]
    pub fn on_floor(&self, layout: &Layout, floor: usize) -> Self {
        Self {
            extent: Extent { corner: layout.on_floor(self.extent.corner, floor as i32), ..self.extent },
            ..*self
        }
    }

    #[inline(always)]
    fn round(rules: &Rules, start: Pos, budget: u32, margin: i32) -> Option<Self> {
        let (layout, reach) = (rules.layout(), Self::steps(rules, budget) + margin);
        // Sizes come from the budget alone where they can, so that they are the same from query to query.
        let span = |start: i32, side: i32| {
            let len = (2 * reach + rules.size).min(side);
            ((start - reach).min(side - len).max(0), len)
        };
        let ((x, width), (y, height)) = (span(start.x, layout.width), span(start.y, layout.height));
        Self::holding(layout, Pos::new(x, y), Pos::new(width, height))
    }

    #[inline(always)]
    pub fn whole_board(layout: &Layout) -> Option<Self> {
        Self::holding(layout, Pos::default(), Pos::new(layout.width, layout.height))
            .filter(|_| !layout.has_floors())
    }

    #[inline(always)]
    fn holding(layout: &Layout, low: Pos, size: Pos) -> Option<Self> {
        let (longer, board) = (size.x.max(size.y), Pos::new(layout.width, layout.height));
        if longer > Extent::SIDE {
            return None;
        }
        let (is_wide, is_small) = (longer > NARROW, board.x.max(board.y) <= Extent::SIDE);
        let (low, size) = if is_small && is_wide { (Pos::default(), board) } else { (low, size) };
        // A small board has only a few extents, so that their sheets are drawn once.
        let strip = (low.x & !15).min((board.x - NARROW).max(0));
        let (corner_x, corner_y, rows) = match is_small {
            true => (if low.x + size.x <= strip + NARROW { strip } else { low.x }, 0, board.y),
            false => (low.x, low.y, size.y),
        };
        let extent = Extent { corner: Pos::new(corner_x, corner_y), rows: rows as u32, is_wide };
        let rows = size.y as usize;
        Some(Self {
            extent,
            first_row: (low.y - extent.corner.y) as u32,
            vectors: if is_wide { rows.next_multiple_of(16) / 4 } else { rows.div_ceil(8).max(2) },
            columns: size.x as u32,
            rows: rows as u32,
            first_column: (low.x - extent.corner.x) as u32,
            is_whole_board: size == board,
            is_swept: is_wide,
        })
    }

    /// The same frame, all of which a search may have touched.
    pub fn opened(&self) -> Self {
        let Pos { x, y } = self.block().high - self.corner();
        Self { first_column: 0, columns: x as u32 + 1, rows: y as u32 + 1, ..*self }
    }
}
