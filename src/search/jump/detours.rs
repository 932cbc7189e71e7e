//! The default path on a cluttered square4 board, where jumps are short and many ways cost the same.
//!
//! A path costs the distance between its ends, and two steps more for each *detour*: a step away from the goal. All
//! the cells that need one more detour are flooded at once, 32 to a word, by the steps that lead toward the goal.

use super::{JumpStops, Trip, Verdict};
use crate::grid::{Planes, Pos, ones};
use crate::memory::{Allocated, Fallible};
use crate::search::{List, Probe, Scratch, Walk};
use std::hint::select_unpredictable as select;
use std::ops::Range;

/// A flood gives way after so many detours in a row that bring it no nearer.
const MOST_STALLS: u32 = 12;
/// It also gives way once it has made this many visits, if they have not averaged so many cells.
const TRIAL_VISITS: usize = 2048;
const LEAST_CELLS_A_VISIT: usize = 2;

#[derive(Clone, Copy, Default)]
struct Word {
    reached: u32,
    /// Those that took an odd number of detours. Neighbours differ by a step, so this tells which came first.
    odd: u32,
    /// Those that the word's next visit begins from.
    offered: u32,
}

#[derive(Clone, Copy)]
struct Visit {
    word: u32,
    strip: u16,
    line: u16,
    /// The cells that it reached.
    cells: u32,
}

#[derive(Default)]
pub struct Detours {
    /// Laid out as a plane is, and clear but for those of `visits`.
    words: Vec<Word>,
    visits: Vec<Visit>,
}

struct Flood<'a> {
    words: &'a mut [Word],
    visits: &'a mut Vec<Visit>,
    closed: &'a [u32],
    size: Pos,
}

impl Flood<'_> {
    #[inline(always)]
    fn offer(&mut self, strip: i32, line: i32, cells: u32) -> Allocated {
        if cells == 0 || (strip as u32 >= self.size.x as u32) | (line as u32 >= self.size.y as u32) {
            return Ok(());
        }
        let number = (strip * self.size.y + line) as usize;
        let word = &mut self.words[number];
        let cells = cells & !(word.reached | self.closed[number]);
        if (word.offered == 0) & (cells != 0) {
            super::push(
                self.visits,
                Visit { word: number as u32, strip: strip as u16, line: line as u16, cells },
            )?;
        }
        word.offered |= cells;
        Ok(())
    }

    /// Offers the neighbours of what some visits reached. Those toward the goal have been reached already.
    #[inline(never)]
    fn step_away(&mut self, visits: Range<usize>) -> Allocated {
        for visit in visits {
            let Visit { strip, line, cells, .. } = self.visits[visit];
            let (strip, line) = (i32::from(strip), i32::from(line));
            self.offer(strip, line, cells << 1 | cells >> 1)?;
            self.offer(strip, line - 1, cells)?;
            self.offer(strip, line + 1, cells)?;
            self.offer(strip - 1, line, cells << 31)?;
            self.offer(strip + 1, line, cells >> 31)?;
        }
        Ok(())
    }
}

