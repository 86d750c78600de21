// Replaces calls of known functions by their graphs, one level a run.
//
//   %r = CallFunction<@twice> %f, undefined, undefined, %x     =>    %r = JSAdd %x, %x
//
// Sound because the copy's frame states chain to the call's, so that a deoptimization inside it rebuilds both frames,
// and its exceptions go where the call's did. Needs the CallFunctions of speculate-calls; inlining_policy.h decides.
#include <algorithm>
#include <cstdio>

#include "ir/op_groups.h"
#include "passes/inlining_policy.h"
#include "passes/pipeline.h"
#include "passes/speculation/speculation.h"
#include "support/flags.h"

namespace seafan {
namespace {

constexpr size_t kFirstArgument = 3;

bool creates_arguments(Node node) { return ops::kArgumentLists.has(node.op()); }

ShapeId arguments_shape(Facts& facts, Node creation) {
  if (creation.is(Op::JSCreateRestParameter)) return array_shape(facts, ElementsKind::Packed);
  return facts.root_shape(creation.is(Op::JSCreateStrictArguments) ? "strict_arguments" : "sloppy_arguments");
}

class CalleeCopy {
 public:
  CalleeCopy(Editor& edit, Node call, Graph& callee, int32_t inlining)
      : edit_(edit), graph_(edit.graph), call_(call), callee_(callee), inlining_(inlining), copies_(callee) {}

  void replace_call() {
    Splice build(edit_, call_);
    const std::vector<Node> originals = callee_.nodes();
    for (Node node : originals) copies_[node] = copy(node);
    for (const Use& use : unfinished_)
      graph_.set_input(copies_[use.user], use.index, copies_[use.user.input(use.index)]);
    for (Node original : originals) {
      if (original.info().can_throw() && original.on_throw() == OnThrow::Propagate) {
        pass_exception_to_caller(build, copies_[original]);
      }
    }
    Join returned;
    for (Node original : originals) {
      if (!original.is(Op::Return)) continue;
      build.set_control(copies_[original].control());
      build.jump(returned, {copies_[original].value()});
      graph_.remove(copies_[original]);
    }
    build.finish(returned);
    for (Node original : originals) {
      if (creates_arguments(original)) create_arguments(copies_[original]);
    }
  }

 private:
  Node parameter(int32_t reg) {
    if (reg == registers::kClosure) return values_[0];
    if (reg == registers::kReceiver) return values_[1];
    if (reg == registers::kNewTarget) return values_[2];
    const size_t index = kFirstArgument + (registers::argument(0) - reg);
    return index < values_.size() ? values_[index] : edit_.undefined();
  }

  Node copy(Node node) {
    if (node.is(Op::Start)) return call_.control();
    if (node.is(Op::Parameter)) return parameter(node.reg());
    if (ops::kConstants.has(node.op())) return graph_.leaf(node.op(), node.parameters()[0]);
    for (std::vector<Node>& list : inputs_) list.clear();
    for (uint32_t i = 0; i < node.input_count(); ++i) {
      const EdgeKind kind = edge_kind(node, i);
      const Node known = copies_[node.input(i)];
      if (!known) unfinished_.push_back({node, i, kind});
      inputs_[static_cast<int>(kind)].push_back(known ? known : graph_.start());
    }
    std::vector<Node>& states = inputs_[static_cast<int>(EdgeKind::State)];
    if (node.is(Op::FrameState)) states.push_back(call_.state_after());
    graph_.current_position = {inlining_, node.position().bytecode_offset, node.position().source_offset};
    const Node added =
        graph_.add(node.op(), inputs_[0], node.parameters(), states, inputs_[static_cast<int>(EdgeKind::Control)]);
    graph_.set_on_throw(added, node.on_throw());
    return added;
  }

  void pass_exception_to_caller(Splice& build, Node node) {
    graph_.set_on_throw(node, call_.on_throw());
    if (call_.on_throw() != OnThrow::Catch) return;
    const Node placeholder = graph_.add(Op::Dead, {});
    graph_.move_successor(node, placeholder);
    build.set_control(node);
    const Node returned = build.branch(graph_.add(Op::IsException, {node}), Likelihood::Unlikely);
    build.jump(build.thrown);
    graph_.move_successor(placeholder, returned);
  }

  // The ops would read the arguments of the outermost call.
  void create_arguments(Node node) {
    edit_.focus(node);
    Splice build(edit_, node);
    const bool is_rest = node.is(Op::JSCreateRestParameter);
    const size_t first = std::min(values_.size(), kFirstArgument + (is_rest ? size_t{node.first_argument()} : 0));
    const Nodes items = std::span<const Node>(values_).subspan(first);
    std::vector<Node> fields{edit_.number(static_cast<double>(items.size()))};
    if (node.is(Op::JSCreateSloppyArguments)) fields.push_back(node.value());
    const Node elements = allocate_elements(build, ElementsKind::Packed, items);
    build.finish(allocate_object(build, arguments_shape(edit_.facts, node), elements, fields));
  }

