#include "runtime/rig/name_search.h"

#include <algorithm>
#include <map>

#include "runtime/base/text.h"
#include "runtime/rig/bone_names.h"

namespace troupe {
namespace {

using Words = std::initializer_list<std::string_view>;

class NamedNodes {
 public:
  explicit NamedNodes(const Rig& rig) : rig_(rig) {
    for (const RigNode& node : rig.nodes) parts_.push_back(parts_of(node.name));
  }

  /// The best node with one of those names, below `above` where that is given.
  std::optional<Bone> find(std::optional<Side> side, Words words,
                           const std::optional<Bone>& above = {}) const {
    std::optional<Bone> best;
    for (NodeIndex node = 0; node < parts_.size(); ++node) {
      if (parts_[node].side != side || !is_one_of(node, words)) continue;
      if (above && (node == above->node || !rig_.is_under(node, above->node))) continue;
      if (!best || rig_.nodes[node].kind < rig_.nodes[best->node].kind) best = Bone{node};
    }
    return best;
  }

  /// The nearest ancestor with one of those names; of a numbered row that shares it, the first.
  std::optional<Bone> find_above(const Bone& below, Words words) const {
    std::optional<NodeIndex> node = rig_.nodes[below.node].parent;
    while (node && !(parts_[*node].side && is_one_of(*node, words))) node = rig_.nodes[*node].parent;
    if (!node) return std::nullopt;
    for (auto parent = rig_.nodes[*node].parent;
         parent && parts_[*parent].words == parts_[*node].words && !parts_[*node].digits.empty();
         parent = rig_.nodes[*node].parent)
      node = parent;
    return Bone{*node};
  }

  /// From 0 for the thumb to 4.
  std::optional<std::size_t> digit_of(NodeIndex node) const {
    constexpr std::array<std::pair<std::string_view, std::size_t>, 8> names = {{{"thumb", 0},
                                                                                {"index", 1},
                                                                                {"mid", 2},
                                                                                {"ring", 3},
                                                                                {"pink", 4},
                                                                                {"little", 4},
                                                                                {"small", 4},
                                                                                {"fore", 1}}};
    const NameParts& parts = parts_[node];
    for (const auto& [name, digit] : names) {
      if (parts.words.find(name) != std::string::npos && !parts.words.starts_with("forearm")) return digit;
    }
    // 3ds Max numbers the digits, and then the bones within each.
    const bool numbered = parts.words == "finger" && !parts.digits.empty() && parts.digits[0] < '5';
    return numbered ? std::optional<std::size_t>(parts.digits[0] - '0') : std::nullopt;
  }

 private:
  bool is_one_of(NodeIndex node, Words words) const {
    return std::ranges::find(words, parts_[node].words) != words.end();
  }

