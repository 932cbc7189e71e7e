//! Checks paths against the published lengths of the Moving AI grid benchmarks, and each default path against
//! that of the general loop.
//!
//!     cargo run --release --example movingai -- DIR
//!
//! DIR holds `NAME.map` files, each with its `NAME.map.scen`. The exit status is 1 if there is any miss.

mod check;
mod files;
mod folder;

use anyhow::{Context, Result, bail, ensure};
use std::path::PathBuf;
use std::process::ExitCode;

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [folder] = &arguments[..] else { bail!("usage: cargo run --release --example movingai -- DIR") };
    let contents = folder::list(folder)?;
    for path in &contents.skipped {
        eprintln!("skipped {}: it is not a .map file, or the .map.scen of one", path.display());
    }

    let (mut total, mut missed) = (0, 0);
    for (path, scenarios) in &contents.pairs {
        let name = path.file_name().unwrap_or_default().display();
        let terrain = files::read_map(path)?;
        let scenarios = files::read_scenarios(scenarios, &terrain)?;
        let misses = check::misses(&terrain, &scenarios).with_context(|| name.to_string())?;
        println!(
            "{name}: {} x {}, {} scenarios, {} misses",
            terrain.width,
            terrain.height,
            scenarios.len(),
            misses.len()
        );
        misses.iter().take(10).for_each(|miss| println!("  {miss}"));
        total += scenarios.len();
        missed += misses.len();
    }
    ensure!(missed == 0, "{missed} paths missed the published length or the general loop's cells");
    println!("All {total} scenarios have the published length: default and any_optimal, prepared and not.");
    println!("Each default path is that of the general loop, cell for cell.");
    Ok(())
}
