#include <fmt/core.h>

#include "compiler/demeanour/terms.h"
#include "runtime/base/text.h"

namespace troupe::demeanour {
namespace {

using rule_text::Node;

constexpr std::size_t most_outputs = 200;
constexpr std::size_t most_commands = 500;

/// Such as `posture lean_in`, or `gaze`.
std::string title_of(const Node& output) {
  const Node* name = output.part("name");
  return output.parts.front().name().text + (name != nullptr ? " " + name->name().text : "");
}

class NetworkLowering {
 public:
  NetworkLowering(const rule_text::RuleFiles& files, bool is_alone, const FrontEnd& front_end)
      : draft{.adjective_names = {"adjective", files.losses(), front_end.diagnostics},
              .situation_names = {"situation", files.losses(), front_end.diagnostics}},
        is_alone_(is_alone),
        assets_(front_end.assets),
        diagnostics_(front_end.diagnostics),
        terms_(files, draft.network, diagnostics_),
        outputs_("output", files.losses(), diagnostics_),
        postures_("posture output", files.losses(), diagnostics_) {
    std::map<std::string, const SourceFile*> last_files;
    for (const Node& line : files.files() | std::views::join) {
      if (line.kind != "output") continue;
      last_files[title_of(line)] = line.span.file;
      first_files_.try_emplace(title_of(line), line.span.file);
    }
    for (const Node& line : files.files() | std::views::join) {
      if (line.kind == "output" && last_files[title_of(line)] == line.span.file) read_output(line);
    }
    // A profile may use an adjective that comes after it.
    for (const bool reads_adjectives : {true, false}) {
      for (const std::vector<Node>& lines : files.files()) read_blocks(lines, reads_adjectives);
    }
  }

  NetworkDraft draft;

 private:
  std::optional<Id<Signal>> signal_of(const Node& line) {
    const XmlValue name = line.part("name")->text();
    SearchPath folders = {line.span.file->path().parent_path()};
    const auto replaced = line.kind == "output" ? first_files_.find(title_of(line)) : first_files_.end();
    if (replaced != first_files_.end() && replaced->second != line.span.file)
      folders.push_back(replaced->second->path().parent_path());
    Signal signal{line.has("face")      ? OutputKind::face
                  : line.has("posture") ? OutputKind::posture
                                        : OutputKind::gesture};
    if (signal.kind == OutputKind::face) {
      signal.face = assets_.expression(name, folders);
    } else {
      signal.gesture = assets_.gesture(name, folders);
    }
    return signal.face || signal.gesture ? std::optional(draft.signals.add(signal)) : std::nullopt;
  }

  bool places_hands(const Output& output) {
    if (output.kind != OutputKind::posture || !output.signal) return false;
    const KeyPose& key = assets_.library().gestures[*draft.signals[*output.signal].gesture].stroke.back();
    return key.main_hand || key.other_hand;
  }

  void forbid_together(Id<Output> one, Id<Output> other) {
    Table<Output>& outputs = draft.network.outputs;
    if (one == other || std::ranges::count(outputs[one].clashes, other) > 0) return;
    outputs[one].clashes.push_back(other);
    outputs[other].clashes.push_back(one);
  }

  void read_output(const Node& line) {
    const Node* name = line.part("name");
    const std::string keyword = line.parts.front().name().text;
    Output output{*find_name(output_kind_names, keyword), name != nullptr ? name->name().text : keyword};
    if (draft.network.outputs.size() == most_outputs) {
      diagnostics_.report(Code::limit_exceeded, line.span, "the network is past the limit of 200 outputs");
      return;
    }
    if (!outputs_.declare({title_of(line), line.span})) return;
    output.term = terms_.add_output(*line.part("sum"), name != nullptr);
    if (name != nullptr) output.signal = signal_of(line);
    const Id<Output> id = draft.network.outputs.add(output);
    if (name == nullptr || output.kind != OutputKind::posture) return;
    postures_.mention(name->name());
    for (const Id<Output> other : posture_ids_) {
      if (places_hands(output) && places_hands(draft.network.outputs[other])) forbid_together(id, other);
    }
    posture_ids_.push_back(id);
  }

  void read_clash(const Node& line) {
    std::set<Id<Output>> ids;
    for (const Node* name : line.all("name")) {
      if (const auto found = postures_.use(name->name())) ids.insert(posture_ids_[*found]);
    }
    for (const Id<Output> one : ids)
      std::ranges::for_each(ids, [&](Id<Output> other) { forbid_together(one, other); });
  }

  void read_setting(const Node& line, std::vector<Setting>& settings) {
    const XmlValue name = line.part("word")->name();
    const std::optional<Id<Term>> id = terms_.parameter(name);
    if (!id) return;
    const Term& term = draft.network.terms[*id];
    const bool is_relative = line.kind == "change";
    if (!term.choices.empty() && (is_relative || heading_->kind == "adjective")) {
      diagnostics_.report(Code::type_mismatch, name.span,
                          fmt::format("'{}' is a choice, and only a number can be {}", name.text,
                                      is_relative ? "raised or lowered" : "blended by an adjective"));
      return;
    }
    settings.push_back({*id,
                        is_relative ? rule_text::number_in(*line.part("number"), 0, largest, diagnostics_) *
                                          (line.has("lower") ? -1 : 1)
                                    : terms_.value_for(term, *line.part("value")),
                        is_relative});
  }

