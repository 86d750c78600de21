// The report of a run in plain words, as --explain prints it.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "viz/report.h"

namespace seafan {
namespace {

constexpr size_t kMostFunctions = 10;
constexpr size_t kMostFindings = 8;  // of each kind but deoptimizations, which are all shown

struct Section {
  const char* title;
  const char* introduction;
};

// By Finding::Kind.
constexpr std::array<Section, 8> kSections = {{
    {"Deoptimizations",
     "Optimized code guesses from what it has seen. At these places a guess failed, so the code was thrown away."},
    {"Megamorphic sites",
     "An object's shape is its class and its properties in order. These accesses saw too many to be fast."},
    {"Polymorphic sites", "These accesses saw a few shapes. That costs little, but one shape is faster."},
    {"Slow operations left in hot loops", "The optimizer found no fast form for these, so each is a call into the runtime."},
{"Calls left in hot loops", "A call that is not inlined also keeps the code around it from being optimized."},
    {"Allocations left in hot loops",
     "The optimizer removes an allocation only if the object never leaves the function."},
    {"Checks left in hot loops", "Each is cheap, but one is enough to keep a loop from using vector instructions."},
    {"Harmless warm-up exits",
     "The program did something new, and its code was compiled again. There is nothing to change."},
}};

std::string times(size_t count) { return count == 1 ? "once" : fmt::format("{} times", count); }

std::string career_of(const FunctionHistory& function) {
  const auto count = [&](TimelineEvent::Kind kind) {
    return std::ranges::count(function.events, kind, &TimelineEvent::kind);
  };
  const size_t compiled = count(TimelineEvent::Kind::Compiling), deoptimized = count(TimelineEvent::Kind::Deoptimized);
  if (!compiled) return "never compiled";
  return "compiled " + times(compiled) + (deoptimized ? ", deoptimized " + times(deoptimized) : "");
}

std::string hottest_functions(const RunReport& report) {
  const auto share = [&](uint32_t samples) { return 100.0 * samples / report.sample_count; };
  std::string rows;
  for (const FunctionHistory& function :
       std::span(report.functions).first(std::min(report.functions.size(), kMostFunctions))) {
    if (!function.samples()) break;
    rows += fmt::format("  {:5.1f}%  {:10.1f}%  {:8.1f}%  {} at {} ({})\n", share(function.samples()),
                        share(function.interpreted_samples), share(function.optimized_samples), function.name,
                        function.place.describe(), career_of(function));
  }
  if (rows.empty()) return "\n== Hottest functions\nThe run was too short to sample.\n";
  return fmt::format(
      "\n== Hottest functions\nFrom {} samples. A function's time includes that of the builtins that it calls and the "
      "functions inlined into it.\n\n"
      "    time  interpreted  optimized\n{}",
      report.sample_count, rows);
}

// The line, and a caret under the place.
std::string excerpt_of(const Place& place) {
  if (!place.source) return "";
  const std::string excerpt = place.source->excerpt(place.offset, place.offset + 1);
  const size_t caret = excerpt.rfind('\n', excerpt.size() - 2) + 1, line = excerpt.rfind('\n', caret - 2) + 1;
  return fmt::format("  | {}  | {}", excerpt.substr(line, caret - line), excerpt.substr(caret));
}

std::string finding_text(const Finding& finding) {
  std::string text =
      fmt::format("\n{}, in {}{}\n{}  {}\n", finding.place.describe(), finding.function,
                  finding.count > 1 ? ", " + times(finding.count) : "", excerpt_of(finding.place), finding.title);
  for (const Finding::Detail& detail : finding.details)
    text += fmt::format("  - {}: {}{}\n", detail.label, detail.text,
                        detail.place.source ? " " + detail.place.describe() : "");
  if (!finding.advice.empty()) text += fmt::format("  What to change: {}\n", finding.advice);
  if (!finding.seafan_only.empty()) text += fmt::format("  Particular to Seafan: {}\n", finding.seafan_only);
  return text;
}

}  // namespace

std::string report_text(const RunReport& report) {
  std::string text =
      fmt::format("\n{} ran for {:.0f} ms, with {} compilation{}.\n{}", report.program, report.milliseconds,
                  report.compilations.size(), report.compilations.size() == 1 ? "" : "s", hottest_functions(report));
  size_t left_out = 0;
  for (size_t index = 0; index < kSections.size(); ++index) {
    const auto kind = static_cast<Finding::Kind>(index);
    std::string shown;
    size_t count = 0;
    for (const Finding& finding : report.findings) {
      if (finding.kind != kind) continue;
      if (report.is_cold(finding) || (kind != Finding::Kind::Deopt && ++count > kMostFindings)) {
        ++left_out;
      } else {
        shown += finding_text(finding);
      }
    }
    if (!shown.empty()) text += fmt::format("\n== {}\n{}\n{}", kSections[index].title, kSections[index].introduction, shown);
  }
  if (left_out) text += fmt::format("\nLeft out, in code that took less time: {} more. --explain=json and --html have them all.\n", left_out);
  return report.findings.empty() ? text + "\nNo deoptimizations, polymorphic sites or costs in hot loops were found.\n"
                                 : text;
}

}  // namespace seafan
