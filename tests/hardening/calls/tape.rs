//! Turns bytes into choices. Most are sensible, so that a sequence gets somewhere; in a hostile call, some are not.

use crate::support::abi::{above, area, cell, sized};
use tilemarch::ffi::*;

/// Each limit and width, from which `Tape::extreme` steps one way or the other.
const EDGES: [i32; 16] =
    [0, 2, 8, 16, 32, 64, 256, 4096, 8192, 1 << 15, 1 << 16, 1 << 24, 1 << 30, i32::MAX, i32::MIN, -8192];

pub struct Tape<'a> {
    bytes: std::slice::Iter<'a, u8>,
    pub hostile: bool,
}

impl<'a> Tape<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes: bytes.iter(), hostile: false }
    }

    pub fn is_spent(&self) -> bool {
        self.bytes.len() == 0
    }

    /// Zero once the tape is spent, and zero is the tamest choice throughout.
    pub fn byte(&mut self) -> u8 {
        self.bytes.next().copied().unwrap_or(0)
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        let high = if bound > 256 { self.byte() } else { 0 };
        u32::from(u16::from_le_bytes([self.byte(), high])) % bound
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == odds - 1
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    pub fn list<T>(&mut self, most: u32, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.below(most + 1)).map(|_| item(self)).collect()
    }

    /// Whether to spoil the next value.
    pub fn spoils(&mut self) -> bool {
        self.hostile && self.one_in(10)
    }

    pub fn extreme(&mut self) -> i32 {
        if self.one_in(8) {
            i32::from_le_bytes([(); 4].map(|()| self.byte()))
        } else {
            self.pick(&EDGES).wrapping_add(self.pick(&[0, -1, 1]))
        }
    }

    pub fn or_extreme(&mut self, sensible: u32) -> u32 {
        if self.spoils() { self.extreme() as u32 } else { sensible }
    }

    pub fn number(&mut self, bound: u32) -> u32 {
        let sensible = self.below(bound);
        self.or_extreme(sensible)
    }

    /// Each of the low `count` bits, with the given odds.
    pub fn flags(&mut self, count: u32, odds: u32) -> u32 {
        let sensible = (0..count).map(|bit| u32::from(self.one_in(odds)) << bit).sum();
        self.or_extreme(sensible)
    }

    /// A small cost, or now and then a huge one that is still legal.
    pub fn cost(&mut self, bound: u32) -> i32 {
        if self.one_in(8) { self.extreme() & i32::MAX } else { self.number(bound) as i32 }
    }

    /// Of an edge or a link.
    pub fn kind(&mut self) -> u32 {
        let sensible = self.pick(&[0, 2, 2, 3, 3, 1, 255]);
        self.or_extreme(sensible)
    }

    pub fn metric(&mut self) -> u32 {
        if self.one_in(3) { self.number(TILEMARCH_METRIC_ROUND + 1) } else { self.or_extreme(0) }
    }

    /// A weapon's `up`, `down` or `lob`.
    pub fn levels(&mut self, is_set: bool) -> u32 {
        let sensible = if is_set { self.pick(&[1, 0, 2, 4, 65535]) } else { 0 };
        self.or_extreme(sensible)
    }

    pub fn risk(&mut self) -> u32 {
        let sensible = self.pick(&[0, 1, 1, 2, 5, 200, 255]);
        self.or_extreme(sensible)
    }

    pub fn profile(&mut self) -> u32 {
        let sensible = if self.one_in(6) { self.pick(&[1, 1, 2, 3, 255]) } else { 0 };
        self.or_extreme(sensible)
    }

    pub fn team(&mut self) -> u32 {
        let sensible = self.pick(&[0, 1, 0, 1, 0, 1, 2, 3, 4, 9, 64, 255]);
        self.or_extreme(sensible)
    }

    /// Sides lie on both sides of each kernel's limits, and origins at the ends of the integers.
    pub fn board(&mut self, grid: u32) -> TilemarchBoard {
        let floors = if self.one_in(3) { self.pick(&[2, 2, 3, 4, 1, TILEMARCH_MAX_FLOORS]) } else { 0 };
        let storey = self.pick(&[0, 0, 2, 3, 8, 65535]);
        let ends = if floors > 1 { [i16::MIN.into(), i16::MAX.into()] } else { [i32::MIN, i32::MAX] };
        let mut axis = || {
            let side = match self.below(16) {
                0..6 => 4 + self.below(12),
                6..9 => 1 + self.below(32),
                9..15 => self.pick(&[30, 31, 32, 33, 33, 34, 35, 40, 62, 63, 64, 65, 66]),
                _ => self.pick(&[1, 2, 127, 128, 129, 257, 600, TILEMARCH_MAX_SIDE]),
            };
            // Every floor of a column is weighed against every other, so tall boards are kept small and quick.
            let side = if floors == TILEMARCH_MAX_FLOORS { side.min(8) } else { side };
            let origin = self.pick(&[0, 0, 0, -1, -7, 1000, ends[0], ends[1] - (side as i32 - 1)]);
            (self.or_extreme(origin as u32) as i32, self.or_extreme(side))
        };
        let ((x, width), (y, height)) = (axis(), axis());
        let (floors, storey) = (self.or_extreme(floors), self.or_extreme(storey));
        sized!(TilemarchBoard { grid, area: area(x, y, width, height), floors, storey })
    }

    pub fn cell(&mut self, TilemarchBoard { area: board, floors, .. }: TilemarchBoard) -> TilemarchCell {
        let floor = match floors {
            _ if self.spoils() => self.pick(&[-1, floors.max(1) as i32]),
            0 | 1 => 0,
            _ => self.below(floors) as i32,
        };
        let mut axis = |origin: i32, side: u32| {
            let offset = if self.spoils() { self.pick(&[-1, side as i32]) } else { self.below(side) as i32 };
            self.or_extreme(origin.wrapping_add(offset) as u32) as i32
        };
        above(cell(axis(board.x, board.width), axis(board.y, board.height)), floor)
    }

    /// A cell that touches `at`, on the board or not. The first four share a side with it on every grid.
    pub fn beside(&mut self, at: TilemarchCell) -> TilemarchCell {
        let offsets = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
        let ways = if self.one_in(6) { 8 } else { 4 };
        let (x, y) = self.pick(&offsets[..ways]);
        cell(at.x.wrapping_add(x), at.y.wrapping_add(y))
    }

    pub fn patch(&mut self, board: TilemarchBoard) -> TilemarchArea {
        let (at, board) = (self.cell(board), board.area);
        let mut side = |room: u32| {
            let sensible = 1 + self.below(room.clamp(1, 40));
            self.or_extreme(sensible)
        };
        let room =
            |at: i32, origin: i32, side: u32| side.wrapping_sub((at.wrapping_sub(origin) as u16).into());
        area(at.x, at.y, side(room(at.x, board.x, board.width)), side(room(at.y, board.y, board.height)))
    }

    /// Terrain ids, heights or entry costs, in one of several styles.
    pub fn layer(&mut self, length: usize) -> Vec<u16> {
        let palettes: [&[u16]; 8] = [
            &[1],
            &[1, 1, 1, 1, 1, 1, 0],
            &[1, 1, 0],
            &[1, 1, 1, 1, 1, 1, 2, 2, 3, 0],
            &[1, 2, 3, 4, 5, 6, 7, 8, 0],
            &[1, 1, 8, 9, 35, 255, 256, 0],
            &[1, 65535, 65535, 32767, 32768],
            &[65535],
        ];
        let palette = palettes[self.pick(&[0, 1, 1, 1, 2, 3, 3, 3, 4, 5, 6, 7])];
        let mut rng = fastrand::Rng::with_seed(self.byte().into());
        (0..length).map(|_| palette[rng.usize(..palette.len())]).collect()
    }
}
