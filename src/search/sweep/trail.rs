//! The ways by which a sweep came to a cell.

use super::Sweep;
use crate::cpu::{Cpu, Job, Lanes};
use crate::grid::{Bearing, Layout, Pos};
use crate::memory::Allocated;
use crate::rules::sheet::{Chart, Line};
use crate::search::List;
use crate::search::trail::{Ancestry, Trail, write_path};

/// Its labels are levels. It needs no map.
struct Tracks<'a, const BEARINGS: usize> {
    sweep: &'a Sweep,
    chart: &'a Chart,
    layout: &'a Layout,
    corner: Pos,
    /// The bytes of the sweep's planes and of the chart, and how many a row of the chart has for one bearing.
    labels: &'a [u8],
    leaving: &'a [u8],
    steps: &'a [u8],
    width: usize,
}

impl<'a, const BEARINGS: usize> Tracks<'a, BEARINGS> {
    #[inline(always)]
    fn new(sweep: &'a Sweep, chart: &'a Chart, layout: &'a Layout) -> Self {
        let [labels, leaving] =
            [&sweep.labels, &sweep.leaving].map(|plane| Line::bytes(plane.rows().as_flattened()));
        let (corner, steps, width) =
            (chart.extent.corner, Line::bytes(chart.lines().0), 32 * chart.extent.row_words());
        Self { sweep, chart, layout, corner, labels, leaving, steps, width }
    }
}

impl<const BEARINGS: usize> Trail for Tracks<'_, BEARINGS> {
    #[inline(always)]
    fn layout(&self) -> &Layout {
        self.layout
    }

    #[inline(always)]
    fn steps(&self, pos: Pos, label: u32) -> (u8, impl Fn(Bearing) -> u32) {
        let (x, y) = ((pos.x - self.corner.x) as usize % 64, (pos.y - self.corner.y) as usize % 64);
        let beside = move |bearing: Bearing| {
            let offset = Layout::SQUARE_OFFSETS[bearing % 8];
            64 * (y + 1).wrapping_add_signed(offset.y as isize)
                + x.wrapping_add_signed(offset.x as isize) % 64
        };
        let (steps, mut bearings) =
            (&self.steps[y * BEARINGS * self.width + x..][..=(BEARINGS - 1) * self.width], 0);
        for bearing in 0..BEARINGS {
            // SAFETY: the steps have just been cut to hold each bearing, and a plane has the rows round any.
            let (step, leaving) = unsafe {
                (*steps.get_unchecked(bearing * self.width), *self.leaving.get_unchecked(beside(bearing)))
            };
            bearings |= u8::from(u32::from(step) + u32::from(leaving) == label) << bearing;
        }
        if self.sweep.spent.is_some_and(|spent| label >= spent.into()) {
            bearings |= self.sweep.exhausting_ways(self.chart, pos, label).0;
        }
        (bearings, move |bearing| self.labels[beside(bearing)].into())
    }

    #[inline(never)]
    fn links(&self, pos: Pos, label: u32, offer: &mut dyn FnMut(Pos, u32)) {
        let is_spent = self.sweep.spent.is_some_and(|spent| label >= spent.into());
        let unraised = if is_spent { self.sweep.exhausting_ways(self.chart, pos, label).1 } else { 0 };
        for leap in self.chart.leaps.iter().filter(|leap| leap.to == pos) {
            let from = leap.from - self.corner;
            if self.sweep.rows.contains(&(from.y as usize))
                && u32::from(self.sweep.leaving.at(from)) + u32::from(leap.levels)
                    == if leap.exhausts { unraised } else { label }
            {
                offer(leap.from, self.sweep.labels.at(from).into());
            }
        }
    }
}

struct Tracing<'a>(&'a Sweep, &'a Chart, &'a Layout, Pos, &'a mut List);

