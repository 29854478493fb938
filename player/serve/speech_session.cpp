#include <fmt/core.h>

#include "player/serve/clause_scripts.h"
#include "player/serve/session.h"
#include "runtime/base/base64.h"
#include "runtime/base/text.h"
#include "runtime/program/cast.h"

namespace troupe::live {
namespace {

constexpr std::size_t longest_stream_name = 256;
constexpr std::size_t longest_timed_word = 256;

std::vector<float> read_samples(Fields& fields, std::string_view coded) {
  const std::optional<std::string> bytes = from_base64(coded);
  if (!bytes || bytes->size() % 2 != 0) {
    fields.fail("'sound' must be whole samples of 16 bits, in base64");
    return {};
  }
  std::vector<float> samples(bytes->size() / 2);
  const auto byte_at = [&](std::size_t at) { return static_cast<unsigned char>((*bytes)[at]); };
  for (std::size_t i = 0; i < samples.size(); ++i)
    samples[i] =
        static_cast<float>(static_cast<std::int16_t>(byte_at(2 * i) | byte_at(2 * i + 1) << 8)) / 32768;
  return samples;
}

/// Voice services round their times, so words that overlap or run past the sound are trimmed.
std::vector<Label> read_timed_words(Fields& fields, const nlohmann::json& list, Time length) {
  constexpr std::string_view form = "'words' must be a list of objects, each with 'word', 'start' and 'end'";
  std::vector<Label> words;
  if (!list.is_array()) fields.fail(std::string(form));
  for (std::size_t i = 0; list.is_array() && i < list.size(); ++i) {
    if (!list[i].is_object()) {
      fields.fail(std::string(form));
      break;
    }
    Fields each(list[i]);
    const std::optional<std::string> word = each.text("word");
    const std::optional<Time> start = each.time("start");
    const std::optional<Time> end = each.time("end");
    if (!word || !start || !end || word->size() > longest_timed_word) {
      fields.fail(std::string(form));
      break;
    }
    const Label label{std::string(trim(*word)), std::max(*start, words.empty() ? Time() : words.back().end),
                      std::min(*end, length)};
    if (!label.name.empty() && label.start < label.end) words.push_back(label);
  }
  return words;
}

}  // namespace

Id<Actor> Session::lone_actor_of(Fields& fields) const {
  const std::optional<std::string> name = fields.text("actor");
  if (!name && cast_of(stage_.now().program()).size() > 1)
    fields.fail("'actor' is missing, and there are several");
  return actor_of(fields, name).value_or(Id<Actor>());
}

Result<> Session::say(Fields& fields, const Request& request) {
  if (const std::optional<std::string> stream = fields.text("stream"))
    return say_piece(fields, request, *stream);
  const std::optional<std::string> text = fields.text("text");
  if (!text && !fields.text("audio")) fields.fail("'text' is missing");
  const Id<Actor> speaker = lone_actor_of(fields);
  const LineRequest line = LineRequest::read(fields, speaker, actor_ids_[speaker.index], settings_.root);
  if (Result<> read = fields.finish(); !read) return read;
  if (line.joining.value_or(Joining::append) == Joining::append) streams_.settle();
  const Language& language = line.language(stage_.now().program().actors[speaker.index].speaker);
  if (line.is_of_one_line() || is_plain_line(text.value_or(""), language, stage_.commands())) {
    send(line.script_of(text.value_or("")), line.joining, request);
  } else if (SpeechStream* stream = open_stream(
                 {ScriptLabel{request.id, std::nullopt, request.number}, line, {}, request.script})) {
    stream->add({text.value_or("")});
    stream->close();
    stream->settle();
  }
  return {};
}

/// Null where the way in which it is to be spoken is refused, which is then the request's reply.
SpeechStream* Session::open_stream(SpeechStream::Opening opening) {
  const std::vector<Diagnostic> faults = stage_.faults_of(opening.line.script_of("Hello"));
  if (faults.empty()) return &streams_.open(std::move(opening));
  Json refused = opening.label.message("refused");
  refused["diagnostics"] = diagnostic_list(faults);
  outbox_->post(refused);
  return nullptr;
}

Result<> Session::say_piece(Fields& fields, const Request& request, const std::string& name) {
  const bool is_dropped = streams_.drops(name);
  SpeechStream* stream = streams_.find(name);
  const bool opens = stream == nullptr && !is_dropped;
  const Id<Actor> speaker =
      opens ? lone_actor_of(fields)
            : actor_of(fields, fields.text("actor"))
                  .value_or(stream != nullptr ? stream->opening().line.speaker : Id<Actor>());
  const LineRequest line = LineRequest::read(fields, speaker, actor_ids_[speaker.index], settings_.root);
  const bool is_last = fields.flag("last").value_or(false);
  const std::optional<std::string> sound = fields.text("sound");
  const std::optional<double> given_rate = fields.number("sample_rate", 8'000, 192'000);
  std::optional<int> rate = given_rate ? std::optional(static_cast<int>(*given_rate)) : std::nullopt;
  if (stream != nullptr) {
    if (speaker != stream->opening().line.speaker) fields.fail("this stream is another actor's");
    if (rate && rate != stream->opening().sample_rate)
      fields.fail("a stream keeps the 'sample_rate' of its first piece");
    rate = stream->opening().sample_rate;
  }
  StreamPiece piece{fields.text("text").value_or(""), read_samples(fields, sound.value_or(""))};
  const nlohmann::json* words = fields.any("words");
  if (words != nullptr && rate)
    piece.words =
        read_timed_words(fields, *words, from_seconds(static_cast<double>(piece.samples.size()) / *rate));
  if ((sound || words != nullptr) && !rate && !is_dropped)
    fields.fail("a stream of sound needs a 'sample_rate' on its first piece");
  if (line.is_of_one_line()) fields.fail("a stream takes no 'duration', 'audio' or 'timings'");
  if (rate && (line.attributes.contains("rate") || line.attributes.contains("pitch")))
    fields.fail("sound is played as it is, so it takes no 'rate' or 'pitch'");
  if (name.size() > longest_stream_name) fields.fail("'stream' must be a short text");
  if (Result<> read = fields.finish(); !read) return read;
  if (opens) {
    if (Result<> room = streams_.make_room(); !room) return room;
    if (line.joining.value_or(Joining::append) == Joining::append) streams_.settle();
    stream = open_stream({{request.id, name, request.number}, line, rate, request.script});
    if (stream == nullptr) streams_.drop(name);
  }
  if (stream != nullptr || !opens) post_ok(request.id, {{"stream", name}});
  if (stream != nullptr) stream->add(std::move(piece));
  if (is_last) streams_.close(name);
  // On a manual clock the same requests must give the same run.
  if (settings_.clock == Clock::manual) streams_.settle();
  return {};
}

Result<> Session::attend(Fields& fields, const Json& id) {
  const std::optional<std::string> named = fields.text("state");
  if (!named) fields.fail("'state' is missing");
  const std::optional<dialogue::Attention> state =
      fields.choice_of("state", named, dialogue::attention_names);
  const Id<Actor> actor = lone_actor_of(fields);
  const std::optional<std::string> to = fields.text("to");
  const std::optional<Id<Actor>> partner = to == "camera" ? std::nullopt : actor_of(fields, to);
  const StageFrame now = stage_.now();
  if (!now.program().actors[actor.index].has_body ||
      !now.program().actors[partner.value_or(actor).index].has_body)
    fields.fail("a narrator has no body");
  if (partner == actor) fields.fail("an actor cannot attend to itself");
  if (Result<> read = fields.finish(); !read) return read;
  streams_.settle(actor);
  if (Result<> shown =
          stage_.attend({actor, state.value_or(dialogue::Attention::idle), partner}, settings_.root);
      !shown)
    return shown;
  post_ok(id);
  return {};
}

}  // namespace troupe::live
