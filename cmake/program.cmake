# The library with files and threads, and the `ecotone` program.

find_package(Threads REQUIRED)
find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(NEEDED IMPORTED_TARGET yaml-0.1 jansson sqlite3 libpng zlib icu-uc icu-i18n expat minizip)
  pkg_check_modules(HDF5 IMPORTED_TARGET hdf5)
endif()
if(NOT NEEDED_FOUND OR NOT HDF5_FOUND)
  message(FATAL_ERROR "Ecotone needs pkg-config, libyaml, jansson, SQLite, libpng, zlib, ICU, Expat, minizip and HDF5. `make setup` installs them.")
endif()

file(GLOB_RECURSE shipped CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} scenarios/* shapes/* studies/*)
add_custom_command(
  OUTPUT shipped_files.c
  COMMAND ${CMAKE_COMMAND} "-DFILES=${shipped}" -DOUTPUT=${PROJECT_BINARY_DIR}/shipped_files.c
          -P cmake/embed.cmake
  DEPENDS ${shipped} cmake/embed.cmake
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  VERBATIM)

sources_in(host_sources host host output study selection export remote)
string(REGEX MATCHALL "[a-z_]+/host/protocol\\.c" speakers "${host_sources}")
list(TRANSFORM speakers REPLACE "/.*" "")
list_for(src/remote/requests.c ECO_PROTOCOL_PARTS ${speakers})
add_library(ecotone_host STATIC ${host_sources} ${PROJECT_BINARY_DIR}/shipped_files.c)
target_compile_definitions(ecotone_host PUBLIC _GNU_SOURCE)
target_link_libraries(ecotone_host PUBLIC ecotone_core PkgConfig::NEEDED Threads::Threads ${CMAKE_DL_LIBS})

sources_in(cli_sources commands cli)
string(REGEX MATCHALL "/commands/[a-z_]+\\.c" commands "${cli_sources}")
list(TRANSFORM commands REPLACE "/commands/(.+)\\.c" "\\1")
list_for(src/cli/main.c ECO_MODULE_COMMANDS ${commands})
add_executable(ecotone ${cli_sources})
target_link_libraries(ecotone PRIVATE ecotone_host)

# `ecotone` runs this from its own folder.
add_executable(ecotone-hdf5 src/hdf5/main.c src/hdf5/pickle.c)
target_link_libraries(ecotone-hdf5 PRIVATE ecotone_core PkgConfig::HDF5)
add_dependencies(ecotone ecotone-hdf5)

add_executable(bench_hosting EXCLUDE_FROM_ALL bench/hosting.c)
target_link_libraries(bench_hosting PRIVATE ecotone_host)
