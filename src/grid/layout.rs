//! The shape of one board: which cells it has, where each is stored, and which are neighbours.

use super::{Area, Block, Cell, Pos};

/// How cells adjoin. Hex parity is that of the absolute coordinate, and -1 is odd.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grid {
    /// Squares with four neighbours. Distance is Manhattan.
    #[default]
    Square4,
    /// Squares with eight neighbours. Distance is Chebyshev.
    Square8,
    /// Hexes, odd rows shifted half a cell toward +x.
    HexOddR,
    /// Hexes, even rows shifted half a cell toward +x.
    HexEvenR,
    /// Hexes, odd columns shifted half a cell toward +y.
    HexOddQ,
    /// Hexes, even columns shifted half a cell toward +y.
    HexEvenQ,
}

impl Grid {
    #[inline]
    pub(crate) fn is_hex(self) -> bool {
        !matches!(self, Self::Square4 | Self::Square8)
    }

    #[inline]
    pub(crate) fn shifts_columns(self) -> bool {
        matches!(self, Self::HexOddQ | Self::HexEvenQ)
    }
}

/// An index into [`Layout::offsets`].
pub type Direction = usize;

/// An index into [`Layout::SQUARE_OFFSETS`], which hold the offsets of every grid.
pub type Bearing = usize;

const fn bearings(offsets: [Pos; 6]) -> [u8; 6] {
    let (mut bearings, mut pair) = ([0; 6], 0);
    while pair < 6 * 8 {
        let (offset, square) = (offsets[pair / 8], SQUARE[pair % 8]);
        if offset.x == square.x && offset.y == square.y {
            bearings[pair / 8] = (pair % 8) as u8;
        }
        pair += 1;
    }
    bearings
}

const fn offsets<const N: usize>(pairs: [(i32, i32); N], transpose: bool) -> [Pos; N] {
    let mut offsets = [Pos::new(0, 0); N];
    let mut i = 0;
    while i < N {
        let offset = Pos::new(pairs[i].0, pairs[i].1);
        offsets[i] = if transpose { offset.transposed() } else { offset };
        i += 1;
    }
    offsets
}

// These orders break ties between equal paths, so they never change.
const SQUARE: [Pos; 8] =
    offsets([(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)], false);
const UNSHIFTED: [(i32, i32); 6] = [(-1, 0), (1, 0), (-1, -1), (0, -1), (-1, 1), (0, 1)];
const SHIFTED: [(i32, i32); 6] = [(-1, 0), (1, 0), (0, -1), (1, -1), (0, 1), (1, 1)];
const HEX_ROWS: [[Pos; 6]; 2] = [offsets(UNSHIFTED, false), offsets(SHIFTED, false)];
const HEX_COLUMNS: [[Pos; 6]; 2] = [offsets(UNSHIFTED, true), offsets(SHIFTED, true)];
pub(super) const HEX_BEARINGS: [[[u8; 6]; 2]; 2] =
    [[bearings(HEX_ROWS[0]), bearings(HEX_ROWS[1])], [bearings(HEX_COLUMNS[0]), bearings(HEX_COLUMNS[1])]];

/// Layers are stored with a border of one cell round each floor, so that a neighbour can be read without a
/// bounds test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub grid: Grid,
    pub origin: Cell,
    pub width: i32,
    /// The rows of one floor.
    pub height: i32,
    pub floors: u8,
    pub storey: u16,
    /// From a row to the same one a floor up. It is even, so that hexes keep their parity. Hashes depend on it.
    pub pitch: i32,
    /// 2^32 over the pitch, rounded up, or 0 with one floor.
    pub(super) per_floor: u32,
    /// From the first row of the lowest floor to the last of the highest.
    pub(super) stacked_rows: i32,
}

impl Layout {
    pub const SQUARE_OFFSETS: [Pos; 8] = SQUARE;

    /// A board of one floor.
    #[inline]
    pub fn new(grid: Grid, origin: Cell, width: i32, height: i32) -> Self {
        let (storey, pitch) = (Self::DEFAULT_STOREY, (height + 2) & !1);
        Self { grid, origin, width, height, floors: 1, storey, pitch, per_floor: 0, stacked_rows: height }
    }

    #[inline]
    pub fn area(&self) -> Area {
        Area::new(self.origin.x, self.origin.y, self.width as u32, self.height as u32)
    }

    /// All of floor 0.
    #[inline]
    pub fn whole(&self) -> Block {
        Block { low: Pos::new(0, 0), high: Pos::new(self.width - 1, self.height - 1) }
    }

    #[inline]
    pub fn stride(&self) -> usize {
        self.width as usize + 2
    }

    /// The length of a layer, with its border.
    #[inline]
    pub fn layer_len(&self) -> usize {
        self.stride() * (self.stacked_rows as usize + 2)
    }

    #[inline]
    pub fn index(&self, pos: Pos) -> usize {
        ((pos.y + 1) * (self.width + 2) + pos.x + 1) as usize
    }

    #[inline]
    pub fn pos_at(&self, index: usize) -> Pos {
        let (index, stride) = (index as u32, self.stride() as u32);
        Pos::new((index % stride) as i32 - 1, (index / stride) as i32 - 1)
    }

