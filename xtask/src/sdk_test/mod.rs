//! Installs the packages as users do, each in an empty folder outside the checkout, and finds a path.

mod cpp;
mod pages;

use crate::csharp::toolchain::Toolchain;
use crate::dist::recipe::SECOND_PLUGIN;
use crate::dist::{self, Packages, libraries};
use crate::install;
use crate::unity::plugins::Platform;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use std::thread;
use xshell::{Cmd, Shell, cmd};

const CONSUMERS: &str = "tests/consumers";

pub fn test(sh: &Shell) -> Result<()> {
    install::debian(sh, &[("cmake", "cmake"), ("make", "make"), ("c++", "g++")])?;
    pages::check_project_files(sh)?;
    let actionlint = install::conda(sh, "actionlint", &["actionlint=1.7"])?.join("bin/actionlint");
    cmd!(sh, "{actionlint}").run()?;

    let scratch = sh.create_temp_dir()?;
    let home = scratch.path();
    // A clone of the checkout itself would miss what is not yet committed.
    let (source, repository) = (home.join("source"), home.join("tilemarch.git"));
    dist::copy_tree(sh, ".", &source)?;
    dist::commit(sh, &source, &repository, "main", "Snapshot")?;
    let url = format!("file://{}", repository.display());
    let user = || User { sh: sh.clone(), home, url: &url };

    // Each spends most of its time in one thread of the compiler.
    let (from_source, from_packages) = (user(), user());
    thread::scope(|scope| {
        let other = scope.spawn(move || from_source.builds_from_source());
        from_packages.installs_the_packages()?;
        other.join().expect("the build from source does not panic")
    })
}

struct User<'a> {
    sh: Shell,
    home: &'a Path,
    /// Of the source repository.
    url: &'a str,
}

impl User<'_> {
    fn installs_the_packages(&self) -> Result<()> {
        let (sh, home) = (&self.sh, self.home);
        let packages = dist::pack(sh, &[libraries::for_host(sh)?], &home.join("dist"))?;
        let sdk = dist::unpack(sh, &packages.sdk_archive, &home.join("sdk"))?;
        cpp::test(sh, &sdk, home)?;
        self.second_rust_plugin(&sdk)?;
        self.cmake("find_package", Some(format!("-DCMAKE_PREFIX_PATH={}", sdk.display())))?;
        self.dotnet(&packages)
    }

    fn builds_from_source(&self) -> Result<()> {
        self.cmake("fetch_content", None)?;
        self.rust()
    }

    /// Both are static, and the other is built with the stock standard library.
    fn second_rust_plugin(&self, sdk: &Path) -> Result<()> {
        let (sh, source) = (&self.sh, SECOND_PLUGIN.folder);
        let own = sdk.join("lib").join(libraries::name(Platform::host()?)).join("libtilemarch.a");
        let (other, game) = (self.home.join("libsecond_plugin.a"), self.home.join("two_plugins"));
        cmd!(sh, "rustc --edition 2024 --crate-type staticlib -O -Clto {source}/src/lib.rs -o {other}")
            .run()?;
        cmd!(sh, "cc -I {sdk}/include {source}/game.c {own} {other} -pthread -ldl -o {game}").run()?;
        Ok(sh.cmd(game).ignore_stderr().run()?)
    }

    /// Copies a project of tests/consumers to `folder`, and fills the URL into its `manifest`.
    fn project(&self, name: &str, manifest: &str) -> Result<PathBuf> {
        let folder = self.home.join(name);
        dist::copy_tree(&self.sh, &format!("{CONSUMERS}/{name}"), &folder)?;
        let text = self.sh.read_file(folder.join(manifest))?;
        self.sh.write_file(folder.join(manifest), text.replace("REPOSITORY_URL", self.url))?;
        Ok(folder)
    }

    fn cmake(&self, name: &str, setting: Option<String>) -> Result<()> {
        let (sh, project) = (&self.sh, self.project(name, "CMakeLists.txt")?);
        sh.copy_file(format!("{CONSUMERS}/game.cpp"), &project)?;
        let build = project.join("build");
        cmd!(sh, "cmake -S {project} -B {build} {setting...}").ignore_stdout().run()?;
        cmd!(sh, "cmake --build {build}").ignore_stdout().run()?;
        finds_the_path(sh.cmd(build.join("game")))?;
        finds_the_path(sh.cmd(build.join("game_shared")))
    }

    fn rust(&self) -> Result<()> {
        let (sh, project) = (&self.sh, self.project("rust", "Cargo.toml")?);
        let _in_project = sh.push_dir(project);
        finds_the_path(cmd!(sh, "cargo run --quiet --target-dir target"))
    }

    fn dotnet(&self, packages: &Packages) -> Result<()> {
        let sh = &self.sh;
        let (from_archive, from_git) = (self.home.join("from_archive"), self.home.join("from_git"));
        dist::unpack(sh, &packages.unity_archive, &from_archive)?;
        let url = format!("file://{}", packages.unity_repository.display());
        cmd!(sh, "git clone --quiet {url} {from_git}/package").run()?;

        let toolchain = Toolchain::install(sh)?;
        let no_packages = sh.create_dir(self.home.join("no_packages"))?;
        for folder in [from_archive, from_git] {
            let (project, output) = (folder.join("server"), folder.join("output"));
            dist::copy_tree(sh, &format!("{CONSUMERS}/dotnet"), &project)?;
            let build =
                toolchain.dotnet(sh).args(["build", "--verbosity", "quiet", "-warnaserror"]).arg(project);
            build
                .arg("--source")
                .arg(&no_packages)
                .arg("--output")
                .arg(&output)
                .arg(format!("-p:Plugin={}", Platform::host()?.path()))
                .run()?;
            finds_the_path(toolchain.dotnet(sh).arg(output.join("Server.dll")))?;
        }
        Ok(())
    }
}

fn finds_the_path(program: Cmd) -> Result<()> {
    let shown = program.to_string();
    // The inherited search path leads to the checkout's own build of the library.
    let printed = program.env_remove("LD_LIBRARY_PATH").read()?;
    ensure!(printed == "5 cells, cost 5", "{shown} printed {printed:?}");
    println!("{shown}: {printed}");
    Ok(())
}
