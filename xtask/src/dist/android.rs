//! What a link for Android takes from the NDK, made without it: an unwinder, and stubs of Bionic.

use super::libraries::{self, workshop};
use super::tools::Tools;
use crate::unity::plugins::Platform;
use anyhow::{Context, Result};
use object::{Object, ObjectSymbol};
use std::path::Path;
use xshell::Cmd;

pub const PAGE_SIZE: u64 = 16384;

/// Bionic has these in libdl, and all else that is needed in libc.
const IN_LIBDL: [&str; 2] = ["dl_iterate_phdr", "dladdr"];

const UNWINDER: [&str; 6] = [
    "libunwind.cpp",
    "Unwind-EHABI.cpp",
    "UnwindLevel1.c",
    "UnwindLevel1-gcc-ext.c",
    "UnwindRegistersRestore.S",
    "UnwindRegistersSave.S",
];
const UNWINDER_OPTIONS: &str = "-c -Os -g0 -fPIC -ffunction-sections -funwind-tables -fvisibility=hidden \
    -fno-stack-protector -fno-sanitize=all -DNDEBUG -D_LIBUNWIND_HIDE_SYMBOLS -D_LIBUNWIND_IS_NATIVE_ONLY";
/// The unwinder is compiled with musl's headers, and these are where Bionic differs.
const AS_BIONIC: &str = "\
#define __errno_location __errno
#include <stdio.h>
// There is no `stderr` before API 23.
#define fprintf(...) ((void)0)
#define fflush(...) ((void)0)
";

/// Options for rustc.
pub fn link_options(tools: &Tools, platform: Platform) -> Result<Vec<String>> {
    let folder = tools.sh.create_dir(workshop().join("android").join(libraries::name(platform)))?;
    let processor = match platform {
        Platform::AndroidArmV7 => ["--target=arm-linux-musleabi", "-mcpu=generic+v7a+neon"],
        // Android keeps x18 for its shadow call stack.
        _ => ["--target=aarch64-linux-musl", "-mcpu=generic+reserve_x18"],
    };
    let compiler = || tools.sh.cmd(tools.zig_folder().join("zig")).arg("cc").args(processor).quiet();
    unwinder(tools, &compiler, &folder)?;
    bionic(tools, &compiler, &folder)?;

    let pages = ["max", "common"].map(|kind| format!("-Clink-arg=-z{kind}-page-size={PAGE_SIZE}"));
    let fixed = [
        "-Clinker=rust-lld",
        "-Clinker-flavor=ld.lld",
        "-Clink-arg=--no-undefined",
        // The loader reads no GNU hash table before API 23.
        "-Clink-arg=--hash-style=both",
    ];
    Ok([&fixed.map(str::to_owned)[..], &pages, &[format!("-Lnative={}", folder.display())]].concat())
}

pub fn notice(tools: &Tools) -> Result<String> {
    let licence = tools.sh.read_file(tools.zig_folder().join("lib/libunwind/LICENSE.TXT"))?;
    let preface = "The shared libraries for Android contain LLVM's libunwind, under this licence.";
    Ok(format!("# Third-party notices\n\n{preface}\n\n```\n{}\n```\n", licence.trim_end()))
}

fn unwinder<'a>(tools: &Tools, compiler: &impl Fn() -> Cmd<'a>, folder: &Path) -> Result<()> {
    let (source, prelude) = (tools.zig_folder().join("lib/libunwind"), folder.join("bionic.h"));
    tools.sh.write_file(&prelude, AS_BIONIC)?;
    let objects = UNWINDER.map(|name| folder.join(name).with_extension("o"));
    for (name, object) in UNWINDER.into_iter().zip(&objects) {
        let compile = match name.rsplit('.').next() {
            Some("cpp") => {
                compiler().args(["-fno-exceptions", "-fno-rtti", "-nostdinc++", "-include"]).arg(&prelude)
            }
            Some("c") => compiler().args(["-fexceptions", "-include"]).arg(&prelude),
            _ => compiler(),
        };
        let compile = compile.args(UNWINDER_OPTIONS.split(' ')).arg("-I").arg(source.join("include"));
        compile.arg(source.join("src").join(name)).arg("-o").arg(object).run()?;
    }
    Ok(tools.tool("llvm-ar").arg("rcs").arg(folder.join("libunwind.a")).args(objects).run()?)
}

/// Libraries of empty functions, from which the linker takes only each name's library and version.
fn bionic<'a>(tools: &Tools, compiler: &impl Fn() -> Cmd<'a>, folder: &Path) -> Result<()> {
    let (sh, versions) = (tools.sh, folder.join("versions.map"));
    sh.write_file(&versions, "LIBC { global: *; };\n")?;
    let libc = names_in_libc(tools)?;
    let libc: Vec<&str> = libc.iter().map(String::as_str).collect();
    for (library, names) in
        [("libc.so", &libc[..]), ("libdl.so", &IN_LIBDL), ("libm.so", &[]), ("liblog.so", &[])]
    {
        let (source, object) =
            (folder.join(library).with_extension("s"), folder.join(library).with_extension("o"));
        let stubs = names.iter().map(|name| format!(".globl {name}\n.type {name}, %function\n{name}: nop\n"));
        sh.write_file(&source, stubs.collect::<String>())?;
        compiler().arg("-c").arg(source).arg("-o").arg(&object).run()?;
        sh.cmd(tools.prefix.join("lib/rustlib/x86_64-unknown-linux-gnu/bin/rust-lld"))
            .args(["-flavor", "gnu", "-shared", "-soname", library, "--version-script"])
            .args([&versions, &object])
            .arg("-o")
            .arg(folder.join(library))
            .quiet()
            .run()?;
    }
    Ok(())
}

/// Rust's stock library was linked by a real NDK for API 21, so each of its strong imports is on every device.
fn names_in_libc(tools: &Tools) -> Result<Vec<String>> {
    let files = tools.sh.read_dir(tools.prefix.join("lib/rustlib/aarch64-linux-android/lib"))?;
    let stock = files.iter().find(|file| file.extension().is_some_and(|end| end == "so"));
    let bytes = tools.sh.read_binary_file(stock.context("Rust has no shared library for Android")?)?;
    let mut names = vec!["snprintf".to_owned()];
    for symbol in object::File::parse(&*bytes)?.dynamic_symbols() {
        if symbol.is_undefined() && !symbol.is_weak() && !IN_LIBDL.contains(&symbol.name()?) {
            names.push(symbol.name()?.to_owned());
        }
    }
    Ok(names)
}
