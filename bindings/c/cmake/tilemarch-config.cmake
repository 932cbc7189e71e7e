# find_package(tilemarch) for the SDK. Gives tilemarch::static and, but for iOS and Web, tilemarch::shared.

if(TARGET tilemarch::static)
  return()
endif()

string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" _tilemarch_platform)
string(REGEX REPLACE "(x86_64|amd64)$" "x64" _tilemarch_platform "${_tilemarch_platform}")
string(REPLACE "aarch64" "arm64" _tilemarch_platform "${_tilemarch_platform}")
set(_tilemarch_kinds static shared)
if(EMSCRIPTEN)
  set(_tilemarch_platform web)
  set(_tilemarch_kinds static)
elseif(IOS)
  set(_tilemarch_platform ios)
  set(_tilemarch_kinds static)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Darwin")
  set(_tilemarch_platform macos)
elseif(_tilemarch_platform MATCHES "^android-armv7")
  set(_tilemarch_platform android-armv7)
elseif(CMAKE_SIZEOF_VOID_P EQUAL 4)
  string(APPEND _tilemarch_platform " in 32-bit mode")
endif()

get_filename_component(_tilemarch_sdk "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
if(NOT IS_DIRECTORY "${_tilemarch_sdk}/lib/${_tilemarch_platform}")
  set(tilemarch_FOUND FALSE)
  set(tilemarch_NOT_FOUND_MESSAGE
    "${_tilemarch_sdk}/lib has no libraries for ${_tilemarch_platform}. Use an SDK made by "
    "`cargo xtask dist --all`, or build from source with FetchContent.")
  string(CONCAT tilemarch_NOT_FOUND_MESSAGE ${tilemarch_NOT_FOUND_MESSAGE})
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/tilemarch-import.cmake")
foreach(_tilemarch_kind IN LISTS _tilemarch_kinds)
  _tilemarch_import(${_tilemarch_kind} "${_tilemarch_sdk}/lib/${_tilemarch_platform}" "${_tilemarch_sdk}/include")
endforeach()
