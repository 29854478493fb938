#pragma once

#include <string>

namespace troupe {

/// From now on an interrupt removes unfinished outputs, says so once, and ends the process by the same
/// signal. Passing a file-size limit becomes a failed write, and as many files may be open as the system
/// allows. Only a program's `main` calls this.
void handle_interrupts();

/// While one of these lives, an interrupt removes the file.
class RemovedOnInterrupt {
 public:
  explicit RemovedOnInterrupt(std::string path);
  RemovedOnInterrupt(const RemovedOnInterrupt&) = delete;
  RemovedOnInterrupt& operator=(const RemovedOnInterrupt&) = delete;
  ~RemovedOnInterrupt();

 private:
  std::string path_;
};

/// While one of these lives, an interrupt waits.
class InterruptsDeferred {
 public:
  InterruptsDeferred();
  InterruptsDeferred(const InterruptsDeferred&) = delete;
  InterruptsDeferred& operator=(const InterruptsDeferred&) = delete;
  ~InterruptsDeferred();
};

}  // namespace troupe
