// Lays out the sampler's counts as V8's tick processor would: no call tree, only where the time itself went.
#include "driver/reports/flat_profile.h"

#include <fmt/core.h>

namespace seafan {
namespace {

// In the order of Activity.
constexpr std::string_view kActivityNames[] = {"interpreter", "baseline",          "optimized", "runtime", "collector",
                                               "parser",      "baseline compiler", "passes",    "LLVM",    "reports"};
static_assert(std::size(kActivityNames) == kActivityCount);

std::string ticks_and_share(uint32_t ticks, uint32_t total) {
  return fmt::format("{:7} {:5.1f}%", ticks, 100.0 * ticks / total);
}

}  // namespace

std::string flat_profile(const RunReport& report) {
  const uint32_t total = report.samples.total();
  std::string text =
      fmt::format("Flat profile of {}: {} ticks in {:.0f} ms\n", report.program, total, report.milliseconds);
  if (total == 0) return text + "The run was too short to be sampled.\n";

  text += "\n [JavaScript]:\n  ticks  total";
  for (size_t i = 0; i < kFunctionActivityCount; ++i) text += fmt::format("  {}", kActivityNames[i]);
  text += "  name\n";
  for (const FunctionHistory& function : report.functions) {
    if (function.samples.total() == 0) continue;
    text += ticks_and_share(function.samples.total(), total);
    for (size_t i = 0; i < kFunctionActivityCount; ++i) {
      text += fmt::format("  {:{}}", function.samples.counts[i], kActivityNames[i].size());
    }
    text += fmt::format("  {} {}\n", function.name, function.place.describe());
  }

  text += "\n [Summary]:\n  ticks  total  name\n";
  for (size_t i = 0; i < kActivityCount; ++i) {
    const uint32_t ticks = report.samples.counts[i];
    if (ticks > 0) text += fmt::format("{}  {}\n", ticks_and_share(ticks, total), kActivityNames[i]);
  }
  return text;
}

}  // namespace seafan
