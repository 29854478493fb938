#include "compiler/draft/unknown_names.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/text.h"

namespace troupe {

void UnknownNames::note_declarations(Diagnostic& diagnostic) const {
  for (const auto& [name, span] : declared_) {
    if (diagnostic.message.ends_with(fmt::format("'{}'?", name)))
      diagnostic.note(span, fmt::format("'{}' is declared here", name));
  }
}

bool UnknownNames::repeats(const XmlValue& name) {
  const auto earlier = reported_.find(name.text);
  if (earlier == reported_.end()) return false;
  if (earlier->second != nullptr) {
    add_place_of_same_mistake(*earlier->second, name.span,
                              text_of(name.span) == name.text ? std::optional(name.span) : std::nullopt);
  }
  return true;
}

Diagnostic* UnknownNames::report(Code code, const XmlValue& name, std::string message,
                                 std::span<const std::string> known, Diagnostics& diagnostics) {
  if (repeats(name)) return nullptr;
  Diagnostic*& entry = reported_[name.text];
  const std::optional<std::string> nearest = nearest_name(name.text, known);
  if (!nearest && excused_) return nullptr;
  entry = &diagnostics.report(code, name.span, std::move(message)).suggest(name.span, name.text, known);
  if (const auto declared = nearest ? declared_.find(*nearest) : declared_.end(); declared != declared_.end())
    entry->note(declared->second, fmt::format("'{}' is declared here", *nearest));
  return entry;
}

void add_place_of_same_mistake(Diagnostic& diagnostic, const Span& shown, const std::optional<Span>& mended) {
  constexpr std::size_t most_notes = 5;
  constexpr std::size_t most_edits = 1000;
  if (diagnostic.notes.size() < most_notes) diagnostic.note(shown, "the same is true here");
  if (!mended || diagnostic.fixes.empty() || diagnostic.fixes.back().edits.size() >= most_edits) return;
  std::vector<Edit>& edits = diagnostic.also_edit(*mended).fixes.back().edits;
  const auto place = [](const Edit& edit) { return std::tie(edit.file, edit.offset); };
  // Names are not read in the order of the text, and some are read twice.
  const auto later = std::ranges::lower_bound(edits.begin(), edits.end() - 1, place(edits.back()), {}, place);
  if (later != edits.end() - 1 && place(*later) == place(edits.back())) {
    edits.pop_back();
  } else {
    std::rotate(later, edits.end() - 1, edits.end());
  }
}

}  // namespace troupe
