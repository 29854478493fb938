#include "player/preview/file_show.h"

#include <fmt/core.h>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "compiler/driver/script_search.h"
#include "compiler/editor/file_watch.h"
#include "player/preview/group_run.h"
#include "runtime/base/limits.h"
#include "runtime/base/time_text.h"
#include "runtime/program/film.h"
#include "runtime/stage/society_director.h"

namespace troupe::preview {
namespace {

constexpr std::chrono::milliseconds between_looks(80);
/// People begin no errand that the end of the scene would cut, so it is kept further off than those take.
constexpr Time least_left = std::chrono::seconds(25);
constexpr Time prolongation = std::chrono::minutes(2);

/// An edit may have left the film shorter.
std::size_t place_among_scenes(const Program& film, std::size_t scene) {
  return std::min(scene, film.film->scenes.size() - 1);
}

const Program& scene_of(const Program& program, std::size_t scene) {
  return program.film ? program.film->scenes[place_among_scenes(program, scene)].program : program;
}

class FileShow final : public Show {
 public:
  FileShow(Path path, Recompile compile, const Compiler& compiler, const Options& options)
      : path_(std::move(path)),
        compile_(std::move(compile)),
        compiler_(compiler),
        options_(options),
        group_(compiler, options),
        wishes_{.trials = first_trials()},
        worker_([this](const std::stop_token& closing) { work(closing); }) {}

  std::string title() const override { return path_.filename().string(); }

  ShowState state() override {
    const std::scoped_lock lock(mutex_);
    return state_;
  }

  std::vector<std::string> take_notices() override {
    const std::scoped_lock lock(mutex_);
    return std::exchange(notices_, {});
  }

  void attempt(Trial trial) override {
    const std::scoped_lock lock(mutex_);
    std::erase_if(wishes_.trials, [&](const Trial& other) { return other.at > trial.at; });
    state_.awaited = std::min(state_.awaited.value_or(trial.at), trial.at);
    wishes_.trials.push_back(std::move(trial));
    ask_for_retake();
  }

  void start_over() override {
    const std::scoped_lock lock(mutex_);
    wishes_.trials = first_trials();
    ask_for_retake();
  }

  void follow_playhead(Time now, bool goes_on) override {
    const std::scoped_lock lock(mutex_);
    playhead_ = now;
    if (!goes_on || !state_.playable || !state_.playable->is_endless || !state_.playable->scenes.empty())
      return;
    if (now + least_left < std::max(wishes_.length, state_.playable->program().duration) ||
        now + prolongation > limits::performance)
      return;
    wishes_.length = now + prolongation;
    ask_for_retake();
  }

  // A SIML file opens on its group alone, which can run far faster than people move.
  bool is_group_on_stage() override {
    const std::scoped_lock lock(mutex_);
    return state_.playable && !state_.playable->groups.empty() && extension_of(path_) != ".siml" &&
           !options_.group;
  }

  void turn_to(std::size_t scene) override {
    const std::scoped_lock lock(mutex_);
    state_.awaited = Time();
    wishes_ = {.scene = scene, .number = wishes_.number};
    ask_for_retake();
  }

  std::shared_ptr<const GroupSnapshot> group_after(Time elapsed) override {
    if (!is_group_on_stage()) return group_.after(elapsed);
    const std::scoped_lock lock(mutex_);
    const std::vector<GroupReading>& groups = state_.playable->groups;
    return std::prev(
               std::ranges::upper_bound(groups.begin() + 1, groups.end(), playhead_, {}, &GroupReading::from))
        ->group;
  }

  void obey(const GroupCommand& command) override {
    if (is_group_on_stage()) return attempt({playhead_, Commanded{command}});
    if (const Result<> done = group_.obey(command); !done) tell(done.error().message);
  }

  void save_group(const Path& path) override {
    if (!is_group_on_stage()) return tell_of_saving(path, group_.save(path));
    const std::scoped_lock lock(mutex_);
    wishes_.saving = {path, playhead_};
    ask_for_retake();
  }

