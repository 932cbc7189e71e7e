//! The wave itself. Its loop reads through pointers, because bounds tests there double its time.

use super::frame::{Frame, count};
use super::history::{History, stride};
use super::leaps::Leaps;
use super::{Course, Framed, Window};
use crate::cpu::{Cpu, Lanes};
use crate::grid::{Block, Pos};
use crate::memory::Allocated;
use crate::rules::sheet::{Fan, Gating, MOST_FANS, Mask, Term, WORDS};
use crate::search::OVER;

#[derive(Clone, Copy)]
pub enum Sources<'a> {
    Start,
    /// In the window's coordinates.
    Set(&'a Mask),
}

#[derive(Clone, Copy)]
pub struct Flood {
    pub budget: u32,
    pub goal: Option<Pos>,
    /// The cells that the window must hold round those reached.
    pub margin: i32,
}

/// A finished wave, with all but the sheet that is needed to read paths from it.
#[derive(Default)]
pub struct Wave {
    pub window: Window,
    /// The cells within each level, up to `last`.
    pub history: History,
    /// Those of them that can be left at each level, if there are zones.
    pub leaving: History,
    pub has_zones: bool,
    /// The levels that leaving a cell of `zones` takes.
    pub zone_delay: u32,
    pub zones: Mask,
    pub last: usize,
    pub has_goal: bool,
    pub visited: u32,
}

/// What a wave needs only while it spreads. The masks are in the window's coordinates.
#[derive(Default)]
pub struct Spray {
    /// For each fan, the cells that it touched at each level.
    pub touched: [History; MOST_FANS],
    pub leaps: Leaps,
    pub barred: Mask,
    pub ends: Mask,
    /// The near ends of the leaps that have not been entered.
    pub unleapt: Mask,
}

impl Wave {
    #[inline(always)]
    pub fn reached<L: Lanes, const N: usize, const WIDE: bool>(
        &self,
        level: usize,
        first: usize,
    ) -> Frame<L, N, WIDE> {
        Frame::load(&self.history.words()[level * stride(self.window.words::<N, WIDE>()) + first..])
    }

    /// Spreads until it holds the goal, or the budget is spent. Returns false if the sheet or the window does not
    /// reach that far.
    #[inline(always)]
    pub fn flood(
        &mut self,
        cpu: Cpu,
        course: &Course,
        spray: &mut Spray,
        sources: Sources,
        flood: Flood,
    ) -> Allocated<bool> {
        let (sheet, wanted) = (course.sheet, course.sheet.levels(flood.budget));
        let levels = wanted.min(sheet.trusted_levels) as usize;
        let words = stride(8 * course.window.vectors) * (levels + 2);
        self.history.reserve(words)?;
        if course.rules.heeds_zones {
            self.leaving.reserve(words)?;
        }
        spray.touched[..sheet.fans.len()].iter_mut().try_for_each(|touched| touched.reserve(words))?;
        self.window = *course.window;
        let is_still =
            course.window.run(cpu, Spread { wave: self, spray, course, sources, levels, goal: flood.goal });
        let omits =
            || sheet.least_omitted <= if flood.budget < OVER { flood.budget.into() } else { u64::MAX - 1 };
        let is_told = self.has_goal || ((is_still || wanted as usize == levels) && !omits());
        Ok(is_told && (spray.leaps.landings.is_empty() || self.holds_leaps(course, &spray.leaps, flood)))
    }

    /// Whether the window holds all that the budget allows after each leap.
    #[inline(never)]
    fn holds_leaps(&mut self, course: &Course, leaps: &Leaps, Flood { budget, margin, .. }: Flood) -> bool {
        if course.window.is_whole_board {
            return true;
        }
        let (rules, frame) = (course.rules, course.window.block());
        self.window = course.window.opened();
        leaps.landings.iter().all(|&(level, pos)| {
            let Some(left) = budget.checked_sub(level as u32 * course.sheet.unit) else { return true };
            let reach = rules.layout().clip(Block::square(pos, 1).grown(Window::steps(rules, left) + margin));
            reach.within(frame) == reach
        })
    }
}

struct Spread<'a> {
    wave: &'a mut Wave,
    spray: &'a mut Spray,
    course: &'a Course<'a>,
    sources: Sources<'a>,
    /// Every history has room for two more.
    levels: usize,
    goal: Option<Pos>,
}

impl Framed for Spread<'_> {
    /// Whether the wave came to a standstill.
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes, const N: usize, const WIDE: bool>(self) -> bool {
        // The loop for one fan of regular steps has few enough values to keep them in registers.
        let sheet = self.course.sheet;
        match &sheet.fans[..] {
            [fan] if !WIDE && !L::IS_FALLBACK && fan.surcharged.is_empty() => {
                self.spread::<L, N, WIDE, true>()
            }
            _ => self.spread::<L, N, WIDE, false>(),
        }
    }
}

