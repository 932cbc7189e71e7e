//! A sweep back from some firing positions, until it meets the stops of a sweep out.

use super::passes::{Limit, Passes, Stage};
use super::{MOST_LEVELS, Sweep, Workings};
use crate::cpu::{Cpu, Job, Lanes};
use crate::grid::{Layout, Pos};
use crate::memory::{Allocated, Fallible};
use crate::rules::sheet::{Chart, Line, Mask, NO_LEVEL, Shelf};
use crate::search::windowed::Course;

/// The cost from a stop to a firing position, the stop, and its level.
type Met = (u32, Pos, usize);

impl Sweep {
    /// The least cost from one of its stops to a firing position, with the cheapest such stop. No step dearer
    /// than a turn can pay is taken, and units are left out if `is_alone`. The outer `None` says that the costs are
    /// too high to tell.
    #[inline(never)]
    pub fn meet(
        &self,
        cpu: Cpu,
        course: &Course,
        charts: &mut Shelf<Chart>,
        workings: &mut Workings,
        firing: &Mask,
        (move_points, is_alone): (u32, bool),
    ) -> Allocated<Option<Option<Met>>> {
        let (rules, zones, extent) = (course.rules, &course.crowd.zones, course.window.extent);
        // The way on from a stop leaves out zones and the turn, which the way to it does not.
        let onward = charts.chart(cpu, &rules.without_zones(), extent, false, zones)?;
        let met = self.sweep_back(
            cpu,
            course,
            onward,
            workings,
            firing,
            (rules.dearest_payable(move_points), is_alone),
        );
        charts.chart(cpu, rules, extent, self.spent.is_some(), zones)?;
        met
    }

    #[inline(always)]
    fn sweep_back(
        &self,
        cpu: Cpu,
        course: &Course,
        chart: &Chart,
        Workings { scratch, back, reversed }: &mut Workings,
        firing: &Mask,
        (dearest, is_alone): (u64, bool),
    ) -> Allocated<Option<Option<Met>>> {
        let (extent, mut sources) = (chart.extent, Mask::EMPTY);
        let longest = chart.levels(dearest.min(u32::MAX.into()) as u32).min(MOST_LEVELS) as u8;
        if !is_alone {
            course.others(false).write(&mut sources);
        }
        for ((own, firing), pass_only) in sources.0.iter_mut().zip(&firing.0).zip(&chart.pass_only.0) {
            *own = firing & !(*own | pass_only);
        }
        extent
            .bit(course.rules.start)
            .filter(|&bit| firing.has(bit))
            .into_iter()
            .for_each(|bit| sources.add(bit));
        if let Some(met) = self.cheapest_stop(chart, &sources, 0) {
            return Ok(Some(Some(met)));
        }
        match is_alone {
            true => scratch.barred = Mask::EMPTY,
            false => course.others(true).write(&mut scratch.barred),
        }
        reversed.grow_to(chart.line_room(), Line::NONE)?;
        cpu.run(Reversal { chart, longest, reversed });
        back.rows = 0..extent.rows as usize;
        let passes = Passes {
            sweep: back,
            scratch,
            chart,
            lines: reversed,
            sources: Ok(&sources),
            zones: None,
            slopes: None,
            pivot: course.rules.start.y as usize,
            limit: Limit::Least(&self.stops),
            levels: MOST_LEVELS as u8,
            longest_back: Some(longest),
            turn: None,
            stage: Stage::All,
        };
        let (level, _) = passes.run(cpu);
        let met = self.cheapest_stop(chart, &back.reached, level);
        let is_cut_short =
            || extent.cells(&back.reached).any(|pos| back.labels.at(pos) >= NO_LEVEL - longest);
        let is_too_high = u64::from(level) * u64::from(chart.unit) > i32::MAX as u64;
        Ok(if met.map_or_else(is_cut_short, |_| is_too_high) { None } else { Some(met) })
    }

    fn cheapest_stop(&self, chart: &Chart, among: &Mask, remaining: u8) -> Option<Met> {
        let (extent, mut best) = (chart.extent, u32::MAX);
        for y in self.rows.clone() {
            for x in crate::grid::ones(extent.row(&self.stops, y) & extent.row(among, y)) {
                best = best
                    .min(u32::from(self.labels.at(Pos::new(x as i32, y as i32))) << 16 | (y << 8 | x) as u32);
            }
        }
        let [_, level, y, x] = best.to_be_bytes();
        (best != u32::MAX).then(|| {
            (u32::from(remaining).wrapping_mul(chart.unit), Pos::new(x.into(), y.into()), level.into())
        })
    }
}

/// Writes for each cell and bearing the step to the neighbour there, unless it is over `longest`.
struct Reversal<'a> {
    chart: &'a Chart,
    longest: u8,
    reversed: &'a mut [Line],
}

impl Job for Reversal<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { chart, longest, reversed } = self;
        let (words, none) = (chart.extent.row_words(), L::splat(!0));
        for bearing in 0..chart.bearings {
            let offset = Layout::SQUARE_OFFSETS[bearing];
            for y in 0..chart.extent.rows as usize {
                let other = y.wrapping_add_signed(offset.y as isize);
                let first =
                    (other.wrapping_mul(chart.bearings).wrapping_add(Layout::opposite_bearing(bearing)))
                        .wrapping_mul(words);
                let row = if other < chart.extent.rows as usize {
                    &chart.lines().0[first..first + words]
                } else {
                    &[]
                };
                for word in 0..words {
                    let [here, beside] = [word, word.wrapping_add_signed(offset.x as isize)]
                        .map(|word| &row.get(word).unwrap_or(&Line::NONE).0);
                    let (here, beside) = (L::read_bytes(here), L::read_bytes(beside));
                    let levels = match offset.x {
                        0 => here,
                        1 => here.bytes_down(beside),
                        _ => here.bytes_up(beside),
                    };
                    let is_payable = levels.min_bytes(L::splat_byte(longest)).equal_bytes(levels);
                    reversed[(y * chart.bearings + bearing) * words + word].0 =
                        levels.or(none.without(is_payable)).to_bytes();
                }
            }
        }
    }
}
