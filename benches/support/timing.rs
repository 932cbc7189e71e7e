//! Alternating rounds, and their medians.

use super::abi::Map;
use super::meter::measure;
use std::fmt::{self, Display, Formatter};
use std::time::{Duration, Instant};

const LEAST_ROUNDS: usize = 3;

/// Two ways to answer one list of queries. A round answers each query once.
pub trait Contest {
    fn queries(&self) -> usize;
    /// Panics unless both sides give the same costs.
    fn check(&mut self);
    fn our_round(&mut self) -> Duration;
    fn other_round(&mut self) -> Duration;
}

/// Median seconds a query.
#[derive(Clone, Copy)]
pub struct Times {
    pub ours: f64,
    pub other: f64,
}

pub fn time(work: impl FnOnce()) -> Duration {
    let began = Instant::now();
    work();
    began.elapsed()
}

/// The median seconds of each part of `round`, over as many rounds as fill `span`.
pub fn medians<const N: usize>(span: Duration, mut round: impl FnMut() -> [Duration; N]) -> [f64; N] {
    let (began, mut rounds) = (Instant::now(), vec![]);
    while rounds.len() < LEAST_ROUNDS || rounds.len() % 2 == 0 || began.elapsed() < span {
        rounds.push(round());
    }
    std::array::from_fn(|part| {
        rounds.sort_by_key(|round| round[part]);
        rounds[rounds.len() / 2][part].as_secs_f64()
    })
}

pub fn race(contest: &mut dyn Contest, span: Duration) -> Times {
    contest.check();
    let [other, ours] = medians(span, || [contest.other_round(), contest.our_round()]);
    let queries = contest.queries() as f64;
    Times { ours: ours / queries, other: other / queries }
}

/// Our median seconds a query, with the other side left out.
pub fn solo(contest: &mut dyn Contest, span: Duration) -> f64 {
    medians(span, || [contest.our_round()])[0] / contest.queries() as f64
}

/// What `prepare` cost.
#[derive(Clone, Copy)]
pub struct Preparation {
    pub seconds: f64,
    pub bytes_a_cell: f64,
}

impl Display for Preparation {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "prepare: {}, {:.1} bytes a cell", duration(self.seconds), self.bytes_a_cell)
    }
}

pub fn prepare(map: &Map, cells: usize) -> Preparation {
    let (took, usage) = measure(|| time(|| map.prepare(0).unwrap()));
    Preparation { seconds: took.as_secs_f64(), bytes_a_cell: usage.held as f64 / cells as f64 }
}

/// Three significant digits.
pub fn figure(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{value:.decimals$}")
}

pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", figure(seconds / size))
}
