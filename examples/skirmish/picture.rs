//! Draws the battle as text. Colour only adds to it, so it can be read in a file too.

use crate::battle::{Battle, TERRAINS, TROOPS, walls};
use anyhow::Result;
use std::collections::{HashMap, HashSet};
use std::io::Write;
use tilemarch::{Area, Cell, Entry};

#[derive(Clone, Copy)]
pub enum Mark {
    Range,
    Path,
    Approach,
}

/// By level.
const HEIGHT_MARKS: [char; 3] = [' ', '¹', '²'];

/// Three columns of text, then its foreground and background among the terminal's 256 colours.
struct Tile(String, u8, u8);

pub struct Picture<'a> {
    battle: &'a Battle,
    marks: HashMap<Cell, (Mark, u32)>,
}

impl<'a> Picture<'a> {
    pub fn new(battle: &'a Battle) -> Picture<'a> {
        Picture { battle, marks: HashMap::new() }
    }

    /// Returns how many cells it marked.
    pub fn mark(&mut self, mark: Mark, entries: impl Iterator<Item = Entry>) -> usize {
        entries.map(|entry| self.marks.insert(entry.cell, (mark, entry.value))).count()
    }

    pub fn write(&self, out: &mut impl Write, colour: bool) -> Result<()> {
        let paint = |Tile(text, ink, paper)| {
            if colour { format!("\x1b[38;5;{ink};48;5;{paper}m{text}\x1b[0m") } else { text }
        };
        let area = self.battle.map.area();
        let (columns, walls) = (0..area.width as i32, walls().collect::<HashSet<_>>());
        let walled = |x, y, (dx, dy)| walls.contains(&(Cell::new(x, y), Cell::new(x + dx, y + dy)));
        writeln!(out, " {}", columns.clone().map(|x| format!("{x:4}")).collect::<String>())?;
        for y in 0..area.height as i32 {
            // A column after each cell holds its eastern wall, and a line below the row any southern ones.
            let (mut row, mut below) = (String::new(), String::new());
            for x in columns.clone() {
                let Tile(text, ink, paper) = self.tile(Cell::new(x, y))?;
                let (east, south) = (walled(x, y, (1, 0)), walled(x, y, (0, 1)));
                row += &paint(Tile(text, ink, paper));
                row += &if east { "┃".into() } else { paint(Tile(" ".into(), ink, paper)) };
                below += if south { "━━━" } else { "   " };
                let arms = [south, walled(x + 1, y, (0, 1)), east, walled(x, y + 1, (1, 0))];
                below.push(joint(arms));
            }
            writeln!(out, "{y:2} {}", row.trim_end())?;
            if below.contains('━') {
                writeln!(out, "   {}", below.trim_end())?;
            }
        }

        let notes = [(Mark::Range, "K's range"), (Mark::Path, "K's path"), (Mark::Approach, "r's approach")];
        writeln!(out, "\n   terrain       foot horse   blue red            with the cost so far")?;
        for (row, ((_, terrain, costs), (letter, troop, ..))) in TERRAINS.into_iter().zip(TROOPS).enumerate()
        {
            let [foot, horse] = costs.map(|cost| if cost == 0 { "-".into() } else { cost.to_string() });
            let [blue, red] = [letter, letter.to_ascii_lowercase()].map(|letter| paint(unit(letter)));
            let note =
                notes.get(row).map(|&(mark, note)| format!("{} {note}", paint(marked(mark, (0, 0), 3))));
            let (ground, note) = (paint(ground((row, 0))), note.unwrap_or_default());
            let line =
                format!("   {ground} {terrain:9} {foot:>4} {horse:>5}   {blue}  {red} {troop:10} {note}");
            writeln!(out, "{}", line.trim_end())?;
        }
        writeln!(out, "   ¹ ² height: a step may rise 1 level, for 1 more point, or fall 2    ┃ ━ wall")?;
        Ok(())
    }

    fn tile(&self, cell: Cell) -> Result<Tile> {
        let Battle { map, letters } = self.battle;
        let height = map.height_area(Area::new(cell.x, cell.y, 1, 1))?.sum::<i16>();
        let land = (usize::from(map.terrain(cell)?), height as usize);
        Ok(match (map.unit_at(cell), self.marks.get(&cell)) {
            (Some(id), _) => unit(letters[&id]),
            (None, Some(&(mark, cost))) => marked(mark, land, cost),
            (None, None) => ground(land),
        })
    }
}

/// Where walls meet, given those that leave it to the west, east, north and south.
fn joint(arms: [bool; 4]) -> char {
    let index = arms.into_iter().rev().fold(0, |index, arm| 2 * index + usize::from(arm));
    [' ', '╸', '╺', '━', '╹', '┛', '┗', '┻', '╻', '┓', '┏', '┳', '┃', '┫', '┣', '╋'][index]
}

fn ground((terrain, height): (usize, usize)) -> Tile {
    let plain = [(107, 150), (94, 186), (94, 222)][height];
    let (ink, paper) = [plain, (150, 28), (230, 137), (117, 31)][terrain];
    Tile(format!("{}{} ", HEIGHT_MARKS[height], TERRAINS[terrain].0), ink, paper)
}

fn unit(letter: char) -> Tile {
    let (text, paper) =
        if letter.is_uppercase() { (format!("({letter})"), 20) } else { (format!("{{{letter}}}"), 124) };
    Tile(text, 231, paper)
}

fn marked(mark: Mark, (terrain, height): (usize, usize), cost: u32) -> Tile {
    match mark {
        Mark::Range => Tile(
            format!("{}{}{cost}", HEIGHT_MARKS[height], TERRAINS[terrain].0),
            24,
            if terrain == 0 { 195 } else { 152 },
        ),
        Mark::Path => Tile(format!("[{cost}]"), 16, 220),
        Mark::Approach => Tile(format!("<{cost}>"), 52, 210),
    }
}
