//! One platform's libraries.

use super::recipe::TILEMARCH;
use super::{archives, files, inspect};
use crate::unity::plugins::Platform;
use crate::{host, install};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use xshell::Shell;

/// The files that cargo may write and the SDK holds, as cargo and CMake name them.
const SHARED_AND_IMPORT: [&str; 5] =
    ["libtilemarch.so", "libtilemarch.dylib", "libtilemarch.dll.a", "tilemarch.dll", "tilemarch.dll.lib"];
const STATIC: [&str; 2] = ["libtilemarch.a", "tilemarch.lib"];

pub enum Outcome {
    Built(Libraries),
    Skipped(&'static str),
}

pub struct Libraries {
    pub platform: Platform,
    /// Holds the shared, static and import libraries, and nothing else.
    pub folder: PathBuf,
    pub summary: String,
    /// The licence of others' code in them, as Markdown.
    pub notice: Option<String>,
}

impl Libraries {
    /// An empty folder for them.
    pub(super) fn new(sh: &Shell, platform: Platform) -> Result<Self> {
        let folder = files::fresh_folder(sh, &workshop().join("libraries").join(name(platform)))?;
        Ok(Self { platform, folder, summary: "static library".to_owned(), notice: None })
    }

    /// Takes the libraries from a folder of cargo's.
    pub(super) fn collect(&self, sh: &Shell, output: &Path) -> Result<()> {
        let is_built = |name: &&str| output.join(name).exists();
        for name in SHARED_AND_IMPORT.into_iter().filter(is_built) {
            sh.copy_file(output.join(name), &self.folder)?;
        }
        for name in STATIC.into_iter().filter(is_built) {
            archives::copy(sh, &output.join(name), &self.folder.join(name))?;
        }
        Ok(())
    }

    /// Checks the shared library, and sums it up.
    pub(super) fn inspect(&mut self, sh: &Shell) -> Result<inspect::Facts> {
        let facts = inspect::shared(sh, &self.plugin())?;
        self.summary = facts.to_string();
        Ok(facts)
    }

    /// The one that Unity uses.
    pub fn plugin(&self) -> PathBuf {
        self.folder.join(Path::new(self.platform.path()).file_name().expect("a plugin is a file"))
    }
}

/// The platform's folder in the SDK.
pub fn name(platform: Platform) -> &'static str {
    match platform {
        Platform::WindowsX64 => "windows-x64",
        Platform::LinuxX64 => "linux-x64",
        Platform::LinuxArm64 => "linux-arm64",
        Platform::MacOs => "macos",
        Platform::AndroidArm64 => "android-arm64",
        Platform::AndroidArmV7 => "android-armv7",
        Platform::Ios => "ios",
        Platform::Web => "web",
    }
}

/// Those of `platforms` that a command's arguments name, or all if it has none.
pub fn choose(platforms: &[Platform], wanted: &[String]) -> Result<Vec<Platform>> {
    let names: Vec<&str> = platforms.iter().copied().map(name).collect();
    for word in wanted {
        ensure!(
            names.contains(&word.as_str()),
            "{word:?} is not one of these platforms: {}",
            names.join(", ")
        );
    }
    let is_wanted =
        |&platform: &Platform| wanted.is_empty() || wanted.iter().any(|word| word == name(platform));
    Ok(platforms.iter().copied().filter(is_wanted).collect())
}

/// Apart from cargo's usual folders, since these builds have other features and flags.
pub fn workshop() -> PathBuf {
    host::target().join("dist-build")
}

/// Builds with the toolchain that is already on this machine.
pub fn for_host(sh: &Shell) -> Result<Libraries> {
    let mut libraries = Libraries::new(sh, Platform::host()?)?;
    let (target, folder) = (host::triple(sh)?, workshop().join("host"));
    TILEMARCH
        .build(sh.cmd("cargo"), libraries.platform, &target, &folder)?
        .envs([install::rust_source(sh)?])
        .args(["--crate-type", "cdylib,staticlib", "--"])
        .args(TILEMARCH.link_options(libraries.platform))
        .run()?;
    libraries.collect(sh, &folder.join(target).join("release"))?;
    libraries.inspect(sh)?;
    Ok(libraries)
}
