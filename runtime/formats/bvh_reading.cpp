#include "runtime/formats/bvh_reading.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/curves.h"
#include "runtime/base/limits.h"
#include "runtime/formats/typed_values.h"

namespace troupe {
namespace {

struct BvhChannel {
  NodeIndex node;
  bool turns;
  Eigen::Index axis;
};

struct BvhTable {
  std::vector<std::optional<NodeIndex>> parents;
  std::vector<Vector3> offsets;
  std::vector<BvhChannel> channels;
  std::vector<float> values;  ///< A row for each frame.

  /// Some programs leave every offset at zero, and give the bones' lengths in position channels alone.
  void fill_in_offsets() {
    const std::vector<Vector3> written = offsets;
    for (std::size_t i = 0; i < channels.size(); ++i) {
      const auto& [node, turns, axis] = channels[i];
      if (!turns && parents[node] && written[node].isZero(0)) offsets[node][axis] = values[i];
    }
  }

  /// An empty row gives the rest pose. A position channel stands in place of the joint's offset.
  void pose(std::span<const float> row, NodeFrames& frames) const {
    frames.clear();
    for (const Vector3& offset : offsets) frames.push_back({offset, Rotation::Identity()});
    for (std::size_t i = 0; i < row.size(); ++i) {
      const auto& [node, turns, axis] = channels[i];
      if (turns) {
        frames[node].rotation *= turn_about(Vector3::Unit(axis), radians(row[i]));
      } else {
        frames[node].position[axis] = row[i];
      }
    }
    for (NodeIndex node = 0; node < frames.size(); ++node) {
      if (!parents[node]) continue;
      const JointFrame& parent = frames[*parents[node]];
      frames[node] = {parent.position + parent.rotation * frames[node].position,
                      parent.rotation * frames[node].rotation};
    }
  }
};

/// Frame times are written to a few digits, so a rate within that of a usual one is that one.
FrameRate rate_for(double frame_time) {
  const double rate = 1 / frame_time;
  for (const double usual : {23.976, 29.97, 59.94, 119.88}) {
    if (std::abs(rate / usual - 1) < 2e-4) return FrameRate(usual);
  }
  return FrameRate(std::abs(rate / std::round(rate) - 1) < 5e-3 ? std::round(rate) : rate);
}

class BvhParser {
 public:
  explicit BvhParser(std::string_view text) : lines_(text) {}

  Result<BvhReading> parse() {
    expect("hierarchy");
    expect("root");
    read_joint(std::nullopt, false, 1);
    if (lower_case(peek()) == "root") fail("a second skeleton starts here, and a clip holds one");
    expect("motion");
    read_header();
    count_rows();
    read_rows();
    if (error_) return *error_;
    if (const std::optional<Error>& comma = typed_.warning())
      reading_.warnings.push_back({ClipWarning::Kind::content, comma->line, comma->message});
    find_spins();
    table_->fill_in_offsets();
    table_->pose({}, reading_.motion.rig.rest);
    reading_.motion.frame_at = [table = table_](std::size_t frame, NodeFrames& frames) {
      table->pose(std::span(table->values).subspan(frame * table->channels.size(), table->channels.size()),
                  frames);
    };
    return std::move(reading_);
  }

 private:
  void fail(std::string message) {
    if (!error_) error_ = error_at(std::max(line_, 1), std::move(message));
  }

  bool next_line() {
    const std::optional<TextLine> line = lines_.next();
    if (!line || error_) return false;
    line_ = line->number;
    if (const Result<> fits = check_line_length(*line); !fits) {
      error_ = fits.error();
      return false;
    }
    words_ = split_values(line->text);
    next_word_ = 0;
    return true;
  }

  /// Empty at the end of the text, and after an error.
  std::string_view peek() {
    while (next_word_ == words_.size()) {
      if (!next_line()) return "";
    }
    return error_ ? "" : words_[next_word_];
  }

  std::string_view take() {
    const std::string_view word = peek();
    if (!word.empty()) ++next_word_;
    return word;
  }

  void unexpected(std::string_view word, std::string_view wanted) {
    fail(word.empty() ? fmt::format("the file ends where {} is expected; it may be cut short", wanted)
                      : fmt::format("'{}' stands where {} is expected", excerpt(word), wanted));
  }

  void expect(std::string_view keyword) {
    const std::string_view word = take();
    std::string plain = lower_case(word);
    if (plain.ends_with(':')) plain.pop_back();
    if (plain != keyword) unexpected(word, fmt::format("'{}'", keyword));
    if (next_word_ < words_.size() && words_[next_word_] == ":") ++next_word_;
  }

  double number() {
    const std::string_view word = take();
    const std::optional<double> value = typed_.read(word, line_);
    if (!value || std::abs(*value) > 1e9) unexpected(word, "a number");
    return error_ ? 0 : *value;
  }

  /// The rest of the line, since names may hold spaces.
  std::string name() {
    std::string text;
    while (next_word_ < words_.size() && words_[next_word_] != "{")
      text += (text.empty() ? "" : " ") + std::string(words_[next_word_++]);
    if (text.ends_with('{')) {
      text.pop_back();
      words_[--next_word_] = "{";
    }
    return text;
  }

