# The outside libraries, as the targets `needed` and, if there is one, PkgConfig::HDF5.

find_package(Threads REQUIRED)
add_library(needed INTERFACE)
target_link_libraries(needed INTERFACE Threads::Threads ${CMAKE_DL_LIBS})

if(ECOTONE_LIBRARIES)
  target_include_directories(needed SYSTEM INTERFACE ${ECOTONE_LIBRARIES}/include)
  if(WIN32)
    file(GLOB libraries ${ECOTONE_LIBRARIES}/lib/*)
    target_link_libraries(needed INTERFACE ${libraries} ws2_32 bcrypt ntdll)
  endif()
  return()
endif()

find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(NEEDED IMPORTED_TARGET yaml-0.1 jansson sqlite3 libpng zlib icu-uc icu-i18n expat minizip)
  pkg_check_modules(HDF5 IMPORTED_TARGET hdf5)
endif()
if(NOT NEEDED_FOUND OR NOT HDF5_FOUND)
  message(FATAL_ERROR "Ecotone needs pkg-config, libyaml, jansson, SQLite, libpng, zlib, ICU, Expat, minizip and HDF5. `make setup` installs them.")
endif()
target_link_libraries(needed INTERFACE PkgConfig::NEEDED)
