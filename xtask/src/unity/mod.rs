//! The Unity package and the sample game.

mod assets;
mod meta;
pub mod plugins;
mod scripts;

use crate::csharp::toolchain::Toolchain;
use crate::host;
use anyhow::{Context, Result, bail, ensure};
use plugins::Platform;
pub use scripts::screenshot_program;
use serde_json::Value;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use xshell::Shell;

const PACKAGE: &str = "bindings/unity";
const SAMPLE: &str = "unity-sample/Assets";

pub fn install_plugin(sh: &Shell) -> Result<()> {
    for root in asset_roots() {
        for meta in assets::write_missing_metas(&root)? {
            println!("wrote {}; commit it with its file", meta.display());
        }
    }
    let platform = Platform::host()?;
    plugins::install(&host::root().join(PACKAGE), platform, &host::library(sh)?)?;
    println!("wrote {PACKAGE}/{}; restart the Unity editor if it is open", platform.path());
    Ok(())
}

pub fn sample(sh: &Shell, arguments: &[String]) -> Result<()> {
    match arguments {
        [flag, png] if flag == "--png" => {
            let tools = Toolchain::install(sh)?;
            draw_sample(sh, &tools, &scripts::screenshot_program(sh, &tools)?, Path::new(png))
        }
        _ => bail!("usage: cargo xtask sample --png FILE"),
    }
}

pub fn test(sh: &Shell) -> Result<()> {
    let scenes = host::root().join("unity-sample/ProjectSettings/EditorBuildSettings.asset");
    let faults = assets::faults(&asset_roots(), &[scenes])?;
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    check_manifests(sh)?;

    let tools = Toolchain::install(sh)?;
    scripts::check_format(sh, &tools)?;
    scripts::test_as_editor(sh, &tools)?;
    scripts::compile_for_other_players(sh, &tools)?;
    let program = scripts::screenshot_program(sh, &tools)?;
    scripts::test_missing_library(sh, &tools, &program)?;
    draw_sample(sh, &tools, &program, &program.with_extension("png"))
}

fn asset_roots() -> [PathBuf; 2] {
    [PACKAGE, SAMPLE].map(|folder| host::root().join(folder))
}

/// The sample's dependency leads to the package, and the package has the crate's version.
fn check_manifests(sh: &Shell) -> Result<()> {
    let read = |path: &str| Ok::<Value, anyhow::Error>(serde_json::from_str(&sh.read_file(path)?)?);
    let package = read(&format!("{PACKAGE}/package.json"))?;
    let name = package["name"].as_str().context("package.json has no name")?;
    let dependency = &read("unity-sample/Packages/manifest.json")?["dependencies"][name];
    ensure!(*dependency == format!("file:../../{PACKAGE}"), "the sample gets {name} from {dependency}");
    let version = format!("\nversion = {}\n", package["version"]);
    ensure!(sh.read_file("Cargo.toml")?.contains(&version), "package.json and Cargo.toml differ in version");
    Ok(())
}

fn draw_sample(sh: &Shell, tools: &Toolchain, program: &Path, png: &Path) -> Result<()> {
    let screen = program.with_extension("ppm");
    tools.mono(sh, program).arg(&screen).quiet().run()?;

    let screen = fs::read(screen)?;
    let (header, pixels) = screen.split_at(1 + screen.iter().position(|&byte| byte == b'\n').unwrap_or(0));
    let ["P6", width, height, "255\n"] = str::from_utf8(header)?.split(' ').collect::<Vec<_>>()[..] else {
        bail!("the sample wrote no picture");
    };
    let file = File::create(png).with_context(|| format!("cannot write {}", png.display()))?;
    let mut encoder = png::Encoder::new(file, width.parse()?, height.parse()?);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    println!("wrote {}", png.display());
    Ok(())
}
