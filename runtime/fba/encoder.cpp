#include "runtime/fba/encoder.h"

#include <fmt/core.h>

#include "runtime/fba/run_planner.h"

namespace troupe::fba {

Result<> encode(const Source& source, const Options& options, const ByteSink& sink) {
  const CodedRate rate = coded_rate(source.rate);
  if (rate.rate() != source.rate) {
    return Error{
        fmt::format("an FBA stream cannot run at {:g} frames/s, since its rates go by sixteenths, or "
                    "1000/1001 of them; choose another with --fps, such as {:g}",
                    source.rate.per_second(), std::round(source.rate.per_second()))};
  }
  RunPlanner planner(source, options);
  PlaneWriter writer;
  for (std::int64_t frame = 0; frame < source.frames;) {
    const Result<Run> run = planner.next();
    if (!run) return run.error();
    Values wrap = run->wrap;
    Levels levels{};
    for (; frame < run->end; ++frame) {
      const Values values = source.frame_at(frame);
      PlaneHeader header{.has = source.has};
      if (frame == run->first) {
        header.rate = rate;
        levels = planner.levels_of(values, wrap);
        writer.write_intra(header, run->settings, levels);
      } else {
        // Visage's decoder loses a last plane that is shorter than a byte. A skip of nothing lengthens it.
        if (frame == source.frames - 1) header.skip = 0;
        levels = planner.levels_after(levels, values, wrap);
        writer.write_predicted(header, levels);
      }
      if (frame == source.frames - 1) writer.finish();
      if (Result<> taken = sink(writer.take_bytes()); !taken) return taken;
    }
  }
  return {};
}

}  // namespace troupe::fba
