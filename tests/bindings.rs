//! The committed bindings are what the generators make today, and Rust, C and C# agree on the ABI.
//! The generators can drop or miscompute an item without a word, so each language is read for itself.

mod c;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::mem::offset_of;
use syn::{Expr, ExprLit, Field, FnArg, Item, ItemConst, ItemFn, Lit, Pat, PatType, ReturnType, Type};
use tilemarch::ffi::*;

const HEADER: &str = include_str!("../bindings/c/include/tilemarch.h");
const PINVOKE: &str = include_str!("../bindings/unity/Runtime/Core/NativeMethods.g.cs");

/// Each primitive in Rust, C and C#, with its size.
const PRIMITIVES: [(&str, &str, &str, usize); 7] = [
    ("u8", "uint8_t", "byte", 1),
    ("c_char", "char", "byte", 1),
    ("i16", "int16_t", "short", 2),
    ("u16", "uint16_t", "ushort", 2),
    ("i32", "int32_t", "int", 4),
    ("u32", "uint32_t", "uint", 4),
    ("u64", "uint64_t", "ulong", 8),
];

enum RustType {
    Named(String),
    Pointer { mutable: bool, target: Box<RustType> },
}

/// Names with their Rust types: the fields of a struct, or a function's result and then its parameters.
type Members = Vec<(String, RustType)>;

