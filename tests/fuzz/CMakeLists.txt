add_custom_target(fuzzers)

function(assay_fuzzer name layer)
  add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
  target_link_libraries(${name}_fuzzer PRIVATE ${layer})
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name}_fuzzer)
endfunction()

assay_fuzzer(csv core_import)
assay_fuzzer(workbook core_import)
assay_fuzzer(project core_project)
assay_fuzzer(path core_attribution)
