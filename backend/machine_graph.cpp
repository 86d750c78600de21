#include "backend/machine_graph.h"

#include <fmt/core.h>

#include "backend/call_stubs.h"
#include "backend/compiled_code.h"
#include "backend/helpers.h"
#include "ir/text/printer.h"
#include "ir/values.h"
#include "ir/verifier.h"
#include "runtime/operations/errors.h"
#include "runtime/runtime.h"
#include "support/flags.h"

namespace seafan {
namespace {

template <class T>
uintptr_t as_word(T* pointer) {
  return reinterpret_cast<uintptr_t>(pointer);
}

Value refuse_call(Runtime& rt, JSFunction* constructor) { return throw_constructor_needs_new(rt, constructor); }
Value overflow(Runtime& rt, JSFunction*) { return throw_stack_overflow(rt); }

void verify_lowered(Graph& graph) {
  const std::optional<Violation> fault = verify(graph);
  if (fault)
    fmt::print(stderr, "error: the graph is broken (after lowering): {}\n{}", fault->message, print_unscheduled(graph));
  SEAFAN_CHECK(!fault);
}

}  // namespace

MachineGraph::MachineGraph(CompiledCode& code, Graph& typed, const CodeJob& job)
    : convention(convention_of(typed)),
      parameter_count(typed.facts[typed.function].parameter_count),
      code_id(code.id),
      is_verified(code.environment.rt.flags.verify_ir),
      code_(code),
      first_new_id_(typed.id_limit()),
      copy_(job.keeps_graph ? typed.clone() : nullptr),
      graph_(copy_ ? copy_.get() : &typed) {
  counters = job.counters;
  reports_operands = job.reports_operands;
  forces_exits = code.environment.rt.flags.stress_deopt != 0;
  const std::optional<std::vector<Anchored>> places = code.environment.lowerer(*graph_, *this);
  if (is_verified) verify_lowered(*graph_);
  places&& code.environment.kind == BackendKind::Fast ? schedule_.emplace(*graph_, *places)
                                                      : schedule_.emplace(*graph_);
}

NodeId MachineGraph::origin(Node node) const {
  return node.id() < first_new_id_ ? node.id() : graph_->rewrites[graph_->made_by(node)].subject.id();
}

uint64_t MachineGraph::bits_of(Node constant) const {
  return constant.is(Op::Constant) ? bits_of(constant.constant()) : constant.parameters()[0].bits;
}

uintptr_t MachineGraph::address_of(Helper helper) const { return function_of(helper).address; }

GenericCall MachineGraph::generic_call(Node node) const {
  static_assert(GenericCall::kMaxSingleInputs == Operation::kMaxSingleInputs);
  const Operation& operation = code_.operation(origin(node));
  return {as_word(operation.run), as_word(&operation), std::min<size_t>(operation.single_inputs, node.value_count()),
          operation.takes_own_arguments && convention == Convention::Entry};
}

Prologue MachineGraph::prologue() const {
  const FunctionFact& function = graph_->facts[graph_->function];
  const bool needs_new = function.is_class_constructor && convention != Convention::Loop;
  return {as_word(code_.cell), function.constructor != ConstructorFlavor::None, needs_new ? as_word(refuse_call) : 0,
          as_word(overflow)};
}

uint32_t MachineGraph::add_call_site(Node call) { return code_.add_call_site(call); }

Node MachineGraph::exit_key(Node node) const {
  return node.info().can_throw() || reports_operands ? node : exit_state(node);
}

uint32_t MachineGraph::add_exit_plan(Node node, std::vector<Node>& inputs) {
  return code_.exits.add_plan(code_, exit_state(node), reports_operands ? reported_operands(node) : std::vector<Node>(),
                              inputs);
}

uint32_t MachineGraph::add_exit_cause(Node node, uint32_t plan) {
  return code_.exits.add_cause(code_, node, origin(node), plan);
}

uint64_t MachineGraph::address_of(Landmark landmark, int32_t index) const {
  Runtime& rt = code_.environment.rt;
  switch (landmark) {
    case Landmark::Runtime: return as_word(&rt);
    case Landmark::Region: return Cell::region_base;
    case Landmark::PendingException: return as_word(&rt.pending_exception);
    case Landmark::StackLimit: return as_word(&rt.stack_limit);
    case Landmark::AllocationRun: return as_word(&rt.heap.run_for(index));
    case Landmark::OneCharacterStrings: return as_word(rt.one_character_strings);
    case Landmark::MegamorphicCache: return as_word(code_.environment.megamorphic_entries);
    case Landmark::CallAny: return reinterpret_cast<uintptr_t>(call_any_stub(index));
    case Landmark::ValidMask: return as_word(&code_.valid_mask);
    case Landmark::HeatBudget: return as_word(&code_.heat_budget);
    case Landmark::ChecksUntilForcedExit: return as_word(&code_.environment.checks_until_forced_exit);
  }
  SEAFAN_UNREACHABLE();
}

uint64_t MachineGraph::bits_of(ConstantId constant) const { return code_.value(constant).bits(); }
uint64_t MachineGraph::address_of(ShapeId shape) const { return as_word(code_.shape(shape)); }
uint32_t MachineGraph::number_of(ShapeId shape) const { return code_.shape(shape)->id(); }
uint64_t MachineGraph::cell_of(FunctionId function) const { return Value(code_.function_info(function)).bits(); }
bool MachineGraph::is_young(ConstantId constant) const { return code_.is_young(constant); }
bool MachineGraph::is_young(ShapeId shape) const { return code_.is_young(shape); }

std::optional<uint64_t> MachineGraph::known_word(Node load) const {
  const uint64_t* word = code_.known_word(load);
  return word ? std::optional(*word) : std::nullopt;
}

}  // namespace seafan
