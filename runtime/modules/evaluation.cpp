// Runs a graph of linked modules in the specification's order, through cycles and top-level await.
#include <algorithm>

#include "runtime/builtins/builtin.h"
#include "runtime/language/native_closure.h"
#include "runtime/modules/module.h"

namespace seafan {
namespace {

using Stage = Module::Stage;

Status execute(Runtime& rt, Module& module) {
  if (!module.program) return evaluate_foreign(rt, module);
  JS_TRY(call(rt, module.body, Value::undefined()));
  return Done{};
}

void finish(Runtime& rt, Module& module) {
  module.stage = Stage::Evaluated;
  module.async_order = 0;
  if (module.completion) module.completion->resolve(rt, Value::undefined());
}

// Also fails all that wait for it.
void fail(Runtime& rt, Module& first, Value error) {
  for (std::vector<Module*> failing{&first}; !failing.empty();) {
    Module& module = *failing.back();
    failing.pop_back();
    if (module.stage == Stage::Evaluated) continue;
    module.stage = Stage::Evaluated;
    module.error = error;
    if (module.completion) module.completion->reject(rt, error);
    failing.insert(failing.end(), module.async_parents.rbegin(), module.async_parents.rend());
  }
}

// The modules that wait for nothing more once `finished` and those among them that do not await have run.
std::vector<Module*> available_ancestors(Module& finished) {
  std::vector<Module*> ready;
  for (std::vector<Module*> done{&finished}; !done.empty();) {
    const Module& module = *done.back();
    done.pop_back();
    for (Module* parent : module.async_parents) {
      if (!parent->error.is_hole() || !parent->cycle_root->error.is_hole() || --parent->pending_count > 0) continue;
      ready.push_back(parent);
      if (!parent->awaits()) done.push_back(parent);
    }
  }
  std::sort(ready.begin(), ready.end(),
            [](const Module* a, const Module* b) { return a->async_order < b->async_order; });
  return ready;
}

Module& captured_module(Runtime& rt, const NativeCall& call) {
  return rt.state<ModuleRegistry>().of(call.callee->captured(0)->as<JSFunction>());
}

void execute_async(Runtime& rt, Module& module);

Value on_fulfilled(Runtime& rt, const NativeCall& call) {
  Module& module = captured_module(rt, call);
  if (module.stage == Stage::Evaluated) return Value::undefined();
  finish(rt, module);
  for (Module* ancestor : available_ancestors(module)) {
    if (ancestor->stage == Stage::Evaluated) continue;
    if (ancestor->awaits()) {
      execute_async(rt, *ancestor);
    } else {
      execute(rt, *ancestor).is_exception() ? fail(rt, *ancestor, rt.take_exception()) : finish(rt, *ancestor);
    }
  }
  return Value::undefined();
}

Value on_rejected(Runtime& rt, const NativeCall& call) {
  fail(rt, captured_module(rt, call), call[0]);
  return Value::undefined();
}

void execute_async(Runtime& rt, Module& module) {
  Value promise = call(rt, module.body, Value::undefined());
  if (promise.is_exception()) {
    promise = JSPromise::make(rt);
    promise.as<JSPromise>()->reject(rt, rt.take_exception());
  }
  Context* body = capture(rt, {module.body});
  promise.as<JSPromise>()->then(rt, make_closure<on_fulfilled>(rt, body), make_closure<on_rejected>(rt, body));
}

// InnerModuleEvaluation: Tarjan's search, in which the modules of a cycle finish together.
class Evaluation {
 public:
  explicit Evaluation(Runtime& rt) : rt_(rt) {}

  Status visit(Module& module) {
    if (module.stage != Stage::Linked) return rethrow_error_of(module);
    JS_TRY(check_stack(rt_));
    module.stage = Stage::Evaluating;
    module.search_index = module.ancestor_index = next_index_++;
    stack_.push_back(&module);
    for (Module* dependency : module.dependencies) JS_TRY(visit_dependency(module, dependency));
    if (module.pending_count > 0 || module.awaits()) {
      module.async_order = ++rt_.state<ModuleRegistry>().async_count;
      if (module.pending_count == 0) execute_async(rt_, module);
    } else {
      JS_TRY(execute(rt_, module));
    }
    for (Module* member = nullptr; module.ancestor_index == module.search_index && member != &module;
         stack_.pop_back()) {
      member = stack_.back();
      member->stage = member->async_order ? Stage::EvaluatingAsync : Stage::Evaluated;
      member->cycle_root = &module;
    }
    return Done{};
  }

  void abandon(Value error) {
    for (Module* module : stack_) {
      module->stage = Stage::Evaluated;
      module->error = error;
    }
  }

 private:
  Status rethrow_error_of(const Module& module) {
    if (module.error.is_hole()) return Done{};
    rt_.pending_exception = module.error;
    return Thrown{};
  }

  Status visit_dependency(Module& module, Module* dependency) {
    JS_TRY(visit(*dependency));
    if (dependency->stage == Stage::Evaluating) {
      // One that is not on this stack has called `require`, which started this search.
      if (std::find(stack_.begin(), stack_.end(), dependency) == stack_.end()) return Done{};
      module.ancestor_index = std::min(module.ancestor_index, dependency->ancestor_index);
    } else {
      dependency = dependency->cycle_root;
      JS_TRY(rethrow_error_of(*dependency));
    }
    if (dependency->async_order) {
      ++module.pending_count;
      dependency->async_parents.push_back(&module);
    }
    return Done{};
  }

  Runtime& rt_;
  std::vector<Module*> stack_;
  uint32_t next_index_ = 0;
};

}  // namespace

JSPromise* evaluate(Runtime& rt, Module& requested) {
  Module& module = *requested.cycle_root;
  if (module.completion) return module.completion;
  module.completion = JSPromise::make(rt);
  Evaluation evaluation(rt);
  if (evaluation.visit(module).is_exception()) {
    const Value error = rt.take_exception();
    evaluation.abandon(error);
    module.completion->reject(rt, error);
  } else if (!module.async_order) {
    module.completion->resolve(rt, Value::undefined());
  }
  return module.completion;
}

}  // namespace seafan
