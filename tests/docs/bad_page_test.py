"""Shows that check_page.py finds each kind of fault, at its line. Usage: bad_page_test.py PROGRAM_FOLDER"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from check_page import check_page
from pages import read_page

# Each passage, and the words of the fault on its first line.
PASSAGES = [
    ("# A `page`, of sorts", None),
    ("[Here](#a-page-of-sorts), and `[not a link](gone.md)`", None),
    ("[Gone](gone.md)", "leads to no file"),
    ("[Gone](page.md#gone)", "leads to no heading"),
    ("`troupe dance`", "no command dance"),
    ("`troupe check --quikc`", "no flag --quikc"),
    ("    troupe list", "needs a fence"),
    ("Here is `a.aml`:", None),
    ("```xml\n<AML><Figure age='elder'/></AML>\n```", None),
    ("```sh\ntroupe check a.aml\n```", None),
    ("```sh\ntroupe check b.aml | cat\ntrue\n```", "b.aml"),
    ("```sh\ntroupe check a.aml -D spare=1\n```", "it warns"),
    ('```sh\necho \'{"type": "dance"}\' | troupe serve\n```', "a request needs"),
    ("```sh\necho sudo\n```", "belongs in NOT_RUN"),
    ("  ~~~xml\n  <GestureAction><Name>wvae</Name></GestureAction>\n  ~~~", "unknown-gesture"),
    ("```xml\n<Dance/>\n```", "WRAPPERS"),
    ("```roles\nrole a is a b\n```", "error"),
    ("```\nanything\n```", "nothing runs this"),
]


def main(programs: Path) -> None:
    text, wanted = "", {}
    for passage, words in PASSAGES:
        if words:
            wanted[text.count("\n") + 1] = words
        text += passage + "\n\n"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "page.md")
        path.write_text(text)
        found = dict(check_page(read_page(path), programs, Counter()))
    assert found.keys() == wanted.keys(), found
    for line, words in wanted.items():
        assert words in found[line], found[line]


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
