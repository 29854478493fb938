#pragma once

#include <set>

#include "compiler/aml/aml_lowering.h"
#include "compiler/draft/unknown_names.h"

namespace troupe {

/// The state that the parts of the AML front end share.
struct Lowering : FrontEnd {
  Draft draft;
  Path root_folder;  ///< The script's folder, or its `root_path`.
  std::optional<FrameRate> rate;
  int tracks = 0;
  Id<Actor> actor;                            ///< Who gets the cues that are added.
  std::map<std::string, Target> names;        ///< Of the actors, props and places of a scene.
  std::vector<std::string> commands;          ///< Of a Demeanour network. They are not spoken.
  std::vector<Pronunciation> pronunciations;  ///< The present script's own, which go before its scene's.

  std::set<Id<Actor>> absent;  ///< Who has left or has yet to enter, in the order that actions are written.

  mutable UnknownNames unknown_names;                    ///< Of actors, props and places.
  std::map<std::string, Diagnostic*> unnamed_languages;  ///< Each is warned of once.

  Actor& performer() { return draft.program.actors[actor.index]; }
  const Actor& performer() const { return draft.program.actors[actor.index]; }

  /// The actor of that id; any other name is reported.
  std::optional<Id<Actor>> find_actor(const XmlValue& name) const;

  /// Makes the actor of that name the present one or, with no name, the only one. False once it has reported
  /// an error.
  bool choose_actor(const XmlValue* name, const XmlElement& script);

  /// Has `settle` called with the time that `when` stands for, unless it is wrong.
  void add_moment(const XmlValue& when, std::function<void(Time)> settle);

  /// Where the files that `element` names are sought. `settings` may give library paths by those names.
  SearchPath search_path(const XmlElement& element, const XmlElement* settings = nullptr,
                         std::initializer_list<std::string_view> names = {}) const;

  /// Takes the rate and the duration of a `<Settings>` for the latest part.
  void apply_settings(const XmlElement* settings);

  /// Reads `camera`, one of `names`, or coordinates. False once it has reported an error.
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

/// The traits among an element's attributes.
Traits traits_of(const XmlElement& figure);

/// An actor with those traits, and with the avatar and the liveliness of `figure`, which may be null.
Actor figure_of(const XmlElement* figure, const Traits& traits, Lowering& lowering);

/// Adds the parts of an `<AML>`, `<AFML>` or `<ABML>`: speech and face for one actor, and the body for
/// another.
void lower_script(const XmlElement& root, Id<Actor> face, Id<Actor> body, Lowering& lowering);

/// Adds the cues of one child of a `<BodyAnimationTrack>`, for the present actor.
void lower_body_action(const XmlElement& action, const SearchPath& folders, Track& track, Lowering& lowering);

void lower_abml(const XmlElement& abml, Lowering& lowering);
void lower_afml(const XmlElement& afml, Lowering& lowering);

struct SpeechSource {
  const XmlElement* element;  ///< Has the id, the voice and the recording.
  const XmlElement* text;     ///< Null where it is not to be spoken.
  Id<Actor> actor;
};

/// Adds speeches to one track of the latest part, with the cues that their tags ask for. Returns the place of
/// each among the draft's cues.
std::vector<std::size_t> lower_speeches(std::span<const SpeechSource> sources, const std::string& track,
                                        const SearchPath& folders, Lowering& lowering);

/// Speaks the `<TTS>` children of an `<FA>`, and adds them with the cues that their tags ask for.
void lower_tts(const XmlElement& face_part, Lowering& lowering);

}  // namespace troupe
