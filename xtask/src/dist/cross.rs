//! Builds for every platform from Linux x64.

use super::libraries::{self, Libraries, Outcome, workshop};
use super::recipe::{SECOND_PLUGIN, TILEMARCH};
use super::tools::{OLDEST_GLIBC_MINOR, Tools};
use super::{android, archives, inspect};
use crate::unity::plugins::Platform;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use xshell::Shell;

/// The first has the platform's shared library, if there is one.
fn targets(platform: Platform) -> &'static [&'static str] {
    match platform {
        Platform::WindowsX64 => &["x86_64-pc-windows-gnu", "x86_64-pc-windows-msvc"],
        Platform::LinuxX64 => &["x86_64-unknown-linux-gnu"],
        Platform::LinuxArm64 => &["aarch64-unknown-linux-gnu"],
        Platform::MacOs => &["x86_64-apple-darwin", "aarch64-apple-darwin"],
        Platform::AndroidArm64 => &["aarch64-linux-android"],
        // Unity's player needs Neon too.
        Platform::AndroidArmV7 => &["thumbv7neon-linux-androideabi"],
        Platform::Ios => &["aarch64-apple-ios"],
        Platform::Web => &["wasm32-unknown-emscripten"],
    }
}

pub fn build(sh: &Shell, platform: Platform) -> Result<Outcome> {
    if Platform::host()? != Platform::LinuxX64 {
        return Ok(match platform == Platform::host()? {
            true => Outcome::Built(libraries::for_host(sh)?),
            false => Outcome::Skipped("cross builds need Linux x64"),
        });
    }
    let tools = &Tools::install(sh)?;
    let mut libraries = Libraries::new(sh, platform)?;
    match platform {
        Platform::LinuxX64 | Platform::LinuxArm64 => linux(tools, &mut libraries)?,
        Platform::WindowsX64 => windows(tools, &mut libraries)?,
        Platform::MacOs => macos(tools, &mut libraries)?,
        Platform::AndroidArm64 | Platform::AndroidArmV7 => android(tools, &mut libraries)?,
        Platform::Ios | Platform::Web => {
            libraries.collect(sh, &tools.archive(TILEMARCH, platform, targets(platform)[0])?)?;
        }
    }
    drop_bitcode(tools, &libraries)?;
    Ok(Outcome::Built(libraries))
}

/// The compiler's routines carry it, and a linker with an older LLVM may try to read it.
fn drop_bitcode(tools: &Tools, libraries: &Libraries) -> Result<()> {
    let sections = match libraries.platform {
        Platform::WindowsX64 | Platform::Web => return Ok(()),
        Platform::MacOs | Platform::Ios => ["__LLVM,__bitcode", "__LLVM,__cmdline"],
        _ => [".llvmbc", ".llvmcmd"],
    };
    let removals = sections.map(|section| format!("--remove-section={section}"));
    Ok(tools.tool("llvm-objcopy").args(removals).arg(libraries.folder.join("libtilemarch.a")).run()?)
}

/// Builds the plugin that panics just as Tilemarch is built, and returns the folder of its shared library.
pub fn second_plugin(sh: &Shell, platform: Platform) -> Result<PathBuf> {
    Tools::install(sh)?.both(SECOND_PLUGIN, platform, targets(platform)[0])
}

fn build_both(tools: &Tools, libraries: &mut Libraries) -> Result<inspect::Facts> {
    let platform = libraries.platform;
    libraries.collect(tools.sh, &tools.both(TILEMARCH, platform, targets(platform)[0])?)?;
    libraries.inspect(tools.sh)
}

fn linux(tools: &Tools, libraries: &mut Libraries) -> Result<()> {
    let facts = build_both(tools, libraries)?;
    ensure!(facts.glibc <= Some(OLDEST_GLIBC_MINOR), "the library needs too new a glibc: {facts}");
    Ok(())
}

/// One DLL serves MinGW and MSVC. Each has its own import library and static library.
fn windows(tools: &Tools, libraries: &mut Libraries) -> Result<()> {
    let (sh, platform) = (tools.sh, libraries.platform);
    let exports = build_both(tools, libraries)?.exports.join("\n");
    libraries.collect(sh, &tools.archive(TILEMARCH, platform, targets(platform)[1])?)?;

    let (list, import) = (workshop().join("tilemarch.def"), libraries.folder.join("tilemarch.dll.lib"));
    sh.write_file(&list, format!("LIBRARY tilemarch.dll\nEXPORTS\n{exports}\n"))?;
    Ok(tools.tool("llvm-dlltool").args(["-m", "i386:x86-64", "-d"]).arg(list).arg("-l").arg(import).run()?)
}

fn macos(tools: &Tools, libraries: &mut Libraries) -> Result<()> {
    let (sh, slices) = (tools.sh, tools.sh.create_temp_dir()?);
    let (mut shared, mut archives, mut summaries) = (Vec::new(), Vec::new(), Vec::new());
    for target in targets(libraries.platform) {
        let output = tools.both(TILEMARCH, libraries.platform, target)?;
        let (library, archive) = (output.join("libtilemarch.dylib"), slices.path().join(target));
        let facts = inspect::shared(sh, &library)?;
        summaries.push(format!("{}: {facts}", target.trim_end_matches("-apple-darwin")));
        archives::copy(sh, &output.join("libtilemarch.a"), &archive)?;
        shared.push(library);
        archives.push(archive);
    }
    libraries.summary = summaries.join("; ");
    for (name, slices) in [("libtilemarch.dylib", shared), ("libtilemarch.a", archives)] {
        let lipo = tools.tool("llvm-lipo").args(slices).args(["-create", "-output"]);
        lipo.arg(libraries.folder.join(name)).run()?;
    }
    Ok(())
}

fn android(tools: &Tools, libraries: &mut Libraries) -> Result<()> {
    let page_size = build_both(tools, libraries)?.page_size;
    ensure!(page_size >= android::PAGE_SIZE, "the library is aligned for pages of only {page_size} bytes");
    libraries.notice = Some(android::notice(tools)?);
    Ok(())
}
