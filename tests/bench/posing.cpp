// Poses the first actor of a script, beside a plain loop of slerps and matrix products. Prints the
// nanoseconds of each for a frame, and how many allocations all the frames made.

#include <fmt/core.h>
#include <cstdlib>

#include "compiler/driver/compiler.h"
#include "compiler/source/printing.h"
#include "runtime/body/kinematics.h"
#include "runtime/motion/performance.h"

namespace {

using namespace troupe;

constexpr std::size_t peer_joints = 87;
constexpr std::size_t clips = 4;
constexpr std::int64_t frames = 400;
constexpr int rounds = 60;

std::size_t allocations = 0;

/// Makes the compiler produce a value that nothing reads.
template <class T>
void keep(const T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

/// Turns each joint toward each clip's rotation, and multiplies it by its parent's matrix.
class PlainLoop {
 public:
  PlainLoop() {
    for (auto& clip : keys_) std::ranges::generate(clip, [] { return Rotation::UnitRandom(); });
  }

  void pose(std::int64_t frame) {
    const float share = 0.2F + 0.6F * static_cast<float>(frame) / frames;
    for (std::size_t joint = 0; joint < peer_joints; ++joint) {
      Rotation rotation = Rotation::Identity();
      for (const auto& clip : keys_) rotation = rotation.slerp(share, clip[joint]);
      Eigen::Matrix4f local = Eigen::Matrix4f::Identity();
      local.topLeftCorner<3, 3>() = rotation.toRotationMatrix();
      local(1, 3) = 0.1F;
      world_[joint + 1] = world_[joint] * local;
    }
    keep(world_);
  }

 private:
  std::array<std::array<Rotation, peer_joints>, clips> keys_;
  std::array<Eigen::Matrix4f, peer_joints + 1> world_ = {Eigen::Matrix4f::Identity()};
};

template <class Work>
double nanoseconds_a_frame(Work work) {
  const auto start = std::chrono::steady_clock::now();
  for (std::int64_t frame = 0; frame < frames; ++frame) work(frame);
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / frames;
}

}  // namespace

void* operator new(std::size_t bytes) {
  ++allocations;
  if (void* memory = std::malloc(bytes)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

int main(int count, char** arguments) {
  if (count != 4) {
    fmt::print(stderr, "usage: bench_posing STDLIB SCRIPT FPS\n");
    return 2;
  }
  const Disk disk;
  const EstimatedVoices voices;
  Compilation compilation = Compiler({.stdlib = arguments[1]}, disk, voices).compile(arguments[2]);
  fmt::print(stderr, "{}", diagnostics_text(compilation.diagnostics));
  if (!compilation.program) return 1;
  const Performance performance(std::move(*compilation.program));
  const FrameRate rate(std::strtod(arguments[3], nullptr));
  const auto pose = [&](std::int64_t frame) {
    keep(frames_of(performance.skeleton(0), performance.pose_at(0, rate.time_of(frame))));
  };
  PlainLoop loop;
  double ours = HUGE_VAL;
  double plain = HUGE_VAL;
  const std::size_t allocations_before = allocations;
  for (int round = 0; round < rounds; ++round) {
    ours = std::min(ours, nanoseconds_a_frame(pose));
    plain = std::min(plain, nanoseconds_a_frame([&](std::int64_t frame) { loop.pose(frame); }));
  }
  fmt::print("{} {} {}\n", ours, plain, allocations - allocations_before);
}
