//! The steps of a narrow extent as masks, where each is barred or costs a few levels.

use super::{Extent, Extras};
use crate::cpu::{Job, Lanes};
use crate::grid::{Bearing, Grid, Layout, Pos, ones};
use crate::rules::Rules;

/// A word for each row of an extent, and empty ones for a frame that overhangs it.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Column(pub [u32; 96]);

pub struct Sheet {
    /// False if masks cannot hold the steps, and the rest then means nothing.
    pub is_whole: bool,
    /// The cost of a level.
    pub unit: u32,
    /// The cells of entry cost c are at c - 1.
    pub entries: [Column; Self::DEAREST],
    /// Bit c - 1 is set for each cost c above 1 that has a mask.
    pub dearer: u8,
    /// For each bearing, the steps from there that can be taken, each in the row of its end and the column of its
    /// start. The slanted ones count only if `is_slanted`.
    pub gates: [Column; 8],
    /// Whether some straight step is barred.
    pub is_gated: bool,
    pub is_slanted: bool,
    /// The same for each cell: its entry cost, and its bearings.
    pub cells: [[[u8; 32]; 2]; Extent::SIDE as usize],
    /// A slow step takes so many levels more than its cell's entry cost, and is not among the gates. 0 if none is.
    pub delay: u8,
    pub(super) has_leaps: bool,
    /// One, once any sheet of the shelf has been made from a chart.
    pub(super) extras: Vec<Extras>,
}

impl Default for Sheet {
    fn default() -> Self {
        let (masks, cells) = ([Column([0; _]); 8], [[[0; 32]; 2]; _]);
        Self {
            is_whole: false,
            unit: 1,
            entries: masks,
            dearer: 0,
            gates: masks,
            is_gated: false,
            is_slanted: false,
            cells,
            delay: 0,
            has_leaps: false,
            extras: Vec::new(),
        }
    }
}

impl Sheet {
    pub const DEAREST: usize = 8;

    /// Whether a mover's sheet can be drawn straight from its tables.
    #[inline(always)]
    pub fn is_plain(rules: &Rules) -> bool {
        let (tables, [straight, diagonal]) = (rules.tables, rules.tables.weights(rules.layout().grid));
        (tables.cheapest == 1)
            & (usize::from(tables.dearest) <= Self::DEAREST)
            & (straight == diagonal)
            & (rules.size == 1)
            & !tables.exits.has_grades()
            & !rules.uses_links()
            & !rules.exceptions.has_overlay()
            & tables.is_simple
    }
}

/// The gates of a row, from the cells that can be entered on a bearing.
#[inline(always)]
pub(super) fn gate(entered: u32, bearing: Bearing) -> u32 {
    (u64::from(entered) << (1 + Layout::SQUARE_OFFSETS[bearing].x) >> 1) as u32
}

pub(super) struct Drawing<'a>(pub &'a mut Sheet, pub &'a Rules<'a>, pub Extent);

impl Job for Drawing<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self(sheet, rules, extent) = self;
        let (layout, tables, rows) = (rules.layout(), rules.tables, extent.rows as usize % 65);
        let (first, stride, on_board) =
            (layout.index(extent.corner), layout.stride(), extent.on_board(layout, 0));
        (sheet.unit, sheet.dearer, sheet.is_gated) = (tables.profile.straight.into(), 0, false);
        (sheet.is_whole, sheet.delay, sheet.has_leaps) = (true, 0, false);
        sheet.is_slanted = layout.grid != Grid::Square4;
        sheet.cells[..rows].fill([[0; 32], [0x0f; 32]]);
        // This one is always read, even if no terrain costs 1.
        sheet.entries[0].0.fill(0);
        for class in ones(tables.in_use[0]) {
            let cost = usize::from(tables.costs[class]);
            let column = &mut sheet.entries[cost - 1].0;
            for (y, (row, [entries, _])) in column[..rows].iter_mut().zip(&mut sheet.cells).enumerate() {
                let is_class = L::read_bytes(&tables.classes[first + y * stride..])
                    .equal_bytes(L::splat_byte(class as u8));
                *row = is_class.byte_bits() & on_board;
                *entries = L::read_bytes(entries).or(is_class.and(L::splat_byte(cost as u8))).to_bytes();
            }
            column[rows..rows + 32].fill(0);
            sheet.dearer |= 1 << (cost - 1) & !1;
        }
        let barred = &tables.exits.barred;
        if barred.is_empty() {
            sheet.gates[..4].iter_mut().for_each(|column| column.0[..Extent::SIDE as usize].fill(!0));
        }
        for bearing in if barred.is_empty() { 4 } else { 0 }..if sheet.is_slanted { 8 } else { 4 } {
            let Pos { x: dx, y: dy } = Layout::SQUARE_OFFSETS[bearing];
            let (from, leaving) = (
                layout.index(extent.corner + Pos::new(dx, dy)),
                L::splat_byte(1 << Layout::opposite_bearing(bearing)),
            );
            let (column, bit) = (&mut sheet.gates[bearing].0, L::splat_byte(1 << bearing));
            let adjoining = extent.adjoining(layout, bearing).map(L::from_bits);
            for y in 0..rows {
                let mut open = adjoining[y % 2];
                if !barred.is_empty() {
                    open = open.without(
                        L::read_bytes(&barred[from + y * stride..]).and(leaving).equal_bytes(leaving),
                    );
                }
                column[y] = gate(open.byte_bits(), bearing);
                sheet.is_gated |= bearing < 4 && !open.byte_bits() & on_board != 0;
                sheet.cells[y][1] =
                    L::read_bytes(&sheet.cells[y][1]).without(bit).or(open.and(bit)).to_bytes();
            }
        }
    }
}
