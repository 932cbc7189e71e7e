//! Where the jumps from one cell land.

use super::JumpStops;
use super::gait::{ANY, Gait, Place};
use super::lines::{BAND, Lines, Spot};
use crate::cpu::{Job, Lanes};
use crate::grid::{Direction, Layout, Pos, ones};
use crate::rules::Rules;

const OFFSETS: [Pos; 8] = Layout::SQUARE_OFFSETS;

/// A lead lands in every row whose number is a multiple of this, and goes on if the search comes back to it.
/// Where it lands must not depend on where it began, or jumps that overlap could not be ranked.
const PAUSE: i32 = 128;
const MOST_LANDINGS: usize = 4 + 4 * (2 * PAUSE as usize + 1);

#[derive(Clone, Copy, Default)]
pub struct Landing {
    pub place: Place,
    pub g: u32,
}

pub type Landings = [Landing; MOST_LANDINGS + 1];
pub const NO_LANDINGS: Landings = [Landing { place: Place::ORIGIN, g: 0 }; _];

/// The landings so far. One that is not wanted is written all the same, and then written over.
struct Found<'a>(&'a mut Landings, usize);

impl Found<'_> {
    #[inline(always)]
    fn add_if(&mut self, wanted: bool, place: Place, g: u32) {
        self.0[self.1] = Landing { place, g };
        self.1 += usize::from(wanted);
    }
}

/// If `$folds`, gives each of the four values its own copy of the code, with the constants folded in.
macro_rules! folded {
    ($folds:expr, $value:expr, |$name:ident| $body:expr) => {
        folded!($folds, $value, |$name| $body, 0 1 2 3)
    };
    ($folds:expr, $value:expr, |$name:ident| $body:expr, $($constant:literal)*) => {
        match $value {
            $($constant if $folds => {
                let $name = $constant;
                $body
            })*
            $name => $body,
        }
    };
}

pub struct Leaps<'a> {
    layout: Layout,
    /// The rules, if there are units to heed.
    crowd: Option<&'a Rules<'a>>,
    lines: [Lines<'a>; 4],
    goal: Pos,
    gait: Gait,
}

impl<'a> Leaps<'a> {
    /// Jumps that see no farther than `radius` from the start. They must not begin beyond that.
    #[inline(never)]
    pub fn new(rules: &'a Rules<'a>, stops: &'a JumpStops, goal: Pos, gait: Gait, radius: u32) -> Self {
        let mut leaps = Self::aimless(rules.layout(), stops);
        (leaps.crowd, leaps.goal, leaps.gait) = (rules.heeds_units.then_some(rules), goal, gait);
        leaps.lines.iter_mut().for_each(|lines| lines.limit(rules.start, radius));
        leaps
    }

    /// For jumps that heed no unit, cost nothing and never meet a goal.
    #[inline(never)]
    pub fn aimless(layout: &Layout, stops: &'a JumpStops) -> Self {
        let lines = [
            Lines::new(layout, stops, 0),
            Lines::new(layout, stops, 1),
            Lines::new(layout, stops, 2),
            Lines::new(layout, stops, 3),
        ];
        let (goal, gait) = (Pos::new(-0x8000, -0x8000), Gait::new(layout.grid, [0; 2]));
        Self { layout: *layout, crowd: None, lines, goal, gait }
    }

    /// The passable cells in line beside `pos`, in each straight direction.
    pub fn clear_round(&self, pos: Pos) -> [u32; 4] {
        assert!(self.layout.contains(pos));
        let mut clear = [0; 4];
        for (clear, lines) in clear.iter_mut().zip(&self.lines) {
            let (mut spot, mut lands) = (lines.spot(pos), true);
            while lands {
                let steps;
                // SAFETY: a jump lands on the board.
                (steps, lands) = unsafe { lines.jump(spot) };
                spot.progress += steps;
            }
            *clear = spot.progress - lines.spot(pos).progress - 1;
        }
        clear
    }

