//! What the safe Rust API reports by code of its own. The model tests cover the rest, through the C ABI.

use tilemarch::{
    Area, Cell, Error, FieldOptions, Grid, Map, Mover, Outcome, PathOptions, Profile, Risks, Searcher,
    Targets, Unit, Weapon,
};

#[test]
fn entries_carry_stops_turn_ends_and_next_steps() -> Result<(), Error> {
    let mut map = Map::new(Grid::Square4, Area::new(-1, 5, 4, 1))?;
    map.set_profile(0, &Profile::new(&[1]))?;
    map.add_unit(Unit::new(Cell::new(0, 5)))?;
    let (mover, goal, mut searcher) = (Mover::at(Cell::new(-1, 5), 0, 0), Cell::new(2, 5), Searcher::new());
    let rows = |answer: tilemarch::Answer| -> Vec<_> {
        answer
            .entries()
            .map(|entry| (entry.cell.x, entry.value, entry.is_stop, entry.ends_turn, entry.next.x))
            .collect()
    };

    let range = [(-1, 0, true, false, -1), (0, 1, false, false, 0), (1, 2, true, false, 1)];
    assert_eq!(rows(searcher.range(&map, &mover, 2)?), range);
    let route =
        [(-1, 0, false, false, -1), (0, 1, false, false, 0), (1, 2, false, true, 1), (2, 1, false, false, 2)];
    assert_eq!(rows(searcher.route(&map, &mover, goal, 2, 2)?), route);
    let field =
        [(-1, 3, false, false, 0), (0, 2, false, false, 1), (1, 1, false, false, 2), (2, 0, false, false, 2)];
    assert_eq!(rows(searcher.field(&map, &mover, &[goal])?), field);
    Ok(())
}

#[test]
fn an_answer_is_empty_only_without_entries() -> Result<(), Error> {
    let mut map = Map::new(Grid::Square4, Area::new(0, 0, 2, 1))?;
    map.set_profile(0, &Profile::new(&[1]))?;
    let (mover, mut searcher) = (Mover::at(Cell::new(0, 0), 0, 0), Searcher::new());
    assert!(!searcher.path(&map, &mover, Cell::new(1, 0), &PathOptions::default())?.is_empty());
    assert!(searcher.path(&map, &mover, Cell::new(2, 0), &PathOptions::default())?.is_empty());
    Ok(())
}

#[test]
fn entries_name_the_targets_that_they_hit() -> Result<(), Error> {
    let mut map = Map::new(Grid::Square4, Area::new(0, 0, 5, 1))?;
    map.set_profile(0, &Profile::new(&[1]))?;
    let mut add = |x, team| {
        let mut unit = Unit::new(Cell::new(x, 0));
        unit.team = team;
        map.add_unit(unit)
    };
    let (archer, east, west) = (add(1, 0)?, add(4, 1)?, add(0, 1)?);
    let mover = Mover::unit(archer).standing_at(Cell::new(2, 0)).with_weapon(Weapon::new(&[2])?);
    let mut searcher = Searcher::new();
    let shots = searcher.attack_from_many(&map, &mover, Targets::Enemies)?;
    assert!(shots.entries().map(|shot| (shot.cell.x, shot.unit)).eq([(2, Some(west)), (2, Some(east))]));
    assert!(searcher.visible_to_team(&map, &Mover::team(0), 1)?.units().eq([west, archer]));
    assert_eq!(searcher.range(&map, &mover, 1)?.units().count(), 0);
    let bare = Mover::at(Cell::new(2, 0), 0, 0).with_move_points(1);
    assert_eq!(searcher.range(&map, &bare, 1).err(), Some(Error::NeedsUnit("a what-if")));
    Ok(())
}

#[test]
fn a_range_is_stale_after_an_edit_and_current_after_its_undo() -> Result<(), Error> {
    let mut map = Map::new(Grid::Square4, Area::new(0, 0, 3, 1))?;
    map.set_profile(0, &Profile::new(&[1, 2]))?;
    let (kept, goal, mut searcher) = (map.try_clone()?, Cell::new(1, 0), Searcher::new());
    assert!(matches!(searcher.current_range_path(&map, goal), Err(Error::NoResult(_))));
    searcher.range(&map, &Mover::at(Cell::new(0, 0), 0, 0), 1)?;
    type Edit = fn(&mut Map) -> Result<(), Error>;
    let edits: [Edit; 5] = [
        |map| map.set_terrain(Cell::new(1, 0), 1),
        |map| map.set_profile(0, &Profile::new(&[2])),
        |map| map.add_unit(Unit::new(Cell::new(1, 0))).map(drop),
        |map| map.set_allied(0, 1, true),
        |map| map.set_height_area(Area::new(1, 0, 1, 1), &[3]),
    ];
    for edit in edits {
        edit(&mut map)?;
        assert_eq!(searcher.current_range_path(&map, goal)?.summary().outcome, Outcome::Stale);
        assert_eq!(searcher.range_path(goal)?.summary().cost, 1);
        map.copy_from(&kept)?;
        map.prepare(0)?;
        assert_eq!(searcher.current_range_path(&map, goal)?.summary().outcome, Outcome::Found);
    }
    Ok(())
}

#[test]
fn entries_carry_risks_and_negative_values() -> Result<(), Error> {
    let mut map = Map::new(Grid::Square4, Area::new(0, 0, 3, 1))?;
    map.set_profile(0, &Profile::new(&[1]))?;
    let (cells, mut searcher) = ([0, 1, 2].map(|x| Cell::new(x, 0)), Searcher::new());
    let (mover, risks) = (Mover::at(cells[0], 0, 0), Risks::new(&cells, &[9, 2, 5]));
    let path = searcher.path(&map, &mover.safest(&risks), cells[2], &PathOptions::default())?;
    assert!(path.entries().map(|entry| entry.risk).eq([0, 2, 7]) && path.summary().risk == 7);
    let unpaired = searcher.range(&map, &mover.safest(&Risks::new(&cells, &[1])), 9).err();
    assert_eq!(unpaired, Some(Error::ValueCount { name: "risks", values: 1, cells: 3 }));

    let field = searcher.field_with(&map, &mover, &cells[..1], &FieldOptions::default().values(&[-1]))?;
    assert!(field.entries().map(|entry| entry.signed_value()).eq([-1, 0, 1]));
    Ok(())
}
