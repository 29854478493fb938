#pragma once

#include "runtime/mesh/mesh.h"
#include "runtime/program/structure.h"

namespace troupe {

/// Adds a solid with its normals. Light is worked out at vertices, so they are at most about `cell` apart.
void add_solid(const Solid& solid, float cell, Mesh& mesh);

/// From a point to the solid's surface, roughly; below zero inside it.
float distance_to(const Solid& solid, const Vector3& point);

Eigen::AlignedBox3f extent_of(const Solid& solid);

}  // namespace troupe
