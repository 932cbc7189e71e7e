//! The platforms that Linux x64 can run or emulate.

use crate::unity::plugins::Platform;

pub struct Machine {
    pub name: &'static str,
    pub platform: Platform,
    /// Programs, and the Debian packages that have them.
    pub needs: &'static [(&'static str, &'static str)],
    /// Its C compiler, unless CMake knows it.
    pub compiler: Option<&'static str>,
    /// What else CMake must know to build for it.
    pub settings: &'static [&'static str],
    /// What runs its programs, as a CMake list.
    pub emulator: &'static str,
}

const NATIVE: Machine = Machine {
    name: "Linux x64",
    platform: Platform::LinuxX64,
    needs: &[],
    compiler: None,
    settings: &[],
    emulator: "",
};

const ARM64: Machine = Machine {
    name: "Linux arm64, under qemu",
    platform: Platform::LinuxArm64,
    needs: &[
        ("qemu-aarch64", "qemu-user"),
        ("aarch64-linux-gnu-gcc", "gcc-aarch64-linux-gnu"),
        ("/usr/aarch64-linux-gnu/include/stdio.h", "libc6-dev-arm64-cross"),
    ],
    compiler: Some("aarch64-linux-gnu-gcc"),
    settings: &["-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_SYSTEM_PROCESSOR=aarch64"],
    emulator: "qemu-aarch64;-L;/usr/aarch64-linux-gnu",
};

const ANDROID: &str = "-DCMAKE_SYSTEM_NAME=Android";
/// This version tells CMake not to look for the NDK.
const NO_NDK: &str = "-DCMAKE_SYSTEM_VERSION=1";

const EMSCRIPTEN: &str =
    "-DCMAKE_TOOLCHAIN_FILE=/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake";
const WEB: Machine = Machine {
    name: "WebAssembly, under node",
    platform: Platform::Web,
    needs: &[("/usr/share/emscripten", "emscripten")],
    compiler: None,
    settings: &[EMSCRIPTEN],
    emulator: "node;--no-experimental-fetch",
};

pub const MACHINES: [Machine; 8] = [
    NATIVE,
    Machine {
        name: "Linux x64 without AVX, under qemu",
        needs: &[("qemu-x86_64", "qemu-user")],
        emulator: "qemu-x86_64;-cpu;qemu64",
        ..NATIVE
    },
    ARM64,
    Machine {
        name: "Android arm64, under qemu and over glibc",
        platform: Platform::AndroidArm64,
        settings: &[ANDROID, NO_NDK, "-DCMAKE_SYSTEM_PROCESSOR=aarch64"],
        ..ARM64
    },
    Machine {
        name: "Android ARMv7, under qemu and over glibc",
        platform: Platform::AndroidArmV7,
        needs: &[
            ("qemu-arm", "qemu-user"),
            ("arm-linux-gnueabi-gcc", "gcc-arm-linux-gnueabi"),
            ("/usr/arm-linux-gnueabi/include/stdio.h", "libc6-dev-armel-cross"),
        ],
        compiler: Some("arm-linux-gnueabi-gcc"),
        settings: &[ANDROID, NO_NDK, "-DCMAKE_SYSTEM_PROCESSOR=armv7-a"],
        emulator: "qemu-arm;-L;/usr/arm-linux-gnueabi",
    },
    Machine {
        name: "Windows x64, under Wine",
        platform: Platform::WindowsX64,
        needs: &[("wine", "wine"), ("/usr/lib/wine/wine64", "wine64")],
        compiler: Some("x86_64-w64-mingw32-gcc"),
        settings: &["-DCMAKE_SYSTEM_NAME=Windows", "-DCMAKE_SYSTEM_PROCESSOR=AMD64"],
        emulator: "wine",
    },
    WEB,
    Machine { name: "WebAssembly with threads, under node", settings: &[EMSCRIPTEN, "-DTHREADS=ON"], ..WEB },
];
