//! Generates the C header and the P/Invoke declarations into `OUT_DIR`.
//! `cargo xtask bindings` copies them to `bindings/`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "generate")]
    generate::all();
}

#[cfg(feature = "generate")]
mod generate {
    use std::path::{Path, PathBuf};

    /// csbindgen does not follow `mod`, and the header keeps this order.
    const SOURCES: [&str; 10] = [
        "src/ffi/constants.rs",
        "src/ffi/types.rs",
        "src/ffi/library.rs",
        "src/ffi/maps.rs",
        "src/ffi/layers.rs",
        "src/ffi/edits.rs",
        "src/ffi/sight.rs",
        "src/ffi/units.rs",
        "src/ffi/queries.rs",
        "src/ffi/geometry.rs",
    ];
    const PREAMBLE: &str = "src/ffi/preamble.h";
    const INLINE: &str = "src/ffi/inline.h";

    pub fn all() {
        for source in SOURCES.iter().chain([&PREAMBLE, &INLINE]) {
            println!("cargo::rerun-if-changed={source}");
        }
        let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
        header(&out.join("tilemarch.h"));
        pinvoke(&out.join("NativeMethods.g.cs"));
    }

    fn header(to: &Path) {
        let preamble = std::fs::read_to_string(PREAMBLE).expect("the header's preamble");
        let inline = std::fs::read_to_string(INLINE).expect("the header's inline functions");
        let config = cbindgen::Config {
            language: cbindgen::Language::C,
            // cbindgen would put the trailer outside a guard of its own.
            header: Some(format!("{preamble}\n#ifndef TILEMARCH_H\n#define TILEMARCH_H")),
            trailer: Some(format!("{}\n#endif  /* TILEMARCH_H */", inline.trim_start())),
            no_includes: true,
            sys_includes: vec!["stddef.h".to_owned(), "stdint.h".to_owned()],
            cpp_compat: true,
            documentation_style: cbindgen::DocumentationStyle::C99,
            line_length: 110,
            ..Default::default()
        };
        SOURCES
            .iter()
            .fold(cbindgen::Builder::new().with_config(config), |builder, source| builder.with_src(source))
            .generate()
            .expect("cbindgen reads src/ffi")
            .write_to_file(to);
    }

    fn pinvoke(to: &Path) {
        SOURCES
            .iter()
            .fold(csbindgen::Builder::default(), |builder, source| builder.input_extern_file(source))
            .csharp_namespace("Tilemarch.Native")
            .csharp_dll_name("tilemarch")
            .csharp_dll_name_if("(UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
            .csharp_use_function_pointer(false)
            .csharp_generate_const_filter(|name| name.starts_with("TILEMARCH_"))
            .generate_csharp_file(to)
            .expect("csbindgen reads src/ffi");
    }
}
