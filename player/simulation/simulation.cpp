#include "player/simulation/simulation.h"

#include <fmt/format.h>
#include <mutex>

#include "compiler/siml/society_saving.h"
#include "player/export/fingerprint.h"
#include "player/export/outputs.h"
#include "player/export/progress.h"
#include "player/simulation/group_choice.h"
#include "player/simulation/measures.h"
#include "player/simulation/run.h"
#include "player/simulation/study_piece.h"
#include "player/simulation/tables.h"
#include "runtime/base/parallel.h"

namespace troupe {
namespace {

using social::GroupEngine;

bool gives_rates(const social::Member& member) {
  return std::ranges::any_of(member.ties, [](const social::Tie& tie) {
    return tie.habit && std::ranges::max(tie.habit->rates) > 0;
  });
}

/// Some runs of one request. Only the request's first is kept whole; of the others, the figures that are
/// averaged.
class Study {
 public:
  Study(const social::Group& group, const social::GroupModel& model, const SimulationRequest& request,
        std::uint64_t seed, Portion runs)
      : request_(request),
        seed_(seed),
        runs_before_(static_cast<std::size_t>(runs.first)),
        first_(group, model, request.mode, seed),
        tally_(group.members.size()),
        history_(group.members.size()),
        values_(static_cast<std::size_t>(runs.count)),
        curves_(values_.size()),
        progress_(request.show_progress, "simulating", runs.count * progress_steps) {}

  /// Once only.
  Findings run(const ResultWriter& write) {
    const social::Group& group = *first_.state().group;
    const social::GroupModel& model = *first_.state().model;
    for_each_in_parallel(values_.size(), request_.jobs, [&](std::size_t run) {
      if (runs_before_ + run == 0) return run_first(write);
      GroupEngine engine(group, model, request_.mode, seed_ + runs_before_ + run);
      keep_measures(run, engine, run_group(engine, request_.duration, watchers_of(run)));
    });
    if (runs_before_ > 0) return {.values = std::move(values_), .curves = std::move(curves_)};
    return {outline(), first_run_json(first_.state(), tally_, history_), std::move(values_),
            std::move(curves_)};
  }

  const GroupEngine& first() const { return first_; }

 private:
  static constexpr std::int64_t progress_steps = 100;

  SimulationSummary outline() const {
    const social::Group& group = *first_.state().group;
    SimulationSummary summary{title_of(group), first_.state().size(), request_.mode, first_.now(),
                              seed_,           request_.runs};
    for (const RunMeasure& measure : measures_of(first_, tally_))
      summary.measures.emplace_back(measure.name, Estimate());
    summary.has_given_rates = std::ranges::any_of(group.members, gives_rates);
    for (std::size_t member = 0; member < summary.members; ++member) {
      if (tally_.least_scales[member] < 0.995)
        summary.scaled.emplace_back(first_.state().member(member).person.name, tally_.least_scales[member]);
    }
    return summary;
  }

  std::vector<Watcher> watchers_of(std::size_t run) {
    const auto note_curves = [this, run](const GroupEngine& engine) {
      const social::Indicators now = indicators_of(engine);
      curves_[run].push_back({now.cohesion, now.familiarity, now.trust, now.performance});
    };
    const auto show_progress = [this](const GroupEngine& engine) {
      const std::scoped_lock lock(progress_mutex_);
      if (engine.now() > Time()) progress_.advance();
    };
    return {{history_interval_, note_curves}, {request_.duration / progress_steps + Time(1), show_progress}};
  }

  void run_first(const ResultWriter& write) {
    write(ResultFile::interactions, interactions_header);
    write(ResultFile::relationships, relationships_header);
    write(ResultFile::indicators, indicators_header);
    std::vector<Watcher> watchers = watchers_of(0);
    watchers.push_back({history_interval_, [&](const GroupEngine& engine) { history_.record(engine); }});
    watchers.push_back({request_.interval, [&](const GroupEngine& engine) {
                          write(ResultFile::relationships, relationship_rows(engine));
                          write(ResultFile::indicators, indicator_row(engine));
                        }});
    tally_ = run_group(first_, request_.duration, watchers, [&](const social::Act& act) {
      write(ResultFile::interactions, interaction_row(act, *first_.state().group));
      history_.count(act);
    });
    keep_measures(0, first_, tally_);
  }

  void keep_measures(std::size_t run, const GroupEngine& engine, const Tally& tally) {
    for (const RunMeasure& measure : measures_of(engine, tally)) values_[run].push_back(measure.value);
  }

