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
                                  ? call.parameter<FunctionId>()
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

Finding heading_for(Cost cost) {
  using enum Finding::Kind;
  if (cost == Cost::Check) return {.kind = CheckInLoop, .title = "A hot loop makes checks here."};
  if (cost == Cost::Call) return {.kind = NotInlined, .title = "A hot loop makes a call here that was not inlined."};
  if (cost == Cost::Generic) return {.kind = GenericInLoop, .title = "A hot loop calls the runtime here."};
  return {.kind = AllocationInLoop,
          .title = "A hot loop allocates here.",
          .advice = "If the object is only needed within one round, keep it in local variables or reuse one."};
}

auto line_of(const Finding& finding) {
  return std::tuple(finding.kind, finding.place.source.get(), finding.place.source->locate(finding.place.offset).line);
}

}  // namespace

void LoopFindings::note_graph(Compilation& compilation) {
  std::erase_if(compiled_, [&](const Compiled& old) {
    return old.function == compilation.function && old.osr_offset == compilation.request.osr_offset;
  });
  Compiled& compiled =
      compiled_.emplace_back(Compiled{compilation.function, compilation.request.osr_offset, compilation.id});
  std::vector<Finding>& findings = compiled.findings;
  const Schedule schedule(*compilation.graph);
  for (const Block* block : schedule.flow().blocks()) {
    if (!block->loop) continue;
    for (Node node : schedule.nodes_of(*block)) compiled.loop_of[node.id()] = block->loop->header->head.id();
    if (block->is_cold) continue;
    for (Node node : block->nodes) {
      const Cost cost = cost_of(node.op());
      if (cost == Cost::None) continue;
      const NamedPlace where = place_of(compilation, node);
      if (!where.place.source) continue;
      Finding fresh = heading_for(cost);
      std::tie(fresh.function, fresh.place, fresh.compilation, fresh.node) =
          std::tuple(where.function, where.place, compilation.id, node.id());
      auto finding = std::ranges::find(findings, line_of(fresh), line_of);
      if (finding == findings.end()) finding = findings.insert(finding, std::move(fresh));

      const auto [what, usual_reason] = describe_remnant(node, cost);
      const auto given = reasons_.find(node.id());
      const uint32_t column = where.place.source->locate(where.place.offset).column;
      const Finding::Detail detail{fmt::format("{}, column {}", what, column),
                                   given == reasons_.end() || cost == Cost::Allocation ? usual_reason : given->second};
      if (!std::ranges::count(finding->details, detail)) finding->details.push_back(detail);
    }
  }
}

std::vector<Finding> LoopFindings::findings(const std::map<uint32_t, CompilationSummary>& compilations) const {
  std::vector<Finding> all;
  std::map<decltype(line_of({})), size_t> index_by_line;
  for (const Compiled& compiled : compiled_) {
    std::map<NodeId, uint32_t> loop_samples;
    for (const auto& [node, samples] : compilations.at(compiled.id).node_samples) {
      if (const auto loop = compiled.loop_of.find(node); loop != compiled.loop_of.end())
        loop_samples[loop->second] += samples;
    }
    for (Finding finding : compiled.findings) {
      finding.samples = loop_samples[compiled.loop_of.at(finding.node)];
      const auto [entry, is_new] = index_by_line.try_emplace(line_of(finding), all.size());
      if (is_new) all.emplace_back();
      if (Finding& kept = all[entry->second]; finding.samples >= kept.samples) kept = std::move(finding);
    }
  }
  return all;
}

}  // namespace seafan
