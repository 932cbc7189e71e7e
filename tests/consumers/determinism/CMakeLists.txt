# The target `check` runs the determinism client against each of the SDK's libraries for one platform.
# EMULATOR is what runs that platform's programs, if this machine cannot.
# SECOND_PLUGIN is a shared build of ../second_plugin, to run as well. THREADS makes a Web build with threads.

cmake_minimum_required(VERSION 3.21)
project(determinism C)
find_package(tilemarch REQUIRED)

add_custom_target(check)
function(add_check name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_custom_target(run_${name}
    COMMAND ${CMAKE_COMMAND} -E echo "${name}:"
    COMMAND ${EMULATOR} $<TARGET_FILE:${name}>
    DEPENDS ${name} VERBATIM)
  add_dependencies(check run_${name})
endfunction()

if(EMSCRIPTEN)
  # An optimized link hands the library's list of features to wasm-opt.
  add_link_options(-O2 -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME)
endif()
if(THREADS)
  add_compile_options(-pthread)
  add_link_options(-pthread -sPROXY_TO_PTHREAD -Wno-pthreads-mem-growth)
  add_check(threads ../../../bindings/c/examples/threads.c tilemarch::static)
endif()

add_check(static ../../c/determinism.c tilemarch::static)
if(NOT EMSCRIPTEN)
  add_check(shared ../../c/determinism.c tilemarch::shared)
endif()
if(SECOND_PLUGIN)
  add_check(unwinding ../second_plugin/game.c tilemarch::static "${SECOND_PLUGIN}")
endif()

if(WIN32)
  add_custom_command(TARGET shared POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_RUNTIME_DLLS:shared> $<TARGET_FILE_DIR:shared>)
endif()
