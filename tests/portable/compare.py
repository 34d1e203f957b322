"""Checks the pinned hashes on another target.

Usage: compare.py WIDTH,WIDTH COMMAND..., where the command runs that target's portable_hashes.
"""

import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
from support import BUILD  # noqa: E402
from windows import WINDOWS  # noqa: E402

wrong = 0
for name, window in WINDOWS.items():
    tokens = subprocess.check_output([BUILD / "tests" / "portable_dump", name])
    settings = [str(word) for pair in window["set"].items() for word in pair]
    for width in sys.argv[1].split(","):
        command = [*sys.argv[2:], width, str(window["steps"]), *settings]
        found = subprocess.check_output(command, input=tokens).decode().strip()
        wrong += found != window["hash"]
        print(
            f"  {name:<16} {width:<8} {found} {'same' if found == window['hash'] else 'DIFFERENT'}"
        )
sys.exit(wrong > 0)
