//! Where the jumps from one cell land, under the strict corner rule.

use super::JumpStops;
use super::lines::{BAND, Lines, Spot};
use crate::cpu::{Job, Lanes};
use crate::grid::ones;
use crate::grid::{Direction, Layout, Pos};
use crate::memory::{Allocated, Fallible};
use crate::rules::{IMPASSABLE, Rules};

const OFFSETS: [Pos; 8] = Layout::SQUARE_OFFSETS;
/// The start's direction: it is left every way.
pub const ANY: Direction = 8;

/// A diagonal lands after this many steps, and goes on from there if the search comes back to it.
const LONGEST_DIAGONAL: i32 = 64;
const MOST_LANDINGS: usize = 4 + 4 * (2 * LONGEST_DIAGONAL as usize + 1);

const DIRECTION_SHIFT: u32 = 29;

#[derive(Clone, Copy, Default)]
pub struct Landing {
    /// The cell's key, and in the top bits the direction of the last step.
    place: u32,
    pub g: u32,
}

impl Landing {
    #[inline(always)]
    pub fn pos(self) -> Pos {
        Pos::from_key(self.place % (1 << DIRECTION_SHIFT))
    }

    #[inline(always)]
    pub fn direction(self) -> Direction {
        (self.place >> DIRECTION_SHIFT) as usize
    }
}

#[derive(Default)]
pub struct Landings(Vec<Landing>);

impl Landings {
    pub const BYTES: usize = (MOST_LANDINGS + 1) * size_of::<Landing>();

    pub fn reserve(&mut self) -> Allocated {
        self.0.grow_to(MOST_LANDINGS + 1, Landing::default())
    }

    #[inline(always)]
    pub fn get(&self, entry: usize) -> Landing {
        self.0[entry]
    }
}

/// The landings so far. One that is not wanted is written all the same, and then written over.
struct Found<'a>(&'a mut [Landing; MOST_LANDINGS + 1], usize);

impl Found<'_> {
    #[inline(always)]
    fn add_if(&mut self, wanted: bool, key: u32, direction: Direction, g: u32) {
        self.0[self.1] = Landing { place: key | (direction as u32) << DIRECTION_SHIFT, g };
        self.1 += usize::from(wanted);
    }
}

/// The key of the cell that is so many steps from another.
#[inline(always)]
fn moved(key: u32, direction: Direction, steps: u32) -> u32 {
    const ROW: i32 = 1 << Pos::KEY_SHIFT;
    const CHANGES: [i32; 8] = [-1, 1, -ROW, ROW, -ROW - 1, -ROW + 1, ROW - 1, ROW + 1];
    key.wrapping_add(steps.wrapping_mul(CHANGES[direction % 8] as u32))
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
    /// What a straight and a diagonal step cost.
    steps: [u32; 2],
}

impl<'a> Leaps<'a> {
    /// The profile has jump stops.
    pub fn new(rules: &'a Rules<'a>, stops: &'a JumpStops, goal: Pos, steps: [u32; 2]) -> Self {
        let crowd = rules.heeds_units.then_some(rules);
        Self { crowd, goal, steps, ..Self::aimless(rules.layout(), stops) }
    }

    /// For jumps that heed no unit, cost nothing and never meet a goal.
    pub fn aimless(layout: &Layout, stops: &'a JumpStops) -> Self {
        let lines = std::array::from_fn(|direction| Lines::new(layout, stops, direction));
        Self { layout: *layout, crowd: None, lines, goal: Pos::new(-0x8000, -0x8000), steps: [0; 2] }
    }

    /// The passable cells in line beside `pos`, in each straight direction.
    pub fn clear_round(&self, pos: Pos) -> [u32; 4] {
        assert!(self.layout.contains(pos));
        self.lines.map(|lines| {
            let mut spot = lines.spot(pos);
            loop {
                // SAFETY: a jump lands on the board.
                let (steps, lands) = unsafe { lines.jump(spot) };
                spot.progress += steps;
                if !lands {
                    return spot.progress - lines.spot(pos).progress - 1;
                }
            }
        })
    }