    /// Where each row of `block` lies in a layer.
    #[inline]
    pub fn rows(&self, block: Block) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let layout = *self;
        (block.low.y..block.high.y + 1).map(move |y| {
            let first = layout.index(Pos::new(block.low.x, y));
            first..first + block.width()
        })
    }

    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        (pos.x as u32) < self.width as u32
            && (pos.y as u32) < self.stacked_rows as u32
            && self.column(pos).y < self.height
    }

    #[inline]
    pub fn holds(&self, block: Block) -> bool {
        self.contains(block.low)
            && block.high.x < self.width
            && self.column(block.low).y + (block.high.y - block.low.y) < self.height
    }

    /// The part of a block that is on the floor of `on`, which is a cell of the board.
    #[inline]
    pub fn clip(&self, block: Block, on: Pos) -> Block {
        block.within(self.floor_block(self.floor(on)))
    }

    #[inline]
    pub fn pos(&self, cell: Cell) -> Option<Pos> {
        let (x, y) = (cell.x.wrapping_sub(self.origin.x), cell.y.wrapping_sub(self.origin.y) as u32);
        let (floor, row) = (y >> Cell::FLOOR_SHIFT, i32::from(y as u16));
        ((x as u32) < self.width as u32 && row < self.height && floor < self.floors.into())
            .then(|| self.on_floor(Pos::new(x, row), floor as i32))
    }

    #[inline]
    pub fn cell(&self, pos: Pos) -> Cell {
        let skipped = self.floor(pos).wrapping_mul((1 << Cell::FLOOR_SHIFT) - self.pitch);
        self.ground_cell(Pos::new(pos.x, pos.y.wrapping_add(skipped)))
    }

    /// The same on floor 0. On any other it has the right x and the right parity.
    #[inline]
    pub fn ground_cell(&self, pos: Pos) -> Cell {
        Cell::new(self.origin.x.wrapping_add(pos.x), self.origin.y.wrapping_add(pos.y))
    }

    /// 1 if `pos` is in a shifted row or column of hexes, else 0.
    #[inline]
    pub fn shift(&self, pos: Pos) -> i32 {
        let cell = self.ground_cell(pos);
        match self.grid {
            Grid::Square4 | Grid::Square8 => 0,
            Grid::HexOddR => cell.y & 1,
            Grid::HexEvenR => !cell.y & 1,
            Grid::HexOddQ => cell.x & 1,
            Grid::HexEvenQ => !cell.x & 1,
        }
    }

    /// The offsets from `pos` to its neighbours.
    #[inline]
    pub fn offsets(&self, pos: Pos) -> &'static [Pos] {
        match self.grid {
            Grid::Square4 => &SQUARE[..4],
            Grid::Square8 => &SQUARE,
            Grid::HexOddR | Grid::HexEvenR => &HEX_ROWS[self.shift(pos) as usize],
            Grid::HexOddQ | Grid::HexEvenQ => &HEX_COLUMNS[self.shift(pos) as usize],
        }
    }

    /// The bearing of each of [`Self::offsets`].
    #[inline]
    pub fn bearings(&self, pos: Pos) -> &'static [u8] {
        match self.grid {
            Grid::Square4 => &[0, 1, 2, 3],
            Grid::Square8 => &[0, 1, 2, 3, 4, 5, 6, 7],
            _ => &HEX_BEARINGS[usize::from(self.grid.shifts_columns())][self.shift(pos) as usize],
        }
    }

    #[inline(always)]
    pub const fn opposite_bearing(bearing: Bearing) -> Bearing {
        bearing ^ if bearing < 4 { 1 } else { 3 }
    }

    #[inline]
    pub fn direction(&self, from: Pos, to: Pos) -> Option<Direction> {
        self.offsets(from).iter().position(|&offset| from + offset == to)
    }

    #[inline]
    pub fn opposite(&self, direction: Direction) -> Direction {
        if self.grid.is_hex() { [1, 0, 5, 4, 3, 2][direction] } else { [1, 0, 3, 2, 7, 6, 5, 4][direction] }
    }

    #[inline]
    pub fn is_diagonal(&self, direction: Direction) -> bool {
        direction >= 4 && self.grid == Grid::Square8
    }

    /// A hex's centre: half cells along its row (or column), and rows (or columns) across.
    #[inline]
    pub(super) fn hex_centre(&self, pos: Pos) -> Pos {
        let along = if self.grid.shifts_columns() { pos.transposed() } else { pos };
        Pos::new(2 * along.x + self.shift(pos), along.y)
    }

    /// Between the columns of two cells of the board.
    #[inline]
    pub fn distance(&self, a: Pos, b: Pos) -> u32 {
        self.level_distance(self.column(a), self.column(b))
    }

    /// Between two cells of one floor, on the board or off it.
    #[inline]
    pub fn level_distance(&self, a: Pos, b: Pos) -> u32 {
        let (dx, dy) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
        match self.grid {
            Grid::Square4 => dx + dy,
            Grid::Square8 => dx.max(dy),
            _ => {
                let apart = self.hex_centre(a) - self.hex_centre(b);
                let (halves, rows) = (apart.x.unsigned_abs(), apart.y.unsigned_abs());
                rows + halves.saturating_sub(rows) / 2
            }
        }
    }

    /// The least distance between a column of one block and one of the other. On hex, blocks are one cell.
    #[inline]
    pub fn gap(&self, a: Block, b: Block) -> u32 {
        let nearest = |within: Block, to: Pos| {
            Pos::new(to.x.clamp(within.low.x, within.high.x), to.y.clamp(within.low.y, within.high.y))
        };
        let (a, b) = (self.columns(a), self.columns(b));
        let in_a = nearest(a, b.low);
        self.level_distance(in_a, nearest(b, in_a))
    }
}
