"""The `ecotone` program, as pip installs it."""

import os
import signal
import subprocess
import sys

from ._installed import PROGRAM


def main() -> None:
    if os.name == "posix":
        os.execv(PROGRAM, ["ecotone", *sys.argv[1:]])
    # On Windows, execv would return to the prompt at once and lose the exit status.
    signal.signal(signal.SIGINT, lambda *_: None)  # the program deals with Ctrl-C
    sys.exit(subprocess.call([PROGRAM, *sys.argv[1:]]))


if __name__ == "__main__":
    main()
