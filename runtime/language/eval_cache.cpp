#include "runtime/language/eval_cache.h"

#include <unordered_map>

#include "frontend/bytecode/function_template.h"
#include "runtime/language/scripts.h"
#include "runtime/operations/eval_origin.h"

namespace seafan {
namespace {

// It keeps nothing alive.
struct EvalCache : RuntimeState {
  explicit EvalCache(Runtime&) {}

  struct Entry {
    bool is_for(const EvalGoal& goal) const {
      return !scope.owner_before(goal.scope) && !goal.scope.owner_before(scope) &&
             parameters_end == goal.parameters_end;
    }

    std::weak_ptr<const EvalScope> scope;
    SourceOffset parameters_end;
    std::weak_ptr<FunctionTemplate> code;
  };

  void add(size_t hash, Entry entry) {
    if (by_hash.size() >= size_to_sweep_at) {
      std::erase_if(by_hash, [](const auto& known) { return known.second.code.expired(); });
      size_to_sweep_at = 2 * by_hash.size() + kLeastToSweep;
    }
    by_hash[hash] = std::move(entry);
  }

  static constexpr size_t kLeastToSweep = 64;
  std::unordered_map<size_t, Entry> by_hash;  // the latest of each
  size_t size_to_sweep_at = kLeastToSweep;
};

}  // namespace

Maybe<JSFunction*> instantiate_text(Runtime& rt, std::u16string text, const EvalGoal& goal, Context* context,
                                    FunctionRef<CompileResult(std::shared_ptr<const Source>)> compile) {
  EvalCache& cache = rt.state<EvalCache>();
  EvalOrigin origin = running_origin(rt);
  const size_t hash = std::hash<std::u16string>()(text) + origin.offset;
  if (const auto known = cache.by_hash.find(hash); known != cache.by_hash.end() && known->second.is_for(goal)) {
    const std::shared_ptr<FunctionTemplate> code = known->second.code.lock();
    if (code && code->source->text() == text && *eval_origin(rt, *code->source) == origin)
      return instantiate(rt, {code}, *code->source, context);
  }
  const auto source = make_eval_source(rt, std::move(text), std::move(origin));
  CompileResult compiled = compile(source);
  if (compiled.function) cache.add(hash, {goal.scope, goal.parameters_end, compiled.function});
  return instantiate(rt, std::move(compiled), *source, context);
}

}  // namespace seafan