  void read_channels(NodeIndex node) {
    const double count = number();
    if (count < 0 || count > 6 || count != std::floor(count)) fail("a joint has from 0 to 6 channels");
    for (int i = 0; i < count && !error_; ++i) {
      const std::string_view word = take();
      const std::string kind = lower_case(word.substr(std::min<std::size_t>(1, word.size())));
      const std::size_t axis = std::string_view("xyz").find(lower_case(word.substr(0, 1)));
      if (axis > 2 || (kind != "rotation" && kind != "position"))
        unexpected(word, "a channel such as Xrotation");
      table_->channels.push_back({node, kind == "rotation", static_cast<Eigen::Index>(axis)});
    }
  }

  void read_joint(std::optional<NodeIndex> parent, bool is_tip, std::size_t depth) {
    std::vector<RigNode>& nodes = reading_.motion.rig.nodes;
    const NodeIndex node = nodes.size();
    if (depth > limits::nesting) return fail("joints are nested past the limit of 64 deep");
    if (node >= Rig::most_nodes) return fail("the skeleton is past the limit of 10,000 joints");
    const std::string given = name();
    nodes.push_back({is_tip ? "" : given, parent, is_tip ? NodeKind::tip : NodeKind::plain});
    table_->parents.push_back(parent);
    expect("{");
    expect("offset");
    for (float& coordinate : table_->offsets.emplace_back()) coordinate = static_cast<float>(number());
    for (std::string_view word = take(); word != "}" && !error_; word = take()) {
      const std::string keyword = lower_case(word);
      if (keyword == "channels") {
        read_channels(node);
      } else if (keyword == "joint" || keyword == "end") {
        read_joint(node, keyword == "end", depth + 1);
      } else {
        unexpected(word, "CHANNELS, JOINT, End Site or '}'");
      }
    }
  }

  void read_header() {
    expect("frames");
    declared_frames_ = number();
    declared_line_ = line_;
    expect("frame");
    expect("time");
    const double frame_time = number();
    if (!(frame_time < 1.001 / limits::lowest_frame_rate && frame_time > 0.99 / limits::highest_frame_rate))
      return fail(
          fmt::format("a frame time of {:g} s is outside the rates of 1 to 240 frames/s", frame_time));
    reading_.motion.rate = rate_for(frame_time);
  }

  /// Before any row is read, since a file that is too long would take seconds.
  void count_rows() {
    const auto in_a_day = static_cast<std::size_t>(reading_.motion.rate.frames_in(limits::performance));
    DataLines ahead = lines_;
    for (std::size_t rows = 1; const std::optional<TextLine> line = ahead.next(); ++rows) {
      if (rows <= std::min(in_a_day, RigMotion::most_frames)) continue;
      line_ = line->number;
      return fail(
          fmt::format("the clip is past the limit of {}", rows > in_a_day ? "24 hours" : "432,000 frames"));
    }
  }

  void read_rows() {
    const std::size_t width = table_->channels.size();
    std::size_t& frames = reading_.motion.frames;
    for (; !peek().empty(); ++frames) {
      if (words_.size() - next_word_ != width) {
        const std::size_t values = words_.size() - next_word_;
        const bool is_cut = values < width && !DataLines(lines_).next();
        return fail(fmt::format("this frame has {} values, and the skeleton has {} channels{}", values, width,
                                is_cut ? "; the file may be cut short" : ""));
      }
      for (std::size_t i = 0; i < width; ++i) table_->values.push_back(static_cast<float>(number()));
    }
    if (frames == 0) return fail("the file has no frames");
    if (static_cast<double>(frames) == declared_frames_) return;
    reading_.warnings.push_back(
        {ClipWarning::Kind::frame_count, declared_line_,
         fmt::format("the header counts {:g} frames, but the file has {}; all are played", declared_frames_,
                     frames)});
  }

  /// A heading that jumps has mostly wrapped. One that leaves ±180° no faster than a dancer has turned.
  void find_spins() {
    const std::vector<BvhChannel>& channels = table_->channels;
    const auto heading =
        std::ranges::find_if(channels, [](const BvhChannel& each) { return each.turns && each.axis == 1; });
    RigMotion& motion = reading_.motion;
    if (heading == channels.end() || heading->node != 0) return;
    const auto at = [&](std::size_t frame) {
      return table_->values[frame * channels.size() + static_cast<std::size_t>(heading - channels.begin())];
    };
    motion.spins.assign(motion.frames, 0);
    for (std::size_t frame = 1; frame < motion.frames; ++frame) {
      const float change = at(frame) - at(frame - 1);
      const bool could_wrap = std::max(std::abs(at(frame)), std::abs(at(frame - 1))) <= 180;
      if (std::abs(change) >= 180 && (!could_wrap || std::abs(change) == 180) &&
          std::abs(change) * motion.rate.per_second() <= 720)
        motion.spins[frame] = radians(change);
    }
  }

  DataLines lines_;
  TypedNumbers typed_;
  int line_ = 0;
  std::vector<std::string_view> words_;
  std::size_t next_word_ = 0;
  std::optional<Error> error_;
  double declared_frames_ = 0;
  int declared_line_ = 0;
  std::shared_ptr<BvhTable> table_ = std::make_shared<BvhTable>();
  BvhReading reading_;
};

}  // namespace

Result<BvhReading> read_bvh(std::string_view text) { return BvhParser(text).parse(); }

}  // namespace troupe
