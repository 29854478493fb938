"""Starts and ends one `troupe serve`."""

import asyncio
import ctypes
import signal
import tempfile
from collections.abc import Sequence
from contextlib import suppress

from ._process import command_error, program_path, read_report
from .diagnostics import Diagnostic, TroupeError

# A `program` message holds a whole compiled program.
MOST_LINE_BYTES = 2**30
PR_SET_PDEATHSIG = 1


class Server:
    async def start(self, arguments: Sequence[str]) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        """Gives its standard output and input."""
        prctl = ctypes.CDLL(None).prctl
        self._complaints = tempfile.TemporaryFile("a+b")
        try:
            self._process = await asyncio.create_subprocess_exec(
                program_path("troupe"),
                *("serve", *arguments, "--format=json"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=self._complaints,
                limit=MOST_LINE_BYTES,
                # It outlives a Ctrl-C that was meant for other work, but not a Python that is killed.
                start_new_session=True,
                preexec_fn=lambda: prctl(PR_SET_PDEATHSIG, signal.SIGTERM),
            )
        except BaseException:
            self._complaints.close()
            raise
        assert self._process.stdout and self._process.stdin
        return self._process.stdout, self._process.stdin

    def _printed(self) -> bytes:
        self._complaints.seek(0)
        return self._complaints.read()

    def warnings(self) -> list[Diagnostic]:
        return read_report(self._printed())[0]

    def interrupt(self) -> None:
        """It saves any run, and ends."""
        with suppress(ProcessLookupError):
            self._process.terminate()

    async def outcome(self) -> TroupeError | None:
        """Waits for its end, and gives what went wrong."""
        status = await self._process.wait()
        return command_error(status, self._printed()) if status != 0 else None

    async def close(self) -> None:
        self.interrupt()
        try:
            # A pipe that is left full would keep the end of the process from being noticed.
            await self._process.communicate()
        finally:
            self._complaints.close()
