//! A battle among walls and hills, in the terminal: one unit's range and path, and an enemy's approach.
//!
//!     cargo run --release --example skirmish

mod battle;
mod picture;

use battle::{BLUE, Battle};
use picture::{Mark, Picture};
use std::io::{IsTerminal, Write, stdout};
use tilemarch::{Cell, Mover, Outcome, PathOptions, Searcher};

fn main() -> anyhow::Result<()> {
    let battle = Battle::new()?;
    let map = &battle.map;
    let mut picture = Picture::new(&battle);
    let mut searcher = Searcher::new();

    // The player selects the knight. Show where it can end its move.
    let knight = battle.unit('K');
    let points = map.unit(knight)?.move_points;
    let range = searcher.range(map, &Mover::unit(knight), points)?;
    let stops = range.entries().filter(|entry| entry.is_stop);
    let stop_count = picture.mark(Mark::Range, stops);

    // The player points at a cell.
    let goal = Cell::new(6, 13);
    let path = searcher.path(map, &Mover::unit(knight), goal, &PathOptions::default().budget(points))?;
    anyhow::ensure!(path.summary().outcome == Outcome::Found, "the knight cannot get there");
    let (steps, cost) = (picture.mark(Mark::Path, path.entries().skip(1)), path.summary().cost);

    // The enemy's raider picks this turn's move toward whichever blue unit it can attack soonest.
    let targets: Vec<_> = map.units().filter(|(_, unit)| unit.team == BLUE).map(|(id, _)| id).collect();
    let approach = searcher.approach(map, &Mover::unit(battle.unit('r')), &targets)?;
    picture.mark(Mark::Approach, approach.entries().skip(1));
    let (spent, remaining) = (approach.summary().cost, approach.summary().remaining);

    // The same questions without the walls and hills show what those cost.
    let levelled = battle.levelled()?;
    let level_stops = searcher
        .range(&levelled, &Mover::unit(knight), points)?
        .entries()
        .filter(|entry| entry.is_stop)
        .count();
    let level_cost =
        searcher.path(&levelled, &Mover::unit(knight), goal, &PathOptions::default())?.summary().cost;

    let mut out = stdout().lock();
    let colour = out.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    picture.write(&mut out, colour)?;
    writeln!(out, "\nK has {points} move points and can stop on {stop_count} cells.")?;
    writeln!(out, "Its path to ({}, {}) takes {steps} steps and costs {cost}.", goal.x, goal.y)?;
    writeln!(
        out,
        "With no walls or hills it could stop on {level_stops}, and that path would cost {level_cost}."
    )?;
    writeln!(out, "r spends {spent} on its approach, and is then {remaining} from where it can attack.")?;
    Ok(())
}
