//! What is warm allocates nothing, and memory stays within its bounds.

use crate::battles::{Battle, KERNEL_CHOICES};
use crate::support::abi::{Map, Searcher, area, call, cell, path, range, sized};
use crate::support::meter::measure;
use crate::support::reserve_handles;
use std::collections::BTreeSet;
use tilemarch::ffi::*;

const MIXED: [u16; 4] = [0, 1, 2, 3];

fn roomy_searcher(kernels: u32) -> Searcher {
    Searcher::new(kernels, 1 << 14).with_marks().with_next()
}

#[test]
fn a_warm_query_of_any_kind_or_kernel_allocates_nothing() {
    let (mut queries, mut kernels) = (BTreeSet::new(), BTreeSet::new());
    let battles = Battle::all();
    for mut searcher in KERNEL_CHOICES.map(roomy_searcher) {
        // One searcher goes from map to map, and is warm after the first time round.
        for (round, battle) in (0..4).flat_map(|round| battles.iter().map(move |battle| (round, battle))) {
            for request in battle.requests() {
                let (kernel, usage) = measure(|| searcher.run(&battle.map, &request).unwrap().kernel);
                assert!(round == 0 || usage.allocations == 0, "{}: {request:?}: {usage:?}", battle.name);
                queries.insert(request.query);
                kernels.insert(kernel);
            }
        }
    }
    assert!(queries.into_iter().eq(0..=TILEMARCH_QUERY_COVER));
    assert_eq!(kernels, (0..=TILEMARCH_KERNEL_SWEEP).collect());
}

#[test]
fn a_warm_batch_and_the_fetches_after_it_allocate_nothing() {
    let mut visits = vec![TilemarchVisit::default(); 2000];
    for battle in Battle::all() {
        let (mut searcher, requests) = (roomy_searcher(TILEMARCH_KERNELS_FASTEST), battle.requests());
        let mut results = vec![sized!(TilemarchResult {}); requests.len()];
        let mut ask = || {
            searcher.batch(&battle.map, &requests, &mut results).unwrap();
            searcher.fetch().unwrap();
            call!(tilemarch_trace_fetch(searcher.handle, visits.as_mut_ptr(), 2000, &mut 0)).unwrap();
        };
        assert_ne!(measure(&mut ask).1.allocations, 0, "the meter missed the cold batch");
        assert_eq!(measure(&mut ask).1.allocations, 0, "{}", battle.name);
    }
}

#[test]
fn a_copy_allocates_nothing_once_the_map_has_held_as_much() {
    let battles = Battle::all();
    let scratch = battles[0].map.try_clone().unwrap();
    let copy_each = || battles.iter().for_each(|battle| scratch.copy_from(&battle.map).unwrap());
    copy_each();
    assert_eq!(measure(copy_each).1.allocations, 0);

    for Battle { name, map, units, .. } in &battles {
        let clone = map.try_clone().unwrap();
        let ((), usage) = measure(|| {
            clone.move_unit(units[1], cell(0, 0)).unwrap();
            clone.set_cell(cell(8, 8), 0).unwrap();
            clone.copy_from(map).unwrap();
        });
        assert_eq!(usage.allocations, 0, "{name}: a move, an edit and their undoing");
    }
}

#[test]
fn a_map_and_a_searcher_take_24_bytes_a_cell_and_a_further_profile_4() {
    reserve_handles();
    let uniform = [0, 1, 1, 1];
    let shapes = [
        (TILEMARCH_GRID_SQUARE4, MIXED),
        (TILEMARCH_GRID_SQUARE8, uniform),
        (TILEMARCH_GRID_HEX_ODD_R, MIXED),
    ];
    for (side, (grid, costs)) in [256, 600].into_iter().flat_map(|side| shapes.map(|shape| (side, shape))) {
        let explore = |battle: &Battle, searcher: &mut Searcher, profile| {
            let across = TilemarchRequest { profile, ..path(cell(0, 0), cell(side - 2, side - 2)) };
            for flags in [0, TILEMARCH_REQUEST_ANY_OPTIMAL] {
                let result = searcher.summarise(&battle.map, &TilemarchRequest { flags, ..across });
                assert_eq!(result.unwrap().outcome, TILEMARCH_OUTCOME_FOUND);
            }
            searcher.summarise(&battle.map, &TilemarchRequest { profile, ..range(cell(8, 8), 30) }).unwrap();
        };
        let ((battle, mut searcher), first) = measure(|| {
            let (battle, mut searcher) = (Battle::new("", grid, side, &costs), Searcher::new(0, 0));
            explore(&battle, &mut searcher, 0);
            (battle, searcher)
        });
        let ((), further) =
            measure(|| battle.map.set_profile(1, sized!(TilemarchProfile {}), &[0, 2, 1, 7]).unwrap());
        // What the new profile's queries add to the scratch memory is the searcher's.
        let ((), scratch) = measure(|| explore(&battle, &mut searcher, 1));
        let cells = (side * side) as isize;
        assert!(first.held + scratch.held <= 24 * cells, "grid {grid}, side {side}: {first:?} {scratch:?}");
        assert!(further.held <= 4 * cells, "grid {grid}, side {side}: {further:?}");
    }
}

#[test]
fn preparation_takes_64_bytes_a_cell() {
    for (grid, costs) in [(TILEMARCH_GRID_SQUARE4, MIXED), (TILEMARCH_GRID_SQUARE8, [0, 1, 1, 1])] {
        let battle = Battle::new("", grid, 256, &costs);
        let ((), usage) = measure(|| battle.map.prepare(0).unwrap());
        assert!(usage.peak <= 64 * 256 * 256, "grid {grid}: {usage:?}");
    }
}

#[test]
fn preparation_takes_64_bytes_a_cell_however_many_jump_points_there_are() {
    let mut rng = fastrand::Rng::with_seed(0);
    for side in [64, 256] {
        for percent_blocked in [0, 1, 5, 10, 20, 35] {
            let map = Map::new(TILEMARCH_GRID_SQUARE8, area(0, 0, side, side)).unwrap();
            let terrain: Vec<_> =
                (0..side * side).map(|_| u16::from(rng.u32(..100) >= percent_blocked)).collect();
            map.set_terrain(&terrain).unwrap();
            map.set_profile(0, sized!(TilemarchProfile {}), &[0, 1]).unwrap();
            let ((), usage) = measure(|| map.prepare(0).unwrap());
            assert!(usage.peak <= 64 * terrain.len() as isize, "side {side}, {percent_blocked}%: {usage:?}");
        }
    }
}
