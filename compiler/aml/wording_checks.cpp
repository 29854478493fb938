#include "compiler/aml/wording_checks.h"

#include <fmt/core.h>

#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/social/demeanour/network.h"

namespace troupe {
namespace {

constexpr std::size_t most_words_in_direction = 8;

/// The tag that does what an aside in brackets or asterisks says, which is empty if none does; nothing where
/// the aside is meant to be spoken.
std::optional<std::string> direction_in(std::string_view aside, bool opens_speech, const Glossary& synonyms) {
  const std::vector<std::string_view> words = split_words(aside.substr(1, aside.size() - 2));
  if (words.empty() || words.size() > most_words_in_direction) return std::nullopt;
  // "(she laughs)" is a direction, but "(as everyone who laughs knows)" is not.
  for (const std::string_view word : std::span(words).first(words.size() <= 3 ? words.size() : 1)) {
    if (const std::optional<std::string> tag = synonyms.find("directions", word))
      return *tag == "-" ? "" : *tag;
  }
  constexpr std::size_t fewest_letters = 4;
  const bool wordy = letters_of(aside).size() >= fewest_letters && std::ranges::none_of(aside, is_digit);
  const bool marked_off =
      aside.front() == '[' ||
      (opens_speech && (aside.front() == '(' || (words.size() > 1 && !aside.starts_with("**"))));
  return wordy && marked_off ? std::optional<std::string>("") : std::nullopt;
}

void report_direction(std::string_view aside, const std::string& tag, const Span& span,
                      Diagnostics& diagnostics) {
  Diagnostic& diagnostic = diagnostics.report(
      Code::stage_direction, span,
      fmt::format("'{}' looks like a stage direction, but would be spoken aloud", excerpt(aside)));
  if (tag.empty())
    diagnostic.hint(R"(acting is written as tags, such as <gesture name="nod"/> or <emotion name="sad"/>)");
  if (text_of(span) == aside) diagnostic.fix(span, tag, false);
}

void warn_of_directions(const XmlValue& content, const Lowering& lowering) {
  const std::string_view text = trim(content.text);
  Span rest = content.span;
  for (std::size_t at = 0; (at = text.find_first_of("([*", at)) != std::string_view::npos; ++at) {
    const std::string_view closing = text[at] == '('                     ? ")"
                                     : text[at] == '['                   ? "]"
                                     : text.substr(at).starts_with("**") ? "**"
                                                                         : "*";
    const std::size_t end = text.find(closing, at + closing.size());
    if (end == std::string_view::npos) continue;
    const std::string_view aside = text.substr(at, end + closing.size() - at);
    const bool is_command = !demeanour::find_commands(aside, lowering.commands).empty();
    const bool is_link = text[at] == '[' && text.substr(end + 1).starts_with('(');
    if (const auto tag = is_command || is_link
                             ? std::nullopt
                             : direction_in(aside, at == 0, lowering.assets.search().synonyms())) {
      // The source has tags and parameters that the text has not, so places in the two differ.
      const std::size_t written = text_of(rest).find(aside);
      const bool found = written != std::string_view::npos;
      if (found) rest.begin += written + aside.size();
      report_direction(aside, *tag,
                       found ? Span{rest.file, rest.begin - aside.size(), rest.begin} : content.span,
                       lowering.diagnostics);
    }
    at += aside.size() - 1;
  }
}

void warn_of_label(const XmlValue& content, const Lowering& lowering) {
  const std::string_view text = trim(content.text);
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos || colon == 0) return;
  const std::string label = lower_case(text.substr(0, colon));
  if (label != lower_case(lowering.performer().id) && label != lower_case(lowering.performer().name)) return;
  Diagnostic& diagnostic = lowering.diagnostics.report(
      Code::stage_direction, content.span,
      fmt::format("'{}' looks like the speaker's label, but would be spoken aloud",
                  excerpt(text.substr(0, colon + 1))));
  const std::string_view written = text.substr(0, text.find_first_not_of(' ', colon + 1));
  if (const std::size_t at = text_of(content.span).find(written); at != std::string_view::npos)
    diagnostic.fix({content.span.file, content.span.begin + at, content.span.begin + at + written.size()}, "",
                   false);
}

/// The tag and the name of the language whose common words the text has most of, unless that is English.
std::optional<std::string> foreign_language_of(std::string_view text, const Glossary& synonyms) {
  std::map<std::string, std::set<std::string>> found;
  for (const std::string_view word : split_words(text)) {
    if (const std::optional<std::string> language = synonyms.find("languages", word))
      found[*language].insert(letters_of(word));
  }
  const std::size_t english = found["en English"].size();
  const auto best =
      std::ranges::max_element(found, {}, [](const auto& entry) { return entry.second.size(); });
  // English borrows a greeting or a title now and then.
  return best->second.size() >= 2 * english + 2 ? std::optional(best->first) : std::nullopt;
}

void warn_of_language(const XmlElement& speech, const XmlValue& content, Lowering& lowering) {
  const Speaker& speaker = lowering.performer().speaker;
  const std::string voice = speech.text_or("voice", speaker.voice);
  if (!speech.text_or("lang", speaker.language).empty() || (!voice.empty() && !is_voice_kind(voice))) return;
  const std::optional<std::string> language =
      foreign_language_of(content.text, lowering.assets.search().synonyms());
  if (!language) return;
  const Span after_name{speech.name_span.file, speech.name_span.end, speech.name_span.end};
  Diagnostic*& diagnostic = lowering.unnamed_languages[*language];
  if (diagnostic != nullptr && !diagnostic->discarded)
    return add_place_of_same_mistake(*diagnostic, content.span, after_name);
  const std::vector<std::string_view> names = split_words(*language);
  diagnostic = &lowering.diagnostics.report(
      Code::wrong_language, content.span,
      fmt::format(R"(this seems to be {}, but with no lang="{}" an English voice reads it)", names.back(),
                  names.front()));
  diagnostic->fix(after_name, fmt::format(R"( lang="{}")", names.front()), false);
  if (speech.name == "Line")
    diagnostic->hint("a 'lang' on the <Actor> or the <Scene> serves for all their lines");
}

}  // namespace

void check_wording(const XmlElement& speech, const XmlElement& text, Lowering& lowering) {
  // BML comes from programs, and has none of the tags that would be offered.
  const std::string_view written = text_of(speech.name_span);
  if (written != "TTS" && written != "Line") return;
  if (count_code_points(text.content.text) > limits::utterance_characters) return;
  warn_of_directions(text.content, lowering);
  warn_of_label(text.content, lowering);
  warn_of_language(speech, text.content, lowering);
}

}  // namespace troupe
