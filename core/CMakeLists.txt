assay_precompiled(core_precompiled)
assay_layer(base USES TBB::tbb Boost::headers PkgConfig::utf8proc)
assay_layer(table ON core_base USES PkgConfig::xxhash)
assay_layer(sqlite ON core_base USES PkgConfig::sqlite)
assay_layer(numeric ON core_base USES Eigen3::Eigen)
assay_layer(analysis ON core_table)
assay_layer(server ON core_table USES CURL::libcurl date::date-tz ODBC::ODBC PostgreSQL::PostgreSQL)
assay_layer(import ON core_server core_sqlite
            USES date::date-tz FastFloat::fast_float Iconv::Iconv PkgConfig::uchardet PkgConfig::xxhash
                 LibArchive::LibArchive EXPAT::EXPAT ZLIB::ZLIB PkgConfig::utf8proc PkgConfig::xlsxwriter)
assay_layer(prepare ON core_import core_analysis USES PkgConfig::sqlite PkgConfig::utf8proc)
assay_layer(learn ON core_table core_numeric USES Boost::headers)
target_compile_options(core_learn PRIVATE -fno-trapping-math $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
# g++ 12 crashes at -O3 on a header that was precompiled at the sanitizers' -O1.
if(NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize")
  target_compile_options(core_learn PRIVATE $<$<CONFIG:Release>:-O3>)
endif()
assay_layer(evaluate ON core_learn core_analysis)
assay_layer(study ON core_evaluate USES Boost::headers)
assay_layer(explore ON core_study USES Boost::headers)
assay_layer(selection ON core_study USES Eigen3::Eigen)
assay_layer(boosting ON core_study)
assay_layer(uplift ON core_study)
assay_layer(attribution ON core_analysis core_numeric USES Eigen3::Eigen)
assay_layer(survival ON core_study USES Eigen3::Eigen)
assay_layer(forecast ON core_study USES Boost::headers)
assay_layer(planning ON core_analysis USES Boost::headers)
assay_layer(catalogue ON core_explore core_selection core_boosting core_uplift core_attribution core_survival core_forecast
            core_planning)
assay_layer(project ON core_catalogue core_prepare USES PkgConfig::xxhash)
# The migration reads format 1 by its description.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS project/formats/format-1.json)
file(READ project/formats/format-1.json format_1)
file(CONFIGURE OUTPUT format_1.cpp @ONLY CONTENT [[#include "core/project/migration.h"
constexpr std::string_view format_1_json = R"(@format_1@)";
std::string_view assay::format_1::description() { return format_1_json; }]])
target_sources(core_project PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/format_1.cpp)
assay_layer(samples ON core_project)

set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS ASSAY_VERSION="${PROJECT_VERSION}"
                            SKIP_PRECOMPILE_HEADERS ON)
