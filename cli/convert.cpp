#include <fmt/core.h>
#include <unistd.h>

#include "cli/workspace.h"
#include "player/export/convert.h"

namespace troupe {

Result<Verdict> convert_command(const CommandLine& line) {
  RenderRequest request = line.render;
  request.show_progress = !line.quiet && isatty(STDERR_FILENO) != 0;
  if (const Result<> checked = check_conversion(line.inputs, request); !checked) return checked.error();
  const Result<std::unique_ptr<Workspace>> workspace = Workspace::open(line);
  if (!workspace) return workspace.error();
  Compilation loaded = (*workspace)->load_clips(line.inputs);
  if (!loaded.program) return (*workspace)->judge(loaded);
  const std::vector<ClipAsset> clips(loaded.program->library.clips.begin(),
                                     loaded.program->library.clips.end());
  const Result<MotionFrames> motion = joined_clips(clips, request);
  if (!motion) return motion.error();
  if (!motion->origin.isZero()) {
    const auto body =
        std::ranges::find_if(clips, [](const ClipAsset& asset) { return !asset.clip->body.empty(); });
    loaded.diagnostics.push_back({Code::clip_content,
                                  fmt::format("the clip starts {:.1f} m from the origin, further than an FBA "
                                              "stream can begin; the stream measures travel from there",
                                              motion->origin.norm()),
                                  {body->file.path}});
  }
  if (Result<Verdict> verdict = (*workspace)->judge(loaded); !has_passed(verdict)) return verdict;
  const Result<> converted = convert(*motion, request, loaded.inputs);
  return converted ? Result<Verdict>(Verdict::passed) : converted.error();
}

}  // namespace troupe
