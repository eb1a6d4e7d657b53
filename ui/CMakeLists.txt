set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF) # or each layer would wait for those below it to be built
# Widgets wait on people, so heavier optimisation buys only compile time.
add_compile_options($<$<CONFIG:Release>:-O1>)
add_compile_definitions(QT_NO_KEYWORDS)
assay_precompiled(ui_precompiled HEADERS <QtWidgets> USES Qt6::Widgets)

assay_layer(common ON core_analysis core_import USES Qt6::Concurrent Qt6::Svg)
file(GLOB artwork CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/* ${PROJECT_SOURCE_DIR}/resources/styles/*)
qt_add_resources(ui_common artwork PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${artwork})
assay_layer(forms ON ui_common)
assay_layer(charts ON ui_common USES Qt6::Charts Qt6::Svg)
assay_layer(report ON ui_charts USES LibArchive::LibArchive PkgConfig::xlsxwriter)
qt_add_resources(ui_report report PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${PROJECT_SOURCE_DIR}/resources/report/page.html)
assay_layer(findings ON ui_charts ui_forms)
assay_layer(data ON ui_findings core_prepare core_explore USES Qt6Keychain::Qt6Keychain)
assay_layer(window ON ui_data ui_report core_samples)
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
qt_add_resources(ui_window manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${manual})
