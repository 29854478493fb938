#include "unpack/fbx_takes.h"

#include <algorithm>
#include <set>

namespace troupe::unpack {
namespace {

/// The keys before and after a time, and how far that is from one to the other. There is at least one key.
template <class Key>
std::tuple<const Key&, const Key&, double> keys_around(std::span<Key> keys, double tick) {
  const auto later = std::ranges::upper_bound(keys, tick, {}, &Key::mTime);
  const Key& from = later == keys.begin() ? keys.front() : *std::prev(later);
  const Key& to = later == keys.end() ? keys.back() : *later;
  return {from, to, to.mTime > from.mTime ? (tick - from.mTime) / (to.mTime - from.mTime) : 0};
}

Eigen::Vector3d vector_at_tick(std::span<aiVectorKey> keys, double tick) {
  const auto [from, to, share] = keys_around(keys, tick);
  return (1 - share) * Eigen::Vector3d(from.mValue.x, from.mValue.y, from.mValue.z) +
         share * Eigen::Vector3d(to.mValue.x, to.mValue.y, to.mValue.z);
}

Place place_at_tick(const aiNodeAnim& channel, double tick) {
  Place place = Place::Identity();
  if (channel.mNumPositionKeys > 0)
    place.translate(vector_at_tick({channel.mPositionKeys, channel.mNumPositionKeys}, tick));
  if (channel.mNumRotationKeys > 0) {
    const auto [from, to, share] =
        keys_around(std::span(channel.mRotationKeys, channel.mNumRotationKeys), tick);
    const auto turn = [](const aiQuaternion& key) { return Eigen::Quaterniond(key.w, key.x, key.y, key.z); };
    place.rotate(turn(from.mValue).slerp(share, turn(to.mValue)).normalized());
  }
  if (channel.mNumScalingKeys > 0)
    place.scale(vector_at_tick({channel.mScalingKeys, channel.mNumScalingKeys}, tick));
  return place;
}

/// One property of one node, at each frame.
struct TakeTrack {
  std::size_t node = 0;
  const char* property = "";
  std::vector<float> values;
  bool moves = false;
};

class Take {
 public:
  Take(const aiAnimation& source, const FbxNodes& nodes) : name(source.mName.C_Str()) {
    for (const aiNodeAnim* channel : std::span(source.mChannels, source.mNumChannels))
      channels_[channel->mNodeName.C_Str()] = channel;
    choose_frames(source);
    for (std::size_t node = 1; node < nodes.all().size(); ++node) sample_node(nodes, node);
    for (const aiMeshMorphAnim* channel : std::span(source.mMorphMeshChannels, source.mNumMorphMeshChannels))
      shape_channels.push_back(channel);
  }

  bool moves() const { return std::ranges::any_of(tracks, &TakeTrack::moves); }

  std::string name;
  double ticks_per_second = 1;
  std::vector<double> ticks;  ///< Of its frames.
  std::vector<TakeTrack> tracks;
  std::vector<const aiMeshMorphAnim*> shape_channels;

 private:
  void choose_frames(const aiAnimation& source) {
    constexpr double most_frames = 432'000;
    std::set<double> ends;
    const auto cover = [&](auto keys) {
      if (keys.size() > 1) ends.insert({keys.front().mTime, keys.back().mTime});
    };
    for (const auto& [node, channel] : channels_) {
      cover(std::span(channel->mPositionKeys, channel->mNumPositionKeys));
      cover(std::span(channel->mRotationKeys, channel->mNumRotationKeys));
      cover(std::span(channel->mScalingKeys, channel->mNumScalingKeys));
    }
    if (ends.empty()) ends.insert(0);
    // A tick is a frame, but for a file that names no rate.
    if (source.mTicksPerSecond > 0) ticks_per_second = source.mTicksPerSecond;
    const double step = ticks_per_second >= 10 && ticks_per_second <= 240 ? 1 : ticks_per_second / 30;
    const double frames = std::round((*ends.rbegin() - *ends.begin()) / step) + 1;
    if (!(frames <= most_frames)) throw FbxFault{"a take is past the limit of 432,000 frames"};
    for (int frame = 0; frame < frames; ++frame) ticks.push_back(*ends.begin() + frame * step);
  }

  const aiNodeAnim* channel_of(const aiNode& node) const {
    const auto found = channels_.find(node.mName.C_Str());
    return found != channels_.end() ? found->second : nullptr;
  }

  void sample_node(const FbxNodes& nodes, std::size_t number) {
    const FbxNode& node = nodes.all()[number];
    std::vector<std::pair<const aiNodeAnim*, Place>> links;
    for (const aiNode* pivot : node.pivots) {
      // A channel of the node itself already holds its translation and its pre-rotation.
      if (channel_of(*node.source) == nullptr || !is_pivot_of(*pivot, *node.source))
        links.emplace_back(channel_of(*pivot), place_of(pivot->mTransformation));
    }
    links.emplace_back(channel_of(*node.source), place_of(node.source->mTransformation));
    const bool is_keyed = std::ranges::any_of(links, [](const auto& link) { return link.first != nullptr; });
    std::vector<PlaceParts> frames;
    for (const double tick : std::span(ticks).first(is_keyed ? ticks.size() : 1)) {
      Place place = Place::Identity();
      for (const auto& [channel, fixed] : links)
        place = place * (channel != nullptr ? place_at_tick(*channel, tick) : fixed);
      frames.emplace_back(place);
    }
    const PlaceParts rest(nodes.at_rest(number));
    add_track(number, "translation", frames, rest, [](const PlaceParts& parts) { return parts.translation; });
    add_track(number, "scale", frames, rest, [](const PlaceParts& parts) { return parts.scale; });
    add_track(number, "rotation", frames, rest, [](const PlaceParts& parts) {
      return Eigen::Vector4d(parts.rotation.coeffs() * std::copysign(1.0, parts.rotation.w()));
    });
  }

