//! Maps that were edited, prepared, copied or built in another order answer as their scene says.

use crate::dice::{Dice, Rules, seeds};
use crate::judge::{Judge, build, searcher};
use crate::kernels::uniform_scene;
use crate::support::native::Map;
use crate::support::question::{Query, Question};
use crate::support::scene::{Area, Edit, Grid, Scene, Unit};
use tilemarch::ffi::*;

pub fn apply(edit: &Edit, scene: &mut Scene, map: &mut Map) {
    map.apply(edit).unwrap_or_else(|refusal| panic!("{edit:?}: {refusal}"));
    scene.apply(edit);
}

pub fn prepare(dice: &mut Dice, scene: &Scene, map: &mut Map) {
    let profile = dice.profile_number(scene);
    if dice.percent(30) {
        let mut clone = map.try_clone().unwrap();
        clone.apply(&Edit::Prepare(profile)).unwrap();
        map.adopt_preparation(profile, &clone).unwrap();
    } else {
        map.apply(&Edit::Prepare(profile)).unwrap();
    }
    assert_eq!(map.preparation(profile).unwrap(), TILEMARCH_PREPARATION_READY);
}

#[test]
fn each_edit_is_seen_by_the_next_query() {
    let mut judge = Judge::new();
    for mut dice in seeds(400) {
        let rules = dice.pick(&[Rules::Plain, Rules::All]);
        let mut scene = dice.small_scene(Rules::Plain);
        let mut map = build(&scene);
        for _ in 0..20 {
            if dice.percent(10) {
                prepare(&mut dice, &scene, &mut map);
            }
            apply(&dice.edit(&scene, rules), &mut scene, &mut map);
            let queries = if dice.percent(70) { &Query::ALL[..2] } else { &Query::ALL };
            judge.check_all(&scene, &map, &dice.questions(&scene, queries, 1, rules));
        }
    }
}

#[test]
fn edited_rebuilt_cloned_copied_and_loaded_maps_agree() {
    let (mut judge, mut searcher) = (Judge::new(), searcher());
    let mut reused: Option<Map> = None;
    for mut dice in seeds(180) {
        let rules = dice.pick(&[Rules::Plain, Rules::Plain, Rules::All]);
        let (width, height) = (dice.pick(&[5, 20, 32, 33, 66]), dice.pick(&[5, 20, 32, 33]));
        let mut scene = dice.scene(width, height, rules);
        let mut edited = build(&scene);
        for _ in 0..dice.roll(0..=40) {
            if dice.percent(3) {
                prepare(&mut dice, &scene, &mut edited);
            }
            apply(&dice.edit(&scene, rules), &mut scene, &mut edited);
        }
        let mut edits = scene.edits();
        dice.shuffle(&mut edits);
        edits.sort_by_key(|edit| !matches!(edit, Edit::Profile(..)));
        let rebuilt = Map::from_edits(&scene, &edits).unwrap();
        let (clone, loaded) = (edited.try_clone().unwrap(), edited.reloaded().unwrap());
        let copy = reused.get_or_insert_with(|| build(&dice.small_scene(Rules::All)));
        copy.copy_from(&edited).unwrap();

        let questions = dice.questions(
            &scene,
            &[&Query::ALL[..2], &Query::ALL[..2], &Query::ALL[3..]].concat(),
            10,
            rules,
        );
        judge.check_kernels(&scene, &edited, &questions);
        for mut question in questions {
            question.any_optimal = false;
            let replies = [&rebuilt, &edited, &clone, copy, &loaded]
                .map(|map| searcher.ask(map, &question).map_err(|refusal| refusal.status));
            assert!(replies.iter().all(|reply| *reply == replies[0]), "{question:?}\n{replies:#?}");
        }

        // A copy can be edited in its turn, and its source does not change with it.
        let mut changed = scene.clone();
        (0..5).for_each(|_| apply(&dice.edit(&changed, rules), &mut changed, copy));
        judge.check_all(&changed, copy, &dice.questions(&changed, &Query::ALL[..2], 2, rules));
        judge.check_all(&scene, &edited, &dice.questions(&scene, &Query::ALL[..2], 1, rules));
    }
}

#[test]
fn edits_between_preparations_never_give_a_wrong_path() {
    let mut judge = Judge::new();
    for mut dice in seeds(45) {
        let rules = dice.pick(&[Rules::Plain, Rules::Plain, Rules::All]);
        let (width, height) = (dice.roll(33..=60), dice.roll(33..=45));
        let uniform = dice.percent(50);
        let mut scene = if uniform { uniform_scene(&mut dice) } else { dice.scene(width, height, rules) };
        let mut map = build(&scene);
        for round in 0..8 {
            if round == 0 || dice.percent(40) {
                prepare(&mut dice, &scene, &mut map);
            }
            let edit = if uniform && dice.percent(60) {
                // Opening or closing cells keeps the board one that jump search takes.
                let patch = dice.patch(scene.area, 12);
                Edit::Terrain(patch, vec![dice.pick(&[0, 1]); patch.cells().count()])
            } else {
                dice.edit(&scene, rules)
            };
            apply(&edit, &mut scene, &mut map);
            let mut questions = dice.questions(&scene, &[Query::Path], 8, rules);
            questions.iter_mut().for_each(|question| question.any_optimal = dice.percent(50));
            judge.check_all(&scene, &map, &questions[..1]);
            judge.check_kernels(&scene, &map, &questions);
        }
    }
    judge.assert_ran(TILEMARCH_KERNEL_JUMP, &[Query::Path]);
    judge.assert_ran(TILEMARCH_KERNEL_BUCKETS, &[Query::Path]);
}

