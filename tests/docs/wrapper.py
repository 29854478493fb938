"""Stands for `troupe` in the manual's commands: it makes pictures small, and ends what waits for a person.

Usage: wrapper.py PROGRAM_FOLDER PRIVATE_FOLDER ARGUMENT...
"""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

PICTURES = (".mp4", ".webm", ".gif", ".png")


def watch(troupe: Path, arguments: list[str]) -> int:
    with subprocess.Popen([troupe, *arguments], stdout=subprocess.PIPE, text=True) as watcher:
        assert watcher.stdout
        first_round = watcher.stdout.readline()
        watcher.send_signal(signal.SIGINT)
    return 0 if first_round.startswith("Rendered") else 1


def listen(troupe: Path, arguments: list[str], private: Path) -> int:
    """Serves on a free port in place of the page's, which something else may have."""
    at = arguments.index("--port") + 1
    note = private / f"port-{arguments[at]}"
    arguments[at] = "0"
    with subprocess.Popen([troupe, *arguments], stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        note.symlink_to(str(json.loads(server.stdout.readline())["port"]))
    return server.returncode


def play(troupe: Path, arguments: list[str], private: Path) -> int:
    if "--connect" in arguments:
        at = arguments.index("--connect") + 1
        note = private / f"port-{arguments[at].rpartition(':')[2]}"
        while not note.is_symlink():
            time.sleep(0.1)
        arguments[at] = os.readlink(note)
    script = """set -e; rm -f display.txt; source "$0"
give_up() { cat play.log >&2; exit 1; }
has_title() { kill -0 "$player" || give_up; [[ $(title) == *"$1"* ]]; }
play "$@"
if has_title error; then give_up; fi
close"""
    window = Path(__file__).parents[1] / "cli/window.sh"
    environment = os.environ | {"PATH": f"{troupe.parent}:{os.environ['PATH']}"}
    return subprocess.run(["bash", "-c", script, window, *arguments[1:]], env=environment).returncode


def main(programs: Path, private: Path, arguments: list[str]) -> int:
    troupe = programs / "troupe"
    command = arguments[0] if arguments else ""
    outputs = [name for flag, name in zip(arguments, arguments[1:]) if flag in ("-o", "--output")]
    draws = command == "play" or any(name.endswith(PICTURES) for name in outputs)
    if draws and not (programs / "troupe-player").exists():
        os.execv(troupe, [str(troupe), *arguments])
    if command == "render" and draws:
        arguments += ["--size", "160x90", "--fps", "1"]
    if command == "play":
        return play(troupe, arguments, private)
    if command == "serve" and "--port" in arguments:
        return listen(troupe, arguments, private)
    if "--watch" in arguments:
        return watch(troupe, arguments)
    os.execv(troupe, [str(troupe), *arguments])


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
