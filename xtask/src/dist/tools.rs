//! The toolchain of the cross builds, and how it links for each target.

use super::android;
use super::libraries::workshop;
use super::recipe::Crate;
use crate::install;
use crate::unity::plugins::Platform;
use anyhow::Result;
use std::env;
use std::path::PathBuf;
use xshell::{Cmd, Shell, cmd};

/// The oldest that the crate supports. Each target's standard library is built from source, and Android's
/// own is here only for its list of imports.
const RUST_PACKAGES: [&str; 3] = ["rust=1.93.1", "rust-src=1.93.1", "rust-std-aarch64-linux-android=1.93.1"];
const ZIG_PACKAGES: [&str; 2] = ["cargo-zigbuild==0.24.1", "ziglang==0.15.2"];
pub const OLDEST_GLIBC_MINOR: u32 = 17;

pub struct Tools<'a> {
    pub sh: &'a Shell,
    /// Of Rust, LLVM's tools and Python.
    pub prefix: PathBuf,
    /// cargo-zigbuild and the `ziglang` module.
    python_packages: PathBuf,
}

impl<'a> Tools<'a> {
    pub fn install(sh: &'a Shell) -> Result<Self> {
        let prefix =
            install::conda(sh, "cross-rust", &[&RUST_PACKAGES[..], &["llvm-tools=21", "pip"]].concat())?;
        let python_packages = install::once("zig", &ZIG_PACKAGES.join(" "), |folder| {
            let pip = cmd!(sh, "{prefix}/bin/python -m pip install --quiet --root-user-action ignore");
            Ok(pip.arg("--target").arg(folder).args(ZIG_PACKAGES).run()?)
        })?;
        Ok(Self { sh, prefix, python_packages })
    }

    pub fn tool(&self, name: &str) -> Cmd<'a> {
        self.sh.cmd(self.prefix.join("bin").join(name)).quiet()
    }

    /// The compiler, and the sources and stubs that come with it.
    pub fn zig_folder(&self) -> PathBuf {
        self.python_packages.join("ziglang")
    }

    /// Builds a static library, and returns the folder that cargo wrote it to.
    pub fn archive(&self, source: Crate, platform: Platform, target: &str) -> Result<PathBuf> {
        self.cargo(self.tool("cargo"), source, platform, target)?
            .args(["--crate-type", "staticlib"])
            .run()?;
        Ok(output(target))
    }

    /// Builds a shared library and a static one, and returns the folder that cargo wrote them to.
    pub fn both(&self, source: Crate, platform: Platform, target: &str) -> Result<PathBuf> {
        let link = |program, target: &str| {
            let cargo = self.cargo(program, source, platform, target)?;
            anyhow::Ok(
                cargo.args(["--crate-type", "cdylib,staticlib", "--"]).args(source.link_options(platform)),
            )
        };
        let build = match platform {
            Platform::LinuxX64 | Platform::LinuxArm64 => {
                let zigbuild = self.sh.cmd(self.python_packages.join("bin/cargo-zigbuild")).quiet();
                link(zigbuild, &format!("{target}.2.{OLDEST_GLIBC_MINOR}"))?
                    .env("PYTHONPATH", &self.python_packages)
                    // A linker named here would silently take zig's place.
                    .env_remove(format!("CARGO_TARGET_{}_LINKER", target.to_uppercase().replace('-', "_")))
            }
            Platform::WindowsX64 => {
                install::debian(self.sh, &[("x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64-win32")])?;
                link(self.tool("cargo"), target)?
            }
            Platform::MacOs => link(self.tool("cargo"), target)?.env("SDKROOT", self.macos_sdk()?).args([
                "-Clinker=rust-lld",
                "-Clink-arg=-adhoc_codesign",
                "-Clink-arg=-dead_strip_dylibs",
            ]),
            Platform::AndroidArm64 | Platform::AndroidArmV7 => {
                link(self.tool("cargo"), target)?.args(android::link_options(self, platform)?)
            }
            Platform::Ios | Platform::Web => anyhow::bail!("{target} has no shared libraries"),
        };
        build.run()?;
        Ok(output(target))
    }

    fn cargo(&self, program: Cmd<'a>, source: Crate, platform: Platform, target: &str) -> Result<Cmd<'a>> {
        println!("building {} for {target}", source.name);
        let (bin, inherited) = (self.prefix.join("bin"), env::var_os("PATH").unwrap_or_default());
        let path = env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&inherited)))?;
        Ok(source
            .build(program, platform, target, &workshop().join("cross"))?
            .envs([("CARGO", bin.join("cargo")), ("RUSTC", bin.join("rustc"))])
            .env("PATH", path))
    }

    /// zig's stub of the system library is all that lld needs of Apple's SDK.
    fn macos_sdk(&self) -> Result<PathBuf> {
        let sdk = workshop().join("MacOSX.sdk");
        let system = self.sh.read_file(self.zig_folder().join("lib/libc/darwin/libSystem.tbd"))?;
        for name in ["System", "c", "m", "iconv"] {
            self.sh.write_file(sdk.join(format!("usr/lib/lib{name}.tbd")), &system)?;
        }
        Ok(sdk)
    }
}

fn output(target: &str) -> PathBuf {
    workshop().join("cross").join(target).join("release")
}
