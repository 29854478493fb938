"""Checking and compiling."""

from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Unpack

from ._process import Worker
from .diagnostics import Diagnostic, UsageError, read_diagnostics, script_error, warn_of
from .options import CompileOptions, FileName, is_text, library_options


def source_fields(*sources: FileName) -> dict[str, Any]:
    if not any(map(is_text, sources)):
        return {"files": sources}
    if len(sources) > 1:
        raise UsageError("a script that is given as text must be given alone")
    return {"files": ["<text>"], "text": sources[0]}


@dataclass(frozen=True)
class Program:
    """A script with every time settled. It is a plain value, which may be pickled."""

    name: str
    duration: float
    fps: float
    actors: list[str]
    scenes: list[str]
    diagnostics: list[Diagnostic] = field(repr=False)
    _json: str = field(repr=False)
    _folder: Path = field(repr=False)  # From which `_json` names its files.
    _voices: str | None = field(repr=False)

    def to_json(self, folder: FileName = ".") -> str:
        """What `troupe compile` writes. Clips and avatars are named relative to `folder`."""
        if Path(folder).resolve() == self._folder:
            return self._json
        with closing(Worker(self._voices)) as worker:
            return self._load(worker, folder=folder)

    def save(self, file: FileName) -> None:
        path = Path(file)
        path.write_text(self.to_json(path.parent), encoding="utf-8")

    def _load(self, worker: Worker, **fields: Any) -> str:
        reply, data = worker.call(
            "compile", text=self._json, files=[self._folder / "<program>.json"], **fields
        )
        if "program" not in reply:
            raise script_error(read_diagnostics(reply["diagnostics"]))
        return data.decode()


def check(*sources: FileName, quick: bool = False, **options: Unpack[CompileOptions]) -> list[Diagnostic]:
    """Gives the errors and warnings of files, of the scripts under folders, or of one script's XML.

    With `quick`, speech is estimated and not synthesised.
    """
    given = library_options(options)
    with closing(Worker(given.get("voices"))) as worker:
        reply, _ = worker.call("check", **source_fields(*sources), options=given | {"quick": quick})
    return read_diagnostics(reply["diagnostics"])


def compile(source: FileName, **options: Unpack[CompileOptions]) -> Program:
    """Compiles a file, or a script's XML. Errors raise `ScriptError`, and each warning is a `ScriptWarning`."""
    given = library_options(options)
    folder = Path.cwd()
    with closing(Worker(given.get("voices"))) as worker:
        reply, data = worker.call("compile", **source_fields(source), options=given, folder=folder)
    diagnostics = read_diagnostics(reply["diagnostics"])
    if "program" not in reply:
        raise script_error(diagnostics)
    warn_of(diagnostics)
    return Program(
        **reply["program"],
        diagnostics=diagnostics,
        _json=data.decode(),
        _folder=folder,
        _voices=given.get("voices"),
    )
