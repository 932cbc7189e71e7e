//! A short view in three dimensions, on squares with up to 16 levels.
//!
//! The eight segments to one offset and its mirror images pass their columns at the same fractions of their length.
//! So the board round the eye is folded into one octant, with a lane for each image, and they are followed together.

use super::bits::BitRows;
use crate::cpu::{Cpu, Job, Lanes};
use crate::grid::{Block, Pos};
use crate::memory::{Allocated, Fallible};
use std::array::from_fn;
use std::ops::Range;
use wide::bytemuck::cast;
use wide::i32x4;

/// The farthest that it goes along either axis.
pub const REACH: i32 = 31;
pub const LEVELS: i32 = 16;

/// A column, as masks with a bit for each level.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub struct Column {
    /// What is solid, and in the high half the upper surfaces.
    pub masks: u32,
    /// A byte for each surface, from the lowest: the level of an eye on it, and in the high half its floor.
    pub surfaces: u32,
    /// For each axis, where its side toward the lower cells is shut, and in the high half the other.
    pub sides: [u32; 2],
}

/// For each x from 0, the greatest y that is looked at, or -1. It never rises, is the same with the axes swapped, and
/// holds the eye.
pub type Outline = [i8; REACH as usize + 1];

/// The ways out of a column: along x, along y, and through the corner between those.
const WAYS: usize = 3;
/// A power of two that is no less than the ways out of all the octant's columns.
const GATE_PLACES: usize = 2048;
/// The binary places of a fraction. What rounding it takes from a level is less than `NUDGE` gives back.
const PLACES: u32 = 28;
const NUDGE: u32 = 1 << 8;
/// The bytes of a row of `seen`.
const ROW: usize = 64;

/// A way out of a column of the octant, and the fraction of a segment that lies before it.
#[derive(Clone, Copy)]
struct Gate {
    place: u32,
    fraction: u32,
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Images([u32; 8]);

/// The place of a column among the octant's, which include those just over its diagonal.
#[inline(always)]
const fn folded(x: usize, y: usize) -> usize {
    x * (x + 3) / 2 + y
}

/// The columns in that order.
fn octant(reach: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..=reach).flat_map(|x| (0..x + 2).map(move |y| (x, y)))
}

#[derive(Default)]
pub struct Octants {
    /// The gates on the way to each offset, and where each offset's begin. They are made as far as they are needed.
    gates: Vec<Gate>,
    starts: Vec<u32>,
    /// For each column of the octant, how many bytes its images are from the eye in rows of `stride`.
    images: Vec<[i32; 8]>,
    stride: usize,
    blockers: Vec<Images>,
    /// For each column round the eye, a bit for each floor that is seen.
    seen: Vec<u8>,
}

impl Octants {
    /// Puts in `floors` the surfaces that are seen.
    #[inline]
    pub fn gaze(&mut self, cpu: Cpu, gaze: Gaze, floors: &mut [BitRows]) -> Allocated {
        let reach = gaze.outline[0] as usize;
        if self.starts.len() <= folded(reach + 1, 0) {
            self.grow(reach)?;
        }
        if self.stride != gaze.stride || self.images.len() < folded(reach + 1, 0) {
            self.aim(reach, gaze.stride);
        }
        cpu.run((gaze, self, floors))
    }

    #[inline(never)]
    fn aim(&mut self, reach: usize, stride: usize) {
        self.stride = stride;
        self.images.clear();
        self.images.extend(octant(reach).map(|(x, y)| {
            images(x, y.min(REACH as usize), stride).map(|image| image * size_of::<Column>() as i32)
        }));
    }

