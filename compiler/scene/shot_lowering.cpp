#include "compiler/scene/shot_lowering.h"

#include <fmt/core.h>
#include <set>

#include "compiler/scene/address_checks.h"
#include "compiler/xml/listed_words.h"
#include "runtime/base/image_size.h"
#include "runtime/base/text.h"
#include "runtime/base/time_text.h"
#include "runtime/camera/slide_camera.h"
#include "runtime/motion/travel.h"
#include "runtime/program/cast.h"
#include "runtime/program/shots.h"

namespace troupe {
namespace {

/// The shots while their times are being settled.
struct ShotDrafts {
  Shots shots;
  std::vector<Span> spans;
  std::set<std::size_t> followers;  ///< Those that start when the one before them ends.
  std::set<std::size_t> unplaced;   ///< Those that start with the scene, since nothing says when.
};

ShotKind kind_of_shot(const XmlElement& element) {
  const ShotKind usual = element.value("from") != nullptr   ? ShotKind::free
                         : element.value("over") != nullptr ? ShotKind::over_shoulder
                         : element.value("on") != nullptr   ? ShotKind::medium
                                                            : ShotKind::wide;
  return find_name(shot_names, element.text_or("kind")).value_or(usual);
}

void refuse_unused_attributes(const XmlElement& element, ShotKind kind, Diagnostics& diagnostics) {
  const bool is_free = kind == ShotKind::free;
  const bool is_framed = kind < ShotKind::free;
  for (const auto& [name, applies] : {std::pair("from", is_free),
                                      {"look", is_free},
                                      {"fov", is_free},
                                      {"over", kind == ShotKind::over_shoulder},
                                      {"orbit", is_framed},
                                      {"on", is_framed},
                                      {"zoom", is_framed || is_free}}) {
    const XmlValue* value = element.value(name);
    if (value == nullptr || applies) continue;
    Diagnostic& diagnostic =
        diagnostics.report(Code::conflicting_values, value->span,
                           fmt::format("a shot of kind '{}' takes no '{}'", shot_names[kind], name));
    if (is_free && value == element.value("on")) diagnostic.hint("a free camera is aimed with look=\"...\"");
  }
}

/// A framed shot keeps the one prop or place that it is on in `look`.
void read_subject(const XmlValue& name, Shot& shot, Lowering& lowering) {
  const auto named = lowering.names.find(name.text);
  if (named == lowering.names.end()) {
    std::vector<std::string> known;
    known.reserve(lowering.names.size());
    for (const auto& entry : lowering.names) known.push_back(entry.first);
    lowering.unknown_names.report(Code::unknown_actor, name,
                                  fmt::format("there is no actor, prop or place '{}'", excerpt(name.text)),
                                  known, lowering.diagnostics);
  } else if (const std::optional<Id<Actor>> actor = named->second.actor) {
    if (std::ranges::find(shot.on, *actor) == shot.on.end()) shot.on.push_back(*actor);
  } else if (shot.kind == ShotKind::over_shoulder) {
    lowering.diagnostics
        .report(Code::conflicting_values, name.span,
                fmt::format("a shot over a shoulder is on an actor, and '{}' is not one", name.text))
        .hint(fmt::format(R"(to show it with an actor, write <Shot on="{} {}"/>)",
                          lowering.draft.program.actors.front().id, name.text));
  } else if (shot.look && shot.look->name != name.text) {
    lowering.diagnostics
        .report(Code::conflicting_values, name.span,
                fmt::format("a shot can be on one prop or place, and this one is already on '{}'",
                            shot.look->name))
        .hint(R"(to show more, aim the camera with from="X Y Z" and look="X Y Z")");
  } else {
    shot.look = named->second;
  }
}

void read_subjects(const XmlElement& element, Shot& shot, Lowering& lowering) {
  const XmlValue* on = element.value("on");
  for (const XmlValue& name : listed_words(on)) read_subject(name, shot, lowering);
  const XmlValue* over = element.value("over");
  if (over != nullptr) shot.over = lowering.find_actor(*over);
  if (shot.kind != ShotKind::over_shoulder || on == nullptr) return;
  if (shot.on.size() > 1) {
    lowering.diagnostics.report(Code::conflicting_values, on->span, "this kind of shot is on one actor")
        .hint("name the actor who is seen from behind with over=\"...\"");
  } else if (over != nullptr && shot.over && !shot.on.empty() && shot.over == shot.on.front()) {
    lowering.diagnostics.report(Code::conflicting_values, over->span,
                                fmt::format("the shot is both on '{0}' and over '{0}'", over->text));
  }
}

void read_free_camera(const XmlElement& element, Shot& shot, Lowering& lowering) {
  const auto read = [&](const XmlValue& value) -> std::optional<Target> {
    if (const auto named = lowering.names.find(value.text); named != lowering.names.end())
      return named->second;
    Target target;
    if (!lowering.read_target(value, target)) return std::nullopt;
    if (target.point) return target;
    lowering.diagnostics.report(Code::unknown_target, value.span, "the camera cannot be its own target");
    return std::nullopt;
  };
  const XmlValue* from = element.value("from");
  const XmlValue* look = element.value("look");
  if (look != nullptr) shot.look = read(*look);
  if (const XmlValue* fov = element.value("fov"))
    shot.field_of_view = radians(static_cast<float>(fov->number()));
  if (from == nullptr) {
    if (element.faulty) return;
    lowering.diagnostics.report(Code::missing_attribute, element.name_span,
                                "a free shot needs a 'from', such as from=\"0 1.5 4\"");
    return;
  }
  const std::optional<Target> stand = read(*from);
  if (stand && stand->actor) {
    lowering.diagnostics.report(Code::bad_value, from->span, "'from' is X, Y and Z in metres, not an actor")
        .hint("for an actor's view, write kind=\"over-the-shoulder\" and over=\"...\"");
  } else if (stand) {
    shot.from = stand->point;
  }
  if (look != nullptr && shot.from && shot.look && !shot.look->actor &&
      (*shot.look->point - *shot.from).norm() < 0.01F)
    lowering.diagnostics.report(Code::conflicting_values, look->span, "the camera looks at where it stands");
}

Shot shot_from(const XmlElement& element, Lowering& lowering) {
  Shot shot{.kind = kind_of_shot(element)};
  refuse_unused_attributes(element, shot.kind, lowering.diagnostics);
  read_subjects(element, shot, lowering);
  if (shot.kind == ShotKind::free) read_free_camera(element, shot, lowering);
  if (const XmlValue* orbit = element.value("orbit"))
    shot.orbit = radians(static_cast<float>(orbit->number()));
  shot.move = element.time("move").value_or(Time());
  shot.zoom = element.number_or("zoom", 1);
  const bool needs_two = shot.kind == ShotKind::two_shot || shot.kind == ShotKind::over_shoulder;
  if (needs_two && !shot.look && cast_of(lowering.draft.program).size() < 2) {
    lowering.diagnostics
        .report(Code::unseen_shot, element.name_span,
                fmt::format("a shot of kind '{}' needs two actors, and the scene has {}",
                            shot_names[shot.kind], cast_of(lowering.draft.program).empty() ? "none" : "one"))
        .hint("a medium shot is shown in its place");
  }
  return shot;
}

/// Each `<Show>` that has a layout begins a shot, and the next that has none hands the camera back.
void add_slide_shots(const XmlElement& scene, const std::shared_ptr<ShotDrafts>& drafts, Lowering& lowering) {
  const Program& program = lowering.draft.program;
  bool is_on_slide = false;
  for (const XmlElement& show : scene.children_named("Show")) {
    const Prop* screen = prop_named(program.scenery.get(), show.text_or("on"));
    const SlideLayout layout =
        find_name(slide_layout_names, show.text_or("layout")).value_or(SlideLayout::room);
    if (screen == nullptr || !screen->page || (layout == SlideLayout::room && !is_on_slide)) continue;
    is_on_slide = layout != SlideLayout::room;
    Shot shot{.kind = is_on_slide ? ShotKind::free : ShotKind::automatic, .layout = layout};
    if (is_on_slide) {
      std::optional<Vector3> nearest;
      for (const Id<Actor> id : cast_of(program)) {
        const Actor& actor = program.actors[id.index];
        const Vector3 eyes(actor.start.position.x(),
                           skeleton_of(actor, lowering.assets.library()).centre[Joint::l_eyeball_joint].y(),
                           actor.start.position.y());
        if (!nearest || (eyes - screen->position).norm() < (*nearest - screen->position).norm())
          nearest = eyes;
      }
      const Camera camera = slide_camera(*screen, nearest, aspect_of({}));
      shot.from = camera.eye;
      shot.look = Target{camera.target, std::nullopt, screen->id};
      shot.field_of_view = camera.field_of_view;
    }
    if (const XmlValue* start = show.value("start"))
      lowering.add_moment(
          *start, [drafts, i = drafts->spans.size()](Time time) { drafts->shots.list[i].start = time; });
    drafts->shots.list.push_back(shot);
    drafts->spans.push_back(show.name_span);
  }
}

/// Shots with no times all start together, which is one mistake however many of them it hides.
void warn_of_untimed_shots(const ShotDrafts& drafts, std::span<const std::size_t> hidden,
                           const Program& program, Diagnostics& diagnostics) {
  std::string example = "3s";
  Time earliest = Time::max();
  for (const Actor& actor : program.actors) {
    for (const Cue& cue : actor.cues) {
      if (cue.id.empty() || cue.end >= earliest) continue;
      earliest = cue.end;
      example = cue.id + ".end";
    }
  }
  const std::string subject = hidden.size() == 1
                                  ? std::string("this shot is")
                                  : fmt::format("this shot and {} more are", hidden.size() - 1);
  diagnostics
      .report(Code::unseen_shot, drafts.spans[hidden.front()],
              subject + " never seen: shots with no times all start at 0, and hide one another")
      .hint(fmt::format(R"(give each shot but the last an end, such as end="{}"; the next one starts there)",
                        example));
}

void warn_of_absent_subjects(const ShotDrafts& drafts, const Program& program, Diagnostics& diagnostics) {
  const std::vector<ShotRun> runs = runs_of(drafts.shots, program.duration);
  std::map<Id<Actor>, GroundTrack> grounds;
  std::map<std::pair<std::size_t, Id<Actor>>, bool> is_there;  // By shot and subject.
  for (const auto& [span, shot] : runs) {
    for (const Id<Actor> actor :
         shot ? std::span(drafts.shots.list[*shot].on) : std::span<const Id<Actor>>()) {
      const auto [ground, is_new] = grounds.try_emplace(actor);
      if (is_new) ground->second = plan_travel(program.actors[actor.index], program.library).ground;
      is_there[{*shot, actor}] |= ground->second.is_present_at(span.start) ||
                                  ground->second.next_presence_change(span.start) < span.end;
    }
  }
  for (const auto& [subject, is_seen] : is_there) {
    if (is_seen) continue;
    diagnostics
        .report(Code::unseen_shot, drafts.spans[subject.first],
                fmt::format("'{}' is not present during this shot", program.actors[subject.second.index].id))
        .hint("it shows those who are; to show an entrance, let the shot last until then");
  }
}

void warn_of_unseen_shots(const ShotDrafts& drafts, const Program& program, Diagnostics& diagnostics) {
  const Time duration = program.duration;
  const std::vector<Shot>& shots = drafts.shots.list;
  const std::vector<ShotRun> runs = runs_of(drafts.shots, duration);
  std::vector<bool> seen(shots.size());
  for (const ShotRun& run : runs) {
    if (run.shot) seen[*run.shot] = true;
  }
  std::vector<std::size_t> untimed;
  for (std::size_t i = 0; i < shots.size(); ++i) {
    if (seen[i]) continue;
    if (drafts.unplaced.contains(i) && !shots[i].end) {
      untimed.push_back(i);
      continue;
    }
    const auto warn = [&](std::string_view why) -> Diagnostic& {
      return diagnostics.report(Code::unseen_shot, drafts.spans[i],
                                fmt::format("this shot is never seen: {}", why));
    };
    const Time start = shots[i].start;
    if (shots[i].end && *shots[i].end <= start) {
      warn(fmt::format("it starts at {} and ends at {}", format_time(start), format_time(*shots[i].end)));
    } else if (start >= duration) {
      warn(fmt::format("it starts at {}, and the scene ends at {}", format_time(start),
                       format_time(duration)));
    } else {
      const auto run = std::ranges::upper_bound(runs, start, {}, [](const ShotRun& r) { return r.span.end; });
      warn("other shots cover it from start to end")
          .note(drafts.spans[run->shot.value_or(i)], "this one is seen when it starts");
    }
  }
  if (!untimed.empty()) warn_of_untimed_shots(drafts, untimed, program, diagnostics);
}

}  // namespace

void lower_shots(const XmlElement& scene, Lowering& lowering) {
  const auto drafts = std::make_shared<ShotDrafts>();
  lowering.draft.program.shots = {drafts, &drafts->shots};
  const XmlValue* earlier_end = nullptr;
  for (const XmlElement& element : scene.children_named("Shot")) {
    const std::size_t i = drafts->spans.size();
    const XmlValue* start = element.value("start");
    const XmlValue* end = element.value("end");
    const bool follows =
        (start == nullptr || lower_case(start->text) == "autoafter") && earlier_end != nullptr;
    if (follows) start = nullptr;
    drafts->shots.list.push_back(shot_from(element, lowering));
    drafts->spans.push_back(element.name_span);
    if (follows) drafts->followers.insert(i);
    if (!follows && start == nullptr) drafts->unplaced.insert(i);
    if (start != nullptr) {
      lowering.add_moment(*start, [drafts, i](Time time) { drafts->shots.list[i].start = time; });
    }
    if (end != nullptr) {
      lowering.add_moment(*end, [drafts, i](Time time) {
        drafts->shots.list[i].end = time;
        if (drafts->followers.contains(i + 1)) drafts->shots.list[i + 1].start = time;
      });
    }
    earlier_end = end;
  }
  add_slide_shots(scene, drafts, lowering);
  if (lowering.options.estimated_speech) return;
  lowering.draft.reviews.emplace_back([drafts, &diagnostics = lowering.diagnostics](const Program& program) {
    if (diagnostics.error_count() > 0) return;
    warn_of_unseen_shots(*drafts, program, diagnostics);
    warn_of_absent_subjects(*drafts, program, diagnostics);
  });
  review_addresses(lowering);
}

}  // namespace troupe
