#include "runtime/formats/schedule_drawing.h"

#include <fmt/core.h>
#include <map>

#include "runtime/base/time_text.h"
#include "runtime/formats/svg_text.h"

namespace troupe {
namespace {

/// In pixels.
struct SchedulePage {
  double left = 150;  ///< For the names of tracks.
  double right = 24;
  double top = 78;
  double row = 22;
  double bar = 18;
  double heading = 24;
  double per_second = 70;
  double narrowest = 900;
  double widest = 8000;
};

constexpr SchedulePage page;

constexpr std::string_view drawing_style = R"svg(<style>
text{font:11px 'DejaVu Sans',Verdana,sans-serif;fill:#1c2430}
.title{font-size:15px;font-weight:bold}.actor{font-size:13px;font-weight:bold}.faint{fill:#667085}
.band{fill:#eef1f5}.grid{stroke:#d5dae2}.rule{stroke:#e8ebf0}
.bar{fill:#d4d9e1;stroke:#46505f;stroke-width:.8}.automatic .bar{stroke:none}
.speech .bar{fill:#9cc7f2}.gesture .bar,.point .bar,.touch .bar{fill:#f9c784}.gaze .bar{fill:#a8dcc0}
.expression .bar{fill:#f3b3cb}.clip .bar,.posture .bar,.attitude .bar{fill:#cdbcee}
.walk .bar,.face .bar,.sit .bar,.stand .bar{fill:#dbe08e}.wait .bar{fill:#f6f7f9}
.cut{fill:none;stroke:#c0392b;stroke-dasharray:3 2}.overridden{fill:url(#hatch)}.stroke{fill:#1c2430}
.waits{fill:none;stroke:#2546b8;stroke-opacity:.75;marker-start:url(#dot);marker-end:url(#arrow)}
</style>
<defs>
<pattern id="hatch" width="5" height="5" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
<rect width="1.8" height="5" fill="#c0392b" fill-opacity=".55"/></pattern>
<marker id="dot" markerWidth="5" markerHeight="5" refX="2.5" refY="2.5"><circle cx="2.5" cy="2.5" r="2.2" fill="#2546b8"/></marker>
<marker id="arrow" markerWidth="6" markerHeight="6" refX="5.5" refY="3" orient="auto"><path d="M0 0 6 3 0 6z" fill="#2546b8"/></marker>
</defs>
)svg";

std::string svg_box(std::string_view style, double x, double y, double width, double height) {
  return fmt::format(R"(<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)", style, x,
                     y, std::max(width, 1.5), height);
}

std::string svg_words(std::string_view style, double x, double baseline, std::string_view text) {
  if (text.empty()) return "";
  return fmt::format(R"(<text class="{}" x="{:.1f}" y="{:.1f}">{}</text>)", style, x, baseline,
                     xml_escaped(text));
}

std::string svg_stroke_mark(double x, double bottom) {
  return fmt::format(R"(<path class="stroke" d="M{:.1f} {:.1f}l3.5 5h-7z"/>)", x, bottom - 4);
}

std::string bar_label(const Cue& cue, const Library& library) {
  const auto* speech = std::get_if<SpeechAction>(&cue.action);
  std::string label = speech != nullptr && speech->request ? speech->request->text : describe(cue, library);
  const auto* gaze = std::get_if<GazeAction>(&cue.action);
  if (gaze != nullptr && !gaze->offset.isZero(0)) label = "away from " + label;
  const bool is_aimed = traits_of(cue.action).label == CueLabel::target;
  if (label.empty() || (is_aimed && cue.reason.director.empty()))
    label = std::string(name_of(cue.action)) + (label.empty() ? "" : " ") + label;
  return cue.id.empty() ? label : cue.id + ": " + label;
}

std::string drawing_key(double y) {
  std::string key;
  double x = 12;
  const auto add = [&](const std::string& sample, std::string_view meaning) {
    key += sample + svg_words("faint", x + 30, y + 10, meaning) + '\n';
    x += 52 + 6 * static_cast<double>(meaning.size());
  };
  add(svg_box("bar", x, y, 24, 12), "written");
  add("<g class=\"automatic\">" + svg_box("bar", x, y, 24, 12) + "</g>", "automatic");
  add(svg_stroke_mark(x + 18, y + 8), "stroke");
  add(svg_box("overridden", x, y, 24, 12), "overridden");
  add(svg_box("cut", x, y, 24, 12), "cut off");
  add(fmt::format(R"(<path class="waits" d="M{:.1f} {:.1f}h24"/>)", x, y + 6),
      "from a moment to what waits for it");
  return key;
}

class ScheduleSheet {
 public:
  ScheduleSheet(const Program& program, const ScheduleNotes& notes)
      : program_(program),
        seconds_(std::max(to_seconds(program.duration), 0.1)),
        span_(std::clamp(seconds_ * page.per_second, page.narrowest, page.widest)) {
    for (const Override& each : notes.overrides) overrides_.emplace(each.loser, &each);
    if (!notes.shots.empty()) add_shots(notes.shots);
    for (std::size_t actor = 0; actor < program.actors.size(); ++actor) add_actor(actor);
    for (const Actor& actor : program.actors) {
      for (const Cue& cue : actor.cues) add_wait(cue);
    }
  }

  std::string svg() const {
    const std::string title = fmt::format("{}: {}", program_.name, format_time(program_.duration));
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:.0f}\" height=\"{1:.0f}\" viewBox=\"0 0 "
        "{0:.0f} {1:.0f}\">\n"
        "<title>{2}</title>\n{3}<rect width=\"100%\" height=\"100%\" "
        "fill=\"white\"/>\n{4}\n{5}{6}{7}</svg>\n",
        width(), y_ + 26, xml_escaped(title), drawing_style, svg_words("title", 12, 24, title),
        drawing_key(35), axis(), body_);
  }

 private:
  double width() const { return page.left + span_ + page.right; }
  double x_of(Time time) const { return page.left + span_ * std::min(to_seconds(time) / seconds_, 1.0); }

  std::string bar(std::string_view style, const Interval& span, double top) const {
    return svg_box(style, x_of(span.start), top, x_of(span.end) - x_of(span.start), page.bar);
  }

  std::string label(std::string_view text, const Interval& span, double top) const {
    return svg_words("label", x_of(span.start) + 4, top + 12.5,
                     fitted_label(text, x_of(span.end) - x_of(span.start) - 5));
  }

  std::string axis() const {
    constexpr auto steps = std::to_array<double>({0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800});
    const double step = *std::lower_bound(steps.begin(), steps.end() - 1, 55 * seconds_ / span_);
    std::string marks;
    for (int i = 0; i * step <= seconds_; ++i) {
      const double x = x_of(from_seconds(i * step));
      const std::string text = fmt::format("{:g}s", i * step);
      marks += fmt::format("<path class=\"grid\" d=\"M{:.1f} {:.1f}V{:.1f}\"/>{}{}\n", x, page.top - 4,
                           y_ + 4, svg_words("faint", x - 7, page.top - 8, text),
                           svg_words("faint", x - 7, y_ + 17, text));
    }
    return marks;
  }

  void add_shots(const std::vector<NamedSpan>& shots) {
    body_ += svg_words("actor", 12, y_ + 15, "camera");
    for (const auto& [span, name] : shots) {
      body_ += fmt::format("<g class=\"shot\"><title>{}</title>{}{}</g>\n", xml_escaped(name),
                           bar("bar", span, y_ + 2), label(name, span, y_ + 2));
    }
    y_ += page.row + 4;
  }

  void add_actor(std::size_t index) {
    const Actor& actor = program_.actors[index];
    body_ +=
        svg_box("band", 0, y_, width(), page.heading - 2) + svg_words("actor", 12, y_ + 16, actor.id) + '\n';
    y_ += page.heading;
    // The author's tracks come first, in their order.
    std::map<std::string, std::size_t> places;
    std::vector<std::vector<const Cue*>> tracks;
    for (const Cue& cue : actor.cues) {
      // Directors plan a little past the end, and no frame shows that.
      if (!cue.reason.director.empty() && cue.start >= program_.duration) continue;
      const std::size_t place = places.emplace(cue.track, tracks.size()).first->second;
      tracks.resize(places.size());
      tracks[place].push_back(&cue);
      by_track_[{index, cue.track_number}].push_back(&cue);
    }
    for (std::vector<const Cue*>& track : tracks) add_track(track);
    y_ += 4;
  }

  /// Cues that overlap go on rows of their own.
  void add_track(std::vector<const Cue*>& cues) {
    std::ranges::stable_sort(cues, {}, &Cue::start);
    const std::string& name = cues.front()->track;
    body_ += svg_words("faint", 22, y_ + 15, fitted_label(name.empty() ? "(no name)" : name, page.left - 28));
    std::vector<Time> free_from;
    for (const Cue* cue : cues) {
      const auto row = static_cast<std::size_t>(
          std::ranges::find_if(free_from, [&](Time time) { return time <= cue->start; }) - free_from.begin());
      if (row == free_from.size()) free_from.emplace_back();
      free_from[row] = std::max(cue->end, time_of(*cue, Point::end));
      add_cue(*cue, tops_[cue] = y_ + 2 + page.row * static_cast<double>(row));
    }
    y_ += page.row * static_cast<double>(free_from.size());
    body_ += fmt::format("<path class=\"rule\" d=\"M12 {:.1f}H{:.1f}\"/>\n", y_, width() - page.right);
  }

  void add_cue(const Cue& cue, double top) {
    const Interval span{cue.start, cue.end};
    const std::string name = bar_label(cue, program_.library);
    const Reason& reason = cue.reason;
    std::string story = fmt::format("{}\n{} from {} to {}, priority {:g}\n{}", name, name_of(cue.action),
                                    format_time(cue.start), format_time(cue.end), cue.priority,
                                    reason.director.empty()
                                        ? fmt::format("{}:{}", reason.file.filename().string(), reason.line)
                                        : fmt::format("{}: {}", reason.director, reason.rule));
    std::string shapes = bar("bar", span, top);
    if (is_cut(cue) && (reason.director.empty() || cue.end < program_.duration))
      shapes += bar("cut", {cue.end, time_of(cue, Point::end)}, top);
    for (auto [each, last] = overrides_.equal_range(&cue); each != last; ++each) {
      const Override& lost = *each->second;
      if (lost.span.start >= program_.duration) continue;
      // Automatic cues give way to each other all the time, so a strip will do.
      const double height = lost.winner->reason.director.empty() ? page.bar : page.bar / 4;
      const double left = x_of(lost.span.start);
      shapes += svg_box("overridden", left, top + page.bar - height, x_of(lost.span.end) - left, height);
      story += fmt::format("\noverridden by {} (priority {:g})", bar_label(*lost.winner, program_.library),
                           lost.winner->priority);
    }
    if (traits_of(cue.action).has_stroke &&
        time_of(cue, Point::stroke) <= std::min(cue.end, program_.duration))
      shapes += svg_stroke_mark(x_of(time_of(cue, Point::stroke)), top + page.bar);
    body_ += fmt::format("<g class=\"{}{}\"><title>{}</title>{}{}</g>\n", name_of(cue.action),
                         reason.director.empty() ? "" : " automatic", xml_escaped(story), shapes,
                         label(name, span, top));
  }

  /// Of the anchor's track, the cue that holds its moment, or else the nearest.
  const Cue* awaited_by(const Cue& cue) const {
    const Anchor& anchor = *cue.anchor;
    const auto track = by_track_.find({anchor.actor.index, anchor.track_number});
    if (track == by_track_.end()) return nullptr;
    const auto distance = [&](const Cue* other) {
      return other == &cue ? Time::max()
                           : std::max({other->start - anchor.time, anchor.time - other->end, Time()});
    };
    const Cue* nearest = std::ranges::min(track->second, {}, distance);
    return nearest == &cue ? nullptr : nearest;
  }

  void add_wait(const Cue& cue) {
    const Cue* awaited = cue.anchor && tops_.contains(&cue) ? awaited_by(cue) : nullptr;
    if (awaited == nullptr) return;
    const double from = x_of(cue.anchor->time);
    const double to = x_of(time_of(cue, cue.anchor->own));
    const double drop = tops_.at(&cue) - tops_.at(awaited);
    const double start = tops_.at(awaited) + (drop == 0 ? page.bar / 2 : drop > 0 ? page.bar : 0);
    const double end = tops_.at(&cue) + (drop == 0 ? page.bar / 2 : drop > 0 ? 0 : page.bar);
    const double bend = (start + end) / 2;
    // Along a row, a cue that follows at once still gets an arrow that points onward.
    const double first = drop == 0 && std::abs(to - from) < 6 ? to - 6 : from;
    body_ += fmt::format(
        "<path class=\"waits\" d=\"M{0:.1f} {1:.1f}C{0:.1f} {2:.1f} {3:.1f} {2:.1f} {4:.1f} {5:.1f}\">"
        "<title>{6}</title></path>\n",
        first, start, bend, drop == 0 ? first : to, to, end,
        xml_escaped(fmt::format("the {} of {} waits for {} at {}", point_names[cue.anchor->own],
                                bar_label(cue, program_.library), bar_label(*awaited, program_.library),
                                format_time(cue.anchor->time))));
  }

  const Program& program_;
  double seconds_;
  double span_;  ///< Of the whole performance, in pixels.
  double y_ = page.top;
  std::string body_;
  std::multimap<const Cue*, const Override*> overrides_;
  std::map<const Cue*, double> tops_;
  std::map<std::pair<std::size_t, int>, std::vector<const Cue*>> by_track_;
};

}  // namespace

std::string schedule_drawing(const Program& program, const ScheduleNotes& notes) {
  return ScheduleSheet(program, notes).svg();
}

}  // namespace troupe
