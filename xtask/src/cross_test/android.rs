//! Lets glibc stand in for Bionic, so that qemu can run the Android libraries without a device's system.

use anyhow::{Context, Result};
use object::elf::{DT_DEBUG, DT_VERNEED, DT_VERNEEDNUM, DT_VERSYM};
use object::{Object, ObjectSection};
use std::path::Path;
use xshell::{Shell, cmd};

const ERRNO: &str = "#include <errno.h>\nint *__errno(void) { return &errno; }\n";

/// Writes the libraries that an Android one asks for into `folder`. They add the one name that glibc lacks.
pub fn write_system_libraries(sh: &Shell, compiler: &str, folder: &Path) -> Result<()> {
    sh.create_dir(folder)?;
    for name in ["libc.so", "libdl.so"] {
        cmd!(sh, "{compiler} -shared -fPIC -xc - -Wl,-soname,{name} -o {folder}/{name}")
            .stdin(ERRNO)
            .quiet()
            .run()?;
    }
    Ok(())
}

/// Hides the symbol versions of a shared library, which are Bionic's. Its code is not touched.
pub fn forget_versions(sh: &Shell, library: &Path) -> Result<()> {
    let mut bytes = sh.read_binary_file(library)?;
    let file = object::File::parse(&*bytes)?;
    let word = if file.is_64() { 8 } else { 4 };
    let dynamic = file.section_by_name(".dynamic").and_then(|section| section.file_range());
    let (start, length) = dynamic.context("the library has no dynamic section")?;
    for entry in bytes[start as usize..][..length as usize].chunks_exact_mut(2 * word) {
        if [DT_VERSYM, DT_VERNEED, DT_VERNEEDNUM].iter().any(|tag| entry.starts_with(&tag.to_le_bytes())) {
            entry[..4].copy_from_slice(&DT_DEBUG.to_le_bytes());
        }
    }
    Ok(sh.write_file(library, bytes)?)
}
