// The back end that compiles nothing.
#include <unordered_map>

#include "backend/graph_interpreter/graph_code.h"
#include "frontend/bytecode/bytecode_array.h"
#include "runtime/operations/errors.h"

namespace seafan {
namespace {

// The latest code of each function. An entry is stale once the function has another `entry`.
struct PublishedGraphs : RuntimeState {
  explicit PublishedGraphs(Runtime&) {}
  std::unordered_map<const FunctionInfo*, GraphCode*> by_function;
};

Value enter_graph(Runtime& rt, JSFunction* callee, Value receiver, Value new_target, size_t count,
                  const Value* arguments) {
  const BytecodeArray* bytecode = callee->info->bytecode;
  if (bytecode && bytecode->is_class_constructor && new_target.is_undefined())
    return throw_constructor_needs_new(rt, callee);
  GraphCode& code = *rt.state<PublishedGraphs>().by_function.at(callee->info.get());
  return code.run({callee, receiver, new_target, {arguments, count}});
}

class GraphJob final : public CodeJob {
 public:
  explicit GraphJob(Foreign* cell) : cell_(cell) {}

  void compile() override { cell_->as<GraphCode>().lay_out(*this); }
  Foreign* code() const override { return cell_; }

 private:
  Foreign* cell_;
};

class GraphBackend final : public Backend {
 public:
  explicit GraphBackend(const CodeEnvironment& environment) : environment_{environment} {}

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

Entry GraphCode::entry() const { return enter_graph; }

void GraphCode::publish() {
  if (!is_loop) environment.rt.state<PublishedGraphs>().by_function[function] = this;
}

Value GraphCode::enter_loop(Runtime&, Frame& frame) {
  return run({frame.function, frame[Register::receiver()], frame[Register::new_target()], frame.arguments, &frame});
}

std::unique_ptr<Backend> make_graph_backend(const CodeEnvironment& environment) {
  return std::make_unique<GraphBackend>(environment);
}

}  // namespace seafan
