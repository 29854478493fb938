#pragma once

#include "player/simulation/group_snapshot.h"

namespace troupe::window {

/// A group's indicators, with their curves since it was first watched.
class IndicatorsView {
 public:
  void draw(const GroupSnapshot& group);

 private:
  struct Reading {
    Time time{};
    social::Indicators indicators;
  };

  void note(const GroupSnapshot& group);
  void draw_curve(const char* name, double social::Indicators::*field, const GroupSnapshot& group,
                  float width) const;

  std::vector<Reading> readings_;
  Time between_readings_ = std::chrono::seconds(1);  ///< It grows as they are thinned out.
};

}  // namespace troupe::window
