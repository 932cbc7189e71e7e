//! `cargo xtask cross-test`: runs tests/c/determinism.c against the SDK's libraries for each platform that
//! Linux x64 can emulate. The client fails unless its answers, saved maps and map hashes give the committed hashes.

use crate::dist::{self, libraries};
use crate::unity::plugins::Platform;
use crate::{host, install};
use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

struct Machine {
    name: &'static str,
    platform: Platform,
    /// Programs, and the Debian packages that have them.
    needs: &'static [(&'static str, &'static str)],
    /// What CMake must know to build for it.
    settings: &'static [&'static str],
    /// What runs its programs, as a CMake list.
    emulator: &'static str,
}

const MACHINES: [Machine; 5] = [
    Machine { name: "Linux x64", platform: Platform::LinuxX64, needs: &[], settings: &[], emulator: "" },
    Machine {
        name: "Linux x64 without AVX, under qemu",
        platform: Platform::LinuxX64,
        needs: &[("qemu-x86_64", "qemu-user")],
        settings: &[],
        emulator: "qemu-x86_64;-cpu;qemu64",
    },
    Machine {
        name: "Linux arm64, under qemu",
        platform: Platform::LinuxArm64,
        needs: &[
            ("qemu-aarch64", "qemu-user"),
            ("aarch64-linux-gnu-gcc", "gcc-aarch64-linux-gnu"),
            ("/usr/aarch64-linux-gnu/include/stdio.h", "libc6-dev-arm64-cross"),
        ],
        settings: &[
            "-DCMAKE_SYSTEM_NAME=Linux",
            "-DCMAKE_SYSTEM_PROCESSOR=aarch64",
            "-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc",
        ],
        emulator: "qemu-aarch64;-L;/usr/aarch64-linux-gnu",
    },
    Machine {
        name: "Windows x64, under Wine",
        platform: Platform::WindowsX64,
        needs: &[("wine", "wine"), ("/usr/lib/wine/wine64", "wine64")],
        settings: &[
            "-DCMAKE_SYSTEM_NAME=Windows",
            "-DCMAKE_SYSTEM_PROCESSOR=AMD64",
            "-DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc",
        ],
        emulator: "wine",
    },
    Machine {
        name: "WebAssembly, under node",
        platform: Platform::Web,
        needs: &[("/usr/share/emscripten", "emscripten")],
        settings: &["-DCMAKE_TOOLCHAIN_FILE=/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake"],
        emulator: "node;--no-experimental-fetch",
    },
];

pub fn run(sh: &Shell, arguments: &[String]) -> Result<()> {
    ensure!(arguments.is_empty(), "usage: cargo xtask cross-test");
    let needs = MACHINES.iter().flat_map(|machine| machine.needs).copied();
    install::debian(sh, &needs.chain([("cmake", "cmake")]).collect::<Vec<_>>())?;
    let mut platforms = MACHINES.map(|machine| machine.platform).to_vec();
    platforms.dedup();
    let built = platforms.into_iter().map(|platform| dist::cross_build(sh, platform));
    let built = built.collect::<Result<Vec<_>>>()?;

    let folder = libraries::workshop().join("cross-test");
    let archive = dist::pack(sh, &built, &folder)?.sdk_archive;
    let package = dist::unpack(sh, &archive, &folder.join("sdk"))?.join("lib/cmake/tilemarch");
    let client = host::root().join("tests/consumers/determinism");

    // Cargo's search path leads to this machine's own build of the library.
    let _library_path = sh.push_env("LD_LIBRARY_PATH", "");
    let _node_path = sh.push_env("NODE_PATH", "/usr/share/nodejs");
    let _wine_prefix = sh.push_env("WINEPREFIX", install::cache()?.join("wine"));
    let _wine_quiet = sh.push_env("WINEDEBUG", "-all");
    for (index, Machine { name, settings, emulator, .. }) in MACHINES.into_iter().enumerate() {
        println!("\n{name}");
        let build = folder.join(index.to_string());
        cmd!(
            sh,
            "cmake -S {client} -B {build} -Dtilemarch_DIR={package} -DEMULATOR={emulator} {settings...}"
        )
        .quiet()
        .ignore_stdout()
        .run()?;
        cmd!(sh, "cmake --build {build} --target check -- --silent").quiet().run().context(name)?;
    }
    println!("\nevery platform gave the same answers, saved maps and map hashes");
    Ok(())
}
