//! Compiles and runs the package's and the sample's scripts against the double of UnityEngine.

use super::SAMPLE;
use crate::csharp::snippets;
use crate::csharp::toolchain::{Assembly, NUNIT, Toolchain};
use crate::host;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use xshell::Shell;

const RUNTIME: &str = "bindings/unity/Runtime";
const EDITOR: &str = "bindings/unity/Editor";
const DOUBLE: &str = "bindings/dotnet/UnityDouble";
const PLAYER: &str = "bindings/dotnet/UnityPlayer";
const TESTS: &str = "bindings/dotnet/UnityTests";
const PAGES: [&str; 2] = ["docs/unity.md", "docs/recipes.md"];

const OLD_INPUT: &str = "ENABLE_LEGACY_INPUT_MANAGER";
const NEW_INPUT: &str = "ENABLE_INPUT_SYSTEM;INPUT_SYSTEM_INSTALLED";

/// Unity gives no assembly a version, serializes fields, and has scripts dispose in `OnDisable`.
const UNITY_HABITS: &str = "-nowarn:CA1016,CA1051,CA1001";
/// The double's names and shapes are Unity's.
const UNITY_NAMES: &str = "-nowarn:CA1707,CA1708,CA1710,CA1711,CA1716,CA1720,CA1822,CA2211";

/// Builds each assembly apart, as its asmdef has it, and runs the tests as the editor would.
pub fn test_as_editor(sh: &Shell, tools: &Toolchain) -> Result<()> {
    let folder = sh.create_dir(host::target().join("unity/editor"))?;
    // The editor keeps the symbol of the platform that it builds for.
    let defines = &["UNITY_EDITOR", "UNITY_IOS", "UGUI_INSTALLED", OLD_INPUT];
    let mut references = vec![tools.core(sh, &folder, defines)?];
    let mut add = |name: &str, sources: &[PathBuf], analyze: bool, options: &[&str]| {
        let output = folder.join(format!("{name}.dll"));
        let options = &[options, &[UNITY_HABITS]].concat();
        let assembly = Assembly { output, sources, references: &references, defines, analyze, options };
        let built = tools.compile(sh, &assembly)?;
        references.push(built.clone());
        anyhow::Ok(built)
    };

    add("UnityEngine", &[DOUBLE.into()], true, &["-unsafe", UNITY_NAMES])?;
    let mut layer = sh.read_dir(RUNTIME)?;
    layer.retain(|path| !path.ends_with("Core"));
    let documented = format!("-doc:\"{}\"", folder.join("Tilemarch.Unity.xml").display());
    add("Tilemarch.Unity", &layer, true, &["-unsafe", &documented])?;
    add("Tilemarch.Editor", &[EDITOR.into()], true, &[])?;
    let pages = PAGES.map(|page| snippets::extract(sh, page, "", &folder));
    add("Pages", &pages.into_iter().collect::<Result<Vec<_>>>()?, false, &snippets::OPTIONS)?;
    add("Tilemarch.Sample", &[SAMPLE.into()], true, &[])?;
    let sources = [TESTS.into(), format!("{PLAYER}/Player.cs").into()];
    let tests = add("Tilemarch.UnityTests", &sources, true, &[&format!("-r:{NUNIT}")])?;
    let _root = sh.push_env("TILEMARCH_ROOT", host::root());
    tools.nunit(sh, &tests)
}

/// With the editor and the screenshot's player, these take every branch of every `#if`.
pub fn compile_for_other_players(sh: &Shell, tools: &Toolchain) -> Result<()> {
    for (name, defines) in [
        ("Android", &["UNITY_ANDROID", OLD_INPUT, NEW_INPUT][..]),
        ("iOS", &["UNITY_IOS", "ENABLE_INPUT_SYSTEM"]),
        ("Web", &["UNITY_WEBGL", OLD_INPUT]),
    ] {
        compile_player(sh, tools, &format!("{name}.dll"), defines, &[])?;
    }
    Ok(())
}

/// A desktop player with only the new input system, which plays each battle and can save a picture.
pub fn screenshot_program(sh: &Shell, tools: &Toolchain) -> Result<PathBuf> {
    compile_player(sh, tools, "Screenshot.exe", &["UNITY_STANDALONE", NEW_INPUT], &[PLAYER])
}

pub fn check_format(sh: &Shell, tools: &Toolchain) -> Result<()> {
    tools.check_format(sh, &[RUNTIME, EDITOR, SAMPLE, DOUBLE, PLAYER, TESTS])
}

/// Without its native library, a game's first error says what to do.
pub fn test_missing_library(sh: &Shell, tools: &Toolchain, program: &Path) -> Result<()> {
    let said = tools.mono(sh, program).env_remove("LD_LIBRARY_PATH").ignore_status().read_stderr()?;
    let first = said.lines().next().unwrap_or_default();
    ensure!(first.starts_with("LogError:") && first.contains("cargo xtask unity"), "the game said:\n{said}");
    Ok(())
}

fn compile_player(
    sh: &Shell,
    tools: &Toolchain,
    name: &str,
    defines: &[&str],
    more: &[&str],
) -> Result<PathBuf> {
    let sources: Vec<PathBuf> = [DOUBLE, RUNTIME, SAMPLE].iter().chain(more).map(PathBuf::from).collect();
    let output = sh.create_dir(host::target().join("unity/players"))?.join(name);
    tools.compile(
        sh,
        &Assembly { output, sources: &sources, defines, options: &["-unsafe"], ..Default::default() },
    )
}
