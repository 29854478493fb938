#include "compiler/aml/voice_lowering.h"

#include <fmt/core.h>

#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

VoiceKind voice_kind_of(const Appearance& appearance) {
  if (appearance.age == AgeGroup::child) return VoiceKind::child;
  return appearance.gender == Gender::male ? VoiceKind::man : VoiceKind::woman;
}

/// Makes a fix of the name that the voices' message offers, if it offers one.
void offer_voice(Diagnostic& diagnostic, const XmlValue& chosen) {
  constexpr std::string_view opening = "did you mean '";
  const std::string& message = diagnostic.message;
  const std::size_t at = message.rfind(opening);
  if (at == std::string::npos || !message.ends_with("'?") || text_of(chosen.span) != chosen.text) return;
  const std::size_t begin = at + opening.size();
  diagnostic.fix(chosen.span, message.substr(begin, message.size() - 2 - begin), false);
}

/// Whether an element's own `voice` and `lang` decide, and not its actor's.
bool chooses_voice(const XmlElement& element, const Speaker& speaker) {
  return element.value("voice") != nullptr ||
         lower_case(element.text_or("lang", speaker.language)) != speaker.language;
}

}  // namespace

bool names_voice(const XmlElement& element) {
  return element.value("voice") != nullptr && !is_voice_kind(element.text_or("voice"));
}

VoicePart voice_part_of(const Appearance& appearance, std::size_t rank) {
  return {voice_kind_of(appearance), rank, appearance.age == AgeGroup::elder};
}

std::string voice_of(const XmlElement& element, Lowering& lowering) {
  const Speaker& speaker = lowering.performer().speaker;
  const Appearance& appearance = lowering.performer().appearance;
  const std::string language = element.text_or("lang", names_voice(element) ? "" : speaker.language);
  const Result<std::string> voice =
      choose_voice(chooses_voice(element, speaker) ? element.text_or("voice") : speaker.voice, language,
                   voice_part_of(appearance, speaker.rank), lowering.options.voices);
  if (voice) return *voice;
  const XmlValue* chosen = element.value("voice") != nullptr ? element.value("voice") : element.value("lang");
  Diagnostic& diagnostic = lowering.diagnostics.report(
      Code::unknown_voice, chosen != nullptr ? chosen->span : element.name_span, voice.error().message);
  if (chosen != nullptr) offer_voice(diagnostic, *chosen);
  return {};
}

std::string speaking_voice_of(const XmlElement& element, Lowering& lowering) {
  std::string voice = voice_of(element, lowering);
  const Speaker& speaker = lowering.performer().speaker;
  const bool is_named = chooses_voice(element, speaker)
                            ? names_voice(element)
                            : !speaker.voice.empty() && !is_voice_kind(speaker.voice);
  if (!is_named) report_stand_in(voice, lowering.options.voices);
  return voice;
}

Delivery delivery_of(const XmlElement& element) {
  return {element.number_or("rate", 1), element.number_or("pitch", 1), element.number_or("volume", 0)};
}

std::vector<Pronunciation> pronunciations_in(const XmlElement& script, Diagnostics& diagnostics) {
  std::vector<Pronunciation> found;
  std::map<std::string, Span> places;
  for (const XmlElement& say : script.children_named("Say")) {
    const XmlValue* text = say.value("text");
    const XmlValue* spoken = say.value("as");
    if (text == nullptr || spoken == nullptr) continue;
    if (const auto [first, is_new] = places.emplace(text->text, text->span); !is_new) {
      diagnostics
          .report(Code::duplicate_id, text->span,
                  fmt::format("'{}' already has a pronunciation", excerpt(text->text)))
          .note(first->second, "it is first given here");
    } else if (found.size() == limits::pronunciations) {
      diagnostics.report(Code::limit_exceeded, say.name_span,
                         "the script is past the limit of 1,000 pronunciations");
      break;
    } else {
      found.push_back({text->text, spoken->text});
    }
  }
  return found;
}

}  // namespace troupe
