//! Kinds of edge and link, and the settings of a profile that go with them.

use crate::dice::{facts, saved};
use tilemarch::*;

const AREA: Area = Area::new(0, 0, 3, 2);
const HOME: Cell = Cell::new(0, 0);
const BESIDE: Cell = Cell::new(1, 0);
const ASLANT: Cell = Cell::new(1, 1);

fn board() -> Result<Map, Error> {
    let mut map = Map::new(Grid::Square8, AREA)?;
    map.set_profile(0, &Profile::new(&[1]))?;
    Ok(map)
}

fn kinds(map: &Map) -> Vec<u8> {
    map.edges(AREA).unwrap().map(|edge| edge.kind()).collect()
}

#[test]
fn a_wall_replaces_any_kind_and_its_removal_clears_only_a_wall() -> Result<(), Error> {
    let mut map = board()?;
    map.edit_edges([EdgeEdit::set(HOME, BESIDE, 9)])?;
    map.edit_walls([WallEdit::add(BESIDE, HOME).one_way()])?;
    assert_eq!(kinds(&map), [9, 1]);
    map.edit_walls([WallEdit::remove(HOME, BESIDE)])?;
    assert_eq!(kinds(&map), [9]);
    map.edit_edges([EdgeEdit::set(HOME, BESIDE, 0)])?;
    assert_eq!((map.hash(), saved(&map)), (board()?.hash(), saved(&board()?)));
    Ok(())
}

#[test]
fn kind_1_between_two_sides_is_a_wall_in_every_way() -> Result<(), Error> {
    let (mut edged, mut walled) = (board()?, board()?);
    edged.edit_edges([EdgeEdit::set(HOME, BESIDE, 2), EdgeEdit::set(HOME, BESIDE, 1)])?;
    walled.edit_walls([WallEdit::add(HOME, BESIDE)])?;
    assert_eq!((edged.hash(), saved(&edged), facts(&edged)), (walled.hash(), saved(&walled), facts(&walled)));
    Ok(())
}

#[test]
fn only_a_wall_between_two_sides_blocks_sight_or_is_listed_as_a_wall() -> Result<(), Error> {
    for (to, kind, is_wall) in [(BESIDE, 1, true), (BESIDE, 2, false), (ASLANT, 1, false)] {
        let (mut map, mut searcher, viewer) = (board()?, Searcher::new(), &Mover::at(HOME, 0, 0));
        map.edit_edges([EdgeEdit::set(HOME, to, kind)])?;
        let outcome = searcher.sight(&map, viewer, Target::Cell(to))?.summary().outcome;
        let is_listed = searcher.visible(&map, viewer, 2)?.entries().any(|entry| entry.cell == to);
        assert_eq!([outcome == Outcome::Hidden, !is_listed, map.walls(AREA)?.count() == 2], [is_wall; 3]);
    }
    Ok(())
}

#[test]
fn one_bad_edge_refuses_them_all() -> Result<(), Error> {
    let (mut map, far) = (board()?, Cell::new(2, 0));
    for to in [HOME, far] {
        let refusal = map.edit_edges([EdgeEdit::set(HOME, BESIDE, 2), EdgeEdit::set(HOME, to, 2)]);
        assert_eq!(refusal, Err(Error::NotNeighbours { from: HOME, to }));
    }
    assert!(matches!(map.edit_edges([EdgeEdit::set(far, Cell::new(3, 0), 2)]), Err(Error::OffBoard { .. })));
    let diagonal = map.edit_walls([WallEdit::add(HOME, ASLANT)]);
    assert_eq!(diagonal, Err(Error::NoSharedSide { from: HOME, to: ASLANT }));
    assert_eq!(saved(&map), saved(&board()?));
    Ok(())
}

#[test]
fn the_order_of_a_profiles_lists_changes_neither_its_hash_nor_what_is_read_back() -> Result<(), Error> {
    let (fence, road) = ((2, Crossing::default().with_extra(1)), (200, Crossing::default().with_entry(1)));
    let (mut tidy, mut untidy) = (Profile::default(), Profile::default());
    (tidy.edges, tidy.exhausting, tidy.pass_only, tidy.risks) =
        (vec![fence, road], vec![1, 5], vec![3], vec![0, 4]);
    (untidy.edges, untidy.exhausting) = (vec![road, fence], vec![5, 1, 5]);
    (untidy.pass_only, untidy.risks) = (vec![3, 3], vec![0, 4, 0]);
    let (mut map, mut other) = (board()?, board()?);
    map.set_profile(0, &tidy)?;
    other.set_profile(0, &untidy)?;
    assert_eq!((other.hash(), other.profile(0)?), (map.hash(), &tidy));
    Ok(())
}

#[test]
fn a_bad_setting_is_refused_with_its_cause() -> Result<(), Error> {
    let free = Crossing::default();
    let with = |edges: &[(u8, Crossing)], risks| {
        let mut profile = Profile::default();
        (profile.edges, profile.risks) = (edges.to_vec(), vec![1; risks]);
        profile
    };
    let mut map = board()?;
    for (profile, cause) in [
        (with(&[(0, free)], 0), "lists is 0, but must be from 1 to 255"),
        (with(&[(3, free), (1, free), (3, free)], 0), "kind of edge 3 twice"),
        (with(&[(2, free.with_entry(0))], 0), "entry is 0"),
        (with(&[(2, free.with_extra(1 << 31))], 0), "extra is 2147483648"),
        (with(&[], 65537), "risks is 65537, past the limit"),
    ] {
        let message = map.set_profile(0, &profile).unwrap_err().to_string();
        assert!(message.contains(cause), "wanted {cause:?}, not {message:?}");
        assert_eq!(map.hash(), board()?.hash());
    }
    map.set_profile(0, &with(&[(255, free.with_extra(i32::MAX as u32).with_entry(65535))], 65536))
}
