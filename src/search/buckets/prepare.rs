//! Prepares a profile: its regions, and then landmarks in each large one.

use super::survey::Survey;
use crate::board::{Board, Revision};
use crate::grid::{Block, Pos};
use crate::memory::{Allocated, Fallible, filled};
use crate::rules::{Exceptions, Rules, Tables};
use crate::search::prepared::{Distances, LANDMARKS, Measure, Prepared, Regions};
use crate::search::{Labels, OVER};

/// A region has landmarks if it is the largest, or holds this share of the passable cells.
const MOST_LANDS: u32 = 32;
/// Distances are scaled to stay below this.
const LONGEST_WALK: u64 = 65000;

/// A region with landmarks. No path joins two, so one search measures a landmark of each.
#[derive(Clone, Copy)]
struct Land {
    /// The cell that names it.
    region: usize,
    /// Of its columns.
    bounds: Block,
    /// The cell that is best so far by some score: that score, and the cell's index.
    best: (u32, u32),
    /// The same for each landmark that has a ray of its own.
    outposts: [(u32, u32); LANDMARKS],
}

struct Atlas<'a> {
    measure: Measure<'a>,
    lands: Vec<Land>,
    /// Each cell's place among the lands, or a greater number.
    places: Vec<u8>,
    sources: Vec<Pos>,
}

#[inline(never)]
pub fn prepare(board: &Board, tables: &Tables) -> Allocated<Prepared> {
    let (none, len) = (Exceptions::default(), board.layout.layer_len());
    let rules = Rules::of_ground(board, tables, &none);
    let (regions, distances) = (Regions::new(len)?, filled(len, Distances::UNKNOWN)?);
    let mut prepared = Prepared { regions, distances, revision: Revision::fresh(), ..Prepared::default() };
    let mut survey = Survey::new(Measure::new(&rules))?;
    let weights = tables.weights(board.layout.grid);
    let shortest = weights.map(|weight| 2 * u64::from(weight) * u64::from(tables.cheapest));
    let rough = roundest_scale(shortest, shortest[0].min(shortest[1]) / 32);
    survey.tabulate(&mut prepared, rough);

    let mut atlas = Atlas::new(survey.measure, &prepared.regions)?;
    atlas.find_middles();
    survey.search(&prepared, atlas.sources(None), OVER)?;
    let radius = atlas.find_outposts(&survey.labels);
    let scale_for = |walk: u64| {
        roundest_scale(shortest, (walk * u64::from(rough) / LONGEST_WALK + 1).max(u64::from(rough) / 4))
    };
    let mut scale = scale_for(0);
    if scale != scale_for(2 * u64::from(radius)) {
        survey.search(&prepared, atlas.sources(None), OVER)?;
        scale = scale_for(atlas.choose(&mut |_, index| survey.labels.get(index)).into());
    }
    if scale != rough {
        prepared.distances.fill(Distances::UNKNOWN);
        survey.tabulate(&mut prepared, scale);
    }

    for landmark in 0..LANDMARKS {
        // A ray that meets no cell gives way to the cell farthest from every landmark so far.
        if landmark > 0 && atlas.lands.iter().any(|land| land.outposts[landmark].0 == 0) {
            let nearest =
                |index: usize| prepared.distances[index].0[..landmark].iter().fold(!0, |a, &b| b.min(a));
            atlas.choose(&mut |_, index| nearest(index).into());
        }
        survey.search(&prepared, atlas.sources(Some(landmark)), u16::MAX.into())?;
        let (stored, base) = survey.labels.stored();
        for (distances, label) in prepared.distances.iter_mut().zip(stored) {
            distances.0[landmark] = label.wrapping_sub(base).min(u16::MAX.into()) as u16;
        }
    }
    Ok(prepared)
}

/// Of the scales from `least` to twice that, the one that rounds least off the shortest steps.
#[inline(never)]
fn roundest_scale(shortest: [u64; 2], least: u64) -> u32 {
    let least = least.clamp(1, 1 << 30);
    let loss = |scale: u64| shortest.iter().map(|length| ((length % scale) << 20) / length).sum::<u64>();
    (least..2 * least).take(4096).min_by_key(|&scale| loss(scale)).unwrap_or(least) as u32
}