impl Spread<'_> {
    #[inline(always)]
    fn spread<L: Lanes, const N: usize, const WIDE: bool, const SIMPLE: bool>(self) -> bool {
        let Self { wave, spray, course, sources, levels, goal } = self;
        let (sheet, rules, window) = (course.sheet, course.rules, course.window);
        let (words, has_leaps, has_zones) =
            (window.words::<N, WIDE>(), !sheet.leaps.is_empty(), rules.heeds_zones);
        let (stride, zone_delay) = (stride(words), if has_zones { sheet.zone_delay as usize } else { 0 });
        (wave.has_zones, wave.zone_delay) = (has_zones, zone_delay as u32);
        let (goal_word, goal_bit) =
            goal.and_then(|goal| window.bit(goal)).map_or((0, 0), |bit| (bit / 32, 1 << (bit % 32)));
        spray.leaps.clear();

        let reached_at = wave.history.origin_mut();
        let leaving_at = if has_zones { wave.leaving.origin_mut() } else { reached_at };
        let first_touched_at = spray.touched[0].origin_mut();
        let masks = sheet.masks.as_ptr().cast::<u32>().wrapping_add(if WIDE {
            0
        } else {
            window.first_row as usize % 64
        });
        let [mut reached, mut barred, mut quickest] = [Frame::<L, N, WIDE>::empty(); 3];
        // SAFETY: each history has room for the levels, and an empty past that is longer than any delay. The sheet
        // names only masks that it has, and each holds the window.
        unsafe {
            for first in window.frames::<N, WIDE>() {
                reached = match sources {
                    Sources::Start => Frame::cell(rules.start - window.corner(), first),
                    Sources::Set(set) => Frame::load(&set.0[first..]),
                };
                reached.write(reached_at.add(first));
                barred = course.others(true, first);
                barred.store(&mut spray.barred.0[first..]);
                if has_zones {
                    let zones = course.frame(&course.crowd.zones, first);
                    zones.store(&mut wave.zones.0[first..]);
                    (if rules.zones_end_moves() { zones - reached } else { Frame::empty() })
                        .store(&mut spray.ends.0[first..]);
                }
                if has_leaps {
                    course
                        .frame::<L, N, WIDE>(&sheet.masks[sheet.leap_ends[0]], first)
                        .store(&mut spray.unleapt.0[first..]);
                }
            }
            // The quickest term is all that one level waits for from the last, so it is kept out of memory.
            let mut first_terms = sheet.fans.first().map_or(&[][..], |fan| &sheet.terms[fan.terms.clone()]);
            if let [Term { mask, delay: 1 }, rest @ ..] = first_terms
                && !WIDE
            {
                (quickest, first_terms) = (Frame::read(masks.add(mask * WORDS)) - barred, rest);
            }
            let (mut level, mut at, mut next_look) = (0, 0, levels.min(15));
            let is_still = loop {
                reached_at.add(at + words).cast::<[u32; 8]>().write([0; 8]);
                if reached_at.add(at + goal_word).read() & goal_bit != 0 {
                    break false;
                }
                if level == next_look {
                    let earlier = level.checked_sub(sheet.longest as usize + zone_delay);
                    let is_still = !spray.leaps.are_under_way()
                        && level != levels
                        && earlier.is_some_and(|earlier| {
                            are_equal(reached_at.add(at), reached_at.add(earlier * stride), words)
                        });
                    if is_still || level == levels {
                        break is_still;
                    }
                    next_look = levels.min(level + 16);
                }
                let mut leaving = reached;
                if has_zones {
                    for first in window.frames::<N, WIDE>() {
                        leaving = if WIDE { Frame::read(reached_at.add(at + first)) } else { reached };
                        leaving = leaving - Frame::load(&spray.ends.0[first..]);
                        if zone_delay > 0 {
                            let ready = Frame::read(
                                reached_at.add(at + first).sub(zone_delay.min(level + 1) * stride),
                            );
                            leaving = leaving - (Frame::load(&wave.zones.0[first..]) - ready);
                        }
                        leaving.write(leaving_at.add(at + first));
                    }
                    leaving_at.add(at + words).cast::<[u32; 8]>().write([0; 8]);
                }
                for first in window.frames::<N, WIDE>() {
                    let (here, masks, from) =
                        (at + first, masks.add(first), leaving_at.add(at + first).cast_const());
                    if WIDE {
                        (reached, barred) =
                            (Frame::read(reached_at.add(here)), Frame::load(&spray.barred.0[first..]));
                    }
                    let (mut entered, mut quick) = (Frame::empty(), Frame::empty());
                    for number in 0..if SIMPLE { 1 } else { sheet.fans.len() } {
                        let fan = sheet.fans.get_unchecked(number);
                        let rows = if WIDE {
                            Rows::read(from)
                        } else {
                            Rows([leaving, leaving.north(), leaving.south()])
                        };
                        let mut touched = rows.step(fan, fan.straight, masks.add(fan.gates * WORDS));
                        if !SIMPLE {
                            for Term { mask, delay } in sheet.terms.get_unchecked(fan.surcharged.clone()) {
                                let straight =
                                    if fan.straight == Gating::Shut { Gating::Shut } else { Gating::Gated };
                                let rows = Rows::read(from.sub(*delay as usize * stride));
                                touched = touched | rows.step(fan, straight, masks.add(mask * WORDS));
                            }
                        }
                        let (touched_at, terms) = match number {
                            0 => (first_touched_at.add(here), first_terms),
                            _ => (
                                spray.touched[number].origin_mut().add(here),
                                sheet.terms.get_unchecked(fan.terms.clone()),
                            ),
                        };
                        touched.write(touched_at);
                        entered = entered | paid(terms, touched_at, stride, masks);
                        if number == 0 && !WIDE {
                            quick = touched & quickest;
                        }
                    }
                    reached = (reached | (entered - barred)) | quick;
                    reached.write(reached_at.add(here + stride));
                }
                if has_leaps {
                    let mut enters = false;
                    for first in window.frames::<N, WIDE>() {
                        let leaving = if WIDE { Frame::read(leaving_at.add(at + first)) } else { leaving };
                        let unleapt = Frame::load(&spray.unleapt.0[first..]);
                        if leaving.meets(unleapt) {
                            (unleapt - leaving).store(&mut spray.unleapt.0[first..]);
                            enters = true;
                        }
                    }
                    if enters {
                        spray.leaps.enter(
                            course,
                            std::slice::from_raw_parts(leaving_at.add(at), words),
                            level,
                            false,
                            u32::MAX,
                        );
                    }
                    if spray.leaps.due == level + 1 {
                        spray.leaps.land(
                            course,
                            std::slice::from_raw_parts_mut(reached_at.add(at + stride), words),
                            &spray.barred.0,
                        );
                        reached = Frame::read(reached_at.add(at + stride));
                    }
                }
                (level, at) = (level + 1, at + stride);
            };
            let last = std::slice::from_raw_parts(reached_at.add(at), words);
            (wave.last, wave.has_goal, wave.visited) = (level, last[goal_word] & goal_bit != 0, count(last));
            is_still
        }
    }
}

