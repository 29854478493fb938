"""What a chatbot needs of the real server: a reply that is said as it is written, and the page."""

import asyncio
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

import troupe
from programs import SAMPLES
from stage_test import awaited, first, pieces


@awaited
async def test_one_of_several_actors_says_the_words_of_all_the_pieces() -> None:
    async with troupe.Stage(SAMPLES / "live.scene", clock="manual") as stage:
        await stage.attend("thinking", actor="sam")
        line = await stage.say(["Good mor", "ning, Ida. ", "", "Six ", "apples."], actor="sam")
        nothing = await stage.say(pieces(), actor="sam")
        await stage.request("advance")
        assert [(await each.done())["interrupted"] for each in (line, nothing)] == [False, False]
        with pytest.raises(troupe.UsageError, match="several"):
            await stage.say(pieces("Who, me?"))
    said = [(message["actor"], message["word"]) async for message in stage if "word" in message]
    assert said == [("sam", word) for word in "Good morning, Ida. Six apples.".split()]


@awaited
async def test_speech_begins_before_the_last_piece_and_is_stopped_either_way() -> None:
    async with troupe.Stage() as stage:
        for cancels in (False, True):
            endless = pieces("Here is a first sentence of some length. And ", then=asyncio.Event().wait)
            saying = asyncio.create_task(stage.say(endless))
            await first(stage, word="Here")
            if cancels:
                saying.cancel()
            else:
                await stage.stop()
            assert (await first(stage, type="done"))["interrupted"]
            await asyncio.wait([saying])
            assert saying.cancelled() == cancels


@awaited
async def test_a_stage_serves_its_page_until_it_closes() -> None:
    async with troupe.Stage(web=True) as stage:
        await stage.subscribe("chat")
        address = urlsplit(stage.url or "")
        assert address.hostname == "127.0.0.1" and address.fragment
        with closing(HTTPConnection(address.netloc)) as browser:
            browser.request("GET", "/")
            assert b"<title>" in browser.getresponse().read()
    with pytest.raises(ConnectionRefusedError):
        await asyncio.open_connection(address.hostname, address.port)
