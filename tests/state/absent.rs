//! A unit that leaves the board and comes back, and what becomes of ids.

use crate::dice::saved;
use tilemarch::*;

fn corridor() -> Result<(Map, UnitId), Error> {
    let mut map = Map::new(Grid::Square4, Area::new(0, 0, 3, 1))?;
    map.set_profile(0, &Profile::new(&[1]))?;
    let guard = map.add_unit(Unit::new(Cell::new(1, 0)))?;
    Ok((map, guard))
}

#[test]
fn a_unit_comes_back_with_its_id_to_a_cell_that_is_free() -> Result<(), Error> {
    let ((mut map, guard), cell) = (corridor()?, Cell::new(1, 0));
    let before = map.hash();
    map.set_absent(guard, true)?;
    assert!(map.unit_at(cell).is_none() && map.units().count() == 1 && map.hash() != before);

    let heir = map.add_unit(Unit::new(cell))?;
    assert_eq!(map.set_absent(guard, false), Err(Error::Occupied { cell, unit: heir.0 }));
    map.move_unit(guard, Cell::new(i32::MIN, 9))?;
    assert!(matches!(map.set_absent(guard, false), Err(Error::OffBoard { .. })));

    map.move_unit(guard, cell)?;
    map.remove_unit(heir)?;
    map.set_absent(guard, false)?;
    assert_eq!((map.unit_at(cell), map.hash()), (Some(guard), before));
    Ok(())
}

#[test]
fn an_absent_unit_cannot_be_asked_about_and_is_not_seen() -> Result<(), Error> {
    let ((mut map, guard), mut searcher) = (corridor()?, Searcher::new());
    map.set_absent(guard, true)?;
    let (mover, refusal) = (&Mover::unit(guard), Some(Error::AbsentUnit(guard.0)));
    assert_eq!(searcher.range(&map, mover, 1).err(), refusal);
    assert_eq!(searcher.threat(&map, mover).err(), refusal);
    assert_eq!(searcher.visible(&map, mover, 1).err(), refusal);
    let sight = searcher.sight(&map, &Mover::at(Cell::new(0, 0), 0, 0), Target::Unit(guard))?;
    assert_eq!(sight.summary().outcome, Outcome::Hidden);
    Ok(())
}

#[test]
fn after_an_undo_the_same_id_is_given_again() -> Result<(), Error> {
    let ((mut map, _), recruit) = (corridor()?, Unit::new(Cell::new(0, 0)));
    let before = map.try_clone()?;
    let id = map.add_unit(recruit)?;
    map.copy_from(&before)?;
    assert_eq!((map.unit(id), map.add_unit(recruit)), (Err(Error::UnknownUnit(id.0)), Ok(id)));
    Ok(())
}

#[test]
fn a_slot_that_has_used_up_its_ids_stays_empty_after_a_load() -> Result<(), Error> {
    let (mut map, mut id) = corridor()?;
    let recruit = map.unit(id)?;
    while id.0 & 0xffff == 1 {
        map.remove_unit(id)?;
        id = map.add_unit(recruit)?;
    }
    map.remove_unit(id)?;
    let mut loaded = Map::load(&saved(&map))?;
    for recruit in [recruit, Unit::new(Cell::new(0, 0))] {
        assert_eq!(loaded.add_unit(recruit)?, map.add_unit(recruit)?);
    }
    Ok(())
}
