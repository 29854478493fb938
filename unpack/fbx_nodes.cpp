#include "unpack/fbx_nodes.h"

#include <fmt/core.h>
#include <numbers>
#include <set>

namespace troupe::unpack {
namespace {

constexpr std::string_view pivot_mark = "_$AssimpFbx$_";

/// Assimp's versions store the same setting as different types.
double fbx_setting(const aiScene& scene, const std::string& key, double otherwise) {
  if (scene.mMetaData == nullptr) return otherwise;
  if (double value = 0; scene.mMetaData->Get(key, value)) return value;
  if (float value = 0; scene.mMetaData->Get(key, value)) return value;
  if (std::int32_t value = 0; scene.mMetaData->Get(key, value)) return value;
  return otherwise;
}

Place into_metres_with_y_up(const aiScene& scene) {
  Eigen::Matrix3d axes = Eigen::Matrix3d::Zero();
  for (int row = 0; const std::string key : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    const double axis = fbx_setting(scene, key, row);
    if (axis >= 0 && axis <= 2)
      axes(row, static_cast<int>(axis)) = fbx_setting(scene, key + "Sign", 1) < 0 ? -1 : 1;
    ++row;
  }
  if (axes.determinant() == 0) throw FbxFault{"its three axes are not X, Y and Z"};
  const double centimetres = fbx_setting(scene, "UnitScaleFactor", 1);
  if (!(centimetres > 1e-6 && centimetres < 1e8)) throw FbxFault{"its unit has no usable length"};
  return Place(axes * centimetres / 100);
}

}  // namespace

Place place_of(const aiMatrix4x4& matrix) {
  Place place(Eigen::Map<const Eigen::Matrix<float, 4, 4, Eigen::RowMajor>>(matrix[0]).cast<double>());
  place.makeAffine();
  return place;
}

PlaceParts::PlaceParts(const Place& place)
    : translation(place.translation()), scale(place.linear().colwise().norm()) {
  if (!place.affine().allFinite()) throw FbxFault{"the place of a node is not a usable number"};
  if (place.linear().determinant() < 0) scale.x() *= -1;
  const Eigen::Matrix3d turn = place.linear() * scale.cwiseInverse().asDiagonal();
  rotation = turn.allFinite() ? Eigen::Quaterniond(turn).normalized() : Eigen::Quaterniond::Identity();
}

FbxNodes::FbxNodes(const aiScene& scene) {
  const Place root = into_metres_with_y_up(scene);
  nodes_.push_back({scene.mRootNode, std::nullopt, {}, root, root});
  for (const aiNode* child : std::span(scene.mRootNode->mChildren, scene.mRootNode->mNumChildren))
    add_branch(*child, 0, {}, 1);
  rest_as_bound(scene);
  if (std::ranges::none_of(std::span(scene.mMeshes, scene.mNumMeshes), &aiMesh::HasBones) &&
      scene.HasMeshes() && !scene.HasAnimations())
    stand_markers_up();
}

void FbxNodes::add_branch(const aiNode& source, std::size_t parent, std::vector<const aiNode*> pivots,
                          int depth) {
  constexpr int deepest = 255;
  if (depth > deepest) throw FbxFault{"its nodes are nested past the limit of 256 deep"};
  if (std::string_view(source.mName.C_Str()).find(pivot_mark) != std::string_view::npos) {
    pivots.push_back(&source);
  } else {
    Place world = nodes_[parent].saved;
    for (const aiNode* pivot : pivots) world = world * place_of(pivot->mTransformation);
    world = world * place_of(source.mTransformation);
    nodes_.push_back({&source, parent, std::exchange(pivots, {}), world, world});
    parent = nodes_.size() - 1;
    ++depth;
    by_name_.try_emplace(source.mName.C_Str(), parent);
  }
  for (const aiNode* child : std::span(source.mChildren, source.mNumChildren))
    add_branch(*child, parent, pivots, depth);
}

/// A file is saved in whatever pose its author last looked at, which may be the middle of a stride.
void FbxNodes::rest_as_bound(const aiScene& scene) {
  std::map<std::size_t, Place> bound;
  for (const FbxNode& node : nodes_) {
    for (const unsigned number : std::span(node.source->mMeshes, node.source->mNumMeshes)) {
      for (const aiBone* bone : std::span(scene.mMeshes[number]->mBones, scene.mMeshes[number]->mNumBones))
        bound.try_emplace(node_of(*bone), node.saved * place_of(bone->mOffsetMatrix).inverse());
    }
  }
  // Nothing tells where a bone with no skin was. If one lies between those that have it, all stay as saved.
  std::set<std::optional<std::size_t>> carriers;
  for (const auto& [node, place] : bound) {
    if (!bound.contains(nodes_[node].parent.value_or(0))) carriers.insert(nodes_[node].parent);
  }
  if (carriers.size() > 1) return;
  for (std::size_t node = 1; node < nodes_.size(); ++node) {
    const FbxNode& parent = nodes_[*nodes_[node].parent];
    if (bound.contains(node)) {
      nodes_[node].rest = bound[node];
    } else if (!parent.rest.isApprox(parent.saved)) {
      nodes_[node].rest = parent.rest * parent.saved.inverse() * nodes_[node].saved;
    }
  }
}

/// An empty node of a set marks a place, and faces along its Z. One that was made with Z up faces along -Y.
void FbxNodes::stand_markers_up() {
  for (FbxNode& node : nodes_) {
    if (node.source->mNumChildren == 0 && node.source->mNumMeshes == 0 &&
        node.rest.linear().col(2).normalized().y() > 0.99)
      node.rest.rotate(Eigen::AngleAxisd(std::numbers::pi / 2, Eigen::Vector3d::UnitX()));
  }
}

std::size_t FbxNodes::node_of(const aiBone& bone) const {
  const auto found = by_name_.find(bone.mName.C_Str());
  if (found == by_name_.end())
    throw FbxFault{
        fmt::format("a skin names the bone '{}', which is not among its nodes", bone.mName.C_Str())};
  return found->second;
}

Place FbxNodes::at_rest(std::size_t node) const {
  if (!nodes_[node].parent) return nodes_[node].rest;
  const Place local = nodes_[*nodes_[node].parent].rest.inverse() * nodes_[node].rest;
  // A parent that is scaled to nothing hides all that it carries, wherever that lies.
  return local.affine().allFinite() || !nodes_[node].rest.affine().allFinite() ? local : Place::Identity();
}

bool is_pivot_of(const aiNode& pivot, const aiNode& node) {
  return std::string_view(pivot.mName.C_Str()).starts_with(node.mName.C_Str() + std::string(pivot_mark));
}

void add_nodes(const FbxNodes& nodes, const TrueNames& names, GlbBuilder& glb) {
  for (std::size_t number = 0; number < nodes.all().size(); ++number) {
    const FbxNode& node = nodes.all()[number];
    const Place place = nodes.at_rest(number);
    const PlaceParts parts(place);
    const std::string name = node.parent ? node.source->mName.C_Str() : "";
    Json json = {{"name", names.contains(name) ? names.at(name) : name},
                 {"translation", std::span(parts.translation.data(), 3)},
                 {"rotation", std::span(parts.rotation.coeffs().data(), 4)},
                 {"scale", std::span(parts.scale.data(), 3)}};
    if (!(parts.rotation.toRotationMatrix() * parts.scale.asDiagonal()).isApprox(place.linear(), 1e-4))
      json["matrix"] = std::span(place.data(), 16);
    glb.add("nodes", std::move(json));
    if (node.parent) glb.json["nodes"][*node.parent]["children"].push_back(number);
  }
  glb.add("scenes", {{"nodes", Json::array({0})}});
}

}  // namespace troupe::unpack