    /// The landings from `pos`, which was reached at the cost `g` by a step in the direction `came`.
    /// `folds` is a constant that trades size for speed.
    #[inline(always)]
    pub fn from<'l, L: Lanes>(
        &self,
        pos: Pos,
        g: u32,
        came: Direction,
        folds: bool,
        landings: &'l mut Landings,
    ) -> &'l mut [Landing] {
        assert!(self.layout.contains(pos));
        let Some(room) = landings.0.first_chunk_mut() else { return &mut [] };
        let (mut found, ways) = (Found(room, 0), self.ways(pos, came));
        // SAFETY: `pos` is on the board.
        unsafe {
            for direction in ones(ways & 0x0f) {
                folded!(folds, direction % 4, |side| self.straight(pos, g, side, &mut found));
            }
            for direction in ones(ways >> 4) {
                folded!(folds, direction % 4, |corner| self.diagonal::<L>(pos, g, 4 + corner, &mut found));
            }
        }
        let Found(room, len) = found;
        &mut room[..len]
    }

    /// One bit for each direction that a cheapest path may need to take next.
    #[inline(always)]
    fn ways(&self, pos: Pos, came: Direction) -> u64 {
        if came == ANY {
            return 0xff;
        }
        if let Some(rules) = self.crowd
            && rules.board.units.nearby()[self.layout.index(pos)] != 0
        {
            return if rules.blocker(pos).is_some() { 0 } else { 0xff };
        }
        if came >= 4 {
            return 1 << came | 1 << (came % 2) | 1 << (came / 2);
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
        found.add_if(lands, moved(from.key(), direction, steps), direction, g + steps * self.steps[0]);
    }

    /// Jumps straight from each cell on the way without landing there. It lands where it comes level with the
    /// goal, so those jumps need not look for it.
    #[inline(always)]
    unsafe fn diagonal<L: Lanes>(&self, from: Pos, g: u32, direction: Direction, found: &mut Found) {
        let (ahead, to_goal, [straight, diagonal]) = (OFFSETS[direction], self.goal - from, self.steps);
        let level_at = (to_goal.x * ahead.x).min(to_goal.y * ahead.y);
        let length = if level_at > 0 { level_at.min(LONGEST_DIAGONAL) } else { LONGEST_DIAGONAL };
        let length = self.crowd.map_or(length, |rules| until_crowded(rules, from, ahead, length)) as u32;
        let sides = [direction % 2, direction / 2];
        let lines = &[self.lines[sides[0]].facing(sides[0]), self.lines[sides[1]].facing(sides[1])];
        let (spots, rises) = (lines.map(|lines| lines.spot(from)), [ahead.y, ahead.x]);
        let after = |side: usize, steps: u32| Spot {
            progress: spots[side].progress + steps,
            line: spots[side].line + steps as i32 * rises[side],
        };
        let (most, mut done) = (length.min(lines[0].room(spots[0])).min(lines[1].room(spots[1])), 0);
        loop {
            let bands = [0, 1].map(|side| lines[side].band(after(side, done), rises[side] > 0));
            let open =
                (bands[0].hindered::<L>() | bands[1].hindered::<L>()).trailing_zeros().min(most - done);
            let passed = !(!0u32 << open.min(length - 1 - done)) as u8;
            let mut land = |side: usize, bit: u32, end: u32| {
                let step = done + bit + 1;
                let steps = end - spots[side].progress - step;
                let key = moved(moved(from.key(), direction, step), sides[side], steps);
                found.add_if(true, key, sides[side], g + step * diagonal + steps * straight);
            };
            bands[0].jump_from::<L>(
                passed,
                #[inline(always)]
                |bit, end| land(0, bit, end),
            );
            bands[1].jump_from::<L>(
                passed,
                #[inline(always)]
                |bit, end| land(1, bit, end),
            );
            done += open;
            if open < BAND || done == most {
                let key = moved(from.key(), direction, done);
                return found.add_if(done == length, key, direction, g + done * diagonal);
            }
        }
    }
}

/// The steps along a diagonal to the first cell that is impassable or near a unit, up to `most`.
#[inline(never)]
fn until_crowded(Rules { tables, board, .. }: &Rules, from: Pos, ahead: Pos, most: i32) -> i32 {
    let ends = |&steps: &i32| {
        let index = board.layout.index(from + Pos::new(ahead.x * steps, ahead.y * steps));
        tables.classes[index] == IMPASSABLE || board.units.nearby()[index] != 0
    };
    (1..most).find(ends).unwrap_or(most)
}

/// Visits each jump point that aimless leaps from one cell land on, following every diagonal to its end.
pub struct Reach<'a> {
    pub leaps: &'a Leaps<'a>,
    pub pos: Pos,
    pub came: Direction,
    pub landings: &'a mut Landings,
    pub visit: &'a mut dyn FnMut(Pos, Direction) -> Allocated,
}

impl Job for Reach<'_> {
    type Output = Allocated;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Allocated {
        let (mut diagonals, mut waiting) = ([(self.pos, self.came); 4], 1);
        while waiting > 0 {
            waiting -= 1;
            let (pos, came) = diagonals[waiting];
            for landing in self.leaps.from::<L>(pos, 0, came, false, self.landings) {
                if landing.direction() < 4 {
                    (self.visit)(landing.pos(), landing.direction())?;
                } else {
                    (diagonals[waiting], waiting) = ((landing.pos(), landing.direction()), waiting + 1);
                }
            }
        }
        Ok(())
    }
}
