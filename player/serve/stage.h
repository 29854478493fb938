#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "compiler/driver/addition.h"
#include "player/serve/archive.h"
#include "player/serve/frame_events.h"
#include "player/serve/pending_script.h"
#include "player/serve/sound_store.h"
#include "player/simulation/live_group.h"
#include "runtime/motion/performance.h"
#include "runtime/stage/dialogue/attending.h"

namespace troupe::live {

/// The timeline between two changes. Any thread may read it.
struct Revision {
  Revision(Timeline changed, std::int64_t frame);

  /// An interrupted walk is over only when the feet have come to rest.
  Time end_of(const Cue& cue) const;

  Timeline timeline;
  Performance performance;
  std::int64_t changed_after;  ///< The last frame that the change left as it was.
  std::map<Arrival, Time> halts;
};

struct StageFrame {
  std::int64_t number = -1;  ///< Below zero until the first is shown.
  std::shared_ptr<const Revision> revision;
  FrameEvents events;

  const Program& program() const { return revision->performance.program(); }
  Time time() const { return program().rate.time_of(std::max<std::int64_t>(number, 0)); }
};

/// A receiver of the stage's frames, such as a client's `Outbox`.
class FrameReceiver {
 public:
  virtual ~FrameReceiver() = default;

  /// It is called with the stage locked, and so must not wait.
  virtual void show(const StageFrame& frame) = 0;

  /// Waits briefly for this receiver to work off its queue of frames.
  virtual void catch_up() = 0;
};

/// Whether the directors wait for a line to be synthesised, as the same run on a manual clock needs, or go
/// on.
enum class Voicing : std::uint8_t { awaited, beside };

class HostedDirectors;
class HostedGroup;
class LiveView;

/// A performance that is changed while it is shown. Each change is worked out on a copy of the timeline, so
/// the clock never waits for one. Any thread may call anything.
class Stage {
 public:
  /// A `group` runs in place of the opening's gathering.
  Stage(Program opening, const Compiler& compiler, std::unique_ptr<LiveGroup> group = nullptr);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage();

  const Compiler& compiler() const { return compiler_; }
  /// The compiler's files, and the sound that clients have sent.
  SoundStore& files() { return sounds_; }
  /// The texts of the Demeanour commands, which are left unspoken in any line that a client sends.
  std::vector<std::string> commands() const;

  /// Null where no actor has roles or a demeanour, and there is no gathering.
  HostedDirectors* hosted_directors() const { return hosted_directors_.get(); }
  /// Null where there is no group, with bodies or without.
  HostedGroup* group() const { return group_.get(); }
  /// What pages draw.
  LiveView& view() const { return *view_; }
  /// How many clients follow the stream `chat`.
  std::atomic<int> chat_readers = 0;

  /// Guards what the directors and the group share. It is taken before any other lock of the stage.
  std::mutex directing;

  /// Lets the characters and the group catch up with the clock.
  void update_directors(Voicing voicing = Voicing::beside);

  /// Changes the events of the next frame. `edit` is called with the stage locked.
  void edit_next_events(const std::function<void(FrameEvents&)>& edit);

  /// The last frame that was shown, with the present revision.
  StageFrame now() const;

  void show_next_frame();

  /// For a clock that runs as fast as its receivers can follow.
  void let_receivers_catch_up();

  void admit(const std::shared_ptr<FrameReceiver>& receivers);
  void dismiss(const FrameReceiver& receivers);

  /// Receives an accepted script's revision and time zero, with the stage locked and before its first frame.
  using Acceptance = std::function<void(const Revision&, Time, std::span<const Diagnostic>)>;

  RequestNumber number_request() { return RequestNumber{requests_++}; }

  /// Registers a script that is not on the stage yet, so that a `stop` can reach it while the result is held.
  std::shared_ptr<PendingScript> register_pending(RequestNumber number, std::set<Id<Actor>> actors);

  /// Stops those actors in the pending scripts that came before a request.
  void stop_pending(std::span<const Id<Actor>> actors, RequestNumber before);

  /// For a server that is ending.
  void cancel_pending();

  /// Returns the diagnostics of a script that is refused, which changes nothing. One that is cancelled has
  /// none.
  std::optional<std::vector<Diagnostic>> perform(LiveScript script, std::optional<Joining> joining,
                                                 const PendingScript& pending, const Acceptance& accept,
                                                 const std::optional<Sequel>& sequel = {});

  /// Why a script would be refused whatever the stage was doing. Nothing is synthesised.
  std::vector<Diagnostic> faults_of(LiveScript script) const;

  /// Gestures are sought as they are for a script in `folder`.
  Result<> attend(const dialogue::Attending& attending, const Path& folder);

  /// Interrupts the actors' cues, as `Timeline::stop` does. With `scripts`, only those scripts' cues stop.
  void stop(std::span<const Id<Actor>> actors, const std::optional<std::set<std::uint64_t>>& scripts = {});

  /// All that has been shown, and all that is still to come. It can be written, but its files are not loaded.
  Result<Program> whole_run();

  /// Has `edit` change a copy of the timeline after the time that it is given, or return false to give up. It
  /// is called again if the clock passes that time, or another change comes first.
  bool change(const std::function<bool(Timeline&, Time)>& edit,
              const std::function<void(const Revision&)>& announce);

 private:
  Compilation compile_alone(LiveScript script) const;

  const Compiler& compiler_;
  SoundStore sounds_{compiler_.files()};
  mutable std::mutex showing_;  ///< Guards `now_` and `receivers_`, and is never held for long.
  StageFrame now_;
  std::vector<std::shared_ptr<FrameReceiver>> receivers_;
  std::mutex changing_;  ///< Guards `archive_`, and is taken before `showing_`.
  Archive archive_;
  std::atomic<std::uint64_t> requests_ = 0;
  std::mutex expecting_;  ///< Guards `pending_`.
  std::vector<std::weak_ptr<PendingScript>> pending_;
  std::unique_ptr<LiveView> view_;
  std::unique_ptr<HostedGroup> group_;
  std::unique_ptr<HostedDirectors> hosted_directors_;
};

}  // namespace troupe::live
