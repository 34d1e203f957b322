"""For each shipped scenario, a short run in which all its parts are at work, and its hash.

A species needs 2,048 agents before threads share it. A pinned hash may change only in a commit
that says why. To pin the present ones, run this file.
"""

import json
import subprocess

from support import PROGRAM, ROOT

PATH = ROOT / "tests" / "windows.json"
WINDOWS = json.loads(PATH.read_text())


def settings(name):
    return [f"--set={key}={value}" for key, value in WINDOWS[name]["set"].items()]


def arguments(name):
    return [name, "--steps", str(WINDOWS[name]["steps"]), *settings(name)]


if __name__ == "__main__":
    for name, window in WINDOWS.items():
        command = [PROGRAM, "run", *arguments(name), "--no-files", "--json"]
        window["hash"] = json.loads(subprocess.check_output(command))["hash"]
    PATH.write_text(json.dumps(WINDOWS, indent=2) + "\n")
