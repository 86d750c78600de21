// The ops that plugins have defined, and the names of probes.
#pragma once

#include "passes/op_definition.h"

namespace seafan {

using OpLowering = decltype(OpDefinition::lower);

// Throws std::invalid_argument, which says what is wrong with the definition.
Op define_op(const OpDefinition& definition);
OpLowering lowering_of(Op plugin_op);

// How machine code names a probe. It is the same in every run, so a lowered graph can be saved.
constexpr int32_t probe_key(std::string_view name) {
  constexpr uint32_t kFnvBasis = 2166136261, kFnvPrime = 16777619;
  uint32_t hash = kFnvBasis;
  for (const char letter : name) hash = (hash ^ static_cast<uint8_t>(letter)) * kFnvPrime;
  return static_cast<int32_t>(hash);
}

}  // namespace seafan
