#include "compiler/xml/census.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/limits.h"

namespace troupe {
namespace {

bool is_cue_name(std::string_view name) {
  return name.ends_with("Action") || name == "PredefinedAnimation" || name == "Expression" ||
         name == "SpeechTrack" || name == "TTS" || name == "Line" || name == "emotion" || name == "gesture" ||
         name == "laugh" || name == "gaze";
}

/// What ends the markup that `text` begins with, if tags do not count within it.
std::string_view end_of_opaque_markup(std::string_view text) {
  if (text.starts_with("<!--")) return "-->";
  if (text.starts_with("<![CDATA[")) return "]]>";
  return text.starts_with("<?") ? "?>" : "";
}

std::string with_commas(std::size_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

}  // namespace

bool Census::admit(const SourceFile& file, std::size_t most_nodes, Diagnostics& diagnostics) {
  const std::string_view text = file.text();
  const std::size_t limit = std::min(nodes_ + most_nodes, most_xml_nodes);
  for (std::size_t at = text.find('<'); at < text.size() && !refused_;) {
    if (const std::string_view closing = end_of_opaque_markup(text.substr(at)); !closing.empty()) {
      at = text.find('<', text.find(closing, at));
      continue;
    }
    const std::size_t begin = at + 1;
    at = text.find('<', begin);
    const std::string_view tag = text.substr(begin, at - begin);
    if (tag.starts_with('/')) continue;
    const auto ends_name = [](char c) {
      return c == '/' || c == '>' || static_cast<unsigned char>(c) <= ' ';
    };
    const std::string_view name(tag.begin(), std::ranges::find_if(tag, ends_name));
    // An equals sign in a text or a value counts too; no real script is near enough for that to matter.
    nodes_ += 1 + static_cast<std::size_t>(std::ranges::count(tag, '='));
    if (is_cue_name(name)) ++cues_;
    if (name == "Actor") ++actors_;
    refused_ = nodes_ > limit || cues_ > limits::cues || actors_ > limits::actors;
    if (!refused_) continue;
    diagnostics.report(Code::limit_exceeded, Span{&file, begin, begin + name.size()},
                       cues_ > limits::cues ? "the script is past the limit of 1,000,000 cues"
                       : actors_ > limits::actors
                           ? "the scene is past the limit of 1,000 actors"
                           : fmt::format("the script is past the limit of {} elements and attributes",
                                         with_commas(limit < most_xml_nodes ? most_nodes : limit)));
  }
  return !refused_;
}

}  // namespace troupe