  void open_command(const Node& line) {
    const XmlValue text = line.part("text")->name();
    const auto is_plain = [](char c) {
      return is_digit(c) || (c >= 'a' && c <= 'z') || c == '_' || c == '-' || c == ' ';
    };
    if (std::ranges::all_of(text.text, is_plain)) {
      diagnostics_
          .report(Code::bad_value, line.part("text")->span,
                  "a command of plain words would be taken out of all that is said")
          .fix(text.span, fmt::format("*{}*", text_of(text.span)), false);
    }
    std::vector<Command>& commands = draft.network.commands;
    std::erase_if(commands, [&](const Command& earlier) { return earlier.text == text.text; });
    if (commands.size() == most_commands) {
      diagnostics_.report(Code::limit_exceeded, line.span, "the network is past the limit of 500 commands");
      commands.pop_back();
    }
    settings_ = &commands.emplace_back(Command{text.text}).settings;
  }

  void open_layer(const Node& line) {
    const XmlValue name = line.part("name")->name();
    const ProfileLevel layer = line.has("with") ? ProfileLevel::person
                               : line.has("as") ? ProfileLevel::role
                                                : ProfileLevel::situation;
    if (layer == ProfileLevel::situation) draft.situation_names.mention(name);
    if (layer != ProfileLevel::situation)
      (layer == ProfileLevel::person ? draft.people : draft.roles).push_back(name);
    std::vector<SubProfile>& parts = line.kind == "situation" ? draft.situations : profile_->parts;
    settings_ = &parts.emplace_back(SubProfile{layer, name.text}).settings;
  }

  /// A later file's profile or command takes the place of an earlier one's.
  void open(const Node& line, std::map<std::string, Span>& in_this_file) {
    const XmlValue name = line.parts.back().name();
    if (const auto [first, is_new] = in_this_file.emplace(line.kind + name.text, name.span); !is_new) {
      diagnostics_
          .report(Code::duplicate_id, name.span,
                  fmt::format("this file already has a {} '{}'", line.kind, name.text))
          .note(first->second, "it is first declared here");
    }
    if (line.kind == "command") return open_command(line);
    if (line.kind == "situation") return open_layer(line);
    if (line.kind == "profile") {
      draft.profile_names.push_back(name);
      profile_ = &(draft.profiles[name.text] = {{SubProfile()}});
      settings_ = &profile_->parts.front().settings;
      return;
    }
    const std::uint32_t index = draft.adjective_names.mention(name);
    draft.adjectives.resize(draft.adjective_names.all().size());
    settings_ = &(draft.adjectives[index] = {});
  }

  void read_inner(const Node& line) {
    if (line.kind == "layer") return open_layer(line);
    // Profiles alone are checked in the scene that gives them a network.
    if (!terms_.has_parameters() && heading_->kind == "profile" && is_alone_) return;
    if (line.kind == "request") {
      if (const std::optional<Id<Signal>> signal = signal_of(line))
        draft.network.commands.back().signals.push_back(*signal);
    } else if (line.kind == "mixture") {
      std::vector<rule_text::WeightedName> portions;
      for (const Node* portion : line.all("portion")) {
        const Node* number = portion->part("number");
        portions.push_back({portion->part("word")->name(),
                            number != nullptr ? rule_text::number_in(*number, -1, 1, diagnostics_) : 1});
      }
      const std::vector<Setting> blend = blend_of(portions, draft);
      settings_->insert(settings_->end(), blend.begin(), blend.end());
    } else {
      read_setting(line, *settings_);
    }
  }

  static std::vector<std::string> headings_for(std::string_view kind) {
    if (kind == "layer") return {"profile"};
    if (kind == "mixture") return {"profile", "situation"};
    if (kind == "setting") return {"profile", "situation", "adjective", "command"};
    return kind == "change" || kind == "request" ? std::vector<std::string>{"command"}
                                                 : std::vector<std::string>();
  }

  void read_blocks(const std::vector<Node>& lines, bool reads_adjectives) {
    std::map<std::string, Span> in_this_file;
    bool is_excused = false;
    heading_ = nullptr;
    for (const Node& line : lines) {
      const std::vector<std::string> headings = headings_for(line.kind);
      const bool opens = line.kind == "command" || line.kind == "adjective" || line.kind == "profile" ||
                         line.kind == "situation";
      if (headings.empty()) {
        heading_ = opens ? &line : nullptr;
        is_excused = line.kind == rule_text::broken;
        if (line.kind == "clash" && !reads_adjectives) read_clash(line);
        if (opens && (line.kind == "adjective") == reads_adjectives) open(line, in_this_file);
      } else if (heading_ != nullptr && std::ranges::count(headings, heading_->kind) > 0) {
        if ((heading_->kind == "adjective") == reads_adjectives) read_inner(line);
      } else if (!reads_adjectives && !std::exchange(is_excused, true)) {
        diagnostics_.report(
            Code::rule_syntax, line.span,
            fmt::format("this line belongs under a line that begins with {}", list_words(headings)));
      }
    }
  }

  bool is_alone_;
  Assets& assets_;
  Diagnostics& diagnostics_;
  TermLowering terms_;
  rule_text::Names outputs_;
  rule_text::Names postures_;
  std::map<std::string, const SourceFile*> first_files_;  ///< Where each output is first written.
  std::vector<Id<Output>> posture_ids_;
  const Node* heading_ = nullptr;
  Profile* profile_ = nullptr;
  std::vector<Setting>* settings_ = nullptr;  ///< Of the heading or the layer that is open.
};

}  // namespace

NetworkDraft lower_network(const rule_text::RuleFiles& files, bool is_alone, const FrontEnd& front_end) {
  return NetworkLowering(files, is_alone, front_end).draft;
}

}  // namespace troupe::demeanour
