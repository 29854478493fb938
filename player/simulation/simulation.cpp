#include "player/simulation/simulation.h"

#include <mutex>

#include "compiler/siml/society_saving.h"
#include "player/export/progress.h"
#include "player/simulation/group_choice.h"
#include "player/simulation/measures.h"
#include "player/simulation/report.h"
#include "player/simulation/result_files.h"
#include "player/simulation/run.h"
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

/// The runs of one request. Only the first is kept whole; of the others, the figures that are averaged.
class Study {
 public:
  Study(const social::Group& group, const social::GroupModel& model, const SimulationRequest& request,
        std::uint64_t seed)
      : request_(request),
        seed_(seed),
        first_(group, model, request.mode, seed),
        tally_(group.members.size()),
        history_(group.members.size()),
        values_(request.runs),
        curves_(request.runs),
        progress_(request.show_progress, "simulating",
                  static_cast<std::int64_t>(request.runs) * progress_steps) {}

  void run(ResultFiles& files) {
    const social::Group& group = *first_.state().group;
    const social::GroupModel& model = *first_.state().model;
    for_each_in_parallel(request_.runs, request_.jobs, [&](std::size_t run) {
      if (run == 0) return run_first(files);
      GroupEngine engine(group, model, request_.mode, seed_ + run);
      keep_measures(run, engine, run_group(engine, request_.duration, watchers_of(run)));
    });
  }

  SimulationSummary summary(std::string title) const {
    SimulationSummary summary{std::move(title), first_.state().size(), request_.mode, first_.now(), seed_,
                              request_.runs};
    const std::vector<RunMeasure> measures = measures_of(first_, tally_);
    for (std::size_t i = 0; i < measures.size(); ++i) {
      Estimate estimate = over_runs([&](std::size_t run) { return values_[run][i]; });
      // All but the number of acts run from 0 to 1.
      estimate.low = std::max(estimate.low, 0.0);
      if (i > 0) estimate.high = std::min(estimate.high, 1.0);
      summary.measures.emplace_back(measures[i].name, estimate);
    }
    summary.has_given_rates = std::ranges::any_of(first_.state().group->members, gives_rates);
    for (std::size_t member = 0; member < summary.members; ++member) {
      if (tally_.least_scales[member] < 0.995)
        summary.scaled.emplace_back(first_.state().member(member).person.name, tally_.least_scales[member]);
    }
    return summary;
  }

  std::string report(const SimulationSummary& summary) const {
    std::vector<GroupCurves<Estimate>> curves(history_.moments().size());
    for (std::size_t moment = 0; moment < curves.size(); ++moment) {
      for (std::size_t i = 0; i < curves[moment].size(); ++i)
        curves[moment][i] = over_runs([&](std::size_t run) { return curves_[run][moment][i]; });
    }
    return report_html({summary, first_.state(), tally_, history_, std::move(curves)});
  }

  const GroupEngine& first() const { return first_; }
  std::span<const std::vector<double>> values() const { return values_; }

 private:
  static constexpr std::int64_t progress_steps = 100;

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

  void run_first(ResultFiles& files) {
    files[ResultFile::interactions].write(interactions_header);
    files[ResultFile::relationships].write(relationships_header);
    files[ResultFile::indicators].write(indicators_header);
    std::vector<Watcher> watchers = watchers_of(0);
    watchers.push_back({history_interval_, [&](const GroupEngine& engine) { history_.record(engine); }});
    watchers.push_back({request_.interval, [&](const GroupEngine& engine) {
                          files[ResultFile::relationships].write(relationship_rows(engine));
                          files[ResultFile::indicators].write(indicator_row(engine));
                        }});
    tally_ = run_group(first_, request_.duration, watchers, [&](const social::Act& act) {
      files[ResultFile::interactions].write(interaction_row(act, *first_.state().group));
      history_.count(act);
    });
    keep_measures(0, first_, tally_);
  }

  void keep_measures(std::size_t run, const GroupEngine& engine, const Tally& tally) {
    for (const RunMeasure& measure : measures_of(engine, tally)) values_[run].push_back(measure.value);
  }

  template <class Value>
  Estimate over_runs(Value value_of) const {
    std::vector<double> values(request_.runs);
    for (std::size_t run = 0; run < values.size(); ++run) values[run] = value_of(run);
    return estimate_(values);
  }

  const SimulationRequest& request_;
  std::uint64_t seed_;
  GroupEngine first_;
  Time history_interval_ = History::interval_for(first_.state().size(), request_.duration);
  Estimator estimate_{request_.runs};
  Tally tally_;
  History history_;
  std::vector<std::vector<double>> values_;
  std::vector<std::vector<GroupCurves<double>>> curves_;
  std::mutex progress_mutex_;
  ProgressBar progress_;
};

}  // namespace

Result<> check_request(const SimulationRequest& request) {
  if (request.duration <= Time()) return usage_error("--duration must be more than 0");
  if (request.interval <= Time()) return usage_error("--interval must be more than 0");
  if (request.folder.empty() || request.folder == "-") return usage_error("-o must name a folder");
  return {};
}

Result<SimulationSummary> simulate(const Program& program, const SimulationRequest& request,
                                   const std::vector<Path>& inputs, const Schemas& schemas) {
  const Result<const social::Group*> group = choose_group(program, request.group);
  if (!group) return group.error();
  social::GroupModel model = program.society->model;
  for (const social::Theory theory : request.theories) model.theories[theory] = true;
  Result<ResultFiles> files = ResultFiles::create(request.folder, inputs);
  if (!files) return files.error();

  Study study(**group, model, request, program.seed);
  study.run(*files);
  const Result<std::string> saved = siml::saved_society(*program.society, study.first(), schemas);
  if (!saved) return saved.error();
  SimulationSummary summary = study.summary(title_of(**group));
  (*files)[ResultFile::society].write(*saved);
  (*files)[ResultFile::report].write(study.report(summary));
  (*files)[ResultFile::runs].write(runs_table(summary, study.values()));
  (*files)[ResultFile::summary].write(summary_table(summary));
  if (const Result<> committed = files->commit(); !committed) return committed.error();
  return summary;
}

}  // namespace troupe
