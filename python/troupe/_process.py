"""Runs the programs that come with the package."""

import json
import os
import re
import subprocess
import sys
import weakref
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from .diagnostics import Diagnostic, Failure, ScriptError, TroupeError, UsageError, read_diagnostics


def program_path(name: str) -> str:
    # An editable install keeps the modules and the programs in two folders.
    for folder in sys.modules[__name__.rpartition(".")[0]].__path__:
        if (path := Path(folder, "home/bin", name)).exists():
            return str(path)
    raise Failure(f"{name} is missing from the package; install Troupe with pip, or build it")


def read_report(printed: bytes) -> tuple[list[Diagnostic], str]:
    """Parts the standard error of a command that was given `--format json` into diagnostics and other words."""
    diagnostics: list[Diagnostic] = []

    def take(report: re.Match[str]) -> str:
        diagnostics.extend(read_diagnostics(json.loads(report[0])["diagnostics"]))
        return ""

    text = printed.decode(errors="replace")
    rest = re.sub(r'^\{\n  "diagnostics".*?^\}\n', take, text, flags=re.MULTILINE | re.DOTALL)
    return diagnostics, rest.strip()


def command_error(status: int, printed: bytes) -> TroupeError:
    diagnostics, words = read_report(printed)
    message = "\n".join([*map(str, diagnostics), words.replace("troupe: error: ", "")]).strip()
    kinds: dict[int, type[TroupeError]] = {1: ScriptError, 2: UsageError}
    return kinds.get(status, Failure)(message or f"troupe ended with status {status}", diagnostics)


def run_command(arguments: Sequence[str], text: str = "") -> tuple[bytes, list[Diagnostic]]:
    """Gives what `troupe` prints, and its warnings."""
    pipe = subprocess.PIPE
    command = [program_path("troupe"), *arguments, "--format=json"]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process:
        try:
            out, err = process.communicate(text.encode())
        except BaseException:
            # On this signal it removes the files that it had begun.
            process.terminate()
            raise
    if process.returncode != 0:
        raise command_error(process.returncode, err)
    diagnostics, words = read_report(err)
    if words:
        print(words, file=sys.stderr)
    return out, diagnostics


def end_process(process: "subprocess.Popen[bytes]", owner: int) -> None:
    # A forked child has a copy of its parent's worker, which is not the child's to end.
    if os.getpid() == owner:
        with suppress(BrokenPipeError), process:
            process.kill()


def plain_value(value: Any) -> Any:
    """Lets paths and NumPy's numbers go into JSON."""
    return value.item() if hasattr(value, "item") else os.fspath(value)


class Worker:
    """One troupe-worker, which calls the C++ library. It ends when it is closed or collected."""

    def __init__(self, voices: str | None = None) -> None:
        environment = {**os.environ, "TROUPE_VOICES": voices} if voices else None
        pipe = subprocess.PIPE
        # In a session of its own, it outlives a Ctrl-C that was meant for other work.
        self._process = subprocess.Popen(
            [program_path("troupe-worker")], stdin=pipe, stdout=pipe, env=environment, start_new_session=True
        )
        self._owner = os.getpid()
        self.close = weakref.finalize(self, end_process, self._process, self._owner)

    @property
    def is_usable(self) -> bool:
        return self._owner == os.getpid() and self._process.poll() is None

    def call(self, call: str, **fields: Any) -> tuple[dict[str, Any], bytearray]:
        """Gives the reply, and the data that follows it."""
        request = json.dumps({"call": call, **fields}, default=plain_value) + "\n"
        try:
            reply, data = self._exchange(request.encode())
        except BaseException:
            # Half of a reply may be left unread.
            self.close()
            raise
        if "wrong" in reply:
            raise UsageError(reply["wrong"])
        if "failure" in reply:
            raise Failure(reply["failure"])
        return reply, data

    def _exchange(self, request: bytes) -> tuple[dict[str, Any], bytearray]:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        with suppress(BrokenPipeError):
            requests.write(request)
            requests.flush()
        if (line := replies.readline()).endswith(b"\n"):
            reply = json.loads(line)
            data = bytearray(replies.read(reply["size"]))
            if len(data) == reply["size"]:
                return reply, data
        raise Failure(f"troupe-worker ended with status {self._process.wait()}")
