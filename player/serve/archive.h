#pragma once

#include "runtime/base/descriptors.h"
#include "runtime/program/program.h"

namespace troupe::live {

/// The cues that a stage has finished with. They are kept in a file with no name, so that memory does not
/// grow with the length of a run. A copy is a snapshot, which another thread may read while this one grows.
class Archive {
 public:
  explicit Archive(const Program& opening);

  /// Stores cues that have ended. A failure is reported only by `whole`, since the stage can play on.
  void add(const Program& ended);

  /// The whole run as one program, given the cues that have not ended. None of its files are loaded.
  Result<Program> whole(const Program& unfinished) const;

 private:
  Result<> write_out();

  Program opening_;  ///< With no cues.
  Program waiting_;
  std::size_t waiting_cues_ = 0;
  std::size_t cues_ = 0;
  std::shared_ptr<const Descriptor> file_;
  std::vector<std::size_t> batch_bytes_;
  Result<> status_;
};

}  // namespace troupe::live