impl Job for Tracing<'_> {
    type Output = Allocated;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Allocated {
        let Self(sweep, chart, layout, end, path) = self;
        match chart.bearings {
            4 => write_path(
                &Tracks::<4>::new(sweep, chart, layout),
                sweep.labelled(chart, end),
                chart.unit,
                path,
            ),
            _ => write_path(
                &Tracks::<8>::new(sweep, chart, layout),
                sweep.labelled(chart, end),
                chart.unit,
                path,
            ),
        }
    }
}

impl Sweep {
    /// The chart has so many bearings.
    #[inline(always)]
    pub fn tracks<'a, const BEARINGS: usize>(&'a self, chart: &'a Chart, layout: &'a Layout) -> impl Trail {
        Tracks::<BEARINGS>::new(self, chart, layout)
    }

    /// For a cell whose label has spent the turn: the bearings of the exhausting steps that count, and what each such
    /// step or leap adds up to before it is raised. That is 0 if none gives the label.
    #[inline(never)]
    fn exhausting_ways(&self, chart: &Chart, pos: Pos, label: u32) -> (u8, u32) {
        let (own, width) = (pos - chart.extent.corner, 32 * chart.extent.row_words());
        let steps = &Line::bytes(chart.lines().1)[own.y as usize * chart.bearings * width + own.x as usize..];
        let sum = |from: Pos, levels: u8| u32::from(self.leaving.at(from)) + u32::from(levels);
        let by_step = |bearing: Bearing| sum(own + Layout::SQUARE_OFFSETS[bearing], steps[bearing * width]);
        let leaps = chart.leaps.iter().filter(|leap| leap.exhausts && leap.to == pos);
        let by_leaps = leaps.map(|leap| sum(leap.from - chart.extent.corner, leap.levels));
        let least = (0..chart.bearings).map(by_step).chain(by_leaps).fold(u32::MAX, u32::min);
        if self.spent.is_none_or(|spent| least.max(spent.into()) != label) {
            return (0, 0);
        }
        (
            (0..chart.bearings)
                .fold(0, |ways, bearing| ways | u8::from(by_step(bearing) == least) << bearing),
            least,
        )
    }

    /// Whether a cell's label comes both from an ordinary way and from one that exhausts and is raised to it. Only
    /// the best of the latter count, so those from one source may hide those from another.
    pub fn hides_ways(&self, chart: &Chart, pos: Pos) -> bool {
        let (own, (_, label)) = (pos - chart.extent.corner, self.labelled(chart, pos));
        let is_way = |bearing: Bearing| {
            let leaving = self.leaving.at(own + Layout::SQUARE_OFFSETS[bearing]);
            u32::from(leaving) + u32::from(chart.step(pos, bearing)) == label
        };
        self.spent.is_some_and(|spent| label == spent.into())
            && (1..label).contains(&self.exhausting_ways(chart, pos, label).1)
            && (!chart.leaps.is_empty() || (0..chart.bearings).any(is_way))
    }

    #[inline(always)]
    fn labelled(&self, chart: &Chart, pos: Pos) -> (Pos, u32) {
        (pos, self.labels.at(pos - chart.extent.corner).into())
    }

    /// Appends the default path to a cell that it has reached.
    #[inline(always)]
    pub fn trace(&self, cpu: Cpu, chart: &Chart, layout: &Layout, end: Pos, path: &mut List) -> Allocated {
        cpu.run(Tracing(self, chart, layout, end, path))
    }

    /// The first of the sources from which a cell that it has reached is cheapest.
    pub fn first_source(
        &self,
        chart: &Chart,
        layout: &Layout,
        goal: Pos,
        ancestry: &mut Ancestry,
    ) -> Allocated<Pos> {
        match chart.bearings {
            4 => ancestry.first_source(&Tracks::<4>::new(self, chart, layout), self.labelled(chart, goal)),
            _ => ancestry.first_source(&Tracks::<8>::new(self, chart, layout), self.labelled(chart, goal)),
        }
    }
}
