find_package(Catch2 REQUIRED)

add_subdirectory(bench)
add_subdirectory(fuzz EXCLUDE_FROM_ALL)

# Tests spend their time in the libraries, so optimising them would only slow the build.
add_compile_options(-O0)
add_compile_definitions(QT_NO_KEYWORDS)
include(Catch)
# Qt Test defines the build folder as a macro, which would keep ccache from sharing work between checkouts.
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)

add_library(test_runner STATIC support/runner.cpp)
target_link_libraries(test_runner PUBLIC Catch2::Catch2)
add_library(core_test_main OBJECT support/core_main.cpp)
add_library(ui_test_main OBJECT support/ui_main.cpp)
target_link_libraries(ui_test_main PUBLIC ui_common)
if(Catch2_VERSION VERSION_LESS 3)
  set(catch_header catch2/catch.hpp)
else()
  set(catch_header catch2/catch_all.hpp)
endif()
assay_precompiled(core_test_precompiled HEADERS <${catch_header}> USES test_runner)
assay_precompiled(ui_test_precompiled HEADERS <${catch_header}> <QtWidgets> <QtTest> USES test_runner Qt6::Widgets Qt6::Test)

# assay_tests(TOP FOLDER [libraries...]) makes test_TOP_FOLDER from the tests of that layer.
function(assay_tests top folder)
  file(GLOB sources CONFIGURE_DEPENDS ${top}/${folder}/*.cpp)
  set(target test_${top}_${folder})
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE ${top}_${folder} ${top}_test_main ${top}_test_precompiled ${ARGN})
  target_precompile_headers(${target} REUSE_FROM ${top}_test_precompiled)
  catch_discover_tests(${target} TEST_PREFIX "${top}/${folder}/" WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                       PROPERTIES TIMEOUT 300)
endfunction()

foreach(folder base numeric table analysis import prepare explore learn evaluate study selection attribution survival forecast planning project samples)
  assay_tests(core ${folder})
endforeach()
assay_tests(core boosting core_selection)
assay_tests(core uplift core_selection)
assay_tests(core catalogue core_project)
target_sources(test_core_project PRIVATE format/description.cpp)

# Writes the description and the golden file of the format that is not yet released.
add_executable(format_files_tool EXCLUDE_FROM_ALL format/write_format.cpp format/description.cpp)
target_link_libraries(format_files_tool PRIVATE core_project core_test_precompiled)
target_precompile_headers(format_files_tool REUSE_FROM core_test_precompiled)
add_custom_target(format_files COMMAND format_files_tool WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} USES_TERMINAL)

foreach(folder common forms charts report data window)
  assay_tests(ui ${folder})
endforeach()
target_link_libraries(test_ui_report PRIVATE core_explore)

# One test for CTest, so that each scratch server starts once.
file(GLOB server_tests CONFIGURE_DEPENDS servers/*.cpp)
if(server_tests)
  add_executable(test_servers ${server_tests})
  target_link_libraries(test_servers PRIVATE ui_window ui_test_main ui_test_precompiled)
  target_precompile_headers(test_servers REUSE_FROM ui_test_precompiled)
  add_test(NAME servers COMMAND test_servers)
endif()

add_executable(test_app app/command_line_test.cpp app/sudden_end_test.cpp ${PROJECT_SOURCE_DIR}/app/sudden_end.cpp)
target_link_libraries(test_app PRIVATE core_project ui_test_main ui_test_precompiled)
target_precompile_headers(test_app REUSE_FROM ui_test_precompiled)
add_dependencies(test_app assay)
catch_discover_tests(test_app TEST_PREFIX "app/" PROPERTIES TIMEOUT 300)

# A program that drives the window, and a target of this name that runs it.
function(assay_window_tool name source)
  add_executable(${name}_tool EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name}_tool PRIVATE ui_window ui_test_precompiled)
  target_precompile_headers(${name}_tool REUSE_FROM ui_test_precompiled)
  add_custom_target(${name} COMMAND ${name}_tool WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} USES_TERMINAL)
endfunction()
assay_window_tool(screenshots screenshots/screenshots.cpp)
assay_window_tool(responsiveness bench/window/responsiveness.cpp)
