#include "player/export/html_export.h"

#include "player/export/progress.h"
#include "player/export/sounds.h"
#include "player/export/web_view.h"
#include "runtime/base/base64.h"
#include "runtime/formats/svg_text.h"
#include "runtime/program/finishing.h"
#include "runtime/sound/sound_file.h"

namespace troupe {
namespace {

/// A browser cannot hold a longer text, less some room.
constexpr std::size_t most_page_bytes = 400'000'000;

/// With no `<`, so that nothing in it can end its element.
std::string inert_line(const nlohmann::ordered_json& message) {
  std::string line;
  for (const char each : message.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace))
    each == '<' ? line += "\\u003c" : line += each;
  return line + '\n';
}

class PageWriter {
 public:
  PageWriter(const Reel& reel, OutputFile& file)
      : reel_(reel),
        file_(file),
        subtitles_(subtitles_of(reel)),
        progress_(reel.request.show_progress, file.path().filename(), reel.frames) {}

  Result<> write_messages() {
    Soundtrack soundtrack = soundtrack_of(reel_);
    const Result<std::string> sound = flac_of(soundtrack, reel_.time_of(0), reel_.time_of(reel_.frames));
    if (!sound) return sound.error();
    Result<> written = put({{"type", "reel"},
                            {"fps", reel_.rate.per_second()},
                            {"aspect", aspect_of(reel_.request.size)},
                            {"flac", to_base64(*sound)}});
    for (const ReelScene& scene : reel_.scenes) {
      if (written && scene.take.frames > 0) written = write_scene(scene.take);
    }
    return written;
  }

 private:
  Result<> put(const nlohmann::ordered_json& message) {
    const std::string line = inert_line(message);
    bytes_ += line.size();
    if (bytes_ > most_page_bytes)
      return Error{
          "a page holds at most 400 MB, and this one would be larger; write it in parts with --from and "
          "--to"};
    file_.write(line);
    return file_.status();
  }

  static nlohmann::ordered_json titles_at(const Program& program, Time time) {
    nlohmann::ordered_json titles = nlohmann::ordered_json::array();
    for (const Caption& each :
         program.finishing ? std::span(program.finishing->captions) : std::span<const Caption>()) {
      if (time < each.start || time >= each.end) continue;
      const Actor* named = each.on ? &program.actors[each.on->index] : nullptr;
      titles.push_back(named == nullptr ? each.text
                                        : (named->name.empty() ? named->id : named->name) + '\n' + each.text);
    }
    return titles;
  }

  Result<> write_scene(const Take& take) {
    const Program& program = take.performance.program();
    WebModel model(take.performance, take.rate, take.first_frame, take.frames);
    Result<nlohmann::ordered_json> description = model.description();
    if (!description) return description.error();
    (*description)["type"] = "model";
    Result<> written = put(*description);
    nlohmann::ordered_json last_shot;
    for (std::int64_t frame = 0; frame < take.frames && written; ++frame) {
      nlohmann::ordered_json view{{"type", "view"},
                                  {"row", model.row_of(take.performance, take.first_frame + frame)},
                                  {"captions", web_captions(subtitles_, reel_.rate.time_of(frames_++))}};
      if (auto titles = titles_at(program, take.time_of(frame)); !titles.empty())
        view["titles"] = std::move(titles);
      if (auto shot = web_shot(take.cameras().camera_at(take.time_of(frame)), program); shot != last_shot)
        view["shot"] = last_shot = std::move(shot);
      written = put(view);
      progress_.advance();
    }
    return written;
  }

  const Reel& reel_;
  OutputFile& file_;
  std::vector<Subtitle> subtitles_;
  ProgressBar progress_;
  std::int64_t frames_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

Result<> write_html(const Reel& reel, OutputFile& file) {
  const Result<std::string> player = web_file("file.js");
  if (!player) return player.error();
  file.write(fmt::format(
      "<!doctype html>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n"
      "<title>{}</title>\n<script id=\"reel\" type=\"application/jsonl\">\n",
      xml_escaped(reel.program.name.empty() ? "Performance" : reel.program.name)));
  if (Result<> written = PageWriter(reel, file).write_messages(); !written) return written;
  file.write("</script>\n<script type=\"module\">\n" + *player + "</script>\n");
  return file.status();
}

}  // namespace troupe
