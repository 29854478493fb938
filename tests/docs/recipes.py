"""Runs the blocks that need more than their language: outputs, data files and other programs' settings."""

import json
import re
import shlex
import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from languages import Runner
from pages import CHECKOUT, Block, Fault
from scratch import Scratch

MISSPELT = "<AML><BA><ABML><BodyAnimationTrack><GestureAction><Name>wvae</Name></GestureAction>"
MISSPELT += "</BodyAnimationTrack></ABML></BA></AML>"


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Fault(otherwise)


def used_by(name: str, commands: str) -> Runner:
    """The block is a file of that name."""

    def run(block: Block, scratch: Scratch) -> None:
        scratch.write(name, block.text)
        scratch.run(commands)

    return run


def printed_by(commands: str) -> Runner:
    """The block is a run of whole lines of the output."""

    def run(block: Block, scratch: Scratch) -> None:
        printed = scratch.run(commands)
        expect(f"\n{block.text}" in f"\n{printed}", f"the program prints\n{printed[:2000]}")

    return run


def compare_shapes(shown: Any, real: Any, place: str) -> None:
    expect(type(shown) is type(real), f"{place} is really {json.dumps(real)[:200]}")
    if isinstance(shown, dict):
        expect(shown.keys() <= real.keys(), f"{place} really has {', '.join(real)}")
        for key in shown:
            compare_shapes(shown[key], real[key], f"{place}.{key}")
    elif isinstance(shown, list) and shown:
        expect(real, f"{place} is really empty")
        compare_shapes(shown[0], real[0], f"{place}[0]")


def shaped_as(commands: str) -> Runner:
    """The block is JSON whose fields the output has too, with the same types."""
    return lambda block, scratch: compare_shapes(
        json.loads(block.text), json.loads(scratch.run(commands)), ""
    )


@cache
def explanations(scratch: Scratch) -> dict[str, Any]:
    scratch.run("troupe explain --format json >codes.json")
    return {
        entry["code"]: entry for entry in json.loads((scratch.folder / "codes.json").read_bytes())["codes"]
    }


def explained(block: Block, scratch: Scratch) -> None:
    """Both sides of the diff are what `troupe explain` has, and tests/cli/explain_test.cpp runs those."""
    expect(block.heading in explanations(scratch), f"there is no code {block.heading}")
    for form, other_mark in (("wrong", "+"), ("mended", "-")):
        example = explanations(scratch)[block.heading][form]
        real = [line for file in example["files"] for line in file["text"].splitlines()]
        shown = [line[2:] for line in block.text.splitlines() if not line.startswith(("@@", other_mark))]
        if any(line.startswith("$ ") for line in shown):
            real += [f"$ {command}" for command in example["commands"]]
        expect(sorted(shown) == sorted(real), f"the {form} form is really\n" + "\n".join(real))


def yaml_values(text: str, key: str) -> list[str]:
    """Reads only block mappings and sequences whose values take one line."""
    values, deepest = [], 0
    for line in re.findall(r"^ *[^#\s].*", text, re.MULTILINE):
        entry = re.fullmatch(r"((?:  )*)(- )?([\w-]+):(?: ((?!.*: ).+))?", line)
        if not entry or len(entry[1]) > deepest:
            raise Fault(f"this is not plain YAML: {line}")
        deepest = entry.start(3) + (0 if entry[4] else 2)
        if entry[3] == key:
            values.append(entry[4])
    expect(values, f"it has no {key}")
    return values


def workflow(block: Block, scratch: Scratch) -> None:
    """Runs the steps that come after the build."""
    (scratch.folder / "troupe").symlink_to(".")
    for script in re.findall(r"troupe/(scripts/\S+)", block.text):
        expect((CHECKOUT / script).exists(), f"there is no {script}")
    steps = [step for step in yaml_values(block.text, "run") if step.startswith("troupe/build/")]
    scratch.run("\n".join(steps))
    sarif = scratch.folder / yaml_values(block.text, "sarif_file")[0]
    expect(json.loads(sarif.read_bytes())["runs"], "the file to upload has no run")


def pre_commit(block: Block, scratch: Scratch) -> None:
    hooks = (CHECKOUT / ".pre-commit-hooks.yaml").read_text()
    entries = dict(zip(yaml_values(hooks, "id"), yaml_values(hooks, "entry")))
    for hook, flags in zip(yaml_values(block.text, "id"), yaml_values(block.text, "args"), strict=True):
        expect(hook in entries, f"there is no hook {hook}")
        scratch.run(f"{entries[hook]} {flags.strip('[]').replace(',', ' ')} samples/dialogue.scene")


def ask(server: dict[str, Any], requests: str, scratch: Scratch) -> str:
    scratch.write("requests.txt", requests)
    return scratch.run(shlex.join([server["command"], *server["args"]]) + " <requests.txt")


def mcp_client(block: Block, scratch: Scratch) -> None:
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/list"})
    reply = ask(json.loads(block.text)["mcpServers"]["troupe"], request + "\n", scratch)
    expect(json.loads(reply)["result"]["tools"], "the server has no tools")


def helix(block: Block, scratch: Scratch) -> None:
    settings = tomllib.loads(block.text)
    server = settings["language-server"][settings["language"][0]["language-servers"][0]]
    messages = [
        json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}),
        json.dumps({"jsonrpc": "2.0", "id": 2, "method": "shutdown"}),
        json.dumps({"jsonrpc": "2.0", "method": "exit"}),
    ]
    replies = ask(server, "".join(f"Content-Length: {len(m)}\r\n\r\n{m}" for m in messages), scratch)
    expect("capabilities" in replies, f"the server answers {replies[:200]}")


