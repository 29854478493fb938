#include "runtime/avatar/face_roles.h"

#include <map>

#include "runtime/base/text.h"

namespace troupe {
namespace {

using Kind = FaceRole::Kind;
using Values = std::initializer_list<std::pair<Fap, float>>;

class Roles {
 public:
  Roles() {
    add_visemes();
    add_emotions();
    add_mouth();
    add_eyes();
    add_upper_face();
  }

  const FaceRole* find(std::string_view name) const {
    const auto found = spellings_.find(plain_spelling(name));
    return found != spellings_.end() ? &roles_[found->second] : nullptr;
  }

  const std::vector<FaceRole>& all() const { return roles_; }

 private:
  void add(FaceRole role, const std::vector<std::string>& other_names = {}) {
    spellings_[plain_spelling(role.name)] = roles_.size();
    for (const std::string& name : other_names) spellings_[plain_spelling(name)] = roles_.size();
    roles_.push_back(std::move(role));
  }

  /// Each value is given to the parameter and to its twin.
  void add_whole(const std::string& name, Kind kind, Values values,
                 const std::vector<std::string>& other_names = {}) {
    FaceRole role{name, kind};
    for (const auto& [fap, value] : values) role.face[fap] = role.face[twin_of(fap)] = value;
    add(std::move(role), other_names);
  }

  /// The values are the left shape's. Turns to the side are mirrored for the right.
  void add_pair(const std::string& name, Kind kind, Values values) {
    for (const bool left : {true, false}) {
      FaceRole role{name + (left ? "Left" : "Right"), kind};
      for (const auto& [fap, value] : values) {
        const bool sideways = fap == Fap::yaw_l_eyeball || fap == Fap::shift_jaw;
        role.face[left ? fap : twin_of(fap)] = sideways && !left ? -value : value;
      }
      add(std::move(role), {name + (left ? "L" : "R")});
    }
  }

  void add_visemes() {
    const EnumArray<Viseme, std::vector<std::string>, viseme_count> names = {{{{},
                                                                               {"PP"},
                                                                               {"FF"},
                                                                               {"TH"},
                                                                               {"DD"},
                                                                               {"kk"},
                                                                               {"CH"},
                                                                               {"SS"},
                                                                               {"nn"},
                                                                               {"RR"},
                                                                               {"aa", "a", "あ"},
                                                                               {"E", "ee", "え"},
                                                                               {"I", "ih", "い"},
                                                                               {"O", "oh", "お"},
                                                                               {"U", "ou", "う"}}}};
    for (const Viseme viseme : all_values<Viseme, viseme_count>()) {
      std::vector<std::string> spellings;
      for (const std::string& name : names[viseme]) {
        for (const char* prefix : {"", "viseme_", "v_", "vrc_v_", "Fcl_MTH_"})
          spellings.push_back(prefix + name);
      }
      if (!spellings.empty()) add({"viseme_" + names[viseme][0], Kind::viseme, {}, viseme}, spellings);
    }
  }

  void add_emotions() {
    add({.name = "happy", .kind = Kind::emotion, .emotion = Emotion::joy}, {"joy", "Fcl_ALL_Joy"});
    add({.name = "sad", .kind = Kind::emotion, .emotion = Emotion::sadness}, {"sorrow", "Fcl_ALL_Sorrow"});
    add({.name = "angry", .kind = Kind::emotion, .emotion = Emotion::anger}, {"Fcl_ALL_Angry"});
    add({.name = "surprised", .kind = Kind::emotion, .emotion = Emotion::surprise}, {"Fcl_ALL_Surprised"});
    add_whole("relaxed", Kind::upper_face, {{Fap::lift_l_cheek, 110}, {Fap::close_b_l_eyelid, 200}},
              {"fun", "Fcl_ALL_Fun"});
  }

