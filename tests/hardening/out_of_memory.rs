//! Each allocation fails in turn: the call says so, the map is as it was, and nothing leaks.

use crate::battles::{Battle, soldier, terrain};
use crate::support::abi::{Failure, Map, Searcher, Status, area, call, cell, message, sized};
use crate::support::meter::{Refuse, measure, refusing};
use crate::support::reserve_handles;
use crate::support::snapshot::{Facts, answer, behaviour, facts};
use std::fmt::Debug;
use tilemarch::ffi::*;

const OUT_OF_MEMORY: Status = Err(Failure(TILEMARCH_ERROR_OUT_OF_MEMORY));

/// Makes `call` on a fresh subject with its first allocation refused, then its second, and so on.
/// Returns how many allocations it makes.
fn fail_each_allocation<Subject, State: PartialEq>(
    about: impl Debug,
    fresh: impl Fn() -> Subject,
    call: impl Fn(&mut Subject) -> Status,
    state: impl Fn(&mut Subject) -> State,
    state_after_success: impl Fn(&mut Subject) -> State,
) -> usize {
    fail_each_allocation_unless(about, fresh, call, (state, state_after_success), |_, _| false)
}

/// The same for a call that may do without some of its memory. `did_without` then judges the subject, given the
/// state that plenty leads to.
fn fail_each_allocation_unless<Subject, State: PartialEq>(
    about: impl Debug,
    fresh: impl Fn() -> Subject,
    call: impl Fn(&mut Subject) -> Status,
    (state, state_after_success): (impl Fn(&mut Subject) -> State, impl Fn(&mut Subject) -> State),
    mut did_without: impl FnMut(&mut Subject, &State) -> bool,
) -> usize {
    reserve_handles();
    let (before, mut subject) = (state(&mut fresh()), fresh());
    let ((), usage) = measure(|| call(&mut subject).unwrap());
    let after = state_after_success(&mut subject);
    for refuse in (0..usage.allocations).flat_map(|number| [Refuse::Only(number), Refuse::From(number)]) {
        let ((), trial) = measure(|| {
            let mut subject = fresh();
            let (status, _) = refusing(refuse, || call(&mut subject));
            if status.is_ok() && did_without(&mut subject, &after) {
                return;
            }
            assert_eq!(status, OUT_OF_MEMORY, "{about:?}, {refuse:?}");
            assert!(message().contains("out of memory"), "{about:?}, {refuse:?}: {}", message());
            assert!(state(&mut subject) == before, "{about:?}, {refuse:?}: the failure left a change");
            call(&mut subject).unwrap();
            assert!(
                state_after_success(&mut subject) == after,
                "{about:?}, {refuse:?}: the retry went wrong"
            );
        });
        assert_eq!(trial.held, 0, "{about:?}, {refuse:?}: a leak");
    }
    usage.allocations
}

