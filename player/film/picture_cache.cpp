#include "player/film/picture_cache.h"

#include <fmt/format.h>
#include <link.h>
#include <sys/stat.h>
#include <cstring>

#include "player/film/video_pieces.h"
#include "runtime/base/hash.h"
#include "runtime/picture/picture.h"

namespace troupe {
namespace {

constexpr Time longest_run = std::chrono::seconds(60);

/// What comes before each picture's bytes.
struct PictureHeading {
  std::uint32_t shown;
  std::uint32_t is_key;
  std::uint32_t size;
};

/// Changes with the device, and with any program, library or font that has a part in a picture.
Result<std::string> machine_signature() {
  const Result<std::string> device = drawing_device();
  if (!device) return device.error();
  std::vector<std::string> files = font_files();
  files.emplace_back("/proc/self/exe");
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* list) {
        static_cast<std::vector<std::string>*>(list)->emplace_back(library->dlpi_name);
        return 0;
      },
      &files);
  std::ranges::sort(files);
  std::string signature = *device;
  for (const std::string& file : files) {
    if (struct stat status{}; stat(file.c_str(), &status) == 0)
      signature +=
          fmt::format(" {} {} {}.{}", file, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
  }
  return content_hash(signature);
}

std::string signature_of(const ReelScene& scene) {
  const Program& program = scene.take.performance.program();
  std::string signature = std::to_string(scene.frames.count);
  for (const PieceSetting& setting : settings_of(scene.take, program))
    signature += fmt::format(" {}={}", setting.name, setting.value);
  // Another program draws the pages of a PDF file.
  for_each_picture(program,
                   [&](const PictureAsset& asset) { signature += content_hash(asset.picture->bytes); });
  return signature;
}

}  // namespace

Result<std::vector<PlannedRun>> runs_of(const Reel& reel, const Screening& screening, Container container) {
  const Result<std::string> machine = machine_signature();
  if (!machine) return machine.error();
  std::vector<PlannedRun> runs;
  std::string before;
  for (std::size_t i = 0; i < reel.scenes.size(); ++i) {
    const ReelScene& scene = reel.scenes[i];
    const std::string own = signature_of(scene);
    const std::int64_t dissolve =
        scene.transition == Transition::dissolve ? reel.rate.frames_in(dissolving) : 0;
    for (std::int64_t first = 0; first < scene.frames.count; first += runs.back().frames.count) {
      const std::int64_t count = std::min(first < dissolve ? dissolve : reel.rate.frames_in(longest_run),
                                          scene.frames.count - first);
      runs.push_back({{scene.frames.first + first, count},
                      fmt::format("{} {} {} {} {}+{} {} {}", *machine, index_of(container),
                                  transition_names[scene.transition], screening.fades_out(i), first, count,
                                  own, first < dissolve ? before : "")});
    }
    before = own;
  }
  return runs;
}

PictureCache::PictureCache() {
  if (const std::optional<CacheSettings> settings = default_cache()) disk_.emplace(*settings, "pictures");
}

std::optional<PictureRun> PictureCache::load(const PlannedRun& run) {
  const std::string entry = disk_ ? disk_->load(run.key).value_or("") : "";
  const std::size_t seal = content_hash("").size();
  if (entry.size() < seal || !entry.starts_with(content_hash(run.key + entry.substr(seal))))
    return std::nullopt;
  PictureRun pictures;
  PictureHeading heading{};
  for (std::size_t at = seal; at + sizeof heading <= entry.size(); at += sizeof heading + heading.size) {
    std::memcpy(&heading, &entry[at], sizeof heading);
    pictures.push_back({heading.shown, heading.is_key != 0, entry.substr(at + sizeof heading, heading.size)});
  }
  return std::ssize(pictures) == run.frames.count ? std::optional(std::move(pictures)) : std::nullopt;
}

void PictureCache::store(const PlannedRun& run, const PictureRun& pictures) {
  std::string entry;
  for (const StoredPicture& picture : pictures) {
    const PictureHeading heading{picture.shown, picture.is_key ? 1U : 0U,
                                 static_cast<std::uint32_t>(picture.bytes.size())};
    entry.append(reinterpret_cast<const char*>(&heading), sizeof heading).append(picture.bytes);
  }
  if (disk_) disk_->store(run.key, content_hash(run.key + entry) + entry);
}

}  // namespace troupe
