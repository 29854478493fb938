"""Rendering and simulating, which the `troupe` command does."""

import csv
import json
import shutil
import tempfile
import weakref
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Literal, Unpack

import numpy as np
from numpy.typing import NDArray

from ._process import run_command
from .diagnostics import Diagnostic, warn_of
from .options import FileName, RenderOptions, SimulateOptions, Time, file_argument, flags_of, is_text
from .scripts import Program

# A notebook keeps what it shows inside its own file.
MOST_SHOWN_BYTES = 50 * 2**20
SHOWN_AS = {
    ".mp4": '<video controls src="data:video/mp4;base64,{}"></video>',
    ".webm": '<video controls src="data:video/webm;base64,{}"></video>',
    ".gif": '<img src="data:image/gif;base64,{}">',
    ".wav": '<audio controls src="data:audio/wav;base64,{}"></audio>',
}

# The columns of a simulation's tables that hold whole numbers.
COLUMN_TYPES = dict.fromkeys(["initiator", "receiver", "from", "to", "members", "run"], "int64") | {
    "seed": "uint64"
}


@dataclass(frozen=True)
class Rendering:
    """What `render` made. A notebook shows its first video, GIF or sound, or else its picture."""

    files: list[Path]
    png: bytes | None = field(repr=False)
    diagnostics: list[Diagnostic] = field(repr=False)

    def _repr_png_(self) -> bytes | None:
        return self.png

    def _repr_html_(self) -> str | None:
        for file in self.files:
            markup = SHOWN_AS.get(file.suffix.lower())
            if markup and file.is_file() and file.stat().st_size <= MOST_SHOWN_BYTES:
                return markup.format(b64encode(file.read_bytes()).decode())
        return None


def input_of(source: FileName | Program, root: FileName | None) -> tuple[str, str]:
    """Gives the argument that names it, and what standard input is to hold."""
    if isinstance(source, Program):
        return "-", source.to_json(root or ".")
    return ("-", str(source)) if is_text(source) else (file_argument(source), "")


def render(source: FileName | Program, *outputs: FileName, **options: Unpack[RenderOptions]) -> Rendering:
    """Performs a file, a script's XML or a program. Each output's extension chooses its format.

    With no output it makes a picture in memory: the moment `at`, or else a contact sheet.
    """
    flags = flags_of(options, RenderOptions)
    name, text = input_of(source, options.get("root"))
    files = [Path(output).absolute() for output in outputs]
    with tempfile.TemporaryDirectory(prefix="troupe-") as folder:
        written = files or [Path(folder, "picture.png")]
        _, diagnostics = run_command(
            ["render", name, *(f"--output={file}" for file in written), *flags], text
        )
        pictures = (file for file in written if file.suffix.lower() == ".png" and file.is_file())
        png = next((file.read_bytes() for file in pictures), None)
    warn_of(diagnostics)
    return Rendering(files, png, diagnostics)


@dataclass(frozen=True)
class Simulation:
    """What `simulate` found. `summary` is what `troupe simulate --format json` prints."""

    summary: dict[str, Any] = field(repr=False)
    folder: Path
    diagnostics: list[Diagnostic] = field(repr=False)

    def table(
        self, name: Literal["interactions", "relationships", "indicators", "runs", "summary"]
    ) -> dict[str, NDArray[Any]]:
        """The columns of one of the CSV files, by name. `pandas.DataFrame` takes the result as it is."""
        with (self.folder / f"{name}.csv").open(newline="", encoding="utf-8") as file:
            header, *rows = csv.reader(file)
        return {title: column_of(title, [row[place] for row in rows]) for place, title in enumerate(header)}


def column_of(title: str, values: list[str]) -> NDArray[Any]:
    if title in COLUMN_TYPES:
        return np.array(values, dtype=str).astype(COLUMN_TYPES[title])
    # A member may have a number for a name.
    if not title.endswith("_name"):
        with suppress(ValueError):
            return np.array([float(value or "nan") for value in values])
    return np.array(values, dtype=str)


def simulate(
    source: FileName | Program,
    *more: FileName,
    duration: Time,
    output: FileName | None = None,
    **options: Unpack[SimulateOptions],
) -> Simulation:
    """Runs a group of some SIML files with no bodies. With no `output`, its files last as long as the result."""
    flags = flags_of(options, SimulateOptions)
    name, text = input_of(source, options.get("root"))
    folder = Path(tempfile.mkdtemp(prefix="troupe-") if output is None else output).absolute()
    remove = partial(shutil.rmtree, folder, ignore_errors=True)
    arguments = ["simulate", name, *map(file_argument, more), f"--duration={duration}", f"--output={folder}"]
    try:
        printed, diagnostics = run_command([*arguments, *flags], text)
    except BaseException:
        if output is None:
            remove()
        raise
    result = Simulation(json.loads(printed), folder, diagnostics)
    if output is None:
        weakref.finalize(result, remove)
    warn_of(diagnostics)
    return result
