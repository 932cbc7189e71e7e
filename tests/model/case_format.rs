//! How the `answer` example reads a file of cases, and what it prints.

use crate::{case, replay};
use anyhow::Result;
use serde_json::{Value, json};
use std::path::Path;
use tilemarch::ffi::TILEMARCH_KERNELS_FASTEST;

/// The answers to each case of a file that holds `text`.
fn replayed_file(name: &str, text: &str) -> Result<Vec<Value>> {
    let (file, mut printed) = (Path::new(env!("CARGO_TARGET_TMPDIR")).join(name), vec![]);
    std::fs::write(&file, text)?;
    case::for_each(&file, |case| {
        printed.push(replay::answers(case, TILEMARCH_KERNELS_FASTEST)?.into());
        Ok(())
    })?;
    Ok(printed)
}

fn replayed(case: &Value) -> Result<Vec<Value>> {
    replay::answers(&serde_json::from_value(case.clone())?, TILEMARCH_KERNELS_FASTEST)
}

#[test]
fn answers_are_printed_in_full() {
    let route = json!({"ask": "route", "from": [0, 0], "to": [2, 0], "points": 0, "per_turn": 2});
    let path = json!({"ask": "path", "from": [2, 0], "to": [0, 0]});
    let links = json!([[[2, 0], [0, 0], 1], [[2, 0], [0, 0], 2]]);
    let case = json!({"rows": [".2."], "links": links, "queries": [route, {"ask": "prepare"}, path]});
    let moves = json!([[[0, 0]], [[0, 0], [1, 0]], [[1, 0], [2, 0]]]);
    let expected = [
        json!({"outcome": "found", "turns": 3, "cost": 1, "moves": moves}),
        json!({}),
        json!({"outcome": "found", "cost": 1, "path": [[2, 0], [0, 0]]}),
    ];
    assert_eq!(replayed(&case).unwrap(), expected);
}

#[test]
fn the_example_in_the_docs_prints_what_they_say() {
    let blocks = include_str!("../../docs/cases.md").split("```json").skip(1);
    let blocks: Vec<_> = blocks.filter_map(|block| block.split("```").next()).collect();
    let printed = replayed_file("docs.json", blocks[0]).unwrap();
    assert_eq!(printed, [serde_json::from_str::<Value>(blocks[1]).unwrap()]);
}

