"""Measures `troupe serve` from outside, as a client sees it. Usage: serving.py TROUPE [latency] [hour] [words]"""

import base64
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

Message = dict[str, Any]

FRAME = 0.04
END_CODE = bytes.fromhex("000001b1")


def body(action: str) -> str:
    return f"<ABML><BodyAnimationTrack>{action}</BodyAnimationTrack></ABML>"


def gesture(name: str) -> str:
    return body(f"<GestureAction><Name>{name}</Name></GestureAction>")


def walk(x: float, z: float) -> str:
    return body(f"<WalkingAction><Target>{x} 0 {z}</Target></WalkingAction>")


class Server:
    def __init__(self, troupe: str, *arguments: str | Path) -> None:
        self.process = subprocess.Popen(
            [troupe, "serve", *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.lines = iter(self.process.stdout or [])

    def send(self, **request: Any) -> None:
        print(json.dumps(request), file=self.process.stdin, flush=True)

    def until(self, *kinds: str) -> list[Message]:
        """All the messages up to one of these kinds, each with the moment that it came."""
        messages: list[Message] = []
        while not messages or messages[-1]["type"] not in kinds:
            messages.append({**json.loads(next(self.lines)), "came": time.perf_counter()})
            if messages[-1]["type"] == "error":
                sys.exit(messages[-1]["message"])
        return messages

    def resident_mib(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) / 1024


def poses_of(troupe: str, source: Path, folder: Path) -> list[list[list[float]]]:
    """The numbers of each frame of a stream or a program, as a .bap and a .fap file have them."""
    parts = []
    for output in (folder / "frames.bap", folder / "frames.fap"):
        command = "convert" if source.suffix == ".fba" else "render"
        subprocess.run([troupe, command, source, "-o", output], check=True)
        lines = [line for line in output.read_text().splitlines() if not line.startswith("#")]
        parts.append([[float(word) for word in line.split()[1:]] for line in lines[2::2]])
    return parts


def stream_of(messages: list[Message], folder: Path) -> Path:
    stream = folder / "live.fba"
    planes = (base64.b64decode(each["fba"]["data"]) for each in messages if each["type"] == "frame")
    stream.write_bytes(b"".join(planes) + END_CODE)
    return stream


def latency(troupe: str, folder: Path) -> None:
    """The actor is still, so the first frame whose joints differ from the one before is the first that moves."""
    (folder / "still.scene").write_text('<Scene><Actor id="a" auto="none"/></Scene>')
    scripts: dict[str, Callable[[int], str]] = {
        "AML gesture": lambda turn: gesture("wave"),
        "AML walk": lambda turn: walk(0, 1 - turn % 2),
        "BML head": lambda turn: '<bml xmlns="http://www.bml-initiative.org/bml/bml-1.0" id="b">'
        '<head id="h" lexeme="SHAKE"/></bml>',
    }
    print(f"{'request':14}{'reply/ms':>10}{'moves/ms':>10}{'worst/ms':>10}{'worst/frames':>14}")
    for name, script in scripts.items():
        server = Server(troupe, folder / "still.scene")
        server.send(type="subscribe", streams="fba")
        messages = server.until("frame")
        sent = []
        for turn in range(10):
            for _ in range(15):
                messages += server.until("frame")
            time.sleep(FRAME * turn / 10)
            sent.append(time.perf_counter())
            server.send(type="perform", script=script(turn))
            messages += server.until("done")
        server.process.communicate()
        frames = [each for each in messages if each["type"] == "frame"]
        poses = poses_of(troupe, stream_of(frames, folder), folder)[0]
        moving = [frames[i]["came"] for i in range(1, len(frames)) if poses[i] != poses[i - 1]]
        waits = [next(came for came in moving if came > moment) - moment for moment in sent]
        replies = [
            each["came"] - moment
            for each, moment in zip((m for m in messages if m["type"] == "accepted"), sent)
        ]
        print(
            f"{name:14}{statistics.median(replies) * 1000:10.1f}{statistics.median(waits) * 1000:10.1f}"
            f"{max(waits) * 1000:10.1f}{max(waits) / FRAME:14.2f}"
        )


def hour(troupe: str, folder: Path) -> None:
    dice = random.Random(1)
    server = Server(troupe, "--clock", "manual", "--root", folder)
    server.send(type="subscribe", streams=["fba", "ground"])
    frames = []
    memory = {}
    accepted = 0
    for second in range(1, 3601):
        request: dict[str, Any] = dice.choice(
            [
                {"type": "perform", "script": gesture(dice.choice(["wave", "nod", "shrug", "bow", "think"]))},
                {"type": "perform", "script": walk(dice.uniform(-1, 1), dice.uniform(-1, 1))},
                {"type": "perform", "script": body("<PostureAction><Name>relaxed</Name></PostureAction>")},
                {"type": "say", "text": dice.choice(["Hello there.", "Is that so?", "I see what you mean."])},
            ]
        )
        server.send(**request, mode=dice.choice(["merge", "append", "replace"]))
        server.send(type="advance", by="1s", id=second)
        while True:
            messages = server.until("ok")
            frames += [each for each in messages if each["type"] == "frame"]
            accepted += sum(each["type"] == "accepted" for each in messages)
            if messages[-1].get("id") == second:
                break
        if second in (300, 900, 1800, 3600):
            memory[second // 60] = server.resident_mib()
    server.send(type="save", file="run.json")
    server.until("ok")
    server.process.communicate()
    stream = stream_of(frames, folder)
    print(
        f"{accepted} of 3600 scripts accepted; the stream has {stream.stat().st_size * 8 / 3600e3:.1f} kbit/s"
    )
    print("resident MiB: " + ", ".join(f"{size:.1f} at {minute} min" for minute, size in memory.items()))

    # The saved run goes through the same quantiser, by way of a file.
    subprocess.run(
        [troupe, "render", folder / "run.json", "--to", "3600", "-o", folder / "saved.fba"], check=True
    )
    streamed, saved = (list(zip(*poses_of(troupe, each, folder))) for each in (stream, folder / "saved.fba"))
    differing = sum(one != other for one, other in zip(streamed, saved))
    print(f"{len(streamed)} frames streamed, {len(saved)} rendered from the saved run, {differing} differ")


def is_heard(message: Message) -> bool:
    samples = memoryview(base64.b64decode(message.get("audio", ""))).cast("h")
    return max(samples, default=0) > 300


def words(troupe: str, folder: Path) -> None:
    """Each reply is new to the cache, and comes a word at a time. The first only loads the voice."""
    os.environ["XDG_CACHE_HOME"] = str(folder)
    print(f"{'voice':24}{'first sound/ms':>16}{'worst':>8}{'longest gap/ms':>16}{'silence/ms':>12}")
    for voice in ("slt", "en_US-ljspeech-medium", "af_heart"):
        server = Server(troupe)
        server.send(type="subscribe", streams="audio")
        firsts, gaps, silences = [], [], []
        for name in ("Ann", "Bob", "Carol", "David", "Emma", "Frank"):
            reply = f"Hello {name}, I can help {name} with that. First, let us see what {name} has so far. "
            sent = time.perf_counter()
            for word in reply.split():
                server.send(type="say", stream=name, voice=voice, text=word + " ")
            messages = server.until("clause", "refused")
            if messages[-1]["type"] == "refused":
                break
            while not any(each["type"] == "clause" and "so far" in each["text"] for each in messages):
                messages += server.until("clause")
            while not is_heard(messages[-1]):
                messages += server.until("frame")
            stopped = time.perf_counter()
            server.send(type="stop")
            after = server.until("done") + [each for _ in range(10) for each in server.until("frame")]
            clauses = [each for each in messages if each["type"] == "clause"]
            firsts.append(next(each["came"] for each in messages if is_heard(each)) - sent)
            gaps.append(max(two["start"] - one["end"] for one, two in zip(clauses, clauses[1:])))
            silences.append(max([stopped] + [each["came"] for each in after if is_heard(each)]) - stopped)
        server.process.communicate()
        if not firsts:
            print(f"{voice:24}{'not installed':>16}")
            continue
        print(
            f"{voice:24}{statistics.median(firsts[1:]) * 1000:16.0f}{max(firsts[1:]) * 1000:8.0f}"
            f"{max(gaps[1:]) * 1000:16.0f}{max(silences) * 1000:12.0f}   (loading: {firsts[0]:.1f} s)"
        )


if __name__ == "__main__":
    for part in sys.argv[2:] or ["latency", "hour", "words"]:
        with tempfile.TemporaryDirectory() as scratch:
            {"latency": latency, "hour": hour, "words": words}[part](sys.argv[1], Path(scratch))
