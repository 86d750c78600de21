// The back end that compiles nothing.
#include "backend/graph_interpreter/graph_code.h"
#include "frontend/bytecode/bytecode_array.h"
#include "runtime/operations/errors.h"
#include "support/flags.h"

namespace seafan {
namespace {

// This back end keeps the published code itself in `register_entry`.
Value enter_graph(Runtime& rt, JSFunction* callee, Value receiver, Value new_target, size_t count,
                  const Value* arguments) {
  const BytecodeArray* bytecode = callee->info->bytecode;
  if (bytecode && bytecode->is_class_constructor && new_target.is_undefined())
    return throw_constructor_needs_new(rt, callee);
  return reinterpret_cast<GraphCode*>(callee->info->register_entry)
      ->run({callee, receiver, new_target, {arguments, count}});
}

class GraphJob final : public CodeJob {
 public:
  explicit GraphJob(Foreign* cell) : cell_(cell) {}

  void compile() override { cell_->as<GraphCode>().number_steps(counters); }
  Foreign* code() const override { return cell_; }

 private:
  Foreign* cell_;
};

class GraphBackend final : public Backend {
 public:
  GraphBackend(Runtime& rt, DeoptListener& listener) : environment_{{rt, listener, rt.flags.stress_deopt}} {}

  std::unique_ptr<CodeJob> prepare(std::shared_ptr<Graph> graph, Linkage& linkage) override {
    return std::make_unique<GraphJob>(
        CompiledCode::link(std::make_unique<GraphCode>(environment_, graph), *graph, linkage));
  }

  void visit_activations(const void*, const void* frame_pointer,
                         FunctionRef<void(const OptimizedActivation&)> visit) override {
    const GraphActivation* active = environment_.innermost;
    while (active && active->frame_pointer < frame_pointer) active = active->caller;
    if (active && active->frame_pointer == frame_pointer) {
      active->code->visit_activations(active->call_site, active->is_construct_call, visit);
    }
  }

 private:
  GraphEnvironment environment_;
};

}  // namespace

GraphCode::GraphCode(GraphEnvironment& environment, std::shared_ptr<Graph> source)
    : CompiledCode(environment), graph(std::move(source)), schedule(*graph), steps(*graph) {}

void GraphCode::number_steps(std::span<uint64_t* const> counters) {
  for (const Block* block : schedule.flow().blocks()) {
    for (Node node : schedule.nodes_of(*block)) {
      Step& step = steps[node];
      if (node.rep() != Rep::None && node.rep() != Rep::State) step.slot = slot_count++;
      if (node.id() < counters.size() && !schedule.is_for_exits_only(node)) step.counter = counters[node.id()];
      step.operation = operation(node);
      if (step.operation) step.call_site = add_call_site(node);
    }
  }
}

Entry GraphCode::entry() const { return enter_graph; }

void GraphCode::publish() {
  if (!is_loop) function->register_entry = reinterpret_cast<intptr_t>(this);
}

Value GraphCode::enter_loop(Runtime&, Frame& frame) {
  return run({frame.function, frame[Register::receiver()], frame[Register::new_target()], frame.arguments, &frame});
}

std::unique_ptr<Backend> make_graph_backend(Runtime& rt, DeoptListener& listener) {
  return std::make_unique<GraphBackend>(rt, listener);
}

}  // namespace seafan
