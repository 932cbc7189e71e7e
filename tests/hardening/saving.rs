//! Bad saved maps are refused at little cost, and good ones cost what their size says.

use crate::battles::{Battle, soldier};
use crate::support::abi::{Failure, Map, area, cell, sized};
use crate::support::meter::{Refuse, measure, refusing};
use crate::support::snapshot::facts;
use crate::support::{reseal, reserve_handles};
use tilemarch::ffi::*;

const FIRST_VERSION: &[u8] = include_bytes!("../frozen/version_1.tilemarch");

fn assert_refused(target: &Map, bytes: &[u8], status: i32) {
    let (loaded, usage) = refusing(Refuse::Over(1024), || target.load(bytes));
    assert_eq!((loaded, usage.refused), (Err(Failure(status)), 0), "{bytes:?}");
}

#[test]
fn every_cut_and_every_changed_byte_is_refused_under_a_cap_on_memory() {
    let [Battle { map, .. }, ..] = Battle::all();
    let before = facts(&map);
    for place in 0..FIRST_VERSION.len() {
        assert_refused(&map, &FIRST_VERSION[..place], TILEMARCH_ERROR_TRUNCATED_DATA);
        for flip in 1..=u8::MAX {
            let mut bytes = FIRST_VERSION.to_vec();
            bytes[place] ^= flip;
            assert_refused(&map, &bytes, TILEMARCH_ERROR_DAMAGED_DATA);
        }
    }
    assert_refused(&map, &[FIRST_VERSION, &[0]].concat(), TILEMARCH_ERROR_DAMAGED_DATA);
    assert_eq!(facts(&map), before);
}

#[test]
fn a_huge_board_is_not_made_for_data_that_is_newer_or_does_not_fill_it() {
    let small = Map::new(TILEMARCH_GRID_SQUARE4, area(0, 0, 1, 1)).unwrap();
    let huge = Map::new(TILEMARCH_GRID_SQUARE4, area(0, 0, 4096, 4096)).unwrap().save().unwrap();
    assert_eq!(huge.len(), 49, "unused layers take no room");
    for (tag, status) in [(b"TERR", TILEMARCH_ERROR_DAMAGED_DATA), (b"NEXT", TILEMARCH_ERROR_NEWER_DATA)] {
        let mut bytes = [&huge[..45], tag, &[2, 0, 0, 0, 1, 1], &[0; 4]].concat();
        reseal(&mut bytes);
        assert_refused(&small, &bytes, status);
    }
}

#[test]
fn saving_and_loading_take_the_same_bytes_for_each_cell_at_any_size() {
    reserve_handles();
    let [small, large] = [256, 4096].map(|side| {
        let (map, cells) = (Map::new(TILEMARCH_GRID_SQUARE4, area(0, 0, side, side)).unwrap(), side * side);
        map.set_terrain(&Vec::from_iter((0..cells).map(|number| (number % 3) as u16))).unwrap();
        map.set_profile(0, sized!(TilemarchProfile {}), &[]).unwrap();
        map.add_unit(soldier(cell(1, 1), 0)).unwrap();
        let (bytes, saving) = measure(|| map.save().unwrap());
        assert_eq!(saving.allocations, 1, "only the caller allocates");
        let target = Map::new(TILEMARCH_GRID_SQUARE4, area(0, 0, 1, 1)).unwrap();
        let ((), loading) = measure(|| target.load(&bytes).unwrap());
        assert_eq!(target.hash(), map.hash());
        [bytes.len(), loading.peak as usize, loading.allocations]
    });
    assert!(
        large[0] <= 256 * small[0] && large[1] <= 256 * small[1] && large[2] == small[2],
        "{small:?} {large:?}"
    );
}
