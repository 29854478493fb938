#pragma once

#include <nlohmann/json.hpp>

#include "runtime/avatar/avatar.h"
#include "tests/staging/puppets.h"

namespace troupe::testing {

/// `bones` is the text of a `.bones` file, and `content` follows the `<Figure>`.
Compilation compile_with(std::string bytes, const std::string& bones = "", const std::string& content = "");

/// Throws where it does not compile.
Program program_with(std::string bytes, const std::string& content = "");

const Avatar& avatar_in(const Program& program);

/// For `PuppetFile::more`: VRM's table of all its bones, and its first shape at half weight as `aa`.
std::string vrm_table(const PuppetFile& file, int version);

std::string with_json_edited(const std::string& glb, const std::function<void(nlohmann::json&)>& edit);

/// By the shapes' roles.
std::map<std::string, float> weights_for(const Program& program, const FacePose& face);

/// Those of all surfaces, in order.
std::vector<Vector3> vertices_in(const Avatar& avatar, const Pose& pose,
                                 const SecondaryMotion& secondary = {});

/// In metres, between like vertices.
float widest_gap(const std::vector<Vector3>& a, const std::vector<Vector3>& b);

}  // namespace troupe::testing
