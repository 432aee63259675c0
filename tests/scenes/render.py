"""Renders glb files with Blender, to judge an export by eye. Back faces are left out, so wrong winding shows.

    blender -b -P tests/scenes/render.py -- IN.glb... OUT.png [--animation NAME --frame N] [--turn DEGREES] ...
"""

import argparse
import math
import sys
from typing import Any

import bpy  # type: ignore
import numpy  # type: ignore
from mathutils import Euler, Vector  # type: ignore


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+")
    parser.add_argument("picture")
    parser.add_argument("--animation", help="the animation to pose; without it, the rest pose")
    parser.add_argument("--frame", type=int, default=0, help="at 24 frames a second")
    parser.add_argument("--turn", type=float, default=30, help="degrees about the vertical; 0 looks along -z")
    parser.add_argument("--tilt", type=float, default=15, help="degrees above the horizon")
    parser.add_argument("--zoom", type=float, default=1)
    parser.add_argument("--lower", type=float, default=0, help="moves the view down by this share of its width")
    parser.add_argument("--size", type=int, nargs=2, default=[400, 400])
    parser.add_argument("--samples", type=int, default=8)
    return parser.parse_args(sys.argv[sys.argv.index("--") + 1:])


def pose(animation: str, frame: int) -> None:
    for thing in bpy.data.objects:
        if thing.animation_data:
            tracks = [track for track in thing.animation_data.nla_tracks if track.name == animation]
            thing.animation_data.action = tracks[0].strips[0].action if tracks else None
        if thing.type == "ARMATURE" and not animation:
            thing.data.pose_position = "REST"
    bpy.context.scene.frame_set(frame)


def aim_camera(arguments: argparse.Namespace) -> Any:
    evaluated = bpy.context.evaluated_depsgraph_get().objects
    corners = numpy.array([o.matrix_world @ Vector(c) for o in evaluated if o.type == "MESH" for c in o.bound_box])
    low, high = Vector(corners.min(axis=0)), Vector(corners.max(axis=0))
    distance = 1.4 * (high - low).length / arguments.zoom
    rotation = Euler((math.radians(90 - arguments.tilt), 0, math.radians(arguments.turn)))
    bpy.ops.object.camera_add(location=(low + high) / 2 + rotation.to_matrix() @ Vector((0, 0, distance)))
    camera = bpy.context.object
    camera.rotation_euler = rotation
    camera.data.shift_y = -arguments.lower
    camera.data.clip_start, camera.data.clip_end = distance / 100, distance * 100
    return camera


def hide_back_faces(material: Any) -> None:
    """Cycles ignores the setting that does this in the viewport."""
    nodes, links = material.node_tree.nodes, material.node_tree.links
    output = material.node_tree.get_output_node("ALL").inputs["Surface"]
    mix = nodes.new("ShaderNodeMixShader")
    links.new(nodes.new("ShaderNodeNewGeometry").outputs["Backfacing"], mix.inputs[0])
    links.new(output.links[0].from_socket, mix.inputs[1])
    links.new(nodes.new("ShaderNodeBsdfTransparent").outputs[0], mix.inputs[2])
    links.new(mix.outputs[0], output)


def main() -> None:
    arguments = parse_arguments()
    setattr(numpy, "bool", bool)  # Blender 3.4's importer uses this name, which NumPy 1.24 lacks.
    bpy.ops.wm.read_factory_settings(use_empty=True)
    for model in arguments.models:
        bpy.ops.import_scene.gltf(filepath=model)
    pose(arguments.animation, arguments.frame)
    for material in bpy.data.materials:
        if material.use_backface_culling:
            hide_back_faces(material)

    scene = bpy.context.scene
    scene.camera = aim_camera(arguments)
    bpy.ops.object.light_add(type="SUN", rotation=(0.9, 0, math.radians(arguments.turn - 50)))
    bpy.context.object.data.energy = 2.5
    scene.world = bpy.data.worlds.new("sky")
    scene.world.color = (0.45, 0.55, 0.7)
    scene.view_settings.view_transform = "Standard"
    scene.render.engine = "CYCLES"
    scene.cycles.samples = arguments.samples
    scene.cycles.use_denoising = False
    scene.cycles.max_bounces = 1
    scene.render.resolution_x, scene.render.resolution_y = arguments.size
    scene.render.image_settings.color_mode = "RGB"
    scene.render.image_settings.compression = 100
    scene.render.filepath = arguments.picture
    bpy.ops.render.render(write_still=True)


main()
