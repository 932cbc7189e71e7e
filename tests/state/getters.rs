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

#[test]
fn floors_the_eye_opaque_edges_and_cover_are_as_they_were_set() -> Result<(), Error> {
    let mut map = Map::with_floors(Grid::Square4, Area::new(-1, -5, 3, 1), 3, 6)?;
    assert_eq!((map.floors(), map.storey(), map.eye()), (3, 6, None));
    assert!(map.opaque_edges().eq([1]) && map.terrain_cover().is_empty() && map.edge_cover().is_empty());
    map.set_height_area(Area::new(0, -5, 1, 1).on_floor(2), &[-1])?;
    map.set_eye(Some(5))?;
    map.set_opaque_edges(&[255, 2, 2])?;
    map.set_cover(&[0, 2, 0], &[0, 0, 1])?;

    assert_eq!([0, 1, 2].map(|floor| map.elevation(Cell::on_floor(0, -5, floor))), [0, 6, 11].map(Ok));
    assert!(map.elevation(Cell::on_floor(0, -5, 3)).is_err() && map.set_eye(Some(6)).is_err());
    assert!(map.eye() == Some(5) && map.opaque_edges().eq([2, 255]));
    assert_eq!((map.terrain_cover(), map.edge_cover()), (&[0, 2][..], &[0, 0, 1][..]));
    Ok(())
}