  void add_mouth() {
    using enum Fap;
    add_whole("jawOpen", Kind::mouth,
              {{open_jaw, 1150}, {raise_b_midlip, -1150}, {raise_b_lip_lm, -960}, {raise_l_cornerlip, -380}});
    // It undoes what the jaw does to the lips.
    add_whole("mouthClose", Kind::mouth,
              {{raise_b_midlip, 1150}, {raise_b_lip_lm, 960}, {raise_l_cornerlip, 380}});
    add_whole("mouthOpen", Kind::mouth,
              {{open_jaw, 660}, {raise_b_midlip, -720}, {raise_b_lip_lm, -600}, {raise_l_cornerlip, -210}});
    add_whole("jawForward", Kind::mouth, {{thrust_jaw, 300}});
    add_pair("jaw", Kind::mouth, {{shift_jaw, -160}});
    add_whole("mouthPucker", Kind::mouth,
              {{stretch_l_cornerlip, -230}, {push_t_lip, 320}, {push_b_lip, 340}});
    add_whole("mouthFunnel", Kind::mouth,
              {{stretch_l_cornerlip, -130},
               {push_t_lip, 260},
               {push_b_lip, 260},
               {lower_t_midlip, -220},
               {lower_t_lip_lm, -180},
               {raise_b_midlip, -260},
               {raise_b_lip_lm, -210}});
    add_pair("mouthSmile", Kind::mouth,
             {{raise_l_cornerlip, 380}, {stretch_l_cornerlip, 170}, {lift_l_cheek, 90}});
    add_whole("mouthSmile", Kind::mouth,
              {{raise_l_cornerlip, 380}, {stretch_l_cornerlip, 170}, {lift_l_cheek, 90}});
    add_pair("mouthFrown", Kind::mouth, {{raise_l_cornerlip, -300}});
    add_pair("mouthStretch", Kind::mouth, {{stretch_l_cornerlip, 190}, {raise_l_cornerlip, -120}});
    add_pair("mouthDimple", Kind::mouth, {{stretch_l_cornerlip, 150}, {raise_l_cornerlip, 40}});
    add_pair("mouth", Kind::mouth, {{stretch_l_cornerlip, 230}, {stretch_r_cornerlip, -230}});
    add_pair("mouthUpperUp", Kind::mouth, {{lower_t_lip_lm, -380}, {lower_t_midlip, -180}});
    add_pair("mouthLowerDown", Kind::mouth, {{raise_b_lip_lm, -380}, {raise_b_midlip, -190}});
    // The slot of the viseme parameter holds how hard the lips press.
    add_pair("mouthPress", Kind::mouth, {{viseme, 1}});
    add_whole("mouthRollLower", Kind::mouth, {{push_b_lip, -260}});
    add_whole("mouthRollUpper", Kind::mouth, {{push_t_lip, -220}});
    add_whole("mouthShrugLower", Kind::mouth, {{depress_chin, 220}, {push_b_lip, 140}});
    add_whole("mouthShrugUpper", Kind::mouth,
              {{lower_t_midlip, -200}, {lower_t_lip_lm, -160}, {push_t_lip, 140}});
    add_whole("tongueOut", Kind::mouth, {{thrust_tongue_tip, 600}});
  }

  void add_eyes() {
    using enum Fap;
    constexpr float full_look = 0.55F / radians_per_fap_unit;
    add_pair("eyeBlink", Kind::blink, {{close_t_l_eyelid, 1000}});
    for (const std::string side : {"Left", "Right"}) {
      const std::size_t role = spellings_[plain_spelling("eyeBlink" + side)];
      for (const std::string& name : {"blink" + side, "blink" + side.substr(0, 1)})
        spellings_[plain_spelling(name)] = role;
    }
    add_whole("blink", Kind::blink, {{close_t_l_eyelid, 1000}},
              {"vrc_blink", "eyesClosed", "Fcl_EYE_Close", "まばたき"});
    add_pair("eyeLookOut", Kind::look, {{yaw_l_eyeball, full_look}});
    add_pair("eyeLookIn", Kind::look, {{yaw_l_eyeball, -full_look}});
    add_pair("eyeLookDown", Kind::look, {{pitch_l_eyeball, full_look}});
    add_pair("eyeLookUp", Kind::look, {{pitch_l_eyeball, -full_look}});
    add_whole("lookLeft", Kind::look, {{yaw_l_eyeball, full_look}});
    add_whole("lookRight", Kind::look, {{yaw_l_eyeball, -full_look}});
    add_whole("lookDown", Kind::look, {{pitch_l_eyeball, full_look}}, {"eyesLookDown"});
    add_whole("lookUp", Kind::look, {{pitch_l_eyeball, -full_look}}, {"eyesLookUp"});
  }

  void add_upper_face() {
    using enum Fap;
    constexpr Kind kind = Kind::upper_face;
    add_pair("eyeWide", kind, {{close_t_l_eyelid, -330}});
    add_pair("eyeSquint", kind, {{close_b_l_eyelid, 400}});
    add_whole("browInnerUp", kind, {{raise_l_i_eyebrow, 280}, {raise_l_m_eyebrow, 90}});
    add_pair("browOuterUp", kind, {{raise_l_o_eyebrow, 280}, {raise_l_m_eyebrow, 220}});
    add_pair("browDown", kind,
             {{raise_l_i_eyebrow, -200}, {raise_l_m_eyebrow, -90}, {squeeze_l_eyebrow, 90}});
    add_pair("cheekSquint", kind, {{lift_l_cheek, 200}});
    add_whole("cheekPuff", kind, {{puff_l_cheek, 200}});
    add_pair("noseSneer", kind, {{stretch_l_nose, 100}, {raise_nose, 70}});
  }

  std::vector<FaceRole> roles_;
  std::map<std::string, std::size_t> spellings_;
};

const Roles& known_roles() {
  static const Roles roles;
  return roles;
}

}  // namespace

std::string plain_spelling(std::string_view name) {
  if (const std::size_t bars = name.rfind("__"); bars != std::string_view::npos && bars + 3 < name.size())
    name.remove_prefix(bars + 2);
  if (const std::size_t dot = name.find('.'); dot != std::string_view::npos && dot + 2 < name.size())
    name.remove_prefix(dot + 1);
  std::string plain = lower_case(name);
  std::erase_if(plain, [](char c) { return c == '_' || c == '-' || c == '.' || c == ' '; });
  return plain;
}

std::vector<std::string> role_names() {
  std::vector<std::string> names;
  for (const FaceRole& role : known_roles().all()) names.push_back(role.name);
  return names;
}

const FaceRole* role_named(std::string_view name) { return known_roles().find(name); }

}  // namespace troupe
