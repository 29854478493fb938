#!/usr/bin/env python3
"""Makes the music and the slides of the sample films again. It needs ffmpeg."""
import array
import math
import subprocess
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "samples" / "assets"
RATE = 24_000
NAVY, TEAL, AMBER, PALE, WHITE = (
    "0.09 0.15 0.24",
    "0.05 0.55 0.55",
    "0.96 0.62 0.12",
    "0.9 0.93 0.95",
    "1 1 1",
)


def theme() -> bytes:
    """Eight bars of plucked chords. The last notes ring on into the first, so that it loops."""
    quaver = 0.3
    chords = [(48, 4), (45, 3), (41, 4), (43, 4), (48, 4), (52, 3), (41, 4), (43, 4)]
    samples = [0.0] * round(len(chords) * 8 * quaver * RATE)

    def pluck(key: int, start: float, level: float) -> None:
        step = math.tau * 440 * 2 ** ((key - 69) / 12) / RATE
        for i in range(2 * RATE):
            decay = min(i / 150, 1) * math.exp(-3.2 * i / RATE) * (1 - i / (2 * RATE))
            tone = (
                math.sin(step * i)
                + 0.4 * decay * math.sin(2 * step * i)
                + 0.15 * decay * math.sin(3 * step * i)
            )
            samples[(round(start * RATE) + i) % len(samples)] += level * decay * tone

    for bar, (root, third) in enumerate(chords):
        pluck(root, bar * 8 * quaver, 0.2)
        for beat, interval in enumerate((12, 19, 24, 24 + third, 31, 24 + third, 24, 19)):
            pluck(root + interval, (bar * 8 + beat) * quaver, 0.14 if beat % 2 == 0 else 0.1)
    return array.array("f", samples).tobytes()


def box(left: float, foot: float, width: float, height: float, colour: str) -> str:
    return f"{colour} rg {left} {foot} {width} {height} re f\n"


def words(left: float, foot: float, size: int, text: str, colour: str = NAVY, font: str = "Plain") -> str:
    return f"BT {colour} rg /{font} {size} Tf {left} {foot} Td ({text}) Tj ET\n"


def slide(title: str) -> str:
    return box(0, 0, 960, 540, WHITE) + box(0, 430, 960, 110, NAVY) + words(60, 468, 46, title, WHITE, "Bold")


def points(*lines: str) -> str:
    return "".join(
        box(64, 330 - 105 * i, 26, 26, TEAL) + words(115, 329 - 105 * i, 42, line)
        for i, line in enumerate(lines)
    )


def bars(values: dict[int, int]) -> str:
    drawn = ""
    for i, (years, amount) in enumerate(values.items()):
        left, height = 110 + 200 * i, amount * 280 / max(values.values())
        drawn += box(left, 80, 140, height, AMBER if i + 1 == len(values) else TEAL)
        drawn += words(left + 18, 92 + height, 34, f"${amount:,}", font="Bold") + words(
            left + 12, 34, 32, f"Year {years}"
        )
    return drawn


def slides() -> list[str]:
    cover = box(0, 0, 960, 540, NAVY) + box(80, 250, 160, 8, AMBER)
    cover += words(80, 290, 76, "Compound interest", WHITE, "Bold") + words(
        80, 180, 40, "How money grows by itself", PALE
    )
    rule = box(60, 215, 840, 150, PALE) + words(110, 268, 62, "72 / rate = years to double", font="Bold")
    return [
        cover,
        slide("Interest on interest")
        + points("You save $1,000 at 7%", "Year one adds $70", "Year two adds $74.90"),
        slide("Thirty years at 7%") + bars({years: round(1000 * 1.07**years) for years in (0, 10, 20, 30)}),
        slide("The rule of 72") + rule + words(110, 110, 44, "72 / 7 is about 10 years", TEAL, "Bold"),
        slide("Debt grows too")
        + points("A card charges 24%", "72 / 24 = 3", "The debt doubles in about 3 years"),
        slide("Remember") + points("Start early", "Leave it alone", "Pay off costly debts first"),
    ]


def pdf(pages: list[str]) -> bytes:
    fonts = "".join(
        f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{base} >> "
        for name, base in (("Plain", "Helvetica"), ("Bold", "Helvetica-Bold"))
    )
    kids = " ".join(f"{3 + 2 * i} 0 R" for i in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 960 540] /Resources << /Font << {fonts}>> >> >>",
    ]
    for page in pages:
        objects += [
            f"<< /Type /Page /Parent 2 0 R /Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(page)} >>\nstream\n{page}\nendstream",
        ]
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    count = len(objects) + 1
    return f"{text}xref\n0 {count}\n{table}trailer\n<< /Size {count} /Root 1 0 R >>\nstartxref\n{len(text)}\n%%EOF\n".encode()


if __name__ == "__main__":
    (FOLDER / "interest.pdf").write_bytes(pdf(slides()))
    encoding = f"ffmpeg -v error -y -f f32le -ar {RATE} -i - -c:a libvorbis -q:a 2 -bitexact".split()
    subprocess.run([*encoding, FOLDER / "theme.ogg"], input=theme(), check=True)
