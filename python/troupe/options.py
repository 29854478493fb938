"""The keyword arguments that the calls share, and the flags that they stand for."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from .diagnostics import UsageError

FileName = str | os.PathLike[str]

# Seconds, or a time as scripts write it, such as "250ms" or "hello.start".
Time = float | str


class CompileOptions(TypedDict, total=False):
    defines: Mapping[str, str | float]
    include: Sequence[FileName]
    root: FileName | None
    avatar: FileName | None
    scene: str | int | None
    seed: int | None
    voices: Literal["natural", "basic"] | None
    allow: Sequence[str]


class CommandOptions(CompileOptions, total=False):
    flags: Sequence[str]  # Any others, as on the command line.


class RenderOptions(CommandOptions, total=False):
    at: Time | None
    start: Time | None
    end: Time | None
    fps: float | None
    size: tuple[int, int] | None
    tiles: tuple[int, int] | None
    camera: Literal["wide", "medium", "close"] | None
    orbit: float | None
    actor: str | None
    subtitles: Literal["burn", "track", "none"] | None
    storyboard: bool
    overlay: bool
    liveliness: float | None
    idle: bool
    in_place: bool
    dialect: Literal["visage", "epfl", "greta"] | None
    shapes: Literal["mpeg4", "arkit"] | None


class SimulateOptions(CommandOptions, total=False):
    mode: Literal["control", "simulation", "evolution"] | None
    runs: int | None
    group: str | int | None
    preset: str | None
    theories: Sequence[str]
    interval: Time | None


class StageOptions(CommandOptions, total=False):
    clock: Literal["real", "manual"] | None
    fps: float | None
    output: FileName | None


REPEATED_FLAGS = {"include": "-I", "allow": "--allow", "theories": "--theory"}
RENAMED_FLAGS = {"start": "--from", "end": "--to"}


def checked(options: Mapping[str, Any], kind: type) -> dict[str, Any]:
    """Leaves out what is None, and refuses at run time what a type checker would."""
    for name, value in options.items():
        if name not in kind.__annotations__:
            raise TypeError(f"there is no option '{name}'; there are {', '.join(kind.__annotations__)}")
        if name in (*REPEATED_FLAGS, "flags") and isinstance(value, (str, os.PathLike)):
            raise TypeError(f"'{name}' takes a list")
    return {name: value for name, value in options.items() if value is not None}


def is_text(source: object) -> bool:
    return isinstance(source, str) and source.lstrip("\ufeff \t\r\n").startswith("<")


def file_argument(name: FileName) -> str:
    path = os.fspath(name)
    return f"./{path}" if path.startswith("-") else path


def flags_of(options: Mapping[str, Any], kind: type) -> list[str]:
    flags: list[str] = []
    for name, value in checked(options, kind).items():
        flag = RENAMED_FLAGS.get(name, "--" + name.replace("_", "-"))
        if name == "flags":
            flags += value
        elif name == "defines":
            flags += [f"-D{key}={text}" for key, text in value.items()]
        elif name in REPEATED_FLAGS:
            flags += [word for each in value for word in (REPEATED_FLAGS[name], file_argument(each))]
        elif name == "idle":
            flags += [] if value else ["--no-idle"]
        elif isinstance(value, bool):
            flags += [flag] if value else []
        elif isinstance(value, (tuple, list)):
            flags.append(f"{flag}={'x'.join(map(str, value))}")
        else:
            flags.append(f"{flag}={os.fspath(value) if isinstance(value, os.PathLike) else value}")
    return flags


def library_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """As troupe-worker reads them."""
    given = checked(options, CompileOptions)
    if given.get("voices", "basic") not in ("natural", "basic"):
        raise UsageError(f"voices are 'natural' or 'basic', and not {given['voices']!r}")
    if not 0 <= given.get("seed", 0) < 2**64:
        raise UsageError("a seed is a whole number from 0, of at most 64 bits")
    given["defines"] = {name: str(value) for name, value in given.get("defines", {}).items()}
    if "scene" in given:
        given["scene"] = str(given["scene"])
    return given
