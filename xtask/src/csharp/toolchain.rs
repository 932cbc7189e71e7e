//! Compiles C# as Unity does (Roslyn, C# 9, .NET Standard 2.1) and runs it on Mono or .NET.

use crate::{host, install};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use xshell::{Cmd, Shell};

/// The reference that an assembly of tests needs.
pub const NUNIT: &str = "/usr/lib/cli/nunit.framework-2.6.3/nunit.framework.dll";
const NUNIT_CONSOLE: &str = "/usr/lib/nunit/nunit-console.exe";
pub const CORE: &str = "bindings/unity/Runtime/Core";

/// One assembly to compile. Warnings are errors.
#[derive(Default)]
pub struct Assembly<'a> {
    /// The file to write: a program if it ends in `.exe`. Mono finds its references in the same folder.
    pub output: PathBuf,
    /// Files, and folders to search for `.cs` files. Relative ones begin at the checkout.
    pub sources: &'a [PathBuf],
    pub references: &'a [PathBuf],
    pub defines: &'a [&'a str],
    /// Runs the .NET analyzers, as `.editorconfig` sets them.
    pub analyze: bool,
    /// Further compiler options, such as `-unsafe`, `-nullable` or `-nowarn:CS0649`.
    pub options: &'a [&'a str],
}

pub struct Toolchain {
    mono: PathBuf,
    dotnet_root: PathBuf,
    sdk: PathBuf,
    /// SDK 8 is the last to bundle the .NET Standard 2.1 reference, which later ones fetch from NuGet.
    standard_root: PathBuf,
    /// The folder of the native library.
    native: PathBuf,
}

impl Toolchain {
    /// From conda-forge. Debian's lacks members of `ReadOnlySpan` that .NET Standard 2.1, and so Unity, has.
    pub const MONO: &str = "mono=6.12";

    /// Installs what is missing, and builds the native library.
    pub fn install(sh: &Shell) -> Result<Self> {
        install::debian(sh, &[(NUNIT_CONSOLE, "nunit-console"), (NUNIT, "libnunit-framework2.6.3-cil")])?;
        let mono = install::conda(sh, "mono", &[Self::MONO])?.join("bin/mono");
        let dotnet_root = install::conda(sh, "dotnet-10", &["dotnet-sdk=10"])?.join("lib/dotnet");
        let standard_root = install::conda(sh, "dotnet-8", &["dotnet-sdk=8"])?.join("lib/dotnet");
        let sdk = sh.read_dir(dotnet_root.join("sdk"))?.pop().context("dotnet has no SDK")?;
        let native = host::library(sh)?.parent().context("the library is in a folder")?.to_owned();
        Ok(Self { mono, dotnet_root, sdk, standard_root, native })
    }

    /// Compiles `Tilemarch.Core.dll` into `folder`.
    pub fn core(&self, sh: &Shell, folder: &Path, defines: &[&str]) -> Result<PathBuf> {
        let output = folder.join("Tilemarch.Core.dll");
        let core = Assembly {
            output,
            sources: &[CORE.into()],
            defines,
            options: &["-unsafe"],
            ..Default::default()
        };
        self.compile(sh, &core)
    }

