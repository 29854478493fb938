#pragma once

#include <condition_variable>
#include <deque>
#include <thread>

#include "player/serve/feed.h"
#include "player/serve/live_view.h"
#include "player/serve/progress.h"

namespace troupe::live {

/// Takes lines for a client, and may block. False means that the client has gone.
using Sink = std::function<bool(std::string_view)>;

/// All that is on its way to one client. Its own thread makes the streams and does the writing, so a client
/// that does not read holds up nothing else: it misses frames, but never a reply or a report of progress.
class Outbox final : public FrameReceiver {
 public:
  Outbox(Sink sink, const FileSystem& files, const Voices& voices, const Path& root);
  Outbox(const Outbox&) = delete;
  Outbox& operator=(const Outbox&) = delete;
  ~Outbox() override;

  void post(const Json& message);
  void subscribe(Subscription subscription);
  /// With no wish, the views end.
  void watch(LiveView& view, std::optional<ViewWish> wish);
  void follow(const Revision& revision, const ScriptLabel& label);
  void end_stream(const ScriptLabel& label, bool is_interrupted);
  std::set<std::uint64_t> scripts_of(const Json& id);

  void show(const StageFrame& frame) override;
  void catch_up() override;

  /// Waits, with no time limit, until the queue has room. False if the client has gone.
  bool wait_for_room();

  /// Whether the client has a script whose end has not been reported yet.
  bool is_following();

  /// Waits for the client's scripts to be done, or for the client to go, but no longer than this.
  bool wait_until_done(std::chrono::milliseconds patience);

  /// Returns once all has been written, or the client has gone.
  void close();

 private:
  struct Watching {
    LiveView* view = nullptr;
    std::optional<ViewWish> wish;
  };
  using Item = std::variant<std::string, StageFrame, Subscription, Watching>;

  void push(Item item);
  bool has_room() const;
  void write_all();

  Sink sink_;
  Feed feed_;  ///< Only the writing thread uses this and the next three.
  SocialReporter social_reporter_;
  LiveView* view_ = nullptr;
  LiveView::Viewer viewer_;
  std::mutex mutex_;
  std::condition_variable changed_;
  Progress progress_;
  std::deque<Item> items_;
  std::size_t frames_ = 0;            ///< Among the items.
  std::optional<StageFrame> missed_;  ///< The latest for which there was no room.
  bool has_subscribed_ = false;
  bool is_stalled_ = false;
  bool is_closed_ = false;
  bool is_gone_ = false;
  std::thread writer_;
};

}  // namespace troupe::live
