#include "player/preview/server_show.h"

#include "player/serve/remote.h"
#include "runtime/base/overloaded.h"

namespace troupe::preview {
namespace {

class ServerShow final : public Show {
 public:
  ServerShow(std::unique_ptr<live::Remote> remote, const Compiler& compiler, const Options& options)
      : remote_(std::move(remote)), compiler_(compiler), options_(options) {}

  std::string title() const override { return "server " + *options_.server; }

  ShowState state() override {
    const live::RemoteState now = remote_->state();
    if (now.program != program_) take_up(now);
    if (!has_dials_of(now)) {
      auto playable = std::make_shared<Playable>(*playable_);
      playable->readings.clear();
      for (const std::vector<live::Dial>& dials : now.dials) playable->readings.push_back({{Time(), dials}});
      playable_ = std::move(playable);
    }
    ShowState state{.playable = playable_, .live_time = now.time};
    if (!now.is_connected) state.failure = "the server has gone";
    return state;
  }

  std::vector<std::string> take_notices() override { return remote_->take_notices(); }

  void attempt(Trial trial) override {
    std::visit(Overloaded{
                   [&](const Performed& performed) {
                     const bool is_line = performed.script.text.starts_with("<Dialogue");
                     remote_->perform(performed.script, is_line ? Joining::append : Joining::merge);
                   },
                   [&](const Adjusted& adjusted) { remote_->adjust(adjusted.actor, adjusted.dial); },
                   [&](const Acted& act) { remote_->act(act.from, act.to, act.category); },
                   [](const auto&) {},
               },
               trial.what);
  }

  std::shared_ptr<const GroupSnapshot> group_after(Time /*elapsed*/) override {
    return remote_->state().group;
  }
  void obey(const GroupCommand& command) override { remote_->obey(command); }
  void save_group(const Path& path) override { remote_->save_group(path.string()); }

 private:
  void take_up(const live::RemoteState& now) {
    program_ = now.program;
    Retake taken{*program_};
    // The server sends it only with its opening.
    if (playable_ && !taken.program.society) taken.program.society = playable_->program().society;
    for (Id<Actor> actor; now.has_gathering && actor.index < program_->actors.size(); ++actor.index)
      taken.members.push_back(actor);
    auto playable = std::make_shared<Playable>(std::move(taken), options_.picture, compiler_);
    playable->sources =
        playable_ ? playable_->sources
                  : std::make_shared<const SourceTexts>(source_texts_of(*program_, compiler_.files()));
    playable_ = std::move(playable);
  }

  bool has_dials_of(const live::RemoteState& now) const {
    for (Id<Actor> actor; actor.index < now.dials.size(); ++actor.index) {
      if (!std::ranges::equal(now.dials[actor.index], playable_->dials_at(actor, Time()))) return false;
    }
    return true;
  }

  std::unique_ptr<live::Remote> remote_;
  const Compiler& compiler_;
  const Options& options_;
  std::shared_ptr<const Program> program_;
  std::shared_ptr<const Playable> playable_;
};

}  // namespace

Result<std::unique_ptr<Show>> show_server(const Compiler& compiler, const Options& options) {
  Result<std::unique_ptr<live::Remote>> remote = live::Remote::connect(*options.server, compiler.files());
  if (!remote) return remote.error();
  return std::unique_ptr<Show>(std::make_unique<ServerShow>(std::move(*remote), compiler, options));
}

}  // namespace troupe::preview
