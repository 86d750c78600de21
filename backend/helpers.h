// What lowerings leave to the runtime: the functions of ir/helpers.def. One that can fail gives the exception sentinel,
// having changed nothing, and its op deoptimizes.
#pragma once

#include "ir/machine.h"
#include "runtime/objects/object.h"

namespace seafan {

struct HelperFunction {
  uintptr_t address;  // with LLVM's preserve_most convention if it is called seldom, and otherwise C's
  uint64_t (*call_on_words)(const uint64_t* arguments);
};

const HelperFunction& function_of(Helper helper);

// What an op of ops::kBigIntArithmetic gives.
Value apply_to_bigints(Runtime& rt, Op op, Value left, Value right);

// The one class that the word falls into.
TypeMask class_of(Value value);

}  // namespace seafan
