# Installing and packaging. Nothing that is installed names its own prefix, so a tarball works anywhere.

include(CMakePackageConfigHelpers)

add_custom_command(
  OUTPUT ecotone.1 ecotone.bash
  COMMAND ecotone reference --man > ecotone.1
  COMMAND ecotone reference --completion > ecotone.bash
  DEPENDS ecotone)
add_custom_target(manuals ALL DEPENDS ecotone.1 ecotone.bash)
configure_file(cmake/ecotone.pc.in ecotone.pc @ONLY)
write_basic_package_version_file(ecotone-config-version.cmake COMPATIBILITY AnyNewerVersion)

set(built ${PROJECT_BINARY_DIR})
install(TARGETS ecotone ecotone-hdf5 DESTINATION bin)
install(TARGETS ecotone_shared ecotone_static EXPORT ecotone DESTINATION lib)
install(EXPORT ecotone NAMESPACE ecotone:: FILE ecotone-config.cmake DESTINATION lib/cmake/ecotone)
install(FILES ${built}/ecotone-config-version.cmake DESTINATION lib/cmake/ecotone)
install(FILES ${built}/ecotone.pc DESTINATION lib/pkgconfig)
install(DIRECTORY include/ecotone DESTINATION include)
install(DIRECTORY scenarios studies DESTINATION share/ecotone)
install(FILES docs/scenario.schema.json docs/study.schema.json DESTINATION share/ecotone)
install(FILES ${built}/lab-blank.html DESTINATION share/ecotone OPTIONAL)
install(FILES ${built}/ecotone.1 DESTINATION share/man/man1)
install(FILES ${built}/ecotone.bash DESTINATION share/bash-completion/completions RENAME ecotone)
install(FILES LICENSE DESTINATION share/doc/ecotone RENAME copyright)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${built}/packages)
set(CPACK_PACKAGE_FILE_NAME ecotone-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Ecotone contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Simulates animals, plants and the people among them")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# gdal-bin brings the library, whatever its version.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gdal-bin, librsvg2-2")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libyaml-dev, libpng-dev, libicu-dev, libexpat1-dev, libminizip-dev") # for linking the static library
include(CPack)
