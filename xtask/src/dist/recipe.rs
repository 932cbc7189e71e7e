//! The cargo command that every packaged library is built with.

use crate::host;
use crate::unity::plugins::Platform;
use anyhow::{Context, Result};
use std::path::Path;
use xshell::Cmd;

#[derive(Clone, Copy)]
pub struct Crate {
    /// From the root of the checkout.
    pub folder: &'static str,
    pub name: &'static str,
}

pub const TILEMARCH: Crate = Crate { folder: ".", name: "tilemarch" };
pub const SECOND_PLUGIN: Crate = Crate { folder: "tests/consumers/second_plugin", name: "second_plugin" };

/// For every crate, the standard library's included.
const FLAGS: [&str; 2] = [
    // Each bounds check would carry its file and line, and a relocation for them.
    "-Zlocation-detail=none",
    // Salts each mangled name, so that no other Rust library has it.
    "-Cmetadata=tilemarch",
];

/// An x64 library holds each kernel twice, with and without AVX2, and would pass the size limit.
const X64_FLAGS: [&str; 10] = [
    "--cfg=small_fallback",
    "-Cllvm-args=-inline-threshold=75",
    "-Cllvm-args=-inlinehint-threshold=200",
    "-Cllvm-args=-unroll-runtime=false",
    "-Cllvm-args=-enable-epilogue-vectorization=false",
    "-Cllvm-args=-enable-nontrivial-unswitch=false",
    "-Cllvm-args=-force-vector-interleave=1",
    "-Cllvm-args=-tail-dup-placement=false",
    "-Cllvm-args=-unroll-peel-max-count=0",
    "-Cllvm-args=-jump-threading-threshold=2",
];

const WEB_FLAGS: [&str; 3] = [
    "-Cpanic=abort",
    // Unity's Emscripten cannot link the newer features of WebAssembly.
    "-Ctarget-cpu=mvp",
    // A build with threads needs these, and one without accepts them.
    "-Ctarget-feature=+atomics,+bulk-memory",
];

/// `wide` names Neon in its attributes, which on 32-bit Arm is unstable.
const ARMV7_OPTIONS: [&str; 3] = [
    "-Zprofile-rustflags",
    "--config",
    "profile.release.package.wide.rustflags=['-Zcrate-attr=feature(arm_target_feature)']",
];

impl Crate {
    /// `cargo rustc`, which builds into `folder` and takes further options for the last call of rustc.
    pub(super) fn build<'a>(
        self,
        cargo: Cmd<'a>,
        platform: Platform,
        target: &str,
        folder: &Path,
    ) -> Result<Cmd<'a>> {
        let home = std::env::home_dir().context("there is no home folder")?;
        let private_paths = format!("--remap-path-prefix={}=~", home.display());
        // The stock standard library reads debug information to print a backtrace, which a stripped
        // library has none of. That reader is a tenth of the size limit.
        let (standard_library, flags) = match platform {
            Platform::Web => (["-Zbuild-std=std,panic_abort", "-Zbuild-std-features="], &WEB_FLAGS[..]),
            _ => (["-Zbuild-std=std,panic_unwind", "-Zbuild-std-features=panic-unwind"], &[][..]),
        };
        let flags = if target.starts_with("x86_64") { &X64_FLAGS[..] } else { flags };
        Ok(cargo
            .args(["rustc", "--release", "--locked", "--lib", "--no-default-features", "--target", target])
            .args(standard_library)
            // An object for each of the compiler's routines, so that a game's link takes no more than it lacks.
            .args(["--config", "profile.release.package.compiler_builtins.codegen-units=10000"])
            .args(if platform == Platform::AndroidArmV7 { &ARMV7_OPTIONS[..] } else { &[] })
            .arg("--manifest-path")
            .arg(host::root().join(self.folder).join("Cargo.toml"))
            .arg("--target-dir")
            .arg(folder)
            .envs([host::UNSTABLE])
            // It halves the DLL, and keeps most of Rust's own symbols out of the static libraries.
            .env("CARGO_PROFILE_RELEASE_LTO", "true")
            // In place of the user's, which might tie the library to this processor.
            .env(
                "CARGO_ENCODED_RUSTFLAGS",
                [&[private_paths.as_str()], &FLAGS[..], flags].concat().join("\x1f"),
            ))
    }

    /// Strips the shared library, and names it so that a program looks for it on its own search path.
    pub(super) fn link_options(self, platform: Platform) -> Vec<String> {
        let name = self.name;
        let naming = match platform {
            Platform::LinuxX64 | Platform::LinuxArm64 => vec![format!("-Wl,-soname,lib{name}.so")],
            Platform::AndroidArm64 | Platform::AndroidArmV7 => vec![format!("-soname=lib{name}.so")],
            Platform::MacOs => vec!["-install_name".to_owned(), format!("@rpath/lib{name}.dylib")],
            Platform::WindowsX64 | Platform::Ios | Platform::Web => vec![],
        };
        let naming = naming.into_iter().map(|option| format!("-Clink-arg={option}"));
        naming.chain(["-Cstrip=symbols".to_owned()]).collect()
    }
}
