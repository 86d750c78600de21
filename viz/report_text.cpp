// The report of a run in plain words, as --explain prints it.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <span>

#include "viz/report.h"

namespace seafan {
namespace {

constexpr size_t kMostFunctions = 10;
constexpr size_t kMostFindings = 8;  // of each kind but deoptimizations, which are all shown

constexpr std::array<const char*, kActivityCount> kActivities = {
    "the interpreter",
    "baseline code, which is made quickly for warm functions",
    "optimized code, which is made for hot ones",
    "builtins and the runtime",
    "the garbage collector",
    "parsing, and making bytecode",
    "making baseline code",
    "the optimizer's passes",
    "LLVM",
    "gathering this report",
};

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
    {"Slow operations left in hot loops",
     "The optimizer found no fast form for these, so each is a call into the runtime."},
    {"Calls left in hot loops", "A call that is not inlined also keeps the code around it from being optimized."},
    {"Allocations left in hot loops",
     "The optimizer removes an allocation only if the object never leaves the function."},
    {"Checks left in hot loops", "Each is cheap, but one is enough to keep a loop from using vector instructions."},
    {"Harmless warm-up exits",
     "The program did something new, and the interpreter took over for a while. That costs little."},
}};

std::string times(size_t count) { return count == 1 ? "once" : fmt::format("{} times", count); }

std::string career_of(const FunctionHistory& function) {
  std::vector<std::string> stages;
  const auto tell = [&](TimelineEvent::Kind kind, const char* words) {
    if (const size_t count = std::ranges::count(function.events, kind, &TimelineEvent::kind))
      stages.push_back(words + times(count));
  };
  tell(TimelineEvent::Kind::Installed, "optimized ");
  tell(TimelineEvent::Kind::Deoptimized, "deoptimized ");
  tell(TimelineEvent::Kind::Invalidated, "invalidated ");
  if (function.inlined_into) stages.emplace_back("inlined");
  return stages.empty() ? "never optimized" : fmt::format("{}", fmt::join(stages, ", "));
}

std::string share_of(uint32_t samples, const RunReport& report) {
  return samples ? fmt::format("{:.1f}%", 100.0 * samples / report.samples.total()) : "-";
}

std::string compile_time(const RunReport& report) {
  if (report.compilations.empty()) return "Nothing was optimized.\n";
  double passes = 0, backend = 0;
  for (const CompilationSummary& compilation : report.compilations) {
    for (const auto& [name, milliseconds] : compilation.pass_milliseconds) passes += milliseconds;
    backend += compilation.backend_milliseconds;
  }
  return fmt::format("The optimizer ran {}, for {:.1f} ms in its passes and {:.1f} ms in {}.\n",
                     times(report.compilations.size()), passes, backend,
                     report.has_native_code ? "LLVM" : "the back end");
}

std::string time_by_activity(const RunReport& report) {
  std::string rows;
  for (size_t index = 0; index < kActivityCount; ++index) {
    if (const uint32_t samples = report.samples.counts[index])
      rows += fmt::format("  {:>6}  {}\n", share_of(samples, report), kActivities[index]);
  }
  if (rows.empty()) return "The run was too short to sample.\n";
  return fmt::format(
      "\n== Where the time went\nFrom {} samples of the program's thread.{}\n\n{}", report.samples.total(),
      report.has_native_code && report.has_compiler_thread ? " LLVM mostly runs beside it, on another." : "", rows);
}

std::string hottest_functions(const RunReport& report) {
  std::string rows;
  for (const FunctionHistory& function :
       std::span(report.functions).first(std::min(report.functions.size(), kMostFunctions))) {
    if (!function.samples.total()) break;
    rows += fmt::format("  {:>6}", share_of(function.samples.total(), report));
    for (const uint32_t samples : std::span(function.samples.counts).first(kFunctionActivityCount))
      rows += fmt::format("{:>11}", share_of(samples, report));
    rows += fmt::format("  {} at {} ({})\n", function.name, function.place.describe(), career_of(function));
  }
  if (rows.empty()) return "";
  return "\n== Hottest functions\nA function's time includes the builtins that it calls, but not your other functions, "
         "even inlined ones.\n\n"
         "    time  interpret   baseline  optimized    runtime  collector\n" +
         rows;
}

std::string refusals(const RunReport& report) {
  std::string rows;
  for (const FunctionHistory& function : report.functions) {
    if (!function.refusal.empty())
      rows += fmt::format("  {} at {}: {}\n", function.name, function.place.describe(), function.refusal);
  }
  return rows.empty() ? "" : "\n== Functions that the optimizer gave up on\n" + rows;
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

std::string Place::describe() const {
  if (!source) return "(builtin)";
  std::error_code ignored;
  const std::string folder = std::filesystem::current_path(ignored) / "", text = source->describe(offset);
  return text.starts_with(folder) ? text.substr(folder.size()) : text;
}

std::string report_text(const RunReport& report) {
  std::string text = fmt::format("\n{} ran for {:.0f} ms. {}{}{}", report.program, report.milliseconds,
                                 compile_time(report), time_by_activity(report), hottest_functions(report));
  text += refusals(report);
  size_t left_out = 0;
  for (size_t index = 0; index < kSections.size(); ++index) {
    const auto kind = static_cast<Finding::Kind>(index);
    std::string shown;
    std::vector<const Finding*> told;
    for (const Finding& finding : report.findings) {
      if (finding.kind != kind) continue;
      const auto is_alike = [&](const Finding* other) {
        return other->function == finding.function && other->title == finding.title &&
               other->details == finding.details;
      };
      if (report.is_cold(finding) ||
          (kind != Finding::Kind::Deopt && (told.size() == kMostFindings || std::ranges::any_of(told, is_alike)))) {
        ++left_out;
      } else {
        told.push_back(&finding);
        shown += finding_text(finding);
      }
    }
    if (!shown.empty())
      text += fmt::format("\n== {}\n{}\n{}", kSections[index].title, kSections[index].introduction, shown);
  }
  if (left_out)
    text += fmt::format(
        "\nLeft out, since they took less time or repeat another: {} more. --explain=json and --html have them all.\n",
        left_out);
  return report.findings.empty() ? text + "\nNo deoptimizations, polymorphic sites or costs in hot loops were found.\n"
                                 : text;
}

}  // namespace seafan
