"""The folder in which a page's examples run, as a reader's would at the top of a built checkout."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import wrapper
from pages import CHECKOUT, Fault

TIME_LIMIT = 240

# Files that the manual takes a reader to have, and how each is made once an example names it.
STAND_INS = {
    "me.glb": "gltfpack -i samples/assets/tin.gltf -o me.glb -noq -kn -km -ke",
    "me.vrm": "gltfpack -i samples/assets/tin.gltf -o avatar.glb -noq -kn -km -ke; mv avatar.glb me.vrm",
    "one.png": "cp samples/assets/offer.png one.png",
    "two.png": "cp samples/assets/phone.png two.png",
    "reply.scene": "cp samples/dialogue.scene reply.scene",
    "team.cast": "cp samples/team.cast team.cast",
    "scenes": "mkdir -p scenes/drafts; cp samples/dialogue.scene scenes",
}


class NeedsPlayer(Exception):
    """The example draws, and troupe-player was not built."""


class Scratch:
    def __init__(self, folder: Path, programs: Path) -> None:
        self.folder = folder / "work"
        self.private = folder / "home"
        self.private.mkdir()
        for name in ("samples", "schemas"):
            shutil.copytree(CHECKOUT / name, self.folder / name)
        command = shlex.join([sys.executable, "-B", wrapper.__file__, str(programs), str(self.private)])
        troupe = self.write("build/bin/troupe", f'#!/bin/sh\nexec {command} "$@"\n')
        troupe.chmod(0o755)
        (self.folder / "build/cmake_install.cmake").symlink_to(programs.parent / "cmake_install.cmake")
        self.has_player = (programs / "troupe-player").exists()
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
        self.environment |= {
            "PATH": f"{troupe.parent}:{Path(sys.executable).parent}:{os.environ['PATH']}",
            "HOME": str(self.private),
            "TROUPE_BUILD": str(programs.parent),
            "TROUPE_VOICES": "basic",
            "TROUPE_CACHE_DIR": str(self.private / "cache"),
        }

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def provide_for(self, text: str) -> None:
        for name in set(re.findall(r"[\w.-]+", text)) & STAND_INS.keys():
            if not (self.folder / name).exists():
                self.run(STAND_INS[name])

    def run(self, commands: str) -> str:
        """Gives what they print. Each must succeed, and what they leave running is ended."""
        script, out, err = (self.private / name for name in ("example.sh", "out.txt", "err.txt"))
        script.write_text(f"trap 'echo \"failed: $BASH_COMMAND\" >&2' ERR; {commands}", encoding="utf-8")
        with out.open("w") as out_file, err.open("w") as err_file:
            shell = subprocess.Popen(
                ["bash", "-e", "-o", "pipefail", script],
                cwd=self.folder,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=out_file,
                stderr=err_file,
                start_new_session=True,
            )
        try:
            ending = f"status {shell.wait(TIME_LIMIT)}"
        except subprocess.TimeoutExpired:
            ending = f"no end after {TIME_LIMIT} s"
        finally:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGTERM)
        printed, complaints = (file.read_text("utf-8", "replace") for file in (out, err))
        if not self.has_player and "TROUPE_PLAYER is off" in complaints:
            raise NeedsPlayer
        if shell.returncode != 0:
            raise Fault(f"{ending}\n{printed[-2000:]}{complaints[-2000:]}")
        # A warning in an example would be the first thing that a reader sees.
        if re.search(r": warning: ", printed + complaints):
            raise Fault(f"it warns\n{printed[-2000:]}{complaints[-2000:]}")
        return printed
