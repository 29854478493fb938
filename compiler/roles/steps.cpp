#include "compiler/roles/steps.h"

#include <fmt/core.h>

#include "compiler/roles/conditions.h"
#include "compiler/rule_text/amounts.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/motion/travel.h"

namespace troupe::roles {
namespace {

using rule_text::Node;
using std::chrono::milliseconds;

constexpr std::size_t most_steps = 100'000;

/// Reads one action line.
class ActionReader {
 public:
  ActionReader(const Node& line, Lowering& lowering)
      : node_(line.parts.back()),
        lowering_(lowering),
        diagnostics_(lowering.diagnostics),
        folders_{line.span.file->path().parent_path()},
        draft_{{.written = std::string(node_.written()), .is_simultaneous = line.has("meanwhile")},
               node_.span} {}

  std::optional<DraftStep> read() {
    const std::size_t errors = diagnostics_.error_count();
    read_target();
    if (node_.kind == "say") {
      read_line();
    } else if (node_.kind == "act") {
      read_act();
    } else if (node_.kind == "tell") {
      read_message();
    } else if (node_.kind == "play") {
      draft_.script = lowering_.assets.find(node_.part("text")->text(), folders_);
    } else if (const std::optional<Action> action =
                   node_.kind == "show" || node_.kind == "mood" ? face() : body_action()) {
      add(*action);
    }
    return diagnostics_.error_count() == errors ? std::optional(std::move(draft_)) : std::nullopt;
  }

 private:
  void add(Action action) {
    const std::string track =
        node_.kind == "show" ? std::string(face_track) : fmt::format("roles {}", name_of(action));
    draft_.step.moves.push_back({std::move(action), track, role_priority});
  }

  void read_target() {
    const Node* target = node_.part("target");
    if (target == nullptr) return;
    const bool is_aim = node_.kind == "aim";
    if (const Node* name = target->part("name")) {
      if (is_aim && name->name().text == "camera") return;
      draft_.step.target = mention(*name, draft_.mentions);
      target_ = {Vector3::Zero(), std::nullopt, std::string(step_target)};
      return;
    }
    if (!is_aim && node_.kind != "walk")
      diagnostics_.report(Code::bad_value, target->span, "this needs a name, and not a point");
    std::vector<float> numbers;
    numbers.reserve(target->parts.size());
    for (const Node& number : target->parts)
      numbers.push_back(static_cast<float>(
          rule_text::number_in(number, -limits::coordinate, limits::coordinate, diagnostics_)));
    constexpr float eye_level = 1.6F;
    target_.point.emplace(numbers.front(), numbers.size() == 3 ? numbers[1] : eye_level, numbers.back());
  }

  void read_line() {
    const XmlValue text = node_.part("text")->text();
    draft_.step.kind = StepKind::say;
    draft_.step.words = {text.text};
    lowering_.assets.need_standard_faces(node_.span);
    if (trim(text.text).empty())
      diagnostics_.report(Code::unspeakable_text, node_.span, "there is nothing to say");
    for (std::size_t open = 0; (open = text.text.find('{', open)) != std::string::npos; ++open) {
      const std::size_t close = text.text.find('}', open);
      if (close == std::string::npos) break;
      const std::size_t length = close - open - 1;
      draft_.mentions.variables.push_back({text.text.substr(open + 1, length), text.part(open + 1, length)});
      open = close;
    }
  }

  void read_act() {
    rule_text::Names categories("category of acts", {}, diagnostics_);
    for (const std::string_view name : social::category_names) categories.mention({lower_case(name)});
    const std::optional<std::uint32_t> category = categories.use(node_.part("name")->name());
    draft_.step.kind = StepKind::act;
    draft_.step.words = {std::string(social::category_names[category.value_or(0)])};
    lowering_.assets.need_standard_faces(node_.span);
  }

  void read_message() {
    const std::vector<XmlValue> words = words_of(*node_.part("fact"));
    draft_.step.kind = StepKind::tell;
    draft_.step.words = texts_of(words);
    std::ranges::copy_if(words, std::back_inserter(draft_.mentions.variables), is_variable, &XmlValue::text);
  }

  std::optional<Time> lasting() const {
    const Node* part = node_.part("lasting");
    return part != nullptr ? std::optional(rule_text::time_in(*part->part("amount"), diagnostics_))
                           : std::nullopt;
  }

  std::optional<Action> face() const {
    const auto expression = lowering_.assets.expression(node_.part("name")->text(), folders_);
    const Node* number = node_.part("number");
    const auto intensity =
        static_cast<float>(number != nullptr ? rule_text::number_in(*number, 0, 2, diagnostics_) : 1);
    if (!expression) return std::nullopt;
    if (node_.kind == "mood") return MoodAction{*expression, intensity};
    return ExpressionAction{*expression,
                            {{Shape::log, milliseconds(300), intensity},
                             {Shape::linear, lasting().value_or(milliseconds(1500)), intensity},
                             {Shape::linear, milliseconds(400), 0}}};
  }

  std::optional<Action> gesture() const {
    const auto found = lowering_.assets.gesture(node_.part("name")->text(), folders_);
    if (!found) return std::nullopt;
    const GestureAction action{*found,
                               node_.has("left")   ? Hands::left
                               : node_.has("both") ? Hands::both
                                                   : Hands::right,
                               {},
                               lasting()};
    return node_.kind == "posture" ? Action(PostureAction{action}) : Action(action);
  }

