#include "player/serve/feed.h"

#include "runtime/avatar/arkit.h"
#include "runtime/base/base64.h"
#include "runtime/formats/fba_file.h"
#include "runtime/sound/sound_file.h"

namespace troupe::live {
namespace {

constexpr Dialect stream_dialect = Dialect::visage;

std::string percept_line(const Percept& percept, const StageFrame& frame, bool begins) {
  const std::vector<Actor>& actors = frame.program().actors;
  Json event = message("percept", {{"time", seconds_of(frame.time())},
                                   {"actor", actors[percept.actor.index].id},
                                   {"sense", sense_names[percept.sense]},
                                   {"other", actors[percept.other.index].id},
                                   {"begins", begins}});
  if (!percept.what.empty()) event["what"] = percept.what;
  if (const std::optional<std::string> heard =
          begins ? std::nullopt : words_before_cut(frame.program(), percept))
    event.update({{"what", *heard}, {"interrupted", true}});
  return line_of(event);
}

Json arkit_json(const FacePose& face) {
  const std::vector<float> weights = fit_arkit_shapes(face);
  Json named = Json::object();
  // To the four places that a file has.
  for (std::size_t i = 0; i < weights.size(); ++i)
    named[std::string(arkit_shapes[i])] = std::nearbyint(weights[i] * 1e4) / 1e4;
  return named;
}

}  // namespace

void Feed::change(const Subscription& subscription) {
  for (const Id<Actor> actor : subscription.actors) {
    Channel& channel = channels_[actor];
    for (const Stream stream : subscription.streams) channel.on[stream] = subscription.on;
    if (!channel.on[Stream::fba]) channel.encoder.reset();
    if (!channel.on[Stream::perception])
      std::erase_if(percepts_, [&](const Percept& percept) { return percept.actor == actor; });
    if (std::ranges::count(channel.on, true) == 0) channels_.erase(actor);
  }
  if (channels_.empty()) last_frame_.reset();
}

std::string Feed::lines_of(const StageFrame& frame) {
  if (channels_.empty()) return {};
  std::string lines;
  const std::int64_t missed =
      frame.number - 1 - std::exchange(last_frame_, frame.number).value_or(frame.number - 1);
  if (missed > 0) lines += line_of(message("skipped", {{"frames", missed}}));
  lines += percepts_of(frame);
  for (auto& [actor, channel] : channels_) {
    if (!frame.program().actors[actor.index].has_body)
      channel.on[Stream::fba] = channel.on[Stream::ground] = channel.on[Stream::arkit] = false;
    if (std::ranges::count(channel.on, true) == (channel.on[Stream::perception] ? 1 : 0)) continue;
    Json event = message("frame", {{"actor", frame.program().actors[actor.index].id},
                                   {"frame", frame.number},
                                   {"time", seconds_of(frame.time())}});
    if (channel.on[Stream::ground])
      event["ground"] = ground_json(frame.revision->performance.ground(actor.index), frame.time());
    if (channel.on[Stream::fba]) event["fba"] = fba_of(frame, actor, missed, channel);
    if (channel.on[Stream::arkit])
      event["arkit"] = arkit_json(frame.revision->performance.pose_at(actor.index, frame.time()).face);
    if (channel.on[Stream::audio]) {
      if (!channel.sound) channel.sound.emplace(files_, voices_);
      const Result<std::vector<float>> audio =
          channel.sound->up_to(frame, {&frame.program().actors[actor.index], 1});
      event[audio ? "audio" : "audio_error"] = audio ? to_base64(pcm_of(*audio)) : audio.error().message;
    }
    lines += line_of(event);
  }
  return lines;
}

Json Feed::fba_of(const StageFrame& frame, Id<Actor> actor, std::int64_t missed, Channel& channel) {
  const Performance& performance = frame.revision->performance;
  Json plane = Json::object();
  const std::string held = channel.encoder && missed > 0 ? channel.encoder->hold(missed) : "";
  if (!channel.encoder) {
    const FaceMask low_level = FaceMask().set() << 2;
    const fba::Source source{.rate = frame.program().rate,
                             .has = {{true, true}},
                             .driven = fba::channels_of(low_level, BodyMask().set()),
                             .steps = fba_steps(stream_dialect),
                             .male = frame.program().actors[actor.index].appearance.gender == Gender::male};
    channel.encoder = std::make_unique<fba::LiveEncoder>(source, fba::Options());
    channel.origin = performance.place_at(actor.index, frame.time()).position;
    plane["origin"] = {{"x", channel.origin.x()}, {"z", channel.origin.y()}};
  }
  Pose pose = performance.pose_at(actor.index, frame.time());
  pose.body[Bap::root_lateral] -= channel.origin.x();
  pose.body[Bap::root_frontal] -= channel.origin.y();
  const fba::LiveEncoder::Plane coded =
      channel.encoder->encode(fba_values(stream_dialect, pose.body, {.low_level = pose.face}));
  plane["intra"] = coded.is_intra;
  plane["data"] = to_base64(held + coded.bytes);
  return plane;
}

std::string Feed::percepts_of(const StageFrame& frame) {
  const auto perceives = [](const auto& channel) { return channel.second.on[Stream::perception]; };
  if (std::ranges::none_of(channels_, perceives)) return {};
  std::set<Percept> now = percepts_at(frame.revision->performance, frame.time());
  std::erase_if(now, [&](const Percept& percept) {
    const auto channel = channels_.find(percept.actor);
    return channel == channels_.end() || !perceives(*channel);
  });
  std::string lines;
  for (const Percept& percept : percepts_)
    lines += now.contains(percept) ? "" : percept_line(percept, frame, false);
  for (const Percept& percept : now)
    lines += percepts_.contains(percept) ? "" : percept_line(percept, frame, true);
  percepts_ = std::move(now);
  return lines;
}

}  // namespace troupe::live
