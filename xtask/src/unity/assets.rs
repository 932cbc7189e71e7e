//! Finds the faults in metas and references that Unity would show only as missing scripts.

use super::meta;
use anyhow::Result;
use serde_json::Value;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Assemblies of optional packages. Unity skips a reference to one that is not installed.
const OPTIONAL_ASSEMBLIES: [&str; 2] = ["Unity.InputSystem", "UnityEngine.UI"];

/// Writes a meta for each file and folder under `root` that has none, and returns their paths.
pub fn write_missing_metas(root: &Path) -> Result<Vec<PathBuf>> {
    let mut written = Vec::new();
    for asset in imported(root)? {
        let path = meta::path_of(&asset);
        if !has_extension(&asset, "meta") && !path.exists() {
            let name = asset.strip_prefix(root)?.to_string_lossy().replace('\\', "/");
            fs::write(&path, meta::plain(&name, asset.is_dir()))?;
            written.push(path);
        }
    }
    Ok(written)
}

/// Every fault under `roots`, and in the `settings` files that refer to them.
pub fn faults(roots: &[PathBuf], settings: &[PathBuf]) -> Result<Vec<String>> {
    let paths = roots.iter().map(|root| imported(root)).collect::<Result<Vec<_>>>()?.concat();
    let mut faults = Vec::new();
    let mut report = |path: &Path, fault: String| faults.push(format!("{}: {fault}", path.display()));

    let mut assets = HashMap::new();
    for path in &paths {
        let asset = path.with_extension("");
        if !has_extension(path, "meta") {
            if !meta::path_of(path).exists() {
                report(path, "it has no .meta; `cargo xtask unity` writes one".into());
            }
        } else if !asset.exists() {
            report(path, "its file or folder is missing".into());
        } else if let Some(guid) =
            words_after(&fs::read_to_string(path)?, "guid: ").find(|word| is_guid(word))
        {
            if let Some(first) = assets.insert(guid.to_owned(), asset) {
                report(path, format!("it repeats the GUID of {}", first.display()));
            }
        } else {
            report(path, "it has no GUID of 32 hex digits".into());
        }
    }

    for path in paths.iter().filter(|path| has_extension(path, "unity")).chain(settings) {
        for fault in unresolved(&fs::read_to_string(path)?, &assets)? {
            report(path, fault);
        }
    }

    let mut assemblies = Vec::new();
    for path in paths.iter().filter(|path| has_extension(path, "asmdef")) {
        assemblies.push((path, serde_json::from_str::<Value>(&fs::read_to_string(path)?)?));
    }
    for (path, assembly) in &assemblies {
        for name in assembly["references"].as_array().into_iter().flatten() {
            let known = assemblies.iter().any(|(_, other)| other["name"] == *name);
            if !known && !OPTIONAL_ASSEMBLIES.iter().any(|optional| name == optional) {
                report(path, format!("no assembly is named {name}"));
            }
        }
    }
    Ok(faults)
}

/// The references in a scene that lead nowhere.
fn unresolved(scene: &str, assets: &HashMap<String, PathBuf>) -> Result<Vec<String>> {
    let objects: Vec<&str> = words_after(scene, " &").chain(["0"]).collect();
    let mut faults = Vec::new();
    for line in scene.lines() {
        if let Some(guid) = words_after(line, "guid: ").next() {
            match assets.get(guid) {
                None => faults.push(format!("no asset has the GUID {guid}")),
                Some(script) if line.contains("m_Script:") && !is_behaviour(script)? => {
                    faults.push(format!("{} has no MonoBehaviour of its own name", script.display()));
                }
                Some(_) => {}
            }
        } else if let Some(id) = words_after(line, "{fileID: ").find(|id| !objects.contains(id)) {
            faults.push(format!("no object has the id {id}"));
        }
    }
    Ok(faults)
}

fn is_behaviour(script: &Path) -> Result<bool> {
    let name = script.file_stem().unwrap_or_default().to_string_lossy();
    Ok(script.is_file() && fs::read_to_string(script)?.contains(&format!("class {name} : MonoBehaviour")))
}

/// What Unity imports from a folder: all but hidden names and those that end in `~`.
fn imported(root: &Path) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && !name.ends_with('~')
    });
    entries.map(|entry| Ok(entry?.into_path())).collect()
}

fn words_after<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(prefix).skip(1).filter_map(|rest| rest.split(|letter: char| !letter.is_alphanumeric()).next())
}

fn is_guid(word: &str) -> bool {
    word.len() == 32 && word.bytes().all(|digit| digit.is_ascii_hexdigit())
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end == extension)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::unity::plugins::{self, Platform};
    use xshell::Shell;

    const GUID: &str = "0123456789abcdef0123456789abcdef";

    /// The faults of a sound project after `change`.
    fn faults_after(change: impl FnOnce(&Shell) -> Result<()>) -> Result<Vec<String>> {
        let sh = Shell::new()?;
        let folder = sh.create_temp_dir()?;
        sh.change_dir(folder.path());
        sh.write_file("Code/Hero.cs", "class Hero : MonoBehaviour {}")?;
        sh.write_file("Code/Hero.cs.meta", format!("fileFormatVersion: 2\r\nguid: {GUID}\r\n"))?;
        sh.write_file("Code/Game.asmdef", r#"{"name": "Game", "references": ["Unity.InputSystem"]}"#)?;
        let script = format!("m_Script: {{fileID: 11500000, guid: {GUID}, type: 3}}");
        sh.write_file("Main.unity", format!("--- !u!114 &7\n  {script}\n  m_Self: {{fileID: 7}}\n"))?;
        write_missing_metas(folder.path())?;
        sh.write_file("Samples~/skipped.cs", "")?;
        change(&sh)?;
        faults(&[folder.path().to_owned()], &[])
    }

    #[test]
    fn each_kind_of_fault_is_named() -> Result<()> {
        assert_eq!(faults_after(|_| Ok(()))?, [""; 0]);
        for (file, text, fault) in [
            ("Code/New.cs", "", "it has no .meta"),
            ("Gone.cs.meta", "", "its file or folder is missing"),
            ("Code.meta", "guid: 123", "it has no GUID"),
            ("Code.meta", &format!("guid: {GUID}"), "it repeats the GUID"),
            ("Code/Hero.cs.meta", &format!("guid: {}", "a".repeat(32)), "no asset has the GUID"),
            ("Code/Hero.cs", "class Renamed : MonoBehaviour {}", "no MonoBehaviour of its own name"),
            ("Main.unity", "m_Father: {fileID: 8}", "no object has the id 8"),
            ("Code/Game.asmdef", r#"{"references": ["Lost"]}"#, "no assembly is named \"Lost\""),
        ] {
            let found = faults_after(|sh| Ok(sh.write_file(file, text)?));
            assert!(found?.concat().contains(fault), "{fault}");
        }
        Ok(())
    }

    #[test]
    fn every_plugin_can_be_installed_twice_in_one_package() -> Result<()> {
        let found = faults_after(|sh| {
            let package = sh.current_dir();
            for platform in Platform::ALL.repeat(2) {
                plugins::install(&package, platform, &package.join("Code/Hero.cs"))?;
            }
            let meta = sh.read_file("Plugins/Linux/x86_64/libtilemarch.so.meta")?;
            assert!(meta.contains("guid: d2fa7562c3e0d1c8cc5a2e555b45a2ea\n"), "{meta}");
            Ok(())
        });
        assert_eq!(found?, [""; 0]);
        Ok(())
    }
}
