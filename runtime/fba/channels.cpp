#include "runtime/fba/channels.h"

#include <fmt/core.h>
#include <algorithm>
#include <numbers>
#include <numeric>

#include "runtime/fba/tables.h"

namespace troupe::fba {
namespace {

std::vector<Group> face_groups() {
  std::vector<Group> groups;
  std::size_t next = 0;
  for (const int size : {2, 16, 12, 8, 4, 5, 3, 10, 4, 4}) {
    Group& group = groups.emplace_back();
    for (int i = 0; i < size; ++i) group.push_back(channel_of(all_faps[next++]));
  }
  return groups;
}

std::vector<Group> body_groups() {
  // By the standard's numbers.
  std::vector<Group> groups = {
      {1, 2, 3},                                                                         // pelvis
      {4, 6, 10, 14},                                                                    // left_leg1
      {5, 7, 11, 15},                                                                    // right_leg1
      {8, 12, 16, 18, 20, 22},                                                           // left_leg2
      {9, 13, 17, 19, 21, 23},                                                           // right_leg2
      {32, 34, 36, 38, 42},                                                              // left_arm1
      {33, 35, 37, 39, 43},                                                              // right_arm1
      {24, 26, 28, 30, 40, 44, 46},                                                      // left_arm2
      {25, 27, 29, 31, 41, 45, 47},                                                      // right_arm2
      {48, 49, 50, 60, 61, 62, 87, 88, 89, 114, 115, 116},                               // spine1
      {54, 55, 56, 72, 73, 74, 99, 100, 101, 108, 109, 110, 120, 121, 122},              // spine2
      {57, 58, 59, 66, 67, 68, 81, 82, 83, 93, 94, 95, 105, 106, 107, 117, 118, 119},    // spine3
      {63, 64, 65, 69, 70, 71, 75, 76, 77, 90, 91, 92, 102, 103, 104, 111, 112, 113},    // spine4
      {51, 52, 53, 78, 79, 80, 84, 85, 86, 96, 97, 98},                                  // spine5
      {125, 131, 133, 137, 143, 145, 149, 155, 157, 161, 167, 169, 171, 173, 177, 179},  // left_hand1
      {126, 132, 134, 138, 144, 146, 150, 156, 158, 162, 168, 170, 172, 174, 178, 180},  // right_hand1
      {123, 127, 129, 135, 139, 141, 147, 151, 153, 159, 163, 165, 175},                 // left_hand2
      {124, 128, 130, 136, 140, 142, 148, 152, 154, 160, 164, 166, 176},                 // right_hand2
      {181, 182, 183, 184, 185, 186},                                                    // global_positioning
  };
  constexpr std::size_t extension_size = 22;
  for (std::size_t first = bap_count + 1; first_body_channel + first <= channel_count;
       first += extension_size) {
    Group& group = groups.emplace_back(extension_size);
    std::iota(group.begin(), group.end(), first);
  }
  for (Group& group : groups) {
    for (Channel& member : group) member += first_body_channel - 1;
  }
  return groups;
}

/// For any channel but the fields of FAPs 1 and 2.
TableRow channel_row(Channel channel) {
  if (channel >= first_extension_channel) return {1, 31, 31, 31, "extension"};
  return part_of(channel) == Part::face ? row_of(fap_of(channel))
                                        : row_of(all_baps[channel - first_body_channel]);
}

}  // namespace

ChannelMask channels_of(const FaceMask& face, const BodyMask& body) {
  ChannelMask mask;
  for (Channel channel = 0; channel < first_body_channel; ++channel)
    mask[channel] = face[index_of(fap_of(channel))];
  for (const Bap bap : all_baps) mask[channel_of(bap)] = body[index_of(bap)];
  return mask;
}

Channel twin_channel(Channel channel) {
  const bool low_level = channel >= first_low_level_channel && part_of(channel) == Part::face;
  return low_level ? channel_of(twin_of(fap_of(channel))) : channel;
}

std::string channel_name(Channel channel) {
  if (part_of(channel) == Part::face)
    return fmt::format("{} (FAP {})", info_of(fap_of(channel)).name, index_of(fap_of(channel)) + 1);
  return fmt::format("{} (BAP {})", channel_row(channel).name, channel - first_body_channel + 1);
}

std::span<const Group> mask_groups(Part part) {
  static const PerPart<std::vector<Group>> groups = {{face_groups(), body_groups()}};
  return groups[part];
}

double rotation_unit(BodySteps steps) { return steps == BodySteps::visage ? 1e-5 : std::numbers::pi * 1e-5; }

double whole_turn(BodySteps steps) { return 2 * std::numbers::pi / rotation_unit(steps); }

bool looks_wrapped(double change, BodySteps steps) { return std::abs(change) > 0.502 * whole_turn(steps); }

int table_step(Channel channel, BodySteps steps) {
  const int standard = channel_row(channel).step;
  if (steps == BodySteps::standard || part_of(channel) == Part::face || channel >= first_extension_channel)
    return standard;
  return is_rotation(channel) ? std::max(standard, 170) : 2;
}

Limits default_limits(Channel channel) {
  const TableRow row = channel_row(channel);
  return {{row.intra_highest, row.intra_lowest, row.predicted, row.predicted}};
}

}  // namespace troupe::fba
