#include <fmt/core.h>

#include "compiler/screenplay/directing.h"
#include "compiler/screenplay/matching.h"
#include "runtime/base/text.h"

namespace troupe::screenplay {
namespace {

/// Turns one speech into lines.
class SpeechDirector {
 public:
  SpeechDirector(const Paragraph& cue, const SceneReading& reading)
      : reading_(reading), blocking_(reading.blocking), is_dual_(cue.is_dual) {
    const std::string_view name = name_in_cue(cue.text.text);
    std::string where;
    for (const std::string& extension : split_at(std::string_view(cue.text.text).substr(name.size()), '('))
      where = reading.lexicon.meaning("extensions", extension).value_or(where);
    if (is_narrators(cue.text.text)) return;
    Character& character = reading.characters.named(name, cue.text.span());
    if (where == "over") {
      voice_ = character.id;
      return;
    }
    speaker_ = &blocking_.player(character, cue.text.span());
    if (where == "off") return;
    blocking_.note_mention(*speaker_);
    blocking_.let_in(*speaker_, cue.text.span());
  }

  void take_parenthetical(const Text& text) {
    for (std::size_t from = 0, to = 0; from < text.text.size(); from = to + 1) {
      to = std::min(text.text.find_first_of(",;", from), text.text.size());
      if (const Text part = text.part(from, to); !part.text.empty() && !take_manner(part)) take_action(part);
    }
  }

  void take_dialogue(const Text& text) {
    const PlainText plain = without_emphasis(text.text);
    if (words_in(plain.text).empty())
      return blocking_.add(XmlElement{.name = "Wait", .name_span = text.span()}.set("for", "1s"));
    XmlElement line{.name = "Line", .name_span = text.span(), .content = {"", text.span()}};
    line.set("by", speaker_ != nullptr ? speaker_->id() : "narrator");
    for (const auto& [name, value] : {std::pair("to", addressee_), {"voice", voice_}}) {
      if (!value.empty()) line.set(name, value);
    }
    for (const auto& [name, value] : std::exchange(manner_, {})) line.set(name, value);
    const std::span<const XmlElement> before = blocking_.beats();
    const bool follows_line = !before.empty() && before.back().name == "Line";
    if (std::exchange(is_dual_, false) ? follows_line : std::exchange(goes_with_action_, false)) {
      line.set("meanwhile", "true");
    } else if (follows_line && before.back().text_or("by") != line.text_or("by") &&
               (before.back().content.text.ends_with("--") || before.back().content.text.ends_with("—"))) {
      line.set("gap", "-0.25s");
    }
    if (std::exchange(laughs_, false)) line.children.push_back({.name = "laugh", .name_span = text.span()});
    std::size_t written = 0;
    for (const auto& [from, to] : plain.emphases) {
      line.content.text += plain.text.substr(written, from - written);
      line.children.push_back({.name = "emphasis",
                               .name_span = text.span(),
                               .content = {plain.text.substr(from, to - from), text.span()},
                               .text_offset = line.content.text.size()});
      written = to;
    }
    line.content.text += plain.text.substr(written);
    // Markup keeps tags apart from text only where there is some.
    if (line.content.text.empty()) line.content.text = " ";
    blocking_.add(std::move(line));
  }

 private:
  /// How the line is said, and to whom.
  bool take_manner(const Text& part) {
    std::vector<std::string> words = words_in(part.text);
    std::erase_if(words, [&](const std::string& word) { return reading_.lexicon.is("fillers", word); });
    const auto to =
        std::ranges::find_if(words, [](const std::string& word) { return word == "to" || word == "at"; });
    std::string addressee = addressee_;
    if (to != words.end()) {
      const std::span<const std::string> whom(to + 1, words.end());
      Character* character = reading_.characters.find(whom);
      const std::optional<std::string> other =
          whom.size() == 1 ? reading_.lexicon.meaning("addressees", whom[0]) : std::nullopt;
      if (speaker_ == nullptr || (character == nullptr && !other) || character == speaker_->character)
        return false;
      addressee = character != nullptr ? blocking_.player(*character, part.span()).id()
                  : *other == "nobody" ? ""
                                       : *other;
    }
    std::map<std::string, std::string> manner = manner_;
    bool pauses = false;
    for (const std::string& word : std::span(words.begin(), to)) {
      const std::optional<std::string> delivery = reading_.lexicon.meaning("delivery", word);
      const std::optional<std::string> feeling = feeling_in(std::array{word}, reading_.lexicon);
      if (!delivery && !feeling) return false;
      if (!delivery) manner["emotion"] = *feeling;
      for (const std::string& each : split_at(delivery.value_or(""), ' ')) {
        const std::size_t sign = each.find('=');
        if (sign != std::string::npos) manner.emplace(each.substr(0, sign), each.substr(sign + 1));
        pauses |= each == "pause";
        laughs_ |= each == "laugh";
      }
    }
    if (pauses) blocking_.add(XmlElement{.name = "Wait", .name_span = part.span()}.set("for", "0.9s"));
    manner_ = std::move(manner);
    if (addressee != addressee_ && !addressee.empty() && addressee != "camera" && addressee != "all")
      blocking_.player(*reading_.characters.find(std::span(to + 1, words.end())), part.span()).is_seen = true;
    addressee_ = addressee;
    return true;
  }

  void take_action(const Text& part) {
    const std::size_t before = blocking_.beats().size();
    direct_action(part, speaker_, reading_);
    const std::span<const XmlElement> added = blocking_.beats().subspan(before);
    constexpr auto brief = std::to_array<std::string_view>(
        {"Gesture", "React", "Look", "Point", "Posture", "Turn", "Sit", "Stand", "Walk"});
    goes_with_action_ = !added.empty() && std::ranges::count(brief, added.back().name) > 0;
  }

  const SceneReading& reading_;
  Blocking& blocking_;
  Player* speaker_ = nullptr;  ///< Null for a voice over the picture.
  std::string voice_;
  std::string addressee_;
  std::map<std::string, std::string> manner_;  ///< Of the next line.
  bool is_dual_;
  bool laughs_ = false;
  bool goes_with_action_ = false;
};

}  // namespace

std::string_view name_in_cue(std::string_view cue) { return cue.substr(0, cue.find('(')); }

bool is_narrators(std::string_view cue) { return letters_of(name_in_cue(cue)) == "narrator"; }

void direct_speech(std::span<const Paragraph> speech, const SceneReading& reading) {
  SpeechDirector director(speech.front(), reading);
  for (const Paragraph& each : speech.subspan(1))
    each.kind == Element::parenthetical ? director.take_parenthetical(each.text)
                                        : director.take_dialogue(each.text);
}

}  // namespace troupe::screenplay
