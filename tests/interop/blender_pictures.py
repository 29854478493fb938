"""Run by Blender: draws each model as OUT/N.blender.png, and writes OUT/N.scene, which shows Troupe the same."""

import math
import sys
from pathlib import Path
from xml.sax.saxutils import quoteattr

import bpy
import numpy
from mathutils import Matrix, Vector

SIDE = 400  # Pixels.
SPAN = 1.6  # Metres. A model's longest side is made this long.
FIELD_OF_VIEW = 30  # Degrees.
TO_EYE = Vector((0.9, -3.3, 0.7))  # In Blender's axes, in which Z is up.


def bring_to_origin() -> Vector:
    """Stands the model on the middle of its base, as Troupe does a prop. Returns its size."""
    graph = bpy.context.evaluated_depsgraph_get()
    meshes = [thing.evaluated_get(graph) for thing in bpy.data.objects if thing.type == "MESH"]
    points = numpy.array([mesh.matrix_world @ vertex.co for mesh in meshes for vertex in mesh.data.vertices])
    low, high = Vector(points.min(axis=0)), Vector(points.max(axis=0))
    scale = SPAN / max(high - low)
    base = Vector(((low.x + high.x) / 2, (low.y + high.y) / 2, low.z))
    for root in (thing for thing in bpy.data.objects if thing.parent is None):
        root.matrix_world = Matrix.Scale(scale, 4) @ Matrix.Translation(-base) @ root.matrix_world
    return scale * (high - low)


def add_facing(data: bpy.types.ID, place: Vector, target: Vector) -> bpy.types.Object:
    thing = bpy.data.objects.new(data.name, data)
    thing.location = place
    thing.rotation_euler = (place - target).to_track_quat("Z", "Y").to_euler()
    bpy.context.scene.collection.objects.link(thing)
    return thing


def draw(picture: Path, target: Vector) -> None:
    scene = bpy.context.scene
    scene.camera = add_facing(bpy.data.cameras.new("camera"), target + TO_EYE, target)
    scene.camera.data.angle = math.radians(FIELD_OF_VIEW)
    add_facing(bpy.data.lights.new("key", "SUN"), Vector((-0.3, -0.8, 0.8)), Vector()).data.energy = 2
    scene.world = bpy.data.worlds.new("world")
    scene.world.color = (0.5, 0.5, 0.5)
    scene.view_settings.view_transform = "Standard"
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 8
    scene.cycles.use_denoising = False
    scene.render.resolution_x = scene.render.resolution_y = SIDE
    scene.render.filepath = str(picture)
    bpy.ops.render.render(write_still=True)


def scene_text(model: Path, size: Vector, target: Vector) -> str:
    def point(at: Vector) -> str:
        return f"{at.x:.3f} {at.z:.3f} {-at.y:.3f}"

    longest = ("width", "depth", "height")[list(size).index(max(size))]
    return f"""<Scene duration="1s"><Actor id="unseen" x="-9" z="9"/>
  <Prop id="model" file={quoteattr(str(model))} x="0" y="0" z="0" {longest}="{SPAN}"/>
  <Shot from="{point(target + TO_EYE)}" look="{point(target)}" fov="{FIELD_OF_VIEW}"/>
</Scene>
"""


def main() -> None:
    # Debian 12's NumPy lacks a name that the importer uses.
    vars(numpy).setdefault("bool", bool)
    out, *models = (Path(name).absolute() for name in sys.argv[sys.argv.index("--") + 1 :])
    for number, model in enumerate(models, 1):
        bpy.ops.wm.read_factory_settings(use_empty=True)
        try:
            bpy.ops.import_scene.gltf(filepath=str(model))
        except RuntimeError as error:
            print(f"{model}: Blender refuses it: {str(error).strip().splitlines()[-1]}", file=sys.stderr)
            continue
        for thing in bpy.data.objects:
            thing.animation_data_clear()
        size = bring_to_origin()
        target = Vector((0, 0, size.z / 2))
        draw(out / f"{number}.blender.png", target)
        (out / f"{number}.scene").write_text(scene_text(model, size, target), encoding="utf-8")


main()
