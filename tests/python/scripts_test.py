"""Checking, compiling, poses, rendering and simulating."""

import csv
import json
import os
import pickle
import signal
import struct
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import troupe
from programs import GREETING, HAS_PLAYER, SAMPLES, WALK, body_script, command, gesture

draws = pytest.mark.skipif(not HAS_PLAYER, reason="built without the player")
ELBOW = body_script("<PredefinedAnimation><FileName>bent.bap</FileName></PredefinedAnimation>")


def write_bent_elbow() -> None:
    """Holds the left elbow, BAP 38, at a right angle for two seconds."""
    mask = " ".join("1" if number == 38 else "0" for number in range(1, 187))
    Path("bent.bap").write_text(f"3.1 bent 1 2\n{mask}\n0 157080\n{mask}\n1 157080\n")


def children() -> list[int]:
    return [
        int(id)
        for task in Path("/proc/self/task").iterdir()
        for id in (task / "children").read_text().split()
    ]


def test_check_gives_the_place_and_the_fix() -> None:
    (found,) = troupe.check(gesture("wvae"))
    assert (found.code, found.severity, found.file) == ("unknown-gesture", "error", "<text>")
    assert (found.line, found.column, found.end_column) == (2, 23, 27)
    assert found.fixes[0]["edits"][0]["text"] == "wave"
    assert "^~~~" in str(found)


def test_check_searches_folders_and_warns_of_what_compiling_passes_over() -> None:
    Path("deep/er").mkdir(parents=True)
    Path("deep/a.aml").write_text(gesture("wave", 'id="spare"'))
    Path("deep/er/b.aml").write_text(gesture("wvae"))
    assert [(each.file, each.code) for each in troupe.check("deep")] == [
        ("deep/a.aml", "unused-id"),
        ("deep/er/b.aml", "unknown-gesture"),
    ]
    assert troupe.check(Path("deep/a.aml"), allow=["unused-id"]) == []
    assert troupe.compile("deep/a.aml").diagnostics == []
    assert [each.code for each in troupe.check("absent.aml")] == ["missing-file"]


@pytest.mark.parametrize("call", [troupe.compile, lambda script: troupe.render(script, "a.bvh")])
def test_errors_carry_their_diagnostics(call: Any) -> None:
    with pytest.raises(troupe.ScriptError, match=r":2:23: error: .*wave.*\[unknown-gesture\]") as raised:
        call(gesture("wvae"))
    assert [each.code for each in pickle.loads(pickle.dumps(raised.value)).diagnostics] == ["unknown-gesture"]


@pytest.mark.parametrize("call", [troupe.compile, lambda *a, **k: troupe.render(*a, "a.bvh", **k)])
def test_warnings_are_pythons_own(call: Any) -> None:
    with pytest.warns(troupe.ScriptWarning, match="spare.*unused-define") as caught:
        assert call(gesture("wave"), defines={"spare": 1}).diagnostics[0].severity == "warning"
    assert caught[0].filename == __file__
    call(gesture("wave"), defines={"spare": 1}, allow=["unused-define"])


def test_wrong_arguments_are_named() -> None:
    wrong: list[tuple[dict[str, Any], type[Exception], str]] = [
        ({"sead": 1}, TypeError, "no option 'sead'"),
        ({"include": "folder"}, TypeError, "takes a list"),
        ({"seed": -1}, troupe.UsageError, "seed"),
        ({"voices": "loud"}, troupe.UsageError, "loud"),
        ({"allow": ["unknown-gesture"]}, ValueError, "warnings"),
    ]
    for options, kind, words in wrong:
        with pytest.raises(kind, match=words):
            troupe.compile(gesture("wave"), **options)
        with pytest.raises(kind, match=words):
            troupe.render(gesture("wave"), "a.bvh", **options)
    with pytest.raises(troupe.UsageError, match="outside the performance"):
        troupe.render(gesture("wave"), "a.bvh", start=500)
    with pytest.raises(troupe.UsageError, match="nothing to check"):
        troupe.check()
    assert children() == []


def test_a_program_is_what_the_command_compiles() -> None:
    program = troupe.compile(SAMPLES / "sale.scene", defines={"customer": "Zoë"}, seed=3)
    program.save("mine.json")
    command("compile", SAMPLES / "sale.scene", "-D", "customer=Zoë", "--seed", "3", "-o", "theirs.json")
    assert Path("mine.json").read_bytes() == Path("theirs.json").read_bytes()
    assert "ida" in program.actors and pickle.loads(pickle.dumps(program)) == program


def test_a_program_finds_its_clips_from_any_folder() -> None:
    write_bent_elbow()
    program = troupe.compile(ELBOW)
    Path("other").mkdir()
    program.save("other/bent.json")
    os.chdir("other")
    command("check", "bent.json")
    troupe.render(program, "a.bvh")
    with troupe.Performance(program, idle=False) as performance:
        poses = performance.poses(times=1)
    assert poses.baps[0, 37] == pytest.approx(np.pi / 2, abs=1e-4)
    shoulder, elbow, wrist = (poses.position(f"l_{name}")[0] for name in ("shoulder", "elbow", "wrist"))
    assert shoulder[1] - elbow[1] > 0.2 and wrist[2] - elbow[2] > 0.2
    assert poses.joints[poses.parents[poses.joints.index("l_wrist")]] == "l_elbow"
    half_turn = poses.rotations[0, poses.joints.index("l_elbow")][3]
    assert abs(half_turn) == pytest.approx(np.cos(np.pi / 4), abs=1e-3)


