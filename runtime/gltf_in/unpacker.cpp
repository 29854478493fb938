#include "runtime/gltf_in/unpacker.h"

#include <fmt/core.h>

#include "runtime/base/file_system.h"
#include "runtime/base/filter_program.h"
#include "runtime/gltf_in/document.h"

namespace troupe::gltf {
namespace {

/// A program that links the library lies outside Troupe's installation, so the PATH is the last resort.
std::string unpacker_program() {
  constexpr const char* name = "troupe-unpack";
  for (const Path& folder : {program_folder(), program_folder() / "../bin", Path(TROUPE_FETCHED_PROGRAMS)}) {
    if (!folder.empty() && Disk().kind(folder / name) == PathKind::file) return folder / name;
  }
  return name;
}

}  // namespace

Unpacked run_unpacker(const std::string& format, std::string_view input) {
  const auto seconds = static_cast<unsigned>(10 + 2 * (input.size() >> 20U));
  Result<std::optional<FilterRun>> run = run_filter({unpacker_program(), format}, input, seconds);
  if (!run) throw Fault{run.error().message};
  if (!*run)
    throw Fault{"FBX and Draco need the program troupe-unpack, which must lie beside troupe or on the PATH"};
  FilterRun& ended = **run;
  if (ended.ran_out_of_time)
    throw Fault{
        fmt::format("unpacking it is past the limit of {} s for its size; it may be damaged", seconds)};
  if (ended.status == static_cast<int>(UnpackStatus::past_memory))
    throw Fault{"unpacking it is past the limit of 1 GiB and 128 times its size; it may be damaged"};
  return {ended.status == static_cast<int>(UnpackStatus::done),
          ended.status == static_cast<int>(UnpackStatus::refused), std::move(ended.output)};
}

}  // namespace troupe::gltf
