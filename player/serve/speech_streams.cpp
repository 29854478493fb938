#include "player/serve/speech_streams.h"

namespace troupe::live {
namespace {

constexpr std::size_t most_open_streams = 16;
constexpr std::size_t most_dropped_names = 1000;

}  // namespace

void SpeechStreams::tidy() {
  std::erase_if(open_, [&](const auto& each) {
    const bool is_stopped = each.second->is_stopped();
    if (is_stopped) drop(each.first);
    return is_stopped;
  });
  std::erase_if(streams_, [&](const std::unique_ptr<SpeechStream>& stream) {
    return stream->is_over() &&
           std::ranges::none_of(open_, [&](const auto& each) { return each.second == stream.get(); });
  });
}

SpeechStream* SpeechStreams::find(const std::string& name) {
  const auto found = open_.find(name);
  return found != open_.end() ? found->second : nullptr;
}

bool SpeechStreams::drops(const std::string& name) {
  tidy();
  return std::ranges::count(dropped_, name) > 0;
}

void SpeechStreams::drop(const std::string& name) {
  dropped_.push_back(name);
  if (dropped_.size() > most_dropped_names) dropped_.pop_front();
}

Result<> SpeechStreams::make_room() {
  tidy();
  if (open_.size() == most_open_streams)
    return Error{"this client is at its limit of 16 open streams; end one with 'last'"};
  if (streams_.size() >= 2 * most_open_streams) settle();
  return {};
}

SpeechStream& SpeechStreams::open(SpeechStream::Opening opening) {
  SpeechStream& stream =
      *streams_.emplace_back(std::make_unique<SpeechStream>(std::move(opening), stage_, outbox_));
  if (const std::optional<std::string>& name = stream.opening().label.name) open_[*name] = &stream;
  return stream;
}

void SpeechStreams::close(const std::string& name) {
  if (const auto stream = open_.extract(name)) stream.mapped()->close();
  std::erase(dropped_, name);
}

void SpeechStreams::close_all() {
  // One after another, so that their remainders are spoken in the order in which they began.
  for (const std::unique_ptr<SpeechStream>& stream : streams_) {
    stream->close();
    stream->settle();
  }
  open_.clear();
}

void SpeechStreams::settle(std::optional<Id<Actor>> speaker) {
  for (const std::unique_ptr<SpeechStream>& stream : streams_) {
    if (!speaker || stream->opening().line.speaker == speaker) stream->settle();
  }
}

}  // namespace troupe::live
