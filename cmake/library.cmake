# libecotone, shared and static: the core, and as much of the host as ecotone.h needs.

set(public_objects
    $<TARGET_OBJECTS:ecotone_core> ${kernel_objects}
    "$<FILTER:$<TARGET_OBJECTS:ecotone_host>,INCLUDE,/(crs|decode|draft|file|files|gdal|guards|load|load_model|map_cells|map_features|maps|memory|png|process|shipped|shipped_files|svg|threads|unpack|xlsx|yaml)\\.c\\.o$>")

add_library(ecotone_shared SHARED ${public_objects})

# The static one is linked to one object first, so that its inner names cannot clash with a caller's.
add_custom_command(
  OUTPUT ecotone.o
  COMMAND ${CMAKE_LINKER} -r -o ecotone.o "${public_objects}"
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden ecotone.o
  DEPENDS ecotone_core ecotone_host
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(ecotone_static STATIC ${PROJECT_BINARY_DIR}/ecotone.o)

set_target_properties(ecotone_shared PROPERTIES EXPORT_NAME ecotone VERSION ${PROJECT_VERSION} SOVERSION 0)
set_target_properties(ecotone_static PROPERTIES EXPORT_NAME static)
foreach(library ecotone_shared ecotone_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME ecotone LINKER_LANGUAGE C)
  add_dependencies(${library} ecotone_core ecotone_host)
  target_link_directories(${library} PRIVATE ${NEEDED_LIBRARY_DIRS})
  target_link_libraries(${library} PRIVATE yaml png icui18n icuuc expat minizip z pthread ${CMAKE_DL_LIBS} m)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                  $<INSTALL_INTERFACE:include>)
endforeach()
add_library(ecotone::ecotone ALIAS ecotone_shared)
add_library(ecotone::static ALIAS ecotone_static)
