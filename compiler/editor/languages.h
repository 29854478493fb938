#pragma once

#include <array>

#include "compiler/editor/document.h"

namespace troupe::editor {

enum class Language : std::uint8_t { foreign, xml, rules, characters };

constexpr bool is_tagless(Language language) {
  return language == Language::rules || language == Language::characters;
}

/// A root element, and the extension of its files.
struct RootKind {
  std::string_view element;
  std::string_view extension;
};

inline constexpr std::array<RootKind, 12> root_kinds = {{{"AML", ".aml"},
                                                         {"AFML", ".afml"},
                                                         {"ABML", ".abml"},
                                                         {"Scene", ".scene"},
                                                         {"Film", ".film"},
                                                         {"Cast", ".cast"},
                                                         {"Set", ".set"},
                                                         {"Design", ".design"},
                                                         {"bml", ".bml"},
                                                         {"Gesture", ".gesture"},
                                                         {"SIML", ".siml"},
                                                         {"SEDML", ".sedml"}}};

/// By its extension. An `.xml` file or an untitled text is Troupe's only if its root element says so.
Language language_of(const FileText& file);

}  // namespace troupe::editor
