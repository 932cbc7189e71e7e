//! Laws that hold on random maps.

use crate::dice::{Facts, answers, any_cell, any_floor, any_map, edit, edit_units, facts, floors, saved};
use fastrand::Rng;
use std::collections::HashMap;
use tilemarch::*;

fn on_random_maps(mut check: impl FnMut(Map, &mut Rng, u64)) {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        check(any_map(&mut rng), &mut rng, seed);
    }
}

/// A map with the same facts, each set once and in a random order. Its units get other ids.
fn rebuilt(facts: &Facts, rng: &mut Rng) -> Map {
    type Step<'a> = Box<dyn Fn(&mut Map) -> Result<(), Error> + 'a>;
    let (grid, area, floor_count, storey) = facts.shape;
    let mut map = Map::with_floors(grid, area, floor_count, storey).unwrap();
    let mut steps: Vec<Step> = vec![
        Box::new(|map| map.set_eye(facts.eye)),
        Box::new(|map| map.set_opaque_edges(&facts.opaque_edges)),
        Box::new(|map| map.set_cover(&facts.cover[0], &facts.cover[1])),
        Box::new(|map| map.set_opaque(&facts.opaque)),
    ];
    let cells = (area.width * area.height) as usize;
    for (area, (terrain, heights)) in
        floors(&map).into_iter().zip(facts.terrain.chunks(cells).zip(facts.heights.chunks(cells)))
    {
        steps.push(Box::new(move |map| map.set_terrain_area(area, terrain)));
        steps.push(Box::new(move |map| map.set_height_area(area, heights)));
    }
    steps.extend(
        facts.walls.iter().map(|&wall| Box::new(move |map: &mut Map| map.edit_walls([wall])) as Step),
    );
    steps.extend(
        facts.edges.iter().map(|&edge| Box::new(move |map: &mut Map| map.edit_edges([edge])) as Step),
    );
    steps.extend(
        facts.links.iter().map(|&link| Box::new(move |map: &mut Map| map.edit_links([link])) as Step),
    );
    for &(team, other) in &facts.alliances {
        steps.push(Box::new(move |map| map.set_allied(team, other, true)));
    }
    for (number, profile) in &facts.profiles {
        steps.push(Box::new(|map| map.set_profile(*number, profile)));
    }
    for &(_, unit) in &facts.units {
        let (_, profile) = facts.profiles.iter().find(|(number, _)| *number == unit.profile).unwrap();
        steps.push(Box::new(move |map| {
            map.set_profile(unit.profile, profile).and(map.add_unit(unit).map(drop))
        }));
    }
    rng.shuffle(&mut steps);
    steps.iter().for_each(|step| step(&mut map).unwrap());
    map
}

#[test]
fn the_kept_hash_is_that_of_the_same_facts_set_in_any_order() {
    on_random_maps(|map, rng, seed| assert_eq!(rebuilt(&facts(&map), rng).hash(), map.hash(), "seed {seed}"));
}

#[test]
fn different_facts_have_different_hashes() {
    let mut seen = HashMap::new();
    on_random_maps(|mut map, rng, seed| {
        for _ in 0..40 {
            edit(&mut map, rng);
            let facts = facts(&map);
            let mut units: Vec<_> = facts.units.iter().map(|(_, unit)| format!("{unit:?}")).collect();
            units.sort();
            let facts = (Facts { units: vec![], ..facts }, units);
            assert!(*seen.entry(map.hash()).or_insert(facts.clone()) == facts, "seed {seed}");
        }
    });
    assert!(seen.len() > 5000);
}

#[test]
fn a_layer_put_back_to_its_default_adds_nothing_to_the_hash_or_the_saved_map() {
    on_random_maps(|mut map, _, seed| {
        let Facts {
            shape: (grid, area, floor_count, storey),
            walls,
            edges,
            links,
            profiles,
            alliances,
            units,
            ..
        } = facts(&map);
        let cells = (area.width * area.height) as usize;
        for area in floors(&map) {
            map.set_terrain_area(area, &vec![0; cells]).unwrap();
            map.set_height_area(area, &vec![0; cells]).unwrap();
        }
        map.set_eye(None).and(map.set_opaque_edges(&[1])).and(map.set_cover(&[0], &[0, 0])).unwrap();
        map.set_opaque(&[]).unwrap();
        map.edit_walls(walls.iter().map(WallEdit::cells).map(|(from, to)| WallEdit::remove(from, to)))
            .unwrap();
        assert_eq!(facts(&map).edges.len(), edges.len() - walls.len(), "seed {seed}");
        map.edit_edges(edges.iter().map(EdgeEdit::cells).map(|(from, to)| EdgeEdit::set(from, to, 0)))
            .unwrap();
        map.edit_links(links.iter().map(LinkEdit::cells).map(|(from, to)| LinkEdit::remove(from, to)))
            .unwrap();
        alliances.iter().for_each(|&(team, other)| map.set_allied(team, other, false).unwrap());
        units.iter().for_each(|&(id, _)| map.remove_unit(id).unwrap());
        let mut blank = Map::with_floors(grid, area, floor_count, storey).unwrap();
        for (number, _) in profiles {
            map.set_profile(number, &Profile::default()).unwrap();
            blank.set_profile(number, &Profile::default()).unwrap();
        }
        assert_eq!(map.hash(), blank.hash(), "seed {seed}");
        // The ids that were given are all that the saved map still holds.
        let (bytes, blank) = (saved(&map), saved(&blank));
        let rest = &bytes[blank.len() - 4..];
        assert!(bytes[20..].starts_with(&blank[20..blank.len() - 4]), "seed {seed}");
        assert!(rest.len() == 4 || rest.starts_with(b"UNIT"), "seed {seed}");
    });
}

