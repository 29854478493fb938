#include "runtime/gltf_in/animation_reading.h"

#include <algorithm>
#include <set>

#include "runtime/base/limits.h"
#include "runtime/gltf_in/accessors.h"

namespace troupe::gltf {
namespace {

enum class Property : std::uint8_t { translation, rotation, scale };
constexpr EnumNames<Property, 3> property_names = {{"translation", "rotation", "scale"}};

enum class Interpolation : std::uint8_t { linear, step, cubic };
constexpr EnumNames<Interpolation, 3> interpolation_names = {{"LINEAR", "STEP", "CUBICSPLINE"}};

struct Channel {
  NodeIndex node;
  Property property;
  Interpolation interpolation;
  std::vector<float> times;
  Numbers values;

  /// A spline's key is three elements: the slope before it, its value and the slope after.
  Eigen::Vector4f element(std::size_t index) const {
    const float* value = values[index];
    return {value[0], value[1], value[2], property == Property::rotation ? value[3] : 0};
  }
  Eigen::Vector4f key(std::size_t index) const {
    return element(interpolation == Interpolation::cubic ? 3 * index + 1 : index);
  }

  Eigen::Vector4f at(float time) const {
    // Times in single precision fall a little either side of their frames.
    const auto later =
        static_cast<std::size_t>(std::ranges::upper_bound(times, time * 1.000001F + 1e-6F) - times.begin());
    if (later == 0 || later == times.size() || interpolation == Interpolation::step)
      return key(std::max<std::size_t>(later, 1) - 1);
    const float span = times[later] - times[later - 1];
    const float s = std::clamp((time - times[later - 1]) / span, 0.0F, 1.0F);
    const Eigen::Vector4f from = key(later - 1);
    const Eigen::Vector4f to = key(later);
    if (interpolation == Interpolation::cubic) {
      return from + s * s * (3 - 2 * s) * (to - from) +
             span * s * (1 - s) * ((1 - s) * element(3 * later - 1) - s * element(3 * later));
    }
    if (property != Property::rotation) return from + s * (to - from);
    return Rotation(from).normalized().slerp(s, Rotation(to).normalized()).coeffs();
  }

