#include "compiler/screenplay/fountain.h"

#include <algorithm>
#include <array>

#include "runtime/base/text.h"

namespace troupe::screenplay {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

struct SourceLine {
  Text text;  ///< Trimmed.
  bool is_indented = false;
  bool goes_on = false;  ///< It has nothing but two spaces, which keep a speech together.

  bool is_blank() const { return text.text.empty(); }
};

/// Just past the line end at `at`, which may be of any system.
std::size_t past_line_end(std::string_view text, std::size_t at) {
  return at + (text.substr(at, 2) == "\r\n" ? 2 : 1);
}

/// A note ends before a blank line, or is none.
std::size_t end_of_note(std::string_view text, std::size_t at) {
  for (at += 2; (at = text.find_first_of("[]\r\n", at)) != nowhere; ++at) {
    if (text.substr(at, 2) == "]]") return at + 2;
    if (text.substr(at, 2) == "[[") break;
    if (text[at] != '\r' && text[at] != '\n') continue;
    at = past_line_end(text, at) - 1;
    if (at + 1 < text.size() && (text[at + 1] == '\r' || text[at + 1] == '\n')) break;
  }
  return nowhere;
}

Text text_between(const SourceFile& file, std::size_t from, std::size_t to) {
  Text text{std::string(file.text().substr(from, to - from)), {}, &file};
  for (; from < to; ++from) text.offsets.push_back(from);
  return text.part(0);
}

std::vector<SourceLine> source_lines(const SourceFile& file, std::vector<Text>& notes) {
  const std::string_view text = file.text();
  const std::size_t last_closing = text.rfind("*/");
  std::vector<SourceLine> lines;
  Text line{.file = &file};
  bool has_note = false;
  const auto end_line = [&] {
    SourceLine whole{line.part(0), line.text.starts_with("   ") || line.text.starts_with('\t'),
                     line.text == "  "};
    // A note that stands by itself parts nothing.
    if (!has_note || !whole.is_blank()) lines.push_back(std::move(whole));
    line = {.file = &file};
    has_note = false;
  };
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view pair = text.substr(at, 2);
    if (const std::size_t end = pair == "[[" ? end_of_note(text, at) : nowhere; end != nowhere) {
      if (Text note = text_between(file, at + 2, end - 2); !note.text.empty())
        notes.push_back(std::move(note));
      has_note = true;
      at = end;
    } else if (pair == "/*" && last_closing != nowhere && last_closing >= at + 2) {
      at = text.find("*/", at + 2) + 2;
    } else if (text[at] == '\r' || text[at] == '\n') {
      end_line();
      at = past_line_end(text, at);
    } else {
      line.text += static_cast<unsigned char>(text[at]) < ' ' && text[at] != '\t' ? ' ' : text[at];
      line.offsets.push_back(at++);
    }
  }
  end_line();
  return lines;
}

bool is_heading(std::string_view line) {
  const std::string start = lower_case(line.substr(0, 9));
  return std::ranges::any_of(
      std::array{"int", "ext", "est", "int./ext", "int/ext", "ext./int", "ext/int", "i/e"},
      [&](const std::string& word) {
        return start.starts_with(word + '.') || start.starts_with(word + ' ');
      });
}

bool is_transition(std::string_view line) {
  return is_in_capitals(line) &&
         (line.ends_with("TO:") || line.starts_with("FADE IN") || line.starts_with("FADE OUT") ||
          line.starts_with("FADE TO ") || line.starts_with("CUT TO BLACK"));
}

/// Returns the number of its lines.
std::size_t read_title_page(std::span<const SourceLine> lines, std::map<std::string, Text>& page) {
  const auto colon_of = [](const SourceLine& line) {
    const std::size_t colon = line.text.text.find(':');
    return line.is_indented || colon == 0 || is_transition(line.text.text) ? nowhere : colon;
  };
  constexpr auto keys = std::to_array<std::string_view>(
      {"title", "credit", "author", "authors", "source", "draft date", "date", "contact", "notes",
       "copyright", "revision", "cast", "music", "logo", "language"});
  const auto first = std::ranges::find_if_not(lines, &SourceLine::is_blank);
  const auto last = std::find_if(first, lines.end(), std::mem_fn(&SourceLine::is_blank));
  const auto key_of = [&](const SourceLine& line) {
    return lower_case(trim(std::string_view(line.text.text).substr(0, colon_of(line))));
  };
  if (first == last || colon_of(*first) == nowhere || std::none_of(first, last, [&](const SourceLine& line) {
        return colon_of(line) != nowhere && std::ranges::count(keys, key_of(line)) > 0;
      }))
    return 0;
  std::string key;
  for (const SourceLine& line : std::span(first, last)) {
    const std::size_t colon = colon_of(line);
    if (colon != nowhere) key = key_of(line);
    if (const Text value = line.text.part(colon + 1); !value.text.empty()) page[key].append('\n', value);
  }
  return static_cast<std::size_t>(last - lines.begin());
}

/// Without its number.
Text heading_of_line(const Text& line) {
  const std::size_t opening =
      line.text.ends_with('#') && line.text.size() > 2 ? line.text.rfind('#', line.text.size() - 2) : nowhere;
  return line.part(line.text.starts_with('.') ? 1 : 0, opening);
}

class ParagraphReader {
 public:
  ParagraphReader(std::span<const SourceLine> lines, std::vector<Paragraph>& paragraphs)
      : lines_(lines), paragraphs_(paragraphs) {}

  void run() {
    for (bool follows_blank = true; at_ < lines_.size(); ++at_) {
      if (!lines_[at_].is_blank()) read_line(lines_[at_].text, follows_blank);
      follows_blank = lines_[at_].is_blank() || is_outline(lines_[at_].text.text) ||
                      (!paragraphs_.empty() && paragraphs_.back().kind == Element::heading);
    }
  }