#[test]
fn every_edit_survives_each_failed_allocation() {
    let battles = Battle::all();
    let rules = sized!(TilemarchProfile { straight: 10, diagonal: 14 });
    let walls = [0, 1, 2].map(|y| TilemarchWall { from: cell(3, y), to: cell(4, y), flags: 0 });
    let links: Vec<_> =
        (0..20).map(|x| TilemarchLink { from: cell(x, 0), to: cell(0, x), cost: 1, flags: 0 }).collect();
    let rivers = walls.map(|TilemarchWall { from, to, flags }| TilemarchEdge { from, to, kind: 2, flags });
    // Lists out of order take a copy of their own.
    let (crossings, ids) =
        ([3, 2].map(|kind| TilemarchCrossing { kind, extra: 1, entry: 1, flags: 0 }), [3, 2]);
    let (edges, exhausting) = (crossings.as_ptr(), ids.as_ptr());
    let ground = TilemarchProfile { edges, edge_count: 2, exhausting, exhausting_count: 2, ..rules };
    let (mut allocations, mut abandoned) = (0, 0);
    for Battle { name, map, side, floors, units } in &battles {
        let mut reshaped = terrain(*side as u32).repeat(*floors as usize);
        reshaped.reverse();
        reshaped[0] = 65535;
        // Rare ids take memory, and these come on the last floor.
        reshaped.iter_mut().rev().zip([100, 300, 900]).for_each(|(terrain, rare)| *terrain = rare);
        let heights: Vec<i16> = reshaped.iter().map(|&terrain| terrain as i16).collect();
        let prepared = map.try_clone().unwrap();
        prepared.prepare(0).unwrap();
        type Edit<'a> = &'a dyn Fn(&Map) -> Status;
        let edits: [(&str, Edit); 23] = [
            ("terrain", &|map| map.set_terrain(&reshaped)),
            ("one cell", &|map| map.set_cell(cell(1, 3), 2)),
            ("heights", &|map| map.set_heights(&heights)),
            ("opaque", &|map| map.set_opaque(&[2, 65535])),
            ("sight and cover", &|map| map.set_sight(3, &[2], &[1; 40], &[0, 1, 2, 3, 4])),
            ("a copy of floors", &|map| map.copy_from(&battles[11].map)),
            ("walls", &|map| map.set_walls(&walls)),
            ("edges", &|map| map.set_edges(&rivers)),
            ("ground rules", &|map| map.set_profile(0, ground, &[0, 1, 2, 3])),
            ("links", &|map| map.set_links(&links)),
            ("a new profile", &|map| map.set_profile(2, rules, &[0, 1, 9, 300])),
            ("a changed profile", &|map| map.set_profile(0, rules, &[5, 4, 3, 2, 1])),
            ("prepare", &|map| map.prepare(0)),
            ("a clone's preparation", &|map| call!(tilemarch_profile_prepare(map.0, 0, prepared.0))),
            ("an alliance", &|map| call!(tilemarch_alliance_set(map.0, 0, 1, 1))),
            ("a new unit", &|map| map.add_unit(soldier(cell(8, 8), 200)).map(drop)),
            ("a changed unit", &|map| call!(tilemarch_unit_set(map.0, units[1], &soldier(cell(8, 8), 9)))),
            ("a move", &|map| map.move_unit(units[1], cell(8, 8))),
            ("a removal", &|map| map.remove_unit(units[1])),
            ("a copy of a prepared map", &|map| map.copy_from(&battles[6].map)),
            ("a copy of every rule", &|map| map.copy_from(&battles[7].map)),
            ("a load", &|map| map.load(include_bytes!("../frozen/version_1.tilemarch"))),
            ("a clone", &|map| map.try_clone().map(drop)),
        ];
        let state = |map: &mut Map| (facts(map), behaviour(map));
        for (edit, call) in edits {
            // A clone has no room to spare, so it needs every allocation that an edit can make.
            let fresh = || map.try_clone().unwrap();
            // A repair that runs out of memory costs the preparation, and the edit stands.
            let went_stale = |map: &mut Map, (wanted, answers): &(Facts, _)| {
                let (mut facts, behaviour) = state(map);
                let preparation = std::mem::replace(&mut facts.preparations[0], wanted.preparations[0]);
                abandoned += 1;
                preparation == Ok(TILEMARCH_PREPARATION_STALE) && facts == *wanted && behaviour == *answers
            };
            allocations +=
                fail_each_allocation_unless((name, edit), fresh, |map| call(map), (state, state), went_stale);
        }
    }
    assert!(
        allocations > 100 && abandoned > 0,
        "{allocations} allocations were failed, {abandoned} in a repair"
    );
}

#[test]
fn loading_floors_sight_and_cover_survives_each_failed_allocation() {
    let fresh = || Map::new(TILEMARCH_GRID_SQUARE4, area(0, 0, 1, 1)).unwrap();
    let load = |map: &mut Map| map.load(include_bytes!("../frozen/1.1/siege.tilemarch"));
    let state = |map: &mut Map| (facts(map), behaviour(map));
    assert_ne!(fail_each_allocation("a load", fresh, load, state, state), 0);
}

#[test]
fn every_query_survives_each_failed_allocation() {
    let mut allocations = 0;
    for battle in Battle::all() {
        let requests = battle.requests();
        for kernels in [TILEMARCH_KERNELS_FASTEST, TILEMARCH_KERNELS_GENERAL] {
            for (before, request) in requests.iter().cycle().skip(requests.len() - 1).zip(&requests) {
                let fresh = || {
                    let mut searcher = Searcher::new(kernels, 0);
                    if request.query == TILEMARCH_QUERY_RANGE_PATH {
                        searcher.summarise(&battle.map, before).unwrap();
                    }
                    searcher
                };
                allocations += fail_each_allocation(
                    (battle.name, kernels, request),
                    fresh,
                    |searcher| searcher.summarise(&battle.map, request).map(drop),
                    |_| None,
                    |searcher| Some(answer(searcher, &battle.map, request).unwrap()),
                );
            }
        }
    }
    assert!(allocations > 500, "only {allocations} allocations were failed");
}

