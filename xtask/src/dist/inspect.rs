//! Holds a shared library to what is promised of it.

use anyhow::{Result, ensure};
use object::{BinaryFormat, Object, ObjectSegment, ObjectSymbol};
use std::collections::BTreeSet;
use std::path::Path;
use xshell::Shell;

const SIZE_LIMIT: usize = 1_500_000;

pub struct Facts {
    kilobytes: usize,
    pub exports: Vec<String>,
    /// The minor version of the newest glibc 2 symbol that it needs.
    pub glibc: Option<u32>,
    /// The least alignment of its segments.
    pub page_size: u64,
}

impl std::fmt::Display for Facts {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} kB, {} exports", self.kilobytes, self.exports.len())?;
        self.glibc.map_or(Ok(()), |minor| write!(out, ", glibc 2.{minor}"))
    }
}

/// Fails unless the library, of one architecture, is small, stripped and exports just the header's functions.
pub fn shared(sh: &Shell, path: &Path) -> Result<Facts> {
    let (bytes, shown) = (sh.read_binary_file(path)?, path.display());
    ensure!(bytes.len() < SIZE_LIMIT, "{shown} has {} bytes; the limit is {SIZE_LIMIT}", bytes.len());
    let library = object::File::parse(&*bytes)?;
    let has_locals = library.symbols().any(|symbol| symbol.is_local() && symbol.is_definition());
    ensure!(!has_locals && !library.has_debug_symbols(), "{shown} is not stripped");

    let prefix = usize::from(library.format() == BinaryFormat::MachO);
    let exports = library.exports()?;
    let names = exports.iter().map(|export| String::from_utf8(export.name()[prefix..].to_vec()));
    let (exported, declared) = (names.collect::<Result<BTreeSet<_>, _>>()?, declared_functions(sh)?);
    let differing: Vec<_> = exported.symmetric_difference(&declared).collect();
    ensure!(differing.is_empty(), "the exports of {shown} and the header differ in {differing:?}");

    let text = String::from_utf8_lossy(&bytes);
    let minor = |rest: &str| rest.split(['.', '\0']).next()?.parse().ok();
    Ok(Facts {
        kilobytes: bytes.len().div_ceil(1000),
        exports: exported.into_iter().collect(),
        glibc: text.split("GLIBC_2.").skip(1).filter_map(minor).max(),
        page_size: library.segments().map(|segment| segment.align()).min().unwrap_or(0),
    })
}

pub fn declared_functions(sh: &Shell) -> Result<BTreeSet<String>> {
    let header = sh.read_file("bindings/c/include/tilemarch.h")?;
    // The inline functions that follow the block are not exports.
    let declarations = header.split("}  // extern").next().unwrap_or_default();
    let names = declarations.split([' ', '*']).filter_map(|word| Some(word.split_once('(')?.0));
    Ok(names.filter(|name| name.starts_with("tilemarch_")).map(str::to_owned).collect())
}
