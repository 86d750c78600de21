// What --explain and the viewer's overview say of a whole run: plain data, and its forms as text and JSON.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "support/activity.h"
#include "support/source.h"

namespace seafan {

struct Place {
  std::shared_ptr<const Source> source;  // null if it is unknown or lies in a builtin
  SourceOffset offset = 0;

  bool operator==(const Place&) const = default;
  // With a path that is relative to the working folder, if the file lies below that.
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
  uint32_t node = 0;  // the check that failed
};

struct FunctionHistory {
  std::string name;
  Place place;
  double first_call_milliseconds = 0;
  Samples samples;
  uint32_t inlined_samples = 0;  // those of them in which it ran as a part of another function's code
  std::vector<TimelineEvent> events;
  std::optional<uint32_t> inlined_into;  // the latest such compilation
  std::string refusal;                   // why the optimizer gave up on it, if it did
};

struct CompilationSummary {
  uint32_t id = 0;
  std::string name;
  bool is_osr = false;
  std::vector<std::pair<std::string, double>> pass_milliseconds;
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
  // In the order of the report.
  enum class Kind : uint8_t {
    Deopt,
    Megamorphic,
    Polymorphic,
    GenericInLoop,
    NotInlined,
    AllocationInLoop,
    CheckInLoop,
    WarmUp
  };

  struct Detail {
    std::string label;
    std::string text;
    Place place;

    bool operator==(const Detail&) const = default;
  };

  Kind kind;
  std::string function;
  Place place;
  std::string title;
  uint32_t count = 1;  // how often it happened
  std::vector<Detail> details;
  std::string advice;
  std::string seafan_only;  // why V8 would not do this, if it would not
  std::optional<uint32_t> compilation;
  uint32_t node = 0;
  uint32_t samples = 0;  // of its loop, or else of its function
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
  bool has_native_code = true;
  bool has_compiler_thread = false;
  Samples samples;
  std::vector<FunctionHistory> functions;  // the hottest first
  std::vector<CompilationSummary> compilations;
  std::vector<Finding> findings;  // by kind, then the weightiest first
  std::vector<ShapeReport> shapes;

  // Those in which the program ran, rather than a compiler or a report.
  uint32_t program_samples() const {
    return std::reduce(samples.counts.begin(), samples.counts.begin() + kFunctionActivityCount);
  }
  // It is known to cost next to nothing. A short run has too few samples to say that of anything.
  bool is_cold(const Finding& finding) const {
    constexpr uint32_t kLeastSamples = 100;
    return finding.kind != Finding::Kind::Deopt && program_samples() >= kLeastSamples &&
           finding.samples * 100 < program_samples();
  }
};

std::string report_text(const RunReport& report);
// The viewer's form also holds the shapes, and the text of each script that a place lies in.
std::string report_json(const RunReport& report, bool is_for_viewer);

}  // namespace seafan