  const SimulationRequest& request_;
  std::uint64_t seed_;
  std::size_t runs_before_;
  GroupEngine first_;
  Time history_interval_ = History::interval_for(first_.state().size(), request_.duration);
  Tally tally_;
  History history_;
  std::vector<std::vector<double>> values_;
  std::vector<std::vector<GroupCurves<double>>> curves_;
  std::mutex progress_mutex_;
  ProgressBar progress_;
};

Result<Findings> run_study(const Program& program, const social::Group& group,
                           const SimulationRequest& request, Portion runs, const Schemas& schemas,
                           const ResultWriter& write) {
  social::GroupModel model = program.society->model;
  for (const social::Theory theory : request.theories) model.theories[theory] = true;
  Study study(group, model, request, program.seed, runs);
  Findings findings = study.run(write);
  if (runs.first > 0) return findings;
  const Result<std::string> saved = siml::saved_society(*program.society, study.first(), schemas);
  if (!saved) return saved.error();
  write(ResultFile::society, *saved);
  return findings;
}

PieceLabel study_label(const Program& program, const social::Group& group, const SimulationRequest& request) {
  std::vector<std::string_view> theories;
  for (const social::Theory theory : social::all_theories) {
    if (std::ranges::count(request.theories, theory) > 0) theories.push_back(social::theory_names[theory]);
  }
  return {
      .version = std::string(request.piece->version),
      .kind = PieceKind::runs,
      .shard = request.piece->shard,
      .total = static_cast<std::int64_t>(request.runs),
      .settings = {{"--seed", std::to_string(program.seed)},
                   {"--runs", std::to_string(request.runs)},
                   {"--duration", fmt::format("{}s", to_seconds(request.duration))},
                   {"--interval", fmt::format("{}s", to_seconds(request.interval))},
                   {"--mode", std::string(social::mode_names[request.mode])},
                   {"--theory", theories.empty() ? "not given" : fmt::to_string(fmt::join(theories, ", "))},
                   {"compiled program", fingerprint_of(program)},
                   {"group's place", std::to_string(&group - program.society->groups.data() + 1)}}};
}

}  // namespace

Result<> check_request(const SimulationRequest& request) {
  if (request.duration <= Time()) return usage_error("--duration must be more than 0");
  if (request.interval <= Time()) return usage_error("--interval must be more than 0");
  if (request.output.empty() || request.output == "-")
    return usage_error(request.piece ? "with --shard, -o must name a file" : "-o must name a folder");
  if (!request.piece) return {};
  if (request.piece->shard.count > static_cast<std::int64_t>(request.runs)) {
    return usage_error(fmt::format("--shard asks for {} pieces, but each needs a run, and --runs is {}",
                                   request.piece->shard.count, request.runs));
  }
  return check_piece_output(request.output);
}

Result<SimulationSummary> simulate(const Program& program, const SimulationRequest& request,
                                   const std::vector<Path>& inputs, const Schemas& schemas) {
  const Result<const social::Group*> group = choose_group(program, request.group);
  if (!group) return group.error();
  Result<ResultFiles> files = ResultFiles::create(request.output, inputs);
  if (!files) return files.error();
  const ResultWriter write = [&](ResultFile file, std::string_view text) { (*files)[file].write(text); };
  const Result<Findings> findings =
      run_study(program, **group, request, {0, static_cast<std::int64_t>(request.runs)}, schemas, write);
  Result<SimulationSummary> summary = findings ? conclude(*findings, write) : findings.error();
  if (!summary) return summary;
  if (const Result<> committed = files->commit(); !committed) return committed.error();
  return summary;
}

Result<> simulate_piece(const Program& program, const SimulationRequest& request,
                        const std::vector<Path>& inputs, const Schemas& schemas) {
  const Result<const social::Group*> group = choose_group(program, request.group);
  if (!group) return group.error();
  const PieceLabel label = study_label(program, **group, request);
  const auto write_piece = [&](OutputFile& piece) -> Result<> {
    const Result<Findings> findings =
        run_study(program, **group, request, label.portion(), schemas,
                  [&](ResultFile file, std::string_view text) { write_text_record(piece, file, text); });
    if (!findings) return findings.error();
    write_findings(piece, *findings, label.portion());
    return seal_piece(piece, label);
  };
  return write_all({{request.output, write_piece}}, inputs);
}

}  // namespace troupe
