"""The exceptions."""

from __future__ import annotations


class Error(Exception):
    """`file`, `line` and `column` say where in a scenario, or are None. Lines count from 1."""

    def __init__(
        self,
        message: str,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(message, file, line, column)
        self.message, self.file, self.line, self.column = message, file, line, column

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        return f"{place}: {self.message}" if place else self.message


class InputError(Error, ValueError):
    """A scenario, a setting or an argument is wrong."""


class RunError(Error, RuntimeError):
    """A value stopped being finite, a limit was passed, or a file could not be written."""
