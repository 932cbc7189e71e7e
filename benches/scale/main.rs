//! Time and memory from 20 x 20 to 4096 x 4096, and the cases that could grow with the board, as Markdown tables.

mod chart;
mod growth;
#[path = "../support/mod.rs"]
mod support;

use anyhow::{Context, Result, bail};
use fastrand::Rng;
use growth::{CASES, Case, SLOW_CASE};
use std::time::Duration;
use support::abi::{Searcher, cell, path, range};
use support::board::{Board, Ends, MOVE_POINTS, distinct, pick};
use support::duel::{Duel, PathBetween, Question, RangeFrom, Scene};
use support::matches;
use support::meter::measure;
use support::timing::{Contest, Preparation, Times, duration, medians, prepare, race, solo, time};
use tilemarch::ffi::*;

const SIDES: [i32; 5] = [20, 64, 256, 1024, 4096];
const SPAN: Duration = Duration::from_millis(300);
/// Short queries stay in a patch of this side, which is the same on every board that can hold it.
const PATCH: i32 = 64;
const SHORT_GAP: u32 = 6;

const TABLE: &str = "table";

const USAGE: &str = "\
cargo bench --bench scale -- [--svg FILE] [CASE...]
  --svg FILE   draw the table as a chart, for which its largest board is prepared too
  CASE         all but prepare4096 by default; prepare* is each that begins so";

const METHOD: &str = "\
Mixed terrain on square4; each time is the median of alternating rounds. The ends of a long path are half the
board apart on each axis, and those of a short one at most 6. A short range has a budget of 6. Short queries
stay in one 64 x 64 patch, as a battle does. Bytes are counted by the allocator after these queries.";

struct Row {
    side: i32,
    long_path: Times,
    short_path: Times,
    short_range: Times,
    /// What `prepare` cost, and the time of a long path after it.
    prepared: Option<(Preparation, f64)>,
    bytes_a_cell: f64,
    further_profile: f64,
}

/// A mixed board, and the reachable cells of the patch at its centre.
fn board_with_patch(side: i32) -> (Board, Vec<TilemarchCell>) {
    let rng = &mut Rng::with_seed(5);
    let patch = Board::mixed(side.min(PATCH), rng);
    let offset = (side - patch.width) / 2;
    let centred = |at: TilemarchCell| cell(at.x + offset, at.y + offset);
    let cells = patch.mainland(rng).into_iter().map(centred).collect();
    let mut board = Board::mixed(side, rng);
    patch.cells().zip(&patch.terrain).for_each(|(at, &terrain)| board.set(centred(at), terrain));
    (board, cells)
}

fn long_pairs(board: &Board, rng: &mut Rng) -> Vec<Ends> {
    let (mainland, half) = (board.mainland(rng), board.width / 2);
    let mut reachable = vec![false; board.terrain.len()];
    mainland.iter().for_each(|&at| reachable[board.index(at)] = true);
    let count = ((1 << 22) / board.terrain.len()).clamp(1, mainland.len() * 3 / 4);
    distinct(count, || {
        let start = pick(&mainland, rng);
        let goal = cell((start.x + half) % board.width, (start.y + half) % board.height);
        // A pair that ends where it starts is drawn again.
        (start, if reachable[board.index(goal)] { goal } else { start })
    })
}

fn short_pairs(patch: &[TilemarchCell], rng: &mut Rng) -> Vec<Ends> {
    distinct(10_000, || {
        let (start, goal) = (pick(patch, rng), pick(patch, rng));
        let near = start.x.abs_diff(goal.x).max(start.y.abs_diff(goal.y)) <= SHORT_GAP;
        (start, if near { goal } else { start })
    })
}

fn duel<Q: Question>(board: &Board, questions: impl IntoIterator<Item = Q>) -> Duel<Q> {
    Duel::new([Scene::new(board, questions)])
}

/// Bytes a cell for a map with one profile and a searcher, and for one more profile.
fn memory(board: &Board, (start, goal): Ends) -> [f64; 2] {
    let exercise = |map: &_, searcher: &mut Searcher, profile| {
        for request in [path(start, goal), range(start, MOVE_POINTS)] {
            searcher.summarise(map, &TilemarchRequest { profile, ..request }).unwrap();
        }
    };
    let ((map, mut searcher), first) = measure(|| {
        let (map, mut searcher) = (board.map(), Searcher::new(TILEMARCH_KERNELS_FASTEST, 0));
        exercise(&map, &mut searcher, 0);
        (map, searcher)
    });
    let ((), further) = measure(|| {
        map.set_profile(1, board.rules, &[0, 1, 3, 2]).unwrap();
        exercise(&map, &mut searcher, 1);
    });
    [first, further].map(|usage| usage.held as f64 / board.terrain.len() as f64)
}

