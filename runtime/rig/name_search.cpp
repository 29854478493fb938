#include "runtime/rig/name_search.h"

#include <algorithm>
#include <map>

#include "runtime/base/text.h"
#include "runtime/rig/bone_names.h"
#include "runtime/rig/skin_joints.h"

namespace troupe {
namespace {

using Words = std::initializer_list<std::string_view>;

class NamedNodes {
 public:
  explicit NamedNodes(const Rig& rig) : rig_(rig) {
    for (const RigNode& node : rig.nodes) parts_.push_back(parts_of(node.name));
    drop_shared_prefix();
  }

  /// The best node with one of those names, below `above` where that is given.
  std::optional<Bone> find(std::optional<Side> side, Words words,
                           const std::optional<Bone>& above = {}) const {
    return best_of(side, words, [&](NodeIndex node) {
      return !above || (node != above->node && rig_.is_under(node, above->node));
    });
  }

  /// The best node with one of those names that moves something and plays no joint yet, wherever it hangs.
  std::optional<Bone> find_loose(std::optional<Side> side, Words words, const BoneMap& bones) const {
    return best_of(side, words, [&](NodeIndex node) {
      return rig_.nodes[node].kind < NodeKind::idle && !plays_a_joint(bones, node);
    });
  }

  std::optional<Side> side_of(NodeIndex node) const { return parts_[node].side; }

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
                                                                                {"forefinger", 1}}};
    const NameParts& parts = parts_[node];
    for (const auto& [name, digit] : names) {
      if (parts.words.find(name) != std::string::npos) return digit;
    }
    // 3ds Max numbers the digits, and then the bones within each.
    if (parts.words != "finger") return std::nullopt;
    const std::string name = lower_case(rig_.nodes[node].name);
    const std::size_t number = name.find_first_of("0123456789", name.rfind("finger"));
    const bool numbered = number != std::string::npos && name[number] < '5';
    return numbered ? std::optional<std::size_t>(name[number] - '0') : std::nullopt;
  }

 private:
  /// Of a numbered row such as `forearm.L` and `forearm.L.001`, the first is the joint.
  std::optional<Bone> best_of(std::optional<Side> side, Words words,
                              const std::function<bool(NodeIndex)>& suits) const {
    const auto rank = [&](NodeIndex node) {
      return std::tuple(rig_.nodes[node].kind, parts_[node].digits.size(), parts_[node].digits);
    };
    std::optional<Bone> best;
    for (NodeIndex node = 0; node < parts_.size(); ++node) {
      if (parts_[node].side != side || !is_one_of(node, words) || !suits(node)) continue;
      if (!best || rank(node) < rank(best->node)) best = Bone{node};
    }
    return best;
  }

  /// Some makers start every bone's name with that of the character.
  void drop_shared_prefix() {
    std::optional<std::string> prefix;
    for (NodeIndex node = 0; node < parts_.size(); ++node) {
      if (!parts_[node].side || rig_.nodes[node].kind >= NodeKind::idle) continue;
      if (!prefix) prefix = parts_[node].words;
      prefix->erase(std::ranges::mismatch(*prefix, parts_[node].words).in1, prefix->end());
    }
    for (NameParts& parts : parts_) {
      if (prefix && parts.words.size() > prefix->size() && parts.words.starts_with(*prefix))
        parts.words.erase(0, prefix->size());
    }
  }

  bool is_one_of(NodeIndex node, Words words) const {
    return std::ranges::find(words, parts_[node].words) != words.end();
  }

  const Rig& rig_;
  std::vector<NameParts> parts_;
};

void keep_or(std::optional<Bone>& bone, const std::optional<Bone>& found) {
  if (!bone) bone = found;
}

/// "Shoulder", "hip" and "leg" mean different bones to different makers, so elbows and knees are found first.
/// Their neighbours are sought along the tree, and then anywhere, since many rigs are flat or in pieces.
void find_limbs(const NamedNodes& names, Side side, BoneMap& bones) {
  const auto bone = [&](Joint left) -> std::optional<Bone>& { return bones[on_side(side, left)]; };
  const auto find_top = [&](Joint top, Words words) {
    keep_or(bone(top), names.find_above(*bone(next_joint(top)), words));
    keep_or(bone(top), names.find_loose(side, words, bones));
  };
  std::optional<Bone>& elbow = bone(Joint::l_elbow);
  keep_or(elbow, names.find(side, {"forearm", "lowerarm", "loarm", "lowarm", "armlower", "elbow"}));
  if (elbow) {
    find_top(Joint::l_shoulder, {"upperarm", "uparm", "armupper", "arm", "shldr", "humerus"});
    find_top(Joint::l_shoulder, {"shoulder"});
    keep_or(bone(Joint::l_wrist), names.find(side, {"hand", "wrist"}, elbow));
    keep_or(bone(Joint::l_wrist), names.find_loose(side, {"hand", "wrist"}, bones));
  }
  std::optional<Bone>& knee = bone(Joint::l_knee);
  keep_or(knee, names.find(side, {"lowerleg", "loleg", "lowleg", "leglower", "shin", "calf", "knee"}));
  if (const auto thigh = names.find(side, {"upleg", "upperleg", "thigh"})) {
    keep_or(knee, names.find(side, {"leg"}, thigh));
    keep_or(knee, names.find_loose(side, {"leg"}, bones));
  }
  if (!knee) return;
  find_top(Joint::l_hip, {"upperleg", "upleg", "legupper", "thigh", "leg", "femur"});
  find_top(Joint::l_hip, {"hip"});
  keep_or(bone(Joint::l_ankle), names.find(side, {"foot", "ankle"}, knee));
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
  return without_helpers(rig, std::move(chain));
}

