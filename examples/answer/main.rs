//! Replays a file of cases through the exported C functions, and prints one line of answers for each.
//!
//!     cargo run --release --example answer -- FILE
//!
//! docs/cases.md describes the format.

mod case;
mod json;
mod replay;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/support/mod.rs"]
mod support;

use anyhow::{Result, bail};
use std::io::Write;
use std::process::ExitCode;
use tilemarch::ffi::TILEMARCH_KERNELS_FASTEST;

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [file] = &arguments[..] else { bail!("usage: cargo run --release --example answer -- FILE") };
    let mut out = std::io::stdout().lock();
    case::for_each(file.as_ref(), |case| {
        Ok(writeln!(out, "{}", serde_json::Value::from(replay::answers(case, TILEMARCH_KERNELS_FASTEST)?))?)
    })
}
