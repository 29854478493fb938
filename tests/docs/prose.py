"""Checks what a page says outside its blocks: links, and the commands and flags that it names."""

import re
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from pages import Page, headings, read_page

CODE = re.compile(r"`([^`]+)`")
LINK = re.compile(r"""\]\(([^)\s]+)[^)]*\)|^\[[^]]+\]: +(\S+)|\b(?:src|href)="([^"]+)["]""", re.MULTILINE)


@cache
def anchors(path: Path) -> set[str]:
    """As GitHub makes them."""
    found: set[str] = set()
    for heading in headings(read_page(path).prose):
        anchor = stem = re.sub(r"\]\(.*?\)|[^\w -]", "", heading.lower()).replace(" ", "-")
        repeats = 0
        while anchor in found:
            repeats += 1
            anchor = f"{stem}-{repeats}"
        found.add(anchor)
    return found


def broken_links(page: Page) -> Iterator[tuple[int, str]]:
    without_code = CODE.sub(lambda code: re.sub(".", "_", code[0]), page.prose)
    for link in LINK.finditer(without_code):
        address = link[1] or link[2] or link[3]
        if re.match(r"[a-z]+:", address):
            continue
        name, _, anchor = unquote(address).partition("#")
        target = page.path.parent / name if name else page.path
        if not target.exists():
            yield page.line_at(link.start()), f"the link to {address} leads to no file"
        elif anchor and target.suffix == ".md" and anchor not in anchors(target):
            yield page.line_at(link.start()), f"the link to {address} leads to no heading"


@cache
def names_in_help(*command: str) -> set[str]:
    """The subcommands and flags that a command's help lists."""
    text = subprocess.run([*command, "--help"], capture_output=True, text=True, check=True).stdout
    return set(",".join(re.findall(r"^  (\S+)", text, re.MULTILINE)).split(","))


def unknown_commands(page: Page, troupe: Path) -> Iterator[tuple[int, str]]:
    for code in CODE.finditer(page.prose):
        # `troupe allow` is a comment in a script.
        command = re.match(r"(?:build/bin/)?troupe\s+(?!allow)([a-z]+)([^|;&]*)", code[1])
        if not command:
            continue
        if command[1] not in names_in_help(str(troupe)):
            yield page.line_at(code.start()), f"troupe has no command {command[1]}"
            continue
        for flag in re.findall(r"(?<=[\s\[])--?[a-zA-Z][a-z-]*", command[2]):
            if flag not in names_in_help(str(troupe), command[1]):
                yield page.line_at(code.start()), f"troupe {command[1]} has no flag {flag}"


def unfenced_examples(page: Page) -> Iterator[tuple[int, str]]:
    for found in re.finditer(r"(?<=\n\n)(?: {4}|\t)|^<pre\b", page.prose, re.MULTILINE):
        yield page.line_at(found.start()), "an example needs a fence, so that it is run"
