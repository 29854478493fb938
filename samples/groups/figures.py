#!/usr/bin/env python3
"""Makes the comparisons of the thesis's Figures 56 and 60, as SVG charts and CSV tables.

Usage: figures.py OUT_FOLDER [TROUPE [FLAG...]]. The flags go to each `troupe simulate`, such as `--preset even`.
"""

import csv
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

HERE = Path(__file__).parent
MODES = {"control": "#a7b0bb", "simulation": "#2b6cb0", "evolution": "#2f9e6e"}
CONTEXTS = {"positive": "#2f9e6e", "printed": "#2b6cb0", "task": "#8659c2", "negative": "#d1495b"}
CATEGORIES = """ShowSolidarity ShowTensionRelease Agree GiveSuggestion GiveOpinion GiveOrientation AskForOrientation
AskForOpinion AskForSuggestion Disagree ShowTension ShowAntagonism""".split()
SEEDS = 5  # In one run, two contexts can change places by chance.
STAGES = {"Experimenting": 0.05, "Intensifying": 0.25, "Integrating": 0.55}


def simulate(troupe: list[str], folder: Path, table: str, *arguments: str) -> list[dict[str, str]]:
    subprocess.run([troupe[0], "simulate", *arguments, "-o", str(folder), "--quiet", *troupe[1:]], check=True)
    with open(folder / table, newline="") as file:
        return list(csv.DictReader(file))


def text(x: float, y: float, words: object, anchor: str = "start", colour: str = "#1f2733") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def write_chart(path: Path, title: str, key: dict[str, str], shapes: list[str]) -> None:
    names = [
        text(160 + 130 * i, 52, f"■ {name}", colour=colour) for i, (name, colour) in enumerate(key.items())
    ]
    path.write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="760" height="500" font-family="sans-serif" font-size="13">'
        + "\n".join(
            ['<rect width="760" height="500" fill="white"/>', text(380, 26, title, "middle"), *names, *shapes]
        )
        + "</svg>\n"
    )


def compare_modes(troupe: list[str], out: Path) -> None:
    counts = {}
    for mode in MODES:
        arguments = [str(HERE / "friends.siml"), "--duration", "12h", "--mode", mode]
        counts[mode] = Counter(
            act["category"] for act in simulate(troupe, out / mode, "interactions.csv", *arguments)
        )
    rows = [
        ["category", *MODES],
        *([name, *(str(counts[mode][name]) for mode in MODES)] for name in CATEGORIES),
    ]
    (out / "figure56.csv").write_text("".join(",".join(row) + "\n" for row in rows))

    scale = 540 / max(max(each.values()) for each in counts.values())
    shapes = []
    for row, name in enumerate(CATEGORIES):
        shapes.append(text(152, 88 + 35 * row, name, "end"))
        for bar, (mode, colour) in enumerate(MODES.items()):
            y, width = 69 + 35 * row + 10 * bar, scale * counts[mode][name]
            shapes.append(f'<rect x="160" y="{y}" width="{width:.1f}" height="9" fill="{colour}"/>')
            shapes.append(f'<g font-size="10">{text(164 + width, y + 8, counts[mode][name])}</g>')
    write_chart(out / "figure56.svg", "Acts of a warm group in twelve hours, in each mode", MODES, shapes)


def compare_contexts(troupe: list[str], out: Path) -> None:
    liking: dict[str, dict[float, float]] = {}
    for context in CONTEXTS:
        arguments = [
            str(HERE / "rowing_club.siml"),
            "-D",
            f"context={context}",
            "--duration",
            "24h",
            "--interval",
            "10min",
        ]
        liking[context] = defaultdict(float)
        for seed in range(SEEDS):
            for bond in simulate(troupe, out / context, "relationships.csv", *arguments, "--seed", str(seed)):
                if (bond["from"], bond["to"]) == ("1", "2"):
                    liking[context][float(bond["time"]) / 3600] += float(bond["liking"]) / SEEDS
    rows = [["hours", *CONTEXTS]]
    rows += [
        [f"{hour:.3f}", *(f"{liking[context][hour]:.4f}" for context in CONTEXTS)]
        for hour in liking["printed"]
    ]
    (out / "figure60.csv").write_text("".join(",".join(row) + "\n" for row in rows))

    shapes = [text(60 + 24 * hour, 480, f"{hour} h", "middle") for hour in range(0, 25, 4)]
    shapes += [text(52, 464 - 50 * tenth, tenth / 10, "end") for tenth in range(8)]
    shapes.append('<path d="M60 70V460H636" fill="none" stroke="#1f2733"/>')
    for stage, level in STAGES.items():
        shapes.append(f'<path d="M60 {460 - 500 * level}H636" stroke="#a7b0bb" stroke-dasharray="4"/>')
        shapes.append(text(644, 464 - 500 * level, stage))
    for context, colour in CONTEXTS.items():
        points = " ".join(
            f"{60 + 24 * hour:.1f},{460 - 500 * value:.1f}" for hour, value in liking[context].items()
        )
        shapes.append(f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>')
    write_chart(
        out / "figure60.svg", "Ida's liking for Jon, by how the rest of their club behaves", CONTEXTS, shapes
    )


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    compare_modes(sys.argv[2:] or ["troupe"], Path(sys.argv[1]))
    compare_contexts(sys.argv[2:] or ["troupe"], Path(sys.argv[1]))