  Action touch() {
    if (node_.kind == "give") {
      draft_.step.words = {word_of(*node_.part("name")).text};
      if (is_variable(draft_.step.words[0])) mention(*node_.part("name"), draft_.mentions);
    }
    return TouchAction{node_.kind == "give" ? TouchKind::give
                       : node_.has("shake") ? TouchKind::handshake
                       : node_.has("high")  ? TouchKind::high_five
                       : node_.has("hug")   ? TouchKind::hug
                                            : TouchKind::shoulder};
  }

  /// The props and ways that it names are looked up when it is done, since a variable may stand for them.
  Action stage_business() {
    for (const Node* name : node_.all("name")) {
      const std::string word = word_of(*name).text;
      // Every stage has a floor and a way out, and a set may have tops that are not places.
      const bool may_be_no_place = !draft_.step.words.empty() || word == "door";
      if (is_variable(word) || !may_be_no_place) mention(*name, draft_.mentions);
      draft_.step.words.push_back(word);
    }
    if (node_.kind == "enter") return PresenceAction{Placement()};
    if (node_.kind == "leave") return PresenceAction();
    if (node_.kind == "use") return UseAction{.hold = lasting()};
    return HandleAction{node_.kind == "put" ? Handling::put
                        : node_.has("take") ? Handling::take
                        : node_.has("open") ? Handling::open
                                            : Handling::close};
  }

  std::optional<Action> body_action() {
    const std::string& kind = node_.kind;
    if (kind == "gesture" || kind == "posture") return gesture();
    if (kind == "touch" || kind == "give") return touch();
    if (kind == "wait") return WaitAction{rule_text::time_in(*node_.part("amount"), diagnostics_)};
    if (kind == "handle" || kind == "put" || kind == "use" || kind == "enter" || kind == "leave")
      return stage_business();
    if (kind == "plain" && node_.has("jump")) return JumpAction();
    if (kind == "plain") return node_.has("stand") ? Action(StandAction()) : Action(ResetAction());
    if (kind == "sit") {
      return SitAction{.seat = target_.name,
                       .stance = node_.has("kneel") ? Stance::kneel
                                 : node_.has("lie") ? Stance::lie
                                                    : Stance::sit};
    }
    if (kind == "walk") {
      return WalkAction{.style = node_.has("run")       ? WalkStyle::run
                                 : node_.has("sadly")   ? WalkStyle::sad
                                 : node_.has("briskly") ? WalkStyle::brisk
                                                        : WalkStyle::normal,
                        .speed = node_.has("slowly") ? 2.0 / 3 : 1,
                        .goal = target_};
    }
    if (node_.has("turn")) return FaceAction{target_};
    return node_.has("point") ? Action(PointAction{.target = target_, .hold = lasting()})
                              : Action(GazeAction{.target = target_, .hold = lasting()});
  }

  const Node& node_;
  Lowering& lowering_;
  Diagnostics& diagnostics_;
  SearchPath folders_;
  DraftStep draft_;
  Target target_;
};

const Node* called_by(const Node& line) {
  const Node* call = line.kind == "action" ? line.part("call") : nullptr;
  return call != nullptr ? call->part("name") : nullptr;
}

}  // namespace

StepReader::StepReader(const std::vector<Block>& sequences, const rule_text::Losses& losses,
                       Lowering& lowering)
    : lowering_(lowering), names_("sequence", losses, lowering.diagnostics) {
  std::vector<const Block*> blocks;
  for (const Block& block : sequences) {
    if (names_.declare(block.name())) blocks.push_back(&block);
  }
  std::vector<std::vector<rule_text::Link>> links(blocks.size());
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    for (const Node* line : blocks[i]->lines) {
      const Node* name = called_by(*line);
      if (const auto called = name != nullptr ? names_.find(name->name().text) : std::nullopt)
        links[i].push_back({*called, name->span});
    }
  }
  sequences_.resize(blocks.size());
  for (const std::uint32_t next : dependency_order(links, names_.all(), "does", lowering.diagnostics))
    sequences_[next] = steps_of(*blocks[next]);
}

std::vector<DraftStep> StepReader::steps_of(const Block& block) {
  std::vector<DraftStep> steps;
  for (const Node* line : block.lines) {
    if (line->kind != "action" || written_out_ > most_steps) continue;
    const std::size_t first = steps.size();
    if (const Node* name = called_by(*line)) {
      if (const auto called = names_.use(name->name()))
        std::ranges::copy(sequences_[*called], std::back_inserter(steps));
      if (first < steps.size()) steps[first].step.is_simultaneous = line->has("meanwhile");
    } else if (std::optional<DraftStep> step = ActionReader(*line, lowering_).read()) {
      steps.push_back(std::move(*step));
    }
    written_out_ += steps.size() - first;
    if (written_out_ > most_steps)
      lowering_.diagnostics.report(
          Code::limit_exceeded, line->span,
          "with their sequences written out, the roles are past the limit of 100,000 actions");
  }
  return steps;
}

Reach reach_of(const RoleStep& step) {
  // One may have to fetch what is to be used.
  const auto travels = [](const Move& move) {
    return is_travel(move.action) || std::holds_alternative<UseAction>(move.action);
  };
  const auto waits = [](const Move& move) { return std::holds_alternative<WaitAction>(move.action); };
  if (std::ranges::any_of(step.moves, travels)) return Reach::feet;
  return step.kind != StepKind::say && std::ranges::all_of(step.moves, waits) ? Reach::acts : Reach::body;
}

}  // namespace troupe::roles
