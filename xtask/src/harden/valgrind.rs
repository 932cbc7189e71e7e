//! The C clients under valgrind, against the release library.

use crate::{host, install};
use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// `busy.c` is left out: it waits for two calls to collide, and valgrind runs one thread at a time.
const CLIENTS: [&str; 7] = [
    "tests/c/bad_input.c",
    "tests/c/conventions.c",
    "tests/c/determinism.c",
    "tests/frozen/game_loop.c",
    "tests/frozen/page_ends.c",
    "tests/frozen/struct_sizes.c",
    "bindings/c/examples/threads.c",
];

/// The handle tables stay reachable at exit by design, which valgrind does not count as a leak.
const CHECKS: [&str; 4] = ["--quiet", "--error-exitcode=1", "--leak-check=full", "--fair-sched=yes"];

pub fn run(sh: &Shell) -> Result<()> {
    install::debian(sh, &[("cc", "gcc"), ("valgrind", "valgrind")])?;
    let library = host::library(sh)?;
    let program = sh.create_dir(host::target().join("valgrind"))?.join("client");
    for client in CLIENTS {
        cmd!(sh, "cc -std=c99 -g -pthread -Ibindings/c/include {client} {library} -o {program}").run()?;
        cmd!(sh, "valgrind {CHECKS...} {program}").ignore_stdout().run().context(client)?;
    }
    Ok(())
}
