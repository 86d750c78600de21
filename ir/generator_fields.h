// The words of a generator or of an async function's frame, for the lifter and for inline-generators.
#pragma once

#include "ir/facts.h"
#include "support/generator_model.h"

namespace seafan::fields {

inline Field generator_word(const char* name, int32_t offset, TypeMask type) {
  return {Field::Space::Internal, name, offset, Rep::Tagged, type};
}

inline Field generator_context() { return generator_word("context", layout::kGeneratorContext, TypeMask::Internal); }
inline Field generator_registers() {
  return generator_word("registers", layout::kGeneratorRegisters, TypeMask::Internal);
}
inline Field generator_state() { return generator_word("state", layout::kGeneratorState, TypeMask::Smi); }
inline Field generator_input() { return generator_word("input", layout::kGeneratorInput, TypeMask::Value); }
inline Field resume_mode() { return generator_word("resume_mode", layout::kGeneratorResumeMode, TypeMask::Smi); }
inline Field generator_function() { return generator_word("function", layout::kGeneratorFunction, TypeMask::Callable); }
inline Field async_promise() { return generator_word("promise", layout::kAsyncFunctionPromise, TypeMask::OtherObject); }

// A word of generator_registers().
inline Field saved_register(size_t index) {
  return generator_word("register", static_cast<int32_t>(layout::kFixedArrayItems + index * layout::kWord),
                        TypeMask::Any);
}

}  // namespace seafan::fields
