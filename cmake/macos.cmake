# Compiles for a Mac with an ARM processor, by the `zig` on the PATH. The outside libraries are not
# to be had here, so ECOTONE_LIBRARIES gives only their headers, and their names are left unbound.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER zig cc -target aarch64-macos)
set(CMAKE_C_ARCHIVE_CREATE "zig ar qcs <TARGET> <OBJECTS>")
set(CMAKE_C_ARCHIVE_FINISH "")
set(CMAKE_INSTALL_NAME_TOOL true)
set(CMAKE_C_FLAGS_INIT -fno-sanitize=undefined)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-undefined dynamic_lookup")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "-undefined dynamic_lookup")
