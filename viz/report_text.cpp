// The report of a run in plain words, as --explain prints it.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "viz/report.h"

namespace seafan {
namespace {

// What the short form has room for.
constexpr size_t kFindingLines = 32;
constexpr size_t kMostDetails = 6;
constexpr size_t kMostFunctions = 5;
constexpr size_t kMostBuiltins = 4;
constexpr size_t kMostNotes = 3;

constexpr std::array<const char*, kActivityCount - 1> kActivities = {
    "the interpreter",
    "baseline code, which is made quickly for warm functions",
    "optimized code, which is made for hot ones",
    "builtins and the runtime",
    "the garbage collector",
    "parsing, and making bytecode",
    "making baseline code",
    "the optimizer's passes",
    "LLVM",
};

std::string times(size_t count) { return count == 1 ? "once" : fmt::format("{} times", count); }

std::string career_of(const FunctionHistory& function) {
  std::vector<std::string> stages;
  const auto tell = [&](TimelineEvent::Kind kind, const char* words) {
    if (const size_t count = function.count(kind)) stages.push_back(words + times(count));
  };
  tell(TimelineEvent::Kind::Installed, "optimized ");
  tell(TimelineEvent::Kind::Deoptimized, "deoptimized ");
  tell(TimelineEvent::Kind::Invalidated, "invalidated ");
  if (!function.inlined_in.empty()) stages.emplace_back("inlined");
  return stages.empty() ? "never optimized" : fmt::format("{}", fmt::join(stages, ", "));
}

std::string percent(uint32_t samples, const RunReport& report) {
  if (!samples) return "-";
  return samples * 100 < report.run_samples() ? "<1%" : fmt::format("{:.0f}%", 100 * report.share_of(samples));
}

template <class Item>
std::span<const Item> first(const std::vector<Item>& items, size_t count) {
  return std::span(items).first(std::min(items.size(), count));
}

// A name or a value of the program's may hold line ends, or codes that a terminal would obey.
std::string row(std::string text) {
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' && byte != '\t'; }, ' ');
  return text + '\n';
}

std::string headline(const RunReport& report) {
  using enum Activity;
  const Samples& samples = report.samples;
  const std::pair<uint32_t, const char*> parts[] = {
      {samples[Interpreter] + samples[Baseline] + samples[Optimized], "in its own code"},
      {samples[Runtime], "in builtins and the runtime"},
      {samples[Collector], "collecting garbage"},
      {samples[Parser] + samples[BaselineCompiler] + samples[Passes] + samples[Llvm], "compiling"}};
  std::string text = fmt::format("{} ran for {:.0f} ms", report.program, report.milliseconds);
  const char* separator = ": ";
  for (const auto& [count, words] : parts) {
    if (count) text += fmt::format("{}{} {}", std::exchange(separator, ", "), percent(count, report), words);
  }
  return row(text + ".");
}

// The line, and a caret under the place.
std::string excerpt_of(const Place& place) {
  if (!place.source) return "";
  const std::string excerpt = excerpt_as_written(*place.source, place.offset);
  const size_t caret = excerpt.rfind('\n', excerpt.size() - 2) + 1, line = excerpt.rfind('\n', caret - 2) + 1;
  return row("   | " + excerpt.substr(line, caret - line - 1)) + "   | " + excerpt.substr(caret);
}

std::string finding_text(const RunReport& report, size_t index, size_t most_details) {
  const Finding& finding = report.findings[index];
  std::string text =
      "\n" + row(fmt::format("{}. {} in {} at {}{}{}", index + 1, words_of(finding.kind).heading, finding.function,
                             finding.place.describe(), finding.count > 1 ? ", " + times(finding.count) : "",
                             finding.samples ? ": " + percent(finding.samples, report) + " of the run" : ""));
  text += excerpt_of(finding.place) + row("   " + finding.title);
  // The last ones say what differs, and who calls.
  const size_t count = finding.details.size(), skipped = count - std::min(count, most_details);
  for (size_t at = 0; at < count; at += at + 1 == most_details / 2 ? skipped + 1 : 1) {
    const auto& [label, words, place, shape] = finding.details[at];
    text += row(fmt::format("   - {}: {}{}", label, words, place.source ? " " + place.describe() : ""));
  }
  if (!finding.advice.empty()) text += row("   What to change: " + finding.advice);
  if (!finding.seafan_only.empty()) text += row("   Particular to Seafan: " + finding.seafan_only);
  return text;
}

std::string function_table(const RunReport& report, size_t most) {
  std::string rows;
  for (const FunctionHistory& function : first(report.functions, most)) {
    if (!function.samples.total()) break;
    rows += row(fmt::format("  {:>4}  {:>10}  {} at {} ({})", percent(function.samples.total(), report),
                            percent(function.total_samples, report), function.name, function.place.describe(),
                            career_of(function)));
  }
  return rows.empty() ? "" : "\n   own  with calls  function\n" + rows;
}

std::string builtin_list(const RunReport& report, size_t most) {
  std::vector<std::string> parts;
  for (const auto& [name, samples] : first(report.builtins, most))
    parts.push_back(name + " " + percent(samples, report));
  return parts.empty() ? "" : row(fmt::format("Builtins: {}.", fmt::join(parts, ", ")));
}

std::string compile_time(const RunReport& report) {
  if (report.compilations.empty()) return "";
  double passes = 0;
  std::map<std::string, std::pair<size_t, double>> backends;  // how often each ran, and how long
  for (const CompilationSummary& compilation : report.compilations) {
    for (const auto& [name, milliseconds] : compilation.pass_milliseconds) passes += milliseconds;
    ++backends[compilation.backend].first;
    backends[compilation.backend].second += compilation.backend_milliseconds;
  }
  std::string text =
      fmt::format("The optimizer ran {}, for {:.1f} ms in its passes", times(report.compilations.size()), passes);
  for (const auto& [name, use] : backends) {
    const char* words = name == "llvm" ? "LLVM" : name == "fast" ? "the fast back end" : "the back end";
    text += fmt::format(" and {:.1f} ms in {}{}", use.second, words,
                        backends.size() > 1 ? fmt::format(" ({})", times(use.first)) : "");
  }
  return text + (report.has_native_code && report.has_compiler_thread ? ", mostly on another thread.\n" : ".\n");
}

std::string activity_table(const RunReport& report) {
  std::string rows;
  for (size_t index = 0; index < kActivities.size(); ++index) {
    if (const uint32_t samples = report.samples.counts[index])
      rows += fmt::format("  {:>4}  {}\n", percent(samples, report), kActivities[index]);
  }
  return rows.empty() ? "" : fmt::format("\nOf {} samples of the program's thread:\n{}", report.run_samples(), rows);
}

// Without a measurement, only what names a fault is worth the room.
bool is_worth_showing(const RunReport& report, const Finding& finding) {
  return report.is_measured() ? !report.is_cold(finding) : finding.samples || is_specific(finding.kind);
}

}  // namespace

std::string report_text(const RunReport& report, bool is_whole) {
  const auto most = [&](size_t count) { return is_whole ? SIZE_MAX : count; };
  std::string findings;
  size_t shown = 0;
  for (; shown < report.findings.size() && (is_whole || is_worth_showing(report, report.findings[shown])); ++shown) {
    const std::string next = finding_text(report, shown, most(kMostDetails));
    if (!is_whole && std::cmp_greater(std::ranges::count(findings + next, '\n'), kFindingLines)) break;
    findings += next;
  }
  std::string text = "\n" + headline(report) + findings + function_table(report, most(kMostFunctions));
  if (is_whole) text += activity_table(report);
  text += "\n" + builtin_list(report, most(kMostBuiltins)) + compile_time(report);
  for (const std::string& note : first(report.notes, most(kMostNotes))) text += row(note);
  if (shown < report.findings.size())
    text +=
        fmt::format("--explain=all and --html show {} more, which took less time.\n", report.findings.size() - shown);
  return text;
}

}  // namespace seafan
