// Spares eval and the Function constructors the parsing of a text whose functions are still alive.
#pragma once

#include <string>

#include "frontend/bytecode/compile.h"
#include "runtime/objects/function.h"
#include "support/function_ref.h"

namespace seafan {

// How a text is read: as the body of eval in that scope, which is null for the global one; or as a function whose
// parameters end at that offset.
struct EvalGoal {
  std::shared_ptr<const EvalScope> scope;
  SourceOffset parameters_end = 0;
};

// A new closure over `context`, with feedback of its own. Only code is shared, and only with an earlier call from the
// same place, which stack traces show.
Maybe<JSFunction*> instantiate_text(Runtime& rt, std::u16string text, const EvalGoal& goal, Context* context,
                                    FunctionRef<CompileResult(std::shared_ptr<const Source>)> compile);

}  // namespace seafan