 private:
  static bool is_outline(std::string_view line) { return line.starts_with('#') || line.starts_with('='); }

  void add(Element kind, const Text& text, bool joins = false) {
    if (text.text.empty()) return;
    if (joins && !paragraphs_.empty() && paragraphs_.back().kind == kind)
      return paragraphs_.back().text.append(kind == Element::centred ? '\n' : ' ', text);
    paragraphs_.push_back({kind, text});
  }

  void read_line(const Text& line, bool follows_blank) {
    const std::string& text = line.text;
    const bool has_next = at_ + 1 < lines_.size() && !lines_[at_ + 1].is_blank();
    if (is_outline(text)) return;
    if (text[0] == '!') return add(Element::action, line.part(1), !follows_blank);
    if (text[0] == '~') return add(Element::lyric, line.part(1), !follows_blank);
    if (text[0] == '>' && text.ends_with('<'))
      return add(Element::centred, line.part(1, text.size() - 1), !follows_blank);
    if (text[0] == '>') return add(Element::transition, line.part(1));
    if (follows_blank &&
        (is_heading(text) || (text[0] == '.' && text.size() > 1 && text[1] != '.' && text[1] != ' ')))
      return add(Element::heading, heading_of_line(line));
    if (follows_blank && is_transition(text)) return add(Element::transition, line);
    const std::string_view name = std::string_view(text).substr(0, text.find('('));
    const Text cue = line.part(text[0] == '@' ? 1 : 0, text.size() - (text.ends_with('^') ? 1 : 0));
    if (!has_next || cue.text.empty() || cue.text[0] == '(' ||
        (text[0] != '@' && !(follows_blank && is_in_capitals(name))))
      return add(Element::action, line, !follows_blank);
    paragraphs_.push_back({Element::character, cue, text.ends_with('^')});
    read_speech();
  }

  void read_speech() {
    while (at_ + 1 < lines_.size() && (!lines_[at_ + 1].is_blank() || lines_[at_ + 1].goes_on)) {
      Text line = lines_[++at_].text;
      // A long parenthetical may have been wrapped.
      while (line.text.starts_with('(') && line.text.find(')') == nowhere && at_ + 1 < lines_.size() &&
             lines_[at_ + 1].text.text.ends_with(')'))
        line.append(' ', lines_[++at_].text);
      // One at the start of a line is as little meant to be said as one on a line of its own.
      if (const std::size_t closing = line.text.starts_with('(') ? line.text.find(')') : nowhere;
          closing != nowhere) {
        add(Element::parenthetical, line.part(1, closing));
        line = line.part(closing + 1);
      }
      add(Element::dialogue, line.part(line.text.starts_with('~') ? 1 : 0), true);
    }
  }

  std::span<const SourceLine> lines_;
  std::vector<Paragraph>& paragraphs_;
  std::size_t at_ = 0;
};

}  // namespace

Text Text::part(std::size_t from, std::size_t to) const {
  const std::string_view whole = std::string_view(text).substr(0, to);
  const std::string_view kept = trim(whole.substr(std::min(from, whole.size())));
  if (kept.empty()) return {.file = file};
  const auto first = offsets.begin() + (kept.data() - text.data());
  return {std::string(kept), {first, first + std::ssize(kept)}, file};
}

void Text::append(char between, const Text& more) {
  file = more.file;
  if (!text.empty()) {
    text += between;
    offsets.push_back(offsets.back());
  }
  text += more.text;
  offsets.insert(offsets.end(), more.offsets.begin(), more.offsets.end());
}

Screenplay read_fountain(const SourceFile& file) {
  Screenplay screenplay;
  const std::vector<SourceLine> lines = source_lines(file, screenplay.notes);
  ParagraphReader(std::span(lines).subspan(read_title_page(lines, screenplay.title_page)),
                  screenplay.paragraphs)
      .run();
  return screenplay;
}

PlainText without_emphasis(std::string_view text) {
  PlainText plain;
  std::vector<std::string_view> open;
  const auto is_inside = [&](std::size_t at) { return at < text.size() && !is_space(text[at]); };
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (c != '*' && c != '_') {
      at += c == '\\' && text.substr(at + 1, 1).find_first_of("*_") != nowhere ? 1U : 0U;
      plain.text += text[at++];
      continue;
    }
    const std::string_view marks =
        text.substr(at, std::min<std::size_t>(text.find_first_not_of(c, at) - at, 3));
    const std::size_t after = at + marks.size();
    const bool is_in_word = c == '_' && at > 0 && std::isalnum(static_cast<unsigned char>(text[at - 1])) != 0;
    constexpr std::size_t longest_emphasis = 2000;
    if (!open.empty() && open.back() == marks && is_inside(at - 1)) {
      open.pop_back();
      if (open.empty()) plain.emphases.back().second = plain.text.size();
    } else if (is_inside(after) && !is_in_word &&
               text.substr(after, longest_emphasis).find(marks) != nowhere) {
      if (open.empty()) plain.emphases.emplace_back(plain.text.size(), plain.text.size());
      open.push_back(marks);
    } else {
      plain.text += marks;
    }
    at = after;
  }
  std::erase_if(plain.emphases, [](const auto& range) { return range.first == range.second; });
  return plain;
}

bool is_in_capitals(std::string_view text) {
  const std::u32string characters = code_points_of(text);
  return std::ranges::any_of(characters, [](char32_t each) { return small_letter(each) != each; }) &&
         std::ranges::none_of(characters, [](char32_t each) { return capital_letter(each) != each; });
}

}  // namespace troupe::screenplay
