//! The project's commands: `cargo xtask COMMAND`.

mod bindings;
mod cross_test;
mod csharp;
mod dist;
mod harden;
mod host;
mod install;
mod sdk_test;
mod test;
mod unity;

use anyhow::{Result, bail};
use xshell::Shell;

const USAGE: &str = "\
cargo xtask test [STAGE...]             every check, or only the named stages
cargo xtask bindings                    regenerate the C header and the P/Invoke declarations
cargo xtask unity                       build the library for this machine into the Unity package
cargo xtask sample --png FILE           play the Unity sample without the editor, and draw it
cargo xtask bench-csharp                time the C# API against managed A*
cargo xtask dist [--all | PLATFORM...]  write the packages to target/dist
cargo xtask cross-test [PLATFORM...]    compare results across processors and systems
cargo xtask harden [CHECK]              valgrind, sanitizers, Mono's full AOT and a short fuzz";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some((command, rest)) = arguments.split_first() else {
        bail!("name a command:\n{USAGE}");
    };
    let sh = Shell::new()?;
    sh.change_dir(host::root());
    match command.as_str() {
        "test" => test::run(&sh, rest),
        "bindings" => bindings::run(&sh),
        "unity" => unity::install_plugin(&sh),
        "sample" => unity::sample(&sh, rest),
        "bench-csharp" => csharp::bench(&sh, rest),
        "dist" => dist::run(&sh, rest),
        "cross-test" => cross_test::run(&sh, rest),
        "harden" => harden::run(&sh, rest),
        other => bail!("there is no command {other:?}:\n{USAGE}"),
    }
}
