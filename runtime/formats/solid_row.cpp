#include "runtime/formats/solid_row.h"

#include <fmt/format.h>

#include <charconv>

#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

void for_each_number(auto& solid, auto visit) {
  for (auto& number : solid.centre) visit(number);
  for (auto& number : solid.rotation.coeffs()) visit(number);
  for (auto& number : solid.half_size) visit(number);
  for (auto* number : {&solid.taper, &solid.glow, &solid.gloss, &solid.rounding}) visit(*number);
}

}  // namespace

std::string row_of(const Solid& solid) {
  std::string row = fmt::format("{} {:06x} {} {:d}", solid_form_names[solid.form], solid.colour.code,
                                solid.wall ? *solid.wall + 1 : 0, solid.swings);
  for_each_number(solid, [&](float number) { fmt::format_to(std::back_inserter(row), " {}", number); });
  return row;
}

std::optional<Solid> solid_from(std::string_view row) {
  constexpr std::size_t length = 18;
  const std::vector<std::string_view> words = split_words(row);
  const std::optional<SolidForm> form =
      words.size() == length ? find_name(solid_form_names, words[0]) : std::nullopt;
  if (!form) return std::nullopt;
  Solid solid{.form = *form, .swings = words[3] == "1"};
  bool is_sound = true;
  const auto read = [&](std::string_view word, auto& number, auto... base) {
    const char* end = word.data() + word.size();
    is_sound &= std::from_chars(word.data(), end, number, base...).ptr == end;
  };
  std::size_t wall = 0;
  read(words[1], solid.colour.code, 16);
  read(words[2], wall);
  if (wall > 0) solid.wall = wall - 1;
  auto word = words.begin() + 4;
  for_each_number(solid, [&](float& number) {
    read(*word++, number);
    is_sound &= std::abs(number) <= limits::coordinate;
  });
  const Vector3& half = solid.half_size;
  is_sound &= std::min({half.x(), half.y(), solid.form == SolidForm::sheet ? 1 : half.z()}) > 0 &&
              solid.taper >= 0 && solid.rounding <= solid.half_size.minCoeff();
  return is_sound ? std::optional(solid) : std::nullopt;
}

}  // namespace troupe
