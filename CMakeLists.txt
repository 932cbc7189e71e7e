# For FetchContent and add_subdirectory: builds the library with cargo, always optimized, and gives
# tilemarch::shared and tilemarch::static.

cmake_minimum_required(VERSION 3.21)
file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(tilemarch VERSION ${version} LANGUAGES C)

set(TILEMARCH_RUST_TARGET "" CACHE STRING "The Rust target to build for, if not this machine's")
find_program(TILEMARCH_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin")
if(NOT TILEMARCH_CARGO)
  message(FATAL_ERROR "Building Tilemarch needs Rust 1.93 or later. Install it, or use the SDK with find_package.")
endif()
if(CMAKE_CROSSCOMPILING AND NOT TILEMARCH_RUST_TARGET)
  message(FATAL_ERROR "To cross-compile Tilemarch, set TILEMARCH_RUST_TARGET, such as aarch64-unknown-linux-gnu.")
endif()

set(cargo_folder "${PROJECT_BINARY_DIR}/cargo")
set(cargo_options --release --locked --lib --no-default-features --target-dir "${cargo_folder}")
set(libraries "${cargo_folder}/release")
set(rustc_options "")
if(TILEMARCH_RUST_TARGET)
  list(APPEND cargo_options --target ${TILEMARCH_RUST_TARGET})
  list(APPEND rustc_options "-Clinker=${CMAKE_C_COMPILER}")
  set(libraries "${cargo_folder}/${TILEMARCH_RUST_TARGET}/release")
endif()
# Without a name of its own, the library would be looked for at its path in the build folder.
if(APPLE)
  list(APPEND rustc_options -Clink-arg=-Wl,-install_name,@rpath/libtilemarch.dylib)
elseif(NOT WIN32)
  list(APPEND rustc_options -Clink-arg=-Wl,-soname,libtilemarch.so)
endif()

include(bindings/c/cmake/tilemarch-import.cmake)
_tilemarch_import(shared "${libraries}" "${PROJECT_SOURCE_DIR}/bindings/c/include")
_tilemarch_import(static "${libraries}" "${PROJECT_SOURCE_DIR}/bindings/c/include")
get_property(shared_file TARGET tilemarch::shared PROPERTY IMPORTED_LOCATION)
get_property(import_file TARGET tilemarch::shared PROPERTY IMPORTED_IMPLIB)
get_property(static_file TARGET tilemarch::static PROPERTY IMPORTED_LOCATION)

add_custom_target(tilemarch_cargo ALL
  COMMAND "${TILEMARCH_CARGO}" rustc ${cargo_options} --crate-type cdylib,staticlib -- ${rustc_options}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  BYPRODUCTS "${shared_file}" "${static_file}" ${import_file}
  USES_TERMINAL VERBATIM)
add_dependencies(tilemarch::shared tilemarch_cargo)
add_dependencies(tilemarch::static tilemarch_cargo)
