#pragma once

#include "compiler/driver/compiler.h"
#include "runtime/body/kinematics.h"
#include "runtime/motion/performance.h"

namespace troupe::testing {

struct TestBody {
  std::string_view name;
  std::string_view figure;
};

inline std::ostream& operator<<(std::ostream& out, const TestBody& body) { return out << body.name; }

inline constexpr std::array<TestBody, 3> test_bodies = {
    {{"child", R"(<Figure age="child"/>)"},
     {"short", R"(<Figure height="1.5"/>)"},
     {"tall", R"(<Figure gender="male" height="1.98"/>)"}}};

/// The names of the standard gestures: all of them, or those of one category.
std::vector<std::string> library_gestures(std::string_view category = {});

/// `more` is further child elements, as XML.
std::string gesture_xml(std::string_view name, std::string_view more = {});
std::string posture_xml(std::string_view name, std::string_view more = {});

/// Compiles the text of a lone gesture file.
Compilation compile_gesture(std::string_view text);

struct GestureBench {
  std::vector<std::string> tracks;  ///< The actions of each, as XML.
  std::string_view figure;
  std::string_view own_gesture;  ///< The text of a gesture file, which the actions may name as "own".
  bool idle = false;
};

/// Throws where the script does not compile.
Performance perform(const GestureBench& rehearsal);

const Cue& first_cue(const Performance& performance);

Vector3 position_at(const Performance& performance, Joint joint, Time time);

}  // namespace troupe::testing