impl Land {
    /// From its middle to a column, stretched so that its bounds are a square.
    #[inline(always)]
    fn reach_to(&self, column: Pos) -> (i64, i64) {
        let Block { low, high } = self.bounds;
        let (offset, size) = (column + column - low - high, high - low + Pos::new(1, 1));
        (i64::from(offset.x * size.y), i64::from(offset.y * size.x))
    }

    /// The ray from its middle that a column is near. They have slopes of 0, 1 and 1/2 in each eighth of it.
    #[inline(always)]
    fn ray(&self, column: Pos) -> Option<usize> {
        let (x, y) = self.reach_to(column);
        let (long, short) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
        let (across, up) = (usize::from(x < 0), usize::from(y < 0));
        let slope = (0..3).find(|slope| 16 * (2 * short - slope * long).abs() <= long)?;
        Some(match (slope, x.abs() > y.abs()) {
            (0, true) => across,
            (0, false) => 2 + up,
            (2, _) => 4 + 2 * up + across,
            (_, flat) => 8 + 4 * usize::from(flat) + 2 * up + across,
        })
    }
}

impl<'a> Atlas<'a> {
    fn new(measure: Measure<'a>, regions: &Regions) -> Allocated<Self> {
        let (layout, mut lands, mut sources) = (measure.rows.layout, Vec::new(), Vec::new());
        let passable = (0..layout.layer_len()).filter(|&index| measure.is_passable(index));
        let (total, largest) = passable.clone().fold((0, (0, 0)), |(total, largest), index| {
            (total + 1, largest.max((regions.size(index), index)))
        });
        let mut places = filled(layout.layer_len(), u8::MAX)?;
        for index in passable {
            let region = regions.of(index);
            if region == largest.1 || regions.size(region) * MOST_LANDS >= total {
                let column = layout.column(measure.rows.pos_at(index));
                let place = lands.iter().position(|land: &Land| land.region == region).unwrap_or(lands.len());
                if place == lands.len() {
                    let bounds = Block::square(column, 1);
                    lands.try_push(Land { region, bounds, best: (0, 0), outposts: [(0, 0); LANDMARKS] })?;
                }
                (lands[place].bounds, places[index]) = (lands[place].bounds.including(column), place as u8);
            }
        }
        sources.room_for(lands.len())?;
        Ok(Self { measure, lands, places, sources })
    }

    /// Makes each land's best cell the one with the highest score, and returns the highest of all.
    #[inline(never)]
    fn choose(&mut self, score: &mut dyn FnMut(&mut Land, usize) -> u32) -> u32 {
        self.lands.iter_mut().for_each(|land| land.best = (0, 0));
        for (index, &place) in self.places.iter().enumerate() {
            if let Some(land) = self.lands.get_mut(usize::from(place)) {
                land.best = (score(land, index), index as u32).max(land.best);
            }
        }
        self.lands.iter().fold(0, |highest, land| land.best.0.max(highest))
    }

    fn find_middles(&mut self) {
        let rows = self.measure.rows;
        self.choose(&mut |land, index| {
            let (x, y) = land.reach_to(rows.layout.column(rows.pos_at(index)));
            !((x.abs() + y.abs()) as u32)
        });
    }

    /// On each ray, finds the cell that is the longest walk from the middle: a landmark helps most when it lies
    /// beyond one end of a path. The farthest of all is then the best, and this returns how far it is.
    fn find_outposts(&mut self, from_middle: &Labels) -> u32 {
        let rows = self.measure.rows;
        self.choose(&mut |land, index| {
            let (walk, ray) = (from_middle.get(index), land.ray(rows.layout.column(rows.pos_at(index))));
            if let Some(outpost) = ray.and_then(|ray| land.outposts.get_mut(ray)) {
                *outpost = (walk, index as u32).max(*outpost);
            }
            walk
        })
    }

    /// For each land, its outpost for a landmark if it has one, or else its best cell.
    #[inline(never)]
    fn sources(&mut self, landmark: Option<usize>) -> &[Pos] {
        self.sources.clear();
        for land in &self.lands {
            let outpost = landmark.map(|landmark| land.outposts[landmark]).filter(|&(walk, _)| walk > 0);
            self.sources.push(self.measure.rows.pos_at(outpost.unwrap_or(land.best).1 as usize));
        }
        &self.sources
    }
}
