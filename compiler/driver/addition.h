#pragma once

#include "compiler/driver/compiler.h"
#include "compiler/scene/live_lowering.h"

namespace troupe {

/// A script for a live stage. The slow work, such as synthesis, is done once when it is made; it can then be
/// placed as often as the stage's moving on makes needful.
class Addition {
 public:
  /// `stage` is as `stage_at` gives it. Speeches that overrun the script's own times by a little are fitted
  /// to them.
  static std::unique_ptr<Addition> of(const Compiler& compiler, const Voices& voices,
                                      const LiveScript& script, const Program& stage);

  Addition(const Compiler& compiler, const Voices& voices, const LiveScript& script, Program stage,
           SpeechFits& fits);
  Addition(const Addition&) = delete;
  Addition& operator=(const Addition&) = delete;

  /// Those whom it is for, in order. The partner in a touch is among them only `with_partners`.
  std::vector<Id<Actor>> actors(bool with_partners) const;

  std::size_t cue_count() const { return live_ ? live_->draft.cues.size() : 0; }
  Joining joining() const { return live_ ? live_->joining : Joining::append; }
  bool is_dialogue() const { return live_ && live_->is_dialogue; }

  /// The backdrop's program, with the script's cues after each actor's own.
  Compilation place(Backdrop backdrop) const;

 private:
  Compilation place(Backdrop backdrop, SpeechFits& fits) const;
  bool has_natural_speech() const;

  CompileOptions options_;
  SpeechFits fits_;
  Diagnostics diagnostics_;
  Documents documents_;
  Assets assets_;
  std::optional<LiveDraft> live_;
  std::deque<SourceFile> text_files_;
  Library library_;
};

}  // namespace troupe
