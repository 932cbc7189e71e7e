//! Estimates of the cost between a position and a goal.

use super::Rules;
use crate::board::Link;
use crate::grid::{Grid, Layout, Pos};

/// How A* estimates the cost to the goal. A named one is scaled by the board's cheapest straight step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heuristic {
    /// Picked for the map, and always admissible.
    #[default]
    Auto,
    /// dx + dy.
    Manhattan,
    /// The straight line.
    Euclidean,
    /// The greater of dx and dy.
    Chebyshev,
    /// Diagonal steps, then straight ones, at the profile's weights.
    Octile,
    /// No estimate, which is Dijkstra's search.
    None,
}

/// Past this many links, reading them all would cost a short query more than an estimate saves it. A long one reads
/// as many as it would else visit cells.
const LINKS_WORTH_READING: usize = 256;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// `long` x the greater of dx and dy + `short` x the lesser.
    Axes,
    /// `long` x the steps between hexes.
    Hex,
    /// `long` x the straight line.
    Line,
}

#[derive(Clone, Copy)]
pub struct Estimate {
    layout: Layout,
    /// Its column.
    goal: Pos,
    shape: Shape,
    long: i64,
    short: i64,
    /// The least that a path through a link can cost.
    ceiling: u64,
    slack: u64,
}

impl Estimate {
    /// An estimate that never falls by more than a step costs, so that A* with it is exact.
    #[inline]
    pub fn lower_bound(rules: &Rules, goal: Pos) -> Self {
        let estimate = Self::by_steps(rules, goal);
        if rules.uses_links() { estimate.with_links(rules, rules.start, false) } else { estimate }
    }

    /// The same for the cost from the start, for a search back toward it from about as far as `origin`.
    pub fn from_start(rules: &Rules, origin: Pos) -> Self {
        let estimate = Self::by_steps(rules, rules.start);
        if rules.uses_links() { estimate.with_links(rules, origin, true) } else { estimate }
    }

    #[inline]
    fn by_steps(rules: &Rules, goal: Pos) -> Self {
        let (straight, diagonal) = cheapest_steps(rules);
        let (shape, long, short) = match rules.layout().grid {
            Grid::Square4 => (Shape::Axes, straight, straight),
            Grid::Square8 => (Shape::Axes, straight.min(diagonal), (diagonal - straight).clamp(0, straight)),
            _ => (Shape::Hex, straight, 0),
        };
        let goal = rules.layout().column(goal);
        Self { layout: *rules.layout(), goal, shape, long, short, ceiling: u64::MAX, slack: 0 }
    }

    pub fn zero(rules: &Rules) -> Self {
        Self {
            layout: *rules.layout(),
            goal: Pos::default(),
            shape: Shape::Axes,
            long: 0,
            short: 0,
            ceiling: u64::MAX,
            slack: 0,
        }
    }

    /// The estimate asked for, and whether A* with it is sure to be exact.
    pub fn named(rules: &Rules, goal: Pos, heuristic: Heuristic) -> (Self, bool) {
        let (straight, diagonal) = cheapest_steps(rules);
        let (shape, short) = match heuristic {
            // The distance has no say here in which links are read, so a trace's h is the same from any start.
            Heuristic::Auto => return (Self::lower_bound(&Rules { start: goal, ..*rules }, goal), true),
            Heuristic::None => return (Self::zero(rules), true),
            Heuristic::Manhattan => (Shape::Axes, straight),
            Heuristic::Chebyshev => (Shape::Axes, 0),
            Heuristic::Octile => (Shape::Axes, diagonal - straight),
            Heuristic::Euclidean => (Shape::Line, 0),
        };
        let estimate =
            Self { goal: rules.layout().column(goal), shape, long: straight, short, ..Self::zero(rules) };
        let covers_slant = |cost: i64| match shape {
            Shape::Line => i128::from(cost).pow(2) >= 2 * i128::from(straight).pow(2),
            _ => cost >= straight + short.abs(),
        };
        let steps_are_covered = short <= straight
            && match rules.layout().grid {
                Grid::Square4 => true,
                Grid::Square8 => covers_slant(diagonal),
                _ => covers_slant(straight),
            };
        let links_are_covered = !rules.uses_links()
            || (short >= 0 && !rules.board.links.all().any(|link| estimate.is_shortcut(link)));
        (estimate, steps_are_covered && links_are_covered)
    }

    /// The same, lowered so that it is 0 wherever the goal is at most `distance` away.
    pub fn within(self, distance: u32) -> Self {
        self.less(self.dearest_step() * u64::from(distance))
    }

