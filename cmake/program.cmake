# The library with files and threads, and the `ecotone` program.

find_package(Threads REQUIRED)
find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(NEEDED IMPORTED_TARGET yaml-0.1 jansson sqlite3 libpng zlib)
endif()
if(NOT NEEDED_FOUND)
  message(FATAL_ERROR "Ecotone needs pkg-config, libyaml, jansson, SQLite, libpng and zlib. `make setup` installs them.")
endif()

file(GLOB_RECURSE shipped CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} scenarios/* studies/*)
add_custom_command(
  OUTPUT shipped_files.c
  COMMAND ${CMAKE_COMMAND} "-DFILES=${shipped}" -DOUTPUT=${PROJECT_BINARY_DIR}/shipped_files.c
          -P cmake/embed.cmake
  DEPENDS ${shipped} cmake/embed.cmake
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  VERBATIM)

file(GLOB host_sources CONFIGURE_DEPENDS src/host/*.c src/output/*.c src/study/*.c src/export/*.c src/remote/*.c)
add_library(ecotone_host STATIC ${host_sources} ${PROJECT_BINARY_DIR}/shipped_files.c)
target_compile_definitions(ecotone_host PUBLIC _GNU_SOURCE)
target_link_libraries(ecotone_host PUBLIC ecotone_core PkgConfig::NEEDED Threads::Threads)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(ecotone ${cli_sources})
target_link_libraries(ecotone PRIVATE ecotone_host)
