//! What each release promised. The files in tests/frozen are never edited: if a test here fails,
//! the library has broken a game that shipped.

mod c;

use std::fmt::Write;

const FROZEN: &str = "tests/frozen";
const FROZEN_1_1: &str = "tests/frozen/1.1";

#[test]
fn the_first_game_plays_the_same_battle() {
    assert_eq!(c::run("tests/frozen/game_loop.c", FROZEN), include_str!("frozen/game_loop.txt"));
}

#[test]
fn structs_of_the_first_sizes_work() {
    c::run("tests/frozen/struct_sizes.c", FROZEN);
}

#[test]
fn no_byte_past_a_struct_of_the_first_size_is_touched() {
    c::run("tests/frozen/page_ends.c", FROZEN);
}

/// It loads the map that it saved then. Today's header has inline functions, so it is compiled with that too.
#[test]
fn the_game_of_1_1_plays_the_same_battle() {
    for include in [FROZEN_1_1, c::INCLUDE] {
        assert_eq!(c::run("tests/frozen/1.1/siege.c", include), include_str!("frozen/1.1/siege.txt"));
    }
}

#[test]
fn no_export_constant_or_field_has_changed() {
    assert_eq!(compare_with_today(FROZEN), [32, 106, 84]);
    assert_eq!(compare_with_today(FROZEN_1_1), [49, 157, 140]);
}

/// One program, made from a frozen header, must print the same under it and under today's.
/// Returns how many exports, constants and fields it names.
fn compare_with_today(frozen: &str) -> [usize; 3] {
    let probe = probe(&std::fs::read_to_string(format!("{frozen}/tilemarch.h")).unwrap());
    let then = c::run(c::write("probe_frozen", &probe), frozen);
    let now = c::run(c::write("probe_current", &probe), c::INCLUDE);
    for (then, now) in then.lines().zip(now.lines()) {
        assert_eq!(now, then);
    }
    let count = |kind: &str| now.lines().filter(|line| line.starts_with(kind)).count();
    [count("export"), count("constant"), count("field")]
}

fn probe(header: &str) -> String {
    let (declarations, _inline_functions) = header.split_once("}  // extern \"C\"").unwrap();
    let code: Vec<&str> = declarations.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.join("\n");
    let body = [exports(&code), constants(&code), fields(&code)].concat();
    format!("#include <stddef.h>\n#include <stdio.h>\n#include <tilemarch.h>\nint main(void) {{\n{body}}}\n")
}

/// Declaring a function again does not compile if its type has changed, and naming it does not link if
/// the library lacks it.
fn exports(code: &str) -> String {
    let (_, functions) = code.split_once("#endif // __cplusplus").unwrap();
    let mut probe = String::new();
    for declaration in functions.split_inclusive(';').filter(|text| text.ends_with(';')) {
        let name = last_word(declaration.split('(').next().unwrap());
        writeln!(probe, "{declaration}\nvoid (*volatile at_{name})(void) = (void (*)(void)){name};").unwrap();
        writeln!(probe, r#"printf("export {name} %d\n", at_{name} != NULL);"#).unwrap();
    }
    probe
}

fn constants(code: &str) -> String {
    let defined = code.lines().filter_map(|line| line.strip_prefix("#define ")?.split_once(' '));
    // The version rises as the ABI grows.
    let names = defined.map(|(name, _)| name).filter(|&name| name != "TILEMARCH_ABI_VERSION");
    names.map(|name| format!("printf(\"constant {name} %lld\\n\", (long long){name});\n")).collect()
}

fn fields(code: &str) -> String {
    let mut probe = String::new();
    for definition in code.split("typedef struct ").skip(1) {
        let (name, body) = definition.split('}').next().unwrap().split_once(" {").unwrap();
        writeln!(probe, "static {name} a_{name};").unwrap();
        for declaration in body.trim().split_terminator(';') {
            let field = last_word(declaration);
            let (kind, member) = (declaration.strip_suffix(field).unwrap(), format!("a_{name}.{field}"));
            // The pointer does not compile if the field's type has changed.
            writeln!(probe, "{{ {kind} *at = &{member};").unwrap();
            let offset = format!("(int)((char *)at - (char *)&a_{name})");
            writeln!(probe, r#"printf("field {name}.{field} %d\n", {offset}); }}"#).unwrap();
        }
        if !body.contains("struct_size") {
            writeln!(probe, r#"printf("size {name} %d\n", (int)sizeof({name}));"#).unwrap();
        }
    }
    probe
}

fn last_word(text: &str) -> &str {
    text.rsplit([' ', '*']).next().unwrap()
}
