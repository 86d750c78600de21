#include "backend/code.h"

#include "backend/graph_interpreter/graph_code.h"
#include "backend/native/native_code.h"
#include "runtime/runtime.h"
#include "support/flags.h"

namespace seafan {

std::unique_ptr<Backend> make_backend(Runtime& rt, DeoptListener& listener, Lowerer lowerer) {
  const CodeEnvironment environment{rt, listener, lowerer, rt.flags.stress_deopt};
#ifdef SEAFAN_LLVM
  if (rt.flags.backend != "graph") return make_native_backend(environment);
#endif
  return make_graph_backend(environment);
}

}  // namespace seafan
