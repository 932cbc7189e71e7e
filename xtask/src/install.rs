//! Installs the tools that a command lacks, or says exactly what to install.

use anyhow::{Context, Result};
use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

/// This user's folder of installed tools, which every checkout shares.
pub fn cache() -> Result<PathBuf> {
    let folder = env::home_dir().context("there is no home folder to install tools in")?;
    let folder = folder.join(".cache").join("tilemarch");
    fs::create_dir_all(&folder).with_context(|| format!("creating {}", folder.display()))?;
    Ok(folder)
}

/// Makes sure of each `(program or absolute path, the Debian package that has it)`.
pub fn debian(sh: &Shell, needs: &[(&str, &str)]) -> Result<()> {
    let missing = || -> Vec<&str> {
        needs.iter().filter(|(file, _)| !is_present(file)).map(|&(_, package)| package).collect()
    };
    if missing().is_empty() {
        return Ok(());
    }
    let _turn = lock("apt")?;
    let packages = &missing();
    if packages.is_empty() {
        return Ok(());
    }
    let install =
        cmd!(sh, "apt-get install -qq -y --no-install-recommends -o DPkg::Lock::Timeout=300 {packages...}");
    // An unreachable extra source fails the update, yet the install can still succeed.
    let _ = cmd!(sh, "apt-get update -qq").run();
    install.env("DEBIAN_FRONTEND", "noninteractive").ignore_stdout().run().with_context(|| {
        format!("install these Debian packages, or their like: sudo apt-get install {}", packages.join(" "))
    })
}

/// Returns the prefix of a conda-forge environment that holds `packages`, such as `["dotnet-sdk=10"]`.
pub fn conda(sh: &Shell, name: &str, packages: &[&str]) -> Result<PathBuf> {
    once(name, &packages.join(" "), |prefix| conda_into(sh, prefix, packages))
}

pub fn conda_into(sh: &Shell, prefix: &Path, packages: &[&str]) -> Result<()> {
    cmd!(sh, "micromamba create -q -y -p {prefix} --override-channels -c conda-forge {packages...}")
        .run()
        .with_context(|| {
            let packages = packages.join(" ");
            format!("put micromamba on PATH and run this again: it fetches {packages} from conda-forge")
        })
}

/// Makes sure of the source of this toolchain's standard library. Returns the variable that leads cargo to it.
pub fn rust_source(sh: &Shell) -> Result<(&'static str, PathBuf)> {
    const LIBRARY: &str = "lib/rustlib/src/rust/library";
    let mut prefix = PathBuf::from(cmd!(sh, "rustc --print sysroot").read()?);
    if !prefix.join(LIBRARY).exists() {
        let banner = cmd!(sh, "rustc --version").read()?;
        let version = banner.split(' ').nth(1).context("rustc did not print its version")?;
        // conda-forge serves a toolchain that is not rustup's too, but has a new version some days later.
        let from_conda = || conda(sh, "rust-src", &[&format!("rust-src={version}")]).ok();
        match is_present("micromamba").then(from_conda).flatten() {
            Some(environment) => prefix = environment,
            None => cmd!(sh, "rustup component add rust-src")
                .run()
                .context("install rust-src, the source of the standard library, for your Rust toolchain")?,
        }
    }
    // This is Cargo's only way to take the source from outside the toolchain.
    Ok(("__CARGO_TESTS_ONLY_SRC_ROOT", prefix.join(LIBRARY)))
}

/// Returns the cache's folder `name`, which `make` creates unless it has already done so for this `recipe`.
pub fn once(name: &str, recipe: &str, make: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let _turn = lock(name)?;
    let folder = cache()?.join(name);
    // Written last, so that an interrupted install is done again.
    let receipt = folder.join(".recipe");
    if !fs::read_to_string(&receipt).is_ok_and(|made| made == recipe) {
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        make(&folder)?;
        fs::write(receipt, recipe)?;
    }
    Ok(folder)
}

fn is_present(file: &str) -> bool {
    // Joining an absolute path gives that path.
    let folders = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&folders).any(|folder| folder.join(file).exists())
}

/// Waits for any other checkout that is installing `name`.
fn lock(name: &str) -> Result<File> {
    let file = File::create(cache()?.join(format!("{name}.lock")))?;
    file.lock()?;
    Ok(file)
}
