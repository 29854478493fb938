#pragma once

#include "player/render/shader.h"
#include "runtime/camera/view.h"
#include "runtime/mesh/material.h"

/// Each `set_` function gives a part of a material to the shader in use.
namespace troupe {

/// What is nearly opaque in a translucent surface is drawn as solid, so that layers of hair hide each other.
/// This says whether any of a surface can be.
bool has_solid_part(const Material& material);

/// `textures` has OpenGL's name for each of the model's pictures.
void set_material(const Shader& shader, const Material& material, std::span<const unsigned> textures);

/// In metres, at a depth from the camera.
float outline_width(const ToonOutline& outline, const View& view, float depth);

/// Has a toon's shader draw the outline instead of the surface, or with null the surface again.
void set_outline(const Shader& shader, const ToonOutline* outline, const View& view);

}  // namespace troupe
