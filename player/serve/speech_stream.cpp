#include "player/serve/speech_stream.h"

#include "player/serve/clause_cutter.h"
#include "player/serve/clause_scripts.h"
#include "runtime/reading/markdown.h"

namespace troupe::live {
namespace {

constexpr std::size_t most_waiting_bytes = std::size_t{4} << 20;

/// All the clauses of a passage are acted afresh when one joins them.
constexpr std::size_t longest_passage = 12;

/// A long piece is cut a little at a time, so that its first clause does not wait for the rest.
constexpr std::size_t bytes_cut_at_once = 64;

std::size_t bytes_of(const StreamPiece& piece) {
  return sizeof piece + piece.text.size() + piece.samples.size() * sizeof(float) +
         piece.words.size() * sizeof(Label);
}

}  // namespace

SpeechStream::SpeechStream(Opening opening, Stage& stage, Outbox& outbox)
    : opening_(std::move(opening)),
      stage_(stage),
      outbox_(outbox),
      language_(opening_.line.language(stage.now().program().actors[opening_.line.speaker.index].speaker)),
      thread_([this] { run(); }) {}

SpeechStream::~SpeechStream() {
  close();
  thread_.join();
}

void SpeechStream::add(StreamPiece piece) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return is_over_ || waiting_bytes_ < most_waiting_bytes; });
  if (is_over_) return;
  waiting_bytes_ += bytes_of(piece);
  pieces_.push_back(std::move(piece));
  changed_.notify_all();
}

void SpeechStream::close() {
  const std::scoped_lock lock(mutex_);
  is_closed_ = true;
  changed_.notify_all();
}

void SpeechStream::settle() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock,
                [&] { return is_over_ || (is_waiting_ && pieces_.empty() && !is_closed_ && !is_stopped()); });
}

bool SpeechStream::is_over() {
  const std::scoped_lock lock(mutex_);
  return is_over_;
}

std::optional<StreamPiece> SpeechStream::next_piece() {
  std::unique_lock lock(mutex_);
  is_waiting_ = true;
  changed_.notify_all();
  changed_.wait(lock, opening_.script->cancellation(), [&] { return is_closed_ || !pieces_.empty(); });
  is_waiting_ = false;
  if (pieces_.empty() || is_stopped()) return std::nullopt;
  StreamPiece piece = std::move(pieces_.front());
  pieces_.pop_front();
  waiting_bytes_ -= bytes_of(piece);
  changed_.notify_all();
  return piece;
}

void SpeechStream::run() {
  ClauseCutter words(language_);
  std::optional<SoundCutter> sound;
  if (opening_.sample_rate) sound.emplace(*opening_.sample_rate);
  // What the machine cannot do for one stream must not end the stage for everyone.
  try {
    while (const std::optional<StreamPiece> piece = next_piece()) {
      if (sound) speak(sound->add(*piece));
      for (std::size_t at = 0; !sound && at < piece->text.size() && !is_stopped(); at += bytes_cut_at_once)
        speak(words.add(std::string_view(piece->text).substr(at, bytes_cut_at_once)));
    }
    speak(sound ? sound->finish() : words.finish());
  } catch (const std::bad_alloc&) {
    opening_.script->cancel();
  } catch (const std::system_error&) {
    opening_.script->cancel();
  }
  if (!opening_.label.name && !sequel_) {
    Json accepted = accepted_without_cues(opening_.label.id, stage_.now().time());
    accepted["diagnostics"] = unspoken_;
    outbox_.post(accepted);
  }
  outbox_.end_stream(opening_.label, is_stopped());
  const std::scoped_lock lock(mutex_);
  is_over_ = true;
  pieces_.clear();
  changed_.notify_all();
}

void SpeechStream::speak(const std::vector<Clause>& clauses) {
  for (const Clause& clause : clauses) {
    if (is_stopped()) return;
    if (sequel_) {
      sequel_->pause = std::max(clause.pause, skipped_pause_);
      if (clause.opens_paragraph || sequel_->passage.size() == longest_passage) sequel_->passage.clear();
      skipped_pause_ = sequel_->pause;
    }
    const Result<std::vector<LiveScript>> scripts =
        scripts_for(clause, opening_.line, language_, stage_.commands(), stage_.files());
    if (!scripts) return give_up(clause, {{{Code::limit_exceeded, scripts.error().message}}});
    std::optional<std::vector<Diagnostic>> faults;
    for (const LiveScript& script : *scripts) {
      faults = place(script, clause);
      if (!faults) break;
    }
    if (faults && !faults->empty()) give_up(clause, *faults);
  }
}

std::optional<std::vector<Diagnostic>> SpeechStream::place(const LiveScript& script, const Clause& clause) {
  const ScriptLabel& label = opening_.label;
  std::uint64_t number = 0;
  const auto accept = [&](const Revision& revision, Time origin, std::span<const Diagnostic> warnings) {
    number = revision.timeline.scripts();
    Json told = label.message(label.name || sequel_ ? "clause" : "accepted");
    told["text"] = read_markdown(clause.text).text;
    add_timing(revision, origin, told);
    told["diagnostics"] = std::exchange(unspoken_, Json::array());
    for (const Json& warning : diagnostic_list(warnings)) told["diagnostics"].push_back(warning);
    outbox_.post(told);
    outbox_.follow(revision, label);
  };
  std::optional<std::vector<Diagnostic>> faults = stage_.perform(
      script, sequel_ ? Joining::append : opening_.line.joining, *opening_.script, accept, sequel_);
  if (faults) return faults;
  if (!sequel_) sequel_ = Sequel{.first = number, .takes_turns = opening_.line.joining != Joining::merge};
  sequel_->passage.insert(number);
  skipped_pause_ = Time();
  return std::nullopt;
}

/// The stream goes on past words that no voice can say. Any other fault would only come again.
void SpeechStream::give_up(const Clause& clause, std::span<const Diagnostic> faults) {
  if (is_stopped()) return;
  if (opening_.label.name || sequel_) {
    Json told = opening_.label.message("unspoken");
    told.update({{"text", clause.text}, {"diagnostics", diagnostic_list(faults)}});
    outbox_.post(told);
  } else {
    unspoken_ = diagnostic_list(faults);
  }
  if (std::ranges::count(faults, Code::unspeakable_text, &Diagnostic::code) == 0) opening_.script->cancel();
}

}  // namespace troupe::live
