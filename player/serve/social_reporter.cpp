#include "player/serve/social_reporter.h"

#include "player/serve/social_messages.h"
#include "runtime/formats/program_file.h"

namespace troupe::live {
namespace {

/// A client that is always a little behind still sees the stage now and then.
constexpr std::int64_t most_frames_unseen = 100;

/// JSON has no line end within a text.
std::string without_layout(std::string_view json) {
  std::string packed;
  for (DataLines lines(json); const std::optional<TextLine> line = lines.next();) packed += trim(line->text);
  return packed;
}

}  // namespace

std::string SocialReporter::change(std::span<const Topic> topics, bool on, const StageFrame& now) {
  for (const Topic topic : topics) {
    if (std::exchange(on_[topic], on) == on) continue;
    if (topic == Topic::acts) heard_ = now.number;
    if (topic == Topic::group) viewed_.events.group.reset();
    if (topic == Topic::attitudes) viewed_.events.dials.reset();
    if (topic == Topic::program) viewed_.revision.reset();
  }
  return on && !topics.empty() ? view_of(now) : "";
}

std::string SocialReporter::lines_of(const StageFrame& frame, bool is_latest) {
  const bool is_seen =
      frame.number > viewed_.number && (is_latest || frame.number - viewed_.number > most_frames_unseen);
  return acts_of(frame) + wanted_words_of(frame) + chat_of(frame) + (is_seen ? view_of(frame) : "");
}

std::string SocialReporter::acts_of(const StageFrame& frame) {
  if (!on_[Topic::acts]) return {};
  const std::int64_t before = std::exchange(heard_, frame.number);
  std::string lines;
  if (frame.number > before + 1)
    lines += line_of(message("acts_skipped", {{"frames", frame.number - before - 1}}));
  if (const auto& acts = frame.events.acts) {
    for (const NamedAct& act : *acts) lines += line_of(message("act", act_json(act)));
  }
  return lines;
}

std::string SocialReporter::wanted_words_of(const StageFrame& frame) const {
  if (!on_[Topic::words] || !frame.events.words_wanted) return {};
  std::string lines;
  for (const gatherings::WordsWanted& wanted : *frame.events.words_wanted)
    lines += line_of(words_wanted_message(wanted, frame.program()));
  return lines;
}

std::string SocialReporter::chat_of(const StageFrame& frame) const {
  if (!on_[Topic::chat] || !frame.events.chat) return {};
  std::string lines;
  for (const std::string& text : *frame.events.chat) lines += line_of(message("chat", {{"text", text}}));
  return lines;
}

std::string SocialReporter::view_of(const StageFrame& frame) {
  const FrameEvents& events = frame.events;
  viewed_.number = frame.number;
  std::string lines;
  if (on_[Topic::group] && std::exchange(viewed_.events.group, events.group) != events.group)
    lines += line_of(group_message(*events.group));
  if (on_[Topic::attitudes] && std::exchange(viewed_.events.dials, events.dials) != events.dials)
    lines += line_of(attitudes_message(events.dials.get(), frame.program()));
  if (!on_[Topic::program]) return lines;
  if (std::exchange(viewed_.revision, frame.revision) != frame.revision) return lines + program_line(frame);
  return lines + line_of(message("tick", {{"frame", frame.number}, {"time", seconds_of(frame.time())}}));
}

std::string SocialReporter::program_line(const StageFrame& frame) const {
  Json event = message(
      "program", {{"frame", frame.number}, {"time", seconds_of(frame.time())}, {"folder", folder_.string()}});
  if (frame.events.gathering_ends) event["gathering_ends"] = seconds_of(*frame.events.gathering_ends);
  event["program"] = without_layout(write_program(frame.program(), folder_));
  return line_of(event);
}

}  // namespace troupe::live
