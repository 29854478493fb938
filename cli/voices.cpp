#include <fmt/format.h>
#include <unistd.h>

#include "cli/workspace.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

std::string all_of_kokoro() {
  std::vector<std::string_view> names;
  for (const NamedSpeaker& speaker : named_speakers()) {
    if (speaker.engine == VoiceEngine::kokoro) names.push_back(speaker.name);
  }
  return fmt::format("kokoro:{}", fmt::join(names, ","));
}

/// In the words that `fetch_voices.py` takes.
Result<std::vector<std::string>> downloads_for(const std::string& name) {
  if (extension_of(name) == ".onnx") return std::vector{"file:" + name};
  const std::optional<Voice> voice = find_voice(name);
  const bool is_language = voice && voice->speaker.empty();
  if (lower_case(name) == "kokoro" ||
      (is_language ? kokoro_speaks(voice->language->tag) : voice && voice->engine == VoiceEngine::kokoro))
    return std::vector{all_of_kokoro()};
  if (voice && voice->engine == VoiceEngine::piper)
    return std::vector{"piper:" + voice->speaker.substr(0, voice->speaker.find('#'))};
  if (!is_language) {
    return usage_error(
        fmt::format("'{}' is no natural voice; name a language such as de, a Piper voice such as "
                    "en_US-john-medium, or an .onnx file",
                    excerpt(name)));
  }
  const std::string_view language = without_region(voice->language->tag);
  std::vector<std::string> downloads;
  for (const NamedSpeaker& speaker : named_speakers()) {
    if (speaker.engine == VoiceEngine::piper && speaker.language == language)
      downloads.push_back(fmt::format("piper:{}", speaker.name));
  }
  // No voice has this name, so the user is shown those of the language to choose from.
  if (downloads.empty()) downloads.push_back(fmt::format("piper:{}", language));
  return downloads;
}

}  // namespace

Result<Verdict> voices_command(const CommandLine& line) {
  const Path& folder = line.options.voices.installed.folder();
  if (folder.empty()) return usage_error("there is no home folder to keep voices in; set TROUPE_MODELS");
  std::vector<std::string> words = {"python3", program_folder() / "../share/troupe/fetch_voices.py", folder};
  for (const std::string& name :
       line.voices_to_install.empty() ? std::vector<std::string>{"kokoro"} : line.voices_to_install) {
    const Result<std::vector<std::string>> downloads = downloads_for(name);
    if (!downloads) return downloads.error();
    words.insert(words.end(), downloads->begin(), downloads->end());
  }
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  execvp(arguments.front(), arguments.data());
  return machine_error("fetching voices needs python3, which cannot be run");
}

}  // namespace troupe