/// A struct's size, and its fields' offsets.
type Layout = (usize, Vec<(&'static str, usize)>);

/// The structs as rustc lays them out.
fn layouts() -> BTreeMap<&'static str, Layout> {
    macro_rules! measure {
        ($($name:ident: $($field:ident)+;)+) => {
            [$((
                stringify!($name),
                (size_of::<$name>(), vec![$((stringify!($field), offset_of!($name, $field))),+]),
            )),+]
        };
    }
    BTreeMap::from(measure! {
        TilemarchMap: id;
        TilemarchSearcher: id;
        TilemarchCell: x y;
        TilemarchArea: x y width height;
        TilemarchBoard: struct_size grid area floors storey;
        TilemarchSight: struct_size flags eye opaque_edge_count terrain_cover_count edge_cover_count
            opaque_edges terrain_cover edge_cover;
        TilemarchProfile: struct_size flags straight diagonal corners climb drop climb_cost zone_leave_cost
            cost_count costs zone_leave_risk edge_count exhausting_count pass_only_count risk_count headroom
            edges exhausting pass_only risks;
        TilemarchCrossing: kind extra entry flags;
        TilemarchUnit: struct_size flags cell weapon team profile move_points size metric up down lob;
        TilemarchWall: from to flags;
        TilemarchEdge: from to kind flags;
        TilemarchLink: from to cost flags;
        TilemarchOverlayCell: cell extra closed;
        TilemarchRequest: struct_size query flags unit start profile team goal budget per_turn radius
            heuristic ignore_count overlay_count target_count cell_count ignore overlay targets cells
            move_points weapon_low weapon_high weapon_flags_on weapon_flags_off only_count only
            risk_count value_count risk_cells risks values metric up down lob shape reserved aim;
        TilemarchBuffers: struct_size capacity cells values marks next units risks;
        TilemarchResult: struct_size status outcome count offset cost remaining turns reason step unit proven
            kernel visited risk reserved;
        TilemarchVisit: cell g h f;
    })
}

#[cfg(feature = "generate")]
#[test]
fn committed_bindings_are_not_stale() {
    let header = include_str!(concat!(env!("OUT_DIR"), "/tilemarch.h"));
    let pinvoke = include_str!(concat!(env!("OUT_DIR"), "/NativeMethods.g.cs"));
    assert!(HEADER.lines().eq(header.lines()), "the header is stale: run `cargo xtask bindings`");
    assert!(PINVOKE.lines().eq(pinvoke.lines()), "NativeMethods.g.cs is stale: run `cargo xtask bindings`");
}

#[test]
fn c_has_the_same_exports() {
    let declared =
        generated().lines().filter(|line| !line.trim_start().starts_with("//")).filter_map(|line| {
            let (name, _) = line[line.find("tilemarch_")?..].split_once('(')?;
            Some(name.to_owned())
        });
    assert_eq!(declared.collect::<BTreeSet<_>>(), exports().into_keys().collect());

    // Each line compiles only if the types match, and links only if the library exports the name.
    let lines = exports().into_iter().map(|(name, members)| {
        let types: Vec<String> = members.iter().map(|(_, kind)| c_type(kind)).collect();
        let parameters = if types.len() == 1 { "void".to_owned() } else { types[1..].join(", ") };
        format!(r#"{{ {} (*volatile f)({parameters}) = {name}; printf("%d", f != NULL); }}"#, types[0])
    });
    assert_eq!(run_c("bindings_exports", lines), "1".repeat(exports().len()));
}

#[test]
fn csharp_has_the_same_exports() {
    let expected = exports().into_iter().map(|(name, members)| {
        let parameters = csharp_members(&members[1..]).join(", ");
        format!("{} {name}({parameters})", csharp_type(&members[0].1))
    });
    assert_eq!(csharp_declarations("internal static extern "), expected.collect());
}

#[test]
fn constants_have_the_same_values() {
    let constants = constants();
    let max_side = constants.iter().find(|constant| constant.0 == "TILEMARCH_MAX_SIDE");
    assert_eq!(max_side.map(|constant| constant.2), Some(TILEMARCH_MAX_SIDE.into()));

    let in_c = generated().lines().filter_map(|line| line.strip_prefix("#define "));
    let in_c: BTreeSet<String> = in_c.filter(|&line| line != "TILEMARCH_H").map(str::to_owned).collect();
    assert_eq!(in_c, constants.iter().map(|(name, _, value)| format!("{name} {value}")).collect());
    let expected = |(name, kind, value)| format!("{} {name} = {value}", csharp_type(&kind));
    assert_eq!(csharp_declarations("internal const "), constants.into_iter().map(expected).collect());
}

#[test]
fn structs_have_no_implicit_padding() {
    let (layouts, structs) = (layouts(), structs());
    assert!(structs.keys().eq(layouts.keys()), "list every struct in `layouts`");
    for (name, fields) in &structs {
        let mut packed = (0, Vec::new());
        for (field, kind) in fields {
            packed.1.push((field.as_str(), packed.0));
            packed.0 += match kind {
                RustType::Pointer { .. } => size_of::<usize>(),
                RustType::Named(name) => {
                    primitive(name).map_or_else(|| layouts[name.as_str()].0, |names| names.3)
                }
            };
        }
        assert_eq!(layouts[name.as_str()], packed, "{name}");
    }
}

#[test]
fn c_has_the_same_structs() {
    assert_eq!(HEADER.matches("typedef struct ").count(), layouts().len());
    let mut facts = Vec::new();
    for (name, (size, offsets)) in layouts() {
        facts.push((format!("sizeof({name})"), size));
        facts.extend(offsets.iter().map(|(field, offset)| (format!("offsetof({name}, {field})"), *offset)));
    }
    let lines = facts.iter().map(|(fact, _)| format!(r#"printf("{fact} %d\n", (int){fact});"#));
    let expected: Vec<String> = facts.iter().map(|(fact, value)| format!("{fact} {value}")).collect();
    assert_eq!(run_c("bindings_structs", lines).lines().collect::<Vec<_>>(), expected);
}

/// The C# tests check that both runtimes lay these declarations out without padding too.
#[test]
fn csharp_has_the_same_structs() {
    let declared = PINVOKE.split("[StructLayout(LayoutKind.Sequential)]").skip(1).map(|text| {
        let name = text.split_once(" struct ").unwrap().1.lines().next().unwrap().to_owned();
        let fields = text.lines().filter_map(|line| line.trim().strip_prefix("public ")?.strip_suffix(';'));
        (name, fields.map(str::to_owned).collect::<Vec<_>>())
    });
    let expected = structs().into_iter().map(|(name, fields)| (name, csharp_members(&fields)));
    assert_eq!(declared.collect::<BTreeMap<_, _>>(), expected.collect());
}

/// The header up to its inline functions, which the C clients test.
fn generated() -> &'static str {
    HEADER.split_once(include_str!("../src/ffi/inline.h").lines().nth(1).unwrap()).unwrap().0
}

/// The items of every file of `src/ffi`, whether or not build.rs lists it.
fn rust_items() -> impl Iterator<Item = Item> {
    let files = fs::read_dir("src/ffi").unwrap().map(|entry| entry.unwrap().path());
    let sources = files.filter(|path| path.extension().is_some_and(|extension| extension == "rs"));
    sources.flat_map(|path| syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap().items)
}

fn exports() -> BTreeMap<String, Members> {
    let parameter = |input: &FnArg| match input {
        FnArg::Typed(PatType { pat, ty, .. }) => match &**pat {
            Pat::Ident(name) => (name.ident.to_string(), rust_type(ty)),
            _ => panic!("an export's parameter must be a plain name"),
        },
        FnArg::Receiver(_) => panic!("an export has no receiver"),
    };
    let export = |item| match item {
        Item::Fn(ItemFn { sig, .. }) if sig.abi.is_some() => {
            let ReturnType::Type(_, result) = &sig.output else { panic!("{} returns nothing", sig.ident) };
            let members = [("result".to_owned(), rust_type(result))].into_iter();
            Some((sig.ident.to_string(), members.chain(sig.inputs.iter().map(parameter)).collect()))
        }
        _ => None,
    };
    rust_items().filter_map(export).collect()
}

fn structs() -> BTreeMap<String, Members> {
    let member = |field: &Field| (field.ident.as_ref().unwrap().to_string(), rust_type(&field.ty));
    let definition = |item| match item {
        Item::Struct(item) if item.ident.to_string().starts_with("Tilemarch") => {
            Some((item.ident.to_string(), item.fields.iter().map(member).collect()))
        }
        _ => None,
    };
    rust_items().filter_map(definition).collect()
}

/// The name, the type and the value of each.
fn constants() -> Vec<(String, RustType, u64)> {
    let constant = |item| match item {
        Item::Const(ItemConst { ident, ty, expr, .. }) if ident.to_string().starts_with("TILEMARCH_") => {
            let Expr::Lit(ExprLit { lit: Lit::Int(value), .. }) = *expr else {
                panic!("{ident} must be a plain literal")
            };
            Some((ident.to_string(), rust_type(&ty), value.base10_parse().unwrap()))
        }
        _ => None,
    };
    rust_items().filter_map(constant).collect()
}

fn rust_type(kind: &Type) -> RustType {
    match kind {
        Type::Ptr(pointer) => RustType::Pointer {
            mutable: pointer.mutability.is_some(),
            target: rust_type(&pointer.elem).into(),
        },
        Type::Path(name) => RustType::Named(name.path.require_ident().unwrap().to_string()),
        _ => panic!("the ABI has only named types and pointers"),
    }
}

fn primitive(rust: &str) -> Option<(&'static str, &'static str, &'static str, usize)> {
    PRIMITIVES.into_iter().find(|names| names.0 == rust)
}

fn c_type(rust: &RustType) -> String {
    match rust {
        RustType::Pointer { mutable: false, target } => format!("const {} *", c_type(target)),
        RustType::Pointer { mutable: true, target } => format!("{} *", c_type(target)),
        RustType::Named(name) => primitive(name).map_or(name.as_str(), |names| names.1).to_owned(),
    }
}

fn csharp_type(rust: &RustType) -> String {
    match rust {
        RustType::Pointer { target, .. } => format!("{}*", csharp_type(target)),
        RustType::Named(name) => primitive(name).map_or(name.as_str(), |names| names.2).to_owned(),
    }
}

fn csharp_members(members: &[(String, RustType)]) -> Vec<String> {
    members.iter().map(|(name, kind)| format!("{} {name}", csharp_type(kind))).collect()
}

fn csharp_declarations(modifiers: &str) -> BTreeSet<String> {
    let lines = PINVOKE.lines().filter_map(|line| line.trim().strip_prefix(modifiers)?.strip_suffix(';'));
    lines.map(str::to_owned).collect()
}

fn run_c(name: &str, statements: impl Iterator<Item = String>) -> String {
    let body = statements.collect::<Vec<_>>().join("\n");
    let includes = "#include <stddef.h>\n#include <stdio.h>\n#include <tilemarch.h>";
    c::run(c::write(name, &format!("{includes}\nint main(void) {{\n{body}\n}}\n")), c::INCLUDE)
}
