//! Makes a static library fit to be linked beside any other, and holds it to that.

use super::inspect;
use anyhow::{Context, Result, ensure};
use memchr::memmem;
use object::read::archive::ArchiveFile;
use std::collections::BTreeSet;
use std::path::Path;
use xshell::Shell;

/// Each pair is of one length, so that it can be swapped in place in every format.
const RENAMED: [(&[u8], &[u8]); 2] = [
    // Every Rust library defines this, unmangled. The new name keeps its place in a sorted index.
    (b"rust_eh_personality", b"rust_eh_tilemarch_1"),
    // LLVM lists this part of `bulk-memory` apart. Unity's Emscripten refuses a name that it does not know,
    // and the one put in its place is on in every build.
    (b"+\x0fbulk-memory-opt", b"+\x0fmutable-globals"),
];

/// What every Emscripten of Unity's can link, with threads or without.
const WEB_FEATURES: [&str; 3] = ["+atomics", "+bulk-memory", "+mutable-globals"];

/// Copies a static library of one architecture.
pub fn copy(sh: &Shell, from: &Path, to: &Path) -> Result<()> {
    let mut bytes = sh.read_binary_file(from)?;
    for (old, new) in RENAMED {
        for start in memmem::find_iter(&bytes, old).collect::<Vec<_>>() {
            bytes[start..][..old.len()].copy_from_slice(new);
        }
    }
    let shown = from.display();
    let clashing = clashing_symbols(&bytes, &inspect::declared_functions(sh)?)?;
    ensure!(clashing.is_empty(), "{shown} would clash with another Rust library in {clashing:?}");
    let mut features = web_features(&bytes).context("a list of WebAssembly features is cut short")?;
    features.retain(|feature| !WEB_FEATURES.contains(&feature.as_str()));
    ensure!(features.is_empty(), "Unity's Web builds could not all link {shown}, which has {features:?}");
    Ok(sh.write_file(to, bytes)?)
}

/// The linker takes a member whole, so one with the API in it may define nothing that another library might.
/// The compiler's routines and the imports are a member each, taken only by a program that lacks them.
fn clashing_symbols(bytes: &[u8], api: &BTreeSet<String>) -> Result<Vec<String>> {
    let archive = ArchiveFile::parse(bytes)?;
    let (mut clashing, mut functions) = (Vec::new(), 0);
    for symbol in archive.symbols()?.context("the archive has no index")? {
        let symbol = symbol?;
        let (name, member) = (str::from_utf8(symbol.name())?, archive.member(symbol.offset())?.name());
        let member = str::from_utf8(member)?;
        // Mach-O puts an underscore before each name.
        if api.contains(name.strip_prefix('_').unwrap_or(name)) {
            functions += 1;
        } else if !member.starts_with("compiler_builtins") && !member.contains(".dll") && !cannot_clash(name)
        {
            clashing.push(name.to_owned());
        }
    }
    ensure!(functions == api.len(), "the archive has {functions} of the header's {} functions", api.len());
    Ok(clashing)
}

fn cannot_clash(name: &str) -> bool {
    let bare = name.trim_start_matches("__imp_").trim_start_matches('_');
    // The compiler's own functions, such as the allocator's, are mangled without the recipe's salt.
    let is_salted = (bare.starts_with("RN") || bare.starts_with("ZN")) && !bare.contains("__rustc");
    // COFF names a constant or an address by its value, and keeps one of each.
    let is_constant = ["real@", "xmm@", "ymm@", ".refptr."].iter().any(|prefix| bare.starts_with(prefix));
    is_salted || is_constant || name.ends_with("rust_eh_tilemarch_1")
}

/// What the members ask for (`+`) or forbid (`-`), if they are WebAssembly.
fn web_features(bytes: &[u8]) -> Option<BTreeSet<String>> {
    const SECTION: &[u8] = b"\x0ftarget_features";
    let mut features = BTreeSet::new();
    for start in memmem::find_iter(bytes, SECTION) {
        let (&count, mut rest) = bytes[start + SECTION.len()..].split_first()?;
        for _ in 0..count {
            let (&[sign, length], after) = rest.split_first_chunk()?;
            let name;
            (name, rest) = after.split_at_checked(length.into())?;
            features.insert(format!("{}{}", char::from(sign), String::from_utf8_lossy(name)));
        }
    }
    Some(features)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_that_no_other_library_has_are_safe() {
        for name in ["DW.ref.rust_eh_tilemarch_1", "__RNvNtCs1_3std9panicking11EMPTY_PANIC", "__xmm@00ff"] {
            assert!(cannot_clash(name), "{name}");
        }
        for name in
            ["_rust_eh_personality", "_RNvCs1_7___rustc12___rust_alloc", "__rust_probestack", "helper"]
        {
            assert!(!cannot_clash(name), "{name}");
        }
    }

    #[test]
    fn a_member_that_forbids_threads_is_seen() {
        let features = web_features(b"\0\x0ftarget_features\x02+\x07atomics-\x0ashared-mem\0").unwrap();
        assert_eq!(Vec::from_iter(features), ["+atomics", "-shared-mem"]);
    }
}
