#pragma once

#include <pango/pangocairo.h>
#include <memory>
#include <string>
#include <vector>

/// What all text in pictures is set with.
namespace troupe {

inline constexpr const char* font_family = "DejaVu Sans";

template <auto Release, class T>
auto owned(T* object) {
  return std::unique_ptr<T, decltype(Release)>(object, Release);
}

using OwnedLayout = std::unique_ptr<PangoLayout, void (*)(void*)>;

OwnedLayout new_layout();

void set_font_size(PangoLayout* layout, double pixels, PangoWeight weight = PANGO_WEIGHT_NORMAL);

/// Letters are drawn in one colour, in which an emoji is only a blot, so those are left out. Signs such as ©
/// stay.
std::string drawn_text(std::string_view text);

/// Likewise, but it keeps its line breaks.
std::string drawn_lines(std::string_view text);

std::vector<std::string_view> lines_in(std::string_view text);

}  // namespace troupe
