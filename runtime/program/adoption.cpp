#include "runtime/program/adoption.h"

#include "runtime/base/overloaded.h"

namespace troupe {
namespace {

bool is_same(const AssetFile& a, const AssetFile& b) { return a.hash == b.hash && a.path == b.path; }
bool is_same(const Gesture& a, const Gesture& b) { return a == b; }
bool is_same(const Expression& a, const Expression& b) { return a.name == b.name && a.face == b.face; }
bool is_same(const Recording& a, const Recording& b) { return is_same(a.file, b.file); }

bool is_same(const ClipAsset& a, const ClipAsset& b) {
  return is_same(a.file, b.file) && a.dialect == b.dialect && a.animation == b.animation &&
         std::ranges::equal(a.companions, b.companions,
                            [](const AssetFile& one, const AssetFile& other) { return is_same(one, other); });
}

}  // namespace

Adoption::Adoption(const Library& from, Library& into) : from_(from), into_(into) {
  // They are loaded only when a script first needs them.
  // NOLINTNEXTLINE(readability-container-size-empty): an array of zeros is not empty.
  if (into.standard_faces.visemes == VisemeShapes()) into.standard_faces = from.standard_faces;
}

template <class T>
void Adoption::adopt(Id<T>& id, Table<T> Library::*table) {
  const T& wanted = (from_.*table)[id];
  Table<T>& held = into_.*table;
  const auto found = std::ranges::find_if(held, [&](const T& each) { return is_same(each, wanted); });
  id = found != held.end() ? Id<T>{static_cast<std::uint32_t>(found - held.begin())} : held.add(wanted);
}

template <class T>
void Adoption::adopt(std::optional<Id<T>>& id, Table<T> Library::*table) {
  if (id) adopt(*id, table);
}

void Adoption::adopt(Action& action) {
  std::visit(Overloaded{
                 [&](ClipAction& clip) { adopt(clip.clip, &Library::clips); },
                 [&](GestureAction& gesture) { adopt(gesture.gesture, &Library::gestures); },
                 [&](PostureAction& posture) { adopt(posture.gesture, &Library::gestures); },
                 [&](ExpressionAction& face) { adopt(face.expression, &Library::expressions); },
                 [&](MoodAction& mood) { adopt(mood.expression, &Library::expressions); },
                 [&](SpeechAction& speech) {
                   adopt(speech.face_clip, &Library::clips);
                   adopt(speech.recording, &Library::recordings);
                 },
                 [&](AttitudeAction& attitude) {
                   for (Id<Gesture>& adaptor : attitude.adaptors) adopt(adaptor, &Library::gestures);
                 },
                 []<class Other>(Other&) {
                   static_assert(!Other::traits.names_assets, "its ids must be adopted here");
                 },
             },
             action);
}

void Adoption::adopt(Direction& direction) {
  for (RuleTable& table : direction.tables) {
    for (DialogueRule& rule : table.rules) {
      for (RuleMove& move : rule.moves) {
        adopt(move.gesture, &Library::gestures);
        adopt(move.face, &Library::expressions);
      }
    }
  }
}

std::size_t copy_cues(const Program& from, Program& into) {
  Adoption adoption(from.library, into.library);
  std::size_t count = 0;
  for (std::size_t actor = 0; actor < from.actors.size(); ++actor) {
    for (const Cue& cue : from.actors[actor].cues)
      adoption.adopt(into.actors[actor].cues.emplace_back(cue).action);
    count += from.actors[actor].cues.size();
  }
  return count;
}

}  // namespace troupe
