//! Rays and beams in a quadrant, and the cells of a row that they meet.

use super::quadrant::{first_x, last_x, slope};

/// A ray from the viewer through a corner. Where a beam begins there is no corner, and `y` is 0.
#[derive(Clone, Copy)]
pub struct Ray {
    pub slope: i32,
    pub x: i16,
    pub y: i16,
}

impl Ray {
    #[inline(always)]
    pub fn through(x: i32, y: i32) -> Self {
        Self { slope: slope(x, y), x: x as i16, y: y as i16 }
    }

    pub fn at(slope: i32) -> Self {
        Self { slope, x: 0, y: 0 }
    }
}

/// The rays from one slope to another: light, or with its edges left out, a shadow.
#[derive(Clone, Copy)]
pub struct Beam {
    pub low: Ray,
    pub high: Ray,
}

impl Beam {
    #[inline(always)]
    pub fn between(a: Ray, b: Ray) -> Self {
        if a.slope <= b.slope { Self { low: a, high: b } } else { Self { low: b, high: a } }
    }
}

/// A row of a quadrant.
pub struct Row {
    pub number: i32,
    pub indent: i32,
    pub y: i32,
    /// The greatest x of a wanted centre in this row or beyond.
    pub reach: i32,
}

impl Row {
    #[inline(always)]
    pub fn x(&self, column: i32) -> i32 {
        2 * column + self.indent
    }

    /// The first column whose centre is at `x` or after it.
    #[inline(always)]
    pub fn column_from(&self, x: i32) -> i32 {
        (x - self.indent + 1) >> 1
    }

    /// The last column whose centre is at `x` or before it.
    #[inline(always)]
    pub fn column_to(&self, x: i32) -> i32 {
        (x - self.indent) >> 1
    }

    /// The first and last columns that a beam can meet between two heights, counted from the row's centres.
    #[inline(always)]
    pub fn columns_near(&self, beam: &Beam, bottom: i32, top: i32) -> (i32, i32) {
        let first = first_x(beam.low.slope, self.y + bottom) - 1;
        let last = last_x(beam.high.slope, self.y + top).min(self.reach) + 1;
        (self.column_from(first), self.column_to(last))
    }
}
