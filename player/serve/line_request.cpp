#include "player/serve/line_request.h"

#include <fmt/format.h>

#include "runtime/formats/svg_text.h"
#include "runtime/speech/voice_choice.h"

namespace troupe::live {
namespace {

/// So that it stays text whatever it holds.
std::string as_text(std::string text) {
  std::ranges::replace_if(
      text, [](char c) { return c == '\t' || c == '\r'; }, ' ');
  std::string escaped = xml_escaped(text);
  for (std::size_t at = escaped.find("${"); at != std::string::npos; at = escaped.find("${", at + 3))
    escaped.insert(at, "$");
  return escaped;
}

}  // namespace

LineRequest LineRequest::read(Fields& fields, Id<Actor> speaker, const std::string& speaker_id,
                              const Path& root) {
  LineRequest line{root, speaker, {{"by", speaker_id}}};
  const std::vector<std::string> to = fields.texts("to").value_or(std::vector<std::string>());
  if (!to.empty()) line.attributes["to"] = fmt::to_string(fmt::join(to, " "));
  for (const auto& [attribute, lowest, highest] :
       {std::tuple("rate", 0.5, 2.0), {"pitch", 0.5, 2.0}, {"volume", -40.0, 12.0}}) {
    if (const std::optional<double> value = fields.number(attribute, lowest, highest))
      line.attributes[attribute] = fmt::to_string(*value);
  }
  if (const std::optional<Time> duration = fields.time("duration"))
    line.attributes["duration"] = fmt::format("{:f}s", to_seconds(*duration));
  for (const char* attribute : {"emotion", "act", "voice", "lang", "audio", "timings"}) {
    if (const std::optional<std::string> value = fields.text(attribute)) line.attributes[attribute] = *value;
  }
  line.automatic = fields.flag("auto");
  line.joining = fields.choice_of("mode", fields.text("mode"), joining_names);
  return line;
}

LiveScript LineRequest::script_of(std::string_view text) const {
  std::string written;
  for (const auto& [name, value] : attributes) written += fmt::format(R"( {}="{}")", name, as_text(value));
  return {(root / "<line>").lexically_normal(),
          fmt::format("<Dialogue><Line{}>{}</Line></Dialogue>", written, as_text(std::string(text))), speaker,
          automatic};
}

const Language& LineRequest::language(const Speaker& usual) const {
  const auto given = [&](const char* name) { return attributes.contains(name) ? attributes.at(name) : ""; };
  for (const auto& [tag, name] : {std::pair(given("lang"), given("voice")), {usual.language, usual.voice}}) {
    if (const Language* language = find_language(tag)) return *language;
    if (const std::optional<Voice> voice = is_voice_kind(name) ? std::nullopt : find_voice(name))
      return *voice->language;
  }
  return *find_language("en");
}

bool LineRequest::is_of_one_line() const {
  return attributes.contains("audio") || attributes.contains("timings") || attributes.contains("duration");
}

}  // namespace troupe::live
