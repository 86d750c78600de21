#include "driver/reports/loop_findings.h"

#include <fmt/core.h>

#include <algorithm>

#include "driver/reports/op_kinds.h"
#include "ir/schedule.h"
#include "ir/values.h"

namespace seafan {
namespace {

struct Remnant {
  const char* what;
  const char* usual_reason;  // for when no pass gave one
};

Remnant describe_check(Node check) {
  switch (check.op()) {
    case Op::CheckBounds: return {"bounds check", "the index is not known to stay below the length"};
    case Op::CheckShape: return {"shape check", "the object or its shape may differ from one round to the next"};
    case Op::CheckValue:
    case Op::CheckFunction: return {"identity check", "the value may differ from one round to the next"};
    case Op::CheckTrue: return {"guard", "its outcome may differ from one round to the next"};
    case Op::HasShape: return {"shape test", "objects of several shapes meet here"};
    case Op::LoadKeyedProperty:
    case Op::HasProperty:
    case Op::LoadProperty: return {"table lookup", "objects of too many shapes meet here"};
    case Op::HasPrototype: return {"walk along the prototypes", "the object's shape is not known"};
    case Op::StringConcat: return {"length check", "the joined string may be too long"};
    case Op::EnsureCapacity:
    case Op::CollectionSet: return {"capacity check", "the array or collection may have to grow"};
    case Op::TransitionElements: return {"shape test", "the array may have to change its kind of element"};
    default: break;
  }
  if (!check.info().name.starts_with("Check")) return {"check", "the operation may have to leave optimized code"};
  if (check.value().rep() == Rep::Tagged)
    return {"type check", "the value is read in the loop, and its type is not known"};
  return {"integer check", "the result is not known to be an integer that fits in 32 bits"};
}

// Escape analysis names an op, which would tell the reader nothing.
const char* why_allocated(Node allocation) {
  if (allocation.is(Op::GrowProperties)) return "the object has no room left for the property that is added";
  if (!allocation.is(Op::Allocate)) return "the optimizer cannot remove an object of this kind";
  for (const Use& use : allocation.uses()) {
    if (use.kind != EdgeKind::Value) continue;
    if (cost_of(use.user.op()) == Cost::Call) return "it is passed to a call that was not inlined";
    if (cost_of(use.user.op()) == Cost::Generic) return "a slow operation uses it";
    if (use.user.is(Op::Phi)) return "it outlives this round, or shares a variable with other values";
    if (use.user.is(Op::Return)) return "it is returned";
    if (use.user.info().writes != alias::None && use.index > 0)
      return "it is stored in an object, an array or an outer variable";
  }
  return "it is part of an object that lives on, or is read at a varying index";
}

const char* why_called(Node call) {
  const Node target = call.value();
  const FunctionId function = call.is(Op::CallFunction)
                                  ? call.function_id()
                                  : known_function(target.is(Op::CheckValue) ? target.right() : target);
  if (function == FunctionId::None) return "it has no single known target";
  return call.facts()[function].builtin.empty() ? "its target is known, but not inlined in a call of this kind"
                                                : "its target is a builtin";
}

Remnant describe_remnant(Node node, Cost cost) {
  if (cost == Cost::Check) return describe_check(node);
  if (cost == Cost::Allocation) return {"allocation", why_allocated(node)};
  if (node.is(Op::JSThrow)) return {"throw", "every exception goes through the runtime"};
  if (cost == Cost::Generic) return {"operation", "Seafan has no fast form of it for these types"};
  return {"call", why_called(node)};
}

Finding::Kind kind_for(Cost cost) {
  using enum Finding::Kind;
  return cost == Cost::Check     ? CheckInLoop
         : cost == Cost::Call    ? NotInlined
         : cost == Cost::Generic ? GenericInLoop
                                 : AllocationInLoop;
}

std::pair<Finding::Kind, LineKey> key_of(const Finding& finding) { return {finding.kind, line_of(finding.place)}; }

}  // namespace

void LoopFindings::note_graph(Compilation& compilation) {
  Compiled& compiled = compiled_[compilation.id];
  std::map<std::pair<Finding::Kind, LineKey>, size_t> indices;
  std::vector<Finding>& findings = compiled.findings;
  const Schedule schedule(*compilation.graph);
  for (const Block* block : schedule.flow().blocks()) {
    if (!block->loop || block->is_cold) continue;
    for (Node node : block->nodes) {
      const Cost cost = cost_of(node.op());
      if (cost == Cost::None) continue;
      const NamedPlace where = place_of(compilation, node);
      if (!where.place.source) continue;
      const auto [index, is_new] = indices.try_emplace({kind_for(cost), line_of(where.place)}, findings.size());
      if (is_new) {
        locate(findings.emplace_back(plain_finding(kind_for(cost))), where.info, where.place);
        findings.back().compilation = compilation.id;
        findings.back().node = node.id();
      }
      Finding* finding = &findings[compiled.finding_of[node.id()] = index->second];

      const auto [what, usual_reason] = describe_remnant(node, cost);
      const auto given = reasons_.find(node.id());
      const uint32_t column = where.place.written().position.column;
      const Finding::Detail detail{fmt::format("{}, column {}", what, column),
                                   given == reasons_.end() || cost == Cost::Allocation ? usual_reason : given->second};
      if (!std::ranges::count(finding->details, detail)) finding->details.push_back(detail);
    }
  }
}

std::optional<Finding::Kind> LoopFindings::kind_of(uint32_t compilation, NodeId node) const {
  const auto compiled = compiled_.find(compilation);
  if (compiled == compiled_.end() || !compiled->second.finding_of.contains(node)) return std::nullopt;
  return compiled->second.findings[compiled->second.finding_of.at(node)].kind;
}

std::vector<Finding> LoopFindings::findings(const std::map<uint32_t, CompilationSummary>& compilations) const {
  std::map<std::pair<Finding::Kind, LineKey>, std::pair<uint32_t, const Finding*>> hottest;
  for (const auto& [id, compiled] : compiled_) {
    std::vector<uint32_t> samples(compiled.findings.size());
    for (const auto& [node, count] : compilations.at(id).node_samples) {
      if (compiled.finding_of.contains(node)) samples[compiled.finding_of.at(node)] += count;
    }
    for (size_t index = 0; index < samples.size(); ++index) {
      auto& kept = hottest[key_of(compiled.findings[index])];
      if (samples[index] >= kept.first) kept = {samples[index], &compiled.findings[index]};
    }
  }
  std::vector<Finding> all;
  all.reserve(hottest.size());
  for (const auto& [key, kept] : hottest) all.push_back(*kept.second);
  return all;
}

}  // namespace seafan