    #[cold]
    fn grow(&mut self, reach: usize) -> Allocated {
        let columns = folded(REACH as usize + 1, 0);
        self.blockers.grow_to(GATE_PLACES, Images::default())?;
        self.images.room_for(columns)?;
        self.seen.grow_to(ROW * ROW, 0)?;
        self.gates.room_for(columns * (REACH as usize + 1))?;
        self.starts.room_for(columns + 1)?;
        self.gates.clear();
        self.starts.clear();
        for (across, along) in octant(reach) {
            self.starts.push(self.gates.len() as u32);
            let (mut x, mut y) = (0, 0);
            while along <= across && (x, y) != (across, along) {
                let (to_x, to_y) = ((2 * x + 1) * along, (2 * y + 1) * across);
                let (halves, length) = if to_x <= to_y { (2 * x + 1, across) } else { (2 * y + 1, along) };
                let fraction = ((halves as u64) << (PLACES - 1)) / length as u64;
                let way = usize::from(to_x >= to_y) + usize::from(to_x == to_y);
                self.gates
                    .push(Gate { place: (folded(x, y) * WAYS + way) as u32, fraction: fraction as u32 });
                (x, y) = (x + usize::from(to_x <= to_y), y + usize::from(to_x >= to_y));
            }
        }
        self.starts.push(self.gates.len() as u32);
        Ok(())
    }
}

/// An eye, and the columns over `block` and within an outline that it looks at.
#[derive(Clone, Copy)]
pub struct Gaze<'a> {
    /// In rows of `stride`. They reach `REACH` every way from the eye's, which is at `centre`.
    pub columns: &'a [Column],
    pub stride: usize,
    pub centre: usize,
    pub outline: &'a Outline,
    /// The eye's column, floor and level, and how far that is above its surface.
    pub eye: Pos,
    pub floor: u32,
    pub level: u32,
    pub height: u32,
    pub block: Block,
}

/// How far an offset's images are from the eye, in rows of `stride`.
#[inline(always)]
fn images(x: usize, y: usize, stride: usize) -> [i32; 8] {
    let (x, y, rows_x, rows_y) = (x as i32, y as i32, (x * stride) as i32, (y * stride) as i32);
    [rows_y + x, rows_y - x, x - rows_y, -x - rows_y, rows_x + y, rows_x - y, y - rows_x, -y - rows_x]
}

/// Of the sides along one axis of four images, those that lead away from the eye. `is_back` has all ones for
/// the images that face the lower cells.
#[inline(always)]
fn outward(sides: i32x4, is_back: [i32; 4]) -> i32x4 {
    let is_back = i32x4::from_array(is_back);
    sides & is_back | (sides >> 16) & !is_back
}

#[inline(always)]
fn each<L: Lanes>(lanes: L, change: impl Fn(u32) -> u32) -> L {
    let words = lanes.words();
    L::load(&from_fn(|lane| change(words[lane])))
}

/// A bit for a level, and in the high half one for each level above it.
#[inline(always)]
fn probe<L: Lanes>(level: L) -> L {
    each(level, |level| 0xfffe_0001 << (level % 32))
}

/// A bit for the floor of the lowest of some surfaces.
#[inline(always)]
fn floor_of<L: Lanes>(surfaces: L) -> L {
    each(surfaces, |surface| 1 << (surface >> 4 & 15))
}

#[inline(always)]
fn low_half<L: Lanes>(lanes: L) -> L {
    lanes.and(L::splat(0xffff))
}

#[inline(always)]
fn high_half<L: Lanes>(lanes: L) -> L {
    lanes.and(L::splat(0xffff_0000))
}

/// For each gate: what blocks at the level where it is passed, and in the high half, what blocks a change of level in
/// the column before it.
struct Blockers<'a>(&'a mut [Images; GATE_PLACES]);

impl Blockers<'_> {
    #[inline(always)]
    fn at<L: Lanes>(&self, gate: usize) -> L {
        L::load(&self.0[gate % GATE_PLACES].0)
    }

    #[inline(always)]
    fn set<L: Lanes>(&mut self, gate: usize, blockers: L) {
        self.0[gate % GATE_PLACES] = Images(blockers.words());
    }

    /// Works out the corner by which a column is entered. It blocks where both ways round it do.
    #[inline(always)]
    fn join<L: Lanes>(&mut self, x: usize, y: usize) {
        let [before, beside, below] =
            [folded(x - 1, y - 1) * WAYS, folded(x, y - 1) * WAYS, folded(x - 1, y) * WAYS];
        let by_x = self.at::<L>(before).or(low_half(self.at(beside + 1)));
        self.set(before + 2, by_x.and(self.at::<L>(before + 1).or(low_half(self.at(below)))));
    }
}

