//! Line of sight between two cells, from the polygons of their columns.
//!
//! The segment is nudged a hair to its left, and a hair to its right. Each copy crosses a chain of columns. The
//! chains part only where the true segment grazes a corner or runs along a side, and are the two ways round.

use super::fraction::{Fraction, whole};
use super::relief::Sightline;
use crate::support::scene::{Area, Cell, Grid, Scene, cell};

/// The part of the segment that is in one column. It runs from 0 at one end to 1 at the other.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub column: Cell,
    pub enters: Fraction,
    pub leaves: Fraction,
}

/// The columns that the segment crosses, in order, once it is nudged toward `side`, which is 1 or -1.
fn chain(grid: Grid, a: Cell, b: Cell, side: i64) -> Vec<Stretch> {
    let progress = |cell: Cell| grid.dot(grid.arrow(a, b), grid.arrow(a, cell));
    let is_cut = |&cell: &Cell| {
        let mut beyond = grid.corner_sides(a, b, cell).map(|corner| side * corner > 0);
        beyond.clone().any(|is_beyond| is_beyond) && !beyond.all(|is_beyond| is_beyond)
    };
    let origin = cell(a.x.min(b.x) - 1, a.y.min(b.y) - 1);
    let around = Area { origin, width: (a.x - b.x).abs() + 3, height: (a.y - b.y).abs() + 3 };
    let length = progress(b);
    let mut cells: Vec<_> =
        around.cells().filter(is_cut).filter(|&cell| (0..=length).contains(&progress(cell))).collect();
    cells.sort_by_key(|&cell| progress(cell));
    assert!(cells.windows(2).all(|pair| grid.share_a_side(pair[0], pair[1])), "{cells:?} is no chain");
    // A side is where the centres of its two cells are equally far.
    let square = |cell| grid.dot(grid.arrow(a, cell), grid.arrow(a, cell));
    let crossing = |from, to| whole(square(to) - square(from)) / whole(2 * (progress(to) - progress(from)));
    let stretch = |(index, &column): (usize, &Cell)| Stretch {
        column,
        enters: if column == a { whole(0) } else { crossing(cells[index - 1], column) },
        leaves: if column == b { whole(1) } else { crossing(column, cells[index + 1]) },
    };
    cells.iter().enumerate().map(stretch).collect()
}

/// Whether each piece of the segment, from one column that both chains have to the next, is clear by one of them.
/// `is_clear` is given that way, and then the other.
fn has_a_way(chains: &[Vec<Stretch>; 2], is_clear: impl Fn(&[Stretch], &[Stretch]) -> bool) -> bool {
    let in_both = |(left, stretch): (usize, &Stretch)| {
        Some((left, chains[1].iter().position(|other| other.column == stretch.column)?))
    };
    let shared: Vec<_> = chains[0].iter().enumerate().filter_map(in_both).collect();
    shared.windows(2).all(|ends| {
        let (left, right) = (&chains[0][ends[0].0..=ends[1].0], &chains[1][ends[0].1..=ends[1].1]);
        is_clear(left, right) || is_clear(right, left)
    })
}

impl Scene {
    /// By its terrain alone.
    pub fn is_opaque(&self, cell: Cell) -> bool {
        self.contains(cell) && self.is_surface(cell) && self.opaque.contains(&self.terrain_at(cell))
    }

    pub fn has_opaque_edge(&self, a: Cell, b: Cell) -> bool {
        let kinds = self.opaque_edges.as_deref().unwrap_or(&[1]);
        kinds.contains(&self.edge(a, b)) || kinds.contains(&self.edge(b, a))
    }

    /// The height of an eye, if sight is judged in three dimensions.
    pub fn eye_height(&self) -> Option<i32> {
        self.eye.map(i32::from).or((self.upper_floors > 0).then_some(1))
    }
}

pub fn sees(scene: &Scene, a: Cell, b: Cell) -> bool {
    sees_past(scene, a, b, &[])
}

/// As `sees`, with the cells of `bodies` opaque too.
pub fn sees_past(scene: &Scene, a: Cell, b: Cell, bodies: &[Area]) -> bool {
    if scene.column(a) == scene.column(b) {
        return a == b;
    }
    let is_opaque = |cell| {
        cell != a && cell != b && (scene.is_opaque(cell) || bodies.iter().any(|body| body.contains(cell)))
    };
    let chains = [1, -1].map(|side| chain(scene.grid, scene.column(a), scene.column(b), side));
    let Some(eye) = scene.eye_height() else {
        let is_open = |from, to| !is_opaque(to) && !scene.has_opaque_edge(from, to);
        return has_a_way(&chains, |way, _| {
            way.windows(2).all(|pair| is_open(pair[0].column, pair[1].column))
        });
    };
    let line = Sightline::new(scene, [a, b], eye, &chains[0]);
    has_a_way(&chains, |way, other| {
        if way.iter().all(|stretch| scene.contains(stretch.column)) {
            line.clears_surfaces(way) && line.clears_edges(way) && line.clears_opaque_cells(way, is_opaque)
        } else {
            let shared = [way[0], way[way.len() - 1]];
            line.clears_surfaces(other) && line.clears_opaque_cells(&shared, is_opaque)
        }
    })
}