#[test]
fn a_bad_case_is_refused_with_its_cause() {
    let bad_boards = [
        (json!({"wall": []}), "unknown field `wall`"),
        (json!({"edges": [[[0, 0], [1, 0], 256]]}), "`edges`: invalid value: integer `256`"),
        (json!({"links": [[[0, 0], [1, 0], 1, 256]]}), "`links`: invalid value: integer `256`"),
        (json!({"profile": {"edges": {"0": {}}}}), "`edges`: kind 0 is nothing"),
        (json!({"profile": {"edges": {"2": {"entry": 0}}}}), "an `entry` cannot be 0"),
        (json!({"profile": {"edges": {"2": {"cost": 1}}}}), "`edges`: unknown field `cost`"),
        (json!({"profile": {"pass_only": "?"}}), "`pass_only`: the terrain '?'"),
        (json!({"profile": {"zone_leave_risk": 256}}), "`zone_leave_risk`: invalid value: integer `256`"),
        (json!({"floors": [{"rows": ["."]}]}), "floor 1: `rows`: row 0 has 1 cells"),
        (json!({"floors": [{"rows": [".."], "heights": []}]}), "floor 1: `heights`: 0 rows"),
        (json!({"floors": [{"rows": [".."], "walls": []}]}), "unknown field `walls`"),
        (json!({"floors": vec![json!({"rows": [".."]}); 16]}), "floors"),
        (json!({"storey": 0}), "`storey` cannot be 0"),
        (json!({"eye": 0}), "`eye` cannot be 0"),
        (json!({"eye": 4}), "eye"),
        (json!({"profile": {"headroom": 0}}), "`headroom` cannot be 0"),
        (json!({"units": [{"at": [0, 0], "lob": 0}]}), "unit 0: `lob` cannot be 0"),
        (json!({"units": [{"at": [0, 0], "metric": "taxi"}]}), "unknown variant `taxi`"),
        (json!({"cover": {"terrain": {"w": 1}}}), "`cover`: the terrain 'w'"),
        (json!({"cover": {"edge": {}}}), "unknown field `edge`"),
        (json!({"grid": "hex"}), "unknown variant `hex`"),
        (json!({"profile": {"zone_stop": true}}), "unknown field `zone_stop`"),
        (json!({"profile": {"straight": 0}}), "a weight cannot be 0"),
        (json!({"rows": ["..", "."]}), "row 1 has 1 cells"),
        (json!({"rows": [".x"]}), "the terrain 'x'"),
        (json!({"heights": ["00", "00"]}), "`heights`: 2 rows"),
        (json!({"units": [{"at": [0, 0], "weapon": [64]}]}), "unit 0: the weapon distance 64"),
        (json!({"units": [{"at": [5, 0]}]}), "5"),
        (json!({"heights": [[0, 40000]]}), "`heights`: row 0: invalid value: integer `40000`"),
        (json!({"opaque": "w"}), "`opaque`: the terrain 'w' is in no profile's `costs`"),
        (json!({"profile": {}, "profiles": [{}]}), "either `profile` or `profiles`"),
        (json!({"profiles": [{}, {"costs": {"?": 1}}]}), "profile 1: `costs`: the terrain '?'"),
        (json!({"units": [{"at": [0, 0], "profile": 7}]}), "profile 7"),
        (
            json!({"units": [{"at": [0, 0]}], "queries": [{"ask": "remove_unit", "unit": 0}, {"ask": "attack", "unit": 0}]}),
            "query 1: unit 0 is no longer on the map",
        ),
    ];
    let bad_queries = [
        (json!({"ask": "walk"}), "query 0: `ask` is \"walk\""),
        (json!({"ask": "path", "from": [0, 0]}), "`to` is missing"),
        (json!({"ask": "path", "to": [0, 0]}), "needs one mover"),
        (json!({"ask": "path", "from": [0, 0], "to": [1, 0], "from_range": true}), "needs a `budget`"),
        (json!({"ask": "range", "from": [0, 0], "budget": 1, "nearest": true}), "takes no key `nearest`"),
        (json!({"ask": "range", "from": [0, 0], "budget": "1"}), "`budget`: invalid type"),
        (json!({"ask": "attack", "unit": 0}), "there is no unit 0"),
        (json!({"ask": "threat"}), "either `team` or `unit`"),
        (json!({"ask": "sight", "from": [0, 0], "targets": []}), "either `to` or a unit in `targets`"),
        (json!({"ask": "visible", "from": [0, 0], "radius": 1, "overlay": []}), "takes no key `overlay`"),
        (
            json!({"ask": "range", "from": [0, 0], "overlay": [[[1, 0], "shut"]]}),
            "`overlay`: \"shut\" is not",
        ),
        (
            json!({"ask": "set_edge", "from": [0, 0], "to": [1, 0], "kind": 256}),
            "`kind`: invalid value: integer `256`",
        ),
        (
            json!({"ask": "range", "from": [0, 0], "risks": [[[1, 0], 256]]}),
            "`risks`: invalid value: integer `256`",
        ),
        (json!({"ask": "route", "from": [0, 0], "to": [1, 0], "safest": true}), "takes no key `safest`"),
        (
            json!({"ask": "field", "from": [0, 0], "goals": [[0, 0]], "values": [1, 2]}),
            "`values` has 2, but `goals` has 1",
        ),
        (json!({"ask": "range", "from": [0, 0], "as": {"move": 1}}), "`as` needs a `unit`"),
        (json!({"ask": "range", "unit": 0, "as": {"team": 1}}), "`as`: unknown field `team`"),
        (json!({"ask": "attack", "unit": 0, "as": {"weapon": [64]}}), "`as`: the weapon distance 64"),
        (json!({"ask": "approach", "unit": 0, "targets": "all"}), "not a list of units or \"enemies\""),
        (json!({"ask": "threat", "team": 0, "only": [3]}), "there is no unit 3"),
        (json!({"ask": "range_path", "to": [0, 0]}), "a range with no edit after it"),
        (json!({"ask": "area", "from": [0, 0], "shape": "cone", "distances": [1]}), "`aim` is missing"),
        (
            json!({"ask": "area", "from": [0, 0], "shape": "burst", "aim": [1, 0], "distances": [1]}),
            "a burst takes no `aim`",
        ),
        (
            json!({"ask": "area", "from": [0, 0], "shape": "burst", "distances": [64]}),
            "`distances`: the weapon distance 64",
        ),
        (
            json!({"ask": "sight", "from": [0, 0], "to": [1, 0], "lit_walls": true}),
            "takes no key `lit_walls`",
        ),
        (json!({"ask": "restore"}), "needs an earlier `keep`"),
    ];
    let in_a_case = bad_queries.map(|(query, cause)| (json!({"queries": [query]}), cause));
    for (keys, cause) in bad_boards.into_iter().chain(in_a_case) {
        let mut case = json!({"rows": [".."], "queries": []});
        keys.as_object().unwrap().iter().for_each(|(key, value)| case[key] = value.clone());
        let message = format!("{:#}", replayed(&case).unwrap_err());
        assert!(message.contains(cause), "{case} gave: {message}");
    }
}

