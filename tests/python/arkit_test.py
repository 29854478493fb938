"""ARKit's curves as a file, as a stream and as the shapes of a .glb, which NumPy reads here without Troupe."""

import asyncio
import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

import troupe
from programs import GREETING, SAMPLES, command

SIDED = """browDown browOuterUp cheekSquint eyeBlink eyeLookDown eyeLookIn eyeLookOut eyeLookUp eyeSquint eyeWide jaw
mouth mouthDimple mouthFrown mouthLowerDown mouthPress mouthSmile mouthStretch mouthUpperUp noseSneer"""
WHOLE = """browInnerUp cheekPuff jawForward jawOpen mouthClose mouthFunnel mouthPucker mouthRollLower mouthRollUpper
mouthShrugLower mouthShrugUpper tongueOut"""
NAMES = sorted([name + side for name in SIDED.split() for side in ("Left", "Right")] + WHOLE.split())


def read_curves(name: str) -> dict[str, NDArray[Any]]:
    table: Any = np.atleast_1d(np.genfromtxt(name, delimiter=",", names=True))
    return {title: table[title] for title in table.dtype.names or ()}


def weights_of(faps: dict[int, int]) -> dict[str, float]:
    """Those that are not 0, for a face that is given by the numbers and values of its parameters."""
    mask = " ".join("1" if number in faps else "0" for number in range(1, 69))
    Path("a.fap").write_text(f"2.1 a 25 1\n{mask}\n0 {' '.join(str(faps[each]) for each in sorted(faps))}\n")
    command("convert", "a.fap", "-o", "a.arkit.csv")
    return {name: curve[0] for name, curve in read_curves("a.arkit.csv").items() if curve[0] != 0}


class Glb:
    def __init__(self, name: str) -> None:
        data = Path(name).read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        self.json, self.buffer = json.loads(data[20 : 20 + length]), data[28 + length :]

    def values(self, place: Any, component: int, count: int) -> NDArray[Any]:
        start = self.json["bufferViews"][place["bufferView"]].get("byteOffset", 0) + place.get(
            "byteOffset", 0
        )
        return np.frombuffer(self.buffer, {5123: "<u2", 5125: "<u4", 5126: "<f4"}[component], count, start)

    def array(self, index: int) -> NDArray[Any]:
        accessor = self.json["accessors"][index]
        width = {"SCALAR": 1, "VEC3": 3}[accessor["type"]]
        if "bufferView" in accessor:
            return self.values(accessor, 5126, accessor["count"] * width).reshape(-1, width)
        rows = np.zeros((accessor["count"], width))
        if sparse := accessor.get("sparse"):
            places = self.values(sparse["indices"], sparse["indices"]["componentType"], sparse["count"])
            rows[places] = self.values(sparse["values"], 5126, sparse["count"] * width).reshape(-1, width)
        return rows

    def curves(self) -> dict[str, NDArray[Any]]:
        found: dict[str, NDArray[Any]] = {}
        animation = self.json["animations"][0]
        for channel in animation["channels"]:
            if channel["target"]["path"] == "weights":
                names = self.json["meshes"][self.json["nodes"][channel["target"]["node"]]["mesh"]]["extras"]
                keys = self.array(animation["samplers"][channel["sampler"]]["output"])
                found |= zip(names["targetNames"], keys.reshape(-1, len(names["targetNames"])).T)
        return found

    def face_shifts(self) -> Any:
        """Of each vertex in each frame."""
        mesh = next(each for each in self.json["meshes"] if each["name"] == "face")
        shapes = [self.array(target["POSITION"]) for target in mesh["primitives"][0]["targets"]]
        curves = self.curves()
        return np.tensordot(np.array([curves[name] for name in mesh["extras"]["targetNames"]]).T, shapes, 1)

    def shape(self, mesh_name: str, name: str) -> tuple[NDArray[Any], NDArray[Any]]:
        """The vertices that it moves by over a millimetre, and their shifts."""
        mesh = next(each for each in self.json["meshes"] if each["name"] == mesh_name)
        primitive = mesh["primitives"][0]
        shifts = self.array(primitive["targets"][mesh["extras"]["targetNames"].index(name)]["POSITION"])
        moved = np.linalg.norm(shifts, axis=1) > 0.001
        return self.array(primitive["attributes"]["POSITION"])[moved], shifts[moved]


# A face that is half of one shape, which moves m millimetres in all, gets the weight (0.5 - 0.15 / m) / 1.002:
# least squares, less the fit's cost and stiffness. A unit is 1/1024 of 23 mm from mouth to nose, of 23.4 mm for
# lids, and of 76 mm between the eyes. A radian of an eye's turn counts for 12 mm.
@pytest.mark.parametrize(
    "faps, shape, millimetres",
    [
        ({14: 150}, "jawForward", 300 * 23 / 1024),
        ({20: 500}, "eyeBlinkRight", 1000 * 23.4 / 1024),
        ({23: 27500}, "eyeLookOutLeft", 0.55 * 12),
        ({24: 27500}, "eyeLookInRight", 0.55 * 12),
        ({39: 100, 40: 100}, "cheekPuff", 2**0.5 * 200 * 76 / 1024),
    ],
)
def test_half_a_shape_gets_the_weight_worked_out_by_hand(
    faps: dict[int, int], shape: str, millimetres: float
) -> None:
    assert weights_of(faps) == pytest.approx({shape: (0.5 - 0.15 / millimetres) / 1.002}, abs=1e-4)


