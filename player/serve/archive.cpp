#include "player/serve/archive.h"

#include <fcntl.h>
#include <unistd.h>
#include <cstdlib>
#include <cstring>

#include "runtime/base/limits.h"
#include "runtime/formats/program_file.h"
#include "runtime/program/adoption.h"

namespace troupe::live {
namespace {

constexpr std::size_t cues_in_batch = 64;

/// Paths in the file are written from here.
constexpr const char* anywhere = "/";

Program without_cues(Program program) {
  for (Actor& actor : program.actors) actor.cues.clear();
  program.library = {.avatars = program.library.avatars};
  return program;
}

Time last_end(const Program& program) {
  Time end{};
  for (const Actor& actor : program.actors) {
    for (const Cue& cue : actor.cues) end = is_automatic(cue) ? end : std::max(end, cue.end);
  }
  return end;
}

Error past_the_limits() { return {"the run is past the limits of a program, 24 hours and 1,000,000 cues"}; }

/// A batch is a program, a zero byte, and then the arrival of each cue.
Result<Program> read_batch(std::string_view bytes) {
  const std::size_t json_size = bytes.find('\0');
  Result<Program> batch = read_program_alone(bytes.substr(0, json_size), anywhere);
  if (!batch) return batch;
  bytes.remove_prefix(json_size + 1);
  for (Actor& actor : batch->actors) {
    for (Cue& cue : actor.cues) {
      std::memcpy(&cue.arrival, bytes.data(), sizeof(Arrival));
      bytes.remove_prefix(sizeof(Arrival));
    }
  }
  return batch;
}

}  // namespace

Archive::Archive(const Program& opening) : opening_(without_cues(opening)), waiting_(opening_) {}

void Archive::add(const Program& ended) {
  if (!status_) return;
  const std::size_t count = copy_cues(ended, waiting_);
  cues_ += count;
  waiting_cues_ += count;
  if (cues_ > limits::cues || last_end(ended) > limits::performance) status_ = past_the_limits();
  if (status_ && waiting_cues_ >= cues_in_batch) status_ = write_out();
}

Result<> Archive::write_out() {
  if (!file_) {
    std::error_code unknown;
    std::string name = std::filesystem::temp_directory_path(unknown) / "troupe-XXXXXX";
    file_ = std::make_shared<const Descriptor>(mkostemp(name.data(), O_CLOEXEC));
    if (!*file_) return system_error("make a temporary file for the timeline");
    unlink(name.c_str());
  }
  Program batch = std::exchange(waiting_, opening_);
  waiting_cues_ = 0;
  batch.scenery.reset();
  batch.shots.reset();
  std::string bytes = write_program(batch, anywhere) + '\0';
  for (const Actor& actor : batch.actors) {
    for (const Cue& cue : actor.cues) {
      bytes.resize(bytes.size() + sizeof(Arrival));
      std::memcpy(&bytes[bytes.size() - sizeof(Arrival)], &cue.arrival, sizeof(Arrival));
    }
  }
  batch_bytes_.push_back(bytes.size());
  if (!write_whole(file_->number(), bytes)) return system_error("keep the timeline in a temporary file");
  return {};
}

Result<Program> Archive::whole(const Program& unfinished) const {
  if (!status_) return status_.error();
  Program program = opening_;
  off_t offset = 0;
  for (const std::size_t size : batch_bytes_) {
    std::string bytes(size, '\0');
    if (pread(file_->number(), bytes.data(), size, offset) != std::ssize(bytes))
      return system_error("read the timeline back");
    offset += std::ssize(bytes);
    const Result<Program> batch = read_batch(bytes);
    if (!batch) return batch.error();
    copy_cues(*batch, program);
  }
  copy_cues(waiting_, program);
  const std::size_t cues = cues_ + copy_cues(unfinished, program);
  for (Actor& actor : program.actors) std::ranges::sort(actor.cues, {}, &Cue::arrival);
  program.duration = std::max({program.duration, unfinished.duration, last_end(program)});
  if (cues > limits::cues || program.duration > limits::performance) return past_the_limits();
  return program;
}

}  // namespace troupe::live