#[test]
fn jump_search_sees_a_door_open_and_close() {
    let mut judge = Judge::new();
    for mut dice in seeds(20) {
        let mut scene = dice.empty(Grid::Square8, 40, 40);
        let mut map = build(&scene);
        let corner = scene.area.origin;
        apply(
            &Edit::Terrain(Area { origin: corner.offset(20, 0), width: 1, height: 40 }, vec![0; 40]),
            &mut scene,
            &mut map,
        );
        let (start, goal) = (corner.offset(3, dice.roll(0..=39)), corner.offset(36, dice.roll(0..=39)));
        let across = [Question { start, goal, any_optimal: true, ..Question::default() }];
        let door = Area::square(corner.offset(20, dice.roll(0..=39)), 1);
        for terrain in [0, 1, 0] {
            apply(&Edit::Terrain(door, vec![terrain]), &mut scene, &mut map);
            judge.check_all(&scene, &map, &across);
        }
    }
    judge.assert_ran(TILEMARCH_KERNEL_JUMP, &[Query::Path]);
}

#[test]
fn a_prepared_jump_search_goes_round_what_is_put_on_its_path() {
    let (mut judge, mut lost) = (Judge::new(), 0);
    for mut dice in seeds(40) {
        let mut scene = dice.empty(Grid::Square8, 48, 48);
        scene.terrain.fill_with(|| u16::from(!dice.percent(3)));
        let (start, goal) = (scene.area.origin.offset(1, 2), scene.area.origin.offset(46, dice.roll(0..=47)));
        [start, goal].iter().for_each(|&end| scene.apply(&Edit::Terrain(Area::square(end, 1), vec![1])));
        let mut map = build(&scene);
        map.apply(&Edit::Prepare(0)).unwrap();
        let across = [Question { start, goal, any_optimal: true, ..Question::default() }];
        for id in 0..6 {
            let path = searcher().ask(&map, &across[0]).unwrap().cells();
            let on_the_way = path[dice.roll(5..=40) as usize];
            let obstacle = if id < 3 {
                Edit::Unit(id, Unit::new(on_the_way, 1))
            } else {
                Edit::Terrain(Area::square(on_the_way, 1), vec![0])
            };
            apply(&obstacle, &mut scene, &mut map);
            judge.check_all(&scene, &map, &across);
            let is_ready = map.preparation(0).unwrap() == TILEMARCH_PREPARATION_READY;
            assert!(is_ready || id >= 3, "a unit needs no repair");
        }
        lost += u32::from(map.preparation(0).unwrap() == TILEMARCH_PREPARATION_STALE);
    }
    // A repair may run out of room, and the preparation then says so.
    assert!(lost * 20 <= seeds(40).count() as u32 + 20, "closed cells made {lost} preparations stale");
    judge.assert_ran(TILEMARCH_KERNEL_JUMP, &[Query::Path]);
}

#[test]
fn a_preparation_outlives_moves_and_a_cheaper_cell_but_not_its_profile() {
    for mut dice in seeds(20) {
        let mut scene = uniform_scene(&mut dice);
        let hole = Area::square(dice.cell(scene.area), 1);
        scene.apply(&Edit::Terrain(hole, vec![0]));
        let mut map = build(&scene);
        assert_eq!(map.preparation(0).unwrap(), TILEMARCH_PREPARATION_NONE);
        prepare(&mut dice, &scene, &mut map);
        for _ in 0..30 {
            if let edit @ (Edit::Unit(..) | Edit::MoveUnit(..) | Edit::RemoveUnit(_)) =
                dice.edit(&scene, Rules::Plain)
            {
                apply(&edit, &mut scene, &mut map);
            }
        }
        assert_eq!(map.preparation(0).unwrap(), TILEMARCH_PREPARATION_READY);
        apply(&Edit::Terrain(hole, vec![1]), &mut scene, &mut map);
        assert_eq!(map.preparation(0).unwrap(), TILEMARCH_PREPARATION_READY);
        let mut profile = scene.profiles[&0].clone();
        profile.zone_stops ^= true;
        apply(&Edit::Profile(0, profile), &mut scene, &mut map);
        assert_eq!(map.preparation(0).unwrap(), TILEMARCH_PREPARATION_STALE);
    }
}