  /// Nothing is added for what stays as it is at rest.
  template <class Part>
  void add_track(std::size_t node, const char* property, std::span<const PlaceParts> frames,
                 const PlaceParts& rest, Part part) {
    const auto ever_leaves = [&](const PlaceParts& other) {
      return std::ranges::any_of(frames, [&](const PlaceParts& frame) {
        return (part(frame) - part(other)).norm() > 1e-5 * (1 + part(other).norm());
      });
    };
    if (!ever_leaves(rest)) return;
    TakeTrack& track = tracks.emplace_back(TakeTrack{node, property, {}, ever_leaves(frames.front())});
    for (std::size_t frame = 0; frame < ticks.size(); ++frame) {
      for (const double value : part(frames[std::min(frame, frames.size() - 1)]))
        track.values.push_back(static_cast<float>(value));
    }
  }

  std::map<std::string, const aiNodeAnim*> channels_;
};

/// Assimp names such a channel for its node, with `*` and a number after that.
std::optional<TakeTrack> shape_track(const aiMeshMorphAnim& channel, const Take& take, const aiScene& scene,
                                     const FbxNodes& nodes) {
  const std::string_view name = channel.mName.C_Str();
  const auto node = std::ranges::find_if(nodes.all(), [&](const FbxNode& each) {
    return each.source->mNumMeshes > 0 && each.source->mName.C_Str() == name.substr(0, name.rfind('*'));
  });
  if (node == nodes.all().end() || channel.mNumKeys == 0) return std::nullopt;
  const std::size_t shapes = scene.mMeshes[node->source->mMeshes[0]]->mNumAnimMeshes;
  TakeTrack track{static_cast<std::size_t>(node - nodes.all().begin()), "weights",
                  std::vector<float>(shapes * take.ticks.size())};
  for (std::size_t frame = 0; frame < take.ticks.size(); ++frame) {
    const auto [from, to, share] = keys_around(std::span(channel.mKeys, channel.mNumKeys), take.ticks[frame]);
    for (const auto& [key, part] : {std::pair(&from, 1 - share), {&to, share}}) {
      for (unsigned i = 0; i < key->mNumValuesAndWeights; ++i) {
        if (key->mValues[i] < shapes)
          track.values[frame * shapes + key->mValues[i]] += static_cast<float>(part * key->mWeights[i]);
      }
    }
  }
  if (std::ranges::all_of(track.values, [](float weight) { return weight == 0; })) return std::nullopt;
  return track;
}

void add_animation(const Take& take, GlbBuilder& glb) {
  std::vector<float> seconds;
  seconds.reserve(take.ticks.size());
  for (const double tick : take.ticks)
    seconds.push_back(static_cast<float>((tick - take.ticks.front()) / take.ticks_per_second));
  const std::size_t input = glb.add_numbers(seconds, 1);
  Json json = {{"name", take.name}};
  for (const TakeTrack& track : take.tracks) {
    const std::size_t width =
        std::string_view(track.property) == "weights" ? 1 : track.values.size() / seconds.size();
    json["channels"].push_back(
        {{"sampler", json["samplers"].size()}, {"target", {{"node", track.node}, {"path", track.property}}}});
    json["samplers"].push_back({{"input", input}, {"output", glb.add_numbers(track.values, width)}});
    // glTF animates no node that has a matrix.
    glb.json["nodes"][track.node].erase("matrix");
  }
  glb.add("animations", std::move(json));
}

}  // namespace

void add_takes(const aiScene& scene, const FbxNodes& nodes, GlbBuilder& glb) {
  std::vector<Take> takes;
  for (const aiAnimation* source : std::span(scene.mAnimations, scene.mNumAnimations))
    takes.emplace_back(*source, nodes);
  const bool any_moves = std::ranges::any_of(takes, &Take::moves);
  std::erase_if(takes, [&](const Take& take) { return any_moves ? !take.moves() : take.tracks.empty(); });
  // Blender names a take `object|action`.
  const auto action_of = [](const Take& take) { return take.name.substr(take.name.rfind('|') + 1); };
  std::set<std::string> actions;
  for (const Take& take : takes) actions.insert(action_of(take));
  for (Take& take : takes) {
    if (actions.size() == takes.size()) take.name = action_of(take);
    for (const aiMeshMorphAnim* channel : take.shape_channels) {
      if (std::optional<TakeTrack> track = shape_track(*channel, take, scene, nodes))
        take.tracks.push_back(std::move(*track));
    }
    add_animation(take, glb);
  }
}

}  // namespace troupe::unpack
