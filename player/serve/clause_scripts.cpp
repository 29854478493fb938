#include "player/serve/clause_scripts.h"

#include "player/serve/clause_cutter.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/base/unicode.h"
#include "runtime/reading/characters.h"
#include "runtime/reading/markdown.h"

namespace troupe::live {
namespace {

/// Its face takes longer to come and go, and so reaches into the next clause.
constexpr std::string_view afterthought_length = "100ms";

/// Letters a second. A text far outside these is not what its sound says.
struct LikelyPace {
  static constexpr double slowest = 1.5;
  static constexpr double fastest = 40;
};

/// False also for a text that cannot be read.
bool has_content(std::string_view text, const Language& language, std::span<const std::string> commands) {
  const Result<Reading> reading = read_aloud(read_markdown(text).text, language);
  const auto is_given = [&](const std::string& command) { return text.find(command) != std::string::npos; };
  return reading &&
         (!reading->words.empty() || !reading->faces.empty() || std::ranges::any_of(commands, is_given));
}

bool is_foreign(char32_t character, const Language& language) {
  return reading::is_letter(character) && alphabet_of(character) != Alphabet::latin &&
         alphabet_of(character) != language.alphabet;
}

std::string without_foreign(std::string_view text, const Language& language) {
  std::string kept;
  for (const char32_t character : code_points_of(text))
    append_utf8(kept, is_foreign(character, language) ? U' ' : character);
  return kept;
}

/// A language whose voice reads most of the letters that `language` does not.
const Language* language_for(std::string_view text, const Language& language) {
  std::map<Alphabet, std::size_t> counts;
  for (const char32_t character : code_points_of(text)) {
    if (is_foreign(character, language)) ++counts[alphabet_of(character)];
  }
  if (counts.empty()) return nullptr;
  // Kanji are not to be read as Chinese.
  if (counts.contains(Alphabet::japanese)) return language_written_in(Alphabet::japanese);
  return language_written_in(
      std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })->first);
}

bool fits_sound(std::string_view text, const Sound& sound) {
  const double pace =
      static_cast<double>(count_code_points(text)) * sound.rate / static_cast<double>(sound.samples.size());
  return pace > LikelyPace::slowest && pace < LikelyPace::fastest;
}

Result<std::vector<LiveScript>> scripts_for_sound(const Clause& clause, LineRequest line,
                                                  SoundStore& sounds) {
  const Result<Path> recording = sounds.keep(clause.sound);
  if (!recording) return recording.error();
  line.attributes["audio"] = *recording;
  std::vector<LiveScript> scripts = {line.script_of("")};
  const std::string text = without_controls(clause.text);
  if (!clause.words.empty()) {
    const Result<Path> timings = sounds.keep(clause.words);
    if (!timings) return timings.error();
    line.attributes["timings"] = *timings;
  }
  if (!clause.words.empty() || fits_sound(text, clause.sound))
    scripts.insert(scripts.begin(), line.script_of(text));
  return scripts;
}

}  // namespace

bool is_plain_line(std::string_view text, const Language& language, std::span<const std::string> commands) {
  const auto holds = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  return count_code_points(text) <= limits::utterance_characters && !holds("```") && !holds("~~~") &&
         has_content(text, language, commands);
}

Result<std::vector<LiveScript>> scripts_for(const Clause& clause, LineRequest line, const Language& language,
                                            std::span<const std::string> commands, SoundStore& sounds) {
  if (!clause.sound.samples.empty()) return scripts_for_sound(clause, std::move(line), sounds);
  if (clause.is_afterthought) {
    line.attributes.erase("rate");
    line.attributes["duration"] = afterthought_length;
  }
  const Result<Reading> reading = read_aloud(read_markdown(clause.text).text, language);
  if (reading && !has_content(clause.text, language, commands)) return std::vector<LiveScript>();
  if (reading) return std::vector{line.script_of(clause.text)};
  std::vector<LiveScript> scripts;
  if (const Language* other = language_for(clause.text, language)) {
    LineRequest abroad = line;
    abroad.attributes.erase("voice");
    abroad.attributes["lang"] = other->tag;
    scripts.push_back(abroad.script_of(clause.text));
  }
  const std::string rest = without_foreign(clause.text, language);
  if (has_content(rest, language, commands)) scripts.push_back(line.script_of(rest));
  // It is refused, and the compiler says why.
  if (scripts.empty()) scripts.push_back(line.script_of(clause.text));
  return scripts;
}

}  // namespace troupe::live
