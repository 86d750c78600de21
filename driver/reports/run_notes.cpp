#include "driver/reports/run_notes.h"

#include <fmt/core.h>

#include <set>

#include "support/flags.h"

namespace seafan {
namespace {

// Empty if something was.
std::string why_nothing_was_optimized(const RunReport& report, const Flags& flags) {
  const auto any = [&](auto holds) { return std::ranges::any_of(report.functions, holds); };
  if (any([](const FunctionHistory& function) { return function.count(TimelineEvent::Kind::Installed); })) return "";
  if (!flags.opt) return "--no-opt forbids it";
  if (any([](const FunctionHistory& function) { return !function.refusal.empty(); }))
    return "the optimizer gave up on what was hot";
  if (!report.compilations.empty()) return "the program ended, or changed what was assumed, before any code was ready";
  const Samples& samples = report.samples;
  if (report.is_measured() && (samples[Activity::Runtime] + samples[Activity::Collector]) * 2 > report.run_samples())
    return "the time went to builtins and the runtime, and no function ran enough of its own code to become hot";
  return fmt::format("no function became hot, which takes running at least {} kB of its bytecode",
                     flags.interrupt_budget * flags.ticks_before_optimization / 1000);
}

}  // namespace

std::vector<std::string> notes_on(const RunReport& report, const Flags& flags) {
  std::vector<std::string> notes;
  if (const std::string why = why_nothing_was_optimized(report, flags); !why.empty())
    notes.push_back(fmt::format("Nothing was optimized: {}.", why));
  if (!report.is_measured())
    notes.emplace_back(
        "The run used too little CPU time to be measured well. Give it more work for a ranking to trust.");

  const double busy = report.cpu_milliseconds;
  constexpr double kLongWait = 500;
  if (report.milliseconds > busy * 4 && report.milliseconds - busy > kLongWait) {
    notes.push_back(
        fmt::format("For {:.0f} ms it waited, for timers, input, output or a processor. The shares are of the rest.",
                    report.milliseconds - busy));
  }

  std::set<const Source*> scripts;
  for (const FunctionHistory& function : report.functions) {
    const Source* script = function.place.source.get();
    if (!script || !scripts.insert(script).second) continue;
    if (const std::string& problem = SourceMap::of(*script).problem; !problem.empty())
      notes.push_back(fmt::format("The source map of {} was not used: {}.", script->name(), problem));
  }
  return notes;
}

}  // namespace seafan
