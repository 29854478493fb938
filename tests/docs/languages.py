"""Runs the blocks that need nothing but their language: commands, and Troupe's sources."""

import re
import shlex
from collections.abc import Callable

from pages import CHECKOUT, Block, Fault
from scratch import Scratch

Runner = Callable[[Block, Scratch], object]

OUTSIDE_THE_FOLDER = re.compile(
    r"(?<![\w./-])(sudo|apt|apt-get|dpkg|debootstrap|git|curl|wget|ssh|scp|rsync|sbatch|srun|--sshlogin\w*"
    r"|--install(?!.* --prefix build/))\b"
)

EXTENSIONS = {
    "AML": "aml",
    "AFML": "afml",
    "ABML": "abml",
    "Scene": "scene",
    "Film": "film",
    "Cast": "cast",
    "bml": "bml",
    "SIML": "siml",
    "SEDML": "sedml",
    "Gesture": "gesture",
    "Set": "set",
    "Design": "design",
}

CAST = '<Actor id="ana" x="-2" z="0"/><Actor id="ben" x="2" z="0"/><Actor id="mia" x="0" z="-2"/>'
LINES = """<Dialogue start="3s"><Line id="hello" by="ana" to="ben">Hello, Ben. It is good to see you.</Line>\
<Line id="reply" by="ben" to="ana">And you.</Line></Dialogue>"""

# By a fragment's first element, the document that it stands in.
WRAPPERS = {
    r"Figure": "<AML>{}</AML>",
    r"Shot": f'<Scene duration="40s">{CAST}{LINES}{{}}</Scene>',
    r"\w+Action|PredefinedAnimation": f'<Scene>{CAST}<AML body_id="ana"><BA><ABML><BodyAnimationTrack>'
    "{}</BodyAnimationTrack></ABML></BA></AML></Scene>",
}


def root_of(text: str) -> str:
    root = re.search(r"<(\w+)", text)
    if not root:
        raise Fault("it has no element")
    return root[1]


def run_commands(block: Block, scratch: Scratch) -> None:
    if word := OUTSIDE_THE_FOLDER.search(re.sub(r"#.*", "", block.text)):
        raise Fault(f"`{word[1]}` would reach outside the test's folder, so the block belongs in NOT_RUN")
    printed = scratch.run(block.text)
    # The live server answers a bad request and goes on.
    if refusal := re.search(r'.*"type": ?"(error|refused)".*', printed):
        raise Fault(refusal[0])


def compile_xml(block: Block, scratch: Scratch) -> None:
    text, flags = block.text, ""
    for elements, wrapper in WRAPPERS.items():
        if re.fullmatch(elements, root_of(block.text)):
            text, flags = wrapper.format(text), "--allow unused-id"
    extension = EXTENSIONS.get(root_of(text))
    if not extension:
        raise Fault(f"<{root_of(text)}> needs an entry in WRAPPERS")
    name = block.file_name or f"example.{extension}"
    scratch.write(name, text)
    scratch.run(f"troupe check --strict -I samples/assets {flags} {name}")
    # An example of a slip that Troupe forgives is not in the schemas' clean form.
    if "troupe allow" not in text:
        schema = "set" if extension == "design" else extension
        scratch.run(f"xmllint --noout --schema schemas/{schema}.xsd {name}")


def compile_rules(block: Block, scratch: Scratch) -> None:
    name = block.file_name or f"example.{block.language}"
    scratch.write(name, block.text)
    scratch.run(f"troupe check --strict {name}")


def run_python(block: Block, scratch: Scratch) -> None:
    scratch.write("example.py", block.text)
    scratch.run(f"{shlex.quote(str(CHECKOUT / 'scripts/python'))} -W error example.py")


BY_LANGUAGE: dict[str, Runner] = {
    "python": run_python,
    "sh": run_commands,
    "xml": compile_xml,
    "fountain": compile_rules,
    "roles": compile_rules,
    "demeanour": compile_rules,
}
