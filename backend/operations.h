// The generic ops, each bound to the runtime function that the interpreter's slow path calls too.
#pragma once

#include <vector>

#include "ir/graph.h"
#include "runtime/interpreter/feedback.h"

namespace seafan {

// One generic node with its parameters resolved. Its first inputs are passed one by one, and the rest as a list.
struct Operation {
  static constexpr size_t kMaxSingleInputs = 3;

  Value (*run)(const Operation& self, Value a, Value b, Value c, Arguments list) = nullptr;
  uint8_t single_inputs = kMaxSingleInputs;
  bool takes_own_arguments = false;  // the list is the arguments of the running function
  bool is_strict = false;
  uint32_t number = 0;
  Runtime* rt = nullptr;
  PropertyKey name{};
  FeedbackSite site{};
  FunctionInfo* function = nullptr;
  Value (*intrinsic)(Runtime&, Arguments) = nullptr;
  std::vector<int32_t> numbers;
};

// Of a generic op. CompiledCode fills in what needs the heap.
Operation select_operation(Node node);

}  // namespace seafan
