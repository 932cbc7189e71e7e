//! The C# tests and benchmark, and the toolchain that other commands share.

mod loading;
pub mod snippets;
pub mod toolchain;

use crate::host;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use toolchain::{Assembly, NUNIT, Toolchain};
use xshell::{Cmd, Shell};

const DROP_IN: &str = "bindings/unity/Runtime/DropIn";
const VECTORS: &str = "bindings/dotnet/UnityDouble/IntVectors.cs";
const TESTS: &str = "bindings/dotnet/Tests";
const BENCHMARK: &str = "bindings/dotnet/Benchmark";
/// A game written against each release, which checks itself and is never edited.
const FROZEN_GAMES: [&str; 2] = ["tests/frozen/Client.cs", "tests/frozen/1.1/Siege.cs"];
const PAGES: [&str; 5] =
    ["README.md", "docs/csharp.md", "docs/games.md", "docs/migrating.md", "docs/saving.md"];

pub fn test(sh: &Shell) -> Result<()> {
    let mono = Mono::new(sh)?;
    mono.tools.check_format(sh, &[toolchain::CORE, DROP_IN, TESTS, BENCHMARK, loading::SOURCE])?;
    test_on_dotnet(sh, &mono.tools)?;
    mono.tools.nunit(sh, &mono.compile("Tilemarch.Tests.dll", TESTS, &["-unsafe"])?)?;
    loading::test(&mono)?;
    run_pages(&mono)?;
    for game in FROZEN_GAMES {
        mono.program("Client.exe", game, &["-unsafe"])?.run()?;
    }
    Ok(())
}

pub fn bench(sh: &Shell, workloads: &[String]) -> Result<()> {
    Ok(Mono::new(sh)?.program("Benchmark.exe", BENCHMARK, &[])?.args(workloads).run()?)
}

/// The builds also run the analyzers, and check the API's XML docs.
fn test_on_dotnet(sh: &Shell, tools: &Toolchain) -> Result<()> {
    let output = host::target().join("dotnet");
    let no_packages = sh.create_dir(output.join("no_packages"))?;
    for project in [TESTS, BENCHMARK] {
        let build =
            tools.dotnet(sh).args(["build", project, "--configuration", "Release", "--verbosity", "quiet"]);
        build.arg("--source").arg(&no_packages).arg("--artifacts-path").arg(&output).run()?;
    }
    Ok(tools.dotnet(sh).arg(output.join("bin/Tests/release/Tilemarch.Tests.dll")).run()?)
}

fn run_pages(mono: &Mono) -> Result<()> {
    for page in PAGES {
        let source = snippets::extract(mono.sh, page, "", &mono.folder)?;
        let printed = mono.program("Page.exe", source, &snippets::OPTIONS)?.read()?;
        let promised = snippets::promised_output(&mono.sh.read_file(page)?);
        ensure!(printed == promised, "{page} says that it prints\n{promised}\nbut it printed\n{printed}");
    }
    Ok(())
}

/// A folder of assemblies for Mono.
struct Mono<'a> {
    sh: &'a Shell,
    tools: Toolchain,
    folder: PathBuf,
    references: [PathBuf; 3],
}

impl<'a> Mono<'a> {
    /// Begins with the API, and the drop-ins under the name of the assembly that has them in Unity.
    fn new(sh: &'a Shell) -> Result<Self> {
        let tools = Toolchain::install(sh)?;
        let folder = host::target().join("csharp");
        let core = tools.core(sh, &folder, &[])?;
        let drop_ins = Assembly {
            output: folder.join("Tilemarch.Unity.dll"),
            sources: &[DROP_IN.into(), VECTORS.into()],
            references: std::slice::from_ref(&core),
            ..Default::default()
        };
        let drop_ins = tools.compile(sh, &drop_ins)?;
        Ok(Self { sh, tools, folder, references: [core, drop_ins, NUNIT.into()] })
    }

    fn compile(&self, name: &str, source: impl Into<PathBuf>, options: &[&str]) -> Result<PathBuf> {
        let (output, sources, references) = (self.folder.join(name), &[source.into()], &self.references);
        // The .NET build analyzes the tests and the benchmark; the pages and the frozen games are a user's code.
        let analyze = sources[0].ends_with(loading::SOURCE);
        let assembly = Assembly { output, sources, references, options, analyze, defines: &[] };
        self.tools.compile(self.sh, &assembly)
    }

    fn program(&self, name: &str, source: impl Into<PathBuf>, options: &[&str]) -> Result<Cmd<'a>> {
        Ok(self.tools.mono(self.sh, &self.compile(name, source, options)?))
    }
}