/// Eight segments on their way.
struct Flight<L> {
    /// The eye's level in the form of a gate's fraction, and how far above that each ends.
    start: u32,
    rise: L,
    /// The levels above the one at which each entered its column, in the high half.
    above: L,
    hit: L,
    /// All the blockers that have been passed, at any level.
    passed: L,
}

impl<L: Lanes> Flight<L> {
    #[inline(always)]
    fn level_at(&self, gate: &Gate) -> L {
        each(self.rise, |rise| rise.wrapping_mul(gate.fraction).wrapping_add(self.start) >> PLACES)
    }

    #[inline(always)]
    fn pass(&mut self, blockers: L, level: L) {
        let probe = probe(level);
        self.hit = self.hit.or(blockers.and(probe.xor(self.above)));
        (self.above, self.passed) = (high_half(probe), self.passed.or(blockers));
    }
}

/// The board round an eye.
struct Folds<'a> {
    /// With the eye's in the middle, and `REACH` rows and columns every way from it.
    columns: &'a [Column],
    /// For the columns' stride.
    images: &'a [[i32; 8]],
}

impl Folds<'_> {
    /// Sets the two straight gates of a column. Returns the levels of its upper surfaces, and its surfaces.
    #[inline(always)]
    fn open<L: Lanes>(&self, blockers: &mut Blockers, place: usize) -> [L; 2] {
        let (centre, images) =
            (self.columns.as_ptr().wrapping_add(self.columns.len() / 2), &self.images[place]);
        // SAFETY: no image is more than `REACH` away along either axis, and a column is four aligned words.
        let image = |lane: usize| unsafe { centre.byte_offset(images[lane] as isize).cast::<i32x4>().read() };
        let near = i32x4::transpose([image(0), image(1), image(2), image(3)]);
        let swapped = i32x4::transpose([image(4), image(5), image(6), image(7)]);
        let (masks, surfaces) =
            (L::load(&cast([near[0], swapped[0]])), L::load(&cast([near[1], swapped[1]])));
        let (back_x, back_y) = ([0, !0, 0, !0], [0, 0, !0, !0]);
        let along_x = L::load(&cast([outward(near[2], back_x), outward(swapped[3], back_y)]));
        let along_y = L::load(&cast([outward(near[3], back_y), outward(swapped[2], back_x)]));
        let (plates, solid) = (high_half(masks), if place == 0 { L::splat(0) } else { low_half(masks) });
        let inside = plates.or(solid).or(solid.shift_up(16)).or(solid.shift_up(17));
        blockers.set(place * WAYS, inside.or(low_half(along_x)));
        blockers.set(place * WAYS + 1, inside.or(low_half(along_y)));
        [plates, surfaces]
    }
}

