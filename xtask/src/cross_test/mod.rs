//! `cargo xtask cross-test`: runs tests/c/determinism.c against the SDK's libraries for each platform that
//! Linux x64 can emulate. The client fails unless its answers, saved maps and map hashes give the committed hashes.

mod android;
mod machines;

use crate::dist::{self, libraries};
use crate::unity::plugins::Platform;
use crate::{host, install};
use anyhow::{Context, Result};
use machines::{MACHINES, Machine};
use std::path::Path;
use xshell::{Shell, cmd};

pub fn run(sh: &Shell, only: &[String]) -> Result<()> {
    let mut platforms = MACHINES.map(|machine| machine.platform).to_vec();
    platforms.dedup();
    let platforms = libraries::choose(&platforms, only)?;
    let machines = || MACHINES.iter().filter(|machine| platforms.contains(&machine.platform));
    let needs = machines().flat_map(|machine| machine.needs).copied();
    install::debian(sh, &needs.chain([("cmake", "cmake")]).collect::<Vec<_>>())?;
    let built = platforms.iter().map(|&platform| dist::cross_build(sh, platform));
    let built = built.collect::<Result<Vec<_>>>()?;

    let folder = libraries::workshop().join("cross-test");
    let archive = dist::pack(sh, &built, &folder)?.sdk_archive;
    let sdk = dist::unpack(sh, &archive, &folder.join("sdk"))?;
    for (index, machine) in machines().enumerate() {
        println!("\n{}", machine.name);
        check(sh, machine, &sdk, &folder.join(index.to_string())).context(machine.name)?;
    }
    let names: Vec<&str> = platforms.into_iter().map(libraries::name).collect();
    println!("\nthe same answers, saved maps and map hashes on {}", names.join(", "));
    Ok(())
}

fn check(sh: &Shell, machine: &Machine, sdk: &Path, build: &Path) -> Result<()> {
    let &Machine { platform, compiler, settings, .. } = machine;
    let (client, mut emulator) =
        (host::root().join("tests/consumers/determinism"), machine.emulator.to_owned());
    let mut configure =
        cmd!(sh, "cmake -S {client} -B {build} -Dtilemarch_DIR={sdk}/lib/cmake/tilemarch {settings...}")
            .args(compiler.map(|compiler| format!("-DCMAKE_C_COMPILER={compiler}")));
    // The Web has no shared library, and aborts on a panic.
    if platform != Platform::Web {
        let name = if platform == Platform::WindowsX64 { "second_plugin.dll" } else { "libsecond_plugin.so" };
        let second_plugin = sh.create_dir(build)?.join(name);
        sh.copy_file(dist::second_plugin(sh, platform)?.join(name), &second_plugin)?;
        configure = configure.arg(format!("-DSECOND_PLUGIN={}", second_plugin.display()));

        if let (Platform::AndroidArm64 | Platform::AndroidArmV7, Some(compiler)) = (platform, compiler) {
            let (own, system) = (sdk.join("lib").join(libraries::name(platform)), build.join("system"));
            android::forget_versions(sh, &own.join("libtilemarch.so"))?;
            android::forget_versions(sh, &second_plugin)?;
            android::write_system_libraries(sh, compiler, &system)?;
            let [own, system, build] = [&*own, &*system, build].map(Path::display);
            // The versions are hidden from the loader alone.
            let libraries = format!("{system}/libc.so {system}/libdl.so -Wl,--allow-shlib-undefined");
            configure = configure.arg(format!("-DCMAKE_C_STANDARD_LIBRARIES={libraries}"));
            emulator += &format!(";-E;LD_LIBRARY_PATH={own}:{system}:{build}");
        }
    }

    // Cargo's search path leads to this machine's own build of the library.
    let _library_path = sh.push_env("LD_LIBRARY_PATH", "");
    let _node_path = sh.push_env("NODE_PATH", "/usr/share/nodejs");
    let _wine_prefix = sh.push_env("WINEPREFIX", install::cache()?.join("wine"));
    let _wine_quiet = sh.push_env("WINEDEBUG", "-all");
    configure.arg(format!("-DEMULATOR={emulator}")).quiet().ignore_stdout().run()?;
    Ok(cmd!(sh, "cmake --build {build} --target check -- --silent").quiet().run()?)
}
