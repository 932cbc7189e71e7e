//! The directions that an area covers.

use crate::error::{Error, Result};
use crate::grid::{Cell, Layout, Pos};
use std::ops::RangeInclusive;

/// Which of the cells at its distances an area covers. All but a burst leave out the origin's column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AreaShape {
    /// All.
    #[default]
    Burst,
    /// Those whose direction is at most 45 degrees from the aim's, or 30 on hexes.
    Cone,
    /// Those no further to the side than half as far as they are ahead. On hexes it is a cone.
    NarrowCone,
    /// Those whose inside the ray through the aim crosses.
    Line,
}

/// An aimed shape, as three half planes. Each holds the offsets, as [`Layout::apart`] gives them, for which
/// `x * offset.x + y * offset.y + slack` is not negative.
pub struct Wedge([(i64, i64, i64); 3]);

impl Wedge {
    /// `None` for a burst. The aim is only a direction, and so may be beyond the board's rim.
    pub fn new(layout: &Layout, origin: Pos, shape: AreaShape, aim: Option<Cell>) -> Result<Option<Self>> {
        if shape == AreaShape::Burst {
            return Ok(None);
        }
        let given = aim.ok_or(Error::NeedsAim)?;
        let (origin, is_hex) = (layout.column(origin), layout.grid.is_hex());
        if layout.has_floors() && !layout.each_floor().contains(&given.floor()) {
            return Err(Error::OffBoard { name: "the aim", cell: given, board: layout.area() });
        }
        let (from, to) = (layout.cell(origin), if layout.has_floors() { given.column() } else { given });
        if from == to {
            return Err(Error::AimAtOrigin(given));
        }
        let (dx, dy) = (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y));
        let stagger =
            layout.shift(origin + Pos::new((dx & 1) as i32, (dy & 1) as i32)) - layout.shift(origin);
        let (x, y) = if layout.grid.shifts_columns() { (dy, dx) } else { (dx, dy) };
        // A row of hexes is the root of 3 half cells high.
        let (x, stretch) = if is_hex { (2 * x + i64::from(stagger), 3) } else { (x, 1) };
        // It holds `aside` x |cross product| <= `ahead` x dot product + `slack`.
        let (aside, ahead, slack) = match shape {
            AreaShape::Line if is_hex => (3, 0, (x.abs() + 3 * y.abs()).max(2 * x.abs()) - 1),
            AreaShape::Line => (2, 0, x.abs() + y.abs() - 1),
            _ if is_hex => (3, 1, 0),
            AreaShape::NarrowCone => (2, 1, 0),
            _ => (1, 1, 0),
        };
        let flank = |aside: i64| (ahead * x + aside * y, ahead * stretch * y - aside * x, slack);
        Ok(Some(Self([(x, stretch * y, -1), flank(aside), flank(-aside)])))
    }

    pub fn holds(&self, offset: Pos) -> bool {
        self.0.iter().all(|(x, y, slack)| x * i64::from(offset.x) + y * i64::from(offset.y) + slack >= 0)
    }

    /// The x of each offset with this y that it holds, up to `limit` either way.
    pub fn row(&self, dy: i32, limit: i32) -> RangeInclusive<i32> {
        let (limit, beyond) = (i64::from(limit), i64::from(limit) + 1);
        let (mut first, mut last) = (-limit, limit);
        for (x, y, slack) in self.0 {
            let rest = y * i64::from(dy) + slack;
            match x.signum() {
                1 => first = first.max(-rest.div_euclid(x)).min(beyond),
                -1 => last = last.min(rest.div_euclid(-x)).max(-beyond),
                _ => first = if rest < 0 { beyond } else { first },
            }
        }
        first as i32..=last as i32
    }
}