    /// Returns the path of the compiled assembly.
    pub fn compile(&self, sh: &Shell, assembly: &Assembly) -> Result<PathBuf> {
        let output = &assembly.output;
        let kind = if output.extension().is_some_and(|end| end == "exe") { "exe" } else { "library" };
        let quoted = |option: &str, path: &Path| format!("{option}\"{}\"", path.display());
        let standard = self.standard_root.join("packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1");

        let mut arguments = vec![quoted("-out:", output), format!("-target:{kind}")];
        let libraries = files(&standard, "dll")?;
        arguments.extend(libraries.iter().chain(assembly.references).map(|dll| quoted("-r:", dll)));
        arguments.extend(assembly.defines.iter().map(|name| format!("-define:{name}")));
        arguments.extend(assembly.options.iter().map(|&option| option.to_owned()));
        if assembly.analyze {
            // Unity, like this, gives an assembly no version.
            arguments.push("-nowarn:CA1016".to_owned());
            let analyzers = self.sdk.join("Sdks/Microsoft.NET.Sdk/analyzers");
            for name in
                ["Microsoft.CodeAnalysis.NetAnalyzers.dll", "Microsoft.CodeAnalysis.CSharp.NetAnalyzers.dll"]
            {
                arguments.push(quoted("-analyzer:", &analyzers.join(name)));
            }
            let rules = analyzers.join("build/config/analysislevel_10_recommended.globalconfig");
            for config in [rules, host::root().join(".editorconfig")] {
                arguments.push(quoted("-analyzerconfig:", &config));
            }
        }
        for source in assembly.sources {
            arguments.extend(files(&host::root().join(source), "cs")?.iter().map(|file| quoted("", file)));
        }
        let list = output.with_extension("rsp");
        sh.write_file(&list, arguments.join("\n"))?;

        println!("compiling {}", output.display());
        self.dotnet(sh)
            .arg(self.sdk.join("Roslyn/bincore/csc.dll"))
            .args("-nologo -noconfig -nostdlib -langversion:9 -optimize -warn:9999 -warnaserror".split(' '))
            .arg(format!("@{}", list.display()))
            .quiet()
            .run()?;
        Ok(output.clone())
    }

    /// A command that runs `program` on Mono, against the native library.
    pub fn mono<'a>(&self, sh: &'a Shell, program: &Path) -> Cmd<'a> {
        self.with_native(sh.cmd(&self.mono).arg(program))
    }

    /// Runs an assembly of NUnit tests on Mono, against the native library.
    pub fn nunit(&self, sh: &Shell, tests: &Path) -> Result<()> {
        let report = tests.with_extension("results.xml");
        let libraries = sh.read_dir("/usr/lib/cli")?.into_iter().filter(|path| path.is_dir());
        self.mono(sh, Path::new(NUNIT_CONSOLE))
            .env("MONO_PATH", std::env::join_paths(libraries)?)
            .args(["-nologo", "-nodots", "-noshadow", &format!("-result={}", report.display())])
            .arg(tests)
            .run()?;
        ensure!(sh.read_file(report)?.contains("<test-case"), "{} has no tests", tests.display());
        Ok(())
    }

    /// Fails if `dotnet format` would change the whitespace of a source in these folders.
    pub fn check_format(&self, sh: &Shell, folders: &[&str]) -> Result<()> {
        let format =
            self.dotnet(sh).args(["format", "whitespace", "--folder", "--verify-no-changes", "--include"]);
        Ok(format.args(folders.iter().map(|folder| format!("{folder}/"))).run()?)
    }

    /// The `dotnet` command. What it runs finds the native library, and it leaves no server behind.
    pub fn dotnet<'a>(&self, sh: &'a Shell) -> Cmd<'a> {
        self.with_native(sh.cmd(self.dotnet_root.join("dotnet")))
            .env("DOTNET_ROOT", &self.dotnet_root)
            .env("DOTNETSDK_WORKLOAD_PACK_ROOTS", &self.standard_root)
            .envs([
                ("DOTNET_NOLOGO", "1"),
                ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
                ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1"),
                ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "0"),
                ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
                ("MSBUILDDISABLENODEREUSE", "1"),
                ("UseSharedCompilation", "false"),
            ])
    }

    /// Lets a command find the native library.
    pub fn with_native<'a>(&self, command: Cmd<'a>) -> Cmd<'a> {
        command.env("LD_LIBRARY_PATH", &self.native)
    }
}

/// The files at or under `path` that have this extension, in order of name.
fn files(path: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name() {
        found.push(entry?.into_path());
    }
    found.retain(|file| file.extension().is_some_and(|end| end == extension));
    Ok(found)
}
