# Prints the hashes of scenarios using the core alone, so it can be cross-compiled.
add_executable(portable_hashes portable/hashes.c)
target_link_libraries(portable_hashes PRIVATE ecotone_core)
if(ECOTONE_CORE_ONLY)
  return()
endif()

# The sanitizers take long to compile a kernel, which is wasted on an instruction set that no test will run.
foreach(set IN LISTS ECOTONE_IDLE_KERNELS)
  target_compile_options(kernels_${set} PRIVATE -O0 -fno-sanitize=all)
endforeach()

# Each fuzzer is also a test, on its seeds and on seeded changes to them. tools/fuzz builds them with libFuzzer.
add_library(fuzz_support STATIC fuzz/support.c)
target_link_libraries(fuzz_support PUBLIC ecotone_host)
foreach(name archives containers data messages scenarios studies tracks)
  add_executable(fuzz_${name} fuzz/${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_support)
  if(ECOTONE_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_sources(fuzz_${name} PRIVATE fuzz/change_$<IF:$<STREQUAL:${name},archives>,fields,words>.c)
  else()
    file(GLOB seeds CONFIGURE_DEPENDS fuzz/seeds/${name}/*)
    target_sources(fuzz_${name} PRIVATE unit/mutate.c)
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${seeds})
  endif()
endforeach()
target_sources(fuzz_containers PRIVATE ../src/hdf5/pickle.c)
foreach(name command conclude editing findings_text landscape measure observed runs study step_check study_source terminal)
  target_sources(fuzz_studies PRIVATE ../src/cli/${name}.c)
endforeach()
if(ECOTONE_FUZZ)
  # Each block of an arena is then an allocation of its own, whose end the sanitizer can guard.
  set_source_files_properties(../src/base/memory.c TARGET_DIRECTORY ecotone_core
                              PROPERTIES COMPILE_DEFINITIONS SLAB_BYTES=0)
endif()

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
add_library(test_support STATIC unit/support.c)
target_link_libraries(test_support PUBLIC ecotone_host PkgConfig::CMOCKA)

file(GLOB unit_tests CONFIGURE_DEPENDS unit/test_*.c)
foreach(source IN LISTS unit_tests)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS unit)
endforeach()

# The example sees only the public headers.
pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2)
file(GLOB game_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/game/*.c)
add_executable(game ${game_sources})
target_include_directories(game PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(game PRIVATE $<LINK_ONLY:ecotone_host> PkgConfig::SDL m)

add_library(stall MODULE cli/stall.c)
target_compile_definitions(stall PRIVATE _GNU_SOURCE)
target_compile_options(stall PRIVATE -fno-sanitize=all)
target_link_options(stall PRIVATE -fno-sanitize=all)
target_link_libraries(stall PRIVATE ${CMAKE_DL_LIBS})

file(GLOB cli_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(source IN LISTS cli_tests)
  get_filename_component(name ${source} NAME_WE)
  add_test(NAME cli_${name} COMMAND python3 -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(cli_${name} PROPERTIES LABELS cli
                       ENVIRONMENT ECOTONE_BUILD=${PROJECT_BINARY_DIR})
endforeach()

# The longest start first, so that none is left to run alone at the end.
set_tests_properties(cli_test_mishaps cli_test_mice cli_test_hashes cli_test_fit cli_test_limits cli_test_verdicts
                     cli_test_story cli_test_pairings test_calibration test_resources PROPERTIES COST 20)

# A locale with a decimal comma, for test_base, which skips that case where there is none.
find_program(LOCALEDEF localedef)
if(LOCALEDEF AND EXISTS /usr/share/i18n/locales/de_DE)
  add_custom_command(OUTPUT de_DE.UTF-8/LC_NUMERIC
                     COMMAND ${LOCALEDEF} -i de_DE -f UTF-8 ./de_DE.UTF-8)
  add_custom_target(comma_locale ALL DEPENDS de_DE.UTF-8/LC_NUMERIC)
  set_tests_properties(test_base PROPERTIES ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
endif()
