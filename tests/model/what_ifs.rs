//! What one query supposes is what the same edit to the map would give.

use crate::dice::{Dice, Rules, seeds};
use crate::judge::{Judge, ask, build, searcher};
use crate::report::draw;
use crate::support::question::{Query, Question, WhatIf};
use crate::support::scene::{Edit, Grid, Scene, Unit, cell};
use crate::worked::scene;
use tilemarch::ffi::*;

/// `suppose` turns a question into one with a supposition, and gives the edits that it stands for.
fn equals_its_edits(suppose: impl Fn(&mut Dice, &Scene, &Question) -> Option<(Question, Vec<Edit>)>) {
    let mut searcher = searcher();
    for mut dice in seeds(600) {
        let rules = dice.pick(&[Rules::Plain, Rules::All]);
        let scene = dice.small_scene(rules);
        let map = build(&scene);
        for drawn in dice.questions(&scene, &Query::ALL, 12, rules) {
            let plain = Question { what_if: WhatIf::default(), any_optimal: false, ..drawn };
            let Some((supposing, edits)) = suppose(&mut dice, &scene, &plain) else { continue };
            let mut edited = map.try_clone().unwrap();
            edits.iter().for_each(|edit| edited.apply(edit).unwrap());
            let [before, supposed, after, real] =
                [(&map, &plain), (&map, &supposing), (&map, &plain), (&edited, &plain)].map(
                    |(map, question)| ask(&mut searcher, map, question).map_err(|refusal| refusal.status),
                );
            assert_eq!(supposed, real, "{supposing:?}\n{}", draw(&scene));
            assert_eq!(before, after, "{supposing:?} outlasted its query\n{}", draw(&scene));
        }
    }
}

#[test]
fn a_what_if_equals_the_same_edit() {
    equals_its_edits(|dice, scene, plain| {
        let key = plain.unit?;
        let mut what_if = dice.what_if(scene, key);
        // These requests use the fields of a weapon for something else, and an area has no mover.
        if matches!(plain.query, Query::Visible | Query::Area) {
            let profile = what_if.profile.filter(|_| plain.query == Query::Visible);
            what_if = WhatIf { at: what_if.at, profile, ..WhatIf::default() };
        }
        let edit = Edit::Unit(key, what_if.applied_to(&scene.units[&key]));
        Some((Question { what_if, ..plain.clone() }, vec![edit]))
    });
}

#[test]
fn ignoring_a_unit_equals_its_absence() {
    equals_its_edits(|dice, scene, plain| {
        let key = dice.key(scene).filter(|&key| Some(key) != plain.unit)?;
        let ignore = [&plain.ignore[..], &[key]].concat();
        let edit = Edit::Unit(key, Unit { absent: true, ..scene.units[&key].clone() });
        Some((Question { ignore, ..plain.clone() }, vec![edit]))
    });
}

#[test]
fn leaving_a_unit_out_of_a_threat_equals_disarming_it() {
    equals_its_edits(|dice, scene, plain| {
        if !matches!(plain.query, Query::Threat | Query::ThreatAt) || plain.only.is_some() {
            return None;
        }
        let (only, rest): (Vec<_>, Vec<_>) = scene.units.keys().partition(|_| dice.percent(50));
        let disarm = |key| Edit::Unit(key, Unit { weapon: Vec::new(), ..scene.units[&key].clone() });
        Some((Question { only: Some(only), ..plain.clone() }, rest.into_iter().map(disarm).collect()))
    });
}

#[test]
fn a_what_if_is_refused_as_the_same_edit_is() {
    let mut board = scene(Grid::Square4, "..../....");
    let absent = Unit { absent: true, ..Unit::new(cell(2, 0), 1) };
    board.units =
        [(0, Unit { size: 2, ..Unit::new(cell(0, 0), 0) }), (1, Unit::new(cell(3, 1), 0)), (2, absent)]
            .into();
    let (map, mut judge) = (build(&board), Judge::new());
    let at = |x, y| WhatIf { at: Some(cell(x, y)), ..WhatIf::default() };
    let examples = [
        (0, at(1, 0), None),
        (0, at(2, 0), Some(TILEMARCH_ERROR_OCCUPIED)),
        (1, at(1, 1), Some(TILEMARCH_ERROR_OCCUPIED)),
        (0, at(0, 1), Some(TILEMARCH_ERROR_OFF_BOARD)),
        (0, WhatIf { profile: Some(1), ..WhatIf::default() }, Some(TILEMARCH_ERROR_UNKNOWN_PROFILE)),
        (2, at(2, 0), Some(TILEMARCH_ERROR_ABSENT_UNIT)),
    ];
    for (key, what_if, status) in examples {
        for (query, ignore) in [(Query::Path, vec![]), (Query::Range, vec![0, 1]), (Query::Threat, vec![])] {
            let question =
                Question { query, unit: Some(key), what_if: what_if.clone(), ignore, ..Question::default() };
            assert_eq!(judge.check(&board, &map, &question).err(), status, "{question:?}");
        }
    }
}
