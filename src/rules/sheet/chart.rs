//! The steps of an extent as planes of costs, a byte each, under any rules.

use super::{Extent, Mask};
use crate::cpu::{Job, Lanes};
use crate::grid::{Bearing, Block, Grid, Layout, Pos};
use crate::rules::exits::{ASK, GRADE_BITS};
use crate::rules::{Rules, Step};

/// The level of a step that is barred or too dear to tell, and of a cell that has not been reached.
pub const NO_LEVEL: u8 = u8::MAX;

/// A byte for each of 32 cells in a row.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Line(pub [u8; 32]);

impl Line {
    pub const NONE: Self = Self([NO_LEVEL; 32]);

    #[inline(always)]
    pub fn bytes(lines: &[Self]) -> &[u8] {
        // SAFETY: a line is its bytes, with no padding.
        unsafe { std::slice::from_raw_parts(lines.as_ptr().cast(), size_of_val(lines)) }
    }
}

/// A link that starts in the extent.
#[derive(Clone, Copy)]
pub struct Leap {
    pub from: Pos,
    pub to: Pos,
    pub levels: u8,
    pub exhausts: bool,
}

/// Costs are counted in levels. Units are left out.
#[derive(Default)]
pub struct Chart {
    pub extent: Extent,
    pub bearings: usize,
    /// For each row, for each bearing: the levels that it takes to enter each cell from there. No step comes from
    /// a column outside the extent. With a turn, as many again follow for the steps that exhaust.
    pub(super) lines: Vec<Line>,
    /// Whether it is for a budget on which exhaustion or the last step can act.
    pub has_turn: bool,
    /// The positions that cover terrain which is only crossed.
    pub pass_only: Mask,
    /// By their starts: lowest y, then x. On a board with floors, the stairway has them.
    pub leaps: Vec<Leap>,
    /// The cost of a level.
    pub unit: u32,
    /// The levels that leaving a zone takes.
    pub zone_levels: u8,
    /// No step or leap takes fewer.
    pub least_levels: u8,
    /// A step that is no whole number of levels is left out, as is a leap past the limit. None costs less.
    pub least_omitted: u64,
    /// No step, with what it takes to leave a zone, is the sum of more than four such costs.
    pub dearest_part: u64,
}

impl Chart {
    /// With more, a sweep would gain nothing on a search by single cells.
    pub const MOST_LEAPS: usize = 128;

    pub fn lines_for(grid: Grid, extent: Extent) -> usize {
        extent.words() * if grid == Grid::Square4 { 4 } else { 8 }
    }

    /// The lines of the ordinary steps, and those of the steps that exhaust, which may be none.
    #[inline(always)]
    pub fn lines(&self) -> (&[Line], &[Line]) {
        self.lines.split_at(self.extent.words() * self.bearings)
    }

    pub fn line_room(&self) -> usize {
        self.lines.capacity()
    }

    /// The most levels that stay within a budget.
    #[inline(always)]
    pub fn levels(&self, budget: u32) -> u32 {
        if self.unit == 1 { budget } else { budget / self.unit }
    }

    #[inline(always)]
    fn line(&self, y: usize, bearing: Bearing) -> usize {
        (y * self.bearings + bearing) * self.extent.row_words()
    }

    /// The levels of the ordinary step into a cell.
    #[inline]
    pub fn step(&self, pos: Pos, bearing: Bearing) -> u8 {
        let Pos { x, y } = pos - self.extent.corner;
        Line::bytes(&self.lines)[32 * self.line(y as usize, bearing) + x as usize]
    }

    pub(super) fn step_mut(&mut self, pos: Pos, bearing: Bearing) -> &mut u8 {
        let Pos { x, y } = pos - self.extent.corner;
        let line = self.line(y as usize, bearing) + x as usize / 32;
        &mut self.lines[line].0[x as usize % 32]
    }

    /// The same among the steps that exhaust, or with no turn among the ordinary ones.
    pub(super) fn last_mut(&mut self, pos: Pos, bearing: Bearing) -> &mut u8 {
        self.step_mut(pos + Pos::new(0, if self.has_turn { self.extent.rows as i32 } else { 0 }), bearing)
    }

