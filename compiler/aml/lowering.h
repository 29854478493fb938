#pragma once

#include "compiler/aml/aml_lowering.h"

namespace troupe {

/// The state that the parts of the AML front end share.
struct Lowering : FrontEnd {
  Draft draft;
  Path root_folder;  ///< The script's folder, or its `root_path`.
  std::optional<FrameRate> rate;
  int tracks = 0;

  /// Where the files that `element` names are sought. `settings` may give library paths by those names.
  SearchPath search_path(const XmlElement& element, const XmlElement* settings = nullptr,
                         std::initializer_list<std::string_view> names = {}) const;

  /// Takes the rate and the duration of a `<Settings>` for the latest part.
  void apply_settings(const XmlElement* settings);

  /// Reads `camera`, or coordinates. False once it has reported an error.
  bool read_target(const XmlValue& name, Target& target) const;
  bool read_target(const XmlElement& action, Target& target) const;
};

/// Adds cues to the latest part, each knowing the one before it.
class Track {
 public:
  Track(Lowering& lowering, std::string name, const BodyMask& mask = BodyMask().set())
      : lowering_(lowering), name_(std::move(name)), number_(lowering.tracks++), mask_(mask) {}

  /// Reads the element's id, priority and start. With no action, the cue is broken.
  DraftCue& add(const XmlElement& element, std::optional<Action> action);

 private:
  Lowering& lowering_;
  std::string name_;
  int number_;
  BodyMask mask_;
  std::optional<std::size_t> previous_;
};

void lower_abml(const XmlElement& abml, Lowering& lowering);
void lower_afml(const XmlElement& afml, Lowering& lowering);

/// The voice that suits the latest actor and an element's `voice` and `lang`; empty once it has reported an
/// error.
std::string voice_of(const XmlElement& element, Lowering& lowering);

/// Speaks the `<TTS>` children of an `<FA>`, and adds them with the cues that their tags ask for.
void lower_tts(const XmlElement& face_part, Lowering& lowering);

}  // namespace troupe
