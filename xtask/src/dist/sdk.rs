//! The archive for C and C++: headers, each platform's libraries, and the CMake package.

use super::files::{archive, copy_tree};
use super::libraries::{self, Libraries};
use super::{NOTICES, notices};
use anyhow::Result;
use std::path::{Path, PathBuf};
use xshell::Shell;

pub fn write(sh: &Shell, built: &[Libraries], version: &str, folder: &Path) -> Result<PathBuf> {
    let name = format!("tilemarch-sdk-{version}");
    let staging = sh.create_temp_dir()?;
    let sdk = staging.path().join(&name);
    for (from, to) in [
        ("bindings/c/include", "include"),
        ("bindings/c/examples", "examples"),
        ("bindings/c/cmake", "lib/cmake/tilemarch"),
        ("docs", "docs"),
    ] {
        copy_tree(sh, from, &sdk.join(to))?;
    }
    sh.copy_file("LICENSE", &sdk)?;
    if let Some(notices) = notices(built) {
        sh.write_file(sdk.join(NOTICES), notices)?;
    }
    let version_file = sdk.join("lib/cmake/tilemarch/tilemarch-config-version.cmake");
    sh.write_file(&version_file, sh.read_file(&version_file)?.replace("@VERSION@", version))?;

    for libraries in built {
        let to = sh.create_dir(sdk.join("lib").join(libraries::name(libraries.platform)))?;
        for file in sh.read_dir(&libraries.folder)? {
            sh.copy_file(file, &to)?;
        }
    }
    let tarball = folder.join(format!("{name}.tar.gz"));
    archive(&sdk, &tarball)?;
    Ok(tarball)
}
