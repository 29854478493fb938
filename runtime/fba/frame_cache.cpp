#include "runtime/fba/frame_cache.h"

#include <algorithm>

namespace troupe::fba {
namespace {

constexpr std::size_t block_frames = 32;
constexpr std::size_t most_blocks = 24;
constexpr std::size_t most_bookmarks = 32;

}  // namespace

FrameCache::FrameCache(std::string bytes, BodySteps steps, ToFrame to_frame)
    : bytes_(std::move(bytes)), to_frame_(std::move(to_frame)), spacing_(4 * block_frames) {
  bookmarks_.reserve(most_bookmarks);
  bookmarks_.emplace_back(bytes_, steps);
}

Result<std::size_t> FrameCache::scan(const Visit& visit) {
  Playhead playhead = bookmarks_.front();
  BodyPose first{};
  while (true) {
    const Result<bool> read = playhead.next();
    if (!read) return read.error();
    if (!*read) return playhead.decoder().bytes_left();
    const ClipFrame frame = to_frame_(playhead.values());
    if (const Result<> visited = visit(playhead.decoder(), frame); !visited) return visited.error();
    if (frames_++ == 0) first = frame.pose.body;
    for (std::size_t i = 0; i < bap_count; ++i) {
      if (frame.pose.body[i] != first[i]) changing_.set(i);
    }
    if (frames_ % spacing_ != 0) continue;
    if (bookmarks_.size() == most_bookmarks) {
      spacing_ *= 2;
      std::erase_if(bookmarks_, [&](const Playhead& each) { return each.position() % spacing_ != 0; });
    }
    bookmarks_.push_back(playhead);
  }
}

FrameCache::Block FrameCache::decode_block(std::size_t first) const {
  const Playhead* nearest = &bookmarks_[first / spacing_];
  for (const Block& block : blocks_) {
    if (block.after.position() <= first && block.after.position() > nearest->position())
      nearest = &block.after;
  }
  Block block{first, {}, *nearest};
  block.frames.reserve(block_frames);
  // The scan has shown that these planes can be read.
  while (block.after.position() < std::min(first + block_frames, frames_) && block.after.next()) {
    if (block.after.position() > first) block.frames.push_back(to_frame_(block.after.values()));
  }
  return block;
}

ClipFrame FrameCache::at(std::size_t frame) const {
  const std::size_t first = frame - frame % block_frames;
  const std::lock_guard lock(mutex_);
  if (const auto found = std::ranges::find(blocks_, first, &Block::first); found != blocks_.end()) {
    blocks_.splice(blocks_.begin(), blocks_, found);
  } else {
    blocks_.push_front(decode_block(first));
    if (blocks_.size() > most_blocks) blocks_.pop_back();
  }
  return blocks_.front().frames[frame - first];
}

}  // namespace troupe::fba
