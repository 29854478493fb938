"""Live control: an asyncio client of `troupe serve`."""

import asyncio
import itertools
import json
import os
from collections import deque
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Literal, Unpack

from ._process import plain_value
from ._server import MOST_LINE_BYTES, Server
from .diagnostics import Diagnostic, Failure, TroupeError, UsageError, read_diagnostics, script_error, warn_of
from .options import FileName, StageOptions, file_argument, flags_of, is_text

Message = dict[str, Any]
Mode = Literal["append", "merge", "replace"]

PROTOCOL = 1


class Playing:
    """A line or a script that the stage has taken on. `reply` is the server's answer to it."""

    def __init__(self, stage: "Stage", id: str, is_stream: bool) -> None:
        self.id = id
        self.reply: Message = {}
        self._stage = stage
        self._stopped_as = {"stream" if is_stream else "request": id}
        self._ended = asyncio.Event()
        self._done: Message | None = None

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """Its warnings."""
        return read_diagnostics(self.reply.get("diagnostics", []))

    async def done(self) -> Message:
        """Waits for its end, and gives the `done` message, whose `interrupted` tells whether it was cut."""
        await self._ended.wait()
        if self._done is None:
            raise self._stage._why_closed()
        return self._done

    async def stop(self) -> None:
        """Cuts it short, and leaves all else playing."""
        await self._stage.request("stop", **self._stopped_as)