    #[inline(never)]
    fn count(&mut self, cost: u64) -> u8 {
        self.dearest_part = self.dearest_part.max(cost);
        let (levels, rest) = if self.unit == 1 {
            (cost, 0)
        } else {
            (cost / u64::from(self.unit), cost % u64::from(self.unit))
        };
        if rest == 0 || levels >= NO_LEVEL.into() {
            return levels.min(NO_LEVEL.into()) as u8;
        }
        self.least_omitted = self.least_omitted.min(cost);
        NO_LEVEL
    }

    /// Picks the unit, and draws the leaps.
    #[inline(never)]
    fn begin(&mut self, rules: &Rules, extent: Extent) {
        let (layout, tables) = (rules.layout(), rules.tables);
        let (block, zone_cost) =
            (layout.clip(extent.block(), extent.corner), rules.profile().zone_leave_cost);
        // Every floor has the same unit.
        let links = || {
            let links =
                layout.over_and_under(block, 0).flat_map(|block| rules.board.links.leaving_block(block));
            links.filter(|link| rules.uses_links() && layout.holds(rules.block(link.near())))
        };
        let prices = tables.classes_in_use().flat_map(|class| tables.prices()[class]);
        let overlay =
            layout.over_and_under(block, 0).flat_map(|block| rules.exceptions.overlay_within(block));
        let climb_cost = if layout.has_floors() { rules.profile().climb_cost } else { 0 };
        let extras = overlay.filter_map(|(_, extra)| extra).chain([climb_cost]);
        let (edges, weights) = (&rules.profile().edges, tables.weights(layout.grid));
        let entries =
            rules.profile().edge_entries().flat_map(|entry| weights.map(|weight| weight * u32::from(entry)));
        let extras = extras.chain(entries).chain(edges.iter().map(|(_, crossing)| crossing.extra));
        let costs = prices.chain(tables.exits.surcharges).chain(extras).chain(links().map(|link| link.cost));
        // What is too dear to tell in any unit has no say in it.
        let dearest = tables.cheapest_step(layout.grid).saturating_mul(NO_LEVEL.into());
        self.unit = costs.chain([zone_cost]).filter(|&cost| cost < dearest).fold(0, common_divisor).max(1);
        (self.extent, self.least_omitted, self.dearest_part) = (extent, u64::MAX, 0);
        self.bearings = if layout.grid == Grid::Square4 { 4 } else { 8 };
        self.lines.resize(Self::lines_for(layout.grid, extent), Line::NONE);
        // Until they are parted from the rest, the steps that exhaust are only flagged.
        self.lines.resize(self.lines.len() << usize::from(self.has_turn), Line([0; 32]));
        self.pass_only = Mask::EMPTY;
        if !rules.profile().pass_only.is_empty() {
            let terrain = |pos| rules.board.terrain.ids()[layout.index(pos)];
            for cell in block.cells().filter(|&pos| rules.profile().is_pass_only(terrain(pos))) {
                extent.paint(&mut self.pass_only, rules.positions_covering(Block::square(cell, 1)));
            }
        }
        self.zone_levels = self.count(zone_cost.into());
        self.least_levels = self.levels(tables.cheapest_step(layout.grid)).clamp(1, NO_LEVEL.into()) as u8;
        self.leaps.clear();
        for link in links().take_while(|_| !layout.has_floors()) {
            let ground = Rules { step_limit: u64::MAX, ..*rules };
            let Ok(Step { cost, exhausts }) = ground.link(link.far(), link) else { continue };
            match self.count(cost) {
                NO_LEVEL => {}
                _ if self.leaps.len() == Self::MOST_LEAPS => {
                    self.least_omitted = self.least_omitted.min(cost)
                }
                levels => {
                    self.leaps.push(Leap {
                        from: link.near(),
                        to: link.far(),
                        levels,
                        exhausts: exhausts && self.has_turn,
                    });
                    self.least_levels = self.least_levels.min(levels);
                }
            }
        }
    }