  const Rig& rig_;
  std::vector<NameParts> parts_;
};

void keep_or(std::optional<Bone>& bone, const std::optional<Bone>& found) {
  if (!bone) bone = found;
}

/// "Shoulder" and "leg" mean different bones to different makers, so elbows and knees are found first.
void find_limbs(const NamedNodes& names, Side side, BoneMap& bones) {
  const auto bone = [&](Joint left) -> std::optional<Bone>& { return bones[on_side(side, left)]; };
  std::optional<Bone>& elbow = bone(Joint::l_elbow);
  keep_or(elbow, names.find(side, {"forearm", "lowerarm", "loarm", "lowarm", "armlower", "elbow"}));
  if (elbow) {
    keep_or(bone(Joint::l_shoulder), names.find_above(*elbow, {"upperarm", "uparm", "armupper", "arm",
                                                               "shldr", "shoulder", "humerus"}));
    keep_or(bone(Joint::l_wrist), names.find(side, {"hand", "wrist"}, elbow));
  }
  std::optional<Bone>& knee = bone(Joint::l_knee);
  keep_or(knee, names.find(side, {"lowerleg", "loleg", "lowleg", "leglower", "shin", "calf", "knee"}));
  if (const auto thigh = names.find(side, {"upleg", "upperleg", "thigh"}))
    keep_or(knee, names.find(side, {"leg"}, thigh));
  if (!knee) return;
  keep_or(bone(Joint::l_hip),
          names.find_above(*knee, {"upperleg", "upleg", "legupper", "thigh", "hip", "leg", "femur"}));
  keep_or(bone(Joint::l_ankle), names.find(side, {"foot", "ankle"}, knee));
  // A rig made for inverse kinematics hangs its feet from the root.
  keep_or(bone(Joint::l_ankle), names.find(side, {"foot", "ankle"}));
}

/// The nodes of one digit from the palm outward, with whatever ends it.
std::vector<NodeIndex> digit_chain(const Rig& rig, const NamedNodes& names, NodeIndex hand,
                                   std::size_t digit) {
  std::vector<NodeIndex> chain;
  for (NodeIndex node = hand + 1; node < rig.nodes.size(); ++node) {
    const bool follows = !chain.empty() && rig.nodes[node].parent == chain.back();
    const bool starts = chain.empty() && names.digit_of(node) == digit && rig.is_under(node, hand);
    if (rig.nodes[node].kind != NodeKind::mesh && (follows || starts)) chain.push_back(node);
  }
  return chain;
}

void find_digit(const Rig& rig, const NamedNodes& names, Side side, std::size_t digit, BoneMap& bones) {
  const Joint first = on_side(side, left_digits[digit]);
  if (bones[first]) return;
  const Bone& wrist = *bones[on_side(side, Joint::l_wrist)];
  std::vector<NodeIndex> chain = digit_chain(rig, names, wrist.node, digit);
  // A bone within the palm starts nearer to the wrist than it is long; the thumb's own is kept.
  while (chain.size() > 2) {
    const float from_wrist = (rig.rest[chain[0]].position - wrist.position_in(rig.rest)).norm();
    if (from_wrist > (digit == 0 ? 0.02F : 0.9F) * rig.distance(chain[0], chain[1])) break;
    chain.erase(chain.begin());
  }
  for (std::size_t i = 0; i < std::min<std::size_t>(chain.size(), 3); ++i) {
    if (rig.nodes[chain[i]].kind != NodeKind::tip) keep_or(bones[next_joint(first, i)], Bone{chain[i]});
  }
}

}  // namespace

void find_limbs_by_name(const Rig& rig, BoneMap& bones) {
  const NamedNodes names(rig);
  for (const Side side : both_sides) find_limbs(names, side, bones);
  keep_or(bones[Joint::skullbase], names.find(std::nullopt, {"head", "skull"}));
}

void find_details_by_name(const Rig& rig, BoneMap& bones) {
  const NamedNodes names(rig);
  for (const Side side : both_sides) {
    const std::optional<Bone> toes =
        names.find(side, {"toe", "toes", "ball", "foot"}, bones[on_side(side, Joint::l_ankle)]);
    if (toes && rig.nodes[toes->node].kind < NodeKind::mesh)
      keep_or(bones[on_side(side, Joint::l_metatarsal)], toes);
    // Of a filler bone and the eye that it leads to, the eye is the later.
    std::optional<Bone> eye = names.find(side, {"eye", "eyeball", "faceeye"}, bones[Joint::skullbase]);
    if (const auto inner = eye ? names.find(side, {"eye"}, eye) : std::nullopt;
        inner && rig.nodes[inner->node].kind < NodeKind::mesh)
      eye = inner;
    keep_or(bones[on_side(side, Joint::l_eyeball_joint)], eye);
    for (std::size_t digit = 0; digit < left_digits.size(); ++digit)
      find_digit(rig, names, side, digit, bones);
  }
  keep_or(bones[Joint::temporomandibular],
          names.find(std::nullopt, {"jaw", "jawroot", "lowerjaw"}, bones[Joint::skullbase]));
}

bool find_by_hanim_names(const Rig& rig, BoneMap& bones) {
  std::map<std::string, NodeIndex> nodes;
  for (NodeIndex node = 0; node < rig.nodes.size(); ++node)
    nodes.emplace(lower_case(rig.nodes[node].name), node);
  if (!nodes.contains("skullbase")) return false;
  for (const Joint joint : all_joints) {
    const auto found = nodes.find(lower_case(name_of(joint)));
    if (found != nodes.end()) keep_or(bones[joint], Bone{found->second});
  }
  return true;
}

}  // namespace troupe