  Editor& edit_;
  Graph& graph_;
  Node call_;
  const std::vector<Node> values_ = call_.values();
  Graph& callee_;
  int32_t inlining_;
  NodeMap<Node> copies_;
  std::vector<Node> inputs_[4];  // of the node at hand, by EdgeKind
  std::vector<Use> unfinished_;  // inputs of the original that were not yet copied
};

// Empty if nothing stands in the way.
std::string obstacle_in(Facts& facts, Graph* callee) {
  if (!callee) return "its bytecode is not known";
  for (Node node : callee->nodes_of(ops::kArgumentLists)) {
    if (node.is(Op::JSCreateSloppyArguments) && !facts[node.slot_list()].empty()) {
      return "its arguments object is tied to its parameters";
    }
    if (!can_allocate(facts, arguments_shape(facts, node))) return "the shape of its arguments is not known";
  }
  return {};
}

class Inliner {
 public:
  Inliner(Editor& edit, const InliningPolicy& policy) : edit_(edit), graph_(edit.graph), policy_(policy) {
    for (const Inlining& inlining : graph_.inlinings) inlined_size_ += edit.facts[inlining.function].bytecode_size;
  }

  void run() {
    std::vector<Node> calls = graph_.nodes_of(Op::CallFunction);
    std::ranges::sort(calls, {}, [&](Node call) { return std::pair(-frequency(call), call); });
    std::vector<std::pair<Node, std::string>> refusals;
    for (Node call : calls) {
      InliningDecision decision = consider(call);
      if (!decision.should_inline) refusals.emplace_back(call, std::move(decision.reason));
    }
    // Every run meets the same refusals again, so only the last reports them.
    if (edit_.change_count() > 0) return;
    for (const auto& [call, reason] : refusals) report(call, false, reason);
  }

 private:
  double frequency(Node call) const {
    const int32_t outer = call.position().inlining;
    return frequency_of(call) * (outer == Position::kNotInlined ? 1 : graph_.inlinings[outer].frequency);
  }

  InliningDecision consider(Node call) {
    const auto function = call.function_id();
    InliningCandidate candidate{call,          edit_.facts[function], frequency(call), 1, function == graph_.function,
                                inlined_size_, edit_.is_hasty};
    if (!candidate.callee.why_not_inlinable.empty()) return {false, candidate.callee.why_not_inlinable};
    for (int32_t outer = call.position().inlining; outer != Position::kNotInlined;
         outer = graph_.inlinings[outer].call.inlining) {
      ++candidate.depth;
      candidate.recursion += graph_.inlinings[outer].function == function;
    }
    InliningDecision decision = policy_(candidate, edit_.flags);
    if (!decision.should_inline) return decision;

    std::unique_ptr<Graph>& callee = callees_[function];
    if (!callee && edit_.facts.source) callee = edit_.facts.source->lift(function);
    if (std::string obstacle = obstacle_in(edit_.facts, callee.get()); !obstacle.empty()) return {false, obstacle};
    if (!edit_.rewrite(call, "inline")) return {false, "the rewrite was forbidden"};
    report(call, true, decision.reason);
    inlined_size_ += candidate.callee.bytecode_size;
    edit_.assume(callee->assumptions);
    const bool is_construct_call = as_constant(call.value(2)) != ConstantId::Undefined && !is_resumption(call);
    graph_.inlinings.push_back({function, call.position(), is_construct_call, candidate.frequency});
    CalleeCopy(edit_, call, *callee, static_cast<int32_t>(graph_.inlinings.size() - 1)).replace_call();
    return decision;
  }

  void report(Node call, bool is_inlined, const std::string& reason) {
    const std::string& callee = edit_.facts[call.function_id()].name;
    if (is_inlined) {
      edit_.note(call, "inlined {}: {}", callee, reason);
    } else {
      edit_.missed(call, "did not inline {}: {}", callee, reason);
    }
    if (!edit_.flags.trace_turbo_inlining) return;
    const FunctionFact& caller = edit_.facts[call.function()];
    const bool has_place = caller.source && call.position().source_offset != Position::kUnknown;
    fmt::print("{} {} into {}{}: {}\n", is_inlined ? "Inlining" : "Not inlining", callee,
               edit_.facts[graph_.function].name,
               has_place ? " at " + caller.source->describe(call.position().source_offset) : "", reason);
  }

  Editor& edit_;
  Graph& graph_;
  const InliningPolicy& policy_;
  uint32_t inlined_size_ = 0;
  std::map<FunctionId, std::unique_ptr<Graph>> callees_;
};

}  // namespace

void inline_by_policy(Editor& edit, const InliningPolicy& policy) { Inliner(edit, policy).run(); }

void inline_calls(Editor& edit) { inline_by_policy(edit, decide_by_budget); }

}  // namespace seafan
