#!/usr/bin/env python3
"""Gives a chat model a body. Set OPENAI_BASE_URL, OPENAI_MODEL and any OPENAI_API_KEY, and open the link."""
import asyncio, json, os, troupe, typing, urllib.request

URL, MODEL = os.environ["OPENAI_BASE_URL"].rstrip("/") + "/chat/completions", os.environ["OPENAI_MODEL"]
HEADERS = {"Content-Type": "application/json", "Authorization": f"Bearer {os.getenv('OPENAI_API_KEY', '-')}"}
history = [{"role": "system", "content": "You are a friendly guide who speaks aloud, so answer briefly."}]


async def answer(question: str) -> typing.AsyncIterator[str]:
    history.append({"role": "user", "content": question})
    body = json.dumps(
        {"model": MODEL, "messages": [m for m in history if m["content"]], "stream": True}
    ).encode()
    history.append(reply := {"role": "assistant", "content": ""})
    events = await asyncio.to_thread(
        urllib.request.urlopen, urllib.request.Request(URL, body, HEADERS), None, 60
    )
    while line := await asyncio.to_thread(events.readline):
        if line.startswith(b"data:") and line[5:].strip() != b"[DONE]":
            for choice in json.loads(line[5:])["choices"]:
                reply["content"] += (piece := choice["delta"].get("content") or "")
                yield piece


async def main() -> None:
    async with troupe.Stage(web=True) as stage, asyncio.TaskGroup() as tasks:
        await stage.subscribe("chat")
        print("Open", stage.url, flush=True)
        speaking = None
        async for message in stage:
            if message["type"] == "chat":
                if speaking:  # A new line interrupts the model, and then the actor.
                    speaking.cancel()
                await stage.stop()
                await stage.attend("thinking")
                speaking = tasks.create_task(stage.say(answer(message["text"])))


asyncio.run(main())
