//! The bytes of a saved map, as docs/saving.md gives them.

use crate::dice::{facts, saved};
use tilemarch::*;

const FIRST_VERSION: &[u8] = include_bytes!("../frozen/version_1.tilemarch");
const FIRST_VERSION_HASH: u64 = 0x9f64_3f4e_c1ce_3842;

/// The map in that file. It uses every section and every field of version 1.
fn first_version() -> Result<Map, Error> {
    let (area, cell) = (Area::new(-2, 3, 5, 4), Cell::new);
    let mut map = Map::new(Grid::Square8, area)?;
    map.set_terrain_area(Area::new(-1, 4, 2, 2), &[1, 2, 3, 65535])?;
    map.set_height_area(Area::new(0, 3, 3, 1), &[-32768, 1, 32767])?;
    map.set_opaque(&[2, 65535])?;
    map.edit_walls([WallEdit::add(cell(0, 3), cell(1, 3)), WallEdit::add(cell(2, 6), cell(2, 5)).one_way()])?;
    map.edit_links([LinkEdit::add(cell(-2, 3), cell(2, 6), 70_000)])?;
    let mut profile = Profile::new(&[1, 2, 0, 300]);
    (profile.straight, profile.diagonal, profile.corners) = (10, 14, Corners::Free);
    (profile.cross_friends, profile.cross_enemies, profile.zone_stops) = (false, true, true);
    (profile.climb, profile.drop, profile.climb_cost, profile.zone_leave_cost) = (Some(0), Some(3), 5, 6);
    map.set_profile(1, &Profile::default())?;
    map.set_profile(255, &profile)?;
    map.set_allied(255, 0, true)?;

    let mut unit = Unit::new(cell(1, 4));
    (unit.team, unit.profile, unit.move_points, unit.size, unit.has_zone) = (255, 255, 40, 2, false);
    unit.weapon = Weapon::new(&[1, 63])?;
    (unit.weapon.needs_sight, unit.weapon.stationary) = (true, true);
    map.add_unit(unit)?;
    (unit.cell, unit.absent) = (cell(-900, 900), true);
    let [first, second, third] = [map.add_unit(unit)?, map.add_unit(unit)?, map.add_unit(unit)?];
    for id in [third, first, second] {
        map.remove_unit(id)?;
    }
    map.add_unit(unit)?;
    Ok(map)
}

#[test]
fn the_file_of_version_1_loads_and_is_what_its_map_still_saves_as() -> Result<(), Error> {
    let (mut loaded, built) = (Map::load(FIRST_VERSION)?, first_version()?);
    assert_eq!(facts(&loaded), facts(&built));
    assert_eq!([loaded.hash(), built.hash()], [FIRST_VERSION_HASH; 2]);
    assert_eq!(saved(&built), FIRST_VERSION);
    let (_, absent) = loaded.units().last().unwrap();
    assert_eq!([(); 3].map(|()| loaded.add_unit(absent).unwrap().0), [0x1_0002, 0x1_0004, 5]);
    Ok(())
}

type Section<'a> = (&'a [u8; 4], &'a [u8]);

const ROW_OF_TWO: Section = (b"GRID", &[0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0]);
const PROFILE: Section = (b"PROF", &[0, 0]);

fn file(version: u32, sections: &[Section]) -> Vec<u8> {
    let sealed = |bytes: Vec<u8>| [&bytes[..], &crc32fast::hash(&bytes).to_le_bytes()].concat();
    let framed =
        |&(tag, contents): &Section| [tag, &(contents.len() as u32).to_le_bytes()[..], contents].concat();
    let body: Vec<u8> = sections.iter().flat_map(framed).collect();
    let header =
        [&b"TMARCH\r\n"[..], &version.to_le_bytes(), &(body.len() as u32 + 24).to_le_bytes()].concat();
    sealed([sealed(header), body].concat())
}

#[test]
fn a_file_written_from_the_documented_format_is_what_the_library_writes() -> Result<(), Error> {
    let mut map = Map::new(Grid::Square4, Area::new(0, 0, 2, 1))?;
    let [left, right] = [0, 1].map(|x| Cell::new(x, 0));
    assert_eq!(saved(&map), file(1, &[ROW_OF_TWO]));
    map.set_terrain(right, 258)?;
    map.edit_walls([WallEdit::add(left, right).one_way()])?;
    map.edit_links([LinkEdit::add(right, left, 9)])?;
    map.set_profile(0, &Profile::new(&[5]))?;
    map.add_unit(Unit::new(right))?;
    let sections: [Section; _] = [
        ROW_OF_TWO,
        (b"TERR", &[0, 0, 2, 1]),
        (b"WALL", &[0, 0, 0, 0, 1]),
        (b"LINK", &[1, 0, 0, 0, 0, 0, 0, 0, 9, 0, 0, 0]),
        (b"PROF", &[0, 1, 1, 0, 0, 0, 5, 0, 0]),
        (b"UNIT", &[1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0]),
    ];
    assert_eq!(saved(&map), file(1, &sections));
    Ok(())
}

