#include "backend/code.h"

#include "runtime/runtime.h"
#include "support/flags.h"

namespace seafan {

std::unique_ptr<Backend> make_backend(Runtime& rt, DeoptListener& listener) {
#ifdef SEAFAN_LLVM
  if (rt.flags.backend != "graph") return make_llvm_backend(rt, listener);
#endif
  return make_graph_backend(rt, listener);
}

}  // namespace seafan
