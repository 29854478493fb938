"""The built programs, and small scripts for them."""

import subprocess
from pathlib import Path

import troupe

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
PROGRAMS = Path(troupe.__file__).parent / "home/bin"
HAS_PLAYER = (PROGRAMS / "troupe-player").exists()


def command(*arguments: str | Path) -> str:
    return subprocess.run(["troupe", *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def body_script(actions: str) -> str:
    return f"<AML><BA><ABML><BodyAnimationTrack>\n{actions}</BodyAnimationTrack></ABML></BA></AML>"


def gesture(name: str, attributes: str = "") -> str:
    return body_script(f"<GestureAction {attributes}><Name>{name}</Name></GestureAction>")


WALK = body_script("<WalkingAction><Target>0 0 ${far}</Target></WalkingAction>")
GREETING = "<AML><FA><TTS id='hi'><Text>Ah, my papa! How are you?</Text></TTS></FA></AML>"
