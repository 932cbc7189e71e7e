//! `cargo xtask dist`: what users install.

mod android;
mod archives;
mod cross;
mod files;
mod inspect;
pub mod libraries;
pub mod recipe;
mod sdk;
mod tools;
mod upm;

use crate::host;
use crate::unity::plugins::Platform;
use anyhow::{Context, Result, bail};
pub use cross::second_plugin;
pub use files::{commit, copy_tree, fresh_folder, unpack};
use libraries::{Libraries, Outcome};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

pub struct Packages {
    pub unity_archive: PathBuf,
    pub unity_repository: PathBuf,
    pub sdk_archive: PathBuf,
}

pub fn run(sh: &Shell, arguments: &[String]) -> Result<()> {
    let crossed = match arguments {
        [] => Vec::new(),
        [flag] if flag == "--all" => Platform::ALL.to_vec(),
        names => libraries::choose(&Platform::ALL, names)
            .context("usage: cargo xtask dist [--all | PLATFORM...]")?,
    };
    let (mut built, mut report) = (Vec::new(), String::new());
    for platform in Platform::ALL {
        let name = libraries::name(platform);
        let outcome = if crossed.contains(&platform) {
            cross::build(sh, platform)
        } else if !crossed.is_empty() {
            Ok(Outcome::Skipped("it was not named"))
        } else if platform == Platform::host()? {
            libraries::for_host(sh).map(Outcome::Built)
        } else {
            Ok(Outcome::Skipped("it is not this machine's platform; pass --all"))
        };
        match outcome.with_context(|| format!("building for {name}"))? {
            Outcome::Built(libraries) => {
                report += &format!("built   {name:14}{}\n", libraries.summary);
                built.push(libraries);
            }
            Outcome::Skipped(reason) => report += &format!("skipped {name:14}{reason}\n"),
        }
    }
    let packages = pack(sh, &built, &host::target().join("dist"))?;
    println!("\n{report}");
    for path in [packages.unity_archive, packages.unity_repository, packages.sdk_archive] {
        println!("wrote   {}", path.display());
    }
    Ok(())
}

/// Builds a platform that `--all` never skips on Linux x64.
pub fn cross_build(sh: &Shell, platform: Platform) -> Result<Libraries> {
    match cross::build(sh, platform)? {
        Outcome::Built(libraries) => Ok(libraries),
        Outcome::Skipped(reason) => bail!("cannot build for {}: {reason}", libraries::name(platform)),
    }
}

/// Each package has this file if one of its libraries has a notice. The name is the one that Unity looks for.
const NOTICES: &str = "Third Party Notices.md";

fn notices(built: &[Libraries]) -> Option<String> {
    let notices: BTreeSet<&str> = built.iter().filter_map(|libraries| libraries.notice.as_deref()).collect();
    (!notices.is_empty()).then(|| notices.into_iter().collect())
}

/// Replaces `folder` with the packages of these libraries.
pub fn pack(sh: &Shell, built: &[Libraries], folder: &Path) -> Result<Packages> {
    let id = cmd!(sh, "cargo pkgid --package tilemarch").read()?;
    let version = id.rsplit(['#', '@']).next().context("the crate has no version")?;
    fresh_folder(sh, folder)?;
    let (unity_archive, unity_repository) = upm::write(sh, built, version, folder)?;
    Ok(Packages { unity_archive, unity_repository, sdk_archive: sdk::write(sh, built, version, folder)? })
}