 private:
  struct Wishes {
    std::vector<Trial> trials;
    Time length{};  ///< The least that the scene lasts.
    std::optional<std::pair<Path, Time>> saving;
    std::size_t scene = 0;
    std::uint64_t number = 0;
  };

  std::vector<Trial> first_trials() const {
    return options_.joins ? std::vector<Trial>{{Time(), Joined()}} : std::vector<Trial>();
  }

  void tell_of_saving(const Path& path, const Result<>& saved) {
    tell(saved ? "saved " + path.string() : saved.error().message);
  }

  Result<Retake> take(Program scene, const Wishes& wishes) const {
    scene.duration = std::max(scene.duration, wishes.length);
    return retake(std::move(scene), wishes.trials, compiler_,
                  wishes.saving ? std::optional(wishes.saving->second) : std::nullopt);
  }

  void ask_for_retake() {
    ++wishes_.number;
    changed_.notify_one();
  }

  void tell(std::string notice) {
    const std::scoped_lock lock(mutex_);
    notices_.push_back(std::move(notice));
  }

  void work(const std::stop_token& closing) {
    load();
    // An editor may take a moment to write a file, so it is read once it has stayed as it is.
    for (bool was_changing = false;;) {
      std::unique_lock lock(mutex_);
      const bool is_wanted =
          changed_.wait_for(lock, closing, between_looks, [&] { return wishes_.number != taken_.number; });
      if (closing.stop_requested()) return;
      Wishes wishes = wishes_;
      wishes_.saving.reset();
      lock.unlock();
      if (is_wanted) {
        take_again(std::move(wishes));
      } else if (const bool is_changing = watch_.refresh();
                 std::exchange(was_changing, is_changing) && !is_changing) {
        load();
      }
    }
  }

  Result<> check_flags(const Program& program) const {
    const std::optional<std::string>& id = options_.picture.actor;
    const auto is_it = [&](const Actor& actor) { return actor.has_body && actor.id == id; };
    if (id && std::ranges::none_of(program.actors, is_it))
      return usage_error(fmt::format("there is no actor '{}' for the camera to follow", *id));
    if (options_.joins && gathering_of(program) == nullptr)
      return usage_error("there is no gathering to join: that needs a scene with <Simulate>");
    if (options_.group && !program.society) return usage_error("--group needs SIML, and this has none");
    return {};
  }

  void refuse(const Error& error) {
    const std::scoped_lock lock(mutex_);
    state_.refusal = error;
  }

  void load() {
    watch_ = {};
    watch_.add(path_);
    watch_.add_script(path_, compiler_.options(), compiler_.files());
    Compilation compilation = compile_();
    // A script with errors is about to be mended, but nobody edits a clip or a pipe.
    if (!compiled_ && !compilation.program && !has_script_extension(path_))
      return refuse({fmt::format("'{}' cannot be played", path_.string())});
    std::unique_lock lock(mutex_);
    state_.diagnostics = std::make_shared<const std::vector<Diagnostic>>(std::move(compilation.diagnostics));
    state_.failure.reset();
    const Wishes wishes{.trials = first_trials(), .scene = wishes_.scene, .number = wishes_.number};
    lock.unlock();
    if (!compilation.program) return;
    for_each_scene(*compilation.program, [&](Program& each) {
      for (Actor& actor : each.actors)
        actor.liveliness = options_.picture.liveliness.value_or(actor.liveliness);
    });
    const Program& scene = scene_of(*compilation.program, wishes.scene);
    Result<> fits =
        options_.picture.actor ? check_one_scene(*compilation.program, "--actor is for") : Result<>();
    if (fits && options_.picture.at > Time()) fits = check_one_scene(*compilation.program, "--at is for");
    if (fits) fits = check_flags(scene);
    if (fits) fits = group_.follow(scene);
    if (!fits && !compiled_) return refuse(fits.error());
    if (!fits) tell(fits.error().message);
    Result<Retake> taken = take(scene, wishes);
    if (!taken) return fail(taken.error(), wishes);
    compiled_ = std::move(compilation.program);
    sources_ = std::make_shared<const SourceTexts>(source_texts_of(taken->program, compiler_.files()));
    ++edition_;
    publish(std::move(*taken), wishes, true);
  }

