#!/usr/bin/env python3
"""Runs every fenced block on some pages of the manual, in order, and follows their links.

Usage: check_page.py PROGRAM_FOLDER PAGE...

A block is run by its entry in recipes.py, or else by its language, as languages.py has it. One that has
neither must be in NOT_RUN.
"""

import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import prose
from languages import BY_LANGUAGE
from pages import CHECKOUT, Block, Fault, Page, read_page
from recipes import NOT_RUN, RECIPES
from scratch import NeedsPlayer, Scratch

Entry = TypeVar("Entry")


def entry_for(page: Page, block: Block, table: dict[tuple[str, str], Entry]) -> Entry | None:
    return next(
        (table[name, text] for name, text in table if name == page.path.name and text in block.text), None
    )


def stale_entries(page: Page) -> Iterator[tuple[int, str]]:
    for name, text in [*RECIPES, *NOT_RUN]:
        if name == page.path.name and not any(text in block.text for block in page.blocks):
            yield 1, f"recipes.py looks for a block with '{text}', and there is none"


def run_block(page: Page, block: Block, scratch: Scratch) -> str:
    if excuse := entry_for(page, block, NOT_RUN):
        if excuse.run_by and not (CHECKOUT / excuse.run_by).exists():
            raise Fault(f"it is left to {excuse.run_by}, which does not exist")
        print(f"{page.path}:{block.line}: not run: it {excuse.reason}")
        return "listed"
    runner = entry_for(page, block, RECIPES) or BY_LANGUAGE.get(block.language)
    if not runner:
        raise Fault(f"nothing runs this '{block.language}' block; add it to tests/docs/recipes.py")
    if block.file_name:
        scratch.write(block.file_name, block.text)
    try:
        scratch.provide_for(block.text)
        runner(block, scratch)
    except NeedsPlayer:
        return "skipped for want of troupe-player"
    return "run"


def check_page(page: Page, programs: Path, tally: Counter[str]) -> Iterator[tuple[int, str]]:
    yield from prose.broken_links(page)
    yield from prose.unknown_commands(page, programs / "troupe")
    yield from prose.unfenced_examples(page)
    yield from stale_entries(page)
    with tempfile.TemporaryDirectory(prefix="troupe-docs-") as folder:
        scratch = Scratch(Path(folder), programs)
        for block in page.blocks:
            try:
                tally[run_block(page, block, scratch)] += 1
            except (Fault, LookupError, ValueError) as fault:
                tally["failed"] += 1
                yield block.line, str(fault) if isinstance(fault, Fault) else repr(fault)


def main(programs: Path, paths: list[Path]) -> int:
    tally: Counter[str] = Counter()
    status = 0
    for path in paths:
        for line, fault in check_page(read_page(path), programs, tally):
            print(f"{path}:{line}: error: {fault}", flush=True)
            status = 1
    print(f"{tally.total()} blocks", *(f"{count} {outcome}" for outcome, count in tally.items()), sep=", ")
    return status


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve(), [Path(name) for name in sys.argv[2:]]))
