#pragma once

#include <array>
#include <bitset>
#include <span>
#include <string>
#include <vector>

#include "runtime/body/baps.h"
#include "runtime/body/faps.h"

/// A channel is one number of a frame: the 4 fields of FAP 1, the 6 of FAP 2, FAPs 3 to 68, BAPs 1 to 296.
namespace troupe::fba {

using Channel = std::size_t;

inline constexpr Channel first_expression_channel = 4;
inline constexpr Channel first_low_level_channel = 10;
inline constexpr Channel first_body_channel = first_low_level_channel + fap_count - 2;
inline constexpr Channel first_extension_channel = first_body_channel + bap_count;
inline constexpr std::size_t channel_count = first_body_channel + 296;

using ChannelMask = std::bitset<channel_count>;

/// One frame, each value in the stream's unit for its parameter.
using Values = std::array<double, channel_count>;

/// For FAP 1 or 2, its first field.
constexpr Channel channel_of(Fap fap) {
  if (is_low_level(fap)) return first_low_level_channel + index_of(fap) - 2;
  return fap == Fap::viseme ? 0 : first_expression_channel;
}
constexpr Channel channel_of(Bap bap) { return first_body_channel + index_of(bap); }

inline constexpr Channel heading_channel = channel_of(Bap::root_turn);

/// Of a channel of the face.
constexpr Fap fap_of(Channel channel) {
  if (channel >= first_low_level_channel) return all_faps[channel - first_low_level_channel + 2];
  return channel < first_expression_channel ? Fap::viseme : Fap::expression;
}

constexpr bool is_rotation(Channel channel) {
  return channel >= first_body_channel && channel < first_extension_channel &&
         !is_translation(all_baps[channel - first_body_channel]);
}

ChannelMask channels_of(const FaceMask& face, const BodyMask& body);

/// The channel that does the same on the other side of the face, or `channel` itself.
Channel twin_channel(Channel channel);

/// Such as `open_jaw (FAP 3)`.
std::string channel_name(Channel channel);

enum class Part : std::uint8_t { face, body };
inline constexpr auto both_parts = all_values<Part, 2>();

template <class T>
using PerPart = EnumArray<Part, T, 2>;

constexpr Part part_of(Channel channel) { return channel < first_body_channel ? Part::face : Part::body; }

using Group = std::vector<Channel>;

/// The groups that masks are sent by, in the stream's order. The face's first is FAPs 1 and 2.
std::span<const Group> mask_groups(Part part);

/// Those that limits and values are sent by: all but FAPs 1 and 2.
inline std::span<const Group> value_groups(Part part) {
  return mask_groups(part).subspan(part == Part::face ? 1 : 0);
}

/// Two tables of body steps exist, and a stream does not say which it uses.
enum class BodySteps : std::uint8_t {
  visage,    ///< Goes with a unit of 1e-5 rad.
  standard,  ///< Goes with a unit of π·1e-5 rad; with the other, an elbow could not reach a right angle.
};

/// Radians in a rotation's unit.
double rotation_unit(BodySteps steps);

/// In that unit.
double whole_turn(BodySteps steps);

/// Whether a change from one frame to the next is over half a turn, by more than rounding explains.
bool looks_wrapped(double change, BodySteps steps);

/// The step at a quantiser of 1.
int table_step(Channel channel, BodySteps steps);

/// The four limits of a channel, in sixties of table steps, in the order that their lists are sent.
enum class Limit : std::uint8_t { intra_highest, intra_lowest, predicted_highest, predicted_lowest };
inline constexpr auto all_limits = all_values<Limit, 4>();
using Limits = EnumArray<Limit, std::uint8_t, 4>;

/// What holds until a stream sends its own.
Limits default_limits(Channel channel);

}  // namespace troupe::fba