    /// Mends by the step function the steps into the cells that are `doubtful`, or near the overlay.
    #[inline(never)]
    fn mend(&mut self, rules: &Rules, doubtful: &mut Mask) {
        let (rules, layout, extent) =
            (&Rules { size: 1, step_limit: u64::MAX, ..*rules }, rules.layout(), self.extent);
        let block = layout.clip(extent.block(), extent.corner);
        for (pos, extra) in rules.exceptions.overlay_within(block).filter(|&(pos, _)| block.contains(pos)) {
            let Some(extra) = extra else {
                // A closed cell may be a corner of the steps round it.
                extent.paint(doubtful, Block::square(pos, 1).grown(i32::from(layout.grid == Grid::Square8)));
                continue;
            };
            let extra = self.count(extra.into());
            for bearing in 0..self.bearings {
                let step = self.step_mut(pos, bearing);
                *step = step.saturating_add(extra);
            }
        }
        for to in extent.cells(doubtful).filter(|&to| block.contains(to)) {
            for (direction, (&offset, &bearing)) in
                layout.offsets(to).iter().zip(layout.bearings(to)).enumerate()
            {
                let step = block
                    .contains(to + offset)
                    .then(|| rules.step(to + offset, to, layout.opposite(direction)))
                    .and_then(Result::ok);
                if self.has_turn && step.is_some_and(|step| step.exhausts) {
                    *self.last_mut(to, bearing.into()) = !0;
                }
                *self.step_mut(to, bearing.into()) = step.map_or(NO_LEVEL, |step| self.count(step.cost));
            }
        }
    }

    /// Bars the positions where a large mover would stand across a wall.
    #[inline(never)]
    fn bar_straddling(&mut self, rules: &Rules) {
        let (layout, extent, mut doubtful) = (rules.layout(), self.extent, Mask::EMPTY);
        let block = layout.clip(extent.block(), extent.corner);
        for pos in block.cells().filter(|&pos| rules.tables.exits.barred[layout.index(pos)] & 0x0f != 0) {
            extent.paint(&mut doubtful, rules.positions_covering(Block::square(pos, 1)));
        }
        for pos in extent.cells(&doubtful) {
            let is_open = (0..self.bearings).any(|bearing| *self.step_mut(pos, bearing) != NO_LEVEL);
            if is_open && rules.straddles_wall(pos) {
                (0..self.bearings).for_each(|bearing| *self.step_mut(pos, bearing) = NO_LEVEL);
            }
        }
    }
}

/// The chart has room for its lines and leaps. The last field says whether it is for a turn.
pub(super) struct Drawing<'a>(pub &'a mut Chart, pub &'a Rules<'a>, pub Extent, pub bool);

impl Job for Drawing<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let (Self(chart, rules, extent, has_turn), mut doubtful) = (self, Mask::EMPTY);
        chart.has_turn = has_turn;
        chart.begin(rules, extent);
        for word in 0..extent.row_words() {
            draw_entries::<L>(chart, rules, word);
            draw_exits::<L>(chart, rules, word, &mut doubtful);
        }
        chart.mend(rules, &mut doubtful);
        if rules.size > 1 {
            enlarge::<L>(chart, rules.size as usize);
            if !rules.board.edges.is_empty() {
                chart.bar_straddling(rules);
            }
        }
        let (ordinary, exhausting) = chart.lines.split_at_mut(extent.words() * chart.bearings);
        for (ordinary, exhausting) in ordinary.iter_mut().zip(exhausting) {
            let (levels, flags) = (L::read_bytes(&ordinary.0), L::read_bytes(&exhausting.0));
            (ordinary.0, exhausting.0) =
                (levels.or(flags).to_bytes(), levels.or(L::splat(!0).without(flags)).to_bytes());
        }
    }
}

/// Draws the regular steps of one word of each row, on the first straight bearing and the first slanted one.
#[inline(always)]
fn draw_entries<L: Lanes>(chart: &mut Chart, rules: &Rules, word: usize) {
    let (layout, tables, extent) = (rules.layout(), rules.tables, chart.extent);
    let (first, on_board) =
        (layout.index(extent.corner) + 32 * word, L::from_bits(extent.on_board(layout, word)));
    for (slant, bearing) in (0..chart.bearings).step_by(4).enumerate() {
        let (line, lines_a_row) = (chart.line(0, bearing) + word, chart.line(1, 0));
        let rows = extent.rows as usize;
        chart.lines[line..].iter_mut().step_by(lines_a_row).take(rows).for_each(|line| *line = Line::NONE);
        for class in tables.classes_in_use().filter(|_| !on_board.is_zero()) {
            let levels = L::splat_byte(!chart.count(tables.prices()[class][slant].into())).and(on_board);
            for (y, line) in chart.lines[line..].iter_mut().step_by(lines_a_row).take(rows).enumerate() {
                let is_class = L::read_bytes(&tables.classes[first + y * layout.stride()..])
                    .equal_bytes(L::splat_byte(class as u8));
                line.0 = L::read_bytes(&line.0).without(is_class.and(levels)).to_bytes();
            }
        }
    }
}

