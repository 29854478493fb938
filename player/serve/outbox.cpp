#include "player/serve/outbox.h"

#include "runtime/base/overloaded.h"

namespace troupe::live {
namespace {

constexpr std::size_t most_frames = 64;
constexpr std::size_t most_items = 2 * most_frames;
constexpr std::chrono::seconds patience_with_others(1);

}  // namespace

Outbox::Outbox(Sink sink, const FileSystem& files, const Voices& voices, const Path& root)
    : sink_(std::move(sink)),
      feed_(files, voices),
      social_reporter_(root),
      writer_([this] { write_all(); }) {}

Outbox::~Outbox() { close(); }

void Outbox::push(Item item) {
  if (is_gone_ || is_closed_) return;
  if (std::holds_alternative<StageFrame>(item)) ++frames_;
  items_.push_back(std::move(item));
  changed_.notify_all();
}

void Outbox::post(const Json& message) {
  std::string line = line_of(message);
  const std::scoped_lock lock(mutex_);
  push(std::move(line));
}

void Outbox::subscribe(Subscription subscription) {
  const std::scoped_lock lock(mutex_);
  has_subscribed_ = true;
  push(std::move(subscription));
}

void Outbox::watch(LiveView& view, std::optional<ViewWish> wish) {
  const std::scoped_lock lock(mutex_);
  has_subscribed_ = true;
  push(Watching{&view, wish});
}

void Outbox::follow(const Revision& revision, const ScriptLabel& label) {
  const std::scoped_lock lock(mutex_);
  progress_.follow(revision, label);
}

void Outbox::end_stream(const ScriptLabel& label, bool is_interrupted) {
  const std::scoped_lock lock(mutex_);
  progress_.end_stream(label, is_interrupted);
}

std::set<std::uint64_t> Outbox::scripts_of(const Json& id) {
  const std::scoped_lock lock(mutex_);
  return progress_.scripts_of(id);
}

void Outbox::show(const StageFrame& frame) {
  const std::scoped_lock lock(mutex_);
  if (has_subscribed_ && frames_ == most_frames) missed_ = frame;
  if (has_subscribed_ && frames_ < most_frames) push(frame);
  if (std::string lines = progress_.report(frame); !lines.empty()) push(std::move(lines));
}

bool Outbox::has_room() const { return is_gone_ || (frames_ < most_frames && items_.size() < most_items); }

void Outbox::catch_up() {
  std::unique_lock lock(mutex_);
  const auto wait = is_stalled_ ? std::chrono::seconds() : patience_with_others;
  is_stalled_ = !changed_.wait_for(lock, wait, [&] { return has_room(); });
}

bool Outbox::wait_for_room() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return has_room(); });
  return !is_gone_;
}

bool Outbox::is_following() {
  const std::scoped_lock lock(mutex_);
  return !progress_.is_idle();
}

bool Outbox::wait_until_done(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  return changed_.wait_for(lock, patience, [&] { return is_gone_ || progress_.is_idle(); });
}

void Outbox::close() {
  {
    const std::scoped_lock lock(mutex_);
    is_closed_ = true;
    changed_.notify_all();
  }
  if (writer_.joinable()) writer_.join();
}

void Outbox::write_all() {
  std::unique_lock lock(mutex_);
  while (!is_gone_) {
    changed_.wait(lock, [&] { return is_closed_ || !items_.empty(); });
    if (items_.empty()) break;
    const Item item = std::move(items_.front());
    items_.pop_front();
    if (std::holds_alternative<StageFrame>(item)) --frames_;
    if (missed_ && frames_ < most_frames) push(*std::exchange(missed_, std::nullopt));
    const bool is_latest = frames_ == 0;
    lock.unlock();
    const bool was_taken = std::visit(
        Overloaded{
            [&](const std::string& lines) { return sink_(lines); },
            [&](const StageFrame& frame) {
              return sink_(feed_.lines_of(frame) + social_reporter_.lines_of(frame, is_latest) +
                           (view_ != nullptr ? view_->lines_of(frame, viewer_) : ""));
            },
            [&](const Watching& watching) {
              view_ = watching.wish ? watching.view : nullptr;
              viewer_.wish = watching.wish.value_or(ViewWish());
              return true;
            },
            [&](const Subscription& subscription) {
              feed_.change(subscription);
              return sink_(social_reporter_.change(subscription.topics, subscription.on, subscription.now));
            },
        },
        item);
    lock.lock();
    is_gone_ = !was_taken;
    changed_.notify_all();
  }
  items_.clear();
}

}  // namespace troupe::live