def test_poses_are_the_frames_that_render_measures() -> None:
    troupe.render(WALK, "walk.csv", defines={"far": 2}, fps=29.97)
    with open("walk.csv") as file:
        rows = list(csv.DictReader(file))
    poses = troupe.Performance(troupe.compile(WALK, defines={"far": 2})).poses(fps=29.97)
    count, joints = len(rows), len(poses.joints)
    assert (poses.positions.shape, poses.rotations.shape) == ((count, joints, 3), (count, joints, 4))
    assert (poses.faps.shape, poses.baps.shape, poses.arkit.shape) == ((count, 68), (count, 186), (count, 52))
    assert poses.times == pytest.approx([float(row["time"]) for row in rows], abs=6e-4)
    assert poses.positions[-1, 0, 2] == pytest.approx(2, abs=0.05)
    assert np.linalg.norm(poses.rotations, axis=2) == pytest.approx(1, abs=1e-4)
    assert children() == []


def test_a_performance_refuses_what_is_wrong_and_goes_on() -> None:
    with troupe.Performance(troupe.compile(SAMPLES / "handshake.scene")) as performance:
        actor = performance.actors[0]
        first = performance.poses(actor, [1.5, 0.5])
        wrong: list[tuple[tuple[Any, ...], str]] = [
            ((), "name one of"),
            (("nobody",), "no actor 'nobody'"),
            ((actor, [np.nan]), "finite"),
        ]
        for arguments, words in wrong:
            with pytest.raises(troupe.UsageError, match=words):
                performance.poses(*arguments)
        with pytest.raises(troupe.UsageError, match="no joint 'tail'"):
            first.position("tail")
        assert len(performance.poses(actor, [])) == 0
        with ThreadPoolExecutor(4) as pool:
            for again in pool.map(lambda _: performance.poses(actor, np.array([1.5, 0.5])), range(8)):
                assert np.array_equal(again.positions, first.positions)


def test_a_performance_outlives_an_interrupt() -> None:
    program = troupe.compile(body_script("<WaitingAction><Duration>3600</Duration></WaitingAction>"))
    with troupe.Performance(program) as performance:
        before = performance.poses(times=7).positions
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        with pytest.raises(KeyboardInterrupt):
            performance.poses(fps=60)
        assert children() == []
        assert np.array_equal(performance.poses(times=7).positions, before)


def test_a_film_is_performed_by_the_scene() -> None:
    scene = '<Scene name="{0}" duration="{1}s"><Actor id="{0}"/></Scene>'
    film = troupe.compile(f"<Film>{scene.format('ana', 1)}{scene.format('ben', 2)}</Film>")
    assert film.scenes == ["ana", "ben"]
    with pytest.raises(troupe.UsageError, match="ana, ben"):
        troupe.Performance(film)
    poses = troupe.Performance(film, scene="ben").poses()
    assert (poses.actor, len(poses)) == ("ben", 50)


def test_a_file_a_text_and_a_program_render_alike() -> None:
    Path("-odd.aml").write_text(GREETING)
    sources: list[str | troupe.Program] = ["-odd.aml", GREETING, troupe.compile(GREETING)]
    made = [troupe.render(each, f"-{place}.wav", end="hi.end").files[0] for place, each in enumerate(sources)]
    assert made[0].read_bytes() == made[1].read_bytes() == made[2].read_bytes()


@draws
def test_a_notebook_is_given_a_picture_or_a_video() -> None:
    picture = troupe.render(gesture("wave"), at=1, size=(96, 64), camera="medium")
    assert picture._repr_html_() is None and os.listdir() == []
    assert struct.unpack(">II", (picture._repr_png_() or b"")[16:24]) == (96, 64)
    video = troupe.render(gesture("wave"), "a.mp4", size=(96, 64), fps=2)
    assert (video._repr_html_() or "").startswith('<video controls src="data:video/mp4;base64,AAAA')


def test_simulate_gives_the_summary_and_the_tables() -> None:
    group = SAMPLES / "groups/committee.siml"
    result = troupe.simulate(group, duration="10min", seed=2)
    printed = command("simulate", group, "--duration", "600", "--seed", "2", "-o", "out", "--format", "json")
    assert result.summary == json.loads(printed)
    acts = result.table("interactions")
    assert len(acts["time"]) == result.summary["measures"]["acts"]["mean"] > 0
    assert [acts[name].dtype.kind for name in ("time", "initiator", "category")] == ["f", "i", "U"]
    folder = result.folder
    del result
    assert not folder.exists()
    assert len(troupe.simulate(group, duration=60, runs=3, output="study").table("runs")["acts"]) == 3
    assert Path("study/report.html").exists()


def test_the_launcher_becomes_the_command() -> None:
    launch = [sys.executable, "-P", str(SAMPLES.parent / "python/launcher.py")]
    assert subprocess.check_output([*launch, "--version"], text=True) == command("--version")
    assert subprocess.run([*launch, "check", "absent.aml"], capture_output=True).returncode == 1