/// Draws each bearing from those two, with its bars and surcharges.
#[inline(always)]
fn draw_exits<L: Lanes>(chart: &mut Chart, rules: &Rules, word: usize, doubtful: &mut Mask) {
    let (layout, exits, extent) = (rules.layout(), &rules.tables.exits, chart.extent);
    let surcharges =
        exits.surcharges.map(|surcharge| if surcharge == 0 { 0 } else { chart.count(surcharge.into()) });
    let (on_board, last_word) = (extent.on_board(layout, word), word + 1 == extent.row_words());
    for bearing in (0..chart.bearings).rev() {
        let offset = Layout::SQUARE_OFFSETS[bearing];
        let (from, leaving) = (
            layout.index(extent.corner + offset) + 32 * word,
            L::splat_byte(1 << Layout::opposite_bearing(bearing)),
        );
        let from_outside = u32::from(offset.x < 0 && word == 0) | u32::from(offset.x > 0 && last_word) << 31;
        let shut = extent.adjoining(layout, bearing).map(|adjoining| L::from_bits(!adjoining | from_outside));
        for y in 0..extent.rows as usize {
            let mut levels = L::read_bytes(&chart.lines[chart.line(y, bearing & 4) + word].0).or(shut[y % 2]);
            if !exits.is_empty() && on_board != 0 {
                let has = |layer: &[u8]| {
                    L::read_bytes(&layer[from + y * layout.stride()..]).and(leaving).equal_bytes(leaving)
                };
                levels = levels.or(has(&exits.barred));
                if let Some([low, middle, high]) = exits.grades() {
                    let bits: [L; GRADE_BITS] = [has(low), has(middle), has(high)];
                    if !bits[0].or(bits[1]).or(bits[2]).is_zero() {
                        let mut grades = L::splat(0);
                        for (place, bit) in bits.iter().enumerate() {
                            grades = grades.or(bit.and(L::splat_byte(1 << place)));
                        }
                        for (grade, &surcharge) in surcharges.iter().enumerate().take(ASK).skip(1) {
                            levels = levels.plus_bytes(
                                grades.equal_bytes(L::splat_byte(grade as u8)).and(L::splat_byte(surcharge)),
                            );
                        }
                        doubtful.0[y * extent.row_words() + word] |=
                            grades.equal_bytes(L::splat_byte(ASK as u8)).byte_bits();
                    }
                }
            }
            let line = chart.line(y, bearing) + word;
            chart.lines[line].0 = levels.to_bytes();
        }
    }
}

/// A large mover pays for the dearest of its cells' steps, and a barred one is dearer than any.
#[inline(always)]
fn enlarge<L: Lanes>(chart: &mut Chart, size: usize) {
    let (words, lines_a_row, len) = (chart.extent.row_words(), chart.line(1, 0), chart.lines().0.len());
    for (_, first) in
        (1..size).flat_map(|round| (0..=usize::from(chart.has_turn)).map(move |half| (round, half * len)))
    {
        let lines = &mut chart.lines[first..first + len];
        for place in 0..lines.len() {
            let here = L::read_bytes(&lines[place].0);
            let after = if (place + 1) % words == 0 { &Line::NONE } else { &lines[place + 1] };
            lines[place].0 = here.max_bytes(here.bytes_down(L::read_bytes(&after.0))).to_bytes();
        }
        for place in 0..lines.len() {
            let below = lines.get(place + lines_a_row).unwrap_or(&Line::NONE);
            lines[place].0 = L::read_bytes(&lines[place].0).max_bytes(L::read_bytes(&below.0)).to_bytes();
        }
    }
}

fn common_divisor(a: u32, b: u32) -> u32 {
    match a {
        0 => b,
        1 => 1,
        _ => common_divisor(b % a, a),
    }
}