/// Appends the default path if it costs no more than `highest`. It gives way, with `None`, where walls make it slow.
#[inline(never)]
pub fn find_path(
    &Trip { rules, goal, gait, .. }: &Trip,
    stops: &JumpStops,
    highest: u32,
    Scratch { jumps, probe, visited, .. }: &mut Scratch,
    path: &mut List,
) -> Allocated<Option<Verdict>> {
    let (layout, apart, Detours { words, visits }) = (rules.layout(), goal - rules.start, &mut jumps.detours);
    // A flood is longest along the way to the goal, so that is how its words should lie.
    let is_transposed = apart.y.abs() > apart.x.abs();
    let turned = |pos: Pos| if is_transposed { pos.transposed() } else { pos };
    let planes = if is_transposed { &stops.columns } else { &stops.rows };
    let [closed, crowded] =
        [JumpStops::CLOSED, JumpStops::CROWDED].map(|plane| &planes.with_margins(plane)[Planes::MARGIN..]);
    let (start, end, size) =
        (turned(rules.start), turned(goal), turned(Pos::new(layout.width, layout.height)));
    let size = Pos::new((size.x + 31) / 32, size.y);
    let number = |pos: Pos| (pos.x / 32 * size.y + pos.y) as usize;
    visits.drain(..).for_each(|visit| words[visit.word as usize] = Word::default());
    words.grow_to((size.x * size.y) as usize, Word::default())?;
    let first =
        Visit { word: number(start) as u32, strip: start.x as u16 / 32, line: start.y as u16, cells: 0 };
    super::push(visits, first)?;
    words[number(start)].offered = 1 << (start.x % 32);

    let mut flood = Flood { words, visits, closed, size };
    let (mut steps, mut odd) = (layout.distance(rules.start, goal), 0);
    let (mut done, mut cells, mut probe_at) = (0, 0, Probe::FIRST);
    let (mut nearest, mut stalls) = (u32::MAX, 0);
    let verdict = loop {
        if steps > highest / gait.straight {
            break Some(Verdict::Dearer);
        }
        let (begun, was_nearest) = (done, nearest);
        while let Some(&Visit { word: number, strip, line, .. }) = flood.visits.get(done) {
            let (number, strip, line) = (number as usize, i32::from(strip), i32::from(line));
            let word = &mut flood.words[number];
            let (seeds, mut free) = (std::mem::take(&mut word.offered), !(word.reached | closed[number]));
            if rules.heeds_units {
                for bit in ones((free & crowded[number]).into()) {
                    let is_barred = rules.blocker(turned(Pos::new(32 * strip + bit as i32, line))).is_some();
                    free ^= u32::from(is_barred) << bit;
                }
            }
            // The mover leaves its start whatever is there.
            free |= if done == 0 { seeds } else { 0 };
            let column = end.x - 32 * strip;
            let new = spread(seeds & free, free, column);
            (word.reached, word.odd, flood.visits[done].cells) =
                (word.reached | new, word.odd | new & odd, new);
            (done, cells) = (done + 1, cells + new.count_ones() as usize);
            if new != 0 {
                let (lowest, highest) = (new.trailing_zeros() as i32, new.ilog2() as i32);
                nearest = nearest.min(column.abs_diff(column.clamp(lowest, highest)) + line.abs_diff(end.y));
            }
            flood.offer(strip, line + (end.y - line).signum(), new)?;
            let carried = select(column < 0, new << 31, select(column < 32, 0, new >> 31));
            flood.offer(strip + select(column < 0, -1, 1), line, carried)?;
        }
        if flood.words[number(end)].reached >> (end.x % 32) & 1 == 1 {
            break Some(Verdict::Found);
        }
        if done == begun {
            break Some(Verdict::None);
        }
        if done >= probe_at as usize {
            probe_at = Probe::next(done as u32);
            if probe.is_shut_in(rules, Walk::Back, goal, done as u32)? {
                break Some(Verdict::None);
            }
        }
        stalls = if nearest < was_nearest { 0 } else { stalls + 1 };
        if stalls >= MOST_STALLS || (done >= TRIAL_VISITS && cells < LEAST_CELLS_A_VISIT * done) {
            break None;
        }
        flood.step_away(begun..done)?;
        (steps, odd) = (steps + 2, !odd);
    };
    *visited = visited.saturating_add(done as u32);
    if verdict != Some(Verdict::Found) {
        return Ok(verdict);
    }

    let (first, mut pos) = (path.len, goal);
    path.reserve(first + steps as usize + 1)?;
    for step in (0..=steps).rev() {
        path.push(pos, step * gait.straight, 0)?;
        for &offset in layout.offsets(pos) {
            let (before, ahead) = (pos + offset, goal - pos);
            if layout.contains(before) {
                let (word, bit) = (flood.words[number(turned(before))], turned(before).x % 32);
                let wanted = if offset.x * ahead.x + offset.y * ahead.y > 0 { !odd } else { odd };
                if (word.reached & !(word.odd ^ wanted)) >> bit & 1 == 1 {
                    (pos, odd) = (before, wanted);
                    break;
                }
            }
        }
    }
    path.reverse_from(first);
    Ok(verdict)
}

/// The `free` cells of a word that some `seeds` lead to by steps toward `column`, which may lie outside it.
#[inline(always)]
fn spread(seeds: u32, free: u32, column: i32) -> u32 {
    let below = |bits: i32| ((1u64 << bits.clamp(0, 32)) - 1) as u32;
    let (rising, mut falling) = (free & below(column + 1), free & !below(column));
    // A carry runs up through the free cells. Nothing runs down like that, so there the reach is doubled five times.
    let (up, mut down) = ((rising.wrapping_add(seeds & rising) ^ rising) & rising, seeds);
    for reach in [1, 2, 4, 8, 16] {
        down |= down >> reach & falling;
        falling &= falling >> reach;
    }
    up | down
}
