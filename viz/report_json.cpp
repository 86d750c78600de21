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

class ReportWriter {
 public:
  ReportWriter(const RunReport& report, bool is_for_viewer) : report_(report), is_for_viewer_(is_for_viewer) {
    for (const FunctionHistory& function : report.functions) function_ids_.emplace(function.key, function_ids_.size());
  }

  Json write() {
    Json json = {{"version", kVersion},
                 {"program", report_.program},
                 {"milliseconds", report_.milliseconds},
                 {"sampleCount", report_.samples.total()},
                 {"runSamples", report_.run_samples()},
                 {"samples", write(report_.samples, kActivityCount)},
                 {"totals", totals()},
                 {"notes", report_.notes},
                 {"builtins", write(report_.builtins)},
                 {"functions", write(report_.functions)},
                 {"compilations", write(report_.compilations)},
                 {"findings", write(report_.findings)}};
    if (!is_for_viewer_) return json;
    json["shapes"] = write(report_.shapes);
    json["profile"] = {{"nodes", call_tree()}};
    json["sourceMaps"] = source_maps();
    Json texts = Json::array(), names = Json::array();
    for (const Source* script : scripts_) {
      texts.push_back(to_utf8(script->text()));
      names.push_back(script->name());
    }
    json["scripts"] = std::move(texts);
    json["scriptNames"] = std::move(names);
    return json;
  }

 private:
  Json totals() const {
    size_t lost = 0, warm_ups = 0, invalidations = 0;
    for (const FunctionHistory& function : report_.functions) {
      lost += function.count(TimelineEvent::Kind::Deoptimized);
      warm_ups += std::ranges::count_if(function.events, &TimelineEvent::is_warm_up);
      invalidations += function.count(TimelineEvent::Kind::Invalidated);
    }
    return {{"compilations", report_.compilations.size()},
            {"deoptimizations", lost - warm_ups},
            {"invalidations", invalidations},
            {"warmUps", warm_ups}};
  }

  Json call_tree() const {
    Json nodes = call_tree_json(report_.call_tree);
    for (size_t index = 0; index < nodes.size(); ++index) {
      const CallTreeNode& node = report_.call_tree[index];
      nodes[index].update({{"functionId", id_of(node.function)}, {"inlinedHits", node.inlined_hits}});
    }
    return nodes;
  }

  // Of the text that a graph's positions can lie in.
  Json source_maps() {
    std::map<size_t, std::map<SourceOffset, const SourceMap::Segment*>> by_script;
    for (const FunctionHistory& function : report_.functions) {
      const auto& [source, begin] = function.place;
      if (!source || (function.inlined_in.empty() && !function.count(TimelineEvent::Kind::Compiling))) continue;
      for (const SourceMap::Segment& segment : SourceMap::of(*source).segments_in(begin, function.end))
        by_script[script_id(*source)][segment.offset] = &segment;
    }
    Json maps = Json::array();
    for (const auto& [script, segments] : by_script) {
      std::vector<int64_t> triples;
      for (const auto& [offset, segment] : segments) {
        const WrittenPlace place = as_written(*scripts_[script], offset);
        const std::optional<SourceOffset> written = segment->file == SourceMap::kNone ? std::nullopt : place.offset();
        triples.insert(triples.end(),
                       {offset, written ? static_cast<int64_t>(script_id(*place.source)) : -1, written.value_or(0)});
      }
      maps.push_back({{"script", script}, {"segments", triples}});
    }
    return maps;
  }

  size_t script_id(const Source& source) {
    const auto [entry, is_new] = script_ids_.try_emplace(&source, scripts_.size());
    if (is_new) scripts_.push_back(&source);
    return entry->second;
  }

  Json id_of(FunctionKey function) const {
    const auto id = function_ids_.find(function);
    return id == function_ids_.end() ? Json() : Json(id->second);
  }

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

  Json write(const Source& source, SourceOffset offset) {
    Json json = place_json(WrittenPlace{&source, source.locate(offset)});
    if (is_for_viewer_) json.update({{"script", script_id(source)}, {"offset", offset}});
    return json;
  }

  Json write(const Place& place) {
    if (!place.source) return nullptr;
    const WrittenPlace written = place.written();
    const std::optional<SourceOffset> offset = written.offset();
    // The page shows a place in its text.
    if (written.source == place.source.get() || (is_for_viewer_ && !offset)) return write(*place.source, place.offset);
    Json json = offset ? write(*written.source, *offset) : place_json(written);
    json["generated"] = write(*place.source, place.offset);
    return json;
  }

  Json write(const InlinedSpan& span) {
    return {{"compilation", span.compilation}, {"from", span.from}, {"to", span.to ? Json(*span.to) : Json()}};
  }

  Json write(const std::pair<std::string, uint32_t>& builtin) {
    return {{"name", builtin.first}, {"samples", builtin.second}};
  }

  Json write(const TimelineEvent& event) {
    return {{"kind", kEventKinds[static_cast<size_t>(event.kind)]},
            {"milliseconds", event.milliseconds},
            {"compilation", write(event.compilation)},
            {"text", event.text},
            {"node", event.node},
            {"warmUp", event.is_warm_up}};
  }

  Json write(const FunctionHistory& function) {
    return {{"name", function.name},
            {"place", write(function.place)},
            {"id", id_of(function.key)},
            {"share", report_.share_of(function.samples.total())},
            {"totalSamples", function.total_samples},
            {"firstCall", function.first_call_milliseconds},
            {"samples", write(function.samples, kFunctionActivityCount)},
            {"inlinedSamples", function.inlined_samples},
            {"inlinedInto", function.inlined_in.empty() ? Json() : Json(function.inlined_in.back().compilation)},
            {"inlinedIn", write(function.inlined_in)},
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
            {"backend", compilation.backend},
            {"backendMilliseconds", compilation.backend_milliseconds},
            {"codeBytes", compilation.code_size},
            {"samples", compilation.samples()},
            {"nodeSamples", std::move(node_samples)}};
  }

  Json write(const Finding::Detail& detail) {
    return {{"label", detail.label},
            {"text", detail.text},
            {"place", write(detail.place)},
            {"shape", detail.shape ? Json(detail.shape) : Json()}};
  }

  Json write(const Finding& finding) {
    return {{"kind", words_of(finding.kind).name},
            {"heading", words_of(finding.kind).heading},
            {"function", finding.function},
            {"functionId", id_of(finding.function_key)},
            {"place", write(finding.place)},
            {"title", finding.title},
            {"count", finding.count},
            {"samples", finding.samples},
            {"share", report_.share_of(finding.samples)},
            {"cold", report_.is_cold(finding)},
            {"details", write(finding.details)},
            {"shapes", finding.shapes},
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
  std::map<FunctionKey, size_t> function_ids_;
  std::vector<const Source*> scripts_;
  std::map<const Source*, size_t> script_ids_;
};

}  // namespace

std::string report_json(const RunReport& report, bool is_for_viewer) {
  return json_text(ReportWriter(report, is_for_viewer).write(), is_for_viewer ? -1 : 2) + "\n";
}

}  // namespace seafan
