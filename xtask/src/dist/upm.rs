//! The Unity package with its binaries and sample, as an archive and as a git repository.

use super::files::{archive, commit, copy_tree};
use super::libraries::Libraries;
use super::{NOTICES, notices};
use crate::unity::plugins;
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use xshell::Shell;

const SAMPLE: &str = "Samples~/Battle";

/// Returns the archive and the repository.
pub fn write(sh: &Shell, built: &[Libraries], version: &str, folder: &Path) -> Result<(PathBuf, PathBuf)> {
    let staging = sh.create_temp_dir()?;
    // Unity wants the archive's one folder to have this name.
    let package = staging.path().join("package");
    copy_tree(sh, "bindings/unity", &package)?;
    copy_tree(sh, "unity-sample/Assets", &package.join(SAMPLE))?;
    copy_tree(sh, "docs", &package.join("Documentation~"))?;
    for libraries in built {
        plugins::install(&package, libraries.platform, &libraries.plugin())?;
    }
    if let Some(notices) = notices(built) {
        plugins::install_text(&package, NOTICES, &notices)?;
    }
    check_metas(&package)?;
    check_metas(&package.join(SAMPLE))?;

    let mut manifest: Value = serde_json::from_str(&sh.read_file(package.join("package.json"))?)?;
    ensure!(manifest["version"] == version, "package.json should have the crate's version, {version}");
    manifest["samples"] = json!([{
        "displayName": "Battle",
        "description": "A playable battle with ranges, path arrows, danger zones and enemy turns.",
        "path": SAMPLE,
    }]);
    sh.write_file(package.join("package.json"), format!("{manifest:#}\n"))?;

    let name = manifest["name"].as_str().context("package.json has no name")?;
    let (tarball, repository) =
        (folder.join(format!("{name}-{version}.tgz")), folder.join("tilemarch-upm.git"));
    archive(&package, &tarball)?;
    commit(sh, &package, &repository, "upm", &format!("Release {version}"))?;
    Ok((tarball, repository))
}

/// Unity ignores a package's asset that has no meta, and complains of a meta that has no asset.
fn check_metas(root: &Path) -> Result<()> {
    let is_hidden = |name: &str| name.starts_with('.') || name.ends_with('~');
    let entries = WalkDir::new(root).min_depth(1).into_iter();
    for entry in entries.filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy())) {
        let path = entry?.into_path();
        let partner = match path.extension() {
            Some(end) if end == "meta" => path.with_extension(""),
            _ => path.with_added_extension("meta"),
        };
        ensure!(partner.exists(), "the package lacks {}", partner.strip_prefix(root)?.display());
    }
    Ok(())
}
