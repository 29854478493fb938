#include "compiler/driver/addition.h"

#include <fmt/core.h>

#include "compiler/driver/own_outputs.h"
#include "compiler/driver/redaction.h"
#include "compiler/driver/text_allowances.h"
#include "compiler/optimiser/optimiser.h"
#include "runtime/motion/travel.h"
#include "runtime/program/adoption.h"

namespace troupe {
namespace {

CompileOptions with_values(CompileOptions options, const std::map<std::string, std::string>& values) {
  for (const auto& [name, value] : values) options.defines[name] = value;
  return options;
}

std::string listing_of(const Program& program) {
  std::string listing;
  for (const Actor& actor : program.actors) {
    for (const Cue& cue : actor.cues) {
      std::string line =
          fmt::format("{}: {} {}", actor.id, name_of(cue.action), describe(cue, program.library));
      std::ranges::replace_if(
          line, [](char c) { return c == '\n' || c == '\r'; }, ' ');
      listing += line + '\n';
    }
  }
  return listing;
}

}  // namespace

std::unique_ptr<Addition> Addition::of(const Compiler& compiler, const Voices& voices,
                                       const LiveScript& script, const Program& stage) {
  SpeechFits fits;
  std::unique_ptr<Addition> addition;
  do {
    addition = std::make_unique<Addition>(compiler, voices, script, stage, fits);
    if (addition->has_natural_speech())
      addition->place({.program = stage, .feet_free = std::vector<Time>(stage.actors.size())}, fits);
  } while (fits.next_pass());
  addition->fits_ = fits;
  return addition;
}

bool Addition::has_natural_speech() const {
  return live_ && std::ranges::any_of(live_->draft.cues, [](const DraftCue& each) {
           const auto* speech = std::get_if<SpeechAction>(&each.cue.action);
           return speech != nullptr && speech->request && is_natural_voice(speech->request->voice);
         });
}

Addition::Addition(const Compiler& compiler, const Voices& voices, const LiveScript& script, Program stage,
                   SpeechFits& fits)
    : options_(with_values(compiler.options(), script.values)),
      documents_(compiler.schemas(), diagnostics_),
      assets_(options_, script.files != nullptr ? *script.files : compiler.files(), documents_,
              diagnostics_) {
  diagnostics_.allowances().add_everywhere(compiler.allowed());
  Parameters parameters(options_.defines);
  const FrontEnd front_end{options_, voices, assets_, documents_, parameters, diagnostics_, fits};
  live_ = lower_live_script(script, std::move(stage), front_end);
  if (live_) check_own_outputs(live_->draft, script.name, front_end);
  library_ = std::move(assets_.library());
  if (diagnostics_.error_count() == 0) documents_.validate();
  read_text_allowances(compiler.files(), documents_, diagnostics_, text_files_);
}

std::vector<Id<Actor>> Addition::actors(bool with_partners) const {
  std::set<Id<Actor>> found;
  if (live_ && !live_->is_dialogue) found.insert(live_->actor);
  for (const DraftCue& each : live_ ? std::span(live_->draft.cues) : std::span<const DraftCue>()) {
    const auto* touch = std::get_if<TouchAction>(&each.cue.action);
    if (with_partners || touch == nullptr || touch->leads) found.insert({each.actor});
  }
  return {found.begin(), found.end()};
}

Compilation Addition::place(Backdrop backdrop) const {
  SpeechFits fits = fits_;
  return place(std::move(backdrop), fits);
}

Compilation Addition::place(Backdrop backdrop, SpeechFits& fits) const {
  Diagnostics diagnostics = diagnostics_;
  Compilation result;
  const SourceFile kept("<stage>", listing_of(backdrop.program));
  if (live_) {
    Draft draft = live_->draft;
    const std::shared_ptr<const Direction> rules = draft.program.direction;
    draft.program = std::move(backdrop.program);
    draft.kept_cues = &kept;
    draft.origin = backdrop.origin;
    Adoption adoption(library_, draft.program.library);
    for (DraftCue& each : draft.cues) {
      adoption.adopt(each.cue.action);
      if (may_travel(each.cue.action)) each.cue.feet_free = backdrop.feet_free[each.actor];
    }
    if (rules) {
      Direction direction = *rules;
      adoption.adopt(direction);
      draft.program.direction = std::make_shared<const Direction>(std::move(direction));
    }
    result.program = optimise(std::move(draft), options_, fits, diagnostics);
  }
  if (diagnostics.error_count() > 0) result.program.reset();
  diagnostics.drop_allowed();
  result.diagnostics = diagnostics.sorted();
  redact(result.diagnostics, std::vector(assets_.inputs().begin(), assets_.inputs().end()), options_,
         assets_.files());
  return result;
}

}  // namespace troupe
