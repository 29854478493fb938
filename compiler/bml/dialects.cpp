#include "compiler/bml/dialects.h"

#include <fmt/core.h>
#include <algorithm>
#include <array>

#include "runtime/base/text.h"

namespace troupe {
namespace {

struct Respelling {
  std::string_view place;  ///< What it applies to.
  std::string_view written;
  std::string_view standard;
};

constexpr Respelling point_spellings[] = {
    {"", "stroke_start", "strokeStart"}, {"", "stroke-start", "strokeStart"},
    {"", "stroke_end", "strokeEnd"},     {"", "stroke-end", "strokeEnd"},
    {"face", "ready", "attackPeak"},     {"face", "attack", "attackPeak"},
    {"face", "stroke", "attackPeak"},    {"face", "sustain", "relax"},
    {"face", "decay", "relax"}};

constexpr Respelling keyword_spellings[] = {
    {"influence", "neck", "HEAD"},   {"influence", "auto", "WHOLE"}, {"mode", "left", "LEFT_HAND"},
    {"mode", "right", "RIGHT_HAND"}, {"mode", "both", "BOTH_HANDS"}, {"composition", "blend", "MERGE"},
    {"lang", "english", "en"},       {"lang", "french", "fr"},       {"lang", "german", "de"},
    {"lang", "italian", "it"},       {"lang", "spanish", "es"},      {"lang", "swedish", "sv"}};

XmlAttribute* attribute_named(XmlElement& element, std::string_view name) {
  const auto found = std::ranges::find(element.attributes, name, &XmlAttribute::name);
  return found == element.attributes.end() ? nullptr : &*found;
}

std::optional<XmlValue> take_attribute(XmlElement& element, std::string_view name) {
  const XmlAttribute* found = attribute_named(element, name);
  if (found == nullptr) return std::nullopt;
  XmlValue value = found->value;
  std::erase_if(element.attributes, [&](const XmlAttribute& each) { return each.name == name; });
  return value;
}

void rename_attribute(XmlElement& element, std::string_view written, std::string_view standard,
                      Remarks& remarks) {
  XmlAttribute* attribute = attribute_named(element, written);
  if (attribute == nullptr || attribute_named(element, standard) != nullptr) return;
  remarks.add(Code::bml_dialect, attribute->name_span,
              fmt::format("'{}' is read as '{}'", written, standard));
  attribute->name = standard;
}

void respell_keywords(XmlElement& element, Remarks& remarks) {
  for (const Respelling& keyword : keyword_spellings) {
    XmlAttribute* attribute = attribute_named(element, keyword.place);
    if (attribute == nullptr || lower_case(trim(attribute->value.text)) != keyword.written) continue;
    remarks.add(
        Code::bml_dialect, attribute->value.span,
        fmt::format("{} '{}' is read as '{}'", keyword.place, attribute->value.text, keyword.standard));
    attribute->value.text = keyword.standard;
  }
}

/// Gathers the words and marks under `holder` into one `<text>`.
void gather_text(const XmlElement& holder, XmlElement& text, Remarks& remarks) {
  std::size_t done = 0;
  for (const XmlElement& child : holder.children) {
    const std::string words = holder.content.text.substr(done, child.text_offset - done);
    // The line ends between a word's syllables would part it from its full stop.
    if (child.name != "syllable" || !trim(words).empty()) text.content.text += words;
    done = child.text_offset;
    if (child.name == "sync" || child.name == "tm" || child.name == "mark") {
      XmlElement& mark = text.children.emplace_back(child);
      mark.text_offset = text.content.text.size();
      if (child.name == "sync") continue;
      remarks.add(Code::bml_dialect, child.name_span, fmt::format("<{}> is read as <sync>", child.name));
      mark.name = "sync";
      if (XmlAttribute* name = attribute_named(mark, "name")) {
        name->name = "id";
        name->value.text.erase(0, name->value.text.rfind(':') + 1);
      }
    } else if (child.name != "description") {
      if (child.name != "text") {
        remarks.add(Code::unsupported_behaviour, child.name_span,
                    fmt::format("<{}> does not change how the speech is spoken", excerpt(child.name)));
      }
      // MARY repeats the words of each phrase after it, and its syllables hold only phones.
      if (child.name != "phrase" && child.name != "syllable") gather_text(child, text, remarks);
    }
  }
  text.content.text += holder.content.text.substr(done);
}

void rebuild_speech(XmlElement& speech, Remarks& remarks) {
  const XmlElement* written = speech.child("text");
  XmlElement text{.name = "text", .name_span = (written != nullptr ? *written : speech).name_span};
  text.content.span = (written != nullptr ? *written : speech).content.span;
  gather_text(speech, text, remarks);
  if (const auto words = take_attribute(speech, "text"); words && trim(text.content.text).empty()) {
    text.content = {text.content.text + words->text, words->span};
  }
  speech.content.text.clear();
  std::erase_if(speech.children, [](const XmlElement& child) { return child.name != "description"; });
  speech.children.push_back(std::move(text));
}

void translate_speech(XmlElement& speech, Remarks& remarks) {
  rebuild_speech(speech, remarks);
  rename_attribute(speech, "language", "lang", remarks);
  if (const std::optional<XmlValue> voice = take_attribute(speech, "voice"))
    remarks.add(Code::unsupported_behaviour, voice->span, "the actor's own voice stands in for this one");
  // Where the phases are given too, they are a planner's guesses and not demands.
  if (attribute_named(speech, "relax") == nullptr) return;
  if (const std::optional<XmlValue> end = take_attribute(speech, "end"))
    remarks.add(Code::unsupported_behaviour, end->span,
                "a speech ends when its words do, so 'end' is ignored");
}

/// Greta names the movement in a description. The drafts' `type` is vaguer, unless it is a core lexeme.
void find_lexeme(XmlElement& behaviour, Remarks& remarks) {
  const std::string type = behaviour.text_or("type");
  if (type == "BEAT" || type == "NOD" || type == "SHAKE")
    rename_attribute(behaviour, "type", "lexeme", remarks);
  const XmlElement* description = behaviour.child("description");
  const XmlElement* reference = description != nullptr ? description->child("reference") : nullptr;
  if (reference != nullptr && attribute_named(behaviour, "lexeme") == nullptr) {
    remarks.add(Code::bml_dialect, reference->name_span, "<reference> is read as the lexeme");
    behaviour.attributes.push_back({"lexeme", reference->name_span, reference->content});
  }
  rename_attribute(behaviour, "type", "lexeme", remarks);
  if (attribute_named(behaviour, "lexeme") != nullptr) return;
  remarks.add(Code::bml_dialect, behaviour.name_span,
              fmt::format("this <{}> names no lexeme", behaviour.name));
  const char* plainest = behaviour.name == "gesture" ? "BEAT" : behaviour.name == "head" ? "NOD" : "neutral";
  behaviour.attributes.push_back({"lexeme", behaviour.name_span, {plainest, behaviour.name_span}});
}

void rename_element(XmlElement& element, std::string_view standard, Remarks& remarks) {
  remarks.add(Code::bml_dialect, element.name_span,
              fmt::format("this <{}> is read as <{}>", element.name, standard));
  element.name = standard;
}

void translate_kind(XmlElement& behaviour, Remarks& remarks) {
  if (behaviour.name == "animation") {
    rename_element(behaviour, "gesture", remarks);
    rename_attribute(behaviour, "name", "lexeme", remarks);
  } else if (behaviour.name == "torso" || behaviour.name == "shoulder") {
    rename_element(behaviour, "gesture", remarks);
  } else if (behaviour.name == "laugh") {
    rename_element(behaviour, "gesture", remarks);
    take_attribute(behaviour, "lexeme");
    behaviour.attributes.push_back({"lexeme", behaviour.name_span, {"laugh", behaviour.name_span}});
  } else if (behaviour.name == "face" && attribute_named(behaviour, "au") != nullptr) {
    rename_element(behaviour, "faceFacs", remarks);
    take_attribute(behaviour, "type");
  } else if (behaviour.name == "face" && behaviour.child("lexeme") == nullptr &&
             behaviour.child("facs") == nullptr) {
    rename_element(behaviour, "faceLexeme", remarks);
  }
}

void translate_values(XmlElement& behaviour, Remarks& remarks) {
  rename_attribute(behaviour, "repeats", "repetition", remarks);
  for (XmlAttribute& attribute : behaviour.attributes) {
    XmlValue& value = attribute.value;
    const std::optional<double> number = parse_number(trim(value.text));
    if (attribute.name == "repetition" && number && *number != std::ceil(*number)) {
      remarks.add(Code::bml_dialect, value.span, "part of a repetition is made in full");
      value.text = fmt::format("{}", std::ceil(*number));
    } else if (attribute.name == "start" && number && *number < 0) {
      remarks.add(Code::bml_dialect, value.span, "a start before the block's own is read as 0");
      value.text = "0";
    } else if (attribute.name == "target" && value.text.find(':') != std::string::npos) {
      remarks.add(Code::bml_dialect, value.span, "a target's bone, after the colon, is ignored");
      value.text.erase(value.text.find(':'));
    }
  }
}

void give_own_id(XmlElement& behaviour, std::set<std::string>& ids, Remarks& remarks) {
  const std::optional<XmlValue> written = take_attribute(behaviour, "id");
  XmlValue id = written.value_or(XmlValue{behaviour.name, behaviour.name_span});
  if (written && ids.contains(id.text))
    remarks.add(Code::bml_dialect, id.span,
                "this id is taken; references mean the first behaviour that has it");
  if (!written || ids.contains(id.text))
    id.text += fmt::format("@{}.{}", id.span.file->line_at(id.span.begin), ids.size() + 1);
  ids.insert(id.text);
  behaviour.attributes.push_back({"id", id.span, id});
}

}  // namespace

std::string_view standard_point(std::string_view element, std::string_view point) {
  for (const Respelling& spelling : point_spellings) {
    if (element.starts_with(spelling.place) && point == spelling.written) return spelling.standard;
  }
  return {};
}

void translate_spellings(XmlElement& behaviour, Remarks& remarks) {
  for (const Respelling& point : point_spellings) {
    if (behaviour.name.starts_with(point.place))
      rename_attribute(behaviour, point.written, point.standard, remarks);
  }
  respell_keywords(behaviour, remarks);
  if (behaviour.name == "speech" && (behaviour.child("tm") != nullptr || behaviour.child("mark") != nullptr))
    rebuild_speech(behaviour, remarks);
}

void translate_behaviour(XmlElement& behaviour, std::set<std::string>& ids, Remarks& remarks) {
  translate_kind(behaviour, remarks);
  if (behaviour.name == "speech") translate_speech(behaviour, remarks);
  if (behaviour.name == "gesture" || behaviour.name == "head" || behaviour.name == "faceLexeme")
    find_lexeme(behaviour, remarks);
  translate_values(behaviour, remarks);
  give_own_id(behaviour, ids, remarks);
}

void translate_block(XmlElement& block, Remarks& remarks) {
  rename_attribute(block, "character", "characterId", remarks);
  respell_keywords(block, remarks);
  if (attribute_named(block, "id") != nullptr) return;
  const std::string id = fmt::format("bml@{}", block.name_span.begin);
  block.attributes.push_back({"id", block.name_span, {id, block.name_span}});
}

}  // namespace troupe
