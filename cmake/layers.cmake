# Each source folder is one target, named after its path: core/table is core_table.

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Wno-missing-field-initializers)
# GCC 12 reports these inside the standard library's own strings, optionals and vectors.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized;-Wno-stringop-overflow;-Wno-array-bounds>")
# Later ones take any reference that was found by a temporary name for a dangling one.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  add_compile_options(-Wno-dangling-reference)
endif()
# Clang reports a deprecated call inside libstdc++ 12's own stable_sort.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# Fused multiply-adds round differently, and a result must not depend on which vector code is chosen.
add_compile_options(-ffp-contract=off -fno-math-errno)
# At -O2 GCC vectorises no loop of unknown length, and none with comparisons that might trap.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=cheap;-fno-trapping-math>")
# Qt needs position-independent code, and a precompiled header needs one setting for libraries and programs.
add_compile_options(-fPIC -fno-semantic-interposition)
include_directories(${PROJECT_SOURCE_DIR})
link_libraries(fmt::fmt nlohmann_json::nlohmann_json)

set(ASSAY_STANDARD_HEADERS <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <numeric> <optional>
    <ranges> <set> <span> <string> <unordered_map> <variant> <vector> <fmt/format.h> <nlohmann/json.hpp>)

# A target that exists only so that others can reuse its precompiled header.
function(assay_precompiled name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;USES")
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PUBLIC ${arg_USES})
  target_precompile_headers(${name} PRIVATE ${ASSAY_STANDARD_HEADERS} ${arg_HEADERS})
  set_target_properties(${name} PROPERTIES AUTOMOC OFF)
endfunction()

# assay_layer(FOLDER [ON layers...] [USES libraries...])
# The folder may include only the layers that it stands on, directly or not; any other include fails the build.
function(assay_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ON;USES")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME top)
  set(target ${top}_${folder})
  set(allowed ${target})
  foreach(layer IN LISTS arg_ON)
    get_target_property(below ${layer} ASSAY_LAYERS)
    list(APPEND allowed ${below})
  endforeach()
  list(REMOVE_DUPLICATES allowed)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  add_custom_command(OUTPUT ${target}.layering DEPENDS ${sources} VERBATIM COMMENT "Checking the includes of ${top}/${folder}"
    COMMAND ${CMAKE_COMMAND} "-DALLOWED=${allowed}" "-DSOURCES=${sources}" -P ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake
    COMMAND ${CMAKE_COMMAND} -E touch ${target}.layering)

  add_library(${target} STATIC ${sources} ${target}.layering)
  target_link_libraries(${target} PUBLIC ${arg_ON} ${top}_precompiled PRIVATE ${arg_USES})
  target_precompile_headers(${target} REUSE_FROM ${top}_precompiled)
  set_target_properties(${target} PROPERTIES ASSAY_LAYERS "${allowed}")
endfunction()
