//! Reads the `.map` and `.map.scen` files of the Moving AI grid benchmarks.

use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::Path;
use std::str::FromStr;

/// Which cells of a map can be walked on.
pub struct Terrain {
    pub width: u32,
    pub height: u32,
    /// Row by row, from the first row of the file.
    pub open: Vec<bool>,
}

/// A question with its published answer.
pub struct Scenario {
    pub start: (i32, i32),
    pub goal: (i32, i32),
    /// The shortest length, with diagonals of sqrt 2 and no corner cut.
    pub length: f64,
}

pub fn read_map(path: &Path) -> Result<Terrain> {
    read(path, parse_map)
}

/// Refuses a scenario that was made for a map of another size, or whose ends are off the map.
pub fn read_scenarios(path: &Path, terrain: &Terrain) -> Result<Vec<Scenario>> {
    read(path, |lines| parse_scenarios(lines, terrain))
}

/// The lines that are not blank, trimmed, with their numbers.
type Lines<'a> = &'a mut dyn Iterator<Item = (usize, &'a str)>;

fn read<T>(path: &Path, parse: impl Fn(Lines) -> Result<T>) -> Result<T> {
    let parsed = std::fs::read_to_string(path).map_err(Into::into).and_then(|text| {
        let text = text.replace("\r\n", "\n");
        let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
        parse(&mut (1..).zip(lines).filter(|(_, line)| !line.is_empty()))
    });
    parsed.with_context(|| format!("cannot read {}", path.display()))
}

fn parse_map(lines: Lines) -> Result<Terrain> {
    let (mut width, mut height) = (None, None);
    loop {
        let (at, line) = lines.next().context("the line `map` is missing")?;
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["type", "octile"] => {}
            ["width", value] => width = Some(number(at, "width", value)?),
            ["height", value] => height = Some(number(at, "height", value)?),
            ["map"] => break,
            _ => bail!("line {at}: expected `type octile`, `height N`, `width N` or `map`, not {line:?}"),
        }
    }
    let width: u32 = width.context("the line `width N` is missing")?;
    let height: u32 = height.context("the line `height N` is missing")?;
    let (mut open, mut rows) = (Vec::new(), 0);
    for (at, row) in lines {
        if let Some(stray) = row.chars().find(|&symbol| !".G@OTSW".contains(symbol)) {
            bail!("line {at}: {stray:?} is none of the terrains . G @ O T S W");
        }
        ensure!(row.len() == width as usize, "line {at}: {} cells, but the width is {width}", row.len());
        // Swamp can be entered from land, and water cannot.
        open.extend(row.chars().map(|symbol| matches!(symbol, '.' | 'G' | 'S')));
        rows += 1;
    }
    ensure!(rows == height, "{rows} rows, but the height is {height}");
    Ok(Terrain { width, height, open })
}

fn parse_scenarios(lines: Lines, terrain: &Terrain) -> Result<Vec<Scenario>> {
    let (at, first) = lines.next().context("the file is empty")?;
    let version: Vec<_> = first.split_whitespace().collect();
    ensure!(
        matches!(version[..], ["version", "1" | "1.0"]),
        "line {at}: expected `version 1`, not {first:?}"
    );
    lines.map(|(at, line)| parse_scenario(at, line, terrain)).collect()
}

fn parse_scenario(at: usize, line: &str, terrain: &Terrain) -> Result<Scenario> {
    // The map's path is often stale, and may hold spaces. It ends at the last field that is not a number.
    let fields: Vec<_> = line.split_whitespace().collect();
    let numbers = fields.rsplit(|field| field.contains(char::is_alphabetic)).next().unwrap_or_default();
    let [width, height, start_x, start_y, goal_x, goal_y, length] = numbers[..] else {
        bail!(
            "line {at}: expected bucket, map, width, height, start x and y, goal x and y, and length, \
             separated by tabs or spaces, not {line:?}"
        );
    };
    let length: f64 = number(at, "length", length)?;
    ensure!(length.is_finite() && length >= 0.0, "line {at}: a length cannot be {length}");
    let (width, height): (u32, u32) = (number(at, "width", width)?, number(at, "height", height)?);
    ensure!(
        (width, height) == (terrain.width, terrain.height),
        "line {at}: the scenario is for a map of {width} x {height}, but the map is {} x {}",
        terrain.width,
        terrain.height
    );
    let end = |name, x, y| {
        let (x, y): (i32, i32) = (number(at, &format!("{name} x"), x)?, number(at, &format!("{name} y"), y)?);
        let within = |value, side| u32::try_from(value).is_ok_and(|value| value < side);
        ensure!(within(x, width) && within(y, height), "line {at}: the {name} ({x}, {y}) is off the map");
        Ok((x, y))
    };
    Ok(Scenario { start: end("start", start_x, start_y)?, goal: end("goal", goal_x, goal_y)?, length })
}

fn number<T: FromStr>(at: usize, name: &str, text: &str) -> Result<T> {
    text.parse().map_err(|_| anyhow!("line {at}: the {name} cannot be {text:?}"))
}
