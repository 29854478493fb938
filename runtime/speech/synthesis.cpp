#include "runtime/speech/synthesis.h"

#include <cstring>

#include "runtime/base/hash.h"

namespace troupe {
namespace {

// Numbers are in the machine's byte order: the checksum of an answer from another kind of machine fails.
constexpr std::string_view synthesis_format = "troupe-synthesis 1\n";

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
  return take_number(bytes, phone.token) && take_number(bytes, phone.start) && take_number(bytes, phone.end);
}

}  // namespace

std::string encode_synthesis(const Synthesis& synthesis, std::string_view question) {
  std::string bytes(synthesis_format);
  put_number(bytes, synthesis.rate);
  put_number(bytes, static_cast<std::uint32_t>(synthesis.phones.size()));
  for (const EnginePhone& phone : synthesis.phones) {
    bytes += phone.name + '\0';
    for (const std::uint32_t number : {phone.token, phone.start, phone.end}) put_number(bytes, number);
  }
  bytes.append(reinterpret_cast<const char*>(synthesis.samples.data()), synthesis.samples.size() * 2);
  put_number(bytes, hash_bytes(bytes, hash_bytes(question)));
  return bytes;
}

std::optional<Synthesis> decode_synthesis(std::string_view bytes, std::string_view question) {
  std::uint64_t checksum = 0;
  if (!bytes.starts_with(synthesis_format) || bytes.size() < synthesis_format.size() + sizeof checksum)
    return {};
  std::memcpy(&checksum, bytes.data() + bytes.size() - sizeof checksum, sizeof checksum);
  bytes.remove_suffix(sizeof checksum);
  if (checksum != hash_bytes(bytes, hash_bytes(question))) return {};
  bytes.remove_prefix(synthesis_format.size());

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
