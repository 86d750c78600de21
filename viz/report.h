// What --explain and the viewer's overview say of a whole run: plain data, and its forms as text and JSON.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "support/activity.h"
#include "support/source_map.h"

namespace seafan {

// Tells one function from all others, in the parts of a report that name it.
using FunctionKey = const void*;

// In the text that ran.
struct Place {
  std::shared_ptr<const Source> source;  // null if it is unknown or lies in a builtin
  SourceOffset offset = 0;

  bool operator==(const Place&) const = default;
  WrittenPlace written() const { return as_written(*source, offset); }
  // As it was written, with a path that is relative to the working folder, if the file lies below that.
  std::string describe() const;
};

struct Samples {
  std::array<uint32_t, kActivityCount> counts{};

  uint32_t& operator[](Activity activity) { return counts[static_cast<size_t>(activity)]; }
  uint32_t operator[](Activity activity) const { return counts[static_cast<size_t>(activity)]; }
  uint32_t total() const { return std::reduce(counts.begin(), counts.end()); }
};

struct TimelineEvent {
  enum class Kind : uint8_t { Baseline, Compiling, Installed, Dropped, Deoptimized, Invalidated, Retired };

  Kind kind;
  double milliseconds = 0;  // since the start of the run
  std::optional<uint32_t> compilation;
  std::string text;
  uint32_t node = 0;        // the check that failed
  bool is_warm_up = false;  // no guess was wrong: a path ran for the first time
};

// While installed code had a function inlined.
struct InlinedSpan {
  uint32_t compilation;
  double from;
  std::optional<double> to;
};

struct FunctionHistory {
  FunctionKey key = nullptr;
  std::string name;
  Place place;
  SourceOffset end = 0;
  double first_call_milliseconds = 0;
  Samples samples;
  uint32_t inlined_samples = 0;  // those of them in which it ran as a part of another function's code
  uint32_t total_samples = 0;    // with all that it calls
  std::vector<TimelineEvent> events;
  std::vector<InlinedSpan> inlined_in;
  std::string refusal;  // why the optimizer gave up on it, if it did

  size_t count(TimelineEvent::Kind kind) const { return std::ranges::count(events, kind, &TimelineEvent::kind); }
};

struct CompilationSummary {
  uint32_t id = 0;
  std::string name;
  bool is_osr = false;
  std::vector<std::pair<std::string, double>> pass_milliseconds;
  std::string backend;  // as --backend names it
  double backend_milliseconds = 0;
  size_t code_size = 0;
  std::map<uint32_t, uint32_t> node_samples;  // the node 0 stands for code that comes from none

  uint32_t samples() const {
    uint32_t sum = 0;
    for (const auto& [node, count] : node_samples) sum += count;
    return sum;
  }
};

struct Finding {
  enum class Kind : uint8_t {
#define FINDING(id, ...) id,
#include "viz/findings.def"
  };

  struct Detail {
    std::string label;
    std::string text;
    Place place;
    uint32_t shape = 0;

    bool operator==(const Detail&) const = default;
  };

  Kind kind;
  FunctionKey function_key = nullptr;
  std::string function;
  Place place;
  std::string title;
  uint32_t count = 1;  // how often it happened
  std::vector<Detail> details;
  std::vector<uint32_t> shapes;
  std::string advice;
  std::string seafan_only;  // how V8 differs, if it does
  std::optional<uint32_t> compilation;
  uint32_t node = 0;
  uint32_t samples = 0;  // none of which counts for another finding
};

struct FindingWords {
  const char* name;
  const char* heading;
  const char* title;
  const char* advice;
  const char* seafan_only;
};

const FindingWords& words_of(Finding::Kind kind);
// With the words of its kind, and no place yet.
Finding plain_finding(Finding::Kind kind);
// Whether it names a fault, rather than only where the time goes.
inline bool is_specific(Finding::Kind kind) { return kind <= Finding::Kind::Deopt; }

// The first is the root, and a parent comes before its children.
struct CallTreeNode {
  std::string name;
  Place place;
  FunctionKey function = nullptr;
  uint32_t hits = 0;
  uint32_t inlined_hits = 0;
  std::map<uint32_t, uint32_t> hits_by_line;  // as written
  std::vector<uint32_t> children;
};

struct TimedProfile {
  struct Sample {
    uint32_t node;
    double milliseconds;  // since the start
  };

  double start_milliseconds = 0;  // on the monotonic clock
  double milliseconds = 0;
  std::vector<CallTreeNode> nodes;
  std::vector<Sample> samples;
};

struct ShapeReport {
  uint32_t id = 0;
  uint32_t parent = 0;  // 0 for a root
  std::string step;
  std::string description;
  bool is_deprecated = false;
  Place origin;
  std::vector<Place> sites;
};

struct RunReport {
  std::string program;
  double milliseconds = 0;
  double cpu_milliseconds = 0;  // as far as it was sampled
  bool has_native_code = true;
  bool has_compiler_thread = false;
  Samples samples;
  std::vector<FunctionHistory> functions;  // the hottest first
  std::vector<CompilationSummary> compilations;
  std::vector<Finding> findings;                           // the costliest first
  std::vector<std::pair<std::string, uint32_t>> builtins;  // those that the program called, by their samples
  std::vector<std::string> notes;
  std::vector<ShapeReport> shapes;
  std::vector<CallTreeNode> call_tree;

  // What shares are shares of.
  uint32_t run_samples() const { return samples.total() - samples[Activity::Reports]; }
  double share_of(uint32_t count) const { return count ? static_cast<double>(count) / run_samples() : 0; }
  // With fewer samples, a finding that has none may still matter.
  bool is_measured() const { return run_samples() >= 20; }
  // It is known to cost next to nothing.
  bool is_cold(const Finding& finding) const { return is_measured() && finding.samples * 100 < run_samples(); }
};

// The short form fits a screen.
std::string report_text(const RunReport& report, bool is_whole);
// In the format of Chrome's DevTools.
std::string cpu_profile_json(const TimedProfile& profile);
// The viewer's form also holds the shapes, the call tree, and the text of each script that a place lies in.
std::string report_json(const RunReport& report, bool is_for_viewer);

}  // namespace seafan
