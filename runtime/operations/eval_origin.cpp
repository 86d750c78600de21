#include "runtime/operations/eval_origin.h"

#include <map>

#include "frontend/bytecode/bytecode_array.h"
#include "frontend/bytecode/function_template.h"
#include "runtime/operations/stack_trace.h"

namespace seafan {
namespace {

struct EvalOrigins : RuntimeState {
  explicit EvalOrigins(Runtime&) {}

  // Shared, because sources die with the heap, which may outlive this.
  std::shared_ptr<std::map<const Source*, EvalOrigin>> by_source =
      std::make_shared<std::map<const Source*, EvalOrigin>>();
};

}  // namespace

EvalOrigin running_origin(Runtime& rt) {
  EvalOrigin origin;
  visit_stack(rt, [&](const Activation& activation) {
    if (!is_user_code(activation.function)) return true;
    const FunctionTemplate& code = *activation.function->code;
    const EvalOrigin* inherited = eval_origin(rt, *code.source);
    origin = inherited ? *inherited : EvalOrigin{code.source, source_offset(activation), code.debug_name};
    return false;
  });
  return origin;
}

std::shared_ptr<const Source> make_eval_source(Runtime& rt, std::u16string text, EvalOrigin origin) {
  const auto origins = rt.state<EvalOrigins>().by_source;
  const auto forget = [origins](const Source* source) {
    origins->erase(source);
    delete source;
  };
  std::shared_ptr<const Source> source(new Source("<anonymous>", std::move(text)), forget);
  origins->emplace(source.get(), std::move(origin));
  return source;
}

const EvalOrigin* eval_origin(Runtime& rt, const Source& source) {
  const auto& origins = *rt.state<EvalOrigins>().by_source;
  const auto found = origins.find(&source);
  return found == origins.end() ? nullptr : &found->second;
}

}  // namespace seafan
