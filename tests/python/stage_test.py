"""`Stage`, against the real server and, where the order of events must be exact, against a mock."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import wraps
from pathlib import Path

import pytest

import troupe
from programs import SAMPLES, WALK, gesture


def awaited(test: Callable[[], Awaitable[None]]) -> Callable[[], None]:
    return wraps(test)(lambda: asyncio.run(asyncio.wait_for(test(), 60)))


async def first(stage: troupe.Stage, **wanted: object) -> troupe.Message:
    return await anext(message async for message in stage if wanted.items() <= message.items())


@awaited
async def test_a_line_and_a_script_play_to_their_end_and_are_saved() -> None:
    async with troupe.Stage(SAMPLES / "live.scene", clock="manual", output="run.json") as stage:
        assert [actor["id"] for actor in stage.ready["actors"]] == ["ida", "sam"]
        line, walk = await asyncio.gather(
            stage.say("Good morning.", actor="sam", to="ida", emotion="happy"),
            stage.perform(WALK, actor="ida", params={"far": 1}),
        )
        await stage.request("advance")
        assert not (await line.done())["interrupted"] and (await walk.done())["id"] == walk.id
        assert (await first(stage, type="progress", word="morning."))["id"] == line.id
        assert (await stage.request("state", id=7))["actors"][0]["z"] == pytest.approx(1, abs=0.01)
    assert troupe.compile("run.json").actors == ["ida", "sam"]


@awaited
async def test_one_script_or_all_are_stopped() -> None:
    Path("wave.aml").write_text(gesture("wave"))
    async with troupe.Stage(clock="manual") as stage:
        line = await stage.say("This is a long line, which will never reach its end.")
        wave = await stage.perform(Path("wave.aml"), mode="merge")
        await stage.request("advance", by=0.3)
        await line.stop()
        await stage.request("advance")
        assert [(await each.done())["interrupted"] for each in (line, wave)] == [True, False]
        line = await stage.say("Nor will this one reach it.")
        await stage.stop()
        await stage.request("advance")
        assert (await line.done())["interrupted"]


@awaited
async def test_bad_requests_raise_and_the_stage_goes_on() -> None:
    async with troupe.Stage(clock="manual") as stage:
        with pytest.raises(troupe.ScriptError, match="wvae") as raised:
            await stage.perform(gesture("wvae"))
        assert raised.value.diagnostics[0].code == "unknown-gesture"
        with pytest.raises(troupe.UsageError, match="did you mean 'state'"):
            await stage.request("stat")
        with pytest.raises(troupe.UsageError, match="limit of 1 MiB"):
            await stage.say("a" * 2**21)
        line = await stage.say("Hello.")
    with pytest.raises(troupe.Failure, match="has closed"):
        await line.done()
    with pytest.raises(troupe.Failure, match="has closed"):
        await stage.stop()
    with pytest.raises(troupe.UsageError, match="async with"):
        await troupe.Stage().stop()


@awaited
async def test_a_bad_opening_raises_its_diagnostics() -> None:
    Path("bad.aml").write_text(gesture("wvae"))
    with pytest.raises(troupe.ScriptError) as raised:
        await troupe.Stage("bad.aml").open()
    assert [(each.file, each.code) for each in raised.value.diagnostics] == [("bad.aml", "unknown-gesture")]
    with pytest.raises(troupe.UsageError, match="--fps"):
        await troupe.Stage(fps=0).open()


@awaited
async def test_a_run_that_cannot_be_saved_is_told_of() -> None:
    os.mkdir("gone")
    with pytest.raises(troupe.TroupeError, match="gone"):
        async with troupe.Stage(output="gone/run.json"):
            os.rmdir("gone")


@awaited
async def test_a_reader_that_falls_behind_is_told_what_it_missed() -> None:
    async with troupe.Stage(clock="manual", backlog=10) as stage:
        await stage.subscribe("ground")
        await stage.request("advance", by=1)
        assert await anext(stage) == {"type": "dropped", "messages": 15}
        assert (await anext(stage))["frame"] == 15


@awaited
async def test_it_connects_to_a_running_server_and_leaves_it_running() -> None:
    with subprocess.Popen(["troupe", "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            port = json.loads(server.stdout.readline())["port"]
            async with troupe.Stage.connect(port) as stage:
                assert not (await (await stage.say("Hi.")).done())["interrupted"]
            async with troupe.Stage.connect(port) as stage:
                line = await stage.say("This line outlasts its server.")
                server.terminate()
                with pytest.raises(troupe.Failure):
                    await line.done()
                assert all([message["type"] != "ok" async for message in stage])
        finally:
            server.terminate()
    with pytest.raises(troupe.Failure, match="no server answers"):
        await troupe.Stage.connect(port).open()


def test_a_server_ends_with_a_python_that_is_killed() -> None:
    # A line of an hour would keep it playing, if only its input ended.
    script = """import asyncio, os, troupe
