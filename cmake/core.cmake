# The core library. Each *_wide.c is compiled once for each instruction set in src/base/simd.h.

# A module is a folder of src/modules. Its own files join the core, and those in its `host` and
# `commands` join the program.
set(modules "")
if(ECOTONE_MODULES)
  file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src/modules src/modules/*)
endif()

# Sets `result` to the C files in these folders of src, and in each module's `module_folder`.
function(sources_in result module_folder)
  list(TRANSFORM modules REPLACE "(.+)" "modules/\\1/${module_folder}" OUTPUT_VARIABLE folders)
  list(APPEND folders ${ARGN})
  list(TRANSFORM folders REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1/*.c")
  file(GLOB found CONFIGURE_DEPENDS ${folders})
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# Gives one file the macro `name`, as X(item) X(item)... That is all that the engine knows of modules and shapes.
function(list_for file name)
  list(TRANSFORM ARGN REPLACE "(.+)" "X(\\1)")
  string(JOIN " " items ${ARGN})
  set_property(SOURCE ${file} APPEND PROPERTY COMPILE_DEFINITIONS "${name}=${items}")
endfunction()

sources_in(core_sources "" base schema expr state space import analysis parts/* model sim report description)
list_for(src/schema/additions.c ECO_MODULES ${modules})
list_for(src/model/module.c ECO_MODULES ${modules})
file(GLOB shapes CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/shapes shapes/*.json)
list(TRANSFORM shapes REPLACE "\\.json$" "")
list_for(src/parts/life/body.c ECO_SHAPES ${shapes})
set(wide_sources ${core_sources})
list(FILTER wide_sources INCLUDE REGEX "_wide\\.c$")
list(FILTER core_sources EXCLUDE REGEX "_wide\\.c$")

add_library(ecotone_core STATIC ${core_sources})
target_compile_definitions(ecotone_core PRIVATE ECO_VERSION="${PROJECT_VERSION}")
target_link_libraries(ecotone_core PUBLIC m)

function(add_kernels set lanes)
  add_library(kernels_${set} OBJECT ${wide_sources})
  target_compile_definitions(kernels_${set} PRIVATE ECO_SIMD_SET=${set} LANES=${lanes})
  target_compile_options(kernels_${set} PRIVATE ${ARGN})
  target_sources(ecotone_core PRIVATE $<TARGET_OBJECTS:kernels_${set}>)
  set(kernel_objects ${kernel_objects} $<TARGET_OBJECTS:kernels_${set}> PARENT_SCOPE)
endfunction()

add_kernels(scalar 1)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  add_kernels(sse2 4)
  add_kernels(avx2 8 -mavx2)
  add_kernels(avx512 16 -mavx512f -mavx512dq -mavx512vl -mpopcnt)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  add_kernels(neon 4)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "wasm")
  add_kernels(simd128 4 -msimd128)
  target_compile_options(ecotone_core PRIVATE -msimd128)
endif()