class Stage:
    """Starts `troupe serve`, with any opening scene, for as long as an `async with` lasts.

    `web` also serves the stage to a browser at `url`: on that port, or on any if it is true or 0.
    `async for` gives each message that is not a reply, and keeps at most `backlog` that are unread.
    """

    def __init__(
        self,
        file: FileName | None = None,
        *,
        web: bool | int | None = None,
        backlog: int = 10_000,
        **options: Unpack[StageOptions],
    ) -> None:
        if is_text(file):
            raise UsageError("a stage opens with a file; send a script's text to 'perform'")
        self.url: str | None = None
        self.watch_url: str | None = None
        self.ready: Message = {}
        self._arguments = ([] if file is None else [file_argument(file)]) + flags_of(options, StageOptions)
        self._serves_web = web is not None and web is not False
        if self._serves_web:
            self._arguments += [f"--web={0 if web is True else web}", "--port=0"]
        self._address: tuple[str, int] | None = None
        self._secret: str | None = None
        self._server: Server | None = None
        self._writer: asyncio.StreamWriter | None = None
        self._reading: asyncio.Task[None] | None = None
        self._numbers = itertools.count(1)
        self._unanswered: deque[tuple[object, asyncio.Future[Message]]] = deque()
        self._playing: dict[tuple[str, object], Playing] = {}  # By the field of `done` that names each.
        self._unread: deque[Message] = deque(maxlen=backlog)
        self._dropped = 0
        self._arrived = asyncio.Event()
        self._is_closing = False
        self._has_ended = False
        self._fault: TroupeError | None = None

    @classmethod
    def connect(
        cls, port: int, host: str = "127.0.0.1", *, secret: str | None = None, backlog: int = 10_000
    ) -> "Stage":
        """A client of a running `troupe serve --port`. The secret is by default `$TROUPE_SECRET`."""
        stage = cls(backlog=backlog)
        stage._address, stage._secret = (host, port), secret
        return stage

    async def open(self) -> "Stage":
        """What `async with` does first. A notebook may call it in one cell, and `close` in another."""
        if self._writer or self._is_closing:
            raise UsageError("a stage is opened only once")
        try:
            reader = await self._reach_server()
            self.ready = await self._first_message(reader)
            self._reading = asyncio.create_task(self._read(reader))
            if self._server:
                warn_of(self._server.warnings())
        except BaseException:
            await self.close()
            raise
        return self

    async def close(self) -> None:
        """Leaves at once. A server that this stage started saves any `output`, and ends."""
        if self._is_closing:
            return
        self._is_closing = True
        server, earlier_fault = self._server, self._fault
        try:
            if server:
                server.interrupt()
            elif self._writer:
                self._writer.transport.abort()
            if self._reading:
                await self._reading
        finally:
            self._end()
            if self._writer:
                self._writer.close()
            if server:
                await server.close()
        # Such as a run that could not be saved.
        if self._fault and not earlier_fault:
            raise self._fault

    async def __aenter__(self) -> "Stage":
        return await self.open()

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def request(self, type: str, **fields: Any) -> Message:
        """Sends any request, less the fields that are None, and gives its reply.

        A `refused` raises `ScriptError`, and an `error` raises `UsageError`.
        """
        reply = await self._send(type, fields)
        if reply["type"] == "refused":
            raise script_error(read_diagnostics(reply["diagnostics"]))
        if reply["type"] == "error":
            raise UsageError(reply["message"])
        return reply

    async def say(
        self,
        text: str | Iterable[str] | AsyncIterable[str],
        *,
        actor: str | None = None,
        to: str | Sequence[str] | None = None,
        emotion: str | None = None,
        mode: Mode | None = None,
        **fields: Any,
    ) -> Playing:
        """Has an actor say a text, or pieces of one as they are written. It returns once all is sent.

        When the speech is stopped, no more pieces are taken. When this call is cancelled, the speech stops.
        """
        fields |= {"actor": actor, "to": to, "emotion": emotion, "mode": mode}
        if isinstance(text, str):
            return await self._play("id", lambda id: self.request("say", id=id, text=text, **fields))
        pieces = text if isinstance(text, AsyncIterable) else from_thread(text)
        return await self._play("stream", partial(self._stream, pieces=pieces, fields=fields))

    async def perform(
        self,
        script: FileName,
        *,
        actor: str | None = None,
        mode: Mode | None = None,
        params: Mapping[str, str | float] | None = None,
        **fields: Any,
    ) -> Playing:
        """Plays a script's XML, or a file under the server's root. It returns once the script is accepted."""
        fields |= {"script" if is_text(script) else "file": script}
        fields |= {"actor": actor, "mode": mode, "params": params and dict(params)}
        return await self._play("id", lambda id: self.request("perform", id=id, **fields))

    async def stop(self, actor: str | Sequence[str] | None = None) -> None:
        """Interrupts some actors, or all."""
        await self.request("stop", actor=actor)

    async def attend(
        self, state: Literal["listening", "thinking", "idle"], *, actor: str | None = None
    ) -> None:
        """Has an actor show that it listens or thinks."""
        await self.request("attend", state=state, actor=actor)

    async def subscribe(self, *streams: str, actor: str | Sequence[str] | None = None) -> None:
        """Turns on some streams, such as `arkit` or `chat`, or else the server's default ones."""
        await self.request("subscribe", streams=streams or None, actor=actor)

    def __aiter__(self) -> "Stage":
        return self

    async def __anext__(self) -> Message:
        while not self._unread:
            if self._has_ended and not self._fault:
                raise StopAsyncIteration
            if self._has_ended or not self._reading:
                raise self._why_closed()
            self._arrived.clear()
            await self._arrived.wait()
        if self._dropped:
            dropped, self._dropped = self._dropped, 0
            return {"type": "dropped", "messages": dropped}
        return self._unread.popleft()

    async def _reach_server(self) -> asyncio.StreamReader:
        if not self._address:
            server = Server()
            reader, self._writer = await server.start(self._arguments)
            self._server = server
            if not self._serves_web:
                return reader
            listening = await self._first_message(reader)
            self.url, self.watch_url = listening["url"], listening.get("watch_url")
            self._address, self._secret = (listening["host"], listening["port"]), listening.get("secret")
        try:
            reader, self._writer = await asyncio.open_connection(*self._address, limit=MOST_LINE_BYTES)
        except OSError as error:
            raise Failure(f"no server answers at {self._address[0]}:{self._address[1]}: {error}") from None
        # A wrong secret is told in place of `ready`.
        self._post("hello", {"protocol": PROTOCOL, "secret": self._secret or os.getenv("TROUPE_SECRET")})
        return reader

    async def _first_message(self, reader: asyncio.StreamReader) -> Message:
        message = await next_message(reader)
        if message is None:
            raise (self._server and await self._server.outcome()) or Failure("the server has hung up")
        if message["type"] == "error":
            raise Failure(message["message"])
        return message

    def _send(self, type: str, fields: Message) -> "asyncio.Future[Message]":
        if not self._writer or self._has_ended or self._is_closing:
            raise self._why_closed()
        request = {"type": type, "id": self._new_id()}
        request |= {name: value for name, value in fields.items() if value is not None}
        line = json.dumps(request, default=plain_value, ensure_ascii=False, allow_nan=False)
        self._writer.write(line.encode(errors="replace") + b"\n")
        reply: asyncio.Future[Message] = asyncio.get_running_loop().create_future()
        self._unanswered.append((request["id"], reply))
        return reply

    def _post(self, type: str, fields: Message) -> None:
        """Sends a request whose reply nobody waits for, unless the stage has closed."""
        with suppress(TroupeError):
            self._send(type, fields).cancel()

    def _new_id(self) -> str:
        return f"python-{next(self._numbers)}"

    async def _play(self, named_by: str, send: Callable[[str], Awaitable[Message]]) -> Playing:
        playing = Playing(self, self._new_id(), named_by == "stream")
        # A short script may be done before its sender has read the reply.
        self._playing[named_by, playing.id] = playing
        try:
            playing.reply = await send(playing.id)
        except BaseException as error:
            self._playing.pop((named_by, playing.id), None)
            if isinstance(error, asyncio.CancelledError):
                self._post("stop", playing._stopped_as)
            raise
        return playing

    async def _stream(self, id: str, pieces: AsyncIterable[str], fields: Message) -> Message:
        playing = self._playing["stream", id]
        # Only the first piece says who speaks and how, and has the id that the stream's messages will carry.
        opening = fields | {"id": id}

        def next_piece(text: str) -> Message:
            piece = opening | {"stream": id, "text": text}
            opening.clear()
            return piece

        async def feed() -> None:
            async for text in pieces:
                playing.reply = await self.request("say", **next_piece(text))

        feeding, ending = asyncio.create_task(feed()), asyncio.create_task(playing._ended.wait())
        try:
            await asyncio.wait([feeding, ending], return_when=asyncio.FIRST_COMPLETED)
            if feeding.done() and not playing._done:
                feeding.result()
        except BaseException:
            self._post("say", next_piece("") | {"last": True})
            raise
        finally:
            feeding.cancel()
            ending.cancel()
            await asyncio.gather(feeding, ending, return_exceptions=True)
        if playing._done:
            self._post("say", next_piece("") | {"last": True})
            return playing.reply
        return await self.request("say", **next_piece(""), last=True)

    async def _read(self, reader: asyncio.StreamReader) -> None:
        try:
            while message := await next_message(reader):
                self._take(message)
            if self._server:
                self._fault = await self._server.outcome()
        except Failure as failure:
            self._fault = failure
        finally:
            self._end()

    def _take(self, message: Message) -> None:
        kind = message["type"]
        if self._unanswered and kind not in ("progress", "done"):
            id, reply = self._unanswered[0]
            # Replies come in order. A request that could not be read is answered with no id.
            if message.get("id", id if kind == "error" else None) == id:
                self._unanswered.popleft()
                if not reply.done():
                    reply.set_result(message)
                return
        named_by = "stream" if "stream" in message else "id"
        if kind == "done" and (playing := self._playing.pop((named_by, message.get(named_by)), None)):
            playing._done = message
            playing._ended.set()
        self._dropped += len(self._unread) == self._unread.maxlen
        self._unread.append(message)
        self._arrived.set()

    def _end(self) -> None:
        self._has_ended = True
        self._arrived.set()
        for _, reply in self._unanswered:
            if not reply.done():
                reply.set_exception(self._why_closed())
        for playing in self._playing.values():
            playing._ended.set()
        self._unanswered.clear()
        self._playing.clear()

    def _why_closed(self) -> TroupeError:
        if self._has_ended or self._is_closing:
            return self._fault or Failure("the stage has closed")
        return UsageError("the stage is not open; use it in 'async with'")


async def from_thread(pieces: Iterable[str]) -> AsyncIterator[str]:
    """A model's plain iterator blocks while it waits, which must not hold up the stage's messages."""
    each = iter(pieces)
    while (piece := await asyncio.to_thread(lambda: next(each, None))) is not None:
        yield piece


async def next_message(reader: asyncio.StreamReader) -> Message | None:
    """None once the server has hung up."""
    try:
        line = await reader.readline()
    except OSError:
        return None
    if not line.endswith(b"\n"):
        return None
    with suppress(ValueError):
        if isinstance(message := json.loads(line), dict) and "type" in message:
            return message
    raise Failure(f"what answers is not troupe serve: {line[:80]!r}")
