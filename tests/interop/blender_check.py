"""Run by Blender: imports each STEM.glb and STEM.bvh, and compares them with STEM.txt from interop_reference."""

import math
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any, TextIO

import bpy
import numpy
from io_anim_bvh import import_bvh

# Metres. Joints are those of the hands and feet. Elsewhere the skin is only reported.
LIMITS = {"joint": 0.01, "hands": 0.01, "shoes": 0.01, "face": 0.001}

Point = tuple[float, float, float]
Frame = dict[str, dict[str, Point]]  # By kind, then by name.


def suit_importers_to_debian() -> None:
    """Debian 12 runs Blender 3.4 on a newer Python and NumPy, which lack two names that its importers use."""

    def open_text(path: str, mode: str) -> TextIO:
        return open(path, encoding="utf-8")

    vars(numpy).setdefault("bool", bool)
    import_bvh.open = open_text


def read_reference(path: Path) -> tuple[float, dict[int, Frame]]:
    """Gives the frame rate, and the points with Blender's axes, where Z is up."""
    frames: dict[int, Frame] = defaultdict(lambda: defaultdict(dict))
    rate, *lines = path.read_text().splitlines()
    for line in lines:
        frame, kind, name, x, y, z = line.split()
        frames[int(frame)][kind][name] = (float(x), -float(z), float(y))
    return float(rate), frames


def import_armature(path: Path, rate: float) -> Any:
    """Leaves a scene that holds only that file."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    render = bpy.context.scene.render
    render.fps, render.fps_base = round(rate), round(rate) / rate
    if path.suffix == ".glb":
        bpy.ops.import_scene.gltf(filepath=str(path), loglevel=40)
    else:
        bpy.ops.import_anim.bvh(filepath=str(path), global_scale=0.01)
    (armature,) = (thing for thing in bpy.data.objects if thing.type == "ARMATURE")
    return armature


def imported_points(armature: Any, kind: str, names: list[str]) -> list[Point]:
    if kind == "joint":
        return [armature.matrix_world @ armature.pose.bones[name].head for name in names]
    (source,) = (thing for thing in armature.children if thing.data == bpy.data.meshes[kind])
    part = source.evaluated_get(bpy.context.evaluated_depsgraph_get())
    return [part.matrix_world @ part.data.vertices[int(name)].co for name in names]


def check(path: Path, rate: float, reference: dict[int, Frame]) -> bool:
    armature = import_armature(path, rate)
    first, last = (round(end) for end in armature.animation_data.action.frame_range)
    worst: dict[str, float] = defaultdict(float)
    for number, frame in reference.items():
        kinds = list(frame) if path.suffix == ".glb" else ["joint"]
        for mesh in (thing for thing in bpy.data.objects if thing.type == "MESH"):
            # Blender spends no time on what is hidden.
            if mesh.hide_viewport != (len(kinds) == 1):
                mesh.hide_viewport = len(kinds) == 1
        bpy.context.scene.frame_set(first + number)
        for kind in kinds:
            found = imported_points(armature, kind, list(frame[kind]))
            worst[kind] = max(worst[kind], *map(math.dist, found, frame[kind].values()))
    frames = last - first + 1
    passed = frames == len(reference) and all(worst[kind] <= LIMITS.get(kind, math.inf) for kind in worst)
    errors = ", ".join(f"{kind} {1000 * metres:.2f}" for kind, metres in worst.items())
    verdict = "" if passed else "  FAILED"
    print(
        f"{path.name:<36} {frames} of {len(reference)} frames; worst in mm: {errors}{verdict}",
        file=sys.stderr,
    )
    return passed


def main() -> None:
    suit_importers_to_debian()
    print(f"Blender {bpy.app.version_string}", file=sys.stderr)
    passed = True
    for stem in sys.argv[sys.argv.index("--") + 1 :]:
        rate, reference = read_reference(Path(f"{stem}.txt"))
        for extension in ("glb", "bvh"):
            passed &= check(Path(f"{stem}.{extension}"), rate, reference)
    sys.exit(0 if passed else 1)


main()
