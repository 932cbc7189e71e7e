//! Sight in three dimensions: how high the segment runs, and what it meets there.

use super::fraction::{Fraction, whole};
use super::sight::Stretch;
use crate::support::scene::{Cell, Scene};

pub struct Sightline<'a> {
    scene: &'a Scene,
    ends: [Cell; 2],
    /// Each end and bend of the segment: how far along it is, and how high.
    points: Vec<(Fraction, Fraction)>,
}

impl<'a> Sightline<'a> {
    /// `chain` is either chain from the first end to the second.
    pub fn new(scene: &'a Scene, ends: [Cell; 2], eye: i32, chain: &[Stretch]) -> Sightline<'a> {
        let [near, far] = ends.map(|end| scene.elevation(end));
        let straight = |along| (along, whole(near + eye) + whole(far - near) * along);
        // A column that is only grazed at its corner is not the next one.
        let columns: Vec<_> = chain.iter().filter(|stretch| stretch.enters < stretch.leaves).collect();
        let last = columns.len() - 1;
        let mut points = vec![straight(whole(0))];
        if straight(columns[0].leaves).1 < whole(near) {
            points.extend([(columns[0].leaves, whole(near)), straight(columns[1].leaves)]);
        }
        if straight(columns[last].enters).1 < whole(far) {
            points.extend([straight(columns[last - 1].enters), (columns[last].enters, whole(far))]);
        }
        points.push(straight(whole(1)));
        points.dedup();
        Sightline { scene, ends, points }
    }

    fn height(&self, along: Fraction) -> Fraction {
        let piece = self.points.windows(2).find(|piece| along <= piece[1].0).expect("the last point is at 1");
        let ((from, low), (to, high)) = (piece[0], piece[1]);
        low + (high - low) * (along - from) / (to - from)
    }

    /// The lowest and the highest that the segment runs in a column. It never both falls and rises.
    fn span(&self, stretch: &Stretch) -> (Fraction, Fraction) {
        let (a, b) = (self.height(stretch.enters), self.height(stretch.leaves));
        if a < b { (a, b) } else { (b, a) }
    }

    fn surfaces(&self, column: Cell) -> impl Iterator<Item = Cell> {
        self.scene.stack(column).filter(|&cell| self.scene.is_surface(cell))
    }

    fn top(&self, cell: Cell) -> i32 {
        let own = self.scene.elevation(cell);
        let above = self.surfaces(cell).map(|other| self.scene.elevation(other)).filter(|&other| other > own);
        above.fold(own + self.scene.storey(), i32::min)
    }

    /// Whether, on no floor, the segment crosses a side of the way within the heights that `barrier` gives it.
    fn clears_sides(&self, way: &[Stretch], barrier: impl Fn(Cell, Cell) -> Option<(i32, i32)>) -> bool {
        way.windows(2).all(|pair| {
            let sides = self.scene.stack(pair[0].column).zip(self.scene.stack(pair[1].column));
            sides
                .filter_map(|(a, b)| barrier(a, b))
                .all(|(from, to)| !(whole(from)..whole(to)).contains(&self.height(pair[0].leaves)))
        })
    }

    /// The ground, the surfaces of upper floors and the faces between those.
    pub fn clears_surfaces(&self, way: &[Stretch]) -> bool {
        let scene = self.scene;
        let is_clear = |stretch: &Stretch| {
            let (lowest, highest) = self.span(stretch);
            self.surfaces(stretch.column).filter(|cell| !self.ends.contains(cell)).all(|cell| {
                let level = whole(scene.elevation(cell));
                lowest >= level || (scene.floor(cell) > 0 && highest < level)
            })
        };
        let face = |a, b| {
            let levels = (scene.elevation(a), scene.elevation(b));
            (scene.floor(a) > 0 && scene.is_surface(a) && scene.is_surface(b))
                .then_some((levels.0.min(levels.1), levels.0.max(levels.1)))
        };
        way.iter().all(is_clear) && self.clears_sides(way, face)
    }

    pub fn clears_edges(&self, way: &[Stretch]) -> bool {
        let scene = self.scene;
        self.clears_sides(way, |a, b| {
            scene
                .has_opaque_edge(a, b)
                .then(|| (scene.elevation(a).min(scene.elevation(b)), self.top(a).max(self.top(b))))
        })
    }

    pub fn clears_opaque_cells(&self, stretches: &[Stretch], is_opaque: impl Fn(Cell) -> bool) -> bool {
        stretches.iter().all(|stretch| {
            self.surfaces(stretch.column).filter(|&cell| is_opaque(cell)).all(|cell| {
                let (lowest, highest) = self.span(stretch);
                highest < whole(self.scene.elevation(cell)) || lowest >= whole(self.top(cell))
            })
        })
    }
}