  void apply(float time, LocalPlace& place) const {
    const Eigen::Vector4f value = at(time);
    if (property == Property::rotation) place.rotation = Rotation(value);
    if (property == Property::translation) place.translation = value.head<3>();
    if (property == Property::scale) place.scale = value.head<3>();
  }
};

std::vector<Channel> channels_of(Document& document, const NodeTree& tree, const JsonView& animation) {
  std::vector<Channel> channels;
  for (const JsonView& channel : animation["channels"].items()) {
    const std::optional<Property> property = find_name(property_names, channel["target"]["path"].text());
    if (!property || !channel["target"]["node"]) continue;
    const JsonView sampler = animation["samplers"].named_by(channel["sampler"]);
    const auto interpolation = find_name(interpolation_names, sampler["interpolation"].text("LINEAR"));
    if (!interpolation) sampler["interpolation"].fail("this is no kind of interpolation");
    std::vector<float> times = read_numbers(document, sampler["input"], 1).values;
    if (times.empty() || !std::ranges::is_sorted(times)) sampler["input"].fail("the times of keys must rise");
    Numbers values = read_numbers(document, sampler["output"], property == Property::rotation ? 4 : 3,
                                  times.size() * (interpolation == Interpolation::cubic ? 3 : 1));
    channels.push_back({tree.named_by(channel["target"]["node"]), *property, *interpolation, std::move(times),
                        std::move(values)});
  }
  if (channels.empty()) throw Fault{"the animation moves no bone"};
  return channels;
}

/// That of the densest channel's keys, if every key of every channel falls on one of its frames.
FrameRate rate_of(const std::vector<Channel>& channels, double start, double length) {
  const FrameRate usual(30);
  const Channel& densest =
      *std::ranges::max_element(channels, {}, [](const Channel& each) { return each.times.size(); });
  const double rate = static_cast<double>(densest.times.size() - 1) / length;
  if (!(rate > limits::lowest_frame_rate - 1e-4 && rate < limits::highest_frame_rate + 1e-2)) return usual;
  for (const Channel& channel : channels) {
    const auto is_on_a_frame = [&](float time) {
      return std::abs(std::remainder((time - start) * rate, 1)) < 0.1;
    };
    const bool is_straight = channel.interpolation == Interpolation::linear || channel.times.size() <= 2;
    if (!std::ranges::all_of(channel.times, is_on_a_frame) || (!is_straight && rate < 20)) return usual;
  }
  return FrameRate(rate);
}

float time_of_frame(std::size_t frame, double start, FrameRate rate) {
  return static_cast<float>(start + static_cast<double>(frame) / rate.per_second());
}

/// A `.vrma` file gives an expression's weight as a node's X, and the gaze as a node's rotation.
void add_face_tracks(const JsonView& vrm, const NodeTree& tree, std::span<const Channel> channels,
                     double start, RigMotion& motion) {
  std::set<NodeIndex> face_nodes;
  const auto track = [&](const JsonView& node,
                         Property property) -> std::function<Eigen::Vector4f(std::size_t)> {
    if (!node) return {};
    face_nodes.insert(tree.named_by(node));
    for (const Channel& channel : channels) {
      if (channel.node != tree.named_by(node) || channel.property != property) continue;
      return [channel, start, rate = motion.rate](std::size_t frame) {
        return channel.at(time_of_frame(frame, start, rate));
      };
    }
    return {};
  };
  constexpr std::size_t most_expressions = 256;
  for (const JsonView& group : {vrm["expressions"]["preset"], vrm["expressions"]["custom"]}) {
    for (const std::string& name : group.keys()) {
      if (motion.expressions.size() == most_expressions)
        group.fail("it is past the limit of 256 expressions");
      if (const auto at = track(group[name]["node"], Property::translation))
        motion.expressions.push_back({name, [at](std::size_t frame) {
                                        return at(frame).x() > 0 ? std::min(at(frame).x(), 1.0F) : 0;
                                      }});
    }
  }
  if (const auto at = track(vrm["lookAt"]["node"], Property::rotation))
    motion.gaze_at = [at](std::size_t frame) -> Vector3 {
      return Rotation(at(frame)).normalized() * Vector3::UnitZ();
    };
  motion.moves_bones = (motion.expressions.empty() && !motion.gaze_at) ||
                       std::ranges::any_of(channels, [&](const Channel& channel) {
                         return !face_nodes.contains(channel.node);
                       });
}

}  // namespace

RigMotion read_animation(Document& document, const NodeTree& tree, const JsonView& animation) {
  std::vector<Channel> channels = channels_of(document, tree, animation);
  double start = channels.front().times.front();
  double end = start;
  for (const Channel& channel : channels) {
    start = std::min<double>(start, channel.times.front());
    end = std::max<double>(end, channel.times.back());
  }
  const FrameRate rate = rate_of(channels, start, end - start);
  const double frames = std::ceil((end - start) * rate.per_second() - 0.1) + 1;
  if (frames > RigMotion::most_frames) throw Fault{"the animation is past the limit of 432,000 frames"};
  RigMotion motion{
      .rig = tree.rig, .rate = rate, .frames = static_cast<std::size_t>(frames), .up = Vector3::UnitY()};
  add_face_tracks(document.root().extension("VRMC_vrm_animation"), tree, channels, start, motion);
  motion.frame_at = [channels = std::move(channels), rig = tree.rig, rest = tree.places, start, rate](
                        std::size_t frame, NodeFrames& result) {
    std::vector<LocalPlace> places = rest;
    const float time = time_of_frame(frame, start, rate);
    for (const Channel& channel : channels) channel.apply(time, places[channel.node]);
    rigid_frames(world_transforms(rig, places), result);
  };
  return motion;
}

}  // namespace troupe::gltf
