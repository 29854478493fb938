#!/usr/bin/env python3
"""Drives a shop assistant through `troupe serve`. A customer interrupts her walk, and then her sentence.

Usage: samples/conversation.py [RUN.json]. Then: troupe render RUN.json -o run.mp4
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
TROUPE = shutil.which("troupe") or str(HERE / "../build/bin/troupe")
WALK = """<ABML><BodyAnimationTrack>
  <WalkingAction><Target>${to}</Target></WalkingAction></BodyAnimationTrack></ABML>"""
TURN = """<ABML><BodyAnimationTrack>
  <FacingAction><Target>${to}</Target></FacingAction></BodyAnimationTrack></ABML>"""


class Stage:
    def __init__(self, output: str) -> None:
        command = [TROUPE, "serve", str(HERE / "live.scene"), "-o", output]
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def send(self, **request: Any) -> None:
        print(json.dumps(request), file=self.server.stdin, flush=True)

    def wait_for(self, **wanted: Any) -> None:
        """Reads until a message has all these fields."""
        for line in self.server.stdout or []:
            message = json.loads(line)
            if message["type"] in ("error", "refused"):
                sys.exit(line)
            if message["type"] == "percept" and message["sense"] == "hears" and message["begins"]:
                print(f"{message['time']:5.1f} s  {message['other']}: {message['what']}")
            if wanted.items() <= message.items():
                return
        sys.exit("the server has stopped")

    def close(self) -> None:
        self.server.communicate()


def main() -> None:
    stage = Stage(sys.argv[1] if len(sys.argv) > 1 else "run.json")
    stage.send(type="subscribe", streams="perception")

    # Sam comes in, and Ida greets him as soon as she notices that he is near.
    stage.send(type="perform", actor="sam", script=WALK, params={"to": "ida"})
    stage.wait_for(type="percept", actor="ida", sense="near", what="social", begins=True)
    stage.send(type="perform", actor="ida", script=TURN, params={"to": "sam"})
    stage.send(type="say", actor="ida", text="Good morning! Can I help you?", emotion="happy", mode="merge")
    stage.send(type="say", actor="sam", text="Some apples, please.", id="order")
    stage.wait_for(type="done", id="order")

    # She sets off for the fruit, and he calls her back in mid-walk.
    stage.send(type="perform", actor="ida", script=WALK, params={"to": "fruit"})
    stage.wait_for(type="percept", actor="sam", sense="near", what="personal", begins=False)
    stage.send(type="say", actor="sam", text="Oh, wait! Are they ripe?", id="wait")
    stage.wait_for(type="progress", id="wait", word="wait!")
    stage.send(type="perform", actor="ida", script=TURN, params={"to": "sam"}, mode="replace")

    # She has much to say, and he cuts in in mid-sentence.
    story = "They came in this morning, from an orchard that my family has kept for ninety years."
    stage.wait_for(type="done", id="wait")
    stage.send(type="say", actor="ida", text=story, id="story", mode="merge")
    stage.wait_for(type="progress", id="story", word="orchard")
    stage.send(type="say", actor="sam", text="Lovely, I will take six.", act="Agree", mode="merge")
    stage.wait_for(type="percept", actor="ida", sense="hears", begins=True)
    stage.send(type="stop", actor="ida")
    stage.send(type="say", actor="ida", text="Six it is.", emotion="smile", id="last")
    stage.wait_for(type="done", id="last")
    stage.close()


if __name__ == "__main__":
    main()
