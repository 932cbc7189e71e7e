//! Times the exported C functions against a peer or another build, in alternating rounds of one run.

mod builds;
mod columns;
mod edits;
#[path = "../../examples/movingai/files.rs"]
#[allow(dead_code, reason = "the published lengths are checked by the example")]
mod files;
mod floors;
mod large;
mod rules;
mod sight;
#[path = "../support/mod.rs"]
mod support;
mod tactics;
mod threads;
mod tuned;
mod workloads;

use anyhow::{Context, Result, bail};
use builds::Builds;
use fastrand::Rng;
use std::path::PathBuf;
use std::time::Duration;
use support::timing::{Times, duration, figure, race, solo};
use support::{build, matches};
use tilemarch::ffi::TILEMARCH_KERNELS_PORTABLE;
use workloads::{NO_TARGET, Source, Trial, WORKLOADS, Workload};

const USAGE: &str = "\
cargo bench --bench peers -- [OPTION...] [WORKLOAD...]
  --maps DIR       a folder of Moving AI maps and scenarios, for octile*, default* and cluttered
  --portable       use only the portable kernels, as a phone does
  --against FILE   race this build's shared library against the one in FILE, in place of the peer
  --span SECONDS   race each workload for this long, in place of 2
  --ours SECONDS   loop our side alone, unchecked, for a profiler
  WORKLOAD         all by default; path_* is each that begins so; octile/brc202d is one map";

const SEED: u64 = 20;
const SPAN: Duration = Duration::from_secs(2);
/// The ratio to another build at which a workload has slowed by a tenth.
const LEAST_AGAINST_A_BUILD: f64 = 1.0 / 1.1;

#[derive(Default)]
struct Options {
    maps: Option<PathBuf>,
    portable: bool,
    against: Option<PathBuf>,
    span: Option<Duration>,
    ours: Option<Duration>,
    wanted: Vec<String>,
}

impl Options {
    fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Self> {
        let mut options = Self::default();
        while let Some(argument) = arguments.next() {
            let mut value = || arguments.next().with_context(|| format!("{argument} needs a value"));
            match argument.as_str() {
                "--maps" => options.maps = Some(value()?.into()),
                "--portable" => options.portable = true,
                "--against" => options.against = Some(value()?.into()),
                "--span" => options.span = Some(seconds(&argument, &value()?)?),
                "--ours" => options.ours = Some(seconds(&argument, &value()?)?),
                name if WORKLOADS
                    .iter()
                    .any(|known| matches(name, known.name) || parts(known).contains(&argument)) =>
                {
                    options.wanted.push(argument);
                }
                _ => {
                    let names = WORKLOADS.iter().map(|workload| workload.name).collect::<Vec<_>>().join(" ");
                    bail!("{argument:?} is no option or workload\n{USAGE}\nworkloads: {names}");
                }
            }
        }
        Ok(options)
    }

    fn wants(&self, name: &str) -> bool {
        self.wanted.is_empty() || self.wanted.iter().any(|wanted| matches(wanted, name))
    }
}

fn seconds(option: &str, value: &str) -> Result<Duration> {
    let span = value.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    span.with_context(|| format!("{option} needs a number of seconds, not {value:?}"))
}

/// The names of a workload's rows.
fn parts(workload: &Workload) -> Vec<String> {
    match workload.source {
        Source::Seeded(_) | Source::MovingAi([_], _) => vec![workload.name.to_owned()],
        Source::MovingAi(maps, _) => maps.iter().map(|map| format!("{}/{map}", workload.name)).collect(),
    }
}

fn print_row([name, against, ours, other, ratio, target, note]: [&str; 7]) {
    let row = format!("{name:<31}{against:<26}{ours:>9}{other:>10}{ratio:>9}{target:>8}  {note}");
    println!("{}", row.trim_end());
}

fn print_times(name: &str, workload: &Workload, times: Times, note: &str) {
    let (ratio, whole) = (times.other / times.ours, name == workload.name);
    let target = if whole && workload.target != NO_TARGET { figure(workload.target) } else { String::new() };
    let note = format!("{}{note}", if whole && ratio < workload.target { "BELOW TARGET  " } else { "" });
    let (ours, other) = (duration(times.ours), duration(times.other));
    print_row([name, workload.against, &ours, &other, &figure(ratio), &target, &note]);
}

/// Prints a workload's rows, and returns its ratio if all of it was raced.
fn run(workload: &Workload, options: &Options) -> Result<Option<f64>> {
    let (parts, mut raced) = (parts(workload), vec![]);
    let wanted = |(_, part): &(_, &String)| options.wants(workload.name) || options.wants(part);
    for (number, part) in parts.iter().enumerate().filter(wanted) {
        if options.against.is_some() && workload.export.is_some_and(|export| !build::other_exports(export)) {
            println!("{:<31}skipped: the other build is older than its rules", workload.name);
            break;
        }
        let trial: &dyn Fn() -> Result<Trial> = match (workload.source, &options.maps) {
            (Source::Seeded(make), _) => &move || Ok(make(&mut Rng::with_seed(SEED))),
            (Source::MovingAi(maps, make), Some(folder)) => {
                &move || make(folder, maps[number], &mut Rng::with_seed(SEED))
            }
            (Source::MovingAi(..), None) => {
                println!("{:<31}skipped: it needs --maps DIR, a folder of Moving AI maps", workload.name);
                break;
            }
        };
        let Trial { mut contest, note } = match options.against {
            Some(_) => workloads::unprepared(Builds::new(|| Ok(trial()?.contest))?),
            None => trial()?,
        };
        if let Some(span) = options.ours {
            print_row([part, "", &duration(solo(&mut *contest, span)), "", "", "", &note]);
        } else {
            let times = race(&mut *contest, options.span.unwrap_or(SPAN));
            print_times(part, workload, times, &note);
            raced.push(times);
        }
    }
    if raced.len() < parts.len() {
        return Ok(None);
    }
    let geometric_mean =
        |side: fn(&Times) -> f64| raced.iter().map(side).product::<f64>().powf(1.0 / raced.len() as f64);
    let mean = Times { ours: geometric_mean(|times| times.ours), other: geometric_mean(|times| times.other) };
    if parts.len() > 1 {
        print_times(workload.name, workload, mean, "");
    }
    Ok(Some(mean.other / mean.ours))
}

fn main() -> Result<()> {
    let Some(arguments) = support::arguments() else { return Ok(()) };
    let options = Options::parse(arguments)?;
    if options.portable {
        build::set_kernels(TILEMARCH_KERNELS_PORTABLE);
    }
    if let Some(file) = &options.against {
        build::load(file)?;
    }
    print_row(["workload", "against", "ours", "theirs", "ratio", "target", ""]);
    let mut ratios = String::new();
    for &(mut workload) in WORKLOADS {
        if options.against.is_some() {
            (workload.against, workload.target) = ("the other build", LEAST_AGAINST_A_BUILD);
        }
        if let Some(ratio) = run(&workload, &options)? {
            ratios += &format!("\nratio {} {}", workload.name, figure(ratio));
        }
    }
    println!("{ratios}");
    Ok(())
}