def neovim(block: Block, scratch: Scratch) -> None:
    # Debian 12 has Neovim 0.7, which lacks this shorthand.
    start = """vim.lsp.start = vim.lsp.start or function(config)
  vim.lsp.buf_attach_client(0, vim.lsp.start_client(config))
end"""
    scratch.write("init.lua", f"{start}\n{block.text}")
    wait = (
        "lua vim.cmd(vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end) and 'quit' or 'cquit')"
    )
    for name, text in (("a.aml", MISSPELT), ("a.roles", "role a is a stranger\n")):
        scratch.write(name, text)
        scratch.run(f'nvim --headless -n -i NONE -u init.lua {name} -c "{wait}"')


def cmake_project(block: Block, scratch: Scratch) -> None:
    """Builds and runs the page's C++ example against an installed Troupe."""
    scratch.write(
        "mine/CMakeLists.txt", f"cmake_minimum_required(VERSION 3.25)\nproject(mine CXX)\n{block.text}"
    )
    scratch.run(
        """cmake --install build --prefix installed
cmake -S mine -B mine/build -G Ninja -DCMAKE_PREFIX_PATH="$PWD/installed"
cmake --build mine/build
mine/build/mine"""
    )


# By page, and by some text that the block holds.
RECIPES: dict[tuple[str, str], Runner] = {
    ("ci.md", "jobs:"): workflow,
    ("ci.md", "repos:"): pre_commit,
    ("ci.md", "-include"): used_by("Makefile", "make; grep -q scenes/dialogue.scene checked.d"),
    ("codes.md", ""): explained,
    ("cpp.md", "int main"): used_by(
        "mine/main.cpp",
        f"c++ -std=c++17 -fsyntax-only -I {shlex.quote(str(CHECKOUT / 'libtroupe/include'))} mine/main.cpp",
    ),
    ("cpp.md", "find_package"): cmake_project,
    ("diagnostics.md", ": error: "): printed_by(
        """printf '<AML>\\n  <BA strat_time="1"/>\\n</AML>' >main.aml; troupe check main.aml || true"""
    ),
    ("diagnostics.md", '{"diagnostics"'): shaped_as(f"troupe check - --format json <<<'{MISSPELT}' || true"),
    ("dialogue.md", "# KIND"): used_by(
        "dialogue/fr.rules",
        """echo '<Scene lang="fr"><Actor id="a"/>
<Dialogue><Line by="a">Oui, bien sûr.</Line></Dialogue></Scene>' >a.scene
troupe compile a.scene --strict --bake --depfile a.d -o a.json; grep -q dialogue/fr.rules a.d""",
    ),
    ("editors.md", "vim.lsp.start"): neovim,
    ("editors.md", "[language-server"): helix,
    ("fba.md", "troupe: error:"): printed_by(
        """mask=$(printf '0 %.0s' {1..182})
printf '3.1 a 25 2\\n%s\\n0 0\\n%s\\n1 9000\\n' "${mask:4}1 0 0 0 0 0" "${mask:4}1 0 0 0 0 0" >leap.bap
troupe convert leap.bap -o out.fba 2>&1 || true"""
    ),
    ("formats.md", "# A faint smile"): used_by("faint.ex", "troupe check --strict faint.ex"),
    ("formats.md", '"troupe-program"'): shaped_as(
        "troupe compile - --format json <<<'%s'"
        % MISSPELT.replace("wvae", "wave").replace("<GestureAction>", '<GestureAction id="hi">')
    ),
    ("mcp.md", "mcpServers"): mcp_client,
    ("avatars.md", "shape jawOpen"): used_by(
        "mund.bones",
        """jq '.meshes[1].primitives[0].targets = [range(4) | {POSITION: 4}]
  | .meshes[1].extras.targetNames = ["Mund auf", "Zunge runter"]' samples/assets/tin.gltf > mund.gltf
troupe check --strict mund.gltf""",
    ),
    ("rigs.md", "head = "): used_by(
        "rig.bones", "troupe check --strict samples/assets/squat.bvh --bones rig.bones"
    ),
    ("roles.md", "takes the role"): printed_by("troupe trace samples/honesty.scene --actor tom"),
    ("web.md", '"listening"'): shaped_as("timeout 5 troupe serve --web 0 || true"),
}


@dataclass(frozen=True)
class Excuse:
    reason: str
    run_by: str | None


# Blocks that no test can run, keyed as the recipes are.
NOT_RUN: dict[tuple[str, str], Excuse] = {
    ("README.md", "scripts/demo"): Excuse(
        "installs packages, builds, and runs these tests", "scripts/try-package"
    ),
    ("CONTRIBUTING.md", "scripts/setup"): Excuse("runs these tests", ".ci/run"),
    ("CONTRIBUTING.md", "Content::"): Excuse("is one row of a table in the source", None),
    ("architecture.md", "─▶"): Excuse("is a diagram", None),
    ("fuzzing.md", "TROUPE_FUZZ_KIND"): Excuse("needs the sanitizers' build, and a finding", "scripts/fuzz"),
    ("python.md", "pip install"): Excuse("builds all of Troupe, and needs PyPI", "scripts/try-wheel"),
    ("web.md", "<troupe-stage"): Excuse("needs a browser", "web/test/component.test.mjs"),
    ("install.md", "cpack"): Excuse("builds, and needs Debian's packaging tools", "scripts/try-package"),
}
