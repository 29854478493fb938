"""What Troupe finds in a script, and the errors that carry it."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Diagnostic:
    """One finding. Lines and columns count code points from 1, and the end is exclusive."""

    code: str
    severity: Literal["error", "warning"]
    message: str
    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    notes: Sequence[Mapping[str, Any]] = field(repr=False, hash=False)
    fixes: Sequence[Mapping[str, Any]] = field(repr=False, hash=False)
    text: str = field(default="", repr=False, compare=False)

    def __str__(self) -> str:
        if self.text:
            return self.text.rstrip()
        heading = f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message} [{self.code}]"
        return "\n".join([heading, *(f"      = note: {note['message']}" for note in self.notes)])


class TroupeError(Exception):
    """The base of all that this package raises. `diagnostics` is empty where no place in a script is at fault."""

    def __init__(self, message: str, diagnostics: Iterable[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = tuple(diagnostics)


class ScriptError(TroupeError):
    """The input has errors."""


class UsageError(TroupeError, ValueError):
    """An argument or a request is wrong, such as an unknown actor or a time outside the performance."""


class Failure(TroupeError):
    """The machine has failed: a full disk, no OpenGL, or a server that has gone."""


class ScriptWarning(UserWarning):
    """A warning about a script that was performed all the same."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic


def read_diagnostics(entries: Iterable[Mapping[str, Any]]) -> list[Diagnostic]:
    # A later Troupe may send more fields.
    known = Diagnostic.__dataclass_fields__
    return [Diagnostic(**{name: entry[name] for name in entry if name in known}) for entry in entries]


def script_error(diagnostics: Sequence[Diagnostic]) -> ScriptError:
    return ScriptError("\n".join(map(str, diagnostics)), diagnostics)


def warn_of(diagnostics: Iterable[Diagnostic]) -> None:
    """The warnings point at the code that called this function's caller."""
    for diagnostic in diagnostics:
        warnings.warn(ScriptWarning(diagnostic), stacklevel=3)