#[test]
fn a_named_heuristic_and_a_trace_report_on_the_search() {
    let path = json!({"ask": "path", "from": [0, 0], "to": [1, 0], "heuristic": "manhattan", "trace": true});
    let answer = &replayed(&json!({"rows": [".3"], "queries": [path]})).unwrap()[0];
    assert_eq!(
        (&answer["proven"], &answer["visits"]),
        (&json!(true), &json!([[0, 0, 0, 1, 1], [1, 0, 3, 0, 3]]))
    );
}

fn two_cases() -> [Value; 2] {
    [".2", ".#"].map(|row| json!({"rows": [row], "queries": [{"ask": "range", "from": [0, 0]}]}))
}

/// Line ends, and other marks that an editor leaves.
const WAYS_TO_SAVE: [fn(&str) -> String; 4] = [
    str::to_owned,
    |text| text.replace('\n', "\r"),
    |text| format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n")),
    |text| text.replace("  ", "\t").replace('\n', " \n"),
];

#[test]
fn a_file_reads_the_same_however_it_is_laid_out() {
    let [a, b] = two_cases();
    let both = json!([a, b]);
    let expected =
        [json!([{"cells": [[0, 0, 0, true], [1, 0, 2, true]]}]), json!([{"cells": [[0, 0, 0, true]]}])];
    let layouts = [
        format!("{a}\n\n{b}\n"),
        format!("{a}{b}"),
        format!("{a:#}\n{b:#}"),
        format!("{both}"),
        format!("{both:#}"),
        format!("[{a}]\n[]\n{b:#}"),
    ];
    for text in layouts.iter().flat_map(|layout| WAYS_TO_SAVE.map(|save| save(layout))) {
        assert_eq!(replayed_file("layouts.json", &text).unwrap(), expected, "{text:?}");
    }
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_cause() {
    let [good, _] = two_cases();
    let faults = [
        ("\n".to_owned(), "bad.json holds no case"),
        ("[]".to_owned(), "bad.json holds no case"),
        (format!("{good}\n\n{{\"row\": []}}"), "bad.json:3: unknown field `row`"),
        (
            format!("[\n{good},\n{{\n\"rows\": 5}}]"),
            "bad.json:4: invalid type: integer `5`, expected a sequence at column 9",
        ),
        (
            format!("{good}\n[{{\"rows\": 5}}]"),
            "bad.json:2: invalid type: integer `5`, expected a sequence at column 11",
        ),
        (
            format!("[\n{good},\n{{\"rows\": [\"?\"],\n\"queries\": []}}]"),
            "bad.json:3: `rows`: row 0: the terrain '?'",
        ),
        (format!("[\n{good},\n]"), "bad.json:3: invalid JSON: trailing comma at column 1"),
        (format!("{good}\n{{\"rows\": []\n{good}"), "in the value that begins on line 2"),
        (format!("// a note\n{good}"), "bad.json:1: invalid JSON: expected value at column 1 (\"// a note"),
        (format!("{good}\n“rows”"), "bad.json:2: invalid JSON: expected value at column 1 (\"“rows”"),
        ("{\"rows\": [\n".to_owned(), "invalid JSON: EOF while parsing a list"),
        (format!("{good}\n[[{good}]]"), "bad.json:2: a case must be a JSON object"),
        (format!("{good}\n7"), "bad.json:2: a case must be a JSON object"),
    ];
    for (text, cause) in faults {
        for save in WAYS_TO_SAVE {
            let message = format!("{:#}", replayed_file("bad.json", &save(&text)).unwrap_err());
            assert!(message.contains(cause), "{text} gave: {message}");
        }
    }
}
