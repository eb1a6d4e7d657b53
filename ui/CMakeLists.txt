set(CMAKE_AUTOMOC ON)
# Widgets wait on people, so heavier optimisation buys only compile time.
add_compile_options($<$<CONFIG:Release>:-O1>)
add_compile_definitions(QT_NO_KEYWORDS)
assay_precompiled(ui_precompiled HEADERS <QtWidgets> USES Qt6::Widgets)

assay_layer(common ON core_analysis)
assay_layer(forms ON ui_common core_import)

assay_layer(charts ON ui_common USES Qt6::Charts Qt6::Svg)

assay_layer(report ON ui_charts)

assay_layer(findings ON ui_charts ui_forms)

assay_layer(data ON ui_findings core_prepare core_explore)

assay_layer(window ON ui_data ui_report core_samples)