/// # Safety
/// So many words can be read at each.
#[inline(never)]
pub unsafe fn are_equal(a: *const u32, b: *const u32, words: usize) -> bool {
    unsafe { std::slice::from_raw_parts(a, words) == std::slice::from_raw_parts(b, words) }
}

/// The cells whose step is paid for by the next level.
///
/// # Safety
/// `touched` is this level's frame of a history, and `masks` that frame of the sheet's first mask.
#[inline(always)]
pub unsafe fn paid<L: Lanes, const N: usize, const WIDE: bool>(
    terms: &[Term],
    touched: *const u32,
    stride: usize,
    masks: *const u32,
) -> Frame<L, N, WIDE> {
    let mut paid = Frame::empty();
    for term in terms {
        let (earlier, mask) =
            unsafe { (touched.sub((term.delay as usize - 1) * stride), masks.add(term.mask * WORDS)) };
        paid = paid | unsafe { Frame::read(earlier) & Frame::read(mask) };
    }
    paid
}

/// Some cells, and the same moved north and south.
struct Rows<L, const N: usize, const WIDE: bool>([Frame<L, N, WIDE>; 3]);

impl<L: Lanes, const N: usize, const WIDE: bool> Rows<L, N, WIDE> {
    /// # Safety
    /// `cells` is a frame of a history.
    #[inline(always)]
    unsafe fn read(cells: *const u32) -> Self {
        let row = Frame::<L, N, WIDE>::ROW_WORDS;
        unsafe { Self([Frame::read(cells), Frame::read(cells.sub(row)), Frame::read(cells.add(row))]) }
    }

    /// The cells that a fan steps to.
    ///
    /// # Safety
    /// `gates` is this frame of the first of a fan's masks.
    #[inline(always)]
    unsafe fn step(&self, fan: &Fan, straight: Gating, gates: *const u32) -> Frame<L, N, WIDE> {
        let [cells, north, south] = self.0;
        macro_rules! gate {
            ($bearing:literal) => {
                unsafe { Frame::read(gates.add($bearing * WORDS)) }
            };
        }
        let straight = match straight {
            Gating::Open => (cells.east(1) | cells.west(1)) | (north | south),
            Gating::Gated => {
                ((cells.east(1) & gate!(0)) | (cells.west(1) & gate!(1)))
                    | ((north & gate!(2)) | (south & gate!(3)))
            }
            Gating::Shut => Frame::empty(),
        };
        if !fan.is_slanted {
            return straight;
        }
        straight
            | (((north.east(1) & gate!(4)) | (north.west(1) & gate!(5)))
                | ((south.east(1) & gate!(6)) | (south.west(1) & gate!(7))))
    }
}
