// The report of a run as JSON, in the format of docs/explain.md.
#include <algorithm>

#include "support/unicode.h"
#include "viz/json.h"
#include "viz/report.h"

namespace seafan {
namespace {

constexpr int kVersion = 1;
constexpr std::array kEventKinds = {"baseline",    "compiling",   "installed", "dropped",
                                    "deoptimized", "invalidated", "retired"};
constexpr std::array<const char*, kActivityCount> kActivities = {
    "interpreter", "baseline",         "optimized", "runtime", "collector",
    "parser",      "baselineCompiler", "passes",    "llvm",    "reports"};
constexpr std::array kFindingKinds = {"deopt",       "megamorphic",        "polymorphic",   "generic-in-loop",
                                      "not-inlined", "allocation-in-loop", "check-in-loop", "warm-up"};

class ReportWriter {
 public:
  ReportWriter(const RunReport& report, bool is_for_viewer) : report_(report), is_for_viewer_(is_for_viewer) {}

  Json write() {
    Json json = {{"version", kVersion},
                 {"program", report_.program},
                 {"milliseconds", report_.milliseconds},
                 {"sampleCount", report_.samples.total()},
                 {"samples", write(report_.samples, kActivityCount)},
                 {"functions", write(report_.functions)},
                 {"compilations", write(report_.compilations)},
                 {"findings", write(report_.findings)}};
    if (is_for_viewer_) {
      json["shapes"] = write(report_.shapes);
      Json& scripts = json["scripts"] = Json::array();
      for (const Source* script : scripts_) scripts.push_back(to_utf8(script->text()));
    }
    return json;
  }

 private:
  template <class Item>
  Json write(const std::vector<Item>& items) {
    Json json = Json::array();
    for (const Item& item : items) json.push_back(write(item));
    return json;
  }

  Json write(const Samples& samples, size_t activity_count) {
    Json json = Json::object();
    for (size_t index = 0; index < activity_count; ++index) json[kActivities[index]] = samples.counts[index];
    return json;
  }

  Json write(std::optional<uint32_t> id) { return id ? Json(*id) : Json(); }

  Json write(const Place& place) {
    Json json = place_json(place);
    if (is_for_viewer_ && place.source) {
      const size_t script = std::ranges::find(scripts_, place.source.get()) - scripts_.begin();
      if (script == scripts_.size()) scripts_.push_back(place.source.get());
      json.update({{"script", script}, {"offset", place.offset}});
    }
    return json;
  }

  Json write(const TimelineEvent& event) {
    return {{"kind", kEventKinds[static_cast<size_t>(event.kind)]},
            {"milliseconds", event.milliseconds},
            {"compilation", write(event.compilation)},
            {"text", event.text},
            {"node", event.node}};
  }

  Json write(const FunctionHistory& function) {
    return {{"name", function.name},
            {"place", write(function.place)},
            {"firstCall", function.first_call_milliseconds},
            {"samples", write(function.samples, kFunctionActivityCount)},
            {"inlinedSamples", function.inlined_samples},
            {"inlinedInto", write(function.inlined_into)},
            {"refusal", function.refusal},
            {"events", write(function.events)}};
  }

  Json write(const std::pair<std::string, double>& pass) {
    return {{"name", pass.first}, {"milliseconds", pass.second}};
  }

  Json write(const CompilationSummary& compilation) {
    Json node_samples = Json::object();
    for (const auto& [node, count] : compilation.node_samples) node_samples[std::to_string(node)] = count;
    return {{"id", compilation.id},
            {"name", compilation.name},
            {"osr", compilation.is_osr},
            {"passes", write(compilation.pass_milliseconds)},
            {"backendMilliseconds", compilation.backend_milliseconds},
            {"codeBytes", compilation.code_size},
            {"samples", compilation.samples()},
            {"nodeSamples", std::move(node_samples)}};
  }

  Json write(const Finding::Detail& detail) {
    return {{"label", detail.label}, {"text", detail.text}, {"place", write(detail.place)}};
  }

  Json write(const Finding& finding) {
    return {{"kind", kFindingKinds[static_cast<size_t>(finding.kind)]},
            {"function", finding.function},
            {"place", write(finding.place)},
            {"title", finding.title},
            {"count", finding.count},
            {"samples", finding.samples},
            {"cold", report_.is_cold(finding)},
            {"details", write(finding.details)},
            {"advice", finding.advice},
            {"seafanOnly", finding.seafan_only},
            {"compilation", write(finding.compilation)},
            {"node", finding.node}};
  }

  Json write(const ShapeReport& shape) {
    return {{"id", shape.id},
            {"parent", shape.parent},
            {"step", shape.step},
            {"description", shape.description},
            {"deprecated", shape.is_deprecated},
            {"origin", write(shape.origin)},
            {"sites", write(shape.sites)}};
  }

  const RunReport& report_;
  bool is_for_viewer_;
  std::vector<const Source*> scripts_;
};

}  // namespace

std::string report_json(const RunReport& report, bool is_for_viewer) {
  return json_text(ReportWriter(report, is_for_viewer).write(), is_for_viewer ? -1 : 2) + "\n";
}

}  // namespace seafan
