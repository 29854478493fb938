#include "player/serve/inbox.h"

namespace troupe::live {
namespace {

/// The requests that have been read and not answered.
class Inbox {
 public:
  /// Waits while it is full.
  void put(Request request, std::size_t bytes) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return requests_.size() < most_requests && bytes_ < most_bytes; });
    requests_.emplace_back(std::move(request), bytes);
    bytes_ += bytes;
    changed_.notify_all();
  }

  /// Nothing once it is empty and a stop has been requested.
  std::optional<Request> take(const std::stop_token& ending) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait(lock, ending, [&] { return !requests_.empty(); })) return std::nullopt;
    auto [request, bytes] = std::move(requests_.front());
    requests_.pop_front();
    bytes_ -= bytes;
    changed_.notify_all();
    return std::move(request);
  }

 private:
  static constexpr std::size_t most_requests = 1000;
  static constexpr std::size_t most_bytes = 2 * most_line_bytes;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<std::pair<Request, std::size_t>> requests_;
  std::size_t bytes_ = 0;
};

}  // namespace

void answer_requests(Session& session, LineReader& reader, const std::string& first) {
  Inbox inbox;
  const std::jthread answering([&](const std::stop_token& ending) {
    while (const std::optional<Request> request = inbox.take(ending)) session.answer(*request);
  });
  for (std::optional<Result<std::string>> line = first; line; line = reader.next()) {
    if (std::optional<Request> request = session.read(*line))
      inbox.put(std::move(*request), *line ? (*line)->size() : 0);
  }
}

}  // namespace troupe::live
