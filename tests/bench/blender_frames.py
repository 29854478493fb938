"""Run by Blender: renders frames of a .glb with Workbench, and prints the seconds that each took on average.

Arguments: GLB MP4 FRAMES STEP. The import, and a first frame that compiles the shaders, are not timed.
"""

import sys
import time

import bpy
import numpy

glb, video, frames, step = sys.argv[sys.argv.index("--") + 1 :]
# Debian 12 runs Blender 3.4 on a newer NumPy, which lacks a name that its importer uses.
vars(numpy).setdefault("bool", bool)
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = 25
bpy.ops.import_scene.gltf(filepath=glb)
scene.camera = next(each for each in scene.objects if each.type == "CAMERA")
scene.render.engine = "BLENDER_WORKBENCH"
scene.display.shading.show_shadows = True
scene.display.shading.color_type = "VERTEX"
scene.display.render_aa = "FXAA"
scene.render.resolution_x, scene.render.resolution_y = 1280, 720
scene.render.image_settings.file_format = "FFMPEG"
scene.render.ffmpeg.format = "MPEG4"
scene.render.ffmpeg.codec = "H264"
scene.render.ffmpeg.ffmpeg_preset = "REALTIME"
scene.render.filepath = video
scene.frame_start, scene.frame_end, scene.frame_step = 0, int(frames) - 1, int(step)

written: list[float] = []
bpy.app.handlers.render_write.append(lambda *_: written.append(time.perf_counter()))
bpy.ops.render.render(animation=True)
print("seconds a frame:", (written[-1] - written[0]) / (len(written) - 1))
