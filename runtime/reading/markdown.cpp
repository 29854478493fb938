#include "runtime/reading/markdown.h"

#include <md4c.h>
#include <algorithm>
#include <functional>
#include <utility>

#include "runtime/base/text.h"
#include "runtime/reading/characters.h"
#include "runtime/reading/markdown_source.h"

namespace troupe::reading {
namespace {

struct BlockPauses {
  static constexpr Time section = std::chrono::milliseconds(500);  ///< Around a heading, or for a rule.
  static constexpr Time item = std::chrono::milliseconds(300);     ///< Around an item or a row.
  static constexpr Time cell = std::chrono::milliseconds(150);
};

Time pause_around(MD_BLOCKTYPE block) {
  switch (block) {
    case MD_BLOCK_H:
    case MD_BLOCK_HR: return BlockPauses::section;
    case MD_BLOCK_LI:
    case MD_BLOCK_TR: return BlockPauses::item;
    case MD_BLOCK_TH:
    case MD_BLOCK_TD: return BlockPauses::cell;
    default: return {};
  }
}

/// The length of the "<br>" that the text starts with; otherwise 0. Chat models put it in their tables.
std::size_t line_break_length(std::string_view text) {
  if (!text.starts_with('<')) return 0;
  for (const std::string_view tag : {"<br>", "<br/>", "<br />", "</br>"}) {
    if (lower_case(text.substr(0, tag.size())) == tag) return tag.size();
  }
  return 0;
}

bool holds_blank_line(std::string_view gap) {
  int line_ends = 0;
  for (std::size_t at = 0; at < gap.size() && line_ends < 2; ++at) {
    if (gap[at] == '\n' || (gap[at] == '\r' && !gap.substr(at).starts_with("\r\n"))) {
      ++line_ends;
    } else if (!is_space(gap[at]) && gap[at] != '>') {
      line_ends = 0;
    }
  }
  return line_ends == 2;
}

/// Copies the bytes that the parser reports as text. Spaces and pauses wait until a word follows them.
class PlainTextWriter {
 public:
  PlainTextWriter(std::string_view source, const MarkdownSource& prepared)
      : source_(source), prepared_(prepared) {}

  void pass_block_edge(MD_BLOCKTYPE block) {
    space_due_ = true;
    pause_due_ = std::max(pause_due_, pause_around(block));
  }

  void pass_span_edge(MD_SPANTYPE span, int step) {
    if (span == MD_SPAN_EM || span == MD_SPAN_STRONG) emphasis_depth_ += step;
    if (span == MD_SPAN_DEL) struck_depth_ += step;
    if (emphasis_depth_ == 0) emphasis_open_ = false;
  }

  void add_text(MD_TEXTTYPE type, std::string_view piece) {
    if (struck_depth_ > 0) return;
    const std::string_view all = prepared_.text;
    // The parser's own text is only ever white space.
    if (std::less()(piece.data(), all.data()) || !std::less()(piece.data(), all.data() + all.size())) {
      space_due_ = true;
      return;
    }
    const auto offset = static_cast<std::size_t>(piece.data() - all.data());
    for (std::size_t at = offset; at < std::min(all.size(), offset + piece.size()); ++at) {
      if (const std::size_t length = type == MD_TEXT_CODE ? 0 : line_break_length(all.substr(at))) {
        tag_end_ = at + length;
        space_due_ = break_due_ = true;
      }
      if (at < tag_end_) continue;
      const std::size_t origin = prepared_.origins[at];
      if (origin == MarkdownSource::inserted || is_space(source_[origin])) {
        space_due_ = true;
      } else if (origin >= plain_.places.size()) {
        add_byte(origin);
      }
    }
  }

  PlainText finish() {
    plain_.places.resize(source_.size() + 1, plain_.text.size());
    return std::move(plain_);
  }

 private:
  /// Whether punctuation follows the last word so far. Quotes, brackets and emoji may come after it.
  bool ends_in_punctuation() {
    constexpr std::u32string_view closers = U".!?:;,…—。！？：；，、।؟۔։።";
    for (const char32_t code : code_points(std::string_view(plain_.text).substr(scanned_))) {
      if (is_letter(code) || (code >= '0' && code <= '9')) is_punctuated_ = false;
      if (closers.find(code) != std::u32string_view::npos) is_punctuated_ = true;
    }
    scanned_ = plain_.text.size();
    return is_punctuated_;
  }

  void add_byte(std::size_t origin) {
    std::string& text = plain_.text;
    // With no punctuation before a break, the voice would run on.
    const std::size_t passed = std::min(origin, plain_.places.size());
    const bool is_break =
        std::exchange(break_due_, false) || holds_blank_line(source_.substr(passed, origin - passed));
    if (is_break && !ends_in_punctuation()) pause_due_ = std::max(pause_due_, BlockPauses::item);
    const Time pause = std::exchange(pause_due_, Time{});
    if (std::exchange(space_due_, false) && !text.empty()) {
      if (pause > Time{}) plain_.pauses.push_back({text.size(), pause});
      // The space comes from the first white space that was passed, or else from the last markup.
      while (plain_.places.size() < origin) {
        plain_.places.push_back(text.size());
        if (is_space(source_[plain_.places.size() - 1])) break;
      }
      text += ' ';
    }
    plain_.places.resize(origin + 1, text.size());
    if (emphasis_depth_ > 0 && !std::exchange(emphasis_open_, true)) plain_.emphases.push_back({text.size()});
    text += source_[origin];
    if (emphasis_open_) plain_.emphases.back().length = text.size() - plain_.emphases.back().offset;
  }

  std::string_view source_;
  const MarkdownSource& prepared_;
  PlainText plain_;
  bool space_due_ = false;
  Time pause_due_{};
  int emphasis_depth_ = 0;
  bool emphasis_open_ = false;
  int struck_depth_ = 0;
  bool break_due_ = false;
  std::size_t tag_end_ = 0;  ///< Of the last "<br>", which the parser may report in several pieces.
  std::size_t scanned_ = 0;  ///< How much of the text `is_punctuated_` takes in.
  bool is_punctuated_ = false;
};

int on_block_edge(MD_BLOCKTYPE block, void* /*detail*/, void* writer) {
  static_cast<PlainTextWriter*>(writer)->pass_block_edge(block);
  return 0;
}

template <int Step>
int on_span_edge(MD_SPANTYPE span, void* /*detail*/, void* writer) {
  static_cast<PlainTextWriter*>(writer)->pass_span_edge(span, Step);
  return 0;
}

int on_text(MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* writer) {
  static_cast<PlainTextWriter*>(writer)->add_text(type, {text, size});
  return 0;
}

}  // namespace
}  // namespace troupe::reading

namespace troupe {

PlainText read_markdown(std::string_view source) {
  const reading::MarkdownSource prepared = reading::prepare_markdown(source);
  reading::PlainTextWriter writer(source, prepared);
  MD_PARSER parser{};
  parser.flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_TASKLISTS | MD_FLAG_NOINDENTEDCODEBLOCKS |
                 MD_FLAG_NOHTML;
  parser.enter_block = parser.leave_block = reading::on_block_edge;
  parser.enter_span = reading::on_span_edge<1>;
  parser.leave_span = reading::on_span_edge<-1>;
  parser.text = reading::on_text;
  md_parse(prepared.text.data(), static_cast<MD_SIZE>(prepared.text.size()), &parser, &writer);
  return writer.finish();
}

}  // namespace troupe
