#include <fmt/core.h>
#include <unistd.h>

#include "cli/workspace.h"
#include "compiler/xml/markup.h"
#include "player/export/convert.h"
#include "player/export/outputs.h"

namespace troupe {
namespace {

Result<Verdict> convert_screenplay(const CommandLine& line) {
  const Path& input = line.inputs.front();
  const std::vector<Path>& outputs = line.render.outputs;
  if (line.inputs.size() > 1 || extension_of(input) != ".fountain" || outputs.size() > 1 ||
      extension_of(outputs.front()) != ".film")
    return usage_error(
        "one .fountain screenplay is converted to one .film, as in 'troupe convert story.fountain -o "
        "story.film'");
  const Result<std::unique_ptr<Workspace>> workspace = Workspace::open(line);
  if (!workspace) return workspace.error();
  const Compilation compilation = (*workspace)->compile(input);
  if (Result<Verdict> verdict = (*workspace)->judge(compilation); !has_passed(verdict)) return verdict;
  XmlElement film = *compilation.film;
  // The files that it names stay where they are.
  for (XmlElement& child : film.children) {
    for (XmlAttribute& each : child.attributes) {
      if (each.name == "file" || each.name == "image")
        each.value.text = real_path(input.parent_path() / each.value.text)
                              .lexically_proximate(real_path(outputs.front()).parent_path());
    }
  }
  Result<> written = check_writable(outputs, compilation.inputs);
  if (written) written = write_file(outputs.front(), markup_of(film));
  return written ? Result<Verdict>(Verdict::passed) : written.error();
}

}  // namespace

Result<Verdict> convert_command(const CommandLine& line) {
  if (extension_of(line.inputs.front()) == ".fountain" ||
      extension_of(line.render.outputs.front()) == ".film")
    return convert_screenplay(line);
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