#[test]
fn kinds_and_the_rules_of_the_ground_are_saved_as_documented_and_keep_their_hash() -> Result<(), Error> {
    let mut map = Map::new(Grid::Square4, Area::new(0, 0, 2, 1))?;
    let [left, right] = [0, 1].map(|x| Cell::new(x, 0));
    map.edit_edges([EdgeEdit::set(left, right, 1), EdgeEdit::set(right, left, 255).one_way()])?;
    map.edit_links([LinkEdit::add(right, left, 9), LinkEdit::add(left, right, 8).of_kind(7)])?;
    let (mut profile, mut unit) = (Profile::default(), Unit::new(left));
    profile.edges = vec![(7, Crossing::default().with_extra(4).with_entry(5).exhausting())];
    (profile.exhausting, profile.pass_only, profile.risks) = (vec![258], vec![6], vec![0, 9]);
    (profile.last_step, profile.zone_exhausts, profile.zone_bars) = (true, true, true);
    (profile.zone_leave_risk, unit.zone_by_step) = (200, true);
    map.set_profile(0, &profile)?;
    map.add_unit(unit)?;
    let fields: [&[u8]; _] = [
        &[0, 12, 1, 0, 0, 0, 7, 1, 4, 0, 0, 0, 2, 1, 5, 0, 3, 1, 0],
        &[13, 1, 0, 0, 0, 2, 1, 14, 1, 0, 0, 0, 6, 0],
        &[15, 1, 16, 1, 17, 1, 18, 2, 0, 0, 0, 0, 9, 19, 200, 0],
    ];
    let sections: [Section; _] = [
        ROW_OF_TWO,
        (b"WALL", &[0, 0, 0, 0, 1]),
        (b"EDGE", &[1, 0, 0, 0, 0, 255]),
        (b"LINK", &[1, 0, 0, 0, 0, 0, 0, 0, 9, 0, 0, 0]),
        (b"LKND", &[0, 0, 0, 0, 1, 0, 0, 0, 8, 0, 0, 0, 7]),
        (b"PROF", &fields.concat()),
        (b"UNIT", &[1, 0, 0, 0, 9, 1, 0]),
    ];
    assert_eq!(saved(&map), file(1, &sections));
    assert_eq!(map.hash(), 0xf8a6_f3db_067e_f5e8);
    Ok(())
}

#[test]
fn a_file_with_right_checksums_and_wrong_contents_is_refused_with_its_cause() {
    let refusal =
        |sections: &[Section]| Map::load(&file(1, &[&[ROW_OF_TWO], sections].concat())).unwrap_err();
    let cases: [(&[Section], &str); _] = [
        (&[(b"NEXT", &[1])], "later release: this one does not know the section NEXT"),
        (&[(b"PROF", &[0, 99, 0])], "later release: this one does not know profile field 99"),
        (&[(b"PROF", &[0, 4, 99, 0])], "later release: this one does not know corner rule 99"),
        (&[PROFILE, (b"UNIT", &[1, 0, 0, 0, 5, 99])], "does not know weapon field 99"),
        (&[(b"TERR", &[1, 0])], "damaged: a section ends too soon"),
        (&[(b"TERR", &[1; 6])], "damaged: a section is too long"),
        (&[(b"PROF", &[0, 1, 255, 255, 255, 255, 0])], "damaged: a section ends too soon"),
        (&[PROFILE, PROFILE], "damaged: a section is repeated"),
        (&[ROW_OF_TWO], "damaged: a section is repeated"),
        (&[(b"PROF", &[0, 0, 0, 0])], "damaged: a profile is repeated"),
        (&[(b"WALL", &[2, 0, 0, 0, 0])], "damaged: it names a cell past"),
        (&[(b"WALL", &[0, 0, 0, 0, 4])], "damaged: an edge has no such direction"),
        (&[(b"EDGE", &[0, 0, 0, 0, 1])], "damaged: a section ends too soon"),
        (&[(b"EDGE", &[0, 0, 0, 0, 0, 2])], "an edge's cell (-1, 0) is off the board"),
        (&[(b"PROF", &[0, 12, 1, 0, 0, 0, 2, 99])], "does not know crossing field 99"),
        (&[(b"PROF", &[0, 12, 2, 0, 0, 0, 2, 0, 2, 0, 0])], "kind of edge 2 twice"),
        (&[PROFILE, (b"UNIT", &[2, 0, 0, 0, 0])], "damaged: a unit's id"),
        (&[PROFILE, (b"UNIT", &[1, 0, 0, 128, 0])], "damaged: a unit's id"),
        (&[(b"WALL", &[0, 0, 0, 0, 0])], "a wall's cell (-1, 0) is off the board"),
        (&[(b"LINK", &[1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])], "a link's cost is 0"),
        (&[(b"PROF", &[0, 2, 0, 0, 0])], "straight is 0"),
        (&[(b"ALLY", &[3, 3])], "team 3 cannot"),
        (&[(b"UNIT", &[1, 0, 0, 0, 0])], "profile 0 has not been set"),
        (&[PROFILE, (b"UNIT", &[1, 0, 0, 0, 0, 2, 0, 0, 0, 0])], "occupied by unit 1"),
        (&[PROFILE, (b"UNIT", &[1, 0, 0, 0, 6, 9, 0])], "size is 9"),
        (&[PROFILE, (b"UNIT", &[1, 0, 0, 0, 5, 7, 1, 0, 0, 0, 0])], "lob is 0"),
        (&[PROFILE, (b"UNIT", &[1, 0, 0, 0, 5, 4, 99])], "does not know metric 99"),
        (&[(b"GONE", &[1, 0, 0, 0])], "no unit 1"),
    ];
    for (sections, cause) in cases {
        let message = refusal(sections).to_string();
        assert!(message.contains(cause), "wanted {cause:?}, not {message:?}");
    }
    let newer = Error::NewerData { name: "format version", value: 2 };
    assert_eq!(Map::load(&file(2, &[ROW_OF_TWO])).err(), Some(newer));
    assert!(matches!(Map::load(&file(1, &[PROFILE])), Err(Error::Damaged(_))));
}
