#pragma once

#include "runtime/formats/direction_fields.h"
#include "runtime/formats/film_fields.h"
#include "runtime/formats/scenery_fields.h"
#include "runtime/formats/shots_fields.h"
#include "runtime/formats/society_fields.h"
#include "runtime/formats/touch_fields.h"

namespace troupe::program_fields {

constexpr const auto& names_of(Landmark) { return landmark_names; }
constexpr const auto& names_of(HandPart) { return hand_part_names; }
constexpr const auto& names_of(Hands) { return hands_names; }
constexpr const auto& names_of(Shape) { return shape_names; }
constexpr const auto& names_of(Viseme) { return viseme_names; }
constexpr const auto& names_of(Stance) { return stance_names; }
constexpr const auto& names_of(Dialect) { return dialect_names; }

void fields(auto& io, Is<HandKey> auto& hand) {
  io("at", hand.at);
  io("part", hand.part);
  io("offset", hand.offset, coordinates);
  io("palm", hand.palm, coordinates);
  io("fingers", hand.fingers, coordinates);
  io("elbow", hand.elbow);
  io("curl", hand.shape.curl);
  io("spread", hand.shape.spread);
  io("thumb_across", hand.shape.thumb_across);
}

void fields(auto& io, Is<Bend> auto& bend) {
  io("bow", bend.bow);
  io("turn", bend.turn);
  io("lean", bend.lean);
}

void fields(auto& io, Is<HipsKey> auto& hips) {
  io("offset", hips.offset, coordinates);
  fields(io, hips.bend);
}

void fields(auto& io, Is<ShouldersKey> auto& shoulders) {
  io("raise", shoulders.raise);
  io("forward", shoulders.forward);
}

void fields(auto& io, Is<KeyPose> auto& key) {
  io("duration", key.duration);
  io("main_hand", key.main_hand);
  io("other_hand", key.other_hand);
  io("head", key.head);
  io("trunk", key.trunk);
  io("hips", key.hips);
  io("shoulders", key.shoulders);
  io("face", key.face);
}

void fields(auto& io, Is<Gesture> auto& gesture) {
  io("name", gesture.name);
  io("category", gesture.category);
  io("meaning", gesture.meaning);
  io("preparation", gesture.preparation);
  io("stroke", gesture.stroke);
  io("repeats", gesture.repeats, repeats);
  io("hold", gesture.hold);
  io("retraction", gesture.retraction);
  io("release", gesture.release);
  io.require(!gesture.stroke.empty(), "a gesture needs a stroke");
}

void fields(auto& io, Is<Expression> auto& expression) {
  io("name", expression.name);
  io("face", expression.face);
}

void fields(auto& io, Is<ClipAsset> auto& asset) {
  fields(io, asset.file);
  io("dialect", asset.dialect);
  io("animation", asset.animation);
  io("bones", asset.bones);
  io("companions", asset.companions);
}

void fields(auto& io, Is<AvatarAsset> auto& asset) {
  fields(io, asset.file);
  io("bones", asset.bones);
  io("companions", asset.companions);
}

void fields(auto& io, Is<Recording> auto& recording) { fields(io, recording.file); }

void fields(auto& io, Is<Library> auto& library) {
  io("clips", library.clips);
  io("avatars", library.avatars);
  io("recordings", library.recordings);
  io("gestures", library.gestures);
  io("expressions", library.expressions);
  io("visemes", library.standard_faces.visemes);
  io("emotions", library.standard_faces.emotions);
}

void fields(auto& io, Is<ClipAction> auto& clip) {
  io("clip", clip.clip);
  io("speed", clip.speed, speeds);
  io("intensity", clip.intensity, factors);
  io("hold", clip.hold);
  // Only a live stage's folded program has it.
  io("shows_face", clip.shows_face);
}

template <class Action>
  requires std::derived_from<Action, GestureAction>
void fields(auto& io, Action& action) {
  io("gesture", action.gesture);
  io("hand", action.hands);
  io("speed", action.manner.speed, speeds);
  io("intensity", action.manner.intensity, factors);
  io("extent", action.manner.extent, factors);
  io("fluidity", action.manner.fluidity, shares);
  io("repeats", action.manner.repeats, repeats);
  io("hold", action.hold);
}

void fields(auto& io, Is<EnvelopePoint> auto& point) {
  io("shape", point.shape);
  io("duration", point.duration);
  io("intensity", point.intensity, factors);
}

void fields(auto& io, Is<ExpressionAction> auto& action) {
  io("expression", action.expression);
  io("envelope", action.envelope);
}

void fields(auto& io, Is<Pause> auto& pause) {
  io("offset", pause.offset);
  io("length", pause.length);
}

void fields(auto& io, Is<Delivery> auto& delivery) {
  io("rate", delivery.rate, {0.25, 4});
  io("pitch", delivery.pitch, {0.25, 4});
  io("volume", delivery.volume, {-80, 24});
}

void fields(auto& io, Is<SpokenEmotion> auto& emotion) {
  io("offset", emotion.offset);
  io("name", emotion.name);
  io("intensity", emotion.intensity, factors);
}

void fields(auto& io, Is<TextRange> auto& range) {
  io("offset", range.offset);
  io("length", range.length);
}

void fields(auto& io, Is<Pronunciation> auto& pronunciation) {
  io("text", pronunciation.text);
  io("as", pronunciation.spoken);
}

void fields(auto& io, Is<SpeechRequest> auto& request) {
  io("text", request.text);
  io("voice", request.voice);
  io("pauses", request.pauses);
  io.require(std::ranges::is_sorted(request.pauses, {}, &Pause::offset) &&
                 (request.pauses.empty() || request.pauses.back().offset <= request.text.size()),
             "pauses must be in order, and within the text");
  optional_field(io, "delivery", request.delivery);
  io("duration", request.duration);
  optional_field(io, "emotions", request.emotions);
  optional_field(io, "emphases", request.emphases);
  optional_field(io, "pronunciations", request.pronunciations);
  io.require(std::ranges::is_sorted(request.emotions, {}, &SpokenEmotion::offset) &&
                 std::ranges::is_sorted(request.emphases, {}, &TextRange::end),
             "emotions and emphases must be in order");
}

void fields(auto& io, Is<TimedViseme> auto& timed) {
  io("viseme", timed.viseme);
  io("start", timed.start);
  io("end", timed.end);
}

void fields(auto& io, Is<TimedWord> auto& word) {
  io("offset", word.offset);
  io("length", word.length);
  io("start", word.start);
  io("end", word.end);
  io("accent", word.accent, shares);
}

void fields(auto& io, Is<Mark> auto& mark) {
  io("name", mark.name);
  io("time", mark.time);
}

void fields(auto& io, Is<Alias> auto& alias) {
  io("offset", alias.offset);
  io("length", alias.length);
  io("written", alias.written);
}

void fields(auto& io, Is<SpeechAction> auto& speech) {
  io("request", speech.request);
  io("aliases", speech.aliases);
  io("listeners", speech.listeners);
  io("act", speech.act);
  optional_field(io, "to_camera", speech.is_to_camera);
  io("length", speech.timing.length);
  io("words", speech.timing.words);
  io("marks", speech.marks);
  io("visemes", speech.timing.visemes);
  io("face_clip", speech.face_clip);
  io("recording", speech.recording);
  io("output_fap", speech.output_fap);
  io("output_wav", speech.output_wav);
  io.require((!speech.output_fap || extension_of(*speech.output_fap) == ".fap") &&
                 (!speech.output_wav || extension_of(*speech.output_wav) == ".wav"),
             "output_fap must end in .fap, and output_wav in .wav");
}

void fields(auto& io, Is<FaceAction> auto& face) {
  io("target", face.target);
  io("speed", face.speed, speeds);
}

void fields(auto& io, Is<PointAction> auto& point) {
  io("target", point.target);
  io("speed", point.speed, speeds);
  io("hand", point.hand);
  io("hold", point.hold);
}

void fields(auto& io, Is<GazeAction> auto& gaze) {
  io("target", gaze.target);
  io("speed", gaze.speed, speeds);
  io("hold", gaze.hold);
  io("head_share", gaze.head_share, shares);
  io("trunk_share", gaze.trunk_share, shares);
  io("offset", gaze.offset, {-4, 4});
}

void fields(auto& io, Is<AttitudeAction> auto& attitude) {
  io("immediacy", attitude.immediacy, shares);
  io("relaxation", attitude.relaxation, shares);
  io("duration", attitude.duration);
  io("shows_face", attitude.shows_face);
  io("adaptors", attitude.adaptors);
  io("observes", attitude.observes);
  io("partner", attitude.partner);
}

void fields(auto& io, Is<SitAction> auto& sit) {
  io("speed", sit.speed, speeds);
  io("seat_height", sit.seat_height, shares);
  io("seat", sit.seat);
  optional_field(io, "stance", sit.stance);
  optional_field(io, "tuck", sit.tuck, shares);
  io("berth", sit.berth);
}

void fields(auto& io, Is<JumpAction> auto& jump) {
  io("speed", jump.speed, speeds);
  io("height", jump.height, factors);
}

void fields(auto& io, Is<MoodAction> auto& mood) {
  io("expression", mood.expression);
  io("intensity", mood.intensity, factors);
}

void fields(auto& io, Is<PresenceAction> auto& presence) { io("appears_at", presence.appears_at); }

void fields(auto& io, Is<StandAction> auto& stand) { io("speed", stand.speed, speeds); }
void fields(auto& io, Is<ResetAction> auto& reset) { io("speed", reset.speed, speeds); }
void fields(auto& io, Is<WaitAction> auto& wait) { io("duration", wait.duration); }

void fields(auto& io, Is<Reason> auto& reason) {
  if (io.has_or("director", !reason.director.empty())) {
    io("director", reason.director);
    io("rule", reason.rule);
  } else {
    io("file", reason.file);
    io("line", reason.line);
  }
}

void fields(auto& io, Is<Anchor> auto& anchor) {
  io("actor", anchor.actor);
  io("track_number", anchor.track_number);
  io("time", anchor.time);
  io("own", anchor.own);
}

void fields(auto& io, Is<Interruption> auto& interruption) {
  io("time", interruption.time);
  io("planned_end", interruption.planned_end);
}

void fields(auto& io, Is<Speaker> auto& speaker) {
  io("voice", speaker.voice);
  io("language", speaker.language);
  io("rank", speaker.rank);
  optional_field(io, "delivery", speaker.delivery);
  optional_field(io, "pronunciations", speaker.pronunciations);
}

void fields(auto& io, Is<Manner> auto& manner) {
  io("gaze", manner.gaze, shares);
  io("friendliness", manner.friendliness, {-1, 1});
  for (const Automatic kind : all_values<Automatic, automatic_count>())
    io(("auto_" + std::string(automatic_names[kind])).c_str(), manner.dials[kind], shares);
}

/// All of an actor but its figure and its cues.
void actor_fields(auto& io, Is<Actor> auto& actor) {
  io("id", actor.id);
  io("name", actor.name);
  io("avatar", actor.avatar);
  io("liveliness", actor.liveliness, shares);
  io("start", actor.start);
  io("seated", actor.seated);
  io("manner", actor.manner);
  if (io.has_or("speaker", true)) io("speaker", actor.speaker);
  if (io.has_or("present", !actor.is_present)) io("present", actor.is_present);
  if (io.has_or("body", !actor.has_body)) io("body", actor.has_body);
}

void scene_fields(auto& io, Is<Program> auto& program) {
  io("scenery", program.scenery);
  io("shots", program.shots);
  io("direction", program.direction);
  io("society", program.society);
  io("finishing", program.finishing);
  io("film", program.film);
}

/// A cue's points stand in the file as moments of the performance.
struct CuePoints {
  Time ready;
  Time stroke;
  Time relax;
};

void fields(auto& io, Is<CuePoints> auto& points) {
  io("ready", points.ready);
  io("stroke", points.stroke);
  io("relax", points.relax);
}

}  // namespace troupe::program_fields