def test_lips_close_over_an_open_jaw_and_no_further() -> None:
    chewing = weights_of({3: 575})
    assert chewing["jawOpen"] == pytest.approx(0.5, abs=0.05)
    assert 0.4 < chewing["mouthClose"] <= chewing["jawOpen"]
    assert "mouthClose" not in weights_of({4: -200, 5: 200, 8: -200, 9: -200, 10: 200, 11: 200})
    assert weights_of({6: 200, 7: -200})["mouthLeft"] > 0.7


def test_pressed_lips_share_their_weight_between_the_sides() -> None:
    pressed = weights_of({4: 120, 5: 120})
    assert (
        pressed["mouthPressLeft"] == pressed["mouthPressRight"] == pytest.approx((1 - 0.15 / 8) / 2, abs=1e-3)
    )


def test_the_file_the_arrays_and_the_glb_agree() -> None:
    troupe.render(GREETING, "a.arkit.csv", "a.csv", "a.glb", shapes="arkit")
    curves, poses, in_glb = (
        read_curves("a.arkit.csv"),
        troupe.Performance(troupe.compile(GREETING)).poses(),
        Glb("a.glb").curves(),
    )
    assert list(curves) == ["time", *poses.shapes] and sorted(poses.shapes) == NAMES and len(NAMES) == 52
    assert curves["time"] == pytest.approx(np.arange(len(poses)) / 25)
    assert Path("a.csv").read_text().startswith("frame,time,actor")
    for name in NAMES:
        assert curves[name] == pytest.approx(poses.weight(name), abs=1e-4), name
        assert np.abs(in_glb[name] - curves[name]).max() < 1e-4, name
    assert np.corrcoef(curves["jawOpen"], poses.faps[:, 2])[0, 1] > 0.95


def test_the_shapes_make_nearly_the_face_that_mpeg4s_make() -> None:
    for shapes in ("arkit", "mpeg4"):
        command("render", SAMPLES / "welcome.aml", "--shapes", shapes, "-o", f"{shapes}.glb")
    wanted, made = Glb("mpeg4.glb").face_shifts(), Glb("arkit.glb").face_shifts()
    moves, errors = (1000 * np.linalg.norm(shifts, axis=2) for shifts in (wanted, made - wanted))
    assert moves[moves > 1].mean() > 3 and errors[moves > 1].mean() < 0.3


def test_the_shapes_move_the_part_and_the_side_that_they_name() -> None:
    command("convert", SAMPLES / "assets/phew.fap", "--shapes", "arkit", "-o", "a.glb")
    glb = Glb("a.glb")
    # The actor faces +Z, so its left is +X.
    for mesh, name, side, axis, way in [
        ("face", "eyeBlinkLeft", 1, 1, -1),
        ("face", "browOuterUpRight", -1, 1, 1),
        ("face", "mouthSmileLeft", 1, 1, 1),
        ("face", "mouthFrownRight", -1, 1, -1),
        ("face", "jawOpen", 0, 1, -1),
        ("face", "jawLeft", 0, 0, 1),
        ("face", "mouthRight", 0, 0, -1),
        ("face", "mouthPucker", 0, 2, 1),
        ("eyes", "eyeLookOutLeft", 1, 0, 1),
        ("eyes", "eyeLookInRight", -1, 0, 1),
        ("eyes", "eyeLookDownRight", -1, 1, -1),
    ]:
        places, shifts = glb.shape(mesh, name)
        assert np.sign(shifts[:, axis].mean()) == way, name
        assert side == 0 or side * places[:, 0].mean() > 0.01, name


def test_each_actor_has_a_file_and_a_body_alone_has_none() -> None:
    scene = '<Scene duration="1s"><Actor id="ana"/><Actor id="ben"/></Scene>'
    with pytest.raises(troupe.UsageError, match="holds one actor"):
        troupe.render(scene, "a.arkit.csv")
    troupe.render(scene, "{actor}.ARKit.csv", start=0.2, fps=10)
    assert read_curves("ben.ARKit.csv")["time"] == pytest.approx(np.arange(8) / 10)
    with pytest.raises(Exception, match="status 1"):
        command("convert", SAMPLES / "assets/squat.bvh", "-o", "a.arkit.csv")


def test_the_stream_is_asked_for_by_name_and_gives_the_saved_runs_curves() -> None:
    async def run() -> list[troupe.Message]:
        async with troupe.Stage(clock="manual", output="run.json") as stage:
            await stage.subscribe()
            await stage.request("advance", by=0.2)
            await stage.request("unsubscribe")
            await stage.subscribe("arkit")
            await stage.say("Ah, my papa!")
            await stage.request("advance", by=1)
            await stage.request("unsubscribe", actor="actor")
            await stage.request("advance", by=1)
        return [message async for message in stage if message["type"] == "frame"]

    frames = asyncio.run(run())
    assert ["arkit" in frame for frame in frames] == [False] * 5 + [True] * 25
    troupe.render("run.json", "run.arkit.csv")
    curves = read_curves("run.arkit.csv")
    for frame in frames[5:]:
        assert frame["arkit"] == {name: curves[name][frame["frame"]] for name in NAMES}
    assert max(frame["arkit"]["jawOpen"] for frame in frames[5:]) > 0.3
