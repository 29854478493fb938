#pragma once

#include <functional>
#include <map>

#include "runtime/base/curves.h"
#include "tests/staging/staging.h"

/// Rigs as other programs write them, made from one table of a person with 0.4 m thighs and shins, 0.3 m
/// upper arms and 0.25 m forearms.
namespace troupe::testing {

struct PuppetBone {
  std::string role;  ///< VRM's name for it.
  std::string name;
  int parent = -1;
  Vector3 offset;
};

using Puppet = std::vector<PuppetBone>;

/// Y up, facing +Z, in metres, with arms `droop` degrees below a T. Each name is its role.
Puppet puppet(float droop = 0);

/// `names` gives each role without its side, and may hold `{side}`, `{Side}`, `{s}` or `{S}`.
Puppet renamed(Puppet bones, const std::map<std::string, std::string>& names);
Puppet numbered(Puppet bones);
Puppet transformed(Puppet bones, const Rotation& turn, float scale = 1);

/// Degrees about X, Y and Z, by role.
using PuppetPose = std::map<std::string, Vector3>;

/// `order` is that of the channels, such as "ZXY". The root moves by `step` in each frame.
std::string bvh_of(const Puppet& bones, const std::vector<PuppetPose>& frames, std::string_view order = "ZXY",
                   double frame_time = 1, const Vector3& step = Vector3::Zero());

/// A GLB with a small tetrahedron skinned to each bone, a nose in front of the head, and a chin that each
/// shape lowers by 1 cm. `more` is added to the top level of its JSON.
struct PuppetFile {
  Puppet bones = puppet();
  std::vector<std::string> shapes;
  std::string more;
  Vector3 forward = Vector3::UnitZ();
  float size = 1;

  /// Adds an accessor, and returns its number.
  std::size_t add(const std::vector<float>& values, std::string_view type, std::size_t width);
  std::size_t node(std::string_view role) const;
  std::string glb();

  std::string binary, views, accessors;
  std::size_t count = 0;
};

/// In degrees.
float angle_between(const Vector3& a, const Vector3& b);

}  // namespace troupe::testing
