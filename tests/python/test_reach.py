"""Python offers all that the program and the C headers do, or this file says why not."""

import inspect
import re
import subprocess
import sys
import typing
from pathlib import Path

import ecotone
import pytest
from ecotone import _installed, _library

PACKAGE = Path(ecotone.__file__).parent
HEADERS = Path(__file__).resolve().parents[2] / "include/ecotone"

FUNCTIONS = {"list": "shipped"}
COMMANDS_LEFT_OUT = {"serve": "a Python brain needs no socket: World.claim, lead and choose"}
OPTIONS_LEFT_OUT = {
    "--json": "the results hold the same figures",
    "run --no-files": "without `out`, no file is kept",
    "study --show-run": "it is the function show_run",
    "tour --why": "each Line has its gesture, effect and reason",
    "--visible-only": "it changes nothing",
    "reference --man": "it is for the shell",
    "reference --completion": "it is for the shell",
}
C_LEFT_OUT = {
    "document_create document_add document_destroy model_compile": "`loads` takes any text",
    "model_load_text": "`loads` uses eco_model_load_memory, which does more",
    "model_find_species model_find_state model_find_percept": "a Model has the names",
    "world_defaults": "they are the defaults of World's keywords",
    "world_save world_save_replay": "their forms that write a file are used",
}


def help_of(*command):
    return subprocess.check_output([_installed.PROGRAM, *command, "--help"], text=True)


COMMANDS = re.findall(r"^  ([a-z]+) ", help_of(), re.M)


def keywords(function):
    names = set()
    for name, own in inspect.signature(function).parameters.items():
        if own.kind is own.VAR_KEYWORD:
            kind = re.fullmatch(r"Unpack\[(\w+)\]", own.annotation)[1]
            names |= typing.get_type_hints(getattr(ecotone, kind)).keys()
        elif own.kind is own.KEYWORD_ONLY or name == "to":
            names.add(name)
    return names


@pytest.mark.parametrize("command", sorted({*COMMANDS} - COMMANDS_LEFT_OUT.keys()))
def test_each_option_is_a_keyword_and_each_keyword_an_option(command):
    options = {
        flag
        for flag in re.findall(r"^  (--[a-z-]+)", help_of(command), re.M)
        if flag not in OPTIONS_LEFT_OUT and f"{command} {flag}" not in OPTIONS_LEFT_OUT
    }
    names = keywords(getattr(ecotone, FUNCTIONS.get(command, command))) - {"sbatch", "height"}
    assert {"--" + name.rstrip("_").replace("_", "-") for name in names} == options


def test_what_is_left_out_still_exists():
    assert {"run", "schema", *COMMANDS_LEFT_OUT} <= {*COMMANDS}
    for words in OPTIONS_LEFT_OUT:
        *command, flag = words.split()
        assert f"  {flag} " in help_of(*command or ["measure"])


def test_every_function_of_the_headers_is_called():
    headers = "".join(path.read_text() for path in HEADERS.glob("*.h"))
    declared = set(re.findall(r"^(?!typedef)\w[\w *]*?\beco_(\w+)\(", headers, re.M))
    source = "".join(path.read_text() for path in PACKAGE.glob("*.py"))
    called = set(re.findall(r"\beco\.eco_(\w+)", source))
    assert declared - called == set(" ".join(C_LEFT_OUT).split())
    assert called == _library.SIGNATURES.keys()


@pytest.mark.parametrize(
    "platform, files",
    [
        ("win32", ["bin/ecotone.exe", "bin/ecotone.dll"]),
        ("darwin", ["bin/ecotone", "lib/libecotone.dylib"]),
    ],
)
def test_the_files_of_other_systems(platform, files, monkeypatch):
    source, found = Path(_installed.__file__).read_text(), {"__file__": _installed.__file__}
    monkeypatch.setattr(sys, "platform", platform)
    exec(source, found)
    assert [found["PROGRAM"], found["LIBRARY"]] == [PACKAGE / name for name in files]
