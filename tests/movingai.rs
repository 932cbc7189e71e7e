//! The reader and the length check of the `movingai` example, on tiny files.

#[path = "../examples/movingai/check.rs"]
mod check;
#[path = "../examples/movingai/files.rs"]
mod files;
#[path = "../examples/movingai/folder.rs"]
mod folder;

use std::path::PathBuf;

const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n.GST\n.W..\n....\n";
const SCENARIOS: &str = "version 1\n0\ta.map\t4\t3\t0\t0\t2\t2\t4\n0\ta.map\t4\t3\t2\t1\t3\t2\t1.41421\n";

fn saved(name: &str, text: &str) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, text).unwrap();
    path
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let ways: [fn(&str) -> String; 6] = [
        str::to_owned,
        |text| text.replace('\n', "\r"),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        |text| text.replace('\n', " \n\n"),
        |text| text.replace('\t', "  ").replace("a.map", "my maps/a.map"),
        |text| text.trim_end().replace("version 1", "version 1.0"),
    ];
    for save in ways {
        let terrain = files::read_map(&saved("ways.map", &save(MAP))).unwrap();
        let blocked: Vec<_> = (0..terrain.open.len()).filter(|&index| !terrain.open[index]).collect();
        assert_eq!((terrain.width, terrain.height, blocked), (4, 3, vec![3, 5]));
        let scenarios = files::read_scenarios(&saved("ways.scen", &save(SCENARIOS)), &terrain).unwrap();
        let read: Vec<_> =
            scenarios.iter().map(|one| (one.start, one.goal, (one.length * 100.0) as i32)).collect();
        assert_eq!(read, [((0, 0), (2, 2), 400), ((2, 1), (3, 2), 141)]);
    }
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_cause() {
    let terrain = files::read_map(&saved("good.map", MAP)).unwrap();
    let refusal = |clean: &str, from, to| {
        let path = saved("bad", &clean.replacen(from, to, 1));
        let error = if clean == MAP {
            files::read_map(&path).err()
        } else {
            files::read_scenarios(&path, &terrain).err()
        };
        format!("{:#}", error.expect("it must be refused"))
    };
    let faults = [
        (MAP, "width 4", "width four", "line 3: the width cannot be \"four\""),
        (MAP, "height 3\n", "", "`height N` is missing"),
        (MAP, ".W..", ".W.", "line 6: 3 cells, but the width is 4"),
        (MAP, ".W..", ".#..", "line 6: '#'"),
        (MAP, "....\n", "", "2 rows, but the height is 3"),
        (SCENARIOS, "version 1\n", "", "line 1: expected `version 1`"),
        (SCENARIOS, "\t4\n", "\n", "line 2: expected bucket"),
        (SCENARIOS, "\t4\n", "\t4\t7\n", "line 2: expected bucket"),
        (SCENARIOS, "1.41421", "1,41421", "line 3: the length cannot be \"1,41421\""),
        (
            SCENARIOS,
            "\t4\t3\t2",
            "\t3\t4\t2",
            "line 3: the scenario is for a map of 3 x 4, but the map is 4 x 3",
        ),
        (SCENARIOS, "\t3\t0\t0", "\t3\t-1\t0", "line 2: the start (-1, 0) is off the map"),
        (SCENARIOS, "\t2\t2\t4", "\t2\t3\t4", "line 2: the goal (2, 3) is off the map"),
    ];
    for (clean, from, to, cause) in faults {
        let message = refusal(clean, from, to);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_wrong_length_is_a_miss_in_each_of_the_four_modes() {
    let terrain = files::read_map(&saved("check.map", MAP)).unwrap();
    let mut scenarios = files::read_scenarios(&saved("check.scen", SCENARIOS), &terrain).unwrap();
    assert_eq!(check::misses(&terrain, &scenarios).unwrap(), [""; 0]);
    scenarios[0].length = 3.99;
    scenarios[1].goal = (3, 0);
    let misses = check::misses(&terrain, &scenarios).unwrap();
    assert_eq!(misses.len(), 8);
    assert!(misses[0].ends_with("published 3.99, found 4.00000") && misses[4].ends_with("GoalImpassable"));
}

#[test]
fn no_file_of_a_folder_is_passed_over_in_silence() {
    let maps = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("maps");
    std::fs::create_dir_all(&maps).unwrap();
    let [a, a_scenarios, b, b_scenarios, stray] =
        ["a.map", "a.map.SCEN", "B.MAP", "B.map.scen", "c.map.scen"]
            .map(|name| saved(&format!("maps/{name}"), ""));
    let contents = folder::list(&maps).unwrap();
    assert_eq!(contents.pairs, [(b, b_scenarios.clone()), (a, a_scenarios)]);
    assert_eq!(contents.skipped, [stray].into());

    std::fs::remove_file(b_scenarios).unwrap();
    let message = folder::list(&maps).err().expect("a map needs its scenarios").to_string();
    assert!(message.ends_with("B.MAP.scen is missing"), "{message}");
}