/// Those that are named for one digit and lie near its wrist, wherever they hang, from the palm outward.
std::vector<NodeIndex> loose_digit(const Rig& rig, const NamedNodes& names, Side side, std::size_t digit,
                                   const BoneMap& bones) {
  const Vector3 wrist = bones[on_side(side, Joint::l_wrist)]->position_in(rig.rest);
  const float forearm = (bones[on_side(side, Joint::l_elbow)]->position_in(rig.rest) - wrist).norm();
  const auto from_wrist = [&](NodeIndex node) { return (rig.rest[node].position - wrist).norm(); };
  std::vector<NodeIndex> nodes;
  for (NodeIndex node = 0; node < rig.nodes.size(); ++node) {
    if (rig.nodes[node].kind < NodeKind::idle && names.side_of(node) == side &&
        names.digit_of(node) == digit && from_wrist(node) < forearm)
      nodes.push_back(node);
  }
  std::ranges::stable_sort(nodes, {}, from_wrist);
  return without_helpers(rig, std::move(nodes));
}

void find_digit(const Rig& rig, const NamedNodes& names, Side side, std::size_t digit, BoneMap& bones) {
  const Joint first = on_side(side, left_digits[digit]);
  if (bones[first]) return;
  const Bone& wrist = *bones[on_side(side, Joint::l_wrist)];
  std::vector<NodeIndex> chain = digit_chain(rig, names, wrist.node, digit);
  if (std::vector<NodeIndex> loose = loose_digit(rig, names, side, digit, bones);
      chain.size() < std::min<std::size_t>(loose.size(), 3))
    chain = std::move(loose);
  // A bone within the palm starts nearer to the wrist than it is long; the thumb's own is kept.
  while (chain.size() > 2) {
    const float from_wrist = (rig.rest[chain[0]].position - wrist.position_in(rig.rest)).norm();
    if (from_wrist > (digit == 0 ? 0.02F : 0.9F) * rig.distance(chain[0], chain[1])) break;
    chain.erase(chain.begin());
  }
  for (std::size_t i = 0; i < std::min<std::size_t>(chain.size(), 3); ++i) {
    const NodeKind kind = rig.nodes[chain[i]].kind;
    if (kind != NodeKind::tip && (i == 0 || kind != NodeKind::idle))
      keep_or(bones[next_joint(first, i)], Bone{chain[i]});
  }
}

}  // namespace

void find_limbs_by_name(const Rig& rig, BoneMap& bones) {
  const NamedNodes names(rig);
  for (const Side side : both_sides) find_limbs(names, side, bones);
  keep_or(bones[Joint::skullbase], names.find(std::nullopt, {"head", "skull"}));
}

std::optional<Bone> collar_by_name(const Rig& rig, const BoneMap& bones, Side side) {
  return NamedNodes(rig).find_loose(side, {"shoulder", "clavicle", "collar"}, bones);
}

void find_details_by_name(const Rig& rig, BoneMap& bones) {
  const NamedNodes names(rig);
  for (const Side side : both_sides) {
    const std::optional<Bone> toes =
        names.find(side, {"toe", "toes", "ball", "foot"}, bones[on_side(side, Joint::l_ankle)]);
    if (toes && rig.nodes[toes->node].kind < NodeKind::mesh)
      keep_or(bones[on_side(side, Joint::l_metatarsal)], toes);
    keep_or(bones[on_side(side, Joint::l_metatarsal)],
            names.find_loose(side, {"toe", "toes", "ball"}, bones));
    // Of a filler bone and the eye that it leads to, the eye is the later.
    const Words eye_words = {"eye", "eyeball", "faceeye", "facialeye"};
    std::optional<Bone> eye = names.find(side, eye_words, bones[Joint::skullbase]);
    keep_or(eye, names.find_loose(side, eye_words, bones));
    if (const auto inner = eye ? names.find(side, {"eye"}, eye) : std::nullopt;
        inner && rig.nodes[inner->node].kind < NodeKind::mesh)
      eye = inner;
    keep_or(bones[on_side(side, Joint::l_eyeball_joint)], eye);
    for (std::size_t digit = 0; digit < left_digits.size(); ++digit)
      find_digit(rig, names, side, digit, bones);
  }
  const Words jaw_words = {"jaw", "jawroot", "lowerjaw", "facialjaw"};
  keep_or(bones[Joint::temporomandibular], names.find(std::nullopt, jaw_words, bones[Joint::skullbase]));
  keep_or(bones[Joint::temporomandibular], names.find_loose(std::nullopt, jaw_words, bones));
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