async def main():
    async with troupe.Stage(output="run.json") as stage:
        await stage.perform("<ABML><BodyAnimationTrack><WaitingAction><Duration>3000</Duration></WaitingAction></BodyAnimationTrack></ABML>")
        os.kill(os.getpid(), 9)
asyncio.run(main())"""
    assert subprocess.run([sys.executable, "-B", "-c", script]).returncode == -signal.SIGKILL
    deadline = time.monotonic() + 30
    while not Path("run.json").exists():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@asynccontextmanager
async def mock_stage() -> AsyncIterator[tuple[troupe.Stage, list[troupe.Message]]]:
    """Gives the requests after `hello` too. A stream is done at its last piece, or at a `stop`."""
    heard: list[troupe.Message] = []
    served = asyncio.Event()

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        def post(**message: object) -> None:
            writer.write(json.dumps(message).encode() + b"\n")

        assert json.loads(await reader.readline())["secret"] == "sesame"
        post(type="ready")
        post(type="ok", id="python-1")
        stream = None
        async for line in reader:
            heard.append(request := json.loads(line))
            post(type="ok", id=request.pop("id"))
            stream = request.get("stream", stream)
            if request.get("last") or request["type"] == "stop":
                post(type="done", stream=stream, interrupted=request["type"] == "stop")
        writer.close()
        served.set()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        async with troupe.Stage.connect(server.sockets[0].getsockname()[1], secret="sesame") as stage:
            yield stage, heard
            await stage.request("state")
        await served.wait()


async def pieces(*texts: str, then: Callable[[], Awaitable[object]] | None = None) -> AsyncIterator[str]:
    for text in texts:
        yield text
    if then:
        await then()


@awaited
async def test_pieces_are_sent_as_one_stream() -> None:
    async with mock_stage() as (stage, heard):
        await stage.attend("thinking")
        line = await stage.say(pieces("Hel", "lo."), emotion="happy")
        assert not (await line.done())["interrupted"]
        assert heard == [
            {"type": "attend", "state": "thinking"},
            {"type": "say", "stream": line.id, "text": "Hel", "emotion": "happy"},
            {"type": "say", "stream": line.id, "text": "lo."},
            {"type": "say", "stream": line.id, "text": "", "last": True},
        ]


@awaited
async def test_a_stop_frees_a_say_from_a_source_that_has_stalled() -> None:
    async with mock_stage() as (stage, _):

        async def stop_and_stall() -> None:
            await stage.stop()
            await asyncio.Event().wait()

        line = await stage.say(pieces("Hello, ", then=stop_and_stall))
        assert (await line.done())["interrupted"]


@awaited
async def test_a_source_that_fails_ends_its_stream_and_a_cancelled_say_stops_it() -> None:
    async def fail() -> None:
        raise TimeoutError("the model")

    async with mock_stage() as (stage, heard):
        with pytest.raises(TimeoutError, match="the model"):
            await stage.say(pieces("Hello, ", then=fail))
        saying = asyncio.create_task(stage.say(pieces("Again, ", then=asyncio.Event().wait)))
        while len(heard) < 3:
            await asyncio.sleep(0.01)
        saying.cancel()
        await asyncio.wait([saying])
    assert [(each["type"], each.get("last")) for each in heard[:5]] == [("say", None), ("say", True)] * 2 + [
        ("stop", None)
    ]
    assert heard[4]["stream"] == heard[2]["stream"]


def test_the_chatbot_sample_is_short() -> None:
    assert len((SAMPLES / "chatbot.py").read_text().splitlines()) <= 40
