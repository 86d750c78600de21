// What to compile, and how.
#pragma once

#include "backend/code.h"
#include "driver/optimizer/function_state.h"
#include "ir/editor.h"

namespace seafan {

class LiveFacts;

// The rest of one call, from any bytecode on.
struct ContinuationOrder {
  uint32_t bytecode_offset;
  FunctionRef<void(Editor&, LiveFacts&)> specialize;  // the first pass
};

struct CompileOrder {
  JSFunction* closure;
  std::optional<LoopPlace> loop;
  std::string_view reason;
  BackendKind backend = BackendKind::Llvm;
  bool counts_heat = false;  // so that LLVM can take over
  bool is_generic = false;
  bool is_concurrent = false;
  const ContinuationOrder* continuation = nullptr;
  std::shared_ptr<Graph>* final_graph = nullptr;  // for one who wants to see it
};

}  // namespace seafan
