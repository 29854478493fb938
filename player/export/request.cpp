#include "player/export/request.h"

#include <fmt/core.h>

#include "player/export/output_formats.h"
#include "player/export/piece_file.h"
#include "runtime/base/text.h"

namespace troupe {

bool needs_pictures(const RenderRequest& request) {
  return std::ranges::any_of(request.outputs, [](const Path& output) {
    const OutputFormat* format = format_of(output);
    return format != nullptr && format->is_drawn();
  });
}

Result<> check_request(const RenderRequest& request) {
  for (const Path& output : request.outputs) {
    const OutputFormat* format = format_of(output);
    if (format == nullptr) {
      std::vector<std::string> known;
      for (const OutputFormat& each : output_formats()) known.emplace_back(each.extension);
      return usage_error(fmt::format("cannot tell what to write to '{}': its name must end in {}",
                                     output.string(), list_words(known)));
    }
    const bool is_video = format->content == Content::video;
    if (is_video && (request.size.width % 2 != 0 || request.size.height % 2 != 0)) {
      return usage_error(fmt::format("a video's width and height must be even, and {}x{} is not",
                                     request.size.width, request.size.height));
    }
    if (request.subtitles == SubtitleMode::track && format->is_drawn() && !is_video) {
      return usage_error(fmt::format(
          "'{}' cannot hold a subtitle track; use --subtitles burn, or write a .vtt file", output.string()));
    }
    if (request.is_storyboard && (format->content != Content::picture || request.at))
      return usage_error("--storyboard makes a .png of all shots and actions, and takes no --at");
    if (request.piece && (!is_video || format->extension == ".mov")) {
      return usage_error(fmt::format(
          "--shard makes a piece of an .mp4 or a .webm, and '{}' is neither; write it in a run of its own",
          output.string()));
    }
    if (Result<> sealable = request.piece ? check_piece_output(output) : Result<>(); !sealable)
      return sealable;
    if (request.at && format->content != Content::picture) {
      return usage_error(fmt::format("--at chooses one picture, and '{}' is not a .png; use --from and --to",
                                     output.string()));
    }
  }
  if (request.at && (request.from || request.to))
    return usage_error("--at cannot be given with --from or --to");
  if (request.named_times.empty() && request.to && request.from.value_or(Time()) >= *request.to)
    return usage_error("--to must be later than --from");
  return {};
}

}  // namespace troupe
