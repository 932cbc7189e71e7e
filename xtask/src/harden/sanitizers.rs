//! The hardening tests again, built with a sanitizer.

use crate::{host, install};
use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

fn hardening_tests<'a>(sh: &'a Shell, sanitizer: &str) -> Result<Cmd<'a>> {
    // Naming the target keeps the sanitizer out of build scripts and macros.
    let (triple, target) = (host::triple(sh)?, host::target().join(sanitizer));
    let test =
        cmd!(sh, "cargo test --no-default-features --test hardening --target {triple} --target-dir {target}");
    // Optimising the tests' dependencies would take longer than the tests do.
    let test = test.args(["--config", "profile.test.package.'*'.opt-level=0"]);
    Ok(test.envs([host::UNSTABLE, ("RUSTFLAGS", &format!("-Zsanitizer={sanitizer}"))]))
}

pub fn address(sh: &Shell) -> Result<()> {
    // The sanitizer's shadow memory is far past the cap, and it cannot follow loom's switching of stacks.
    let skipped = ["--", "--skip", "under_a_memory_cap", "--skip", "handle_model::"];
    Ok(hardening_tests(sh, "address")?.args(skipped).run()?)
}

/// The standard library is rebuilt too, or its locks would be invisible and look like races.
pub fn thread(sh: &Shell) -> Result<()> {
    let races = hardening_tests(sh, "thread")?.envs([install::rust_source(sh)?]);
    Ok(races.args(["-Zbuild-std", "--", "races::"]).run()?)
}
