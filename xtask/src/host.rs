//! The checkout, and what this machine builds from it.

use anyhow::Result;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

/// Lets the stable toolchain use sanitizers and rebuild its standard library.
pub const UNSTABLE: (&str, &str) = ("RUSTC_BOOTSTRAP", "1");

pub fn root() -> PathBuf {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().expect("xtask is in the checkout").to_owned()
}

pub fn target() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

pub fn triple(sh: &Shell) -> Result<String> {
    Ok(cmd!(sh, "rustc --print host-tuple").read()?)
}

/// Builds the release shared library and returns its path.
pub fn library(sh: &Shell) -> Result<PathBuf> {
    cmd!(sh, "cargo build --release --lib").run()?;
    Ok(target().join("release").join(format!("{DLL_PREFIX}tilemarch{DLL_SUFFIX}")))
}
