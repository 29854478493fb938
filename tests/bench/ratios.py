"""Measures Troupe beside its peers, and prints the ratios. docs/speed.md gives the method.

Usage: ratios.py BUILD [ROW...]
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator, Sequence

import inputs

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(sys.argv[1]).resolve()
TROUPE = BUILD / "bin/troupe"
Command = Sequence[str | Path]


@dataclass
class Row:
    work: str
    ours: float
    peer: float
    unit: str
    most: float | None = None
    least: float | None = None

    def __str__(self) -> str:
        ratio = self.ours / self.peer
        verdict = ""
        if self.most is not None:
            verdict = f"at most {self.most:g}: {'met' if ratio <= self.most else 'MISSED'}"
        if self.least is not None:
            verdict = f"at least {self.least:g}: {'met' if ratio >= self.least else 'MISSED'}"
        return f"{self.work:44}{self.ours:9.4g}{self.peer:9.4g} {self.unit:9}{ratio:7.2f}  {verdict}"


def run(command: Command) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def best_seconds(commands: Sequence[Command], rounds: int) -> list[float]:
    """They take turns, so that a busy moment falls on all alike."""
    best = [float("inf")] * len(commands)
    for _ in range(rounds):
        for i, command in enumerate(commands):
            start = time.perf_counter()
            run(command)
            best[i] = min(best[i], time.perf_counter() - start)
    return best


def six_actors(work: Path) -> Iterator[Row]:
    frames, step = 750, 50
    render: Command = [TROUPE, "render", SOURCE / "samples/bar.scene", "--to", f"{frames / 25}", "-o"]
    run([*render, work / "bar.glb"])
    (ours,) = best_seconds([[*render, work / "bar.mp4"]], 2)
    # Blender takes its library from the first Python on the path, which must be the system's.
    blender: Command = [
        "env",
        f"PATH=/usr/bin:{os.environ['PATH']}",
        "xvfb-run",
        "--auto-servernum",
        "blender",
    ]
    script: Command = ["--python-exit-code", "1", "--python", SOURCE / "tests/bench/blender_frames.py", "--"]
    said = run(
        [
            *blender,
            "--background",
            "-noaudio",
            *script,
            work / "bar.glb",
            work / "peer.mp4",
            f"{frames}",
            f"{step}",
        ]
    )
    peer = float(re.findall(r"seconds a frame: (\S+)", said)[0])
    yield Row("Six actors; Blender Workbench", frames / ours, 1 / peer, "frames/s", least=15)


def one_actor(work: Path) -> Iterator[Row]:
    raw = "-f rawvideo -pix_fmt yuv420p -s 1280x720 -r 25 -i".split()
    x264 = "-c:v libx264 -preset veryfast -crf 20 -threads 4 -g 100 -x264-params cpu-independent=1".split()
    encode: Command = ["ffmpeg", "-y", *raw, work / "frames.yuv", *x264, work / "peer.mp4"]
    for camera in ("wide", "medium", "close"):
        render: Command = [
            TROUPE,
            "render",
            SOURCE / "samples/lesson.aml",
            "--camera",
            camera,
            "-o",
            work / "a.mp4",
        ]
        run(render)
        run(["ffmpeg", "-y", "-i", work / "a.mp4", "-f", "rawvideo", work / "frames.yuv"])
        ours, peer = best_seconds([render, encode], 5 if camera == "wide" else 2)
        yield Row(f"One speaking actor, {camera}; ffmpeg", ours, peer, "s", most=2.5)


def processor_seconds(command: Command, record: Path) -> float:
    run(["/usr/bin/time", "--format=%U %S", "--output", record, *command])
    return sum(map(float, record.read_text().split()))


def sets(work: Path) -> Iterator[Row]:
    """Each runs at the same time as its peer, so that a busy moment falls on both alike."""
    earlier = os.environ.get("TROUPE_EARLIER")
    if earlier is None:
        print("The row 'sets' is left out, since TROUPE_EARLIER names no troupe to compare with.")
        return

    def render(program: str | Path, set_name: str, name: str) -> float:
        scene = work / f"{name}.scene"
        scene.write_text(inputs.dialogue_scene(set_name))
        run([program, "render", scene, "--at", "0", "-o", work / f"{name}.png"])
        return processor_seconds([program, "render", scene, "-o", work / f"{name}.mp4"], work / name)

    for set_name in ("bar", "office", "kitchen", "park"):
        with ThreadPoolExecutor() as pool:
            ours, peer = pool.map(render, (TROUPE, earlier), (set_name, "bar"), ("ours", "peer"))
        yield Row(f"Two actors, {set_name}; the earlier bar", ours, peer, "s", most=1.3)


def checking(work: Path) -> Iterator[Row]:
    scripts = [work / f"body{seed}.aml" for seed in range(1000)]
    for seed, script in enumerate(scripts):
        script.write_text(inputs.body_script(seed))
    xmllint: Command = ["xmllint", "--noout", "--schema", SOURCE / "schemas/aml.xsd"]
    ours, peer = best_seconds([[TROUPE, "check", *scripts], [*xmllint, *scripts]], 7)
    yield Row("check on 1,000 body scripts; xmllint", ours, peer, "s", most=3)
    one = SOURCE / "samples/welcome.aml"
    ours, peer = best_seconds([[TROUPE, "check", "--quick", one], [*xmllint, one]], 30)
    yield Row("check --quick on one script; xmllint", 1000 * ours, 1000 * peer, "ms", most=10)


def posing(work: Path) -> Iterator[Row]:
    script = inputs.four_clips(work)
    for rate, when in (("25", "on"), ("29.97", "between")):
        ours, peer, allocations = run([BUILD / "tests/bench_posing", SOURCE / "stdlib", script, rate]).split()
        yield Row(
            f"Four clips, {when} their frames; slerps", float(ours) / 1000, float(peer) / 1000, "us", most=2
        )
        if allocations != "0":
            sys.exit(f"posing made {allocations} allocations")


def crowd(work: Path) -> Iterator[Row]:
    renders: list[Command] = []
    for actors in (200, 20):
        (work / f"{actors}.scene").write_text(inputs.crowd_scene(actors))
        renders.append([TROUPE, "render", work / f"{actors}.scene", "-o", work / "{actor}.fba"])
    run(renders[1])
    many, few = best_seconds(renders, 3)
    yield Row("200 actors to .fba; 20 actors", many, few, "s", most=12)


def peak_mib(command: Command, work: Path) -> float:
    run(["/usr/bin/time", "--format=%M", "--output", work / "peak", *command])
    return int((work / "peak").read_text()) / 1024


def memory(work: Path) -> Iterator[Row]:
    for seconds in (300, 30):
        (work / f"{seconds}.aml").write_text(inputs.spread_script(seconds))
    run([TROUPE, "check", work / "30.aml"])
    for kind in "mp4 webm gif png wav vtt srt csv glb fba bap fap bvh".split():
        render: Command = [TROUPE, "render", "--size", "320x180", "-o", work / f"out.{kind}"]
        long, short = (peak_mib([*render, work / f"{seconds}.aml"], work) for seconds in (300, 30))
        yield Row(f"Five minutes to .{kind}; half a minute", long, short, "MiB", most=1.2)


def films(work: Path) -> Iterator[Row]:
    kitchen = (SOURCE / "samples/letter.fountain").read_text().split("INT.")[1].split("DISSOLVE")[0]
    scenes = [f"INT.{kitchen}".replace("September", month) for month in "May June July August April".split()]
    film = work / "a.fountain"
    seconds = []
    for text in ("".join(scenes), "".join(scenes).replace("July", "the middle of March")):
        film.write_text(text)
        seconds += best_seconds([[TROUPE, "render", film, "--size", "640x360", "-o", work / "a.mp4"]], 1)
    yield Row("One line of five scenes changed; all five", seconds[1], seconds[0], "s", most=1 / 3)
    checks: list[Command] = []
    for pages in (120, 12):
        # A page has 55 lines.
        (work / f"{pages}.fountain").write_text(scenes[0] * (pages * 55 // scenes[0].count("\n")))
        checks.append([TROUPE, "check", "--quick", work / f"{pages}.fountain"])
    long, short = best_seconds(checks, 2)
    yield Row("Checking 120 pages; 12 pages", long, short, "s", most=12)


ROWS: dict[str, Callable[[Path], Iterator[Row]]] = {
    "six": six_actors,
    "one": one_actor,
    "sets": sets,
    "check": checking,
    "posing": posing,
    "crowd": crowd,
    "memory": memory,
    "films": films,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[2:]) - set(ROWS):
        sys.exit(f"there is no row '{unknown.pop()}'; the rows are {', '.join(ROWS)}")
    print(f"{'work; peer':44}{'ours':>9}{'peer':>9} {'':9}{'ratio':>7}")
    for name in sys.argv[2:] or ROWS:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ.update(
                LIBGL_ALWAYS_SOFTWARE="1", TROUPE_VOICES="basic", TROUPE_CACHE_DIR=f"{scratch}/cache"
            )
            for row in ROWS[name](Path(scratch)):
                print(row, flush=True)
