#pragma once

#include "player/window/group_panels.h"
#include "player/window/indicators_view.h"
#include "player/window/input.h"
#include "player/window/sociogram_view.h"

namespace troupe::window {

/// A group that runs with no bodies. Unless it is a server's, it runs only while this page is seen.
class GroupPage {
 public:
  GroupPage(preview::Show& show, const Display& display) : show_(show), sociogram_(display), panels_(show) {}

  void press(const Shortcut& shortcut);

  /// For the top bar.
  void draw_switches();

  /// Returns the area of the sociogram.
  Area draw(Area area, Time elapsed, std::uint64_t edition);

  /// For the window's title.
  std::string status() const;

 private:
  void set_speed(double speed);
  void draw_controls();
  void draw_saving();

  preview::Show& show_;
  std::shared_ptr<const GroupSnapshot> group_;
  SociogramView sociogram_;
  GroupPanels panels_;
  IndicatorsView indicators_;
  std::uint64_t edition_ = 0;  ///< Of the source, to which the curves belong.
  Id<social::Member> chosen_;
  double last_speed_ = 1;  ///< At which it goes on after a pause.
  std::string file_ = "saved.siml";
};

}  // namespace troupe::window
