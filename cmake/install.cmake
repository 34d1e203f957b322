# Installing and packaging. Nothing that is installed names its own prefix, so a tarball works anywhere.

include(CMakePackageConfigHelpers)

write_basic_package_version_file(ecotone-config-version.cmake COMPATIBILITY AnyNewerVersion)

set(built ${PROJECT_BINARY_DIR})
install(TARGETS ${programs} DESTINATION bin)
install(TARGETS ${libraries} EXPORT ecotone RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
install(EXPORT ecotone NAMESPACE ecotone:: FILE ecotone-config.cmake DESTINATION lib/cmake/ecotone)
install(FILES ${built}/ecotone-config-version.cmake DESTINATION lib/cmake/ecotone)
install(DIRECTORY include/ecotone DESTINATION include)
install(DIRECTORY scenarios studies DESTINATION share/ecotone)
install(FILES docs/scenario.schema.json docs/study.schema.json DESTINATION share/ecotone)
install(FILES ${built}/lab-blank.html DESTINATION share/ecotone OPTIONAL)
install(FILES LICENSE DESTINATION share/doc/ecotone RENAME copyright)

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(
    OUTPUT ecotone.1 ecotone.bash
    COMMAND ecotone reference --man > ecotone.1
    COMMAND ecotone reference --completion > ecotone.bash
    DEPENDS ecotone)
  add_custom_target(manuals ALL DEPENDS ecotone.1 ecotone.bash)
  configure_file(cmake/ecotone.pc.in ecotone.pc @ONLY)
  install(FILES ${built}/ecotone.pc DESTINATION lib/pkgconfig)
  install(FILES ${built}/ecotone.1 DESTINATION share/man/man1)
  install(FILES ${built}/ecotone.bash DESTINATION share/bash-completion/completions RENAME ecotone)
endif()

set(CPACK_PACKAGE_DIRECTORY ${built}/packages)
string(TOLOWER ecotone-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The Ecotone contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Simulates animals, plants and the people among them")
set(CPACK_STRIP_FILES ON)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
  set(CPACK_PACKAGE_DIRECTORY ${built})
  file(GLOB outside_libraries ${ECOTONE_LIBRARIES}/bin/*.dll)
  file(COPY ${outside_libraries} DESTINATION ${built})
  install(FILES ${outside_libraries} DESTINATION bin)
  install(FILES ${built}/ecotone.def DESTINATION lib)
  install(DIRECTORY ${ECOTONE_LIBRARIES}/licences DESTINATION share/doc/ecotone)
  install(FILES ${built}/lab.html DESTINATION .)
  install(FILES cmake/prompt.cmd DESTINATION . RENAME "Ecotone prompt.cmd")
elseif(APPLE)
  set(CPACK_GENERATOR TGZ)
else()
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # gdal-bin brings the library, whatever its version.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gdal-bin, librsvg2-2")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libyaml-dev, libpng-dev, libicu-dev, libexpat1-dev, libminizip-dev") # for linking the static library
endif()
include(CPack)