#[test]
fn a_batch_survives_each_failed_allocation() {
    let [battle, ..] = Battle::all();
    let mut requests = battle.requests();
    // It would report the failure of the range before it as a missing range.
    requests.retain(|request| request.query != TILEMARCH_QUERY_RANGE_PATH);
    let allocations = fail_each_allocation(
        "a batch",
        || (Searcher::new(TILEMARCH_KERNELS_FASTEST, 4096), vec![sized!(TilemarchResult {}); requests.len()]),
        |(searcher, results)| searcher.batch(&battle.map, &requests, results),
        |_| None,
        |(searcher, results)| {
            Some((searcher.values.clone(), results.iter().map(|result| result.count).sum::<u32>()))
        },
    );
    assert_ne!(allocations, 0);
}

#[test]
fn making_a_map_or_a_searcher_survives_each_failed_allocation() {
    let make = |_: &mut ()| {
        let _map = Map::new(TILEMARCH_GRID_SQUARE8, area(0, 0, 40, 40))?;
        let _tower = Map::of(sized!(TilemarchBoard { area: area(0, 0, 9, 9), floors: 4 }))?;
        make_searcher().map(drop)
    };
    assert_ne!(fail_each_allocation("create", || (), make, |_| (), |_| ()), 0);
}

fn make_searcher() -> Status<Searcher> {
    let mut handle = TilemarchSearcher::default();
    call!(tilemarch_searcher_create(TILEMARCH_KERNELS_FASTEST, &mut handle))
        .map(|()| Searcher::owning(handle, 0))
}

/// Runs the calling test again in a process of its own, for one that would disturb the others.
fn alone(test: fn()) {
    const MARK: &str = "TILEMARCH_TEST_ALONE";
    if std::env::var_os(MARK).is_some() {
        return test();
    }
    let (program, thread) = (std::env::current_exe().unwrap(), std::thread::current());
    let arguments = ["--exact", thread.name().expect("the harness names a thread after its test")];
    let output = std::process::Command::new(program).args(arguments).env(MARK, "").output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && report.contains("1 passed"), "{report}");
}

#[test]
fn the_handle_tables_survive_failing_to_grow() {
    fn fill<T>(make: impl Fn() -> Status<T>) -> Vec<T> {
        let attempt = |number| {
            let (made, usage) = refusing(Refuse::From(number), &make);
            assert_eq!(
                made.as_ref().map(drop).map_err(|&failure| failure) == OUT_OF_MEMORY,
                usage.refused > 0
            );
            made.ok()
        };
        (0..3000).map(|_| (0..100).find_map(attempt).unwrap()).collect()
    }
    alone(|| {
        let maps = fill(|| Map::new(TILEMARCH_GRID_SQUARE4, area(0, 0, 1, 1)));
        let sight = sized!(TilemarchRequest { query: TILEMARCH_QUERY_SIGHT });
        for (mut searcher, map) in fill(make_searcher).into_iter().zip(&maps) {
            assert_eq!(searcher.summarise(map, &sight).unwrap().outcome, TILEMARCH_OUTCOME_SEEN);
        }
    });
}

#[test]
#[cfg(target_os = "linux")]
fn an_oversized_map_is_refused_under_a_memory_cap() {
    alone(|| {
        let cap = libc::rlimit { rlim_cur: 24 << 20, rlim_max: 24 << 20 };
        assert_eq!(unsafe { libc::setrlimit(libc::RLIMIT_DATA, &cap) }, 0);
        assert_eq!(Map::new(TILEMARCH_GRID_SQUARE4, area(0, 0, 4096, 4096)).map(drop), OUT_OF_MEMORY);
        assert!(message().contains("out of memory") && message().contains("bytes"), "{}", message());

        let [battle, ..] = Battle::all();
        let found = answer(&mut make_searcher().unwrap(), &battle.map, &battle.requests()[0]).unwrap();
        assert_eq!(found.result.outcome, TILEMARCH_OUTCOME_FOUND);
    });
}
