// What --explain and the viewer's overview say of a whole run: plain data, and its forms as text and JSON.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/source.h"

namespace seafan {

struct Place {
  std::shared_ptr<const Source> source;  // null if it is unknown or lies in a builtin
  SourceOffset offset = 0;

  bool operator==(const Place&) const = default;
  std::string describe() const { return source ? source->describe(offset) : "(builtin)"; }
};

struct TimelineEvent {
  enum class Kind : uint8_t { Compiling, Installed, Dropped, Deoptimized, Invalidated };

  Kind kind;
  double milliseconds = 0;  // since the start of the run
  uint32_t compilation = 0;
  std::string text;
  uint32_t node = 0;  // the check that failed
};

struct FunctionHistory {
  std::string name;
  Place place;
  double first_call_milliseconds = 0;
  uint32_t interpreted_samples = 0;
  uint32_t optimized_samples = 0;
  std::vector<TimelineEvent> events;

  uint32_t samples() const { return interpreted_samples + optimized_samples; }
};

struct CompilationSummary {
  uint32_t id = 0;
  std::string name;
  bool is_osr = false;
  std::vector<std::pair<std::string, double>> pass_milliseconds;
  double backend_milliseconds = 0;
  size_t code_size = 0;
};

struct Finding {
  // In the order of the report.
  enum class Kind : uint8_t { Deopt, Megamorphic, Polymorphic, GenericInLoop, NotInlined, AllocationInLoop, CheckInLoop, WarmUp };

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
  uint32_t samples = 0;  // of its function, and of those that it is inlined into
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
  uint32_t sample_count = 0;
  std::vector<FunctionHistory> functions;  // the hottest first
  std::vector<CompilationSummary> compilations;
  std::vector<Finding> findings;  // by kind, then the weightiest first
  std::vector<ShapeReport> shapes;

  // It is known to cost next to nothing. A short run has too few samples to say that of anything.
  bool is_cold(const Finding& finding) const {
    constexpr uint32_t kLeastSamples = 100;
    return finding.kind != Finding::Kind::Deopt && sample_count >= kLeastSamples && finding.samples * 100 < sample_count;
  }
};

std::string report_text(const RunReport& report);
// The viewer's form also holds the shapes, and the text of each script that a place lies in.
std::string report_json(const RunReport& report, bool is_for_viewer);

}  // namespace seafan
