//! Where each platform's native library goes in the Unity package, and how Unity is told to import it.

use super::meta;
use anyhow::{Context, Result, bail};
use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    WindowsX64,
    LinuxX64,
    LinuxArm64,
    MacOs,
    AndroidArm64,
    AndroidArmV7,
    Ios,
    Web,
}

impl Platform {
    pub const ALL: [Self; 8] = [
        Self::WindowsX64,
        Self::LinuxX64,
        Self::LinuxArm64,
        Self::MacOs,
        Self::AndroidArm64,
        Self::AndroidArmV7,
        Self::Ios,
        Self::Web,
    ];

    pub fn host() -> Result<Self> {
        Ok(match (OS, ARCH) {
            ("windows", "x86_64") => Self::WindowsX64,
            ("linux", "x86_64") => Self::LinuxX64,
            ("linux", "aarch64") => Self::LinuxArm64,
            ("macos", _) => Self::MacOs,
            _ => bail!("the Unity package has no plugin for {OS} on {ARCH}"),
        })
    }

    /// The library's path from the root of the package. Its GUID is made from this, so it never changes.
    pub fn path(self) -> &'static str {
        match self {
            Self::WindowsX64 => "Plugins/Windows/x86_64/tilemarch.dll",
            Self::LinuxX64 => "Plugins/Linux/x86_64/libtilemarch.so",
            Self::LinuxArm64 => "Plugins/Linux/arm64/libtilemarch.so",
            Self::MacOs => "Plugins/macOS/universal/libtilemarch.dylib",
            Self::AndroidArm64 => "Plugins/Android/arm64-v8a/libtilemarch.so",
            Self::AndroidArmV7 => "Plugins/Android/armeabi-v7a/libtilemarch.so",
            Self::Ios => "Plugins/iOS/arm64/libtilemarch.a",
            Self::Web => "Plugins/WebGL/wasm32/libtilemarch.a",
        }
    }

    /// The settings of the editor that loads the library, if any does.
    fn editor(self) -> Option<[&'static str; 2]> {
        match self {
            Self::WindowsX64 => Some(["CPU: x86_64", "OS: Windows"]),
            Self::LinuxX64 => Some(["CPU: x86_64", "OS: Linux"]),
            Self::MacOs => Some(["CPU: AnyCPU", "OS: OSX"]),
            _ => None,
        }
    }

    /// The player that ships the library, and its settings.
    fn player(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::WindowsX64 => ("Standalone: Win64", &["CPU: x86_64"]),
            Self::LinuxX64 => ("Standalone: Linux64", &["CPU: x86_64"]),
            // A second library of the same name for Linux64 would collide with the first in every x64 build.
            Self::LinuxArm64 => ("EmbeddedLinux: EmbeddedLinux", &["CPU: ARM64"]),
            Self::MacOs => ("Standalone: OSXUniversal", &["CPU: AnyCPU"]),
            Self::AndroidArm64 => ("Android: Android", &["CPU: ARM64", "Is16KbAligned: true"]),
            Self::AndroidArmV7 => ("Android: Android", &["CPU: ARMv7", "Is16KbAligned: true"]),
            Self::Ios => ("iPhone: iOS", &["AddToEmbeddedBinaries: false", "CPU: ARM64"]),
            Self::Web => ("WebGL: WebGL", &[]),
        }
    }

    fn meta(self) -> String {
        let [cpu, os] = self.editor().unwrap_or(["CPU: AnyCPU", "OS: AnyOS"]);
        let (player, player_settings) = self.player();
        let settings = [
            "  serializedVersion: 2\n  iconMap: {}\n  executionOrder: {}\n  defineConstraints: []\n",
            "  isPreloaded: 0\n  isOverridable: 0\n  isExplicitlyReferenced: 0\n  validateReferences: 1\n",
            "  platformData:\n",
            &entry("Any: ", false, &[]),
            &entry("Editor: Editor", self.editor().is_some(), &[cpu, "DefaultValueInitialized: true", os]),
            &entry(player, true, player_settings),
        ];
        meta::with_importer(self.path(), "PluginImporter", &settings.concat())
    }
}

fn entry(target: &str, enabled: bool, settings: &[&str]) -> String {
    let settings = match settings {
        [] => " {}".to_owned(),
        _ => format!("\n        {}", settings.join("\n        ")),
    };
    let enabled = u8::from(enabled);
    format!("  - first:\n      {target}\n    second:\n      enabled: {enabled}\n      settings:{settings}\n")
}

/// Copies `binary` into the package at `package`, with its meta and those of its folders.
/// They are written together because Unity deletes a meta whose file is missing.
pub fn install(package: &Path, platform: Platform, binary: &Path) -> Result<()> {
    let name = platform.path();
    for (end, _) in name.match_indices('/') {
        let folder = package.join(&name[..end]);
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        fs::write(meta::path_of(&folder), meta::plain(&name[..end], true))?;
    }
    // Writing over a library that an editor has loaded would crash the editor, so a new file takes its name.
    let (library, staged) = (package.join(name), package.join(format!("{name}.tmp")));
    fs::copy(binary, &staged).with_context(|| format!("cannot copy {}", binary.display()))?;
    if let Err(error) = fs::rename(&staged, &library) {
        fs::remove_file(&staged)?;
        bail!("cannot replace {} ({error}); close the Unity editor and try again", library.display());
    }
    Ok(fs::write(meta::path_of(&library), platform.meta())?)
}

/// Writes a file of text that goes with the libraries into the root of the package, with its meta.
pub fn install_text(package: &Path, name: &str, text: &str) -> Result<()> {
    let file = package.join(name);
    fs::write(&file, text)?;
    Ok(fs::write(meta::path_of(&file), meta::plain(name, false))?)
}
