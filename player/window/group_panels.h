#pragma once

#include "player/preview/show.h"

namespace troupe::window {

/// The tabs beside the sociogram: a member's details, acts, new members, and the model.
class GroupPanels {
 public:
  explicit GroupPanels(preview::Show& show) : show_(show) {}

  void draw(const GroupSnapshot& group, Id<social::Member>& chosen);

 private:
  void draw_member(const GroupSnapshot& group, Id<social::Member>& chosen);
  void draw_acts(const GroupSnapshot& group, Id<social::Member>& chosen);
  void draw_newcomer();
  void draw_model(const GroupSnapshot& group);

  preview::Show& show_;
  std::size_t receiver_ = 0;  ///< A place among the others who are present; past them is the whole group.
  std::size_t outcome_ = 0;
  std::size_t members_ = 0;
  group_command::AddMember newcomer_;
  std::string newcomer_roles_;
};

}  // namespace troupe::window