    /// The most that one step can change a lower bound by.
    #[inline]
    pub fn dearest_step(&self) -> u64 {
        (if self.layout.grid == Grid::Square8 { self.long + self.short } else { self.long }) as u64
    }

    pub fn less(self, slack: u64) -> Self {
        Self { slack, ..self }
    }

    #[inline]
    pub fn at(&self, pos: Pos) -> u64 {
        self.between(pos, self.goal).min(self.ceiling).saturating_sub(self.slack)
    }

    /// The same in 32 bits, for a lower bound whose values on the board are all at most `highest`.
    pub fn narrowed(&self, highest: u32) -> Option<Slopes> {
        let longest = (self.layout.width + self.layout.height + 4) as u64;
        let narrow = |value: u64| value.min(u32::MAX.into()) as u32;
        (self.dearest_step() * longest <= highest.into()).then_some(Slopes {
            layout: self.layout,
            goal: self.goal,
            long: self.long as u32,
            short: self.short as u32,
            ceiling: narrow(self.ceiling),
            slack: narrow(self.slack),
        })
    }

    /// A lower bound's slopes and ceiling in a larger unit, each at most 255. On hexes they hold as on squares,
    /// since no step moves more than one along either axis.
    #[inline]
    pub fn in_levels(&self, unit: u32) -> [u8; 3] {
        let costs =
            [self.long as u64, self.short as u64, self.ceiling].map(|cost| cost.min(u32::MAX.into()) as u32);
        costs.map(|cost| (if unit == 1 { cost } else { cost / unit }).min(u8::MAX.into()) as u8)
    }

    pub fn is_zero(&self) -> bool {
        self.long == 0 || self.ceiling <= self.slack
    }

    #[inline]
    fn between(&self, a: Pos, b: Pos) -> u64 {
        let (a, b) = (self.layout.column(a), self.layout.column(b));
        let (dx, dy) = (i64::from(a.x.abs_diff(b.x)), i64::from(a.y.abs_diff(b.y)));
        match self.shape {
            Shape::Axes => (self.long * dx.max(dy) + self.short * dx.min(dy)) as u64,
            Shape::Hex => self.long as u64 * u64::from(self.layout.level_distance(a, b)),
            Shape::Line => ((self.long as u128).pow(2) * (dx * dx + dy * dy) as u128).isqrt() as u64,
        }
    }

    fn is_shortcut(&self, link: &Link) -> bool {
        // A straight line is rounded down, so it may hide up to 1.
        u64::from(link.cost) < self.between(link.near(), link.far()) + u64::from(self.shape == Shape::Line)
    }

    /// Lowers it to the least that a way through a link can cost, for a search that begins at `origin`.
    #[inline(never)]
    fn with_links(self, rules: &Rules, origin: Pos, is_back: bool) -> Self {
        let (links, distance) = (&rules.board.links, self.layout.distance(origin, self.goal) as usize);
        if links.len() > LINKS_WORTH_READING.max(distance * distance) {
            return Self { ceiling: 0, ..self };
        }
        let through = |link: &Link| {
            u64::from(link.cost) + self.between(if is_back { link.near() } else { link.far() }, self.goal)
        };
        let ceiling = links.all().filter(|link| self.is_shortcut(link)).map(through).min();
        Self { ceiling: ceiling.unwrap_or(u64::MAX), ..self }
    }
}

/// A lower bound in a form that can be worked out for several cells at once.
#[derive(Clone, Copy)]
pub struct Slopes {
    layout: Layout,
    goal: Pos,
    long: u32,
    short: u32,
    ceiling: u32,
    slack: u32,
}

impl Slopes {
    /// At a cell of floor 0, which has `N` neighbours.
    #[inline(always)]
    pub fn at<const N: usize>(&self, pos: Pos) -> u32 {
        let (dx, dy) = (pos.x.abs_diff(self.goal.x), pos.y.abs_diff(self.goal.y));
        let direct = match N {
            4 => self.long.wrapping_mul(dx + dy),
            6 => self.long.wrapping_mul(self.layout.level_distance(pos, self.goal)),
            _ => self.long.wrapping_mul(dx.max(dy)).wrapping_add(self.short.wrapping_mul(dx.min(dy))),
        };
        direct.min(self.ceiling).saturating_sub(self.slack)
    }
}

#[inline]
fn cheapest_steps(rules: &Rules) -> (i64, i64) {
    let (entry, profile) = (i64::from(rules.tables.cheapest), rules.profile());
    (entry * i64::from(profile.straight), entry * i64::from(profile.diagonal))
}
