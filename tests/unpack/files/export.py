"""Has Blender export the FBX files of the tests and the sample again, as Mixamo would name them.

Run it in the checkout's root: blender -b -P tests/unpack/files/export.py
The Draco files are puppet.glb and tin.gltf as glTF Transform 3 writes them with its usual settings,
once each primitive has accessors of its own.
"""

import math
import shutil
from typing import Any

import bpy
import mathutils
import numpy

# Blender 3.4's glTF importer uses a name that NumPy has dropped.
setattr(numpy, "bool", bool)

FOLDER = "tests/unpack/files"
LIMBS = {"UpperArm": "Arm", "LowerArm": "ForeArm", "UpperLeg": "UpLeg", "LowerLeg": "Leg", "Toes": "ToeBase"}


def load(path: str) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=path)


def export(path: str, **settings: Any) -> None:
    bpy.ops.export_scene.fbx(filepath=path, add_leaf_bones=False, bake_anim_use_nla_strips=False, **settings)


def mixamo_name(role: str) -> str:
    name = "Spine1" if role == "chest" else role[0].upper() + role[1:]
    for ours, theirs in LIMBS.items():
        name = name.replace(ours, theirs)
    return "mixamorig:" + name


def swing_left_arm_forward(rig: Any) -> None:
    arm = rig.pose.bones["mixamorig:LeftArm"]
    arm.keyframe_insert("rotation_quaternion", frame=1)
    about_shoulder = mathutils.Matrix.Translation(arm.head)
    turn = mathutils.Matrix.Rotation(-math.pi / 2, 4, "Z")
    arm.matrix = about_shoulder @ turn @ about_shoulder.inverted() @ arm.matrix
    arm.keyframe_insert("rotation_quaternion", frame=25)
    rig.animation_data.action.name = "mixamo.com"


load(f"{FOLDER}/puppet.glb")
armature = next(each for each in bpy.data.objects if each.type == "ARMATURE")
for bone in armature.data.bones:
    bone.name = mixamo_name(bone.name)
# One mesh of several materials, with the name of a bone.
meshes = [each for each in bpy.data.objects if each.type == "MESH"]
with bpy.context.temp_override(active_object=meshes[0], selected_editable_objects=meshes):
    bpy.ops.object.join()
meshes[0].name = "mixamorig:LeftArm"
swing_left_arm_forward(armature)
bpy.context.scene.frame_set(1)
export(f"{FOLDER}/puppet_clip.fbx", object_types={"ARMATURE"}, axis_forward="Y", axis_up="Z")
# The body is saved with its arm in mid-swing, and every object has keys.
bpy.context.scene.frame_set(13)
bpy.context.scene.frame_end = 25
export(f"{FOLDER}/puppet.fbx", bake_anim_use_all_actions=False)

load("samples/assets/tin.gltf")
bpy.context.scene.name = "wave"
bpy.context.scene.frame_start, bpy.context.scene.frame_end = map(round, bpy.data.actions[0].frame_range)
# With no skin, the pose that it is saved in is its rest pose.
for part in bpy.data.objects:
    if part.animation_data and part.animation_data.action:
        part.rotation_quaternion = (1, 0, 0, 0)
        part.keyframe_insert("rotation_quaternion", frame=1000)
bpy.context.scene.frame_set(1000)
# The file records where it was written.
export("/tmp/tin.fbx", bake_anim_use_all_actions=False, path_mode="COPY", embed_textures=True)
shutil.move("/tmp/tin.fbx", "samples/assets/tin.fbx")
