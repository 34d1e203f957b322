# What the Python package holds besides its source: the library, the program and the lab.

set(in_package COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS ${programs} DESTINATION ecotone/bin ${in_package})
install(FILES $<TARGET_FILE:ecotone_shared> DESTINATION ecotone/lib RENAME libecotone${CMAKE_SHARED_LIBRARY_SUFFIX} ${in_package})
install(FILES ${PROJECT_BINARY_DIR}/lab-blank.html DESTINATION ecotone/share/ecotone OPTIONAL ${in_package})

# pip installs no system packages, so where those of the lab are missing, the package goes without it.
add_custom_target(lab_if_possible
  COMMAND ${CMAKE_COMMAND} -E env --unset=MAKEFLAGS make -s lab-files BUILD=${PROJECT_BINARY_DIR}
          || echo "The lab could not be built, so this package will lack it."
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
