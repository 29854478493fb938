"""Troupe from Python: check, compile and render scripts, read poses, simulate groups, and drive a live stage."""

from .diagnostics import Diagnostic, Failure, ScriptError, ScriptWarning, TroupeError, UsageError
from .outputs import Rendering, Simulation, render, simulate
from .performance import Performance, Poses
from .scripts import Program, check, compile
from .stage import Message, Playing, Stage

__all__ = [
    "Diagnostic",
    "Failure",
    "Message",
    "Performance",
    "Playing",
    "Poses",
    "Program",
    "Rendering",
    "ScriptError",
    "ScriptWarning",
    "Simulation",
    "Stage",
    "TroupeError",
    "UsageError",
    "check",
    "compile",
    "render",
    "simulate",
]
