"""Writes the scripts and scenes that the benchmarks run."""

import math
import random
from pathlib import Path

GESTURES = ["wave", "nod", "shrug", "bow", "think", "applause", "beat", "big", "chop", "come_here"]
LINES = [
    "Good to see you again!",
    "How was the journey?",
    "It was long, but I read a book.",
    "I see what you mean.",
]


def body_script(seed: int) -> str:
    """Twelve cues in three tracks: gestures, looks, a walk, a turn and a point."""
    dice = random.Random(seed)

    def target() -> str:
        x, y, z = dice.choice([-1, 1]) * dice.uniform(4, 6), dice.uniform(1, 2), dice.uniform(3, 4)
        return f"<XCoor>{x:.2f}</XCoor><YCoor>{y:.2f}</YCoor><ZCoor>{z:.2f}</ZCoor>"

    gestures = [f"<GestureAction><Name>{name}</Name></GestureAction>" for name in dice.sample(GESTURES, 5)]
    points = "".join(
        f"<ControlPoint><XCoor>{dice.uniform(-1, 1):.2f}</XCoor><ZCoor>{z}</ZCoor></ControlPoint>"
        for z in (1.5, 3)
    )
    tracks = {
        "arms": gestures,
        "eyes": [
            f"<GazeAction><StartTime>{2 * i}s</StartTime>{target()}<Priority>0.5</Priority></GazeAction>"
            for i in range(3)
        ],
        "legs": [
            "<WaitingAction><Duration>15s</Duration></WaitingAction>",
            f'<WalkingAction id="walk">{points}</WalkingAction>',
            f"<FacingAction><StartTime>walk.end + 0.5s</StartTime>{target()}</FacingAction>",
            f"<PointingAction>{target()}</PointingAction>",
        ],
    }
    lines = ["<AML>", "<BA><ABML>"]
    for name, actions in tracks.items():
        lines += [
            f'  <BodyAnimationTrack name="{name}">',
            *(f"    {each}" for each in actions),
            "  </BodyAnimationTrack>",
        ]
    return "\n".join([*lines, "</ABML></BA>", "</AML>", ""])


def four_clips(folder: Path) -> Path:
    """Four clips of equal priority, at 25 frames/s, that each move every joint all the time."""
    dice = random.Random(1)
    # All but the root's travel, in the order of a .bap file.
    mask = [int(i < 180) for i in range(186)]
    tracks = ""
    for clip in range(4):
        waves = [
            (dice.uniform(5e3, 3e4), dice.uniform(0.05, 0.2), dice.uniform(0, 7)) for _ in range(sum(mask))
        ]
        lines = [f"3.1 clip{clip}.bap 25 450"]
        for frame in range(450):
            values = (round(size * math.sin(pace * frame + phase)) for size, pace, phase in waves)
            lines += [" ".join(map(str, mask)), " ".join(map(str, [frame, *values]))]
        (folder / f"clip{clip}.bap").write_text("\n".join(lines) + "\n")
        tracks += (
            f'<BodyAnimationTrack><PredefinedAnimation><FileName dialect="visage">clip{clip}.bap</FileName>'
        )
        tracks += "</PredefinedAnimation></BodyAnimationTrack>"
    script = folder / "blend.abml"
    script.write_text(f"<ABML>{tracks}</ABML>")
    return script


def crowd_scene(actors: int) -> str:
    """Rings of four, 4 m apart, who all talk at once for half a minute."""
    lines = ['<Scene duration="30s">']
    for group in range(actors // 4):
        for place in range(4):
            x = group % 8 * 4 + 0.6 * math.sin(place * math.pi / 2)
            z = group // 8 * 4 + 0.6 * math.cos(place * math.pi / 2)
            lines.append(
                f'<Actor id="a{group}_{place}" x="{x:.2f}" z="{z:.2f}" heading="{place * 90 - 180}" voice="slt"/>'
            )
        lines.append('<Dialogue start="1s">')
        for turn in range(8):
            others = " ".join(f"a{group}_{place}" for place in range(4) if place != turn % 4)
            lines.append(f'<Line by="a{group}_{turn % 4}" to="{others}">{LINES[(turn + group) % 4]}</Line>')
        lines.append("</Dialogue>")
    return "\n".join([*lines, "</Scene>", ""])


def dialogue_scene(set_name: str) -> str:
    """Two actors say four lines, which are cut into wide, medium and over-the-shoulder shots."""
    lines = "".join(f'<Line by="{("ana", "ben")[turn % 2]}">{line}</Line>' for turn, line in enumerate(LINES))
    cast = '<Actor id="ana"/><Actor id="ben"/>'
    return f'<Scene><Set name="{set_name}"/>{cast}<Dialogue>{lines}</Dialogue></Scene>\n'


def spread_script(seconds: int) -> str:
    """The same ten speeches and ten gestures, however long it lasts."""
    speeches = "".join(
        f'<TTS start_time="{i * seconds / 10}s"><Text><gesture name="{GESTURES[i]}"/>Number {i}.</Text></TTS>'
        for i in range(10)
    )
    return f"<AML><FA>{speeches}</FA><BA><ABML><Settings><Duration>{seconds}s</Duration></Settings></ABML></BA></AML>"
