#include "compiler/bml/lexicon.h"

#include <fmt/core.h>

#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

std::string_view library_folder(LexemeKind kind) {
  return kind == LexemeKind::face ? "expressions" : "gestures";
}

/// The words of a name such as `beat=Beat_PosB2`, in lower case.
std::vector<std::string> words_in_name(std::string_view name) {
  constexpr std::size_t longest = 200;
  std::vector<std::string> words;
  bool in_word = false;
  bool after_lower = false;
  for (const char c : name.substr(0, longest)) {
    const bool upper = c >= 'A' && c <= 'Z';
    const bool lower = c >= 'a' && c <= 'z';
    if ((upper && (after_lower || !in_word)) || (lower && !in_word)) words.emplace_back();
    in_word = upper || lower;
    after_lower = lower;
    if (in_word) words.back() += lower_case({&c, 1});
  }
  return words;
}

/// Nothing unless the words are pairs of a face parameter and a value within its range.
std::optional<FacePose> unit_face(const std::vector<std::string>& words, std::optional<Side> side) {
  if (words.size() % 2 != 0) return std::nullopt;
  FacePose face{};
  for (std::size_t i = 0; i < words.size(); i += 2) {
    const auto left = std::ranges::find(all_faps, words[i], [](Fap fap) { return info_of(fap).name; });
    const std::optional<double> value = parse_number(words[i + 1]);
    if (left == all_faps.end() || !is_low_level(*left) || !value || *value < info_of(*left).lowest ||
        *value > info_of(*left).highest)
      return std::nullopt;
    // A parameter on the midline gets half from each side.
    const float part = static_cast<float>(*value) / (twin_of(*left) == *left ? 2.0F : 1.0F);
    if (side != Side::right) face[*left] += part;
    if (side != Side::left) face[twin_of(*left)] += part;
  }
  return face;
}

}  // namespace

Lexicon::Lexicon(const Path& stdlib, SearchPath folders, const Span& script, Assets& assets,
                 Diagnostics& diagnostics)
    : folders_(std::move(folders)), assets_(assets), diagnostics_(diagnostics) {
  folders_.push_back(stdlib / "bml");
  const Path path = stdlib / "bml/lexemes.txt";
  const SourceFile file(path, assets.read(path, limits::source_bytes, script).value_or(""));
  DataLines lines(file.text());
  while (const std::optional<TextLine> line = lines.next()) {
    const std::vector<std::string_view> words = split_words(line->text);
    const auto kind =
        words.size() > 3 && words[2] == "=" ? find_name(lexeme_kind_names, words[0]) : std::nullopt;
    if (!kind) {
      diagnostics.report(Code::malformed_file, file.line(line->number),
                         "a line of this table is KIND NAME = MEANING");
      continue;
    }
    const Words& meaning = table_[{*kind, lower_case(words[1])}] = Words(words.begin() + 3, words.end());
    if (kind == LexemeKind::au && !unit_face(meaning, std::nullopt)) {
      diagnostics.report(Code::malformed_file, file.line(line->number),
                         "an action unit is pairs of a face parameter and a value within its range");
    }
  }
}

std::optional<Lexicon::Words> Lexicon::exact_meaning(LexemeKind kind, const std::string& name,
                                                     const Span& span) const {
  if (const auto found = table_.find({kind, lower_case(name)}); found != table_.end()) return found->second;
  if (name.find_first_of("./\\") != std::string::npos) return std::nullopt;
  const std::string extension = kind == LexemeKind::face ? ".ex" : ".gesture";
  const FileSearch& search = assets_.search();
  if (search.find(name + extension, folders_, span) ||
      search.find_in_library(library_folder(kind), name, extension))
    return Words{name};
  return std::nullopt;
}

std::optional<Lexicon::Words> Lexicon::meaning_of(LexemeKind kind, const XmlValue& lexeme) const {
  // Greta writes a category before the name.
  const std::string name = lexeme.text.substr(lexeme.text.find('=') + 1);
  if (auto meaning = exact_meaning(kind, name, lexeme.span)) return meaning;
  // A slip of the pen is better named than guessed at.
  const std::vector<std::string> words = words_in_name(name);
  if (words.size() > 1 && nearest_name(name, names(kind))) return std::nullopt;
  for (const std::string& word : words) {
    auto meaning = exact_meaning(kind, word, lexeme.span);
    if (!meaning) continue;
    diagnostics_.report(
        Code::unsupported_behaviour, lexeme.span,
        fmt::format("there is no lexeme '{}', so '{}' stands in for it", excerpt(lexeme.text), word));
    return meaning;
  }
  return std::nullopt;
}

std::optional<NamedGesture> Lexicon::gesture(LexemeKind kind, const XmlValue& lexeme) {
  const std::optional<Words> words = meaning_of(kind, lexeme);
  const auto found = words ? assets_.gesture({words->front(), lexeme.span}, folders_) : std::nullopt;
  if (!found) return std::nullopt;
  return NamedGesture{*found,
                      find_name(hands_names, words->size() > 1 ? words->back() : "").value_or(Hands::right)};
}

std::optional<FacePose> Lexicon::face(const XmlValue& lexeme) {
  const std::optional<Words> words = meaning_of(LexemeKind::face, lexeme);
  if (!words) return std::nullopt;
  if (words->front() != "au" || words->size() == 1) {
    const auto found = assets_.expression({words->front(), lexeme.span}, folders_);
    return found ? std::optional(assets_.library().expressions[*found].face) : std::nullopt;
  }
  FacePose face{};
  for (const std::string& word : std::span(*words).subspan(1)) {
    if (const auto unit = action_unit(word, find_name(side_names, words->back()))) add_scaled(face, *unit, 1);
  }
  return face;
}

std::optional<FacePose> Lexicon::action_unit(std::string_view number, std::optional<Side> side) const {
  const auto found = table_.find({LexemeKind::au, std::string(number)});
  if (found == table_.end()) return std::nullopt;
  return unit_face(found->second, side);
}

std::vector<std::string> Lexicon::names(LexemeKind kind) const {
  std::vector<std::string> names;
  for (const auto& [key, words] : table_) {
    if (key.first != kind) continue;
    for (char& c : names.emplace_back(key.second))
      c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  }
  if (kind == LexemeKind::au) return names;
  for (std::string& name : assets_.search().library_names(library_folder(kind)))
    names.push_back(std::move(name));
  return names;
}

}  // namespace troupe
