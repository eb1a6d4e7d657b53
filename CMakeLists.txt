cmake_minimum_required(VERSION 3.25)
project(Assay VERSION 1.2.0 DESCRIPTION "From a table to a decision, by point and click" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(CTest)
include(cmake/dependencies.cmake)
include(cmake/layers.cmake)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(installer)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
