"""Reads a page of the manual: its fenced blocks, and the prose around them."""

import re
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"([ >]*)(`{3,}|~{3,}) *([^`\s]*)[^`]*")


class Fault(Exception):
    """What is wrong with a page or one of its examples."""


@dataclass(frozen=True)
class Block:
    line: int
    language: str
    text: str
    heading: str
    file_name: str | None
    """Where the prose before it ends as "say `hello.aml`:" does, that name."""


@dataclass(frozen=True)
class Page:
    path: Path
    blocks: list[Block]
    prose: str
    """The page with its blocks left blank, so that lines keep their numbers."""

    def line_at(self, offset: int) -> int:
        return self.prose.count("\n", 0, offset) + 1


def headings(prose: str) -> list[str]:
    return re.findall(r"^#+ +(.*)", prose, re.MULTILINE)


def read_page(path: Path) -> Page:
    blocks: list[Block] = []
    prose = ""
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    for number, line in lines:
        opening = FENCE.fullmatch(line)
        if not opening:
            prose += line + "\n"
            continue
        indent, fence, language = opening.groups()
        text = ""
        for _, inside in lines:
            if re.fullmatch(f"[ >]*{fence}{fence[0]}* *", inside):
                break
            text += inside.removeprefix(indent) + "\n"
        else:
            raise Fault(f"{path}:{number}: the block is never closed")
        named = re.search(r"`([\w/-]*\.[\w.]+)`:\n\n?\Z", prose[-200:])
        heading = ["", *headings(prose)][-1]
        blocks.append(Block(number, language, text, heading, named[1] if named else None))
        prose += "\n" * (text.count("\n") + 2)
    return Page(path, blocks, prose)
