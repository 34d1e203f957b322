"""Where the package keeps the program and the library, on each operating system."""

import sys
from pathlib import Path

_FILES = {
    "win32": ("bin/ecotone.exe", "bin/ecotone.dll"),
    "darwin": ("bin/ecotone", "lib/libecotone.dylib"),
}
PROGRAM, LIBRARY = (
    Path(__file__).parent / name
    for name in _FILES.get(sys.platform, ("bin/ecotone", "lib/libecotone.so"))
)
