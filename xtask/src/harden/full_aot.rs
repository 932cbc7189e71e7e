//! The sample on a Mono that cannot compile as it runs, as IL2CPP cannot.

use crate::csharp::toolchain::Toolchain;
use crate::{install, unity};
use anyhow::{Context, Result, ensure};
use std::path::Path;
use xshell::{Shell, cmd};

/// Trampolines cannot be made at run time either, and the default numbers run out.
const WITH_TRAMPOLINES: &str = "--aot=full,nrgctx-trampolines=40000,nimt-trampolines=8000,ntrampolines=40000,ngsharedvt-trampolines=8000";
const CORE: [&str; 2] = ["4.5/mscorlib.dll", "4.5/Facades/netstandard.dll"];
/// The rest of what the player loads, which Mono takes from its assembly cache.
const CACHED: [&str; 7] = [
    "System",
    "System.Core",
    "System.Xml",
    "System.Configuration",
    "System.Security",
    "System.Numerics",
    "Mono.Security",
];

pub fn run(sh: &Shell) -> Result<()> {
    install::debian(sh, &[("as", "binutils"), ("cc", "gcc")])?;
    let tools = Toolchain::install(sh)?;
    // Mono looks for an assembly's code beside it, and code made this way is of no use to the other commands.
    let recipe = format!("{} {WITH_TRAMPOLINES} {CORE:?} {CACHED:?}", Toolchain::MONO);
    let prefix = install::once("mono-full-aot", &recipe, |prefix| {
        install::conda_into(sh, prefix, &[Toolchain::MONO])?;
        let (mono, libraries) = (prefix.join("bin/mono"), prefix.join("lib/mono"));
        for name in CORE {
            compile(sh, &mono, WITH_TRAMPOLINES, &libraries.join(name))?;
        }
        for name in CACHED {
            let version = sh.read_dir(libraries.join("gac").join(name))?.pop().context(name)?;
            compile(sh, &mono, "--aot=full", &version.join(format!("{name}.dll")))?;
        }
        Ok(())
    })?;

    // A copy, so that the other commands never meet this code beside their player.
    let (mono, folder) = (prefix.join("bin/mono"), sh.create_temp_dir()?);
    let original = unity::screenshot_program(sh, &tools)?;
    let player = folder.path().join(original.file_name().context("the player is a file")?);
    sh.copy_file(&original, &player)?;
    compile(sh, &mono, WITH_TRAMPOLINES, &player)?;

    let compiled = tools.with_native(cmd!(sh, "{mono} --full-aot {player}")).read()?;
    println!("{compiled}");
    let usual = tools.mono(sh, &original).quiet().read()?;
    ensure!(compiled.contains("wins"), "no battle was played to its end");
    ensure!(compiled == usual, "with the just-in-time compiler, the battles end otherwise:\n{usual}");
    Ok(())
}

fn compile(sh: &Shell, mono: &Path, how: &str, assembly: &Path) -> Result<()> {
    // What is there may be a hard link into micromamba's cache.
    sh.remove_path(assembly.with_added_extension("so"))?;
    Ok(cmd!(sh, "{mono} {how} {assembly}").ignore_stdout().run()?)
}