    /// The landings from a place that was reached at the cost `g`. No two are on one cell.
    /// `folds` is a constant that trades size for speed.
    #[inline(always)]
    pub fn from<'l, L: Lanes>(
        &self,
        place: Place,
        g: u32,
        folds: bool,
        landings: &'l mut Landings,
    ) -> &'l mut [Landing] {
        let pos = place.pos();
        assert!(self.layout.contains(pos));
        let (mut found, ways) = (Found(landings, 0), self.ways(pos, place.direction()));
        // SAFETY: `pos` is on the board.
        unsafe {
            for direction in ones(ways & if self.gait.is_four_way { 0x03 } else { 0x0f }) {
                folded!(folds, direction % 4, |side| self.straight(pos, g, side, &mut found));
            }
            if self.gait.is_four_way {
                for direction in ones(ways >> 2 & 3) {
                    self.upright::<L>(pos, g, 2 + direction % 2, &mut found);
                }
            } else {
                for direction in ones(ways >> 4) {
                    folded!(folds, direction % 4, |corner| self.diagonal::<L>(
                        pos,
                        g,
                        4 + corner,
                        &mut found
                    ));
                }
            }
        }
        let Found(room, len) = found;
        &mut room[..len]
    }

    /// One bit for each direction that the default path may take next. After any other, the same cell is reached
    /// for less without this one, or for as much by a step that is earlier in the tie order.
    #[inline(always)]
    fn ways(&self, pos: Pos, came: Direction) -> u64 {
        if came == ANY {
            return 0xff;
        }
        let rows = self.lines[1].facing(1);
        if let Some(rules) = self.crowd
            && rows.is_crowded(rows.spot(pos))
        {
            return if rules.blocker(pos).is_some() { 0 } else { 0xff };
        }
        if came >= 4 {
            return 1 << came | 1 << (came % 2) | 1 << (came / 2);
        }
        if came >= 2 && self.gait.is_four_way {
            return 1 << came | 0x03;
        }
        let (lines, mut ways) = (&self.lines[came], 1 << came);
        for (side, forced) in ((came & 2) ^ 2..).zip(lines.wall_ends(lines.spot(pos))) {
            ways |= u64::from(forced) * (1 << side | 1 << (2 * came.max(side) + came.min(side)));
        }
        ways
    }

    #[inline(always)]
    unsafe fn straight(&self, from: Pos, g: u32, direction: Direction, found: &mut Found) {
        let (lines, ahead, to_goal) =
            (self.lines[direction].facing(direction), OFFSETS[direction], self.goal - from);
        let (mut steps, mut lands) = unsafe { lines.jump(lines.spot(from)) };
        // A goal that lies behind wraps round to a great many steps.
        let goal_steps = (to_goal.x * ahead.x + to_goal.y * ahead.y) as u32;
        if to_goal.x * ahead.y + to_goal.y * ahead.x == 0 && goal_steps < steps {
            (steps, lands) = (goal_steps, true);
        }
        found.add_if(
            lands,
            Place::new(from, direction).moved(direction, steps),
            g + steps * self.gait.straight,
        );
    }

    /// The lead of square4. It is to the two ways along a row what a diagonal is to its two sides.
    #[inline(always)]
    unsafe fn upright<L: Lanes>(&self, from: Pos, g: u32, direction: Direction, found: &mut Found) {
        let (column, rise) = (self.lines[direction].facing(direction), OFFSETS[direction].y);
        let (steps, lands) = unsafe { column.jump(column.spot(from)) };
        let pause = until_pause(from.y, rise, (self.goal.y - from.y) * rise);
        let (length, straight) = (pause.min(steps), self.gait.straight);
        for done in (0..length - 1).step_by(BAND as usize) {
            let passed = !(!0u32 << (length - 1 - done).min(BAND)) as u8;
            self.branch::<L>(0, from, g, direction, (done, passed), found);
            self.branch::<L>(1, from, g, direction, (done, passed), found);
        }
        let end = Place::new(from, direction).moved(direction, length);
        found.add_if(lands | (pause < steps), end, g + length * straight);
    }

    /// Jumps along the rows that an upright lead has `passed` since it was so many steps `done`.
    #[inline(always)]
    fn branch<L: Lanes>(
        &self,
        side: Direction,
        from: Pos,
        g: u32,
        lead: Direction,
        (done, passed): (u32, u8),
        found: &mut Found,
    ) {
        let (rows, rise) = (self.lines[side].facing(side), OFFSETS[lead].y);
        let spot = rows.spot(Pos::new(from.x, from.y + done as i32 * rise));
        rows.band(spot, rise > 0).jump_from::<L>(
            passed,
            false,
            #[inline(always)]
            |bit, end| {
                let (step, steps) = (done + bit + 1, end - spot.progress);
                let place = Place::new(from, side).moved(lead, step).moved(side, steps);
                found.add_if(true, place, g + (step + steps) * self.gait.straight);
            },
        );
    }

    /// The lead of square8. It jumps straight from each cell on the way without landing there.
    #[inline(always)]
    unsafe fn diagonal<L: Lanes>(&self, from: Pos, g: u32, direction: Direction, found: &mut Found) {
        let (ahead, to_goal, Gait { straight, diagonal, .. }) =
            (OFFSETS[direction], self.goal - from, self.gait);
        let mut length = until_pause(from.y, ahead.y, (to_goal.x * ahead.x).min(to_goal.y * ahead.y));
        let sides = [direction % 2, direction / 2];
        let lines = &[self.lines[sides[0]].facing(sides[0]), self.lines[sides[1]].facing(sides[1])];
        let (spots, rises) = ([lines[0].spot(from), lines[1].spot(from)], [ahead.y, ahead.x]);
        let after = |side: usize, steps: u32| Spot {
            progress: spots[side].progress + steps,
            line: spots[side].line + steps as i32 * rises[side],
        };
        let (mut most, mut done) = (length.min(lines[0].room(spots[0])).min(lines[1].room(spots[1])), 0);
        loop {
            let bands =
                [lines[0].band(after(0, done), rises[0] > 0), lines[1].band(after(1, done), rises[1] > 0)];
            if self.crowd.is_some()
                && let crowded @ 1.. = bands[0].crowded::<L>()
            {
                length = length.min(done + crowded.trailing_zeros() + 1);
                most = most.min(length);
            }
            let open =
                (bands[0].hindered::<L>() | bands[1].hindered::<L>()).trailing_zeros().min(most - done);
            let passed = !(!0u32 << open.min(length - 1 - done)) as u8;
            let mut land = |side: usize, bit: u32, end: u32| {
                let step = done + bit + 1;
                let steps = end - spots[side].progress - step;
                let place = Place::new(from, sides[side]).moved(direction, step).moved(sides[side], steps);
                found.add_if(true, place, g + step * diagonal + steps * straight);
            };
            bands[0].jump_from::<L>(
                passed,
                true,
                #[inline(always)]
                |bit, end| land(0, bit, end),
            );
            bands[1].jump_from::<L>(
                passed,
                true,
                #[inline(always)]
                |bit, end| land(1, bit, end),
            );
            done += open;
            if open < BAND || done == most {
                let end = Place::new(from, direction).moved(direction, done);
                return found.add_if(done == length, end, g + done * diagonal);
            }
        }
    }
}

/// The steps of a lead from row `y` to its next pause. It also lands where it comes level with the goal, if that
/// is ahead, so the jumps that branch from it need not look for the goal.
#[inline(always)]
fn until_pause(y: i32, rise: i32, level_at: i32) -> u32 {
    (((-rise * y - 1) & (PAUSE - 1)) as u32).min((level_at - 1) as u32) + 1
}

/// Visits each jump point that aimless leaps from one place land on, following every lead to its end.
/// It gives the number of times that a lead paused.
pub struct Reach<'a> {
    pub leaps: &'a Leaps<'a>,
    pub from: Place,
    pub landings: &'a mut Landings,
    pub visit: &'a mut dyn FnMut(Place),
}

impl Job for Reach<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self) -> usize {
        let (mut leads, mut waiting, mut pauses) = ([self.from; 4], 1, 0);
        while waiting > 0 {
            waiting -= 1;
            for &mut Landing { place, .. } in self.leaps.from::<L>(leads[waiting], 0, false, self.landings) {
                if self.leaps.gait.is_lead(place.direction()) {
                    (leads[waiting], waiting, pauses) = (place, waiting + 1, pauses + 1);
                } else {
                    (self.visit)(place);
                }
            }
        }
        pauses
    }
}
