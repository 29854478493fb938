#pragma once

#include "compiler/scene/live_lowering.h"
#include "runtime/json/fields.h"

namespace troupe::live {

/// Who is to speak and how, as a `say` gives it.
struct LineRequest {
  /// Reads all but the speaker and the words.
  static LineRequest read(Fields& fields, Id<Actor> speaker, const std::string& speaker_id, const Path& root);

  LiveScript script_of(std::string_view text) const;

  /// That of the line's voice. `usual` is the speaker's own way of speaking.
  const Language& language(const Speaker& usual) const;

  /// Whether it names a recording or a length, which are those of one line.
  bool is_of_one_line() const;

  Path root;
  Id<Actor> speaker;
  std::map<std::string, std::string> attributes;  ///< Of the `<Line>`.
  std::optional<bool> automatic;
  std::optional<Joining> joining;
};

}  // namespace troupe::live
