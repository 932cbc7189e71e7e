//! Every jump between the jump points of a uniform board, found ahead of time as if it had no units.

use super::JumpStops;
use super::gait::Place;
use super::leaps::{Landings, Leaps, NO_LANDINGS, Reach};
use super::points::{Arrival, Points};
use crate::board::Board;
use crate::cpu::Cpu;
use crate::grid::{Block, Direction, Grid, Layout, Pos, ones};
use crate::memory::{Allocated, Fallible, mirror_fields};
use crate::rules::{Class, Exceptions, Profile, Rules, Tables};
use crate::search::Prepared;
use crate::search::prepared::Distances;

/// Empty unless the profile is prepared.
#[derive(Default)]
pub struct JumpGraph {
    pub(super) stops: JumpStops,
    pub(super) points: Points,
    /// Each point's from the landmarks, copied here so that they lie close together. Empty if they do not fit,
    /// and once an edit may have changed the originals.
    pub(super) distances: Vec<Distances>,
    /// Those past `used` are room for repairs.
    pub(super) jumps: Vec<Arrival>,
    used: usize,
    pub(super) repairs: u16,
    pub(super) is_lost: bool,
}
mirror_fields!(JumpGraph { owned: stops, points, distances, jumps; plain: used, repairs, is_lost });

/// Past so many jumps a point, reading them all is slower than scanning for the few that are needed.
const MOST_JUMPS_A_POINT: usize = 64;

impl JumpGraph {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.stops.is_empty()
    }

    /// Whether it was dropped because an edit was too much to repair.
    #[inline]
    pub fn is_lost(&self) -> bool {
        self.is_lost
    }

    /// Whether a tail in this direction can land on `pos` from a passable cell.
    #[inline]
    fn is_entered(&self, pos: Pos, came: Direction) -> bool {
        self.stops.lands(pos, came)
            && self.stops.rows.bits(JumpStops::CLOSED, pos - Layout::SQUARE_OFFSETS[came], !0) & 1 == 0
    }

    /// Which of the 32 cells from `pos` toward +x must be points. They lie off the corners of walls, so the tails
    /// along the columns land on no others than those along the rows.
    #[inline(never)]
    pub(super) fn corners(&self, pos: Pos) -> u32 {
        let rows = &self.stops.rows;
        let entered = |came: Direction| {
            rows.bits(came, pos, 0) & !rows.bits(JumpStops::CLOSED, pos - Layout::SQUARE_OFFSETS[came], !0)
        };
        entered(0) | entered(1)
    }

    /// Finds the jumps of a point, in place of any that it had. Returns how many there are and how often their
    /// leads paused, unless they do not fit.
    #[inline(never)]
    pub(super) fn list(
        &mut self,
        layout: &Layout,
        number: usize,
        landings: &mut Landings,
    ) -> Option<[usize; 2]> {
        let (leaps, pos) = (&Leaps::aimless(layout, &self.stops), self.points.cells()[number].pos());
        let (mut ends, mut count, mut pauses) = ([0; 4], 0, 0);
        for (came, end) in ends.iter_mut().enumerate() {
            if self.is_entered(pos, came) {
                let visit = &mut |place| {
                    if let Some(jump) = self.jumps.get_mut(self.used + count) {
                        *jump = self.points.arrival(place);
                    }
                    count += 1;
                };
                pauses += Cpu::detect().run(Reach { leaps, from: Place::new(pos, came), landings, visit });
            }
            *end = u16::try_from(count).ok()?;
        }
        self.jumps.get(..self.used + count)?;
        let listing = &mut self.points.listings[number];
        listing.ends = ends;
        if count <= listing.room as usize {
            self.jumps.copy_within(self.used..self.used + count, listing.first as usize);
        } else {
            // A list that has grown once is likely to again.
            let room = if self.repairs == 0 { count } else { count + count / 2 };
            (listing.first, listing.room) =
                (self.used as u32, room.min(self.jumps.len() - self.used).min(u16::MAX.into()) as u16);
            self.used += listing.room as usize;
        }
        Some([count, pauses])
    }
}

/// Empty if jump point search does not suit the board, or `prepared` leaves too little memory.
#[inline(never)]
pub fn survey(board: &Board, tables: &Tables, prepared: &Prepared) -> Allocated<JumpGraph> {
    if !Rules::of_ground(board, tables, &Exceptions::default()).is_uniform() {
        return Ok(JumpGraph::default());
    }
    build(&board.layout, &tables.profile, &tables.classes, prepared)
}

pub(super) fn build(
    layout: &Layout,
    profile: &Profile,
    classes: &[Class],
    prepared: &Prepared,
) -> Allocated<JumpGraph> {
    let mut graph = JumpGraph { stops: JumpStops::new(layout, profile)?, ..JumpGraph::default() };
    if graph.is_empty() {
        return Ok(graph);
    }
    graph.stops.patch_ground(layout, classes, layout.whole());
    if layout.grid == Grid::Square4 && graph.stops.is_scattered() {
        return Ok(JumpGraph::default());
    }
    let cells = layout.whole().len();
    let words = Block { low: Pos::new(0, 0), high: Pos::new((layout.width - 1) / 32, layout.height - 1) };
    let words = words.cells().map(|Pos { x, y }| Pos::new(32 * x, y));
    let count = words.clone().map(|pos| graph.corners(pos).count_ones() as usize).sum::<usize>();
    // With so few, the scans from the start are most of a search, and those of a repair would be long.
    if count < (layout.width + layout.height) as usize / 16 {
        return Ok(JumpGraph::default());
    }
    let spare_points = count / 32 + cells / 128;
    let fixed = JumpStops::bytes(layout) + Points::bytes(layout, count, spare_points);
    let Some(spare) = prepared.spare_bytes(cells).checked_sub(fixed) else { return Ok(JumpGraph::default()) };
    graph.points = Points::new(layout, count, spare_points)?;
    for pos in words {
        ones(graph.corners(pos).into()).for_each(|bit| _ = graph.points.add(pos + Pos::new(bit as i32, 0)));
    }

    let (most, mut landings) = (spare / size_of::<Arrival>(), NO_LANDINGS);
    for number in 0..count {
        while graph.list(layout, number, &mut landings).is_none() {
            let len = graph.jumps.len();
            if len >= most.min(MOST_JUMPS_A_POINT * number + (1 << 16)) {
                return Ok(JumpGraph::default());
            }
            graph.jumps.grow_to((len + len / 16 + 1024).min(most), 0)?;
        }
    }
    let room = graph.jumps.len().max(graph.used + cells / 8);
    let copies = if prepared.distances.is_empty() { 0 } else { count * size_of::<Distances>() };
    if copies > 0 && room * size_of::<Arrival>() + copies <= spare {
        graph.distances.room_for(count)?;
        let stored = |cell: &Place| prepared.distances[layout.index(cell.pos())];
        graph.distances.extend(graph.points.cells().iter().map(stored));
    }
    let most = (spare - size_of_val(&graph.distances[..])) / size_of::<Arrival>();
    graph.jumps.grow_to((room + graph.used / 2).min(most), 0)?;
    Ok(graph)
}
