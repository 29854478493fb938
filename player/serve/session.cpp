#include "player/serve/session.h"

#include <fmt/format.h>

#include "compiler/siml/society_saving.h"
#include "player/serve/hosted_directors.h"
#include "player/serve/hosted_group.h"
#include "runtime/base/limits.h"
#include "runtime/base/output_file.h"
#include "runtime/base/text.h"
#include "runtime/formats/program_file.h"
#include "runtime/formats/trace_text.h"

namespace troupe::live {
namespace {

enum class RequestType : std::uint8_t {
  hello,
  perform,
  say,
  stop,
  subscribe,
  unsubscribe,
  state,
  advance,
  save,
  drive,
  trace,
  group,
  tune,
  add,
  leave,
  join,
  act,
  attitudes,
  adjust,
  words,
  view,
  chat,
  attend
};
constexpr EnumNames<RequestType, 23> request_names = {
    {"hello", "perform",   "say",    "stop",  "subscribe", "unsubscribe", "state", "advance",
     "save",  "drive",     "trace",  "group", "tune",      "add",         "leave", "join",
     "act",   "attitudes", "adjust", "words", "view",      "chat",        "attend"}};

constexpr std::size_t longest_id = 256;

std::optional<RequestType> type_of(const Request& request) {
  if (!request.object) return std::nullopt;
  Fields fields(*request.object);
  return fields.choice_of("type", fields.text("type"), request_names);
}

bool is_saved_program(const Path& path) {
  const Result<std::string> bytes = Disk().read(path, limits::asset_bytes);
  return bytes && read_program_alone(*bytes, path.parent_path());
}

}  // namespace

Session::Session(Stage& stage, const Settings& settings, Sink sink, const std::atomic<bool>& stopping,
                 Rights rights)
    : stage_(stage),
      settings_(settings),
      stopping_(stopping),
      rights_(rights),
      outbox_(
          std::make_shared<Outbox>(std::move(sink), stage.files(), stage.compiler().voices(), settings.root)),
      streams_(stage, *outbox_) {
  const StageFrame now = stage.now();
  for (const Actor& actor : now.program().actors) actor_ids_.push_back(actor.id);
  Json ready = message("ready", {{"protocol", protocol_version},
                                 {"fps", now.program().rate.per_second()},
                                 {"sample_rate", soundtrack_rate},
                                 {"clock", clock_names[settings.clock]}});
  if (rights == Rights::watching) ready["watching"] = true;
  add_state(now, ready);
  outbox_->post(ready);
  stage.admit(outbox_);
}

Session::~Session() {
  streams_.close_all();
  if (offers_words_) static_cast<void>(stage_.hosted_directors()->count_prompter(false));
  if (reads_chat_) --stage_.chat_readers;
  stage_.dismiss(*outbox_);
  outbox_->close();
}

std::optional<Request> Session::read(const Result<std::string>& line) {
  if (line && trim(*line).empty()) return std::nullopt;
  Request request{line ? parse_object(*line) : line.error(), stage_.number_request()};
  if (!request.object) return request;
  if (const nlohmann::json* id = Fields(*request.object).any("id")) {
    if (!id->is_number() && !(id->is_string() && id->dump().size() <= longest_id))
      return Request{Error{"'id' must be a number, or a short text"}};
    request.id = *id;
  }
  const std::optional<RequestType> type = type_of(request);
  if (rights_ == Rights::watching && type != RequestType::hello && type != RequestType::view &&
      type != RequestType::state)
    return Request{.object = Error{"this link only watches"}, .id = request.id};
  if (type == RequestType::say || type == RequestType::perform) note_script(request);
  if (type == RequestType::save) ++waiting_saves_;
  // On a manual clock the same requests must give the same run, however long each takes.
  if (type == RequestType::stop && settings_.clock == Clock::real && waiting_saves_ == 0)
    request.is_carried_out = static_cast<bool>(stop(request));
  return request;
}

void Session::note_script(Request& request) {
  Fields fields(*request.object);
  std::set<Id<Actor>> actors;
  for (Id<Actor> actor; actor.index < actor_ids_.size(); ++actor.index) actors.insert(actor);
  // Whom any other script is for is not known until it has been compiled.
  if (type_of(request) == RequestType::say)
    actors = {actor_of(fields, fields.text("actor")).value_or(Id<Actor>())};
  request.script = stage_.register_pending(request.number, std::move(actors));
  const std::scoped_lock lock(mutex_);
  std::erase_if(pending_, [](const auto& each) { return each.second.expired(); });
  pending_.emplace_back(request.id, request.script);
  if (const std::optional<std::string> stream = fields.text("stream"))
    pending_.emplace_back(key_of_stream(*stream), request.script);
}

void Session::answer(const Request& request) {
  // What a client sent is carried out even if it has gone.
  outbox_->wait_for_room();
  if (stopping_) return;
  const Result<> answered = request.object ? dispatch_safely(request) : request.object.error();
  if (type_of(request) == RequestType::save) --waiting_saves_;
  if (!answered) outbox_->post(reply("error", request.id, {{"message", answered.error().message}}));
}

bool Session::wait_until_done() {
  constexpr std::chrono::milliseconds glance(100);
  streams_.close_all();
  return settings_.clock == Clock::manual || stopping_ || outbox_->wait_until_done(glance);
}

// A request that the machine cannot meet must not end the stage for everyone.
Result<> Session::dispatch_safely(const Request& request) {
  try {
    return dispatch(request);
  } catch (const std::bad_alloc&) {
    return machine_error("out of memory");
  } catch (const std::system_error& error) {
    return machine_error(lower_case(error.code().message()));
  }
}

Result<> Session::dispatch(const Request& request) {
  const Json& id = request.id;
  Fields fields(*request.object);
  fields.any("id");
  const std::optional<std::string> type = fields.text("type");
  const std::optional<RequestType> known = fields.choice_of("type", type.value_or(""), request_names);
  if (!known) {
    const std::vector<std::string> names(request_names.begin(), request_names.end());
    const std::optional<std::string> nearest = nearest_name(type.value_or(""), names);
    return Error{nearest ? fmt::format("there is no type '{}'; did you mean '{}'?", *type, *nearest)
                         : "a request needs a 'type': " + list_words(names)};
  }
  switch (*known) {
    case RequestType::hello: return hello(fields, id);
    case RequestType::perform: return perform(fields, request);
    case RequestType::say: return say(fields, request);
    case RequestType::stop:
      if (Result<> stopped = request.is_carried_out ? Result<>() : stop(request); !stopped) return stopped;
      post_ok(id);
      return {};
    case RequestType::subscribe: return subscribe(fields, id, true);
    case RequestType::unsubscribe: return subscribe(fields, id, false);
    case RequestType::advance: return advance(fields, id);
    case RequestType::save: return save(fields, id);
    case RequestType::drive: return drive(fields, id);
    case RequestType::trace: return trace(fields, id);
    case RequestType::group: return describe_group(fields, id);
    case RequestType::tune: return tune(fields, id);
    case RequestType::add: return add(fields, id);
    case RequestType::leave: return set_presence(fields, id, false);
    case RequestType::join: return set_presence(fields, id, true);
    case RequestType::act: return act(fields, id);
    case RequestType::attitudes: return attitudes(fields, id);
    case RequestType::adjust: return adjust(fields, id);
    case RequestType::words: return words(fields, id);
    case RequestType::view: return view(fields, id);
    case RequestType::chat: return chat(fields, id);
    case RequestType::attend: return attend(fields, id);
    case RequestType::state: break;
  }
  if (Result<> read = fields.finish(); !read) return read;
  Json state = reply("state", id);
  add_state(stage_.now(), state);
  outbox_->post(state);
  return {};
}

void Session::post_ok(const Json& id, const Json& more) {
  const StageFrame now = stage_.now();
  Json ok = reply("ok", id, {{"frame", now.number}, {"time", seconds_of(now.time())}});
  ok.update(more);
  outbox_->post(ok);
}

std::optional<Id<Actor>> Session::actor_of(Fields& fields, const std::optional<std::string>& name) const {
  const std::optional<std::size_t> place = name ? fields.place_of("actor", *name, actor_ids_) : std::nullopt;
  return place ? std::optional(Id<Actor>{static_cast<std::uint32_t>(*place)}) : std::nullopt;
}

/// Everyone, where none is named.
std::vector<Id<Actor>> Session::actors_of(Fields& fields) const {
  std::set<Id<Actor>> actors;
  for (const std::string& name : fields.texts("actor").value_or(actor_ids_)) {
    if (const std::optional<Id<Actor>> actor = actor_of(fields, name)) actors.insert(*actor);
  }
  return {actors.begin(), actors.end()};
}

Result<> Session::hello(Fields& fields, const Json& id) {
  const std::optional<double> wanted = fields.number("protocol", 1, 1e6);
  fields.text("secret");  // It was checked before the session began, if it was needed.
  if (Result<> read = fields.finish(); !read) return read;
  if (wanted > protocol_version)
    return Error{fmt::format("this server speaks protocol {}; use a newer Troupe", protocol_version)};
  post_ok(id);
  return {};
}

void Session::send(const LiveScript& script, std::optional<Joining> joining, const Request& request) {
  const Json& id = request.id;
  const auto accept = [&](const Revision& revision, Time origin, std::span<const Diagnostic> warnings) {
    Json accepted = reply("accepted", id);
    add_timing(revision, origin, accepted);
    accepted["diagnostics"] = diagnostic_list(warnings);
    outbox_->post(accepted);
    outbox_->follow(revision, {.id = id});
  };
  const std::optional<std::vector<Diagnostic>> faults =
      stage_.perform(script, joining, *request.script, accept);
  if (!faults) return;
  if (!faults->empty())
    return outbox_->post(reply("refused", id, {{"diagnostics", diagnostic_list(*faults)}}));
  // A cancelled script is told of as one that was stopped before its first cue.
  const Time now = stage_.now().time();
  outbox_->post(accepted_without_cues(id, now));
  outbox_->post(reply("done", id, {{"time", seconds_of(now)}, {"interrupted", true}}));
}

Result<> Session::perform(Fields& fields, const Request& request) {
  const std::optional<std::string> text = fields.text("script");
  const std::optional<std::string> file = fields.text("file");
  LiveScript script{(settings_.root / file.value_or("<script>")).lexically_normal(), text.value_or(""),
                    actor_of(fields, fields.text("actor")), fields.flag("auto"), fields.values("params")};
  const std::optional<Joining> joining = fields.choice_of("mode", fields.text("mode"), joining_names);
  if (text.has_value() == file.has_value()) fields.fail("give either 'script' or 'file'");
  if (Result<> read = fields.finish(); !read) return read;
  if (file) {
    Result<std::string> bytes = stage_.compiler().files().read(script.name, most_line_bytes);
    if (!bytes) return bytes.error();
    script.text = std::move(*bytes);
  }
  if (joining.value_or(Joining::append) == Joining::append) streams_.settle(script.actor);
  send(script, joining, request);
  return {};
}

Result<> Session::stop(const Request& request) {
  Fields fields(*request.object);
  for (const char* name : {"type", "id"}) fields.any(name);
  const std::vector<Id<Actor>> actors = actors_of(fields);
  const nlohmann::json* sent_as = fields.any("request");
  const std::optional<std::string> stream = fields.text("stream");
  if (sent_as != nullptr && stream) fields.fail("give either 'request' or 'stream'");
  if (Result<> read = fields.finish(); !read) return read;
  if (sent_as == nullptr && !stream) {
    stage_.stop_pending(actors, request.number);
    stage_.stop(actors);
    return {};
  }
  const Json only = stream ? key_of_stream(*stream) : Json(*sent_as);
  std::unique_lock lock(mutex_);
  for (const auto& [id, pending] : pending_) {
    const std::shared_ptr<PendingScript> script = pending.lock();
    if (script && script->number() < request.number && id == only) script->stop(actors);
  }
  lock.unlock();
  stage_.stop(actors, outbox_->scripts_of(only));
  return {};
}

// Nothing is worked out for a stream until someone follows it.
Result<> Session::prepare(std::span<const Topic> topics, bool on) {
  if (std::ranges::count(topics, Topic::words) > 0 && on != offers_words_) {
    Result<> counted = has_gathering() ? stage_.hosted_directors()->count_prompter(on)
                                       : Error{"this stage has no gathering that speaks aloud"};
    if (!counted) return counted;
    offers_words_ = on;
  }
  if (std::ranges::count(topics, Topic::chat) > 0 && std::exchange(reads_chat_, on) != on)
    stage_.chat_readers += on ? 1 : -1;
  if (on && stage_.group() != nullptr && std::ranges::count(topics, Topic::group) > 0)
    stage_.group()->watch();
  return {};
}

Result<> Session::subscribe(Fields& fields, const Json& id, bool on) {
  Subscription subscription{actors_of(fields), {}, on};
  const std::vector<std::string> of_actors(stream_names.begin(), stream_names.end());
  std::vector<std::string> all = of_actors;
  all.insert(all.end(), topic_names.begin(), topic_names.end());
  const bool ends_all = !on && subscription.actors.size() == actor_ids_.size();
  for (const std::string& name : fields.texts("streams").value_or(on         ? default_streams()
                                                                  : ends_all ? all
                                                                             : of_actors)) {
    const std::size_t place = fields.place_of("stream", name, all).value_or(0);
    if (place < of_actors.size()) {
      subscription.streams.push_back(static_cast<Stream>(place));
    } else {
      subscription.topics.push_back(static_cast<Topic>(place - of_actors.size()));
    }
  }
  const FrameRate rate = stage_.now().program().rate;
  if (on && std::ranges::count(subscription.streams, Stream::fba) > 0 && fba::coded_rate(rate).rate() != rate)
    fields.fail(fmt::format("an FBA stream cannot run at {:g} frames/s; serve with another --fps",
                            rate.per_second()));
  if (Result<> read = fields.finish(); !read) return read;
  if (Result<> prepared = prepare(subscription.topics, on); !prepared) return prepared;
  subscription.now = stage_.now();
  if (!on) outbox_->subscribe(subscription);
  post_ok(id);
  if (on) outbox_->subscribe(subscription);
  return {};
}

Result<> Session::advance(Fields& fields, const Json& id) {
  const std::optional<Time> length = fields.time("by");
  if (settings_.clock != Clock::manual)
    fields.fail("the clock runs by itself; serve with --clock manual to move it");
  if (Result<> read = fields.finish(); !read) return read;
  streams_.settle();
  std::int64_t frames = stage_.now().program().rate.frames_in(length.value_or(Time()));
  while ((length ? frames-- > 0 : outbox_->is_following()) && !stopping_ && outbox_->wait_for_room()) {
    stage_.let_receivers_catch_up();
    stage_.update_directors(Voicing::awaited);
    stage_.show_next_frame();
  }
  post_ok(id);
  return {};
}

Result<> Session::save(Fields& fields, const Json& id) {
  const std::optional<std::string> file = fields.text("file");
  const std::string extension = extension_of(file.value_or(""));
  if (extension != ".json" && extension != ".siml")
    fields.fail(fmt::format("'file' must be a name that ends in .json{}",
                            stage_.group() != nullptr ? " or .siml" : ""));
  if (Result<> read = fields.finish(); !read) return read;
  const Path path = (settings_.root / file.value_or("")).lexically_normal();
  if (!Disk({settings_.root}).permits(path))
    return Error{fmt::format("'{}' is not within the folder given by --root", path.string())};
  if (extension == ".json" && Disk().kind(path) != PathKind::missing && !is_saved_program(path))
    return Error{fmt::format("'{}' is there already, and is not a program of Troupe's", path.string())};
  streams_.settle();
  if (Result<> saved = extension == ".json" ? save_run(stage_, path) : save_group(fields, path); !saved)
    return saved;
  post_ok(id, {{"file", file.value_or("")}});
  return {};
}

Result<> Session::save_group(const Fields& fields, const Path& path) const {
  const Result<HostedGroup*> group = hosted_group(fields);
  if (!group) return group.error();
  if (Disk().kind(path) != PathKind::missing) {
    const Result<std::string> bytes = Disk().read(path, limits::source_bytes);
    if (!bytes || !siml::is_siml(*bytes, stage_.compiler().schemas()))
      return Error{fmt::format("'{}' is there already, and is not SIML", path.string())};
  }
  const Result<std::string> text = (*group)->saved();
  return text ? write_file(path, *text) : text.error();
}

Result<> Session::drive(Fields& fields, const Json& id) {
  const std::vector<Id<Actor>> actors = actors_of(fields);
  const bool is_driven = fields.flag("on").value_or(true);
  if (Result<> read = fields.finish(); !read) return read;
  if (HostedDirectors* hosted_directors = stage_.hosted_directors())
    hosted_directors->drive(actors, is_driven);
  post_ok(id);
  return {};
}

Result<> Session::trace(Fields& fields, const Json& id) {
  std::set<std::string> asked;
  for (const Id<Actor> actor : actors_of(fields)) asked.insert(actor_ids_[actor.index]);
  const Time since = fields.time("since").value_or(Time());
  if (Result<> read = fields.finish(); !read) return read;
  roles::Trace entries =
      stage_.hosted_directors() != nullptr ? stage_.hosted_directors()->trace_since(since) : roles::Trace();
  std::erase_if(entries, [&](const roles::TraceEntry& entry) { return !asked.contains(entry.actor); });
  outbox_->post(reply("trace", id, Json::parse(trace_json(entries))));
  return {};
}

Result<> save_run(Stage& stage, const Path& path) {
  Result<Program> run = stage.whole_run();
  if (!run) return run.error();
  if (Result<> copied = stage.files().copy_out(*run, Path(path).replace_extension(".sounds")); !copied)
    return copied;
  return write_file(path, write_program(*run, path.parent_path()));
}

}  // namespace troupe::live
