#pragma once

#include "compiler/aml/aml_lowering.h"

namespace troupe {

/// The actors and pronunciations of the `.cast` files that a scene imports.
class CastFiles {
 public:
  /// Takes a checked `<Cast>`, which has to outlive this.
  void add(const XmlElement& cast, Diagnostics& diagnostics);

  /// Has voices shared out as if an `<Actor>` of another scene were in the cast, so that each keeps one
  /// throughout a film.
  void add_voice(const XmlElement& actor) { voiced_.emplace(actor.text_or("id"), &actor); }

  /// Notes that a file could not be read, so that the scene is not also blamed for having no actors.
  void add_unreadable() { is_whole_ = false; }

  /// A copy of the scene with the pronunciations, and with each actor whom it names. Null with no cast.
  std::shared_ptr<const XmlElement> merged_into(const XmlElement& scene) const;

  /// Gives an `<Actor>` what it leaves unsaid and the one of its id in a cast says.
  void complete(XmlElement& actor) const;

  /// All who have a voice of their own, by id.
  const std::map<std::string, const XmlElement*>& voiced() const { return voiced_; }

 private:
  std::vector<const XmlElement*> roots_;
  std::map<std::string, const XmlElement*> actors_;
  std::map<std::string, const XmlElement*> voiced_;
  bool is_whole_ = true;
};

/// Checks a `<Cast>` by itself. Its draft is of all its actors, standing side by side.
std::optional<Draft> lower_lone_cast(const XmlElement& cast, const FrontEnd& front_end);

}  // namespace troupe
