//! Finds the maps of a folder, and the scenarios of each.

use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct Contents {
    /// Each map with its file of scenarios.
    pub pairs: Vec<(PathBuf, PathBuf)>,
    /// Everything else.
    pub skipped: BTreeSet<PathBuf>,
}

/// Names may be in either case, as they may on the systems where such files are often saved.
pub fn list(folder: &Path) -> Result<Contents> {
    let entries = std::fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<BTreeSet<_>>>()?;
    let is_map =
        |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("map"));
    let (maps, mut skipped): (BTreeSet<_>, BTreeSet<_>) = paths.into_iter().partition(is_map);
    ensure!(!maps.is_empty(), "{} holds no .map file", folder.display());
    let pair = |map: PathBuf| {
        let wanted = map.with_added_extension("scen");
        let in_another_case = || skipped.iter().find(|path| path.as_os_str().eq_ignore_ascii_case(&wanted));
        let scenarios = skipped.get(&wanted).or_else(in_another_case).cloned();
        let scenarios = scenarios.with_context(|| format!("{} is missing", wanted.display()))?;
        skipped.remove(&scenarios);
        Ok((map, scenarios))
    };
    Ok(Contents { pairs: maps.into_iter().map(pair).collect::<Result<_>>()?, skipped })
}