impl Gaze<'_> {
    /// The columns of the octant at one x that are within the outline.
    #[inline(always)]
    fn rows(&self, x: usize) -> Range<usize> {
        folded(x, 0)..folded(x, (self.outline[x] + 1).min(x as i8 + 2) as usize)
    }

    /// A bit for the floor of each surface that is seen in the images of a column.
    #[inline(always)]
    fn follow<L: Lanes>(
        &self,
        blockers: &Blockers,
        (gates, last): (&[Gate], &Gate),
        [plates, mut surfaces]: [L; 2],
    ) -> L {
        let (none, own, nibble) = (L::splat(0), L::splat(self.level), L::splat(15));
        let (mut seen, mut level_floors, mut passed) = (none, none, None);
        // A level segment needs only all that it passes, so each round takes the next surface that is not level.
        loop {
            let is_level = surfaces.and(nibble).equals(own);
            level_floors = level_floors.or(floor_of(surfaces).and(is_level));
            surfaces = surfaces.without(is_level).or(surfaces.shift_down(8).and(is_level));
            if let Some(passed) = passed
                && surfaces.is_zero()
            {
                return seen.or(level_floors.and(L::splat(1 << self.level).and(passed).equals(none)));
            }
            let (end, start) = (surfaces.and(nibble), self.level << PLACES | NUDGE);
            let rise = end.plus(L::splat(self.level.wrapping_neg()));
            let mut flight =
                Flight { start, rise, above: high_half(probe(own)), hit: end.equals(none), passed: none };
            // Each end leans over its rim.
            let mut rim = L::splat(self.level - self.height);
            if let Some((first, gates)) = gates.split_first() {
                flight.pass(blockers.at(first.place as usize), flight.level_at(first).max_bytes(rim));
                for gate in gates {
                    flight.pass(blockers.at(gate.place as usize), flight.level_at(gate));
                }
                rim = none;
            }
            rim = rim.max_bytes(end.plus(L::splat(self.height.wrapping_neg())).and(nibble));
            flight.pass(blockers.at(last.place as usize), flight.level_at(last).max_bytes(rim));
            flight.pass(plates, end);
            seen = seen.or(floor_of(surfaces).and(flight.hit.equals(none)));
            (surfaces, passed) = (surfaces.shift_down(8), Some(flight.passed));
        }
    }
}

impl Job for (Gaze<'_>, &mut Octants, &mut [BitRows]) {
    type Output = Allocated;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Allocated {
        let (gaze @ Gaze { outline, eye, block, .. }, octants, floors) = self;
        let Octants { gates, starts, images: offsets, blockers, seen, .. } = octants;
        let mut blockers = Blockers(blockers.first_chunk_mut().expect("the octants have grown"));
        let seen: &mut [u8; ROW * ROW] = seen.first_chunk_mut().expect("the octants have grown");
        let middle = REACH as usize * (ROW + 1);
        let place = |pos: Pos| (middle as i32 + (pos.y - eye.y) * ROW as i32 + pos.x - eye.x) as usize;
        seen[place(block.low)..=place(block.high)].fill(0);
        seen[middle] = 1 << gaze.floor;
        let margin = REACH as usize * (gaze.stride + 1);
        let folds =
            Folds { columns: &gaze.columns[gaze.centre - margin..=gaze.centre + margin], images: offsets };
        for x in 0..=outline[0] as usize {
            let mut over_diagonal = gaze.rows(x).skip(x + 1);
            if let Some(place) = over_diagonal.next() {
                folds.open::<L>(&mut blockers, place);
            }
            for (y, place) in gaze.rows(x).take(x + 1).enumerate() {
                let target: [L; 2] = folds.open(&mut blockers, place);
                if y > 0 {
                    blockers.join::<L>(x, y);
                }
                let gates = &gates[starts[place] as usize..starts[place + 1] as usize];
                if let Some((last, gates)) = gates.split_last().filter(|_| !target[1].is_zero()) {
                    let floors = gaze.follow(&blockers, (gates, last), target).words();
                    for (image, floors) in images(x, y, ROW).into_iter().zip(floors) {
                        seen[middle.wrapping_add_signed(image as isize) % (ROW * ROW)] = floors as u8;
                    }
                }
            }
        }
        let (columns, mut rows) = (u64::MAX >> (64 - block.width()), [0; ROW]);
        let rows = &mut rows[..=(block.high.y - block.low.y) as usize];
        for (floor, bits) in (0..).zip(floors) {
            for (row, first) in rows.iter_mut().zip((place(block.low)..).step_by(ROW)) {
                *row = L::read_bytes(&seen[first..]).shift_up(7 - floor).byte_bits().into();
                if block.width() > 32 {
                    *row |=
                        u64::from(L::read_bytes(&seen[first + 32..]).shift_up(7 - floor).byte_bits()) << 32;
                }
            }
            bits.assign(block, rows.iter().map(|row| row & columns))?;
        }
        Ok(())
    }
}