fn assert_same(map: &Map, wanted: &Map, seed: u64) {
    assert_eq!(facts(map), facts(wanted), "seed {seed}");
    assert_eq!((map.hash(), saved(map)), (wanted.hash(), saved(wanted)), "seed {seed}");
    assert_eq!(answers(map, Kernels::Fastest), answers(wanted, Kernels::General), "seed {seed}");
}

#[test]
fn a_loaded_map_has_the_same_facts_hash_answers_and_future() {
    on_random_maps(|mut map, rng, seed| {
        let mut loaded = Map::load(&saved(&map)).unwrap();
        assert_eq!(loaded.preparation(0), Ok(Preparation::None));
        assert_same(&loaded, &map, seed);
        let mut twin = rng.clone();
        for _ in 0..20 {
            edit(&mut map, rng);
            edit(&mut loaded, &mut twin);
        }
        assert_same(&loaded, &map, seed);
    });
}

#[test]
fn a_copy_is_its_source_however_the_two_have_parted() {
    on_random_maps(|mut map, rng, seed| {
        let mut copy = map.try_clone().unwrap();
        for round in 0..5 {
            match round {
                3 => copy = rebuilt(&facts(&copy), rng),
                4 => copy = any_map(rng),
                _ => {}
            }
            for side in [&mut map, &mut copy] {
                (0..rng.u8(..12)).for_each(|_| edit_units(side, rng));
                (0..rng.u8(..=round)).for_each(|_| edit(side, rng));
            }
            copy.copy_from(&map).unwrap();
            assert_same(&copy, &map, seed);
            assert_eq!(copy.preparation(0), map.preparation(0), "seed {seed}");
            std::mem::swap(&mut map, &mut copy);
        }
    });
}

#[test]
fn the_walls_edges_and_links_of_an_area_are_those_that_begin_in_it() {
    on_random_maps(|map, rng, seed| {
        let floor = any_floor(&map, rng);
        let (a, b, whole) = (any_cell(floor, rng), any_cell(floor, rng), facts(&map));
        let area = Area::new(a.x.min(b.x), a.y.min(b.y), a.x.abs_diff(b.x) + 1, a.y.abs_diff(b.y) + 1);
        let begins = |(from, _): (Cell, Cell)| {
            (area.x..=a.x.max(b.x)).contains(&from.x) && (area.y..=a.y.max(b.y)).contains(&from.y)
        };
        let walls = whole.walls.into_iter().filter(|wall| begins(wall.cells()));
        let edges = whole.edges.into_iter().filter(|edge| begins(edge.cells()));
        assert!(map.edges(area).unwrap().eq(edges), "seed {seed}");
        let links = whole.links.into_iter().filter(|link| begins(link.cells()));
        assert!(map.walls(area).unwrap().eq(walls) && map.links(area).unwrap().eq(links), "seed {seed}");
    });
}

#[test]
fn an_absent_unit_is_as_good_as_removed() {
    on_random_maps(|map, _, seed| {
        let (absent, present): (Vec<_>, Vec<_>) = map.units().partition(|(_, unit)| unit.absent);
        let mut without = map.try_clone().unwrap();
        absent.iter().for_each(|&(id, _)| without.remove_unit(id).unwrap());
        let [absent, present] =
            [absent, present].map(|units| Vec::from_iter(units.iter().map(|unit| unit.0)));
        for &id in &present {
            let ask = |map, ignore: &[UnitId]| {
                let (mut searcher, mover) = (Searcher::new(), &Mover::unit(id).ignoring(ignore));
                let targets = [ignore, &present[..1]].concat();
                [
                    Vec::from_iter(searcher.range(map, mover, 9).unwrap().entries()),
                    Vec::from_iter(searcher.threat(map, mover).unwrap().entries()),
                    Vec::from_iter(searcher.approach(map, &Mover::unit(id), &targets).unwrap().entries()),
                ]
            };
            let wanted = ask(&without, &[]);
            assert!(ask(&map, &[]) == wanted && ask(&map, &absent) == wanted, "seed {seed}");
        }
    });
}
