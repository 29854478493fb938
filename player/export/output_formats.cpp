#include "player/export/output_formats.h"

#include <ranges>

#include "compiler/siml/society_saving.h"
#include "player/export/glb_export.h"
#include "player/export/html_export.h"
#include "player/export/measures.h"
#include "player/export/motion_export.h"
#include "player/export/sounds.h"
#include "player/export/subtitle_export.h"
#include "runtime/sound/sound_file.h"

namespace troupe {
namespace {

Result<> write_sound(const Reel& reel, OutputFile& file) {
  Soundtrack soundtrack = soundtrack_of(reel);
  return write_wav(soundtrack, reel.time_of(0), reel.time_of(reel.frames), file);
}

/// As the last scene that has SIML leaves it.
Result<> write_society(const Reel& reel, OutputFile& file) {
  for (const ReelScene& scene : reel.scenes | std::views::reverse) {
    const Program& program = scene.take.performance.program();
    if (!program.society) continue;
    const Result<std::string> text = siml::society_after(*program.society, program.duration, Schemas());
    if (!text) return text.error();
    file.write(*text);
    return {};
  }
  return usage_error("a .siml output saves relationships, and no SIML is imported");
}

constexpr auto format_table = std::to_array<OutputFormat>({
    {".mp4", Content::video},
    {".webm", Content::video},
    {".mov", Content::video},
    {".gif", Content::animation},
    {".png", Content::picture},
    {".wav", Content::whole_cast, write_sound},
    {".vtt", Content::whole_cast, write_vtt},
    {".srt", Content::whole_cast, write_srt},
    {".csv", Content::whole_cast, write_measures},
    {".siml", Content::whole_cast, write_society},
    {".html", Content::whole_cast, write_html},
    {".glb", Content::whole_cast, nullptr, write_glb, write_glb_motion},
    {".fba", Content::one_actor, nullptr, nullptr, write_fba},
    {".bap", Content::one_actor, nullptr, nullptr, write_bap, fba::Parts::body},
    {".fap", Content::one_actor, nullptr, nullptr, write_fap, fba::Parts::face},
    {".arkit.csv", Content::one_actor, nullptr, nullptr, write_arkit, fba::Parts::face},
    {".bvh", Content::one_actor, nullptr, nullptr, write_bvh, fba::Parts::body},
});

}  // namespace

std::span<const OutputFormat> output_formats() { return format_table; }

const OutputFormat* format_of(const Path& output) {
  const std::string extension = extension_of(output);
  for (const std::string& ending : {extension_of(output.stem()) + extension, extension}) {
    const auto* found = std::ranges::find(format_table, ending, &OutputFormat::extension);
    if (found != format_table.end() && !extension.empty()) return found;
  }
  return nullptr;
}

}  // namespace troupe
