#include "backend/code.h"

#include "backend/graph_interpreter/graph_code.h"
#include "backend/native/native_code.h"
#include "runtime/runtime.h"
#include "support/flags.h"

namespace seafan {

std::string_view name_of(BackendKind kind) {
  return kind == BackendKind::Graph ? "graph" : kind == BackendKind::Fast ? "fast" : "llvm";
}

BackendKind top_backend(const Flags& flags) {
  if (flags.backend == "graph") return BackendKind::Graph;
#ifdef SEAFAN_LLVM
  if (flags.backend != "fast") return BackendKind::Llvm;
#endif
  return BackendKind::Fast;
}

std::unique_ptr<Backend> make_backend(BackendKind kind, Runtime& rt, DeoptListener& listener, Lowerer lowerer,
                                      const Processor* target) {
  const CodeEnvironment environment{kind, rt, listener, lowerer, target, rt.flags.stress_deopt};
  return kind == BackendKind::Graph ? make_graph_backend(environment) : make_native_backend(environment);
}

}  // namespace seafan
