//! What is set can be read back.

use tilemarch::*;

#[test]
fn walls_links_profiles_alliances_and_opaque_terrains_are_as_they_were_set() -> Result<(), Error> {
    let (area, [a, b, c]) = (Area::new(-1, 5, 3, 1), [-1, 0, 1].map(|x| Cell::new(x, 5)));
    let mut map = Map::new(Grid::Square4, area)?;
    map.edit_walls([WallEdit::add(c, b).one_way(), WallEdit::add(a, b)])?;
    map.edit_links([LinkEdit::add(c, a, 4), LinkEdit::add(a, c, 2), LinkEdit::add(b, b, 1)])?;
    map.set_opaque(&[65535, 3, 3])?;
    map.set_profile(7, &Profile::new(&[1, 2]))?;
    map.set_allied(200, 1, true)?;

    assert!(map.walls(area)?.map(|wall| wall.cells()).eq([(a, b), (b, a), (c, b)]));
    assert!(
        map.links(area)?.map(|link| (link.cells(), link.cost())).eq([((a, c), Some(2)), ((c, a), Some(4))])
    );
    assert!(map.opaque().eq([3, 65535]));
    assert!(map.profiles().eq([(7, &Profile::new(&[1, 2]))]));
    assert_eq!(map.profile(0), Err(Error::UnknownProfile(0)));
    assert!(map.are_friends(1, 200) && map.are_friends(4, 4) && !map.are_friends(0, 200));
    assert!(map.walls(Area::new(0, 0, 1, 1)).is_err() && map.links(Area::new(0, 5, 3, 1)).is_err());
    Ok(())
}
