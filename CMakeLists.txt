cmake_minimum_required(VERSION 3.18)
project(ecotone VERSION 0.2.0 LANGUAGES C)

option(ECOTONE_CORE_ONLY "Build only the core, which needs nothing but the C library" OFF)
option(ECOTONE_MODULES "Build in the modules: plants, the guide and pest control" ON)
option(ECOTONE_TESTS "Build the tests" OFF)
option(ECOTONE_STRICT "Treat warnings as errors" OFF)
set(ECOTONE_LIBRARIES "" CACHE PATH "For a cross build: the folder of the outside libraries, in place of pkg-config")

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
endif()

# The same bits everywhere need -ffp-contract=off. Columns of floats and of ids are moved by the same
# loops, which needs -fno-strict-aliasing.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-strict-aliasing
                    -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=
                    -Wall -Wextra -Wconversion -Wshadow -Wdouble-promotion -Wstrict-prototypes
                    $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion>
                    $<$<BOOL:${ECOTONE_STRICT}>:-Werror>)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64" AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  # GCC 12 for ARM crashes while vectorising a loop of fmax. The kernels are vectorised by hand.
  add_compile_options(-fno-tree-loop-vectorize)
endif()
if(MINGW)
  add_compile_options(-Wno-float-conversion) # its isnan and isfinite have a branch for each type
endif()
include_directories(include src)

# The program and the shared library are made of the same objects. The public headers mark what is exported.
set(CMAKE_C_VISIBILITY_PRESET hidden)
if(NOT ECOTONE_CORE_ONLY)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  add_compile_options($<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
endif()

include(cmake/core.cmake)
if(NOT ECOTONE_CORE_ONLY)
  include(cmake/program.cmake)
  include(cmake/library.cmake)
  if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
    include(cmake/install.cmake)
    include(cmake/python.cmake)
  endif()
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "wasm")
  include(cmake/lab.cmake)
endif()
if(ECOTONE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
