#include "runtime/speech/synthesis.h"

#include <cstring>

#include "runtime/base/hash.h"
#include "runtime/json/json_view.h"

namespace troupe {
namespace {

// Numbers are in the machine's byte order: the checksum of an answer from another kind of machine fails.
constexpr std::string_view synthesis_format = "troupe-synthesis 2\n";

template <class Number>
void put_number(std::string& bytes, Number number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

template <class Number>
bool take_number(std::string_view& bytes, Number& number) {
  if (bytes.size() < sizeof number) return false;
  std::memcpy(&number, bytes.data(), sizeof number);
  bytes.remove_prefix(sizeof number);
  return true;
}

bool take_phone(std::string_view& bytes, EnginePhone& phone) {
  const std::size_t name_end = bytes.find('\0');
  if (name_end == std::string_view::npos) return false;
  phone.name = bytes.substr(0, name_end);
  bytes.remove_prefix(name_end + 1);
  return take_number(bytes, phone.token) && take_number(bytes, phone.start) &&
         take_number(bytes, phone.end) && take_number(bytes, phone.hertz);
}

}  // namespace

std::string encode_question(const VoiceQuestion& question) {
  nlohmann::json tokens = nlohmann::json::array();
  for (const PromptToken& token : question.tokens) {
    const Prosody& prosody = token.prosody;
    tokens.push_back({token.text, token.is_letter, index_of(token.boundary), token.final_pitch, prosody.pace,
                      prosody.pauses, prosody.pitch, prosody.range, prosody.tremor, token.is_emphasised,
                      question.voice.is_natural() && token.pause_before > Time()});
  }
  return json_line(nlohmann::json{
      {"voice", question.voice.name()}, {"sound", question.need == SpeechNeed::sound}, {"tokens", tokens}});
}

Result<VoiceQuestion> decode_question(std::string_view line) {
  constexpr std::size_t million_values = 5;
  Result<nlohmann::json> parsed = parse_json(line, million_values);
  if (!parsed) return parsed.error();
  try {
    const JsonView root(std::move(*parsed));
    const std::optional<Voice> voice = find_voice(root["voice"].text());
    if (!voice) root.fail("there is no such voice");
    VoiceQuestion question{*voice, {}, root["sound"].flag() ? SpeechNeed::sound : SpeechNeed::timing};
    for (const JsonView& token : root["tokens"].items()) {
      const auto number = [&](std::size_t at, double lowest, double highest) {
        return static_cast<float>(std::clamp(token.at(at).real(), lowest, highest));
      };
      question.tokens.push_back(
          {.text = token.at(0).text(),
           .is_letter = token.at(1).flag(),
           .is_emphasised = token.at(9).flag(),
           .boundary = static_cast<Boundary>(token.at(2).index(index_of(Boundary::question) + 1)),
           .prosody = {.pace = number(4, 0.2, 5),
                       .pauses = number(5, 0.1, 10),
                       .pitch = number(6, -18, 18),
                       .range = number(7, 0, 3),
                       .tremor = number(8, 0, 2)},
           .final_pitch = number(3, -12, 12),
           .pause_before = Time(token.at(10).flag() ? 1 : 0)});
    }
    root.require(!question.tokens.empty(), "there is nothing to say");
    return question;
  } catch (const JsonFault& fault) {
    return Error{fault.problem};
  }
}

bool is_whole_synthesis(std::string_view bytes) {
  std::string_view rest = bytes.substr(std::min(bytes.size(), synthesis_format.size()));
  std::uint64_t length = 0;
  return bytes.starts_with(synthesis_format) && take_number(rest, length) && bytes.size() >= length;
}

std::string encode_synthesis(const Synthesis& synthesis, std::string_view question) {
  std::string bytes(synthesis_format);
  put_number(bytes, std::uint64_t{0});  // The whole length, once that is known.
  put_number(bytes, synthesis.rate);
  put_number(bytes, static_cast<std::uint32_t>(synthesis.phones.size()));
  for (const EnginePhone& phone : synthesis.phones) {
    bytes += phone.name + '\0';
    for (const std::uint32_t number : {phone.token, phone.start, phone.end}) put_number(bytes, number);
    put_number(bytes, phone.hertz);
  }
  bytes.append(reinterpret_cast<const char*>(synthesis.samples.data()), synthesis.samples.size() * 2);
  const std::uint64_t length = bytes.size() + sizeof(std::uint64_t);
  std::memcpy(bytes.data() + synthesis_format.size(), &length, sizeof length);
  put_number(bytes, hash_bytes(bytes, hash_bytes(question)));
  return bytes;
}

std::optional<Synthesis> decode_synthesis(std::string_view bytes, std::string_view question) {
  std::uint64_t checksum = 0;
  if (!bytes.starts_with(synthesis_format) || bytes.size() < synthesis_format.size() + 2 * sizeof checksum)
    return {};
  std::memcpy(&checksum, bytes.data() + bytes.size() - sizeof checksum, sizeof checksum);
  bytes.remove_suffix(sizeof checksum);
  if (checksum != hash_bytes(bytes, hash_bytes(question))) return {};
  bytes.remove_prefix(synthesis_format.size() + sizeof(std::uint64_t));

  Synthesis synthesis;
  std::uint32_t phone_count = 0;
  if (!take_number(bytes, synthesis.rate) || synthesis.rate == 0 || !take_number(bytes, phone_count))
    return {};
  for (EnginePhone last; synthesis.phones.size() < phone_count; last = synthesis.phones.back()) {
    EnginePhone& phone = synthesis.phones.emplace_back();
    if (!take_phone(bytes, phone)) return {};
    if (phone.token < last.token || phone.start < last.end || phone.end < phone.start) return {};
  }
  synthesis.samples.resize(bytes.size() / 2);
  for (std::int16_t& sample : synthesis.samples) take_number(bytes, sample);
  return synthesis;
}

}  // namespace troupe
