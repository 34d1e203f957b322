# Cross-compiles for 64-bit Windows, with the libraries that tools/windows-libraries has put in ECOTONE_LIBRARIES.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)

# MinGW's own printf and strtod are exact, as Microsoft's are not. GCC cannot align the stack for
# wide vectors here (its bug 54412), so the assembler is told not to rely on that.
set(CMAKE_C_FLAGS_INIT "-D__USE_MINGW_ANSI_STDIO=1 -D_FILE_OFFSET_BITS=64 -D_WIN32_WINNT=0x0A00 -DWIN32_LEAN_AND_MEAN -Wa,-muse-unaligned-vector-move")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -Wl,--stack,8388608")
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)
