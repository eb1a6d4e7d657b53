include(GNUInstallDirs)

set(resources ${PROJECT_SOURCE_DIR}/resources)
install(TARGETS assay)
install(FILES ${resources}/desktop/org.assay.Assay.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${resources}/desktop/org.assay.Assay.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES ${resources}/desktop/org.assay.Assay.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ${resources}/icons/assay.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
        RENAME org.assay.Assay.svg)

set(documents ${CMAKE_INSTALL_DATADIR}/doc/assay)
install(FILES copyright ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION ${documents})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${documents})

function(install_compressed source destination)
  cmake_path(GET source FILENAME name)
  set(compressed ${CMAKE_CURRENT_BINARY_DIR}/${name}.gz)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  execute_process(COMMAND gzip -9nc ${source} OUTPUT_FILE ${compressed} COMMAND_ERROR_IS_FATAL ANY)
  install(FILES ${compressed} DESTINATION ${destination})
endfunction()
install_compressed(${resources}/desktop/assay.1 ${CMAKE_INSTALL_MANDIR}/man1)
install_compressed(${CMAKE_CURRENT_SOURCE_DIR}/changelog ${documents})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME assay)
set(CPACK_PACKAGE_CONTACT "Assay maintainers <maintainers@assay.example>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "point-and-click analytics workbench")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Opens a CSV file, a workbook or a database, and finds which columns matter,
what predicts an outcome, whom to target, which channels earn the conversions,
and what comes next. Figures are out of sample and come with their uncertainty.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Plug-ins, fonts and time zones are loaded at run time, where dpkg-shlibdeps cannot see them.
# Debian 12 keeps the SVG plug-ins in libqt6svg6, and later releases apart from it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "qt6-qpa-plugins, qt6-wayland, qt6-svg-plugins | libqt6svg6 (<< 6.5), fonts-inter, fonts-dejavu-core, tzdata")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, fonts-noto-cjk")
include(CPack)