fn measure_side(side: i32, prepares: bool) -> Row {
    let (rng, (board, mut patch)) = (&mut Rng::with_seed(6), board_with_patch(side));
    let short_path =
        race(&mut duel(&board, short_pairs(&patch, rng).into_iter().map(PathBetween::<4>)), SPAN);
    rng.shuffle(&mut patch);
    let ranges = patch.iter().map(|&start| RangeFrom::<false> { start, team: 0, budget: MOVE_POINTS });
    let short_range = race(&mut duel(&board, ranges), SPAN);

    let pairs = long_pairs(&board, rng);
    let [bytes_a_cell, further_profile] = memory(&board, pairs[0]);
    let mut long = duel(&board, pairs.into_iter().map(PathBetween::<4>));
    let long_path = race(&mut long, SPAN);
    let prepared = prepares.then(|| {
        let preparation = prepare(&long.scenes[0].map, board.terrain.len());
        long.check();
        (preparation, solo(&mut long, SPAN))
    });
    Row { side, long_path, short_path, short_range, prepared, bytes_a_cell, further_profile }
}

fn print_row(row: &Row) {
    let bytes = |bytes: f64| format!("{bytes:.1}");
    let [prepared_path, preparing, preparation] =
        row.prepared.map_or_else(Default::default, |(cost, path)| {
            [duration(path), duration(cost.seconds), bytes(cost.bytes_a_cell)]
        });
    let columns = [
        duration(row.long_path.ours),
        duration(row.long_path.other),
        prepared_path,
        duration(row.short_path.ours),
        duration(row.short_range.ours),
        preparing,
        bytes(row.bytes_a_cell),
        bytes(row.further_profile),
        preparation,
    ];
    println!("| {0} x {0} | {1} |", row.side, columns.join(" | "));
}

/// Seconds to copy one 20 x 20 battle over another.
fn copy_time() -> f64 {
    const COPIES: usize = 1000;
    let rng = &mut Rng::with_seed(7);
    let [target, sources @ ..] = [(); 3].map(|()| Board::mixed(20, rng).with_armies(6, rng).map());
    let round = || sources.iter().cycle().take(COPIES).for_each(|source| target.copy_from(source).unwrap());
    medians(SPAN, || [time(round)])[0] / COPIES as f64
}

fn print_table(chart_file: Option<String>) -> Result<()> {
    println!(
        "| board | long path | `pathfinding` | prepared | short path | short range | `prepare` \
         | bytes a cell | further profile | preparation |\n|---|{}",
        "--:|".repeat(9)
    );
    let measure = |side| measure_side(side, side < 4096 || chart_file.is_some());
    let rows: Vec<Row> = SIDES.into_iter().map(measure).inspect(print_row).collect();
    println!("\n{METHOD}\n\nCopying a 20 x 20 map with 12 units takes {}.\n", duration(copy_time()));
    if let Some(file) = chart_file {
        std::fs::write(&file, chart::draw(&rows)).with_context(|| format!("cannot write {file}"))?;
    }
    Ok(())
}

fn main() -> Result<()> {
    let Some(mut arguments) = support::arguments() else { return Ok(()) };
    let names: Vec<_> = [TABLE].into_iter().chain(CASES.iter().map(|case| case.name)).collect();
    let (mut chart_file, mut wanted) = (None, vec![]);
    while let Some(argument) = arguments.next() {
        if argument == "--svg" {
            chart_file = Some(arguments.next().context("--svg needs a file")?);
        } else if names.iter().any(|name| matches(&argument, name)) {
            wanted.push(argument);
        } else {
            bail!("{argument:?} is no option or case\n{USAGE}\ncases: {}", names.join(" "));
        }
    }
    let wants =
        |name| wanted.iter().any(|pattern| matches(pattern, name)) || wanted.is_empty() && name != SLOW_CASE;
    if wants(TABLE) || chart_file.is_some() {
        print_table(chart_file)?;
    }
    for (number, Case { name, input, beside, run }) in
        CASES.iter().filter(|case| wants(case.name)).enumerate()
    {
        if number == 0 {
            println!("| case | input | takes | beside | which takes |\n|---|---|--:|---|--:|");
        }
        let [cost, other] = run();
        println!("| `{name}` | {input} | {cost} | {beside} | {other} |");
    }
    Ok(())
}
