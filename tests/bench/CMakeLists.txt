find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(benchmarks EXCLUDE_FROM_ALL ${sources})
target_link_libraries(benchmarks PRIVATE core_catalogue core_prepare core_explore Eigen3::Eigen benchmark::benchmark_main)
target_precompile_headers(benchmarks REUSE_FROM core_precompiled)
add_custom_target(bench COMMAND benchmarks USES_TERMINAL)
