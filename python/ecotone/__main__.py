"""The `ecotone` program, as pip installs it."""

import os
import sys

from ._commands import PROGRAM


def main() -> None:
    os.execv(PROGRAM, ["ecotone", *sys.argv[1:]])


if __name__ == "__main__":
    main()
