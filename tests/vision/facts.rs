//! The new facts are read back, saved, hashed and undone, and at their defaults add nothing.

use crate::dice::{PILLAR, bare, raise};
use std::collections::HashSet;
use tilemarch::*;

const VIEWER: UnitId = UnitId(1);

fn base() -> Map {
    let mut map = bare(Grid::Square8, Area::new(0, 0, 7, 5), 1, 4);
    raise(&mut map, Area::new(4, 0, 1, 2), 3);
    map.set_terrain(Cell::new(1, 2), PILLAR).unwrap();
    map.edit_edges([EdgeEdit::set(Cell::new(0, 3), Cell::new(0, 4), 2)]).unwrap();
    map.edit_walls([WallEdit::add(Cell::new(0, 0), Cell::new(0, 1))]).unwrap();
    map.add_unit(Unit::new(Cell::new(0, 2))).unwrap();
    map
}

fn change_unit(map: &mut Map, change: fn(&mut Unit)) -> Result<(), Error> {
    let mut unit = map.unit(VIEWER)?;
    change(&mut unit);
    map.set_unit(VIEWER, unit)
}

type Edit = fn(&mut Map) -> Result<(), Error>;

const EDITS: [Edit; 14] = [
    |map| map.set_eye(Some(1)),
    |map| map.set_eye(Some(3)),
    |map| map.set_opaque_edges(&[]),
    |map| map.set_opaque_edges(&[2]),
    |map| map.set_opaque_edges(&[255, 2, 1, 2]),
    |map| map.set_cover(&[0, 2], &[]),
    |map| map.set_cover(&[], &[0, 2]),
    |map| map.set_cover(&[9; 1 << 16], &[0, 1, 0]),
    |map| change_unit(map, |unit| unit.peeks = true),
    |map| change_unit(map, |unit| unit.weapon.metric = Metric::Round),
    |map| change_unit(map, |unit| unit.weapon.up = Some(0)),
    |map| change_unit(map, |unit| unit.weapon.down = Some(0)),
    |map| change_unit(map, |unit| unit.weapon.lob = Some(1)),
    |map| change_unit(map, |unit| unit.weapon = Weapon::new(&[0]).unwrap()),
];

fn saved(map: &Map) -> Vec<u8> {
    let mut bytes = Vec::new();
    map.save(&mut bytes).unwrap();
    bytes
}

/// All that can be read of the new facts, and what the unit sees by them.
fn state(searcher: &mut Searcher, map: &Map) -> impl PartialEq + std::fmt::Debug + use<> {
    let seen = Vec::from_iter(searcher.visible(map, &Mover::unit(VIEWER), 9).unwrap().cells());
    let cover = (map.terrain_cover().to_vec(), map.edge_cover().to_vec());
    (map.hash(), map.eye(), Vec::from_iter(map.opaque_edges()), cover, map.unit(VIEWER), seen)
}

#[test]
fn each_has_its_own_hash_and_survives_a_save_and_an_undo() -> Result<(), Error> {
    let (kept, searcher) = (base(), &mut Searcher::new());
    let mut hashes = HashSet::from([kept.hash()]);
    for edit in EDITS {
        let (mut map, mut copy) = (kept.try_clone()?, kept.try_clone()?);
        edit(&mut map)?;
        assert!(hashes.insert(map.hash()));
        let edited = state(&mut Searcher::new(), &map);
        assert_eq!(state(searcher, &Map::load(&saved(&map))?), edited);
        copy.copy_from(&map)?;
        assert_eq!(state(searcher, &copy), edited);
        map.copy_from(&kept)?;
        assert_eq!(state(searcher, &map), state(&mut Searcher::new(), &kept));
    }
    Ok(())
}

#[test]
fn defaults_add_nothing_however_they_are_come_by() -> Result<(), Error> {
    let mut map = base();
    EDITS.iter().try_for_each(|edit| edit(&mut map))?;
    map.set_eye(None)?;
    map.set_opaque_edges(&[1, 1])?;
    map.set_cover(&[0; 9], &[0; 256])?;
    map.set_unit(VIEWER, base().unit(VIEWER)?)?;
    assert_eq!((map.hash(), saved(&map)), (base().hash(), saved(&base())));
    assert!(map.terrain_cover().is_empty() && map.edge_cover().is_empty());
    Ok(())
}

#[test]
fn they_are_saved_as_documented_and_keep_their_hash() -> Result<(), Error> {
    let mut map = Map::new(Grid::Square4, Area::new(0, 0, 2, 1))?;
    map.set_profile(0, &Profile::default())?;
    map.set_opaque_edges(&[7, 2])?;
    map.set_eye(Some(3))?;
    map.set_cover(&[4, 0], &[0, 5])?;
    let mut unit = Unit::new(Cell::new(0, 0));
    (unit.peeks, unit.weapon.metric) = (true, Metric::Alternating);
    (unit.weapon.up, unit.weapon.down, unit.weapon.lob) = (Some(0), Some(258), Some(9));
    map.add_unit(unit)?;
    let sections: [&[u8]; _] = [
        b"OPED\x03\0\0\0\x02\x02\x07",
        b"EYES\x02\0\0\0\x03\0",
        b"COVR\x0b\0\0\0\x01\0\0\0\x04\x02\0\0\0\0\x05",
        b"PROF\x02\0\0\0\0\0",
        b"UNIT\x17\0\0\0",
        &[1, 0, 0, 0, 5, 4, 3, 5, 1, 0, 0, 6, 1, 2, 1, 7, 1, 9, 0, 0, 10, 1, 0],
    ];
    let bytes = saved(&map);
    assert_eq!(bytes[45..bytes.len() - 4], sections.concat());
    assert_eq!(map.hash(), 0x8b97_0bf7_8251_6f16);
    Ok(())
}
