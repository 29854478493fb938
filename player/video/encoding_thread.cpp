#include "player/video/encoding_thread.h"

namespace troupe {

EncodingThread::EncodingThread(Muxer muxer)
    : muxer_(std::move(muxer)), thread_([this](const std::stop_token& closing) { run(closing); }) {}

EncodingThread::~EncodingThread() {
  const std::lock_guard lock(mutex_);
  queue_.clear();
}

Result<> EncodingThread::add(Ffmpeg<AVFrame> frame) {
  constexpr std::size_t most_queued = 12;  // About four pictures and their sound.
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return queue_.size() < most_queued || !status_; });
  if (status_) queue_.push_back(std::move(frame));
  changed_.notify_all();
  return status_;
}

Result<Muxer*> EncodingThread::idle_muxer() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return (queue_.empty() && !is_encoding_) || !status_; });
  return status_ ? Result<Muxer*>(&muxer_) : status_.error();
}

Result<> EncodingThread::finish() {
  if (!thread_.joinable()) return status_;
  thread_.request_stop();
  thread_.join();
  if (status_) status_ = muxer_.finish();
  return status_;
}

void EncodingThread::run(const std::stop_token& closing) {
  std::unique_lock lock(mutex_);
  while (status_ && changed_.wait(lock, closing, [&] { return !queue_.empty(); })) {
    const Ffmpeg<AVFrame> frame = std::move(queue_.front());
    queue_.pop_front();
    is_encoding_ = true;
    lock.unlock();
    Result<> added = muxer_.add(*frame);
    lock.lock();
    is_encoding_ = false;
    status_ = std::move(added);
    changed_.notify_all();
  }
}

}  // namespace troupe
