# libecotone: the core, and as much of the host as ecotone.h needs.

set(public_objects
    $<TARGET_OBJECTS:ecotone_core> ${kernel_objects}
    "$<FILTER:$<TARGET_OBJECTS:ecotone_host>,INCLUDE,/(crs|decode|disk|draft|file|files|gdal|guards|libraries|load|load_model|map_cells|map_features|maps|memory|optional_library|png|process|programs|shipped|shipped_files|svg|threads|unpack|wide_text|xlsx|yaml)\\.c\\.o(bj)?$>")

function(offer_library target name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} OUTPUT_NAME ecotone LINKER_LANGUAGE C)
  add_dependencies(${target} ecotone_core ecotone_host)
  if(ECOTONE_LIBRARIES)
    target_link_libraries(${target} PRIVATE needed)
  else()
    target_link_directories(${target} PRIVATE ${NEEDED_LIBRARY_DIRS})
    target_link_libraries(${target} PRIVATE yaml png icui18n icuuc expat minizip z pthread ${CMAKE_DL_LIBS} m)
  endif()
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                 $<INSTALL_INTERFACE:include>)
  add_library(ecotone::${name} ALIAS ${target})
  set(libraries ${libraries} ${target} PARENT_SCOPE)
endfunction()

set(libraries "")
add_library(ecotone_shared SHARED ${public_objects})
set_target_properties(ecotone_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
offer_library(ecotone_shared ecotone)

# A DLL exports by a list, which is made of the functions that the public headers declare.
if(WIN32)
  file(GLOB headers ${PROJECT_SOURCE_DIR}/include/ecotone/*.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(exports "LIBRARY ecotone.dll\nEXPORTS\n")
  foreach(header ${headers})
    file(READ ${header} text)
    string(REGEX REPLACE "\ntypedef[^\n]*" "" text "${text}")
    string(REGEX MATCHALL "\n([a-z][a-z0-9_ ]*[ *]+)?eco_[a-z_]+\\(" declarations "${text}")
    list(TRANSFORM declarations REPLACE "^(.*[\n *])(eco_[a-z_]+)\\($" "  \\2\n")
    string(APPEND exports ${declarations})
  endforeach()
  file(CONFIGURE OUTPUT ecotone.def CONTENT "${exports}")
  target_sources(ecotone_shared PRIVATE ${PROJECT_BINARY_DIR}/ecotone.def)
  set_target_properties(ecotone_shared PROPERTIES PREFIX "")
endif()

# The static one is linked to one object first, so that its inner names cannot clash with a caller's.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  add_custom_command(
    OUTPUT ecotone.o
    COMMAND ${CMAKE_LINKER} -r -o ecotone.o "${public_objects}"
    COMMAND ${CMAKE_OBJCOPY} --localize-hidden ecotone.o
    DEPENDS ecotone_core ecotone_host
    COMMAND_EXPAND_LISTS VERBATIM)
  add_library(ecotone_static STATIC ${PROJECT_BINARY_DIR}/ecotone.o)
  offer_library(ecotone_static static)
endif()