  void take_again(Wishes wishes) {
    if (!compiled_) return fail({"there is no good version of the file yet"}, wishes);
    Result<Retake> taken = take(scene_of(*compiled_, wishes.scene), wishes);
    if (!wishes.trials.empty() && (!taken || taken->last.refusal)) {
      const std::scoped_lock lock(mutex_);
      notices_.push_back(taken ? *taken->last.refusal : taken.error().message);
      if (wishes.number == wishes_.number) wishes_.trials.pop_back();
      return ask_for_retake();
    }
    if (!taken) return fail(taken.error(), wishes);
    if (const std::optional<Time> turn = taken->last.waits_until)
      tell(fmt::format("it waits until {}, when the actor has finished", format_time(*turn)));
    if (wishes.saving)
      tell_of_saving(wishes.saving->first, group_.save(wishes.saving->first, taken->saved_group));
    if (taken->program.actors.size() != cast_size_ || wishes.scene != taken_.scene) ++edition_;
    if (wishes.scene != taken_.scene)
      sources_ = std::make_shared<const SourceTexts>(source_texts_of(taken->program, compiler_.files()));
    publish(std::move(*taken), std::move(wishes), false);
  }

  void fail(const Error& error, const Wishes& wishes) {
    const std::scoped_lock lock(mutex_);
    taken_.number = wishes.number;
    state_.failure = error.message;
    state_.awaited.reset();
  }

  void publish(Retake taken, Wishes wishes, bool is_reload) {
    cast_size_ = taken.program.actors.size();
    auto playable = std::make_shared<Playable>(std::move(taken), options_.picture, compiler_);
    if (compiled_->film)
      playable->place_in(*compiled_, place_among_scenes(*compiled_, wishes.scene), compiler_);
    // A gesture must not make the camera jump, but an act changes who is worth a shot.
    const auto is_script = [](const Trial& trial) { return std::holds_alternative<Performed>(trial.what); };
    const bool keeps_cameras = !is_reload && !wishes.trials.empty() && wishes.length == taken_.length &&
                               wishes.scene == taken_.scene &&
                               (playable->members.empty() || is_script(wishes.trials.back()));
    if (!keeps_cameras)
      cameras_ = std::make_shared<const OwnCameras>(playable->performance, options_.picture);
    playable->cameras = cameras_;
    playable->sources = sources_;
    playable->edition = edition_;
    const std::scoped_lock lock(mutex_);
    if (is_reload && state_.playable) notices_.emplace_back("reloaded");
    // Trials name actors by their places, which an edit may have changed.
    if (is_reload) std::tie(wishes_.trials, wishes_.length) = std::pair(first_trials(), Time());
    if (wishes.number == wishes_.number) state_.awaited.reset();
    state_.playable = std::move(playable);
    state_.trials = wishes.trials.size() - std::min(wishes.trials.size(), first_trials().size());
    state_.can_join = gathering_of(scene_of(*compiled_, wishes.scene)) != nullptr;
    taken_ = std::move(wishes);
  }

  Path path_;
  Recompile compile_;
  const Compiler& compiler_;
  const Options& options_;
  GroupRun group_;

  // Only the worker uses these.
  editor::FileWatch watch_;
  std::optional<Program> compiled_;
  std::shared_ptr<const SourceTexts> sources_;
  std::shared_ptr<const OwnCameras> cameras_;
  std::uint64_t edition_ = 0;
  std::size_t cast_size_ = 0;
  Wishes taken_;

  std::mutex mutex_;  ///< Guards the rest.
  std::condition_variable_any changed_;
  Wishes wishes_;
  Time playhead_{};
  ShowState state_;
  std::vector<std::string> notices_;
  std::jthread worker_;
};

}  // namespace

std::unique_ptr<Show> show_file(const Path& path, Recompile compile, const Compiler& compiler,
                                const Options& options) {
  return std::make_unique<FileShow>(path, std::move(compile), compiler, options);
}

}  // namespace troupe::preview
