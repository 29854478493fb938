#pragma once

#include "compiler/draft/assets.h"

namespace troupe {

enum class LexemeKind : std::uint8_t { gesture, head, pose, face, au };
inline constexpr EnumNames<LexemeKind, 5> lexeme_kind_names = {{"gesture", "head", "pose", "face", "au"}};

struct NamedGesture {
  Id<Gesture> gesture;
  Hands hands = Hands::right;
};

/// What BML's names stand for: the table `stdlib/bml/lexemes.txt`, then files beside the script, then the
/// library.
class Lexicon {
 public:
  /// A fault in the table is reported at `script`.
  Lexicon(const Path& stdlib, SearchPath folders, const Span& script, Assets& assets,
          Diagnostics& diagnostics);

  /// A lexeme that is not known is taken for the first word in it that is, with a warning.
  std::optional<NamedGesture> gesture(LexemeKind kind, const XmlValue& lexeme);
  std::optional<FacePose> face(const XmlValue& lexeme);

  /// On both sides where `side` is absent.
  std::optional<FacePose> action_unit(std::string_view number, std::optional<Side> side) const;

  /// All that a lexeme of that kind could be.
  std::vector<std::string> names(LexemeKind kind) const;

 private:
  using Words = std::vector<std::string>;

  /// The table's words for the lexeme, or else the name of a file.
  std::optional<Words> meaning_of(LexemeKind kind, const XmlValue& lexeme) const;
  std::optional<Words> exact_meaning(LexemeKind kind, const std::string& name, const Span& span) const;

  SearchPath folders_;
  Assets& assets_;
  Diagnostics& diagnostics_;
  std::map<std::pair<LexemeKind, std::string>, Words> table_;  ///< Names are in lower case.
};

}  // namespace troupe
